import zlib

import numpy as np
import pytest
from PIL import Image as Pillow
from PIL import ImageCms

from printkit.core.diagnostics import InputError
from printkit.display.items import DisplayDocument, DisplayPage
from printkit.formats.images import load_image
from printkit.render.document import render_pdf
from tests.support.display_items import (
    SAMPLE_LOCATION,
    create_image_item,
    create_rectangle,
    get_xobjects,
    render_pixels,
    render_single_page,
)

QUADRANTS = [[(255, 0, 0), (0, 255, 0)], [(0, 0, 255), (255, 255, 255)]]
# How a camera stores an upright image under each EXIF orientation.
TRANSPOSE_BY_ORIENTATION = dict(
    enumerate(
        ["FLIP_LEFT_RIGHT", "ROTATE_180", "FLIP_TOP_BOTTOM", "TRANSPOSE", "ROTATE_90", "TRANSVERSE", "ROTATE_270"], 2
    )
)


def create_quadrant_image(size=(80, 40)):
    return Pillow.fromarray(np.array(QUADRANTS, np.uint8)).resize(size, Pillow.Resampling.NEAREST)


def sample_quadrants(path, *background_items):
    return render_pixels(render_single_page(*background_items, create_image_item(path)))[25:100:50, 25:100:50]


@pytest.mark.parametrize(
    ("name", "mode", "options"),
    [
        ("a.jpg", "RGB", {}),
        ("A.JPEG", "RGB", {"progressive": True}),
        ("a.jpg", "CMYK", {}),
        ("a.png", "RGB", {}),
        ("a.png", "P", {}),
        ("a.png", "RGBA", {}),
        ("a.webp", "RGB", {}),
        ("a.gif", "P", {}),
        ("misnamed.jpg", "RGB", {"format": "PNG"}),
        ("a.png", "RGB", {"icc_profile": b"damaged"}),
    ],
)
def test_every_format_renders_identically(tmp_path, name, mode, options):
    create_quadrant_image().convert(mode).save(tmp_path / name, **options)
    assert np.abs(sample_quadrants(tmp_path / name) - QUADRANTS).max() < 12


@pytest.mark.parametrize(
    ("mode", "level", "expected"), [("L", 100, 100), ("I;16", 25700, 100), ("1", 0, 0), ("LA", (0, 155), 100)]
)
def test_grayscale_of_any_bit_depth_renders(tmp_path, mode, level, expected):
    Pillow.new(mode, (20, 20), level).save(tmp_path / "a.png")
    assert np.abs(sample_quadrants(tmp_path / "a.png") - expected).max() < 2


@pytest.mark.parametrize("name", ["a.jpg", "a.png", "a.webp"])
@pytest.mark.parametrize("orientation", TRANSPOSE_BY_ORIENTATION)
def test_exif_orientation_is_applied(tmp_path, name, orientation):
    exif = Pillow.Exif()
    exif[0x0112] = orientation
    create_quadrant_image().transpose(Pillow.Transpose[TRANSPOSE_BY_ORIENTATION[orientation]]).save(
        tmp_path / name, exif=exif
    )
    assert load_image(tmp_path / name, SAMPLE_LOCATION).pixel_size == (80, 40)
    assert np.abs(sample_quadrants(tmp_path / name) - QUADRANTS).max() < 12


@pytest.mark.parametrize("name", ["alpha.png", "alpha.webp", "key.png", "palette.png"])
def test_transparent_pixels_show_background(tmp_path, name):
    transparent = create_quadrant_image().convert("RGBA")
    transparent.paste((255, 255, 255, 0), (40, 20, 80, 40))
    if name == "key.png":
        create_quadrant_image().save(tmp_path / name, transparency=(255, 255, 255))
    else:
        (transparent.quantize() if name == "palette.png" else transparent).save(tmp_path / name)
    pixels = sample_quadrants(tmp_path / name, create_rectangle(0, 0, 100, 100))
    assert pixels[1, 1].max() == 0 and pixels[0, 0, 0] > 240


