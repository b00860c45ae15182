"""Reads and changes top-level settings: those of a YAML file, or the front matter of a Markdown file."""

import re
from collections.abc import Iterable, Mapping
from pathlib import Path

from printkit.core.diagnostics import SourceLocation, create_input_error
from printkit.core.located import normalize_key
from printkit.formats.suffixes import YAML_SUFFIXES
from printkit.schema.model import Schema
from printkit.studio.editing.form_values import FormValues, to_form_values
from printkit.studio.editing.yaml_editing import parse_form_values, update_yaml

_FRONT_MATTER = re.compile(r"---[ \t]*\n((?:.*\n)*?)(?:---|\.\.\.)[ \t]*(?:\n|\Z)")
_LIST_KEYS = ("files",)


def read_settings(path: Path, text: str, keys: Iterable[str]) -> dict[str, FormValues]:
    """Return the values of `keys` in `text`, the content of `path`. Return none if the settings are malformed."""
    start, end = _find_settings(path, text) or (0, 0)
    return parse_form_values(text[start:end], _create_schema(keys)) or {}


def update_settings(path: Path, text: str, values: Mapping[str, FormValues]) -> str:
    """Return `text`, the content of `path`, with the settings in `values`. Its other settings are preserved."""
    if (span := _find_settings(path, text)) is None:
        return update_settings(path, f"---\n---\n\n{text}", values)
    (start, end), schema = span, _create_schema(values)
    if parse_form_values(text[start:end], schema) is None:
        message = "The settings at the top of this file have an error."
        raise create_input_error(message, SourceLocation(str(path), 1), "Fix it first.", code="invalid-syntax")
    return text[:start] + update_yaml(text[start:end], to_form_values(dict(values), schema), schema) + text[end:]


def _find_settings(path: Path, text: str) -> tuple[int, int] | None:
    if path.suffix.lower() in YAML_SUFFIXES:
        return 0, len(text)
    return match.span(1) if (match := _FRONT_MATTER.match(text)) else None


def _create_schema(keys: Iterable[str]) -> Schema:
    fields = {
        key: Schema("list", key, item=Schema("text")) if key in _LIST_KEYS else Schema("text", key) for key in keys
    }
    return Schema("record", fields=fields, aliases={normalize_key(key): key for key in fields})
