"""Finds the bundled fallback fonts and the fonts installed on the computer."""

import os
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import uharfbuzz as hb
lazy from platformdirs import site_data_dir, user_fonts_path

from printkit.runtime.files import BUNDLED_DIRECTORY
from printkit.runtime.session import cache_in_session

FONT_SUFFIXES = (".ttf", ".otf", ".ttc")
BUNDLED_FONT_DIRECTORY = BUNDLED_DIRECTORY / "fonts"
REGULAR_WEIGHT, MIN_BOLD_WEIGHT, BOLD_WEIGHT = 400, 600, 700

# Regular and bold files, in order of preference. The mathematics font is last because it also has letters.
_BUNDLED_FALLBACKS = (
    ("noto-serif-hebrew/NotoSerifHebrew_400Regular.ttf", "noto-serif-hebrew/NotoSerifHebrew_700Bold.ttf"),
    ("noto-naskh-arabic/NotoNaskhArabic_400Regular.ttf", "noto-naskh-arabic/NotoNaskhArabic_700Bold.ttf"),
    ("noto-sans-symbols-2/NotoSansSymbols2_400Regular.ttf", None),
    ("noto-sans-symbols/NotoSansSymbols_400Regular.ttf", None),
    ("noto-emoji/NotoEmoji_400Regular.ttf", None),
    ("noto-sans-math/NotoSansMath_400Regular.ttf", None),
)
EMOJI_FONT_PATH = BUNDLED_FONT_DIRECTORY / "noto-emoji/NotoEmoji_400Regular.ttf"

_OUTLINE_TABLES = frozenset(("glyf", "CFF ", "CFF2"))
_COLOR_TABLES = frozenset(("COLR", "CBDT", "sbix", "SVG "))
# Bits of the OS/2 table's fsType.
_RESTRICTED_LICENSE, _EMBEDDING_ALLOWED, _NO_SUBSETTING, _BITMAP_ONLY = 0x0002, 0x000C, 0x0100, 0x0200
# The bit of the OS/2 table's ulCodePageRange1 by which a font declares its regional forms of Han characters.
_CODE_PAGE_BITS = {"ja": 17, "zh": 18, "ko": 19, "zh-hant": 20, "zh-tw": 20, "zh-hk": 20}
# A pan-CJK collection declares every code page in each face, so only the family name gives the region.
_REGION_SUFFIXES = {17: " JP", 18: " SC", 19: " KR", 20: " TC"}


class FontFile(NamedTuple):
    """A font file, and the index of a face if the file is a collection."""

    path: Path
    face_index: int = 0


class InstalledFont(NamedTuple):
    """The properties by which an installed face is selected."""

    file: FontFile
    family_name: str
    weight: float
    is_italic: bool
    is_condensed: bool
    code_pages: int
    glyph_count: int


def list_bundled_fallbacks(*, is_bold: bool) -> list[FontFile]:
    """Return the bundled fallback fonts in order of preference, in their bold weight if `is_bold` and they have one."""
    names = (bold if is_bold and bold else regular for regular, bold in _BUNDLED_FALLBACKS)
    return [FontFile(BUNDLED_FONT_DIRECTORY / name) for name in names]


def open_face(file: FontFile) -> hb.Face:
    """Map `file` into memory. The face has no glyphs if the file is not a font."""
    return hb.Face(hb.Blob.from_file_path(str(file.path)), file.face_index)


def get_family_name(face: hb.Face) -> str:
    """Return the name that `face` shares with its bold and italic faces."""
    names = hb.OTNameIdPredefined
    return str(face.get_name(names.TYPOGRAPHIC_FAMILY) or face.get_name(names.FONT_FAMILY) or "")


def is_italic_font(hb_font: hb.Font) -> bool:
    """Return whether `hb_font` is italic or slanted."""
    return any(hb_font.get_style_value(tag) for tag in (hb.StyleTag.ITALIC, hb.StyleTag.SLANT_ANGLE))


