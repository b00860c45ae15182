"""Numbers, operators, images and front matter keep their meaning."""

import pytest
from PIL import Image

from printkit.core.diagnostics import DiagnosticCollector
from printkit.formats.markdown import read_markdown
from tests.support.markdown import get_all_text, list_role_spans, list_styled_spans, parse_blocks, summarize_blocks
from tests.support.typesetting import typeset_book


@pytest.mark.parametrize(
    ("typed", "expected"), [((1, 2, 5, 12), (1, 2, 5, 12)), ((1, 1, 1), (1, 2, 3)), ((3, 2, 1), (3, 2, 1))]
)
def test_list_prints_typed_numbers_unless_all_are_equal(tmp_path, typed, expected):
    pdf = typeset_book(tmp_path, "".join(f"> {number}. Room\n" for number in typed))
    assert pdf.text == "Trial " + " ".join(f"{number}. Room" for number in expected)


@pytest.mark.parametrize("text", ["2*3*4", "2**3**4", "(1+2)*(3+4)*5", "STR*2 + DEX*3", "2*STR + 3*DEX", "2*d6*10"])
def test_multiplication_is_not_emphasis(text):
    (block,) = parse_blocks(f"Deal {text} or *{text}*.")
    assert get_all_text([block]) == f"Deal {text} or {text}."
    assert list_styled_spans(block) == [(text, "emphasis")]


def test_sentences_between_opening_rules_are_printed():
    blocks = parse_blocks("---\nRumour: The well sings.\nReward: Nine coins.\n---\n\nBody")
    assert summarize_blocks(blocks) == [
        {"rule": []},
        "Rumour: The well sings.\nReward: Nine coins.",
        {"rule": []},
        "Body",
    ]


def test_only_unknown_front_matter_keys_are_reported():
    text = "---\nlayout: page\naliases: [a]\ndocumentclass: book\nvillain: Odo\ntitel: x\n---\nBody"
    assert summarize_blocks(parse_blocks(text, (5, "“villain” is not a setting"), (6, "Did you mean “title”"))) == [
        "Body"
    ]


@pytest.fixture
def read_with_images(tmp_path):
    Image.new("RGB", (64, 64)).save(tmp_path / "coin.png")
    Image.new("RGB", (900, 600)).save(tmp_path / "map.png")

    def write_and_read(text):
        (tmp_path / "a.md").write_text(text)
        return read_markdown(tmp_path / "a.md", DiagnosticCollector()).blocks

    return write_and_read


@pytest.mark.parametrize(
    ("text", "kinds", "inline_count"),
    [
        ("Pay ![](map.png) to pass.", ["text"], 1),
        ("![](coin.png) Gain one.", ["text"], 1),
        ("See: ![](map.png)", ["text", "image"], 0),
        ("Above\n![](coin.png)\nbelow", ["text", "image"], 0),
        ("Pay ![](coin.png){width=50%} now", ["text", "image"], 0),
        ("| a |\n|-|\n| two ![](map.png) |", ["table"], 1),
        ("![](https://example.org/art/map.png?size=2)", ["image"], 0),
    ],
)
def test_image_is_inline_or_block_by_context(read_with_images, text, kinds, inline_count):
    blocks = read_with_images(text)
    assert ([block.kind for block in blocks], len(list_role_spans(blocks, "image"))) == (kinds, inline_count)


def test_inline_image_is_drawn_between_its_words(tmp_path, read_with_images):
    pdf = typeset_book(tmp_path, "Pay one ![coin](coin.png) to pass.")
    (image,) = (item for item in pdf.document[1].get_objects() if item.type == 3)
    left, _, right, _ = image.get_bounds()
    assert pdf.find_last_word("one").right < left < right < pdf.find_last_word("to").left
