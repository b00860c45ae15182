import math

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from printkit.core.diagnostics import InputError
from printkit.formats.images import load_image
from printkit.formats.svg.paths import parse_path
from printkit.runtime.files import BUNDLED_DIRECTORY
from tests.support.display_items import (
    SAMPLE_LOCATION,
    create_image_item,
    measure_ink_bounds,
    render_pixels,
    render_single_page,
    write_svg,
)

RED, BLUE, BLACK, WHITE, PINK = (255, 0, 0), (0, 0, 255), (0, 0, 0), (255, 255, 255), (255, 127, 127)
SQUARE = 'width="100" height="100"'
STOPS = '<stop stop-color="red"/><stop offset="1" stop-color="blue"/>'

INKSCAPE = """<?xml version="1.0" encoding="UTF-8" standalone="no"?>
<!-- Created with Inkscape -->
<svg width="100mm" height="100mm" viewBox="0 0 100 100" version="1.1" xmlns="http://www.w3.org/2000/svg"
 xmlns:inkscape="http://www.inkscape.org/namespaces/inkscape" xmlns:xlink="http://www.w3.org/1999/xlink"
 xmlns:sodipodi="http://sodipodi.sourceforge.net/DTD/sodipodi-0.dtd"
 xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#">
<sodipodi:namedview pagecolor="#00ff00"><inkscape:grid/></sodipodi:namedview><metadata><rdf:RDF>Sam</rdf:RDF></metadata>
<defs><inkscape:path-effect effect="spiro"/>
<linearGradient id="a"><stop style="stop-color:#ff0000;stop-opacity:1" offset="0"/>
<stop style="stop-color:#ff0000;stop-opacity:0" offset="1"/></linearGradient>
<linearGradient xlink:href="#a" id="b" x1="0" x2="100" y1="0" y2="0" gradientUnits="userSpaceOnUse"/></defs>
<g inkscape:groupmode="layer" style="display:none"><text>Notes</text></g>
<g inkscape:groupmode="layer" transform="translate(0,-197)">
<rect style="fill:url(#b);stroke:none;marker:none;vector-effect:none" y="197" width="100" height="50"/>
<path style="color:#000;fill:#0000ff icc-color(x,1,1,0,0);mix-blend-mode:normal" d="m 0,247 h 50 v 50 H 0 Z"/>
<text xml:space="preserve"><tspan sodipodi:role="line"/></text></g></svg>"""
ILLUSTRATOR = """<?xml version="1.0" encoding="iso-8859-1"?>
<!DOCTYPE svg PUBLIC "-//W3C//DTD SVG 1.1//EN" "svg11.dtd" [
<!ENTITY ns_ai "http://ns.adobe.com/AdobeIllustrator/10.0/"><!ENTITY ns_svg "http://www.w3.org/2000/svg">]>
<svg version="1.1" xmlns="&ns_svg;" xmlns:i="&ns_ai;" xmlns:xlink="http://www.w3.org/1999/xlink" x="0px" y="0px"
 viewBox="0 0 100 100" style="enable-background:new 0 0 100 100;" xml:space="preserve">
<style type="text/css"><![CDATA[ .st0,.st2{fill:#FF0000;} .st1{clip-path:url(#SVGID_2_);} .st2{fill:#00F} ]]></style>
<switch><foreignObject requiredExtensions="&ns_ai;" width="1" height="1"><i:aipgfRef xlink:href="#pgf"/></foreignObject>
<g i:extraneous="self"><defs><rect id="SVGID_1_" width="50" height="100"/></defs>
<clipPath id="SVGID_2_"><use xlink:href="#SVGID_1_" style="overflow:visible;"/></clipPath>
<g class="st1"><polygon class="st0" points="0,0 100,0 100,50 0,50 "/><path class="st2" d="M0,50h100v50H0V50z"/></g>
</g></switch><i:aipgf id="pgf">eJzt</i:aipgf></svg>"""
FIGMA = """<svg width="100" height="100" viewBox="0 0 100 100" fill="none" xmlns="http://www.w3.org/2000/svg">
<g clip-path="url(#clip0_1_2)">
<mask id="mask0_1_2" style="mask-type:alpha" maskUnits="userSpaceOnUse" x="10" y="10" width="80" height="80">
<circle cx="50" cy="50" r="40" fill="#222222"/></mask>
<g mask="url(#mask0_1_2)"><rect width="100" height="100" fill="#FF0000"/></g>
<mask id="path-3-inside-1_1_2" fill="white"><path d="M40 40H60V60H40V40Z"/></mask>
<path d="M40 40H60V60H40V40Z" stroke="blue" stroke-width="10" mask="url(#path-3-inside-1_1_2)"/></g>
<defs><clipPath id="clip0_1_2"><rect width="100" height="80" fill="white"/></clipPath></defs></svg>"""

