"""Classifies the characters by direction and by their need for a glyph, and names them in messages."""

import re
import unicodedata

RIGHT_TO_LEFT_RANGES = "\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc\U00010800-\U00010fff\U0001e800-\U0001efff"
RIGHT_TO_LEFT_CHARACTER = re.compile(f"[{RIGHT_TO_LEFT_RANGES}]")
# Format characters and placeholders that print nothing. The joiners stay, because they affect shaping.
_INVISIBLE = re.compile(
    "[\u00ad\u034f\u061c\u180b-\u180f\u200b\u200e\u200f\u202a-\u202e\u2060-\u206f\ufe00-\ufe0f\ufeff\ufff9-\ufffc"
    "\U0001bca0-\U0001bca3\U0001d173-\U0001d17a\U000e0000-\U000e0fff]"
)


def remove_invisible_characters(text: str) -> str:
    """Return `text` without the format characters that print nothing."""
    return _INVISIBLE.sub("", text)


def is_blank_character(character: str) -> bool:
    """Return whether `character` is a space or a joiner, which HarfBuzz synthesizes for any font."""
    return unicodedata.category(character) == "Zs" or character in "\u200c\u200d"


def is_private_use(character: str) -> bool:
    """Return whether `character` has a different meaning in each font, so that no installed font may supply it."""
    return unicodedata.category(character) == "Co"


def describe_character(character: str) -> str:
    """Return `character`, if it is printable, with its code point and name."""
    name = f"U+{ord(character):04X} {unicodedata.name(character, '')}".strip()
    return f"“{character}” ({name})" if character.isprintable() else f"({name})"
