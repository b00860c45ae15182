"""Recolours a page's items in black and white, with as little ink as keeps everything legible."""

import math
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice, product
from typing import Literal, NamedTuple

from printkit.core.geometry import IDENTITY, Matrix, transform_point
from printkit.display.items import (
    DisplayItem,
    GlyphRun,
    GroupItem,
    ImageItem,
    PathItem,
    compute_group_matrix,
    iter_leaf_items,
)
from printkit.display.paints import BLACK, WHITE, Color, blend_colors, compute_luma, get_alpha, replace_alpha

OUTLINE_WIDTH = 0.5  # of the stroke that replaces a broad fill
MAX_SOLID_WIDTH = 5.0  # keeps a pip or a disc 10 pt across solid, and a rule 5 pt thick
NEAR_WHITE_LUMA = 0.97
_LIGHT_LUMA = 0.7
_MAX_WATERMARK_OPACITY = 0.4  # anything this faint stays faint, or it would obscure the text over it
_MIN_LINE_WIDTH = 0.2
_CELL_SIZE = 32  # of the spatial index of fills
_MAX_CELL_INDEX = 100
_MAX_SEARCH_DEPTH = 50  # how many fills are searched for the one under a point, or around a hole

type Polygon = list[complex]
type Backdrop = Literal["paper", "solid", "outlined"]


class RecoloredPaint(NamedTuple):
    """The black-and-white fill and stroke of a path."""

    fill: Color | None
    stroke: Color | None
    is_outlined: bool = False  # the stroke is new, and replaces the fill


class _BroadPolygon(NamedTuple):
    double_area: float
    perimeter: float
    points: Polygon


class InkSavingRecolorer:
    """Tracks the fills so far, because an item's colour depends on what became of the fill under it.

    A fill lighter than `max_fill_luma` is dropped. A darker one is black if it is narrow, and outlined if it is broad.
    """

    def __init__(self, max_fill_luma: float = _LIGHT_LUMA) -> None:
        self._max_fill_luma = max_fill_luma
        self._fills: dict[tuple[int, int], list[tuple[list[Polygon], Backdrop]]] = defaultdict(list)

    def recolor_paint(self, polygons: list[Polygon], fill: Color | None, stroke: Color | None) -> RecoloredPaint:
        """Return the replacements for the `fill` and `stroke` of the path `polygons`, and record its fill."""
        backdrop = self.find_backdrop(sum(polygons[0]) / len(polygons[0])) if self._fills else "paper"
        if stroke:
            is_reversed = compute_luma(stroke) > NEAR_WHITE_LUMA and backdrop != "outlined"
            stroke = WHITE if is_reversed else BLACK
        if not fill:
            return RecoloredPaint(None, stroke)
        is_light = compute_luma(fill) > (_LIGHT_LUMA if backdrop == "solid" else self._max_fill_luma)
        if is_light and backdrop != "outlined":  # on an outlined fill, white would be invisible
            if backdrop == "solid":
                self._record_fill(polygons, "paper")
            return RecoloredPaint(WHITE, stroke)
        if not _is_broad(polygons):
            self._record_fill(polygons, "solid")
            return RecoloredPaint(BLACK, stroke)
        self._record_fill(polygons, "paper" if is_light else "outlined")
        return RecoloredPaint(WHITE, BLACK, is_outlined=stroke != BLACK)

    def recolor_items(self, items: Sequence[DisplayItem], matrix: Matrix = IDENTITY) -> list[DisplayItem]:
        """Return `items`, which `matrix` maps to the page, in black and white."""
        return [self._recolor_item(item, matrix) for item in items]

    def find_backdrop(self, point: complex) -> Backdrop:
        """Return what became of the topmost fill at `point`."""
        fills = reversed(self._fills.get((_get_cell_index(point.real), _get_cell_index(point.imag)), ()))
        for polygons, backdrop in islice(fills, _MAX_SEARCH_DEPTH):
            if _compute_winding_number(polygons, point):
                return backdrop
        return "paper"

    def _recolor_item(self, item: DisplayItem, matrix: Matrix) -> DisplayItem:
        if type(item) is GroupItem:
            return self._recolor_group(item, matrix)
        if type(item) is GlyphRun or type(item) is ImageItem:
            color = self._choose_foreground(item, matrix)
            return item if item.color == color else item._replace(color=color)
        if type(item) is PathItem and not item.is_text and (polygons := convert_to_polygons(item.path, matrix)):
            return self._recolor_path(item, polygons)
        return item

    def _recolor_group(self, group: GroupItem, matrix: Matrix) -> GroupItem:
        items = self.recolor_items(group.items, compute_group_matrix(group, matrix))
        if len(items) > 1 and type(run := items[0]) is GlyphRun:
            items = [_match_text_color(item, run.color) for item in items]
        outline = group.text_outline
        if outline:  # it becomes a white halo, which separates black text from line art
            is_reversed = any(type(leaf) is GlyphRun and leaf.color == WHITE for leaf, _, _ in iter_leaf_items(items))
            outline = None if is_reversed else outline._replace(color=WHITE)
        opacity = group.opacity if group.opacity <= _MAX_WATERMARK_OPACITY else 1
        return group._replace(items=items, opacity=opacity, text_outline=outline, text_shadow=None)

    def _choose_foreground(self, item: GlyphRun | ImageItem, matrix: Matrix) -> Color:
        if self._fills and compute_luma(item.color) > _LIGHT_LUMA:
            center_y = item.y - item.size / 3 if isinstance(item, GlyphRun) else item.y + item.height / 2
            if self.find_backdrop(complex(*transform_point(matrix, item.x + item.width / 2, center_y))) == "solid":
                return WHITE
        alpha = get_alpha(item.color)
        return replace_alpha(BLACK, alpha) if alpha <= _MAX_WATERMARK_OPACITY else BLACK

    def _recolor_path(self, item: PathItem, polygons: list[Polygon]) -> PathItem:
        if item.gradient and any(get_alpha(color) <= _MAX_WATERMARK_OPACITY for _, color in item.gradient.stops):
            # A fade behind text becomes a fade to white, which clears the line art in the same way.
            stops = tuple((offset, replace_alpha(WHITE, get_alpha(color))) for offset, color in item.gradient.stops)
            outline = self._recolor_path(item._replace(fill=None, gradient=None), polygons)
            return outline._replace(gradient=item.gradient._replace(stops=stops))
        fill = item.gradient.average_color if item.gradient else item.fill
        stroke = item.stroke if item.stroke and item.line_width > 0 and get_alpha(item.stroke) else None
        paint = self.recolor_paint(polygons, fill and blend_colors(fill), stroke)
        is_see_through = fill is not None and get_alpha(fill) <= _MAX_WATERMARK_OPACITY
        fill = None if is_see_through and paint.fill == WHITE else paint.fill
        if paint.is_outlined:
            return PathItem(item.path, fill, paint.stroke, OUTLINE_WIDTH)
        line_width = reduce_line_width(item.line_width) if paint.stroke == BLACK else item.line_width
        return item._replace(fill=fill, stroke=paint.stroke, line_width=line_width, gradient=None)

    def _record_fill(self, polygons: list[Polygon], backdrop: Backdrop) -> None:
        points = [point for polygon in polygons for point in polygon]
        axes = [point.real for point in points], [point.imag for point in points]
        index_ranges = [range(_get_cell_index(min(axis)), _get_cell_index(max(axis)) + 1) for axis in axes]
        for column, row in product(*index_ranges):
            self._fills[column, row].append((polygons, backdrop))


