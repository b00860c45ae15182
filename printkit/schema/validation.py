"""Validates a user's record against a schema: reports every error, and returns a record with every field."""

import re
from collections.abc import Callable, Iterator, Mapping
from itertools import pairwise
from pathlib import Path
from typing import Any, NamedTuple

from printkit.core import limits
from printkit.core.diagnostics import (
    DiagnosticCollector,
    InputError,
    SourceLocation,
    create_input_error,
    find_close_match,
    format_suggestion,
)
from printkit.core.located import (
    BlankValue,
    ImageReference,
    LocatedDict,
    LocatedList,
    LocatedString,
    create_image_reference,
    get_location,
    join_field_path,
)
from printkit.core.scalars import (
    describe_value,
    find_unit,
    get_stored_value,
    normalize_text,
    parse_number,
    parse_yes_no,
)
from printkit.formats.value_tree import ValueBudget, create_located_dict, create_located_list, report_duplicate
from printkit.schema.model import Schema

_MAX_MEASURED_EXCESS = 5  # times the word limit


class _FieldEntry(NamedTuple):
    value: Any
    key_location: SourceLocation


class _TypedUnit(NamedTuple):
    unit_field: str
    unit: str
    text: LocatedString


def is_empty(value: object) -> bool:
    """Return whether `value` is None, blank text, or a collection of only such values."""
    if isinstance(value, Mapping):
        return all(map(is_empty, value.values()))
    if isinstance(value, list):
        return all(map(is_empty, value))
    return value is None or (isinstance(value, str) and not normalize_text(get_stored_value(value)))


def create_unknown_key_limit_error(location: SourceLocation) -> InputError:
    """Return the error for a file that exceeds MAX_UNKNOWN_KEYS at `location`."""
    message = f"More than {limits.MAX_UNKNOWN_KEYS} keys are unknown, so validation stops here."
    return create_input_error(message, location._replace(field=""), "Is this the right file?", code="unknown-key")


