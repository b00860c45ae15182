"""The `column`, `item` and `flow` elements, whose children are in block flow."""

from collections.abc import Sequence
from itertools import groupby

from printkit.display.items import DisplayItem
from printkit.layout.block_flow import layout_blocks
from printkit.layout.columns import COLUMN_OPTIONS, COLUMNS, GAP, compute_column_geometry, fill_page
from printkit.layout.element_type import ElementType, LargePrint
from printkit.layout.fill_ratios import record_fill_ratio
from printkit.layout.fragments import Fragment, Frame, collect_footnotes, measure_height, stack_fragments
from printkit.layout.node import LayoutNode


def layout_column_fragments(node: LayoutNode, width: float) -> list[Fragment]:
    """Return the children of `node` in block flow, in `width`."""
    return layout_blocks(node.create_children(), width, node.resolve_length(GAP))


def _is_sized(node: LayoutNode) -> bool:
    return "grow" in node.options or "height" in node.options


def layout_column_frame(node: LayoutNode, width: float, height: float | None) -> Frame:
    """Return the children of `node` stacked in `width`. Those that `grow` divide the unused part of `height`."""
    children, gap = node.create_children(), node.resolve_length(GAP)
    if height is None or not any(map(_is_sized, children)):
        fragments = layout_blocks(children, width, gap)
        return stack_fragments([*fragments, *collect_footnotes(fragments)], width)
    fragments, placeholders = _layout_with_placeholders(children, width, height, gap)
    fragments += collect_footnotes(fragments)
    free_height = height - measure_height(fragments)
    for child in children:
        if not _is_sized(child):
            record_fill_ratio(child.element, height - free_height, height)
    if free_height < 0:
        return Frame(width, height - free_height, ())
    total_weight = sum(child.options.get("grow", 0) for child, _ in placeholders) or 1
    for child, placeholder in placeholders:
        placeholder.height += free_height * child.options.get("grow", 0) / total_weight
        child_width = min(width, child.resolve_length("width", width, width))
        placeholder.items = child.layout_frame(child_width, placeholder.height).items
        placeholder.x = child.get_horizontal_offset(width - child_width)
    return stack_fragments(fragments, width)


def _layout_with_placeholders(
    children: Sequence[LayoutNode], width: float, height: float, gap: float
) -> tuple[list[Fragment], list[tuple[LayoutNode, Fragment]]]:
    """Return the fragments of `children`, and each sized child with the empty fragment that reserves its height."""
    fragments: list[Fragment] = []
    placeholders: list[tuple[LayoutNode, Fragment]] = []

    def append_fragments(new_fragments: list[Fragment]) -> None:
        if new_fragments and fragments:
            new_fragments[0].space_before = max(new_fragments[0].space_before, fragments[-1].space_after, gap)
        fragments.extend(new_fragments)

    for is_sized, group in groupby(children, _is_sized):
        if not is_sized:
            append_fragments(layout_blocks(list(group), width, gap))
            continue
        for child in group:
            placeholder = Fragment(child.resolve_size("height", height) or 0)
            placeholders.append((child, placeholder))
            append_fragments(child.apply_spacing([placeholder]))
    return fragments, placeholders


def layout_flow(node: LayoutNode, width: float, _height: float | None) -> Frame:
    """Return the children of `node` in balanced columns across `width`."""
    geometry = compute_column_geometry(node, width, node.get_option(COLUMNS))
    node.context.column_width = geometry.width
    fragments = layout_blocks(node.create_children(), geometry.width, full_width=width)
    for fragment in fragments:
        fragment.break_after = fragment.break_after and "column"
    max_height = 2 * measure_height([*fragments, *collect_footnotes(fragments)]) + 1  # more than any column needs
    items: list[DisplayItem] = []
    y, index = 0.0, 0
    while index < len(fragments):
        frame, index = fill_page(fragments, index, geometry, max_height, is_bounded=False)
        items.append(frame.to_group(0, y))
        y += frame.height
    return Frame(width, y, items)


COLUMN = ElementType(
    "column", "elements", (GAP,), layout_fragments=layout_column_fragments, layout_frame=layout_column_frame
)
ITEM = ElementType("item", "elements", layout_fragments=layout_column_fragments)
FLOW = ElementType("flow", "elements", COLUMN_OPTIONS, layout_frame=layout_flow, large_print=LargePrint.STACK)
