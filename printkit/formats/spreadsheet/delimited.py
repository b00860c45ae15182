"""Parses CSV and TSV text."""

import csv
import io
import re
from collections import Counter
from itertools import islice
from pathlib import Path

from printkit.core.diagnostics import InputError, SourceLocation, create_input_error
from printkit.formats.spreadsheet.cells import CellBudget, SheetCells

_DELIMITER_DECLARATION = re.compile(r'"?sep=([^\w"\n ])"?\n', re.IGNORECASE)
_SAMPLE_CHARACTERS = 100_000
_SAMPLE_ROWS = 200


def parse_delimited_text(text: str, path: Path) -> SheetCells:
    """Return the cells of `text`, the content of the file at `path`."""
    if declaration := _DELIMITER_DECLARATION.match(text):
        text, delimiter = text[declaration.end() :], declaration[1]
    else:
        delimiter = detect_delimiter(text, path.suffix)
    try:
        return _split_rows(text, delimiter, '"', path)
    except InputError:
        # Google Sheets writes tab-separated text without quoting, so a cell may start with a quotation.
        if delimiter == "\t" and len(set((sheet := _split_rows(text, "\t", None, path)).field_counts.values())) == 1:
            return sheet
        raise


def detect_delimiter(text: str, suffix: str) -> str:
    """Return the delimiter that splits most rows of `text` most evenly. The file's `suffix` breaks a tie.

    csv.Sniffer is not used, since a title or commas in prose mislead it.
    """

    def score_delimiter(delimiter: str) -> tuple[int, int, int]:
        rows = csv.reader(io.StringIO(text[:_SAMPLE_CHARACTERS]), delimiter=delimiter, skipinitialspace=True)
        widths = [len(row) for row in islice(filter(None, rows), _SAMPLE_ROWS)]
        row_count_by_width = Counter(width for width in widths if width > 1)
        if row_count_by_width.total() < max(min(2, len(widths)), len(widths) / 3, 1):
            return 0, 0, 0
        ((width, row_count),) = row_count_by_width.most_common(1)
        return row_count_by_width.total() + row_count, row_count, width

    return max(["\t" if suffix.lower() == ".tsv" else ",", ",", ";", "\t", "|"], key=score_delimiter)


def _split_rows(text: str, delimiter: str, quote: str | None, path: Path) -> SheetCells:
    sheet, budget, row_count = SheetCells(), CellBudget(), 0
    rows = csv.reader(io.StringIO(text), delimiter=delimiter, quotechar=quote, skipinitialspace=True, strict=True)
    try:
        for row in rows:
            cells = {index: cell for index, cell in enumerate(map(str.strip, row)) if cell}
            budget.consume(len(cells) or 1)
            if cells:
                sheet.texts[row_count], sheet.field_counts[row_count] = cells, len(row)
            row_count += 1
    except csv.Error as error:
        raise _create_row_error(error, SourceLocation(str(path), row_count + 1)) from None
    return sheet


def _create_row_error(error: csv.Error, location: SourceLocation) -> InputError:
    if "limit" in str(error):  # csv has no error codes
        message = f"Row {location.line} has a cell past the limit of {csv.field_size_limit():,} characters."
        return create_input_error(message, location, "Shorten it, or close its quotes.", code="limit-exceeded")
    message = f"Row {location.line} has a cell whose quotes do not match."
    hint = 'Close the quotes. To keep quotes in a cell, double them and quote it all: """Halt,"" she said".'
    return create_input_error(message, location, hint, code="syntax-error")
