"""Builds values from YAML parser events, so that scalars stay as typed and limits apply before aliases expand."""

import re
from typing import Any, NamedTuple

import yaml

from printkit.core.diagnostics import Diagnostic, DiagnosticCollector, InputError, SourceLocation, create_input_error
from printkit.core.located import LocatedDict, LocatedList, LocatedString, join_field_path
from printkit.formats.value_tree import (
    LocatedValue,
    ValueBudget,
    create_located_dict,
    create_located_list,
    insert_unique_key,
)
lazy from printkit.formats.yaml_errors import diagnose_yaml_error

YAML_LOADER = getattr(yaml, "CBaseLoader", yaml.BaseLoader)
_MAX_SYNTAX_ERRORS = 20
_MAX_REPARSED_CHARACTERS = 2_000_000
_STRUCTURAL_SPACE = re.compile(r"^[ \xa0-]*(?:[\w \xa0]+:[ \xa0]+)?", re.MULTILINE)
_ACCIDENTAL_COMMENT = re.compile(r"\s++(#[^\s#].*)")
_UNICODE_LINE_BREAK = re.compile("[\x85\u2028\u2029]")  # YAML ends a line at these, but editors do not


def parse_yaml(
    text: str, file: str, diagnostics: DiagnosticCollector | None = None, allow_multiple_documents: bool = False
) -> LocatedValue:
    """Parse `text`, the content of `file`. With `allow_multiple_documents`, several documents give a list.

    A syntax error with an obvious fix is reported to `diagnostics` and parsing resumes. Without one, it is raised.
    """
    collector = diagnostics or DiagnosticCollector()
    if "\xa0" in text:  # text copied from a web page is indented with non-breaking spaces
        text = _STRUCTURAL_SPACE.sub(lambda match: match[0].replace("\xa0", " "), text)
    lines = _UNICODE_LINE_BREAK.sub(" ", text).split("\n")
    syntax_errors: list[Diagnostic] = []
    while True:
        builder = _YamlTreeBuilder(lines, file)
        try:
            value = builder.build_documents(allow_multiple_documents)
            break
        except yaml.YAMLError as error:
            diagnostic, is_repaired = diagnose_yaml_error(error, lines, file)
            if is_repaired or all(earlier.location != diagnostic.location for earlier in syntax_errors):
                syntax_errors.append(diagnostic)
            error_count = len(syntax_errors)
            if (
                not is_repaired
                or error_count >= _MAX_SYNTAX_ERRORS
                or error_count * len(text) > _MAX_REPARSED_CHARACTERS
            ):
                raise InputError(*syntax_errors, *builder.diagnostics.diagnostics) from None
    collector.extend(syntax_errors + builder.diagnostics.diagnostics)
    if diagnostics is None:
        collector.raise_errors()
    return value


def _create_event_error(problem: str, event: Any) -> yaml.MarkedYAMLError:
    return yaml.MarkedYAMLError(problem=problem, problem_mark=event.start_mark)


class _AnchoredValue(NamedTuple):
    value: LocatedValue
    value_count: int
    height: int


