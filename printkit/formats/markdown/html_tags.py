"""Applies simple HTML to the content tree. Anything that is not a known tag is text, and prints as typed."""

import re
from html import unescape
from typing import Any, NamedTuple

from printkit.core.content import Element
from printkit.formats.markdown.attributes import get_block_options, get_inline_styles, parse_css
from printkit.formats.markdown.images import ImageResolver
from printkit.formats.markdown.source import BLOCK_TAG_PATTERN
from printkit.formats.markdown.tree import OpenBlock, TreeBuilder

TAG_PATTERN = r"""<(?P<end>/?)(?P<name>[a-zA-Z][a-zA-Z0-9]*+)(?P<rest>(?:[\s/](?:[^<>"']|"[^"<]*"|'[^'<]*')*+)?)>"""

_STYLES_BY_TAG = frozendict(
    (tag, style)
    for style, tags in {
        "strong": "b strong",
        "emphasis": "i em cite dfn var",
        "underline": "u ins",
        "strike": "s del strike",
        "superscript": "sup",
        "subscript": "sub",
        "code": "code kbd samp tt",
        "highlight": "mark",
    }.items()
    for tag in tags.split()
)
_BLOCK_TAGS = frozenset(BLOCK_TAG_PATTERN.split("|"))
_OTHER_TAGS = frozenset(["a", "abbr", "big", "br", "font", "img", "nobr", "picture", "small", "span", "wbr"])
_OPTIONAL_END_TAGS = frozenset(["br", "hr", "wbr", "p", "li", "dd", "dt", "tr", "td", "th"])
_BOLD_BLOCK_TAGS = ("summary", "dt", "caption")
_KINDS_BY_TAG = frozendict(
    {"ul": "list", "ol": "list", "li": "item", "table": "table", "tr": "row", "td": "cell", "th": "cell"}
    | {"blockquote": "column", "aside": "column"}
    | {f"h{level}": "heading" for level in range(1, 7)}
)
_SEARCH_BOUNDARIES = frozendict(item=("list", "cell"), row=("table",), cell=("table",))
_BOOLEAN_ATTRIBUTES = frozenset(
    ["alt", "border", "close", "compact", "hidden", "markdown", "noshade", "nowrap", "open"]
)
_HOMEBREWERY_BOX_STYLES = frozendict(note="sidebar", descriptive="readaloud", monster="stat-block", quote="quote")
_HOMEBREWERY_COVERS = frozendict(frontcover="front", insidecover="inside", backcover="back")
_ATTRIBUTE = re.compile(r"""([^\s"'<>/=]++)(?:\s*+(=)\s*+(?:"([^"]*+)"|'([^']*+)'|([^\s"'<>]++)))?""")
_INTEGER = re.compile(r" *[0-9]{1,9} *")


class _OpenDiv(NamedTuple):
    box: OpenBlock | None
    outer_text_options: dict[str, Any]


def parse_tag_attributes(tag: re.Match[str]) -> dict[str, str] | None:
    """Return the attributes and inline CSS of `tag`, or None if it is text, as in “a<b and c>d” or “<a name>”."""
    name = tag["name"].lower()
    if name not in _STYLES_BY_TAG and name not in _BLOCK_TAGS and name not in _OTHER_TAGS:
        return None
    attributes = {}
    for key, equals_sign, *values in _ATTRIBUTE.findall(tag["rest"]):
        if not equals_sign and key.lower() not in _BOOLEAN_ATTRIBUTES:
            return None
        attributes[key.lower()] = unescape("".join(values))
    return attributes | parse_css(attributes.get("style", ""))


def is_block_tag(tag: re.Match[str]) -> bool:
    """Return whether `tag` starts or ends a block."""
    return tag["name"].lower() in _BLOCK_TAGS and parse_tag_attributes(tag) is not None


