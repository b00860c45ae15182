"""Bidirectional paragraphs, right-to-left books, and Unicode line breaks."""

from unicodedata import normalize

import bidi
import numpy as np
import pypdfium2 as pdfium
import pytest
import segno
from hypothesis import given
from hypothesis import strategies as st

from printkit.core.units import MM
from printkit.display.items import GlyphRun, iter_leaf_items
from printkit.pipeline.options import parse_build_options
from printkit.preflight.pages import get_spine_side
from printkit.text.composer import compose_paragraph
from printkit.text.families import load_family
from printkit.text.shaping import TextSegment, resolve_style
from printkit.text.style import TextStyle
from tests.support.display_items import GARAMOND
from tests.support.typesetting import ExtractedPdf, typeset_book, typeset_sheet

HEBREW = "השיירה יוצאת עם שחר, כאשר המלח עדיין קר מספיק כדי לשאת עגלה."
ARABIC = "تغادر القافلة عند الفجر، عندما يكون الملح باردًا بما يكفي لحمل عربة."
PAGE_WIDTH = 148.5 * MM


def find_center(page, text):
    """Return the x of the middle of `text`, searched for in logical order."""
    characters = page.get_textpage()
    start, count = characters.search(text).get_next()
    boxes = np.array([characters.get_charbox(index) for index in range(start, start + count)])
    return (boxes[:, 0].min() + boxes[:, 2].max()) / 2


def measure_margins(page):
    """Return the left and right margins of the ink on `page`."""
    columns = np.flatnonzero((np.array(page.render(scale=2, grayscale=True).to_pil()) < 128).any(axis=0)) / 2
    return columns[0], page.get_width() - columns[-1]


@given(st.lists(st.sampled_from(["שער", "הים,", "gate", "sea", "12", "2d6+1", "(אב)", "(a)", "ה-x", "5%"]), max_size=9))
def test_visual_order_matches_reference_reordering(words):
    text = " ".join(["one", *words, "שלום"]) + " \u200f"
    style = TextStyle(font=load_family({"regular": GARAMOND.path, "bold": GARAMOND.path}))
    (line,) = compose_paragraph((TextSegment(text, resolve_style(style, "")),), style, 2000).lines
    runs = sorted(
        (item for item, _, _ in iter_leaf_items(line.items) if isinstance(item, GlyphRun)), key=lambda run: run.x
    )
    actual = "".join(glyph.text for run in runs for word in run.words for glyph in word.glyphs)
    unmirror = str.maketrans("()", "||", " ")
    assert actual.translate(unmirror) == bidi.get_display(text, base_dir="L").replace("\u200f", "").translate(unmirror)


@pytest.mark.parametrize("sentence", [HEBREW, ARABIC, "שָׁלוֹם עֲלֵיכֶם"], ids=["Hebrew", "Arabic", "pointed"])
def test_copied_text_is_in_logical_order(tmp_path, sentence):
    text = " ".join([sentence] * 9)
    page = typeset_book(tmp_path, text).document[1]
    actual, expected = (normalize("NFC", value).split() for value in (page.get_textpage().get_text_range(), text))
    assert actual[: len(expected)] == expected


def test_arabic_letters_join(tmp_path):
    def count_ink_runs(text):
        page = typeset_book(tmp_path, text, size="30pt").document[1]
        ink = (np.array(page.render(scale=2, crop=(0, 400, 0, 45), grayscale=True).to_pil()) < 128).any(axis=0)
        return np.count_nonzero(np.diff(ink.astype(int)) == 1)

    assert count_ink_runs("سلم") == 1 and count_ink_runs("س\u200cل\u200cم") == 3


def test_hebrew_paragraph_in_english_book_ends_at_right_margin(tmp_path):
    extracted = typeset_book(tmp_path, f"{'An English sentence. ' * 9}\n\n## Next\n\n{HEBREW} {HEBREW}\\\nסוף")
    assert find_center(extracted.document[1], "English") < PAGE_WIDTH / 2 < find_center(extracted.document[1], "סוף")


@pytest.mark.parametrize("language", ["he", None])
def test_book_has_mirrored_lists_tables_and_margins(tmp_path, language):
    blocks = "7. לחם\n\n| ראשון | אחרון |\n|-|-|\n| גמל | חול |\n\n"
    settings = {"title": "ספר", "language": language, "margin": "15mm 10mm 15mm 30mm"}
    extracted = typeset_book(tmp_path, blocks + f"{HEBREW} " * 90, **settings)
    page = extracted.document[1]
    assert find_center(page, "7") > find_center(page, "לחם") > PAGE_WIDTH / 2
    assert find_center(page, "ראשון") > find_center(page, "אחרון")
    assert measure_margins(page) == pytest.approx((30 * MM, 10 * MM), abs=2)  # page 2 is on the right of its spread
    assert measure_margins(extracted.document[2]) == pytest.approx((10 * MM, 30 * MM), abs=2)


