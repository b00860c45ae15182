"""Parses the list and record options of maps and diagrams, and creates child elements from their text."""

from collections.abc import Mapping, Sequence
from typing import Any

from printkit.config.manifest_entries import validate_keys
from printkit.core.content import Element, Span
from printkit.core.converters import convert_text
from printkit.core.diagnostics import UNKNOWN_LOCATION, DiagnosticCollector, create_input_error
from printkit.core.located import LocatedString, get_location
from printkit.formats.prose import parse_prose
from printkit.layout.fragments import Frame
from printkit.layout.node import LayoutNode
from printkit.layout.paragraphs import measure_text_widths
from printkit.templates.inline_text import format_value_text

_ROUNDING_ALLOWANCE = 0.05  # points; keeps text from wrapping at its own natural width


def parse_list(value: Any, plural_noun: str, max_count: int) -> list[Any]:
    """Return `value` as a list of at most `max_count` items, called `plural_noun` in errors. A scalar is one item."""
    items = list(value) if isinstance(value, (list, tuple)) else [value] if value else []
    if len(items) > max_count:
        message = f"There are {len(items):,} {plural_noun}, and the limit is {max_count:,}."
        raise create_input_error(message, get_location(value), code="limit-exceeded")
    return items


def parse_text(value: Any) -> LocatedString:
    """Return the scalar `value` as text with its source location."""
    location = get_location(value)
    text = format_value_text(value, location) if isinstance(value, float | None) else convert_text(value, location)
    return LocatedString(text, location)


def parse_fields(value: Any, keys: tuple[str, ...]) -> dict[str, LocatedString]:
    """Return the text of each of `keys` in the record `value`, empty if omitted. A scalar sets the first key."""
    collector, location = DiagnosticCollector(), get_location(value)
    if isinstance(value, Mapping):
        record = {key if isinstance(key, str) else str(key): field_value for key, field_value in value.items()}
        field_values = validate_keys(record, keys, collector, location)
    else:
        field_values = {keys[0]: value}
    collector.raise_errors()
    texts = dict.fromkeys(keys, LocatedString("", location))
    for key, field_value in field_values.items():
        field_location = get_location(field_value, location)
        texts[key] = LocatedString(format_value_text(field_value, field_location).strip(), field_location)
    return texts


def parse_named_texts(value: Any, plural_noun: str, max_count: int) -> list[tuple[LocatedString, LocatedString]]:
    """Return at most `max_count` (name, text) pairs from `value`, called `plural_noun` in errors.

    `value` is a mapping of names to texts, or a list of names, of such mappings, or of {name, text} records.
    """
    pairs = []
    for item in parse_list(value, plural_noun, max_count):
        if isinstance(item, Mapping) and not {"name", "text"} & {str(key).lower() for key in item}:
            pairs += [(parse_text(name), parse_text(text)) for name, text in item.items()]
        else:
            fields = parse_fields(item, ("name", "text"))
            pairs.append((fields["name"], fields["text"]))
    return parse_list(pairs, plural_noun, max_count)


def create_paragraph(text: str, style: str = "", run_in: str = "", **options: Any) -> Element:
    """Return a text element in `style` with `options`: the heading `run_in`, then `text` with its inline markup."""
    spans = [span._replace(styles=("run-in", *span.styles)) for span in parse_prose(run_in)] if run_in else []
    if run_in and text:
        spans.append(Span(" "))
    spans += parse_prose(text)
    return Element("text", get_location(text, get_location(run_in)), tuple(spans), (), _add_style(options, style))


def create_container(kind: str, children: Sequence[Element], style: str = "", **options: Any) -> Element:
    """Return an element of type `kind` that contains `children`, with `style` and `options`."""
    return Element(kind, UNKNOWN_LOCATION, (), children, _add_style(options, style))


def _add_style(options: dict[str, Any], style: str) -> dict[str, Any]:
    return options | {"style": style} if style else options


def attach_child(node: LayoutNode, element: Element) -> LayoutNode:
    """Return `element` as a child of `node`. Descendants without a source location inherit that of `node`."""
    pending = [element]
    while pending:
        descendant = pending.pop()
        if not descendant.location.file:
            descendant.location = node.element.location
        pending += descendant.children
    return node.create_child(element)


def get_natural_width(label: LayoutNode) -> float:
    """Return the width, with padding, at which the text of `label` needs no line break."""
    _, right, _, left = label.resolve_edges("padding", 0)
    _, unbroken_width = measure_text_widths(label)
    return unbroken_width + left + right + _ROUNDING_ALLOWANCE


def layout_at_natural_width(label: LayoutNode, max_width: float = 10_000) -> Frame:
    """Lay out `label` at its natural width, or at `max_width` if that is smaller."""
    return label.layout_frame(min(max_width, get_natural_width(label)))
