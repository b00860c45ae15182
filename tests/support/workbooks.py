"""Builds small workbooks in memory."""

import io
import zipfile

from xlsxwriter import Workbook


def create_xlsx(*sheets, hidden=()):
    content = io.BytesIO()
    with Workbook(content, {"in_memory": True}) as book:
        for number, rows in enumerate(sheets):
            sheet = book.add_worksheet()
            for row_index, row in rows.items() if isinstance(rows, dict) else enumerate(rows):
                sheet.write_row(row_index, 0, row)
            if number in hidden:
                sheet.hide()
    return content.getvalue()


def create_ods(rows, repeat=1):
    def format_cell(value):
        if isinstance(value, str):
            return f'<table:table-cell office:value-type="string"><text:p>{value}</text:p></table:table-cell>'
        return f'<table:table-cell office:value-type="float" office:value="{value}"/>'

    table = "".join(
        f'<table:table-row table:number-rows-repeated="{repeat}">{"".join(map(format_cell, row))}</table:table-row>'
        for row in rows
    )
    return create_ods_from_xml(table)


def create_ods_from_xml(table):
    namespaces = " ".join(
        f'xmlns:{n}="urn:oasis:names:tc:opendocument:xmlns:{n}:1.0"' for n in ("office", "table", "text")
    )
    body = f'<office:body><office:spreadsheet><table:table table:name="S">{table}</table:table></office:spreadsheet>'
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w") as archive:
        archive.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        archive.writestr("META-INF/manifest.xml", "<manifest/>")
        archive.writestr(
            "content.xml", f"<office:document-content {namespaces}>{body}</office:body></office:document-content>"
        )
    return content.getvalue()
