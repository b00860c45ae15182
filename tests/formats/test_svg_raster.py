"""SVG features that resvg renders."""

import base64
from io import BytesIO

import numpy as np
import pytest
from PIL import Image

from printkit.core.diagnostics import InputError
from printkit.formats.images import load_image
from printkit.formats.svg import rasterizer
from tests.support.display_items import (
    SAMPLE_LOCATION,
    create_image_item,
    create_rectangle,
    get_xobjects,
    render_pixels,
    render_single_page,
    write_svg,
)

RED, BLUE, BLACK, WHITE = (255, 0, 0), (0, 0, 255), (0, 0, 0), (255, 255, 255)
SQUARE = 'width="100" height="100"'
HTML = 'xmlns="http://www.w3.org/1999/xhtml"'


@pytest.fixture(autouse=True)
def no_installed_fonts(monkeypatch):
    monkeypatch.setenv("PRINTKIT_FONTS", "")


def encode_png(color):
    buffer = BytesIO()
    Image.new("RGB", (4, 4), color).save(buffer, "PNG")
    return buffer.getvalue()


def render_svg(path):
    return render_pixels(render_single_page(create_image_item(path), size=(100, 100)))


FEATURES = {
    "embedded image": (
        f'<image width="50" height="50" href="data:image/png;base64,{base64.b64encode(encode_png("red")).decode()}"/>',
        {(25, 25): RED, (75, 75): WHITE},
    ),
    "pattern": (
        '<pattern id="p" width="40" height="40" patternUnits="userSpaceOnUse"><rect width="20" height="40" fill="red"/>'
        f'</pattern><rect {SQUARE} fill="url(#p)"/>',
        {(10, 50): RED, (30, 50): WHITE, (50, 50): RED},
    ),
    "marker set by a style sheet": (
        "<style>marker ~ path{marker:url(#m)}</style>"
        '<marker id="m" overflow="visible"><circle r="9" fill="blue"/></marker>'
        '<path d="M20 50H80" stroke="red"/>',
        {(20, 45): BLUE, (80, 45): BLUE, (50, 45): WHITE},
    ),
    "filter": (
        '<filter id="f" x="0" width="200%"><feOffset dx="50"/></filter>'
        '<rect width="50" height="100" filter="url(#f)"/>',
        {(25, 50): WHITE, (75, 50): BLACK},
    ),
    "blend mode": (
        f'<rect {SQUARE} fill="yellow"/><rect {SQUARE} fill="magenta" style="mix-blend-mode:multiply"/>',
        {(50, 50): RED},
    ),
    "invalid values, which a browser ignores": (
        '<use href="#none"/><rect width="50" height="100" fill="bleu"/><path d="M0 0L5"/>',
        {(25, 50): BLACK, (75, 50): WHITE},
    ),
}


@pytest.mark.parametrize("name", FEATURES)
def test_feature_is_rendered(tmp_path, name):
    source, expected = FEATURES[name]
    pixels = render_svg(write_svg(tmp_path, source))
    for (x, y), color in expected.items():
        assert np.abs(pixels[y, x] - color).max() < 12, (x, y, pixels[y, x])


LABELS = [
    '<text x="5" y="60" font-size="30" font-family="No Such Font">{}</text>',
    '<text x="5" y="60" style="font:italic bold 30px Arial, sans-serif">fi<tspan>{}</tspan></text>',
    f'<foreignObject {SQUARE}><div {HTML} style="font-size:30px">{{}}</div></foreignObject>',
]


@pytest.mark.parametrize("template", LABELS, ids=["missing font", "shorthand", "HTML"])
def test_each_label_has_its_own_glyphs(tmp_path, template):
    renders = [render_svg(write_svg(tmp_path, template.format(text))) for text in ("\u00a0", "W", "⚔", "🔥", "ש")]
    assert len({pixels.tobytes() for pixels in renders}) == len(renders)


def test_label_in_several_scripts_loses_no_glyph(tmp_path):
    def measure_ink(text):
        source = f'<text x="50" y="50" font-size="12" text-anchor="middle">{text}</text>'
        return (255 - render_pixels(render_single_page(create_image_item(write_svg(tmp_path, source))), dpi=200)).sum()

    words = ["fin", "باب", "שָׁם"]
    assert measure_ink(" ".join(words)) == pytest.approx(sum(map(measure_ink, words)), rel=0.04)


