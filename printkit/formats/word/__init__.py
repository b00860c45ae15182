"""Reads a Word document. Mammoth converts it to HTML, which goes into the same tree builder as Markdown's HTML."""

import re
import unicodedata
import zlib
from html.parser import HTMLParser
from pathlib import Path
from typing import Any
from xml.etree.ElementTree import ParseError
from xml.parsers.expat import ExpatError
from zipfile import BadZipFile

import mammoth

from printkit.core.content import Element, get_plain_text, walk_elements
from printkit.core.diagnostics import DiagnosticCollector, SourceLocation, create_input_error
from printkit.core.located import LocatedDict, LocatedString
from printkit.formats.markdown.html_tags import HtmlTagHandler
from printkit.formats.markdown.images import ImageResolver
from printkit.formats.markdown.parser import ParsedFile
from printkit.formats.markdown.source import MaskedSource
from printkit.formats.markdown.source_text import remove_reserved_characters
from printkit.formats.markdown.stat_blocks import create_stat_blocks
from printkit.formats.markdown.tree import OpenBlock, TreeBuilder
from printkit.formats.word.package import ANNOTATION_MARKER, prepare_package
from printkit.runtime.files import read_bytes

_STYLE_MAP = "\n".join(
    [
        "p[style-name='Title'] => p.title:fresh",
        "p[style-name='Subtitle'] => p.subtitle:fresh",
        "p[style-name='Author'] => p.author:fresh",
        "p[style-name='Date'] => p.date:fresh",
        "p[style-name='Caption'] => p.caption:fresh",
        "p[style-name='Quote'] => blockquote > p:fresh",
        "p[style-name='Block Text'] => blockquote > p:fresh",
        "p[style-name='Intense Quote'] => aside > p:fresh",
        "p[style-name^='TOC'] => !",  # the contents are generated again
        "p[style-name^='Contents'] => !",
        "r[style-name='Emphasis'] => em",
        "u => u",
        "small-caps => span.smallcaps",
        "highlight => mark",
        "br[type='page'] => hr.page",
    ]
)
_SETTING_CLASSES = ("title", "subtitle", "author", "date")
_NOTE_ID = re.compile(r"(?:foot|end)note-\d+")
_NOTE_BACKLINK = re.compile(r"#(?:foot|end)note-ref-\d+")
_LABEL = re.compile(f"{ANNOTATION_MARKER}([^{ANNOTATION_MARKER}]*){ANNOTATION_MARKER}")
_MAX_HEADER_CELL_LENGTH = 40
_CONVERSION_ERRORS = (
    *(BadZipFile, ParseError, ExpatError, zlib.error, OSError, EOFError, ValueError, LookupError),
    *(AttributeError, TypeError, RuntimeError, ArithmeticError),
)


def parse_word_file(
    path: Path, front_matter: LocatedDict, diagnostics: DiagnosticCollector, language: str
) -> ParsedFile:
    """Parse the .docx at `path`, in `language`. Its title goes to `front_matter`, and problems to `diagnostics`."""
    location = SourceLocation(str(path))
    try:
        result = mammoth.convert_to_html(
            prepare_package(read_bytes(path), location, diagnostics),
            style_map=_STYLE_MAP,
            include_embedded_style_map=False,
        )
    except _CONVERSION_ERRORS as error:
        message = "This is not a Word document that can be read: it is damaged, encrypted, or in an older format."
        hint = "Open it, and save a copy as .docx with no password."
        raise create_input_error(message, location, hint, code="invalid-document") from error
    tree = TreeBuilder(str(path), diagnostics, MaskedSource(""), language)
    reader = _WordHtmlReader(tree)
    reader.feed(unicodedata.normalize("NFC", result.value))
    reader.close()
    blocks = _extract_settings(tree.finish_document(), front_matter)
    for element in walk_elements([*blocks, *tree.footnotes]):
        if element.kind == "table":
            _infer_header(element)
        elif element.options.get("style") in _SETTING_CLASSES:
            element.options["style"] = "lead-in"
    return ParsedFile(front_matter, create_stat_blocks(blocks, detect_creatures=True), tree.footnotes)


