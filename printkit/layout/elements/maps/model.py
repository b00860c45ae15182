"""A parsed map: its cells, walls, doors, routes and markers."""

from dataclasses import dataclass, field
from typing import NamedTuple

from printkit.core.geometry import Point
from printkit.core.located import LocatedString
from printkit.layout.elements.maps.lattice import (
    Cell,
    Edge,
    Lattice,
)

DOOR_TYPES = ("door", "locked", "secret", "window", "open")


@dataclass(eq=False)
class Terrain:
    """An entry of a map's legend."""

    name: str
    text: str
    fill: str
    color: str
    pattern: str
    has_walls: bool


class MapMarker(NamedTuple):
    """An entry of a map's “places” option."""

    cell: Cell
    label: str
    name: LocatedString
    text: LocatedString


class MapRoute(NamedTuple):
    """A line through the centres of `cells`."""

    cells: list[Cell]
    name: str
    color: str
    line_style: str


@dataclass
class MapModel:
    """A parsed map."""

    lattice: Lattice
    legend: dict[str, Terrain] = field(default_factory=dict)
    ground: dict[Cell, Terrain] = field(default_factory=dict)
    features: dict[Cell, Terrain] = field(default_factory=dict)
    walls: list[Edge] = field(default_factory=list)
    doors: dict[Edge, str] = field(default_factory=dict)
    routes: list[MapRoute] = field(default_factory=list)
    markers: list[MapMarker] = field(default_factory=list)

    @property
    def last_cell(self) -> Cell:
        """The bottom right cell of the bounding grid."""
        return max(column for column, _ in self.ground), max(row for _, row in self.ground)

    @property
    def size(self) -> tuple[int, int]:
        """The numbers of columns and rows."""
        column, row = self.last_cell
        return column + 1, row + 1

    @property
    def extent(self) -> Point:
        """The width and height in cell units."""
        return self.lattice.measure_extent(*self.size)

    @property
    def terrains(self) -> list[Terrain]:
        """The terrains that some cell uses, in legend order."""
        used_terrains = {*self.ground.values(), *self.features.values()}
        return [terrain for terrain in self.legend.values() if terrain in used_terrains]