class _YamlTreeBuilder:
    def __init__(self, lines: list[str], file: str) -> None:
        self.diagnostics = DiagnosticCollector()
        self._lines = lines
        self._file = file
        self._budget = ValueBudget()
        self._max_depth = 0
        self._anchors: dict[str, _AnchoredValue] = {}
        self._unused_anchor_events: dict[str, Any] = {}

    def build_documents(self, allow_multiple_documents: bool) -> LocatedValue:
        """Return the only non-empty document or, with `allow_multiple_documents`, a list of several."""
        self._get_event: Any = YAML_LOADER("\n".join(self._lines)).get_event
        documents = create_located_list(SourceLocation(self._file))
        while type(event := self._get_event()) is not yaml.StreamEndEvent:
            if isinstance(event, yaml.NodeEvent):
                value = self._build_value(event, "", 0)
                if value and documents and not allow_multiple_documents:
                    hint = "Remove the “---” above it, or move it to another file."
                    raise create_input_error(
                        "A second document starts here.", value.location, hint, code="syntax-error"
                    )
                if value != "":
                    documents.append(value)
        for event in self._unused_anchor_events.values():  # "&Co" would be dropped from the start of a text
            raise _create_event_error(f"no alias uses the anchor &{event.anchor}", event)
        if len(documents) > 1 and allow_multiple_documents:
            return documents
        return next(filter(None, documents), documents[0]) if documents else LocatedString("", documents.location)

    def _build_value(self, event: Any, field: str, depth: int) -> LocatedValue:
        location, event_type = self._locate_event(event, field), type(event)
        if event_type is yaml.AliasEvent:
            return self._resolve_alias(event, location, depth)
        if event.tag and not event.tag.startswith("tag:yaml.org,2002:"):
            raise _create_event_error(f"{event.tag} is read as a tag", event)
        initial_count, outer_max_depth = self._budget.value_count, self._max_depth
        self._max_depth = depth
        value: LocatedValue
        if event_type is yaml.ScalarEvent:
            value = self._build_scalar(event, location)
            self._budget.consume(location, depth, 1 + len(value) // 100)
        else:
            self._budget.consume(location, depth)
            build_collection = self._build_mapping if event_type is yaml.MappingStartEvent else self._build_sequence
            value = build_collection(location, depth + 1)
        if event.anchor:
            value_count = self._budget.value_count - initial_count
            self._anchors[event.anchor] = _AnchoredValue(value, value_count, self._max_depth - depth)
            if event_type is yaml.ScalarEvent:
                self._unused_anchor_events[event.anchor] = event
        self._max_depth = max(outer_max_depth, self._max_depth)
        return value

    def _locate_event(self, event: Any, field: str) -> SourceLocation:
        return SourceLocation(self._file, event.start_mark.line + 1, "", field)

    def _resolve_alias(self, event: Any, location: SourceLocation, depth: int) -> LocatedValue:
        if event.anchor not in self._anchors:
            raise _create_event_error(f"the anchor &{event.anchor} is not defined above", event)
        self._unused_anchor_events.pop(event.anchor, None)
        value, value_count, height = self._anchors[event.anchor]
        self._max_depth = max(self._max_depth, depth + height)
        self._budget.consume(location, depth + height, value_count)
        return value

    def _build_scalar(self, event: Any, location: SourceLocation) -> LocatedString:
        if event.style:
            return LocatedString(event.value, location)
        end = event.end_mark
        line = self._lines[end.line] if end.line < len(self._lines) else ""
        if match := _ACCIDENTAL_COMMENT.match(line, end.column):
            message = f"“{match[1]}” would be left out, because # starts a comment."
            hint = "Put the whole text in quotes or, for a comment, a space after the #."
            self.diagnostics.add_error(message, location, hint, code="syntax-error")
        return LocatedString("" if event.value in ("~", "null") else event.value, location)

    def _build_sequence(self, location: SourceLocation, depth: int) -> LocatedList:
        items = create_located_list(location)
        while type(event := self._get_event()) is not yaml.SequenceEndEvent:
            items.append(self._build_value(event, join_field_path(location.field, len(items)), depth))
        return items

    def _build_mapping(self, location: SourceLocation, depth: int) -> LocatedDict:
        mapping = create_located_dict(location)
        key_locations: dict[str, SourceLocation] = {}
        while type(event := self._get_event()) is not yaml.MappingEndEvent:
            if type(event) is not yaml.ScalarEvent or event.anchor or event.tag:
                raise _create_event_error("a key must be plain text", event)
            field = join_field_path(location.field, event.value)
            key = LocatedString(event.value, self._locate_event(event, field))
            value = self._build_value(self._get_event(), field, depth)
            if key == "<<" and not event.style:
                _merge_mappings(mapping, value, event)
            else:
                insert_unique_key(mapping, key, value, key_locations, self.diagnostics)
        return mapping


def _merge_mappings(mapping: LocatedDict, value: LocatedValue, event: Any) -> None:
    for source in value if isinstance(value, LocatedList) else [value]:
        if not isinstance(source, LocatedDict):
            raise _create_event_error("only “key: value” pairs can be merged with <<", event)
        mapping.update({key: entry for key, entry in source.items() if key not in mapping})
