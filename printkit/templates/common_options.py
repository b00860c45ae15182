"""The options that every element takes. A test compares them with docs/layouts.md."""

from typing import Any

from printkit.core.converters import (
    Converter,
    convert_boolean,
    convert_edges,
    convert_font_size,
    convert_length,
    convert_lengths,
    convert_number,
    convert_text,
    create_choice_converter,
    create_effect_converter,
    create_multi_choice_converter,
    create_range_converter,
)
from printkit.core.diagnostics import SourceLocation


def _convert_italic(value: Any, location: SourceLocation) -> bool | str:
    return "opposite" if value == "opposite" else convert_boolean(value, location)


type ConverterTable = dict[str, Converter]

_convert_count = create_range_converter(1, 100, integer=True)
SIDES = ("top", "right", "bottom", "left")

# Children inherit these options.
TEXT_OPTIONS: ConverterTable = {
    "font": convert_text,
    "size": convert_font_size,
    "leading": create_range_converter(0.7, 5),
    "colour": convert_text,
    "bold": convert_boolean,
    "italic": _convert_italic,
    "caps": create_choice_converter("none", "small", "all-small", "upper"),
    "figures": create_choice_converter("plain", "old", "lining", "tabular"),
    "tracking": create_range_converter(-100, 1000),
    "align": create_choice_converter("left", "centre", "right", "justify"),
    "hyphenate": convert_boolean,
    "language": convert_text,
    "indent": convert_length,
    "underline": convert_boolean,
    "strike": convert_boolean,
    "rise": create_range_converter(-1, 1),
    "shrink": create_range_converter(0.2, 1),
    "reflow": convert_boolean,
}

BOX_OPTIONS: ConverterTable = {
    "style": convert_text,
    "width": convert_length,
    "height": convert_length,
    "grow": create_range_converter(0, 1000),
    "padding": convert_edges,
    "before": convert_length,
    "after": convert_length,
    "place": create_choice_converter("left", "centre", "right"),
    "valign": create_choice_converter("top", "middle", "bottom"),
    "fill": convert_text,
    "border": convert_length,
    "border-colour": convert_text,
    "sides": create_multi_choice_converter(*SIDES),
    "radius": convert_length,
    "double": convert_length,
    "dash": convert_lengths,
    "x": convert_length,
    "y": convert_length,
    "anchor": create_multi_choice_converter(*SIDES, "centre"),
    "rotate": convert_number,
    "name": convert_text,
    "keep": create_choice_converter("no", "together", "with-next"),
    "span": convert_boolean,
    "float": create_choice_converter("left", "right"),
    "id": convert_text,
    "title": convert_text,
    "level": create_range_converter(0, 6, integer=True),
    "link": convert_text,
    "decoration": convert_boolean,
    "opacity": create_range_converter(0, 1),
    "text-outline": create_effect_converter(1, 1, "0.5pt white"),
    "text-shadow": create_effect_converter(2, 3, "1pt 1pt 2pt black"),
}

CELL_OPTIONS: ConverterTable = {"across": _convert_count, "down": _convert_count}

COMMON_OPTIONS = TEXT_OPTIONS | BOX_OPTIONS | CELL_OPTIONS
