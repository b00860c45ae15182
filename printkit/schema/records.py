"""Reads validated records from a data file, a spreadsheet or a filled PDF form."""

import os
from collections.abc import Iterator
from itertools import islice
from pathlib import Path
from typing import Any

from printkit.core import limits
from printkit.core.diagnostics import (
    UNKNOWN_LOCATION,
    DiagnosticCollector,
    SourceLocation,
    create_input_error,
    find_close_match,
    format_suggestion,
)
from printkit.core.located import ImageReference, LinkedRecord, LocatedDict, LocatedString, get_location
from printkit.core.scalars import describe_value, get_stored_value
from printkit.formats.data_files import read_data
from printkit.formats.suffixes import SPREADSHEET_SUFFIXES
from printkit.runtime.files import SandboxedDirectory, open_project_directory
from printkit.schema.field_paths import FieldPath, build_nested_record, iter_columns, resolve_field_path
from printkit.schema.model import Schema
from printkit.schema.validation import RecordValidator, create_unknown_key_limit_error
lazy from printkit.formats.spreadsheet.worksheet import Worksheet, read_matching_worksheets
lazy from printkit.schema.form_records import read_form_records


def create_blank_record(schema: Schema) -> LocatedDict:
    """Return a record of `schema` in which every value is blank."""
    validator = _create_validator(schema, DiagnosticCollector(), Path())
    return validator.validate_record(None, schema, UNKNOWN_LOCATION, enforce_required=False)


def validate_record(value: Any, schema: Schema, diagnostics: DiagnosticCollector, directory: Path) -> LocatedDict:
    """Return `value` as a record of `schema`, with file names relative to `directory`.

    An invalid value is reported to `diagnostics`, and becomes a blank.
    """
    return _create_validator(schema, diagnostics, directory).validate_record(value, schema, get_location(value))


def read_records(path: Path, schema: Schema, diagnostics: DiagnosticCollector) -> list[LocatedDict]:
    """Return the records of `schema` at `path`, with errors in `diagnostics`. An unreadable file gives none."""
    location, suffix = SourceLocation(str(path)), path.suffix.lower()
    iter_values = (
        read_form_records if suffix == ".pdf" else _iter_rows if suffix in SPREADSHEET_SUFFIXES else _iter_documents
    )
    with diagnostics.collect_errors():
        values = list(islice(iter_values(path, schema, diagnostics), limits.MAX_RECORDS + 1))
        if len(values) > limits.MAX_RECORDS:
            message = f"This file has more than the limit of {limits.MAX_RECORDS:,} entries."
            raise create_input_error(message, location, "Split it.", code="limit-exceeded")
        validator = _create_validator(schema, diagnostics, path.parent)
        records = [
            validator.validate_record(value, schema, get_location(value, location)._replace(field=""))
            for value in values
        ]
        if not records and all(diagnostic.severity != "error" for diagnostic in diagnostics.diagnostics):
            message = f"There is no {schema.name} in this file yet, so a blank one is used."
            diagnostics.add_warning(message, location, code="empty-file")
        return records or [create_blank_record(schema)]
    return []


def find_pack_root(directory: Path) -> Path:
    """Return the root of the pack that contains `directory`, or else `directory` itself."""
    resolved = directory.resolve()
    for level_count, ancestor in enumerate((resolved, *resolved.parents)):
        if (ancestor / "pack.yaml").is_file():
            return Path(os.path.normpath(directory.joinpath(*[".."] * level_count)))
    return directory


def _create_validator(schema: Schema, diagnostics: DiagnosticCollector, directory: Path) -> RecordValidator:
    linked_records: dict[tuple[Path, Schema], list[LocatedDict]] = {}

    def resolve_file(name: LocatedString) -> Path:
        root = find_pack_root(directory)
        if not (root / "pack.yaml").is_file():
            return open_project_directory(directory).resolve_path(name, name.location)
        return SandboxedDirectory(root).resolve_path(name, name.location, os.path.relpath(directory, root))

    def read_linked_record(name: LocatedString, linked_schema: Schema) -> LocatedDict:
        path = resolve_file(name)
        if (path, linked_schema) not in linked_records:
            linked_records[path, linked_schema] = read_records(path, linked_schema, diagnostics)
        return _create_linked_record(name, linked_records[path, linked_schema], linked_schema)

    return RecordValidator(schema, diagnostics, resolve_file, read_linked_record)


def _create_linked_record(name: LocatedString, records: list[LocatedDict], schema: Schema) -> LinkedRecord:
    if len(records) > 1:
        message = f"“{name}” has {len(records)} entries, and only one can be linked."
        raise create_input_error(
            message, name.location, f"Move this {schema.name} to its own file.", code="invalid-value"
        )
    source = records[0] if records else create_blank_record(schema)
    record = LinkedRecord(source)
    record.location, record.file_name = source.location, name
    return record


def _iter_documents(path: Path, schema: Schema, diagnostics: DiagnosticCollector) -> Iterator[Any]:
    value = read_data(path, diagnostics=diagnostics, allow_multiple_documents=True)
    for document in filter(None, value) if isinstance(value, list) else [value]:
        if isinstance(document, LocatedDict):
            document.pop("$schema", None)  # an editor's reference to the JSON Schema
        yield document


def _iter_rows(path: Path, schema: Schema, diagnostics: DiagnosticCollector) -> Iterator[LocatedDict]:
    for sheet in read_matching_worksheets(path, diagnostics, lambda text: bool(resolve_field_path(text, schema))):
        paths = _resolve_headings(sheet, schema, diagnostics)
        for row in sheet if paths else ():
            entries = ((field_path, row[key]) for key, field_path in paths.items() if get_stored_value(row[key]))
            yield build_nested_record(entries, row.location, diagnostics)


def _resolve_headings(sheet: Worksheet, schema: Schema, diagnostics: DiagnosticCollector) -> dict[str, FieldPath]:
    paths: dict[str, FieldPath] = {
        key: path for key in sheet.header if (path := resolve_field_path(sheet.labels[key] or key, schema))
    }
    unknown_keys = [key for key in sheet.header if key not in paths]
    if unknown_keys and len(paths) <= 1 and any(resolve_field_path(row[sheet.header[0]], schema) for row in sheet[:50]):
        hint = f"Put the keys across the top, and each {schema.name} in a row under them."
        raise create_input_error("The keys run down a column.", sheet.header[0].location, hint, code="transposed-table")
    for key in unknown_keys[: limits.MAX_UNKNOWN_KEYS]:
        _report_unknown_column(key, sheet, schema, diagnostics)
    if len(unknown_keys) > limits.MAX_UNKNOWN_KEYS:
        raise create_unknown_key_limit_error(sheet.location)
    return paths


def _report_unknown_column(
    key: LocatedString, sheet: Worksheet, schema: Schema, diagnostics: DiagnosticCollector
) -> None:
    if sheet.labels[key]:
        headings = dict(iter_columns(schema))
        message = f"{describe_value(key)} is not one of the {schema.name} headings."
        code = "misspelled-key" if find_close_match(key, headings) else "unknown-key"
        diagnostics.add_error(message, key.location, format_suggestion(key, headings), code=code)
        return
    cell = next((row[key] for row in sheet if row[key]), key)
    subject = "This image" if isinstance(cell, ImageReference) else describe_value(cell)
    hint = "Give its column a heading, or move it. In a CSV file, put quotes around text that has a comma."
    location = cell.location._replace(field="")
    diagnostics.add_error(f"{subject} has no heading above it.", location, hint, code="missing-header")
