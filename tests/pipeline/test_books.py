"""Books built from one Markdown file."""

import re
from collections import Counter

import pytest
from pypdf import PdfReader

from printkit.core.diagnostics import InputError
from printkit.core.units import INCH, MM
from printkit.formats.markdown.front_matter import BOOK_SETTINGS
from printkit.pipeline.manuscripts import build_manuscript
from printkit.pipeline.options import parse_build_options
from printkit.runtime.files import BUNDLED_DIRECTORY
from tests.support.typesetting import ExtractedPdf, generate_prose, typeset_book

SAMPLE = BUNDLED_DIRECTORY / "docs" / "examples" / "salt-road.md"


def count_words(text):
    return Counter(re.findall(r"[^\W\d_]+", text.casefold()))


def test_booklet_command_needs_no_configuration(printkit, tmp_path):
    chapters = "".join(f"## Part {name}\n\n{generate_prose(30)}\n\n" for name in "ABC")
    (tmp_path / "rules.md").write_text(f"# The Salt Road\n\n{chapters}")
    assert "output/rules.pdf" in printkit("booklet", "rules.md").stdout.replace("\\", "/")
    pdf = ExtractedPdf((tmp_path / "output" / "rules.pdf").read_bytes())
    assert pdf.get_page_text(1) == pdf.pdf.metadata.title == "The Salt Road"
    assert pdf.get_page_text(2).startswith("Contents Part A 3") and pdf.get_page_text(4).endswith("The Salt Road 4")
    assert [entry.title for entry in pdf.pdf.outline] == ["Part A", "Part B", "Part C"]
    assert len(pdf.document) % 4 == 0


@pytest.mark.parametrize(("theme", "paper"), [("victorian", "a4"), ("Modern", "letter"), ("zine", "letter")])
def test_every_word_of_example_is_extractable_in_each_theme(theme, paper):
    source = SAMPLE.read_text("utf-8").split("---\n", 2)[2]
    source = re.sub(r"::: \w+|\{(where|page|index):.*?\}|\{[#w].*?\}|!\[.*?\]\(\S+|\[\^\w+\]", " ", source)
    result = build_manuscript(SAMPLE, parse_build_options(paper=paper, theme=theme))
    assert not result.diagnostics and count_words(source).total() > 400
    assert not count_words(source) - count_words(ExtractedPdf(result.files[0].content).text)


def test_build_is_deterministic(printkit, tmp_path):
    printkit("booklet", SAMPLE, "-o", "a.pdf")
    assert (tmp_path / "a.pdf").read_bytes() == build_manuscript(SAMPLE, parse_build_options()).files[0].content


@pytest.mark.parametrize(
    ("stated_title", "markdown", "title", "chapters"),
    [
        (None, "# Salt Road\n\n## One\n\n## Two", "Salt Road", ["One", "Two"]),
        (None, "# One\n\n# Two", "Book", ["One", "Two"]),
        ("Salt", "# The Salt Road\n\n## One", "The Salt Road", ["One"]),
        ("SRD", "# Salt Reference Document\n\n## One\n\n# Two", "Salt Reference Document", ["One", "Two"]),
        ("Salt", "# Salt in winter\n\n# Two", "Salt", ["Salt in winter", "Two"]),
        ("Art", "# Starting out\n\nWords.", "Art", ["Starting out"]),
    ],
)
def test_title_is_longer_of_setting_and_opening_heading(tmp_path, stated_title, markdown, title, chapters):
    pdf = typeset_book(tmp_path, markdown, title=stated_title)
    assert (pdf.get_page_text(1), [entry.title for entry in pdf.pdf.outline]) == (title, chapters)


