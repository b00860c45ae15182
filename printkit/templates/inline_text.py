"""Interpolates data into a layout's text. Only emphasis and icon codes are parsed in the data."""

import re
from collections.abc import Mapping, Sequence
from typing import Any

from printkit.core.content import Span
from printkit.core.diagnostics import UNKNOWN_LOCATION, SourceLocation, create_input_error
from printkit.core.form_binding import BoundBoolean
from printkit.core.located import BlankValue, get_location
from printkit.expressions.evaluation import BoundExpression, split_expressions
from printkit.formats.prose import parse_prose
from printkit.runtime.session import cache_in_session

type SpanTemplate = tuple[Span, BoundExpression | None]

_REFERENCE = re.compile(r"\{(page|where|index):\s*([^{}]+?)\s*\}")
# Replaces an expression while the emphasis and quotes around it are parsed, so it must be a letter.
_PLACEHOLDER = "\U00013000"


@cache_in_session(max_entries=4096)
def parse_template_spans(source: str, location: SourceLocation) -> tuple[Span, ...]:
    """Parse the layout text `source`, written at `location`, leaving each expression as a "value" span."""
    literal, deferred_spans = "", []
    for segment, is_expression in split_expressions(source, location):
        if is_expression:
            deferred_spans.append(Span("", role="value", target=segment))
            literal += _PLACEHOLDER
        else:
            deferred_spans += [Span("", role=role, target=target) for role, target in _REFERENCE.findall(segment)]
            literal += _REFERENCE.sub(_PLACEHOLDER, segment.replace(_PLACEHOLDER, "\ufffd"))
    spans, remaining_spans = [], iter(deferred_spans)
    for span in parse_prose(literal.rstrip("\n")):
        for index, text in enumerate(span.text.split(_PLACEHOLDER)):
            if index:
                spans.append(next(remaining_spans)._replace(styles=span.styles))
            if text:
                spans.append(span._replace(text=text))
    return tuple(spans)


def format_value_text(value: Any, location: SourceLocation) -> str:
    """Return the printed form of an expression's `value`. Errors are reported at `location`."""
    if isinstance(value, str):
        return value
    if isinstance(value, (bool, BoundBoolean)):
        return "yes" if value else "no"
    if isinstance(value, (int, float)):
        return f"{value:.10g}"
    if isinstance(value, (list, tuple)) and all(isinstance(item, (str, int, float)) for item in value):
        return ", ".join(format_value_text(item, location) for item in value if not isinstance(item, BlankValue))
    if value is None:
        return ""
    hint = f"Name one of its keys: {', '.join(map(str, list(value)[:8]))}." if isinstance(value, Mapping) else ""
    raise create_input_error("This expression does not evaluate to text.", location, hint, code="invalid-type")


def bind_spans(spans: Sequence[Span], location: SourceLocation) -> list[SpanTemplate]:
    """Return each of `spans`, written at `location`, with its expression if it has one."""
    return [(span, BoundExpression(span.target, location) if span.role == "value" else None) for span in spans]


def fill_spans(templates: Sequence[SpanTemplate], variables: Mapping[str, Any]) -> tuple[tuple[Span, ...], Any]:
    """Evaluate the expressions in `templates` with `variables`.

    Return the resulting spans and the longest located value, at which an overflow is reported.
    """
    filled_spans: list[Span] = []
    longest_value: Any = None
    for span, expression in templates:
        if expression is None:
            filled_spans.append(span)
            continue
        text = format_value_text(expression.evaluate(variables), expression.location)
        if get_location(text) is not UNKNOWN_LOCATION and (longest_value is None or len(text) > len(longest_value)):
            longest_value = text
        if span.styles:
            filled_spans += [inner._replace(styles=span.styles + inner.styles) for inner in parse_prose(text)]
        else:
            filled_spans += parse_prose(text)
    return tuple(filled_spans), longest_value
