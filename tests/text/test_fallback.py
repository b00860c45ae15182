"""Characters that the theme's fonts lack, and the font options."""

import pytest

from printkit.core.diagnostics import InputError
from printkit.runtime.session import BuildSession
from tests.support.font_builder import write_box_font
from tests.support.typesetting import ExtractedPdf, typeset_book

RESTRICTED_LICENSE = 2


@pytest.fixture(autouse=True)
def installed_fonts(tmp_path, monkeypatch):
    """The directory of the computer's only installed fonts."""
    (directory := tmp_path / "installed").mkdir()
    monkeypatch.setenv("PRINTKIT_FONTS", str(directory))
    with BuildSession().activate():
        yield directory


def read_output(tmp_path):
    return ExtractedPdf((tmp_path / "out.pdf").read_bytes())


def test_symbols_and_emoji_come_from_bundled_fonts(tmp_path):
    expected = {"⚔": "Symbols", "①": "Symbols", "∎": "Math", "⊗": "Math", "⬻": "Math", "🔥": "Emoji", "👩‍🚀": "Emoji"}
    extracted = typeset_book(tmp_path, " and ".join(expected))
    fonts = {}
    extracted.pdf.pages[1].extract_text(
        visitor_text=lambda text, _, __, font, ___: font and fonts.update({text.strip(): font["/BaseFont"]})
    )
    assert all(name in fonts[symbol] for symbol, name in expected.items()), fonts
    assert not extracted.warnings


def test_unused_fallback_fonts_are_not_embedded(tmp_path):
    assert b"Noto" not in typeset_book(tmp_path, "Plain words.").content


def test_invisible_characters_print_nothing(tmp_path):
    assert typeset_book(tmp_path, "\ufffcKeep o\u2062ne\U000e0001 watch\ufe0f.").lines[-1].text == "Keep one watch."


def test_emoji_sequence_is_not_split_between_lines(tmp_path):
    page = typeset_book(tmp_path, "👩‍🚀" * 60).pdf.pages[1]
    lines = [line.strip() for line in page.extract_text().splitlines() if "🚀" in line or "👩" in line]
    assert len(lines) > 1 and not any(line.replace("👩‍🚀", "").strip() for line in lines)


def test_installed_font_is_last_resort_and_is_named(tmp_path, installed_fonts):
    write_box_font(installed_fonts / "a.ttf", "海門x⚔", family="Locked", fs_type=RESTRICTED_LICENSE)
    write_box_font(installed_fonts / "b.otf", "海門⚔", family="Harbour")
    (installed_fonts / "damaged.ttf").write_text("junk")
    extracted = typeset_book(tmp_path, "海門 and ⚔\n\n門")
    assert extracted.find_last_word("海門").font == "Harbour" and "Noto" in extracted.find_last_word("⚔").font
    (note,) = extracted.warnings
    assert note.startswith("note:") and "“Harbour”" in note


def test_missing_character_is_reported_once_with_its_context(tmp_path, installed_fonts):
    write_box_font(installed_fonts / "a.ttf", "\ue123", family="Icons")
    with pytest.raises(InputError) as caught:
        typeset_book(tmp_path, "Open the 門 at dawn, by the \ue123.\n\nAnother 門 here.\n\n- 海")
    diagnostics = caught.value.diagnostics
    assert [(item.code, item.subject, item.location.line) for item in diagnostics] == [
        ("missing-glyph", "門", 5),
        ("missing-glyph", "\ue123", 5),
        ("missing-glyph", "海", 9),
    ]
    assert "Open the 門 at dawn" in diagnostics[0].message and "front matter" in diagnostics[0].hint


def test_missing_character_in_spreadsheet_advises_option_only(tmp_path, printkit):
    (tmp_path / "deck.csv").write_text("Name,Text\nGate,Open the 門\nWall,No 門\n", "utf-8")
    errors = printkit("cards", "deck.csv", status=1).stderr
    assert errors.count("No font has") == 1 and "--fallback" in errors and "front matter" not in errors


@pytest.mark.parametrize(
    ("command", "name", "content"),
    [
        ("booklet", "book.md", "# Gate\n\nabc 門"),
        ("cards", "deck.csv", "Name,Text\nGate,abc 門"),
        ("roll", "table.csv", "d2,Result\n1,abc 門\n2,abc 門 c"),
    ],
)
def test_font_options_apply_to_every_command(tmp_path, printkit, command, name, content):
    (tmp_path / "game").mkdir()
    (tmp_path / "game" / name).write_text(content, "utf-8")
    write_box_font(tmp_path / "text.ttf", "abc ", family="Text")
    write_box_font(tmp_path / "han.ttf", "門", family="Han")
    arguments = ["--font", "text.ttf", "--fallback", "han.ttf", "-o", "out.pdf"]
    printkit(command, f"game/{name}", *arguments)
    extracted = read_output(tmp_path)
    assert [extracted.find_last_word(text).font for text in ("abc", "門")] == ["Text", "Han"]


@pytest.mark.parametrize(("font", "expected"), [("harbour", "Harbour"), ("playfair", "PlayfairDisplay-Regular")])
def test_font_option_takes_family_name_and_overrides_front_matter(tmp_path, printkit, installed_fonts, font, expected):
    write_box_font(installed_fonts / "a.ttf", "abc ", family="Harbour")
    (tmp_path / "book.md").write_text("---\nfont: courier\n---\nabc")
    printkit("booklet", "book.md", "--font", font, "-o", "out.pdf")
    assert read_output(tmp_path).find_last_word("abc").font == expected


@pytest.mark.parametrize(("font", "fragment"), [("garamnd", "Did you mean “garamond”?"), ("lost.ttf", "no file")])
def test_unknown_font_option_is_rejected(tmp_path, printkit, font, fragment):
    (tmp_path / "book.md").write_text("abc")
    errors = printkit("booklet", "book.md", "--font", font, status=1).stderr
    assert "--font" in errors and fragment in errors
