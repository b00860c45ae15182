"""Resolves the flat names of spreadsheet columns and form fields to paths, and builds nested records from them."""

import re
from collections.abc import Iterable, Iterator
from typing import Any

from printkit.core import limits
from printkit.core.diagnostics import DiagnosticCollector, SourceLocation
from printkit.core.located import LocatedDict, LocatedString
from printkit.core.scalars import describe_value
from printkit.formats.value_tree import create_located_dict, create_located_list
from printkit.schema.model import Schema

type FieldPath = tuple[str | int, ...]

_PATH_TOKEN = re.compile(r"\d+|[^\d\s_./:\[\]()#>-]+")
_MAX_NAME_LENGTH = 200
_DEFAULT_ROW_COUNT = 3  # of a list without `max` or `rows`


def resolve_field_path(name: str, schema: Schema) -> FieldPath | None:
    """Return the path in `schema` for a `name` such as "zones/2/name", "Zones 2 Name" or "zones[2].name"."""
    tokens = _PATH_TOKEN.findall(name) if len(name) < _MAX_NAME_LENGTH else []
    return _resolve_tokens(tokens, schema) if tokens else None


def _resolve_tokens(tokens: list[str], schema: Schema) -> FieldPath | None:
    if not tokens:
        return ()
    if schema.kind == "file" and schema.item:
        return _resolve_tokens(tokens, schema.item)
    if schema.kind == "list" and schema.item:
        tail = _resolve_tokens(tokens[1:], schema.item) if tokens[0].isdecimal() else None
        return None if tail is None else (int(tokens[0]), *tail)
    for token_count in range(len(tokens), 0, -1):
        key = schema.resolve_alias("".join(tokens[:token_count])) if schema.fields else None
        if key and (tail := _resolve_tokens(tokens[token_count:], schema.fields[key])) is not None:
            return key, *tail
    return None


def iter_columns(schema: Schema, prefix: str = "") -> Iterator[tuple[str, Schema]]:
    """Yield the heading, after `prefix`, and the cell schema of each spreadsheet column for `schema`."""
    if schema.kind == "record":
        for key, field in schema.fields.items():
            yield from iter_columns(field, f"{prefix} {key.replace('_', ' ')}".strip())
    elif schema.kind == "list" and schema.item and schema.item.kind != "choice":
        row_count = min(int(schema.maximum or schema.blank_row_count or _DEFAULT_ROW_COUNT), limits.MAX_LIST_ITEMS)
        for number in range(1, row_count + 1):
            yield from iter_columns(schema.item, f"{prefix} {number}")
    else:
        yield prefix, schema


def build_nested_record(
    entries: Iterable[tuple[FieldPath, LocatedString]], location: SourceLocation, diagnostics: DiagnosticCollector
) -> LocatedDict:
    """Return a record at `location` with each of `entries` at its path. Conflicts are reported to `diagnostics`.

    List indexes only order the items, so they may start at 0 or 1, and have gaps.
    """
    tree: dict[Any, Any] = {}
    for path, text in entries:
        if (existing := _insert_leaf(tree, path, text)) != text:
            message = f"Both {describe_value(_get_first_leaf(existing))} and {describe_value(text)} are given."
            field = ".".join(segment for segment in path if isinstance(segment, str))
            hint = "Keep one of the two." if text.location.cell else "Tick or fill only one."
            diagnostics.add_error(message, text.location._replace(field=field), hint, code="duplicate-key")
    record = create_located_dict(location)
    record.update(_convert_node(tree) if tree else {})
    return record


def _insert_leaf(tree: dict[Any, Any], path: FieldPath, text: LocatedString) -> Any:
    """Return `text`, or the node that already occupies `path` or a prefix of it."""
    node = tree
    for segment in path[:-1]:
        if not isinstance(node := node.setdefault(segment, {}), dict):
            return node
    return node.setdefault(path[-1], text)


def _get_first_leaf(node: Any) -> LocatedString:
    return node if isinstance(node, LocatedString) else _get_first_leaf(next(iter(node.values())))


def _convert_node(node: Any) -> Any:
    if isinstance(node, LocatedString):
        return node
    location = _get_first_leaf(node).location
    if isinstance(next(iter(node)), int):
        items = create_located_list(location)
        items.extend(_convert_node(node[index]) for index in sorted(node))
        return items
    record = create_located_dict(location)
    for key, child in node.items():
        record[LocatedString(key, _get_first_leaf(child).location)] = _convert_node(child)
    return record
