"""Keeps pale text legible in large print, which omits the backdrops and canvas art that it was meant to lie on."""

from collections.abc import Sequence

from printkit.core.geometry import IDENTITY, Matrix, transform_point
from printkit.display.items import (
    DisplayItem,
    DisplayPage,
    GlyphRun,
    GroupItem,
    ImageItem,
    PathItem,
    compute_group_matrix,
)
from printkit.display.paints import BLACK, blend_colors, compute_luma, get_alpha, replace_alpha
from printkit.layout.pagination.surfaces import Bounds, compute_bounds

_PALE_LUMA = 0.7
_MAX_DARK_AREAS = 200  # only the latest are searched, so that the time stays linear


def darken_pale_text(page: DisplayPage) -> DisplayPage:
    """Return `page` with its pale text in black, except where it lies on an image or a dark fill."""
    items, is_changed = _darken_items(page.items, IDENTITY, [])
    return page._replace(items=items) if is_changed else page


def _darken_items(
    items: Sequence[DisplayItem], matrix: Matrix, dark_areas: list[Bounds]
) -> tuple[list[DisplayItem], bool]:
    """Return `items`, and whether any text in them changed. Their images and dark fills are added to `dark_areas`."""
    results: list[DisplayItem] = []
    is_changed = False
    for item in items:
        if isinstance(item, GroupItem):
            children, has_changed_text = _darken_items(item.items, compute_group_matrix(item, matrix), dark_areas)
            if has_changed_text:
                item, is_changed = item._replace(items=children, text_outline=None, text_shadow=None), True
        elif isinstance(item, GlyphRun):
            if compute_luma(item.color) > _PALE_LUMA and not _is_on_dark_area(item, matrix, dark_areas):
                item, is_changed = item._replace(color=replace_alpha(BLACK, get_alpha(item.color))), True
        elif isinstance(item, PathItem) and item.is_text:
            if is_changed:
                item = item._replace(fill=item.fill and BLACK, stroke=item.stroke and BLACK)
        elif isinstance(item, ImageItem) or (isinstance(item, PathItem) and _has_dark_fill(item)):
            dark_areas.append(compute_bounds(item, matrix))
        results.append(item)
    return results, is_changed


def _has_dark_fill(path: PathItem) -> bool:
    colors = [color for _, color in path.gradient.stops] if path.gradient else [path.fill]
    return any(color and compute_luma(blend_colors(color)) <= _PALE_LUMA for color in colors)


def _is_on_dark_area(run: GlyphRun, matrix: Matrix, dark_areas: list[Bounds]) -> bool:
    x, y = transform_point(matrix, run.x + run.width / 2, run.y - run.size / 3)
    return any(left < x < right and top < y < bottom for left, top, right, bottom in dark_areas[-_MAX_DARK_AREAS:])
