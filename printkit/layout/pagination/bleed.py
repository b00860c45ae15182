"""Extends whatever touches a page's trim into its bleed.

Rectangles grow, and so do crops, which reveals more of their image. Any other art is mirrored outward.
A Rect is used for its coordinate ranges only: here y increases downward, so its `bottom` is the upper edge.
"""

from collections.abc import Iterator, Sequence
from itertools import pairwise, product

from printkit.core.geometry import IDENTITY, Matrix, Point, Rect, invert_matrix
from printkit.display.items import DisplayItem, GroupItem, ImageItem, PathItem, PathSegment, compute_group_matrix
from printkit.display.paths import create_rectangle

_TOLERANCE = 0.75  # points; art this close to the trim touches it
_SEAM_OVERLAP = 0.2  # points by which a mirror image underlaps its original, so that no hairline shows between them
_OUTWARD_SIGNS = (-1, -1, 1, 1)  # of the sides of a Rect, by index


def extend_into_bleed(items: Sequence[DisplayItem], trim: Rect, bleed_box: Rect) -> Sequence[DisplayItem]:
    """Return `items`, one for one, with the art that touches `trim` extended to `bleed_box`."""
    extended = [_extend_item(item, trim, bleed_box) for item in items]
    return items if all(new is old for new, old in zip(extended, items, strict=True)) else extended


def _extend_item(item: DisplayItem, trim: Rect, bleed_box: Rect) -> DisplayItem:
    if type(item) is GroupItem:
        return _extend_group(item, trim, bleed_box)
    if type(item) is ImageItem:
        bounds = Rect(item.x, item.y, item.x + item.width, item.y + item.height)
        return _add_mirror_images(item, bounds, _find_short_sides(bounds, trim, bleed_box), bleed_box)
    if type(item) is PathItem and item.path:
        return _extend_path(item, trim, bleed_box)
    return item


def _find_short_sides(bounds: Rect, trim: Rect, bleed_box: Rect) -> list[int]:
    """Return the indexes of the sides of `bounds` that reach `trim` but not `bleed_box`."""
    if bounds.expand(0.01, 0.01).intersect(trim).is_empty:
        return []
    return [
        side
        for side, sign in enumerate(_OUTWARD_SIGNS)
        if sign * (bleed_box[side] - trim[side]) > 0.01
        and sign * (bounds[side] - trim[side]) > -_TOLERANCE
        and sign * (bleed_box[side] - bounds[side]) > 0.01
    ]


def _list_vertices(path: Sequence[PathSegment]) -> list[Point]:
    return [(values[-2], values[-1]) for _, values in path if values]


def _compute_vertex_bounds(path: Sequence[PathSegment]) -> Rect:
    xs, ys = zip(*_list_vertices(path), strict=True)
    return Rect(min(xs), min(ys), max(xs), max(ys))


def _is_rectangle(path: Sequence[PathSegment], bounds: Rect) -> bool:
    corners = {(round(x, 3), round(y, 3)) for x, y in product((bounds.left, bounds.right), (bounds.bottom, bounds.top))}
    is_quadrilateral = [operator for operator, _ in path] == ["m", "l", "l", "l", "h"]
    return is_quadrilateral and {(round(x, 3), round(y, 3)) for x, y in _list_vertices(path)} == corners


def _create_path(rect: Rect) -> list[PathSegment]:
    return create_rectangle(rect.left, rect.bottom, rect.width, rect.height)


def _move_sides(rect: Rect, sides: Sequence[int], target: Rect) -> Rect:
    return Rect(*(target[side] if side in sides else value for side, value in enumerate(rect)))


def _invert_orthogonal(matrix: Matrix) -> Matrix | None:
    """Return the inverse of `matrix`, or None if it is singular or rotates by other than a right angle."""
    a, b, c, d, _, _ = matrix
    if abs(a * d - b * c) < 1e-12 or min(abs(a) + abs(d), abs(b) + abs(c)) > 1e-6:
        return None
    return invert_matrix(matrix)


