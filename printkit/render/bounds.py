"""Bounding boxes of display items."""

from printkit.core.geometry import Matrix, Rect
from printkit.display.items import DisplayItem, GlyphRun, GroupItem, ImageItem, PathItem, iter_leaf_items
from printkit.display.paths import compute_path_bounds

EMPTY_BOUNDS = Rect(0, 0, 0, 0)
_GLYPH_ASCENT, _GLYPH_DESCENT, _GLYPH_OVERHANG = 1.1, 0.4, 0.25  # in ems, generously
_MITER_EXTENT = 2  # in line widths


def compute_painted_bounds(item: DisplayItem, matrix: Matrix) -> Rect:
    """Return a box that contains all that `item` paints, after `matrix`."""
    if type(item) is GlyphRun:
        overhang, ascent, descent = (item.size * ems for ems in (_GLYPH_OVERHANG, _GLYPH_ASCENT, _GLYPH_DESCENT))
        bounds = Rect(item.x - overhang, item.y - ascent, item.x + item.width + overhang, item.y + descent)
    elif type(item) is PathItem:
        extent = item.line_width * _MITER_EXTENT if item.stroke else 0
        bounds = compute_path_bounds(item.path).expand(extent, extent)
    elif type(item) is ImageItem:
        bounds = Rect.from_corners(item.x, item.y, item.x + item.width, item.y + item.height)
    elif type(item) is GroupItem:
        boxes = [compute_painted_bounds(leaf, inner) for leaf, inner, _ in iter_leaf_items([item], matrix)]
        return Rect.from_union([box for box in boxes if not box.is_empty] or [EMPTY_BOUNDS])
    else:
        return EMPTY_BOUNDS
    return bounds.transform(matrix)
