"""Bleed, full-bleed images, cut-outs, banners, drop capitals and graphic effects, checked on rendered pages."""

from random import Random

import pytest
from PIL import Image, ImageDraw
from pypdfium2.raw import FPDF_PAGEOBJ_IMAGE

from printkit.core.diagnostics import InputError
from printkit.core.units import MM
from printkit.pipeline.options import parse_build_options
from tests.support.typesetting import generate_prose, typeset_sheet

RED, BLUE, WHITE, BLACK = (200, 0, 0), (0, 0, 200), (255, 255, 255), (0, 0, 0)
BOOK = "page-size: a5\nbook: yes\nmultiple: 1\nmargin: 18mm\nheadroom: 2em\nfurniture: furniture\ntitle: Head\n"


@pytest.fixture
def directory(tmp_path):
    """Has red.png; halves.png, red on the left and blue on the right; and wedge.png, a cut-out that widens downward."""
    Image.new("RGB", (60, 40), RED).save(tmp_path / "red.png")
    halves = Image.new("RGB", (400, 100), RED)
    halves.paste(BLUE, (200, 0, 400, 100))
    halves.save(tmp_path / "halves.png")
    wedge = Image.new("RGBA", (300, 300))
    ImageDraw.Draw(wedge).polygon([(0, 0), (0, 300), (300, 300)], fill=RED)
    wedge.save(tmp_path / "wedge.png")
    (tmp_path / "wedge.svg").write_text(
        '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 9 9"><path d="M0 0V9H9Z" fill="#c80000"/></svg>'
    )
    return tmp_path


def render_page(pdf, number=1):
    return pdf.document[number - 1].render().to_pil().convert("RGB")


def sample_color(image, x, y):
    """`x` and `y` are fractions of the whole sheet, bleed included."""
    return pytest.approx(image.getpixel((round(x * (image.width - 3)) + 1, round(y * (image.height - 3)) + 1)), abs=12)


def typeset_chapter(directory, image, *, before=8, after=40, columns=1, options=None):
    blocks = f"'{generate_prose(before)} Marker', {image}, '{generate_prose(after)} Last'"
    return typeset_sheet(directory, f"{BOOK}document: [{{columns: {columns}, chapter: [{blocks}]}}]", options)


@pytest.mark.parametrize(
    "art",
    [
        "{image: red.png, width: 100%, height: 100%, fit: cover}",
        "{image: red.png, width: 100%, height: 100%, fit: cover, mirror: across}",
        "{shape: , stroke: none, fill: '#c80000'}",
        "{shape: , stroke: none, fill: 'linear-gradient(#c80000, #c80001)'}",
        "{shape: , fill: '#c80000', stroke: '#c80000'}",
    ],
)
def test_art_that_touches_the_trim_fills_the_bleed(directory, art):
    layout = f"page-size: a6\ndocument: [{{page: , backdrop: [{art}]}}]"
    image = render_page(typeset_sheet(directory, layout, parse_build_options(shop="mixam")))
    assert image.width > 105 * MM + 17
    assert all(high - low < 25 for low, high in image.crop((1, 1, image.width - 1, image.height - 1)).getextrema())
    assert sample_color(image, 0, 0) != WHITE


def test_bleed_mirrors_an_image_and_leaves_other_edges_blank(directory):
    edge = Image.new("RGB", (300, 100), RED)
    edge.paste(BLUE, (0, 0, 4, 100))
    edge.save(directory / "edge.png")
    layout = "page-size: 300x400pt\ndocument: [{page: , backdrop: [{image: edge.png, y: 100, width: 300}]}]"
    image = render_page(typeset_sheet(directory, layout, parse_build_options(shop="game-crafter")))
    assert [image.getpixel((x, 160)) for x in (1, 7, 11, 16)] == [RED, BLUE, BLUE, RED]
    assert image.getpixel((1, 50)) == image.getpixel((150, 1)) == WHITE


