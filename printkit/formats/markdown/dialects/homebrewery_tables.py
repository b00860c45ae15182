"""Homebrewery's extended tables: `||` spans columns, `^|` joins the cell above, and a header may have several rows."""

import re

from printkit.formats.markdown.dialects.html_tables import SourceCell, format_html_table, get_alignment
from printkit.formats.markdown.source_text import SourceText

_TABLE = re.compile(r"^(?: {0,3}\|.*+\n?){2,}+", re.MULTILINE)
_DELIMITER_ROW = re.compile(r"(?:\|+ *:?-+(?:\d{1,3}%-*)?:? *)+\|* *")
_CELL = re.compile(r"(?P<text>[^|]++)(?P<bars>\|*+)")


def translate_merged_tables(source: SourceText) -> None:
    """Translate the tables of `source` that use Homebrewery's extensions."""
    source.replace_matches(_TABLE, _convert_table, "|")


def _convert_table(match: re.Match[str]) -> str:
    lines = [line.strip() for line in match[0].splitlines()]
    header_count = next((index for index, line in enumerate(lines) if _DELIMITER_ROW.fullmatch(line)), 0)
    if not header_count or not (header_count > 1 or "%" in lines[header_count] or re.search(r"\|\||\^ *\|", match[0])):
        return match[0]
    alignments = [get_alignment(cell["text"].strip()) for cell in _CELL.finditer(lines.pop(header_count))]
    rows: list[list[SourceCell]] = []
    cells_above: dict[int, SourceCell] = {}
    for index, line in enumerate(lines):
        row, cells_above = _parse_row(line, alignments, {} if index == header_count else cells_above)
        rows.append(row)
    return format_html_table(rows, header_count)


def _parse_row(
    line: str, alignments: list[str], cells_above: dict[int, SourceCell]
) -> tuple[list[SourceCell], dict[int, SourceCell]]:
    """Return the cells that start in `line`, and every cell that reaches it, by its first column."""
    row, cells_by_column, column = [], {}, 0
    for match in _CELL.finditer(line):
        text, column_span = match["text"].strip(), max(1, len(match["bars"]))
        continues_above = text.endswith("^") and text.count("^") % 2 == 1  # an even count is a superscript
        text = text.removesuffix("^") if continues_above else text
        cell = cells_above.get(column) if continues_above else None
        if cell and cell.column_span == column_span:
            cell.text, cell.row_span = f"{cell.text} {text}", cell.row_span + 1
        else:
            cell = SourceCell(text, alignments[column] if column < len(alignments) else "", column_span)
            row.append(cell)
        cells_by_column[column] = cell
        column += column_span
    return row, cells_by_column
