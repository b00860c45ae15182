"""Renders preview pages. Artwork is slow to rasterize, so when only text changes, only its pixel rows are redrawn."""

from collections.abc import Sequence
from io import BytesIO
from threading import Lock
from typing import NamedTuple

from PIL.Image import Image

from printkit.core.geometry import IDENTITY, Matrix
from printkit.display.items import (
    AnchorItem,
    DisplayItem,
    FormFieldItem,
    GlyphRun,
    GroupItem,
    LinkItem,
    compute_group_matrix,
)
from printkit.layout.pagination.surfaces import compute_bounds
from printkit.pdf.rasterizer import open_pdfium_document, rasterize_preview
from printkit.runtime.session import BoundedCache
from printkit.studio.page_geometry import PdfPreview, PreviewPage, ViewBox
from printkit.studio.streams import ReplyStream

_MAX_SIDE_PIXELS = 4000
_MAX_CACHED_PAGES = 6
_POINTS_PER_INCH = 72

type _PlacedRuns = list[tuple[GlyphRun, Matrix]]


class _RenderedPage(NamedTuple):
    background: list[object]  # everything visible except the text
    runs: _PlacedRuns
    image: Image
    image_id: str


class _PageImage(NamedTuple):
    """A page's `image`. Only its `changed_rows` differ from the image with `base_id`, if that is not empty."""

    id: str
    image: Image
    base_id: str = ""
    changed_rows: range = range(0)


class PageImageRenderer:
    """Renders pages, and caches the most recent ones for partial redrawing."""

    def __init__(self) -> None:
        self._cache: BoundedCache[_RenderedPage] = BoundedCache(_MAX_CACHED_PAGES)
        self._lock = Lock()

    def send_page(self, stream: ReplyStream, preview: PdfPreview, index: int, width: int, base_id: str) -> None:
        """Send to `stream` the page at `index` of `preview`, `width` pixels wide, as RGBA rows.

        The rows that it shares with the image `base_id`, which the receiver has, may be left out.
        """
        with self._lock:
            rendered = self._render_page(preview, index, width)
            image, is_partial = rendered.image, bool(base_id) and base_id == rendered.base_id
            rows = rendered.changed_rows if is_partial else range(image.height)
            pixels = image.crop((0, rows.start, image.width, rows.start + len(rows))).convert("RGBA").tobytes()
        header = {"id": rendered.id, "baseId": base_id if is_partial else "", "size": image.size, "top": rows.start}
        stream.send_message({"image": header}, pixels)

    def _render_page(self, preview: PdfPreview, index: int, width: int) -> _PageImage:
        page, image_id = preview.pages[index], f"{preview.digest}/{index}/{width}"
        scale = min(width / page.visible_size[0], _MAX_SIDE_PIXELS / max(page.size))
        if page.crop:
            image = _render_crop(preview.file.content, page.index_in_file, page.crop, scale)
            return _PageImage(image_id, image.rotate(-page.rotation, expand=True))
        if preview.file.document:
            return self._render_incrementally(preview, page, scale, image_id)
        dpi = _POINTS_PER_INCH * scale
        return _PageImage(image_id, rasterize_preview(preview.file.content, page.index_in_file, dpi))

    def _render_incrementally(self, preview: PdfPreview, page: PreviewPage, scale: float, image_id: str) -> _PageImage:
        content, document, index = preview.file.content, preview.file.document, page.index_in_file
        assert document
        background: list[object] = [preview.style_key, document.paper_tint, page.size, page.trim_boxes]
        runs: _PlacedRuns = []
        _separate_text(document.pages[index].items, IDENTITY, background, runs)
        cached, dpi = self._cache.get_value((index, scale)), _POINTS_PER_INCH * scale
        if cached is None or cached.background != background:
            rendered = _PageImage(image_id, rasterize_preview(content, index, dpi))
        else:
            rows, offset = range(0), page.trim_boxes[0].y
            if extents := _list_vertical_extents(_find_changed_runs(cached.runs, runs)):
                top, bottom = int((offset + min(extents)) * scale) - 1, int((offset + max(extents)) * scale) + 2
                if rows := range(max(0, top), min(cached.image.height, bottom)):
                    cached.image.paste(rasterize_preview(content, index, dpi, rows), (0, rows.start))
            rendered = _PageImage(image_id, cached.image, cached.image_id, rows)
        self._cache.set_value((index, scale), _RenderedPage(background, runs, rendered.image, image_id))
        return rendered


def render_pdf_page(pdf: bytes, index: int, longest_side: int) -> bytes:
    """Return the page at `index` of `pdf` as a BMP of `longest_side` pixels."""
    with open_pdfium_document(pdf) as document:
        index = max(0, min(index, len(document) - 1))
        scale = longest_side / max(1, *document.get_page_size(index))
    rasterize_preview(pdf, index, _POINTS_PER_INCH * scale).save(buffer := BytesIO(), "BMP")
    return buffer.getvalue()


def _render_crop(pdf: bytes, index: int, crop: ViewBox, scale: float) -> Image:
    left, top = round(crop.x * scale), round(crop.y * scale)
    rows = range(top, top + max(1, round(crop.height * scale)))
    strip = rasterize_preview(pdf, index, _POINTS_PER_INCH * scale, rows)
    return strip.crop((left, 0, left + max(1, round(crop.width * scale)), strip.height))


def _separate_text(items: Sequence[DisplayItem], matrix: Matrix, background: list[object], runs: _PlacedRuns) -> None:
    for item in items:
        if isinstance(item, GlyphRun):
            runs.append((item, matrix))
        elif isinstance(item, FormFieldItem) and item.kind in ("line", "lines"):
            _separate_text([GroupItem(item.x, item.y, item.appearance)], matrix, background, runs)
        elif isinstance(item, GroupItem):
            group_matrix = compute_group_matrix(item, matrix)
            if item.text_outline or item.text_shadow:  # these paint beyond a run's bounds
                background.append((item, matrix))
            if item.clip or item.opacity != 1:
                background.append((item.clip, item.opacity, group_matrix))
            _separate_text(item.items, group_matrix, background, runs)
        elif not isinstance(item, (AnchorItem, LinkItem)):  # these are invisible, and change with a heading
            background.append((item, matrix))


def _find_changed_runs(old: _PlacedRuns, new: _PlacedRuns) -> _PlacedRuns:
    """Return the runs of `old` and `new` between their common prefix and their common suffix."""
    for _ in ("prefix", "suffix"):
        pairs = enumerate(zip(old, new, strict=False))
        differing = (
            i for i, (one, other) in pairs if one != other and _get_appearance(*one) != _get_appearance(*other)
        )
        common_count = next(differing, min(len(old), len(new)))
        old, new = old[common_count:][::-1], new[common_count:][::-1]
    return old + new


def _get_appearance(run: GlyphRun, matrix: Matrix) -> object:
    return matrix, run._replace(words=()), [(word.font, word.glyphs) for word in run.words]


def _list_vertical_extents(runs: _PlacedRuns) -> list[float]:
    """Return the highest and lowest y that each of `runs` could mark, with its accents and flourishes."""
    extents = []
    for run, matrix in runs:
        _, top, _, bottom = compute_bounds(run, matrix)
        overhang = run.size * max(map(abs, matrix[:4]))
        extents += [top - overhang, bottom + overhang]
    return extents
