"""Parses tables pasted as plain text: a title line such as "d6 Weather", then a range and a result on each line."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

from printkit.core.diagnostics import InputError, SourceLocation
from printkit.core.located import LocatedString
from printkit.random_tables.die_catalog import find_die
from printkit.random_tables.die_faces import is_numeric_range, parse_bounds
from printkit.random_tables.importers.common import (
    TableSource,
    assign_table_names,
    create_entry,
    create_table,
    find_die_mention,
    find_matching_die,
    remove_die_mention,
)

_MAX_RANGE_WORDS = 4
_BULLET = re.compile(r"^[-*•–]\s+")


class _NumberedLine(NamedTuple):
    line_index: int
    range_text: str
    low: int | None
    high: int | None
    text: str


def parse_pasted_tables(text: str, path: Path, requires_die: bool) -> dict[str, TableSource]:
    """Return the numbered tables in `text`, the content of `path`. With `requires_die`, each must name one."""
    lines = [" ".join(line.split()) for line in text.split("\n")]
    numbered_lines = [parsed for index, line in enumerate(lines) if (parsed := _parse_numbered_line(index, line))]
    tables = [
        _create_numbered_table(group, lines, path)
        for group in _group_numbered_lines(numbered_lines, lines)
        if _is_table(group, lines, requires_die)
    ]
    return assign_table_names((table["title"], table) for table in tables)


def parse_plain_list(text: str, path: Path) -> dict[str, TableSource]:
    """Return one table with an entry for each line of `text`, the content of `path`, after any title with a die."""
    lines = [(number, line.strip()) for number, line in enumerate(text.split("\n"), 1) if line.strip()]
    title_line = lines[0][1] if lines else ""
    die = find_die(find_die_mention(title_line)) if _is_title_with_die(title_line) else None
    if die and len(die.faces) == len(lines) - 1:  # otherwise the line is an entry, such as “d6 wolves”
        title, die_name, lines = remove_die_mention(title_line) or path.stem, find_die_mention(title_line), lines[1:]
    else:
        title, die_name = path.stem, ""
    entries = [create_entry("", _BULLET.sub("", line), SourceLocation(str(path), number)) for number, line in lines]
    location = SourceLocation(str(path))
    return assign_table_names([(LocatedString(title, location), create_table(title, die_name, entries, location))])


def _parse_numbered_line(index: int, line: str) -> _NumberedLine | None:
    words = _BULLET.sub("", line).split(" ", _MAX_RANGE_WORDS)
    for word_count in range(len(words) - 1, 0, -1):
        range_text = " ".join(words[:word_count]).rstrip(".):").removesuffix(" -")
        if is_numeric_range(range_text):
            try:
                bounds = [parse_bounds(part, SourceLocation()) for part in range_text.split(",")]
            except InputError:  # such as “5 - 3 goblins”
                continue
            (low, _), (_, high) = bounds[0], bounds[-1]
            return _NumberedLine(index, range_text, low, high, _BULLET.sub("", " ".join(words[word_count:])))
    return None


def _is_consecutive(previous: _NumberedLine, line: _NumberedLine) -> bool:
    if previous.high is not None and line.low is not None:
        is_next_d66_row = previous.high % 10 == 6 and line.low == previous.high + 5
        if line.low == previous.high + 1 or is_next_d66_row:
            return True
    return previous.low is not None and line.high == previous.low - 1 and not (line.low == line.high == 1)


def _is_table(group: list[_NumberedLine], lines: list[str], requires_die: bool) -> bool:
    has_sequence = any(_is_consecutive(previous, line) for previous, line in pairwise(group))
    if _is_title_with_die(_get_title_line(group[0], lines)):
        return has_sequence or group[0].low == 1
    return has_sequence and not requires_die


def _group_numbered_lines(numbered_lines: list[_NumberedLine], lines: list[str]) -> Iterator[list[_NumberedLine]]:
    group: list[_NumberedLine] = []
    for line, next_line in zip(numbered_lines, [*numbered_lines[1:], None], strict=False):
        if group and not _is_consecutive(group[-1], line):
            lines_between = lines[group[-1].line_index + 1 : line.line_index]
            is_restart = line.low is None or line.low <= (group[-1].high or line.low)
            if any(map(_is_title_with_die, lines_between[-2:])) or (is_restart and "" in lines_between):
                yield group
                group = []
            elif "" not in lines_between and next_line and _is_consecutive(group[-1], next_line):
                continue  # a wrapped line that starts with a number
        group.append(line)
    if group:
        yield group


def _is_title_with_die(line: str) -> bool:
    die = find_die_mention(line)
    is_at_edge = bool(die) and (line.lstrip("#* ").startswith(die) or line.rstrip(")]:* ").endswith(die))
    return is_at_edge and len(line.split()) <= 8 and not line.endswith(".")


def _get_title_line(first: _NumberedLine, lines: Sequence[str]) -> str:
    """Return the nearest non-empty line above `first`, unless that is an entry of another table."""
    line = next(filter(None, reversed(lines[max(0, first.line_index - 3) : first.line_index])), "")
    return "" if _parse_numbered_line(0, line) else line


def _create_numbered_table(group: list[_NumberedLine], lines: list[str], path: Path) -> TableSource:
    entries = []
    for line, next_line in zip(group, [*group[1:], None], strict=True):
        if next_line:
            wrapped_lines = lines[line.line_index + 1 : next_line.line_index]
        else:
            wrapped_lines = list(_iter_trailing_lines(lines, line.line_index + 1))
        location = SourceLocation(str(path), line.line_index + 1)
        entries.append(create_entry(line.range_text, " ".join(filter(None, [line.text, *wrapped_lines])), location))
    title_line, ranges = _get_title_line(group[0], lines), [line.range_text for line in group]
    die = find_die_mention(title_line) if _is_title_with_die(title_line) else find_matching_die([title_line], ranges)
    title = remove_die_mention(title_line) if len(title_line.split()) <= 8 else ""
    return create_table(title or path.stem, die, entries, SourceLocation(str(path), group[0].line_index + 1))


def _iter_trailing_lines(lines: Sequence[str], start: int) -> Iterator[str]:
    """Yield the wrapped lines of a table's last entry, which end at an empty line or at the next table's title."""
    for index in range(start, len(lines)):
        precedes_entry = index + 1 < len(lines) and _parse_numbered_line(0, lines[index + 1])
        if not lines[index] or (precedes_entry and _is_title_with_die(lines[index])):
            return
        yield lines[index]
