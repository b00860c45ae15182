"""Reads any spreadsheet as the rows that it displays: merged cells filled in, and hidden cells removed."""

import sys
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import product
from pathlib import Path
lazy import pickle
lazy import subprocess

from printkit.core import limits
from printkit.core.diagnostics import (
    DiagnosticCollector,
    InputError,
    SourceLocation,
    create_input_error,
    format_suggestion,
    mark_option,
)
from printkit.core.located import LocatedString, normalize_key
from printkit.core.scalars import FormattedNumber
from printkit.formats.spreadsheet.cells import (
    CellAddress,
    CellBudget,
    EmbeddedImage,
    SheetCells,
    WorkbookError,
    format_column_letters,
)
from printkit.formats.spreadsheet.delimited import parse_delimited_text
from printkit.formats.suffixes import WORKBOOK_SUFFIXES
from printkit.formats.text import read_data_text
from printkit.runtime.files import read_bytes
from printkit.runtime.session import get_session

_FORMULA_ERRORS = frozenset({"#REF!", "#DIV/0!", "#VALUE!", "#NAME?", "#N/A", "#NUM!", "#NULL!", "#SPILL!", "#CALC!"})
_MAX_LISTED_ITEMS = 8
_WORKER_PROGRAM = (
    "import sys; sys.path.insert(0, sys.argv[1]); "
    "from printkit.formats.spreadsheet.workbook import run_worker; run_worker()"
)


@dataclass(slots=True)
class GridRow:
    """The non-empty `cells` of the row with the 1-based `number`, by column index."""

    number: int
    cells: dict[int, str]
    field_count: int | None = None  # in delimited text
    stored_numbers: dict[int, str] = field(default_factory=dict)
    merged_from_left: set[int] = field(default_factory=set)  # the columns that continue a merged cell

    @property
    def distinct_cells(self) -> dict[int, str]:
        """The cells, with a horizontally merged one only in its first column."""
        if not self.merged_from_left:
            return self.cells
        return {index: text for index, text in self.cells.items() if index not in self.merged_from_left}

    def get_stored_value(self, column_index: int) -> str:
        """Return the unformatted value of the cell in `column_index`."""
        return self.stored_numbers.get(column_index) or self.cells.get(column_index, "")


@dataclass
class CellGrid:
    """The non-empty `rows` and the `images` of one sheet in `file`, and the `diagnostics` of reading them."""

    file: str
    sheet_name: str = ""
    visible_sheet_names: tuple[str, ...] = ()
    rows: list[GridRow] = field(default_factory=list)
    images: list[EmbeddedImage] = field(default_factory=list)
    diagnostics: DiagnosticCollector = field(default_factory=DiagnosticCollector)

    def locate_cell(self, row_number: int, column_index: int, field_name: str = "") -> SourceLocation:
        """Return the location of the cell at `row_number` and `column_index`, which holds `field_name`."""
        return SourceLocation(self.file, row_number, f"{self._format_column(column_index)}{row_number}", field_name)

    def _format_column(self, column_index: int) -> str:
        letters = format_column_letters(column_index)
        return f"{self.sheet_name}!{letters}" if self.sheet_name else letters

    def get_cell(self, row: GridRow, column_index: int, field_name: str = "") -> LocatedString:
        """Return the displayed text of `row` at `column_index`, located as the value of `field_name`."""
        return self.list_column_cells([row], column_index, field_name)[0]

    def list_column_cells(self, rows: list[GridRow], column_index: int, field_name: str) -> list[LocatedString]:
        """Return the cell at `column_index` of each of `rows`, as `get_cell` does."""
        column, file = self._format_column(column_index), self.file
        cells: list[LocatedString] = []
        for row in rows:
            location = SourceLocation(file, row.number, f"{column}{row.number}", field_name)
            if column_index in row.stored_numbers:
                cells.append(number := FormattedNumber(row.cells.get(column_index, ""), location))
                number.stored_value = row.stored_numbers[column_index]
            else:
                cells.append(LocatedString(row.cells.get(column_index, ""), location))
        return cells


