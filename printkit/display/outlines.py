"""Glyph outlines as display list paths."""

import uharfbuzz as hb

from printkit.display.fonts import Font
from printkit.display.items import PathSegment
from printkit.runtime.session import cache_in_session


@cache_in_session(max_entries=4096)
def get_glyph_outline(font: Font, glyph_id: int) -> list[PathSegment]:
    """Return the outline of `glyph_id` in `font`, in thousandths of an em with y upward."""
    path: list[PathSegment] = []
    callbacks = hb.DrawFuncs()  # HarfBuzz converts quadratic curves to cubic ones
    callbacks.set_move_to_func(lambda x, y, _: path.append(("m", (x, y))))
    callbacks.set_line_to_func(lambda x, y, _: path.append(("l", (x, y))))
    callbacks.set_cubic_to_func(lambda *arguments: path.append(("c", arguments[:6])))
    callbacks.set_close_path_func(lambda _: path.append(("h", ())))
    font.hb_font.draw_glyph(glyph_id, callbacks, None)
    return path