class RecordValidator:
    """Validates values within `root_schema`, and reports errors to `diagnostics`.

    `resolve_file` returns the path for a file name, and `read_linked_record` reads the record in a named file.
    """

    def __init__(
        self,
        root_schema: Schema,
        diagnostics: DiagnosticCollector,
        resolve_file: Callable[[LocatedString], Path],
        read_linked_record: Callable[[LocatedString, Schema], LocatedDict],
    ) -> None:
        self._root_schema = root_schema
        self._diagnostics = diagnostics
        self._resolve_file = resolve_file
        self._read_linked_record = read_linked_record
        self._budget = ValueBudget()
        self._unknown_key_count = 0
        self._pending_units: list[_TypedUnit] = []

    def validate_record(
        self, value: Any, schema: Schema, location: SourceLocation, enforce_required: bool = True
    ) -> LocatedDict:
        """Return `value`, at `location`, with every field of `schema`. `enforce_required` reports missing ones."""
        entries = self._match_keys(value, schema, location) if isinstance(value, Mapping) else {}
        if not (isinstance(value, Mapping) or is_empty(value)):
            message = f"Expected keys and their values here, but found {describe_value(value)}."
            keys = ", ".join(list(schema.fields)[:8])
            hint = f"Put each key on its own line, followed by a colon and a space. The keys include {keys}."
            self._diagnostics.add_error(message, location, hint, code="invalid-type")
            enforce_required = False
        record, outer_units, self._pending_units = create_located_dict(location), self._pending_units, []
        for name, field in schema.fields.items():
            entry, field_location = entries.get(name, (None, location))
            if not isinstance(entry, Mapping | list):  # a collection is located by its key
                field_location = get_location(entry, field_location)
            field_location = field_location._replace(field=join_field_path(location.field, name))
            if field.required and enforce_required and is_empty(entry):
                self._report_missing_field(field, field_location, value)
            record[LocatedString(name, field_location)] = self._validate_value(entry, field, field_location)
        self._validate_order(record, schema, entries)
        outer_units.extend(typed for typed in self._pending_units if not self._apply_unit(typed, record, schema))
        self._pending_units = outer_units
        return record

    def _match_keys(self, value: Mapping[str, Any], schema: Schema, location: SourceLocation) -> dict[str, _FieldEntry]:
        entries: dict[str, _FieldEntry] = {}
        for key, entry in value.items():
            name, key_location = schema.resolve_alias(key), get_location(key, _locate_child(location, key))
            if name is None:
                self._report_unknown_key(LocatedString(key, key_location), entry, schema)
            elif name in entries:
                report_duplicate(LocatedString(key, key_location), entries[name].key_location, self._diagnostics)
            else:
                entries[name] = _FieldEntry(entry, key_location)
        return entries

    def _validate_order(self, record: LocatedDict, schema: Schema, entries: Mapping[str, _FieldEntry]) -> None:
        names = [name for name in schema.ascending_fields if not isinstance(record[name], BlankValue)]
        for lower, higher in pairwise(names):
            if record[lower] > record[higher]:
                message = f"“{lower}” ({record[lower]}) is above “{higher}” ({record[higher]})."
                location = get_location(entries[lower].value, record.location)
                self._diagnostics.add_error(message, location, "Swap them.", code="invalid-value")

    def _apply_unit(self, typed: _TypedUnit, record: LocatedDict, schema: Schema) -> bool:
        """Set the unit field of `record`, or report a conflict. Return False if an outer record has that field."""
        name = typed.unit_field
        if name not in schema.fields:
            return False
        choice = schema.fields[name].resolve_alias(typed.unit)
        if choice and not record[name]:
            record[name] = LocatedString(choice, typed.text.location)
        elif choice and record[name] != choice:
            message = f"{describe_value(typed.text)} is in {choice}, but “{name}” is {record[name]}."
            hint = "Give all these values in one unit."
            self._diagnostics.add_error(message, typed.text.location, hint, code="unit-mismatch")
        return True

    def _report_missing_field(self, field: Schema, location: SourceLocation, parent: Any) -> None:
        siblings = parent.values() if isinstance(parent, Mapping) and "." in location.field else ()
        context = next((f" beside {describe_value(text)}" for text in siblings if isinstance(text, str) and text), "")
        hint = f"Choose from: {', '.join(field.choices[:20])}." if field.choices else "Add it."
        if field.choices and location.file.lower().endswith(".pdf"):
            hint = "Tick one of its boxes."
        message = f"“{field.name}” is required{context}."
        self._diagnostics.add_error(message, location, f"{field.help} {hint}".strip(), code="missing-key")

    def _report_unknown_key(self, key: LocatedString, entry: Any, schema: Schema) -> None:
        self._unknown_key_count += 1
        if self._unknown_key_count > limits.MAX_UNKNOWN_KEYS:
            raise create_unknown_key_limit_error(key.location)
        hint = format_suggestion(key, schema.fields)
        code = "misspelled-key" if find_close_match(key, schema.fields) else "unknown-key"
        if parents := list(_iter_parent_names(key, self._root_schema, "")):
            positions = " or ".join(f"under “{name}”" if name else "at the start of a line" for name in parents[:4])
            hint, code = f"It belongs {positions}: check its indentation.", "misplaced-key"
        elif is_empty(entry) and code == "unknown-key":
            hint += " If it is part of a text that has a comma, put that text in quotes."
        self._diagnostics.add_error(f"{describe_value(key)} is not a key here.", key.location, hint, code=code)

    def _validate_value(self, value: Any, schema: Schema, location: SourceLocation) -> Any:
        """An omitted or invalid value becomes a BlankValue."""
        self._budget.consume(location, 0)
        if schema.kind == "record":
            return self.validate_record(value, schema, location, enforce_required=not is_empty(value))
        if schema.kind == "list":
            return self._validate_list(value, schema, location)
        if schema.kind in ("number", "yes-no") and isinstance(value, str):
            value = get_stored_value(value)
        if schema.kind == "picture" and isinstance(value, ImageReference):  # embedded in a workbook
            return value
        if schema.kind == "file" and schema.item and isinstance(value, Mapping):
            record = self.validate_record(value, schema.item, location, enforce_required=not is_empty(value))
            if not is_empty(value):
                return record
        elif value is not None and value != "":
            with self._diagnostics.collect_errors():
                if text := _require_scalar(value, location):
                    return self._convert_scalar(text, schema)
        blank = BlankValue("", location)
        blank.help = schema.help
        return blank

    def _convert_scalar(self, text: LocatedString, schema: Schema) -> Any:
        if schema.kind == "number":
            number = _convert_number(text, schema)
            if schema.unit_field and (unit := find_unit(text, schema.units)):
                self._pending_units.append(_TypedUnit(schema.unit_field, unit, text))
            return number
        if schema.kind == "yes-no":
            return parse_yes_no(text)
        if schema.kind == "choice":
            if (choice := schema.resolve_alias(text)) is None:
                message, hint = (
                    f"{describe_value(text)} is not one of the choices.",
                    format_suggestion(text, schema.choices),
                )
                raise create_input_error(message, text.location, hint, code="invalid-value")
            return LocatedString(choice, text.location)
        if schema.kind == "picture":
            return create_image_reference(text, self._resolve_file(text))
        if schema.item:
            return self._read_linked_record(text, schema.item)
        _validate_text_length(text, schema, self._diagnostics)
        return text

    def _validate_list(self, value: Any, schema: Schema, location: SourceLocation) -> LocatedList:
        item_schema = schema.item
        assert item_schema
        entries = []
        for entry in split_list_entries(value, item_schema, location):
            if is_empty(entry):
                self._validate_value(entry, item_schema, location)  # it is dropped, but may have a misspelled key
            else:
                entries.append(entry)
        maximum = int(limits.MAX_LIST_ITEMS if schema.maximum is None else schema.maximum)
        self._validate_item_count(len(entries), maximum, schema, location)
        items = create_located_list(location)
        for index, entry in enumerate(entries[: max(maximum, limits.MAX_LIST_ITEMS)]):
            item_location = get_location(entry, location)._replace(field=join_field_path(location.field, index))
            items.append(self._validate_value(entry, item_schema, item_location))
        self._report_duplicate_items(items, schema)
        if schema.pad_rows or not items:
            # A blank row's path names its form fields, which are 0-based like a layout's indexes.
            for index in range(len(items), schema.blank_row_count):
                items.append(self._validate_value(None, item_schema, _locate_child(location, str(index))))
        return items

    def _validate_item_count(self, count: int, maximum: int, schema: Schema, location: SourceLocation) -> None:
        if count > maximum:
            message = f"“{schema.name}” has {count:,} entries, and the limit is {maximum:,}."
            self._diagnostics.add_error(message, location, f"Remove {count - maximum:,}.", code="limit-exceeded")
        elif 0 < count < (schema.minimum or 0):
            message = f"“{schema.name}” needs at least {schema.minimum} entries, and has {count}."
            hint = "Add more, or omit them all to get blank ones."
            self._diagnostics.add_error(message, location, hint, code="too-few-items")

    def _report_duplicate_items(self, items: LocatedList, schema: Schema) -> None:
        first_locations: dict[object, SourceLocation] = {}
        for item in items:
            location = get_location(item, items.location)
            if schema.pair_fields and all(pair := [item[name] for name in schema.pair_fields]):
                location, members = pair[0].location._replace(field=location.field), frozenset(pair)
                if len(members) == 1:
                    message = f"“{pair[0]}” is paired with itself."
                    self._diagnostics.add_error(message, location, "Change one of the two.", code="invalid-value")
                elif members in first_locations:
                    label = LocatedString(" and ".join(pair), location)
                    report_duplicate(label, first_locations[members], self._diagnostics, "The pair ")
                first_locations.setdefault(members, location)
            elif schema.unique and item != "":
                if repr(item) in first_locations:
                    report_duplicate(LocatedString(str(item), location), first_locations[repr(item)], self._diagnostics)
                first_locations.setdefault(repr(item), location)


