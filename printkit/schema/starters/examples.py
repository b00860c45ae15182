"""Formats a schema's example record as YAML, TOML or JSON."""

import json
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from printkit.core.diagnostics import DiagnosticCollector, InputError
from printkit.core.located import LocatedDict
from printkit.schema.model import Schema
from printkit.schema.records import validate_record
from printkit.schema.validation import is_empty
from printkit.schema.yaml_writer import collect_prompts, format_comment, format_record_yaml, select_keys_to_write


def format_yaml_starter(schema: Schema, editor_schema_url: str) -> str:
    """Return the example of `schema` as YAML that refers editors to `editor_schema_url`."""
    lines = [f"# yaml-language-server: $schema={editor_schema_url}", *_format_introduction(schema)]
    lines += format_comment('Indent with spaces, and put "quotes" around text that has a colon or a # in it.')
    return "\n".join([*lines, "", format_record_yaml(create_example_record(schema), schema)])


def format_toml_starter(schema: Schema, editor_schema_url: str) -> str:
    """Return the example of `schema` as TOML that refers editors to `editor_schema_url`."""
    table = _remove_blank_rows(create_example_record(schema), schema, is_nested=False)
    lines = _iter_toml_lines(table, schema, "", with_prompts=True)
    return "\n".join([f"#:schema {editor_schema_url}", *_format_introduction(schema), "", *lines, ""])


def format_json_starter(schema: Schema, editor_schema_url: str) -> str:
    """Return the example of `schema` as JSON that refers editors to `editor_schema_url`."""
    record = _remove_blank_rows(create_example_record(schema), schema, is_nested=False)
    return json.dumps({"$schema": editor_schema_url, **record}, ensure_ascii=False, indent=2) + "\n"


def create_example_record(schema: Schema) -> LocatedDict:
    """Return the validated example record of `schema`."""
    collector = DiagnosticCollector()
    record = validate_record(_create_example_value(schema), schema, collector, Path())
    # An error without a file concerns a placeholder, such as that of a required picture, which the user fills in.
    if errors := [diagnostic for diagnostic in collector.diagnostics if diagnostic.location.file]:
        raise InputError(*errors)
    return record


def _create_example_value(schema: Schema) -> Any:
    """Return the example of `schema`, with a placeholder for each required value that has none."""
    if schema.kind == "record":
        values = {key: _create_example_value(field) for key, field in schema.fields.items()}
        example = schema.example if isinstance(schema.example, dict) else {}
        return values | {key: value for key, value in example.items() if not schema.resolve_alias(key)}
    if schema.kind == "picture" or (schema.kind == "file" and not isinstance(schema.example, dict)):
        return None  # the example's files are not beside the starter
    if schema.example is not None or not schema.required:
        return schema.example
    if schema.kind == "list" and schema.item:
        return [_create_example_value(schema.item)] * int(schema.minimum or 1)
    minimum = min(0, schema.maximum or 0) if schema.minimum is None else schema.minimum
    placeholders = {"text": schema.label.split()[0], "number": minimum, "yes-no": "no"}
    return placeholders.get(schema.kind, next(iter(schema.choices), None))


def _format_introduction(schema: Schema) -> list[str]:
    required_keys = ", ".join(key for key, field in schema.fields.items() if field.required)
    requirement = f"Required: {required_keys}." if required_keys else "Nothing is required."
    return format_comment(schema.help) + format_comment(f"Write over the examples. {requirement}")


def _remove_blank_rows(value: Any, schema: Schema, is_nested: bool = True) -> Any:
    if isinstance(value, dict):
        schema = schema.item or schema
        keys = select_keys_to_write(value, schema, is_nested)
        return {key: _remove_blank_rows(value[key], schema.fields[key]) for key in keys}
    if isinstance(value, list) and schema.item:
        return [_remove_blank_rows(item, schema.item) for item in value if not is_empty(item)]
    return value


def _iter_toml_lines(table: dict[str, Any], schema: Schema, prefix: str, with_prompts: bool) -> Iterator[str]:
    prompts = collect_prompts(schema, is_nested=bool(prefix)) if with_prompts else {}
    yield from format_comment(prompts.get("", ""))
    for key in sorted(table, key=lambda key: bool(_list_subtables(table[key]))):  # values must precede subtables
        subtables, field = _list_subtables(table[key]), schema.fields[key]
        if not subtables:
            yield from format_comment(prompts.get(key, ""))
            yield f"{_format_toml_key(key)} = {_format_toml_value(table[key])}"
        for index, subtable in enumerate(subtables):
            name = f"{prefix}{_format_toml_key(key)}"
            yield ""
            yield from format_comment(prompts.get(key, "") if index == 0 else "")
            yield f"[{name}]" if subtable is table[key] else f"[[{name}]]"
            yield from _iter_toml_lines(subtable, field.item or field, f"{name}.", with_prompts and index == 0)


def _list_subtables(value: Any) -> list[dict[str, Any]]:
    return [entry for entry in (value if isinstance(value, list) else [value]) if isinstance(entry, dict)]


def _format_toml_key(key: str) -> str:
    return key if re.fullmatch(r"[\w-]+", key, re.ASCII) else _format_toml_value(key)


def _format_toml_value(value: Any) -> str:
    if isinstance(value, dict):
        pairs = (f"{_format_toml_key(key)} = {_format_toml_value(entry)}" for key, entry in value.items())
        return "{" + ", ".join(pairs) + "}"
    if isinstance(value, list):
        return f"[{', '.join(map(_format_toml_value, value))}]"
    return json.dumps(value, ensure_ascii=False)