# Each drawing is 100 units square, with the colours that SVG's rules give at some points.
DRAWINGS = {
    "Inkscape": (INKSCAPE, {(0, 25): RED, (50, 25): PINK, (25, 75): BLUE, (75, 75): WHITE}),
    "Illustrator": (ILLUSTRATOR, {(25, 25): RED, (25, 75): BLUE, (75, 25): WHITE}),
    "Figma": (FIGMA, {(15, 15): WHITE, (37, 50): RED, (42, 50): BLUE, (50, 50): RED, (50, 85): WHITE}),
    "even-odd": ('<path fill-rule="evenodd" d="M0 0H99V99H0zM30 30H70V70H30z"/>', {(9, 9): BLACK, (50, 50): WHITE}),
    "packed arcs": ('<path d="M10 50a40 40 0 0180 0z"/>', {(50, 15): BLACK, (15, 15): WHITE, (50, 60): WHITE}),
    "smooth curves": ('<path d="M0 50Q25 0 50 50T100 50z"/>', {(25, 35): BLACK, (75, 65): BLACK, (75, 35): WHITE}),
    "round corners": (f'<rect {SQUARE} rx="30"/>', {(3, 3): WHITE, (50, 3): BLACK}),
    "transforms": (
        '<g transform="translate(50) rotate(90)"><rect transform="scale(2,1)" width="40" height="10"/></g>',
        {(45, 70): BLACK, (55, 70): WHITE, (45, 90): WHITE},
    ),
    "symbol": (
        '<symbol id="s" viewBox="0 0 2 2"><circle cx="1" cy="1" r="1"/></symbol>'
        '<use href="#s" x="50" width="50" height="50" fill="red"/>',
        {(75, 25): RED, (25, 25): WHITE, (52, 2): WHITE},
    ),
    "group opacity": (
        f'<g opacity=".5"><rect {SQUARE} fill="blue"/><rect {SQUARE} fill="red"/></g>',
        {(50, 50): PINK},
    ),
    "translucent stroke": (
        '<rect x="20" y="20" width="60" height="60" fill="blue" stroke="rgba(255,0,0,.5)" stroke-width="20"/>',
        {(15, 50): PINK, (25, 50): (127, 0, 127)},
    ),
    "paint order": (
        '<circle cx="50" cy="50" r="30" fill="blue" stroke="red" stroke-width="20" paint-order="stroke"/>',
        {(15, 50): RED, (25, 50): BLUE},
    ),
    "dashes": (
        '<path d="M0 50H100" stroke="red" stroke-width="9" stroke-dasharray="20"/>',
        {(9, 50): RED, (30, 50): WHITE},
    ),
    "radial gradient": (
        f'<radialGradient id="g">{STOPS}</radialGradient><rect {SQUARE} fill="url(\'#g\')"/>',
        {(50, 50): RED, (75, 50): (127, 0, 127), (2, 2): BLUE},
    ),
    "gradient stroke, transformed and translucent": (
        f'<linearGradient id="g" gradientUnits="userSpaceOnUse" x2="50">{STOPS}</linearGradient>'
        '<g transform="translate(0 100) rotate(-90)" opacity=".999"><g transform="scale(2)">'
        '<path d="M0 25H50" stroke="url(#g)" stroke-width="10"/></g></g>',
        {(50, 99): RED, (50, 0): BLUE, (20, 50): WHITE},
    ),
    "luminance mask": (
        f'<mask id="m"><rect width="50" height="100" fill="gray"/></mask><rect {SQUARE} fill="red" mask="url(#m)"/>',
        {(25, 50): PINK, (75, 50): WHITE},
    ),
    "cascade": (
        "<style>#a{fill:red} rect.b{fill:lime} rect{fill:lime} .c{fill:blue !important}</style>"
        f'<rect id="a" class="b" fill="lime" {SQUARE}/><rect class="c" style="fill:lime" x="50" {SQUARE}/>',
        {(25, 50): RED, (75, 50): BLUE},
    ),
    "combinators, variables and media queries": (
        "<style>svg{--main:red} g > rect + rect{fill:var(--main)} @media print{rect:first-child{fill:#00f}}"
        "@media (prefers-color-scheme:dark){rect{fill:lime!important}} @keyframes k{to{fill:lime}} ::bad:{}</style>"
        f'<g><rect {SQUARE}/><rect x="50" {SQUARE}/></g>',
        {(25, 50): BLUE, (75, 50): RED},
    ),
    "CSS transform about the shape's centre": (
        '<rect x="10" y="45" width="60" height="10" '
        'style="rotate:.25turn;transform-box:fill-box;transform-origin:center"/>',
        {(40, 25): BLACK, (15, 50): WHITE},
    ),
    "Lab colours": (
        f'<rect {SQUARE} fill="oklch(62.8% .2577 29.23)"/><rect x="50" {SQUARE} fill="lab(29.57 68.3 -112.03)"/>',
        {(25, 50): RED, (75, 50): BLUE},
    ),
    "non-scaling stroke": (
        '<path d="M0 5H10" transform="scale(10)" stroke="red" stroke-width="6" vector-effect="non-scaling-stroke"/>',
        {(50, 50): RED, (50, 56): WHITE},
    ),
    "dashes by pathLength": (
        '<path d="M0 50H100" stroke="red" stroke-width="9" pathLength="4" stroke-dasharray="1"/>',
        {(12, 50): RED, (37, 50): WHITE, (62, 50): RED},
    ),
    "background": (f'<svg xmlns="http://www.w3.org/2000/svg" {SQUARE} style="background:red"/>', {(50, 50): RED}),
}


