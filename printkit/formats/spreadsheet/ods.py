"""Parses an ods workbook. It stores each cell's displayed text, so no number format needs to be applied."""

import posixpath
from collections.abc import Iterator
from itertools import product
from xml.etree.ElementTree import Element, iterparse
from zipfile import ZipFile

from printkit.core.units import parse_length
from printkit.formats.spreadsheet.cells import (
    CellAddress,
    CellBudget,
    CellRange,
    EmbeddedImage,
    SheetCells,
    WorkbookError,
    find_image_row,
    format_stored_number,
)

_OFFICE, _TABLE, _TEXT, _STYLE, _DRAW, _SVG = (
    f"{{urn:oasis:names:tc:opendocument:xmlns:{name}:1.0}}"
    for name in ("office", "table", "text", "style", "drawing", "svg-compatible")
)
_XLINK_HREF = "{http://www.w3.org/1999/xlink}href"
_VALUE_ATTRIBUTES = tuple(f"{_OFFICE}{kind}value" for kind in ("", "string-", "date-", "time-", "boolean-"))
_DEFAULT_ROW_HEIGHT = 12.8  # points


def parse_ods(archive: ZipFile) -> list[SheetCells]:
    """Return the sheets of the workbook in `archive`."""
    names = archive.namelist()
    if "META-INF/manifest.xml" in names and b"encryption-data" in archive.read("META-INF/manifest.xml"):
        raise WorkbookError("password")
    parser = _OdsParser(archive)
    with archive.open("content.xml") as stream:
        for _, element in iterparse(stream):
            parser.read_element(element)
    if not parser.sheets:
        raise WorkbookError("format")
    return parser.sheets


