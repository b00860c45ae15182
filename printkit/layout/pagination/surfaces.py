"""Bounds of display items, safe-area checks, and the splitting of a spread into its pages."""

from collections.abc import Iterator, Sequence

from printkit.core.diagnostics import UNKNOWN_LOCATION, Diagnostic
from printkit.core.geometry import IDENTITY, Matrix, transform_point
from printkit.core.units import MM
from printkit.display.items import (
    AnchorItem,
    DisplayItem,
    FormFieldItem,
    GlyphRun,
    GroupItem,
    PathItem,
    compute_group_matrix,
    iter_leaf_items,
)

FOLD_CLEARANCE = 3 * MM  # on each side of a bound fold
type Bounds = tuple[float, float, float, float]


def compute_bounds(item: DisplayItem, matrix: Matrix) -> Bounds:
    """Return the left, top, right and bottom of the leaf `item` under `matrix`. Text spans ascender to descender."""
    assert not isinstance(item, GroupItem)
    if isinstance(item, PathItem):
        points = [point for _, values in item.path for point in zip(values[::2], values[1::2], strict=True)] or [(0, 0)]
    elif isinstance(item, AnchorItem):
        points = [(item.x, item.y)]
    else:
        if isinstance(item, GlyphRun):
            top, bottom = item.y - 0.7 * item.size, item.y + 0.2 * item.size
        else:
            top, bottom = item.y, item.y + item.height
        left, right = item.x, item.x + item.width
        if matrix[:4] == IDENTITY[:4]:  # a pure translation, as for nearly all text
            _, _, _, _, dx, dy = matrix
            return left + dx, top + dy, right + dx, bottom + dy
        points = [(x, y) for x in (left, right) for y in (top, bottom)]
    xs, ys = zip(*(transform_point(matrix, x, y) for x, y in points), strict=True)
    return min(xs), min(ys), max(xs), max(ys)


def check_safe_area(
    items: Sequence[DisplayItem], width: float, height: float, margin: float, has_fold: bool
) -> Iterator[Diagnostic]:
    """Yield an error for each text or form field in `items` that is too close to an edge or, if `has_fold`, the fold.

    The surface measures `width` by `height`, and its safe area is inset by `margin`.
    """
    for item, matrix, source in iter_leaf_items(items):
        if not isinstance(item, (GlyphRun, FormFieldItem)):
            continue
        left, top, right, bottom = compute_bounds(item, matrix)
        if min(left, top, width - right, height - bottom) < margin - 0.1:
            position, hint = f"within {margin / MM:.3g} mm of the edge, where it may not print", "Move it inward."
        elif has_fold and left < width / 2 + FOLD_CLEARANCE and right > width / 2 - FOLD_CLEARANCE:
            position, hint = "in the fold", "Keep it to one side, or give its row a “gutter”."
        else:
            continue
        excerpt = " ".join(word.text for word in item.words[:4]) if isinstance(item, GlyphRun) else item.name
        yield Diagnostic(f"“{excerpt}” lies {position}.", source or UNKNOWN_LOCATION, hint, code="outside-safe-area")


def split_spread(items: Sequence[DisplayItem], fold_x: float) -> tuple[list[DisplayItem], list[DisplayItem]]:
    """Return the `items` that show left and right of `fold_x`, each in the coordinates of its own page."""
    left_items, right_items = _partition_items(items, fold_x, IDENTITY)
    return left_items, [GroupItem(-fold_x, 0, right_items)]


def _partition_items(
    items: Sequence[DisplayItem], fold_x: float, matrix: Matrix
) -> tuple[list[DisplayItem], list[DisplayItem]]:
    left_items: list[DisplayItem] = []
    right_items: list[DisplayItem] = []
    for item in items:
        if isinstance(item, GroupItem):
            halves = _partition_items(item.items, fold_x, compute_group_matrix(item, matrix))
            for side, children in zip((left_items, right_items), halves, strict=True):
                if children:
                    side.append(item._replace(items=children))
            continue
        left, _, right, _ = compute_bounds(item, matrix)
        outset = item.line_width / 2 if isinstance(item, PathItem) else 0
        if left - outset < fold_x:
            left_items.append(item)
        if right + outset >= fold_x:
            right_items.append(item)
    return left_items, right_items
