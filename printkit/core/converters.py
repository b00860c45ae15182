"""Converters for layout option values, which come from a layout file or from an expression."""

import math
import re
from collections.abc import Callable
from itertools import takewhile
from typing import Any, NamedTuple

from printkit.core.diagnostics import InputError, SourceLocation, create_input_error, format_suggestion
from printkit.core.located import LocatedString
from printkit.core.units import MAX_LENGTH, parse_length

type Converter = Callable[[Any, SourceLocation], Any]

_LENGTH_TERM = re.compile(r"\s*([-+]?)\s*(-?[\d.]+(?:e-?\d+)?)\s*(%|[a-z]{2})?\s*")
_BOOLEANS = frozendict({"yes": True, "true": True, "on": True, "no": False, "false": False, "off": False, "": False})


class Length(NamedTuple):
    """A sum of absolute and relative terms, such as 50% - 3mm + 1em."""

    points: float = 0.0
    fraction: float = 0.0
    ems: float = 0.0

    def resolve(self, container_size: float, font_size: float) -> float:
        """Return the length in points, with percentages of `container_size` and ems of `font_size`."""
        return self.points + self.fraction * container_size + self.ems * font_size


class LiteralSize(Length):
    """A font size that a layout file states as a number. Unlike a computed size, it may be under 7 pt."""


class TextEffect(NamedTuple):
    """The lengths and the colour name of a text outline or shadow. With no lengths, there is no effect."""

    lengths: tuple[Length, ...] = ()
    color: str = ""


def convert_number(value: Any, location: SourceLocation) -> float:
    """Return `value`, a number or a percentage, as a float. Errors are reported at `location`."""
    number = _parse_float(value)
    if not abs(number) <= MAX_LENGTH:
        message = f"“{str(value).strip()}” is not a number from -{MAX_LENGTH:.0f} to {MAX_LENGTH:.0f}."
        raise _create_value_error(message, location)
    return number


def create_range_converter(minimum: float, maximum: float, integer: bool = False) -> Converter:
    """Return a converter that accepts numbers from `minimum` to `maximum`, and with `integer` only integers."""
    expected = f"a {'whole number' if integer else 'number'} from {minimum:g} to {maximum:g}"

    def convert_in_range(value: Any, location: SourceLocation) -> float:
        number = _parse_float(value)
        if not minimum <= number <= maximum or (integer and number % 1):
            raise _create_value_error(f"“{value}” is not {expected}.", location)
        return int(number) if integer else number

    return convert_in_range


def convert_length(value: Any, location: SourceLocation) -> Length:
    """Return `value` as a Length. Errors are reported at `location`."""
    text = str(value).lower()
    terms = _LENGTH_TERM.findall(text)
    if not terms or _LENGTH_TERM.sub("", text) or not all(sign for sign, _, _ in terms[1:]):
        raise _create_value_error(
            f"“{text}” is not a length.", location, "Write it like 3mm, 12pt, 1.5em or 50% - 3mm."
        )
    points = fraction = ems = 0.0
    for sign, digits, unit in terms:
        amount = convert_number(digits, location) * (-1 if sign == "-" else 1)
        if unit == "%":
            fraction += amount / 100
        elif unit == "em":
            ems += amount
        else:
            points += parse_length(f"{amount:f}{unit}", location)
    return Length(points, fraction, ems)


def convert_lengths(value: Any, location: SourceLocation) -> tuple[Length, ...]:
    """Return `value`, a list or a space-separated string, as Lengths. Errors are reported at `location`."""
    return tuple(convert_length(item, location) for item in (value if isinstance(value, list) else str(value).split()))


def convert_edges(value: Any, location: SourceLocation) -> tuple[Length, ...]:
    """Expand the one to four lengths in `value` to top, right, bottom and left. Errors are reported at `location`."""
    lengths = convert_lengths(value, location)
    if not 1 <= len(lengths) <= 4:
        hint = "The order is top, right, bottom, left."
        raise _create_value_error(f"“{value}” is not one to four lengths.", location, hint)
    if len(lengths) == 3:
        top, sides, bottom = lengths
        return top, sides, bottom, sides
    return (lengths * 4)[:4]


