import shutil

import numpy as np
import pytest

from printkit.core.diagnostics import InputError
from printkit.core.units import MM
from printkit.runtime.files import BUNDLED_DIRECTORY
from tests.support.font_builder import write_box_font
from tests.support.typesetting import typeset_book

PLAYFAIR = BUNDLED_DIRECTORY / "fonts" / "playfair-display"
JAPANESE = "隊商は夜明けに出発する。「山を見て進め」と言う、"


@pytest.mark.parametrize("name", ["boxes.ttf", "boxes.otf"])
def test_font_file_is_used_with_theme_fallback(tmp_path, name):
    write_box_font(tmp_path / name, "abc ")
    extracted = typeset_book(tmp_path, "abc xyz", font=name)
    assert extracted.find_last_word("abc").font == "Boxes" and "Garamond" in extracted.find_last_word("xyz").font
    assert extracted.find_last_word("abc").right - extracted.find_last_word("abc").left == pytest.approx(
        1.45 * 10.5, abs=0.1
    )


def test_variable_font_supplies_bold_instance(tmp_path):
    write_box_font(tmp_path / "boxes.ttf", "abc ", variable=True)
    extracted = typeset_book(tmp_path, "aaa **bbb**", font="boxes.ttf")
    regular, bold = (
        word.right - word.left for word in (extracted.find_last_word("aaa"), extracted.find_last_word("bbb"))
    )
    assert bold - regular == pytest.approx(0.6 * 10.5, abs=0.1)


def test_family_files_are_found_beside_regular_file(tmp_path):
    shutil.copytree(PLAYFAIR, tmp_path / "type")
    extracted = typeset_book(
        tmp_path, "plain *sloped* **heavy** ***both***", font="type/PlayfairDisplay_400Regular.ttf"
    )
    faces = [extracted.find_last_word(text).font.split("-")[1] for text in ("plain", "sloped", "heavy", "both")]
    assert faces == ["Regular", "Italic", "Bold", "BoldItalic"]


def test_single_font_file_gets_synthetic_bold_and_italic(tmp_path):
    shutil.copy(PLAYFAIR / "PlayfairDisplay_400Regular.ttf", tmp_path / "lone.ttf")

    def measure_stem(markdown):
        extracted = typeset_book(tmp_path, markdown, font="lone.ttf")
        assert extracted.lines[-1].text == "I"
        rows = np.asarray(extracted.document[1].render(scale=8, crop=(0, 520, 340, 0), grayscale=True).to_pil()) < 128
        rows = rows[rows.any(axis=1)]
        return rows.sum(), rows[1].argmax() - rows[-2].argmax()

    (plain, regular_slant), (bold, _), (_, italic_slant) = measure_stem("I"), measure_stem("**I**"), measure_stem("*I*")
    assert bold > 1.2 * plain and italic_slant > regular_slant + 6


def test_japanese_uses_fallback_font_and_its_line_breaking_rules(tmp_path):
    write_box_font(tmp_path / "boxes.otf", JAPANESE, 1000)
    extracted = typeset_book(tmp_path, "\n".join([JAPANESE] * 12), language="ja", fallback="boxes.otf")
    lines = [line for line in extracted.lines if line.page == 2]
    assert "".join(line.text for line in lines) == JAPANESE * 12
    assert not any(line.text[0] in "。、」" or line.text[-1] == "「" for line in lines)
    assert [line.right for line in lines[:-1]] == pytest.approx([134.5 * MM] * (len(lines) - 1), abs=1)


def test_greek_word_uses_one_font(tmp_path):
    fonts = typeset_book(tmp_path, "γράμματα", theme="modern").pdf.pages[1]
    used = set()
    fonts.extract_text(visitor_text=lambda text, _, __, font, ___: "μ" in text and used.add(font["/BaseFont"]))
    assert len(used) == 1 and "Garamond" in used.pop()


@pytest.mark.parametrize(
    ("front_matter", "text", "message"),
    [
        ({}, "\ue123", r"book\.md:5: No font has the character \(U\+E123\).*fallback"),
        ({"font": "Times New Roman"}, "a", r"book\.md:4: font: There is no font “Times New Roman”"),
        ({"font": "lost.ttf"}, "a", "There is no file “lost.ttf”"),
        ({"font": "junk.ttf"}, "a", r"junk\.ttf: This is not a font file"),
        ({"font": "../../junk.ttf"}, "a", "leads outside"),
    ],
)
def test_invalid_font_is_rejected(tmp_path, front_matter, text, message):
    (tmp_path / "junk.ttf").write_text("junk")
    with pytest.raises(InputError, match=message):
        typeset_book(tmp_path, text, **front_matter)


def test_truncated_font_is_rejected(tmp_path):
    content = (
        BUNDLED_DIRECTORY / "fonts" / "atkinson-hyperlegible-next" / "AtkinsonHyperlegibleNext_400Regular.ttf"
    ).read_bytes()
    (tmp_path / "own.ttf").write_bytes(content[: len(content) * 2 // 3])
    with pytest.raises(InputError, match=r"own\.ttf: This font file is truncated"):
        typeset_book(tmp_path, "Words.", font="own.ttf")