@pytest.mark.parametrize("is_one_step", [True, False])
def test_booklet_is_bound_on_right(tmp_path, printkit, is_one_step):
    (tmp_path / "book.md").write_text(f"---\ntitle: כותרת\n---\n{HEBREW}", "utf-8")
    if is_one_step:
        printkit("booklet", "book.md", "--fold", "saddle", "-o", "out.pdf")
    else:
        printkit("booklet", "book.md", "-o", "pages.pdf")
        printkit("impose", "pages.pdf", "-o", "out.pdf")
    outside = pdfium.PdfDocument((tmp_path / "out.pdf").read_bytes())[0]
    assert find_center(outside, "כותרת") < outside.get_width() / 2


def test_press_book_has_spine_on_right(tmp_path, printkit):
    (tmp_path / "book.md").write_text(f"---\ntitle: כותרת\nmargin: 20mm\n---\n{HEBREW}", "utf-8")
    printkit("booklet", "book.md", "--shop", "drivethrurpg", "-o", "out.pdf")
    outside, first_page = (
        pdfium.PdfDocument((tmp_path / name).read_bytes())[0] for name in ("out-cover.pdf", "out.pdf")
    )
    assert find_center(outside, "כותרת") < outside.get_width() / 2
    left, _, right, _ = first_page.get_trimbox()
    assert left > 8 and right == pytest.approx(first_page.get_width(), abs=0.01)
    assert get_spine_side(first_page, 0) == "right"


def test_arabic_dots_follow_text_colour_in_ink_saver(tmp_path):
    def measure_ink(colour):
        layout = f"document:\n  - chapter: [{{text: تثبيت, size: 60pt, colour: '{colour}'}}]"
        page = typeset_sheet(tmp_path, layout, parse_build_options(edition="ink-saver")).document[0]
        return (np.array(page.render(grayscale=True).to_pil()) < 128).sum()

    assert measure_ink("#eee") == measure_ink("#000") > 0


def test_map_and_qr_code_are_not_mirrored(tmp_path):
    elements = (
        f"[{HEBREW.replace(',', '')}, {{map: {{.: A1:C1}}, coordinates: edges, cell: 1in}}, {{qr: HI, width: 29mm}}]"
    )
    page = typeset_sheet(tmp_path, f"document:\n  - chapter: {elements}").document[0]
    assert find_center(page, "A") + 140 < find_center(page, "C")
    expected = np.array(segno.make_qr("HI", error="m").matrix)
    ink = np.array(page.render(scale=4, grayscale=True).to_pil()) < 128
    bottom, size = np.flatnonzero(ink.any(axis=1))[-1], 21 * MM * 4
    left = np.flatnonzero(ink[bottom - int(size) + 2 : bottom].any(axis=0))[0]
    centers = (np.arange(21) + 0.5) * size / 21
    assert np.array_equal(ink[np.ix_((bottom - size + centers).astype(int), (left + centers).astype(int))], expected)


def test_hebrew_card_text_starts_on_right(tmp_path, printkit):
    (tmp_path / "deck.csv").write_text(f'Name,Text\nגמל,"{HEBREW} {HEBREW}"\n', "utf-8")
    printkit("cards", "deck.csv", "-o", "out.pdf")
    page = ExtractedPdf((tmp_path / "out.pdf").read_bytes()).document[0]
    assert find_center(page, "גמל") == pytest.approx(find_center(page, "השיירה"), abs=20)
    assert find_center(page, "גמל") > find_center(page, "יוצאת")


def test_line_does_not_start_with_spaced_french_punctuation(tmp_path):
    lines = typeset_book(tmp_path, "Il dit : « halte ! » Pourquoi ? " * 30, language="fr", columns=3).lines
    assert len(lines) > 20 and not any(line.text[0] in ":!?»" or line.text[-1] == "«" for line in lines)


@pytest.mark.parametrize(
    ("front_matter", "options", "is_mirrored"),
    [("", (), True), ("dir: ltr", (), False), ("direction: rtl", ("--direction", "ltr"), False)],
)
def test_direction_can_be_forced(tmp_path, printkit, front_matter, options, is_mirrored):
    (tmp_path / "book.md").write_text(f"---\ntitle: גמל\n{front_matter}\n---\n{HEBREW}\n\n1. שיר\n", "utf-8")
    printkit("booklet", "book.md", "-o", "out.pdf", *options)
    pages = ExtractedPdf((tmp_path / "out.pdf").read_bytes()).document
    page = next(page for page in pages if "שיר" in page.get_textpage().get_text_range())
    assert (find_center(page, "שיר") > PAGE_WIDTH / 2) == is_mirrored
