"""A grid of cards on one page, and how the page's content lies in it."""

from bisect import bisect
from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import pairwise, product
from statistics import fmean
from typing import Literal, NamedTuple

from printkit.core.geometry import Rect
from printkit.core.units import MM, Size
from printkit.pdf.page_objects import PageObjects

POSITION_TOLERANCE = 0.35 * MM  # browsers round each edge to a pixel of 0.26 mm
_GLYPH_OVERHANG = 0.2 * MM  # how far a glyph may extend past a cut
BOX_OVERHANG = 6 * MM  # more than any bleed

type GridEvidence = Literal["cut marks", "outlines or images", "repeated structure", "the page size", "your settings"]
type GridRegion = Literal["inside", "crossing", "gap", "outside"]


class GridAxis(NamedTuple):
    """The ascending `starts` of the columns or rows, each of the same `length`."""

    starts: tuple[float, ...]
    length: float

    @classmethod
    def from_pitch(cls, start: float, count: int, length: float, gap: float) -> GridAxis:
        """Return `count` cells of `length`, with `gap` between them, from `start`."""
        return cls(tuple(start + index * (length + gap) for index in range(count)), length)

    @classmethod
    def from_center(cls, center: float, count: int, length: float, gap: float) -> GridAxis:
        """Return `count` cells of `length`, with `gap` between them, around `center`."""
        return cls.from_pitch(center - (count * (length + gap) - gap) / 2, count, length, gap)

    @property
    def end(self) -> float:
        """The far edge of the last cell."""
        return self.starts[-1] + self.length

    @property
    def gaps(self) -> list[float]:
        """The distances between neighbouring cells."""
        return [second - first - self.length for first, second in pairwise(self.starts)]

    def resize_cells(self, length: float) -> GridAxis:
        """Return this axis with cells of `length` that have the same centers."""
        return GridAxis(tuple(start + (self.length - length) / 2 for start in self.starts), length)

    def classify_span(self, low: float, high: float, overhang: float) -> GridRegion:
        """Return where the span from `low` to `high` lies, ignoring `overhang` at each end."""
        overhang = min(overhang, (high - low) / 2)
        low, high = low + overhang, high - overhang
        if high <= self.starts[0] or low >= self.end:
            return "outside"
        start = self.starts[bisect(self.starts, high) - 1]
        if low >= start + self.length:
            return "gap"
        return "inside" if start <= low and high <= start + self.length else "crossing"


class CutGrid(NamedTuple):
    """The cuts on a page, the `evidence` for them, and the `bleed` that the page has around each card."""

    columns: GridAxis
    rows: GridAxis
    evidence: GridEvidence
    bleed: float = 0
    is_certain: bool = True
    is_assumed: bool = False  # its position was not measured on this page

    @property
    def card_size(self) -> Size:
        """The width and the height of a cell."""
        return self.columns.length, self.rows.length

    @property
    def shape(self) -> tuple[int, int]:
        """The number of columns and of rows."""
        return len(self.columns.starts), len(self.rows.starts)

    @property
    def bounds(self) -> Rect:
        """The bounding box of the cells."""
        return Rect(self.columns.starts[0], self.rows.starts[0], self.columns.end, self.rows.end)

    def list_cells(self) -> list[Rect]:
        """Return the cells in reading order."""
        width, height = self.card_size
        return [Rect(x, y, x + width, y + height) for y, x in product(self.rows.starts[::-1], self.columns.starts)]

    def resize_cells(self, size: Size, bleed: float = 0) -> CutGrid:
        """Return this grid with cells of `size` and `bleed` that have the same centers."""
        width, height = size
        return self._replace(columns=self.columns.resize_cells(width), rows=self.rows.resize_cells(height), bleed=bleed)

    def count_regions(self, boxes: Iterable[Rect], overhang: float = _GLYPH_OVERHANG) -> Counter[GridRegion]:
        """Return how many of `boxes` lie in each region, ignoring `overhang` on every side."""
        counts = Counter[GridRegion]()
        for box in boxes:
            regions = (
                self.columns.classify_span(box.left, box.right, overhang),
                self.rows.classify_span(box.bottom, box.top, overhang),
            )
            counts[min(regions, key=("outside", "gap", "crossing", "inside").index)] += 1
        return counts

    def count_cut_glyphs(self, page: PageObjects) -> int:
        """Return how many characters of `page` a cut passes through."""
        return self.count_regions(glyph.box for glyph in page.glyphs)["crossing"]

    def count_cut_boxes(self, page: PageObjects) -> int:
        """Return how many images and shapes of `page`, other than backgrounds, a cut passes through."""
        width, height = self.card_size
        sizes = ((box, box.width / width, box.height / height) for box in page.boxes)
        boxes = [box for box, x_ratio, y_ratio in sizes if max(x_ratio, y_ratio) < 1.8]
        return self.count_regions(boxes, BOX_OVERHANG)["crossing"]

    def fits_content(self, page: PageObjects) -> bool:
        """Return whether the cuts avoid nearly all the content of `page`."""
        is_text_intact = self.count_cut_glyphs(page) <= max(1, 0.002 * len(page.glyphs))
        return is_text_intact and self.count_cut_boxes(page) < max(2, len(self.list_cells()) / 4)


def cluster_values(values: Iterable[float], tolerance: float = POSITION_TOLERANCE) -> list[float]:
    """Return the ascending means of the groups of `values` that are within `tolerance` of each other."""
    groups: list[list[float]] = []
    for value in sorted(values):
        if groups and value - groups[-1][0] <= tolerance:
            groups[-1].append(value)
        else:
            groups.append([value])
    return list(map(fmean, groups))


def are_close(first: Sequence[float], second: Sequence[float], tolerance: float = POSITION_TOLERANCE) -> bool:
    """Return whether `first` and `second` have the same length, and equal items within `tolerance`."""
    return len(first) == len(second) and all(abs(a - b) <= tolerance for a, b in zip(first, second, strict=True))
