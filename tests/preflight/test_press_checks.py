"""What a shop would reject, in PDFs from ReportLab's own Canvas and in ours."""

import re
from io import BytesIO

import pytest
from pypdf import PdfWriter
from pypdf.annotations import Link
from pypdf.generic import ArrayObject, DictionaryObject, NameObject
from reportlab.pdfgen.canvas import Canvas

from printkit import InputError, check_input
from printkit.core.units import INCH
from tests.support.display_items import create_glyph_run, render_single_page

WIDTH, HEIGHT, BLEED = 6 * INCH, 9 * INCH, 9


def write_pdf(path, page_count, draw=None, size=(WIDTH, HEIGHT), bleed=BLEED, has_trim_box=True, rotation=0):
    width, height = size
    canvas = Canvas(str(path), (width + 2 * bleed, height + 2 * bleed))
    for index in range(page_count):
        if has_trim_box:
            canvas.setTrimBox((bleed, bleed, width + bleed, height + bleed))
        canvas.translate(bleed, bleed)
        if draw and index == 2:
            draw(canvas)
        canvas.showPage()
    canvas.save()
    if rotation:
        writer = PdfWriter(clone_from=path)
        for page in writer.pages:
            page.rotate(rotation)
        writer.write(path)
    return path


def check(path, **options):
    try:
        diagnostics = check_input(path, **options).diagnostics
    except InputError as error:
        diagnostics = error.diagnostics
    return {diagnostic.code: str(diagnostic) for diagnostic in diagnostics}


def fill_rectangle(*bounds, alpha=1):
    def draw(canvas):
        canvas.setFillColorRGB(0.9, 0.85, 0.7, alpha)
        canvas.rect(*bounds, stroke=0, fill=1)

    return draw


@pytest.mark.parametrize(
    "options", [{}, {"has_trim_box": False}, {"bleed": 0, "has_trim_box": False}, {"rotation": 180}]
)
@pytest.mark.parametrize("bounds", [(0, 0, WIDTH, HEIGHT), (100, HEIGHT - 50, 100, 50), (100, 0, 100, 50)])
def test_art_that_stops_at_trim_is_an_error(tmp_path, bounds, options):
    found = check(write_pdf(tmp_path / "a.pdf", 4, fill_rectangle(*bounds), **options), shop="lulu", spine="0")
    assert list(found) == ["missing-bleed"] and "error" in found["missing-bleed"] and "page 3" in found["missing-bleed"]


@pytest.mark.parametrize("bounds", [(-9, -9, WIDTH + 18, HEIGHT + 18), (0, -9, WIDTH + 9, 99), (20, 20, 300, 300)])
def test_art_that_bleeds_or_stops_at_spine_or_inside_passes(tmp_path, bounds):
    assert not check(write_pdf(tmp_path / "a.pdf", 4, fill_rectangle(*bounds)), shop="lulu", spine="0")


def test_transparency_is_an_error_only_where_the_shop_forbids_it(tmp_path):
    path = write_pdf(tmp_path / "a.pdf", 4, fill_rectangle(50, 50, 50, 50, alpha=0.5))
    assert "on page 3" in check(path, shop="lulu")["transparency"]
    assert "transparency" not in check(path, shop="mixam")


@pytest.mark.parametrize(
    ("shop", "page_count", "code", "expected"),
    [
        ("lulu", 8, "page-range", "warning: .*8 interior pages are too few for a paperback.*Order a stapled booklet"),
        ("lulu", 6, "page-multiple", "error: .*not a multiple of 4. Add 2 more"),
        ("kdp", 22, "page-range", "error: .*too few for a paperback from kdp, which takes 24 to 828"),
        ("kdp", 25, "page-multiple", "error: .*not a multiple of 2"),
        ("game-crafter", 44, "page-range", "error: .*too many"),
        ("game-crafter", 4, "file-type", "takes PNG images"),
    ],
)
def test_page_count_and_file_type_are_checked_against_the_preset(tmp_path, shop, page_count, code, expected):
    assert re.search(expected, check(write_pdf(tmp_path / "a.pdf", page_count), shop=shop)[code])