def convert_font_size(value: Any, location: SourceLocation) -> Length:
    """Return `value` as a Length: a LiteralSize if it is absolute. Errors are reported at `location`."""
    length = convert_length(value, location)
    return length if length.fraction or length.ems else LiteralSize(length.points)


def convert_focus(value: Any, location: SourceLocation) -> tuple[float, float]:
    """Return the point `value`, such as “30% 20%” or “top left”, as fractions. Errors are reported at `location`."""
    words = str(value).lower().replace(",", " ").replace("center", "centre").split()
    if words[:1] in (["top"], ["bottom"]) or words[1:] in (["left"], ["right"]):
        words = [*words, "centre"][1::-1] if len(words) <= 2 else []
    if 1 <= len(words) <= 2:
        x_word, y_word = [*words, "centre"][:2]
        x = {"left": 0, "centre": 0.5, "right": 1}.get(x_word, _parse_float(x_word))
        y = {"top": 0, "centre": 0.5, "middle": 0.5, "bottom": 1}.get(y_word, _parse_float(y_word))
        if 0 <= x <= 1 and 0 <= y <= 1:
            return x, y
    hint = "Write it like “30% 20%” (from the left and the top) or “top left”."
    raise _create_value_error(f"“{value}” is not a point in the box.", location, hint)


def create_effect_converter(min_count: int, max_count: int, example: str) -> Converter:
    """Return a converter for `min_count` to `max_count` lengths and an optional colour, written like `example`."""

    def convert_effect(value: Any, location: SourceLocation) -> TextEffect:
        words = convert_text(value, location).split()
        if words in (["none"], ["no"]):
            return TextEffect()
        lengths = convert_lengths(list(takewhile(lambda word: word[0] in "-.0123456789", words)), location)
        if not min_count <= len(lengths) <= max_count:
            raise _create_value_error(f"“{value}” is not a text effect.", location, f"Write it like “{example}”.")
        return TextEffect(lengths, LocatedString(" ".join(words[len(lengths) :]), location))

    return convert_effect


def convert_boolean(value: Any, location: SourceLocation) -> bool:
    """Return `value` as a boolean. Errors are reported at `location`."""
    if not isinstance(value, str):
        return bool(value)
    if (boolean := _BOOLEANS.get(value.strip().lower())) is None:
        raise _create_value_error(f"“{value}” is not yes or no.", location)
    return boolean


def convert_text(value: Any, location: SourceLocation) -> str:
    """Return the scalar `value` as a string. Errors are reported at `location`."""
    if isinstance(value, (dict, list)):
        message = "This value must be plain text, not a list or “key: value” pairs."
        raise create_input_error(message, location, code="invalid-type")
    return str(value)


def create_choice_converter(*choices: str) -> Converter:
    """Return a converter that accepts one of `choices`."""

    def convert_choice(value: Any, location: SourceLocation) -> str:
        choice = str(value).strip().lower().replace("center", "centre")
        if choice not in choices:
            hint = format_suggestion(choice, choices)
            raise _create_value_error(f"“{value}” is not one of the choices here.", location, hint)
        return choice

    return convert_choice


def create_multi_choice_converter(*choices: str) -> Converter:
    """Return a converter that accepts any space-separated combination of `choices`."""
    convert_choice = create_choice_converter(*choices)
    return lambda value, location: tuple(convert_choice(word, location) for word in str(value).split())


def _create_value_error(message: str, location: SourceLocation, hint: str = "") -> InputError:
    return create_input_error(message, location, hint, code="invalid-value")


def _parse_float(value: Any) -> float:
    """Return NaN, which fails every range check, if `value` is not a number."""
    text = str(value).strip()
    try:
        return float(text[:-1]) / 100 if text.endswith("%") else float(text)
    except ValueError:
        return math.nan
