"""Parses and validates one element of a layout file, so that it can be expanded many times."""

import sys
from collections.abc import Mapping
from functools import cached_property
from typing import Any

from printkit.config.manifest_entries import validate_keys
from printkit.core.converters import Length, LiteralSize
from printkit.core.diagnostics import DiagnosticCollector, SourceLocation, create_input_error, format_suggestion
from printkit.core.located import LocatedString, get_location
from printkit.expressions.evaluation import BoundExpression, split_expressions
from printkit.runtime.session import get_session
from printkit.templates.definitions import convert_option
from printkit.templates.inline_text import SpanTemplate, bind_spans, parse_template_spans
from printkit.templates.options import accept_data, accept_elements
from printkit.templates.syntax import CONTROL_KEYS, MACROS, LayoutSyntax

_MAX_CACHED_SOURCES = 2048
_MAX_CONVERTED_VALUES = 256  # for each template
_BOOLEAN_LITERALS = {"yes": "true", "no": "false"}  # “if: no” disables an element, as it does an option


class ValueTemplate:
    """The value `source`, which may have expressions. It is at `default_location` unless it has its own."""

    def __init__(self, source: Any, default_location: SourceLocation) -> None:
        self.source = source
        self.has_expressions = isinstance(source, str) and "{{" in source
        self._default_location = default_location

    @cached_property
    def location(self) -> SourceLocation:
        """Where errors in its expressions are reported."""
        return get_location(self.source, self._default_location)._replace(field="")

    @cached_property
    def segments(self) -> list[str | BoundExpression]:
        """Its literal texts and its expressions."""
        pairs = split_expressions(self.source, self.location)
        return [BoundExpression(text, self.location) if is_expression else text for text, is_expression in pairs]


