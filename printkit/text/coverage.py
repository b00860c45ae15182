"""Reports the characters that no font has, and the installed fonts that a document uses."""

from collections.abc import Iterable, Sequence
from pathlib import PurePath

from printkit.core.diagnostics import Diagnostic, InputError, SourceLocation, mark_option
from printkit.display.fonts import Font, get_installed_fonts
from printkit.display.items import DisplayItem, GlyphRun, GroupItem
from printkit.formats.characters import describe_character, is_private_use
from printkit.formats.font_files import get_family_name
from printkit.formats.suffixes import SPREADSHEET_SUFFIXES
from printkit.runtime.dependencies import record_dependencies
from printkit.text.shaping import TextSegment

_CONTEXT_LENGTH = 24  # characters on each side


def validate_glyph_coverage(segments: Sequence[TextSegment], location: SourceLocation) -> None:
    """Raise InputError at `location` with a diagnostic for each character of `segments` that no font has."""
    missing_characters = [
        character
        for text, resolved, _ in segments
        for character in resolved.shaper.selector.find_missing_characters(text)
    ]
    if missing_characters:
        text = "".join(segment.text for segment in segments)
        raise InputError(
            *(_create_diagnostic(character, text, location) for character in dict.fromkeys(missing_characters))
        )


def _create_diagnostic(character: str, text: str, location: SourceLocation) -> Diagnostic:
    index = text.index(character)
    start, end = max(0, index - _CONTEXT_LENGTH), index + 1 + _CONTEXT_LENGTH
    before, after = text[start:index], text[index + 1 : end]
    before = "…" + before.split(" ", 1)[-1] if start else before
    after = after.rsplit(" ", 1)[0] + "…" if end < len(text) else after
    context = "".join(
        item if item.isprintable() else " " if item.isspace() else "□" for item in before + character + after
    )
    message = f"No font has the character {describe_character(character)}, in “{context}”."
    return Diagnostic(message, location, _format_hint(character, location), code="missing-glyph", subject=character)


def _format_hint(character: str, location: SourceLocation) -> str:
    suffix, option = PurePath(location.file).suffix.lower(), mark_option("fallback")
    removal = "Remove it from the cell" if location.cell or suffix in SPREADSHEET_SUFFIXES else "Remove it"
    if suffix in (".md", ".markdown"):
        option += ", or “fallback” in the front matter,"
    if is_private_use(character):
        return f"It belongs to one particular icon font. {removal}, or set {option} to that font's file."
    return f"{removal}, install a font that has it, or set {option} to such a font's file."


def note_installed_fonts(items: Iterable[DisplayItem]) -> list[Diagnostic]:
    """Return a note for each family of installed fonts that `items` use, and record their files as dependencies."""
    fonts: dict[Font, None] = {}
    pending = list(items) if get_installed_fonts() else []
    while pending:
        item = pending.pop()
        if type(item) is GroupItem:
            pending += item.items
        elif type(item) is GlyphRun and item.words and item.words[0].font.is_installed:
            fonts[item.words[0].font] = None
    record_dependencies(font.path for font in fonts)
    hint = f"To get the same result on another computer, set {mark_option('fallback')} to a font file."
    return [
        Diagnostic(
            f"Characters that the bundled fonts lack are set in “{name}”, which is installed on this computer.",
            hint=hint,
            severity="note",
            code="installed-font",
        )
        for name in sorted({get_family_name(font.face) for font in fonts})
    ]
