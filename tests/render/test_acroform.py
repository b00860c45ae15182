import ctypes
from io import BytesIO

import pypdfium2 as pdfium
import pytest
from pypdf import PdfWriter

from printkit.display.items import DisplayDocument, DisplayPage, FormFieldItem, GroupItem
from printkit.render.document import render_pdf
from printkit.render.options import RenderOptions
from tests.support.display_items import (
    GARAMOND,
    create_glyph_run,
    measure_ink_bounds,
    parse_pdf,
    render_pixels,
    render_single_page,
)

TAB = 9
TEXTS = ["Zoë Dvořák-Łuk", "Ωραία μέρα", "Жизнь Ґанна", "“Ann” — 5 €"]


def create_field(name, x=20, y=20, kind="line", width=200, height=24):
    return FormFieldItem(x, y, width, height, name, kind, f"About {name}", GARAMOND, 14)


def fill_in_pdfium(pdf, click, *texts):
    """As a browser saves it after a click, and these texts typed with the tab key between them."""
    saved = BytesIO()
    with pdfium.PdfDocument(pdf) as document:
        document.init_forms()
        form, (page, *_others) = document.formenv, document
        x, y = ctypes.c_double(click[0]), ctypes.c_double(page.get_height() - click[1])
        for action in (pdfium.raw.FORM_OnMouseMove, pdfium.raw.FORM_OnLButtonDown, pdfium.raw.FORM_OnLButtonUp):
            action(form, page, 0, x, y)
        for index, text in enumerate(texts):
            if index:
                pdfium.raw.FORM_OnKeyDown(form, page, TAB, 0)
            for character in text:
                pdfium.raw.FORM_OnChar(form, page, ord(character), 0)
        pdfium.raw.FORM_ForceToKillFocus(form)
        document.save(saved)
    return saved.getvalue()


def test_empty_form_renders_blank():
    assert (
        render_pixels(render_single_page(create_field("name"), create_field("ready=yes", y=60, kind="tick"))).min()
        == 255
    )


@pytest.mark.parametrize("text", TEXTS)
def test_typed_text_is_saved(text):
    assert parse_pdf(
        fill_in_pdfium(render_single_page(create_field("name")), (30, 30), text)
    ).get_form_text_fields() == {"name": text}


@pytest.mark.parametrize("text", TEXTS)
def test_embedded_font_covers_typed_text(text):
    writer, saved = PdfWriter(clone_from=BytesIO(render_single_page(create_field("name")))), BytesIO()
    writer.update_page_form_field_values(writer.pages[0], {"name": text}, auto_regenerate=False)
    writer.write(saved)
    pdf = saved.getvalue()
    typed, typeset = (
        measure_ink_bounds(pdf),
        measure_ink_bounds(render_single_page(create_glyph_run(text, size=14, space=2.8))),
    )
    assert typed[2] - typed[0] == pytest.approx(typeset[2] - typeset[0], abs=3)


@pytest.mark.parametrize("tagged", [False, True])
def test_tab_order_follows_display_list(tagged):
    columns = [
        create_field("a", width=99),
        create_field("b", y=60, width=99),
        create_field("c", x=150, width=99, kind="lines", height=99),
    ]
    pdf = fill_in_pdfium(render_single_page(*columns, tagged=tagged), (30, 30), "first", "second", "third\rand more")
    assert parse_pdf(pdf).get_form_text_fields() == {"a": "first", "b": "second", "c": "third\r\nand more"}


def test_checked_box_renders_check_mark():
    pdf = fill_in_pdfium(render_single_page(create_field("job=Cook", kind="tick", width=24)), (30, 30))
    assert parse_pdf(pdf).get_fields()["job=Cook"]["/V"] == "/Yes"
    left, top, right, bottom = measure_ink_bounds(pdf)
    assert 20 < left < right < 44 and 20 < top < bottom < 44


def test_rotated_field_rotates_its_text():
    pdf = fill_in_pdfium(
        render_single_page(GroupItem(100, 0, [create_field("name", width=150)], (0, 1, -1, 0, 0, 0))),
        (70, 50),
        "Downward text",
    )
    left, top, right, bottom = measure_ink_bounds(pdf)
    assert 56 < left < right < 80 and 20 <= top < 25 and bottom > 90


def test_widgets_with_equal_names_share_one_field():
    pdf = render_pdf(
        DisplayDocument([DisplayPage(300, 99, [create_field("name")]), DisplayPage(300, 99, [create_field("name")])]),
        RenderOptions(),
    )
    assert render_pixels(fill_in_pdfium(pdf, (30, 30), "Ann"), page=1).min() < 99
