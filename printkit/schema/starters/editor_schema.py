"""Converts a schema to a JSON Schema, for an editor's completion and hints."""

import json
from typing import Any

from printkit.schema.model import Schema

_SCALAR_TYPES = ["string", "number", "boolean", "null"]  # `no` and `1865` are strings in printkit, but not to an editor


def create_json_schema(schema: Schema) -> dict[str, Any]:
    """Return the JSON Schema for records of `schema`."""
    definition = _convert_schema(schema)
    definition["properties"]["$schema"] = {"type": "string"}
    return {"$schema": "http://json-schema.org/draft-07/schema#", **definition}


def format_json_schema(schema: Schema) -> str:
    """Return the JSON Schema for records of `schema` as a JSON document."""
    return json.dumps(create_json_schema(schema), ensure_ascii=False, indent=2) + "\n"


def _convert_schema(schema: Schema) -> dict[str, Any]:
    definition: dict[str, Any] = {"title": schema.label, "description": schema.help or None}
    if schema.kind == "record":
        definition |= {
            "type": ["object", "null"],
            "properties": {key: _convert_schema(field) for key, field in schema.fields.items()},
            "required": [key for key, field in schema.fields.items() if field.required] or None,
            "additionalProperties": False,
        }
    elif schema.kind == "list" and schema.item:
        definition |= {"type": ["array", "null"], "items": _convert_schema(schema.item), "maxItems": schema.maximum}
    elif schema.kind == "choice":
        numbers = [int(choice) for choice in schema.choices if choice.isdecimal()]
        definition["enum"] = [*schema.choices, *dict.fromkeys(numbers), *([] if schema.required else ["", None])]
    elif schema.kind == "yes-no":
        definition["enum"] = ["yes", "no", True, False, "", None]
    elif schema.kind == "number":
        number_type = "integer" if schema.is_integer else "number"
        definition |= {"type": [number_type, "string", "null"], "minimum": schema.minimum, "maximum": schema.maximum}
    elif schema.kind == "file":
        definition["type"] = ["string", "object", "null"]
    else:
        definition["type"] = _SCALAR_TYPES
    return {key: value for key, value in definition.items() if value is not None}
