"""`check_input`."""

from dataclasses import replace
from pathlib import Path
from typing import Annotated, NamedTuple, Unpack

from printkit.api.detection import DetectedInput, classify_input
from printkit.api.options import (
    InputOptions,
    PackOption,
    PasswordOption,
    SessionOptions,
    SpineOption,
    StyleOptions,
    parse_options,
)
from printkit.api.parameters import Option, StrPath, api_function, to_optional_path
from printkit.core.diagnostics import (
    Diagnostic,
    DiagnosticCollector,
    SourceLocation,
    create_input_error,
    mark_option,
)
from printkit.pipeline.results import BuildResult
lazy from printkit.api.cards import create_deck_entry
lazy from printkit.api.pack_outputs import create_pack_outputs
lazy from printkit.cards import build_deck_pdfs, load_deck_file
lazy from printkit.config.pack import open_pack
lazy from printkit.formats.images import load_image
lazy from printkit.pipeline.documents import create_document, read_document_records
lazy from printkit.pipeline.manuscripts import build_manuscript
lazy from printkit.pipeline.options import BuildOptions
lazy from printkit.preflight.checks import run_preflight
lazy from printkit.preflight.requirements import PrintRequirements
lazy from printkit.random_tables import load_tables

_HOME_PPI, _PRESS_PPI = 150, 300
_SOURCE_OPTIONS = ("theme", "paper", "font", "fallback", "direction", "profile", "image_quality")
_SOURCE_HELP = "A pack, a homebrew file, a manuscript, a deck or a PDF. Default: the bundled game."


class CheckOptions(StyleOptions, InputOptions, total=False):
    """The options of `check_input`."""

    read_as: Annotated[
        str | None, Option("--as", "Read as", "Such as expedition, cards or tables. Default: the best fit.")
    ]
    password: PasswordOption
    interior: Annotated[
        StrPath | None,
        Option(
            "--interior",
            "Interior PDF",
            "The book that a cover PDF must fit. Default: NAME.pdf for NAME-cover.pdf.",
            is_advanced=True,
        ),
    ]
    spine: SpineOption
    pack: PackOption


class ResultCheckOptions(SessionOptions, total=False):
    """The `edition` or `shop`, and any `spine`, that the result passed to `check_result` was built for."""

    edition: str | None
    shop: str | None
    spine: str | None


class CheckResult(NamedTuple):
    """How the input was read, and its warnings and notes."""

    detected: DetectedInput
    diagnostics: list[Diagnostic]


@api_function
def check_input(
    source: Annotated[StrPath | None, Option("PATH", "File", _SOURCE_HELP)] = None, **options: Unpack[CheckOptions]
) -> CheckResult:
    """Find every problem in `source` under `options`, and write nothing. Raise InputError if any is an error."""
    path, pack_path = to_optional_path(source), to_optional_path(options.get("pack"))
    build_options, diagnostics = parse_options(options), DiagnosticCollector()
    detected = _resolve_kind(path, pack_path, options.get("read_as"))
    if (interior := to_optional_path(options.get("interior"))) and not (
        detected.kind == "pdf" and build_options.edition.shop
    ):
        message = f"{mark_option('interior')} is for checking a finished cover PDF, with {mark_option('shop')}."
        raise create_input_error(message, code="option-conflict")
    if path and detected.kind == "pdf":
        if name := next((name for name in _SOURCE_OPTIONS if options.get(name)), None):
            message = f"{mark_option(name)} has no effect on a finished PDF."
            raise create_input_error(message, hint="Leave it out.", code="option-conflict")
        requirements = replace(_create_requirements(build_options), interior=interior or _find_interior(path))
        run_preflight(path, requirements, diagnostics, options.get("password"))
    elif options.get("password"):
        message = f"{mark_option('password')} is for a finished PDF that is encrypted."
        raise create_input_error(message, hint="Leave it out.", code="option-conflict")
    else:
        if detected.kind in ("cards", "tables") and not options.get("read_as"):
            hint = f"If it is something else, set {mark_option('read_as')}."
            location = SourceLocation(str(path))
            diagnostics.add_note(f"This was read as {detected.kind}.", location, hint, code="input-kind-assumed")
        with diagnostics.collect_errors():
            _check_result(_build_input(path or Path(), detected, pack_path, build_options), build_options, diagnostics)
    diagnostics.raise_errors()
    return CheckResult(detected, diagnostics.diagnostics)


