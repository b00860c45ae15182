"""Parses shapes.yaml into schemas."""

import re
from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any

from printkit.core import limits
from printkit.core.diagnostics import (
    UNKNOWN_LOCATION,
    DiagnosticCollector,
    SourceLocation,
    create_input_error,
    format_suggestion,
)
from printkit.core.located import LocatedDict, LocatedString, get_location, normalize_key
from printkit.core.scalars import describe_value, normalize_text, parse_number, parse_yes_no
from printkit.formats.data_files import read_data
from printkit.schema.model import FieldKind, Schema

# From the key of each enclosing field with `for` to the name and data of its current entry.
type LoopScope = Mapping[str, tuple[str, Any]]

COMMON_OPTIONS = ("type", "label", "help", "example", "required", "for", "aliases")
OPTIONS_BY_KIND: Mapping[FieldKind, tuple[str, ...]] = {
    "text": ("words",),
    "number": ("min", "max", "whole", "units", "unit_field"),
    "yes-no": (),
    "choice": ("choices", "choice_aliases"),
    "picture": (),
    "file": ("shape",),
    "record": ("fields", "rising"),
    "list": ("item", "min", "max", "rows", "pad", "unique", "pairs"),
}
_DEFINING_OPTIONS = {"record": "fields", "list": "item", "choice": "choices", "file": "shape"}
_PLACEHOLDER = re.compile(r"\{([\w.-]+)\}")
_MAX_LINK_DEPTH = 4


def load_schemas(path: Path, data: Mapping[str, Any]) -> dict[str, Schema]:
    """Return the schemas in the file at `path` by name. Choices and repeated fields may refer to the pack's `data`."""
    sources = _require_mapping(read_data(path) or LocatedDict(), SourceLocation(str(path)))
    loader = _SchemaLoader(sources, data)
    for name in sources:
        with loader.diagnostics.collect_errors():
            loader.load_named_schema(name)
    loader.diagnostics.raise_errors()
    return {str(name): loader.schemas[name] for name in sources}