def strip_tags(html: str) -> str:
    """Return the text of `html`, the content of a <pre> element."""

    def replace_tag(tag: re.Match[str]) -> str:
        if parse_tag_attributes(tag) is None:
            return tag[0]
        return "\n" if tag["name"].lower() == "br" else ""

    return unescape(re.sub(TAG_PATTERN, replace_tag, html))


class HtmlTagHandler:
    """Applies tags to `tree`, with `images`. `allow_colour` applies text colours; `is_homebrewery`, its classes."""

    def __init__(
        self, tree: TreeBuilder, images: ImageResolver, *, allow_colour: bool = False, is_homebrewery: bool = False
    ) -> None:
        self.is_in_phrase = False  # inside <p> or similar, where “1.” or “-” does not start a list
        self._tree = tree
        self._images = images
        self._allow_colour = allow_colour
        self._is_homebrewery = is_homebrewery
        self._is_in_table_head = False
        self._open_spans: list[list[str]] = []  # the styles of each
        self._open_divs: list[_OpenDiv] = []

    def handle_inline_html(self, text: str) -> None:
        """Apply `text`, which has the form of a tag, or else add it as text."""
        inline = self._tree.inline
        if text.startswith("<!--"):
            return
        if tag := re.fullmatch(TAG_PATTERN, text):
            name = tag["name"].lower()
            if name in ("script", "style"):
                if not tag["end"]:
                    inline.set_checkpoint()
                elif inline.roll_back():
                    return
            # “Roll on <table>” has no end tag, so it is a placeholder for the reader to fill in.
            elif parse_tag_attributes(tag) is not None and (
                tag["rest"] or name in _OPTIONAL_END_TAGS or name in self._tree.source.closed_tags
            ):
                return self.handle_match(tag)
        inline.pending_text.append(text.replace("\n", " "))

    def handle_match(self, tag: re.Match[str]) -> None:
        """Apply `tag`, a match of TAG_PATTERN."""
        self.handle_tag(tag["name"].lower(), parse_tag_attributes(tag) or {}, is_start=not tag["end"])

    def handle_tag(self, name: str, attributes: dict[str, str], *, is_start: bool) -> None:
        """Apply the start tag `name` with `attributes` if `is_start`, or else its end tag."""
        tree = self._tree
        if name in _BLOCK_TAGS:
            self._handle_block(name, attributes, is_start)
        elif name in _STYLES_BY_TAG:
            tree.inline.set_style(_STYLES_BY_TAG[name], is_active=is_start)
        elif name == "br":
            tree.inline.pending_text.append("\n")
        elif name == "a":
            if "href" in attributes or not is_start:
                tree.inline.set_link(attributes.get("href", ""))
        elif name in ("span", "font"):
            self._handle_span(attributes, is_start)
        elif name == "img" and is_start:
            self._add_image(attributes)
        if anchor := attributes.get("id") or (name == "a" and attributes.get("name")):
            tree.pending_anchors.append(tree.source.unmask_text(anchor))

    def _handle_span(self, attributes: dict[str, str], is_start: bool) -> None:
        if is_start:
            self._open_spans.append(get_inline_styles(attributes, allow_colour=self._allow_colour))
        if self._open_spans:
            for style in self._open_spans[-1] if is_start else self._open_spans.pop():
                self._tree.inline.set_style(style, is_active=is_start)

    def _add_image(self, attributes: dict[str, str]) -> None:
        options = {"width": attributes["width"]} if attributes.get("width", "auto") != "auto" else {}
        if (side := attributes.get("float", attributes.get("align", "")).lower()) in ("left", "right"):
            options["float"] = side
        is_decoration = attributes.get("position") == "absolute"
        alt_text = "" if is_decoration else attributes.get("alt", "")
        self._images.add_image(attributes.get("src", ""), alt_text, attributes.get("title", ""), options)

    def _handle_block(self, name: str, attributes: dict[str, str], is_start: bool) -> None:
        tree = self._tree
        tree.end_paragraph()
        self.is_in_phrase = is_start and name in ("p", "li", "dd", "figcaption", *_BOLD_BLOCK_TAGS)
        if kind := _KINDS_BY_TAG.get(name):
            # A new item, row or cell ends the previous one, whose end tag HTML does not require.
            ends_block = not is_start or kind in _SEARCH_BOUNDARIES
            if ends_block and (block := tree.find_open_block(kind, "html", _SEARCH_BOUNDARIES.get(kind, ()))):
                tree.close_block(block)
            if is_start:
                self._open_block(kind, name, attributes)
        elif name in ("div", "center") and is_start:
            self._open_div({"align": "center"} if name == "center" else attributes)
        elif name in ("div", "center"):
            self._close_div()
        elif name in _BOLD_BLOCK_TAGS:
            tree.inline.set_style("strong", is_active=is_start)
        elif name in ("thead", "tbody", "tfoot"):
            self._is_in_table_head = is_start and name == "thead"
        elif name == "hr" and is_start:
            tree.add_blocks(Element("rule", tree.location))
        break_values = [value for key, value in attributes.items() if key.endswith(("break-before", "break-after"))]
        if "always" in break_values or "page" in break_values:
            tree.add_blocks(Element("break", tree.location, options={"to": "page"}))

    def _open_div(self, attributes: dict[str, str]) -> None:
        tree = self._tree
        classes = attributes.get("class", "").lower().split() if self._is_homebrewery else []
        options: dict[str, Any] = {"span": True} if "wide" in classes else {}
        for name in classes:
            if name in _HOMEBREWERY_BOX_STYLES:
                options["style"] = _HOMEBREWERY_BOX_STYLES[name]
            elif name in _HOMEBREWERY_COVERS:
                tree.add_blocks(Element("cover", tree.location, options={"side": _HOMEBREWERY_COVERS[name]}))
            elif name == "blank":
                tree.add_blocks(Element("space", tree.location, options={"style": "spacer"}))
        box = tree.open_block("column", "html", **options) if options else None
        self._open_divs.append(_OpenDiv(box, tree.text_options))
        if self._is_homebrewery:
            role_options = {"style": "credit", "listed": False} if "artist" in classes else {}
            tree.text_options = tree.text_options | get_block_options(attributes) | role_options

    def _close_div(self) -> None:
        if self._open_divs:
            box, self._tree.text_options = self._open_divs.pop()
            if box and self._tree.find_open_block("column", "html") is box:
                self._tree.close_block(box)

    def _open_block(self, kind: str, name: str, attributes: dict[str, str]) -> None:
        options = self._tree.open_block(kind, "html").element.options
        if name == "ol":
            options["start"] = _parse_count(attributes.get("start", ""))
        elif kind == "item" and _INTEGER.fullmatch(attributes.get("value", "")):
            options["label"] = f"{int(attributes['value'])}."
        elif kind == "heading":
            options["level"] = int(name[1])
        elif kind == "column":
            options["style"] = "quote" if name == "blockquote" else "sidebar"
        elif kind == "table":
            self._is_in_table_head = False
        elif kind == "cell":
            self._configure_cell(options, attributes, is_heading=name == "th")

    def _configure_cell(self, options: dict[str, Any], attributes: dict[str, str], *, is_heading: bool) -> None:
        if (row := self._tree.open_blocks[-2]).kind == "row":
            row_options = row.element.options
            row_options["header"] = self._is_in_table_head or (is_heading and row_options.get("header", True))
        for attribute, option in (("colspan", "across"), ("rowspan", "down")):
            if (count := _parse_count(attributes.get(attribute, ""))) > 1:
                options[option] = count
        alignment = attributes.get("text-align", attributes.get("align", "")).lower()
        if alignment in ("left", "center", "right"):
            options["align"] = alignment


def _parse_count(text: str) -> int:
    return int(text) if _INTEGER.fullmatch(text) else 1
