"""Embeds fonts as HarfBuzz subsets, each a Type 0 font with a ToUnicode map."""

import re
import struct
import zlib
from collections.abc import Sequence
from hashlib import sha256
from itertools import batched
from typing import Any, NamedTuple

import uharfbuzz as hb

from printkit.core.diagnostics import SourceLocation, create_input_error
from printkit.display.fonts import EM, Font
from printkit.display.outlines import get_glyph_outline
from printkit.pdf.document_canvas import DocumentCanvas
from printkit.pdf.syntax import compress_content, encode_utf16_hex, format_numbers
from printkit.render.glyph_encoding import CodeTable
from printkit.runtime.session import cache_in_session

_SYSTEM_INFO = "/CIDSystemInfo<</Registry(Adobe)/Ordering(Identity)/Supplement 0>>"
_UNUSED_TABLES = (b"GSUB", b"GPOS", b"GDEF", b"BASE", b"MATH", b"STAT", b"COLR", b"CPAL", b"vhea", b"vmtx")
_MAX_CMAP_BLOCK_SIZE = 100
_HEAD_BOUNDS_OFFSET = 36
_SYMBOLIC_FLAG, _ITALIC_FLAG = 4, 64


class _FontSubset(NamedTuple):
    compressed_program: bytes
    program_length: int
    glyph_ids: dict[int, int]  # in the subset, by id in the font


def embed_font(
    canvas: DocumentCanvas, font: Font, tables: Sequence[CodeTable], *, keep_cmap: bool = False
) -> list[str]:
    """Add `font` to `canvas`, and return a reference for each of `tables`. A form field's font needs `keep_cmap`.

    Tables that agree share a font dictionary, and all share one font program.
    """
    merged_tables: list[CodeTable] = []
    indexes = [_merge_table(table, merged_tables) for table in tables]
    characters = [character for table in merged_tables for character in table.values()]
    code_points = frozenset(ord(text) for _, text, _ in characters if keep_cmap)
    subset = _subset_font(font, frozenset(glyph_id for glyph_id, _, _ in characters), code_points)
    name, is_truetype = _format_subset_name(font, subset), "glyf" in font.face.table_tags
    if is_truetype:
        program = f"/FontFile2 {canvas.add_stream(subset.compressed_program, f'/Length1 {subset.program_length}')}"
    else:
        program = f"/FontFile3 {canvas.add_stream(subset.compressed_program, '/Subtype/CIDFontType0C')}"
    descriptor = canvas.add_object(f"<</Type/FontDescriptor/FontName/{name}{_format_metrics(font)}{program}>>")

    def add_font_dictionary(table: CodeTable) -> str:
        subtype = "/CIDFontType0"
        if is_truetype:
            subtype = f"/CIDFontType2/CIDToGIDMap {canvas.add_stream(_create_glyph_map(table, subset))}"
        widths = "".join(f"{code}[{width}]" for code, (_, _, width) in table.items())
        descendant = canvas.add_object(
            f"<</Type/Font/Subtype{subtype}/W[{widths}]/BaseFont/{name}{_SYSTEM_INFO}/FontDescriptor {descriptor}>>"
        )
        to_unicode = canvas.add_stream(_create_unicode_map(table))
        entries = f"/Encoding/Identity-H/DescendantFonts[{descendant}]/ToUnicode {to_unicode}"
        return canvas.add_object(f"<</Type/Font/Subtype/Type0/BaseFont/{name}{entries}>>")

    references = [add_font_dictionary(dict(sorted(table.items()))) for table in merged_tables]
    return [references[index] for index in indexes]


def _merge_table(table: CodeTable, merged_tables: list[CodeTable]) -> int:
    """Add `table` to the first of `merged_tables` that it agrees with, or else append it, and return that index."""
    for index, merged in enumerate(merged_tables):
        if all(code not in merged for code, _ in table.items() - merged.items()):
            merged.update(table)
            return index
    merged_tables.append(dict(table))
    return len(merged_tables) - 1


