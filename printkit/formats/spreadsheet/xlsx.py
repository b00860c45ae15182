"""Reads what calamine omits from an xlsx workbook: number formats, hidden cells, formulas and images."""

import posixpath
import re
from collections.abc import Iterator
from xml.etree.ElementTree import Element, fromstring, iterparse
from zipfile import ZipFile

from printkit.formats.spreadsheet.cells import (
    CellAddress,
    EmbeddedImage,
    SheetCells,
    find_image_row,
    format_stored_number,
)
from printkit.formats.spreadsheet.number_formats import BUILT_IN_FORMATS, GENERAL_FORMAT, NumberFormat

_CELL_REFERENCE = re.compile(r"([A-Z]+)\d+")
_EMUS_PER_POINT = 12_700
_DEFAULT_ROW_HEIGHT = 15.0  # points
_LOCAL_IMAGE_KEY = "_rvRel:LocalImageIdentifier"


def apply_xlsx_formatting(archive: ZipFile, sheets: list[SheetCells]) -> None:
    """Update `sheets`, which hold the stored values of the workbook in `archive`, to what it displays."""
    package = _XlsxPackage(archive)
    for sheet in sheets:
        if part_name := package.sheet_parts.get(sheet.name):
            _SheetFormatter(package, part_name, sheet).apply_formatting()


def _is_true(element: Element | None, attribute: str) -> bool:
    return element is not None and element.get(attribute) in ("1", "true")


def _get_relationship_id(element: Element, attribute: str = "id") -> str:
    """The attribute's namespace differs between transitional and strict workbooks."""
    return next((value for name, value in element.items() if name.endswith(f"}}{attribute}")), "")


class _XlsxPackage:
    def __init__(self, archive: ZipFile) -> None:
        self.archive = archive
        self._media: dict[str, bytes] = {}
        self._part_names = {name.lower().replace("\\", "/"): name for name in archive.namelist()}
        workbook, targets = self.parse_part("xl/workbook.xml"), self.read_relationships("xl/workbook.xml")
        self.sheet_parts = {
            sheet.get("name"): targets.get(_get_relationship_id(sheet)) for sheet in workbook.iterfind("{*}sheets/*")
        }
        self.needs_recalculation = _is_true(workbook.find("{*}calcPr"), "fullCalcOnLoad")
        self.number_formats = self._read_number_formats(_is_true(workbook.find("{*}workbookPr"), "date1904"))
        self.cell_image_parts = self._list_cell_image_parts()

    def parse_part(self, name: str) -> Element:
        """Return the XML part `name`, or an empty element if there is none."""
        part_name = self._part_names.get(name.lower())
        return fromstring(self.archive.read(part_name)) if part_name else Element("missing")

    def read_relationships(self, part_name: str) -> dict[str, str]:
        """Return the names of the parts inside the archive that `part_name` refers to, by relationship id."""
        directory, name = posixpath.split(part_name)
        targets = {}
        for relationship in self.parse_part(f"{directory}/_rels/{name}.rels"):
            target = posixpath.normpath(posixpath.join(directory, relationship.get("Target", ""))).lstrip("/")
            if target.lower() in self._part_names:
                targets[relationship.get("Id", "")] = self._part_names[target.lower()]
        return targets

    def read_image(self, address: CellAddress, part_name: str) -> EmbeddedImage:
        """Return the image in `part_name`, placed at `address`. Its uses share one copy."""
        if part_name not in self._media:
            self._media[part_name] = self.archive.read(part_name) if part_name else b""
        return EmbeddedImage(address, posixpath.basename(part_name), self._media[part_name])

    def _read_number_formats(self, is_1904: bool) -> dict[str, NumberFormat]:
        """Return the format for each style index that has a known one."""
        styles = self.parse_part("xl/styles.xml")
        codes = {"0": GENERAL_FORMAT} | {str(number): code for number, code in BUILT_IN_FORMATS.items()}
        codes |= {node.get("numFmtId", ""): node.get("formatCode", "") for node in styles.iterfind("{*}numFmts/*")}
        formats = {format_id: NumberFormat(code, is_1904) for format_id, code in codes.items()}
        format_ids = (style.get("numFmtId", "0") for style in styles.iterfind("{*}cellXfs/*"))
        return {str(index): formats[format_id] for index, format_id in enumerate(format_ids) if format_id in formats}

    def _list_cell_image_parts(self) -> dict[str, str]:
        """Return the image part for each `vm` attribute: value metadata leads to a rich value, and that to an image."""
        metadata, rich_images = self.parse_part("xl/metadata.xml"), list(self._iter_rich_value_images())
        type_names = [node.get("name") for node in metadata.iterfind("{*}metadataTypes/*")]
        blocks = metadata.findall("{*}futureMetadata[@name='XLRICHVALUE']//{*}rvb")
        parts = {}
        for number, record in enumerate(metadata.iterfind("{*}valueMetadata/{*}bk/{*}rc"), 1):
            if type_names[int(record.get("t", 1)) - 1] == "XLRICHVALUE":
                parts[str(number)] = rich_images[int(blocks[int(record.get("v", 0))].get("i", 0))]
        return {number: part_name for number, part_name in parts.items() if part_name}

    def _iter_rich_value_images(self) -> Iterator[str]:
        targets = self.read_relationships("xl/richData/richValueRel.xml")
        parts = [
            targets.get(_get_relationship_id(node), "") for node in self.parse_part("xl/richData/richValueRel.xml")
        ]
        structures = [
            [key.get("n") for key in node] for node in self.parse_part("xl/richData/rdrichvaluestructure.xml")
        ]
        for rich_value in self.parse_part("xl/richData/rdrichvalue.xml").iterfind("{*}rv"):
            values = dict(zip(structures[int(rich_value.get("s", 0))], rich_value.iterfind("{*}v"), strict=False))
            yield parts[int(values[_LOCAL_IMAGE_KEY].text or 0)] if _LOCAL_IMAGE_KEY in values else ""


