"""Writes form values into YAML text, changing only the values that differ.

Loading and dumping would reflow the author's lines. Here every other character of the file is preserved.
"""

import json
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from difflib import SequenceMatcher
from typing import Any, NamedTuple

import yaml

from printkit.core.diagnostics import InputError, create_input_error
from printkit.formats.yaml_file import YAML_LOADER, parse_yaml
from printkit.runtime.session import cache_in_session
from printkit.schema.model import Schema
from printkit.schema.yaml_writer import format_inline_text, format_text_lines
from printkit.studio.editing.form_values import FormValues, is_blank, to_form_values

_SAFE_FLOW_SCALAR = re.compile(r"[^,\[\]{}?:]*")
_COMMENT = re.compile(r"(?<!\S)#.*")
_NEXT_COMMENT = re.compile(r"\s*\n( *)#")
_MAX_PASSES = 3  # changing an anchored value changes its aliases, which a further pass changes back
_NODE_TYPES: frozendict[type, type] = frozendict({yaml.MappingStartEvent: dict, yaml.SequenceStartEvent: list})


@dataclass
class _YamlNode:
    """The span of a value in the text."""

    start: int
    end: int
    column: int
    value_type: type
    text: str = ""
    is_flow_style: bool = False
    children: list[_YamlNode] = field(default_factory=list)  # a list's items, or alternating keys and values


class _TextEdit(NamedTuple):
    start: int
    end: int
    text: str


@cache_in_session(max_entries=8)
def parse_form_values(text: str, schema: Schema) -> FormValues:
    """Return the form values of `text` under `schema`, or None unless it is one record in well-formed YAML."""
    try:
        value, _ = _parse_document(text)
    except InputError, yaml.YAMLError:
        return None
    return to_form_values(value, schema)


def update_yaml(text: str, values: FormValues, schema: Schema) -> str:
    """Return `text` changed to hold `values` under `schema`. The result is parsed again to verify that it does."""
    for use_block_style in (True, False):
        result = text if use_block_style else _expand_scalar_aliases(text)
        for _ in range(_MAX_PASSES):
            if (current_values := parse_form_values(result, schema)) == values:
                return result
            if current_values is None:
                break
            result = _YamlUpdater(result, use_block_style).apply_values(values, schema)
    message = "This change cannot be made without altering the rest of the file."
    raise create_input_error(message, hint="Edit the file as text.", code="unsupported-edit")


def _expand_scalar_aliases(text: str) -> str:
    anchored_texts: dict[str, str] = {}
    edits = []
    event: Any
    for event in yaml.parse(text, YAML_LOADER):
        if isinstance(event, yaml.ScalarEvent) and event.anchor:
            anchored_texts[event.anchor] = _format_flow_value(event.value)
        if getattr(event, "anchor", None) in anchored_texts:
            start, end = event.start_mark.index, event.end_mark.index
            edits.append(_TextEdit(start, start + len(text[start:end].rstrip()), anchored_texts[event.anchor]))
    return _apply_edits(text, edits)


def _apply_edits(text: str, edits: Iterable[_TextEdit]) -> str:
    pieces: list[str] = []
    offset = 0
    for edit in sorted(edits, key=lambda edit: edit.start):
        pieces += text[offset : edit.start], edit.text
        offset = max(offset, edit.end)
    return "".join(pieces) + text[offset:]


@cache_in_session(max_entries=8)
def _parse_document(text: str) -> tuple[Any, _YamlNode | None]:
    """Cached, since the result of one keystroke is the base of the next."""
    return parse_yaml(text, ""), _parse_root_node(text)


def _parse_root_node(text: str) -> _YamlNode | None:
    stream = _YamlNode(0, 0, 0, list)
    stack = [stream]
    event: Any
    for event in yaml.parse(text, YAML_LOADER):
        start_mark, end = event.start_mark, event.end_mark.index
        if isinstance(event, yaml.CollectionEndEvent):
            node = stack.pop()
            node.end = end if node.is_flow_style else node.children[-1].end
        elif isinstance(event, yaml.NodeEvent):
            end = start_mark.index + len(text[start_mark.index : end].rstrip())
            value_type = _NODE_TYPES.get(type(event), str)
            node = _YamlNode(start_mark.index, end, start_mark.column, value_type, getattr(event, "value", ""))
            stack[-1].children.append(node)
            if isinstance(event, yaml.CollectionStartEvent):
                node.is_flow_style = bool(event.flow_style)
                stack.append(node)
    return next((node for node in stream.children if node.value_type is dict), None)


