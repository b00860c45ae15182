"""Typed declarations of the options that layout elements take."""

from collections.abc import Sequence
from typing import Any, Self

from printkit.core.content import Element
from printkit.core.converters import (
    Converter,
    Length,
    convert_boolean,
    convert_edges,
    convert_focus,
    convert_length,
    convert_text,
    create_choice_converter,
    create_multi_choice_converter,
    create_range_converter,
)
from printkit.core.diagnostics import SourceLocation

MAX_COUNT = 100


class ElementOption[Value](str):
    """The key of an option in a layout file, with the `converter` that yields its `Value`, and its `default`.

    It equals its key, so it indexes an element's options directly.
    """

    converter: Converter
    default: Value

    def __new__(cls, key: str, converter: Converter, default: Value) -> Self:
        """Declare the option `key`, which `converter` reads and which is `default` when unset."""
        option = super().__new__(cls, key)
        option.converter, option.default = converter, default
        return option

    def __reduce__(self) -> tuple[type[str], tuple[str]]:
        return str, (str(self),)  # converters are closures, and another process needs only the key


def accept_elements(value: Any, location: SourceLocation) -> Any:
    """Return `value` unchanged. Marks an option that holds elements, which the template expands."""
    return value


def accept_data(value: Any, location: SourceLocation) -> Any:
    """Return `value` unchanged. Marks an option that holds a list or a record, which its element validates."""
    return value


def declare_text(key: str, default: str = "") -> ElementOption[str]:
    """Declare the plain-text option `key`, which is `default` when unset."""
    return ElementOption(key, convert_text, default)


def declare_boolean(key: str, default: bool = False) -> ElementOption[bool]:
    """Declare the yes-or-no option `key`, which is `default` when unset."""
    return ElementOption(key, convert_boolean, default)


def declare_number(key: str, minimum: float, maximum: float, default: float = 0) -> ElementOption[float]:
    """Declare the option `key`, a number from `minimum` to `maximum` that is `default` when unset."""
    return ElementOption(key, create_range_converter(minimum, maximum), default)


def declare_integer[Default: int | None](
    key: str, minimum: int = 1, maximum: int = MAX_COUNT, *, default: Default
) -> ElementOption[int | Default]:
    """Declare the option `key`, an integer from `minimum` to `maximum` that is `default` when unset."""
    return ElementOption(key, create_range_converter(minimum, maximum, integer=True), default)


def declare_length(key: str) -> ElementOption[Length | None]:
    """Declare the length option `key`."""
    return ElementOption(key, convert_length, None)


def declare_point(key: str) -> ElementOption[tuple[float, float] | None]:
    """Declare the option `key`, a point in a box, as fractions of its width and height."""
    return ElementOption(key, convert_focus, None)


def declare_edges(key: str) -> ElementOption[tuple[Length, ...]]:
    """Declare the option `key`, which holds lengths for the top, right, bottom and left edges."""
    return ElementOption(key, convert_edges, ())


def declare_choice(key: str, choices: Sequence[str], default: str = "") -> ElementOption[str]:
    """Declare the option `key`, which is one of `choices`, or `default` when unset."""
    return ElementOption(key, create_choice_converter(*choices), default)


def declare_choices(key: str, choices: Sequence[str], default: tuple[str, ...] = ()) -> ElementOption[tuple[str, ...]]:
    """Declare the option `key`, which is any number of `choices`, or `default` when unset."""
    return ElementOption(key, create_multi_choice_converter(*choices), default)


def declare_data(key: str) -> ElementOption[Any]:
    """Declare the option `key`, which holds a list or a record."""
    return ElementOption(key, accept_data, None)


def declare_elements(key: str) -> ElementOption[Sequence[Element]]:
    """Declare the option `key`, which holds elements."""
    return ElementOption(key, accept_elements, ())
