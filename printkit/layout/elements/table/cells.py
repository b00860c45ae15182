"""A table's cell grid, and the layout of its rows."""

import math
from collections.abc import Sequence
from itertools import accumulate, zip_longest
from typing import NamedTuple

from printkit.core.converters import Length
from printkit.core.diagnostics import create_input_error
from printkit.display.items import DisplayItem, GroupItem, StructureTag
from printkit.layout.fragments import Fragment, list_footnotes, stack_fragments
from printkit.layout.node import LayoutNode
from printkit.runtime.session import get_session
from printkit.templates.options import declare_integer

HEADER = declare_integer("header", 0, 9, default=0)
MAX_COLUMNS = 100
_MIN_REPORTED_ROWS = 500
_MIN_CELL_PADDING = Length(ems=0.12)


class TableCell(NamedTuple):
    """A cell and its position in the grid."""

    node: LayoutNode
    column: int
    column_span: int


type CellRows = Sequence[Sequence[TableCell]]


def _get_row_span(node: LayoutNode) -> int:
    row_span: int = node.options.get("down", 1)
    return row_span


def build_cell_rows(table: LayoutNode) -> list[list[TableCell]]:
    """Return the cells of each row of `table`, skipping the columns that cells above span."""
    alignments = [align.replace("center", "centre") for align in table.options.get("aligns", ())]
    rows: list[list[TableCell]] = []
    first_free_rows: dict[int, int] = {}  # by column
    for row_index, element in enumerate(table.element.children):
        if element.kind != "row":
            hint = "Put this inside a “row”."
            raise create_input_error("A table holds rows.", element.location, hint, code="misplaced-element")
        row = table.create_child(element, "table-header" if row_index < table.get_option(HEADER) else "table-row")
        cells, column = [], 0
        for child in element.children:
            while first_free_rows.get(column, 0) > row_index:
                column += 1
            node = row.create_child(child, "cell")
            if column < len(alignments) and alignments[column]:
                node = node.override_style("align", alignments[column])
            span = min(child.options.get("across", 1), MAX_COLUMNS)
            first_free_rows |= dict.fromkeys(range(column, column + span), row_index + child.options.get("down", 1))
            cells.append(TableCell(node, column, span))
            column += span
        if column > MAX_COLUMNS:
            message = f"A table may have at most {MAX_COLUMNS} columns."
            raise create_input_error(message, element.location, code="limit-exceeded")
        rows.append(cells)
    return rows


def tighten_cells(rows: CellRows) -> list[list[TableCell]]:
    """Return `rows` with the least horizontal cell padding that still separates their words."""

    def tighten_cell(cell: TableCell) -> TableCell:
        top, _, bottom, _ = cell.node.options.get("padding", (Length(),) * 4)
        options = cell.node.options | {"padding": (top, _MIN_CELL_PADDING, bottom, _MIN_CELL_PADDING)}
        return cell._replace(node=cell.node._replace(options=options))

    return [[tighten_cell(cell) for cell in row] for row in rows]


def has_merged_cells(rows: CellRows) -> bool:
    """Return whether any cell in `rows` spans columns or rows."""
    return any(cell.column_span > 1 or "down" in cell.node.options for row in rows for cell in row)


class _LaidOutCell(NamedTuple):
    node: LayoutNode
    left: float
    width: float
    tag: StructureTag
    fragments: list[Fragment]


