"""Constructors for the paths of common figures, and their bounds."""

import math
from collections.abc import Callable, Mapping, Sequence
from itertools import pairwise

from printkit.core.geometry import Point, Rect
from printkit.display.items import PathSegment

_KAPPA = 0.5523  # the control-point distance of a cubic Bézier quarter circle of radius 1


def compute_path_bounds(path: Sequence[PathSegment]) -> Rect:
    """Return the box around the points and control points of `path`."""
    coordinates = [value for _, values in path for value in values]
    xs, ys = coordinates[::2], coordinates[1::2]
    return Rect(min(xs), min(ys), max(xs), max(ys)) if coordinates else Rect(0, 0, 0, 0)


def create_polyline(points: Sequence[Point], closed: bool = False) -> list[PathSegment]:
    """Return straight lines through `points`, back to the first if `closed`."""
    path: list[PathSegment] = [("l" if index else "m", point) for index, point in enumerate(points)]
    return [*path, ("h", ())] if closed else path


def create_rectangle(x: float, y: float, width: float, height: float, radius: float = 0.0) -> list[PathSegment]:
    """Return the rectangle at (`x`, `y`) of `width` and `height`, with corners of `radius`."""
    if radius <= 0:
        return create_polyline([(x, y), (x + width, y), (x + width, y + height), (x, y + height)], closed=True)
    radius = min(radius, width / 2, height / 2)
    return _create_rounded_box(x, y, x + width, y + height, radius_x=radius, radius_y=radius)


def create_ellipse(x: float, y: float, width: float, height: float) -> list[PathSegment]:
    """Return the ellipse inscribed in the box at (`x`, `y`) of `width` and `height`."""
    return _create_rounded_box(x, y, x + width, y + height, radius_x=width / 2, radius_y=height / 2)


def _create_rounded_box(
    left: float, top: float, right: float, bottom: float, *, radius_x: float, radius_y: float
) -> list[PathSegment]:
    dx, dy = radius_x * (1 - _KAPPA), radius_y * (1 - _KAPPA)
    return [
        ("m", (left + radius_x, top)),
        ("l", (right - radius_x, top)),
        ("c", (right - dx, top, right, top + dy, right, top + radius_y)),
        ("l", (right, bottom - radius_y)),
        ("c", (right, bottom - dy, right - dx, bottom, right - radius_x, bottom)),
        ("l", (left + radius_x, bottom)),
        ("c", (left + dx, bottom, left, bottom - dy, left, bottom - radius_y)),
        ("l", (left, top + radius_y)),
        ("c", (left, top + dy, left + dx, top, left + radius_x, top)),
        ("h", ()),
    ]


def create_hexagon(x: float, y: float, width: float, height: float) -> list[PathSegment]:
    """Return the hexagon in the box at (`x`, `y`): flat-topped unless `height` exceeds `width`."""
    flat_topped = [(0.25, 0.0), (0.75, 0.0), (1.0, 0.5), (0.75, 1.0), (0.25, 1.0), (0.0, 0.5)]
    unit_corners = flat_topped if width >= height else [(v, u) for u, v in flat_topped]
    return create_polyline([(x + u * width, y + v * height) for u, v in unit_corners], closed=True)


def create_diamond(x: float, y: float, width: float, height: float) -> list[PathSegment]:
    """Return the rhombus inscribed in the box at (`x`, `y`) of `width` and `height`."""
    centre_x, centre_y = x + width / 2, y + height / 2
    return create_polyline([(centre_x, y), (x + width, centre_y), (centre_x, y + height), (x, centre_y)], closed=True)


def create_brace(x: float, y: float, width: float, height: float) -> list[PathSegment]:
    """Return an opening brace in the box at (`x`, `y`) of `width` and `height`."""
    stem_x, right, centre_y, bottom = x + width / 2, x + width, y + height / 2, y + height
    radius = min(width, height / 4)
    return [
        ("m", (right, y)),
        ("c", (stem_x, y, stem_x, y + radius / 2, stem_x, y + radius)),
        ("l", (stem_x, centre_y - radius)),
        ("c", (stem_x, centre_y - radius / 2, stem_x, centre_y, x, centre_y)),
        ("c", (stem_x, centre_y, stem_x, centre_y + radius / 2, stem_x, centre_y + radius)),
        ("l", (stem_x, bottom - radius)),
        ("c", (stem_x, bottom - radius / 2, stem_x, bottom, right, bottom)),
    ]


def create_spline(points: Sequence[Point], is_corner: Sequence[bool]) -> list[PathSegment]:
    """Return a monotone cubic spline through `points`, with a sharp turn at each one flagged in `is_corner`."""

    def compute_tangent(index: int) -> Point:
        if is_corner[index] or index in (0, len(points) - 1):
            return 0.0, 0.0
        (x0, y0), (x1, y1), (x2, y2) = points[index - 1 : index + 2]
        return _compute_control_offset(x1 - x0, x2 - x1), _compute_control_offset(y1 - y0, y2 - y1)

    path: list[PathSegment] = [("m", points[0])]
    for index, ((x0, y0), (x1, y1)) in enumerate(pairwise(points)):
        (dx0, dy0), (dx1, dy1) = compute_tangent(index), compute_tangent(index + 1)
        path.append(("c", (x0 + dx0, y0 + dy0, x1 - dx1, y1 - dy1, x1, y1)))
    return path


def _compute_control_offset(before: float, after: float) -> float:
    """Return a third of the harmonic mean of the steps `before` and `after`, or 0 at an extremum."""
    return 0.0 if before * after <= 0 else 2 * before * after / (before + after) / 3


def create_arrowhead(tip: Point, tail: Point, size: float) -> list[PathSegment]:
    """Return the head, `size` points long, of an arrow from `tail` to `tip`."""
    (tip_x, tip_y), (tail_x, tail_y) = tip, tail
    direction = math.atan2(tail_y - tip_y, tail_x - tip_x)
    polar_corners = ((direction + 0.38, size), (direction, 0.72 * size), (direction - 0.38, size))
    corners = ((tip_x + radius * math.cos(angle), tip_y + radius * math.sin(angle)) for angle, radius in polar_corners)
    return create_polyline([tip, *corners], closed=True)


# The keys are the values of the `outline` option.
OUTLINES: Mapping[str, Callable[[float, float, float, float], list[PathSegment]]] = frozendict(
    rectangle=create_rectangle,
    ellipse=create_ellipse,
    hexagon=create_hexagon,
    diamond=create_diamond,
    brace=create_brace,
)