def reduce_line_width(line_width: float) -> float:
    """Return `line_width` halved, but no thinner than a home printer can print."""
    return min(line_width, max(line_width / 2, _MIN_LINE_WIDTH), MAX_SOLID_WIDTH)


def convert_to_polygons(path: Iterable[tuple[str, Sequence[float]]], matrix: Matrix) -> list[Polygon]:
    """Return the subpaths of `path` under `matrix`, with each curve approximated by its control points."""
    x_axis, y_axis, origin = map(complex, matrix[::2], matrix[1::2], strict=True)
    polygons: list[Polygon] = []
    for operator, values in path:
        if operator == "m":
            polygons.append([])
        for index in range(0, len(values), 2):
            polygons[-1].append(origin + values[index] * x_axis + values[index + 1] * y_axis)
    return polygons


def _get_cell_index(coordinate: float) -> int:
    return min(max(math.floor(coordinate / _CELL_SIZE), 0), _MAX_CELL_INDEX)


def _iter_edges(polygon: Polygon) -> Iterator[tuple[complex, complex]]:
    return zip(polygon, polygon[1:] + polygon[:1], strict=True)


def _is_broad(polygons: list[Polygon]) -> bool:
    """Return whether a fill is wider than MAX_SOLID_WIDTH. Twice the area over the perimeter is a line's width."""
    candidates = []
    for polygon in polygons:
        edges = list(_iter_edges(polygon))
        double_area = abs(sum([(start.conjugate() * end).imag for start, end in edges]))
        perimeter = sum([abs(end - start) for start, end in edges])
        if double_area > MAX_SOLID_WIDTH * perimeter:
            candidates.append(_BroadPolygon(double_area, perimeter, polygon))
    candidates = sorted(candidates, key=lambda candidate: -candidate.double_area)[:_MAX_SEARCH_DEPTH]
    excess_area = 0.0
    for index, (double_area, perimeter, points) in enumerate(candidates):
        depth = sum(1 for larger in candidates[:index] if _compute_winding_number([larger.points], points[0]))
        excess_area += (-double_area if depth % 2 else double_area) - MAX_SOLID_WIDTH * perimeter
    return excess_area > 0


def _compute_winding_number(polygons: list[Polygon], point: complex) -> int:
    winding_number, y = 0, point.imag
    for polygon in polygons:
        for start, end in _iter_edges(polygon):
            if (start.imag <= y) != (end.imag <= y):
                edge = end - start
                if point.real < start.real + (y - start.imag) * edge.real / edge.imag:
                    winding_number += 1 if edge.imag > 0 else -1
    return winding_number


def _match_text_color(item: DisplayItem, color: Color) -> DisplayItem:
    if type(item) is PathItem and item.is_text:
        return item._replace(fill=item.fill and color, stroke=item.stroke and color)
    return item
