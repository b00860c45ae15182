"""Validates a map's options and parses them into cells, walls, doors, routes and markers."""

import re
from collections.abc import Iterator, Mapping
from contextlib import suppress
from typing import Any

from printkit.core.converters import convert_boolean, create_choice_converter
from printkit.core.diagnostics import DiagnosticCollector, InputError, create_input_error, format_suggestion
from printkit.core.located import LocatedString, get_location, normalize_key
from printkit.layout.elements.data_options import parse_fields, parse_list, parse_text
from printkit.layout.elements.maps.lattice import (
    LATTICES,
    MAX_CELLS_PER_SIDE,
    Cell,
    Edge,
    format_cell_name,
    parse_cell_name,
)
from printkit.layout.elements.maps.model import DOOR_TYPES, MapMarker, MapModel, MapRoute, Terrain
from printkit.layout.elements.maps.options import (
    CELL_SHAPE,
    DOORS,
    FEATURES,
    GROUND,
    LEGEND,
    PLACES,
    ROUTES,
    WALLS,
)
from printkit.layout.elements.maps.patterns import PATTERNS

MAX_TERRAINS = 100
MAX_MARKERS = 500
MAX_ROUTES = 500
MAX_CELLS = MAX_CELLS_PER_SIDE**2
MAX_CELL_REFERENCES = 4 * MAX_CELLS  # in all the lists and ranges of one map
_LABEL_COST = 10  # of a place, a terrain's key entry or a door, in cells
_EMPTY_SYMBOLS = "_ "
_DEFAULT_LEGEND = {".": {}, "#": {"pattern": "rock", "fill": "faint", "walls": "yes"}, "~": {"pattern": "waves"}}
_convert_pattern = create_choice_converter("none", *PATTERNS)
_convert_line_style = create_choice_converter("solid", "dashed", "dotted", "double")


def parse_map(options: Mapping[str, Any]) -> MapModel:
    """Return the map that the element's `options` describe, or raise InputError with all their errors."""
    return _MapParser(options).parse_options()


def measure_map_cost(options: Mapping[str, Any]) -> int:
    """Return the work of drawing the map that `options` describe, in cells."""
    return _MapParser(options).measure_cost()


def _parse_terrain(entry: Any) -> Terrain:
    fields = parse_fields(entry, ("name", "text", "fill", "colour", "pattern", "walls"))
    return Terrain(
        name=fields["name"],
        text=fields["text"],
        fill=fields["fill"],
        color=fields["colour"],
        pattern=fields["pattern"] and _convert_pattern(fields["pattern"], fields["pattern"].location),
        has_walls=convert_boolean(fields["walls"], fields["walls"].location),
    )


