"""Builds one document of a pack, blank or filled from records, and the sheet of rolled results."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path

from printkit.config.manifest_entries import DocumentEntry
from printkit.config.pack import Pack
from printkit.core.diagnostics import UNKNOWN_LOCATION, DiagnosticCollector, create_input_error
from printkit.core.located import LocatedDict
from printkit.formats.data_files import read_data
from printkit.pipeline.options import BuildOptions
from printkit.pipeline.results import BuildResult
from printkit.runtime.files import BUNDLED_DIRECTORY, SandboxedDirectory
lazy from printkit.display.items import DisplayDocument
lazy from printkit.pipeline.context import PackContext
lazy from printkit.pipeline.rendering import render_outputs
lazy from printkit.random_tables.dealing import deal_records
lazy from printkit.schema.binding import bind_record
lazy from printkit.schema.records import read_records, validate_record
lazy from printkit.templates.limits import MAX_LAYOUT_ELEMENTS

MAX_RECORDS = 500
_MAX_ELEMENTS_PER_RECORD = 4000
EDITABLE_DOCUMENT = "character"  # it changes during play, so it stays a form when filled
_BOUND_FOLDS = ("saddle", "signatures", "stack")


def read_document_records(
    pack: Pack, name: str, paths: Sequence[Path], diagnostics: DiagnosticCollector
) -> list[LocatedDict]:
    """Read `paths` as records for the document `name` of `pack`. An invalid value goes to `diagnostics`, left blank."""
    entry = pack.get_document(name)
    if paths and not entry.schema_name:
        message = f"The document “{name}” is not filled from a file."
        raise create_input_error(message, entry.layout.location, "Give it a “shape”.", code="missing-key")
    return [record for path in paths for record in read_records(path, pack.get_schema(entry.schema_name), diagnostics)]


def deal_document_records(
    pack: Pack, name: str, count: int, seed: int, diagnostics: DiagnosticCollector
) -> list[LocatedDict]:
    """Deal `count` records with `seed` for the document `name` of `pack`. Invalid values go to `diagnostics`."""
    rules = read_data(pack.directory.resolve_path("deal.yaml", UNKNOWN_LOCATION))
    schema = pack.get_schema(pack.get_document(name).schema_name)
    records = deal_records(rules, pack.data, count, seed)
    return [validate_record(record, schema, diagnostics, pack.directory.root) for record in records]


def create_document(
    pack: Pack,
    name: str,
    options: BuildOptions,
    records: Sequence[LocatedDict] = (),
    diagnostics: DiagnosticCollector | None = None,
    *,
    keeps_document: bool = True,
) -> BuildResult:
    """Build the document `name` of `pack` with `options`: filled from `records`, or else as a blank form.

    `diagnostics` holds the errors from reading the records, which are raised together with those of layout.
    Unless it `keeps_document` in the result, unchanged chapters come from the disk cache.
    """
    diagnostics, layout_diagnostics = diagnostics or DiagnosticCollector(), DiagnosticCollector()
    entry = pack.get_document(name)
    if len(records) > MAX_RECORDS:
        message = f"There are {len(records):,} records, and the limit is {MAX_RECORDS}."
        raise create_input_error(message, hint="Split the job.", code="limit-exceeded")
    with diagnostics.collect_errors():
        context = PackContext(pack, layout_diagnostics, keeps_items=keeps_document)
        document = layout_entry(context, entry, options, records)
    diagnostics.extend(layout_diagnostics.diagnostics)
    options.raise_errors(diagnostics)
    files = render_outputs(entry.output if records else get_blank_name(entry), document, options)
    result = BuildResult(files, diagnostics.diagnostics)
    return result if keeps_document else result.drop_documents()


def get_blank_name(entry: DocumentEntry) -> str:
    """Return the output name of the blank form of `entry`."""
    return f"{entry.output}-blank" if entry.samples else entry.output


def layout_entry(
    context: PackContext, entry: DocumentEntry, options: BuildOptions, records: Sequence[LocatedDict] = ()
) -> DisplayDocument:
    """Lay out the document `entry` in `context` with `options`, filled from `records`."""
    context.max_element_count = MAX_LAYOUT_ELEMENTS + _MAX_ELEMENTS_PER_RECORD * len(records)
    is_anthology = entry.anthology and records and options.fold in _BOUND_FOLDS
    definitions = context.load_definitions(entry.anthology if is_anthology else entry.layout, options)
    if not entry.schema_name:
        return context.layout_document(definitions, options, {})
    is_blank = not records
    is_editable = is_blank or (entry.name == EDITABLE_DOCUMENT and not options.fold)
    fillable = is_editable and not (options.flatten or options.edition.bleed or options.copy_count)
    records = list(records) or [context.blank[entry.name]]
    if fillable or is_blank:
        schema = context.pack.get_schema(entry.schema_name)
        records = [bind_record(record, schema, number) for number, record in enumerate(records, 1)]
    return context.layout_document(definitions, options, {"records": records}, fillable)


def create_roll_sheet(
    title: str, results: Sequence[str], seed: int, settings: Mapping[str, str], options: BuildOptions
) -> BuildResult:
    """Build a sheet with `options` that lists `results` under `title`, with the `seed` and `settings` of the roll."""
    context = PackContext(Pack(SandboxedDirectory(BUNDLED_DIRECTORY / "layouts")), DiagnosticCollector())
    variables = {"title": title, "results": list(results), "seed": seed, "settings": dict(settings)}
    document = context.layout_document(context.load_definitions("roll-sheet", options), options, variables)
    files = render_outputs("results", document, replace(options, fold=None))
    return BuildResult(files, context.diagnostics.diagnostics)