def layout_rows(
    table: LayoutNode, rows: CellRows, widths: Sequence[float]
) -> tuple[list[Fragment], list[list[Fragment]]]:
    """Return the header fragments of `table` and those of each body row, for `rows` in columns of `widths`.

    Rows that share a cell count as one.
    """
    header_count, table_tag = table.get_option(HEADER), StructureTag("Table")
    lefts = list(accumulate(widths, initial=0.0))
    header: list[Fragment] = []
    body: list[list[Fragment]] = []
    start = end = 0
    for row_index, cells in enumerate(get_session().iter_with_progress("Typesetting rows", rows, _MIN_REPORTED_ROWS)):
        end = max([end, row_index + 1, *(row_index + _get_row_span(cell.node) for cell in cells)])
        if row_index + 1 < min(end, len(rows)):
            continue
        group = [
            [_layout_cell(cell, lefts, "TH" if index < header_count else "TD") for cell in rows[index]]
            for index in range(start, row_index + 1)
        ]
        fragments = [_merge_rows(group, table_tag, table)]
        if fragments[0].height > table.context.column_height / 3:
            fragments = [fragment for row in group for fragment in _split_row(row, table_tag, table)]
        if start < header_count:
            header += fragments
        else:
            body.append(fragments)
        start = row_index + 1
    return header, body


def _layout_cell(cell: TableCell, lefts: Sequence[float], role: str) -> _LaidOutCell:
    left = lefts[cell.column]
    width = lefts[cell.column + cell.column_span] - left
    tag = StructureTag(role, column_span=cell.column_span, row_span=_get_row_span(cell.node))
    return _LaidOutCell(cell.node, left, width, tag, cell.node.layout_fragments(width))


def _merge_rows(rows: Sequence[Sequence[_LaidOutCell]], table_tag: StructureTag, table: LayoutNode) -> Fragment:
    """Return `rows` as one fragment. A cell that spans rows extends the last of them as far as it needs."""
    framed_rows = [[(cell, stack_fragments(cell.fragments, cell.width)) for cell in row] for row in rows]
    tops = [0.0] * (len(rows) + 1)
    for index, row in enumerate(framed_rows):
        for cell, frame in row:
            end = min(len(rows), index + _get_row_span(cell.node))
            tops[end] = max(tops[end], tops[index] + frame.height)
        tops[index + 1] = max(tops[index], tops[index + 1])
    items: list[DisplayItem] = []
    for index, row in enumerate(framed_rows):
        cell_groups: list[DisplayItem] = []
        for cell, frame in row:
            cell_height = tops[min(len(rows), index + _get_row_span(cell.node))] - tops[index]
            y = cell.node.get_alignment_offset("valign", cell_height - frame.height, "top")
            cell_groups.append(GroupItem(cell.left, y, frame.items, tags=(cell.tag,)))
        items.append(GroupItem(0, tops[index], cell_groups, tags=(StructureTag("TR"),)))
    footnotes = [footnote for row in rows for cell in row for footnote in list_footnotes(cell.fragments)]
    location = (rows[0][0].node if rows[0] else table).element.location
    return Fragment(tops[-1], items, (table_tag,), location, footnotes=footnotes)


def _split_row(row: Sequence[_LaidOutCell], table_tag: StructureTag, table: LayoutNode) -> list[Fragment]:
    """Return `row`, which is too tall to keep whole, as fragments of two lines each."""
    chunks_by_cell = [_chunk_fragments(cell.fragments, 2.01 * table.style.line_height) for cell in row]
    tags, fragments = (table_tag, StructureTag("TR")), []
    for chunks in zip_longest(*chunks_by_cell, fillvalue=[]):
        frames = [stack_fragments(chunk, cell.width) for chunk, cell in zip(chunks, row, strict=True)]
        items = [
            GroupItem(cell.left, 0, frame.items, tags=(cell.tag,)) for cell, frame in zip(row, frames, strict=True)
        ]
        footnotes = [footnote for chunk in chunks for footnote in list_footnotes(chunk)]
        height = max(frame.height for frame in frames)
        fragments.append(Fragment(height, items, tags, row[0].node.element.location, footnotes=footnotes))
    return fragments


def _chunk_fragments(fragments: Sequence[Fragment], max_height: float) -> list[list[Fragment]]:
    chunks: list[list[Fragment]] = []
    used_height = math.inf
    for fragment in fragments:
        if (fragment.items and used_height + fragment.height > max_height) or not chunks:
            chunks.append([])
            used_height = 0
        chunks[-1].append(fragment)
        used_height += fragment.height if fragment.items else 0
    return chunks
