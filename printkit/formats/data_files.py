"""Reads any data file as located values. The suffix selects the parser."""

from pathlib import Path

from printkit.core.diagnostics import DiagnosticCollector, SourceLocation, create_input_error
from printkit.formats.suffixes import SPREADSHEET_SUFFIXES, YAML_SUFFIXES
from printkit.formats.text import read_data_text
from printkit.formats.value_tree import LocatedValue
from printkit.formats.yaml_file import parse_yaml
lazy from printkit.formats.json_file import parse_json
lazy from printkit.formats.spreadsheet.worksheet import read_worksheet
lazy from printkit.formats.toml_file import parse_toml

DATA_SUFFIXES = (*YAML_SUFFIXES, ".json", ".toml", *SPREADSHEET_SUFFIXES)


def read_data(
    path: Path,
    sheet_name: str | None = None,
    diagnostics: DiagnosticCollector | None = None,
    allow_multiple_documents: bool = False,
) -> LocatedValue:
    """Parse the file at `path`. A spreadsheet gives the Worksheet `sheet_name`, or else its first.

    Recoverable errors go to `diagnostics`, or are raised if it is None.
    With `allow_multiple_documents`, YAML documents separated by "---" give a list.
    """
    suffix, collector = path.suffix.lower(), diagnostics or DiagnosticCollector()
    value: LocatedValue
    if suffix in YAML_SUFFIXES:
        value = parse_yaml(read_data_text(path, collector), str(path), collector, allow_multiple_documents)
    elif suffix == ".json":
        value = parse_json(read_data_text(path, collector), str(path), collector)
    elif suffix == ".toml":
        value = parse_toml(read_data_text(path, collector), str(path))
    elif suffix in SPREADSHEET_SUFFIXES:
        value = read_worksheet(path, sheet_name, collector)
    else:
        message = f"The suffix of “{path.name}” is not that of a data format."
        hint = f"Give it a name that ends in one of: {', '.join(DATA_SUFFIXES)}."
        raise create_input_error(message, SourceLocation(str(path)), hint, code="unsupported-format")
    if diagnostics is None:
        collector.raise_errors()
    return value
