"""Line patterns that distinguish terrains without colour. Lengths are in cell units."""

import math
from collections.abc import Iterable, Iterator, Sequence

from printkit.core.geometry import Point
from printkit.display.items import PathSegment
from printkit.display.paths import create_ellipse, create_polyline, create_rectangle, create_spline

type _Path = list[PathSegment]


def transform_path(path: Iterable[PathSegment], x: float = 0, y: float = 0, scale: float = 1.0) -> _Path:
    """Return `path` multiplied by `scale`, then translated by (`x`, `y`)."""
    return [
        (operator, tuple((y if index % 2 else x) + value * scale for index, value in enumerate(values)))
        for operator, values in path
    ]


def _create_lines(*lines: Sequence[float]) -> _Path:
    return [segment for line in lines for segment in create_polyline(list(zip(line[::2], line[1::2], strict=True)))]


def _create_curve(*points: Point) -> _Path:
    return create_spline(points, [False] * len(points))


def _create_circle(radius: float, x: float = 0.0, y: float = 0.0) -> _Path:
    return create_ellipse(x - radius, y - radius, 2 * radius, 2 * radius)


def _repeat_at_offsets(motif: _Path, offsets: Sequence[Point] = ((-0.2, 0.08), (0.04, -0.13), (0.2, 0.18))) -> _Path:
    return [segment for x, y in offsets for segment in transform_path(motif, x, y)]


_PAIR_OFFSETS = ((-0.11, -0.04), (0.11, 0.2))
_WAVE = _create_curve((-0.18, 0.02), (-0.09, -0.025), (0, 0.02), (0.09, -0.025), (0.18, 0.02))
_STONE = _create_lines((-0.08, 0.05, -0.06, -0.04, 0.02, -0.07, 0.08, -0.01, 0.06, 0.06, -0.08, 0.05))
_GEAR_VERTICES = [
    (radius, math.tau * (tooth + fraction) / 8)
    for tooth in range(8)
    for radius, fraction in ((0.26, 0), (0.35, 0.12), (0.35, 0.42), (0.26, 0.54))
]

# Drawn once in each cell, with the origin at its centre.
MOTIFS: dict[str, _Path] = {
    "dots": _repeat_at_offsets(_create_circle(0.012), [(x / 4, y / 4) for x in (-1, 1) for y in (-1, 1)] + [(0, 0)]),
    "waves": _repeat_at_offsets(_WAVE, ((-0.08, -0.1), (0.08, 0.15))),
    "trees": _repeat_at_offsets(_create_circle(0.09, 0, -0.03) + _create_lines((0, 0.02, 0, 0.14))),
    "pines": _repeat_at_offsets(_create_lines((0, 0.08, -0.08, 0.08, 0, -0.13, 0.08, 0.08, 0, 0.08, 0, 0.14))),
    "hills": _repeat_at_offsets([("m", (-0.19, 0.05)), ("c", (-0.08, -0.14, 0.08, -0.14, 0.19, 0.05))], _PAIR_OFFSETS),
    "mountains": _create_lines((-0.34, 0.22, -0.08, -0.22, 0.18, 0.22), (0.07, 0.03, 0.17, -0.09, 0.35, 0.22)),
    "marsh": _repeat_at_offsets(
        _create_lines(
            (-0.15, 0.04, 0.15, 0.04), (0, 0.04, 0, -0.1), (-0.04, 0.04, -0.09, -0.06), (0.04, 0.04, 0.09, -0.06)
        ),
        _PAIR_OFFSETS,
    ),
    "grass": _repeat_at_offsets(_create_lines((-0.05, -0.05, 0, 0.04, 0.05, -0.05), (0, 0.04, 0, -0.07))),
    "rubble": _repeat_at_offsets(_STONE),
    "crate": create_rectangle(-0.36, -0.36, 0.72, 0.72)
    + create_rectangle(-0.28, -0.28, 0.56, 0.56)
    + _create_lines((-0.28, -0.28, 0.28, 0.28), (0.28, -0.28, -0.28, 0.28)),
    "barrel": _create_circle(0.33) + _create_circle(0.26) + _create_circle(0.04, 0.1, -0.08),
    "machine": create_polyline(
        [(radius * math.cos(angle), radius * math.sin(angle)) for radius, angle in _GEAR_VERTICES], closed=True
    )
    + _create_circle(0.1),
    "stairs": _create_lines(
        *((-0.12 - step * 0.05, step * 0.14 - 0.35, 0.12 + step * 0.05, step * 0.14 - 0.35) for step in range(6))
    ),
}

# Ruled across a whole area: each set's direction in degrees, and how radius apart its lines are.
HATCHINGS: dict[str, tuple[tuple[float, float], ...]] = {
    "hatch": ((-45, 0.1768),),
    "crosshatch": ((-45, 0.1768), (45, 0.1768)),
    "planks": ((0, 0.25),),
    "stripes": ((90, 0.25),),
    "grate": ((0, 1 / 6), (90, 1 / 6)),
    "rock": ((45, 0.0884),),
}
PATTERNS = (*HATCHINGS, *MOTIFS)


def iter_hatch_lines(name: str, left: float, top: float, right: float, bottom: float) -> Iterator[PathSegment]:
    """Yield the lines of the hatching `name`, clipped to the box `left`, `top`, `right`, `bottom`."""
    for degrees, spacing in HATCHINGS[name]:
        cos, sin = math.cos(math.radians(degrees)), math.sin(math.radians(degrees))
        offsets = [y * cos - x * sin for x in (left, right) for y in (top, bottom)]
        for index in range(math.floor(min(offsets) / spacing) + 1, math.ceil(max(offsets) / spacing)):
            x, y = -sin * index * spacing, cos * index * spacing
            intervals = [
                sorted(((minimum - origin) / direction, (maximum - origin) / direction))
                for minimum, maximum, origin, direction in ((left, right, x, cos), (top, bottom, y, sin))
                if abs(direction) > 1e-9
            ]
            distances = max(start for start, _ in intervals), min(end for _, end in intervals)
            yield from create_polyline([(x + cos * distance, y + sin * distance) for distance in distances])
