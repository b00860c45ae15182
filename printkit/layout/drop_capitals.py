"""Splits the drop capital from a paragraph."""

import re
from dataclasses import replace
from typing import NamedTuple

from printkit.core.content import Span
from printkit.display.fonts import EM, Font
from printkit.display.items import GlyphRun
from printkit.layout.node import LayoutNode
from printkit.text.composer import Exclusion
from printkit.text.shaping import resolve_style

# A Latin, Greek or Cyrillic letter with its accents. Other scripts have no capitals, or join their letters.
_INITIAL = re.compile(r"[“‘]?(?=[\x00-\u052f\u1e00-\u1fff])([^\W\d_])[\u0300-\u036f]*")
_DEFAULT_CAP_HEIGHT = 700.0  # font units


class DropCapital(NamedTuple):
    """A paragraph's enlarged initial, the space that it takes, and the rest of the paragraph."""

    run: GlyphRun
    line_count: int
    exclusion: Exclusion  # a line deeper for a letter with a tail, such as Q
    remainder: LayoutNode


def split_drop_capital(node: LayoutNode, line_count: int) -> DropCapital | None:
    """Return the drop capital of `node`, `line_count` lines deep, or None if it does not start with a capital."""
    first, *other_spans = node.element.spans
    match = None if first.role else _INITIAL.match(first.text)
    if not match or not match[0].isupper() or node.style.align not in ("left", "justify"):
        return None
    style, rest = node.style, first.text[match.end() :]
    capital_style = resolve_style(node.context.theme.apply_styles(style, ("drop-capital",)), "")
    words = capital_style.shaper[match[0]]
    font = words[-1].font
    size = ((line_count - 1) * style.line_height + 0.66 * style.font_size) * EM / _get_cap_height(font)
    run = GlyphRun(0, 0, size, capital_style.style.colour, words, ending="space" if rest.startswith(" ") else "")
    has_tail = _measure_descent(font, match[1]) * size / EM > style.line_height - 0.7 * style.font_size
    first_word, space, rest = rest.partition(" ")
    spans = (Span(first_word, (*first.styles, "small-caps")), first._replace(text=space + rest), *other_spans)
    remainder = node._replace(element=replace(node.element, spans=spans))
    return DropCapital(
        run, line_count, Exclusion(run.width + 0.06 * size, 0, line_count + 1 if has_tail else line_count), remainder
    )


def _measure_descent(font: Font, letter: str) -> float:
    extents = font.hb_font.get_glyph_extents(font.hb_font.get_nominal_glyph(ord(letter)) or 0)
    return float(-extents.y_bearing - extents.height) if extents else 0.0


def _get_cap_height(font: Font) -> float:
    extents = font.hb_font.get_glyph_extents(font.hb_font.get_nominal_glyph(ord("H")) or 0)
    return float(extents.y_bearing) if extents and extents.y_bearing > 0 else _DEFAULT_CAP_HEIGHT
