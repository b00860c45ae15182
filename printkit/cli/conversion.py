"""Converts command-line values without pydantic, which Typer would take 80 ms to load."""

from contextlib import suppress
from pathlib import Path
from typing import Any

from typer.core import TyperCommand


class _PlainConverter:
    def coerce(self, value: Any, param: Any, ctx: Any) -> Any:
        """Return `value` as the type of `param`. Typer handles other types, ranges and errors, in `ctx`."""
        convert = param.type_descriptor.item_type
        if value is None:
            return None
        if convert in (str, int, float, bool, Path) and param.min is None:
            with suppress(ValueError):
                return list(map(convert, value)) if isinstance(value, list | tuple) else convert(value)
        return type(param).get_runtime_param(param).coerce(value, param=param, ctx=ctx)


def use_plain_converter(parameters: list[Any]) -> list[Any]:
    """Return Typer's `parameters`, changed to convert their own values."""
    for parameter in parameters:
        parameter.get_runtime_param = _PlainConverter
    return parameters


class PlainCommand(TyperCommand):
    """A command whose parameters convert their own values."""

    def get_params(self, ctx: Any) -> list[Any]:
        """Return the parameters in `ctx`, including the help option."""
        return use_plain_converter(super().get_params(ctx))