class _OdsParser:
    def __init__(self, archive: ZipFile) -> None:
        self.sheets: list[SheetCells] = []
        self._archive = archive
        self._part_names = set(archive.namelist())
        self._media: dict[str, bytes] = {}
        self._budget = CellBudget()
        self._hidden_table_styles: set[str] = set()
        self._row_height_by_style: dict[str, float] = {}
        self._start_sheet()

    def _start_sheet(self) -> None:
        self._sheet = SheetCells()
        self._row_count = self._column_count = 0
        self._row_heights: list[tuple[range, float]] = []

    def read_element(self, element: Element) -> None:
        """Process `element`, whose end tag was just parsed."""
        if element.tag == f"{_TABLE}table-row":
            self._read_row(element)
            element.clear()
        elif element.tag == f"{_TABLE}table-column":
            columns = _get_repeat_range(element, "columns", self._column_count)
            self._column_count = columns.stop
            if _is_hidden(element):
                self._sheet.hidden_columns.append(columns)
        elif element.tag == f"{_TABLE}table":
            self._finish_sheet(element)
        elif element.tag == f"{_STYLE}style":
            self._read_style(element)

    def _read_style(self, style: Element) -> None:
        name = style.get(f"{_STYLE}name", "")
        for properties in style:
            if properties.get(f"{_TABLE}display") == "false":
                self._hidden_table_styles.add(name)
            if height := properties.get(f"{_STYLE}row-height"):
                self._row_height_by_style[name] = parse_length(height)

    def _finish_sheet(self, table: Element) -> None:
        for frame in table.iterfind(f"{_TABLE}shapes//{_DRAW}frame"):  # anchored to the page
            self._read_frame(frame, *self._find_row_at(_get_frame_length(frame, "y")))
        self._sheet.name = table.get(f"{_TABLE}name", f"Sheet{len(self.sheets) + 1}")
        self._sheet.is_visible = table.get(f"{_TABLE}style-name") not in self._hidden_table_styles
        self.sheets.append(self._sheet)
        self._start_sheet()

    def _find_row_at(self, y: float) -> tuple[CellAddress, float, float]:
        """Return the first cell of the row at `y` from the sheet's top, the offset into that row, and its height."""
        for rows, height in self._row_heights:
            if y < len(rows) * height:
                return (rows.start + int(y // height), 0), y % height, height
            y -= len(rows) * height
        return (self._row_count, 0), 0, _DEFAULT_ROW_HEIGHT

    def _read_row(self, row: Element) -> None:
        rows = _get_repeat_range(row, "rows", self._row_count)
        self._row_count = rows.stop
        height = self._row_height_by_style.get(row.get(f"{_TABLE}style-name", ""), _DEFAULT_ROW_HEIGHT)
        self._row_heights.append((rows, 0 if _is_hidden(row) else height))
        if _is_hidden(row):
            self._sheet.hidden_rows.append(rows)
        column_count = 0
        for cell in row:
            columns = _get_repeat_range(cell, "columns", column_count)
            column_count = columns.stop
            if cell.tag == f"{_TABLE}table-cell":
                self._read_cell(cell, CellRange(rows, columns))
            for frame in cell.iter(f"{_DRAW}frame"):
                self._read_frame(frame, (rows.start, columns.start), _get_frame_length(frame, "y"), height)

    def _read_cell(self, cell: Element, repeats: CellRange) -> None:
        text, value = _get_displayed_text(cell), _get_stored_value(cell)
        is_unevaluated = f"{_TABLE}formula" in cell.attrib and text is None and value is None
        row_span, column_span = (int(cell.get(f"{_TABLE}number-{axis}-spanned", 1)) for axis in ("rows", "columns"))
        text = (value or "") if text is None else text
        stored_number = format_stored_number(float(value)) if value and f"{_OFFICE}value" in cell.attrib else ""
        if not (text or stored_number or is_unevaluated):
            return
        cell_count = len(repeats.rows) * len(repeats.columns)
        self._budget.consume(cell_count, cell_count * len(text))
        for row, column in product(repeats.rows, repeats.columns):
            self._sheet.set_cell((row, column), text, stored_number)
            if is_unevaluated:
                self._sheet.unevaluated_formulas.append((row, column))
            if row_span * column_span > 1:
                self._sheet.merged_ranges.append(
                    CellRange(range(row, row + row_span), range(column, column + column_span))
                )

    def _read_frame(self, frame: Element, address: CellAddress, offset: float, row_height: float) -> None:
        image = frame.find(f"{_DRAW}image")
        if image is None or frame.find(f"{_DRAW}object") is not None:  # a chart has an image as its preview
            return
        part_name = image.get(_XLINK_HREF, "").removeprefix("./")
        if part_name not in self._media:
            self._media[part_name] = self._archive.read(part_name) if part_name in self._part_names else b""
        row_index, column_index = address
        row_index = find_image_row(row_index, offset, _get_frame_length(frame, "height"), row_height)
        name = posixpath.basename(part_name)
        self._sheet.images.append(EmbeddedImage((row_index, column_index), name, self._media[part_name]))


def _get_repeat_range(element: Element, axis: str, start: int) -> range:
    return range(start, start + int(element.get(f"{_TABLE}number-{axis}-repeated", 1)))


def _is_hidden(element: Element) -> bool:
    return element.get(f"{_TABLE}visibility", "visible") != "visible"


def _get_frame_length(frame: Element, attribute: str) -> float:
    """A position far down a sheet exceeds the page size that `parse_length` allows, so only the unit is parsed."""
    text = frame.get(f"{_SVG}{attribute}", "0pt")
    return float(text[:-2]) * parse_length(f"1{text[-2:]}")


def _get_stored_value(cell: Element) -> str | None:
    return next((cell.attrib[name] for name in _VALUE_ATTRIBUTES if name in cell.attrib), None)


def _get_displayed_text(cell: Element) -> str | None:
    """Only the cell's own paragraphs count, not those of its comment."""
    paragraphs = cell.findall(f"{_TEXT}p")
    return "\n".join("".join(_iter_text(paragraph)) for paragraph in paragraphs) if paragraphs else None


def _iter_text(element: Element) -> Iterator[str]:
    yield element.text or ""
    for child in element:
        if child.tag == f"{_TEXT}line-break":
            yield "\n"
        elif child.tag == f"{_TEXT}tab":
            yield "\t"
        elif child.tag == f"{_TEXT}s":
            yield " " * min(int(child.get(f"{_TEXT}c", 1)), 100)
        elif child.tag.startswith(_TEXT):
            yield from _iter_text(child)
        yield child.tail or ""
