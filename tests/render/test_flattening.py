"""A flattened page looks like the transparent one, and keeps its text as text."""

import numpy as np
import pytest
from PIL import Image, ImageDraw

from printkit.display.items import GroupItem
from printkit.display.paints import Gradient, TextShadow, replace_alpha
from tests.support.display_items import (
    BLACK,
    RED,
    WHITE,
    create_glyph_run,
    create_image_item,
    create_rectangle,
    create_rectangle_path,
    extract_page_text,
    get_xobjects,
    parse_pdf,
    render_pixels,
    render_single_page,
    write_svg,
)

TEXT = create_glyph_run("Beside the cut-out", 10, 30, 20)


@pytest.fixture
def cutout(tmp_path):
    image = Image.new("RGBA", (200, 200), (0, 0, 0, 0))
    ImageDraw.Draw(image).ellipse((60, 60, 199, 199), (0, 120, 0, 255))
    image.save(tmp_path / "cutout.png")
    return create_image_item(tmp_path / "cutout.png", 0, 0, 150, 150)


def create_scenes(directory, cutout):
    backdrop = create_rectangle(-9, -9, 200, 130, (0.9, 0.8, 0.5))
    fade = Gradient("linear", ((0, replace_alpha(BLACK, 0)), (1, BLACK)))
    svg = write_svg(directory, '<circle cx="50" cy="50" r="40" fill="teal" opacity=".5"/><path d="M0 0h9v9z"/>')
    return {
        "cutout": [backdrop, TEXT, cutout],
        "clipped": [backdrop, GroupItem(190, 0, [cutout], (0, 1, -1, 0, 0, 0), create_rectangle_path(0, 0, 99, 120))],
        "scrim": [backdrop, cutout, create_rectangle(0, 90, 300, 110, None, gradient=fade), TEXT],
        "covered text": [TEXT, create_rectangle(0, 0, 90, 90, replace_alpha(RED, 0.9))],
        "svg": [backdrop, create_image_item(svg, 120, 60)],
        "shadow": [backdrop, GroupItem(0, 0, [TEXT._replace(color=WHITE)], text_shadow=TextShadow(BLACK, 1, 1, 2))],
        "translucent text": [backdrop, TEXT._replace(color=replace_alpha(RED, 0.5))],
    }


@pytest.mark.parametrize("name", ["cutout", "clipped", "scrim", "covered text", "svg", "shadow", "translucent text"])
def test_flattened_page_matches_transparent_page(tmp_path, cutout, name):
    items = create_scenes(tmp_path, cutout)[name]
    original, flattened = (render_single_page(*items, bleed=9, flatten_transparency=flag) for flag in (False, True))
    difference = np.abs(render_pixels(original) - render_pixels(flattened))
    assert difference.mean() < 0.6 and np.percentile(difference, 99.5) < 30
    assert extract_page_text(flattened) == extract_page_text(original)
    for key in (b"/SMask", b"/Transparency", b"/ca ", b"/CA "):
        assert key not in flattened
    assert b"/SMask" in original or b"/ca " in original


def test_text_in_transparent_corner_is_not_covered_by_patch(cutout):
    with_cutout = render_single_page(TEXT, cutout, color_mode="cmyk", pdf_x=True)
    alone = render_single_page(TEXT, color_mode="cmyk", pdf_x=True)
    assert (render_pixels(with_cutout, dpi=400)[:220] == render_pixels(alone, dpi=400)[:220]).all()


def test_text_under_watermark_is_drawn_over_patch():
    pdf = render_single_page(TEXT, create_rectangle(0, 0, 300, 99, replace_alpha(RED, 0.2)), flatten_transparency=True)
    operators = [operator for _, operator in parse_pdf(pdf).pages[0].get_contents().operations]
    assert operators.index(b"Do") < operators.index(b"TJ") and operators.count(b"TJ") == 1


def test_translucent_path_on_blank_paper_stays_a_path():
    pdf = render_single_page(create_rectangle(0, 0, 99, 99, replace_alpha(BLACK, 0.25)), flatten_transparency=True)
    assert not get_xobjects(pdf) and abs(render_pixels(pdf)[9, 9, 0] - 191) < 2
