"""Cropping, compression and caching of raster images."""

import numpy as np
import pytest
from PIL import Image, ImageDraw, ImageFilter

from printkit.display.items import GroupItem
from printkit.render import raster_images
from printkit.render.options import ImageOptions
from printkit.runtime.session import BuildSession
from tests.support.display_items import (
    create_image_item,
    create_rectangle_path,
    parse_pdf,
    render_pixels,
    render_single_page,
)


def save_photograph(path, size=(600, 400), **options):
    noise = np.random.default_rng(1).integers(0, 256, (size[1] // 8, size[0] // 8, 3), np.uint8)
    Image.fromarray(noise).resize(size).filter(ImageFilter.BLUR).save(path, **options)
    return path


def get_only_image(pdf):
    (image,) = parse_pdf(pdf).pages[0].images
    return image.indirect_reference.get_object()


@pytest.mark.parametrize("matrix", [None, (-1, 0, 0, 1, 200, 0), (0, 1, -1, 0, 200, 0)])
def test_image_is_cropped_to_its_visible_part(tmp_path, matrix):
    item = create_image_item(save_photograph(tmp_path / "a.png"), -30, -40, 300, 200)
    group = GroupItem(0, 0, [item], matrix, create_rectangle_path(20, 30, 100, 50))
    cropped, whole = (render_single_page(group, images=ImageOptions(is_cropped=flag)) for flag in (True, False))
    image = get_only_image(cropped)
    assert (image["/Width"], image["/Height"]) == pytest.approx((208, 108), abs=2)
    assert np.abs(render_pixels(cropped) - render_pixels(whole)).max() < 24


def test_crop_covers_every_use(tmp_path):
    item = create_image_item(save_photograph(tmp_path / "a.png"), 0, 0, 300, 200)
    groups = [GroupItem(0, 0, [item], clip=create_rectangle_path(x, 0, 20, 20)) for x in (0, 280)]
    image = get_only_image(render_single_page(*groups))
    assert image["/Width"] == 600 and image["/Height"] < 50


def test_photograph_is_jpeg_and_diagram_is_lossless(tmp_path):
    diagram = Image.new("RGB", (1200, 800), "white")
    for index in range(40):
        ImageDraw.Draw(diagram).line((0, 20 * index, 1200, 25 * index), (6 * index, 90, 255 - 6 * index), 3)
    diagram.resize((600, 400)).save(tmp_path / "diagram.png")
    paths = save_photograph(tmp_path / "photo.png"), tmp_path / "diagram.png"
    filters = [get_only_image(render_single_page(create_image_item(path, 0, 0, 300, 200)))["/Filter"] for path in paths]
    assert filters == ["/DCTDecode", "/FlateDecode"]


def test_quality_sets_file_size_and_100_is_lossless(tmp_path):
    item = create_image_item(save_photograph(tmp_path / "a.png"), 0, 0, 300, 200)
    low, high, lossless = (render_single_page(item, images=ImageOptions(quality=quality)) for quality in (40, 90, 100))
    assert 2 * len(low) < len(high) < len(lossless) / 2
    assert get_only_image(lossless).get_data() == Image.open(tmp_path / "a.png").tobytes()


@pytest.mark.parametrize(("width", "options"), [(300, ImageOptions()), (30, ImageOptions(preserves_jpegs=True))])
def test_jpeg_passes_through(tmp_path, width, options):
    path = save_photograph(tmp_path / "a.jpg", quality=70)
    assert path.read_bytes() in render_single_page(create_image_item(path, 0, 0, width, width * 2 / 3), images=options)


def test_later_session_reads_prepared_image_from_disk(tmp_path, monkeypatch):
    path = save_photograph(tmp_path / "a.png")
    first = render_single_page(create_image_item(path))
    with monkeypatch.context() as patch, BuildSession().activate():
        patch.setattr(raster_images, "_convert_image", None)
        assert render_single_page(create_image_item(path)) == first
    Image.open(path).rotate(180).save(path)
    assert render_single_page(create_image_item(path)) != first
