"""Homebrewery's syntax, translated to the HTML that its own renderers produce: classes and inline CSS."""

import re
from collections.abc import Iterator
from html import escape
from typing import NamedTuple

from printkit.core.diagnostics import SourceLocation
from printkit.formats.markdown.dialects.detection import Dialect
from printkit.formats.markdown.dialects.homebrewery_tables import translate_merged_tables
from printkit.formats.markdown.dialects.homebrewery_variables import substitute_variables
from printkit.formats.markdown.source_text import SourceText, TextEdit, hide_text

_PROPERTIES = r'(?:[:=]"[^"\n]{0,500}+"|[^\s"{}]){0,1000}+'
_PROPERTY = re.compile(r'(?:[:=]"[^"]*"|\([^()]*\)|[^,;"])+')
_CURLY_TOKEN = re.compile(
    rf"^ *+\{{\{{(?P<block>{_PROPERTIES})[ \t]*+$|^ *+(?P<block_end>\}}\}})[ \t]*+$"
    rf"|\{{\{{(?!\{{)(?P<span>{_PROPERTIES}) *+|\}}\}}",
    re.MULTILINE,
)
_INJECTION = rf"\{{(?<!\{{\{{)(?!\{{|\^|(?i:page|where|index):)(?P<properties>{_PROPERTIES})\}}"
_IMAGE_INJECTION = re.compile(rf"!\[(?P<alt>[^\[\]\n]*+)\]\((?P<source>(?:[^()\n]|\([^()\n]*+\))*+)\) *+{_INJECTION}")
_BLOCK_INJECTION = re.compile(rf"^ *+{_INJECTION}[ \t]*+$", re.MULTILINE)
_INLINE_INJECTION = re.compile(rf"(?P<element>(?P<marks>\*{{1,3}}+)[^*\n]{{1,500}}+(?P=marks))? ?{_INJECTION}")
_PAGE_OPTIONS = re.compile(r"^(\\page(?:break)?|\\column(?:break)?) *\{[^{}\n]*+\} *$", re.MULTILINE)
_PAGE_BREAK = re.compile(r"^\\page", re.MULTILINE)
_SPACER_OR_FENCE = re.compile(r"^ *+(?P<colons>:++)(?P<name> *+[a-z].*+)?[ \t]*+$", re.MULTILINE)
_MAX_SPACER_LINES = 10
_DEFINITION = re.compile(r"^(?P<prefix>[ >]*+)(?P<term>(?:[^\n:|]|:(?!:))*+)::(?![:\w]*:)[ \t]*+(?P<text>.*+)", re.M)
_ALIGNED_PARAGRAPH = re.compile(r"^(?P<marker>:-:|:-|-:) (?P<text>.*+(?:\n(?!:?-:? ).++)*+)", re.MULTILINE)
_PARAGRAPH_ALIGNMENTS = frozendict({":-": "left", ":-:": "center", "-:": "right"})
_NONBREAKING_SPACES = re.compile(r":(>{1,50})")
_SUBSCRIPT = re.compile(r"\^\^(?!\s)([^\n^|]{1,200}+)(?<!\s)\^\^")
_SUPERSCRIPT = re.compile(r"\^(?<![\[{]\^)(?!\s)([^\n^|]{1,200}+)(?<!\s)\^")
_ICON_CODE = re.compile(r":(?P<font>df|ei|gi|fa[srb]?)_(?P<name>\w{1,60}+):")
_ICON_ELEMENT = re.compile(
    r"""<(i|span) class=['"](?P<font>df|ei|gi|fa[srb]?) (?P<name>[\w -]{1,60}+)['"][^<>]*+> *</\1>"""
)
_DIE = re.compile(r"(?P<pips>dot.)?d(?P<sides>4|6|8|10|12|20)(?:[_-](?P<face>\d\d?))?$")
_STYLE_SHEET = re.compile(r"<style\b[^<>]*+>(?:(?!</?style\b).)*+</style>", re.DOTALL | re.IGNORECASE)
_CONTAINER_TAG = re.compile(r"<(?P<end>/?)(?P<name>div|span)\b(?P<attributes>[^<>]*+)>")
_CLASS_ATTRIBUTE = re.compile(r"""class=['"]([^'"]*)""")
_DECORATION_CLASS = re.compile(r"pageNumber|footnote|logo|watermark|watercolor\d*|(?:skip|reset)Counting")
_UNSPACED_HEADING = re.compile(r"^([ >]*+#{1,6}+)(?=[^\s#])", re.MULTILINE)


