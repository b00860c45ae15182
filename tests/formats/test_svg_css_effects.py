"""CSS clips, masks and motion paths, compared with a browser."""

import shutil
import subprocess

import numpy as np
import pytest
from PIL import Image

from printkit import InputError
from tests.support.display_items import create_image_item, render_pixels, render_single_page, write_svg

STYLES = [
    "clip-path:circle()",
    "clip-path:circle(30% at left 40px)",
    "clip-path:ellipse(40% 20px at 30% 60%) view-box",
    "clip-path:inset(10px 20% 5px round 12px)",
    "clip-path:rect(10px auto 50px 20px)",
    "clip-path:xywh(10px 5px 50% 40px) fill-box",
    "clip-path:polygon(evenodd, 50% 0, 80% 100%, 0 35%, 100% 35%, 20% 100%)",
    "clip-path:path('M0 0L60 10L20 50Z')",
    "mask-image:linear-gradient(black, transparent);stroke:none",
    "-webkit-mask-image:linear-gradient(to top right, transparent 20%, rgba(0, 0, 0, 0.5), #000 60px);stroke:none",
    "mask:linear-gradient(70deg, black 40%, transparent 40%);stroke:none",
    "mask-image:radial-gradient(black 40%, transparent 70%)",
    "mask-image:radial-gradient(circle closest-side at 30% 50%, black 80%, transparent)",
    "mask-image:url(#m)",
    "offset-path:path('M0 0Q40 0 40 40');offset-distance:20%",
    "offset-path:url(#p);offset-distance:50%;offset-rotate:30deg;transform-box:fill-box;transform-origin:center",
]


def write_styled_svg(directory, style):
    definitions = '<mask id="m"><circle cx="40" cy="40" r="25" fill="#fff"/></mask><path id="p" d="M10 20L90 70"/>'
    shape = f'<rect x="10" y="20" width="80" height="60" fill="blue" stroke="red" stroke-width="6" style="{style}"/>'
    return write_svg(directory, f"<defs>{definitions}</defs>{shape}")


def test_css_shape_is_clipped_as_vectors(tmp_path):
    item = create_image_item(write_styled_svg(tmp_path, "clip-path:circle()"))
    pixels = render_pixels(render_single_page(item))
    assert item.image.is_vector and pixels[50, [12, 50]].tolist() == [[255, 255, 255], [0, 0, 255]]


@pytest.mark.skipif(not shutil.which("chromium"), reason="Needs Chromium.")
def test_effects_match_a_browser(tmp_path):
    paths = [write_styled_svg(tmp_path, style) for style in STYLES]
    images = "".join(f'<img src="{path.name}" width="100" height="100" style="float:left">' for path in paths)
    (tmp_path / "in.html").write_text(f'<body style="margin:0">{images}')
    flags = (
        "--headless",
        "--no-sandbox",
        f"--window-size={100 * len(paths) + 50},400",
        f"--user-data-dir={tmp_path / 'profile'}",
    )
    command = ["chromium", *flags, "--screenshot=out.png", "in.html"]
    subprocess.run(command, cwd=tmp_path, check=True, capture_output=True, timeout=60)
    with Image.open(tmp_path / "out.png") as screenshot:
        expected = np.asarray(screenshot.convert("RGB")).astype(int)
    errors = {}
    for index, (style, path) in enumerate(zip(STYLES, paths, strict=True)):
        pixels = render_pixels(render_single_page(create_image_item(path), size=(100, 100)))
        errors[style] = np.abs(pixels - expected[:100, 100 * index : 100 * index + 100]).mean()
    assert {style: error for style, error in errors.items() if error > 2.5} == {}


def test_image_in_the_mask_shorthand_masks_by_its_alpha(tmp_path):
    image = Image.new("RGBA", (40, 40))
    image.paste("black", (0, 0, 20, 40))
    image.save(tmp_path / "half.png")
    path = write_styled_svg(tmp_path, "mask:url(half.png);mask-size:100% 100%")
    pixels = render_pixels(render_single_page(create_image_item(path)))
    assert np.abs(pixels[50, [25, 75]] - [(0, 0, 255), (255, 255, 255)]).max() < 12


@pytest.mark.parametrize(
    "style",
    [
        "clip-path:circle(calc(50% - 1px))",
        "offset-path:ray(45deg)",
        "mask-image:linear-gradient(red,blue),linear-gradient(red,blue)",
    ],
)
def test_unsupported_effect_is_an_error(tmp_path, style):
    with pytest.raises(InputError, match="is not supported"):
        create_image_item(write_styled_svg(tmp_path, style))
