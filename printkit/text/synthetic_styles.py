"""Draws what plain text operators cannot: synthetic italic and bold, and attached marks as paths."""

from itertools import filterfalse

from printkit.display.fonts import EM, Glyph, ShapedWord
from printkit.display.items import DisplayItem, GlyphRun, GroupItem, PathItem, PathSegment
from printkit.display.outlines import get_glyph_outline

_SLANT_MATRIX = (1, 0, -0.2, 1, 0, 0)
_BOLD_STROKE_WIDTH = 0.024  # ems


def apply_synthetic_styles(
    run: GlyphRun, *, is_italic: bool, is_bold: bool, outlines_marks: bool = False
) -> DisplayItem:
    """Return `run` slanted if `is_italic`, and stroked if `is_bold`.

    With `outlines_marks`, vowel marks and the dots of Arabic letters become paths, and their base glyphs keep the text.
    As glyphs they would need ActualText and a text rise, and PDF readers then scramble right-to-left words.
    """
    items: list[DisplayItem] = [run._replace(x=0, y=0)]
    if outlines_marks:
        words = [
            ShapedWord(word.text, word.font, tuple(filterfalse(is_attached_mark, word.glyphs)), word.width)
            for word in run.words
        ]
        items = [
            run._replace(x=0, y=0, words=words),
            PathItem(_create_run_outline(run, only_marks=True), fill=run.color, is_text=True),
        ]
    if is_bold:
        line_width = _BOLD_STROKE_WIDTH * run.size
        items.append(
            PathItem(_create_run_outline(run), stroke=run.color, line_width=line_width, rounded=True, is_text=True)
        )
    return GroupItem(run.x, run.y, items, matrix=_SLANT_MATRIX if is_italic else None)


def is_attached_mark(glyph: Glyph) -> bool:
    """Return whether `glyph` has no advance, and another glyph carries its text."""
    return not glyph.text and not glyph.advance


def _create_run_outline(run: GlyphRun, *, only_marks: bool = False) -> list[PathSegment]:
    path: list[PathSegment] = []
    scale, x = run.size / EM, 0.0
    for word in run.words:
        for glyph in word.glyphs:
            origin_x, origin_y = x + glyph.x_offset * scale, -glyph.y_offset * scale
            for operator, values in (
                get_glyph_outline(word.font, glyph.id) if is_attached_mark(glyph) or not only_marks else ()
            ):
                coordinates = (
                    origin_y - value * scale if index % 2 else origin_x + value * scale
                    for index, value in enumerate(values)
                )
                path.append((operator, tuple(coordinates)))
            x += glyph.advance * scale
        x += run.space_width
    return path
