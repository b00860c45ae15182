import re
from itertools import groupby

import pytest
from PIL import Image

from printkit.core.units import MM
from tests.support.typesetting import generate_prose, typeset_book

LEFT, RIGHT = 14 * MM, (148.5 - 14) * MM


def get_body_lines(extracted):
    return [line for line in extracted.lines if line.page > 1]


def test_justified_lines_reach_margin_with_hanging_punctuation(tmp_path):
    lines = get_body_lines(typeset_book(tmp_path, generate_prose(45)))[:-1]
    letter_edges = [line.right for line in lines if line.text[-1].isalpha() and line.text[-1] != "f"]
    punctuation_edges = [line.right for line in lines if line.text[-1] in ".,-"]
    assert letter_edges == pytest.approx([RIGHT] * len(letter_edges), abs=0.7)
    assert punctuation_edges and min(punctuation_edges) > max(letter_edges) + 0.3


def test_opening_quotation_mark_is_curled_and_hangs(tmp_path):
    first = get_body_lines(typeset_book(tmp_path, f'"Halt," she said. {generate_prose(3)}'))[0]
    assert first.text.startswith("“Halt,”") and first.left < LEFT - 1


@pytest.mark.parametrize("columns", [2, 3])
def test_hyphenation_avoids_three_consecutive_lines_and_last_word(tmp_path, columns):
    paragraphs = [f"{generate_prose(count, start)} Intercontinental" for count in (1, 2, 3, 4) for start in range(5)]
    lines = get_body_lines(typeset_book(tmp_path, "\n\n".join(paragraphs), columns=columns))
    run_lengths = [len(list(run)) for end, run in groupby(line.text[-1] for line in lines) if end == "-"]
    assert len(run_lengths) > 5 and max(run_lengths) <= 2
    assert sum(line.text.endswith("Intercontinental") for line in lines) == len(paragraphs)


def test_long_word_is_hyphenated_over_three_lines_by_language(tmp_path):
    word = "Donaudampfschifffahrtsgesellschaftskapitänsmützenhalter"
    lines = get_body_lines(
        typeset_book(tmp_path, f"{word} und so weiter.", language="de", page_size="60x120mm", size="12pt")
    )
    syllables = ["Do", "nau", "dampf", "schiff", "fahrts", "ge", "sell", "schafts", "ka", "pi", "täns", "müt", "zen"]
    allowed = {"".join(syllables[:count]) for count in range(1, len(syllables) + 1)}
    assert lines[0].text[-1] == lines[1].text[-1] == "-"
    assert {lines[0].text[:-1], lines[0].text[:-1] + lines[1].text[:-1]} <= allowed


def test_language_without_patterns_is_not_hyphenated(tmp_path):
    assert not any(
        line.text.endswith("-")
        for line in get_body_lines(typeset_book(tmp_path, generate_prose(20), language="haw", columns=3))
    )


def test_long_url_wraps_without_added_hyphen(tmp_path):
    address = "https://example.org/" + "abcdefghij" * 15
    lines = get_body_lines(typeset_book(tmp_path, address))
    assert "".join(line.text for line in lines) == address
    assert max(line.right for line in lines) < RIGHT + 2


def test_first_paragraph_and_stat_lines_are_not_indented(tmp_path):
    extracted = typeset_book(tmp_path, "First.\n\nSecond.\n\n---\n\nBeast\n\n**Armour** 11\n\n**Speed** 30")
    assert extracted.find_last_word("Second").left > LEFT + 5
    assert [extracted.find_last_word(text).left for text in ("First", "Armour", "Speed")] == pytest.approx(
        [LEFT] * 3, abs=0.1
    )


def test_code_block_preserves_indents_and_hangs_wrapped_lines(tmp_path):
    extracted = typeset_book(tmp_path, f"Type `roll` now.\n\n```\nfirst\n\tsecond {'word ' * 20}third\n```")
    first, second = extracted.find_last_word("first"), extracted.find_last_word("second")
    assert "Courier" in first.font and "Courier" in extracted.find_last_word("roll").font
    assert second.left - first.left == pytest.approx(4 * 0.6 * first.size, abs=0.1)
    assert extracted.lines[-1].y > second.y and extracted.lines[-1].left > first.left + 5
    assert extracted.find_last_word("now").left - extracted.find_last_word("roll").right < 0.45 * first.size


def test_nested_lists_have_distinct_markers_and_right_aligned_numbers(tmp_path):
    extracted = typeset_book(tmp_path, "- outer\n  - inner\n\n9. nine\n10. ten\n\nThen:\n\n- [x] done")
    assert [line.text for line in get_body_lines(extracted)] == [
        "• outer",
        "– inner",
        "9. nine",
        "10. ten",
        "Then:",
        "☑ done",
    ]
    assert extracted.find_last_word("inner").left > extracted.find_last_word("outer").left + 5
    assert extracted.find_last_word("9").right == pytest.approx(extracted.find_last_word("10").right, abs=0.1)


@pytest.mark.parametrize("side", ["left", "right"])
def test_text_headings_and_lists_wrap_around_floated_image(tmp_path, side):
    Image.new("L", (400, 400)).save(tmp_path / "a.png")
    markdown = f"![a](a.png){{width=40% float={side}}}\n\nShort.\n\n## Near\n\n"
    markdown += f"- {generate_prose(1)}\n\n{generate_prose(12)}\n\n# End"
    extracted = typeset_book(tmp_path, markdown)
    page = extracted.document[1]
    left, bottom, right, _ = next(page.get_objects([3])).get_bounds()
    adjacent_lines = [line for line in get_body_lines(extracted) if line.y - line.size / 2 < page.get_height() - bottom]
    assert len(adjacent_lines) > 6 and all(line.right < left or line.left > right for line in adjacent_lines)
    assert any(line.right - line.left > 0.98 * (RIGHT - LEFT) for line in get_body_lines(extracted))
    assert re.search(r"Short\. Near • The caravan", extracted.text)
