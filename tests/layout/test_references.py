import re

import pytest

from printkit.core.diagnostics import InputError
from printkit.core.units import MM
from printkit.pipeline.options import parse_build_options
from tests.support.typesetting import format_markdown_table, generate_prose, typeset_book

CHAPTERS = "".join(
    f"# {name}\n\n{generate_prose(45)}\n\n## In{name}\n\n{generate_prose(20)}\n\n"
    for name in ("Alpha", "Beta", "Gamma")
)


@pytest.mark.parametrize("edition", ["home", "large-print"])
def test_contents_bookmarks_and_links_match_page_numbers(tmp_path, edition):
    pdf = typeset_book(tmp_path, CHAPTERS, parse_build_options(edition=edition), contents=None)
    names = ["Alpha", "InAlpha", "Beta", "InBeta", "Gamma", "InGamma"]
    pages = [next(line.page for line in pdf.lines if line.text == name) for name in names]
    assert pdf.get_page_text(2).split()[1:-1] == [str(word) for pair in zip(names, pages, strict=True) for word in pair]
    bookmarks = [(mark.get_title(), mark.get_dest().get_index() + 1) for mark in pdf.document.get_toc()]
    assert bookmarks[-6:] == list(zip(names, pages, strict=True))
    assert len(pdf.pdf.pages[1]["/Annots"]) == 6


def test_running_head_names_the_continued_chapter(tmp_path):
    pdf = typeset_book(tmp_path, f"# Alpha\n\nShort.\n\n# Beta\n\n{generate_prose(120)}", chapters="run-on")
    assert [word.text for word in pdf.words if word.y < 42] == ["Beta", "Trial", "Beta"][: len(pdf.document)]


def test_references_describe_relative_page_position(tmp_path):
    pages = ["A {where:a}, {where:b}, {where:d}, {page:d}. {#a}", "B {where:c}. {#b}", "C {#c}", "D {#d}"]
    pdf = typeset_book(tmp_path, "\n\n\\page\n\n".join(pages))
    assert "A on this page, opposite, on page 5, 5. B overleaf." in pdf.text


def test_generated_phrases_use_the_book_language(tmp_path):
    markdown = "# Eins\n\n{^Salz} {where:z}.\n\n\\page\n\nx\n\n\\page\n\nz {#z}"
    assert "Salz auf Seite 4." in typeset_book(tmp_path, markdown, language="DE_at").text
    pdf = typeset_book(tmp_path, markdown, language="sv", words="{on-page: på sidan N, index: Sakregister}")
    assert "Salz på sidan 4." in pdf.text and "Sakregister" in pdf.text


def test_unknown_id_is_reported_with_its_line(tmp_path):
    with pytest.raises(InputError, match=r"book\.md:7: Nothing has the id “stat”. Did you mean “start”"):
        typeset_book(tmp_path, "# Start\n\nSee {page:stat}.")


def test_index_sorts_terms_and_merges_page_ranges(tmp_path):
    pages = ["{^zebra} {^Água}", "{^Zebra} {^bat} {^bat}", "{^zebra}", "none", "{^zebra}"]
    assert (
        typeset_book(tmp_path, "\n\n\\page\n\n".join(pages)).get_page_text(7) == "Index Água, 2 bat, 3 zebra, 2–4, 6 7"
    )


def test_footnote_is_on_the_page_of_its_mark(tmp_path):
    text = "".join(
        f"{generate_prose(3, n)} mark{n} [^{n}] {generate_prose(2)}\n\n[^{n}]: note{n} {generate_prose(1)}\n\n"
        for n in range(16)
    )
    pdf = typeset_book(tmp_path, text)
    for number in range(16):
        mark, note = pdf.find_last_word(f"mark{number}"), pdf.find_last_word(f"note{number}")
        last_text = max(line.y for line in pdf.lines if line.page == note.page and line.size == mark.size)
        assert note.page == mark.page and note.y > last_text and note.size < mark.size
    assert pdf.find_last_word("note15").y > 185 * MM


def test_footnotes_share_one_separator(tmp_path):
    pdf = typeset_book(tmp_path, "a[^1] b[^2] c[^3]\n\n[^1]: One.\n[^2]: Two.\n[^3]: Three.")
    assert len(list(pdf.document[1].get_objects([2]))) == 1


def test_footnote_from_narrow_cell_uses_column_width(tmp_path):
    pdf = typeset_book(
        tmp_path,
        format_markdown_table([("1[^a]", generate_prose(3))]) + "[^a]: Opening words of a note, closing.",
        size="14pt",
    )
    assert pdf.find_last_word("Opening").y == pdf.find_last_word("closing").y
    assert pdf.find_last_word("Opening").size > 11


def test_footnote_taller_than_page_is_printed_in_full(tmp_path):
    assert len(re.findall(r"\bnote\b", typeset_book(tmp_path, f"a[^1]\n\n[^1]: {'note ' * 2000}").text)) == 2000
