"""The `row` and `grid` elements, whose children are side by side."""

from collections.abc import Sequence
from itertools import accumulate, batched
from operator import add

from printkit.display.items import DisplayItem
from printkit.layout.columns import (
    COLUMN_OPTIONS,
    COLUMNS,
    DIVIDER,
    GAP,
    ColumnGeometry,
    compute_column_geometry,
    create_divider,
)
from printkit.layout.element_type import ElementType, LargePrint
from printkit.layout.fragments import Fragment, Frame, stack_fragments
from printkit.layout.node import LayoutNode
from printkit.layout.paragraphs import GUTTER, measure_fit_width
from printkit.templates.options import declare_length

ROW_GAP = declare_length("row-gap")


def _layout_side_by_side(
    children: Sequence[LayoutNode], widths: Sequence[float], lefts: Sequence[float], height: float | None
) -> Frame:
    """Return `children` at `lefts`. With no `height`, a child with a fill or border stretches to the tallest."""
    frames: list[Frame | None] = []
    for child, width in zip(children, widths, strict=False):
        child_height = child.resolve_size("height", height)
        is_deferred = child_height is None and "height" in child.options  # a percentage of the others' height
        frames.append(
            None if is_deferred else child.layout_frame(width, height if child_height is None else child_height)
        )
    row_height = max((frame.height for frame in frames if frame), default=0.0)
    items: list[DisplayItem] = []
    for child, width, frame, left in zip(children, widths, frames, lefts, strict=False):
        frame = frame or child.layout_frame(width, child.resolve_size("height", row_height))
        free_height = max(row_height, height or 0) - frame.height
        has_visible_box = "fill" in child.options or "border" in child.options
        if free_height > 0 and "height" not in child.options and has_visible_box:
            frame, free_height = child.layout_frame(width, min_height=row_height), 0
        items.append(frame.to_group(left, child.get_alignment_offset("valign", free_height, "top")))
    return Frame(0, row_height, items)


def _resolve_fixed_width(child: LayoutNode, row_width: float) -> float | None:
    if default_ems := child.element_type.default_width_ems:
        return child.resolve_length("width", row_width, default_ems * child.style.font_size)
    if child.options.get("grow") == 0 and child.element.spans:
        return measure_fit_width(child, row_width)
    return child.resolve_size("width", row_width)


def layout_row(node: LayoutNode, width: float, height: float | None) -> Frame:
    """Return the children of `node` side by side in `width` and `height`.

    Children with no width divide the free width by `grow`. A text with `grow: 0` takes the width of its words.
    """
    children, gap = node.create_children(), node.resolve_length(GAP, width)
    gaps = [gap] * (len(children) - 1)
    if len(gaps) % 2:
        gaps[len(gaps) // 2] = node.resolve_length(GUTTER, width, gap)
    fixed_widths = [_resolve_fixed_width(child, width) for child in children]
    free_width = width - sum(gaps) - sum(fixed or 0 for fixed in fixed_widths)
    if free_width < -0.5:
        hint = "Reduce their “width”, or use larger paper."
        node.report_error("This row's elements are wider than the row.", hint, code="box-overflow")
    weights = [child.options.get("grow", 1) for child in children]
    total_weight = sum(weight for weight, fixed in zip(weights, fixed_widths, strict=True) if fixed is None)
    widths = [
        max(0.0, free_width) * weight / (total_weight or 1) if fixed is None else fixed
        for weight, fixed in zip(weights, fixed_widths, strict=True)
    ]
    is_aligned = not total_weight and node.options.get("align") in ("centre", "right")
    start = node.get_alignment_offset("align", free_width) if is_aligned else 0.0
    lefts = list(accumulate(map(add, widths, gaps, strict=False), initial=start))
    frame = _layout_side_by_side(children, widths, lefts, height)
    if not (divider := create_divider(node)):
        return Frame(width, frame.height, frame.items)
    divider_positions = [left - before / 2 for left, before in zip(lefts[1:], gaps, strict=True) if before == gap]
    dividers = ColumnGeometry((), 0, width, divider_positions, divider).draw_dividers(frame.height)
    return Frame(width, frame.height, [*frame.items, *dividers])


def layout_grid_rows(node: LayoutNode, width: float, height: float | None = None) -> list[Fragment]:
    """Return a fragment for each row of the grid `node` in `width`. The rows divide `height` equally."""
    column_count, children = node.get_option(COLUMNS), node.create_children()
    geometry = compute_column_geometry(node, width, column_count)
    rows = list(batched(children, column_count, strict=False))
    gap = node.resolve_length(ROW_GAP, height or 0, node.resolve_length(GAP, width))
    row_height = None if height is None or not rows else (height - gap * (len(rows) - 1)) / len(rows)
    frames = [_layout_side_by_side(row, [geometry.width] * column_count, geometry.lefts, row_height) for row in rows]
    return [
        Fragment(
            frame.height, [*frame.items, *geometry.draw_dividers(frame.height)], space_before=gap if index else 0.0
        )
        for index, frame in enumerate(frames)
    ]


def layout_grid_frame(node: LayoutNode, width: float, height: float | None) -> Frame:
    """Return the grid `node` in `width` and `height`."""
    return stack_fragments(layout_grid_rows(node, width, height), width)


ROW = ElementType("row", "elements", (GAP, GUTTER, DIVIDER), layout_frame=layout_row, large_print=LargePrint.STACK)
GRID = ElementType(
    "grid",
    "elements",
    (*COLUMN_OPTIONS, ROW_GAP),
    layout_fragments=layout_grid_rows,
    layout_frame=layout_grid_frame,
    large_print=LargePrint.STACK,
)
