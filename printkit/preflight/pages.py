"""Measures pages through PDFium: image resolution, fonts, margins, ink coverage and bleed."""

import ctypes
import math
from collections.abc import Iterator
from functools import reduce
from typing import Any, NamedTuple

import pypdfium2 as pdfium
from PIL import Image, ImageChops

from printkit.config.shops import ShopPreset
from printkit.core.geometry import Rect
from printkit.core.units import INCH, MM, PAPER_SIZES
from printkit.pdf.rasterizer import render_page_bitmap

_SIDES = ("left", "bottom", "right", "top")  # in the order in which quarter turns bring them to the left
_GLYPH_OVERHANG = 0.5  # points by which a glyph may enter the margin
_MIN_IMAGE_PIXELS = 16  # anything narrower is a rule or a flat tint, with no detail to lose
_MAX_QUOTED_LENGTH = 40
_COVERAGE_PIXELS = 400
_BLEED_PIXELS_PER_POINT = 1.5
_MAX_BLEED_PIXELS = 3000
_TRIM_SAMPLE_INSET = 1.2  # points
_BLEED_SAMPLE_FRACTION = 0.75
_MIN_INKED_DARKNESS, _MAX_PAPER_DARKNESS = 16, 1  # of 255
_MIN_UNBLED_LENGTH = 10 * MM
_SIZE_TOLERANCE = 0.5


class MarginIntrusion(NamedTuple):
    """Text at `distance` from the trim."""

    distance: float
    text: str


