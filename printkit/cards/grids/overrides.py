"""A grid that the user gives, wholly or in part, and the option values that reproduce a detected one."""

import re
from typing import NamedTuple

from printkit.cards.grids.model import POSITION_TOLERANCE, CutGrid, GridAxis
from printkit.cards.sizes import MIN_CARD_SIDE
from printkit.core.diagnostics import create_input_error, mark_option
from printkit.core.located import get_location
from printkit.core.units import MM, Size, parse_length

_MAX_CELL_COUNT = 100  # along one axis
_SHAPE = re.compile(r"\s*(\d{1,3})\s*[x×]\s*(\d{1,3})\s*", re.IGNORECASE)


class GridOverrides(NamedTuple):
    """The parts of a grid that the user gave, for x and for y. The `origin` is from the page's top left corner."""

    shape: tuple[int, int] | None = None
    size: Size | None = None
    origin: Size | None = None
    gap: Size | None = None


class _AxisOverrides(NamedTuple):
    cell_count: float | None
    length: float | None
    origin: float | None
    gap: float | None


def parse_grid_overrides(grid: str, size: Size | None, origin: str, gap: str) -> GridOverrides:
    """Parse the options `grid`, `origin` and `gap`, and return them with `size`."""
    shape = None
    if grid:
        match = _SHAPE.fullmatch(grid)
        if not match or not all(1 <= int(count) <= _MAX_CELL_COUNT for count in match.groups()):
            hint = f"Write the number of columns and of rows, each from 1 to {_MAX_CELL_COUNT}, like 3x3."
            raise create_input_error(f"“{grid}” is not a grid.", get_location(grid), hint, code="invalid-value")
        shape = int(match[1]), int(match[2])
    return GridOverrides(shape, size, _parse_lengths(origin), _parse_lengths(gap))


def _parse_lengths(text: str) -> Size | None:
    if not text:
        return None
    location, parts = get_location(text), re.split(r"\s*[,;x×]\s*|(?<=[a-z])\s+", text.strip().lower())
    unit = match[0] if (match := re.search(r"[a-z]+$", parts[-1])) else ""
    lengths = [parse_length(part if part[-1:].isalpha() else part + unit, location, "mm") for part in parts]
    if len(lengths) > 2 or min(lengths) < 0:
        hint = "Write it like 3mm, or like 10mm,15mm for across and down."
        raise create_input_error(f"“{text}” is not one or two positive lengths.", location, hint, code="invalid-value")
    return lengths[0], lengths[-1]


def apply_overrides(
    overrides: GridOverrides, detected: CutGrid | None, page_size: Size, bleed: float | None
) -> CutGrid:
    """Return the grid of `overrides` on a page of `page_size`, with `bleed` unless that is None.

    What is not given comes from `detected`. Failing that, the grid fills the page, or is centered on it.
    """
    if not (detected or overrides.size or overrides.shape):
        message = f"{mark_option('origin')} and {mark_option('gap')} do not determine the grid."
        raise create_input_error(message, hint=f"Set {mark_option('size')} too.", code="option-conflict")
    x, y = (_AxisOverrides(*(pair[index] if pair else None for pair in overrides)) for index in (0, 1))
    width, height = page_size
    if detected and overrides.shape not in (None, detected.shape) and not overrides.size and detected.shape == (1, 1):
        detected = None
    if detected and overrides.size and not overrides.shape and _is_crosswise(overrides.size, detected.card_size):
        x, y = x._replace(length=y.length), y._replace(length=x.length)  # the cards lie sideways
    columns = _resolve_axis(x, detected.columns if detected else None, width)
    rows = _flip_axis(_resolve_axis(y, _flip_axis(detected.rows, height) if detected else None, height), height)
    grid = CutGrid(columns, rows, "your settings")
    left, bottom, right, top = grid.bounds
    if (
        min(left, bottom, width - right, height - top, *columns.gaps, *rows.gaps) < -MM
        or min(grid.card_size) < MIN_CARD_SIDE
    ):
        options = ", ".join(mark_option(name, value) for name, value in format_grid_options(grid, height).items())
        message = f"This grid does not fit on a page of {width / MM:.0f} × {height / MM:.0f} mm: {options}."
        raise create_input_error(message, code="does-not-fit")
    if bleed is None and detected and detected.shape == grid.shape and not overrides.origin:
        bleed = detected.bleed + min(detected.columns.length - columns.length, detected.rows.length - rows.length) / 2
    return grid._replace(bleed=max(0, bleed or 0))


def _is_crosswise(first: Size, second: Size) -> bool:
    return (first[0] - first[1]) * (second[0] - second[1]) < 0


def _flip_axis(axis: GridAxis, page_length: float) -> GridAxis:
    return GridAxis(tuple(page_length - start - axis.length for start in reversed(axis.starts)), axis.length)


def _resolve_axis(given: _AxisOverrides, detected: GridAxis | None, page_length: float) -> GridAxis:
    if detected and given.gap is None and given.cell_count in (None, len(detected.starts)):
        axis = detected.resize_cells(given.length or detected.length)
        offset = 0 if given.origin is None else given.origin - axis.starts[0]
        if min(axis.gaps, default=0) > -POSITION_TOLERANCE:
            return axis._replace(starts=tuple(start + offset for start in axis.starts))
    gap, margin = given.gap or 0, given.origin if given.origin is not None else detected.starts[0] if detected else 0
    count = int(given.cell_count or (len(detected.starts) if detected and not given.length else 0))
    if given.length:
        length = given.length
    elif detected and count == len(detected.starts):
        length = detected.length
    else:
        extent = detected.end - margin if detected and given.origin is None else page_length - 2 * margin
        length = (extent + gap) / count - gap
    count = count or max(1, int((page_length - (given.origin or 0) + gap + POSITION_TOLERANCE) // (length + gap)))
    if given.origin is not None:
        return GridAxis.from_pitch(given.origin, count, length, gap)
    center = (detected.starts[0] + detected.end) / 2 if detected and not given.length else page_length / 2
    return GridAxis.from_center(center, count, length, gap)


def format_grid_options(grid: CutGrid, page_height: float) -> dict[str, str]:
    """Return the values of the options grid, size, origin and gap that give `grid` on a page of `page_height`."""

    def format_length(length: float) -> str:
        return f"{round(max(0, length) / MM, 2):g}"

    gaps = (sum(axis.gaps) / max(1, len(axis.gaps)) for axis in (grid.columns, grid.rows))
    return {
        "grid": "x".join(map(str, grid.shape)),
        "size": "x".join(map(format_length, grid.card_size)) + "mm",
        "origin": ",".join(
            f"{format_length(length)}mm" for length in (grid.bounds.left, page_height - grid.bounds.top)
        ),
        "gap": ",".join(f"{format_length(gap)}mm" for gap in gaps),
    }
