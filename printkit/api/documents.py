"""`build_document`."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Unpack
lazy import secrets

from printkit.api.options import (
    BindingOptions,
    InputOptions,
    OutputOptions,
    PackOption,
    PageImageOptions,
    StyleOptions,
    parse_destination,
    parse_options,
    parse_png_dpi,
)
from printkit.api.parameters import Option, StrPath, api_function, to_optional_path, to_path_list
from printkit.core.diagnostics import DiagnosticCollector, InputError, create_usage_error, mark_option
from printkit.formats.suffixes import YAML_SUFFIXES
from printkit.pipeline.results import BuildResult
lazy from printkit.api.components import parse_home_options
lazy from printkit.api.pack_outputs import build_component
lazy from printkit.config.pack import Pack, open_pack
lazy from printkit.core.located import LocatedDict
lazy from printkit.pipeline.context import PackContext
lazy from printkit.pipeline.conversion import convert_to_yaml
lazy from printkit.pipeline.documents import create_document, deal_document_records, read_document_records
lazy from printkit.pipeline.saving import save_result

MAX_RANDOM_SEED = 1_000_000


class DocumentOptions(OutputOptions, StyleOptions, BindingOptions, PageImageOptions, InputOptions, total=False):
    """The options of `build_document`. With `allow_invalid`, an invalid value is left blank and reported."""

    deal: Annotated[
        int | None, Option("--deal", "Players", "Deal a party by the game's rules.", minimum=0, metavar="PLAYERS")
    ]
    seed: Annotated[int | None, Option("--seed", "Seed", "The same seed deals the same party.", minimum=0)]
    layout_size: Annotated[
        str | None,
        Option(
            "--size",
            "Finished size",
            "Lay it out for this paper, such as a2, in place of the printer's. Add --fold tile to print it in pieces.",
            ("a3", "a2", "a1", "tabloid"),
            is_open=True,
            is_advanced=True,
        ),
    ]
    flatten: Annotated[
        bool | None, Option("--flatten", "No form fields", "Typeset the values in the page, with no form fields.")
    ]
    pack: PackOption
    allow_invalid: bool | None


@dataclass
class DocumentResult(BuildResult):
    """The result of `build_document`, with the `seed` of a dealt party."""

    seed: int | None = None


@api_function
def build_document(
    name: str,
    files: Annotated[
        StrPath | Sequence[StrPath] | None,
        Option("FILES", "Files", "YAML, JSON, TOML, a spreadsheet or a filled-in PDF. With none, the sheet is blank."),
    ] = None,
    **options: Unpack[DocumentOptions],
) -> DocumentResult:
    """Build the document, deck, box or standees `name` of a pack with `options`: blank, filled from `files`, or dealt.

    If the `output` option names a YAML file, the records are converted to that file instead.
    """
    paths, player_count, seed = to_path_list(files), options.get("deal"), options.get("seed")
    if (player_count and paths) or (seed is not None and not player_count):
        raise create_usage_error(f"Give files, or {mark_option('deal')} with or without {mark_option('seed')}.")
    pack, diagnostics = open_pack(to_optional_path(options.get("pack"))), DiagnosticCollector()
    is_component = name in (*pack.decks, *pack.boxes, *pack.standees) and name not in pack.documents
    if is_component and not paths and not player_count:
        result = _build_component(pack, name, options)
        return DocumentResult(result.files, result.diagnostics)
    if player_count:
        seed = secrets.randbelow(MAX_RANDOM_SEED) if seed is None else seed
        records = deal_document_records(pack, name, player_count, seed, diagnostics)
    else:
        records = read_document_records(pack, name, paths, diagnostics)
    output = to_optional_path(options.get("output"))
    if output and output.suffix.lower() in YAML_SUFFIXES:
        _reject_print_options(options)
        diagnostics.raise_errors()
        return DocumentResult([convert_to_yaml(pack, name, records, output)], diagnostics.diagnostics, seed)
    result = _build_records(pack, name, paths, records, diagnostics, options)
    return DocumentResult(result.files, result.diagnostics, seed)


def _build_component(pack: Pack, name: str, options: DocumentOptions) -> BuildResult:
    section = "decks" if name in pack.decks else "boxes" if name in pack.boxes else "standees"
    build_options = parse_options(options) if section == "decks" else parse_home_options(options)
    destination, png_dpi = parse_destination(options), parse_png_dpi(options)
    context = PackContext(pack, DiagnosticCollector())
    files = build_component(context, section, name, build_options)
    return save_result(BuildResult(files, context.diagnostics.diagnostics), destination, png_dpi)


def _build_records(
    pack: Pack,
    name: str,
    paths: Sequence[Path],
    records: Sequence[LocatedDict],
    diagnostics: DiagnosticCollector,
    options: DocumentOptions,
) -> BuildResult:
    build_options, destination, png_dpi = parse_options(options), parse_destination(options), parse_png_dpi(options)
    if options.get("allow_invalid") and records:
        try:
            result = create_document(pack, name, build_options, records)
        except InputError as error:
            raise InputError(*diagnostics.diagnostics, *error.diagnostics) from None
        result.diagnostics[:0] = diagnostics.diagnostics
    else:
        result = create_document(pack, name, build_options, records, diagnostics)
    stem = f"{name}-{_describe_sources(paths)}" if records else result.files[0].name
    return save_result(result.rename_for_fold(stem, build_options.fold), destination, png_dpi)


def _describe_sources(paths: Sequence[Path]) -> str:
    if not paths:
        return "party"
    return f"{paths[0].stem}-and-more" if len(paths) > 1 else paths[0].stem


def _reject_print_options(options: DocumentOptions) -> None:
    names = StyleOptions.__optional_keys__ | BindingOptions.__optional_keys__ | PageImageOptions.__optional_keys__
    if given := sorted(name for name, value in options.items() if name in names and value and value != "home"):
        raise create_usage_error(
            f"{mark_option('output')} names a YAML file, so {mark_option(given[0])} has no effect."
        )
