"""Gives each element that can be a form field its binding, as a template is expanded."""

from collections import Counter
from collections.abc import Mapping
from typing import Any

from printkit.core.content import Element
from printkit.core.form_binding import UNBOUND_MARK, FieldBinding, format_record_prefix, get_binding
from printkit.core.located import ImageReference
from printkit.templates.syntax import ElementSyntax
from printkit.templates.template import ElementTemplate, ValueTemplate

BINDING_KEY = " binding"  # not identifiers, so no layout can set or read them
RECORD_PREFIX_KEY = " record prefix"
RECORD_NUMBER_VARIABLE = " record number"


class FieldBinder:
    """Binds the form elements of one document. Those with no value are numbered within their record."""

    def __init__(self) -> None:
        self._unbound_counts: Counter[int] = Counter()

    def bind_element(
        self, element: Element, syntax: ElementSyntax, template: ElementTemplate, variables: Mapping[str, Any]
    ) -> None:
        """Bind `element` of type `syntax` to the value that its `template` shows under `variables`."""
        is_text = syntax.form_value == "words"
        source = template.value_template if is_text else template.expression_options.get(syntax.form_value)
        value = _evaluate_lone_expression(source, variables)
        record_number, binding = variables.get(RECORD_NUMBER_VARIABLE, 1), get_binding(value)
        if binding is None and not is_text:
            self._unbound_counts[record_number] += 1
            binding = FieldBinding(f"{UNBOUND_MARK}{self._unbound_counts[record_number]}")
        element.options[RECORD_PREFIX_KEY] = format_record_prefix(record_number)
        if binding:
            element.options[BINDING_KEY] = binding
        if is_text and isinstance(value, ImageReference):
            element.spans, element.children = (), [Element("image", value.location, options={"path": value.path})]


def _evaluate_lone_expression(value: ValueTemplate | None, variables: Mapping[str, Any]) -> object:
    segments = value.segments if value and value.has_expressions else ()
    content = [segment for segment in segments if not isinstance(segment, str) or segment.strip()]
    return content[0].evaluate(variables) if len(content) == 1 and not isinstance(content[0], str) else None
