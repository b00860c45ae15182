"""Pages that are painted separately look and read the same as pages that are rendered together."""

import pickle

import numpy as np
import pypdfium2
import pytest

from printkit.display.fonts import Glyph, ShapedWord, load_font
from printkit.display.items import DisplayDocument, DisplayPage, GlyphRun, PathItem
from printkit.display.paths import create_rectangle
from printkit.render.document import render_pdf
from printkit.render.options import RenderOptions
from printkit.render.painting import paint_pages
from printkit.runtime.files import BUNDLED_DIRECTORY
from printkit.runtime.session import BuildSession


def create_run(text, y):
    """Return the glyph of “A”, which is extracted as `text`."""
    font = load_font(BUNDLED_DIRECTORY / "fonts/courier-prime/CourierPrime_400Regular.ttf")
    glyph = Glyph(font.hb_font.get_nominal_glyph(ord("A")), text, 600)
    return GlyphRun(10, y, 20, (0, 0, 0), [ShapedWord(text, font, (glyph,), 600)])


def read_pages(pdf):
    with pypdfium2.PdfDocument(pdf) as document:
        return [(page.get_textpage().get_text_range().split(), np.array(page.render().to_pil())) for page in document]


@pytest.mark.parametrize("overlay_alpha", [1, 0.7])
def test_conflicting_codes_and_resource_names_stay_apart(overlay_alpha):
    body = PathItem(create_rectangle(0, 0, 60, 60), (1, 0, 0, 0.3))
    overlay = [PathItem(create_rectangle(30, 30, 60, 60), (0, 0, 1, overlay_alpha)), create_run("z", 80)]
    pages = [DisplayPage(100, 100, [body, create_run(text, 30)]) for text in "Aa"]
    painted = [pickle.loads(pickle.dumps(paint_pages([page], RenderOptions())[0])) for page in pages]
    expected, actual = (
        render_pdf(DisplayDocument([page._replace(items=[*page.items, *overlay]) for page in variant]))
        for variant in (pages, painted)
    )
    assert actual.count(b"/FontFile2") == 1
    assert [text for text, _ in read_pages(actual)] == [["A", "z"], ["a", "z"]]
    for (_, expected_pixels), (_, actual_pixels) in zip(read_pages(expected), read_pages(actual), strict=True):
        assert np.array_equal(expected_pixels, actual_pixels)


def test_earlier_documents_of_a_session_do_not_change_the_codes():
    def render_texts(*documents):
        with BuildSession().activate():
            pages = [[DisplayPage(100, 100, [create_run(text, 30)]) for text in texts] for texts in documents]
            return [render_pdf(DisplayDocument(document)) for document in pages][-1]

    content = render_texts("Aa", "aA")
    assert content == render_texts("aA") == render_texts("a", "A", "aA")
    assert [text for text, _ in read_pages(content)] == [["a"], ["A"]]