@pytest.mark.parametrize(("position", "pages"), [("page", [2]), ("spread", [2, 3])])
def test_plate_fills_its_pages_after_a_full_page_of_text(directory, position, pages):
    pdf = typeset_chapter(directory, f"{{image: red.png, bleed: {position}}}")
    for number in pages:
        assert not pdf.get_page_text(number)
        assert [sample_color(render_page(pdf, number), at, at) for at in (0, 0.5, 1)] == [RED] * 3
    assert max(line.y for line in pdf.lines if line.page == 1) > 185 * MM
    assert pdf.find_last_word("Last").page == pages[-1] + 1


def test_spread_waits_for_a_verso(directory):
    pdf = typeset_chapter(directory, "{image: halves.png, bleed: spread}", before=45, after=2)
    assert pdf.find_last_word("Marker").page == 2
    assert [sample_color(render_page(pdf, number), 0.5, 0.5) for number in (3, 4, 5)] == [WHITE, RED, BLUE]


@pytest.mark.parametrize("columns", [1, 2])
@pytest.mark.parametrize(
    ("edge", "point"), [("top", (0, 0)), ("bottom", (1, 1)), ("left", (0, 0.3)), ("right", (1, 0.3))]
)
def test_image_bleeds_off_an_edge_and_covers_no_text(directory, edge, point, columns):
    pdf = typeset_chapter(directory, f"{{image: red.png, bleed: {edge}}}", before=6 // columns, columns=columns)
    image = render_page(pdf)
    column = [sample_color(image, point[0], y / 20) for y in range(21)]
    assert RED in column if edge in ("left", "right") else sample_color(image, *point) == RED
    for word in (word for word in pdf.words if word.page == 1):
        around = image.crop((word.left - 1, word.y - 8, word.right + 1, word.y + 2))
        assert RED not in [color for _, color in around.getcolors()]
    assert len(pdf.find_words("caravan")) == 8 + (2 if columns == 1 else 1)


def test_opener_starts_a_page_above_its_heading(directory):
    pdf = typeset_chapter(directory, "{heading: Second, level: 1}, {image: red.png, bleed: opener}")
    heading = next(word for word in pdf.find_words("Second") if word.size > 15)
    assert (pdf.find_last_word("Marker").page, heading.page) == (1, 2) and heading.y > 84 * MM
    assert sample_color(render_page(pdf, 2), 0.5, 0) == RED
    assert "Head" not in pdf.get_page_text(2) and pdf.get_page_text(2).endswith(" 2")


def test_large_print_keeps_a_plate_in_the_text(directory):
    options = parse_build_options(edition="large-print")
    image = render_page(typeset_chapter(directory, "{image: red.png, bleed: page}", after=1, options=options))
    assert sample_color(image, 0, 0) == WHITE and RED in [color for _, color in image.getcolors(1 << 20)]


@pytest.mark.parametrize(("file", "wrap"), [("wedge.png", "contour"), ("wedge.svg", "contour"), ("wedge.png", "box")])
def test_text_follows_the_contour_of_a_cut_out(directory, file, wrap):
    pdf = typeset_chapter(directory, f"{{image: {file}, float: left, width: 50mm, wrap: {wrap}}}", before=0)
    top = pdf.find_last_word("Marker").y + 7
    beside = [line for line in pdf.lines if line.page == 1 and top < line.y < top + 48 * MM]
    for line in beside:
        wedge_right = 18 * MM + (line.y - top if wrap == "contour" else 50 * MM)
        assert wedge_right < line.left < wedge_right + 22
    assert len(beside) > 8


def test_paragraph_with_drop_capital_follows_the_contour(directory):
    blocks = f"{{image: wedge.png, float: left, width: 50mm}}, {{text: '{generate_prose(30)}', drop: 3}}"
    lefts = [line.left for line in typeset_sheet(directory, f"{BOOK}document: [{{chapter: [{blocks}]}}]").lines[:8]]
    assert lefts == sorted(lefts) and lefts[-1] - lefts[0] > 20 * MM


def test_banner_is_only_on_the_first_page_with_a_gap(directory):
    banner = "banner: [{image: red.png, width: 100%, height: 40mm, fit: cover, after: 0}]"
    pdf = typeset_sheet(
        directory, f"{BOOK}document: [{{page: [One]}}, {{{banner}, chapter: ['{generate_prose(45)}']}}]"
    )
    assert [sample_color(render_page(pdf, number), 0.5, 0.27) == RED for number in (2, 3)] == [True, False]
    assert next(line.y for line in pdf.lines if line.page == 2) > 58 * MM + 18


@pytest.mark.parametrize(
    ("text", "options", "line_count"),
    [
        (generate_prose(8), "", 3),
        (generate_prose(1) + " It ends.", "", 2),
        ("Tiny.", "", 0),
        (generate_prose(8), ", align: centre", 0),
        (generate_prose(8).lower(), "", 0),
    ],
    ids=["long", "two-lines", "one-line", "centred", "lower-case"],
)
def test_drop_capital_is_no_deeper_than_its_paragraph(directory, text, options, line_count):
    pdf = typeset_sheet(directory, f"page-size: a5\ndocument: [{{page: [{{text: '{text}', drop: 3{options}}}]}}]")
    capital = pdf.words[0]
    baselines = sorted({word.y for word in pdf.words})
    assert (baselines.index(capital.y) + 1 if capital.size > 11 else 0) == line_count


def render_box(directory, options):
    box = f"{{space: 100%, {options}}}" if "image:" not in options else f"{{height: 100%, {options}}}"
    layout = f"page-size: 100x100pt\ntrimmed: yes\nmargin: 0\ndocument: [{{page: [{box}]}}]"
    return render_page(typeset_sheet(directory, layout))


@pytest.mark.parametrize(
    ("options", "left", "centre", "right"),
    [
        ("fill: '#00000080'", (127,) * 3, (127,) * 3, (127,) * 3),
        ("fill: '#000', opacity: 25%", (191,) * 3, (191,) * 3, (191,) * 3),
        ("fill: 'linear-gradient(to right, #000, white)'", BLACK, (127,) * 3, WHITE),
        ("fill: 'linear-gradient(270deg, #c80000 50%, transparent)'", WHITE, RED, RED),
        ("fill: 'radial-gradient(#000, white 70%)'", WHITE, BLACK, WHITE),
        ("image: halves.png, fit: cover, focus: left", RED, RED, RED),
        ("image: halves.png, fit: cover, focus: 56% 50%", RED, BLUE, BLUE),
        ("image: halves.png, fit: cover, focus: left, mirror: across", RED, RED, RED),
    ],
)
def test_paint_options_give_the_expected_pixels(directory, options, left, centre, right):
    image = render_box(directory, options)
    assert [sample_color(image, x, 0.5) for x in (0, 0.5, 1)] == [left, centre, right]


def test_cmyk_colour_reaches_the_press_file_unchanged(directory):
    layout = "document: [{page: [{space: 20mm, fill: 'cmyk(10 80 60 30)'}]}]"
    page = typeset_sheet(directory, layout, parse_build_options(edition="press")).pdf.pages[0]
    fills = [[float(ink) for ink in inks] for inks, operator in page.get_contents().operations if operator == b"k"]
    assert [0.1, 0.8, 0.6, 0.3] in fills


@pytest.mark.parametrize("effect", ["text-outline: '2pt #c80000'", "text-shadow: '3pt 3pt #c80000'"])
@pytest.mark.parametrize("element", ["text: Wow", "table: [{row: [Wow]}]"])
def test_text_effect_is_drawn_and_text_is_extracted_once(directory, effect, element):
    pdf = typeset_sheet(directory, f"document: [{{page: [{{{element}, size: 40pt, {effect}}}]}}]")
    assert RED in [color for _, color in render_page(pdf).getcolors(1 << 20)]
    assert pdf.get_page_text(1) == "Wow"


@pytest.mark.parametrize(("edition", "sizes"), [("home", [5, 7, 7]), ("large-print", [16, 16, 16])])
def test_only_a_literal_size_is_under_the_minimum(directory, edition, sizes):
    texts = "{text: a, size: 5pt}, {text: b, size: '{{ 5 }}'}, {text: c, size: 0.3em}"
    pdf = typeset_sheet(directory, f"document: [{{page: [{texts}]}}]", parse_build_options(edition=edition))
    assert [word.size for word in pdf.words] == sizes


@pytest.mark.parametrize(
    "options",
    [
        "fill: 'cmyk(1 2 3)'",
        "fill: 'linear-gradient(white)'",
        "fill: 'linear-gradient(to nowhere, white, ink)'",
        "fill: 'radial-gradient(white, mauve)'",
        "text-shadow: 1pt",
        "text-outline: 1pt mauve",
    ],
)
def test_invalid_paint_is_reported_with_its_line(directory, options):
    with pytest.raises(InputError) as raised:
        typeset_sheet(directory, f"document:\n  - page:\n      - {{text: a, {options}}}")
    assert [(error.code, error.location.line) for error in raised.value.diagnostics] == [("invalid-value", 3)]


def test_map_over_dark_art_has_light_lines_and_labels(directory):
    Image.new("RGB", (9, 9), (60, 60, 60)).save(directory / "dark.png")
    backdrop = "backdrop: [{image: dark.png, width: 100%, height: 100%, fit: cover}]"
    layout = f"document: [{{{backdrop}, page: [{{map: '...', cell: 50mm, coordinates: edges}}]}}]"
    pdf = typeset_sheet(directory, layout)
    image, label = render_page(pdf).convert("L"), pdf.find_last_word("B")
    _, lightest_in_grid = image.crop((0, label.y + 40, image.width, label.y + 42)).getextrema()
    _, lightest_in_label = image.crop((label.left - 1, label.y - 6, label.right + 1, label.y)).getextrema()
    assert lightest_in_grid > 150 and lightest_in_label > 150


def test_excessive_height_is_reported_at_the_layout(directory):
    (directory / "data").mkdir()
    (directory / "data" / "story.yaml").write_text("text: A few words.")
    with pytest.raises(InputError, match=r"sheet.yaml:3: “height” is 400 mm"):
        typeset_sheet(directory, "document:\n  - page:\n      - {text: '{{ story.text }}', height: 400mm}")


def test_theme_opener_part_replaces_chapter_headings(directory):
    (directory / "text.md").write_text(f"# Salt\n\n{generate_prose(8)}\n\n# Sand\n\nEnd.")
    theme = "parts: {chapter-opener: ['Part {{ number }}', {prose: '{{ heading }}'}]}\n"
    theme += "styles: {opening-paragraph: {drop: 3}}"
    pdf = typeset_sheet(directory, f"{theme}\ndocument: [{{chapter: [{{prose: text.md}}]}}]")
    assert pdf.get_page_text(1).startswith("Part 1 Salt T") and pdf.get_page_text(1).endswith("Part 2 Sand End.")
    assert pdf.words[3].size > 30 and [entry.title for entry in pdf.pdf.outline] == ["Salt", "Sand"]


ART_BLOCKS = [
    *(f"{{image: red.png, bleed: {edge}}}" for edge in ("page", "spread", "opener", "top", "bottom", "left", "right")),
    "{text: 'WORDS'}",
    "{text: 'WORDS'}",
    "{text: 'WORDS', span: yes}",
    "{heading: Title, level: 2}",
    "{break: page}",
    "{space: 150mm}",
]


@pytest.mark.parametrize("seed", range(12))
def test_random_art_loses_no_text_or_image(directory, seed):
    random = Random(seed)
    blocks = [block.replace("WORDS", "word " * random.randint(1, 400)) for block in random.choices(ART_BLOCKS, k=12)]
    content = ", ".join(blocks)
    pdf = typeset_sheet(directory, f"{BOOK}document: [{{columns: {1 + seed % 2}, chapter: [{content}]}}]")
    assert len(pdf.find_words("word")) == content.count("word ")
    boxes = [[item.get_bounds() for item in page.get_objects([FPDF_PAGEOBJ_IMAGE])] for page in pdf.document]
    assert sum(map(len, boxes)) == content.count("red.png") + content.count("spread")
