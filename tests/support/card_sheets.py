"""Test cards that are identified by colour, a generator of card sheets, and helpers that cut out printed cards."""

from dataclasses import dataclass
from io import BytesIO
from itertools import pairwise, product
from math import atan2, degrees

import numpy as np
import pypdfium2
import pytest
from PIL import Image, ImageDraw
from pypdf import PdfReader, PdfWriter
from reportlab.lib.utils import ImageReader
from reportlab.pdfgen.canvas import Canvas

from tests.support.paper_simulator import PrintedCharacter, simulate_print

MM = 72 / 25.4
POKER = 63.5 * MM, 88.9 * MM
A4, LETTER = (210 * MM, 297 * MM), (612, 792)
BACKGROUND = (200, 200, 200)


def extract_text(pdf):
    with pypdfium2.PdfDocument(pdf) as document:
        return " ".join(" ".join(page.get_textpage().get_text_range().split()) for page in document)


def render_page(pdf, index=0, dpi=72):
    with pypdfium2.PdfDocument(pdf) as document:
        return document[index].render(dpi / 72).to_pil().convert("RGB")


def find_cut_lines(pdf):
    """Return the x and the y coordinates that the crop marks of the first sheet indicate."""
    writer = PdfWriter()
    page = writer.add_page(PdfReader(BytesIO(pdf) if isinstance(pdf, bytes) else pdf).pages[0])
    if isinstance(streams := page["/Contents"], list):
        del streams[0]  # it has the cards, whose own rules are not marks
    writer.write(buffer := BytesIO())
    with pypdfium2.PdfDocument(buffer.getvalue()) as document:
        marks = [item.get_bounds() for item in document[0].get_objects([pypdfium2.raw.FPDF_PAGEOBJ_PATH], max_depth=1)]
    xs = {round((left + right) / 2, 1) for left, bottom, right, top in marks if right - left < 1 and top - bottom < 20}
    ys = {round((bottom + top) / 2, 1) for left, bottom, right, top in marks if top - bottom < 1}
    return sorted(xs), sorted(ys)


def cut_out_cards(pdf, sheets, size=POKER):
    """Cut `sheets` along the marks of `pdf`, and return the printed pieces of `size`, upright and in reading order."""
    xs, ys = find_cut_lines(pdf)
    boxes = [
        (left, bottom, right, top)
        for bottom, top in reversed(list(pairwise(ys)))
        for left, right in pairwise(xs)
        if sorted((right - left, top - bottom)) == pytest.approx(sorted(size), abs=0.2)
    ]
    pieces = [sheet.cut_out(*box) for sheet in sheets for box in boxes]
    return [piece.rotate(-piece.top.rotation % 360) for piece in pieces if piece.top.text]


def read_both_sides(pieces):
    assert all(piece.top.is_upright and piece.turn_over().top.is_upright for piece in pieces)
    return [(piece.top.text, piece.turn_over().top.text) for piece in pieces]


def list_markers(letter):
    """Return the colour, and the offset upward from the center, of the two squares that identify a face."""
    return [((ord(letter), 0, 255), 0), ((ord(letter), 255, 0), 0.2)]


def read_markers(page):
    """Return a character for each face that is visible on `page`. Its markers give its position and rotation."""
    pixels = np.asarray(page.render(0.5).to_pil().convert("RGB")).astype(int)
    codes, height = pixels @ (65536, 256, 1), page.get_height()
    centers = {}
    for code, count in zip(*np.unique(codes, return_counts=True), strict=True):
        if count >= 9 and code % 65536 in (255, 255 * 256):
            rows, columns = np.nonzero(codes == code)
            centers[chr(code >> 16), code % 256 == 0] = 2 * columns.mean() + 1, height - 2 * rows.mean() - 1
    characters = []
    for (letter, is_upper), (x, y) in centers.items():
        if not is_upper:
            upper_x, upper_y = centers[letter, True]
            rotation = (round(degrees(atan2(upper_y - y, upper_x - x)) / 90) - 1) * 90 % 360
            characters.append(PrintedCharacter(letter, x, y, rotation))
    return characters


def print_marked_cards(pdf, flip="long", size=POKER, is_gutterfold=False):
    """Print, fold and cut `pdf`, and return the front and back letters of each card."""
    sheets = simulate_print(pdf, None if is_gutterfold else flip, read_characters=read_markers).split_sheets()
    pieces = cut_out_cards(pdf, [sheet.fold("right") for sheet in sheets] if is_gutterfold else sheets, size)
    for face in (side.top for piece in pieces for side in (piece, piece.turn_over()) if side.top.text):
        assert face.text_center == pytest.approx((size[0] / 2, size[1] / 2), abs=MM)
    return ["".join(pair) for pair in read_both_sides(pieces)]


def create_face_image(letter, size=(750, 1050), background=BACKGROUND):
    image = Image.new("RGB", size, background)
    (width, height), draw, half_side = size, ImageDraw.Draw(image), size[0] / 16
    for color, offset in list_markers(letter):
        y = height * (0.5 - offset)
        draw.rectangle((width / 2 - half_side, y - half_side, width / 2 + half_side, y + half_side), color)
    return image


