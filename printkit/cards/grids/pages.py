"""Reads the evidence for a grid from each page of a PDF."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from hashlib import sha256
from io import BytesIO
from itertools import groupby
from pathlib import Path
from typing import NamedTuple

import pypdfium2 as pdfium
from PIL import Image, ImageStat

from printkit.cards.grids.raster import RASTER_DPI, RasterAxis, analyze_raster
from printkit.core.geometry import Rect, map_rect, rotate_size
from printkit.core.units import INCH, MM
from printkit.imposition.placement.source import SourcePage
from printkit.imposition.planning.plan import PageGeometry
from printkit.pdf.page_objects import PageGlyph, PageObjects, extract_page_objects
from printkit.pdf.rasterizer import encode_png, map_pages, render_page_bitmap
from printkit.runtime.session import cache_in_session

_THUMBNAIL_DPI = 50
_MAX_THUMBNAIL_SIDE, _MAX_RASTER_SIDE = 1200, 4800  # pixels
_BLANK_TEST_INSET = 2.5 * MM  # clears cut lines, rounded outlines and marks
_MIN_BLANK_LEVEL, _MIN_BLANK_MEAN = 225, 245


class _PageBoxes(NamedTuple):
    """The picklable part of a SourcePage."""

    trim_box: Rect
    rotation: int
    geometry: PageGeometry

    @classmethod
    def from_source(cls, page: SourcePage) -> _PageBoxes:
        return cls(page.trim_box, page.rotation, page.geometry)


@dataclass(frozen=True, eq=False)
class AnalyzedPage:
    """One page, upright: its 1-based `number` in the input, its `objects`, and a small image of it."""

    number: int
    objects: PageObjects
    trim_box: Rect
    declared_bleed: float
    user_box: Rect  # the whole page, in its own coordinates
    rotation: int
    thumbnail_png: bytes
    raster_axes: tuple[RasterAxis, RasterAxis] | None

    @property
    def bounds(self) -> Rect:
        """The whole page."""
        return Rect(0, 0, *self.objects.size)

    def load_thumbnail(self) -> Image.Image:
        """Return the page's image, which the caller must not modify."""
        return _decode_png(self.thumbnail_png)

    def crop_thumbnail(self, box: Rect) -> Image.Image:
        """Return the image of `box`."""
        image, (_, height) = self.load_thumbnail(), self.objects.size
        scale, box = image.height / height, box.intersect(self.bounds)
        left, top = round(box.left * scale), round((height - box.top) * scale)
        return image.crop((left, top, left + max(1, int(box.width * scale)), top + max(1, int(box.height * scale))))

    def is_blank(self, cell: Rect) -> bool:
        """Return whether nothing is printed in `cell`."""
        inset = min(_BLANK_TEST_INSET, min(cell.size) / 4)
        if (inner := cell.expand(-inset, -inset)).intersect(self.bounds).is_empty:
            return True
        statistics = ImageStat.Stat(self.crop_thumbnail(inner))
        return min(low for low, _ in statistics.extrema) >= _MIN_BLANK_LEVEL and min(statistics.mean) >= _MIN_BLANK_MEAN

    def list_glyphs(self, cell: Rect) -> list[PageGlyph]:
        """Return the characters whose lower left corner is in `cell`."""
        left, bottom, right, top = cell
        return [
            item for item in self.objects.glyphs if left <= item.box.left < right and bottom <= item.box.bottom < top
        ]

    def list_text_lines(self, cell: Rect) -> list[str]:
        """Return the lines of text in `cell`, in drawing order."""
        lines: list[str] = []
        previous = None
        for character, box, rotation in self.list_glyphs(cell):
            box = box.transform((0, 1, 1, 0, 0, 0)) if rotation % 180 else box
            if previous is None or box.top < previous.bottom - 1 or box.bottom > previous.top + 1:
                lines.append(character)
                previous = box
            else:
                distance = max(box.left - previous.right, previous.left - box.right)
                lines[-1] += (" " if distance > 0.33 * max(previous.height, box.height) else "") + character
                previous = box._replace(bottom=min(box.bottom, previous.bottom), top=max(box.top, previous.top))
        return lines

    def hash_cell(self, cell: Rect) -> str:
        """Return a hash of the pixels and the text in `cell`."""
        text = "".join(glyph.character for glyph in self.list_glyphs(cell))
        return sha256(self.crop_thumbnail(cell.expand(-2, -2)).tobytes() + text.encode()).hexdigest()

    def to_user_space(self, box: Rect) -> Rect:
        """Return `box` in the page's own coordinates."""
        return box.transform(map_rect(self.bounds, self.user_box, -self.rotation))


@cache_in_session(max_entries=4)
def _decode_png(content: bytes) -> Image.Image:
    return Image.open(BytesIO(content)).convert("RGB")


def analyze_pages(pages: Sequence[SourcePage], indexes: Sequence[int], password: str | None) -> Iterator[AnalyzedPage]:
    """Yield the analysis of the `pages` at `indexes`. They are whole files, which open with `password`."""
    first_indexes = {page.source: index for index, page in reversed(list(enumerate(pages)))}
    for source, group in groupby(indexes, lambda index: pages[index].source):
        page_indexes = [(index + 1, (index - first_indexes[source]) % len(source.pages)) for index in group]
        boxes = {index: _PageBoxes.from_source(source.pages[index]) for _, index in page_indexes}
        results = map_pages(
            partial(_analyze_page, boxes), Path(source.name), list(boxes), "Finding cards on pages", password
        )
        results_by_index = dict(zip(boxes, results, strict=True))
        yield from (replace(results_by_index[index], number=number) for number, index in page_indexes)


def _analyze_page(boxes: dict[int, _PageBoxes], page: pdfium.PdfPage, index: int) -> AnalyzedPage:
    user_box, source = Rect.from_corners(*page.get_bbox()), boxes[index]
    user_unit = max(source.geometry.size) / max(source.trim_box.size)
    size = rotate_size((user_box.width * user_unit, user_box.height * user_unit), source.rotation)
    matrix = map_rect(user_box, Rect(0, 0, *size), source.rotation)
    objects = extract_page_objects(page, matrix, size)

    def render_page(dpi: float, max_side: int) -> Image.Image:
        scale = min(dpi / INCH, max_side / max(size))
        width, height = (max(4, math.ceil(side * scale)) for side in size)
        return render_page_bitmap(page.pdf, page, width, height)

    return AnalyzedPage(
        number=index + 1,
        objects=objects,
        trim_box=source.trim_box.transform(matrix),
        declared_bleed=source.geometry.bleed,
        user_box=user_box,
        rotation=source.rotation,
        thumbnail_png=encode_png(render_page(_THUMBNAIL_DPI, _MAX_THUMBNAIL_SIDE), _THUMBNAIL_DPI),
        raster_axes=analyze_raster(render_page(RASTER_DPI, _MAX_RASTER_SIDE), size) if objects.is_flattened else None,
    )
