"""Expands element templates with data into a content tree."""

from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any

from printkit.core.content import Element
from printkit.core.diagnostics import (
    DiagnosticCollector,
    InputError,
    SourceLocation,
    create_input_error,
    format_suggestion,
)
from printkit.core.form_binding import BoundRecord
from printkit.core.located import BlankValue, ImageReference, get_location
from printkit.templates.blocks import BlockExpander
from printkit.templates.common_options import TEXT_OPTIONS
from printkit.templates.definitions import LayoutDefinitions, convert_option
from printkit.templates.form_fields import RECORD_NUMBER_VARIABLE, FieldBinder
from printkit.templates.inline_text import fill_spans, format_value_text
from printkit.templates.limits import MAX_ELEMENT_DEPTH, ExpansionLimitError, ExpansionLimits
from printkit.templates.syntax import HEIGHT_LOCATION_KEY
from printkit.templates.template import ElementTemplate, ValueTemplate, get_templates
lazy from printkit.formats.markdown import read_markdown

type TemplateVariables = dict[str, Any]

_SLOT_VARIABLE = " slot"  # not an identifier, so no expression can read it


class TemplateExpander:
    """Expands the templates in `definitions` with `variables`, and reports errors to `diagnostics`."""

    def __init__(
        self, definitions: LayoutDefinitions, variables: TemplateVariables, diagnostics: DiagnosticCollector
    ) -> None:
        self.definitions = definitions
        self._syntax = definitions.syntax
        self.variables = self._document_variables = variables
        self.diagnostics = diagnostics
        self.limits = ExpansionLimits(definitions)
        self._depth = 0
        self._paths: dict[str, Path] = {}
        self._blocks = BlockExpander(self)
        self._field_binder = FieldBinder()

    def expand_document(self, variables: TemplateVariables | None = None) -> Element:
        """Return the document expanded with additional `variables`, such as those of one card of a deck."""
        source = self.definitions.document
        assert source is not None
        templates = get_templates(source, self._syntax, self.diagnostics, source.location)
        documents = self._expand_within_limits(templates, self.variables | (variables or {}))
        if not documents:
            self.diagnostics.raise_errors()
        return documents[0]

    def expand_part(self, name: str, variables: TemplateVariables) -> list[Element]:
        """Return the part `name` expanded with `variables` that are known only after pagination."""
        templates = self._get_part_templates(name, get_location(name))
        return self._expand_within_limits(templates, self._document_variables | variables)

    def _expand_within_limits(
        self, templates: Sequence[ElementTemplate], variables: TemplateVariables
    ) -> list[Element]:
        with self.limits.enforce_limits():
            return self._expand_templates(templates, variables)

    def _expand_templates(self, templates: Sequence[ElementTemplate], variables: TemplateVariables) -> list[Element]:
        elements: list[Element] = []
        self._depth += 1
        for template in templates:
            location = template.location
            if self._depth > MAX_ELEMENT_DEPTH:
                message = f"Elements are nested deeper than the limit of {MAX_ELEMENT_DEPTH} levels."
                raise ExpansionLimitError(message, location, "Does a part use itself?")
            try:
                for scope in (variables,) if template.repeat is None else self._iter_loop_scopes(template, variables):
                    self.limits.count_element(location)
                    if template.bindings:
                        scope = self._bind_variables(template.bindings, scope)
                    if template.condition is None or template.condition.evaluate(scope):
                        elements += self._create_elements(template, scope)
            except InputError as error:
                self.diagnostics.extend(error.diagnostics)
        self._depth -= 1
        return elements

    def _iter_loop_scopes(self, template: ElementTemplate, variables: TemplateVariables) -> Iterable[TemplateVariables]:
        items, names = _evaluate_loop_items(template, variables), template.loop_names
        for index, item in enumerate(items):
            if len(names) > 1 and not (isinstance(item, (list, tuple)) and len(item) == len(names)):
                message = f"“as” has {len(names)} names, but an item does not have {len(names)} values."
                raise create_input_error(message, template.location, code="invalid-value")
            count = len(items)
            loop = {
                "index": index + 1,
                "index0": index,
                "length": count,
                "first": not index,
                "last": index == count - 1,
            }
            scope = variables | {"loop": loop}
            scope.update(zip(names, item, strict=True) if len(names) > 1 else {names[0]: item})
            yield scope | {RECORD_NUMBER_VARIABLE: item.number} if type(item) is BoundRecord else scope

    def _bind_variables(self, bindings: Mapping[str, ValueTemplate], variables: TemplateVariables) -> TemplateVariables:
        scope = dict(variables)
        for name, value in bindings.items():
            scope[name] = self._evaluate_value(value, scope)
        return scope

    def _evaluate_value(self, value: ValueTemplate, variables: TemplateVariables) -> Any:
        """A lone expression keeps its type. Several segments are joined as text."""
        if not value.has_expressions:
            return value.source
        results = [segment if isinstance(segment, str) else segment.evaluate(variables) for segment in value.segments]
        if len(results) == 1:
            return results[0]
        text = "".join([format_value_text(result, value.location) for result in results])
        self.limits.count_element(value.location, len(text))
        return text

    def _evaluate_options(self, template: ElementTemplate, variables: TemplateVariables) -> dict[str, Any]:
        options = template.constant_options.copy()
        for option, source in template.expression_options.items():
            value = self._evaluate_value(source, variables)
            if value != "" and value is not None:  # an empty result leaves the option unset
                options[option] = template.convert_value(option, value)
        if "height" in options:
            options[HEIGHT_LOCATION_KEY] = template.location
        for option, templates in template.element_options.items():
            options[option] = self._expand_templates(templates, variables)
        return options

    def _create_elements(self, template: ElementTemplate, variables: TemplateVariables) -> list[Element]:
        kind = template.kind
        options = self._evaluate_options(template, variables)
        if kind == "document":
            self._document_variables = variables  # including its `let` bindings
        if (syntax := template.element_type) is None:
            elements = self._expand_macro(template, variables)
            if options:
                self._apply_macro_options(kind, elements, options)
        else:
            elements = self._instantiate_template(template, syntax.content, variables, options)
            if syntax.form_value:
                self._field_binder.bind_element(elements[0], syntax, template, variables)
        if syntax.limit if syntax else options:  # a macro's options can change the cost of its elements
            for element in elements:
                self.limits.charge_cost(element)
        return elements

    def _apply_macro_options(self, kind: str, elements: list[Element], options: dict[str, Any]) -> None:
        """Set `options` on each of `elements`, except that a drop capital goes only on the first paragraph."""
        drop_line_count = options.pop("drop", None) if kind == "prose" else None
        if drop_line_count and (paragraph := next((element for element in elements if element.kind == "text"), None)):
            paragraph.options["drop"] = drop_line_count
        ambiguous = {key: options.pop(key) for key in self._syntax.ambiguous_keys.intersection(options)}
        for element in elements:
            element.options.update(options)
            converters = self._syntax.converters_by_kind[element.kind]
            for key, value in ambiguous.items():
                if key in converters:
                    element.options[key] = convert_option(key, value, get_location(value), converters)

    def _instantiate_template(
        self, template: ElementTemplate, content: str, variables: TemplateVariables, options: dict[str, Any]
    ) -> list[Element]:
        kind, location = template.kind, template.location
        if content == "words":
            create_element = self._join_inline_children if template.children else self._create_text_element
            return [create_element(template, variables, options)]
        if content == "file":
            name = self._evaluate_value(template.value_template, variables)
            if name == "":
                return []
            location = get_location(name, location)
            if isinstance(name, ImageReference):
                options["path"] = name.path
            else:
                if (name := str(name)) not in self._paths:
                    self._paths[name] = self.definitions.pack.find_file(name, "layouts", location)
                options["path"] = self._paths[name]
        return [Element(kind, location, (), self._expand_templates(template.children, variables), options)]

    def _create_text_element(
        self, template: ElementTemplate, variables: TemplateVariables, options: dict[str, Any]
    ) -> Element:
        kind, location = template.kind, template.location
        spans, value = fill_spans(template.spans, variables)
        self.limits.count_element(location, sum([len(span.text) for span in spans]))
        if isinstance(value, BlankValue):
            options.setdefault("prompt", value.help)
            options.setdefault("field-name", value.location.field.replace(".", "/"))
            return Element(kind, location, () if kind == "field" else spans, options=options)
        return Element(kind, get_location(value, location), spans, (), options)

    def _join_inline_children(
        self, template: ElementTemplate, variables: TemplateVariables, options: dict[str, Any]
    ) -> Element:
        children = self._expand_templates(template.children, variables)
        spans = tuple(
            span._replace(styles=(*styles, *span.styles))
            for child, styles in zip(children, map(self._resolve_inline_styles, children), strict=True)
            for span in child.spans
        )
        longest = max(children, key=lambda child: sum(len(span.text) for span in child.spans), default=None)
        return Element(template.kind, longest.location if longest else template.location, spans, options=options)

    def _resolve_inline_styles(self, child: Element) -> list[str]:
        """A span has only named styles, so the options of `child` are registered as an anonymous style."""
        styles = self.definitions.styles
        names: list[str] = child.options.get("style", "").lower().split()
        for name in names:
            if name not in styles:
                hint = format_suggestion(name, styles)
                self.diagnostics.add_error(f"There is no style “{name}”.", child.location, hint, code="unknown-style")
        options = {key: value for key, value in child.options.items() if key not in ("style", "prompt", "field-name")}
        if box_option := next((key for key in options if key not in TEXT_OPTIONS), None):
            message = f"“{box_option}” cannot apply to part of a paragraph."
            self.diagnostics.add_error(message, child.location, "Set it on the enclosing text.", code="invalid-option")
        elif options:
            styles[repr(options)] = options
            names.append(repr(options))
        return names

    def _expand_macro(self, template: ElementTemplate, variables: TemplateVariables) -> list[Element]:
        if template.kind == "group":
            return self._expand_templates(template.children, variables)
        if template.kind == "slot":
            slot_templates, caller_variables = variables.get(_SLOT_VARIABLE, ((), variables))
            return self._expand_templates(slot_templates, caller_variables)
        value = self._evaluate_value(template.value_template, variables)
        if template.kind == "part":
            scope = self._bind_variables(template.arguments, variables)
            scope[_SLOT_VARIABLE] = template.children, variables
            return self.expand_nested_part(str(value), template.location, scope)
        return self._blocks.expand_blocks(self._load_prose_blocks(value, template.location), variables)

    def _load_prose_blocks(self, value: Any, location: SourceLocation) -> Sequence[Element]:
        if isinstance(value, list) and all(isinstance(block, Element) for block in value):
            return value
        if not isinstance(value, str):
            raise create_input_error("“prose” must name a Markdown file.", location, code="invalid-type")
        directory = self.definitions.pack.directory
        path = directory.resolve_path(value, location)
        return read_markdown(path, self.diagnostics, directory=directory, expressions=True).blocks

    def expand_nested_part(self, name: str, location: SourceLocation, variables: TemplateVariables) -> list[Element]:
        """Return the part `name`, which is used at `location`, expanded with only `variables`."""
        return self._expand_templates(self._get_part_templates(name, location), variables)

    def _get_part_templates(self, name: str, location: SourceLocation) -> list[ElementTemplate]:
        name, parts = name.strip().lower(), self.definitions.parts
        if name not in parts:
            hint = format_suggestion(name, parts)
            raise create_input_error(f"There is no part “{name}”.", location, hint, code="unknown-part")
        return get_templates(parts[name], self._syntax, self.diagnostics, location)


def _evaluate_loop_items(template: ElementTemplate, variables: TemplateVariables) -> list[Any]:
    assert template.repeat is not None
    value = template.repeat.evaluate(variables)
    if isinstance(value, list):
        return list(value)
    if isinstance(value, Mapping):
        return list(value.items() if len(template.loop_names) > 1 else value.values())
    if value != "" and (isinstance(value, str) or not isinstance(value, Iterable)):
        message, hint = f"“{template.repeat.source}” is not a list.", "For a count, write range(5)."
        raise create_input_error(message, template.location, hint, code="invalid-type")
    return list(value)
