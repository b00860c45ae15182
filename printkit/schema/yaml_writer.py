"""Formats a validated record as YAML that parses back to the same record, with the schema's prompts as comments."""

import json
import re
import textwrap
from collections.abc import Iterator
from typing import Any

from printkit.core.located import LinkedRecord, LocatedDict
from printkit.schema.model import Schema
from printkit.schema.validation import is_empty

LINE_WIDTH = 100
_MIN_TEXT_WIDTH = 40
_MAX_LISTED_FIELDS = 8
_PLAIN_SCALAR = re.compile(r"(?!null$|true$|false$)\w(?:[^:#\n]|:(?=\S))*", re.IGNORECASE)


def format_record_yaml(record: LocatedDict, schema: Schema) -> str:
    """Return `record`, validated against `schema`, as a YAML document."""
    return "\n".join(_iter_record_lines(record, schema, "", with_prompts=True)).lstrip("\n") + "\n"


def format_prompt(schema: Schema) -> str:
    """Return the help text of `schema`, followed by its choices."""
    choices = (schema.item or schema).choices
    return " ".join(filter(None, [schema.help, f"Choose from: {', '.join(choices)}." if choices else ""]))


def format_comment(text: str, indent: str = "") -> list[str]:
    """Return `text` wrapped as comment lines that start with `indent`."""
    lines = textwrap.wrap(text, LINE_WIDTH, initial_indent=f"{indent}# ", subsequent_indent=f"{indent}# ")
    return [line.replace("\xa0", " ") for line in lines]


def select_keys_to_write(record: Any, schema: Schema, is_nested: bool) -> list[str]:
    """Return the keys of `schema`. If it is a long text table that `is_nested`, keep only those filled in `record`."""
    keys = list(schema.fields)
    if is_nested and _is_long_text_table(schema):
        return [key for key in keys if record and not is_empty(record[key])] or keys[:1]
    return keys


def collect_prompts(schema: Schema, is_nested: bool) -> dict[str, str]:
    """Return the comment for each key of `schema`. A long text table that `is_nested` has one comment, under ""."""
    if not (is_nested and _is_long_text_table(schema)):
        return {key: format_prompt(field) for key, field in schema.fields.items()}
    names = (key if field.label == key else f"{key}: {field.label}" for key, field in schema.fields.items())
    return {"": ", ".join(name.replace(" ", "\xa0") for name in names)}


def format_text_lines(value: str, prefix: str, indent: str) -> Iterator[str]:
    """Yield `value` after `prefix`, its key and colon. A long value becomes a folded block at `indent`."""
    if "\n" not in value and len(prefix) + len(value) < LINE_WIDTH:
        yield f"{prefix} {format_inline_text(value)}"
        return
    yield f"{prefix} >-"
    width = max(LINE_WIDTH - len(indent), _MIN_TEXT_WIDTH)
    for index, paragraph in enumerate(value.split("\n")):
        if index:
            yield ""
        for line in textwrap.wrap(paragraph, width, break_long_words=False, break_on_hyphens=False):
            yield indent + line


def format_inline_text(text: str) -> str:
    """Return `text` as a one-line scalar, quoted only if necessary."""
    return text if _PLAIN_SCALAR.fullmatch(text) else json.dumps(text, ensure_ascii=False)


def _is_long_text_table(schema: Schema) -> bool:
    return len(schema.fields) > _MAX_LISTED_FIELDS and all(field.kind == "text" for field in schema.fields.values())


def _iter_record_lines(record: Any, schema: Schema, indent: str, with_prompts: bool) -> Iterator[str]:
    prompts = collect_prompts(schema, is_nested=bool(indent)) if with_prompts else {}
    yield from format_comment(prompts.get("", ""), indent)
    for key in select_keys_to_write(record, schema, is_nested=bool(indent)):
        if not indent:
            yield ""
        yield from format_comment(prompts.get(key, ""), indent)
        value, prefix = record[key] if record else None, f"{indent}{format_inline_text(key)}:"
        yield from _iter_value_lines(value, schema.fields[key], prefix, indent + "  ", with_prompts)


def _iter_value_lines(value: Any, schema: Schema, prefix: str, indent: str, with_prompts: bool) -> Iterator[str]:
    if isinstance(value, LinkedRecord):
        value = value.file_name
    if schema.kind == "record" or isinstance(value, LocatedDict):
        yield prefix
        yield from _iter_record_lines(value, schema.item or schema, indent, with_prompts)
    elif schema.kind == "list" and schema.item:
        yield prefix
        for index, item in enumerate([item for item in value or () if not is_empty(item)] or [None]):
            yield from _format_item_lines(item, schema.item, indent, with_prompts and index == 0)
    elif is_empty(value):
        yield prefix
    elif isinstance(value, bool):
        yield f"{prefix} {'yes' if value else 'no'}"
    elif isinstance(value, str):
        yield from format_text_lines(value, prefix, indent)
    else:
        yield f"{prefix} {value}"


def _format_item_lines(item: Any, schema: Schema, indent: str, with_prompts: bool) -> list[str]:
    dash_line, *lines = _iter_value_lines(item, schema, f"{indent}-", indent + "  ", with_prompts)
    if schema.kind != "record" or not lines:
        return [dash_line, *lines]
    first_key_index = next(index for index, line in enumerate(lines) if not line.lstrip().startswith("#"))
    lines[first_key_index] = f"{dash_line} {lines[first_key_index].lstrip()}"
    return lines
