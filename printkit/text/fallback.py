"""Selects a font for each character: the style's fonts, then the bundled fallbacks, then an installed font."""

import unicodedata
from collections.abc import Iterator
from contextlib import suppress
from itertools import groupby

import uharfbuzz as hb

from printkit.core.diagnostics import InputError, create_input_error
from printkit.display.fonts import Font, load_font
from printkit.formats.characters import (
    describe_character,
    is_blank_character,
    is_private_use,
    remove_invisible_characters,
)
from printkit.formats.font_files import (
    EMOJI_FONT_PATH,
    FontFile,
    list_bundled_fallbacks,
    open_face,
    rank_installed_fonts,
)
from printkit.runtime.session import cache_in_session
from printkit.text.families import load_instance

_EMOJI_PRESENTATION_SELECTOR = "\ufe0f"
_NON_BREAKING_HYPHEN = "\u2011"  # HarfBuzz substitutes the ordinary one


def _covers_text(font: Font, text: str) -> bool:
    return all(
        font.has_character(character) or is_blank_character(character) or character == _NON_BREAKING_HYPHEN
        for character in text
    )


class FontSelector:
    """Chooses among `fonts`, and beyond them among the fonts that suit `language` and `is_bold`."""

    def __init__(self, fonts: tuple[Font, ...], language: str, is_bold: bool) -> None:
        self.fonts = fonts
        self.primary_characters: set[str] = set()  # known to be in the first font
        self._covered_characters: set[str] = set()  # known to be in some font, or invisible
        self._language, self._is_bold = language, is_bold

    def find_missing_characters(self, text: str) -> list[str]:
        """Return the distinct characters of `text` that no font has."""
        if self._covered_characters.issuperset(text):
            return []
        new_characters = [character for character in dict.fromkeys(text) if character not in self._covered_characters]
        visible_characters = remove_invisible_characters("".join(new_characters)).replace("\n", "")
        missing_characters = [character for character in visible_characters if not self._find_font(character)]
        self._covered_characters.update(set(new_characters).difference(missing_characters))
        return missing_characters

    def split_by_font(self, text: str) -> list[tuple[Font, str]]:
        """Return the visible characters of `text` as runs that each have one font."""
        pairs = [pair for cluster in unicodedata.iter_graphemes(text) for pair in self._assign_fonts(str(cluster))]
        runs = [(font, "".join(part for _, part in group)) for font, group in groupby(pairs, lambda pair: pair[0])]
        # A Latin font may have one letter of another alphabet, such as μ. A word in that alphabet uses a single font.
        letter_fonts = {font for font, part in runs if any(map(str.isalpha, part))}
        visible_text = "".join(part for _, part in runs)
        if len(letter_fonts) > 1 and not any(letter.isascii() and letter.isalpha() for letter in visible_text):
            candidates = (*self.fonts, *(font for font, _ in runs))
            if font := next((font for font in candidates if _covers_text(font, visible_text)), None):
                return [(font, visible_text)]
        return runs

    def _assign_fonts(self, cluster: str) -> list[tuple[Font, str]]:
        """A grapheme cluster keeps one font if any has all of it, so that marks attach and emoji sequences join."""
        if not (text := remove_invisible_characters(cluster)):
            return []
        if len(cluster) > 1 and (_EMOJI_PRESENTATION_SELECTOR in cluster or unicodedata.extended_pictographic(text[0])):
            emoji_font = load_font(EMOJI_FONT_PATH)
            if len(text) > 1 and _covers_text(emoji_font, text):
                return [(emoji_font, text)]
        if len(text) > 1 and (font := next((font for font in self._iter_bundled() if _covers_text(font, text)), None)):
            return [(font, text)]
        pairs = []
        for character in text:
            if not (font := self._find_font(character)):
                raise create_input_error(format_missing_character(character), code="missing-glyph")
            pairs.append((font, character))
        return pairs

    def _iter_bundled(self) -> Iterator[Font]:
        yield from self.fonts
        for file in list_bundled_fallbacks(is_bold=self._is_bold):
            yield load_font(file.path)

    def _find_font(self, character: str) -> Font | None:
        if character in self.primary_characters:
            return self.fonts[0]
        if _covers_text(self.fonts[0], character):
            self.primary_characters.add(character)
            return self.fonts[0]
        return _find_fallback_font(self, character)

    def search_fallbacks(self, character: str) -> Font | None:
        """Return the first font that has `character`, or None."""
        if font := next((font for font in self._iter_bundled() if _covers_text(font, character)), None):
            return font
        if is_private_use(character) or unicodedata.category(character) in ("Cc", "Cs") or character == "\ufffd":
            return None
        for file in _rank_installed_files(self._language, self._is_bold):
            if _open_installed_font(file).get_nominal_glyph(ord(character)):
                with suppress(InputError):  # a damaged installed font is not the user's input
                    return load_instance(file, is_bold=self._is_bold, is_installed=True)
        return None


_find_fallback_font = cache_in_session(max_entries=100_000)(FontSelector.search_fallbacks)


@cache_in_session(max_entries=64)
def _rank_installed_files(language: str, is_bold: bool) -> list[FontFile]:
    return [font.file for font in rank_installed_fonts(language, is_bold=is_bold)]


@cache_in_session(max_entries=4096)
def _open_installed_font(file: FontFile) -> hb.Font:
    return hb.Font(open_face(file))


def format_missing_character(character: str) -> str:
    """Return the sentence that reports that no font has `character`."""
    return f"No font has the character {describe_character(character)}."
