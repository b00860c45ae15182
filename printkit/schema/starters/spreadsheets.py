"""Generates an empty spreadsheet with a schema's headings."""

import csv
import io
import zipfile
from datetime import datetime
from html import escape

lazy from xlsxwriter import Workbook

from printkit.schema.field_paths import iter_columns
from printkit.schema.model import Schema
from printkit.schema.yaml_writer import format_prompt

_FORMULA_PREFIXES = ("=", "+", "-", "@")
_ODS_MEDIA_TYPE = "application/vnd.oasis.opendocument.spreadsheet"
_ODS_MANIFEST = f"""<manifest:manifest xmlns:manifest="urn:oasis:names:tc:opendocument:xmlns:manifest:1.0"
 manifest:version="1.2"><manifest:file-entry manifest:full-path="/" manifest:media-type="{_ODS_MEDIA_TYPE}"/>
<manifest:file-entry manifest:full-path="content.xml" manifest:media-type="text/xml"/></manifest:manifest>"""
_ODS_CONTENT = """<office:document-content xmlns:office="urn:oasis:names:tc:opendocument:xmlns:office:1.0"
 xmlns:table="urn:oasis:names:tc:opendocument:xmlns:table:1.0"
 xmlns:text="urn:oasis:names:tc:opendocument:xmlns:text:1.0" office:version="1.2">
<office:body><office:spreadsheet><table:table table:name="Sheet1">
<table:table-column table:number-columns-repeated="{count}"/><table:table-row>{cells}</table:table-row>
</table:table></office:spreadsheet></office:body></office:document-content>"""
_ODS_CELL = '<table:table-cell office:value-type="string"><text:p>{}</text:p></table:table-cell>'


def create_csv_starter(schema: Schema, delimiter: str) -> bytes:
    """Return the header row for `schema`, separated by `delimiter`."""
    # A leading space prevents a heading from being evaluated as a formula, and the reader ignores it.
    headings = [f" {name}" if name.startswith(_FORMULA_PREFIXES) else name for name, _ in iter_columns(schema)]
    text = io.StringIO()
    csv.writer(text, delimiter=delimiter).writerow(headings)
    # Without a byte-order mark, Excel reads and saves the file in the local code page.
    return text.getvalue().encode("utf-8-sig")


def create_ods_starter(schema: Schema) -> bytes:
    """Return an ods workbook with the header row for `schema`."""
    cells = [_ODS_CELL.format(escape(heading)) for heading, _ in iter_columns(schema)]
    table = _ODS_CONTENT.format(count=len(cells), cells="".join(cells))
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w") as archive:
        for name, text in (
            ("mimetype", _ODS_MEDIA_TYPE),
            ("META-INF/manifest.xml", _ODS_MANIFEST),
            ("content.xml", table),
        ):
            archive.writestr(zipfile.ZipInfo(name), text)  # a bare ZipInfo has a fixed date
    return content.getvalue()


def create_xlsx_starter(schema: Schema) -> bytes:
    """Return an xlsx workbook with the header row for `schema`, and each column's prompt and choices."""
    content = io.BytesIO()
    with Workbook(content, {"in_memory": True}) as workbook:
        workbook.set_properties({"created": datetime(2000, 1, 1)})  # for reproducible output
        sheet = workbook.add_worksheet()
        sheet.freeze_panes(1, 1)
        heading_style = workbook.add_format({"bold": True, "bottom": 1})
        number_style = workbook.add_format({"valign": "top"})
        text_style = workbook.add_format({"valign": "top", "text_wrap": True, "num_format": "@"})  # 3/4 is not a date
        for column, (heading, field) in enumerate(iter_columns(schema)):
            is_prose = field.kind == "text" and field.max_words > 30
            style = number_style if field.kind == "number" else text_style
            sheet.set_column(column, column, 40 if is_prose else max(20, len(heading) + 2), style)
            sheet.write_string(0, column, heading, heading_style)
            validation: dict[str, object] = {"validate": "any"}
            if field.choices and len(",".join(field.choices)) <= 255 and not set(',"') & set("".join(field.choices)):
                validation = {"validate": "list", "source": list(field.choices), "show_error": False}
            prompt = {"input_title": field.label[:32], "input_message": format_prompt(field)[:255]}
            sheet.data_validation(1, column, 999, column, validation | prompt)
    return content.getvalue()
