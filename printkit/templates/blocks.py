"""Prepares a manuscript's blocks for layout: their expressions, parts, attributes and chapter openers."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from printkit.core.content import Element
from printkit.core.diagnostics import InputError
from printkit.core.located import LocatedString
from printkit.templates.definitions import convert_option
from printkit.templates.inline_text import bind_spans, fill_spans
from printkit.templates.syntax import OPENER_KEY
lazy from printkit.templates.expander import TemplateExpander

_OPENER_PART = "chapter-opener"


class BlockExpander:
    """Expands the manuscripts of one document, with the parts and the limits of `expander`."""

    def __init__(self, expander: TemplateExpander) -> None:
        self._expander = expander
        self._chapter_count = 0

    def expand_blocks(self, blocks: Sequence[Element], variables: dict[str, Any]) -> list[Element]:
        """Return a copy of a manuscript's `blocks`, with their expressions and parts expanded with `variables`."""
        elements: list[Element] = []
        for block in blocks:
            self._expander.limits.count_element(block.location, sum([len(span.text) for span in block.spans]))
            try:
                elements += self._expand_block(block, variables)
            except InputError as error:
                self._expander.diagnostics.extend(error.diagnostics)
        return elements

    def _convert_attributes(self, block: Element, options: dict[str, Any]) -> None:
        """Convert those `options` of `block` that are still Markdown attribute text. An invalid one is dropped."""
        converters = self._expander.definitions.syntax.converters_by_kind[block.kind]
        for key in [key for key, value in options.items() if key in converters and isinstance(value, str)]:
            try:
                options[key] = convert_option(key, options[key], block.location, converters)
            except InputError as error:
                del options[key]
                self._expander.diagnostics.extend(
                    diagnostic._replace(message=f"“{key}” is ignored: {diagnostic.message}", severity="warning")
                    for diagnostic in error.diagnostics
                )

    def _expand_opener(self, heading: Element, variables: dict[str, Any]) -> list[Element]:
        """Return the theme's opener part in place of the chapter's `heading`."""
        self._chapter_count += 1
        block = replace(heading, options=heading.options | {OPENER_KEY: True})
        scope = variables | {"heading": [block], "number": self._chapter_count}
        elements = self._expander.expand_nested_part(_OPENER_PART, heading.location, scope)
        for element in elements:
            element.options = {"span": True, "keep": "with-next"} | element.options | {OPENER_KEY: True}
        return elements

    def _expand_block(self, block: Element, variables: dict[str, Any]) -> list[Element]:
        options, location = dict(block.options), block.location
        if block.kind == "part":
            arguments = {key: LocatedString(value, location) for key, value in options.get("arguments", {}).items()}
            return self._expander.expand_nested_part(options["name"], location, variables | arguments)
        is_chapter_heading = block.kind == "heading" and options.get("level") == 1 and OPENER_KEY not in options
        if is_chapter_heading and _OPENER_PART in self._expander.definitions.parts:
            return self._expand_opener(block, variables)
        if block.kind == "image" or "width" in options:
            self._convert_attributes(block, options)
        if "style" in options:
            options["style"] = LocatedString(options["style"], location)
            options["lenient"] = True  # a Markdown class need not be a defined style
        elif block.kind == "text":
            options["paragraph"] = True
        if "notes" in options:
            options["notes"] = {mark: self.expand_blocks(note, variables) for mark, note in options["notes"].items()}
        spans = block.spans
        if "value" in [span.role for span in spans]:
            spans, _ = fill_spans(bind_spans(spans, location), variables)
        children = self.expand_blocks(block.children, variables) if block.children else []
        return [Element(block.kind, location, spans, children, options)]