@api_function
def check_result(result: BuildResult, **options: Unpack[ResultCheckOptions]) -> list[Diagnostic]:
    """Return the diagnostics of `result`, and of the print checks on its PDFs for the edition or shop in `options`."""
    build_options, diagnostics = parse_options(options), DiagnosticCollector()
    _check_result(result, build_options, diagnostics, include_imposed=True)
    return diagnostics.diagnostics


def _resolve_kind(path: Path | None, pack_path: Path | None, read_as: str | None) -> DetectedInput:
    detected = classify_input(path, [pack_path]) if path else DetectedInput("pack", pack_path)
    if not read_as:
        return detected
    if detected.kind == "book" or (detected.kind == "pack" and path in (None, detected.pack)):
        message = f"{mark_option('read_as')} is for a data file or a filled-in PDF."
        raise create_input_error(message, hint="Leave it out.", code="option-conflict")
    name = read_as.lower()
    entry = open_pack(pack_path).documents.get(name)
    if name in ("cards", "tables") and not (entry and entry.schema_name):
        return DetectedInput("cards" if name == "cards" else "tables")
    return DetectedInput("record", pack_path, name)


def _build_input(path: Path, detected: DetectedInput, pack_path: Path | None, options: BuildOptions) -> BuildResult:
    diagnostics = DiagnosticCollector()
    match detected.kind:
        case "pack":
            return create_pack_outputs(open_pack(detected.pack), options, keep_documents=True)
        case "book":
            return build_manuscript(path, options, open_pack(pack_path) if pack_path else None)
        case "cards":
            return build_deck_pdfs(load_deck_file(path, create_deck_entry([path], {}), options, pack_path))
        case "record":
            pack = open_pack(detected.pack)
            records = read_document_records(pack, detected.document, [path], diagnostics)
            return create_document(pack, detected.document, options, records, diagnostics)
        case "image":
            load_image(path, SourceLocation(str(path)))
        case _:
            load_tables(path, diagnostics)
    return BuildResult([], diagnostics.diagnostics)


def _check_result(
    result: BuildResult, options: BuildOptions, diagnostics: DiagnosticCollector, *, include_imposed: bool = False
) -> None:
    diagnostics.extend(result.diagnostics)
    books = {f"{file.name}-cover": file.read_bytes() for file in result.files if file.document and file.document.facing}
    for file in result.files:
        if file.document or (include_imposed and file.suffix == ".pdf"):
            interior, is_facing = books.get(file.name), bool(file.document and file.document.facing)
            requirements = replace(
                _create_requirements(options),
                role="interior" if is_facing else "cover" if interior else "sheets",
                interior=interior,
                spine_margin=not is_facing,
            )
            found = DiagnosticCollector()
            run_preflight(file.read_bytes(), requirements, found)
            location = SourceLocation(f"{file.name}.pdf")
            diagnostics.extend(diagnostic._replace(location=location) for diagnostic in found.diagnostics)


def _find_interior(cover: Path) -> Path | None:
    interior = cover.with_name(cover.name.replace("-cover.", "."))
    return interior if interior != cover and interior.is_file() else None


def _create_requirements(options: BuildOptions) -> PrintRequirements:
    edition = options.edition
    return PrintRequirements(
        margin=edition.safe_margin,
        min_ppi=_PRESS_PPI if edition.shop else _HOME_PPI,
        ink_limit=edition.ink_limit if edition.color_mode == "cmyk" else None,
        shop=edition.shop,
        spine_width=options.spine_width,
    )
