"""Lays out footnotes, and attaches them to the lines that have their marks."""

from collections.abc import Sequence
from dataclasses import replace

from printkit.core.content import Element, Span
from printkit.display.items import AnchorItem, PathItem, StructureTag, iter_leaf_items
from printkit.display.paths import create_polyline
from printkit.layout.fragments import Fragment, list_footnotes, measure_height, shift_fragments
from printkit.layout.node import LayoutNode
from printkit.text.style import TextStyle

_MAX_FOOTNOTE_FRACTION = 0.4  # of a column's height


def attach_footnotes(node: LayoutNode, lines: Sequence[Fragment], width: float) -> list[Fragment]:
    """Attach the footnotes of `node` to its `lines`, which have `width`.

    Return the fragments of any footnote that is too tall for the foot of a column; they follow the paragraph.
    """
    context, element = node.context, node.element
    lines_by_anchor = {
        item.name: line for line in lines for item, _, _ in iter_leaf_items(line.items) if isinstance(item, AnchorItem)
    }
    pending = dict(node.options["notes"])
    overflow: list[Fragment] = []
    for index, span in enumerate(element.spans):
        if span.role != "note" or not (blocks := pending.pop(span.target, None)):
            continue
        style = context.theme.apply_styles(context.body_style, ("footnote",))
        column = Element("column", element.location, children=_prepend_mark(span.text, blocks))
        footnote = context.create_node(column, style).layout_fragments(context.column_width or width)
        if not footnote:
            continue
        footnote += list_footnotes(footnote)
        shift_fragments(footnote, 0, (StructureTag("Note"),))
        footnote[0].space_before = 0.2 * style.font_size
        footnote[0].repeated_header = [_create_separator(style, width)]
        line = lines_by_anchor.get(context.references.get_anchor_name(element, index), lines[-1])
        if measure_height([*line.footnotes, *footnote]) > _MAX_FOOTNOTE_FRACTION * context.column_height:
            overflow += context.create_node(column, style, "long-note").layout_fragments(width)
        else:
            line.footnotes = [*line.footnotes, *footnote]
    return overflow


def _prepend_mark(mark: str, blocks: Sequence[Element]) -> list[Element]:
    first, *rest = blocks
    if first.kind == "text":
        return [replace(first, spans=(Span(f"{mark}.\u00a0"), *first.spans)), *rest]
    return [Element("text", spans=(Span(mark),)), *blocks]


def _create_separator(style: TextStyle, width: float) -> Fragment:
    rule = PathItem(
        create_polyline([(0, 2), (min(3 * style.font_size, width), 2)]), stroke=style.colour, line_width=0.3
    )
    return Fragment(3, [rule], space_before=0.7 * style.font_size, keep_with_next=True)
