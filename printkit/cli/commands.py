"""Derives a Typer command from the signature of an API function."""

import gc
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass
from inspect import Parameter, Signature
from pathlib import Path
from typing import Annotated, Any

import typer

from printkit.api.parameters import ApiParameter, list_parameters
from printkit.cli.messages import print_errors
from printkit.core.diagnostics import InputError, UsageError
from printkit.runtime.session import get_session

DEFAULT_OUTPUT_DIRECTORY = Path("output")
_CLI_TYPES = frozendict(text=str, integer=int, number=float, boolean=bool, path=Path, pair=str, pairs=str)
_WatchOption = Annotated[bool, typer.Option("--watch", help="Build again whenever a source file is saved.")]


@dataclass(frozen=True)
class Command:
    """A command with the help text `summary`, and the parameters of the API `function` less those `excluded`.

    `run` is called with the parameters that the user gave, as keyword arguments, and prints the result.
    `extra_parameters` are annotations of flags that only the command line has.
    """

    summary: str
    function: Callable[..., Any]
    run: Callable[..., None]
    excluded: Collection[str] = ()
    extra_parameters: Sequence[tuple[str, Any]] = ()
    can_watch: bool = False


def create_callback(command: Command) -> Callable[..., None]:
    """Return a function whose signature declares `command` to Typer."""
    parameters = [
        parameter for parameter in list_parameters(command.function) if parameter.name not in command.excluded
    ]

    def run_command(*, watch: bool = False, **values: Any) -> None:
        for parameter in parameters:
            if parameter.value_type in ("pair", "pairs") and values[parameter.name]:
                values[parameter.name] = _parse_pairs(values[parameter.name], parameter)
        arguments = {name: value for name, value in values.items() if value is not None and value != []}
        if watch:
            _run_on_change(lambda: command.run(**arguments))
        else:
            command.run(**arguments)

    extras = [*command.extra_parameters, *([("watch", _WatchOption)] if command.can_watch else [])]
    declarations = [
        *map(_declare_parameter, parameters),
        *(Parameter(name, Parameter.KEYWORD_ONLY, default=None, annotation=annotation) for name, annotation in extras),
    ]
    run_command.__signature__ = Signature(declarations)  # type: ignore[attr-defined]
    run_command.__annotations__ = {declaration.name: declaration.annotation for declaration in declarations}
    run_command.__doc__ = command.summary
    return run_command


def _declare_parameter(parameter: ApiParameter) -> Parameter:
    option = parameter.option
    value_type: Any = _CLI_TYPES[parameter.value_type]
    if parameter.is_list or parameter.value_type in ("pair", "pairs"):
        value_type = list[value_type]
    if parameter.is_positional:
        metavar = f"{option.flags}..." if parameter.is_list else option.flags
        info = typer.Argument(metavar=metavar, help=option.help, show_default=False)
    else:
        info = typer.Option(*option.flags.split(), metavar=option.metavar, help=option.help, show_default=False)
    default = Parameter.empty if parameter.is_required else None
    annotation = Annotated[value_type if parameter.is_required else value_type | None, info]  # type: ignore[valid-type]
    return Parameter(parameter.name, Parameter.KEYWORD_ONLY, default=default, annotation=annotation)


def _parse_pairs(texts: Sequence[str], parameter: ApiParameter) -> dict[str, Any]:
    pairs: dict[str, Any] = {}
    for text in texts:
        key, separator, value = (part.strip() for part in text.partition("="))
        if not key or not separator:
            message = f"Write it as {parameter.option.metavar}, not “{text}”."
            raise typer.BadParameter(message, param_hint=parameter.option.flags)
        pairs[key] = value if parameter.value_type == "pair" else [*pairs.get(key, ()), *filter(None, [value])]
    return pairs


def _run_on_change(build: Callable[[], None]) -> None:
    session = get_session()
    while True:
        try:
            build()
        except InputError as error:
            if isinstance(error, UsageError) or not session.dependencies:
                raise
            print_errors(error)
        try:
            print("Watching for changes. Press Ctrl+C to stop.", flush=True)
            gc.collect()
            session.wait_for_change()
        except KeyboardInterrupt:
            return