@dataclass(frozen=True)
class SheetSpec:
    """A generated sheet. `style` draws the cards, and `marks` the cuts. `offset` is from the page's center."""

    paper: tuple = LETTER
    size: tuple = POKER
    columns: int = 3
    rows: int = 3
    gap: float = 0
    bleed: float = 0
    offset: tuple = (0, 0)
    style: str = "outline"
    marks: str = "none"
    page_rotation: int = 0
    card_rotation: int = 0

    def list_cells(self):
        """Return (left, bottom, width, height) for each cell, in reading order."""
        (width, height), gap = self.size, self.gap
        left = (self.paper[0] - self.columns * (width + gap) + gap) / 2 + self.offset[0]
        top = (self.paper[1] + self.rows * (height + gap) - gap) / 2 + self.offset[1]
        indexes = product(range(self.rows), range(self.columns))
        return [(left + x * (width + gap), top - y * (height + gap) - height, width, height) for y, x in indexes]


def create_sheets(pages):
    """Return a PDF of `pages`: each is prose, or a SheetSpec and a letter for each cell, with a space for none."""
    canvas = Canvas(buffer := BytesIO(), invariant=True)
    for page in pages:
        if isinstance(page, str):
            canvas.setPageSize(LETTER)
            canvas.setPageRotation(0)
            for line in range(40):
                canvas.drawString(60 + line % 3, 720 - 15.5 * line, (page * 40)[line : line + 80])
        else:
            _draw_sheet(canvas, *page)
        canvas.showPage()
    canvas.save()
    return buffer.getvalue()


def _draw_sheet(canvas, spec, letters):
    # The content is drawn so that it is upright after the viewer applies /Rotate.
    (width, height), rotation = spec.paper, spec.page_rotation
    canvas.setPageRotation(rotation)
    canvas.setPageSize(spec.paper)
    canvas.translate(*{0: (0, 0), 90: (height, 0), 180: (width, height), 270: (0, width)}[rotation])
    canvas.rotate(rotation)
    canvas.setLineWidth(0.4)
    for letter, cell in zip(letters, spec.list_cells(), strict=False):
        if letter != " ":
            _draw_card(canvas, spec, letter, *cell)
    _draw_marks(canvas, spec)


def _draw_card(canvas, spec, letter, left, bottom, width, height):
    canvas.saveState()
    canvas.translate(left + width / 2, bottom + height / 2)
    canvas.rotate(spec.card_rotation)
    width, height = (height, width) if spec.card_rotation % 180 else (width, height)

    def get_box(outset):
        return -width / 2 - outset, -height / 2 - outset, width + 2 * outset, height + 2 * outset

    canvas.setFillGray(0.8)
    if spec.style == "image":
        canvas.drawImage(ImageReader(Image.new("RGB", (4, 4), BACKGROUND)), *get_box(spec.bleed))
    elif spec.style == "fill":
        canvas.rect(*get_box(spec.bleed), stroke=False, fill=True)
    elif spec.style == "outline":
        canvas.rect(*get_box(spec.bleed), stroke=False, fill=bool(spec.bleed))
        canvas.roundRect(*get_box(0), 3 * MM)
    elif spec.style == "frame":
        canvas.rect(*get_box(-3 * MM))
    for color, offset in list_markers(letter):
        canvas.setFillColorRGB(*(channel / 255 for channel in color))
        canvas.rect(-width / 16, offset * height - width / 16, width / 8, width / 8, stroke=False, fill=True)
    canvas.setFillGray(0)
    canvas.drawString(-width / 2 + 5 * MM, -height / 2 + 6 * MM, f"Card {letter}")
    canvas.restoreState()


def _draw_marks(canvas, spec):
    cells, (page_width, page_height) = spec.list_cells(), spec.paper
    xs = sorted({edge for left, _, width, _ in cells for edge in (left, left + width)})
    ys = sorted({edge for _, bottom, _, height in cells for edge in (bottom, bottom + height)})
    near, far = spec.bleed + 1, spec.bleed + 9
    if spec.marks == "crop":
        canvas.lines(
            [(x, end + sign * near, x, end + sign * far) for x in xs for end, sign in ((ys[0], -1), (ys[-1], 1))]
        )
        canvas.lines(
            [(end + sign * near, y, end + sign * far, y) for y in ys for end, sign in ((xs[0], -1), (xs[-1], 1))]
        )
    elif spec.marks == "guides":
        canvas.lines([(x, 0, x, page_height) for x in xs] + [(0, y, page_width, y) for y in ys])
    elif spec.marks == "crosses":
        for x, y in product(xs, ys):
            canvas.line(x - 4, y, x + 4, y)
            canvas.line(x, y - 4, x, y + 4)


def flatten_pdf(pdf, dpi=150):
    """Return `pdf` with each page replaced by one image of it, as in a scan."""
    canvas = Canvas(buffer := BytesIO(), invariant=True)
    with pypdfium2.PdfDocument(pdf) as document:
        for page in document:
            canvas.setPageSize(page.get_size())
            canvas.drawImage(ImageReader(page.render(dpi / 72).to_pil()), 0, 0, *page.get_size())
            canvas.showPage()
    canvas.save()
    return buffer.getvalue()
