"""Member access in expressions: by key or index, and never through Python attributes."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from typing import Any, NamedTuple

from printkit.core.diagnostics import format_suggestion
from printkit.core.located import BlankValue, LocatedString

_GROUP_INDEXES = frozendict(grouper=0, list=1)
_MAX_INDEX_DIGITS = 9


class ExpressionError(Exception):
    """An error in an expression, raised where its source location is not known."""

    def __init__(self, message: str, hint: str = "", *, code: str = "invalid-expression") -> None:
        super().__init__(message)
        self.message = message
        self.hint = hint
        self.code = code


class CompiledExpression(NamedTuple):
    """An expression's `evaluate` function, and the variables that it `references`."""

    evaluate: Callable[[Mapping[str, Any]], Any]
    references: frozenset[tuple[str, str]]  # each variable, paired with "" and with each field read from it


class AttributedString(LocatedString):
    """A string that also has `fields`, such as a result from a random table."""

    fields: Mapping[str, Any]


class ItemGroup(tuple[Any, list[Any]]):
    """One result of the `groupby` filter: the shared value, and the items that have it."""

    __slots__ = ()


class Scope:
    """The `variables` of an expression, as the container of a name that is Undefined."""

    __slots__ = ("variables",)

    def __init__(self, variables: Mapping[str, Any]) -> None:
        self.variables = variables


class Undefined:
    """The result of looking up a `key` that `container` does not have."""

    __slots__ = ("container", "key")

    def __init__(self, container: Any, key: Any) -> None:
        self.container = container
        self.key = key

    def __bool__(self) -> bool:
        raise self.create_error()

    def create_error(self) -> ExpressionError:
        """Return the error for using this value."""
        container, key = self.container, self.key
        if isinstance(container, Scope):
            message, hint = f"Nothing is called “{key}”.", format_suggestion(key, container.variables)
        elif isinstance(container, (Mapping, AttributedString)):
            keys = container.fields if isinstance(container, AttributedString) else container
            message, hint = f"There is no “{key}” here.", format_suggestion(str(key), map(str, keys))
        elif isinstance(container, (list, tuple)) and isinstance(key, int):
            message, hint = f"There is no item {key} in a list of {len(container)}.", "The first item has index 0."
        else:
            message = f"There is no “{key}” in {describe_value(container)}."
            hint = format_suggestion(str(key), _GROUP_INDEXES) if isinstance(container, ItemGroup) else ""
        return ExpressionError(message, hint, code="undefined-name")


def describe_value(value: Any) -> str:
    """Return a noun phrase for `value`, for use in an error message."""
    if isinstance(value, str):
        return f"the text “{value[:40]}”"
    if isinstance(value, (int, float)):
        return f"the value {value}"
    if isinstance(value, Mapping):
        return "a set of fields"
    if isinstance(value, (list, tuple)):
        return "a list"
    if callable(value):
        return "a function"
    return "an empty value" if value is None else "a value of this type"


def get_variable(variables: Mapping[str, Any], name: str) -> Any:
    """Return the value of `name` in `variables`, or Undefined, which the `default` filter can replace."""
    try:
        return variables[name]
    except KeyError:
        return Undefined(Scope(variables), name)


def get_member(container: Any, key: Any) -> Any:
    """Return the field or item `key` of `container`, or Undefined."""
    if type(container) is Undefined:
        return container
    if not isinstance(key, (str, int, float)):
        raise ExpressionError(f"A key or index cannot be {describe_value(key)}.", code="invalid-type")
    if isinstance(container, (dict, Mapping)):  # the test for dict is faster
        if key in container:
            return container[key]
        if isinstance(key, int) and str(key) in container:
            return container[str(key)]
    elif isinstance(container, AttributedString) and isinstance(key, str):
        with suppress(KeyError):
            return container.fields[key]
    elif isinstance(container, (list, tuple, str)):
        return _get_sequence_member(container, key)
    return Undefined(container, key)


def _get_sequence_member(sequence: list[Any] | tuple[Any, ...] | str, key: str | float) -> Any:
    if isinstance(key, str):
        if key.isdecimal() and len(key) <= _MAX_INDEX_DIGITS:
            key = int(key)
        elif isinstance(sequence, ItemGroup) and key in _GROUP_INDEXES:
            key = _GROUP_INDEXES[key]
        elif isinstance(sequence, BlankValue) and key == "help":
            return sequence.help
    if isinstance(key, int) and -len(sequence) <= key < len(sequence):
        return sequence[key]
    return Undefined(sequence, key)


def require_defined(value: Any) -> Any:
    """Return `value`, or raise ExpressionError if it is Undefined."""
    if type(value) is Undefined:
        raise value.create_error()
    return value
