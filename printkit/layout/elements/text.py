"""The `text`, `heading` and `code` elements."""

import re
from dataclasses import replace

from printkit.core.content import Element, Span
from printkit.display.items import StructureTag
from printkit.layout.element_type import ElementType
from printkit.layout.fragments import Fragment, keep_together, shift_fragments
from printkit.layout.node import LayoutNode
from printkit.layout.paragraphs import DROP, GUTTER, LINES, layout_paragraph, layout_text
from printkit.templates.options import declare_length
from printkit.text.style import TextStyle

HANG = declare_length("hang")
_DEFAULT_HEADING_LEVEL = 2
_MIN_KEPT_CODE_LINES = 4
_SIGNIFICANT_SPACE = re.compile(r"(?m)^ | (?= )")


def _get_heading_styles(element: Element, _parent_style: TextStyle) -> tuple[str, ...]:
    return "heading", f"heading-{element.options.get('level', _DEFAULT_HEADING_LEVEL)}"


def _split_code_lines(element: Element) -> list[list[Span]]:
    lines: list[list[Span]] = [[]]
    for span in element.spans:
        first, *rest = _SIGNIFICANT_SPACE.sub("\u00a0", span.text.expandtabs(4)).split("\n")
        lines[-1].append(span._replace(text=first))
        lines += [[span._replace(text=text)] for text in rest]
    return lines if element.spans else []


def layout_code(node: LayoutNode, width: float) -> list[Fragment]:
    """Return the lines of `node` with their spaces preserved. One wider than `width` wraps with a hanging indent."""
    indent, tags = min(2.4 * node.style.font_size, width / 4), (StructureTag("Code"),)
    fragments: list[Fragment] = []
    for spans in _split_code_lines(node.element):
        line_node = node._replace(element=replace(node.element, spans=tuple(spans)))
        paragraph = layout_paragraph(line_node, width - indent, -indent)
        fragments += [
            Fragment(paragraph.leading, line.items, tags, node.element.location, x=indent) for line in paragraph.lines
        ]
    keep_together(fragments[:_MIN_KEPT_CODE_LINES])
    keep_together(fragments[-_MIN_KEPT_CODE_LINES:])
    return fragments


def layout_hanging_text(node: LayoutNode, width: float, indent: float) -> list[Fragment]:
    """Return the lines of `node` in `width`, with `indent` before all but the first."""
    fragments = layout_text(node, width - indent, -indent)
    shift_fragments(fragments, indent)
    return fragments


def _layout_text_element(node: LayoutNode, width: float) -> list[Fragment]:
    indent = min(node.resolve_length(HANG, width), width / 2) if HANG in node.options else 0.0
    return layout_hanging_text(node, width, indent) if indent > 0 else layout_text(node, width)


TEXT = ElementType("text", "words", (LINES, DROP, GUTTER, HANG), layout_fragments=_layout_text_element)
HEADING = ElementType(
    "heading",
    "words",
    (LINES, GUTTER),
    layout_fragments=layout_text,
    get_style_names=_get_heading_styles,
    default_level=_DEFAULT_HEADING_LEVEL,
)
CODE = ElementType("code", "words", layout_fragments=layout_code, get_style_names=lambda *_: ("code-block",))
