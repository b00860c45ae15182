"""Binds a record's values to form fields."""

from typing import Any

from printkit.core.diagnostics import SourceLocation
from printkit.core.form_binding import (
    BoundBlank,
    BoundBoolean,
    BoundFloat,
    BoundImage,
    BoundInteger,
    BoundRecord,
    BoundString,
    FieldBinding,
)
from printkit.core.located import ImageReference, LinkedRecord, LocatedDict, LocatedList, get_location
from printkit.schema.model import Schema


def bind_record(record: LocatedDict, schema: Schema, number: int = 1) -> BoundRecord:
    """Return a copy of the validated `record` of `schema`, at position `number`, whose values have bindings.

    Short lists are padded as on the blank sheet, so that the fields are in the same positions on both.
    """
    bound = BoundRecord(_bind_value(record, schema, ()))
    bound.location, bound.number = record.location, number
    return bound


def _bind_value(value: Any, schema: Schema, path: tuple[str, ...]) -> Any:
    if isinstance(value, LinkedRecord):  # it belongs to another file
        return value
    if schema.kind == "file" and schema.item and isinstance(value, dict):
        schema = schema.item
    if schema.kind == "record":
        keys = schema.fields if value is None else value
        record = LocatedDict({key: _bind_value(value and value[key], schema.fields[key], (*path, key)) for key in keys})
        record.location = get_location(value)
        return record
    if schema.kind == "list" and schema.item:
        values = list(value or ())
        if schema.item.kind != "choice":
            values += [None] * (schema.blank_row_count - len(values))
        items = LocatedList(_bind_value(item, schema.item, (*path, str(index))) for index, item in enumerate(values))
        items.location = get_location(value)
        return items
    return _bind_scalar(value, FieldBinding("/".join(path), schema.kind, schema.help, schema.choices))


def _bind_scalar(value: Any, binding: FieldBinding) -> Any:
    bound: BoundBlank | BoundBoolean | BoundFloat | BoundImage | BoundInteger | BoundString
    if value is None or value == "":
        bound = BoundBlank("", get_location(value, SourceLocation(field=binding.path.replace("/", "."))))
        bound.help, text = binding.help, ""
    elif isinstance(value, bool):
        bound, text = BoundBoolean(value), "yes" if value else "no"
    elif isinstance(value, int | float):
        bound, text = BoundInteger(value) if isinstance(value, int) else BoundFloat(value), f"{value:.12g}"
    elif isinstance(value, ImageReference):
        bound, text = BoundImage(value, value.location), str(value)
        bound.path = value.path
    else:
        bound, text = BoundString(value, get_location(value)), str(value)
    bound.binding = binding._replace(text=text)
    return bound
