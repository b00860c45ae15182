"""Covers and backgrounds, checked on rendered pages."""

import pytest
from PIL import Image

import printkit
from printkit.core.units import MM
from tests.support.typesetting import ExtractedPdf, generate_prose

RED, BLUE, WHITE = (200, 0, 0), (0, 0, 200), (255, 255, 255)
FRONT = "{image: red.png, width: 100%, height: 100%, fit: cover}"


def build_cover(directory, front="", back="", options="", spine="10mm"):
    Image.new("RGB", (60, 90), RED).save(directory / "red.png")
    halves = Image.new("RGB", (300, 200), BLUE)
    halves.paste(RED, (150, 0, 300, 200))
    halves.save(directory / "halves.png")
    pages = f"{{page: , backdrop: [{front}]}}, {{repeat: range(6), page: }}, {{page: , backdrop: [{back}]}}"
    (directory / "pack.yaml").write_text("documents: {book: {}}")
    layout = f"title: Lantern\npage-size: a6\nbook: yes\ncovers: yes\n{options}\ndocument: [{pages}]"
    (directory / "book.yaml").write_text(layout)
    _, cover = printkit.build_document("book", pack=directory, shop="lulu", spine=spine).files
    return ExtractedPdf(cover.content)


def sample_top_edge(cover):
    """Return the colours in the left bleed, on each side of the spine's middle, and in the right bleed."""
    image = cover.document[0].render().to_pil().convert("RGB")
    xs = (1, image.width // 2 - 10, image.width // 2 + 10, image.width - 2)
    return [pytest.approx(image.getpixel((x, 1)), abs=12) for x in xs]


@pytest.mark.parametrize(
    ("arguments", "expected"),
    [
        ({"front": FRONT}, [WHITE, RED, RED, RED]),
        ({"front": FRONT, "back": "{shape: , stroke: none, fill: '#0000c8'}"}, [BLUE, BLUE, RED, RED]),
        ({"options": "cover-spread: [{image: halves.png}]"}, [BLUE, BLUE, RED, RED]),
        (
            {"front": FRONT + ", {shape: , stroke: none, fill: 'linear-gradient(#00000080, #00000081)'}"},
            [WHITE, *[(100, 0, 0)] * 3],
        ),
    ],
    ids=["front", "both", "spread", "translucent"],
)
def test_art_covers_the_spine_and_the_bleed(tmp_path, arguments, expected):
    assert sample_top_edge(build_cover(tmp_path, **arguments)) == expected


@pytest.mark.parametrize(("spine", "expected"), [("10mm", "Lantern"), ("5mm", "")])
def test_spine_has_the_title_only_if_wide_enough(tmp_path, spine, expected):
    page = build_cover(tmp_path, FRONT, spine=spine).document[0]
    middle = page.get_width() / 2
    assert page.get_textpage().get_text_range().strip() == expected
    assert page.get_textpage().get_text_bounded(left=middle - 3.4 * MM, right=middle + 3.4 * MM).strip() == expected


def build_manuscript(directory, front_matter, body="# One\n\nWords.", **options):
    Image.new("RGB", (60, 90), RED).save(directory / "red.png")
    Image.new("RGB", (60, 90), BLUE).save(directory / "blue.png")
    (directory / "text.md").write_text(f"---\ntitle: Lantern\n{front_matter}\n---\n{body}\n")
    return ExtractedPdf(printkit.build_book(directory / "text.md", **options).files[0].content)


def list_page_colors(pdf):
    images = (page.render(scale=0.2).to_pil().convert("RGB") for page in pdf.document)
    return [pytest.approx(image.getpixel((1, image.height // 2)), abs=12) for image in images]


def test_front_matter_gives_covers_and_a_background_on_padding_pages(tmp_path):
    pdf = build_manuscript(tmp_path, "cover: red.png\nback-cover: red.png\nblurb: Dark.\nbackground: blue.png")
    assert list_page_colors(pdf) == [RED, *[BLUE] * 6, RED]
    assert (pdf.get_page_text(1), pdf.get_page_text(6), pdf.get_page_text(8)) == ("Lantern", "", "Dark.")


def test_cover_title_can_be_left_out(tmp_path):
    assert build_manuscript(tmp_path, "cover: red.png\ncover-title: no").get_page_text(1) == ""


@pytest.mark.parametrize("edition", ["ink-saver", "large-print"])
def test_edition_drops_the_background(tmp_path, edition):
    colors = list_page_colors(build_manuscript(tmp_path, "background: blue.png", edition=edition))
    assert colors == [WHITE] * len(colors)


@pytest.mark.parametrize("opening", ["# Two\n\n![](red.png){bleed=opener}", "![](red.png){bleed=opener}\n\n# Two"])
@pytest.mark.parametrize("chapters", ["run-on", "new-page"])
def test_markdown_attributes_place_openers_and_plates(tmp_path, opening, chapters):
    body = f'# One\n\nWords.\n\n![](blue.png){{bleed=page focus="30% 20%"}}\n\n{opening}\n\nMore.'
    pdf = build_manuscript(tmp_path, f"chapters: {chapters}\ncontents: no", body)
    assert list_page_colors(pdf) == [WHITE, WHITE, BLUE, WHITE]
    assert pdf.get_page_text(4).startswith("Two More.")
    assert pdf.document[3].render().to_pil().convert("RGB").getpixel((2, 2)) == pytest.approx(RED, abs=12)


def test_chapters_start_on_the_same_folios_in_every_edition(tmp_path):
    body = "".join(f"# Part{number}\n\n{generate_prose(41 + 9 * number)}\n\n" for number in range(5))
    front_matter = "margin: 0.75in\ncover: red.png\npage-size: a5"
    contents = []
    for options in ({}, {"edition": "screen"}, {"edition": "press"}, {"shop": "lulu"}):
        pdf = build_manuscript(tmp_path, front_matter, body, **options)
        contents.append(pdf.get_page_text(pdf.find_last_word("Contents").page))
    assert "Part4" in contents[0] and len(set(contents)) == 1


@pytest.mark.parametrize(("color", "expected"), [((20, 30, 80), (234, 235, 239)), ((240, 220, 180), (240, 220, 180))])
def test_only_a_dark_background_gets_a_panel_under_the_text(tmp_path, color, expected):
    Image.new("RGB", (60, 90), color).save(tmp_path / "ground.png")
    image = build_manuscript(tmp_path, "background: ground.png").document[1].render().to_pil().convert("RGB")
    assert image.getpixel((200, 400)) == pytest.approx(expected, abs=5)
    assert image.getpixel((5, 400)) == pytest.approx(color, abs=5)