class _SheetFormatter:
    def __init__(self, package: _XlsxPackage, part_name: str, sheet: SheetCells) -> None:
        self._package = package
        self._part_name = part_name
        self._sheet = sheet
        self._row_index = -1
        self._row_heights: dict[int, float] = {}
        self._default_row_height = _DEFAULT_ROW_HEIGHT
        self._formula_results: dict[CellAddress, str | None] = {}

    def apply_formatting(self) -> None:
        """Stream the sheet's XML, and update its cells."""
        with self._package.archive.open(self._part_name) as stream:
            for _, element in iterparse(stream):
                match element.tag.rpartition("}")[2]:
                    case "row":
                        self._read_row(element)
                        element.clear()
                    case "col" if _is_true(element, "hidden") or float(element.get("width", 1)) == 0:
                        self._sheet.hidden_columns.append(
                            range(int(element.attrib["min"]) - 1, int(element.attrib["max"]))
                        )
                    case "sheetFormatPr":
                        self._default_row_height = float(element.get("defaultRowHeight", _DEFAULT_ROW_HEIGHT))
                    case "drawing":
                        self._read_drawing(_get_relationship_id(element))
        results = self._formula_results
        # Libraries that cannot calculate store 0 for every formula, and ask for a recalculation on opening.
        are_placeholders = self._package.needs_recalculation and set(results.values()) <= {"0", None}
        self._sheet.unevaluated_formulas = [
            cell for cell, value in results.items() if value is None or are_placeholders
        ]
        self._sheet.has_formatting = True

    def _read_row(self, row: Element) -> None:
        self._row_index = row_index = int(row.get("r", self._row_index + 2)) - 1
        if height := row.get("ht"):
            self._row_heights[row_index] = float(height)
        if _is_true(row, "hidden") or self._row_heights.get(row_index) == 0:
            self._sheet.hidden_rows.append(range(row_index, row_index + 1))
        column_index = -1
        for cell in row:
            column_index = _parse_column_index(cell.get("r", ""), column_index + 1)
            if len(cell):
                self._read_cell(cell, (row_index, column_index))

    def _read_cell(self, cell: Element, address: CellAddress) -> None:
        children = {child.tag.rpartition("}")[2]: child.text or "" for child in cell}
        value, value_type = children.get("v"), cell.get("t", "n")
        if image_part := self._package.cell_image_parts.get(cell.get("vm", "")):
            self._sheet.set_cell(address, "")
            self._sheet.images.append(self._package.read_image(address, image_part))
            return
        if "f" in children:
            has_result = value or "is" in children or (value == "" and value_type == "str")
            self._formula_results[address] = (value or "") if has_result else None
        if number_format := self._package.number_formats.get(cell.get("s", "0")):
            self._format_cell(address, value if value_type == "n" else None, number_format)

    def _format_cell(self, address: CellAddress, number_text: str | None, number_format: NumberFormat) -> None:
        row_index, column_index = address
        if number_text:
            number = float(number_text)
            stored_number = "" if number_format.is_date else format_stored_number(number)
            self._sheet.set_cell(address, number_format.format_number(number), stored_number)
            if number_format.has_foreign_names:
                self._sheet.untranslated_dates.append(address)
        elif text := self._sheet.texts.get(row_index, {}).get(column_index):
            self._sheet.set_cell(address, number_format.format_text(text))

    def _read_drawing(self, relationship_id: str) -> None:
        part_name = self._package.read_relationships(self._part_name).get(relationship_id, "")
        targets = self._package.read_relationships(part_name)
        for anchor in self._package.parse_part(part_name):
            for picture in anchor.iterfind(".//{*}pic"):
                blip = picture.find(".//{*}blip")
                image_part = "" if blip is None else targets.get(_get_relationship_id(blip, "embed"), "")
                self._sheet.images.append(self._package.read_image(self._locate_anchor(anchor), image_part))

    def _locate_anchor(self, anchor: Element) -> CellAddress:
        row_index, offset = int(anchor.findtext("{*}from/{*}row", "0")), int(anchor.findtext("{*}from/{*}rowOff", "0"))
        if (position := anchor.find("{*}pos")) is not None:  # measured from the top of the sheet
            offset = int(position.get("y", 0))
            while offset >= (height := self._get_row_height(row_index)):
                row_index, offset = row_index + 1, offset - height
        extent = anchor.find(".//{*}ext[@cy]")
        image_height = 0 if extent is None else int(extent.attrib["cy"])
        row_index = find_image_row(row_index, offset, image_height, self._get_row_height(row_index))
        return row_index, int(anchor.findtext("{*}from/{*}col", "0"))

    def _get_row_height(self, row_index: int) -> int:
        return round(max(self._row_heights.get(row_index, self._default_row_height), 1) * _EMUS_PER_POINT)


def _parse_column_index(reference: str, default: int) -> int:
    if not (match := _CELL_REFERENCE.match(reference)):
        return default
    number = 0
    for letter in match[1]:
        number = number * 26 + ord(letter) - ord("A") + 1
    return number - 1
