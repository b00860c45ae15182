"""Builds the content tree. Markdown, HTML and directives all open and close their blocks here, in any mixture."""

from dataclasses import dataclass
from typing import Any, Literal

from printkit.core.content import Element, Span
from printkit.core.diagnostics import DiagnosticCollector, SourceLocation, create_input_error
from printkit.formats.markdown.attributes import (
    ATTRIBUTES_PATTERN,
    get_block_options,
    normalize_style_name,
    parse_attributes,
)
from printkit.formats.markdown.inline import SpanBuilder
from printkit.formats.markdown.inline_images import place_images
from printkit.formats.markdown.references import add_anchor
from printkit.formats.markdown.source import MaskedSource
from printkit.formats.markdown.tables import normalize_table

MAX_DEPTH = 40

type BlockSyntax = Literal["markdown", "html", "directive"]

_HEADING_ATTRIBUTES_PATTERN = rf"{ATTRIBUTES_PATTERN}|\{{-\}}"  # Pandoc's short form of .unnumbered
_LEAF_KINDS = ("cell", "heading", "code", "term")  # these contain spans, not blocks
_REQUIRED_PARENTS = frozendict(item="list", row="table", cell="row")
_LISTING_CLASSES = frozendict(listed=True, unlisted=False, no_toc=False)


@dataclass(slots=True, eq=False)
class OpenBlock:
    """A block of `kind`, opened in `syntax`, whose `children` are still being read."""

    kind: str
    syntax: BlockSyntax
    element: Element
    children: list[Element]
    is_flattened: bool = False  # it is inside a leaf, which receives its text


