"""Encodes shaped words as PDF strings. A font has a two-byte code for each pair of a glyph and its text."""

import re
import zlib
from collections.abc import Iterable
from itertools import chain

from printkit.core.diagnostics import SourceLocation, create_input_error
from printkit.display.fonts import EM, Font, Glyph, ShapedWord
from printkit.display.items import GlyphRun
from printkit.pdf.syntax import escape_string, format_number, format_string
from printkit.runtime.session import cache_in_session, get_session

SOFT_HYPHEN = "\u00ad"
_MAX_UNSPACED_GAP = 60  # thousandths of an em: text extraction may take a wider gap for a space
_CODE_COUNT = 0x10000
_MAX_CACHED_WORDS = 200_000
_MAX_CACHED_FONTS = 256
_MIN_SPARE_CODES = 1000
# Delimits a glyph's rise, which cannot be written until the font size is known. No byte is this character.
_RISE_DELIMITER = "\u0100"
_RISE_PATTERN = re.compile(f"{_RISE_DELIMITER}(.+?){_RISE_DELIMITER}")


# What one character code stands for: a glyph id, its text and its width. A plain tuple, which is quick to pickle.
type EncodedCharacter = tuple[int, str, int]
type CodeTable = dict[int, EncodedCharacter]


class _GlyphFragments(dict[Glyph, str]):
    """Each glyph's code, with the adjustments that position it as the shaper did."""

    def __init__(self, encoding: FontEncoding) -> None:
        self.encoding = encoding
        self.characters: dict[Glyph, EncodedCharacter] = {}
        self.ambiguous_glyphs: set[Glyph] = set()  # their codes alone would be extracted as the wrong text

    def __missing__(self, glyph: Glyph) -> str:
        character = self.characters[glyph] = self.encoding.create_character(glyph)
        code, (_, _, width) = self.encoding.assign_code(character), character
        fragment = escape_string(abs(code).to_bytes(2).decode("latin-1"))
        if glyph.y_offset:
            fragment = _RISE_DELIMITER.join(["", str(glyph.y_offset), fragment, "0", ""])
        if glyph.x_offset:
            fragment = f"){-glyph.x_offset}({fragment}"
        if kerning := width + glyph.x_offset - glyph.advance:
            fragment += f"){kerning}("
        if code < 0 or not glyph.text or glyph.advance - width > _MAX_UNSPACED_GAP:
            self.ambiguous_glyphs.add(glyph)
        self[glyph] = fragment
        return fragment


