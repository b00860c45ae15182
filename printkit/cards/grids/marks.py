"""Finds grids from straight lines: crop marks, corner crosses, guide lines and ruled outlines."""

from collections.abc import Iterator, Sequence
from itertools import product
from math import inf
from statistics import fmean
from typing import NamedTuple

from printkit.cards.grids.model import POSITION_TOLERANCE, CutGrid, GridAxis, cluster_values
from printkit.core.units import MM
from printkit.pdf.page_objects import MIN_BOX_SIDE, AxisLine, PageObjects

_MIN_PROTRUSION = 0.5 * MM
_MAX_LINE_GROUPS = 60


class _LineGroup(NamedTuple):
    """Parallel lines from `start` to `end`, whose positions form `axis`."""

    axis: GridAxis
    start: float
    end: float

    def measure_protrusion(self, other: GridAxis) -> float:
        """Return how far the lines extend beyond the cells of `other`; negative if they end inside."""
        return max(other.starts[0] - self.start, self.end - other.end)


def iter_line_grids(page: PageObjects) -> Iterator[CutGrid]:
    """Yield the grids that the lines of `page` form. Lines that extend beyond a grid are its cut marks."""
    width, height = page.size
    for columns, rows in product(_group_lines(page.vertical_lines, width), _group_lines(page.horizontal_lines, height)):
        protrusion = min(columns.measure_protrusion(rows.axis), rows.measure_protrusion(columns.axis))
        if protrusion >= _MIN_PROTRUSION:
            yield CutGrid(columns.axis, rows.axis, "cut marks")
        elif protrusion >= -_MIN_PROTRUSION:
            yield CutGrid(columns.axis, rows.axis, "outlines or images")


def _group_lines(lines: Sequence[AxisLine], page_length: float) -> list[_LineGroup]:
    starts = _snap_values([line.start for line in lines])
    ends = _snap_values([line.end for line in lines])
    positions_by_extent: dict[tuple[float, float], list[float]] = {}
    for line in lines:
        positions_by_extent.setdefault((starts[line.start], ends[line.end]), []).append(line.position)
    groups = [
        _LineGroup(axis, start, end)
        for (start, end), positions in positions_by_extent.items()
        if (axis := fit_axis(cluster_values(positions), page_length))
    ]
    groups.sort(key=lambda group: group.axis.starts[0] - group.axis.end)
    return groups[:_MAX_LINE_GROUPS]


def _snap_values(values: list[float]) -> dict[float, float]:
    """Map each of `values` to the first of its cluster, since the ends of a table's lines differ by their width."""
    snapped, first = {}, -inf
    for value in sorted(set(values)):
        snapped[value] = first = first if value - first <= _MIN_PROTRUSION else value
    return snapped


def fit_axis(cuts: list[float], page_length: float) -> GridAxis | None:
    """Return the axis whose cells' edges are exactly `cuts`, on a page of `page_length`, or None."""
    borderless = _pair_cuts([0, *cuts, page_length]) if len(cuts) > 1 else None
    if borderless and max(borderless.gaps, default=0) < POSITION_TOLERANCE:
        return borderless
    middle = len(cuts) // 2
    without_fold_line = cuts[:middle] + cuts[middle + 1 :] if len(cuts) % 2 and len(cuts) > 3 else []
    # A mark for the edge of the bleed may lie outside the outermost cuts.
    return _pair_cuts(cuts) or _pair_cuts(without_fold_line) or _pair_cuts(cuts[1:-1] if _has_bleed_marks(cuts) else [])


def _has_bleed_marks(cuts: list[float]) -> bool:
    return len(cuts) > 3 and max(cuts[1] - cuts[0], cuts[-1] - cuts[-2]) < 5 * MM


def _pair_cuts(cuts: list[float]) -> GridAxis | None:
    if len(cuts) < 2 or (length := cuts[1] - cuts[0]) < MIN_BOX_SIDE:
        return None
    starts, index = [cuts[0]], 1
    while index < len(cuts) - 1:
        distance = cuts[index + 1] - cuts[index]
        if abs(distance - length) > 2 * POSITION_TOLERANCE:  # a gap
            index += 1
            if distance > length or index == len(cuts) - 1:
                return None
            if abs(cuts[index + 1] - cuts[index] - length) > 2 * POSITION_TOLERANCE:
                return None
        starts.append(cuts[index])
        index += 1
    return GridAxis(tuple(starts), fmean(cuts[cuts.index(start) + 1] - start for start in starts))
