"""Creates display items without the layout engine, and reads rendered PDFs back with other libraries."""

from io import BytesIO

import numpy as np
import pypdfium2 as pdfium
from PIL import Image
from pypdf import PdfReader
from pypdf.generic import ContentStream

from printkit.core.diagnostics import SourceLocation
from printkit.display.fonts import load_font
from printkit.display.items import DisplayDocument, DisplayPage, GlyphRun, ImageItem, PathItem
from printkit.formats.images import load_image
from printkit.pdf.rasterizer import rasterize_pages
from printkit.render.document import render_pdf
from printkit.render.options import RenderOptions
from printkit.runtime.files import BUNDLED_DIRECTORY
from printkit.text.shaping import WordShaper

GARAMOND = load_font(BUNDLED_DIRECTORY / "fonts/eb-garamond/EBGaramond_400Regular.ttf")
SYMBOLS = load_font(BUNDLED_DIRECTORY / "fonts/noto-sans-symbols-2/NotoSansSymbols2_400Regular.ttf")
BLACK, WHITE, RED = (0, 0, 0), (1, 1, 1), (0.7, 0.1, 0.1)
SAMPLE_LOCATION = SourceLocation("rules.md", 7)


def create_glyph_run(
    text, x=30, y=40, size=12, color=BLACK, font=GARAMOND, features=(), tracking=0, space=None, ending="space"
):
    shaper = WordShaper((font,), features, tracking, "en")
    words = [word for part in text.split(" ") for word in shaper[part]]
    return GlyphRun(x, y, size, color, words, size / 4 if space is None else space, ending)


def create_rectangle_path(x, y, width, height):
    corners = [(x + width, y), (x + width, y + height), (x, y + height)]
    return [("m", (x, y)), *(("l", corner) for corner in corners), ("h", ())]


def create_rectangle(x, y, width, height, fill=BLACK, **options):
    return PathItem(create_rectangle_path(x, y, width, height), fill, **options)


def create_image_item(path, x=0, y=0, width=100, height=100, color=BLACK):
    return ImageItem(x, y, width, height, load_image(path, SAMPLE_LOCATION), color)


def render_single_page(*items, size=(300, 200), **options):
    return render_pdf(DisplayDocument([DisplayPage(*size, items)]), RenderOptions(**options))


def parse_pdf(pdf):
    return PdfReader(BytesIO(pdf), strict=True)


def extract_page_text(pdf, page=0):
    with pdfium.PdfDocument(pdf) as document:
        return document[page].get_textpage().get_text_range()


def render_pixels(pdf, page=0, dpi=72):
    """Return the page as rows of red, green and blue, from 0 to 255."""
    return np.asarray(Image.open(BytesIO(rasterize_pages(pdf, [page], dpi)[0])), dtype=int)


def measure_ink_coverage(pdf):
    """Return the fraction of the page that would be covered if all its ink were solid."""
    return 1 - render_pixels(pdf, dpi=600).mean() / 255


def measure_ink_bounds(pdf, dpi=144):
    """Return the left, top, right and bottom of all dark pixels, in points."""
    rows, columns = np.nonzero(render_pixels(pdf, dpi=dpi).min(axis=2) < 160)
    return [edge * 72 / dpi for edge in (columns.min(), rows.min(), columns.max() + 1, rows.max() + 1)]


def write_svg(directory, source):
    """Write `source`, a complete SVG or elements in a square of 100 units, and return its path."""
    path = directory / f"art{len(list(directory.glob('art*')))}.svg"
    complete = "<svg" in source
    path.write_text(
        source if complete else f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 100 100">{source}</svg>'
    )
    return path


def get_xobjects(pdf):
    return [entry.get_object() for entry in parse_pdf(pdf).pages[0]["/Resources"]["/XObject"].values()]


def get_color_operators(pdf):
    """Return each colour operator on the first page or in its forms, with its operands."""
    reader = parse_pdf(pdf)
    streams = [reader.pages[0].get_contents()]
    streams += [ContentStream(form, reader) for form in get_xobjects(pdf) if form["/Subtype"] == "/Form"]
    return {
        (operator.decode().lower(), *map(float, values))
        for stream in streams
        for values, operator in stream.operations
        if operator.lower() in (b"g", b"rg", b"k")
    }
