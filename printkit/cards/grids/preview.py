"""Draws the cuts that were found over thumbnails of the pages."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import batched

from PIL import Image, ImageDraw

from printkit.cards.grids.pages import AnalyzedPage
from printkit.cards.grids.survey import PdfSurvey
from printkit.core.geometry import Rect
from printkit.pdf.rasterizer import encode_png

PREVIEW_LEGEND = "Fronts are outlined in magenta and backs in blue, with the card's number. Skipped pages are grey."
_COLUMN_COUNT, _PAGES_PER_IMAGE = 4, 12
_MARGIN = 24  # pixels
_FRONT_COLOR, _BACK_COLOR = "#e6007e", "#0050ff"


def iter_previews(survey: PdfSurvey) -> Iterator[bytes]:
    """Yield PNG files that together show every page of `survey`."""
    numbers: dict[tuple[AnalyzedPage, Rect], int] = {}
    for number, card in enumerate(survey.cards, 1):
        for face in filter(None, card):
            numbers.setdefault((face.page, face.cell), number)
    for batch in batched(survey.list_cells().items(), _PAGES_PER_IMAGE, strict=False):
        images = [_draw_cuts(page, cells, numbers) for page, cells in batch]
        yield encode_png(_arrange_pages(images, [page.number for page, _ in batch]), 96)


def _draw_cuts(
    page: AnalyzedPage, cells: Mapping[Rect, bool], numbers: Mapping[tuple[AnalyzedPage, Rect], int]
) -> Image.Image:
    image = page.load_thumbnail().copy()
    if not cells:
        return Image.blend(image, Image.new("RGB", image.size, "grey"), 0.5)
    draw, scale = ImageDraw.Draw(image), image.height / page.bounds.height
    for cell, is_back in cells.items():
        left, right = cell.left * scale, cell.right * scale
        top, bottom = image.height - cell.top * scale, image.height - cell.bottom * scale
        color = _BACK_COLOR if is_back else _FRONT_COLOR
        draw.rectangle((left - 1, top - 1, right, bottom), outline=color, width=2)
        label = str(numbers[page, cell])
        draw.text((right - 5, bottom - 4), label, color, anchor="rb", font_size=14, stroke_width=2, stroke_fill="white")
    return image


def _arrange_pages(images: Sequence[Image.Image], page_numbers: Sequence[int]) -> Image.Image:
    width, height = max(image.width for image in images) + _MARGIN, max(image.height for image in images) + _MARGIN
    column_count, row_count = min(_COLUMN_COUNT, len(images)), -(-len(images) // _COLUMN_COUNT)
    sheet = Image.new("RGB", (column_count * width + _MARGIN, row_count * height + _MARGIN), "#d8d8d8")
    draw = ImageDraw.Draw(sheet)
    for index, (image, number) in enumerate(zip(images, page_numbers, strict=True)):
        x, y = _MARGIN + index % _COLUMN_COUNT * width, _MARGIN + index // _COLUMN_COUNT * height
        sheet.paste(image, (x, y))
        draw.text((x, y - 18), f"Page {number}", "black", font_size=14)
    return sheet
