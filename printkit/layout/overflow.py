"""Diagnostics for content that does not fit its box."""

import math
from collections.abc import Iterator

from printkit.core.content import Element, get_plain_text, walk_elements
from printkit.core.diagnostics import Diagnostic
from printkit.core.units import MM
from printkit.layout.fragments import EPSILON
from printkit.templates.syntax import HEIGHT_LOCATION_KEY

_MAX_EXCERPT_LENGTH = 60


def _format_cut_hint(count: int, unit: str, scope: str = "") -> str:
    return f"Cut about {count:,} {unit}{'s' if count > 1 else ''}{scope}."


def _iter_word_counts(element: Element) -> Iterator[tuple[Element, int]]:
    if element.spans:
        yield element, len(get_plain_text(element.spans).split())
    for child in element.children:
        yield from _iter_word_counts(child)


def create_overflow_diagnostic(element: Element, needed_height: float, available_height: float) -> Diagnostic:
    """Return the error for `element`, whose `needed_height` exceeds `available_height`.

    It is located at the longest text in the element, preferring one that comes from the user's data.
    """
    for child in walk_elements(element.children):
        location, height = child.options.get(HEIGHT_LOCATION_KEY), child.options.get("height")
        if location and height and not height.fraction and height.points > max(0.0, available_height) + EPSILON:
            message = f"“height” is {height.points / MM:.4g} mm, but only {available_height / MM:.0f} mm is available."
            return Diagnostic(message, location, "Reduce it, or use larger paper.", code="box-overflow")
    word_counts = dict(_iter_word_counts(element))
    if not word_counts:
        message = f"This element needs {(needed_height - available_height) / MM:.1f} mm more height than it has."
        return Diagnostic(message, element.location, "Make it smaller, or use larger paper.", code="box-overflow")
    total = sum(word_counts.values())
    longest = max(
        word_counts, key=lambda text: (bool(text.location.field) and word_counts[text] > total / 20, word_counts[text])
    )
    excess = max(1, math.ceil(total * (1 - max(0.0, available_height) / max(needed_height, EPSILON))))
    scope = "" if excess < word_counts[longest] or len(word_counts) == 1 else ", here and in the text beside it"
    excerpt = " ".join(get_plain_text(longest.spans).split()[:5])[:_MAX_EXCERPT_LENGTH]
    message = f"“{excerpt}…” does not fit, even in smaller type."
    return Diagnostic(message, longest.location, _format_cut_hint(excess, "word", scope), code="text-overflow")


def create_line_limit_diagnostic(element: Element, max_lines: int, excess: int, unit: str) -> Diagnostic:
    """Return the error for the text `element`, which exceeds `max_lines` by `excess` of `unit` (word or letter)."""
    limit = "one line" if max_lines == 1 else f"{max_lines} lines"
    message = f"“{get_plain_text(element.spans)[:_MAX_EXCERPT_LENGTH]}” does not fit on {limit}, even in smaller type."
    return Diagnostic(message, element.location, _format_cut_hint(excess, unit), code="text-overflow")
