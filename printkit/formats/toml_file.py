"""Parses TOML with line numbers: the standard library reads the values, and a token scan finds their lines."""

import re
import tomllib
from collections import Counter
from typing import Any, NamedTuple

from printkit.core import limits
from printkit.core.diagnostics import InputError, SourceLocation, create_input_error
from printkit.core.located import LocatedString, join_field_path
from printkit.formats.value_tree import (
    LocatedValue,
    ValueBudget,
    create_depth_limit_error,
    create_located_dict,
    create_located_list,
    create_value_limit_error,
    get_quoting_hint,
)

# An unterminated string is still one token, so that its text is scanned only once.
_STRING_PATTERN = "|".join(
    [r'"""(?:[^"\\]|\\.|"(?!""))*+"{0,5}', r"'''(?:[^']|'(?!''))*+'{0,5}", r'"(?:[^"\\\n]|\\.)*+"?', r"'[^'\n]*+'?"]
)
_TOKEN_PATTERN = re.compile(rf"{_STRING_PATTERN}|#[^\n]*|[][{{}}=,\n]|[^][{{}}=,\s.#\"']+", re.DOTALL)


def parse_toml(text: str, file: str) -> LocatedValue:
    """Parse `text`, the content of `file`."""
    text = text.replace("\xa0", " ")
    line_by_field, budget = _FieldLineScanner(file).scan_text(text), ValueBudget()
    try:
        document = tomllib.loads(text, parse_float=str)
    except ValueError as error:
        raise _create_syntax_error(error, text, file) from None

    def locate_value(source: Any, field: str, parent_line: int, depth: int) -> LocatedValue:
        location = SourceLocation(file, line_by_field.get(field, parent_line), field=field)
        budget.consume(location, depth)
        if isinstance(source, dict):
            mapping = create_located_dict(location)
            for key, entry in source.items():
                child = locate_value(entry, join_field_path(field, key), location.line, depth + 1)
                mapping[LocatedString(key, child.location)] = child
            return mapping
        if isinstance(source, list):
            items = create_located_list(location)
            for index, entry in enumerate(source):
                items.append(locate_value(entry, join_field_path(field, index), location.line, depth + 1))
            return items
        return LocatedString(str(source).lower() if isinstance(source, bool) else str(source), location)

    return locate_value(document, "", 1, 0)


def _create_syntax_error(error: ValueError, text: str, file: str) -> InputError:
    lines = text.rstrip().split("\n")
    cause, line = (error.msg, error.lineno) if isinstance(error, tomllib.TOMLDecodeError) else (str(error), len(lines))
    line = min(line, len(lines))
    excerpt = lines[line - 1].strip()[:80]
    hint = get_quoting_hint(excerpt.partition("=")[2].lstrip()[:1], 'Write key = "text", with the quotes.')
    if "overwrite" in cause or "twice" in cause:  # tomllib has no error codes
        cause, hint = "this key is given twice", "Keep one of the two."
    message = f"Cannot parse “{excerpt}”: {cause[0].lower()}{cause[1:]}."
    return create_input_error(message, SourceLocation(file, line), hint, code="syntax-error")


class _OpenBracket(NamedTuple):
    field: str
    item_index: int | None  # None for an inline table


class _FieldLineScanner:
    """Finds the first line of each dotted path. It enforces the limits before tomllib allocates anything."""

    def __init__(self, file: str) -> None:
        self._file = file
        self._line = 1
        self._line_by_field: dict[str, int] = {}
        self._array_table_counts: Counter[str] = Counter()
        self._open_brackets: list[_OpenBracket] = []
        self._table = self._field = ""
        self._header_bracket_count = self._key_segment_count = 0
        self._is_in_key = True

    def scan_text(self, text: str) -> dict[str, int]:
        """Return the line number of each dotted path in `text`."""
        for token in map(re.Match.group, _TOKEN_PATTERN.finditer(text)):
            self._scan_token(token)
            self._line += token.count("\n")
        return self._line_by_field

    def _scan_token(self, token: str) -> None:
        if token == "\n" and not self._open_brackets:
            self._field, self._is_in_key = self._table, True
            self._header_bracket_count = self._key_segment_count = 0
        elif token == "[" and self._is_in_key:
            self._field = ""
            self._header_bracket_count += 1
        elif token == "]" and self._header_bracket_count:
            self._close_table_header()
        elif token == "=":
            self._is_in_key, self._key_segment_count = False, 0
        elif token in ("]", "}"):
            del self._open_brackets[-1:]
            self._is_in_key = False
        elif token == "," and self._open_brackets:
            field, index = self._open_brackets.pop()
            self._open_item(field, None if index is None else index + 1)
        elif not token.startswith(("#", "\n")):
            self._scan_key_or_value(token)

    def _close_table_header(self) -> None:
        if self._header_bracket_count == 2:
            index = self._array_table_counts[self._field]
            self._array_table_counts[self._field] += 1
            self._field = join_field_path(self._field, index)
            self._line_by_field[self._field] = self._line
        self._table, self._header_bracket_count = self._field, 0

    def _open_item(self, field: str, index: int | None) -> None:
        self._open_brackets.append(_OpenBracket(field, index))
        self._field = field if index is None else join_field_path(field, index)
        self._is_in_key = index is None

    def _scan_key_or_value(self, token: str) -> None:
        if self._is_in_key:
            if table_count := self._array_table_counts[self._field]:
                self._field = join_field_path(self._field, table_count - 1)
            self._field = join_field_path(self._field, token.strip("\"'"))
            self._key_segment_count += 1
        self._line_by_field.setdefault(self._field, self._line)
        if token in ("[", "{"):
            self._open_item(self._field, 0 if token == "[" else None)
        if max(len(self._open_brackets), self._key_segment_count) > limits.MAX_NESTING_DEPTH:
            raise create_depth_limit_error(SourceLocation(self._file, self._line))
        if len(self._line_by_field) > limits.MAX_VALUES:
            raise create_value_limit_error(SourceLocation(self._file, self._line))
