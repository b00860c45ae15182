"""Opacity, gradients, CMYK colours and text effects, in every colour mode."""

import pickle

import numpy as np
import pytest

from printkit.display.items import GroupItem, StructureTag
from printkit.display.paints import Gradient, TextOutline, TextShadow, create_cmyk_color, replace_alpha
from tests.support.display_items import (
    BLACK,
    RED,
    WHITE,
    create_glyph_run,
    create_rectangle,
    extract_page_text,
    get_color_operators,
    measure_ink_bounds,
    render_pixels,
    render_single_page,
)

BLUE = (0, 0, 1)
RGB_OPTIONS = pytest.mark.parametrize("options", [{}, {"tagged": True}, {"flatten_transparency": True}], ids=str)


def render_gradient(gradient, *backdrop, **options):
    item = create_rectangle(0, 0, 200, 100, None, gradient=gradient)
    return render_pixels(render_single_page(*backdrop, item, size=(200, 100), **options))


def test_extended_color_is_distinct_from_its_rgb_triple():
    translucent = replace_alpha(RED, 0.5)
    assert translucent != RED and len({RED, translucent, replace_alpha(RED, 0.6), replace_alpha(RED, 0.5)}) == 3
    assert pickle.loads(pickle.dumps(translucent)) == translucent


@RGB_OPTIONS
def test_color_alpha_blends_with_backdrop(options):
    items = create_rectangle(0, 0, 50, 100, BLUE), create_rectangle(0, 0, 100, 100, replace_alpha((1, 0, 0), 0.4))
    pixels = render_pixels(render_single_page(*items, create_rectangle(100, 0, 50, 50), **options))
    assert np.abs(pixels[20, [25, 75, 125]] - [(102, 0, 153), (255, 153, 153), (0, 0, 0)]).max() < 3


@RGB_OPTIONS
def test_group_opacity_applies_to_items_as_a_whole(options):
    group = GroupItem(10, 10, [create_rectangle(0, 0, 60, 60), create_rectangle(30, 0, 60, 60)], opacity=0.5)
    assert np.abs(render_pixels(render_single_page(group, **options))[30, [20, 55, 90]] - 127).max() < 3


@RGB_OPTIONS
def test_text_in_translucent_group_is_faded_and_extractable(options):
    faded = GroupItem(0, 0, [create_glyph_run("Faded", y=80, size=80)], opacity=0.5, tags=(StructureTag("P"),))
    pdf = render_single_page(faded, create_glyph_run("Solid", y=180, size=80), **options)
    pixels = render_pixels(pdf)
    assert abs(pixels[:100].min() - 127) < 4 and pixels[100:].min() == 0
    assert extract_page_text(pdf).split() == ["Faded", "Solid"]


@pytest.mark.parametrize(
    ("angle", "start", "end"), [(180, (0, 100), (99, 100)), (90, (50, 0), (50, 199)), (315, (99, 199), (0, 0))]
)
def test_linear_gradient_follows_css_angle(angle, start, end):
    pixels = render_gradient(Gradient("linear", ((0, BLACK), (1, WHITE)), angle))
    assert pixels[start].max() < 6 and pixels[end].min() > 249 and abs(pixels[50, 100, 0] - 128) < 4


def test_radial_gradient_is_an_ellipse_to_the_farthest_corner():
    pixels = render_gradient(Gradient("radial", ((0, BLACK), (1, WHITE))))[:, :, 0]
    assert pixels[50, 100] < 6 and pixels[0, 0] > 247 and abs(pixels[0, 100] - pixels[50, 0]) < 4


def test_equal_offsets_give_a_hard_edge():
    pixels = render_gradient(Gradient("linear", ((0.5, BLACK), (0.5, BLUE)), 90))
    assert pixels[50, [5, 95, 105, 195], 2].tolist() == [0, 0, 255, 255]


@RGB_OPTIONS
def test_gradient_fades_to_transparent_without_its_clear_color(options):
    gradient = Gradient("linear", ((0, (1, 0, 0)), (1, replace_alpha(WHITE, 0))), 90)
    pixels = render_gradient(gradient, create_rectangle(0, 0, 200, 100, BLUE), **options)
    assert np.abs(pixels[50, [1, 100, 198]] - [(255, 0, 0), (128, 0, 128), (0, 0, 255)]).max() < 8


def test_cmyk_color_is_exact_on_press_and_converted_at_home():
    item = create_rectangle(0, 0, 50, 50, create_cmyk_color((1, 0, 0, 0)))
    assert get_color_operators(render_single_page(item, color_mode="cmyk")) == {("k", 1, 0, 0, 0)}
    red, green, blue = render_pixels(render_single_page(item))[9, 9]
    assert red < 20 and 160 < green < 190 and 225 < blue < 250  # process cyan, not the screen's (0, 255, 255)


def test_cmyk_color_respects_ink_limit():
    item = create_rectangle(0, 0, 50, 50, create_cmyk_color((1, 1, 1, 1)))
    ((_, *inks),) = get_color_operators(render_single_page(item, color_mode="cmyk", ink_limit=240))
    assert inks[3] == 1 and 2.39 < sum(inks) <= 2.4


@RGB_OPTIONS
def test_outline_and_shadow_extend_text_without_duplicating_it(options):
    run = create_glyph_run("Hill top", y=90, size=60)
    left, top, right, bottom = measure_ink_bounds(render_single_page(run))
    group = GroupItem(0, 0, [run], text_outline=TextOutline(RED, 2), text_shadow=TextShadow(BLUE, 5, 7))
    pdf = render_single_page(group, **options)
    assert measure_ink_bounds(pdf) == pytest.approx([left - 2, top - 2, right + 7, bottom + 9], abs=1)
    assert extract_page_text(pdf).split() == ["Hill", "top"]
    assert (render_pixels(pdf) == 0).all(axis=2).any()


def test_blurred_shadow_fades_outward():
    group = GroupItem(
        0, 0, [create_glyph_run("l", y=150, size=150, color=WHITE)], text_shadow=TextShadow(BLACK, 0, 0, 12)
    )
    row = render_pixels(render_single_page(group))[110, :, 0]
    approach = row[: row.argmin() + 1]
    assert (np.diff(approach) <= 0).all() and len(set(approach)) > 4


def test_ink_saver_prints_plain_black_text_over_effects():
    run = create_glyph_run("Title", y=90, size=60, color=WHITE)
    gradient = Gradient("linear", ((0, BLUE), (1, replace_alpha(BLACK, 0.8))))
    effects = GroupItem(
        0, 0, [run], opacity=0.8, text_outline=TextOutline(RED, 2), text_shadow=TextShadow(BLACK, 3, 3, 2)
    )
    pdf = render_single_page(create_rectangle(0, 0, 300, 200, None, gradient=gradient), effects, color_mode="black")
    expected = render_pixels(render_single_page(run._replace(color=BLACK)))
    assert (render_pixels(pdf)[5:-5, 5:-5] == expected[5:-5, 5:-5]).all()


def test_ink_saver_turns_a_fade_into_a_fade_to_white():
    rule = create_rectangle(0, 48, 200, 4)
    fade = Gradient("linear", ((0, replace_alpha(BLUE, 0)), (1, BLUE)), 90)
    pixels = render_gradient(fade, rule, color_mode="black")
    assert pixels[:40].min() == 255 and pixels[50, [0, 100, 199], 0] == pytest.approx([0, 128, 255], abs=5)
