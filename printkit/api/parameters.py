"""Parameter metadata, from which the command line and the studio are derived, and the API's call wrapper."""

import gc
import os
from annotationlib import get_annotations
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from functools import wraps
from inspect import Parameter, signature
from pathlib import Path
from types import NoneType
from typing import Annotated, Any, Literal, NamedTuple, Union, Unpack, get_args, get_origin

from printkit.core.diagnostics import create_usage_error, mark_option
from printkit.runtime.dependencies import track_dependencies
from printkit.runtime.session import ReadOptions, cache_in_session, get_session

type StrPath = str | os.PathLike[str]
type ValueType = Literal["text", "integer", "number", "boolean", "path", "pair", "pairs"]


@dataclass(frozen=True)
class Option:
    """Describes an API parameter to the front ends, as `Annotated` metadata.

    `flags` are its space-separated command-line flags, or, for a positional parameter, its name in the usage line.
    `label` names its control in the studio. `choices` lists its usual values; `is_open` says that others are valid too.
    `is_advanced` keeps its control off the studio's first screen.
    """

    flags: str
    label: str
    help: str
    choices: Callable[[], Iterable[str]] | tuple[str, ...] = ()
    is_open: bool = False
    minimum: float | None = None
    maximum: float | None = None
    metavar: str | None = None
    is_advanced: bool = False

    def list_choices(self) -> list[str]:
        """Return the option's usual values."""
        return list(self.choices() if callable(self.choices) else self.choices)


class ApiParameter(NamedTuple):
    """One parameter of an API function. A "pair" is a mapping to strings, and "pairs" a mapping to lists of them."""

    name: str
    option: Option
    value_type: ValueType
    is_list: bool
    is_positional: bool
    is_required: bool


_SCALAR_TYPES: Mapping[object, ValueType] = frozendict(
    {str: "text", int: "integer", float: "number", bool: "boolean", StrPath: "path"}
)
_PYTHON_TYPES: Mapping[str, Any] = frozendict(
    text=str, integer=int, number=int | float, boolean=bool, path=str | os.PathLike | bytes, pair=Mapping, pairs=Mapping
)


@cache_in_session(max_entries=32)
def list_parameters(function: Callable[..., object]) -> Sequence[ApiParameter]:
    """Return the parameters of the API `function` that carry `Option` metadata."""
    parameters = []
    for name, annotation, declaration in _iter_declarations(function):
        if get_origin(annotation) is Annotated:
            value_annotation, option = get_args(annotation)
            value_type, is_list = _classify_annotation(value_annotation)
            is_positional = declaration.kind is Parameter.POSITIONAL_OR_KEYWORD
            is_required = is_positional and declaration.default is Parameter.empty
            parameters.append(ApiParameter(name, option, value_type, is_list, is_positional, is_required))
    return tuple(parameters)


def api_function[**P, Result](function: Callable[P, Result]) -> Callable[P, Result]:
    """Wrap `function` to validate its options, activate its `session`, and track the files that it reads.

    An option that is None counts as omitted, and a single value counts as a list of one.
    """

    @wraps(function)
    def call_in_session(*args: P.args, **kwargs: P.kwargs) -> Result:
        options = _validate_options(function, kwargs)
        session = options.pop("session", None) or get_session()
        root = options.get("root")
        read_options = ReadOptions(options.get("encoding"), options.get("include_hidden", False), root and Path(root))
        with session.activate(), _pause_collection(), track_dependencies() as dependencies:
            outer_options, session.read_options = session.read_options, read_options
            try:
                untyped_function: Callable[..., Result] = function
                return untyped_function(*args, **options)
            finally:
                session.read_options, session.dependencies = outer_options, dependencies

    return call_in_session


@contextmanager
def _pause_collection() -> Iterator[None]:
    """Nearly all of a build's objects live until it ends, so collecting garbage during it only adds to its time."""
    if not gc.isenabled():
        yield
        return
    gc.disable()
    try:
        yield
    finally:
        gc.enable()


def to_path_list(paths: StrPath | Sequence[StrPath] | None) -> list[Path]:
    """Return `paths`, which may be one path or None, as a list."""
    return [Path(paths)] if isinstance(paths, str | os.PathLike) else [Path(path) for path in paths or ()]


def to_optional_path(path: StrPath | None) -> Path | None:
    """Return `path` as a Path, unless it is None."""
    return None if path is None else Path(path)


def _iter_declarations(function: Callable[..., object]) -> Iterable[tuple[str, Any, Parameter]]:
    for name, declaration in signature(function).parameters.items():
        if get_origin(declaration.annotation) is Unpack:
            (typed_dict,) = get_args(declaration.annotation)
            yield from ((key, annotation, declaration) for key, annotation in get_annotations(typed_dict).items())
        else:
            yield name, declaration.annotation, declaration


def _classify_annotation(annotation: Any) -> tuple[ValueType, bool]:
    """Of a union, the last member other than None and bytes decides."""
    if get_origin(annotation) is Union:
        annotation = [member for member in get_args(annotation) if member not in (NoneType, bytes)][-1]
    if get_origin(annotation) is Mapping:
        return ("pair" if get_args(annotation)[-1] is str else "pairs"), False
    if get_origin(annotation) is Sequence:
        return _classify_annotation(get_args(annotation)[0])[0], True
    return _SCALAR_TYPES[annotation], False


def _validate_options(function: Callable[..., object], arguments: Mapping[str, Any]) -> dict[str, Any]:
    if unknown := arguments.keys() - {name for name, _, _ in _iter_declarations(function)}:
        raise TypeError(f"{function.__name__}() got an unexpected keyword argument {min(unknown)!r}")
    options = {name: value for name, value in arguments.items() if value is not None}
    for parameter in list_parameters(function):
        if parameter.name not in options:
            continue
        value = options[parameter.name]
        if parameter.is_list and isinstance(value, _PYTHON_TYPES[parameter.value_type]):
            value = options[parameter.name] = [value]
        for item in value if parameter.is_list else [value]:
            _validate_value(parameter, item)
    return options


def _validate_value(parameter: ApiParameter, value: Any) -> None:
    if not isinstance(value, _PYTHON_TYPES[parameter.value_type]):
        raise TypeError(f"{parameter.name} must be of type {parameter.value_type}, not {type(value).__name__}")
    minimum, maximum = parameter.option.minimum, parameter.option.maximum
    if (minimum is not None and not value >= minimum) or (maximum is not None and not value <= maximum):
        bounds = {"at least": minimum, "at most": maximum}
        expected = " and ".join(f"{words} {bound:,}" for words, bound in bounds.items() if bound is not None)
        raise create_usage_error(
            f"{mark_option(parameter.name)} must be {expected}, not {value}.", code="invalid-value"
        )