def _extend_group(group: GroupItem, trim: Rect, bleed_box: Rect) -> GroupItem:
    if not (inverse := _invert_orthogonal(compute_group_matrix(group, IDENTITY))):
        return group
    trim, bleed_box = trim.transform(inverse), bleed_box.transform(inverse)
    if not group.clip:
        items = extend_into_bleed(group.items, trim, bleed_box)
        return group if items is group.items else group._replace(items=items)
    bounds = _compute_vertex_bounds(group.clip)
    sides = _find_short_sides(bounds, trim, bleed_box)
    if _is_rectangle(group.clip, bounds):
        visible = _move_sides(bounds, sides, bleed_box)
        items = extend_into_bleed(group.items, trim, bleed_box.intersect(visible))
        return group._replace(items=items, clip=_create_path(visible)) if sides or items is not group.items else group
    if not (sides := [side for side in sides if _runs_along_side(group.clip, side, trim)]):
        return group
    clipped = GroupItem(0, 0, group.items, clip=group.clip)
    return group._replace(items=[_add_mirror_images(clipped, bounds, sides, bleed_box)], clip=None)


def _reaches_side(point: Point, side: int, trim: Rect) -> bool:
    return _OUTWARD_SIGNS[side] * (point[side % 2] - trim[side]) > -_TOLERANCE


def _runs_along_side(path: Sequence[PathSegment], side: int, trim: Rect) -> bool:
    """Return whether an edge of `path` lies on `side` of `trim`. A circle that only meets the trim has none."""
    vertices, along = _list_vertices(path), 1 - side % 2
    return any(
        _reaches_side(start, side, trim) and _reaches_side(end, side, trim) and abs(start[along] - end[along]) > 1
        for start, end in pairwise([*vertices, vertices[0]])
    )


def _ends_on_side(path: Sequence[PathSegment], side: int, trim: Rect) -> bool:
    """Return whether the open line `path` runs up to `side` of `trim`, and not along it."""
    vertices, (last_operator, _) = _list_vertices(path), path[-1]
    is_reached = [_reaches_side(vertex, side, trim) for vertex in vertices]
    return last_operator != "h" and (is_reached[0] or is_reached[-1]) and not all(is_reached)


def _extend_path(item: PathItem, trim: Rect, bleed_box: Rect) -> DisplayItem:
    bounds = _compute_vertex_bounds(item.path)
    if not (sides := _find_short_sides(bounds, trim, bleed_box)):
        return item
    if item.fill and not item.stroke and not item.gradient and _is_rectangle(item.path, bounds):
        return item._replace(path=_create_path(_move_sides(bounds, sides, bleed_box)))
    touches_side = _runs_along_side if item.fill or item.gradient else _ends_on_side
    return _add_mirror_images(item, bounds, [side for side in sides if touches_side(item.path, side, trim)], bleed_box)


def _add_mirror_images(item: DisplayItem, bounds: Rect, sides: Sequence[int], bleed_box: Rect) -> DisplayItem:
    """Return `item` over its reflections in `sides` of `bounds`, and in the corners between them."""
    if not sides:
        return item
    return GroupItem(0, 0, [*_iter_mirror_images(item, bounds, sides, bleed_box), item])


def _iter_mirror_images(item: DisplayItem, bounds: Rect, sides: Sequence[int], bleed_box: Rect) -> Iterator[GroupItem]:
    horizontal, vertical = ([None, *(side for side in sides if side % 2 == axis)] for axis in (0, 1))
    for pair in list(product(horizontal, vertical))[1:]:
        clip, scales, offsets = list(bleed_box), [1.0, 1.0], [0.0, 0.0]
        for side in (side for side in pair if side is not None):
            inward_edge = bounds[side] - _OUTWARD_SIGNS[side] * _SEAM_OVERLAP
            clip[(side + 2) % 4] = inward_edge
            scales[side % 2], offsets[side % 2] = -1.0, bounds[side] + inward_edge
        (scale_x, scale_y), (dx, dy) = scales, offsets
        reflection = GroupItem(dx, dy, [item], matrix=(scale_x, 0, 0, scale_y, 0, 0))
        yield GroupItem(0, 0, [reflection], clip=_create_path(Rect(*clip)))
