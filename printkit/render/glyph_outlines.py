"""The outlines of glyphs, as display list paths."""

from printkit.display.fonts import EM
from printkit.display.items import GlyphRun, PathSegment
from printkit.display.outlines import get_glyph_outline


def convert_run_to_path(run: GlyphRun) -> list[PathSegment]:
    """Return the outlines of the glyphs of `run`, in its own coordinate system."""
    path: list[PathSegment] = []
    scale, pen_x = run.size / EM, run.x
    for word in run.words:
        for glyph in word.glyphs:
            origin, factors = (pen_x + glyph.x_offset * scale, run.y - glyph.y_offset * scale), (scale, -scale)
            for operator, values in get_glyph_outline(word.font, glyph.id):
                path.append((operator, tuple(origin[i % 2] + factors[i % 2] * value for i, value in enumerate(values))))
            pen_x += glyph.advance * scale
        pen_x += run.space_width
    return path
