"""The `table` element: automatic column widths, a repeated header, and side-by-side strips for narrow tables."""

import math
from collections.abc import Sequence
from dataclasses import replace

from printkit.core.content import Element
from printkit.core.diagnostics import InputError
from printkit.display.items import StructureTag
from printkit.layout.element_type import ElementType
from printkit.layout.elements.table.cells import (
    HEADER,
    CellRows,
    build_cell_rows,
    has_merged_cells,
    layout_rows,
    tighten_cells,
)
from printkit.layout.elements.table.painting import ROW_RULES, RULES, STRIPE, TablePainter, layout_strips
from printkit.layout.elements.table.widths import WIDTHS, IntrinsicWidths, compute_column_widths, measure_columns
from printkit.layout.fragments import Fragment, keep_together, measure_height
from printkit.layout.node import LayoutNode
from printkit.templates.options import declare_integer

ABREAST = declare_integer("abreast", default=None)
_MIN_ROWS_PER_STRIP = 3
_MAX_AUTOMATIC_STRIPS = 4
_MAX_NARROW_COLUMNS = 3  # a table with more is never put in strips automatically, and may be split by columns
_MIN_BREAKABLE_ROWS = 7
_ANCHORED_ROLES = ("note", "index", "where")


def _measure_table(table: LayoutNode) -> IntrinsicWidths:
    try:
        return measure_columns(build_cell_rows(table))
    except InputError:  # reported when the table is laid out
        return IntrinsicWidths([], [])


def measure_natural_width(table: LayoutNode) -> float:
    """Return the width of `table` when no line breaks."""
    return sum(_measure_table(table).maximums)


def needs_full_width(table: LayoutNode, column_width: float) -> bool:
    """Return whether `table` is too wide for `column_width`, and should span the columns."""
    if "span" in table.options or WIDTHS in table.options:
        return False
    minimums, maximums = _measure_table(table)
    return sum(minimums) > column_width or (len(maximums) > _MAX_NARROW_COLUMNS and sum(maximums) > 2 * column_width)


def layout_table(table: LayoutNode, width: float) -> list[Fragment]:
    """Return the rows of `table` in `width`, in smaller type if its longest words need that."""
    for style in table.style.get_shrink_steps():
        table = table._replace(style=style)
        rows = build_cell_rows(table)
        intrinsic = measure_columns(rows)
        if sum(intrinsic.minimums) <= width:
            break
    if not intrinsic.maximums:
        return []
    is_splittable = len(intrinsic.minimums) > _MAX_NARROW_COLUMNS and WIDTHS not in table.options
    if sum(intrinsic.minimums) > width and is_splittable and not has_merged_cells(rows):
        return _layout_in_parts(table, intrinsic.minimums, width)
    if sum(intrinsic.minimums) > width:
        rows = tighten_cells(rows)
        intrinsic = measure_columns(rows)
    gap = 0.8 * table.style.font_size
    strip_count = _count_strips(table, rows, intrinsic.maximums, width, gap)
    strip_width = (width + gap) / strip_count - gap
    header, body = layout_rows(table, rows, compute_column_widths(table, intrinsic, strip_width))
    painter = TablePainter(table, strip_width)
    if strip_count == 1:
        fragments = painter.decorate_rows(header, body)
    elif all(len(row) == 1 for row in body):
        fragments = layout_strips(painter, header, [row[0] for row in body], strip_count, strip_width + gap)
    else:  # a row that breaks cannot be in a strip
        return layout_table(table._replace(options=table.options | {ABREAST: 1}), width)
    _apply_break_rules(fragments, len(header), table.context.column_height, has_strips=strip_count > 1)
    return fragments


def _apply_break_rules(fragments: list[Fragment], header_count: int, column_height: float, has_strips: bool) -> None:
    """Keep two rows at each end of `fragments`, or all of a short table, and repeat the header after a break."""
    header, body = fragments[:header_count], fragments[header_count:]
    keep_together(fragments[: header_count + 2])
    keep_together(fragments[-2:])
    if len(body) < _MIN_BREAKABLE_ROWS and measure_height(fragments) < column_height / 4:
        keep_together(fragments)
    if header and measure_height(header) < column_height / 4:
        tags = () if has_strips else (StructureTag("Artifact"),)  # a screen reader skips the copies
        repeated_header = [replace(fragment, tags=tags, footnotes=(), space_before=0) for fragment in header]
        for fragment in body:
            fragment.repeated_header = repeated_header


def _count_strips(table: LayoutNode, rows: CellRows, maximums: Sequence[float], width: float, gap: float) -> int:
    if has_merged_cells(rows):
        return 1
    body_row_count = len(rows) - table.get_option(HEADER)
    fitting_count = int((width + gap) / (sum(maximums) + gap))
    automatic_count = min(fitting_count, body_row_count // _MIN_ROWS_PER_STRIP, _MAX_AUTOMATIC_STRIPS)
    is_narrow = len(maximums) <= _MAX_NARROW_COLUMNS and WIDTHS not in table.options
    count = table.get_option(ABREAST) or (automatic_count if is_narrow else 1)
    return max(1, min(count, automatic_count if table.style.reflow else body_row_count))


def _partition_columns(minimums: Sequence[float], width: float) -> list[list[int]]:
    """Return the column indexes of each part of a table. Every part starts with column 0, and fits `width`."""
    first_width, *other_widths = minimums
    available_width = max(width - first_width, width / 2)
    part_count = math.ceil(sum(other_widths) / available_width)
    max_part_width = min(available_width, sum(other_widths) / part_count + max(other_widths) / 2)
    parts, used_width = [[0, 1]], minimums[1]
    for column in range(2, len(minimums)):
        used_width += minimums[column]
        if used_width > max_part_width or (len(parts) == 1 and column == len(minimums) - 1):
            parts.append([0])
            used_width = minimums[column]
        parts[-1].append(column)
    return parts


def _select_columns(row: Element, columns: Sequence[int], is_repeat: bool) -> Element:
    if not row.children:
        return row
    first, *others = (row.children[column] for column in columns if column < len(row.children))
    if is_repeat:  # only the words, so that no footnote or index term is counted twice
        first = Element("text", first.location, tuple(span for span in first.spans if span.role not in _ANCHORED_ROLES))
    return replace(row, children=[first, *others])


def _layout_in_parts(table: LayoutNode, minimums: Sequence[float], width: float) -> list[Fragment]:
    """Return `table`, which is too wide for `width`, as several tables that each repeat its first column."""
    alignments = table.options.get("aligns", ())
    fragments: list[Fragment] = []
    for columns in _partition_columns(minimums, width):
        rows = [_select_columns(row, columns, is_repeat=bool(fragments)) for row in table.element.children]
        part_alignments = [alignments[column] for column in columns if column < len(alignments)]
        options = table.options | {ABREAST: 1, "aligns": part_alignments}
        part = layout_table(table._replace(element=replace(table.element, children=rows), options=options), width)
        if fragments and part:
            part[0].space_before = table.style.line_height
        fragments += part
    return fragments


TABLE = ElementType(
    "table", "elements", (HEADER, WIDTHS, ABREAST, STRIPE, RULES, ROW_RULES), layout_fragments=layout_table
)