def get_spine_side(page: pdfium.PdfPage, page_index: int) -> str:
    """Return the side of the unrotated `page` that is bound, if it is at `page_index` in a book."""
    direction = ctypes.create_string_buffer(4)
    pdfium.raw.FPDF_VIEWERREF_GetName(page.pdf, b"Direction", direction, len(direction))
    if direction.value == b"R2L":
        page_index += 1
    return _SIDES[(2 * page_index + int(page.get_rotation()) // 90) % 4]


def find_trim_box(page: pdfium.PdfPage, shop: ShopPreset | None, spine_side: str | None) -> Rect:
    """Return the trim box of `page`. Without one, a nonstandard size includes the bleed of `shop` for `spine_side`."""
    if trim_box := page.get_trimbox(fallback_ok=False):
        return Rect.from_corners(*trim_box)
    box = Rect.from_corners(*page.get_bbox())
    if shop is None or _is_standard_length(box.width if page.get_rotation() % 180 else box.height):
        return box
    left, bottom, right, top = (0 if side == spine_side and not shop.spine_bleed else shop.bleed for side in _SIDES)
    return Rect(box.left + left, box.bottom + bottom, box.right - right, box.top - top)


def _is_standard_length(length: float) -> bool:
    half_inches = round(length / (INCH / 2)) * INCH / 2
    lengths = [half_inches, *(side for size in PAPER_SIZES.values() for side in size)]
    return any(abs(length - standard) < _SIZE_TOLERANCE for standard in lengths)


def iter_page_objects(page: pdfium.PdfPage) -> Iterator[tuple[Any, pdfium.PdfMatrix]]:
    """Yield each text and image object of `page`, with the matrix from its enclosing form to the page."""
    matrices = [pdfium.PdfMatrix()]
    types = (pdfium.raw.FPDF_PAGEOBJ_FORM, pdfium.raw.FPDF_PAGEOBJ_IMAGE, pdfium.raw.FPDF_PAGEOBJ_TEXT)
    for page_object in page.get_objects(types):
        if page_object.type == pdfium.raw.FPDF_PAGEOBJ_FORM:
            matrices[page_object.level + 1 :] = [page_object.get_matrix().multiply(matrices[page_object.level])]
        else:
            yield page_object, matrices[page_object.level]


def measure_resolution(page_object: Any, outer: pdfium.PdfMatrix) -> float:
    """Return the printed pixels per inch of `page_object` under `outer`, or infinity if it is not a detailed image."""
    if page_object.type != pdfium.raw.FPDF_PAGEOBJ_IMAGE:
        return math.inf
    pixel_width, pixel_height = page_object.get_px_size()
    a, b, c, d, _, _ = page_object.get_matrix().multiply(outer).get()
    width, height = math.hypot(a, b), math.hypot(c, d)
    if min(pixel_width, pixel_height) < _MIN_IMAGE_PIXELS or not width or not height:
        return math.inf
    return float(INCH * min(pixel_width / width, pixel_height / height))


def find_unembedded_font(page_object: Any) -> str:
    """Return the name of the font of `page_object`, if it is visible text in a font that is not embedded."""
    if page_object.type != pdfium.raw.FPDF_PAGEOBJ_TEXT:
        return ""
    font = pdfium.raw.FPDFTextObj_GetFont(page_object)
    is_invisible = pdfium.raw.FPDFTextObj_GetTextRenderMode(page_object) == pdfium.raw.FPDF_TEXTRENDERMODE_INVISIBLE
    if is_invisible or pdfium.raw.FPDFFont_GetIsEmbedded(font):
        return ""
    substitute_size = ctypes.c_size_t()  # 0 for a Type 3 font, which the PDF itself draws
    pdfium.raw.FPDFFont_GetFontData(font, None, 0, substitute_size)
    return (page_object.get_font().get_base_name() or "unnamed") if substitute_size.value else ""


def find_margin_intrusion(
    text_page: pdfium.PdfTextPage, trim_box: Rect, margins: dict[str, float]
) -> MarginIntrusion | None:
    """Return the text of `text_page` nearest to `trim_box`, of all within `margins`, which are keyed by side."""
    runs = [Rect(*text_page.get_rect(index)) for index in range(text_page.count_rects())]
    runs = [run for run in runs if _list_intrusion_gaps(run, trim_box, margins)]
    # A run's bounds include its trailing space, so only its glyphs are measured.
    glyphs = (Rect(*text_page.get_charbox(index)) for index in range(text_page.count_chars() if runs else 0))
    intrusions = [
        (gap, glyph, index)
        for index, glyph in enumerate(glyphs)
        for gap in _list_intrusion_gaps(glyph, trim_box, margins)
    ]
    for distance, glyph, index in sorted(intrusions):
        if text_page.get_text_range(index, 1).isspace():
            continue
        run = next((run for run in runs if not run.intersect(glyph).is_empty), glyph)
        if text := " ".join(filter(str.isprintable, text_page.get_text_bounded(*run).split())):
            return MarginIntrusion(distance, text[:_MAX_QUOTED_LENGTH])
    return None


def _list_intrusion_gaps(bounds: Rect, trim_box: Rect, margins: dict[str, float]) -> list[float]:
    """Return the distance from `bounds` to each side of `trim_box` where it is less than that of `margins`."""
    gaps = {
        "left": bounds.left - trim_box.left,
        "bottom": bounds.bottom - trim_box.bottom,
        "right": trim_box.right - bounds.right,
        "top": trim_box.top - bounds.top,
    }
    narrow_gaps = [gaps[side] for side, margin in margins.items() if gaps[side] < margin - _GLYPH_OVERHANG]
    return narrow_gaps if narrow_gaps and not bounds.intersect(trim_box).is_empty else []


def list_sides(excluded_side: str | None) -> list[str]:
    """Return the names of a page's sides, apart from `excluded_side`."""
    return [side for side in _SIDES if side != excluded_side]


def measure_ink_coverage(page: pdfium.PdfPage) -> float:
    """Return the mean darkness of `page`, from 0 to 1."""
    histogram = render_page_bitmap(page.pdf, page, _COVERAGE_PIXELS, _COVERAGE_PIXELS).convert("L").histogram()
    return 1 - sum(level * count for level, count in enumerate(histogram)) / 255 / sum(histogram)


def has_unbled_edge(page: pdfium.PdfPage, trim_box: Rect, bleed: float, sides: list[str]) -> bool:
    """Return whether, on one of `sides` of `page`, ink reaches `trim_box` but not through the `bleed`."""
    box = Rect.from_corners(*page.get_bbox())
    scale = min(_BLEED_PIXELS_PER_POINT, _MAX_BLEED_PIXELS / max(*box.size, 1))
    rotation = page.get_rotation()
    page.set_rotation(0)
    bitmap = render_page_bitmap(page.pdf, page, *(max(1, round(length * scale)) for length in box.size))
    page.set_rotation(rotation)
    trim_pixels = trim_box.transform((scale, 0, 0, -scale, -box.left * scale, box.top * scale))
    for side in sides:
        inside = _read_edge(bitmap, trim_pixels, side, -max(1.5, _TRIM_SAMPLE_INSET * scale))
        outside = _read_edge(bitmap, trim_pixels, side, bleed * _BLEED_SAMPLE_FRACTION * scale)
        pairs = zip(inside, outside, strict=True)
        unbled_count = sum(inner >= _MIN_INKED_DARKNESS and outer <= _MAX_PAPER_DARKNESS for inner, outer in pairs)
        if unbled_count > _MIN_UNBLED_LENGTH * scale:
            return True
    return False


def _read_edge(image: Image.Image, box: Rect, side: str, offset: float) -> bytes:
    """Return the darkness of the pixels `offset` outside `side` of `box`, which has y downward, or 0 past `image`."""
    x0, y0, x1, y1 = map(math.floor, box)
    if side in ("left", "right"):
        x0 = math.floor(box.left - offset if side == "left" else box.right + offset)
        x1 = x0 + 1
    else:
        y0 = math.floor(box.bottom - offset if side == "top" else box.top + offset)
        y1 = y0 + 1
    line = Image.new("RGB", (x1 - x0, y1 - y0), "white")
    line.paste(image, (-x0, -y0))
    return ImageChops.invert(reduce(ImageChops.darker, line.split())).tobytes()
