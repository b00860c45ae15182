"""Loads random tables from a file or a directory."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any, NamedTuple

from printkit.config.pack import MANIFEST_NAME, open_pack
from printkit.core.diagnostics import Diagnostic, DiagnosticCollector, SourceLocation, create_input_error
from printkit.core.located import LocatedString
from printkit.expressions.lookup import AttributedString
from printkit.formats.data_files import DATA_SUFFIXES, read_data
from printkit.formats.suffixes import SPREADSHEET_SUFFIXES
from printkit.random_tables.formatting import format_table
from printkit.random_tables.model import RandomTable, TableDefinitions, TableSetting, to_identifier
from printkit.random_tables.parser import TableParser
from printkit.random_tables.rolling import TableRoller
from printkit.random_tables.validation import validate_definitions
from printkit.runtime.files import SandboxedDirectory, list_directory
lazy from printkit.formats.markdown.project_files import MANUSCRIPT_SUFFIXES
lazy from printkit.formats.spreadsheet.grid import CellGrid, read_grids
lazy from printkit.formats.text import read_data_text
lazy from printkit.random_tables.importers.common import assign_table_names
lazy from printkit.random_tables.importers.foundry import convert_foundry_export, is_foundry_export
lazy from printkit.random_tables.importers.markdown_tables import read_markdown_tables
lazy from printkit.random_tables.importers.pasted_text import parse_pasted_tables, parse_plain_list
lazy from printkit.random_tables.importers.spreadsheet import convert_grid

_TEMPORARY_FILE_PREFIXES = (".", "~$")  # of editors and spreadsheet programs


class RandomTables:
    """A validated set of tables. Names and choices are case-insensitive, and omitted settings take their defaults."""

    def __init__(self, definitions: TableDefinitions, is_imported: bool = False) -> None:
        self.is_imported = is_imported  # from a book or a workbook, whose author may not expect several tables
        self._definitions = definitions
        self.settings: list[TableSetting] = list(definitions.settings.values())
        self.titles: dict[str, str] = {name: table.title for name, table in definitions.tables.items()}
        self.names: list[str] = list(self.titles)

    def get_title(self, name: str) -> str:
        """Return the title of the table `name`."""
        return self._definitions.get_table(name).title

    def get_diagnostics(self, name: str) -> list[Diagnostic]:
        """Return the diagnostics of importing the table `name`. Using a table that has errors raises them."""
        return self._definitions.deferred_diagnostics.get(to_identifier(name), [])

    def resolve_settings(self, settings: Mapping[str, str] | None = None) -> dict[str, str]:
        """Return every setting's choice: the one in `settings`, or else its default."""
        return self._definitions.resolve_choices(settings or {})

    def get_relevant_settings(self, name: str) -> list[str]:
        """Return the settings that affect the table `name`, directly or through tables that it draws from."""
        return self._definitions.find_reachable_settings(self._definitions.get_table(name))

    def roll_table(
        self, name: str, count: int, seed: int, settings: Mapping[str, str] | None = None
    ) -> list[AttributedString]:
        """Return `count` results of the table `name` for `seed` and `settings`, with emphasis marks and fields.

        There are fewer only if a table with `run out: stop` is exhausted.
        """
        values = self._definitions.get_setting_values(self.resolve_settings(settings))
        return TableRoller(self._definitions, seed, values).roll_results(self._definitions.get_table(name), count)

    def format_table(self, name: str, settings: Mapping[str, str] | None = None) -> dict[str, Any]:
        """Return the table `name` under `settings` as data for a layout.

        The keys are name, title, note, die, columns and rows. Each row has range, text, odds, chance and fields.
        """
        values = self._definitions.get_setting_values(self.resolve_settings(settings))
        return format_table(self._definitions.get_table(name), self._definitions, values)


def load_tables(path: Path, collector: DiagnosticCollector) -> RandomTables:
    """Load the file `path`, or every data file in that directory. Raise the errors in `collector` before use."""
    local_collector = DiagnosticCollector()
    contents: dict[Path, Any] = {}
    with local_collector.collect_errors():
        for file in _list_table_files(path) if path.is_dir() else [path]:
            with local_collector.collect_errors():
                contents[file] = _read_table_file(file, local_collector, is_named_directly=file == path)
    if isinstance(imported := contents.get(path), _ImportedTables):
        definitions = _parse_independent_tables(imported, path)
    else:
        definitions = _parse_definitions(contents, path, local_collector)
    collector.extend(local_collector.diagnostics)
    return RandomTables(definitions, isinstance(imported, _ImportedTables))


class _ImportedTables(NamedTuple):
    """Tables that do not refer to each other, and the diagnostics of reading them, both by name."""

    sources: dict[str, Any]
    diagnostics: Mapping[str, list[Diagnostic]] = frozendict()


def _parse_definitions(contents: dict[Path, Any], path: Path, collector: DiagnosticCollector) -> TableDefinitions:
    definitions = TableParser(collector).parse_files(contents)
    # Partly parsed tables would give spurious gaps and unknown names.
    if all(diagnostic.severity != "error" for diagnostic in collector.diagnostics):
        validate_definitions(definitions, collector)
        if not definitions.tables:
            message = "This file defines settings, but no tables."
            collector.add_error(message, SourceLocation(str(path)), code="no-tables")
    return definitions


