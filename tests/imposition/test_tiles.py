import numpy as np
import pypdfium2
import pytest

from printkit.core.diagnostics import InputError
from printkit.imposition.imposer import impose_to_bytes
from printkit.imposition.options import TileOptions
from tests.support.paper_simulator import simulate_print
from tests.support.pdf_builder import (
    A4,
    LETTER,
    MM,
    PdfBuilder,
    create_numbered_pdf,
    format_text_operators,
    render_page,
)

SHEET = 320, 430


def create_checkerboard_pdf(width, height):
    squares = (
        f"{x / width} {y / height} .5 rg {x} {y} 30 30 re f " for x in range(0, width, 30) for y in range(0, height, 30)
    )
    return PdfBuilder().add_page("".join(squares), size=(width, height)).to_bytes()


def test_tiles_reassemble_to_true_size():
    source = create_checkerboard_pdf(720, 660)
    pdf, result = impose_to_bytes(source, TileOptions(paper=SHEET, overlap=30, marks=False))
    source_pixels = render_page(source)
    coverage = np.zeros(source_pixels.shape[:2], int)
    assert len(result.sides) == 6
    for number in range(6):
        sheet, (row, column) = render_page(pdf, number), divmod(number, 3)
        rows, columns = (sheet.min(axis=2) < 200).nonzero()
        tile_pixels = sheet[rows.min() : rows.max() + 1, columns.min() : columns.max() + 1]
        assert min(rows.min(), columns.min()) >= 18, "too near the edge for a home printer"
        area = np.s_[row * 315 : row * 315 + len(tile_pixels), column * 230 : column * 230 + tile_pixels.shape[1]]
        assert abs(tile_pixels[:344, :259] - source_pixels[area][:344, :259]).mean() < 2
        coverage[area] += 1
    assert coverage.min() == 1 and 30 <= (coverage[0] == 2).sum() / 2 <= 31


def test_registration_crosses_align_outside_the_visible_area():
    source = (
        PdfBuilder().add_page(format_text_operators(1, 230, 99, 4), size=(460, 300)).to_bytes()
    )  # a digit on the seam, which both sheets show
    pdf, _ = impose_to_bytes(source, TileOptions(paper=SHEET, overlap=20))
    sheets = simulate_print(pdf).split_sheets()
    assert len(sheets) == 2
    crosses = []
    for number, sheet in enumerate(sheets):
        (digit,) = (character for character in sheet.top.characters if character.y > 99)
        x, bottom = round(2 * digit.x), round(2 * (digit.y - 100))
        ink = render_page(pdf, number, 2)[::-1, :, 0] < 230
        crosses.append(np.argwhere(ink[bottom - 28 : bottom - 2, x - 14 : x + 14]).mean(axis=0))
        visible_area = ink[bottom : bottom + 598, x : x + 460] if number else ink[bottom : bottom + 598, x - 460 : x]
        assert not visible_area[:180].any() and not visible_area[220:].any()
        assert not ink[:35].any() and not ink[-35:].any() and not ink[:, :35].any() and not ink[:, -35:].any()
    assert crosses[0] == pytest.approx(crosses[1], abs=1.5)


def test_each_sheet_is_labelled():
    pdf, _ = impose_to_bytes(PdfBuilder().add_page(size=(420 * MM, 297 * MM)).to_bytes(), TileOptions(paper=LETTER))
    assert [sheet.top.text[:7] for sheet in simulate_print(pdf).split_sheets()] == [
        "SheetA1",
        "SheetB1",
        "SheetA2",
        "SheetB2",
    ]


def test_size_scales_the_page():
    source = (
        PdfBuilder()
        .add_page(format_text_operators(1, 20, 20, 10) + format_text_operators(2, 70, 20, 10), size=(100, 200))
        .to_bytes()
    )
    pdf, result = impose_to_bytes(source, TileOptions(paper=A4, size=(900, 300), marks=False))
    first, second = simulate_print(pdf).top.characters
    assert second.x - first.x == pytest.approx(150, abs=0.1) and "300%" in result.notes[0]


def test_page_that_fits_takes_one_sheet():
    with pypdfium2.PdfDocument(impose_to_bytes(create_numbered_pdf(1, LETTER), TileOptions())[0]) as result:
        assert [page.get_size() for page in result] == [LETTER]


def test_poster_stays_within_the_size_bound():
    source = create_numbered_pdf(1, (841 * MM, 1189 * MM))
    assert len(impose_to_bytes(source, TileOptions(paper=A4))[0]) <= 1.1 * len(source) + 20_000


@pytest.mark.parametrize(
    ("options", "message"),
    [(TileOptions(overlap=300), "no room"), (TileOptions(paper=(200, 200), size=(14_000, 14_000)), "2,000 sheets")],
)
def test_impossible_tilings_are_rejected(options, message):
    with pytest.raises(InputError, match=message):
        impose_to_bytes(create_numbered_pdf(1, (2000, 2000)), options)