@pytest.mark.parametrize("name", DRAWINGS)
def test_rendered_colors_match_svg_specification(tmp_path, name):
    source, expected = DRAWINGS[name]
    item = create_image_item(write_svg(tmp_path, source))
    assert item.image.is_vector
    pixels = render_pixels(render_single_page(item))
    for (x, y), colour in expected.items():
        assert np.abs(pixels[y, x] - colour).max() < 10, (x, y, pixels[y, x])


def test_current_color_is_resolved_for_each_use(tmp_path):
    path = write_svg(tmp_path, f'<g opacity=".999"><rect {SQUARE} fill="currentColor"/></g>')
    pixels = render_pixels(
        render_single_page(create_image_item(path, color=(1, 0, 0)), create_image_item(path, x=100, color=(0, 0, 1)))
    )
    assert np.abs(pixels[50, [50, 150]] - [RED, BLUE]).max() < 3


@pytest.mark.parametrize(
    ("size", "points"),
    [
        ('width="2in" height="25.4mm"', (144, 72)),
        ('viewBox="0,0,400,200"', (300, 150)),
        ('width="100%" height="100%" viewBox="5 5 40 20"', (30, 15)),
        ('height="30pt" viewBox="0 0 2 1"', (60, 30)),
    ],
)
def test_natural_size_comes_from_dimensions_or_view_box(tmp_path, size, points):
    image = load_image(write_svg(tmp_path, f"<svg {size}/>"), SAMPLE_LOCATION)
    assert (image.width, image.height) == pytest.approx(points)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_unicode_encodings_and_crlf_are_accepted(tmp_path, encoding):
    path = tmp_path / "ART.SVG"
    path.write_text('<svg viewBox="0 0 4 4">\r\n<title>Café</title><path d="M1 1\r\nh2v1H1z"/></svg>', encoding)
    assert measure_ink_bounds(render_single_page(create_image_item(path))) == [25, 25, 75, 50]


