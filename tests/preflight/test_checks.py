from io import BytesIO

import pytest
from PIL import Image
from pypdf import PdfWriter
from reportlab.lib.colors import CMYKColor
from reportlab.pdfgen.canvas import Canvas

from printkit.core.diagnostics import DiagnosticCollector, InputError
from printkit.core.units import MM
from printkit.display.items import DisplayDocument, DisplayPage
from printkit.preflight.checks import run_preflight
from printkit.preflight.requirements import PrintRequirements
from printkit.render.document import render_pdf
from tests.support.display_items import (
    RED,
    create_glyph_run,
    create_image_item,
    create_rectangle,
    render_single_page,
    write_svg,
)

RICH_BLACK = CMYKColor(0.8, 0.7, 0.6, 1)


def get_diagnostics_text(pdf, password=None, **options):
    diagnostics = DiagnosticCollector()
    run_preflight(pdf, PrintRequirements(**options), diagnostics, password)
    return "\n".join(map(str, diagnostics.diagnostics))


def create_foreign_pdf(paint):
    """A PDF from another program."""
    canvas = Canvas("", (300, 200))
    paint(canvas)
    return canvas.getpdfdata()


def modify_pdf(pdf, change):
    writer, buffer = PdfWriter(clone_from=BytesIO(pdf)), BytesIO()
    change(writer)
    writer.write(buffer)
    return buffer.getvalue()


def test_rendered_pages_have_no_diagnostics(tmp_path):
    Image.new("RGB", (400, 400), "navy").save(tmp_path / "a.png")
    image_item = write_svg(
        tmp_path, '<linearGradient id="g"><stop stop-color="#003"/></linearGradient><circle r="50" fill="url(#g)"/>'
    )
    items = (
        create_glyph_run("Rules"),
        create_rectangle(0, 90, 50, 50, (0, 0, 0.2)),
        create_image_item(tmp_path / "a.png", 200),
        create_image_item(image_item),
    )
    assert get_diagnostics_text(render_single_page(*items)) == ""
    assert (
        get_diagnostics_text(render_single_page(*items, color_mode="cmyk", ink_limit=240, bleed=9), ink_limit=240) == ""
    )


def test_unembedded_font_is_reported():
    pdf = create_foreign_pdf(lambda canvas: canvas.drawString(50, 50, "Rules"))
    assert "error: The font “Helvetica” on page 1 is not embedded." in get_diagnostics_text(pdf)


def test_resolution_is_measured_as_printed(tmp_path):
    Image.new("L", (100, 100), 200).save(tmp_path / "a.png")

    def draw_enlarged_image(canvas):
        canvas.beginForm("art")
        canvas.drawImage(str(tmp_path / "a.png"), 0, 0, 24, 24)
        canvas.endForm()
        canvas.rotate(30)
        canvas.scale(3, 3)
        canvas.doForm("art")

    assert "below 150 ppi: 100 on page 1" in get_diagnostics_text(create_foreign_pdf(draw_enlarged_image))
    assert get_diagnostics_text(create_foreign_pdf(draw_enlarged_image), min_ppi=100) == ""


def test_text_in_margin_is_reported_with_page_numbers():
    near, safe = (
        DisplayPage(300, 200, [create_glyph_run("Edge", x=3 * MM)]),
        DisplayPage(300, 200, [create_glyph_run("Safe", x=7 * MM)]),
    )
    found = get_diagnostics_text(render_pdf(DisplayDocument([near, near, near, safe, near])))
    assert "Text on pages 1–3, 5 is within 6.35 mm of the edge: “Edge” is 3." in found


def test_the_margin_is_measured_from_the_trim():
    assert "“Edge” is 3." in get_diagnostics_text(render_single_page(create_glyph_run("Edge", x=3 * MM), bleed=20))


def test_spine_edge_can_be_exempt_from_margin():
    pdf = render_pdf(DisplayDocument([DisplayPage(300, 200, [create_glyph_run("Edge", x=2)])] * 2))
    assert "Text on page 2 " in get_diagnostics_text(pdf, spine_margin=False)


def test_spine_is_on_the_right_in_a_right_to_left_book():
    pages = [DisplayPage(300, 200, [create_glyph_run("Edge", x=2)])] * 2
    pdf = render_pdf(DisplayDocument(pages, is_right_to_left=True))
    assert "Text on page 1 " in get_diagnostics_text(pdf, spine_margin=False)


def test_spine_edge_follows_page_rotation():
    pdf = modify_pdf(render_single_page(create_glyph_run("Edge", y=195)), lambda writer: writer.pages[0].rotate(90))
    assert get_diagnostics_text(pdf) and not get_diagnostics_text(pdf, spine_margin=False)


def test_ink_coverage_is_reported_only_without_bleed():
    assert "Ink covers more than half of page 1: up to 75%" in get_diagnostics_text(
        render_single_page(create_rectangle(0, 0, 300, 150))
    )
    assert (
        get_diagnostics_text(render_single_page(create_rectangle(0, 0, 300, 150), bleed=9))
        == get_diagnostics_text(render_single_page(create_rectangle(0, 0, 300, 90)))
        == ""
    )


def draw_flat_color(canvas, _):
    canvas.setFillColor(RICH_BLACK)
    canvas.rect(0, 0, 50, 50, fill=1)


def draw_gradient(canvas, _):
    canvas.linearGradient(0, 0, 99, 0, [CMYKColor(0, 0, 0, 0), RICH_BLACK, CMYKColor(0, 0, 0, 1)])


def draw_photo(canvas, directory):
    Image.new("CMYK", (64, 64), (204, 179, 153, 255)).save(directory / "a.jpg", quality=100)
    canvas.drawImage(str(directory / "a.jpg"), 0, 0, 20, 20)


@pytest.mark.parametrize("paint", [draw_flat_color, draw_gradient, draw_photo])
def test_excess_ink_is_reported(tmp_path, paint):
    pdf = create_foreign_pdf(lambda canvas: paint(canvas, tmp_path))
    assert any(
        f"use up to {ink}% ink; the limit is 240%" in get_diagnostics_text(pdf, ink_limit=240)
        for ink in (309, 310, 311)
    )
    assert get_diagnostics_text(pdf, ink_limit=320) == ""


def test_rgb_is_reported_where_there_is_an_ink_limit():
    assert "warning: There are RGB colours on page 1" in get_diagnostics_text(
        render_single_page(create_rectangle(0, 0, 9, 9, RED)), ink_limit=240
    )


def test_encrypted_pdf_requires_password():
    pdf = modify_pdf(
        render_single_page(create_rectangle(0, 0, 9, 9, RED)),
        lambda writer: writer.encrypt("open", algorithm="AES-128"),
    )
    assert "RGB" in get_diagnostics_text(pdf, password="open", ink_limit=240)
    with pytest.raises(InputError, match="needs a password"):
        get_diagnostics_text(pdf)
    with pytest.raises(InputError, match="not this PDF's password"):
        get_diagnostics_text(pdf, password="shut")


@pytest.mark.parametrize(
    ("content", "cause"), [(None, "no such file"), (b"", "not a PDF"), (b"%PDF-1.7 cut", "damaged")]
)
def test_invalid_file_is_rejected(tmp_path, content, cause):
    if content is not None:
        (tmp_path / "a.pdf").write_bytes(content)
    with pytest.raises(InputError, match=rf"a\.pdf.*{cause}"):
        get_diagnostics_text(tmp_path / "a.pdf")
