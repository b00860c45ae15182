"""The cells of one sheet, as every spreadsheet parser returns them. Row and column indexes are 0-based."""

import unicodedata
from dataclasses import dataclass, field
from string import ascii_uppercase
from typing import Literal, NamedTuple

from printkit.core import limits

type CellAddress = tuple[int, int]  # row index, column index


class WorkbookError(Exception):
    """A workbook cannot be read, for `reason`."""

    def __init__(self, reason: Literal["size", "password", "format"]) -> None:
        super().__init__(reason)
        self.reason = reason


class CellRange(NamedTuple):
    """A rectangle of cells."""

    rows: range
    columns: range


class EmbeddedImage(NamedTuple):
    """An image in or over the cell at `address`. `name` is its file name in the workbook."""

    address: CellAddress
    name: str
    content: bytes


@dataclass
class SheetCells:
    """The non-empty cells of a sheet, and the formatting that affects their meaning."""

    name: str = ""
    is_visible: bool = True
    has_formatting: bool = True  # false if number formats, hidden cells and images cannot be read
    texts: dict[int, dict[int, str]] = field(default_factory=dict)  # as displayed, by row and column
    stored_numbers: dict[CellAddress, str] = field(default_factory=dict)  # where they differ from the text
    field_counts: dict[int, int] = field(default_factory=dict)  # of each row of delimited text
    merged_ranges: list[CellRange] = field(default_factory=list)
    hidden_rows: list[range] = field(default_factory=list)
    hidden_columns: list[range] = field(default_factory=list)
    unevaluated_formulas: list[CellAddress] = field(default_factory=list)
    untranslated_dates: list[CellAddress] = field(default_factory=list)
    images: list[EmbeddedImage] = field(default_factory=list)

    def set_cell(self, address: CellAddress, text: str, stored_number: str = "") -> None:
        """Set the cell at `address` to display `text`, with `stored_number` as its value if it is numeric."""
        row_index, column_index = address
        text = unicodedata.normalize("NFC", text).replace("\r\n", "\n").strip()
        if text:
            self.texts.setdefault(row_index, {})[column_index] = text
        else:
            self.texts.get(row_index, {}).pop(column_index, None)
        if stored_number and stored_number != text:
            self.stored_numbers[address] = stored_number


class CellBudget:
    """Counts the cells and characters of one file, and raises WorkbookError past their limits."""

    def __init__(self) -> None:
        self._cell_count = self._character_count = 0

    def consume(self, cell_count: int, character_count: int = 0) -> None:
        """Count `cell_count` cells and `character_count` characters."""
        self._cell_count += cell_count
        self._character_count += character_count
        if self._cell_count > limits.MAX_CELLS or self._character_count > limits.MAX_TEXT_BYTES:
            raise WorkbookError("size")


def format_stored_number(number: float) -> str:
    """Return `number` at a spreadsheet's precision: 8, not 8.0."""
    return f"{number:.15g}"


def format_column_letters(index: int) -> str:
    """Return the letters of the column at `index`: A for 0, and AA for 26."""
    return (
        ascii_uppercase[index] if index < 26 else format_column_letters(index // 26 - 1) + ascii_uppercase[index % 26]
    )


def find_image_row(row_index: int, offset: float, image_height: float, row_height: float) -> int:
    """Return the row that an image of `image_height` belongs to, if its top is `offset` into the row `row_index`.

    An image that starts in the lower half of the row's `row_height`, and lies mostly below it, belongs to the next.
    """
    is_mostly_below = offset > row_height / 2 and offset + image_height / 2 > row_height
    return row_index + 1 if is_mostly_below else row_index
