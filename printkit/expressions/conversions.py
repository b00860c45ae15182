"""Type conversions and number formats for expressions, since every scalar in a data file is a string."""

import re
from collections.abc import Mapping
from typing import Any

from printkit.core.form_binding import BoundBoolean
from printkit.core.numerals import format_english_number, format_roman_numeral
from printkit.core.scalars import get_stored_value
from printkit.expressions.lookup import ExpressionError, describe_value

_NUMBER = re.compile(r"[-+]?(?:(?:[1-9]\d{0,2}(?:,\d{3}){1,9}|\d{1,30})(?:\.\d*)?|\.\d+)", re.ASCII)
_BOOLEANS = frozendict(
    dict.fromkeys(["yes", "y", "true", "on", "1"], True) | dict.fromkeys(["no", "n", "false", "off", "0", ""], False)
)


def parse_number(value: Any) -> int | float | None:
    """Return `value` as a number, or None if it is not one."""
    if isinstance(value, (int, float)):
        return value
    if isinstance(value, str) and _NUMBER.fullmatch(text := get_stored_value(value).strip().replace("−", "-")):
        return (float if "." in text else int)(text.replace(",", ""))
    return None


def require_number(value: Any, default: Any = None) -> Any:
    """Return `value` as a number, or else `default`. Raise ExpressionError if there is no default."""
    if (number := parse_number(value)) is not None:
        return number
    if default is None:
        raise ExpressionError(f"A number is needed, not {describe_value(value)}.", code="invalid-type")
    return default


def require_integer(value: Any) -> int:
    """Return `value` as an integer, or raise ExpressionError."""
    number = require_number(value)
    if number != int(number):
        raise ExpressionError(f"A whole number is needed, not {number}.", code="invalid-type")
    return int(number)


def parse_boolean(text: str) -> bool | None:
    """Return `text` as a boolean, or None if it is not one."""
    return _BOOLEANS.get(text.strip().casefold())


def require_boolean(value: Any) -> bool:
    """Return `value` as a boolean, or raise ExpressionError."""
    boolean = parse_boolean(value) if isinstance(value, str) else bool(value)
    if boolean is None:
        raise ExpressionError(f"Yes or no is needed, not {describe_value(value)}.", code="invalid-type")
    return boolean


def require_mapping(value: Any) -> Mapping[Any, Any]:
    """Return `value` if it is a mapping, or raise ExpressionError."""
    if not isinstance(value, Mapping):
        raise ExpressionError(f"A set of fields is needed, not {describe_value(value)}.", code="invalid-type")
    return value


def format_scalar(value: Any) -> str:
    """Return the printed form of the scalar `value`."""
    if isinstance(value, str):
        return value
    if isinstance(value, (bool, BoundBoolean)):
        return "yes" if value else "no"
    if isinstance(value, (int, float)):
        return str(value) if isinstance(value, int) else f"{value:.12g}"
    if value is None:
        return ""
    hint = "Select one field or item of it, or use the “join” filter."
    raise ExpressionError(f"Text is needed, not {describe_value(value)}.", hint, code="invalid-type")


def spell_number(value: Any) -> str:
    """Return the integer `value` in English words."""
    return format_english_number(require_integer(value))


def format_thousands(value: Any) -> str:
    """Return the number `value` with thousands separators."""
    number = require_number(value)
    return f"{number:,}" if isinstance(number, int) else f"{number:,.12g}"


def format_roman(value: Any) -> str:
    """Return the integer `value` in Roman numerals."""
    try:
        return format_roman_numeral(require_integer(value))
    except ValueError as error:
        raise ExpressionError(str(error), code="invalid-value") from None


def has_content(value: Any) -> bool:
    """Return whether `value`, or anything nested in it, is not empty."""
    if isinstance(value, Mapping):
        return any(map(has_content, value.values()))
    if isinstance(value, (list, tuple)):
        return any(map(has_content, value))
    return bool(value.strip()) if isinstance(value, str) else value is not None and value is not False
