import re
from collections import Counter
from itertools import groupby

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pypdfium2.raw import FPDF_PAGEOBJ_PATH

from printkit.core.diagnostics import InputError
from printkit.core.units import MM
from tests.support.typesetting import format_markdown_table, generate_prose, typeset_book, typeset_sheet

PAGE_CENTRE, TEXT_BOTTOM = 148.5 * MM / 2, (210 - 17) * MM


def get_column(word):
    return word.page, word.left > PAGE_CENTRE


def repeat_word(label, words):
    return " ".join([label] * words)


@pytest.mark.parametrize("step", [7, 11, 13])
def test_column_breaks_leave_no_widow_orphan_or_stranded_heading(tmp_path, step):
    blocks = [f"## H{n}\n\n" * (n % 3 == 0) + repeat_word(f"p{n}", 15 + n * step % 60) for n in range(60)]
    pdf = typeset_book(tmp_path, "# One\n\n" + "\n\n".join(blocks) + "\n\n# Two\n\nEnd", columns=2, chapters="new-page")
    split_count = 0
    for number in range(60):
        lines = list(dict.fromkeys((get_column(word), word.y) for word in pdf.find_words(f"p{number}")))
        parts = [len(list(run)) for _, run in groupby(lines, lambda line: line[0])]
        split_count += len(parts) > 1
        assert len(parts) == 1 or min(parts) >= 2
        assert number % 3 or get_column(pdf.find_last_word(f"H{number}")) == lines[0][0]
    assert split_count


def test_last_columns_are_balanced(tmp_path):
    words = [
        word
        for word in typeset_book(tmp_path, generate_prose(20), columns=2).words
        if word.page == 2 and word.y < TEXT_BOTTOM
    ]
    left, right = (max(word.y for word in words if (word.left > PAGE_CENTRE) == side) for side in (False, True))
    assert 0 <= left - right < 14 and left < TEXT_BOTTOM / 2 + 40


def test_spanning_block_spans_columns_with_its_heading(tmp_path):
    prose = generate_prose(6)
    markdown = f"# A\n\n{prose}\n\n## Wide\n\n::: span\n{repeat_word('across', 40)}\n:::\n\nAfter {prose}\n\n# B"
    pdf = typeset_book(tmp_path, markdown, columns=2)
    spanning_words, heading = pdf.find_words("across"), pdf.find_last_word("Wide")
    assert any(word.left < PAGE_CENTRE < word.right for word in spanning_words)
    assert heading.left == pytest.approx(spanning_words[0].left) and heading.y < spanning_words[0].y
    assert not [word for word in pdf.words if word.page == 2 and word.y == heading.y and word.left > PAGE_CENTRE]
    assert pdf.find_last_word("After").y > spanning_words[-1].y


def test_spanning_heading_never_ends_a_page(tmp_path):
    pages = set()
    for lines in range(32, 38):
        filler = "\\\n".join(["filler"] * lines)
        pdf = typeset_book(
            tmp_path, f"::: span\n{filler}\n:::\n\n# Late\n\nBody {generate_prose(4)}\n\n# Next", columns=2
        )
        assert pdf.find_last_word("Late").page == pdf.find_last_word("Body").page
        assert pdf.find_last_word("filler").page == 2
        pages.add(pdf.find_last_word("Late").page)
    assert pages == {2, 3}


def test_explicit_breaks_end_column_and_page(tmp_path):
    pdf = typeset_book(tmp_path, "one\n\n\\column\n\ntwo\n\n\\page\n\nthree", columns=2)
    assert [get_column(pdf.find_last_word(text)) for text in ("one", "two", "three")] == [
        (2, False),
        (2, True),
        (3, False),
    ]


def test_sidebar_breaks_only_if_taller_than_page(tmp_path):
    pdf = typeset_book(
        tmp_path,
        f"{generate_prose(36)}\n\n::: sidebar\n{repeat_word('short', 130)}\n:::\n\n::: sidebar\n{'long ' * 900}\n:::",
    )
    assert {word.page for word in pdf.find_words("short")} == {3}
    assert len(pdf.find_words("long")) == 900 and len({word.page for word in pdf.find_words("long")}) > 1


BLOCKS = [
    "{w}",
    "# {s}",
    "### {s}",
    "- {s}\n  1. {w}",
    "> {w}",
    "::: sidebar\n{w}\n:::",
    "::: span\n{w}\n:::",
    "```\n{w}\n```",
    "{s}[^n{n}]\n\n[^n{n}]: {w}",
    "\\page",
    "\\column",
    "### {s}\n\n" + format_markdown_table([("{s}", "{s}")] * 4, ("", "")),
    format_markdown_table([("{s}", "{s}")] * 40, ("", "")),
    format_markdown_table([("{s}", "{w}")] * 3, ("", "")),
]


@settings(max_examples=25)
@given(st.lists(st.tuples(st.sampled_from(BLOCKS), st.integers(1, 300)), min_size=4, max_size=14), st.integers(1, 2))
def test_random_blocks_lose_no_text_and_never_overlap(tmp_path_factory, blocks, columns):
    parts = [block.format(w=repeat_word(f"w{n}", size), s=f"s{n}", n=n) for n, (block, size) in enumerate(blocks)]
    markdown = "\n\n".join(["Start", *parts])
    pdf = typeset_book(tmp_path_factory.mktemp("book"), markdown, columns=columns)
    assert Counter(re.findall(r"\b[ws]\d+", pdf.text)) == Counter(re.findall(r"\b[ws]\d+", markdown))
    words = [word for word in pdf.words if re.match(r"[ws]\d", word.text) and word.y > 42]
    assert all(word.y < TEXT_BOTTOM for word in words)
    for _, page in groupby(words, lambda word: word.page):
        cells = Counter((word.left // 5, word.y // 6) for word in page)
        assert max(cells.values()) == 1


def test_too_narrow_columns_are_rejected(tmp_path):
    with pytest.raises(InputError, match=r"book\.md: 12 columns are too narrow"):
        typeset_book(tmp_path, "Extraordinarily long words.", columns=12)


def test_framed_box_keeps_its_padding_at_a_page_break(tmp_path):
    box = f"{{text: {'word ' * 900}, border: 1, padding: 20pt}}"
    pdf = typeset_sheet(tmp_path, f"page-size: a6\ndocument: [{{chapter: [{box}]}}]")
    assert len(pdf.document) > 2
    for number, page in enumerate(pdf.document, 1):
        (frame,) = page.get_objects([FPDF_PAGEOBJ_PATH])
        _, bottom, _, top = frame.get_bounds()
        baselines = [page.get_height() - word.y for word in pdf.words if word.page == number]
        assert top - max(baselines) > 28 and min(baselines) - bottom > 22 and bottom > 12 * MM - 2