class FontEncoding(dict[ShapedWord, str]):
    """One font's codes, and each word as it is written inside the strings of a TJ array.

    With `has_exact_widths`, which PDF/UA requires, each code has the width that the font program gives its glyph.
    """

    def __init__(self, font: Font, *, has_exact_widths: bool = False) -> None:
        self.font = font
        self.codes: dict[EncodedCharacter, int] = {}  # negative if shared with the same glyph for another text
        self.is_truetype = "glyf" in font.face.table_tags
        self._can_widen_glyphs = self.is_truetype and not has_exact_widths  # a CFF glyph has only one code
        self._used_codes: set[int] = set()
        self._fragments = _GlyphFragments(self)
        space_id = font.hb_font.get_nominal_glyph(ord(" "))
        self._space_width = font.hb_font.get_glyph_h_advance(space_id) if space_id else 0
        self._space = self._fragments[Glyph(space_id, " ", self._space_width)] if space_id else ""

    def create_character(self, glyph: Glyph) -> EncodedCharacter:
        """Return the character for `glyph`. Its width includes letter spacing, so that no spaces are extracted."""
        width = self.font.hb_font.get_glyph_h_advance(glyph.id)
        is_widened = self._can_widen_glyphs and glyph.advance - width > _MAX_UNSPACED_GAP
        return glyph.id, glyph.text, glyph.advance if is_widened else width

    def assign_code(self, character: EncodedCharacter) -> int:
        """Return the code of `character`. It seldom depends on the others, so separate encodings can share a font."""
        if character not in self.codes:
            code, _, _ = character
            if not self.is_truetype:  # a CFF font's codes can only be glyph ids
                code = -code if code in self._used_codes else code
            elif code and (code in self._used_codes or self._is_variant(character)):
                code = self._find_spare_code(character)
            self._used_codes.add(code)
            self.codes[character] = code
        return self.codes[character]

    def _is_variant(self, character: EncodedCharacter) -> bool:
        """Return whether the glyph is likely to have another text or width too, as a small capital has."""
        glyph_id, text, width = character
        is_substituted = len(text) == 1 and self.font.hb_font.get_nominal_glyph(ord(text)) != glyph_id
        if text == "\u00a0" or (is_substituted and text.isupper()):
            return bool(self.font.face.glyph_count < _CODE_COUNT - _MIN_SPARE_CODES)
        return text.endswith(SOFT_HYPHEN) or width != self.font.hb_font.get_glyph_h_advance(glyph_id)

    def _find_spare_code(self, character: EncodedCharacter) -> int:
        """The search starts at a hash of `character`."""
        spare_codes = range(self.font.face.glyph_count, _CODE_COUNT)
        start = zlib.crc32(ascii(character).encode()) % max(1, len(spare_codes))
        for code in chain(spare_codes[start:], spare_codes[:start]):
            if code not in self._used_codes:
                return code
        message = f"This font needs more than the {_CODE_COUNT:,} character codes that a PDF allows."
        raise create_input_error(message, SourceLocation(str(self.font.path)), code="limit-exceeded")

    @property
    def characters(self) -> CodeTable:
        """The character that each code stands for."""
        return {code: character for character, code in self.codes.items() if code >= 0}

    def create_subset(self, words: Iterable[ShapedWord]) -> FontEncoding:
        """Return a new encoding with codes for only the `words` that this one has encoded, assigned in their order."""
        subset = FontEncoding(self.font, has_exact_widths=not self._can_widen_glyphs)
        for glyph in dict.fromkeys(chain.from_iterable([word.glyphs for word in dict.fromkeys(words)])):
            subset.assign_code(self._fragments.characters[glyph])
        return subset

    def __missing__(self, word: ShapedWord) -> str:
        fragments = self._fragments
        code = "".join([fragments[glyph] for glyph in word.glyphs])
        if fragments.ambiguous_glyphs and not fragments.ambiguous_glyphs.isdisjoint(word.glyphs):
            code = _wrap_in_actual_text("".join([glyph.text for glyph in word.glyphs]), code)
        if len(self) >= _MAX_CACHED_WORDS:
            self.clear()
        self[word] = code
        return code

    def format_run(self, run: GlyphRun, used_words: list[ShapedWord]) -> str:
        """Return the TJ operator that shows `run`, and append the words that it encodes to `used_words`."""
        words, hyphen = run.words, None
        if run.ending == "hyphen" and words[-1].glyphs:
            stem, hyphen = split_hyphen(words[-1])
            words = [*words[:-1], stem]
        used_words += words
        adjustment = self._space_width - run.space_width * EM / run.size if len(words) > 1 else 0
        separator = f"{self._space}){adjustment:.1f}(" if adjustment else self._space
        code = separator.join([self[word] for word in words])
        if hyphen:
            code += self._format_hyphen(hyphen, used_words)
        if _RISE_DELIMITER in code:
            code = _RISE_PATTERN.sub(lambda rise: f")]TJ {format_number(int(rise[1]) * run.size / EM)} Ts[(", code)
        # PDFium ignores an adjustment that precedes an empty string.
        return f"[({code}{self._space if run.ending == 'space' else ''})]TJ".replace("()", " ")

    def _format_hyphen(self, hyphen: ShapedWord, used_words: list[ShapedWord]) -> str:
        if not self.is_truetype:
            used_words.append(hyphen)
            return self[hyphen]
        # The font maps the code to a soft hyphen, but Poppler joins a word only at a plain one.
        used_words.append(soft_hyphen := _create_soft_hyphen(hyphen))
        return _wrap_in_actual_text(hyphen.text, self[soft_hyphen])


class FontEncodings(dict[Font, FontEncoding]):
    """The encoding of each font in one drawing. They come from the session, so that each word is encoded once."""

    def __init__(self, *, has_exact_widths: bool) -> None:
        self._has_exact_widths = has_exact_widths
        self._cache = get_session().get_cache(("font encodings", has_exact_widths), _MAX_CACHED_FONTS)

    def __missing__(self, font: Font) -> FontEncoding:
        if (encoding := self._cache.get_value(font)) is None:
            encoding = FontEncoding(font, has_exact_widths=self._has_exact_widths)
        self.set_encoding(encoding)
        return self[font]

    def set_encoding(self, encoding: FontEncoding) -> None:
        """Use `encoding` for its font, here and in later drawings."""
        self[encoding.font] = encoding
        self._cache.set_value(encoding.font, encoding)


def _wrap_in_actual_text(text: str, code: str) -> str:
    return f")]TJ/Span<</ActualText{format_string(text)}>>BDC[({code})]TJ EMC[("


@cache_in_session(max_entries=20_000)
def split_hyphen(word: ShapedWord) -> tuple[ShapedWord, ShapedWord]:
    """Return the hyphenated `word` without its final hyphen, and that hyphen."""
    hyphen = word.glyphs[-1]
    stem = ShapedWord(word.text[:-1], word.font, word.glyphs[:-1], word.width - hyphen.advance)
    return stem, ShapedWord(hyphen.text, word.font, (hyphen,), hyphen.advance)


@cache_in_session(max_entries=20_000)
def _create_soft_hyphen(hyphen: ShapedWord) -> ShapedWord:
    glyph = hyphen.glyphs[0]
    return ShapedWord(hyphen.text, hyphen.font, (glyph._replace(text=glyph.text[:-1] + SOFT_HYPHEN),), hyphen.width)
