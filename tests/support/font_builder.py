"""Writes small font files."""

from fontTools.fontBuilder import FontBuilder
from fontTools.pens.t2CharStringPen import T2CharStringPen
from fontTools.pens.ttGlyphPen import TTGlyphPen
from fontTools.ttLib.tables.TupleVariation import TupleVariation


def write_box_font(path, characters, advance=500, variable=False, family="Boxes", fs_type=0):
    """Write a font whose glyph for each of `characters` is a box. With `variable`, the bold instance is wider."""
    truetype = path.suffix == ".ttf"
    names = {ord(character): f"g{ord(character)}" for character in characters}
    order = [".notdef", *names.values()]
    builder, outlines = FontBuilder(1000, isTTF=truetype), {}
    builder.setupGlyphOrder(order)
    builder.setupCharacterMap(names)
    for name in order:
        pen = TTGlyphPen(None) if truetype else T2CharStringPen(advance, None)
        pen.moveTo((50, 0))
        for corner in ((50, 600), (advance - 50, 600), (advance - 50, 0)):
            pen.lineTo(corner)
        pen.closePath()
        outlines[name] = pen.glyph() if truetype else pen.getCharString()
    if truetype:
        builder.setupGlyf(outlines)
    else:
        builder.setupCFF(family, {}, outlines, {})
    builder.setupHorizontalMetrics(dict.fromkeys(order, (advance, 50)))
    builder.setupHorizontalHeader(ascent=800, descent=-200)
    builder.setupNameTable({"familyName": family, "styleName": "Regular", "psName": family})
    builder.setupOS2(fsType=fs_type)
    builder.setupPost()
    if variable:
        builder.setupFvar([("wght", 400, 400, 700, "Weight")], [])
        deltas = [(0, 0), (0, 0), (200, 0), (200, 0), (0, 0), (200, 0), (0, 0), (0, 0)]
        builder.setupGvar({name: [TupleVariation({"wght": (0, 1, 1)}, deltas)] for name in order})
    builder.save(path)
