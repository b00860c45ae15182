"""Walks the events of pulldown-cmark, a CommonMark parser, and recovers the text that it discards."""

import re
from collections.abc import Iterator
from functools import cached_property
from textwrap import dedent
from typing import Any, NamedTuple

import pyromark

from printkit.core.content import Element, Span
from printkit.formats.markdown.directives import apply_directive
from printkit.formats.markdown.html_tags import TAG_PATTERN, HtmlTagHandler, is_block_tag, strip_tags
from printkit.formats.markdown.images import ImageResolver, split_image_attributes
from printkit.formats.markdown.source import DIRECTIVE_END, DIRECTIVE_MARKER, DIRECTIVE_START
from printkit.formats.markdown.source_text import PARSER_OPTIONS, LineCounter, SourceText, iter_block_events
from printkit.formats.markdown.tree import OpenBlock, TreeBuilder

type EventStream = Iterator[tuple[Any, Any]]

_STYLES_BY_TAG = frozendict(Strong="strong", Emphasis="emphasis", Strikethrough="strike")
_HTML_TOKEN_PATTERN = (
    rf"(?si){re.escape(DIRECTIVE_START)}(?P<directive>[^{DIRECTIVE_MARKER}]*){re.escape(DIRECTIVE_END)}"
    r"|<!--(?:(?!<!--).)*?-->|<!doctype html[^<>]*>|<(?:meta|link) [^<>=]*=[^<>]*>"
    r"|<(?P<raw_tag>script|style|pre)\b[^<>]*>(?P<raw_text>(?:(?!<(?P=raw_tag)\b).)*?)</(?P=raw_tag)>"
    rf"|{TAG_PATTERN}"
)
_CELL_SEPARATOR = re.compile(r"(?<!\\)\|")
_DELIMITER_ROW = re.compile(rb"\n[ \t>]*+(?=[-:| ]*-)[-: ]*+\|[-:| ]*+$", re.MULTILINE)
_ITEM_NUMBER = re.compile(rb"[ \t\n>]{0,200}+(\d{1,9})[.)]")


class _PendingImage(NamedTuple):
    destination: str
    alt_text: str
    title: str