class _SchemaLoader:
    def __init__(self, sources: Mapping[str, Any], data: Mapping[str, Any]) -> None:
        self.diagnostics = DiagnosticCollector()
        self.schemas: dict[str, Schema] = {}
        self._sources = sources
        self._data = data
        self._loading_stack: list[str] = []
        self._field_count = 0

    def load_named_schema(self, name: str) -> Schema:
        """Return the top-level schema `name`, parsing it on first use."""
        location = get_location(name)
        if name not in self._sources:
            hint = format_suggestion(name, self._sources)
            raise create_input_error(f"There is no shape “{name}”.", location, hint, code="unknown-shape")
        if name in self._loading_stack or len(self._loading_stack) >= _MAX_LINK_DEPTH:
            message = f"Links to “{name}” form a cycle, or a chain of more than {_MAX_LINK_DEPTH} shapes."
            raise create_input_error(message, location, code="circular-reference")
        if name not in self.schemas:
            self._loading_stack.append(name)
            try:
                schema = self._parse_schema(name, self._sources[name], {})
            finally:
                self._loading_stack.pop()
            if schema.kind != "record":
                raise create_input_error(f"The shape “{name}” needs “fields”.", location, code="missing-key")
            _check_field_count(_count_fields(schema), location)
            _validate_unit_fields(schema, {})
            self.schemas[name] = schema
        return self.schemas[name]

    def _parse_schema(self, name: str, source: Any, scope: LoopScope) -> Schema:
        self._field_count += 1
        _check_field_count(self._field_count, get_location(self._loading_stack[0]))
        kind, options = self._parse_options(source)
        schema, location = self._parse_constraints(name, kind, options, scope), get_location(source)
        if kind in _DEFINING_OPTIONS and _DEFINING_OPTIONS[kind] not in options:
            raise create_input_error(f"A {kind} needs “{_DEFINING_OPTIONS[kind]}”.", location, code="missing-key")
        if kind == "record":
            fields, aliases = self._parse_fields(_require_mapping(options["fields"]), scope)
            schema = replace(schema, fields=fields, aliases=aliases)
        elif kind == "list":
            schema = replace(schema, item=self._parse_schema(name, options["item"], scope))
        elif kind == "file":
            linked_schema = self.load_named_schema(_require_text(options["shape"]))
            _check_field_count(self._field_count + _count_fields(linked_schema), location)
            schema = replace(schema, item=linked_schema)
        elif kind == "choice":
            schema = self._add_choices(schema, options)
        _validate_constraints(schema, location)
        return _attach_example(schema, options["example"]) if options.get("example") else schema

    def _parse_options(self, source: Any) -> tuple[FieldKind, dict[str, Any]]:
        """Return the field's kind, and its valid options under their canonical names."""
        entries = _require_mapping(source or {})
        values = {normalize_key(key): value for key, value in entries.items()}
        implied_kind = next((kind for kind, option in _DEFINING_OPTIONS.items() if option in values), "text")
        type_name = _require_text(values.get("type", implied_kind))
        kind = next((kind for kind in OPTIONS_BY_KIND if normalize_key(kind) == normalize_key(type_name)), None)
        if kind is None:
            hint = format_suggestion(type_name, OPTIONS_BY_KIND)
            raise create_input_error(f"“{type_name}” is not a type.", type_name.location, hint, code="invalid-value")
        names = {normalize_key(option): option for option in (*COMMON_OPTIONS, *OPTIONS_BY_KIND[kind])}
        for key in entries:
            if normalize_key(key) not in names:
                message, hint = f"A {kind} has no option “{key}”.", format_suggestion(key, names.values())
                self.diagnostics.add_error(message, get_location(key), hint, code="unknown-key")
        return kind, {names[key]: value for key, value in values.items() if key in names}

    def _parse_constraints(self, name: str, kind: FieldKind, options: Mapping[str, Any], scope: LoopScope) -> Schema:
        label = _expand_placeholders(options.get("label", ""), scope) or name.replace("_", " ").capitalize()
        help_text = _expand_placeholders(options.get("help", ""), scope)
        values: dict[str, Any] = {}
        for option, value in options.items():
            with self.diagnostics.collect_errors():
                if option in ("required", "whole", "pad", "unique"):
                    values[option] = parse_yes_no(_require_text(value))
                elif option in ("words", "rows", "min", "max"):
                    values[option] = parse_number(_require_text(value)) if kind == "number" else _parse_count(value)
                elif option in ("units", "rising", "pairs"):
                    values[option] = _parse_text_list(value)
                elif option == "unit_field":
                    values[option] = _require_text(value)
        return Schema(
            kind,
            str(name),
            label,
            help=help_text,
            required=values.get("required", False),
            max_words=values.get("words", limits.MAX_WORDS),
            minimum=values.get("min"),
            maximum=values.get("max"),
            is_integer=values.get("whole", False),
            units=values.get("units", ()),
            unit_field=values.get("unit_field", ""),
            ascending_fields=values.get("rising", ()),
            blank_row_count=values.get("rows", 0),
            pad_rows=values.get("pad", False),
            unique=values.get("unique", False),
            pair_fields=values.get("pairs", ()),
        )

    def _add_choices(self, schema: Schema, options: Mapping[str, Any]) -> Schema:
        entries = self._resolve_entries(options["choices"])
        aliases: dict[str, str] = {}
        for name, entry in entries.items():
            self._register_aliases(aliases, name, _list_aliases(name, entry, options.get("choice_aliases")))
        return replace(schema, choices=tuple(entries), aliases=aliases)

    def _parse_fields(self, sources: Mapping[str, Any], scope: LoopScope) -> tuple[dict[str, Schema], dict[str, str]]:
        fields: dict[str, Schema] = {}
        aliases: dict[str, str] = {}
        for key, source in sources.items():
            with self.diagnostics.collect_errors():
                _, options = self._parse_options(source)
                entries = self._resolve_entries(options["for"]) if "for" in options else {key: None}
                for name, entry in entries.items():
                    if name in fields or not normalize_key(name) or re.search(r"[./=;]", name):
                        message = f"“{name}” is not a valid name for this field."
                        hint = "Give each field a unique name, without . / = or ;"
                        raise create_input_error(message, get_location(key), hint, code="invalid-value")
                    field_scope = {**scope, key: (name, entry)} if "for" in options else scope
                    fields[str(name)] = self._parse_schema(name, source, field_scope)
                    self._register_aliases(aliases, name, _list_aliases(name, entry, options.get("aliases")))
        return fields, aliases

    def _register_aliases(self, aliases: dict[str, str], name: str, spellings: tuple[str, ...]) -> None:
        for spelling in (name, *spellings):
            if (existing_name := aliases.setdefault(normalize_key(spelling), str(name))) != name:
                message = f"“{spelling}” could mean “{existing_name}” or “{name}”."
                self.diagnostics.add_error(message, get_location(spelling), "Rename one.", code="duplicate-name")

    def _resolve_entries(self, source: Any) -> dict[str, Any]:
        """Return the entries by name of `source`: a list, or a dotted path into the pack's data."""
        entries = self._look_up_data(source) if isinstance(source, str) else source
        if not entries or not isinstance(entries, Mapping | list):
            message = f"Expected a list of names, but found {describe_value(entries)}."
            raise create_input_error(message, get_location(source), code="invalid-type")
        self._field_count += len(entries) // 100
        if isinstance(entries, Mapping):
            return {_require_text(key): entry for key, entry in entries.items()}
        return {_get_entry_name(entry): entry for entry in entries}

    def _look_up_data(self, path: str) -> Any:
        value: Any = self._data
        for key in path.split("."):
            if not isinstance(value, Mapping) or key not in value:
                hint = format_suggestion(key, value) if isinstance(value, Mapping) else ""
                raise create_input_error(
                    f"The pack has no data “{path}”.", get_location(path), hint, code="unknown-name"
                )
            value = value[key]
        return value


