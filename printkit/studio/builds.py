"""Builds a target by calling the API."""

from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from typing import Any, Literal, Self

import printkit
from printkit import BuildResult, Diagnostic, InputError, OutputFile
from printkit.api.imposition import find_fold_errors
from printkit.api.parameters import list_parameters
from printkit.core.diagnostics import create_input_error, mark_option
from printkit.pipeline.options import TILE
from printkit.runtime.files import list_directory
from printkit.studio.controls import (
    BOUND_KINDS,
    CUTOUT_KINDS,
    EXPORT_OPTIONS,
    Options,
    get_imposer,
    list_control_parameters,
    list_home_editions,
    parse_arguments,
)
from printkit.studio.messages import MessageFormatter
from printkit.studio.payloads import Json, get_field
from printkit.studio.targets import BuildTarget, find_document
from printkit.studio.workspace import Workspace

# "pages" leaves out the fold, "sheets" shows the PDF that a download gives, and "download" rejects invalid records.
type BuildMode = Literal["pages", "sheets", "download"]

MAX_ROLL_COUNT = 200


class TargetBuilder:
    """Builds `target` in `workspace`, with the values `options` of its controls, in the active session."""

    def __init__(self, workspace: Workspace, target: BuildTarget, options: Options) -> None:
        self.workspace = workspace
        self.target = target
        self.options = options

    @classmethod
    def from_request(cls, workspace: Workspace, body: Json) -> Self:
        """Return the builder in `workspace` for the `target` and `options` in `body`."""
        return cls(workspace, BuildTarget.from_request(body), get_field(body, "options", dict))

    def create_formatter(self) -> MessageFormatter:
        """Return a formatter that knows the labels of this target's options."""
        functions: tuple[Callable[..., object], ...] = (
            printkit.tile_pdf,
            printkit.impose_pdf,
            self.target.get_function(),
        )
        if self.target.kind == "calibration":
            functions += (printkit.save_printer_profile,)
        labels = {it.name: it.option.label for function in functions for it in list_parameters(function)}
        return MessageFormatter(
            self.workspace, labels | {"dry_run": "Cuts" if self.target.kind == "cards" else "Sheets"}
        )

    def get_source(self) -> Path:
        """Return the target's file or directory, or else its pack's directory."""
        if self.target.file:
            return self.workspace.resolve_path(self.target.file)
        return self.workspace.resolve_pack(self.target.game)

    def parse_arguments(self, **overrides: Any) -> dict[str, Any]:
        """Return the keyword arguments for the applicable options, with `overrides` in their place."""
        options = {**self.options, **overrides}
        arguments = parse_arguments(self.workspace, list_control_parameters(self.target, options), options)
        if arguments.get("shop"):
            arguments.pop("edition", None)  # a shop implies its own edition
        if self.target.kind in CUTOUT_KINDS and arguments.get("edition") not in list_home_editions():
            arguments.pop("edition", None)  # it was chosen for another document
        if self.target.file and "root" in _list_names(self.target.get_function()):
            arguments["root"] = self.workspace.get_project_root(self.get_source())
        return arguments

    def build_target(self, mode: BuildMode) -> BuildResult:
        """Build the target in memory, for `mode`."""
        is_unfolded = mode == "pages" and self.target.kind in BOUND_KINDS
        arguments = self.parse_arguments(fold=None) if is_unfolded else self.parse_arguments()
        if mode != "download":
            arguments = {name: value for name, value in arguments.items() if name not in EXPORT_OPTIONS}
            if self.target.kind in ("document", "record"):
                arguments["allow_invalid"] = True
        if arguments.keys() - _list_names(self.target.get_function()) - {"allow_invalid"}:
            return self._build_then_impose(arguments)
        return self._call_function(arguments)

    def _call_function(self, arguments: dict[str, Any]) -> BuildResult:
        target, function = self.target, self.target.get_function()
        match target.kind:
            case "document" | "record" | "deck" | "cutout":
                pack = self.workspace.resolve_pack(target.game)
                name = target.document or next(iter(printkit.describe_pack(pack).documents), "")
                return function(name, self._find_record_file(arguments), pack=pack, **arguments)
            case "tables":
                if arguments.get("count", 0) > MAX_ROLL_COUNT:
                    message = f"In the studio, {mark_option('count')} must be at most {MAX_ROLL_COUNT}."
                    raise create_input_error(message, code="limit-exceeded")
                return function(
                    self.get_source(), str(self.options.get("table") or "") or None, typeset=True, **arguments
                )
            case "impose" | "tile":
                return function(self._list_pdf_sources(), option_formatter=self._format_option, **arguments)
            case "calibration":
                return function(option_formatter=self._format_option, **arguments)
            case "box":
                return function(**arguments)
        return function(self.get_source(), **arguments)

    def _format_option(self, name: str, value: str | None) -> str:
        return self.create_formatter().format_text(mark_option(name, value))

    def _find_record_file(self, arguments: dict[str, Any]) -> Path | None:
        if self.target.file:
            return self.get_source()
        document = find_document(self.workspace, self.target)
        samples = document.samples if document and not arguments.get("deal") else ()
        return next((path for path in samples if path.stem == self.options.get("sample")), None)

    def _list_pdf_sources(self) -> list[Path]:
        source = self.get_source()
        names = list_directory(source) if source.is_dir() else []
        return [source / name for name in names if name.lower().endswith(".pdf")] or [source]

    def _build_then_impose(self, arguments: dict[str, Any]) -> BuildResult:
        """Apply options that only the imposer has, as `printkit impose` does to a built PDF."""
        imposer = get_imposer(arguments)
        imposer_names, own_names = _list_names(imposer), _list_names(self.target.get_function())
        page_names = {*own_names, "allow_invalid"} - {"fold", "flip"}
        page_arguments = {name: value for name, value in arguments.items() if name in page_names}
        if arguments["fold"] != TILE:
            page_arguments |= {"fold": arguments["fold"], "reading_order": True}
        result = self._call_function(page_arguments)
        pages = _get_whole_document(result)
        sheet_arguments = {name: value for name, value in arguments.items() if name in imposer_names}
        defaults = {} if arguments["fold"] == TILE else _get_fold_defaults(pages)
        if arguments.get("shop") or arguments.get("edition") == "press":
            defaults |= {"no_profile": True, "marks": True}
        sheets = imposer(pages.content, option_formatter=self._format_option, **defaults | sheet_arguments)
        prefix = f"document-{'tiles' if arguments['fold'] == TILE else arguments['fold']}"
        stem = pages.name.removesuffix("-print")
        files = [replace(file, name=f"{stem}-print{file.name.removeprefix(prefix)}") for file in sheets.files]
        images = [file for file in result.files if file.suffix != ".pdf"]
        return BuildResult([*files, *images], result.diagnostics + sheets.diagnostics)

    def describe_deck(self) -> printkit.DeckDescription:
        """Describe all the cards of the target, whichever are selected."""
        if self.target.kind != "cards":
            raise create_input_error(f"“{self.target.kind}” is not a deck.", code="invalid-value")
        return printkit.describe_deck(self.get_source(), **self.parse_arguments(only=None))

    def find_fold_errors(self, pages: OutputFile | None = None) -> dict[str, Diagnostic]:
        """Return why each unusable fold cannot hold the target's unfolded `pages`, which are built if not given."""
        arguments = self.parse_arguments(fold=None)
        fold_option = next(it.option for it in list_parameters(self.target.get_function()) if it.name == "fold")
        folds = [fold for fold in fold_option.list_choices() if fold != TILE]
        sheet_arguments: dict[str, Any] = {
            name: arguments[name] for name in ("paper", "password", "pages", "true_size") if name in arguments
        }
        sources: bytes | list[Path]
        if self.target.kind == "impose":
            sources = self._list_pdf_sources()
        elif arguments.get("edition") == "large-print":
            reason = Diagnostic("Folding would make the large print small again.", code="option-conflict")
            return dict.fromkeys(fold_option.list_choices(), reason)
        else:
            pages = pages or self.build_target("pages").files[0]
            sources, sheet_arguments = pages.content, _get_fold_defaults(pages) | sheet_arguments
        errors = {fold: it.diagnostics[0] for fold, it in find_fold_errors(sources, folds, **sheet_arguments).items()}
        return errors if len(errors) < len(folds) or self.target.kind != "impose" else {}  # the PDF itself is at fault

    def check_output(self) -> list[Diagnostic]:
        """Return the diagnostics of the print checks: on the source if it is a finished PDF, else on the download."""
        arguments = self.parse_arguments()
        try:
            if self.target.kind == "impose":
                shop, password = str(self.options.get("shop") or "") or None, arguments.get("password")
                return printkit.check_input(self.get_source(), shop=shop, password=password).diagnostics
            result = self.build_target("download")
        except InputError as error:
            return list(error.diagnostics)
        return printkit.check_result(
            result, **{name: arguments[name] for name in ("shop", "edition", "spine") if name in arguments}
        )


def _get_whole_document(result: BuildResult) -> OutputFile:
    pages, *others = (file for file in result.files if file.suffix == ".pdf")
    if others:
        message = "The press edition has a separate cover, so it cannot be folded with these options."
        raise create_input_error(message, hint=f"Choose {mark_option('edition', 'home')}.", code="option-conflict")
    return pages


def _get_fold_defaults(pages: OutputFile) -> dict[str, Any]:
    document = pages.document
    return {"true_size": document.true_size, "keep_last": 2 if document.covers else 0} if document else {}


def _list_names(function: Callable[..., object]) -> set[str]:
    return {parameter.name for parameter in list_parameters(function)}