class _YamlUpdater:
    """Without `use_block_style`, each new value goes on one line, where its context cannot change its meaning."""

    def __init__(self, text: str, use_block_style: bool) -> None:
        self._text = text if text.endswith("\n") or not text else f"{text}\n"
        self._use_block_style = use_block_style

    def apply_values(self, values: FormValues, schema: Schema) -> str:
        """Return the text with `values` of `schema` written into it."""
        old, root = _parse_document(self._text)
        if root is None:
            return self._text + "".join(f"{line}\n" for line in self._format_pairs(values, ""))
        return _apply_edits(self._text, self._edit_mapping(root, old, values, schema))

    def _edit_mapping(self, node: _YamlNode, old: Any, new: FormValues, schema: Schema) -> Iterator[_TextEdit]:
        pairs = reversed(list(zip(node.children[::2], node.children[1::2], strict=True)))
        nodes_by_name = {schema.resolve_alias(key.text): (key, value) for key, value in pairs}
        old_values = to_form_values(old, schema)
        changed = {name: value for name, value in new.items() if value != old_values[name]}
        for name in filter(changed.__contains__, nodes_by_name):
            assert name is not None
            key, value = nodes_by_name[name]
            edits = self._edit_collection(value, old[key.text], new[name], schema.fields[name])
            yield from [self._replace_value(key, value, new[name], node.is_flow_style)] if edits is None else edits
        if not (added := {name: value for name, value in changed.items() if name not in nodes_by_name}):
            return
        if node.is_flow_style:
            yield self._append_flow_items(node, [_format_flow_pair(name, value) for name, value in added.items()])
        else:
            indent = " " * node.children[0].column
            lines = [line for name, value in added.items() for line in self._format_pair(name, value, indent)]
            yield self._insert_lines_after(node.end, lines)

    def _edit_collection(
        self, node: _YamlNode, old: Any, new: FormValues, schema: Schema
    ) -> Iterator[_TextEdit] | None:
        if node.value_type is dict and schema.kind == "record":
            return self._edit_mapping(node, old, new, schema)
        if node.value_type is list and schema.kind == "list" and schema.item:
            return self._edit_sequence(node, old, new, schema)
        return None

    def _edit_sequence(self, node: _YamlNode, old: Any, new: FormValues, schema: Schema) -> Iterator[_TextEdit]:
        assert schema.item
        old_keys = [json.dumps(to_form_values([row], schema)) for row in old]
        matcher = SequenceMatcher(None, old_keys, [json.dumps([row]) for row in new], autojunk=False)
        for tag, old_start, old_end, new_start, new_end in matcher.get_opcodes():
            if tag == "equal":
                continue
            paired_count = min(old_end - old_start, new_end - new_start)
            for offset in range(paired_count):
                row, value = node.children[old_start + offset], new[new_start + offset]
                space = " " if self._text[row.start - 1] == "-" else ""
                edits = self._edit_collection(row, old[old_start + offset], value, schema.item)
                yield from (
                    [_TextEdit(row.start, row.end, space + _format_flow_value(value))] if edits is None else edits
                )
            if old_start + paired_count < old_end:
                yield from self._remove_rows(node, old_start + paired_count, old_end)
            elif new_start + paired_count < new_end:
                yield self._insert_rows(node, old_end, new[new_start + paired_count : new_end])

    def _remove_rows(self, node: _YamlNode, start: int, end: int) -> Iterator[_TextEdit]:
        rows = node.children
        if not node.is_flow_style:  # comments between rows are preserved
            for row in rows[start:end]:
                yield _TextEdit(self._find_line_start(self._find_dash(row)), self._find_line_end(row.end) + 1, "")
        elif end < len(rows):
            yield _TextEdit(rows[start].start, rows[end].start, "")
        else:
            yield _TextEdit(rows[start - 1].end, rows[-1].end, "") if start else _TextEdit(node.start, node.end, "[]")

    def _insert_rows(self, node: _YamlNode, index: int, values: list[FormValues]) -> _TextEdit:
        rows = node.children
        if node.is_flow_style:
            texts = list(map(_format_flow_value, values))
            if index == len(rows):
                return self._append_flow_items(node, texts)
            return _TextEdit(rows[index].start, rows[index].start, ", ".join(texts) + ", ")
        dash = self._find_dash(rows[0])
        start = self._find_line_start(dash)
        indent = " " * (dash - start)
        lines = [line for row in values for line in self._format_row(row, indent, is_flow_style=rows[0].is_flow_style)]
        if index:
            return self._insert_lines_after(rows[index - 1].end, lines)
        return _TextEdit(start, start, "\n".join([*lines, ""]))

    def _append_flow_items(self, node: _YamlNode, texts: list[str]) -> _TextEdit:
        offset, separator = (node.children[-1].end, ", ") if node.children else (node.end - 1, "")
        return _TextEdit(offset, offset, separator + ", ".join(texts))

    def _replace_value(self, key: _YamlNode, value: _YamlNode, new: FormValues, is_flow_style: bool) -> _TextEdit:
        if is_flow_style:
            return _TextEdit(key.end, value.end, f": {_format_flow_value(new)}")
        end, lines = self._find_line_end(value.end), self._format_pair(key.text, new, " " * key.column)
        lines[0] = lines[0][key.column + len(format_inline_text(key.text)) :]
        next_comment = _NEXT_COMMENT.match(self._text, end)
        if isinstance(new, str) and lines[1:] and next_comment and len(next_comment[1]) > key.column:
            lines = [f": {_format_flow_value(new)}"]  # a block scalar would absorb the indented comment
        is_block_scalar = self._text[value.start : value.start + 1] in "|>"
        header_end = self._find_line_end(value.start) if is_block_scalar else value.start
        comments = _COMMENT.findall(self._text[key.end : header_end])
        trailing_text = self._text[value.end : end] if header_end <= value.end else ""
        lines[0] += "".join(f" {comment}" for comment in comments) + trailing_text.rstrip()
        return _TextEdit(key.end, end, "\n".join(lines))

    def _insert_lines_after(self, offset: int, lines: list[str]) -> _TextEdit:
        start = self._find_line_end(offset) + 1
        return _TextEdit(start, start, "\n".join([*lines, ""]))

    def _format_pairs(self, values: FormValues, indent: str) -> list[str]:
        pairs = ((key, value) for key, value in values.items() if not is_blank(value))
        return [line for key, value in pairs for line in self._format_pair(key, value, indent)]

    def _format_pair(self, key: str, value: FormValues, indent: str) -> list[str]:
        prefix, indent = f"{indent}{format_inline_text(key)}:", f"{indent}  "
        if is_blank(value):
            return [prefix]
        if not self._use_block_style:
            return [f"{prefix} {_format_flow_value(value)}"]
        if isinstance(value, dict):
            return [prefix, *self._format_pairs(value, indent)]
        if isinstance(value, list):
            return [prefix, *(line for row in value for line in self._format_row(row, indent, is_flow_style=False))]
        return list(format_text_lines(value, prefix, indent))

    def _format_row(self, value: FormValues, indent: str, *, is_flow_style: bool) -> list[str]:
        if is_flow_style or not isinstance(value, dict):
            return [f"{indent}- {_format_flow_value(value)}"]
        first_line, *other_lines = self._format_pairs(value, f"{indent}  ")
        return [f"{indent}- {first_line.lstrip()}", *other_lines]

    def _find_dash(self, row: _YamlNode) -> int:
        return self._text.rfind("-", 0, row.start)

    def _find_line_start(self, offset: int) -> int:
        return self._text.rfind("\n", 0, offset) + 1

    def _find_line_end(self, offset: int) -> int:
        return self._text.index("\n", offset)


def _format_flow_pair(key: str, value: FormValues) -> str:
    return f"{_format_flow_value(key)}: {_format_flow_value(value)}"


def _format_flow_value(value: FormValues) -> str:
    if isinstance(value, dict):
        return f"{{{', '.join(_format_flow_pair(key, item) for key, item in value.items() if not is_blank(item))}}}"
    if isinstance(value, list):
        return f"[{', '.join(map(_format_flow_value, value))}]"
    if _SAFE_FLOW_SCALAR.fullmatch(value or ""):
        return format_inline_text(value)
    return json.dumps(value, ensure_ascii=False)