def _require_mapping(value: Any, default_location: SourceLocation = UNKNOWN_LOCATION) -> Mapping[str, Any]:
    if not isinstance(value, Mapping):
        message = f"Expected keys and their values, but found {describe_value(value)}."
        raise create_input_error(message, get_location(value, default_location), code="invalid-type")
    return value


def _require_text(value: Any) -> LocatedString:
    if not isinstance(value, str):
        message = f"Expected text, but found {describe_value(value)}."
        raise create_input_error(message, get_location(value), "Put it in quotes.", code="invalid-type")
    return LocatedString(normalize_text(value), get_location(value))


def _parse_text_list(value: Any) -> tuple[LocatedString, ...]:
    return tuple(map(_require_text, value if isinstance(value, list) else [value] if value else []))


def _parse_count(value: Any) -> int:
    count = int(parse_number(_require_text(value), integer=True))
    if count < 0:
        raise create_input_error(f"A count cannot be {count}.", get_location(value), code="invalid-value")
    return count


def _count_fields(schema: Schema) -> int:
    """Return the largest number of values that a blank form for `schema` could need."""
    row_count = int(max(schema.blank_row_count, schema.maximum or 0, 1))
    item_field_count = row_count * _count_fields(schema.item) if schema.item else 0
    return 1 + sum(map(_count_fields, schema.fields.values())) + item_field_count


def _check_field_count(field_count: int, location: SourceLocation) -> None:
    if field_count > limits.MAX_SCHEMA_FIELDS:
        message = f"The shapes have more than the limit of {limits.MAX_SCHEMA_FIELDS:,} fields."
        raise create_input_error(message, location, code="limit-exceeded")


def _attach_example(schema: Schema, example: Any) -> Schema:
    """The example of a record or list also provides the examples of its fields or items."""
    if isinstance(example, Mapping) and schema.kind == "record":
        examples = {schema.resolve_alias(key): value for key, value in example.items()}
        fields = {
            name: _attach_example(field, examples[name]) if name in examples else field
            for name, field in schema.fields.items()
        }
        schema = replace(schema, fields=fields)
    elif isinstance(example, list) and example and schema.item:
        schema = replace(schema, item=_attach_example(schema.item, example[0]))
    return replace(schema, example=example)


