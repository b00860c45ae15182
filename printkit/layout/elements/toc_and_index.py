"""The `contents` and `index` elements."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from printkit.core.content import Element, Span
from printkit.display.items import GroupItem, LinkItem, PathItem, StructureTag
from printkit.display.paths import create_polyline
from printkit.layout.element_type import ElementType
from printkit.layout.elements.text import layout_hanging_text
from printkit.layout.fragments import Fragment, keep_together, shift_fragments
from printkit.layout.node import LayoutNode
from printkit.layout.paragraphs import create_text_node, layout_paragraph
from printkit.layout.references import ContentsEntry, IndexOccurrence, Pagination
from printkit.templates.options import ElementOption, declare_data, declare_integer, declare_text

DEPTH = declare_integer("depth", default=2)
FIRST_ID = declare_text("from")
END_ID = declare_text("until")
EXCLUDED_IDS = declare_data("except")
_SUB_ENTRY_SEPARATOR = " > "
_SEE_SEPARATOR = re.compile(r", see (?:also )?(?=\S)", re.IGNORECASE)
_LEADER_DOT_SPACING = 4.0
_MAX_STYLE_LEVEL = 3


def _find_entry_index(node: LayoutNode, option: ElementOption[str], entries: Sequence[ContentsEntry]) -> int | None:
    if not (element_id := node.get_option(option)):
        return None
    name = node.context.references.resolve_link(f"#{element_id}", node.element.location).removeprefix("#")
    return next((index for index, entry in enumerate(entries) if entry.anchor_name == name), None)


def layout_contents(node: LayoutNode, width: float) -> list[Fragment]:
    """Return the contents in `width`, from the `from` id of `node` up to, but excluding, its `until` id."""
    entries = node.context.references.query_pagination(Pagination.list_contents)
    start, end = (_find_entry_index(node, option, entries) for option in (FIRST_ID, END_ID))
    top_level = min((entry.level for entry in entries), default=1)
    fragments: list[Fragment] = []
    previous_level = 0
    excluded = node.get_option(EXCLUDED_IDS) or ()
    excluded_ids = {str(name).lower() for name in (excluded if isinstance(excluded, (list, tuple)) else [excluded])}
    for entry in entries[start:end]:
        if entry.level - top_level < node.get_option(DEPTH) and entry.anchor_name not in excluded_ids:
            if fragments and entry.level > previous_level:
                fragments[-1].keep_with_next = True
            previous_level = entry.level
            style_name = f"contents-{min(_MAX_STYLE_LEVEL, entry.level - top_level + 1)}"
            fragments += _layout_contents_entry(node, entry, style_name, width)
    return fragments


def _layout_contents_entry(node: LayoutNode, entry: ContentsEntry, style_name: str, width: float) -> list[Fragment]:
    title = create_text_node(node, entry.title, style_name)
    folio = create_text_node(node, entry.folio.lower(), style_name, "contents-folio")
    folio_line = layout_paragraph(folio.override_style("align", "right"), width).lines[0]
    *_, indent = title.resolve_edges("padding", width)
    em = title.style.font_size
    paragraph = layout_paragraph(title, max(em, min(folio_line.left, width - 2 * em) - em - indent))
    fragments = [Fragment(paragraph.leading, [GroupItem(indent, 0, line.items)]) for line in paragraph.lines]
    # The leader starts on the right, so that its dots align in columns. It is a dashed line, so it is not copied.
    leader_right = width - _LEADER_DOT_SPACING * ((width - folio_line.left + em / 2) // _LEADER_DOT_SPACING + 1)
    leader_left = indent + paragraph.lines[-1].right + em / 3
    path = create_polyline([(leader_right, paragraph.baseline), (leader_left, paragraph.baseline)])
    leader = PathItem(path, stroke=node.style.colour, line_width=0.7, dash=(0, _LEADER_DOT_SPACING), rounded=True)
    fragments[-1].items = [*fragments[-1].items, *([leader] if leader_right > leader_left else []), *folio_line.items]
    for fragment in fragments:
        fragment.items = [*fragment.items, LinkItem(0, 0, width, fragment.height, f"#{entry.anchor_name}")]
    keep_together(fragments)
    shift_fragments(fragments, 0, (StructureTag("P"),))
    return title.apply_spacing(fragments)


def _get_collation_key(term: str) -> str:
    decomposed = unicodedata.normalize("NFKD", term.casefold())
    return "".join(character for character in decomposed if not unicodedata.combining(character))


def _group_page_ranges(folios: Iterable[str]) -> list[tuple[str, str]]:
    """Return the first and last folio of each run of consecutive `folios`."""
    ranges: list[tuple[str, str]] = []
    for folio in folios:
        first, last = ranges[-1] if ranges else ("", "")
        if folio.isdigit() and last == str(int(folio) - 1):
            ranges[-1] = first, folio
        else:
            ranges.append((folio, folio))
    return ranges


@dataclass
class _IndexEntry:
    """A term, the anchor of its first occurrence on each folio, its cross-references and its sub-entries."""

    term: str
    anchors: dict[str, str] = field(default_factory=dict)
    see_terms: dict[str, None] = field(default_factory=dict)
    children: dict[str, _IndexEntry] = field(default_factory=dict)

    def list_children(self) -> list[_IndexEntry]:
        return [self.children[key] for key in sorted(self.children, key=lambda key: (_get_collation_key(key), key))]


def _collect_index_entries(occurrences: Iterable[IndexOccurrence]) -> _IndexEntry:
    """A term is “traps”, “traps > pit” for a sub-entry, or “snares, see traps” for a cross-reference."""
    root = _IndexEntry("")
    for occurrence in occurrences:
        path, *see_term = _SEE_SEPARATOR.split(occurrence.term, maxsplit=1)
        entry = root
        for term in path.split(_SUB_ENTRY_SEPARATOR, _MAX_STYLE_LEVEL - 1):
            entry = entry.children.setdefault(term.strip().casefold(), _IndexEntry(term.strip()))
        if see_term:
            entry.see_terms[see_term[0].replace(_SUB_ENTRY_SEPARATOR, ": ")] = None
        else:
            entry.anchors.setdefault(occurrence.folio, occurrence.anchor_name)
    return root


def _layout_index_entry(node: LayoutNode, entry: _IndexEntry, width: float) -> list[Fragment]:
    spans = [Span(entry.term)]
    for first, last in _group_page_ranges(entry.anchors):
        pages = first if first == last else f"{first}–{last}"
        spans += [Span(", "), Span(pages, role="link", target=f"#{entry.anchors[first]}")]
    if entry.see_terms:
        phrase = node.context.theme.get_phrase("see-also" if entry.anchors or entry.children else "see")
        spans += [Span(", "), Span(phrase, ("emphasis",)), Span(" " + "; ".join(entry.see_terms))]
    line = node.create_child(Element("text", node.element.location, tuple(spans)), "index-entry")
    em = min(node.style.font_size, width / 8)
    fragments = layout_hanging_text(line, width, 2 * em if entry.children else em)
    for index, child in enumerate(entry.list_children()):
        child_fragments = _layout_index_entry(node, child, width - em)
        shift_fragments(child_fragments, em)
        if fragments and not index:
            fragments[-1].keep_with_next = True
        fragments += child_fragments
    return fragments


def layout_index(node: LayoutNode, width: float) -> list[Fragment]:
    """Return the sorted entries of the index `node` in `width`, with a space before each initial letter."""
    root = _collect_index_entries(node.context.references.query_pagination(Pagination.list_index_occurrences))
    fragments: list[Fragment] = []
    previous_initial = ""
    for entry in root.list_children():
        lines = _layout_index_entry(node, entry, width)
        if lines and (initial := _get_collation_key(entry.term)[:1]) != previous_initial:
            previous_initial, lines[0].space_before = initial, node.style.line_height / 2
        fragments += lines
    return fragments


CONTENTS = ElementType("contents", "nothing", (DEPTH, FIRST_ID, END_ID, EXCLUDED_IDS), layout_fragments=layout_contents)
INDEX = ElementType("index", "nothing", layout_fragments=layout_index)
