"""Converts a schema to a form description, and a record to form values."""

from contextlib import suppress
from typing import Any

from printkit.core import limits
from printkit.core.diagnostics import UNKNOWN_LOCATION, InputError
from printkit.core.located import LocatedString
from printkit.core.scalars import normalize_text, parse_yes_no
from printkit.schema.model import Schema
from printkit.schema.validation import is_empty, split_list_entries

# Strings in dicts and lists. None stands for a value in the file that the form cannot show, and does not change.
type FormValues = Any


def describe_form(schema: Schema) -> dict[str, Any]:
    """Return the JSON from which the page builds the form for `schema`."""
    description: dict[str, Any] = {
        "kind": schema.kind,
        "name": schema.name,
        "label": schema.label,
        "help": schema.help,
        "isRequired": schema.required,
    }
    if schema.kind == "record":
        description["fields"] = [describe_form(field) for field in schema.fields.values()]
    elif schema.kind == "list" and schema.item:
        description["item"] = describe_form(schema.item)
        description |= {"minRows": schema.minimum or 0, "maxRows": schema.maximum or limits.MAX_LIST_ITEMS}
    elif schema.kind == "file" and schema.item:
        description["schemaName"] = schema.item.name
    elif schema.kind == "text":
        description["maxWords"] = schema.max_words
    elif schema.kind in ("choice", "yes-no"):
        description["choices"] = schema.choices or ("yes", "no")
    return description


def to_form_values(value: Any, schema: Schema) -> FormValues:
    """Return `value` with every field of `schema` and no blank rows. Invalid values are kept, so they can be fixed."""
    if schema.kind == "record":
        if not isinstance(value, dict) and not is_blank(value):
            return None
        pairs = reversed(value.items()) if isinstance(value, dict) else ()  # of two aliases, the first counts
        by_name = {schema.resolve_alias(key): item for key, item in pairs}
        return {name: to_form_values(by_name.get(name, ""), field) for name, field in schema.fields.items()}
    if schema.kind == "list" and schema.item:
        rows = split_list_entries(value, schema.item, UNKNOWN_LOCATION)
        return None if value is None else [to_form_values(row, schema.item) for row in rows if not is_blank(row)]
    if not isinstance(value, str):
        return "" if value in ({}, []) else None
    text = normalize_text(value)
    if schema.kind == "yes-no":
        with suppress(InputError):
            return "yes" if parse_yes_no(LocatedString(text)) else "no"
    return (schema.kind == "choice" and schema.resolve_alias(text)) or text


def is_blank(values: FormValues) -> bool:
    """Return whether `values` holds no text."""
    if isinstance(values, dict | list):
        return all(map(is_blank, values.values() if isinstance(values, dict) else values))
    return values is not None and is_empty(values)
