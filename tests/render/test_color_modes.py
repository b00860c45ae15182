from io import BytesIO

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image, ImageDraw

from printkit.display.items import DisplayDocument, DisplayPage
from printkit.render.document import render_pdf
from printkit.render.options import RenderOptions
from printkit.runtime.files import BUNDLED_DIRECTORY
from tests.support.display_items import (
    BLACK,
    RED,
    SYMBOLS,
    WHITE,
    create_glyph_run,
    create_image_item,
    create_rectangle,
    get_color_operators,
    get_xobjects,
    measure_ink_bounds,
    measure_ink_coverage,
    parse_pdf,
    render_pixels,
    render_single_page,
    write_svg,
)

DISC = '<circle cx="50" cy="50" r="30" fill="{}"/>'
BACKGROUND = '<rect width="100" height="100" {}/>'


def measure_darkness(pdf):
    """Return the darkness of an image 100 points square, without its edges."""
    return 255 - render_pixels(pdf, dpi=144)[10:190, 10:190, 0]


def test_ink_saver_uses_only_black_and_white():
    image_item = create_image_item(BUNDLED_DIRECTORY / "data/orchidelirium/art/cover.svg")
    items = [
        create_rectangle(0, 0, 99, 99, (0.9, 0.9, 0.6), stroke=RED),
        create_glyph_run("Red", color=RED),
        image_item,
    ]
    assert get_color_operators(render_single_page(*items, color_mode="black", paper_tint=(1, 0.9, 0.8))) == {
        ("g", 0),
        ("g", 1),
    }


def test_ink_saver_outlines_broad_fill_and_blackens_its_text():
    pdf = render_single_page(
        create_rectangle(20, 20, 200, 40, RED), create_glyph_run("Title", y=45, color=WHITE), color_mode="black"
    )
    assert (
        render_pixels(pdf)[25:55, 25:215]
        == render_pixels(render_single_page(create_glyph_run("Title", y=45)))[25:55, 25:215]
    ).all()
    assert measure_ink_bounds(pdf) == pytest.approx([20, 20, 220, 60], abs=0.6)


def test_ink_saver_preserves_small_fill_with_white_text():
    badge = create_rectangle(20, 20, 9, 9, RED), create_glyph_run("8", 22, 27.5, 9, WHITE)
    assert (
        render_pixels(render_single_page(*badge, color_mode="black"))
        == render_pixels(render_single_page(create_rectangle(20, 20, 9, 9), badge[1]))
    ).all()


def test_ink_saver_halves_line_width():
    rule = create_rectangle(20, 20, 50, 50, None, stroke=RED, line_width=2)
    assert measure_ink_bounds(render_single_page(rule, color_mode="black")) == [19.5, 19.5, 70.5, 70.5]


def test_ink_saver_preserves_distinct_suit_glyphs():
    suits = [render_single_page(create_glyph_run(suit, font=SYMBOLS, color=RED), color_mode="black") for suit in "♠♥♦♣"]
    assert len({render_pixels(pdf).tobytes() for pdf in suits}) == 4


@pytest.mark.parametrize("name", ["cover", "centrepiece"])
def test_ink_saver_halves_image_ink_coverage(name):
    image_item = create_image_item(BUNDLED_DIRECTORY / f"data/orchidelirium/art/{name}.svg", 0, 0, 300, 300)
    home, ink_saver = (
        measure_ink_coverage(render_single_page(image_item, size=(300, 300), color_mode=color))
        for color in ("rgb", "black")
    )
    assert home / 5 < ink_saver < home / 2


@pytest.mark.parametrize(
    "source",
    [
        DISC.format("navy"),
        DISC.format("yellow"),
        BACKGROUND.format("") + DISC.format("white"),
        f'<clipPath id="c">{DISC.format("red")}</clipPath>' + BACKGROUND.format('clip-path="url(#c)"'),
        f'<mask id="m">{DISC.format("white")}</mask>' + BACKGROUND.format('mask="url(#m)"'),
        '<path d="M50 20a30 30 0 0 0 0 60zM50 20a30 30 0 0 1 0 60z"/>',
    ],
)
def test_ink_saver_outlines_flat_svg_fill(tmp_path, source):
    dark = measure_darkness(render_single_page(create_image_item(write_svg(tmp_path, source)), color_mode="black"))
    assert dark[90, 25:35].max() > 99 and dark[90, 40:80].max() == 0


