"""Pandoc's simple, multiline and grid tables, whose columns are defined by position."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from itertools import accumulate, groupby, pairwise

from printkit.formats.markdown.dialects.html_tables import SourceCell, format_html_table, get_alignment
from printkit.formats.markdown.source_text import SourceText, TextEdit
from printkit.formats.markdown.tables import MAX_COLUMNS

_WIDE_PADDING = "\ufdd7"  # follows a character that is two columns wide
_COLUMN_RULE = re.compile(r" *+-{2,}+(?: ++-++)++[ \t]*+")
_ANY_COLUMN_RULE = re.compile(r"--[ ]++-")
_FULL_RULE = re.compile(r" *+-{3,}+[ \t]*+")
_MAX_HEADER_LINES = 10
_MAX_TABLE_LINES = 20_000
_GRID_TABLE = re.compile(r"^ {0,3}\+[-=:]++\+[-=:+]*+[ \t]*+(?:\n {0,3}[|+].*+)++", re.MULTILINE)
_GRID_BORDER = re.compile(r"[-=:]+")
_BULLET = re.compile(r"^[-*+] ")


def _expand_columns(line: str) -> str:
    """Return `line` with one character for each column that it occupies."""
    line = line.expandtabs(4).rstrip()
    if line.isascii():
        return line
    return "".join(
        character + _WIDE_PADDING if unicodedata.east_asian_width(character) in "WF" else character
        for character in line
    )


def _join_cell_lines(lines: Sequence[str]) -> str:
    """A cell holds only lines of text, so each paragraph or list item starts a line."""
    text = ""
    for previous, line in pairwise(["", *(line.replace(_WIDE_PADDING, "").strip() for line in lines)]):
        if line:
            starts_line = not previous or _BULLET.match(line) or previous.endswith("\\")
            text = text.removesuffix("\\") + ("<br>" if text and starts_line else " ") + line
    return re.sub(r"(?:^ |(?<=<br>))[-*+] ", "•\xa0", text) if "<br>" in text else text


def translate_dashed_tables(source: SourceText) -> None:
    """Translate the simple and multiline tables of `source`."""
    if _ANY_COLUMN_RULE.search(source.text):
        source.apply_edits(_find_dashed_tables(source.text.split("\n")))


def _find_dashed_tables(lines: list[str]) -> Iterator[TextEdit]:
    offsets = [0, *accumulate(len(line) + 1 for line in lines)]
    previous_end = 0
    for index, line in enumerate(lines[:-1]):
        if index < previous_end or not _COLUMN_RULE.fullmatch(line) or not lines[index + 1].strip():
            continue
        start, header_lines = _find_header(lines, index, previous_end)
        is_simple = start == index - 1
        closing_index = None if is_simple else _find_closing_rule(lines, index + 1)
        if closing_index is None and not is_simple:
            continue
        body_end = closing_index or next((at for at in range(index, len(lines)) if not lines[at].strip()), len(lines))
        body = [line for line in lines[index + 1 : body_end] if not _is_rule(line)]
        previous_end = body_end + 1 if closing_index else body_end
        yield TextEdit(offsets[start], offsets[previous_end] - 1, _convert_dashed_table(header_lines, line, body))


def _is_rule(line: str) -> bool:
    return bool(_FULL_RULE.fullmatch(line) or _COLUMN_RULE.fullmatch(line))


def _find_header(lines: Sequence[str], rule_index: int, minimum_index: int) -> tuple[int, list[str]]:
    """Return the table's first line index and its header lines: below a full rule, or else one line, or none."""
    for index in reversed(range(max(minimum_index, rule_index - _MAX_HEADER_LINES), rule_index - 1)):
        if _is_rule(lines[index]) and lines[index + 1].strip() and (index == 0 or not lines[index - 1].strip()):
            return index, list(lines[index + 1 : rule_index])
        if not lines[index]:
            break
    if rule_index > minimum_index and lines[rule_index - 1].strip() and not _is_rule(lines[rule_index - 1]):
        return rule_index - 1, [lines[rule_index - 1]]
    return rule_index, []


def _find_closing_rule(lines: Sequence[str], start: int) -> int | None:
    for index in range(start, min(len(lines), start + _MAX_TABLE_LINES)):
        if _is_rule(lines[index]):
            return index if index + 1 == len(lines) or not lines[index + 1].strip() else None
    return None


def _convert_dashed_table(header_lines: list[str], rule: str, body: list[str]) -> str:
    columns = [dashes.span() for dashes in re.finditer("-+", rule)][: MAX_COLUMNS + 1]
    groups = [list(group) for has_text, group in groupby(body, lambda line: bool(line.strip())) if has_text]
    is_multiline = len(groups) > 1 or len(header_lines) > 1 or (bool(body) and not body[-1].strip())
    row_lines = [*([header_lines] if header_lines else []), *(groups if is_multiline else ([line] for line in body))]
    rows = [[_split_line(_expand_columns(line), columns) for line in lines if line.strip()] for lines in row_lines]
    alignments = [
        _infer_alignment([line[index] for line in rows[0]] if rows else [], end - start)
        for index, (start, end) in enumerate(columns)
    ]
    cells = [
        [
            SourceCell(" ".join(filter(None, map(str.strip, texts))).replace(_WIDE_PADDING, ""), alignment)
            for texts, alignment in zip(zip(*lines, strict=True), alignments, strict=False)
        ]
        for lines in rows
    ]
    return format_html_table(cells, header_count=1 if header_lines else 0)