def read_grids(path: Path, sheet_name: str | None = None) -> Iterator[CellGrid]:
    """Yield the sheet of `path` with the name or 1-based number `sheet_name`, or else each non-empty visible sheet."""
    diagnostics = DiagnosticCollector()
    try:
        if path.suffix.lower() in WORKBOOK_SUFFIXES:
            sheets = _read_workbook(path)
        elif sheet_name:
            message = f"There is no sheet “{sheet_name}”: only a workbook has sheets."
            raise create_input_error(message, SourceLocation(str(path)), code="unknown-sheet")
        else:
            sheets = [parse_delimited_text(read_data_text(path, diagnostics), path)]
        visible_sheets = [sheet for sheet in sheets if sheet.is_visible and (sheet.texts or sheet.unevaluated_formulas)]
        names, budget = tuple(sheet.name for sheet in visible_sheets if sheet.name), CellBudget()
        for sheet in [_find_sheet(sheet_name, sheets, path)] if sheet_name else visible_sheets:
            grid = CellGrid(str(path), sheet.name, names)
            grid.diagnostics.extend(diagnostics.diagnostics)
            _fill_grid(grid, sheet, budget)
            yield grid
    except WorkbookError as error:
        raise _create_workbook_error(error, SourceLocation(str(path))) from None


def _read_workbook(path: Path) -> list[SheetCells]:
    command = [sys.executable, "-P", "-c", _WORKER_PROGRAM, str(Path(__file__).parents[3])]
    timeout = limits.WORKBOOK_TIMEOUT_SECONDS
    try:
        process = subprocess.run(command, input=read_bytes(path), capture_output=True, timeout=timeout)
    except subprocess.TimeoutExpired:
        raise WorkbookError("size") from None
    if process.returncode:
        raise WorkbookError("size" if b"memory" in process.stderr.lower() else "format")
    result: list[SheetCells] | WorkbookError = pickle.loads(process.stdout)
    if isinstance(result, WorkbookError):
        raise result
    return result


def _create_workbook_error(error: WorkbookError, location: SourceLocation) -> InputError:
    if error.reason == "password":
        hint = "Save a copy without one."
        return create_input_error("This workbook has a password.", location, hint, code="password-required")
    if error.reason == "format":
        hint = "Open it, and save it again as xlsx, ods or CSV."
        return create_input_error("This file is not a readable workbook.", location, hint, code="invalid-workbook")
    message = (
        f"This spreadsheet is past the limit of {limits.MAX_CELLS:,} cells or {limits.MAX_TEXT_BYTES:,} characters."
    )
    hint = "Split it, or delete any stray cell far below or to the right of the table."
    return create_input_error(message, location, hint, code="limit-exceeded")


def _find_sheet(name: str, sheets: list[SheetCells], path: Path) -> SheetCells:
    by_key = {str(number): sheet for number, sheet in enumerate(sheets, 1)}
    by_key |= {normalize_key(sheet.name): sheet for sheet in sheets}
    if normalize_key(name) not in by_key:
        hint = format_suggestion(name, [sheet.name for sheet in sheets])
        raise create_input_error(f"There is no sheet “{name}”.", SourceLocation(str(path)), hint, code="unknown-sheet")
    return next((sheet for sheet in sheets if sheet.name == name), by_key[normalize_key(name)])


def _fill_grid(grid: CellGrid, sheet: SheetCells, budget: CellBudget) -> None:
    rows = {index: GridRow(index + 1, cells, sheet.field_counts.get(index)) for index, cells in sheet.texts.items()}
    for (row_index, column_index), number in sheet.stored_numbers.items():
        if row_index in rows:
            rows[row_index].stored_numbers[column_index] = number
    _fill_merged_cells(rows, sheet, budget)
    hidden_rows, hidden_columns = _find_hidden_indexes(rows, sheet)
    _report_hidden_cells(grid, hidden_rows, hidden_columns)
    for row in rows.values() if hidden_columns else ():
        _remove_columns(row, hidden_columns)
    grid.rows = [row for index, row in sorted(rows.items()) if row.cells and index not in hidden_rows]

    def is_displayed(address: CellAddress) -> bool:
        row_index, column_index = address
        return row_index not in hidden_rows and column_index not in hidden_columns

    grid.images = [image for image in sheet.images if is_displayed(image.address)]
    _report_formulas(grid, list(filter(is_displayed, sheet.unevaluated_formulas)))
    _report_unknown_formatting(grid, sheet, list(filter(is_displayed, sheet.untranslated_dates)))


def _fill_merged_cells(rows: dict[int, GridRow], sheet: SheetCells, budget: CellBudget) -> None:
    """A range is clipped to the last row and column with a value, since whole rows are often merged."""
    if not sheet.merged_ranges:
        return
    row_count = max(rows, default=-1) + 1
    column_count = max((max(row.cells, default=-1) for row in rows.values()), default=-1) + 1
    for row_range, column_range in sheet.merged_ranges:
        source, left = rows.get(row_range.start), column_range.start
        if source is None or left not in source.cells:
            continue
        row_range, column_range = row_range[: row_count - row_range.start], column_range[: column_count - left]
        budget.consume(len(row_range) * len(column_range))
        targets = [rows[index] for index in row_range if index in rows]  # a row with no values only adds height
        for row, column_index in product(targets, column_range):
            row.cells[column_index] = source.cells[left]
            if left in source.stored_numbers:
                row.stored_numbers[column_index] = source.stored_numbers[left]
        for row in targets:
            row.merged_from_left.update(column_range[1:])
    for row in rows.values():
        row.cells = dict(sorted(row.cells.items()))


