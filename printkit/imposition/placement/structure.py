"""Copies the tags of printkit's own pages onto imposed sides, so that a tagged edition stays PDF/UA-1."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from printkit.formats.pdf_objects import get_entry, resolve_object
from printkit.imposition.placement.source import SourcePage, SourcePdf
from printkit.pdf.streaming_writer import StreamingPdfWriter, encode_array
from printkit.runtime.session import get_session

_ELEMENT_KEYS = ("/S", "/Alt", "/ActualText", "/A")


class _Leaf(NamedTuple):
    """Marked content, an annotation, or an empty element if it has neither."""

    ancestors: tuple[Any, ...]  # structure elements of the source, outermost first
    content_id: int | None = None
    annotation_number: int | None = None


class _Placement(NamedTuple):
    page_index: int
    copy_index: int
    structure_key: int
    form: bytes
    side: bytes


@dataclass(slots=True)
class _Element:
    reference: bytes
    entries: bytes
    kids: list[bytes] = field(default_factory=list)


def has_own_tags(source: SourcePdf) -> bool:
    """Return whether `source` was tagged by printkit's renderer, whose structure tree has a known form."""
    creator = get_entry(get_entry(source.reader.trailer, "/Info"), "/Creator", "")
    return "/StructTreeRoot" in source.catalog and str(creator).startswith("printkit")


class StructureCopier:
    """Writes to `writer` a structure tree with each placement of `pages`, in page order and not in sheet order."""

    def __init__(self, writer: StreamingPdfWriter, pages: Sequence[SourcePage]) -> None:
        self._writer = writer
        self._pages = pages
        self._parents: list[bytes] = []  # by structure key
        self._placements: list[_Placement] = []
        self._copy_counts: Counter[int] = Counter()
        self._links: dict[int, tuple[int, bytes]] = {}  # the key and reference, by the source's object number
        self._root = writer.reserve_reference()
        self._document = _Element(writer.reserve_reference(), b"/S/Document/P " + self._root)
        self._elements: dict[tuple[int, int], _Element] = {}
        self._notes: list[bytes] = []

    @property
    def next_key(self) -> int:
        """The structure key that the next placement or link will have."""
        return len(self._parents)

    def add_placement(self, page_index: int, form: bytes, side: bytes) -> None:
        """Record that `side` draws the page at `page_index` as the XObject `form`, which has the next key."""
        self._placements.append(_Placement(page_index, self._copy_counts[page_index], self.next_key, form, side))
        self._copy_counts[page_index] += 1
        self._parents.append(b"[]")

    def add_link(self, source_number: int, reference: bytes) -> bytes:
        """Record that the annotation `source_number` is copied as `reference`, and return its /StructParent entry."""
        self._links[source_number] = self.next_key, reference
        self._parents.append(b"null")
        return b"/StructParent %d" % (self.next_key - 1)

    def write_tree(self) -> bytes:
        """Write the tree, and return the catalog entries of a tagged document."""
        writer = self._writer
        leaves = {source: _index_leaves(source) for source in dict.fromkeys(page.source for page in self._pages)}
        for placement in sorted(self._placements):
            page = self._pages[placement.page_index]
            self._copy_leaves(leaves[page.source][page.dictionary.indirect_reference.idnum], placement)
        for element in (self._document, *self._elements.values()):
            body = b"<</Type/StructElem%b/K%b>>" % (element.entries, encode_array(element.kids))
            writer.add_object(body, element.reference)
        parents = encode_array(b"%d %b" % entry for entry in enumerate(self._parents))
        entries = b"/K[%b]/ParentTreeNextKey %d" % (self._document.reference, self.next_key)
        entries += b"/ParentTree " + writer.add_object(b"<</Nums%b>>" % parents)
        if self._notes:
            entries += b"/IDTree " + writer.add_object(b"<</Names%b>>" % encode_array(self._notes))
        writer.add_object(b"<</Type/StructTreeRoot%b>>" % entries, self._root)
        metadata = writer.serialize_entries(self._pages[0].source.catalog, ["/Metadata", "/MarkInfo"])
        return b"/StructTreeRoot %b%b" % (self._root, metadata)

    def _copy_leaves(self, leaves: Sequence[_Leaf], placement: _Placement) -> None:
        owners = {}
        for ancestors, content_id, annotation_number in leaves:
            if annotation_number is not None and annotation_number not in self._links:
                continue
            element = self._resolve_element(ancestors, placement.copy_index)
            if content_id is not None:
                element.kids.append(
                    b"<</Type/MCR/Pg %b/Stm %b/MCID %d>>" % (placement.side, placement.form, content_id)
                )
                owners[content_id] = element.reference
            elif annotation_number is not None:
                key, reference = self._links[annotation_number]
                element.kids.append(b"<</Type/OBJR/Pg %b/Obj %b>>" % (placement.side, reference))
                self._parents[key] = element.reference
        self._parents[placement.structure_key] = encode_array(owners[index] for index in sorted(owners))

    def _resolve_element(self, ancestors: Sequence[Any], copy_index: int) -> _Element:
        element = self._document
        for original in ancestors:
            if (key := (copy_index, id(original))) not in self._elements:
                entries = self._writer.serialize_entries(original, _ELEMENT_KEYS) + b"/P " + element.reference
                child = self._elements[key] = _Element(self._writer.reserve_reference(), entries)
                element.kids.append(child.reference)
                if "/ID" in original:
                    note_id = b"(note-%07d)" % (len(self._notes) + 1)
                    child.entries += b"/ID" + note_id
                    self._notes.append(note_id + child.reference)
            element = self._elements[key]
        return element


def _index_leaves(source: SourcePdf) -> dict[int, list[_Leaf]]:
    """Return the leaves of the structure tree of `source` in reading order, by their page's object number."""
    leaves = defaultdict(list)
    (document,) = get_entry(get_entry(source.catalog, "/StructTreeRoot"), "/K")
    for element in get_session().iter_with_progress("Copying tags", get_entry(resolve_object(document), "/K")):
        for page_number, leaf in _iter_leaves((resolve_object(element),)):
            leaves[page_number].append(leaf)
    return leaves


def _iter_leaves(ancestors: tuple[Any, ...]) -> Iterator[tuple[int, _Leaf]]:
    kids, page_number = get_entry(ancestors[-1], "/K"), ancestors[-1].raw_get("/Pg").idnum
    if not kids:
        yield page_number, _Leaf(ancestors)
    for kid in map(resolve_object, kids):
        if isinstance(kid, int):
            yield page_number, _Leaf(ancestors, kid)
        elif "/S" in kid:
            yield from _iter_leaves((*ancestors, kid))
        elif "/MCID" in kid:
            yield kid.raw_get("/Pg").idnum, _Leaf(ancestors, kid["/MCID"])
        else:
            yield kid.raw_get("/Pg").idnum, _Leaf(ancestors, annotation_number=kid.raw_get("/Obj").idnum)
