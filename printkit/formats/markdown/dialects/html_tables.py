"""Writes a table as HTML, the one form in which the parser accepts merged cells and several header rows."""

from collections.abc import Sequence
from dataclasses import dataclass


@dataclass
class SourceCell:
    """A cell's Markdown `text`, its `alignment` in CSS terms, and the columns and rows that it spans."""

    text: str
    alignment: str = ""
    column_span: int = 1
    row_span: int = 1


def get_alignment(delimiter: str) -> str:
    """Return the alignment that the colons of `delimiter`, such as “:--:”, specify."""
    if delimiter.endswith(":"):
        return "center" if delimiter.startswith(":") else "right"
    return "left" if delimiter.startswith(":") else ""


def format_html_table(rows: Sequence[Sequence[SourceCell]], header_count: int) -> str:
    """Return `rows` as an HTML block with a line for each, of which the first `header_count` are the header."""
    lines = []
    for index, row in enumerate(rows):
        tag = "th" if index < header_count else "td"
        cells = (
            f'<{tag} align="{cell.alignment}" colspan="{cell.column_span}" rowspan="{cell.row_span}">'
            f"{' '.join(cell.text.split('\n')).strip()}</{tag}>"
            for cell in row
        )
        lines.append(f"<tr>{''.join(cells)}</tr>")
    return "\n\n<table>" + "\n".join(lines) + "</table>\n\n"