class _CurlyProperties(NamedTuple):
    identifier: str
    classes: list[str]
    css: str

    def format_html(self) -> str:
        """Return the properties as HTML attributes, each after a space."""
        values = {"class": " ".join(self.classes), "id": self.identifier, "style": self.css}
        return "".join(f' {name}="{escape(value)}"' for name, value in values.items() if value or name == "class")


def translate_homebrewery(source: SourceText, dialect: Dialect) -> None:
    """Translate `source` from `dialect`, which is Homebrewery's V3 or its legacy renderer."""
    source.replace_matches(_PAGE_OPTIONS, r"\1", "{")
    has_style_sheet = _STYLE_SHEET.search(source.text) is not None
    source.replace_matches(_STYLE_SHEET, "")
    if dialect.name == "homebrewery-legacy":
        source.replace_matches(_UNSPACED_HEADING, r"\1 ", "#")
    else:
        _translate_v3_blocks(source)
    for pattern in (_ICON_CODE, _ICON_ELEMENT):
        source.replace_matches(pattern, lambda match: _convert_icon(match, source))
    decorations = list(_find_decorations(source))
    source.apply_edits(decorations)
    if has_style_sheet or decorations:
        message = "Homebrewery's CSS, page numbers, footers and decorations are left out. The theme supplies its own."
        source.diagnostics.add_note(message, SourceLocation(source.file), code="decorations-removed")


def _translate_v3_blocks(source: SourceText) -> None:
    substitute_variables(source)
    source.replace_matches(_IMAGE_INJECTION, _convert_image_injection, "{")
    source.replace_matches(_BLOCK_INJECTION, _convert_block_injection, "{")
    source.replace_matches(_INLINE_INJECTION, _convert_inline_injection, "{")
    source.apply_edits(_find_curly_tags(source))
    translate_merged_tables(source)
    source.apply_edits(_find_spacers(source.text))
    source.replace_matches(_DEFINITION, _convert_definition, "::")
    source.replace_matches(_ALIGNED_PARAGRAPH, _convert_aligned_paragraph, "-")
    source.replace_matches(_NONBREAKING_SPACES, lambda match: "\xa0" * len(match[1]), ":>")
    source.replace_matches(_SUBSCRIPT, r"<sub>\1</sub>", "^^")
    source.replace_matches(_SUPERSCRIPT, r"<sup>\1</sup>", "^")


def _parse_properties(text: str) -> _CurlyProperties:
    items = _PROPERTY.findall(text)
    identifier = next((item[1:] for item in items if item.startswith("#")), "")
    classes = [item for item in items if not item.startswith("#") and ":" not in item and "=" not in item]
    return _CurlyProperties(identifier, classes, ";".join(item.replace('"', "") for item in items if ":" in item))


def _convert_image_injection(match: re.Match[str]) -> str:
    properties = _parse_properties(match["properties"].replace("=", ":"))
    sides = "".join(f";float:{name[4:].lower()}" for name in properties.classes if name in ("wrapLeft", "wrapRight"))
    name = match["source"].strip().partition(' "')[0].strip("<>")
    return hide_text(f'<img src="{escape(name)}" alt="{escape(match["alt"])}" style="{escape(properties.css)}{sides}">')


def _convert_block_injection(match: re.Match[str]) -> str:
    properties = _parse_properties(match["properties"])
    names = [f".{name}" for name in properties.classes] + (
        [f"#{properties.identifier}"] if properties.identifier else []
    )
    words = [name for name in names if re.fullmatch(r"[.#][\w-]+", name)]
    return hide_text(f'{{: style="{properties.css}" {" ".join(words)}}}')


def _convert_inline_injection(match: re.Match[str]) -> str:
    properties = _parse_properties(match["properties"])
    if match["element"] and (properties.css or properties.classes):
        return f"<span{properties.format_html()}>{match['element']}</span>"
    return "" if properties.css else match[0]


