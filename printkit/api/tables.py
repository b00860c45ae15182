"""`roll_table` and `describe_tables`."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Annotated, Any, NamedTuple, Unpack
lazy import secrets

from printkit.api.documents import MAX_RANDOM_SEED
from printkit.api.options import InputOptions, OutputOptions, StyleOptions, parse_destination, parse_options
from printkit.api.parameters import Option, StrPath, api_function
from printkit.core.diagnostics import Diagnostic, DiagnosticCollector, SourceLocation, create_usage_error, mark_option
from printkit.core.located import LocatedString
from printkit.pipeline.results import BuildResult
lazy from printkit.pipeline.documents import create_roll_sheet
lazy from printkit.pipeline.saving import save_result
lazy from printkit.random_tables import RandomTables, format_with_fields, load_tables, resolve_tables_path

_MAX_LISTED_TABLES = 10
_SOURCE_HELP = "A file of tables, a directory of them, a pack, a Markdown book, pasted text or a Foundry export."

SourceArgument = Annotated[StrPath, Option("FILE", "Tables", _SOURCE_HELP)]
TableArgument = Annotated[str | None, Option("TABLE", "Table", "The table to roll on. Default: the first.")]


class TableOptions(InputOptions, total=False):
    """The options of `describe_tables`."""

    settings: Annotated[
        Mapping[str, str] | None,
        Option("--set", "Settings", "Choose a setting, such as night=yes.", metavar="NAME=CHOICE"),
    ]


class RollOptions(TableOptions, OutputOptions, StyleOptions, total=False):
    """The options of `roll_table`. The results are typeset if `typeset` or `output` is given."""

    count: Annotated[int | None, Option("--count -n", "Results", "How many results. Default: 1.", minimum=1)]
    seed: Annotated[int | None, Option("--seed", "Seed", "The same seed gives the same results.", minimum=0)]
    typeset: bool | None


@dataclass
class RollResult(BuildResult):
    """The `results` rolled on the table `title` with `seed`, and the `settings` that affect that table."""

    title: str = ""
    results: list[str] = field(default_factory=list)
    seed: int = 0
    settings: dict[str, str] = field(default_factory=dict)


class SettingDescription(NamedTuple):
    """A setting of a file's tables. `is_relevant` says whether it affects the described table."""

    name: str
    choices: list[str]
    default: str
    is_relevant: bool


class TableDescription(NamedTuple):
    """The `titles` and `settings` of a file's tables, and the table `name` with its die, rows and odds as `table`."""

    titles: dict[str, str]
    settings: list[SettingDescription]
    name: str
    table: dict[str, Any]
    diagnostics: list[Diagnostic]


@api_function
def roll_table(source: SourceArgument, table: TableArgument = None, **options: Unpack[RollOptions]) -> RollResult:
    """Roll on the table called `table` in `source`, with `options`."""
    is_typeset = options.get("typeset") or options.get("output")
    styles = sorted(
        name for name, value in options.items() if name in StyleOptions.__optional_keys__ and value != "home"
    )
    if styles and not is_typeset:
        message = f"{mark_option(styles[0])} is for the printed sheet: set {mark_option('output')} to a PDF's name."
        raise create_usage_error(message)
    tables, diagnostics = _load_tables(source)
    settings = tables.resolve_settings(options.get("settings"))
    name, count, seed = table or tables.names[0], options.get("count") or 1, options.get("seed")
    diagnostics.extend(_iter_import_notes(tables, name, source, is_default=not table))
    seed = secrets.randbelow(MAX_RANDOM_SEED) if seed is None else seed
    results: list[str] = [
        LocatedString(format_with_fields(result, result.fields), SourceLocation(str(source), field=f"result {number}"))
        for number, result in enumerate(tables.roll_table(name, count, seed, settings), 1)
    ]
    if len(results) < count:
        diagnostics.add_warning(f"The entries ran out after {len(results)} of {count} results.", code="table-exhausted")
    relevant_settings = {setting: settings[setting] for setting in tables.get_relevant_settings(name)}
    title, sheet = tables.get_title(name), BuildResult()
    if is_typeset:
        build_options, destination = parse_options(options), parse_destination(options)
        sheet = save_result(create_roll_sheet(title, results, seed, relevant_settings, build_options), destination)
    return RollResult(sheet.files, diagnostics.diagnostics + sheet.diagnostics, title, results, seed, relevant_settings)


@api_function
def describe_tables(
    source: SourceArgument, table: TableArgument = None, **options: Unpack[TableOptions]
) -> TableDescription:
    """List the tables and settings in `source`, and give the ranges and odds of `table` under `options`."""
    tables, diagnostics = _load_tables(source)
    name = table or _find_first_valid_table(tables, diagnostics)
    diagnostics.extend(_iter_import_notes(tables, name, source, is_default=not table))
    formatted = tables.format_table(name, tables.resolve_settings(options.get("settings")))
    rows = [row | {"text": format_with_fields(row["text"], row["fields"])} for row in formatted["rows"]]
    relevant_names = tables.get_relevant_settings(name)
    settings = [
        SettingDescription(setting.name, list(setting.choices), setting.default, setting.name in relevant_names)
        for setting in tables.settings
    ]
    return TableDescription(dict(tables.titles), settings, name, formatted | {"rows": rows}, diagnostics.diagnostics)


def _load_tables(source: StrPath) -> tuple[RandomTables, DiagnosticCollector]:
    diagnostics = DiagnosticCollector()
    tables = load_tables(resolve_tables_path(Path(source)), diagnostics)
    diagnostics.raise_errors()
    return tables, diagnostics


def _find_first_valid_table(tables: RandomTables, diagnostics: DiagnosticCollector) -> str:
    """An error in a book's first table must not prevent listing the others, so it becomes a warning."""
    for name in tables.names:
        errors = [diagnostic for diagnostic in tables.get_diagnostics(name) if diagnostic.severity == "error"]
        if not errors:
            return name
        diagnostics.extend(error._replace(severity="warning") for error in errors)
    return tables.names[0]


def _iter_import_notes(tables: RandomTables, name: str, source: StrPath, is_default: bool) -> Iterator[Diagnostic]:
    yield from tables.get_diagnostics(name)
    other_names = [other for other in tables.names if other != name]
    if is_default and tables.is_imported and other_names:
        listed = ", ".join(other_names[:_MAX_LISTED_TABLES]) + (", …" if len(other_names) > _MAX_LISTED_TABLES else "")
        message = f"Used “{tables.get_title(name)}”, one of {len(tables.names):,} tables."
        hint = f"To use another, give its name: {listed}."
        yield Diagnostic(message, SourceLocation(str(source)), hint, "note", code="other-tables")
