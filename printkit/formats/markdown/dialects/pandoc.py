"""Pandoc's table captions, superscripts, subscripts, line blocks, citations and lettered lists."""

import re
from collections.abc import Iterator

from printkit.formats.markdown.dialects.pandoc_tables import translate_dashed_tables, translate_grid_tables
from printkit.formats.markdown.source_text import SourceText, TextEdit

_CAPTION = re.compile(r"\n[ \t]*+\n {0,3}(?:[Tt]able)?: ++(?P<text>\S.*+(?:\n(?![ \t]*+(?:\n|[|:<])).++){0,5}+)")
_TABLE_START = re.compile(r"\s*+(?:<table>|.*\|.*+\n[ :|]*+-[-:| ]*+\n)")
_TABLE_END = re.compile(r"(?:</table>|\|)\s*+\Z")
_TABLE_END_LENGTH = 40
_ORG_DELIMITER_ROW = re.compile(r"^ {0,3}\|?+ ?:?-++:? ?\+[-+:| ]*+$", re.MULTILINE)  # with + between the columns
_SUPERSCRIPT = re.compile(r"\^(?<![\[{]\^)([^\s^\[\]]{1,100}+)\^")
_SUBSCRIPT = re.compile(r"~(?<!~~)([^\s~]{1,100}+)~(?!~)")
_DEFINITION_MARKER = re.compile(r"^ {0,2}~(?= +\S)", re.MULTILINE)
_CITATION = re.compile(r"(?<![\]!\\])\[(?P<text>(?:[^\[\]@\n]{0,80}[ ;-])?@\w[^\[\]\n]{0,200}+)\](?![(\[{:])")
_LETTERED_ITEM = r"\(?(?:[a-z]|[ivx]{2,5})[.)] "
_LETTERED_LIST = re.compile(rf"^(?:{_LETTERED_ITEM}.*+\n(?: ++\S.*+\n)*+)+(?={_LETTERED_ITEM})", re.MULTILINE)
_LINE_BLOCK = re.compile(r"(?<=\n\n)(?:\|(?: [^|\n]*+)?(?:\n|\Z))++(?=\n|\Z)")


def translate_tables(source: SourceText) -> None:
    """Translate the simple, multiline and grid tables of `source`, and the captions of all its tables."""
    translate_grid_tables(source)
    source.replace_matches(_ORG_DELIMITER_ROW, lambda row: row[0].replace("+", "|"), "+")
    translate_dashed_tables(source)
    if "able: " in source.text or "\n: " in source.text or source.text.startswith(": "):
        source.prepend_lines([("", 1), ("", 1)])  # so that a caption can start the file
        source.apply_edits(_find_captions(source.text))


def _find_captions(text: str) -> Iterator[TextEdit]:
    for caption in _CAPTION.finditer(text):
        search_start = max(0, caption.start() - _TABLE_END_LENGTH)
        if _TABLE_START.match(text, caption.end()) or _TABLE_END.search(text, search_start, caption.start()):
            yield TextEdit(*caption.span(), f"\n\n{caption['text']}\n{{.table-caption}}")


def translate_inline_syntax(source: SourceText) -> None:
    """Translate the syntax in `source` that only Pandoc reads this way."""
    source.replace_matches(_SUPERSCRIPT, r"<sup>\1</sup>", "^")
    source.replace_matches(_SUBSCRIPT, r"<sub>\1</sub>", "~")
    source.replace_matches(_DEFINITION_MARKER, ":", "~ ")
    source.replace_matches(_LINE_BLOCK, _convert_line_block, "\n|")
    source.replace_matches(_LETTERED_LIST, lambda items: re.sub(r"\n(?! )", "<br>\n", items[0]))
    source.replace_matches(_CITATION, lambda citation: _convert_citation(source, citation), "@")


def _convert_citation(source: SourceText, citation: re.Match[str]) -> str:
    source.warn_unsupported(citation.start(), f"The citation “{citation[0][:60]}” is printed as its key.")
    return f"({re.sub('-?@', '', citation['text'])})"


def _convert_line_block(match: re.Match[str]) -> str:
    return "<br>\n".join(line.removeprefix("|").strip() for line in match[0].splitlines()) + "\n"
