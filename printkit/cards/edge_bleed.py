"""Generates missing bleed from the edges of a finished face, and fills the corners of one that is already rounded."""

import math
from collections.abc import Iterator
from itertools import product
from typing import NamedTuple

from PIL import Image

from printkit.core.geometry import Rect
from printkit.display.items import Color

_SEAM_OVERLAP = 0.3  # points; hides the antialiased edge between a face and its reflection
_MIN_BACKGROUND_LEVEL = 200  # below the ringing of JPEG compression
_MIN_OPAQUE_ALPHA = 128
_MIN_RADIUS, _MAX_RADIUS = 0.015, 0.12  # as fractions of the shorter side
_DIAGONAL_RATIO = 1 - 1 / math.sqrt(2)  # of the radius: from a corner to its arc, along each axis


class Reflection(NamedTuple):
    """A mirror image of a face that fills `clip`: x maps to `x_offset` + `x_sign` · x, and y likewise."""

    clip: Rect
    x_sign: int
    x_offset: float
    y_sign: int
    y_offset: float

    def reflect_box(self, box: Rect) -> Rect:
        """Return `box` reflected. Its edges keep their names, so a mirrored axis has a negative extent."""
        left, right = (self.x_offset + self.x_sign * x for x in (box.left, box.right))
        bottom, top = (self.y_offset + self.y_sign * y for y in (box.bottom, box.top))
        return Rect(left, bottom, right, top)


class RoundedCorners(NamedTuple):
    """A corner radius as a fraction of the shorter side, and the colours inside the arcs, row by row from the top."""

    radius: float
    colors: tuple[Color, ...]


def iter_reflections(content: Rect, target: Rect) -> Iterator[Reflection]:
    """Yield the eight reflections that extend `content` to `target`, to draw beneath it, unless it covers `target`."""
    if target.width - content.width < 0.1:
        return
    inner = content.expand(-_SEAM_OVERLAP, -_SEAM_OVERLAP)
    columns = _list_spans(target.left, inner.left, inner.right, target.right)
    rows = _list_spans(target.bottom, inner.bottom, inner.top, target.top)
    for (left, right, x_sign, x_offset), (bottom, top, y_sign, y_offset) in product(columns, rows):
        if (x_sign, y_sign) != (1, 1):
            yield Reflection(Rect(left, bottom, right, top), x_sign, x_offset, y_sign, y_offset)


def _list_spans(start: float, low: float, high: float, end: float) -> list[tuple[float, float, int, float]]:
    """Each reflection starts inside its axis, so that neighbours overlap."""
    overlap = _SEAM_OVERLAP / 2
    return [
        (start, low + overlap, -1, 2 * low + overlap),
        (high - overlap, end, -1, 2 * high - overlap),
        (low, high, 1, 0),
    ]


def find_rounded_corners(image: Image.Image) -> RoundedCorners | None:
    """Return the corners of `image` if all four are white or transparent outside an arc."""
    short_side = min(image.size)
    extent = max(2, math.ceil(short_side * _MAX_RADIUS * 1.5))
    radii, colors = [], []
    for y_sign, x_sign in product((1, -1), repeat=2):
        corner = _CornerSampler(image, x_sign, y_sign)
        distance = corner.measure_background(1, 1, extent)
        radius = (distance + 0.5) / _DIAGONAL_RATIO
        edge_runs = corner.measure_background(1, 0, extent), corner.measure_background(0, 1, extent)
        is_arc = distance and all(0.45 * radius <= run <= 1.4 * radius and run < extent for run in edge_runs)
        if not is_arc or not _MIN_RADIUS <= radius / short_side <= _MAX_RADIUS:
            return None
        radii.append(radius)
        inset = distance + 2 + short_side // 200
        red, green, blue, _ = corner.get_pixel(inset, inset)
        colors.append((red / 255, green / 255, blue / 255))
    return RoundedCorners((max(radii) * 1.1 + 6) / short_side, tuple(colors))


class _CornerSampler(NamedTuple):
    image: Image.Image
    x_sign: int
    y_sign: int

    def get_pixel(self, x: int, y: int) -> tuple[int, ...]:
        """Return the RGBA pixel `x` and `y` from the corner."""
        width, height = self.image.size
        x, y = min(x, width - 1), min(y, height - 1)
        x, y = x if self.x_sign > 0 else width - 1 - x, y if self.y_sign > 0 else height - 1 - y
        pixel = self.image.crop((x, y, x + 1, y + 1)).convert("RGBA").getpixel((0, 0))  # few pixels are sampled
        assert isinstance(pixel, tuple)
        return pixel

    def measure_background(self, dx: int, dy: int, limit: int) -> int:
        """Return the number of background pixels from the corner in the direction `dx`, `dy`, up to `limit`."""
        for step in range(limit):
            *channels, alpha = self.get_pixel(step * dx, step * dy)
            if alpha >= _MIN_OPAQUE_ALPHA and min(channels) < _MIN_BACKGROUND_LEVEL:
                return step
        return limit
