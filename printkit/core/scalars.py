"""Parses user-entered strings as normalized text, numbers and booleans."""

import re
import unicodedata
from collections.abc import Mapping

from printkit.core.diagnostics import InputError, create_input_error
from printkit.core.located import LocatedString

_INVISIBLE_CHARACTER = re.compile(
    "[\0-\x08\x0e-\x1b\x7f-\x84\x86-\x9f\u200b\u2060\ufe0e\ufe0f\ufeff\ufffe\uffff\ud800-\udfff]"
)
_TRUE_WORDS = frozenset({"yes", "y", "true", "on", "1", "x", "✓", "✔"})
_FALSE_WORDS = frozenset({"no", "n", "false", "off", "0"})
_MAX_QUOTED_LENGTH = 60
# Keyboards offer the ordinal indicator and the ring above in place of the degree sign.
_SIGN_VARIANTS = str.maketrans("−–º˚", "--°°")
_DECIMAL_NUMBER = re.compile(r"[-+]?(\d{1,15}([.,]\d{0,30})?|[.,]\d{1,30})(e[-+]?\d\d?)?")
_GROUPED_INTEGER = re.compile(r"[-+]?[1-9]\d{0,2}(?P<separator>[,. '’])\d{3}(?P<more_groups>(?P=separator)\d{3})*")


class FormattedNumber(LocatedString):
    """A spreadsheet number as it is displayed, such as "25%", with its `stored_value`, such as "0.25"."""

    stored_value: str


def get_stored_value(text: str) -> str:
    """Return the unformatted number behind `text` if it is a FormattedNumber, or else `text`."""
    return LocatedString(text.stored_value, text.location) if isinstance(text, FormattedNumber) else text


def normalize_text(text: str) -> str:
    """Return `text` in NFC, with one space between words and one newline between paragraphs."""
    lines = (" ".join(line.split()) for line in _INVISIBLE_CHARACTER.sub("", text).splitlines())
    return unicodedata.normalize("NFC", "\n".join(filter(None, lines)))


def describe_value(value: object) -> str:
    """Return a short description of `value` for use in a diagnostic."""
    if isinstance(value, Mapping):
        return f"the key {describe_value(next(iter(value)))}" if value else "nothing"
    if isinstance(value, list):
        return f"a list that starts with {describe_value(value[0])}" if value else "an empty list"
    text = " ".join(str(value)[:200].split())
    return f"“{text}”" if len(text) <= _MAX_QUOTED_LENGTH else f"“{text[:_MAX_QUOTED_LENGTH].rstrip()}…”"


def parse_yes_no(text: LocatedString) -> bool:
    """Return the boolean that `text` spells."""
    word = text.casefold()
    if word not in _TRUE_WORDS | _FALSE_WORDS:
        raise _create_value_error(text, "is neither yes nor no", "Write yes or no.")
    return word in _TRUE_WORDS


def parse_number(text: LocatedString, integer: bool = False, units: tuple[str, ...] = ()) -> int | float:
    """Return the number in `text`, which may end in one of `units`. With `integer`, reject a fractional value."""
    digits = _remove_group_separators(_remove_unit(get_stored_value(text), units), text, integer)
    if not _DECIMAL_NUMBER.fullmatch(digits):
        hint = (
            f"Write it in digits, such as 12 or 12 {units[0]}. No other unit is converted."
            if units
            else "Write it in digits only, such as 12."
        )
        raise _create_value_error(text, "is not a number", hint)
    number = float(digits.replace(",", "."))
    if integer and not number.is_integer():
        raise _create_value_error(text, "is not a whole number", f"Write {round(number)}.")
    return int(number) if number.is_integer() else number


def find_unit(text: str, units: tuple[str, ...]) -> str:
    """Return the longest of `units` that `text` ends in, or ""."""
    normalized = _normalize_signs(text)
    return max((unit for unit in units if normalized.endswith(_normalize_signs(unit))), key=len, default="")


def _create_value_error(text: LocatedString, predicate: str, hint: str) -> InputError:
    return create_input_error(f"{describe_value(text)} {predicate}.", text.location, hint, code="invalid-value")


def _normalize_signs(text: str) -> str:
    normalized = unicodedata.normalize("NFKC", text.translate(_SIGN_VARIANTS)).casefold()
    return normalized.replace("° ", "°")


def _remove_unit(text: str, units: tuple[str, ...]) -> str:
    text = _normalize_signs(text)
    for _ in range(2):  # a unit may have two parts, as “°” and “F” do
        text = text.removesuffix(_normalize_signs(find_unit(text, units))).rstrip()
    return text


def _remove_group_separators(digits: str, source: LocatedString, integer: bool) -> str:
    if match := _GROUPED_INTEGER.fullmatch(digits):
        separator, has_more_groups = match["separator"], bool(match["more_groups"])
        if not has_more_groups and separator == ("." if integer else ","):
            message = f"In {describe_value(source)}, the “{separator}” could mark thousands or decimals."
            hint = f"Write {digits.replace(separator, '')} or {float(digits.replace(separator, '.')):g}."
            raise create_input_error(message, source.location, hint, code="ambiguous-number")
        return digits.replace(separator, "") if has_more_groups or separator != "." else digits
    if re.fullmatch(r"[-+]?\d{1,3}(,\d{3})+\.\d+", digits):
        return digits.replace(",", "")
    if re.fullmatch(r"[-+]?\d{1,3}([. ]\d{3})+,\d+", digits):
        return digits.replace(".", "").replace(" ", "")
    return digits
