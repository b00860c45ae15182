import pytest
from hypothesis import given
from hypothesis import strategies as st

from printkit.core.content import Span, get_plain_text
from printkit.formats.prose import parse_prose


@pytest.mark.parametrize(
    "text",
    [
        *["{{ 7*7 }}", "{{ 7*7 }} and {{ 8*8 }}", "2*3*4", "2**3**4", "(1+2)*(3+4)*(5)", "2 * 3 * 4", "5* or 6*"],
        *["<b>x</b>", "a<b", "&amp;", "# x", "1. x", "[a](b)", r"C:\new\table \n", "`x`", "a -- b...", "*/* or */*"],
        *["snake_case_name", "____", "Name: ___, age (___)", "*unclosed", "one\n\n  two ", "10:30:45", "a:b:c"],
        *["5'10\"", 'Move 6" or 2½"', "https://example.org/_a_b"],
    ],
)
def test_non_markup_is_literal(text):
    assert parse_prose(text) == (Span(text),)


def test_empty_text_has_no_spans():
    assert parse_prose("") == ()


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("a *b* c", [("a ", ()), ("b", ("emphasis",)), (" c", ())]),
        ("__b__, _c_", [("b", ("strong",)), (", ", ()), ("c", ("emphasis",))]),
        ("***a** b*", [("a", ("strong", "emphasis")), (" b", ("emphasis",))]),
        ("**Hit:**3", [("Hit:", ("strong",)), ("3", ())]),
        ("*roll 2*3*", [("roll 2*3", ("emphasis",))]),
        ("这是**重点**。", [("这是", ()), ("重点", ("strong",)), ("。", ())]),
    ],
)
def test_delimiters_set_emphasis_styles(text, expected):
    assert [(span.text, span.styles) for span in parse_prose(text)] == expected


def test_icons_keep_their_code_and_style():
    assert parse_prose("**2:Coin::d6:**") == (
        Span("2", ("strong",)),
        Span(":Coin:", ("strong",), "icon", "coin"),
        Span(":d6:", ("strong",), "icon", "d6"),
    )


@pytest.mark.parametrize(
    ("language", "text", "expected"),
    [
        ("en", "\"'Tis the dogs' day,\" she said", "“’Tis the dogs’ day,” she said"),
        ("en", "\"'Go,' I said\" in the '90s", "“‘Go,’ I said” in the ’90s"),
        ("en", '"*Roll* 6" and "wait—", *Ann*\'s', "“Roll 6” and “wait—”, Ann’s"),
        ("de-AT", "\"Wie geht's, 'du'?\"", "„Wie geht’s, ‚du‘?“"),
        ("FR", '"C\'est ça"', "«\xa0C’est ça\xa0»"),
        ("fr", 'l\'"ami"', "l’«\xa0ami\xa0»"),
        ("unknown", '("a")', "(“a”)"),
    ],
)
def test_quotes_follow_the_language(language, text, expected):
    assert get_plain_text(parse_prose(text, language)) == expected


@given(st.text("ab1 *_:\n", max_size=30))
def test_only_delimiters_are_removed(text):
    without_delimiters = str.maketrans("", "", "*_")
    assert get_plain_text(parse_prose(text)).translate(without_delimiters) == text.translate(without_delimiters)
