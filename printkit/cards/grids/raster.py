"""Recovers cut marks and card edges from the pixels of a flattened page: a scan, or one image of a whole sheet."""

from collections.abc import Iterator
from itertools import groupby, product
from typing import NamedTuple

from PIL import Image, ImageChops

from printkit.cards.grids.marks import fit_axis
from printkit.cards.grids.model import CutGrid, GridAxis
from printkit.cards.sizes import match_standard_size
from printkit.core.units import MM, Size
from printkit.pdf.page_objects import MIN_BOX_SIDE

RASTER_DPI = 200
_MAX_INK_LEVEL = 225
_MIN_EDGE_CONTRAST = 24
_MAX_MARK_WIDTH = 0.8 * MM
_MARK_DEPTH = 0.7 * MM  # the strip, at the edge of the ink, that is searched for marks
_EDGE_TOLERANCE = 0.45 * MM
_MAX_GAP = 15 * MM
_MAX_CELL_COUNT = 12


class RasterAxis(NamedTuple):
    """The evidence along one axis: the positions of long `edges`, and any axis that `marks` form."""

    edges: list[float]
    marks: GridAxis | None

    def supports_axis(self, axis: GridAxis) -> bool:
        """Return whether at least two of the edges are cuts of `axis`."""
        cuts = [*axis.starts, *(start + axis.length for start in axis.starts)]
        return sum(_is_near(edge, cuts) for edge in self.edges) >= 2


def analyze_raster(image: Image.Image, page_size: Size) -> tuple[RasterAxis, RasterAxis]:
    """Return the evidence for columns and for rows in the RGB `image` of a page of `page_size`."""
    width, height = page_size
    return _analyze_columns(image, width), _analyze_columns(image.transpose(Image.Transpose.ROTATE_270), height)


def iter_raster_grids(columns: RasterAxis, rows: RasterAxis) -> Iterator[CutGrid]:
    """Yield the grids that the evidence for `columns` and `rows` allows."""
    if columns.marks and rows.marks:
        yield CutGrid(columns.marks, rows.marks, "cut marks")
    for (x_axis, has_x_edges), (y_axis, has_y_edges) in product(_iter_axes(columns.edges), _iter_axes(rows.edges)):
        has_edges = has_x_edges and has_y_edges
        grid = CutGrid(x_axis, y_axis, "outlines or images" if has_edges else "repeated structure")
        gaps = [*x_axis.gaps, *y_axis.gaps]
        if (match := match_standard_size(grid.card_size)) and (match[1] == 0 or max(gaps, default=0) < MM):
            # Without edges, a block can be divided into several standard sizes.
            grid = grid._replace(is_certain=has_edges or (min(match[0]) > 56 * MM and match[0][0] != match[0][1]))
            yield grid.resize_cells(*match) if match[1] else grid
        elif has_edges and min(grid.shape) > 1:
            yield grid._replace(is_certain=False)


def _iter_axes(edges: list[float]) -> Iterator[tuple[GridAxis, bool]]:
    """Yield each equal division between the outermost `edges`, and whether every cut of it is an edge."""
    if len(edges) < 2:
        return
    first, span = edges[0], edges[-1] - edges[0]
    for count in range(min(_MAX_CELL_COUNT, int(span // MIN_BOX_SIDE)), 0, -1):
        # Cards with borders of one colour have no edges where they touch.
        touching = GridAxis.from_pitch(first, count, span / count, 0)
        yield touching, all(_is_near(start, edges) for start in touching.starts)
        for length in (edge - first for edge in reversed(edges)) if count > 1 else ():
            if (
                length >= MIN_BOX_SIDE
                and 2 * _EDGE_TOLERANCE < (gap := (span - count * length) / (count - 1)) <= _MAX_GAP
            ):
                axis = GridAxis.from_pitch(first, count, length, gap)
                if all(_is_near(start, edges) and _is_near(start + length, edges) for start in axis.starts):
                    yield axis, True


def _is_near(position: float, others: list[float]) -> bool:
    return any(abs(position - other) <= _EDGE_TOLERANCE for other in others)


def _analyze_columns(image: Image.Image, page_width: float) -> RasterAxis:
    scale = page_width / image.width
    return RasterAxis(_find_edges(image, scale), _find_marks(image, scale, page_width))


def _find_edges(image: Image.Image, scale: float) -> list[float]:
    left, right = image.crop((0, 0, image.width - 2, image.height)), image.crop((2, 0, image.width, image.height))
    contrast = ImageChops.difference(left, right).point(lambda level: 255 if level >= _MIN_EDGE_CONTRAST else 0)
    profile = _project_columns(contrast.convert("L").point(lambda level: 255 if level else 0))
    threshold = max(0.25 * max(profile), 255 * 20 * MM / scale / image.height)
    edges: list[list[float]] = []
    for start, end in _iter_runs([level >= threshold for level in profile]):
        if edges and (start - edges[-1][1]) * scale < _MAX_MARK_WIDTH / 2:  # the two sides of one line
            edges[-1][1] = end
        else:
            edges.append([start, end])
    return [((start + end) / 2 + 1) * scale for start, end in edges]


def _find_marks(image: Image.Image, scale: float, page_width: float) -> GridAxis | None:
    ink = image.convert("L").point(lambda level: 255 if level <= _MAX_INK_LEVEL else 0)
    if not (bounds := ink.getbbox()):
        return None
    _, top, _, bottom = bounds
    depth = max(1, round(_MARK_DEPTH / scale))
    for strip_top in (top, max(top, bottom - depth)):
        profile = _project_columns(ink.crop((0, strip_top, ink.width, strip_top + depth)))
        runs = list(_iter_runs([level > 0 for level in profile]))
        is_thin = all((end - start) * scale <= _MAX_MARK_WIDTH for start, end in runs)
        if is_thin and (axis := fit_axis([(start + end) / 2 * scale for start, end in runs], page_width)):
            return axis
    return None


def _project_columns(image: Image.Image) -> bytes:
    """Return the mean of each column of the greyscale `image`."""
    return image.resize((image.width, 1), Image.Resampling.BOX).tobytes()


def _iter_runs(flags: list[bool]) -> Iterator[tuple[int, int]]:
    position = 0
    for flag, group in groupby(flags):
        start, position = position, position + len(list(group))
        if flag:
            yield start, position