class EventReader:
    """Reads the masked form of `source` into `tree`, through `images` and `tags`.

    With `keeps_line_breaks`, every line end in a paragraph is a line break.
    """

    def __init__(
        self,
        source: SourceText,
        tree: TreeBuilder,
        images: ImageResolver,
        tags: HtmlTagHandler,
        *,
        keeps_line_breaks: bool = False,
    ) -> None:
        self._source = source
        self._tree = tree
        self._images = images
        self._tags = tags
        self._keeps_line_breaks = keeps_line_breaks
        self._open_blocks: list[OpenBlock | None] = []  # None for a tag that makes no element
        self._line_index = 0
        self._is_inside_html = False

    def read_blocks(self, text: str, line_index: int = 0) -> None:
        """Read `text`, which starts at `line_index` of the masked source."""
        self._walk_events(self._parse_events(text), LineCounter(text.encode(), b"\n", line_index))

    def _read_phrase(self, text: str) -> None:
        """Read Markdown in which nothing can start a block, by parsing it as the text of a heading."""
        pending_text = self._tree.inline.pending_text
        if text[:1].isspace():
            pending_text.append(" ")
        if phrase := text.strip().replace("\n", " "):
            heading = f"# {phrase} #"
            inline_events = list(self._parse_events(heading))[1:-1]
            self._walk_events(iter(inline_events), LineCounter(heading.encode(), b"\n", self._line_index))
            if text[-1].isspace():
                pending_text.append(" ")

    def _parse_events(self, text: str) -> EventStream:
        # A fragment that is parsed separately still uses the file's link definitions.
        callback = None if text is self._tree.source.text else self._get_link_definition
        return pyromark.events_with_range(text, options=PARSER_OPTIONS, merge_text=True, broken_link_callback=callback)

    @cached_property
    def _link_definitions(self) -> dict[str, tuple[str, str]]:
        definitions = pyromark.reference_definitions(self._tree.source.text, options=PARSER_OPTIONS)
        return {label.casefold(): (link["dest"], link["title"] or "") for label, link in definitions.items()}

    def _get_link_definition(self, link: Any) -> tuple[str, str] | None:
        return self._link_definitions.get(link["reference"].casefold())

    def _move_to_line(self, line_index: int) -> None:
        self._line_index, self._tree.location = line_index, self._source.locate_line(line_index)

    def _walk_events(self, events: EventStream, lines: LineCounter[bytes]) -> None:
        add_text = self._tree.inline.pending_text.append
        image: _PendingImage | None = None  # held until the next event shows whether attributes follow it
        cells_end = 0
        for event, extent in events:
            if image:
                attributes, rest = split_image_attributes(event["Text"]) if "Text" in event else ({}, "")
                self._images.add_image(*image, attributes)
                image, event = None, {"Text": rest} if attributes else event
            if event.__class__ is str:
                self._handle_break(event, extent["start"], lines)
            elif "Text" in event:
                add_text(event["Text"])
            elif "Start" in event:
                if "Image" in (tag := event["Start"]):
                    image = _PendingImage(tag["Image"]["dest_url"], _read_alt_text(events), tag["Image"]["title"])
                else:
                    self._start_tag(tag, extent, events, lines)
            elif "End" in event:
                if (tag := event["End"]) == "TableCell":
                    cells_end = extent["end"]
                elif tag == "TableRow" and (excess := lines.data[cells_end : extent["end"]]).strip(b"| \t\n"):
                    self._add_excess_cells(excess.decode())
                self._end_tag(tag)
            else:
                self._handle_inline(event)
        if image:
            self._images.add_image(*image, {})

    def _handle_break(self, event: str, offset: int, lines: LineCounter[bytes]) -> None:
        tree = self._tree
        if event == "Rule":
            tree.end_paragraph(read_attributes=True)
            self._move_to_line(lines.get_line_index(offset))
            tree.add_blocks(Element("rule", tree.location))
        elif event == "SoftBreak" and not self._keeps_line_breaks:
            tree.inline.add_soft_break()
        else:
            tree.inline.pending_text.append("\n")

    def _start_tag(self, tag: Any, extent: Any, events: EventStream, lines: LineCounter[bytes]) -> None:
        tree = self._tree
        if tag == "TableCell":
            self._open_blocks.append(tree.open_block("cell", "markdown"))
        elif tag.__class__ is str and tag in _STYLES_BY_TAG:
            tree.inline.set_style(_STYLES_BY_TAG[tag], is_active=True)
        elif "Link" in tag:
            link = tag["Link"]
            tree.inline.set_link(("mailto:" if link["link_type"] == "Email" else "") + link["dest_url"])
        else:
            tree.end_paragraph(read_attributes=True)
            self._move_to_line(lines.get_line_index(extent["start"]))
            if tag == "Item":
                number = _ITEM_NUMBER.match(lines.data, extent["start"])
                options = {"label": f"{int(number[1])}."} if number else {}
                self._open_blocks.append(tree.open_block("item", "markdown", **options))
            elif tag != "Paragraph":
                self._start_block(tag, events)
            elif _DELIMITER_ROW.search(lines.data, extent["start"], extent["end"]):
                message = "This looks like a table, but is printed as plain text."
                hint = "Give the header and the row of dashes under it the same number of cells."
                tree.diagnostics.add_warning(message, tree.location, hint, code="invalid-table")

    def _start_block(self, tag: Any, events: EventStream) -> None:
        detail: Any
        name, detail = (tag, None) if isinstance(tag, str) else next(iter(tag.items()))
        options: dict[str, Any]
        match name:
            case "HtmlBlock":
                return self._read_html_block(_read_raw_text(events))
            case "CodeBlock":
                return self._add_code_block(_read_raw_text(events))
            case "DefinitionList":
                return self._open_blocks.append(None)
            case "DefinitionListTitle":
                kind, options = "term", {"style": "term"}
            case "DefinitionListDefinition":
                kind, options = "column", {"style": "definition"}
            case "TableRow" | "TableHead":
                kind, options = "row", {"header": name == "TableHead"}
            case "Heading":
                kind, options = "heading", {"level": int(detail["level"].removeprefix("H"))}
            case "List":
                kind, options = "list", {} if detail is None else {"start": detail}
            case "Table":
                kind, options = "table", {"aligns": ["" if align == "None" else align.lower() for align in detail]}
            case "BlockQuote":
                kind, options = "column", {"style": "quote"}
            case _:
                kind, options = "note", {"label": self._tree.source.unmask_text(detail)}
        self._open_blocks.append(self._tree.open_block(kind, "markdown", **options))

    def _end_tag(self, tag: Any) -> None:
        tree = self._tree
        if tag == "Paragraph":
            tree.end_paragraph(read_attributes=True)
            tree.inline.reset_styles()
        elif tag.__class__ is str and tag in _STYLES_BY_TAG:
            tree.inline.set_style(_STYLES_BY_TAG[tag], is_active=False)
        elif tag == "Link":
            tree.inline.set_link("")
        elif block := self._open_blocks.pop():
            tree.close_block(block)
            tree.inline.reset_styles()
            if block.kind == "list":
                _remove_implied_labels(block.element)

    def _handle_inline(self, event: Any) -> None:
        inline = self._tree.inline
        if "Code" in event:
            inline.add_code(event["Code"])
        elif "FootnoteReference" in event:
            inline.add_footnote_reference(event["FootnoteReference"])
        elif "TaskListMarker" in event:
            inline.pending_text.append("☑ " if event["TaskListMarker"] else "☐ ")
        else:
            self._tags.handle_inline_html(event["InlineHtml"])

    def _add_code_block(self, text: str) -> None:
        tree = self._tree
        if not (text := tree.source.unmask_text(text).strip("\n").expandtabs(4)):
            return
        if tree.open_leaf:
            tree.inline.add_code(text)
        else:
            tree.add_blocks(Element("code", tree.location, (Span(text),)))

    def _add_excess_cells(self, text: str) -> None:
        """The parser truncates a row to the length of the header."""
        tree = self._tree
        message = "This row has more cells than its table's header. They are all printed."
        hint = "Add a column to the header, or write \\| for a bar inside a cell."
        tree.diagnostics.add_warning(message, tree.location, hint, code="invalid-table")
        for cell_text in _CELL_SEPARATOR.split(text.strip().removeprefix("|").rstrip("| \t")):
            cell = tree.open_block("cell", "markdown")
            self._read_phrase(cell_text)
            tree.close_block(cell)

    def _read_html_block(self, html: str) -> None:
        """Split a block at its block-level tags. The text between them is Markdown."""
        line_index, position, pieces = self._line_index, 0, []
        for token in re.finditer(_HTML_TOKEN_PATTERN, html):
            if token["name"] and not is_block_tag(token):
                continue
            pieces.append(html[position : token.start()])
            position = token.end()
            if token["name"] or token["directive"] or (token["raw_tag"] or "").lower() == "pre":
                line_index = self._read_between_tags("".join(pieces), line_index) + token[0].count("\n")
                pieces.clear()
                self._apply_html_token(token)
            else:
                pieces.append("\n" * token[0].count("\n"))
        self._read_between_tags("".join(pieces) + html[position:], line_index)
        self._tags.is_in_phrase = False
        self._tree.end_paragraph()

    def _apply_html_token(self, token: re.Match[str]) -> None:
        tree = self._tree
        if token["raw_tag"]:
            tree.end_paragraph()
            self._add_code_block(strip_tags(token["raw_text"]))
        elif token["name"]:
            self._tags.handle_match(token)
        elif title := apply_directive(token["directive"], tree):
            self._read_phrase(title)
            tree.end_paragraph(style="box-title")
            tree.inline.reset_styles()

    def _read_between_tags(self, text: str, line_index: int) -> int:
        """Read `text`, which starts at `line_index`, and return the index of the line on which it ends."""
        tree = self._tree
        if self._tags.is_in_phrase or tree.open_leaf or self._is_inside_html or "\n" not in text.strip(" "):
            self._read_phrase(text)
        elif text.strip():
            self._is_inside_html = True
            self.read_blocks(dedent(text), line_index)
            self._is_inside_html = False
        if not tree.open_leaf:
            tree.end_paragraph()
        self._move_to_line(line_index + text.count("\n"))
        return self._line_index


def _remove_implied_labels(list_element: Element) -> None:
    """A list whose items all have the same number counts up, as in CommonMark. Other numbers are printed as typed."""
    labels = [item.options.get("label") for item in list_element.children]
    counts_up = len(set(labels)) == 1
    for number, item in enumerate(list_element.children, list_element.options.get("start", 0)):
        if counts_up or item.options.get("label") == f"{number}.":
            item.options.pop("label", None)


def _read_raw_text(events: EventStream) -> str:
    return "".join(text for event in iter_block_events(events) for text in event.values())


def _read_alt_text(events: EventStream) -> str:
    pieces, depth = [], 1
    for event, _ in events:
        if isinstance(event, str):
            pieces.append(" ")
        elif "Start" in event or "End" in event:
            depth += 1 if "Start" in event else -1
            if not depth:
                break
        else:
            pieces += event.values()
    return "".join(pieces)