@cache_in_session(max_entries=64)
def _subset_font(font: Font, glyph_ids: frozenset[int], code_points: frozenset[int]) -> _FontSubset:
    location, is_truetype = SourceLocation(str(font.path)), "glyf" in font.face.table_tags
    if "COLR" in font.face.table_tags and any(_is_color_only(font, glyph_id) for glyph_id in glyph_ids):
        message = "This font has colour glyphs, which printkit cannot embed."
        raise create_input_error(message, location, "Use a one-colour font.", code="unsupported-font")
    embedding_error = create_input_error(
        "This font cannot be embedded in a PDF.", location, "Use an outline font.", code="unsupported-font"
    )
    try:
        plan = hb.SubsetPlan(font.face, _create_subset_input(font, glyph_ids, code_points))
        face = plan.execute()
    except (RuntimeError, MemoryError) as error:
        raise embedding_error from error
    program = face.blob.data if is_truetype else face.reference_table("CFF ").data
    if not program:
        raise embedding_error
    return _FontSubset(zlib.compress(program), len(program), dict(plan.old_to_new_glyph_mapping.items()))


def _create_subset_input(font: Font, glyph_ids: frozenset[int], code_points: frozenset[int]) -> Any:
    subset_input, flags = hb.SubsetInput(), hb.SubsetFlags
    subset_input.glyph_set.update(glyph_ids)
    subset_input.unicode_set.update(code_points)
    subset_input.drop_table_tag_set.update(int.from_bytes(tag) for tag in _UNUSED_TABLES)
    subset_input.flags = flags.NO_HINTING | flags.NO_LAYOUT_CLOSURE | flags.DOWNGRADE_CFF2 | flags.CFF_IDENTITY_CHARSET
    # A CFF font has no CIDToGIDMap, and programs that fill in forms ignore one.
    if code_points or "glyf" not in font.face.table_tags:
        subset_input.flags |= flags.RETAIN_GIDS
    if font.face.has_var_data:
        subset_input.pin_all_axes_to_default(font.face)
        for axis, value in font.axes:
            subset_input.pin_axis_location(font.face, axis, value)
    return subset_input


def _is_color_only(font: Font, glyph_id: int) -> bool:
    has_color = font.face.get_glyph_color_layers(glyph_id) or font.face.glyph_has_color_paint(glyph_id)
    return bool(has_color) and not get_glyph_outline(font, glyph_id)


def _format_subset_name(font: Font, subset: _FontSubset) -> str:
    tag = "".join(chr(ord("A") + byte % 26) for byte in sha256(subset.compressed_program).digest()[:6])
    name = font.face.get_name(hb.OTNameIdPredefined.POSTSCRIPT_NAME) or ""
    return f"{tag}+{re.sub(r'[^A-Za-z0-9-]', '', name)[:63] or 'Font'}"


def _format_metrics(font: Font) -> str:
    head_table = font.face.reference_table("head").data
    bounds = [edge * EM / font.face.upem for edge in struct.unpack_from(">4h", head_table, _HEAD_BOUNDS_OFFSET)]
    extents = font.hb_font.get_font_extents("ltr")
    cap_height = font.hb_font.get_metric_position_with_fallback(hb.OTMetricsTag.CAP_HEIGHT)
    slant = font.hb_font.get_style_value(hb.StyleTag.SLANT_ANGLE)
    flags = _SYMBOLIC_FLAG | _ITALIC_FLAG if slant else _SYMBOLIC_FLAG
    return (
        f"/Flags {flags}/FontBBox[{format_numbers(bounds, 1)}]/ItalicAngle {slant:.1f}/StemV 80"
        f"/Ascent {extents.ascender}/Descent {extents.descender}/CapHeight {cap_height}"
    )


def _create_glyph_map(characters: CodeTable, subset: _FontSubset) -> bytes:
    table = bytearray(2 * (max(characters, default=0) + 1))
    for code, (glyph_id, _, _) in characters.items():
        struct.pack_into(">H", table, 2 * code, subset.glyph_ids[glyph_id])
    return zlib.compress(table)


def _create_unicode_map(characters: CodeTable) -> bytes:
    lines = [
        "/CIDInit /ProcSet findresource begin\n12 dict begin\nbegincmap",
        "/CIDSystemInfo << /Registry (Adobe) /Ordering (UCS) /Supplement 0 >> def",
        "/CMapName /Adobe-Identity-UCS def\n/CMapType 2 def",
        "1 begincodespacerange\n<0000> <ffff>\nendcodespacerange",
    ]
    mappings = [f"<{code:04x}> <{encode_utf16_hex(text)}>" for code, (_, text, _) in characters.items()]
    for block in batched(mappings, _MAX_CMAP_BLOCK_SIZE, strict=False):
        lines += f"{len(block)} beginbfchar", *block, "endbfchar"
    return compress_content("\n".join([*lines, "endcmap\nCMapName currentdict /CMap defineresource pop\nend\nend"]))
