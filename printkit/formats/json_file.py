"""Parses JSON with line numbers: the standard library validates the text, and its tokens give the locations."""

import json
import re
import unicodedata
from collections.abc import Iterator
from typing import NamedTuple

from printkit.core.diagnostics import DiagnosticCollector, InputError, SourceLocation, create_input_error
from printkit.core.located import LocatedDict, LocatedString, join_field_path
from printkit.formats.value_tree import (
    LocatedValue,
    ValueBudget,
    create_depth_limit_error,
    create_located_dict,
    create_located_list,
    get_quoting_hint,
    insert_unique_key,
)

_TOKEN_PATTERN = re.compile(r'"(?:[^"\\]|\\.)*+"|[][{}\n]|[^][{}\s,:]+')


class _JsonToken(NamedTuple):
    text: str
    line: int


def parse_json(text: str, file: str, diagnostics: DiagnosticCollector) -> LocatedValue:
    """Parse `text`, the content of `file`. Duplicate keys are reported to `diagnostics`."""
    text = text.replace("\xa0", " ")
    if not text.strip():
        return LocatedString("", SourceLocation(file))
    try:
        json.loads(text, parse_int=str, strict=False)
    except json.JSONDecodeError as error:
        raise _create_syntax_error(error, file) from None
    except RecursionError:
        raise create_depth_limit_error(SourceLocation(file)) from None
    tokens = _iter_tokens(text)
    return _JsonTreeBuilder(tokens, file, diagnostics).build_value(next(tokens), "", 0)


class _JsonTreeBuilder:
    def __init__(self, tokens: Iterator[_JsonToken], file: str, diagnostics: DiagnosticCollector) -> None:
        self._tokens = tokens
        self._file = file
        self._diagnostics = diagnostics
        self._budget = ValueBudget()

    def build_value(self, token: _JsonToken, field: str, depth: int) -> LocatedValue:
        """Return the value that starts with `token`, at the path `field` and nesting `depth`."""
        location = SourceLocation(self._file, token.line, field=field)
        self._budget.consume(location, depth)
        if token.text == "{":
            return self._build_mapping(location, depth + 1)
        if token.text != "[":
            return LocatedString(_decode_scalar(token.text), location)
        items = create_located_list(location)
        while (token := next(self._tokens)).text != "]":
            items.append(self.build_value(token, join_field_path(field, len(items)), depth + 1))
        return items

    def _build_mapping(self, location: SourceLocation, depth: int) -> LocatedDict:
        mapping = create_located_dict(location)
        key_locations: dict[str, SourceLocation] = {}
        while (token := next(self._tokens)).text != "}":
            name = _decode_scalar(token.text)
            field = join_field_path(location.field, name)
            key = LocatedString(name, SourceLocation(self._file, token.line, field=field))
            value = self.build_value(next(self._tokens), field, depth)
            insert_unique_key(mapping, key, value, key_locations, self._diagnostics)
        return mapping


def _create_syntax_error(error: json.JSONDecodeError, file: str) -> InputError:
    excerpt = " ".join(error.doc[max(0, error.pos - 30) : error.pos + 30].split())
    character = error.doc[error.pos : error.pos + 1]
    default_hint = "Put keys and text in double quotes, with a comma between entries and none after the last."
    hint = (
        "Remove the comment: JSON has none." if character in ("/", "#") else get_quoting_hint(character, default_hint)
    )
    message = f"Cannot parse the JSON near “{excerpt}”: {error.msg.lower()}."
    return create_input_error(message, SourceLocation(file, error.lineno), hint, code="syntax-error")


def _iter_tokens(text: str) -> Iterator[_JsonToken]:
    line = 1
    for token in map(re.Match.group, _TOKEN_PATTERN.finditer(text)):
        if token != "\n":
            yield _JsonToken(token, line)
        line += token.count("\n")


def _decode_scalar(token: str) -> str:
    if not token.startswith('"'):
        return "" if token == "null" else token
    without_surrogates = json.loads(token, strict=False).encode(errors="replace").decode()
    return unicodedata.normalize("NFC", without_surrogates)
