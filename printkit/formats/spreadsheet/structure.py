"""Recognizes the rows of a sheet that are not data. Each is skipped only on evidence, and reported."""

import re
from collections.abc import Callable, Sequence
from math import isclose

from printkit.core.diagnostics import SourceLocation
from printkit.core.scalars import describe_value
from printkit.formats.spreadsheet.grid import CellGrid, GridRow

type HeadingPredicate = Callable[[str], bool]

HEADER_SEARCH_ROWS = 20
_NUMBER = re.compile(r"(-?\d+(?:[.,]\d+)?) ?%?")
_SENTENCE_END = re.compile(r"\S \S.*[^\W\d_]{3}[.!]$", re.DOTALL)
_TOTALS_LABELS = frozenset({"total", "totals", "sum", "grand total", "summe", "gesamt", "totale", "totaal", "suma"})
_MAX_HEADING_WORDS = 8


def is_number(text: str) -> bool:
    """Return whether `text` is a plain number or a percentage."""
    return bool(_NUMBER.fullmatch(text))


def is_prose(text: str) -> bool:
    """Return whether `text` is a sentence, or too long to be a heading."""
    return len(text.split()) > _MAX_HEADING_WORDS or bool(_SENTENCE_END.search(text[-200:]))


def count_title_rows(rows: Sequence[GridRow], is_known_heading: HeadingPredicate) -> int:
    """Return the number of title and note rows at the start of `rows`. `is_known_heading` recognizes a heading."""
    rows = rows[:HEADER_SEARCH_ROWS]
    titles = (_is_title(row, rows[index + 1 :], is_known_heading) for index, row in enumerate(rows[:-1]))
    return next((index for index, is_title in enumerate(titles) if not is_title), max(0, len(rows) - 1))


def _is_title(row: GridRow, rows_below: Sequence[GridRow], is_known_heading: HeadingPredicate) -> bool:
    cells, next_row = list(row.distinct_cells.values()), rows_below[0]
    width, next_width = len(cells), len(next_row.distinct_cells)
    if row.merged_from_left and width < next_width:  # a banner, or a heading over a group of columns
        return True
    known_count = sum(map(is_known_heading, cells))
    if known_count > width / 2 and width > 1:
        return False
    if next_row.number > row.number + 1 and width < next_width:  # separated by an empty row
        return True
    wider_rows = [other for other in rows_below if len(other.distinct_cells) > width]
    if not wider_rows:
        return False
    headings = list(wider_rows[0].distinct_cells.values())
    if sum(map(is_known_heading, headings)) > known_count and (len(wider_rows) > 1 or width == 1):
        return True
    is_header_like = not any(is_number(text) or is_prose(text) for text in headings)
    return is_header_like and len(headings) >= 2 * width and len(wider_rows) > 1


def report_skipped_row(grid: CellGrid, row: GridRow, role: str) -> None:
    """Add a note to `grid` that `row` is skipped because it is `role`, such as "a title"."""
    message = f"Skipped {describe_value(' '.join(row.distinct_cells.values()))} as {role}."
    grid.diagnostics.add_note(message, SourceLocation(grid.file, row.number), code="skipped-row")


def remove_non_data_rows(grid: CellGrid, header: GridRow | None, rows: Sequence[GridRow]) -> list[GridRow]:
    """Return `rows` of `grid` without repeats of `header`, subheadings and a final row of totals."""
    data_rows = []
    for row in rows:
        if header and len(header.cells) > 1 and row.cells == header.cells:
            report_skipped_row(grid, row, "a repeated header")
        elif header and _is_subheading(row, header):
            report_skipped_row(grid, row, "a subheading, since it is merged across every column")
        else:
            data_rows.append(row)
    if data_rows and _is_totals_row(data_rows[-1], data_rows[:-1]):
        report_skipped_row(grid, data_rows.pop(), "a row of totals")
    return data_rows


def _is_subheading(row: GridRow, header: GridRow) -> bool:
    is_one_merged_cell = len(row.distinct_cells) == 1
    return is_one_merged_cell and len(header.distinct_cells) > 2 and row.cells.keys() >= header.cells.keys()


def _is_totals_row(row: GridRow, rows_above: Sequence[GridRow]) -> bool:
    """A card may be called Total too, so the row's other cells must be the sums of their columns."""
    if len(rows_above) < 2:
        return False
    (first_index, label), *_ = (cells := dict(row.distinct_cells)).items()
    if label.casefold().rstrip(":") in _TOTALS_LABELS:
        del cells[first_index]
    elif not any(all(index in other.cells for other in rows_above) for index in range(min(first_index, 50))):
        return False  # without a label, it must lack a leading value that every other row has
    return bool(cells) and all(
        is_number(row.get_stored_value(index))
        and isclose(_get_number(row, index), sum(_get_number(other, index) for other in rows_above), abs_tol=0.01)
        for index in cells
    )


def _get_number(row: GridRow, column_index: int) -> float:
    match = _NUMBER.fullmatch(row.get_stored_value(column_index))
    return float(match[1].replace(",", ".")) if match else 0
