import pytest
from PIL import Image

from printkit.core.units import MM
from printkit.pipeline.options import parse_build_options
from tests.support.typesetting import format_markdown_table, generate_prose, typeset_book, typeset_sheet


def format_roll_table(name, rows):
    return format_markdown_table([(number, f"{name}{number}") for number in range(1, rows + 1)])


def test_long_table_repeats_header_and_keeps_rows_unbroken(tmp_path):
    pdf = typeset_book(
        tmp_path,
        format_markdown_table([(f"a{n}", f"{generate_prose(2, n)} z{n}") for n in range(50)], ("KEY", "MEANING")),
    )
    pages = sorted({pdf.find_last_word(f"a{n}").page for n in range(50)})
    assert len(pages) > 2 and [word.page for word in pdf.find_words("KEY")] == pages
    assert all(pdf.find_last_word(f"a{n}").page == pdf.find_last_word(f"z{n}").page for n in range(50))


def test_repeated_header_aligns_with_table_inside_box(tmp_path):
    rows = format_markdown_table([(f"a{n}", generate_prose(1)) for n in range(60)], ("KEY", "MEANING"))
    pdf = typeset_book(tmp_path, f"::: sidebar\n{rows}:::")
    assert len(pdf.find_words("KEY")) > 1
    assert {round(word.left) for word in pdf.find_words("KEY")} == {round(pdf.find_last_word("a59").left)}


def test_column_widths_follow_content(tmp_path):
    pdf = typeset_book(
        tmp_path, format_markdown_table([("7", "Short sword", f"Long {generate_prose(4)}")], ("N", "Name", "Notes"))
    )
    assert pdf.find_last_word("Short").left - pdf.find_last_word("7").left < 20
    assert pdf.find_last_word("Short").y == pdf.find_last_word("sword").y
    assert pdf.find_last_word("Long").left < 50 * MM


def test_similar_columns_have_similar_widths(tmp_path):
    pdf = typeset_book(
        tmp_path, format_markdown_table([("27 (+8)", "8 (-1)", "11 (+1)", "20 (+5)")], ("AA", "BB", "CC", "DD"))
    )
    lefts = [pdf.find_last_word(text).left for text in ("AA", "BB", "CC", "DD")]
    assert [lefts[1] - lefts[0], lefts[2] - lefts[1]] == pytest.approx([lefts[3] - lefts[2]] * 2, abs=10)


def test_small_tables_are_side_by_side_under_their_headings(tmp_path):
    markdown = "".join(f"## {name.upper()}\n\n{format_roll_table(name, 6)}" for name in ("fog", "omen", "smell"))
    pdf = typeset_book(tmp_path, f"Roll.\n\n# Tables\n\n{markdown}")
    headings = [pdf.find_last_word(name) for name in ("FOG", "OMEN", "SMELL")]
    assert len({word.y for word in headings}) == 1
    assert headings[0].left < pdf.find_last_word("fog6").left < headings[1].left < pdf.find_last_word("omen6").left
    assert [entry.title for entry in pdf.pdf.outline[-1]] == ["FOG", "OMEN", "SMELL"]


def test_narrow_table_strips_read_in_order_on_each_page(tmp_path):
    pdf = typeset_book(tmp_path, f"{generate_prose(25)}\n\n{format_roll_table('r', 100)}")
    results = [pdf.find_last_word(f"r{number}") for number in range(1, 101)]
    assert len({word.page for word in results}) == 2 and len({word.left for word in results}) == 4
    assert results == sorted(results, key=lambda word: (word.page, word.left, word.y))


def test_merged_cells_span_rows(tmp_path):
    rows = "<tr><td rowspan=2>tall<br>two<td>upper<tr><td>lower<tr><td colspan=2>across"
    pdf = typeset_book(tmp_path, f"<table>{rows}</table>")
    assert pdf.find_last_word("upper").left == pdf.find_last_word("lower").left > pdf.find_last_word("tall").right
    assert pdf.find_last_word("lower").y - pdf.find_last_word("upper").y < 16


def test_row_taller_than_page_breaks_across_pages(tmp_path):
    assert len(typeset_book(tmp_path, format_markdown_table([("a", "word " * 1500)])).find_words("word")) == 1500


@pytest.mark.parametrize("edition", ["home", "large-print"])
def test_table_wider_than_page_is_split_without_breaking_words(tmp_path, edition):
    names = [f"Characteristic{number}" for number in range(12)]
    pdf = typeset_book(
        tmp_path,
        format_markdown_table([("Wizard[^a]", *names)], ["H"] * 13) + "[^a]: Footnote.",
        parse_build_options(edition=edition),
    )
    assert all(len(pdf.find_words(name)) == 1 for name in [*names, "Footnote"])
    assert pdf.text.count("Wizard") == len({pdf.find_last_word(name).y for name in names}) > 1


def test_wide_table_spans_columns(tmp_path):
    pdf = typeset_book(
        tmp_path, format_markdown_table([[f"Characteristic{n}" for n in range(5)]], ["H"] * 5), columns=2
    )
    assert pdf.find_last_word("Characteristic4").y == pdf.find_last_word("Characteristic0").y
    assert pdf.find_last_word("Characteristic4").left > 148.5 * MM / 2


def test_explicit_widths_position_columns(tmp_path):
    pdf = typeset_sheet(tmp_path, "document: [{page: [{table: [{row: [a, b, c]}], widths: 30mm * 20mm}]}]")
    assert pdf.find_last_word("b").left - pdf.find_last_word("a").left == pytest.approx(30 * MM, abs=0.1)
    assert pdf.find_last_word("c").left - pdf.find_last_word("a").left == pytest.approx((210 - 24 - 20) * MM, abs=0.1)


def test_image_stays_in_its_cell(tmp_path):
    Image.new("RGB", (60, 40)).save(tmp_path / "map.png")
    pdf = typeset_book(tmp_path, '| d6 | Place |\n|--|--|\n| 1 | ![](map.png "Chart") |\n| 2 | Marsh |\n\nAfterwards.')
    assert "1 Chart 2 Marsh Afterwards" in pdf.get_page_text(2)
    assert len(pdf.pdf.pages[1].images) == 1 and pdf.find_last_word("Chart").y - pdf.find_last_word("Place").y > 30


@pytest.mark.parametrize("width", [105, 125])
def test_narrow_table_loses_padding_before_it_breaks_a_word(tmp_path, width):
    row = "{row: [STR, DEX, CON, INT, WIS, CHA]}"
    pdf = typeset_sheet(tmp_path, f"document: [{{page: [{{table: [{row}], widths: '* * * * * *', width: {width}}}]}}]")
    assert len({word.y for word in pdf.words}) == 1