@pytest.mark.parametrize("size", [(180, 252), (252, 396)], ids=["poker", "jumbo"])
def test_deck_of_cards_has_no_page_rules_of_a_book(tmp_path, size):
    found = check(write_pdf(tmp_path / "a.pdf", 5, size=size), shop="drivethrurpg")
    assert "missing-back" in found and not found.keys() & {"page-range", "page-multiple"}


def test_cover_size_is_checked_against_its_interior(tmp_path):
    interior, spine = write_pdf(tmp_path / "book.pdf", 40), (40 / 444 + 0.06) * INCH
    assert not check(write_pdf(tmp_path / "book-cover.pdf", 1, size=(2 * WIDTH + spine, HEIGHT)), shop="lulu")
    thin = write_pdf(tmp_path / "jacket.pdf", 2, size=(2 * WIDTH + 5, HEIGHT), has_trim_box=False)
    found = check(thin, shop="lulu", interior=interior)
    assert "with a spine of 3.8 mm" in found["cover-size"] and "has 2 pages" in found["cover-page-count"]
    assert "cover-size" not in check(thin, shop="lulu", interior=interior, spine="5pt")
    assert "cover-unchecked" in check(thin, shop="lulu")


def add_rgb_content(writer):
    contents = writer.pages[0].get_contents()
    contents.set_data(contents.get_data() + b"\n0 0 0 rg 50 50 9 9 re f")
    writer.pages[0].replace_contents(contents)


@pytest.mark.parametrize(
    ("change", "expected"),
    [
        (lambda writer: None, None),
        (lambda writer: setattr(writer, "pdf_header", "%PDF-1.6"), "it is PDF 1.6"),
        (lambda writer: writer.root_object.update({NameObject("/OutputIntents"): ArrayObject()}), "output intent"),
        (lambda writer: writer.add_metadata({"/Trapped": "Unknown"}), "trapped"),
        (lambda writer: writer.add_metadata({"/Title": ""}), "no Title"),
        (lambda writer: writer.add_metadata({"/GTS_PDFXVersion": "PDF/X-4"}), "does not declare"),
        (lambda writer: writer.pages[0].pop("/TrimBox"), "no trim box on page 1"),
        (lambda writer: writer.add_annotation(0, Link(rect=(50, 50, 60, 60), url="https://example.org")), "links"),
        (lambda writer: writer.root_object.update({NameObject("/OpenAction"): DictionaryObject()}), "JavaScript"),
        (lambda writer: writer.encrypt("", "owner", algorithm="RC4-128"), "encrypted"),
        (add_rgb_content, "colours other than CMYK and grey on page 1"),
    ],
)
def test_each_pdf_x_violation_is_named(tmp_path, change, expected):
    pdf = render_single_page(create_glyph_run("Rules", 90, 90), color_mode="cmyk", pdf_x=True, bleed=9)
    writer = PdfWriter(clone_from=BytesIO(pdf), keep_initial_header=True)
    change(writer)
    writer.write(tmp_path / "a.pdf")
    found = check(tmp_path / "a.pdf", shop="lightning-source")
    assert expected in found["not-pdf-x"] if expected else "not-pdf-x" not in found


def test_long_kdp_book_needs_a_wider_gutter(tmp_path):
    def draw(canvas):
        canvas.drawString(0.55 * INCH, 300, "Near the spine")

    found = check(write_pdf(tmp_path / "a.pdf", 302, draw, size=(288, 432)), shop="kdp")
    assert "page 3 is within 15.9 mm of the spine" in found["narrow-gutter"]


def test_trailing_space_is_not_measured_as_text(tmp_path):
    (tmp_path / "pack.yaml").write_text("documents: {sheet: {}}")
    (tmp_path / "sheet.yaml").write_text("margin: 7mm\ndocument: [{page: [{text: Title, size: 60pt, align: right}]}]")
    assert not any("from it" in message for message in check(tmp_path, shop="mixam").values())