class _WordHtmlReader(HTMLParser):
    def __init__(self, tree: TreeBuilder) -> None:
        super().__init__()
        self._tree = tree
        self._tags = HtmlTagHandler(tree, ImageResolver(tree, None))
        self._paragraph_count = 0
        self._paragraph_style = ""
        self._open_note: OpenBlock | None = None
        self._is_in_note_link = False

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        tree, attributes = self._tree, {name: value or "" for name, value in attrs}
        target, identifier = attributes.get("href", ""), attributes.get("id", "")
        if tag == "li" and _NOTE_ID.fullmatch(identifier):
            self._open_footnote(identifier)
        elif tag == "a" and (_NOTE_ID.fullmatch(target.removeprefix("#")) or _NOTE_BACKLINK.fullmatch(target)):
            self._is_in_note_link = True
            if not _NOTE_BACKLINK.fullmatch(target):
                tree.inline.set_style("superscript", is_active=False)  # layout raises the marker itself
                tree.inline.add_footnote_reference(target.removeprefix("#"))
        elif tag == "hr":
            tree.end_paragraph(style=self._paragraph_style)
            tree.add_blocks(Element("break", tree.location, options={"to": "page"}))
        else:
            self._tags.handle_tag(tag, _read_image_annotation(attributes), is_start=True)
            if tag in ("p", "li") or re.fullmatch(r"h\d", tag):
                self._paragraph_count += 1
                self._paragraph_style = attributes.get("class", "")
                tree.location = tree.location._replace(field=f"paragraph {self._paragraph_count}")

    def _open_footnote(self, label: str) -> None:
        """Mammoth appends the notes as one ordered list."""
        if block := self._tree.find_open_block("list", "html"):
            self._tree.close_block(block)
        self._open_note = self._tree.open_block("note", "html", label=label)

    def handle_endtag(self, tag: str) -> None:
        tree = self._tree
        if tag == "a" and self._is_in_note_link:
            self._is_in_note_link = False
        elif tag == "li" and self._open_note is tree.open_blocks[-1]:
            tree.close_block(tree.open_blocks[-1])
        elif tag == "p" and self._paragraph_style:
            tree.end_paragraph(style=self._paragraph_style)
        else:
            self._tags.handle_tag(tag, {}, is_start=False)

    def handle_data(self, data: str) -> None:
        if self._is_in_note_link:
            return
        if label := _LABEL.match(data):
            item = self._tree.open_blocks[-1]
            if item.kind == "item":
                item.element.options["label"] = label[1]
            data = ("" if item.kind == "item" else f"{label[1]} ") + data[label.end() :]
        self._tree.inline.pending_text.append(remove_reserved_characters(_LABEL.sub("", data)))


def _read_image_annotation(attributes: dict[str, str]) -> dict[str, str]:
    alt_text, marker, width = attributes.get("alt", "").rpartition(ANNOTATION_MARKER)
    return attributes | {"alt": remove_reserved_characters(alt_text), "width": f"{width}pt"} if marker else attributes


def _extract_settings(blocks: list[Element], front_matter: dict[str, Any]) -> list[Element]:
    """The first paragraph in each of the styles Title, Subtitle, Author and Date goes on the title page."""
    body = []
    for block in blocks:
        style = block.options.get("style")
        if style in _SETTING_CLASSES and style not in front_matter and not any(span.role for span in block.spans):
            front_matter[style] = LocatedString(get_plain_text(block.spans), block.location)
        else:
            body.append(block)
    return body


def _infer_header(table: Element) -> None:
    """Few authors mark a header row, so a first row of short labels is taken as one."""
    cells = table.children[0].children
    texts = [get_plain_text(cell.spans) for cell in cells]
    are_labels = all(len(text) <= _MAX_HEADER_CELL_LENGTH for text in texts) and not any(map(str.isdecimal, texts))
    if not table.options["header"] and len(table.children) > 1 and are_labels and any(texts):
        table.options["header"] = max(cell.options.get("down", 1) for cell in cells)