def test_ink_saver_fills_svg_only_at_small_size(tmp_path):
    path = write_svg(tmp_path, DISC.format("currentColor"))
    pixels = render_pixels(
        render_single_page(create_image_item(path), create_image_item(path, 200, 0, 10, 10), color_mode="black")
    )
    assert (pixels[50, 50, 0], pixels[5, 205, 0]) == (255, 0)


@pytest.mark.parametrize(("background", "disc"), [("skyblue", "navy"), ("black", "white"), ((0, 0, 0, 0), "white")])
def test_ink_saver_converts_raster_to_line_art(tmp_path, background, disc):
    raster = Image.new("RGBA", (400, 400), background)
    ImageDraw.Draw(raster).ellipse((80, 80, 320, 320), disc)
    ImageDraw.Draw(raster).line((200, 120, 200, 280), "black", 8)
    raster.save(tmp_path / "map.png")
    dark = measure_darkness(render_single_page(create_image_item(tmp_path / "map.png"), color_mode="black"))
    assert dark[90, 25:35].max() > 99 and dark[90, 40:80].max() == dark[90, :20].max() == 0


@pytest.mark.parametrize(("spine_bleed", "lefts", "width"), [(True, [9, 9], 118), (False, [0, 9], 109)])
def test_bleed_box_surrounds_trim_box(spine_bleed, lefts, width):
    pages = [DisplayPage(100, 200, [create_rectangle(-9, -9, 118, 218)])] * 2
    pdf = render_pdf(
        DisplayDocument(pages, facing=True), RenderOptions(color_mode="cmyk", bleed=9, spine_bleed=spine_bleed)
    )
    for index, page in enumerate(parse_pdf(pdf).pages):
        assert list(page["/TrimBox"]) == [lefts[index], 9, lefts[index] + 100, 209]
        assert list(page["/BleedBox"]) == list(page.mediabox) == [0, 0, width, 218]
        assert render_pixels(pdf, index).max() < 60
    assert b"GTS_PDFX" not in pdf


@pytest.mark.parametrize("color", [BLACK, (0.13, 0.1, 0.08)])
def test_dark_text_uses_only_black_ink(color):
    assert get_color_operators(render_single_page(create_glyph_run("Text", color=color), color_mode="cmyk")) == {
        ("k", 0, 0, 0, 1)
    }


@given(st.tuples(*[st.floats(0, 1)] * 3), st.sampled_from([200, 240, 300]))
def test_flat_colors_respect_ink_limit(color, limit):
    pdf = render_single_page(
        create_rectangle(0, 0, 9, 9, color, stroke=color),
        create_glyph_run("a", color=color),
        color_mode="cmyk",
        ink_limit=limit,
    )
    for operator, *inks in get_color_operators(pdf):
        assert operator == "k" and min(inks) >= 0 and max(inks) <= 1 and sum(inks) <= limit / 100


def test_svg_colors_respect_ink_limit(tmp_path):
    image_item = create_image_item(write_svg(tmp_path, '<circle r="9" fill="#000040" stroke="red"/>'))
    used = get_color_operators(render_single_page(image_item, color_mode="cmyk", ink_limit=200))
    assert {color[0] for color in used} == {"k"}
    assert 1.9 < max(sum(color[1:]) for color in used) <= 2


@pytest.mark.parametrize(("mode", "name"), [("RGB", "a.png"), ("RGB", "a.jpg"), ("CMYK", "a.jpg")])
def test_rasters_respect_ink_limit(tmp_path, mode, name):
    noise = np.random.default_rng(1).integers(0, 256, 64 * 64 * len(mode), np.uint8)
    Image.frombytes(mode, (64, 64), noise.tobytes()).save(tmp_path / name)
    (image,) = get_xobjects(render_single_page(create_image_item(tmp_path / name), color_mode="cmyk", ink_limit=200))
    samples = Image.open(BytesIO(image.get_data())).tobytes() if image["/Filter"] == "/DCTDecode" else image.get_data()
    totals = np.frombuffer(samples, np.uint8).reshape(-1, 4).sum(axis=1)
    assert image["/ColorSpace"] == "/DeviceCMYK" and 1.7 * 255 < totals.max() <= 2 * 255


def test_raster_and_flat_color_separate_equally(tmp_path):
    Image.new("RGB", (9, 9), (51, 102, 153)).save(tmp_path / "a.png")
    pixels = render_pixels(
        render_single_page(
            create_image_item(tmp_path / "a.png"), create_rectangle(100, 0, 99, 99, (0.2, 0.4, 0.6)), color_mode="cmyk"
        )
    )
    assert np.abs(pixels[50, 50] - pixels[50, 150]).max() < 4
