"""Obsidian's wikilinks, embeds, highlights, block ids and inline footnotes."""

import re
from pathlib import PurePosixPath

from printkit.formats.markdown.dialects.detection import WIKILINK_PATTERN, Dialect
from printkit.formats.markdown.references import BLOCK_ID_PREFIX
from printkit.formats.markdown.source import WIKILINK_SCHEME
from printkit.formats.markdown.source_text import SourceText, hide_text, reveal_text

_WIKILINK = re.compile(rf"(?P<embed>!?){WIKILINK_PATTERN}(?!\()")
_ALIAS_SEPARATOR = re.compile(r"\\?\|")  # escaped in a table
_IMAGE_SIZE = re.compile(r"(?P<width>\d{1,5})(?:x\d{1,5})?")
_HIGHLIGHT = re.compile(r"==(?<![\w=]==)(?=[^\s=])((?:[^\n=]|=(?!=)|\n(?![ \t]*\n)){1,2000}+)(?<=\S)==(?!=)")
_BLOCK_ID = re.compile(r"\^(?<=\s\^)(?P<id>[A-Za-z0-9-]++)[ \t]*+$", re.MULTILINE)
_INLINE_FOOTNOTE = re.compile(r"\^\[(?<!\[\^\[)(?P<text>(?:[^\[\]\n]|\n(?![ \t]*\n)|\[[^\[\]\n]*+\]){1,5000}+)\](?!\()")
_DATAVIEW_FIELD = re.compile(r"^(?P<prefix>[ >]*+(?:- )?)(?P<key>\w[\w ]{0,60}+):: ", re.MULTILINE)
_MIN_UNAMBIGUOUS_ID_LENGTH = 4  # “x ^2” is not a block id


def translate_obsidian(source: SourceText, dialect: Dialect) -> None:
    """Translate the Obsidian syntax in `source`, which is in `dialect`."""
    is_obsidian = dialect.name == "obsidian"
    source.replace_matches(_WIKILINK, _convert_wikilink, "[[")
    source.replace_matches(_HIGHLIGHT, r"<mark>\1</mark>", "==")
    source.replace_matches(_BLOCK_ID, lambda match: _convert_block_id(match, is_obsidian), "^")
    if is_obsidian:
        source.replace_matches(_DATAVIEW_FIELD, r"\g<prefix>**\g<key>:** ", ":: ")
    _extract_inline_footnotes(source)


def _convert_wikilink(match: re.Match[str]) -> str:
    target, *aliases = (part.strip() for part in _ALIAS_SEPARATOR.split(reveal_text(match["target"])))
    destination = hide_text(f"(<{WIKILINK_SCHEME}{re.sub(r'[<>\\]', '', target)}>)")
    if not match["embed"]:
        return f"[{'/'.join(aliases) or _format_link_text(target)}]{destination}"
    size = _IMAGE_SIZE.fullmatch(aliases[-1]) if aliases else None
    words = aliases[:-1] if size else aliases
    sides = [word for word in words if word.lower() in ("left", "right")]  # a convention of several themes
    attributes = [*([f"width={size['width']}px"] if size else ()), *(f"float={side}" for side in sides[:1])]
    alt_text = " ".join(word for word in words if word not in sides)
    return f"![{alt_text}]{destination}" + (f"{{{' '.join(attributes)}}}" if attributes else "")


def _format_link_text(target: str) -> str:
    path, *headings = target.split("#")
    names = [PurePosixPath(path).name.removesuffix(".md"), *(name for name in headings if not name.startswith("^"))]
    return hide_text(" › ".join(filter(None, names)) or target.lstrip("#^"))


def _convert_block_id(match: re.Match[str], is_obsidian: bool) -> str:
    if not is_obsidian and (len(match["id"]) < _MIN_UNAMBIGUOUS_ID_LENGTH or match["id"].isdecimal()):
        return match[0]
    name = BLOCK_ID_PREFIX + match["id"]
    is_alone = not match.string[match.string.rfind("\n", 0, match.start()) + 1 : match.start()].strip(" \t>")
    return f"{{#{name}}}" if is_alone else f'<a id="{name}"></a>'


def _extract_inline_footnotes(source: SourceText) -> None:
    """The definitions go at the top, where no unclosed block can absorb them."""
    lines: list[tuple[str, int]] = []

    def extract_footnote(match: re.Match[str]) -> str:
        label, line = f"[^inline-note-{len(lines)}]", source.locate_offset(match.start()).line
        lines.append((f"{label}: {' '.join(match['text'].split())}", line))
        return label

    source.replace_matches(_INLINE_FOOTNOTE, extract_footnote, "^[")
    if lines:
        source.prepend_lines([*lines, ("", 1), ("<!-- -->", 1), ("", 1)])