def split_list_entries(value: Any, item_schema: Schema, location: SourceLocation) -> list[Any]:
    """Return the entries of the list `value`, at `location`.

    A string is split at separators, and a string entry fills the first field of a record `item_schema`.
    """
    if isinstance(value, str) and not isinstance(value, ImageReference):
        separators = r"[\n;,]" if item_schema.kind == "choice" else r"[\n;]"
        value = [LocatedString(part, location) for part in re.split(separators, value)]
    first_field = next(iter(item_schema.fields.values()), None)
    entries = []
    for entry in value if isinstance(value, list) else [] if value is None else [value]:
        if isinstance(entry, str) and first_field and first_field.kind == "text":
            record = create_located_dict(get_location(entry, location))
            record[first_field.name] = entry
            entry = record
        entries.append(entry)
    return entries


def _locate_child(location: SourceLocation, key: object) -> SourceLocation:
    return location._replace(field=join_field_path(location.field, key))


def _require_scalar(value: Any, location: SourceLocation) -> LocatedString:
    if not isinstance(value, Mapping | list):
        return LocatedString(normalize_text(str(value)), location)
    if not value:
        return LocatedString("", location)
    message = f"Expected one value here, but found {describe_value(value)}."
    hint = "If it is text that has a colon or starts with a bracket or a dash, put it in quotes."
    raise create_input_error(message, location, hint, code="invalid-type")


