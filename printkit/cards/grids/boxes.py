"""Finds grids from repeated boxes: outlines, backgrounds, clip paths and placed images."""

import math
from collections.abc import Iterator, Sequence
from statistics import fmean, median

from printkit.cards.grids.model import POSITION_TOLERANCE, CutGrid, GridAxis, are_close, cluster_values
from printkit.cards.sizes import is_standard_size, match_standard_size
from printkit.core.geometry import Rect
from printkit.core.units import MM
from printkit.pdf.page_objects import PageObjects

_MAX_INSET = 6.5 * MM  # of a frame from the trim, or of the trim from the bleed
_EXACT_TOLERANCE = 0.1 * MM
_MAX_BOX_COUNT = 5000
_MAX_CLUSTER_COUNT = 200


def iter_box_grids(page: PageObjects) -> Iterator[CutGrid]:
    """Yield a grid for each set of equal boxes on `page` that are in rows and columns."""
    for boxes in _cluster_by_size(page):
        width, height = fmean(box.width for box in boxes), fmean(box.height for box in boxes)
        xs, ys = zip(*(box.center for box in boxes), strict=True)
        columns = GridAxis(tuple(x - width / 2 for x in cluster_values(xs)), width)
        rows = GridAxis(tuple(y - height / 2 for y in cluster_values(ys)), height)
        cell_count = len(columns.starts) * len(rows.starts)
        is_disjoint = min([*columns.gaps, *rows.gaps], default=0) > -2 * POSITION_TOLERANCE
        if is_disjoint and 2 * len(boxes) >= cell_count and (cell_count > 1 or match_standard_size((width, height))):
            yield CutGrid(columns, rows, "outlines or images")


def _cluster_by_size(page: PageObjects) -> list[list[Rect]]:
    clusters: list[list[Rect]] = []
    for box in sorted(page.boxes, key=lambda box: -math.prod(box.size))[:_MAX_BOX_COUNT]:
        if cluster := next((cluster for cluster in clusters if are_close(cluster[0].size, box.size)), None):
            cluster.append(box)
        elif len(clusters) < _MAX_CLUSTER_COUNT and not are_close(box.size, page.size, 2):
            clusters.append([box])
    return clusters


def infer_trim(grid: CutGrid, boxes: Sequence[Rect], source_bleed: float | None) -> CutGrid:
    """Return the cuts for `grid`, whose cells may be the trim, a frame inside it or the bleed around it.

    The evidence is `source_bleed` if it is not None, the standard sizes, and the concentric ones of `boxes`.
    """
    width, height = grid.card_size
    if source_bleed is not None:
        return grid.resize_cells((width - 2 * source_bleed, height - 2 * source_bleed), source_bleed)
    insets = [inset for inset in list_concentric_insets(grid, boxes) if inset > 2 * POSITION_TOLERANCE]
    inner_sizes = {inset: (width - 2 * inset, height - 2 * inset) for inset in insets}
    if is_standard_size(grid.card_size, _EXACT_TOLERANCE):
        return grid._replace(bleed=measure_bleed(grid, boxes))
    gap = median([*grid.columns.gaps, *grid.rows.gaps] or [0])
    if _EXACT_TOLERANCE < gap <= 2 * _MAX_INSET and is_standard_size((width + gap, height + gap), _EXACT_TOLERANCE):
        return grid.resize_cells((width + gap, height + gap))._replace(evidence="repeated structure")
    for inset, size in inner_sizes.items():
        if is_standard_size(size):
            return grid.resize_cells(size, inset)
    if is_standard_size(grid.card_size) and not match_standard_size(grid.card_size, _EXACT_TOLERANCE):
        return grid._replace(bleed=measure_bleed(grid, boxes))
    if match := match_standard_size(grid.card_size, _EXACT_TOLERANCE) or match_standard_size(grid.card_size, 0.15 * MM):
        return grid.resize_cells(*match)
    return grid._replace(is_certain=not insets)


def list_concentric_insets(grid: CutGrid, boxes: Sequence[Rect]) -> list[float]:
    """Return the ascending distances, negative if outward, at which `boxes` are evenly inset in a cell of `grid`."""
    (width, height), insets = grid.card_size, []
    for box in boxes:
        inset = (width - box.width) / 2
        if abs(inset) <= _MAX_INSET and abs((height - box.height) / 2 - inset) <= POSITION_TOLERANCE:
            is_in_column = any(abs(box.left - inset - x) <= POSITION_TOLERANCE for x in grid.columns.starts)
            if is_in_column and any(abs(box.bottom - inset - y) <= POSITION_TOLERANCE for y in grid.rows.starts):
                insets.append(inset)
    return cluster_values(insets)


def measure_bleed(grid: CutGrid, boxes: Sequence[Rect]) -> float:
    """Return how far `boxes` extend around the cells of `grid`, up to the middle of the gaps."""
    bleed = -min(list_concentric_insets(grid, boxes), default=0)
    bleed = min([bleed, *(gap / 2 for gap in (*grid.columns.gaps, *grid.rows.gaps))])
    return bleed if bleed > POSITION_TOLERANCE else 0