def _get_entry_name(entry: Any) -> LocatedString:
    """The name of a mapping is its `name` value, or else its first value."""
    if isinstance(entry, Mapping) and entry:
        first_value = next(iter(entry.values()))
        entry = next((value for key, value in entry.items() if normalize_key(key) == "name"), first_value)
    return _require_text(entry)


def _list_aliases(name: str, entry: Any, option: Any) -> tuple[str, ...]:
    """`option` is like `{J: [Jack]}`, or like `[name, symbol]`, which lists keys of `entry` if that is a mapping."""
    if isinstance(option, Mapping):
        return _parse_text_list(option.get(name))
    keys = _parse_text_list(option)
    if not isinstance(entry, Mapping):
        return keys
    return tuple(_require_text(_get_member(entry, key, key.location)) for key in keys)


def _get_member(entry: Any, key: str, location: SourceLocation) -> Any:
    if not isinstance(entry, Mapping) or key not in entry:
        hint = format_suggestion(key, entry if isinstance(entry, dict) else ())
        raise create_input_error(f"The data has no “{key}” here.", location, hint, code="unknown-name")
    return entry[key]


def _expand_placeholders(template: Any, scope: LoopScope) -> str:
    """Expand `{suit}` and `{suit.name}` in two passes, to allow nesting as in `{position.seeds.{rank}.title}`."""
    text = _require_text(template)
    length = len(text)

    def expand_match(match: re.Match[str]) -> str:
        nonlocal length
        variable, *keys = match[1].split(".")
        if variable not in scope:
            return match[0]
        name, entry = scope[variable]
        for key in keys:
            entry = _get_member(entry, key, text.location)
        replacement = _require_text(entry if keys else name)
        if (length := length + len(replacement)) > limits.MAX_HELP_CHARACTERS:
            message = f"This text expands past the limit of {limits.MAX_HELP_CHARACTERS:,} characters."
            raise create_input_error(message, text.location, code="limit-exceeded")
        return replacement

    return _PLACEHOLDER.sub(expand_match, _PLACEHOLDER.sub(expand_match, text))


def _validate_constraints(schema: Schema, location: SourceLocation) -> None:
    _validate_field_references("rising", schema.ascending_fields, schema.fields, ("number",))
    _validate_field_references(
        "pairs", schema.pair_fields, schema.item.fields if schema.item else {}, ("choice", "text")
    )
    maximum = schema.maximum
    if maximum is not None and max(schema.minimum or maximum, schema.blank_row_count or maximum) > maximum:
        raise create_input_error(f"“min” and “rows” cannot be above “max” ({maximum}).", location, code="invalid-value")
    if schema.pair_fields and len(schema.pair_fields) != 2:
        raise create_input_error("“pairs” must name two fields, such as [from, to].", location, code="invalid-value")


def _validate_unit_fields(schema: Schema, enclosing_fields: Mapping[str, Schema]) -> None:
    if schema.unit_field:
        _validate_field_references("unit_field", (schema.unit_field,), enclosing_fields, ("choice",))
    visible_fields = {**enclosing_fields, **schema.fields} if schema.fields else enclosing_fields
    for child in [schema.item] if schema.kind == "list" and schema.item else schema.fields.values():
        _validate_unit_fields(child, visible_fields)


def _validate_field_references(
    option: str, names: tuple[str, ...], fields: Mapping[str, Schema], kinds: tuple[FieldKind, ...]
) -> None:
    valid_names = [name for name, field in fields.items() if field.kind in kinds]
    for name in names:
        if name not in valid_names:
            message = f"“{name}” in “{option}” is not a {' or '.join(kinds)} field."
            raise create_input_error(
                message, get_location(name), format_suggestion(name, valid_names), code="unknown-name"
            )