def test_raster_has_print_resolution_and_transparency(tmp_path):
    path = write_svg(tmp_path, '<text y="20">Room</text>')
    pdf = render_single_page(create_rectangle(0, 0, 300, 200, (1, 0, 0)), create_image_item(path, 0, 0, 180, 180))
    (image,) = get_xobjects(pdf)
    assert image["/Width"] == 1000
    assert np.abs(render_pixels(pdf)[120, 120] - RED).max() < 3


def test_linked_files_are_read_from_project_and_reloaded(tmp_path):
    (tmp_path / ".git").mkdir()
    (tmp_path / "art").mkdir()
    (tmp_path / "art" / "a.css").write_text("rect{fill:black}")
    source = '<style>@import "a.css";</style><image width="50" height="50" href="../my%20dot.png"/>'
    path = write_svg(tmp_path / "art", f'{source}<rect fill="lime" y="50" {SQUARE}/>')
    for color in (RED, BLUE):
        (tmp_path / "my dot.png").write_bytes(encode_png(color))
        assert np.abs(render_svg(path)[[25, 75], 25] - [color, BLACK]).max() < 12


@pytest.mark.parametrize(
    "template",
    [
        '<image href="{}"/>',
        '<use href="{}#a"/>',
        '<rect width="9" height="9" style="mask-image:url({})"/>',
        '<filter id="f"><feImage href="{}"/></filter><text filter="url(#f)">a</text>',
        '<style>@import "{}";</style>',
        """<image href="data:image/svg+xml,%3Csvg viewBox='0 0 1 1'%3E%3Cimage href='{}'/%3E%3C/svg%3E"/>""",
    ],
)
@pytest.mark.parametrize("is_absolute", [False, True])
def test_reference_cannot_leave_project(tmp_path, template, is_absolute):
    (tmp_path / "private.png").write_bytes(encode_png("red"))
    (tmp_path / "game").mkdir()
    target = (tmp_path / "private.png").as_posix() if is_absolute else "../private.png"
    with pytest.raises(InputError) as caught:
        load_image(write_svg(tmp_path / "game", template.format(target)), SAMPLE_LOCATION)
    assert [diagnostic.code for diagnostic in caught.value.diagnostics] == ["path-outside-root"]


def test_rendering_is_ended_by_timeout(tmp_path, monkeypatch):
    monkeypatch.setattr(rasterizer, "TIMEOUT_SECONDS", 0)
    with pytest.raises(InputError) as caught:
        render_svg(write_svg(tmp_path, "<text>Uncached</text>"))
    assert caught.value.diagnostics[0].code == "limit-exceeded"


def test_current_color_is_that_of_each_use(tmp_path):
    path = write_svg(tmp_path, f'<rect {SQUARE} fill="currentcolor"/><text y="9">a</text>')
    items = create_image_item(path, color=(1, 0, 0)), create_image_item(path, x=100, color=(0, 0, 1))
    assert np.abs(render_pixels(render_single_page(*items))[50, [50, 150]] - [RED, BLUE]).max() < 12


def test_references_into_another_project_file_are_drawn(tmp_path):
    (tmp_path / "parts.svg").write_text(
        '<svg xmlns="http://www.w3.org/2000/svg" width="0" height="0" style="display:none">'
        '<linearGradient id="a"><stop stop-color="red"/></linearGradient>'
        '<symbol id="b" viewBox="0 0 1 1"><rect width="1" height="1" fill="url(#a)"/></symbol></svg>'
    )
    source = (
        '<linearGradient id="a"><stop stop-color="blue"/></linearGradient>'
        '<use href="parts.svg#b" width="50" height="50"/><rect x="50" width="50" height="50" fill="url(#a)"/>'
        f"""<rect y="50" {SQUARE} fill="url('parts.svg#a')"/>"""
    )
    assert np.abs(render_svg(write_svg(tmp_path, source))[[25, 25, 75], [25, 75, 25]] - [RED, BLUE, RED]).max() < 12
