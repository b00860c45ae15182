"""Fonts, and words shaped in them by HarfBuzz. Metrics are in thousandths of the font size."""

import struct
from pathlib import Path
from typing import Any, NamedTuple

import uharfbuzz as hb

from printkit.core.diagnostics import SourceLocation, create_input_error
from printkit.formats.font_files import FontFile, open_face
from printkit.runtime.session import cache_in_session

EM = 1000

type VariationAxes = tuple[tuple[str, float], ...]


class Font:
    """The face `face_index` of the file `path`, at the values `axes`. `is_installed` marks a last-resort font."""

    def __init__(self, path: Path, axes: VariationAxes, face_index: int, is_installed: bool) -> None:
        self.path = path
        self.axes = axes
        self.face_index = face_index
        self.is_installed = is_installed
        self.face = open_face(FontFile(path, face_index))
        location = SourceLocation(str(path))
        if not self.face.glyph_count:
            hint = "Use a .ttf or .otf file."
            raise create_input_error("This is not a font file.", location, hint, code="unsupported-format")
        if _is_truncated(path):
            hint = "Download or copy it again."
            raise create_input_error("This font file is truncated.", location, hint, code="corrupt-file")
        self.hb_font = hb.Font(self.face)
        self.hb_font.scale = (EM, EM)
        self.hb_font.set_variations(dict(axes))
        narrow_glyph, wide_glyph = (self.hb_font.get_nominal_glyph(ord(letter)) or 0 for letter in "im")
        get_advance = self.hb_font.get_glyph_h_advance
        self.is_monospaced = bool(narrow_glyph) and get_advance(narrow_glyph) == get_advance(wide_glyph)

    def __reduce__(self) -> tuple[Any, ...]:
        """Unpickle as the receiving session's font for the same file."""
        return load_font, (self.path, self.axes, self.face_index, self.is_installed)

    @property
    def weight(self) -> float:
        """The weight, where 400 is regular and 700 is bold."""
        return float(self.hb_font.get_style_value(hb.StyleTag.WEIGHT))

    def has_character(self, character: str) -> bool:
        """Return whether the font has a glyph for `character`."""
        return bool(self.hb_font.get_nominal_glyph(ord(character)))


def _is_truncated(path: Path) -> bool:
    """HarfBuzz would draw the missing glyphs as blanks."""
    with path.open("rb") as stream:
        signature, first_face_offset = struct.unpack(">4s8xI", stream.read(16))
        stream.seek(first_face_offset if signature == b"ttcf" else 0)
        (table_count,) = struct.unpack(">4xH6x", stream.read(12))
        tables = struct.iter_unpack(">8xII", stream.read(16 * table_count))
    return any(offset + length > path.stat().st_size for offset, length in tables)


def load_font(path: Path, axes: VariationAxes = (), face_index: int = 0, is_installed: bool = False) -> Font:
    """Return the session's Font for `path`, `axes`, `face_index` and `is_installed`."""
    return _load_font(path, axes, face_index, is_installed, path.stat().st_mtime_ns)


@cache_in_session(max_entries=1024)
def _load_font(path: Path, axes: VariationAxes, face_index: int, is_installed: bool, _modification_time: int) -> Font:
    if is_installed:
        get_installed_fonts().add(path)
    return Font(path, axes, face_index, is_installed)


@cache_in_session(max_entries=1)
def get_installed_fonts() -> set[Path]:
    """Return the paths of the last-resort fonts that the session has loaded."""
    return set()


class Glyph(NamedTuple):
    """A positioned glyph."""

    id: int
    text: str  # what copying it gives; empty for all but one glyph of a cluster
    advance: int  # with kerning and tracking
    x_offset: int = 0
    y_offset: int = 0  # upward


class ShapedWord:
    """The `glyphs` of `text` in one `font`, from left to right. Instances are shared, so they hash by identity."""

    __slots__ = ("font", "glyphs", "text", "width")

    def __init__(self, text: str, font: Font, glyphs: tuple[Glyph, ...], width: int) -> None:
        self.text = text
        self.font = font
        self.glyphs = glyphs
        self.width = width

    def __reduce__(self) -> tuple[Any, ...]:
        return ShapedWord, (self.text, self.font, self.glyphs, self.width)
