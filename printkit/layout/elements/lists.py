"""The `list` element."""

from dataclasses import replace

from printkit.core.content import Element
from printkit.display.items import GroupItem, StructureTag
from printkit.layout.columns import GAP
from printkit.layout.element_type import ElementType
from printkit.layout.fragments import Fragment, measure_height, shift_fragments
from printkit.layout.node import LayoutNode
from printkit.layout.paragraphs import create_text_node, layout_paragraph, measure_text_widths
from printkit.templates.options import declare_integer, declare_text
from printkit.text.composer import NO_EXCLUSION, Exclusion
from printkit.text.style import TextStyle

FIRST_NUMBER = declare_integer("start", 0, 10_000, default=None)
MARKER = declare_text("marker", default="•")
_TASK_PREFIXES = ("☐ ", "☑ ")


def _split_task_box(item: LayoutNode) -> tuple[LayoutNode, str]:
    """Return `item` without its leading tick box, and that box, which is empty if there is none."""
    first = next(iter(item.element.children), None)
    if not (first and first.spans and first.spans[0].text.startswith(_TASK_PREFIXES)):
        return item, ""
    first_span, *other_spans = first.spans
    box, _, text = first_span.text.partition(" ")
    paragraph = replace(first, spans=(first_span._replace(text=text), *other_spans))
    return item._replace(element=replace(item.element, children=[paragraph, *item.element.children[1:]])), box


def _create_items_and_markers(node: LayoutNode) -> tuple[list[LayoutNode], list[LayoutNode]]:
    depth, first_number = node.style.list_depth, node.get_option(FIRST_NUMBER)
    bullets = node.get_option(MARKER).split() or [""]
    items, markers = [], []
    for index, item in enumerate(node.override_style("list_depth", depth + 1).create_children()):
        if first_number is None:
            item, box = _split_task_box(item)
            marker = box or bullets[depth % len(bullets)]
        else:
            marker = item.element.options.get("label") or f"{first_number + index}."  # a manuscript's own number
        items.append(item)
        markers.append(create_text_node(node, marker, "marker"))
    return items, markers


def layout_list(
    node: LayoutNode, width: float, exclusion: Exclusion = NO_EXCLUSION, float_depth: float = 0.0
) -> list[Fragment]:
    """Return the items of `node` in `width`. Those that start within `float_depth` of the top avoid `exclusion`."""
    items, markers = _create_items_and_markers(node)
    marker_widths = [measure_text_widths(marker).max_content for marker in markers]
    max_marker_width = max(marker_widths, default=0.0)
    indent = min(max_marker_width + 0.5 * node.style.font_size, width / 3)
    fragments: list[Fragment] = []
    for item, marker, marker_width in zip(items, markers, marker_widths, strict=True):
        left, right = (exclusion.left, exclusion.right) if float_depth > 0 else (0.0, 0.0)
        body = item.layout_fragments(width - left - right - indent) or [Fragment(node.style.line_height)]
        if float_depth > 0:
            float_depth -= measure_height(body)
        item_tag = StructureTag("LI")
        shift_fragments(body, left + indent, (item_tag, StructureTag("LBody")))
        body[0].space_before = 0
        marker_line = layout_paragraph(marker.override_style("align", "left"), max(indent, marker_width)).lines[0]
        # The marker has no height, and comes first in reading order.
        marker_group = GroupItem(left + max_marker_width - marker_width, 0, marker_line.items)
        label = Fragment(0, [marker_group], (item_tag, StructureTag("Lbl")), keep_with_next=True)
        label.space_before = max(node.resolve_length(GAP), fragments[-1].space_after) if fragments else 0
        fragments += [label, *body]
    shift_fragments(fragments, 0, (StructureTag("L"),))
    return fragments


def _get_list_styles(_element: Element, parent_style: TextStyle) -> tuple[str, ...]:
    return ("list", "inner-list") if parent_style.list_depth else ("list",)


LIST = ElementType(
    "list", "elements", (FIRST_NUMBER, MARKER, GAP), layout_fragments=layout_list, get_style_names=_get_list_styles
)
