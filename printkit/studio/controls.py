"""Derives the page's controls from the options of the API, and converts their values back to arguments."""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

import printkit
from printkit.api.cards import KINDS_BY_OPTION
from printkit.api.parameters import ApiParameter, list_parameters
from printkit.components import is_home_edition
from printkit.config.editions import EDITIONS, get_edition
from printkit.core.diagnostics import create_input_error, mark_option
from printkit.formats.data_files import DATA_SUFFIXES
from printkit.imposition.options import FOLDS_BY_OPTION
from printkit.pipeline.options import TILE
from printkit.studio.payloads import Json
from printkit.studio.targets import BuildTarget
from printkit.studio.workspace import Workspace

type Options = Mapping[str, Any]

# The studio sets these itself: the browser saves the result, the preview is the dry run, and the workspace is the root.
# "changed" compares with the last build that was written to disk, which a download is not.
SUPPLIED_OPTIONS = frozenset({"output", "output_directory", "dry_run", "root", "changed"})
# These add files to a download without changing the PDF, so a preview omits them.
EXPORT_OPTIONS = frozenset({"png", "images", "tts", "cut_file", "dpi"})
BOUND_KINDS = ("document", "record", "book")  # laid out as pages, which can then be imposed
CUTOUT_KINDS = ("box", "standees", "cutout")  # cut out at home, so they have only the home editions
_IMPOSER_ONLY_OPTIONS = frozenset({"password", "split_spreads", "squares", "square_size", "grid"})
_DOCUMENT_OPTIONS = frozenset({"deal", "seed", "fold", "numbered", "spine", "layout_size"})
_PRESS_OPTIONS = frozenset({"shop", "profile"})
_OMITTED_OPTIONS = frozendict(
    record={"deal", "seed"},
    deck=_DOCUMENT_OPTIONS,
    cutout={*_DOCUMENT_OPTIONS, *_PRESS_OPTIONS, "flip"},
    box=_PRESS_OPTIONS,
    standees=_PRESS_OPTIONS,
)
_FLAG = re.compile(r"--([\w-]+)")
_FILE_NAME_OPTIONS = frozenset({"font", "fallback", "theme", "layout", "back", "profile"})


def list_control_parameters(target: BuildTarget, options: Options) -> list[ApiParameter]:
    """Return the parameters that have an effect on `target`, given its other `options`."""
    parameters = {it.name: it for it in list_parameters(target.get_function())}
    if target.kind in BOUND_KINDS and options.get("fold") and not options.get("numbered"):
        for parameter in list_parameters(get_imposer(options)):
            if parameter.name not in _IMPOSER_ONLY_OPTIONS:
                parameters.setdefault(parameter.name, parameter)
    omitted = {*SUPPLIED_OPTIONS, *_OMITTED_OPTIONS.get(target.kind, ()), *(["pack"] if target.game else [])}
    if "layout_size" in parameters and options.get("fold") == TILE:  # laying out at a size beats scaling to it
        parameters.pop("size", None)
        _update_option(parameters, "layout_size", is_advanced=False)
    if target.kind in CUTOUT_KINDS:
        _update_option(parameters, "edition", choices=list_home_editions)
    return [
        parameter
        for name, parameter in parameters.items()
        if name not in omitted and not parameter.is_positional and _is_applicable(name, target, options)
    ]


def _update_option(parameters: dict[str, ApiParameter], name: str, **changes: Any) -> None:
    parameters[name] = parameters[name]._replace(option=replace(parameters[name].option, **changes))


def list_home_editions() -> list[str]:
    """Return the names of the editions that are printed at home."""
    return [name for name in EDITIONS if is_home_edition(get_edition(name))]


def get_imposer(options: Options) -> Callable[..., printkit.BuildResult]:
    """Return the API function that arranges finished pages for the fold of `options`."""
    return printkit.tile_pdf if options.get("fold") == TILE else printkit.impose_pdf


def _is_applicable(name: str, target: BuildTarget, options: Options) -> bool:
    """The API rejects an option that has no effect, so its control is hidden and its value is not sent."""
    kind = target.kind
    if kind == "cards" and name in KINDS_BY_OPTION:
        suffix = Path(target.file).suffix.lower()
        return ("pdf" if suffix == ".pdf" else "table" if suffix in DATA_SUFFIXES else "images") in KINDS_BY_OPTION[
            name
        ]
    is_folded = kind in (*BOUND_KINDS, "impose")
    fold = options.get("fold") or ("saddle" if kind == "impose" else None)
    is_press = bool(options.get("edition") == "press" or options.get("shop"))
    match name:
        case "flip" if is_folded:
            return fold not in (None, TILE)
        case "spine":
            return is_press and not fold
        case "dpi":
            return bool(options.get("png") or options.get("images"))
        case "seed" if kind == "document":
            return bool(options.get("deal"))
        case "cards" | "size" | "thickness" | "sleeves" if kind == "box":
            return not options.get("inner")
        case "profile":
            return is_press
        case "reverse_backs":
            return bool(options.get("manual_duplex"))
    return not is_folded or fold in FOLDS_BY_OPTION.get(name, [fold])


def describe_control(parameter: ApiParameter) -> Json:
    """Return the JSON from which the page builds the control for `parameter`."""
    option = parameter.option
    return {
        "name": parameter.name,
        "label": option.label,
        "help": _FLAG.sub(lambda match: f"“{match[1].replace('-', ' ').capitalize()}”", option.help),
        "type": parameter.value_type,
        "isList": parameter.is_list,
        "choices": option.list_choices(),
        "isOpen": option.is_open,
        "isAdvanced": option.is_advanced,
        "hasNegation": "/" in option.flags,
        "isExport": parameter.name in EXPORT_OPTIONS,
        "placeholder": option.metavar if parameter.value_type in ("pair", "pairs") else "",
        "minimum": option.minimum,
        "maximum": option.maximum,
    }


def parse_arguments(workspace: Workspace, parameters: Sequence[ApiParameter], options: Options) -> dict[str, Any]:
    """Convert the control values `options` to arguments for `parameters`. Paths must stay inside `workspace`."""
    arguments = {}
    for parameter in parameters:
        value = options.get(parameter.name)
        if value is None or value in ("", [], {}):
            continue
        if parameter.is_list:
            items = value if isinstance(value, list) else [value]
            arguments[parameter.name] = [_parse_value(workspace, parameter, item) for item in items]
        else:
            arguments[parameter.name] = _parse_value(workspace, parameter, value)
    return arguments


def _parse_value(workspace: Workspace, parameter: ApiParameter, value: Any) -> Any:
    try:
        match parameter.value_type:
            case "boolean":
                return bool(value)
            case "integer":
                return int(value)
            case "number":
                return float(value)
            case "pair":
                return {key: str(item) for key, item in dict(value).items()}
            case "pairs":
                return {key: list(map(str, items)) for key, items in dict(value).items()}
    except ValueError, TypeError:
        expected = {"integer": "a whole number", "number": "a number"}.get(parameter.value_type, "a list of pairs")
        message = f"{mark_option(parameter.name)} must be {expected}, not “{value}”."
        raise create_input_error(message, code="invalid-value") from None
    text = str(value)
    if parameter.name == "pack":
        return workspace.resolve_pack(text)
    if parameter.value_type == "path":
        return workspace.resolve_path(text)
    if parameter.name in _FILE_NAME_OPTIONS and Path(text).suffix:
        workspace.resolve_path(text)  # it may be a file's name or other text; only its confinement is checked
    return text
