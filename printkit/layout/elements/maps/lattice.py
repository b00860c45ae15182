"""The geometry and names of the cells of a square or hex grid. A cell is one unit wide between opposite sides."""

import math
import re
from string import ascii_lowercase, ascii_uppercase
from typing import NamedTuple

from printkit.core.diagnostics import SourceLocation, create_input_error
from printkit.core.geometry import Point

MAX_CELLS_PER_SIDE = 200

type Cell = tuple[int, int]  # column and row indexes
type Edge = tuple[Cell, int]  # a cell and the index of one of its sides, clockwise

_HEX_RADIUS = 1 / math.sqrt(3)
_CELL_NAME = re.compile(r"([a-z]{1,2})(\d{1,3})|(\d\d)(\d\d)|(\d{1,3})\.(\d{1,3})", re.ASCII)


class Lattice(NamedTuple):
    """A tiling of squares or hexagons."""

    side_names: tuple[str, ...]
    first_side_angle: float  # of its outward normal, in degrees clockwise from east
    circumradius: float

    @property
    def is_square(self) -> bool:
        """Whether the cells have four sides."""
        return len(self.side_names) == 4

    @property
    def has_flat_top(self) -> bool:
        """Whether a side faces north."""
        return self.side_names[0] == "north"

    def get_center(self, cell: Cell) -> Point:
        """Return the centre of `cell`."""
        column, row = cell
        if self.is_square:
            return column + 0.5, row + 0.5
        if self.has_flat_top:
            return _HEX_RADIUS * (1 + 1.5 * column), row + 0.5 + column % 2 / 2
        return column + 0.5 + row % 2 / 2, _HEX_RADIUS * (1 + 1.5 * row)

    def _offset_from_center(self, cell: Cell, side: float, distance: float) -> Point:
        (x, y), angle = self.get_center(cell), math.radians(self.first_side_angle + 360 * side / len(self.side_names))
        return x + distance * math.cos(angle), y + distance * math.sin(angle)

    def get_corners(self, cell: Cell) -> list[Point]:
        """Return the corners of `cell`, clockwise."""
        return [self._offset_from_center(cell, side - 0.5, self.circumradius) for side in range(len(self.side_names))]

    def list_edges(self, cell: Cell) -> list[Edge]:
        """Return the edges of `cell`, clockwise."""
        return [(cell, side) for side in range(len(self.side_names))]

    def get_endpoints(self, edge: Edge) -> list[Point]:
        """Return the two corners that `edge` joins."""
        cell, side = edge
        return [self._offset_from_center(cell, side + offset, self.circumradius) for offset in (-0.5, 0.5)]

    def get_neighbor(self, edge: Edge) -> Cell:
        """Return the cell on the other side of `edge`."""
        x, y = self._offset_from_center(*edge, 1)
        if self.is_square:
            return math.floor(x), math.floor(y)
        if self.has_flat_top:
            column = round((x / _HEX_RADIUS - 1) / 1.5)
            return column, round(y - 0.5 - column % 2 / 2)
        row = round((y / _HEX_RADIUS - 1) / 1.5)
        return round(x - 0.5 - row % 2 / 2), row

    def normalize_edge(self, edge: Edge) -> Edge:
        """Return the form of `edge` that is the same for both of the cells that share it."""
        (_, side), half_count = edge, len(self.side_names) // 2
        return edge if side < half_count else (self.get_neighbor(edge), side - half_count)

    def measure_extent(self, column_count: int, row_count: int) -> Point:
        """Return the width and height of a grid of `column_count` by `row_count` cells."""
        outer_cells = [(column, row) for column in range(column_count)[-2:] for row in range(row_count)[-2:]]
        xs, ys = zip(*(corner for cell in outer_cells for corner in self.get_corners(cell)), strict=True)
        return max(xs), max(ys)


LATTICES = {
    "square": Lattice(("north", "east", "south", "west"), -90, math.sqrt(0.5)),
    "hex": Lattice(("north", "northeast", "southeast", "south", "southwest", "northwest"), -90, _HEX_RADIUS),
    "hex-pointed": Lattice(("northeast", "east", "southeast", "southwest", "west", "northwest"), -60, _HEX_RADIUS),
}


def format_coordinates(cell: Cell, use_digits: bool = False) -> tuple[str, str]:
    """Return the column and row labels of `cell`: C and 4, or with `use_digits`, 03 and 04."""
    column, row = cell
    if use_digits:
        return f"{column + 1:02}", f"{row + 1:02}"
    prefix = ascii_uppercase[column // 26 - 1] if column >= 26 else ""
    return prefix + ascii_uppercase[column % 26], str(row + 1)


def format_cell_name(cell: Cell, use_digits: bool = False) -> str:
    """Return the name of `cell`: C4, or with `use_digits`, 0304 or 103.04."""
    separator = "." if use_digits and max(cell) > 98 else ""
    return separator.join(format_coordinates(cell, use_digits))


def parse_cell_name(name: str, location: SourceLocation) -> Cell:
    """Return the cell called `name`. Errors are reported at `location`."""
    text = name.strip().lower()
    if len(text) == 3 and text.isdecimal():  # a spreadsheet drops the leading zero of 0304
        text = text.zfill(4)
    if not (match := _CELL_NAME.fullmatch(text)):
        hint = "Write the column and then the row, like C4 or 0304."
        raise create_input_error(f"“{name}” is not a cell.", location, hint, code="invalid-value")
    column, row = filter(None, match.groups())
    if column.isalpha():
        column_number = sum(
            (ascii_lowercase.index(letter) + 1) * 26**power for power, letter in enumerate(column[::-1])
        )
    else:
        column_number = int(column)
    if not (0 < column_number <= MAX_CELLS_PER_SIDE and 0 < int(row) <= MAX_CELLS_PER_SIDE):
        message = f"“{name}” is outside the map: columns and rows run from 1 to at most {MAX_CELLS_PER_SIDE}."
        raise create_input_error(message, location, code="limit-exceeded")
    return column_number - 1, int(row) - 1