@pytest.mark.parametrize(
    ("source", "code"),
    [
        ('<image href="missing.png"/>', "missing-file"),
        ('<image href="data:image/png;base64,AAAA"/>', "unsupported-format"),
        ('<use href="absent.svg#a"/>', "missing-file"),
        (f'<rect {SQUARE} fill="url(absent.svg#a)"/>', "missing-file"),
        ('<!DOCTYPE svg [<!ENTITY a SYSTEM "neighbour.svg">]><svg viewBox="0 0 1 1">&a;</svg>', "limit-exceeded"),
        ("<text>\ue123</text>", "missing-glyph"),
        (f'<rect {SQUARE} style="mask-image:conic-gradient(red,blue)"/>', "invalid-svg"),
        ("<g>", "invalid-svg"),
        ("<svg/>", "invalid-svg"),
        ('<g id="a"><use href="#a"/></g>', "limit-exceeded"),
        ('<mask id="a"><circle r="1" mask="url(#a)"/></mask><circle r="1" mask="url(#a)"/>', "limit-exceeded"),
        pytest.param("<g>" * 200 + "</g>" * 200, "limit-exceeded", id="nesting"),
        pytest.param(
            f'<!DOCTYPE svg [<!ENTITY a "{"a" * 200}">]><svg>{"&a;" * 200_000}</svg>', "limit-exceeded", id="entities"
        ),
        pytest.param(
            f'<defs><g id="0" class="{"a" * 9999}"/>'
            + "".join(f'<g id="{index + 1}">' + f'<use href="#{index}"/>' * 10 + "</g>" for index in range(12))
            + '</defs><use href="#12"/>',
            "limit-exceeded",
            id="repetition",
        ),
        pytest.param(
            '<g style="--v0:red;' + "".join(f"--v{index + 1}:{f'var(--v{index})' * 9};" for index in range(12)) + '"/>',
            "limit-exceeded",
            id="variables",
        ),
    ],
)
def test_invalid_svg_is_rejected_at_referencing_location(tmp_path, source, code):
    (tmp_path / "neighbour.svg").write_text('<svg viewBox="0 0 1 1"><circle id="a" r="1"/></svg>')
    path = write_svg(tmp_path, source)
    with pytest.raises(InputError) as caught:
        load_image(path, SAMPLE_LOCATION)
    (diagnostic,) = caught.value.diagnostics
    assert (diagnostic.code, diagnostic.location) == (code, SAMPLE_LOCATION) and path.name in diagnostic.message


def test_error_names_line_in_svg(tmp_path):
    with pytest.raises(InputError, match="line 3"):
        load_image(write_svg(tmp_path, '\n<g>\n<use href="other.svg#a"/></g>'), SAMPLE_LOCATION)


@given(st.floats(1, 90), st.floats(0.1, 6.1), st.booleans())
def test_arc_points_lie_on_circle(radius, angle, clockwise):
    end = radius * math.cos(angle), radius * math.sin(angle) * (1 if clockwise else -1)
    outline = parse_path(f"M{radius} 0A{radius} {radius} 0 {int(angle > math.pi)} {int(clockwise)} {end[0]} {end[1]}")
    points = list(map(complex, outline.points[::2], outline.points[1::2], strict=True))
    for a, b, c, d in (points[index : index + 4] for index in range(0, len(points) - 1, 3)):
        assert abs(a + 3 * b + 3 * c + d) / 8 == pytest.approx(radius, rel=1e-3)
    assert points[-1] == pytest.approx(complex(*end), abs=1e-6)


def test_all_bundled_svg_files_render():
    paths = [*BUNDLED_DIRECTORY.glob("layouts/**/*.svg"), *BUNDLED_DIRECTORY.glob("data/**/*.svg")]
    assert paths
    for path in paths:
        assert render_pixels(render_single_page(create_image_item(path), size=(100, 100))).std() > 10, path
