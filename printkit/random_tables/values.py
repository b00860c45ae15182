"""Validates the scalars and mappings of table files and deal.yaml."""

from collections.abc import Iterable
from typing import Any

from printkit.core.diagnostics import DiagnosticCollector, create_input_error, format_suggestion
from printkit.core.located import LocatedString, get_location
from printkit.expressions.conversions import parse_boolean
from printkit.random_tables.model import to_identifier


def require_string(value: Any, description: str) -> LocatedString:
    """Return `value` stripped, or raise InputError that calls it `description` if it is not a string."""
    if not isinstance(value, str):
        message = f"{description} must be a single piece of text."
        hint = "Put the text in quotes if it contains a colon, or starts with a brace or a bracket."
        raise create_input_error(message, get_location(value), hint, code="wrong-type")
    return LocatedString(value.strip(), get_location(value))


def require_boolean(value: Any, description: str) -> bool:
    """Return `value` as a boolean, or raise InputError that calls it `description`."""
    text = require_string(value, description)
    if (boolean := parse_boolean(text)) is None or not text:
        raise create_input_error(f"{description} must be yes or no, not “{text}”.", text.location, code="invalid-value")
    return boolean


def require_choice(value: Any, description: str, choices: Iterable[str]) -> str:
    """Return `value` in lower case, or raise InputError that calls it `description` if it is not in `choices`."""
    text = require_string(value, description)
    if text.casefold() not in choices:
        hint = format_suggestion(text, choices)
        raise create_input_error(f"{description} cannot be “{text}”.", text.location, hint, code="invalid-value")
    return text.casefold()


def normalize_mapping(
    value: Any, description: str, allowed_keys: Iterable[str] | None, collector: DiagnosticCollector, hint: str = ""
) -> dict[str, Any]:
    """Return the mapping `value`, called `description`, with identifiers as keys.

    Duplicate keys, and keys not in `allowed_keys`, are dropped and reported to `collector`, the latter with `hint`.
    """
    if not isinstance(value, dict):
        message = f"{description} must be written as “name: value” lines."
        raise create_input_error(message, get_location(value), code="wrong-type")
    result: dict[str, Any] = {}
    for raw_key, item in value.items():
        key = LocatedString(to_identifier(raw_key), get_location(raw_key))
        if allowed_keys is not None and key not in allowed_keys:
            full_hint = f"{format_suggestion(key, allowed_keys)} {hint}".strip()
            collector.add_error(f"{description} has no key “{raw_key}”.", key.location, full_hint, code="unknown-key")
        elif key in result:
            collector.add_error(f"The key “{raw_key}” occurs twice.", key.location, "Remove one.", code="duplicate-key")
        else:
            result[key] = item
    return result
