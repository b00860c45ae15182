"""Draws a map's terrain, grid, routes, walls and doors as paths."""

import math
from collections import defaultdict
from collections.abc import Iterable, Sequence

from printkit.core.geometry import IDENTITY, Point
from printkit.display.items import Color, DisplayItem, GroupItem, PathItem, PathSegment
from printkit.display.paints import WHITE
from printkit.display.paths import create_ellipse, create_polyline, create_rectangle, create_spline
from printkit.layout.effects import get_contrasting_color
from printkit.layout.elements.maps.lattice import Cell, Edge
from printkit.layout.elements.maps.model import MapModel, MapRoute, Terrain
from printkit.layout.elements.maps.patterns import HATCHINGS, MOTIFS, PATTERNS, iter_hatch_lines, transform_path
from printkit.layout.node import LayoutNode

_PREFERRED_SUBSTITUTE_PATTERNS = ("dots", "hatch", "planks", "crosshatch", "stripes", "grate")


class MapPainter:
    """Draws `model` with cells `cell_size` points wide. With `has_cell_labels`, motifs leave room for a label."""

    def __init__(self, node: LayoutNode, model: MapModel, cell_size: float, *, has_cell_labels: bool = False) -> None:
        self._model, self._cell_size, self._has_cell_labels = model, cell_size, has_cell_labels
        self._theme, self._color = node.context.theme, node.style.colour
        self._is_monochrome = self._theme.edition.color_mode == "black"
        self._is_over_art = node.context.is_over_art
        self._grid_color = node.resolve_colour("stroke") or self._color
        self._grid_width = min(0.9, max(0.3, cell_size / 70))
        self._wall_width = min(5.0, max(1.0, cell_size / (11 if model.lattice.is_square else 18)))
        # The ink-saver edition halves black lines, but without colour only line width distinguishes a wall.
        self._width_factor = 2 if self._is_monochrome else 1
        self._patterns = {terrain: terrain.pattern for terrain in model.terrains}
        if self._is_monochrome:  # terrains that differ only by fill get unused patterns
            candidates = dict.fromkeys((*_PREFERRED_SUBSTITUTE_PATTERNS, *PATTERNS))
            unused_patterns = [name for name in candidates if name not in self._patterns.values()]
            plain_terrains = [terrain for terrain in model.terrains if terrain.fill and not terrain.pattern]
            self._patterns |= dict(zip(plain_terrains, unused_patterns, strict=False))

    def draw_terrain(self, terrain: Terrain, cells: Sequence[Cell], *, is_feature: bool) -> list[DisplayItem]:
        """Draw the fill and pattern of `terrain` in `cells`. With `is_feature`, it covers the ground."""
        pattern = self._patterns[terrain]
        polygons = [self._model.lattice.get_corners(cell) for cell in cells]
        segments = (segment for polygon in polygons for segment in create_polyline(polygon, closed=True))
        outline = transform_path(segments, scale=self._cell_size)
        fill = self._theme.resolve_colour(terrain.fill or None)
        color = self._theme.resolve_colour(terrain.color or None)
        if not color:
            color = (0.55 * fill[0], 0.55 * fill[1], 0.55 * fill[2]) if fill else self._grid_color
        items: list[DisplayItem] = []
        if fill and not self._is_monochrome:
            items.append(PathItem(outline, fill=fill))
        elif fill and is_feature:  # hides the ground's pattern, as the fill would
            items.append(PathItem(outline, fill=WHITE))
        if pattern in MOTIFS:
            items += self._repeat_motif(pattern, color, cells, is_feature)
        elif pattern in HATCHINGS:
            xs, ys = zip(*(point for polygon in polygons for point in polygon), strict=True)
            path = transform_path(iter_hatch_lines(pattern, min(xs), min(ys), max(xs), max(ys)), scale=self._cell_size)
            line_width = 0.25 if self._is_monochrome else 0.6 * self._grid_width
            items.append(GroupItem(0, 0, [PathItem(path, stroke=color, line_width=line_width)], clip=outline))
        return items

    def _repeat_motif(self, pattern: str, color: Color, cells: Sequence[Cell], is_feature: bool) -> list[GroupItem]:
        model, size = self._model, self._cell_size
        motif = transform_path(MOTIFS[pattern], y=0.09, scale=0.8) if self._has_cell_labels else MOTIFS[pattern]
        occupied_cells = () if is_feature else {*model.features, *(marker.cell for marker in model.markers)}
        centers = [model.lattice.get_center(cell) for cell in cells if cell not in occupied_cells]
        item = PathItem(
            transform_path(motif, scale=size), stroke=color, line_width=1.3 * self._grid_width, rounded=True
        )
        # With a matrix, every cell has the same path operators, which compress to almost nothing.
        return [GroupItem(x * size, y * size, (item,), matrix=IDENTITY) for x, y in centers]

    def draw_route(self, route: MapRoute, points: Sequence[Point]) -> list[DisplayItem]:
        """Draw a curve through `points` in the line style of `route`."""
        width = min(self._wall_width, 3.0)
        line = PathItem(
            create_spline(points, [False] * len(points)),
            stroke=self._theme.resolve_colour(route.color or None) or self._color,
            line_width=0.8 * width * self._width_factor,
            dash={"dashed": (2.5 * width, 2.2 * width), "dotted": (0.01, 2 * width)}.get(route.line_style, ()),
            rounded=True,
        )
        if route.line_style != "double":
            return [line]
        return [line._replace(line_width=2 * line.line_width), line._replace(stroke=WHITE, line_width=0.8 * width)]

    def draw_door(self, door_type: str, start: Point, end: Point) -> list[DisplayItem]:
        """Draw a door of `door_type` in the wall from `start` to `end`."""
        length, width, color = math.dist(start, end), self._wall_width, self._color
        jamb_length = (0.1 if door_type == "open" else 0.2) * length
        opening = create_polyline([(jamb_length, 0), (length - jamb_length, 0)])
        jambs = create_polyline([(0, 0), (jamb_length, 0)]) + create_polyline([(length - jamb_length, 0), (length, 0)])
        items = [self._create_wall(jambs)]
        if door_type == "secret":
            dashes = PathItem(opening, stroke=color, line_width=width * self._width_factor, dash=(0.6 * length / 7,))
            items += [PathItem(opening, stroke=WHITE, line_width=width), dashes]
        elif door_type != "open":
            panel = create_rectangle(jamb_length, -0.8 * width, length - 2 * jamb_length, 1.6 * width)
            items.append(PathItem(panel, fill=WHITE, stroke=color, line_width=0.35 * width))
        if door_type == "window":
            items.append(PathItem(opening, stroke=color, line_width=0.3 * width))
        elif door_type == "locked":
            radius = min(0.85 * width, 4.0)
            items.append(PathItem(create_ellipse(length / 2 - radius, -radius, 2 * radius, 2 * radius), fill=color))
        (start_x, start_y), (end_x, end_y) = start, end
        cos, sin = (end_x - start_x) / length, (end_y - start_y) / length
        return [GroupItem(start_x, start_y, items, matrix=(cos, sin, -sin, cos, 0, 0))]

    def draw_cell_border(self, cell: Cell) -> PathItem:
        """Draw the grid lines around `cell`."""
        path = create_polyline(self.scale_points(self._model.lattice.get_corners(cell)), closed=True)
        return PathItem(path, stroke=self._grid_color, line_width=self._grid_width)

    def scale_points(self, points: Sequence[Point]) -> list[Point]:
        """Convert `points` from cell units to points."""
        return [(x * self._cell_size, y * self._cell_size) for x, y in points]

    def _create_wall(self, path: Sequence[PathSegment]) -> PathItem:
        return PathItem(path, stroke=self._color, line_width=self._wall_width * self._width_factor, rounded=True)

    def _create_edge_path(self, edges: Iterable[Edge]) -> list[PathSegment]:
        lines = (self.scale_points(self._model.lattice.get_endpoints(edge)) for edge in edges)
        return [segment for line in lines for segment in create_polyline(line)]

    def _draw_casings(self) -> list[DisplayItem]:
        """Return contrasting lines to go under the grid and walls of the unfilled cells, where the art shows."""
        lattice = self._model.lattice
        cells = [cell for cell, terrain in self._model.ground.items() if not terrain.fill]
        edges = {lattice.normalize_edge(edge) for cell in cells for edge in lattice.list_edges(cell)}
        casings = (
            (edges, self._grid_color, 3 * self._grid_width),
            (edges.intersection(self._model.walls), self._color, self._wall_width * self._width_factor + 1),
        )
        return [
            PathItem(self._create_edge_path(sorted(lines)), stroke=get_contrasting_color(color), line_width=line_width)
            for lines, color, line_width in casings
            if lines
        ]

    def draw_map(self) -> list[DisplayItem]:
        """Draw everything but the labels, from back to front."""
        model, lattice = self._model, self._model.lattice
        items = self._draw_casings() if self._is_over_art else []
        for layer in (model.ground, model.features):
            cells_by_terrain = defaultdict(list)
            for cell, terrain in layer.items():
                cells_by_terrain[terrain].append(cell)
            for terrain, cells in cells_by_terrain.items():
                items += self.draw_terrain(terrain, cells, is_feature=layer is model.features)
        edges = sorted({lattice.normalize_edge(edge) for cell in model.ground for edge in lattice.list_edges(cell)})
        items.append(PathItem(self._create_edge_path(edges), stroke=self._grid_color, line_width=self._grid_width))
        for route in model.routes:
            items += self.draw_route(route, self.scale_points([lattice.get_center(cell) for cell in route.cells]))
        if model.walls:
            items.append(self._create_wall(self._create_edge_path(model.walls)))
        for edge, door_type in model.doors.items():
            items += self.draw_door(door_type, *self.scale_points(lattice.get_endpoints(edge)))
        return items
