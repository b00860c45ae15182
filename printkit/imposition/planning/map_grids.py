"""Square and hexagonal grids that are printed over a tiled map."""

from collections.abc import Iterator
from itertools import pairwise, product
from math import ceil, floor, sqrt

from printkit.core.geometry import Point, Rect
from printkit.imposition.planning.plan import MarkLine

_LINE_WIDTH, _HALO_WIDTH = 0.5, 1.2  # a black line on a wider white one is visible on any artwork
_EDGE_TOLERANCE = 0.01

type _Segment = tuple[Point, Point]


def create_grid_lines(kind: str, cell_size: float, page_box: Rect, clip: Rect) -> list[MarkLine]:
    """Return the part within `clip` of a grid of `kind` that starts at the top left corner of `page_box`.

    `cell_size` is the side of a square, or the distance between opposite sides of a hexagon.
    """
    # Grid coordinates run right and down from the page's top left corner.
    left, top = page_box.left, page_box.top
    area = Rect(clip.left - left, top - clip.top, clip.right - left, top - clip.bottom)
    clipped = filter(None, (_clip_segment(segment, area) for segment in _iter_segments(kind, cell_size, area)))
    lines = [
        MarkLine(left + x0, top - y0, left + x1, top - y1, line_width=_LINE_WIDTH) for (x0, y0), (x1, y1) in clipped
    ]
    return [line._replace(line_width=_HALO_WIDTH, is_white=True) for line in lines] + lines


def _iter_segments(kind: str, cell_size: float, area: Rect) -> Iterator[_Segment]:
    if kind == "square":
        for column in _list_indexes(area.left, area.right, cell_size):
            yield (column * cell_size, area.bottom), (column * cell_size, area.top)
        for row in _list_indexes(area.bottom, area.top, cell_size):
            yield (area.left, row * cell_size), (area.right, row * cell_size)
    elif kind == "hex":
        yield from _iter_hexagon_edges(cell_size, area)
    else:  # flat-topped hexagons are pointy-topped ones with the axes swapped
        transposed_area = Rect(area.bottom, area.left, area.top, area.right)
        for (x0, y0), (x1, y1) in _iter_hexagon_edges(cell_size, transposed_area):
            yield (y0, x0), (y1, x1)


def _iter_hexagon_edges(cell_size: float, area: Rect) -> Iterator[_Segment]:
    """Yield the left edge and the two upper edges of each pointy-topped hexagon near `area`."""
    side = cell_size / sqrt(3)
    rows, columns = _list_indexes(area.bottom, area.top, 1.5 * side), _list_indexes(area.left, area.right, cell_size)
    for row, column in product(rows, columns):
        x, y = (column + row % 2 / 2) * cell_size, row * 1.5 * side
        corners = [(x, y + 1.5 * side), (x, y + side / 2), (x + cell_size / 2, y), (x + cell_size, y + side / 2)]
        yield from pairwise(corners)


def _list_indexes(start: float, end: float, pitch: float) -> range:
    return range(floor(start / pitch) - 1, ceil(end / pitch) + 1)


def _clip_segment(segment: _Segment, area: Rect) -> _Segment | None:
    """Return the part of `segment` inside `area`, by the Liang-Barsky algorithm."""
    (x0, y0), (x1, y1) = segment
    dx, dy = x1 - x0, y1 - y0
    start, end = 0.0, 1.0
    for origin, delta, minimum, maximum in ((x0, dx, area.left, area.right), (y0, dy, area.bottom, area.top)):
        if delta:
            entry, leave = sorted([(minimum - origin) / delta, (maximum - origin) / delta])
            start, end = max(start, entry), min(end, leave)
        elif not minimum - _EDGE_TOLERANCE <= origin <= maximum + _EDGE_TOLERANCE:
            return None
    return ((x0 + start * dx, y0 + start * dy), (x0 + end * dx, y0 + end * dy)) if start < end else None
