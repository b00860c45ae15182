"""Rectangles and affine matrices, in points. As in PDF, y increases upward and rotations are counterclockwise."""

from collections.abc import Iterable
from typing import NamedTuple, Self

from printkit.core.units import Size

type Point = tuple[float, float]
# The coefficients a to f of x' = a·x + c·y + e, y' = b·x + d·y + f. A plain tuple, since layout creates many of them.
type Matrix = tuple[float, float, float, float, float, float]

IDENTITY: Matrix = (1, 0, 0, 1, 0, 0)


class Rect(NamedTuple):
    """An axis-aligned rectangle."""

    left: float
    bottom: float
    right: float
    top: float

    @classmethod
    def from_corners(cls, x0: float, y0: float, x1: float, y1: float) -> Self:
        """Return the rectangle with the opposite corners (`x0`, `y0`) and (`x1`, `y1`), in either order."""
        return cls(min(x0, x1), min(y0, y1), max(x0, x1), max(y0, y1))

    @classmethod
    def from_union(cls, rects: Iterable[Rect]) -> Self:
        """Return the bounding box of `rects`."""
        lefts, bottoms, rights, tops = zip(*rects, strict=True)
        return cls(min(lefts), min(bottoms), max(rights), max(tops))

    @classmethod
    def from_center(cls, x: float, y: float, width: float, height: float) -> Self:
        """Return the rectangle of `width` and `height` whose center is (`x`, `y`)."""
        return cls(x - width / 2, y - height / 2, x + width / 2, y + height / 2)

    @property
    def width(self) -> float:
        """The horizontal extent."""
        return self.right - self.left

    @property
    def height(self) -> float:
        """The vertical extent."""
        return self.top - self.bottom

    @property
    def size(self) -> Size:
        """The width and the height."""
        return self.width, self.height

    @property
    def center(self) -> Point:
        """The center point."""
        return (self.left + self.right) / 2, (self.bottom + self.top) / 2

    @property
    def is_empty(self) -> bool:
        """Whether the width or the height is zero or negative."""
        return self.right <= self.left or self.top <= self.bottom

    def expand(self, dx: float, dy: float) -> Rect:
        """Return this rectangle with its vertical edges moved outward by `dx` and its horizontal edges by `dy`."""
        return Rect(self.left - dx, self.bottom - dy, self.right + dx, self.top + dy)

    def intersect(self, other: Rect) -> Rect:
        """Return the intersection with `other`, which may be empty."""
        return Rect(
            max(self.left, other.left),
            max(self.bottom, other.bottom),
            min(self.right, other.right),
            min(self.top, other.top),
        )

    def fit_size(self, size: Size) -> Rect:
        """Return the largest rectangle with the aspect ratio of `size` that is centered in this one."""
        width, height = size
        scale = min(self.width / width, self.height / height)
        return Rect.from_center(*self.center, width * scale, height * scale)

    def transform(self, matrix: Matrix) -> Rect:
        """Return the bounding box of this rectangle after transformation by `matrix`."""
        a, b, c, d, e, f = matrix
        x_term = Rect.from_corners(a * self.left, b * self.left, a * self.right, b * self.right)
        y_term = Rect.from_corners(c * self.bottom, d * self.bottom, c * self.top, d * self.top)
        return Rect(
            x_term.left + y_term.left + e,
            x_term.bottom + y_term.bottom + f,
            x_term.right + y_term.right + e,
            x_term.top + y_term.top + f,
        )


def transform_point(matrix: Matrix, x: float, y: float) -> Point:
    """Return the point (`x`, `y`) transformed by `matrix`."""
    a, b, c, d, e, f = matrix
    return a * x + c * y + e, b * x + d * y + f


def multiply_matrices(inner: Matrix, outer: Matrix) -> Matrix:
    """Return the matrix that applies `inner` and then `outer`."""
    a, b, c, d, e, f = inner
    p, q, r, s, t, u = outer
    return a * p + b * r, a * q + b * s, c * p + d * r, c * q + d * s, e * p + f * r + t, e * q + f * s + u


def invert_matrix(matrix: Matrix) -> Matrix:
    """Return the inverse of `matrix`, whose determinant must not be zero."""
    a, b, c, d, e, f = matrix
    scale = 1 / (a * d - b * c)
    return d * scale, -b * scale, -c * scale, a * scale, (c * f - d * e) * scale, (b * e - a * f) * scale


def rotate_size(size: Size, rotation: int) -> Size:
    """Return `size` after `rotation`, a multiple of 90 degrees."""
    width, height = size
    return (height, width) if rotation % 180 else size


def get_rotation_coefficients(rotation: int) -> tuple[int, int, int, int]:
    """Return the matrix coefficients a to d for `rotation`, a multiple of 90 degrees."""
    cos, sin = ((1, 0), (0, 1), (-1, 0), (0, -1))[rotation // 90 % 4]
    return cos, sin, -sin, cos


def map_rect(source: Rect, target: Rect, rotation: int = 0) -> Matrix:
    """Return the matrix that maps `source` exactly onto `target`, after `rotation`, a multiple of 90 degrees."""
    width, height = rotate_size(source.size, rotation)
    x_scale, y_scale = target.width / width, target.height / height
    cos, sin, _, _ = get_rotation_coefficients(rotation)
    a, b, c, d = cos * x_scale, sin * y_scale, -sin * x_scale, cos * y_scale
    (x, y), (target_x, target_y) = source.center, target.center
    return a, b, c, d, target_x - a * x - c * y, target_y - b * x - d * y