def test_icc_profile_is_applied(tmp_path):
    profile = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()
    swapped = profile.replace(b"rXYZ", b"tXYZ").replace(b"bXYZ", b"rXYZ").replace(b"tXYZ", b"bXYZ")
    Pillow.new("RGB", (9, 9), "red").save(tmp_path / "a.png", icc_profile=swapped)
    assert np.abs(sample_quadrants(tmp_path / "a.png") - (0, 0, 255)).max() < 12


@pytest.mark.parametrize("name", ["a.jpg", "a.png"])
def test_large_image_is_downsampled_for_its_largest_use(tmp_path, name):
    create_quadrant_image((4000, 2000)).save(tmp_path / name)
    (image,) = get_xobjects(
        render_single_page(
            create_image_item(tmp_path / name, 0, 0, 36, 18), create_image_item(tmp_path / name, 0, 0, 144, 72)
        )
    )
    assert (image["/Width"], image["/Height"]) == (600, 300)
    assert np.abs(sample_quadrants(tmp_path / name) - QUADRANTS).max() < 12


def test_repeated_image_is_embedded_once(tmp_path):
    create_quadrant_image().save(tmp_path / "a.png")
    pages = [DisplayPage(200, 200, [create_image_item(tmp_path / "a.png", x)]) for x in range(9)]
    assert render_pdf(DisplayDocument(pages)).count(b"/Subtype/Image") == 1


@pytest.mark.parametrize("size", [(80, 40), (2000, 1000)])
def test_camera_metadata_is_stripped(tmp_path, size):
    exif = Pillow.Exif()
    exif[0x010E] = "private address"
    create_quadrant_image(size).save(tmp_path / "a.jpg", exif=exif, comment="private note", xmp=b"private history")
    with (tmp_path / "a.jpg").open("ab") as file:
        file.write(b"private video")
    assert b"private" not in render_single_page(create_image_item(tmp_path / "a.jpg"))


@pytest.mark.parametrize(("dpi", "width"), [(None, 450), (72, 450), (300, 144)])
def test_natural_size_comes_from_resolution(tmp_path, dpi, width):
    create_quadrant_image((600, 300)).save(tmp_path / "a.png", dpi=dpi and (dpi, dpi))
    assert load_image(tmp_path / "a.png", SAMPLE_LOCATION).width == pytest.approx(width, abs=0.01)


def test_modified_image_is_reloaded(tmp_path):
    for size in ((80, 40), (20, 90)):
        create_quadrant_image(size).save(tmp_path / "a.png")
        assert load_image(tmp_path / "a.png", SAMPLE_LOCATION).pixel_size == size


def set_png_dimensions(png, side):
    header = b"IHDR" + side.to_bytes(4) * 2 + png[24:29]
    return png[:12] + header + zlib.crc32(header).to_bytes(4) + png[33:]


@pytest.mark.parametrize(
    ("name", "corrupt", "cause"),
    [
        ("a.png", lambda _: b"", "not an image"),
        ("a.png", lambda _: b"<html>Not found</html>", "not an image"),
        ("a.tiff", lambda content: content, "JPEG, PNG, WebP"),
        ("a.png", lambda content: content[:-40], "cannot be read"),
        ("a.jpg", lambda content: content[:-60], "cannot be read"),
        ("a.png", lambda content: set_png_dimensions(content, 11_000), "120 megapixels"),
        ("a.png", lambda content: set_png_dimensions(content, 1_000_000), "120 megapixels"),
    ],
)
def test_invalid_file_is_rejected_at_referencing_location(tmp_path, name, corrupt, cause):
    path = tmp_path / name
    create_quadrant_image().save(path)
    path.write_bytes(corrupt(path.read_bytes()))
    with pytest.raises(InputError, match=rf"rules\.md:7.*{name}.*{cause}"):
        load_image(path, SAMPLE_LOCATION)


def test_missing_image_is_rejected_by_name(tmp_path):
    with pytest.raises(InputError, match=r"rules\.md:7.*map\.png"):
        load_image(tmp_path / "map.png", SAMPLE_LOCATION)
