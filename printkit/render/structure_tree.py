"""The structure tree, which gives a screen reader the document's elements in reading order."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from printkit.display.items import FormFieldItem, LinkItem, StructureTag
from printkit.pdf.document_canvas import DocumentCanvas
from printkit.pdf.syntax import format_array, format_dictionary, format_string
from printkit.render.navigation import enter_heading_level
from printkit.render.page_content import StructureEntry, TagPath

_HEADING_ROLE = re.compile(r"H([1-9])")


@dataclass(slots=True, eq=False)
class _StructureElement:
    reference: str
    parent: _StructureElement | None
    tag: StructureTag
    role: str
    page: str = ""
    kids: list[str] = field(default_factory=list)
    has_data_cells: bool = False  # of a table row


class StructureTreeBuilder:
    """Builds the tree a page at a time. Each annotation and each page has a key in the parent tree."""

    def __init__(self, canvas: DocumentCanvas) -> None:
        self._canvas = canvas
        self._root = canvas.add_object()
        self._elements = [_StructureElement(canvas.add_object(), None, StructureTag("Document"), "Document")]
        self._elements_by_tag: dict[StructureTag, _StructureElement] = {}
        self._open_heading_levels: list[int] = []
        self._parents: list[str] = []  # by key

    @property
    def next_key(self) -> int:
        """The key of the next page's first annotation. The page's own key follows those of its annotations."""
        return len(self._parents)

    def start_copy(self) -> None:
        """Treat all tags from now on as new elements, as in the next copy of a numbered run."""
        self._elements_by_tag.clear()

    def add_page(self, page: str, entries: Sequence[StructureEntry], annotations: Mapping[object, str]) -> None:
        """Add the `entries` of `page`. `annotations` has the reference of each one on it, in key order."""
        content_owners, annotation_owners = [], dict.fromkeys(annotations, "")
        for tags, content_id, annotation in entries:
            if annotation is None:
                element = self._resolve_element(tags, page)
                if content_id is not None:
                    kid = str(content_id) if element.page == page else f"<</Type/MCR/Pg {page}/MCID {content_id}>>"
                    element.kids.append(kid)
                    content_owners.append(element.reference)
            elif annotation in annotations:
                element = self._resolve_element(_extend_for_annotation(tags, annotation.item), page)
                element.kids.append(f"<</Type/OBJR/Pg {page}/Obj {annotations[annotation]}>>")
                annotation_owners[annotation] = element.reference
        self._parents += *annotation_owners.values(), format_array(content_owners)

    def _resolve_element(self, tags: TagPath, page: str) -> _StructureElement:
        element = self._elements[0]
        for tag in tags:
            if tag not in self._elements_by_tag:
                child = _StructureElement(self._canvas.add_object(), element, tag, self._normalize_role(tag.role), page)
                element.kids.append(child.reference)
                element.has_data_cells |= tag.role == "TD"
                self._elements.append(child)
                self._elements_by_tag[tag] = child
            element = self._elements_by_tag[tag]
        return element

    def _normalize_role(self, role: str) -> str:
        """PDF/UA forbids a heading to skip a level."""
        heading = _HEADING_ROLE.fullmatch(role)
        return f"H{enter_heading_level(self._open_heading_levels, int(heading[1]))}" if heading else role

    def write_tree(self) -> None:
        """Write the elements, and add the tree to the document catalog."""
        canvas = self._canvas
        notes: list[str] = []
        for element in self._elements:
            entries = self._format_entries(element)
            if element.role == "Note":
                entries["ID"] = f"(note-{len(notes) + 1:07})"
                notes.append(f"{entries['ID']} {element.reference}")
            canvas.set_object(element.reference, format_dictionary(entries))
        parents = format_array(f"{key} {owner}" for key, owner in enumerate(self._parents))
        root = {"Type": "/StructTreeRoot", "K": format_array([self._elements[0].reference])}
        root |= {"ParentTree": canvas.add_object(f"<</Nums{parents}>>"), "ParentTreeNextKey": str(self.next_key)}
        if notes:
            root["IDTree"] = canvas.add_object(f"<</Names{format_array(notes)}>>")
        canvas.set_object(self._root, format_dictionary(root))
        canvas.set_catalog_entries({"StructTreeRoot": self._root, "MarkInfo": "<</Marked true>>"})

    def _format_entries(self, element: _StructureElement) -> dict[str, str]:
        parent = element.parent.reference if element.parent else self._root
        entries = {"Type": "/StructElem", "S": f"/{element.role}", "P": parent, "K": format_array(element.kids)}
        if element.page:
            entries["Pg"] = element.page
        if element.tag.alt:
            entries["ActualText" if element.role == "Span" else "Alt"] = format_string(element.tag.alt)
        if attributes := _format_cell_attributes(element):
            entries["A"] = f"<</O/Table{attributes}>>"
        return entries


def _extend_for_annotation(tags: TagPath, item: LinkItem | FormFieldItem) -> TagPath:
    tag = StructureTag("Form", item.help or item.name) if isinstance(item, FormFieldItem) else StructureTag("Link")
    return tags if tags and tags[-1].role == tag.role else (*tags, tag)


def _format_cell_attributes(element: _StructureElement) -> str:
    attributes = ""
    if element.role == "TH":
        attributes += "/Scope/Row" if element.parent and element.parent.has_data_cells else "/Scope/Column"
    if element.tag.column_span > 1:
        attributes += f"/ColSpan {element.tag.column_span}"
    if element.tag.row_span > 1:
        attributes += f"/RowSpan {element.tag.row_span}"
    return attributes