class _MapParser:
    def __init__(self, options: Mapping[str, Any]) -> None:
        self._options = options
        self._collector = DiagnosticCollector()
        self._model = MapModel(LATTICES[options.get(CELL_SHAPE, CELL_SHAPE.default)])
        self._cell_reference_count = 0

    def parse_options(self) -> MapModel:
        """Parse in stages, each of which needs the earlier ones to be valid."""
        overlays = (self._parse_features, self._parse_walls_and_doors, self._parse_routes, self._parse_markers)
        for stage in ((self._parse_legend,), (self._parse_ground,), overlays):
            for parse_option in stage:
                with self._collector.collect_errors():
                    parse_option()
            self._collector.raise_errors()
        return self._model

    def measure_cost(self) -> int:
        """Return the cells of the bounding grid, or a quarter of the references if more, plus the labels' cost."""
        with suppress(InputError):  # reported when the map is laid out
            self.parse_options()
        model = self._model
        column_count, row_count = model.size if model.ground else (1, 1)
        cell_count = max(column_count * row_count + len(model.features), self._cell_reference_count // 4)
        return cell_count + _LABEL_COST * (len(model.markers) + len(model.legend) + len(model.doors))

    def _parse_legend(self) -> None:
        legend = self._options.get(LEGEND) or {}
        if not isinstance(legend, Mapping):
            message, hint = "“legend” must map symbols to terrains.", "Write lines like “T: Forest”."
            raise create_input_error(message, get_location(legend), hint, code="invalid-type")
        for symbol, entry in parse_list(list(legend.items()), "terrains", MAX_TERRAINS):
            with self._collector.collect_errors():
                self._model.legend[str(symbol)] = _parse_terrain(entry)

    def _resolve_terrain(self, symbol: LocatedString, cell: Cell | None = None) -> Terrain:
        """`symbol` is a legend key, a terrain name, a default symbol or a pattern. An error names `cell`."""
        legend, key = self._model.legend, normalize_key(symbol)
        if symbol in legend:
            return legend[symbol]
        for legend_symbol, terrain in legend.items():
            if key and key in (normalize_key(legend_symbol), normalize_key(terrain.name)):
                return terrain
        if symbol not in _DEFAULT_LEGEND and key not in PATTERNS:
            position = f" at {format_cell_name(cell)}" if cell else ""
            message = f"“{symbol}”{position} is not in the map's legend."
            hint = format_suggestion(symbol, legend) or "Add it under “legend”."
            raise create_input_error(message, symbol.location, hint, code="unknown-name")
        legend[key] = _parse_terrain(_DEFAULT_LEGEND.get(symbol, {"name": key.capitalize(), "pattern": key}))
        return legend[key]

    def _parse_ground(self) -> None:
        value = self._options.get(GROUND) or ""
        if isinstance(value, (list, tuple)) and all(isinstance(row, str) for row in value):
            value = LocatedString("\n".join(value), get_location(value))
        if isinstance(value, str):
            self._model.ground = self._parse_symbol_grid(parse_text(value))
        else:
            self._model.ground = self._parse_terrain_list(value, must_exist=False)
        if not self._model.ground and not self._collector.diagnostics:
            hint = "Give it a grid of symbols, or a list of cells."
            raise create_input_error("The map has no cells.", get_location(value), hint, code="invalid-value")

    def _parse_symbol_grid(self, grid: LocatedString) -> dict[Cell, Terrain]:
        lines = [line.rstrip() for line in grid.rstrip().lstrip("\r\n").splitlines()]
        is_space_separated = not any(re.search(r"\S\S", line) for line in lines)
        rows = [line.split() for line in lines if line] if is_space_separated else [list(line) for line in lines]
        if max([len(rows), *map(len, rows)]) > MAX_CELLS_PER_SIDE:
            message = f"A map may have at most {MAX_CELLS_PER_SIDE} columns and {MAX_CELLS_PER_SIDE} rows."
            raise create_input_error(message, grid.location, "Split the map.", code="limit-exceeded")
        cells, terrain_by_symbol = {}, dict[str, Terrain]()
        for row, symbols in enumerate(rows):
            if is_space_separated and len(symbols) != len(rows[0]):
                message = f"Row {row + 1} of the map has {len(symbols)} cells, and row 1 has {len(rows[0])}."
                raise create_input_error(
                    message, grid.location, "Write _ where there is no cell.", code="invalid-value"
                )
            for column, symbol in enumerate(symbols):
                if symbol in _EMPTY_SYMBOLS:
                    continue
                if symbol not in terrain_by_symbol:
                    located_symbol = LocatedString(symbol, grid.location)
                    terrain_by_symbol[symbol] = self._resolve_terrain(located_symbol, (column, row))
                cells[column, row] = terrain_by_symbol[symbol]
        return cells

    def _parse_terrain_list(self, value: Any, *, must_exist: bool) -> dict[Cell, Terrain]:
        """Parse a mapping of terrains to cells, or {at, terrain} records. A later entry overrides an earlier one."""
        if isinstance(value, Mapping):
            value = [{"terrain": terrain_name, "at": cell_names} for terrain_name, cell_names in value.items()]
        cells: dict[Cell, Terrain] = {}
        for entry in parse_list(value, "cells", MAX_CELLS):
            fields = parse_fields(entry, ("at", "terrain"))
            terrain = self._resolve_terrain(fields["terrain"] or LocatedString("."))
            cells |= dict.fromkeys(self._parse_cells(fields["at"], must_exist=must_exist), terrain)
        return cells

    def _parse_cells(self, text: LocatedString, *, must_exist: bool = True) -> list[Cell]:
        """Parse cell names and ranges, such as “A1 C3:D5”."""
        cells, location = [], text.location
        for cell_range in re.sub(r"\s?:\s?", ":", " ".join(text.replace(",", " ").split())).split() or [""]:
            first_name, colon, last_name = cell_range.partition(":")
            first, last = (parse_cell_name(name, location) for name in (first_name, last_name if colon else first_name))
            columns, rows = (range(min(bounds), max(bounds) + 1) for bounds in zip(first, last, strict=True))
            self._cell_reference_count += len(columns) * len(rows)
            if self._cell_reference_count > MAX_CELL_REFERENCES:
                message = f"The map's lists and ranges name over {MAX_CELL_REFERENCES:,} cells."
                raise create_input_error(message, location, "Split the map.", code="limit-exceeded")
            cells += [(column, row) for row in rows for column in columns]
        for cell in cells:
            if must_exist and cell not in self._model.ground:
                message = f"The map has no cell {format_cell_name(cell)}."
                hint = f"It runs from A1 to {format_cell_name(self._model.last_cell)}."
                raise create_input_error(message, location, hint, code="invalid-value")
        return cells

    def _parse_features(self) -> None:
        self._model.features = self._parse_terrain_list(self._options.get(FEATURES), must_exist=True)

    def _parse_edges(self, text: LocatedString) -> list[Edge]:
        """Parse “C4-D4”, “C4 east” or “C4:C9 east”."""
        lattice, location = self._model.lattice, text.location
        cell_names, _, side_name = text.partition(" ")
        side_indexes = {
            alias: index
            for index, name in enumerate(lattice.side_names)
            for alias in (name, name[0] + name[5:6])  # “ne” for “northeast”
        }
        if (side := side_indexes.get(normalize_key(side_name))) is not None:
            cells = self._parse_cells(LocatedString(cell_names, location))
            return [lattice.normalize_edge((cell, side)) for cell in cells]
        if not (match := re.fullmatch(r"([\w.]+) ?[-–] ?([\w.]+)", text)):
            hint = f"Write it like “C4-D4”, or a cell and one of: {', '.join(lattice.side_names)}."
            raise create_input_error(f"“{text}” is not the side of a cell.", location, hint, code="invalid-value")
        first, second = self._parse_cells(LocatedString(" ".join(match.groups()), location))
        for edge in lattice.list_edges(first):
            if lattice.get_neighbor(edge) == second:
                return [lattice.normalize_edge(edge)]
        raise create_input_error(f"{' and '.join(match.groups())} are not adjacent.", location, code="invalid-value")

    def _iter_list_items(self, option: str) -> Iterator[LocatedString]:
        """Yield the items of `option`, each of whose entries may hold several between commas or line breaks."""
        for entry in map(parse_text, parse_list(self._options.get(option), option, MAX_CELLS)):
            items = (" ".join(item.split()) for item in re.split("[,\n]", entry))
            yield from (LocatedString(item, entry.location) for item in items if item)

    def _parse_walls_and_doors(self) -> None:
        model, lattice = self._model, self._model.lattice
        walls = {
            lattice.normalize_edge(edge)
            for cell, terrain in model.ground.items()
            if terrain.has_walls
            for edge in lattice.list_edges(cell)
            if model.ground.get(lattice.get_neighbor(edge)) is not terrain
        }
        for item in self._iter_list_items(WALLS):
            walls.update(self._parse_edges(item))
        for item in self._iter_list_items(DOORS):
            edge_text, _, last_word = item.rpartition(" ")
            if (door_type := last_word.lower()) not in DOOR_TYPES:
                edge_text, door_type = item, "door"
            model.doors |= dict.fromkeys(self._parse_edges(LocatedString(edge_text, item.location)), door_type)
        model.walls = sorted(walls - model.doors.keys())

    def _parse_routes(self) -> None:
        for entry in parse_list(self._options.get(ROUTES), "routes", MAX_ROUTES):
            fields = parse_fields(entry, ("through", "name", "colour", "line"))
            cells = self._parse_cells(fields["through"])
            if len(cells) < 2:
                message = "A route's “through” must name at least two cells."
                raise create_input_error(message, fields["through"].location, code="invalid-value")
            line_style = _convert_line_style(fields["line"] or "solid", fields["line"].location)
            self._model.routes.append(MapRoute(cells, fields["name"], fields["colour"], line_style))

    def _parse_markers(self) -> None:
        numbered_count = 0
        for entry in parse_list(self._options.get(PLACES), "places", MAX_MARKERS):
            fields = parse_fields(entry, ("at", "label", "name", "text"))
            if not fields["label"]:
                numbered_count += 1
            label = "" if fields["label"].lower() == "none" else fields["label"] or str(numbered_count)
            with self._collector.collect_errors():
                cell, *other_cells = self._parse_cells(fields["at"])
                if other_cells:
                    message, hint = "A place's “at” must name one cell.", "List the place once for each cell."
                    raise create_input_error(message, fields["at"].location, hint, code="invalid-value")
                self._model.markers.append(MapMarker(cell, label, fields["name"], fields["text"]))