def _convert_number(text: LocatedString, schema: Schema) -> int | float:
    number = parse_number(text, schema.is_integer, schema.units)
    if schema.minimum is not None and number < schema.minimum:
        message, hint = f"{describe_value(text)} is too low.", f"The minimum is {schema.minimum:,}."
        raise create_input_error(message, text.location, hint, code="invalid-value")
    if schema.maximum is not None and number > schema.maximum:
        message, hint = f"{describe_value(text)} is too high.", f"The maximum is {schema.maximum:,}."
        raise create_input_error(message, text.location, hint, code="invalid-value")
    return number


def _validate_text_length(text: LocatedString, schema: Schema, diagnostics: DiagnosticCollector) -> None:
    """A text moderately over its word limit is kept, so that layout also reports how much of it fits."""
    if (word_count := len(text.split())) > schema.max_words:
        message = f"{describe_value(text)} has {word_count:,} words, and the limit is {schema.max_words:,}."
        hint = f"Cut at least {word_count - schema.max_words:,}."
        error = create_input_error(message, text.location, hint, code="word-limit")
        if word_count > _MAX_MEASURED_EXCESS * schema.max_words or len(text) > _get_max_length(schema):
            raise error
        diagnostics.extend(error.diagnostics)
    elif len(text) > _get_max_length(schema):
        message = f"{describe_value(text)} has {len(text):,} characters, and the limit is {_get_max_length(schema):,}."
        raise create_input_error(message, text.location, "Shorten it.", code="limit-exceeded")


def _get_max_length(schema: Schema) -> int:
    return schema.max_words * limits.MAX_CHARACTERS_PER_WORD


def _iter_parent_names(key: str, schema: Schema, name: str) -> Iterator[str]:
    """Yield the names of the records within `schema`, itself called `name`, that have the field `key`."""
    if schema.kind == "record" and schema.resolve_alias(key):
        yield name
    for field in schema.fields.values():
        yield from _iter_parent_names(key, field.item if field.kind == "list" and field.item else field, field.name)