def list_font_directories() -> tuple[Path, ...]:
    """Return the directories that PRINTKIT_FONTS names, or else the system's and the user's font directories."""
    if (directories := os.environ.get("PRINTKIT_FONTS")) is not None:
        return tuple(Path(directory) for directory in directories.split(os.pathsep) if directory)
    if sys.platform == "win32":
        system_directories = [Path(os.environ.get("WINDIR", "C:/Windows"), "Fonts")]
    elif sys.platform == "darwin":
        system_directories = [Path("/System/Library/Fonts"), Path("/Library/Fonts")]
    else:
        system_directories = [Path(name, "fonts") for name in site_data_dir(multipath=True).split(os.pathsep)]
    return *system_directories, user_fonts_path()


def list_installed_fonts() -> tuple[InstalledFont, ...]:
    """Return each installed monochrome outline face whose licence permits embedding a subset."""
    return _scan_directories(list_font_directories())


def rank_installed_fonts(language: str, *, is_bold: bool) -> list[InstalledFont]:
    """Return the installed fonts, with those best suited to `language` and `is_bold` first."""
    subtags = language.lower().replace("_", "-").split("-")
    code_page_bit = _CODE_PAGE_BITS.get("-".join(subtags[:2]), _CODE_PAGE_BITS.get(subtags[0]))
    target_weight = BOLD_WEIGHT if is_bold else REGULAR_WEIGHT

    def get_rank(font: InstalledFont) -> tuple[float, ...]:
        lacks_code_page = code_page_bit is not None and not font.code_pages >> code_page_bit & 1
        lacks_region = code_page_bit is not None and not font.family_name.endswith(_REGION_SUFFIXES[code_page_bit])
        is_unusual = font.is_italic or font.is_condensed or "Mono" in font.family_name
        # A large font first, so that one font sets a whole phrase.
        return lacks_code_page, is_unusual, abs(font.weight - target_weight), lacks_region, -font.glyph_count

    return sorted(list_installed_fonts(), key=get_rank)


def find_installed_family(name: str) -> list[InstalledFont]:
    """Return the installed faces of the family `name`, ignoring case."""
    return [font for font in list_installed_fonts() if font.family_name.casefold() == name.strip().casefold()]


@cache_in_session(max_entries=4)
def _scan_directories(directories: tuple[Path, ...]) -> tuple[InstalledFont, ...]:
    paths = sorted({path for directory in directories for path in directory.rglob("*")})
    return tuple(font for path in paths if path.suffix.lower() in FONT_SUFFIXES for font in _iter_usable_faces(path))


def _iter_usable_faces(path: Path) -> Iterator[InstalledFont]:
    if not (path.is_file() and os.access(path, os.R_OK) and path.stat().st_size):
        return
    for face_index in range(open_face(FontFile(path)).count):
        face = open_face(FontFile(path, face_index))
        os2_table, tables, name = face.reference_table("OS/2").data, set(face.table_tags), get_family_name(face)
        # The system's private fonts start with a dot, and LastResort has a placeholder for every character.
        is_private = name.startswith(".") or "lastresort" in name.replace(" ", "").lower()
        if tables & _OUTLINE_TABLES and not tables & _COLOR_TABLES and _permits_embedding(os2_table) and not is_private:
            hb_font = hb.Font(face)
            yield InstalledFont(
                file=FontFile(path, face_index),
                family_name=name,
                weight=hb_font.get_style_value(hb.StyleTag.WEIGHT),
                is_italic=is_italic_font(hb_font),
                is_condensed=hb_font.get_style_value(hb.StyleTag.WIDTH) < 100,
                code_pages=int.from_bytes(os2_table[78:82]),
                glyph_count=face.glyph_count,
            )


def _permits_embedding(os2_table: bytes) -> bool:
    flags = int.from_bytes(os2_table[8:10])
    is_restricted = flags & _RESTRICTED_LICENSE and not flags & _EMBEDDING_ALLOWED
    return not is_restricted and not flags & (_NO_SUBSETTING | _BITMAP_ONLY)