def _split_line(line: str, columns: Sequence[tuple[int, int]]) -> list[str]:
    """A word that crosses the start of a column stays whole, in the column that has most of it."""
    cuts = [0]
    for start, _ in columns[1:]:
        if line[start - 1 : start].strip() and line[start : start + 1].strip():
            word_start, word_end = line.rfind(" ", 0, start) + 1, (line + " ").find(" ", start)
            start = word_start if start - word_start <= word_end - start else word_end
        cuts.append(max(cuts[-1], start))
    first, *others = (line[start:end] for start, end in pairwise([*cuts, max(len(line), cuts[-1])]))
    return [first[columns[0][0] :] if not first[: columns[0][0]].strip() else first, *others]


def _infer_alignment(texts: Sequence[str], width: int) -> str:
    """The position of the header within its dashes gives the alignment."""
    text = min((text.rstrip() for text in texts if text.strip()), key=len, default="")
    if not text.startswith(" "):
        return ""
    return "center" if len(text) < width else "right"


def translate_grid_tables(source: SourceText) -> None:
    """Translate the grid tables of `source`."""
    if "+-" in source.text or "+=" in source.text or "+:" in source.text:
        source.replace_matches(_GRID_TABLE, _convert_grid_table)


def _convert_grid_table(match: re.Match[str]) -> str:
    lines = [_expand_columns(line) for line in match[0].split("\n")]
    edges = sorted({index for line in lines if line.lstrip()[0] == "+" for index in _find_corners(line)})
    if len(edges) > MAX_COLUMNS + 2 or lines[-1].lstrip()[0] != "+":
        return match[0]
    borders = [
        index
        for index, line in enumerate(lines)
        if any(_has_border(line, left, right) for left, right in pairwise(edges))
    ]
    header_count = next((count for count, index in enumerate(borders[:-1]) if "=" in lines[index]), 0)
    rows = _trace_cells(lines, edges, borders, lines[borders[header_count]]) if len(borders) > 1 else []
    return format_html_table(rows, header_count) if rows else match[0]


def _find_corners(line: str) -> Iterator[int]:
    return (corner.start() for corner in re.finditer(r"\+(?=[-=:]{2})|(?<=[-=:]{2})\+", line))


def _is_misaligned(line: str, edges: Sequence[int]) -> bool:
    """Whether a hand-typed row has a bar for each corner, but not in the same columns."""
    return line.count("|") == len(edges) and any(line[edge : edge + 1] != "|" for edge in edges)


def _has_separator(line: str, edge: int, edges: Sequence[int]) -> bool:
    return line[edge : edge + 1] in ("|", "+") or _is_misaligned(line, edges)


def _has_border(line: str, left: int, right: int) -> bool:
    return line[left : left + 1] in ("+", "-", "=") and bool(_GRID_BORDER.fullmatch(line, left + 1, right))


def _trace_cells(
    lines: Sequence[str], edges: Sequence[int], borders: Sequence[int], alignment_line: str
) -> list[list[SourceCell]]:
    rows: list[list[SourceCell]] = []
    first_free_rows = [0] * len(edges)
    for row_index, top in enumerate(borders[:-1]):
        rows.append([])
        column = 0
        while column < len(edges) - 1:
            if first_free_rows[column] > row_index:
                column += 1
                continue
            end_column = next(
                (at for at in range(column + 1, len(edges)) if _has_separator(lines[top + 1], edges[at], edges)),
                len(edges) - 1,
            )
            left, right = edges[column], edges[end_column]
            end_row = row_index + 1
            while end_row < len(borders) - 1 and not _has_border(lines[borders[end_row]], left, edges[column + 1]):
                end_row += 1
            texts = [_get_cell_text(line, left, right, edges) for line in lines[top + 1 : borders[end_row]]]
            alignment = get_alignment(alignment_line[left + 1 : edges[column + 1]])
            rows[-1].append(SourceCell(_join_cell_lines(texts), alignment, end_column - column, end_row - row_index))
            first_free_rows[column:end_column] = [end_row] * (end_column - column)
            column = end_column
    return rows


def _get_cell_text(line: str, left: int, right: int, edges: Sequence[int]) -> str:
    if _is_misaligned(line, edges):
        return " ".join(line.split("|")[edges.index(left) + 1 : edges.index(right) + 1])
    return line[left + 1 :].removesuffix("|").removesuffix("+") if right == edges[-1] else line[left + 1 : right]
