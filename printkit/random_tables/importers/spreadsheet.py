"""Reads a spreadsheet as one table: a column of results, with ranges or weights and any fields beside it."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

from printkit.core.diagnostics import SourceLocation, create_input_error
from printkit.core.located import LocatedString
from printkit.core.scalars import get_stored_value
from printkit.expressions.conversions import parse_number
from printkit.formats.spreadsheet.grid import CellGrid, GridRow
from printkit.formats.spreadsheet.structure import count_title_rows, remove_non_data_rows, report_skipped_row
from printkit.formats.value_tree import ValueBudget, create_located_dict
from printkit.random_tables.die_catalog import find_die
from printkit.random_tables.die_faces import NumericDie, is_numeric_range
from printkit.random_tables.model import to_identifier
from printkit.random_tables.parser import ENTRY_KEYS

_KEY_BY_HEADING = {
    **dict.fromkeys(["weight", "weights", "chance", "odds", "frequency", "probability"], "weight"),
    **dict.fromkeys(["roll", "range", "die", "dice"], "roll"),
    **dict.fromkeys(["copies", "qty", "quantity"], "copies"),
    **dict.fromkeys(["text", "result", "results", "entry", "entries"], "text"),
}
# These apply only if no other column has the key.
_FALLBACK_KEY_BY_HEADING = {"number": "roll", "no": "roll", "": "roll", "name": "text", "item": "text"}
_KNOWN_HEADINGS = frozenset(_KEY_BY_HEADING | _FALLBACK_KEY_BY_HEADING)
_NUMERIC_KEYS = ("weight", "copies")

type CellRow = list[LocatedString]


def convert_grid(grid: CellGrid) -> dict[str, Any]:
    """Return the table in `grid`, in the structure of a YAML table. Skipped rows are noted in its diagnostics."""
    if not grid.rows:
        message, hint = "This spreadsheet is empty.", "Write one result in each row."
        raise create_input_error(message, SourceLocation(grid.file), hint, code="empty-file")
    title_count = _count_titles(grid.rows)
    for row in grid.rows[:title_count]:
        report_skipped_row(grid, row, "a title")
    table: dict[str, Any] = {"title": next(iter(grid.rows[0].cells.values()))} if title_count else {}
    header, rows = _split_header(grid, grid.rows[title_count:])
    if not rows:
        message, hint = "This spreadsheet has only a header.", "Write one result in each row under it."
        raise create_input_error(message, header[0].location, hint, code="empty-table")
    keys = _assign_column_keys(header, rows)
    for heading, key in zip(header, keys, strict=True):
        if key == "roll" and find_die(heading):
            table["die"] = heading
        elif key == "text" and to_identifier(heading) not in _KNOWN_HEADINGS and not find_die(heading):
            table.setdefault("title", heading)
    table["fields"] = [
        LocatedString(key, heading.location) for heading, key in zip(header, keys, strict=True) if key not in ENTRY_KEYS
    ]
    table["entries"] = [_create_entry(keys, row) for row in rows]
    return table


def _is_range_or_weight(cell: str) -> bool:
    return is_numeric_range(cell) or parse_number(get_stored_value(cell).removesuffix("%")) is not None


def _is_heading(cell: str) -> bool:
    return bool(cell) and (to_identifier(cell) in _KNOWN_HEADINGS or find_die(cell) is not None)


def _count_titles(rows: Sequence[GridRow]) -> int:
    """In one column, any word may be a result, so a title needs an empty row or “Result” under it."""
    if len(rows) < 3:
        return count_title_rows(rows, _is_heading)
    first_cells, second_cells, third_cells = (list(row.distinct_cells.values()) for row in rows[:3])
    if len(first_cells) == len(second_cells) == len(third_cells) == 1:
        is_separated = rows[1].number > rows[0].number + 1 and _is_single_column_heading(second_cells[0])
        if is_separated or to_identifier(second_cells[0]) in ("result", "results"):
            return 1
    has_ranges_below = len(second_cells) > 1 and all(map(is_numeric_range, (second_cells[0], third_cells[0])))
    if len(first_cells) == 1 and has_ranges_below and not is_numeric_range(first_cells[0]):
        return 1
    return count_title_rows(rows, _is_heading)


def _is_single_column_heading(cell: str) -> bool:
    name = to_identifier(cell)
    return (_KEY_BY_HEADING | _FALLBACK_KEY_BY_HEADING).get(name) == "text" or isinstance(find_die(cell), NumericDie)


def _split_header(grid: CellGrid, grid_rows: Sequence[GridRow]) -> tuple[CellRow, list[CellRow]]:
    """Return the header, inferred if there is none, and the data rows."""
    column_indexes = sorted({index for row in grid_rows for index in row.distinct_cells})
    ValueBudget().consume(SourceLocation(grid.file), 0, len(grid_rows) * len(column_indexes))
    first_row = [grid.get_cell(grid_rows[0], index) for index in column_indexes]
    if len(first_row) == 1:
        has_header = _is_single_column_heading(first_row[0])
    else:
        has_header = not any(map(_is_range_or_weight, first_row))
    if len(grid_rows[0].distinct_cells) == 1 < len(first_row) and not _is_heading(next(filter(None, first_row))):
        has_header = has_header and not any(map(_is_range_or_weight, grid_rows[-1].cells.values()))
    if has_header and (len(grid_rows[0].cells) == 1 or not any(map(_is_heading, first_row))):
        _require_header_evidence(first_row, grid, grid_rows)
        report_skipped_row(grid, grid_rows[0], "a heading")
    header_row = grid_rows[0] if has_header else None
    data_rows = remove_non_data_rows(grid, header_row, grid_rows[1:] if has_header else grid_rows)
    rows = [[grid.get_cell(row, index) for index in column_indexes] for row in data_rows]
    return first_row if has_header else _infer_header(rows), rows


def _require_header_evidence(first_row: CellRow, grid: CellGrid, rows: Sequence[GridRow]) -> None:
    """Several unrecognized headings must include the file's name."""
    is_named = all(first_row) and to_identifier(Path(grid.file).stem) in map(to_identifier, first_row)
    if len(first_row) > 1 and not is_named:
        row = next((row for row in rows if len(row.cells) > 1), rows[0])
        message = "This row has several cells, but no recognized heading."
        hint = "Head the results “Result”. In a CSV file of one column, put quotes around any result with a comma."
        raise create_input_error(message, grid.locate_cell(row.number, min(row.cells)), hint, code="missing-header")