def _parse_independent_tables(imported: _ImportedTables, path: Path) -> TableDefinitions:
    """The diagnostics of one table of a book or a workbook are reported only when that table is used."""
    definitions = TableDefinitions()
    for name, source in imported.sources.items():
        collector, key = DiagnosticCollector(), to_identifier(name)
        collector.extend(imported.diagnostics.get(name, ()))
        definitions.tables[key] = RandomTable(key, name, SourceLocation(str(path)))
        if source:
            definitions.tables |= _parse_definitions({path: {name: source}}, path, collector).tables
        definitions.deferred_diagnostics[key] = collector.diagnostics
    return definitions


def resolve_tables_path(path: Path) -> Path:
    """Return the tables directory if `path` is a pack, its manifest or a bundled pack's name, and else `path`."""
    if path.name.lower() == MANIFEST_NAME or not (path.suffix or path.exists()):
        path = open_pack(path).directory.root
    location = SourceLocation(str(path))
    if (path / "tables").is_dir():
        if not (path / "tables").resolve().is_relative_to(path.resolve()):
            message = "The tables/ directory links to a path outside this directory."
            raise create_input_error(message, location, "Copy the tables into it.", code="path-outside-root")
        return path / "tables"
    if (path / MANIFEST_NAME).exists():
        hint = "Put them in its tables/ directory."
        raise create_input_error("This pack has no random tables.", location, hint, code="no-tables")
    return path


def format_with_fields(text: str, fields: Mapping[str, str]) -> str:
    """Return `text`, followed by its non-empty `fields` in parentheses."""
    field_list = "; ".join(f"{name.replace('_', ' ')}: {value}" for name, value in fields.items() if value)
    return f"{text} ({field_list})" if field_list else str(text)


def _list_table_files(directory: Path) -> list[Path]:
    location = SourceLocation(str(directory))
    names = [
        name
        for name in sorted(list_directory(directory), key=str.casefold)
        if name.lower().endswith(DATA_SUFFIXES) and not name.startswith(_TEMPORARY_FILE_PREFIXES)
    ]
    if not names:
        hint = "A table is a YAML file or a spreadsheet."
        raise create_input_error("There are no tables in this directory.", location, hint, code="no-tables")
    return [SandboxedDirectory(directory).resolve_path(name, location) for name in names]


def _read_table_file(path: Path, collector: DiagnosticCollector, is_named_directly: bool) -> Any:
    suffix = path.suffix.lower()
    if suffix in SPREADSHEET_SUFFIXES:
        return _read_spreadsheet(path, collector, is_named_directly)
    if suffix not in DATA_SUFFIXES and suffix in MANUSCRIPT_SUFFIXES:  # a data file needs no Markdown parser
        return _ImportedTables(_read_manuscript_tables(path, collector))
    value = read_data(path, None, collector)
    return _ImportedTables(convert_foundry_export(value)) if suffix == ".json" and is_foundry_export(value) else value


def _read_spreadsheet(path: Path, collector: DiagnosticCollector, is_named_directly: bool) -> Any:
    """The first sheet is named after the file. In a directory, where names must be unique, it alone is read."""
    first_grid, *other_grids = grids = list(read_grids(path)) or [CellGrid(str(path))]
    location, other_names = SourceLocation(str(path)), [grid.sheet_name for grid in other_grids]
    if other_grids and is_named_directly:
        names = (LocatedString(name, location) for name in (path.stem, *other_names))
        sources = assign_table_names(zip(names, map(_convert_valid_grid, grids), strict=True))
        return _ImportedTables(
            sources, dict(zip(sources, (grid.diagnostics.diagnostics for grid in grids), strict=True))
        )
    if other_grids:
        message = f"Only the first sheet is read, not: {', '.join(other_names)}."
        collector.add_note(message, location, "Save each table in its own file.", code="skipped-sheet")
    source = _convert_valid_grid(first_grid)
    first_grid.diagnostics.raise_errors()
    collector.extend(first_grid.diagnostics.diagnostics)
    return source


def _convert_valid_grid(grid: CellGrid) -> dict[str, Any]:
    """Return an empty table if `grid` has errors, which stay in its diagnostics."""
    with grid.diagnostics.collect_errors():
        grid.diagnostics.raise_errors()
        return convert_grid(grid)
    return {}


def _read_manuscript_tables(path: Path, collector: DiagnosticCollector) -> dict[str, Any]:
    suffix = path.suffix.lower()
    text = "" if suffix == ".docx" else read_data_text(path, collector)
    is_plain_text = suffix == ".txt" and "|" not in text
    tables = {} if is_plain_text else read_markdown_tables(path)
    tables = tables or parse_pasted_tables(text, path, requires_die=suffix != ".txt")
    if not tables and suffix == ".txt":
        return parse_plain_list(text, path)
    if not tables:
        hint = "Head a table's first column with its die, such as d6, or name the die above a numbered list."
        raise create_input_error(
            "There are no dice tables in this file.", SourceLocation(str(path)), hint, code="no-tables"
        )
    return tables