class TreeBuilder:
    """Builds the blocks and `footnotes` of `file` from `source`, in `language`. Problems go to `diagnostics`."""

    def __init__(self, file: str, diagnostics: DiagnosticCollector, source: MaskedSource, language: str) -> None:
        self.diagnostics = diagnostics
        self.source = source
        self.inline = SpanBuilder(source, language)
        self.location = SourceLocation(file, 1)  # of the block being read
        self.open_blocks = [OpenBlock("root", "markdown", Element("column"), [])]
        self.open_leaf: OpenBlock | None = None
        self.footnotes: list[Element] = []
        self.pending_anchors: list[str] = []  # these name the next element
        self.text_options: dict[str, Any] = {}  # for every paragraph and heading, from the enclosing HTML
        self._language = language
        self._pending_terms: list[Span] = []  # index terms with no text of their own, which join the next text
        self._pending_blocks: list[Element] = []  # written inside a leaf, and added after it
        self._images: list[Element] = []  # of the current paragraph or leaf

    def open_block(self, kind: str, syntax: BlockSyntax, **options: Any) -> OpenBlock:
        """Open a block of `kind` with `options`, written in `syntax`."""
        self.end_paragraph(read_attributes=syntax == "markdown")
        if len(self.open_blocks) > MAX_DEPTH:
            message = f"Lists, quotations and boxes are nested more than {MAX_DEPTH} deep."
            raise create_input_error(message, self.location, "Check that each one is closed.", code="limit-exceeded")
        if not self.open_leaf:
            parent_kind = _REQUIRED_PARENTS.get(kind)
            if parent_kind and self.open_blocks[-1].kind != parent_kind:
                self.open_block(parent_kind, "html")
            elif not parent_kind and self.open_blocks[-1].kind == "list":
                self.open_block("item", "html")
        children: list[Element] = []
        element = Element("text" if kind in ("cell", "term") else kind, self.location, (), children, options)
        block = OpenBlock(kind, syntax, element, children, self.open_leaf is not None)
        if block.is_flattened and kind == "item":
            self._add_flattened_marker()
        elif not block.is_flattened and kind in _LEAF_KINDS:
            self.open_leaf = block
        self.open_blocks.append(block)
        return block

    def _add_flattened_marker(self) -> None:
        list_options = self.open_blocks[-1].element.options
        self.inline.pending_text.append(f"{list_options['start']}.\xa0" if "start" in list_options else "•\xa0")
        if "start" in list_options:
            list_options["start"] += 1

    def close_block(self, block: OpenBlock) -> None:
        """Close `block`, and any block that was left open inside it."""
        while (inner := self.open_blocks[-1]) is not block:
            self._report_unclosed(inner)
            self._close_innermost()
        self._close_innermost()

    def _close_innermost(self) -> None:
        block = self.open_blocks[-1]
        element = block.element
        if block is self.open_leaf:
            self._finish_leaf(block)
        elif block.is_flattened and block.kind == "cell":
            self.inline.pending_text.append("\xa0 \xa0")
        else:
            self.end_paragraph(read_attributes=block.syntax == "markdown")
        self.open_blocks.pop()
        if block.is_flattened:
            return
        if block.kind in ("cell", "row", "item"):
            self.open_blocks[-1].children.append(element)
        elif block.kind == "note":
            self.footnotes.append(element)
        elif block.kind == "table":
            self.add_blocks(*normalize_table(element))
        elif element.spans or element.children:
            self.add_blocks(element)
        elif self._pending_blocks:
            self.add_blocks()

    def _finish_leaf(self, leaf: OpenBlock) -> None:
        self.open_leaf = None
        element, images = leaf.element, self._images
        self._fill_spans(element, leaf.kind == "heading", is_cell=leaf.kind == "cell")
        self.inline.reset_styles()
        if leaf.kind == "heading":
            element.options |= self.text_options
        elif images and leaf.kind == "cell" and [span.role for span in element.spans] == ["image"]:
            image_options = next(image.options for image in images if image.kind == "image")
            element.kind, element.spans = "image", ()
            element.options |= {name: value for name, value in image_options.items() if name != "float"}

    def find_open_block(self, kind: str, syntax: BlockSyntax, boundaries: tuple[str, ...] = ()) -> OpenBlock | None:
        """Return the innermost open block of `kind` and `syntax`, inside any Markdown block or one of `boundaries`."""
        for block in reversed(self.open_blocks):
            if block.kind == kind and block.syntax == syntax:
                return block
            if block.syntax == "markdown" or block.kind in boundaries:
                break
        return None

    def get_last_block(self) -> Element | None:
        """Return the last finished child of the innermost open block."""
        siblings = self.open_blocks[-1].children
        return siblings[-1] if siblings else None

    def end_paragraph(self, *, read_attributes: bool = False, style: str = "") -> None:
        """End the current paragraph, if any, in `style`. With `read_attributes`, it may end in `{.style #id}`."""
        if not (self.inline.pending_text or self.inline.spans or self._pending_blocks):
            return
        if self.open_leaf:
            self.inline.start_line()
            return
        element = Element("text", self.location, (), (), self.text_options.copy())
        if style:
            element.options["style"] = style
        self._fill_spans(element, read_attributes)
        if element.spans:
            self.add_blocks(element)
        elif self._pending_blocks and self.open_blocks[-1].kind not in ("table", "row"):  # those follow the table
            self.add_blocks()

    def add_blocks(self, *elements: Element) -> None:
        """Add the finished `elements` to the innermost open block."""
        if self.open_leaf:
            self._pending_blocks += elements
            return
        if self.pending_anchors and elements:
            self._attach_anchors(elements[0])
        blocks = [*elements, *self._pending_blocks]
        self._pending_blocks.clear()
        # As in a browser, a block between a table's cells goes before the table.
        index = -1
        while (parent := self.open_blocks[index]).kind in ("table", "row"):
            index -= 1
        parent.children += [Element("item", self.location, (), blocks)] if parent.kind == "list" and blocks else blocks

    def add_embedded(self, element: Element) -> None:
        """Add `element`, an image or an embedded note that was written inline."""
        self.inline.add_image_placeholder(len(self._images))
        self._images.append(element)

    def apply_attributes(self, element: Element, text: str) -> None:
        """Apply the attribute list `text` to `element`."""
        attributes = parse_attributes(text)
        for name in attributes.ids:
            add_anchor(element, name, is_explicit=True)
        for name in attributes.classes:
            if name in _LISTING_CLASSES:
                element.options["listed"] = _LISTING_CLASSES[name]
            elif name == "wide" and attributes.is_kramdown:
                element.options["span"] = True
            elif name != "unnumbered" and not attributes.is_kramdown:
                element.options["style"] = normalize_style_name(name)
        if element.kind in ("text", "heading", "list", "column"):
            element.options |= get_block_options(attributes.properties)

    def parse_plain_text(self, text: str) -> tuple[Span, ...]:
        """Return the spans of `text`, such as a caption, which has inline codes but no Markdown."""
        builder = SpanBuilder(self.source, self._language)
        builder.pending_text.append(text.replace("\n", " "))
        return tuple(Span(span.text) if span.role == "note" else span for span in builder.pop_spans())

    def finish_document(self) -> list[Element]:
        """Close every open block, and return the top-level blocks."""
        self.end_paragraph()
        while len(self.open_blocks) > 1:
            self._report_unclosed(self.open_blocks[-1])
            self._close_innermost()
        if self._pending_terms:
            self.add_blocks(Element("text", self.location, tuple(self._pending_terms)))
        blocks = self.open_blocks[0].children
        if blocks:
            self._attach_anchors(blocks[-1])
        return blocks

    def _fill_spans(self, element: Element, read_attributes: bool, *, is_cell: bool = False) -> None:
        """Move the current spans to `element`. The images that follow it become pending blocks."""
        pattern = _HEADING_ATTRIBUTES_PATTERN if element.kind == "heading" else ATTRIBUTES_PATTERN
        braces = self.inline.pop_trailing_braces(pattern) if read_attributes else None
        if self._images:
            self._pending_blocks += self._place_images(is_cell, is_heading=element.kind == "heading")
        spans = self.inline.pop_spans()
        if spans and spans[0].role == "index" and all(span.role == "index" for span in spans):
            self._pending_terms += spans
        elif spans:
            element.spans = (*self._pending_terms, *spans) if self._pending_terms else spans
            self._pending_terms.clear()
        if braces and element.spans:
            self.apply_attributes(element, braces["attributes"] or "")
        elif braces:
            self.pending_anchors += parse_attributes(braces["attributes"] or "").ids
        if self.pending_anchors and element.spans:
            self._attach_anchors(element)

    def _place_images(self, is_cell: bool, *, is_heading: bool) -> list[Element]:
        self.inline.flush_text()
        before, self.inline.spans, after = place_images(self.inline.spans, self._images, is_cell=is_cell)
        self._images = []
        if is_cell or is_heading or self.open_blocks[-1].kind == "term":
            return before + after
        if before:
            self.add_blocks(*before)
        return after

    def _attach_anchors(self, element: Element) -> None:
        for name in self.pending_anchors:
            add_anchor(element, name, is_explicit=False)
        self.pending_anchors.clear()

    def _report_unclosed(self, block: OpenBlock) -> None:
        location = block.element.location
        if block.syntax == "html" and block.kind in ("table", "heading", "column"):
            name = "box or quotation" if block.kind == "column" else block.kind
            message = f"This HTML {name} is never closed, so it includes the text after it."
            self.diagnostics.add_warning(message, location, "Add its closing tag.", code="unclosed-block")
        elif block.syntax == "directive":
            message = f"The “{block.element.options.get('style', 'span')}” box is never closed."
            hint = (
                "End it with ::: on a line of its own. "
                "Only pagebreak, columnbreak, contents, index, include and part need no end."
            )
            self.diagnostics.add_error(message, location, hint, code="unclosed-block")