def _infer_header(rows: list[CellRow]) -> CellRow:
    first_row = rows[0]
    if len(first_row) > 2:
        message = f"These {len(first_row)} columns have no headings."
        hint = "Add a header row, such as: d20, Result, Notes."
        raise create_input_error(message, first_row[0].location, hint, code="missing-header")
    range_index = None
    if len(first_row) == 2:
        range_index = max((0, 1), key=lambda index: sum(_is_range_or_weight(row[index]) for row in rows))
    return [
        LocatedString("roll" if index == range_index else "text", cell.location) for index, cell in enumerate(first_row)
    ]


def _assign_column_keys(header: CellRow, rows: list[CellRow]) -> list[str]:
    """Return the entry key for each column of `header`."""
    if len(header) == 1:
        return ["text"]
    keys = ["roll" if find_die(cell) else _KEY_BY_HEADING.get(name := to_identifier(cell), name) for cell in header]
    numeric_indexes = [index for index in range(len(header)) if all(_is_range_or_weight(row[index]) for row in rows)]
    if {"roll", "weight", "copies"}.isdisjoint(keys) and numeric_indexes:
        index = numeric_indexes[0]
        if _FALLBACK_KEY_BY_HEADING.get(keys[index]) != "roll":
            message = f"The numbers under “{header[index]}” could be ranges or weights."
            hint = "Head it with its die (such as d20), or Roll or Weight. If it is neither, add a column “Weight”."
            raise create_input_error(message, header[index].location, hint, code="ambiguous-column")
        keys[index] = "roll"
    if "text" not in keys:
        candidates = [index for index, key in enumerate(keys) if key not in ENTRY_KEYS]
        if not candidates:
            hint = "Add one, headed “Result”."
            raise create_input_error("There is no column of results.", header[0].location, hint, code="missing-column")
        candidates.sort(
            key=lambda index: (_FALLBACK_KEY_BY_HEADING.get(keys[index]) != "text", index in numeric_indexes)
        )
        keys[candidates[0]] = "text"
    for index, key in enumerate(keys):
        if not key or key in keys[:index]:
            message = f"Two columns give the “{key}”." if key else "This column has no heading."
            hint = "Give each column a unique heading."
            raise create_input_error(message, header[index].location, hint, code="ambiguous-column")
    return keys


def _create_entry(keys: list[str], row: CellRow) -> dict[str, Any]:
    if not (text := row[keys.index("text")]):
        hint = "Write one, or delete the row."
        raise create_input_error("There is no result in this row.", text.location, hint, code="missing-value")
    entry = create_located_dict(row[0].location)
    for key, cell in zip(keys, row, strict=True):
        if value := get_stored_value(cell) if key in _NUMERIC_KEYS else cell:
            entry[LocatedString(key, cell.location)] = value
    return entry
