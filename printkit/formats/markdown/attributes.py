"""Attribute lists such as `{.style #id}`, and the CSS properties that have an equivalent in print."""

import re
from collections.abc import Mapping
from typing import Any, NamedTuple

lazy from PIL import ImageColor

COLOUR_STYLE_PREFIX = "colour-"  # with six hexadecimal digits, names a style that sets that colour

_KEY_VALUE = r"""[\w-]++=(?:"[^"\n{}]*+"|[^\s"{}]++)"""
ATTRIBUTES_PATTERN = (
    rf"\{{(?P<attributes>(?::? *+(?:[.#][^\W\d][\w-]*+)|: *+{_KEY_VALUE})(?: ++(?:[.#][\w-]++|{_KEY_VALUE}))*+ *+)\}}"
)
_ATTRIBUTE = re.compile(r"""(?P<sigil>[.#])(?P<name>[\w-]+)|(?P<key>[\w-]+)=(?:"(?P<quoted>[^"]*)"|(?P<bare>\S+))""")
_CSS_DECLARATION = re.compile(r"(?<![\w-])([\w-]++)\s*+:\s*+([^;!]*+)")
_STYLE_ALIASES = frozendict(
    {"smallcaps": "small-caps", "sc": "small-caps", "read-aloud": "readaloud", "statblock": "stat-block"}
    | {"mark": "highlight", "ul": "underline"}
)
_INLINE_CSS_STYLES = (
    ("font-weight", re.compile("bold|[6-9]00"), "strong"),
    ("font-style", re.compile("italic|oblique"), "emphasis"),
    ("font-variant", re.compile("small-caps"), "small-caps"),
    ("text-decoration", re.compile("underline"), "underline"),
    ("text-decoration", re.compile("line-through"), "strike"),
    ("vertical-align", re.compile("super"), "superscript"),
    ("vertical-align", re.compile("sub"), "subscript"),
)
_ALIGNMENTS = frozendict(left="left", center="centre", right="right", justify="justify")
_MAX_TEXT_LUMA = 190  # of 255: paler text was meant for a dark background, and would vanish on paper


class AttributeList(NamedTuple):
    """The parts of an attribute list. `is_kramdown` if it starts with a colon: its classes belong to a web site."""

    ids: list[str]
    classes: list[str]
    properties: dict[str, str]  # with the declarations of `style` merged in
    is_kramdown: bool


def parse_attributes(text: str) -> AttributeList:
    """Parse `text`, an attribute list without its braces."""
    attributes = AttributeList([], [], {}, text.startswith(":"))
    for match in _ATTRIBUTE.finditer(text):
        if match["key"]:
            attributes.properties[match["key"].lower()] = match["quoted"] or match["bare"] or ""
        else:
            (attributes.ids if match["sigil"] == "#" else attributes.classes).append(match["name"])
    attributes.properties.update(parse_css(attributes.properties.get("style", "")))
    return attributes


def parse_css(declarations: str) -> dict[str, str]:
    """Return the CSS `declarations` of a `style` attribute, in lower case."""
    return {name: value.strip() for name, value in _CSS_DECLARATION.findall(declarations.lower())}


def normalize_style_name(name: str) -> str:
    """Return the theme's name for the class or style `name`."""
    return _STYLE_ALIASES.get(name.lower(), name.lower())


def get_inline_styles(properties: Mapping[str, str], *, allow_colour: bool) -> list[str]:
    """Return the style names for the CSS `properties` of a span, and for its colour if `allow_colour`."""
    styles = [style for name, pattern, style in _INLINE_CSS_STYLES if pattern.search(properties.get(name, ""))]
    if "smallcaps" in properties.get("class", "").replace("-", ""):
        styles.append("small-caps")
    if allow_colour and (colour := _parse_text_colour(properties)):
        styles.append(COLOUR_STYLE_PREFIX + colour)
    return styles


def get_block_options(properties: Mapping[str, str]) -> dict[str, Any]:
    """Return the element options for the CSS `properties` of a block."""
    options: dict[str, Any] = {}
    if alignment := _ALIGNMENTS.get(properties.get("text-align", properties.get("align", "")).lower()):
        options["align"] = alignment
    if colour := _parse_text_colour(properties):
        options["colour"] = f"#{colour}"
    styles = get_inline_styles(properties, allow_colour=False)
    return options | {name: True for style, name in (("strong", "bold"), ("emphasis", "italic")) if style in styles}


def _parse_text_colour(properties: Mapping[str, str]) -> str:
    if not (text := properties.get("color")):
        return ""
    try:
        red, green, blue = (min(channel, 255) for channel in ImageColor.getrgb(text)[:3])
    except ValueError:
        return ""
    return f"{red:02x}{green:02x}{blue:02x}" if 0.299 * red + 0.587 * green + 0.114 * blue <= _MAX_TEXT_LUMA else ""
