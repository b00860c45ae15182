"""Reads a spreadsheet as a list of records, keyed by its header row."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import count
from pathlib import Path

from printkit.core.diagnostics import Diagnostic, DiagnosticCollector, SourceLocation
from printkit.core.located import LocatedDict, LocatedList, LocatedString
from printkit.formats.spreadsheet.cells import format_column_letters
from printkit.formats.spreadsheet.grid import CellGrid, GridRow, read_grids
from printkit.formats.spreadsheet.row_images import RowImages, assign_images
from printkit.formats.spreadsheet.structure import (
    HEADER_SEARCH_ROWS,
    HeadingPredicate,
    count_title_rows,
    is_number,
    is_prose,
    remove_non_data_rows,
    report_skipped_row,
)
from printkit.formats.value_tree import ValueBudget

_MAX_FIELD_NAME_LENGTH = 100


class Worksheet(LocatedList):
    """A record for each data row, with every key of `header`. A record's `location.line` is its row number.

    A cell is the text that the spreadsheet displays: a FormattedNumber if the stored value differs, and an
    ImageReference for an embedded image.
    """

    name: str = ""
    visible_sheet_names: tuple[str, ...] = ()  # of the workbook, without empty sheets
    header: tuple[LocatedString, ...] = ()  # unique: "Text 2" for a repeat, and "Column F" or "Picture" for none
    labels: Mapping[str, str] = frozendict()  # the heading as written for each key, or ""
    has_header: bool = True
    title_cells: tuple[LocatedString, ...] = ()
    diagnostics: Sequence[Diagnostic] = ()


def read_worksheet(
    path: Path,
    sheet_name: str | None = None,
    diagnostics: DiagnosticCollector | None = None,
    is_known_heading: HeadingPredicate | None = None,
) -> Worksheet:
    """Return the sheet of `path` with the name or number `sheet_name`, or else the first non-empty visible one.

    With `is_known_heading`, a header is optional, a first row that looks like data is kept as data, and a cover sheet
    is passed over for a later sheet with known headings.
    Errors go to `diagnostics`, or are raised if it is None.
    """
    grid = _select_grid(read_grids(path, sheet_name), is_known_heading) or CellGrid(str(path))
    title_count = count_title_rows(grid.rows, is_known_heading or (lambda text: False))
    rows = grid.rows[title_count:]
    has_header = bool(rows) and _has_header(rows, is_known_heading)
    if rows and not has_header:
        message = "The first row is read as data, since it does not look like headings."
        hint = "To name the columns, start with headings such as Name and Text."
        grid.diagnostics.add_note(message, SourceLocation(grid.file, rows[0].number), hint, code="missing-header")
    if has_header and is_known_heading and not any(map(is_known_heading, rows[0].cells.values())):
        report_skipped_row(grid, rows[0], "the row of headings")
    if has_header:
        _reject_extra_fields(grid, rows[0], rows[1:])
    sheet = _create_worksheet(grid, title_count, has_header)
    if diagnostics is None:
        grid.diagnostics.raise_errors()
    else:
        diagnostics.extend(sheet.diagnostics)
    return sheet


def _select_grid(grids: Iterator[CellGrid], is_known_heading: HeadingPredicate | None) -> CellGrid | None:
    """A cover sheet has no row of three values, and no known heading."""
    first = next(grids, None)
    if first is None or is_known_heading is None:
        return first

    def count_known_headings(grid: CellGrid) -> int:
        rows = grid.rows[count_title_rows(grid.rows, is_known_heading) :]
        return sum(map(is_known_heading, rows[0].cells.values())) if rows else 0

    if count_known_headings(first) or any(len(row.cells) > 2 for row in first.rows):
        return first
    return next((grid for grid in grids if count_known_headings(grid) > 1), first)


def read_matching_worksheets(
    path: Path, diagnostics: DiagnosticCollector, is_known_heading: HeadingPredicate
) -> list[Worksheet]:
    """Return each sheet of `path` where most headings pass `is_known_heading`, with errors in `diagnostics`.

    If there is none, return the first sheet, so that its headings can be reported.
    """
    sheets, budget = [], ValueBudget()
    for grid in read_grids(path):
        sheets.append(
            sheet := _create_worksheet(grid, _find_known_header(grid.rows, is_known_heading), bool(grid.rows))
        )
        budget.consume(sheet.location, 0, len(sheet) * len(sheet.header))
    matching = [sheet for sheet in sheets if sum(map(is_known_heading, sheet.header)) * 2 > len(sheet.header)]
    selected = matching or sheets[:1]
    selected_ids = set(map(id, selected))
    for sheet in sheets:
        if id(sheet) in selected_ids:
            diagnostics.extend(sheet.diagnostics)
        else:
            message = f"The sheet “{sheet.name}” is not read, because it has other headings."
            diagnostics.add_warning(message, sheet.location, code="skipped-sheet")
    return selected


def _find_known_header(rows: Sequence[GridRow], is_known_heading: HeadingPredicate) -> int:
    scores = [sum(map(is_known_heading, row.distinct_cells.values())) for row in rows[:HEADER_SEARCH_ROWS]]
    return scores.index(max(scores)) if any(scores) else count_title_rows(rows, is_known_heading)


def _has_header(rows: Sequence[GridRow], is_known_heading: HeadingPredicate | None) -> bool:
    first_row, other_rows = rows[0].distinct_cells, rows[1:HEADER_SEARCH_ROWS]
    texts = list(first_row.values())
    if is_known_heading and sum(map(is_known_heading, texts)) * 2 >= len(texts):
        return True
    # A header may have numbers (years, levels) or a gap, but a row with both is data.
    has_gap = any(row.distinct_cells.keys() - first_row.keys() for row in other_rows)
    if any(map(is_number, texts)) and (has_gap or len(set(texts)) < len(texts)):
        return False
    if is_known_heading is None:
        return True
    if any(map(is_prose, texts)):
        return any(map(is_known_heading, texts)) and not any(map(is_number, texts))
    if any(map(is_known_heading, texts)):
        return True
    columns = {index: [row.cells[index] for row in other_rows if index in row.cells] for index in first_row}
    if any(
        cells and all(map(is_number, cells)) and not is_number(first_row[index]) for index, cells in columns.items()
    ):
        return True
    resembles_data = any(is_number(text) or text in columns[index] for index, text in first_row.items())
    return len(texts) > 1 and not resembles_data


def _reject_extra_fields(grid: CellGrid, header: GridRow, rows: Sequence[GridRow]) -> None:
    """In delimited text, a value beyond the header's last field follows an unquoted delimiter."""
    for row in rows if header.field_count else ():
        if max(row.cells) >= (header.field_count or 0):
            message, location = "This row has more cells than the header.", SourceLocation(grid.file, row.number)
            hint = "Put quotes around text that has a comma, or add a heading."
            grid.diagnostics.add_error(message, location, hint, code="missing-header")