def _remove_columns(row: GridRow, column_indexes: set[int]) -> None:
    for index in sorted(column_indexes.intersection(row.cells)):
        del row.cells[index]
        if index not in row.merged_from_left:  # a merged cell that started here now starts in the next column
            row.merged_from_left.discard(index + 1)


def _find_hidden_indexes(rows: dict[int, GridRow], sheet: SheetCells) -> tuple[set[int], set[int]]:
    """Return the hidden rows and columns that have content, unless the `include_hidden` option is set."""
    if get_session().read_options.include_hidden or not (sheet.hidden_rows or sheet.hidden_columns):
        return set(), set()
    addresses = [*sheet.unevaluated_formulas, *(image.address for image in sheet.images)]
    used_rows = {*rows, *(row_index for row_index, _ in addresses)}
    used_columns = {*(index for row in rows.values() for index in row.cells), *(index for _, index in addresses)}
    return _select_in_ranges(used_rows, sheet.hidden_rows), _select_in_ranges(used_columns, sheet.hidden_columns)


def _select_in_ranges(indexes: set[int], ranges: list[range]) -> set[int]:
    selected, remaining = set(), sorted(ranges, key=lambda span: -span.start)
    for index in sorted(indexes):
        while remaining and remaining[-1].stop <= index:
            remaining.pop()
        if remaining and index in remaining[-1]:
            selected.add(index)
    return selected


def _format_list(noun: str, items: list[str]) -> str:
    remainder = f" and {len(items) - _MAX_LISTED_ITEMS:,} more" if len(items) > _MAX_LISTED_ITEMS else ""
    return f"{noun}{'s' if len(items) > 1 else ''} {', '.join(items[:_MAX_LISTED_ITEMS])}{remainder}"


def _format_cell_list(addresses: list[CellAddress]) -> str:
    return _format_list("cell", [f"{format_column_letters(column)}{row + 1}" for row, column in addresses])


def _report_hidden_cells(grid: CellGrid, row_indexes: set[int], column_indexes: set[int]) -> None:
    labels = {
        "row": [str(index + 1) for index in sorted(row_indexes)],
        "column": [format_column_letters(index) for index in sorted(column_indexes)],
    }
    if description := " and ".join(_format_list(noun, items) for noun, items in labels.items() if items):
        message = f"Left out the hidden {description} of the sheet “{grid.sheet_name}”."
        hint = f"Set {mark_option('include_hidden')} to read hidden cells."
        grid.diagnostics.add_note(message, SourceLocation(grid.file), hint, code="hidden-cells")


def _report_formulas(grid: CellGrid, unevaluated: list[CellAddress]) -> None:
    if unevaluated:
        row_index, column_index = unevaluated[0]
        message = f"No result was saved for the formula in {_format_cell_list(unevaluated)}."
        hint = "Open the workbook in a spreadsheet program, recalculate it, and save it."
        location = grid.locate_cell(row_index + 1, column_index)
        grid.diagnostics.add_error(message, location, hint, code="unevaluated-formula")
    for row in grid.rows:
        for index, text in () if _FORMULA_ERRORS.isdisjoint(row.cells.values()) else row.cells.items():
            if text in _FORMULA_ERRORS:
                message, location = f"This cell's formula gives {text}.", grid.locate_cell(row.number, index)
                grid.diagnostics.add_warning(message, location, "Fix it in the spreadsheet.", code="formula-error")


def _report_unknown_formatting(grid: CellGrid, sheet: SheetCells, untranslated_dates: list[CellAddress]) -> None:
    location = SourceLocation(grid.file)
    if not sheet.has_formatting:
        message = (
            "The number formats, hidden rows and columns, and images of an xls file cannot be read: "
            "numbers print unformatted, hidden cells print too, and images are left out."
        )
        grid.diagnostics.add_warning(message, location, "Save it as xlsx or ods.", code="unknown-formatting")
    if untranslated_dates:
        message = f"The month and day names in {_format_cell_list(untranslated_dates)} print in English."
        hint = "Save the workbook as ods, which stores them as displayed."
        grid.diagnostics.add_warning(message, location, hint, code="unknown-formatting")