def _find_curly_tags(source: SourceText) -> Iterator[TextEdit]:
    open_tags: list[str] = []
    for token in _CURLY_TOKEN.finditer(source.text):
        if token["block"] is not None:
            open_tags.append("div")
            replacement = f"\n\n<div{_parse_properties(token['block']).format_html()}>\n"
        elif token["span"] is not None:
            open_tags.append("span")
            properties = _parse_properties(token["span"])
            if any(name.endswith("Cover") for name in properties.classes):
                open_tags[-1] = "div"
            replacement = f"<{open_tags[-1]}{properties.format_html()}>"
        elif open_tags:
            replacement = "</span>" if open_tags.pop() == "span" else "\n\n</div>\n\n"
        else:
            source.warn_unsupported(token.start(), "This }} closes nothing, so it is left out.", "Remove it.")
            replacement = ""
        yield TextEdit(*token.span(), replacement)


def _find_spacers(text: str) -> Iterator[TextEdit]:
    """A line of colons is vertical space, unless it closes one of printkit's boxes."""
    open_box_count = 0
    for line in _SPACER_OR_FENCE.finditer(text):
        is_fence = len(line["colons"]) >= 3
        if line["name"]:
            is_box = line["name"].split()[0] not in ("contents", "index", "include", "part", "pagebreak", "columnbreak")
            open_box_count += 1 if is_fence and is_box else 0
        elif is_fence and open_box_count:
            open_box_count -= 1
        else:
            spacers = '<div class="blank"></div>' * min(len(line["colons"]), _MAX_SPACER_LINES)
            yield TextEdit(*line.span(), f"\n\n{spacers}\n\n")


def _convert_definition(match: re.Match[str]) -> str:
    prefix, term = match["prefix"], match["term"].strip()
    if match["text"].startswith(":") and not term:  # a directive
        return match[0]
    if not term:
        return f"{prefix}: {match['text']}"
    return f"{prefix}\n{prefix}{term} {match['text']}\n{prefix}{{.definition-line}}"


def _convert_aligned_paragraph(match: re.Match[str]) -> str:
    return f'\n{match["text"]}\n{{: style="text-align:{_PARAGRAPH_ALIGNMENTS[match["marker"]]}"}}'


def _convert_icon(match: re.Match[str], source: SourceText) -> str:
    if match["font"] == "df" and (die := _DIE.search(match["name"])):
        if die["sides"] == "6" and die["face"] in tuple("123456"):
            return f":die{die['face']}:"
        return f":die-d{die['sides']}:{die['face'] or ''}"
    if match["font"].startswith("fa"):
        source.warn_unsupported(match.start(), f"The Font Awesome icon “{match['name']}” is left out.")
        return ""
    name = re.sub("[_-]", " ", match["name"])
    source.warn_unsupported(match.start(), f"The icon “{name}” is not available, so its name is printed.")
    return f'<span class="smallcaps">{name}</span>'


def _find_decorations(source: SourceText) -> Iterator[TextEdit]:
    """Find the elements that printkit generates itself, or that only decorate a page."""
    text = source.text
    cover_start, cover_end = _find_front_cover(text)
    start_tag, depth, replacement = None, 0, ""
    for tag in _CONTAINER_TAG.finditer(text):
        if start_tag:
            depth += 0 if tag["name"] != start_tag["name"] else -1 if tag["end"] else 1
            if not depth:
                yield TextEdit(start_tag.start(), tag.end(), replacement)
                start_tag = None
        elif not tag["end"] and (attribute := _CLASS_ATTRIBUTE.search(tag["attributes"])):
            classes = attribute[1].split()
            if "footnote" in classes and cover_start <= tag.start() < cover_end:  # there it is the cover's tagline
                continue
            if "toc" in classes or "index" in classes or any(map(_DECORATION_CLASS.fullmatch, classes)):
                start_tag, depth, replacement = tag, 1, "::: contents" if "toc" in classes else ""
            if "index" in classes:
                message = "This index is left out, since its page numbers would be wrong."
                source.warn_unsupported(tag.start(), message, "Mark each term in the text as {^term}.")


def _find_front_cover(text: str) -> tuple[int, int]:
    if (offset := text.find("frontCover")) < 0:
        return 0, 0
    next_page = _PAGE_BREAK.search(text, offset)
    return max(0, text.rfind("\n\\page", 0, offset)), next_page.start() if next_page else len(text)