@pytest.mark.parametrize(
    ("size", "paper", "expected"),
    [(None, "letter", (5.5 * INCH, 8.5 * INCH)), ("6x9in", "a4", (432, 648)), ("eighth", "a4", (74.25 * MM, 105 * MM))],
)
@pytest.mark.parametrize("theme", ["victorian", "zine"])
def test_page_size_setting_sets_media_box(tmp_path, size, paper, expected, theme):
    pdf = typeset_book(
        tmp_path,
        "Words.",
        parse_build_options(paper=paper),
        page_size=size,
        theme=theme,
        subtitle=generate_prose(1),
        author="[A, B]",
    )
    assert pdf.document[0].get_size() == pytest.approx(expected, abs=0.01)
    assert pdf.find_last_word("wagon").y < pdf.find_last_word("B").y - 10


def test_wide_page_has_two_columns_and_no_padding(tmp_path):
    pdf = typeset_book(tmp_path, generate_prose(30), page_size="8.5x11in")
    assert len(pdf.document) == 2 and max(line.right - line.left for line in pdf.lines) < 4 * INCH


def test_zero_margin_reserves_space_for_running_head_and_folio(tmp_path):
    words = [word for word in typeset_book(tmp_path, generate_prose(120), margin="0").words if word.page == 3]
    head, first, *_, last, folio = sorted({word.y for word in words})
    assert first - head > 10 and folio - last > 10 and min(word.left for word in words) > 6 * MM


def test_custom_theme_styles_a_box(tmp_path):
    (tmp_path / "mine.yaml").write_text("use: themes/modern\nstyles: {warning: {size: 20pt}}")
    word = typeset_book(tmp_path, "::: warning\nBeware\n:::", theme="mine.yaml").find_last_word("Beware")
    assert word.size == 20 and "Atkinson" in word.font


def test_missing_image_and_excess_cell_are_reported_and_printed(tmp_path):
    pdf = typeset_book(tmp_path, "![lost map](https://example.org/a.png)\n\n| a |\n|---|\n| b | extra |")
    assert "lost map" in pdf.text and "extra" in pdf.text
    assert [re.search(r"book\.md:(\d+)", warning)[1] for warning in pdf.warnings] == ["5", "9"]


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"theme": "modren"}, "Did you mean “modern”"),
        ({"columns": "two"}, "not a whole number"),
        ({"columns": 40}, "no room for 40 columns"),
        ({"margin": "90mm"}, "margins leave no room"),
        ({"language": "German"}, "not a language code"),
        ({"size": 300}, "from 7pt to 72pt"),
        ({"page_size": "huge"}, "not a paper size"),
        ({"contents": "maybe"}, "not yes or no"),
        ({"chapters": "sideways"}, "new-page or run-on"),
    ],
)
def test_invalid_setting_is_located_in_manuscript(tmp_path, settings, message):
    with pytest.raises(InputError, match=rf"^error: \S*book\.md.*{message}"):
        typeset_book(tmp_path, "Words.", **settings)


def test_fold_option_imposes_the_book(printkit, tmp_path):
    (tmp_path / "rules.md").write_text("# Title\n\nsecond\n\n\\page\n\nthird\n\n\\page\n\nfourth")
    printkit("booklet", "rules.md", "--fold", "saddle")
    outside, inside = (page.extract_text() for page in PdfReader(tmp_path / "output" / "rules-print.pdf").pages)
    assert "fourth" in outside and "second" in inside and "third" in inside


def test_every_setting_is_documented():
    section = (BUNDLED_DIRECTORY / "docs" / "books.md").read_text("utf-8").split("## Front matter")[1].split("\n## ")[0]
    listed = [name for cell in re.findall(r"(?m)^\| (`.*?) \|", section) for name in re.findall("`(.*?)`", cell)]
    assert sorted(listed) == sorted(BOOK_SETTINGS)


def test_manuscript_can_use_pack_data_and_parts(printkit, tmp_path):
    (tmp_path / "extra.md").write_text("# Extra\n\nFor {{ game.title }}.\n\n::: part professions\n")
    printkit("booklet", "extra.md", "--pack", "orchidelirium", "-o", "extra.pdf")
    text = " ".join(page.extract_text() for page in PdfReader(tmp_path / "extra.pdf").pages)
    assert "For Orchidelirium." in text and "Revolutionary" in text
