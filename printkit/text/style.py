"""The text style, which an element inherits from its parent."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, NamedTuple

from printkit.core.converters import Length
from printkit.display.fonts import Font
from printkit.display.items import Color
from printkit.runtime.session import cache_in_session

MIN_FONT_SIZE = 7.0  # points
SHRINK_STEP = 0.025
_SUPERSCRIPT_MIN_SIZE_FACTOR = 0.7

type StyleOverrides = tuple[tuple[str, Any], ...]

# The keys of StyleOverrides, and the field that each one sets. Most are also the names of a layout's text options.
_FIELD_BY_KEY = {
    "font": "font",
    "size": "size",
    "leading": "leading",
    "colour": "colour",
    "bold": "bold",
    "italic": "italic",
    "caps": "caps",
    "figures": "figures",
    "tracking": "tracking",
    "align": "align",
    "hyphenate": "hyphenate",
    "language": "language",
    "indent": "indent",
    "underline": "underline",
    "strike": "strike",
    "rise": "rise",
    "shrink": "min_scale",
    "reflow": "reflow",
    "smallest": "min_size",
    "fallback": "fallback",
    "scale": "scale",
    "list_depth": "list_depth",
    "is_right_to_left": "is_right_to_left",
}


class FontFamily(NamedTuple):
    """Four faces, and the indexes of those whose italic or bold must be synthesized."""

    regular: Font
    italic: Font
    bold: Font
    bold_italic: Font
    synthetic_italic_indexes: tuple[int, ...] = ()
    synthetic_bold_indexes: tuple[int, ...] = ()

    @property
    def faces(self) -> tuple[Font, Font, Font, Font]:
        """The faces, in the order of `get_face_index`."""
        return self.regular, self.italic, self.bold, self.bold_italic


def get_face_index(*, is_bold: bool, is_italic: bool) -> int:
    """Return the index in FontFamily.faces of the face for `is_bold` and `is_italic`."""
    return (2 if is_bold else 0) + (1 if is_italic else 0)


@dataclass(frozen=True, eq=False)
class TextStyle:
    """Text properties. Equal derivations return the same object, so a style is a cheap cache key."""

    font: FontFamily | None = None
    fallback: tuple[FontFamily, ...] = ()
    size: float = 10.0
    leading: float = 1.25
    colour: Color = (0, 0, 0)
    bold: bool = False
    italic: bool = False
    caps: str = "none"
    figures: str = "plain"
    tracking: float = 0.0
    align: str = "left"
    hyphenate: bool = False
    language: str = "en"
    indent: Length = Length()  # noqa: RUF009 (immutable)
    underline: bool = False
    strike: bool = False
    rise: float = 0.0
    reflow: bool = False
    min_scale: float = 0.8
    scale: float = 1.0
    min_size: float = MIN_FONT_SIZE
    list_depth: int = 0
    is_right_to_left: bool = False  # the document's direction: its pages are mirrored after layout

    @cached_property
    def font_size(self) -> float:
        """The printed size. Only superscripts and subscripts may be below `min_size`, and not in large print."""
        may_be_smaller = self.rise and self.min_size <= MIN_FONT_SIZE
        return max(self.size * self.scale, self.min_size * (_SUPERSCRIPT_MIN_SIZE_FACTOR if may_be_smaller else 1))

    @property
    def line_height(self) -> float:
        """The distance between baselines."""
        return self.font_size * self.leading

    def derive(self, overrides: StyleOverrides) -> TextStyle:
        """Return this style with `overrides` applied."""
        return _derive_style(self, overrides) if overrides else self

    def get_shrink_steps(self) -> list[TextStyle]:
        """Return this style, and then smaller ones down to `min_scale`."""
        return _list_shrink_steps(self)


@cache_in_session(max_entries=50_000)
def _derive_style(style: TextStyle, overrides: StyleOverrides) -> TextStyle:
    values = {_FIELD_BY_KEY[key]: value for key, value in overrides}
    if "size" in values:
        em = max(style.size, style.min_size)  # so that headings stay larger than body text in large print
        values["size"] = values["size"].resolve(em, em)
    if values.get("italic") == "opposite":
        values["italic"] = not style.italic
    return replace(style, **values)


@cache_in_session(max_entries=4096)
def _list_shrink_steps(style: TextStyle) -> list[TextStyle]:
    step_count = max(0, round((style.scale - style.min_scale) / SHRINK_STEP))
    return [style, *(style.derive((("scale", style.scale - SHRINK_STEP * step),)) for step in range(1, step_count + 1))]


DEFAULT_TEXT_STYLE = TextStyle()