def _create_worksheet(grid: CellGrid, title_count: int, has_header: bool) -> Worksheet:
    sheet, titles, rows = Worksheet(), grid.rows[:title_count], grid.rows[title_count:]
    sheet.location, sheet.name = SourceLocation(grid.file), grid.sheet_name
    sheet.visible_sheet_names, sheet.has_header = grid.visible_sheet_names, has_header
    sheet.title_cells = tuple(grid.get_cell(row, index) for row in titles for index in row.distinct_cells)
    for row in titles:
        report_skipped_row(grid, row, "a title")
    if rows:
        header = rows.pop(0) if has_header else None
        rows = remove_non_data_rows(grid, header, rows)
        _add_records(sheet, grid, header, rows, assign_images(grid, header, rows))
    sheet.diagnostics = grid.diagnostics.diagnostics
    return sheet


def _add_records(
    sheet: Worksheet, grid: CellGrid, header: GridRow | None, rows: list[GridRow], images: RowImages
) -> None:
    # A column that only continues horizontally merged cells has no values of its own.
    text_columns = set[int]().union(*(row.distinct_cells for row in ([header, *rows] if header else rows)))
    image_columns = {index for row_images in images.values() for index in row_images}
    ValueBudget().consume(sheet.location, 0, len(text_columns | image_columns) * len(rows))
    heading_row = header or GridRow(rows[0].number, {})
    labels = {
        index: " ".join(heading_row.cells.get(index, "").split()) for index in sorted(text_columns | image_columns)
    }
    keys = {
        index: LocatedString(key, grid.locate_cell(heading_row.number, index))
        for index, key in _assign_unique_keys(labels, image_columns - text_columns)
    }
    sheet.header, sheet.labels = tuple(keys.values()), {key: labels[index] for index, key in keys.items()}
    columns = [grid.list_column_cells(rows, index, key[:_MAX_FIELD_NAME_LENGTH]) for index, key in keys.items()]
    for row, cells in zip(rows, zip(*columns, strict=True), strict=True):
        record = LocatedDict(zip(sheet.header, cells, strict=True))
        record.location = SourceLocation(grid.file, row.number)
        if row.number in images:
            record.update({keys[index]: image for index, image in images[row.number].items()})
        sheet.append(record)


def _assign_unique_keys(labels: Mapping[int, str], image_columns: set[int]) -> Iterator[tuple[int, str]]:
    written_labels, used_keys = set(labels.values()), set()
    suffixes: dict[str, Iterator[int]] = {}
    for index, label in labels.items():
        key = stem = label or ("Picture" if index in image_columns else f"Column {format_column_letters(index)}")
        while key in used_keys or (key != label and key in written_labels):
            key = f"{stem} {next(suffixes.setdefault(stem, count(2)))}"
        used_keys.add(key)
        yield index, key
