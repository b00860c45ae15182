"""Records from a filled-in PDF form."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from pathlib import Path

from printkit.core.diagnostics import DiagnosticCollector, SourceLocation, create_input_error
from printkit.core.form_binding import TRACK_MARK, UNBOUND_MARK, split_record_prefix
from printkit.core.located import LocatedDict, LocatedString
from printkit.core.scalars import describe_value
from printkit.formats.pdf_form import read_form_fields
from printkit.schema.field_paths import FieldPath, build_nested_record, resolve_field_path
from printkit.schema.model import Schema


def read_form_records(path: Path, schema: Schema, diagnostics: DiagnosticCollector) -> Iterator[LocatedDict]:
    """Yield the unvalidated records of `schema` in the form `path`. Problems go to `diagnostics`."""
    fields_by_record: dict[int, dict[str, str | bool]] = defaultdict(dict)
    location = SourceLocation(str(path))
    for full_name, value in read_form_fields(path, diagnostics).items():
        record_number, name = split_record_prefix(full_name)
        if not name.startswith(UNBOUND_MARK):
            fields_by_record[record_number][name] = value
        elif value:
            message = f"Some ticked boxes are not part of the {schema.name} shape, so they are not carried over."
            diagnostics.add_warning(message, location, "Tick them again on the new sheet.", code="unbound-field")
    names = [name for fields in fields_by_record.values() for name in fields]
    if not names or 2 * sum(bool(resolve_field_path(name.partition("=")[0], schema)) for name in names) < len(names):
        hint = f"Fill in the blank {schema.name} sheet, or use the command that made this form."
        raise create_input_error(f"This form is not the {schema.name} sheet.", location, hint, code="wrong-form")
    for _, fields in sorted(fields_by_record.items()):
        yield _create_record(fields, schema, location, diagnostics)


def _create_record(
    fields: Mapping[str, str | bool], schema: Schema, form_location: SourceLocation, diagnostics: DiagnosticCollector
) -> LocatedDict:
    entries: list[tuple[FieldPath, LocatedString]] = []
    for target, text in _iter_assignments(fields):
        location = form_location._replace(field=target.replace("/", "."))
        if field_path := resolve_field_path(target, schema):
            entries.append((field_path, LocatedString(text, location)))
        else:
            message = f"{describe_value(text)} is in a field that the {schema.name} sheet lacks."
            diagnostics.add_error(message, location, "Clear it.", code="unknown-field")
    return build_nested_record(entries, form_location, diagnostics)


def _iter_assignments(fields: Mapping[str, str | bool]) -> Iterator[tuple[str, str]]:
    """Yield the path and text of each value that `fields` set."""
    track_counts: Counter[str] = Counter()
    for name, value in fields.items():
        target, track_mark, box_number = name.partition(TRACK_MARK)
        if not value:
            continue
        if isinstance(value, str):
            yield name, value
        elif track_mark and box_number.isdecimal():
            track_counts[target] += 1
        else:
            assignments = (assignment.partition("=") for assignment in name.split(";"))
            yield from ((target, text or "yes") for target, _, text in assignments)
    yield from ((target, str(count)) for target, count in track_counts.items())
