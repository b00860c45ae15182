"""Column geometry, and the breaking of fragments into columns and pages."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise
from typing import NamedTuple

from printkit.core.diagnostics import create_input_error
from printkit.display.items import DisplayItem, PathItem
from printkit.display.paths import create_polyline
from printkit.layout.fragments import (
    EPSILON,
    Fragment,
    Frame,
    collect_footnotes,
    measure_height,
    measure_stretchable_space,
    stack_fragments,
)
from printkit.layout.node import LayoutNode
from printkit.layout.paragraphs import GUTTER
from printkit.templates.options import declare_integer, declare_length

COLUMNS = declare_integer("columns", default=2)
GAP = declare_length("gap")
DIVIDER = declare_length("divider")
COLUMN_OPTIONS = (COLUMNS, GAP, GUTTER, DIVIDER)
_MAX_STRETCH = 1.0  # the fraction by which spaces may grow to align the bottoms of columns


class ColumnGeometry(NamedTuple):
    """The positions of equal columns, and of the dividers between them."""

    lefts: Sequence[float]
    width: float  # of one column
    full_width: float
    divider_positions: Sequence[float] = ()
    divider: PathItem | None = None  # the line style

    def draw_dividers(self, height: float) -> list[DisplayItem]:
        """Return the dividers between columns of `height`."""
        if not self.divider or height <= 0:
            return []
        return [self.divider._replace(path=create_polyline([(x, 0), (x, height)])) for x in self.divider_positions]


def compute_column_geometry(node: LayoutNode, width: float, count: int) -> ColumnGeometry:
    """Divide `width` into `count` columns for `node`, whose `gutter` replaces the central gap."""
    gap = node.resolve_length(GAP, width)
    gutter_excess = node.resolve_length(GUTTER, width, gap) - gap if count % 2 == 0 else 0.0
    column_width = (width - gap * (count - 1) - gutter_excess) / count
    if column_width <= 0:
        message = f"There is no room for {count} columns here."
        raise create_input_error(message, node.element.location, "Reduce “columns” or “gap”.", code="box-too-narrow")
    lefts = [index * (column_width + gap) + (gutter_excess if index >= count / 2 else 0) for index in range(count)]
    divider_positions = [
        left - gap / 2 for index, left in enumerate(lefts) if index and not (gutter_excess and index == count / 2)
    ]
    return ColumnGeometry(lefts, column_width, width, divider_positions, create_divider(node))


def create_divider(node: LayoutNode) -> PathItem | None:
    """Return the line style of the `divider` option of `node`, or None if it has none."""
    if not (line_width := node.resolve_length(DIVIDER)):
        return None
    return PathItem((), stroke=node.resolve_colour("border-colour") or node.style.colour, line_width=line_width)


def _find_column_end(fragments: Sequence[Fragment], start: int, end: int, height: float, force: bool) -> int:
    """Return the index at which a column of `height` ends. With `force`, it is not empty, even if a keep breaks."""
    first = fragments[start]
    used_height = sum(header.height for header in first.repeated_header) - first.space_before
    last_break, has_footnotes = start, False
    for index in range(start, end):
        fragment = fragments[index]
        used_height += fragment.space_before + fragment.height
        if fragment.footnotes:
            footnotes = fragment.footnotes if has_footnotes else collect_footnotes([fragment])
            used_height = used_height + measure_height(footnotes) + footnotes[0].space_before
            has_footnotes = True
        footer_height = sum(footer.height for footer in fragment.repeated_footer) if fragment.repeated_footer else 0
        if used_height + footer_height > height + EPSILON:
            return last_break if last_break > start or not force else max(index, start + 1)
        if fragment.break_after:
            return index + 1
        if not fragment.keep_with_next:
            last_break = index + 1
    return end


def _find_breaks(
    fragments: Sequence[Fragment], start: int, end: int, column_count: int, height: float, *, force: bool
) -> list[int]:
    """Return `start`, followed by the end index of each column of `height`."""
    breaks = [start]
    while len(breaks) <= column_count and breaks[-1] < end:
        breaks.append(_find_column_end(fragments, breaks[-1], end, height, force))
    return breaks


def _find_balanced_breaks(
    fragments: Sequence[Fragment], start: int, end: int, column_count: int, max_height: float
) -> list[int]:
    """Return the breaks that minimize the height of the tallest column, by bisection."""
    low, high = 0.0, max_height
    while high - low > 0.5:
        middle = (low + high) / 2
        if _find_breaks(fragments, start, end, column_count, middle, force=False)[-1] == end:
            high = middle
        else:
            low = middle
    return _find_breaks(fragments, start, end, column_count, high, force=True)


def _add_break_fragments(column: Sequence[Fragment]) -> list[Fragment]:
    """Return `column` between the repeated header of its first fragment and the repeated footer of its last."""
    first, *rest = column
    if first.repeated_header:
        first = replace(first, space_before=0)
    return [*first.repeated_header, first, *rest, *column[-1].repeated_footer]


def _layout_columns(
    fragments: Sequence[Fragment],
    breaks: Sequence[int],
    geometry: ColumnGeometry,
    height: float | None,
    footnote_bottom: float,
) -> Frame:
    """Return columns of `height`, or as tall as the tallest. Footnotes end no higher than `footnote_bottom`."""
    columns = [_add_break_fragments(fragments[start:end]) for start, end in pairwise(breaks) if end > start]
    footnotes = [collect_footnotes(column) for column in columns]
    used_heights = [measure_height([*column, *notes]) for column, notes in zip(columns, footnotes, strict=True)]
    height = max(used_heights, default=0.0) if height is None else height
    bottom = max(height, footnote_bottom) if any(footnotes) else height
    items: list[DisplayItem] = []
    for left, column, notes, used_height in zip(geometry.lefts, columns, footnotes, used_heights, strict=False):
        stretchable = measure_stretchable_space(column)
        stretch = (height - used_height) / stretchable if stretchable and not column[-1].break_after else 0.0
        frame = stack_fragments(column, geometry.width, stretch if 0 < stretch <= _MAX_STRETCH else 0)
        items.append(frame.to_group(left, 0))
        if notes:
            items.append(stack_fragments(notes, geometry.width).to_group(left, bottom - measure_height(notes)))
    used_dividers = [x for x in geometry.divider_positions if columns and x < geometry.lefts[len(columns) - 1]]
    items += geometry._replace(divider_positions=used_dividers).draw_dividers(height)
    return Frame(geometry.full_width, max(bottom, *used_heights, 0), items)


class _Checkpoint(NamedTuple):
    """The state of a page before a run of fragments was added."""

    item_count: int
    y: float
    fragment_index: int


def fill_page(
    fragments: Sequence[Fragment], start: int, geometry: ColumnGeometry, height: float, is_bounded: bool = True
) -> tuple[Frame, int]:
    """Return one page of `height`, filled with `fragments` from `start` on, and the next page's start index.

    Columns of `geometry` that end early are balanced. If `is_bounded`, footnotes go to the bottom of the page.
    """
    items: list[DisplayItem] = []
    y, index, limit = 0.0, start, len(fragments)
    checkpoint = _Checkpoint(0, y, index)
    single_column = ColumnGeometry([0.0], geometry.full_width, geometry.full_width)
    while index < limit:
        first, previous = fragments[index], fragments[index - 1]
        run_geometry = single_column if first.spans_columns else geometry
        column_count = len(run_geometry.lefts)
        top = y + (max(first.space_before, previous.space_after) if index > start else 0)
        available_height = height - top
        end = min(limit, _find_run_end(fragments, index, column_count * available_height))
        force = all(fragment.keep_with_next for fragment in fragments[start:index])  # the next page is no taller
        breaks = _find_breaks(fragments, index, end, column_count, available_height, force=force)
        if breaks[-1] == index:
            if not (previous.keep_with_next and previous.spans_columns):
                break
            # A spanning heading must not end the page, so lay out its run again without it.
            limit = _find_previous_break(fragments, checkpoint.fragment_index, index)
            item_count, y, index = checkpoint
            del items[item_count:]
            continue
        checkpoint = _Checkpoint(len(items), y, index)
        is_complete = breaks[-1] == end
        if is_complete and column_count > 1:
            breaks = _find_balanced_breaks(fragments, index, end, column_count, available_height)
        ends_page = is_bounded and (end == limit or fragments[end - 1].break_after == "page")
        column_height = None if is_complete else available_height
        frame = _layout_columns(fragments, breaks, run_geometry, column_height, available_height if ends_page else 0.0)
        items.append(frame.to_group(0, top))
        y, index = top + frame.height, breaks[-1]
        if not is_complete or fragments[index - 1].break_after == "page":
            break
    return Frame(geometry.full_width, y, items), index


def _find_previous_break(fragments: Sequence[Fragment], start: int, end: int) -> int:
    return next((index for index in range(end, start, -1) if not fragments[index - 1].keep_with_next), start)


def _find_run_end(fragments: Sequence[Fragment], start: int, capacity: float) -> int:
    """Return the end of the fragments that share columns with the one at `start`, searching `capacity` of height."""
    spans_columns = fragments[start].spans_columns
    capacity += fragments[start].space_before
    for index in range(start, len(fragments)):
        fragment = fragments[index]
        if fragment.spans_columns != spans_columns:
            return index
        if fragment.break_after == "page":
            return index + 1
        capacity -= fragment.height
        if capacity < -EPSILON and index > start:
            break
    return len(fragments)