class ElementTemplate:
    """The element that `source` spells in `syntax`. Errors go to `diagnostics`, by default at `default_location`."""

    def __init__(
        self, source: Any, syntax: LayoutSyntax, diagnostics: DiagnosticCollector, default_location: SourceLocation
    ) -> None:
        self._syntax = syntax
        self.location = get_location(source, default_location)._replace(field="")
        if isinstance(source, str):
            source = {"text": source}
        elif isinstance(source, list):
            source = {"group": source}
        self.kind = sys.intern(self._find_kind(source))
        self.element_type = syntax.element_types.get(self.kind)  # None for a macro
        self.converters = syntax.converters_by_kind[self.kind]
        allowed_keys = (self.kind, *CONTROL_KEYS, *MACROS.get(self.kind, ()), *self.converters)
        options = validate_keys(source, allowed_keys, diagnostics, self.location)
        self.value = options.pop(self.kind)
        self.value_template = ValueTemplate(self.value, self.location)
        self.repeat = self._parse_expression(options.pop("repeat", None))
        self.condition = self._parse_expression(options.pop("if", None))
        self.loop_names = [name.strip() for name in str(options.pop("as", "item")).split(",")]
        self.bindings = self._parse_bindings(options.pop("let", None))
        self.arguments = self._parse_bindings(options.pop("with", None))
        self.children = self._parse_content(options, diagnostics)
        self.constant_options: dict[str, Any] = {}
        self.expression_options: dict[str, ValueTemplate] = {}
        self.element_options: dict[str, list[ElementTemplate]] = {}
        self._converted_values: dict[object, Any] = {}
        for option, value in options.items():
            self._parse_option(sys.intern(str(option)), value, diagnostics)

    @cached_property
    def spans(self) -> list[SpanTemplate]:
        """Its text, if it is an element of words."""
        return bind_spans(parse_template_spans(str(self.value or ""), self.location), self.location)

    def convert_value(self, option: str, value: Any) -> Any:
        """Return the computed `value` of `option`, converted. Most recur, from card to card or page to page."""
        key = (option, type(value), value) if isinstance(value, (str, int, float)) else None
        if (converted := self._converted_values.get(key)) is None:
            location = get_location(value, self.expression_options[option].source.location)
            converted = convert_option(option, value, location, self.converters)
            converted = Length(*converted) if isinstance(converted, LiteralSize) else converted
            # A name keeps its own location.
            if key and not isinstance(converted, str) and len(self._converted_values) < _MAX_CONVERTED_VALUES:
                self._converted_values[key] = converted
        return converted

    def _find_kind(self, source: Mapping[str, Any]) -> str:
        known_kinds = self._syntax.converters_by_kind
        kinds = [key.strip().lower() for key in source if key.strip().lower() in known_kinds]
        if len(kinds) == 1:
            return kinds[0]
        if kinds:
            message = f"This element is both “{kinds[0]}” and “{kinds[1]}”."
            raise create_input_error(message, self.location, "Begin each element with “- ”.", code="invalid-element")
        first_key = next(iter(source), "")
        message, hint = f"“{first_key}” is not an element type.", format_suggestion(first_key, known_kinds)
        raise create_input_error(message, self.location, hint, code="unknown-element")

    def _parse_content(self, options: dict[str, Any], diagnostics: DiagnosticCollector) -> list[ElementTemplate]:
        """Return the child templates. If the element's value is shorthand for an option, add it to `options`."""
        content: str
        if self.kind in MACROS:
            content = "elements" if self.kind == "group" else "macro-argument"
        else:
            content = self._syntax.element_types[self.kind].content
        has_children = content == "elements" or (content == "words" and isinstance(self.value, list))
        children = parse_templates(
            self.value if has_children else options.pop("content", ""), self._syntax, diagnostics, self.location
        )
        if not (has_children or isinstance(self.value, str) or self.converters.get(content) is accept_data):
            message = f"“{self.kind}” must be followed by plain text."
            hint = "If it begins with {{ or [, put it in quotes."
            raise create_input_error(message, self.location, hint, code="invalid-type")
        if content in self.converters and self.value:
            options[str(content)] = self.value
        elif content == "nothing" and self.value:
            message = f"“{self.kind}” takes no value after its colon."
            raise create_input_error(message, self.location, code="invalid-value")
        return children

    def _parse_option(self, option: str, value: Any, diagnostics: DiagnosticCollector) -> None:
        if self.converters[option] is accept_elements:
            self.element_options[option] = parse_templates(value, self._syntax, diagnostics, self.location)
        elif isinstance(value, LocatedString) and "{{" in value:
            self.expression_options[option] = ValueTemplate(value, self.location)
        else:
            with diagnostics.collect_errors():
                location = get_location(value, self.location)
                self.constant_options[option] = convert_option(option, value, location, self.converters)

    def _parse_expression(self, value: Any) -> BoundExpression | None:
        """`repeat` and `if` may be written with or without braces."""
        if value is None:
            return None
        if not isinstance(value, str):
            message, location = "This value must be an expression.", get_location(value, self.location)
            raise create_input_error(message, location, "Put it in quotes.", code="invalid-type")
        if literal := _BOOLEAN_LITERALS.get(value.strip().lower()):
            return BoundExpression(literal, self.location)
        segments = [text for text, _ in split_expressions(value, self.location)]
        return BoundExpression(segments[0] if len(segments) == 1 else value, self.location)

    def _parse_bindings(self, value: Any) -> dict[str, ValueTemplate]:
        if value and not isinstance(value, dict):
            message = "This value must contain “name: value” pairs."
            raise create_input_error(message, get_location(value, self.location), code="invalid-type")
        return {name: ValueTemplate(source, self.location) for name, source in (value or {}).items()}


def parse_templates(
    source: Any, syntax: LayoutSyntax, diagnostics: DiagnosticCollector, location: SourceLocation
) -> list[ElementTemplate]:
    """Parse `source`, one element or a list, in `syntax` at `location`. Invalid elements go to `diagnostics`."""
    templates = []
    for child in source if isinstance(source, list) else [source] if source else []:
        with diagnostics.collect_errors():
            templates.append(ElementTemplate(child, syntax, diagnostics, location))
    return templates


def get_templates(
    source: Any, syntax: LayoutSyntax, diagnostics: DiagnosticCollector, location: SourceLocation
) -> list[ElementTemplate]:
    """Return the session's templates for `source`, as `parse_templates` does with `syntax` and `location`.

    Their errors go to `diagnostics` on every call.
    """
    cache, key = get_session().get_cache("templates", _MAX_CACHED_SOURCES), (id(source), get_location(source, location))
    if (entry := cache.get_value(key)) is None:
        collector = DiagnosticCollector()
        # The entry holds the source, so that its id() is not reused.
        entry = parse_templates(source, syntax, collector, location), collector.diagnostics, source
        cache.set_value(key, entry)
    templates: list[ElementTemplate] = entry[0]
    diagnostics.extend(entry[1])
    return templates
