"""Parses a workbook in a worker process, whose entry point is `run_worker`.

A small workbook can make a parser allocate any amount of memory, and a failed allocation aborts calamine's process.
"""

import io
import pickle
import sys
import zipfile
from collections.abc import Sequence
from contextlib import suppress
from datetime import datetime, time
lazy import resource

lazy from python_calamine import (
    CalamineError,
    CalamineSheet,
    CalamineWorkbook,
    CellError,
    MergedCellsNotSupported,
    PasswordError,
    SheetTypeEnum,
    SheetVisibleEnum,
)

from printkit.core import limits
from printkit.formats.spreadsheet.cells import CellBudget, CellRange, SheetCells, WorkbookError, format_stored_number
lazy from printkit.formats.spreadsheet.ods import parse_ods
lazy from printkit.formats.spreadsheet.xlsx import apply_xlsx_formatting


def run_worker() -> None:
    """Read a workbook from standard input, and write its sheets, or a WorkbookError, as a pickle."""
    if sys.platform != "win32":
        with suppress(ValueError, OSError):  # not every system allows these limits
            resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
            resource.setrlimit(resource.RLIMIT_AS, (limits.MAX_WORKBOOK_MEMORY_BYTES,) * 2)
    try:
        result = pickle.dumps(_parse_workbook(sys.stdin.buffer.read()))
    except MemoryError:
        result = pickle.dumps(WorkbookError("size"))
    except WorkbookError as error:
        result = pickle.dumps(error)
    sys.stdout.buffer.write(result)


def _parse_workbook(content: bytes) -> list[SheetCells]:
    """The content selects the parser, since a workbook's suffix is often wrong."""
    if not content.startswith(b"PK"):
        return _read_stored_values(content)
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        names = archive.namelist()
        if "content.xml" in names or "encrypted-package" in names:
            return parse_ods(archive)
        sheets = _read_stored_values(content)
        apply_xlsx_formatting(archive, sheets)
        return sheets


def _read_stored_values(content: bytes) -> list[SheetCells]:
    budget, sheets = CellBudget(), []
    try:
        workbook = CalamineWorkbook.from_filelike(io.BytesIO(content))
        for metadata in workbook.sheets_metadata:
            if metadata.typ == SheetTypeEnum.WorkSheet:
                sheet = SheetCells(metadata.name, metadata.visible == SheetVisibleEnum.Visible, has_formatting=False)
                _copy_cells(workbook.get_sheet_by_name(metadata.name), sheet, budget)
                sheets.append(sheet)
    except PasswordError:
        raise WorkbookError("password") from None
    except CalamineError as error:
        raise WorkbookError("size" if "limit" in str(error) else "format") from None
    return sheets


def _copy_cells(source: CalamineSheet, sheet: SheetCells, budget: CellBudget) -> None:
    last_row_index, last_column_index = source.end or (0, 0)
    budget.consume((last_row_index + 1) * (last_column_index + 1))
    rows: Sequence[Sequence[object]] = source.to_python(skip_empty_area=False, preserve_errors=True)
    for row_index, row in enumerate(rows):
        for column_index, value in enumerate(row):
            if value != "":
                text = _format_stored_value(value)
                budget.consume(0, len(text))
                sheet.set_cell((row_index, column_index), text)
    with suppress(MergedCellsNotSupported):
        for (top, left), (bottom, right) in source.merged_cell_ranges:
            sheet.merged_ranges.append(CellRange(range(top, bottom + 1), range(left, right + 1)))


def _format_stored_value(value: object) -> str:
    if isinstance(value, bool):
        return str(value).upper()
    if isinstance(value, float):
        return format_stored_number(value)
    if isinstance(value, datetime) and value.time() == time():
        return str(value.date())
    return value.value if isinstance(value, CellError) else str(value)
