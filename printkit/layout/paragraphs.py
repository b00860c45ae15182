"""Lays out a node's text as a paragraph, with a fragment for each line."""

from itertools import accumulate
from typing import NamedTuple

from printkit.core.content import Element, Span, get_plain_text
from printkit.core.diagnostics import InputError
from printkit.display.items import GroupItem, StructureTag
from printkit.layout.drop_capitals import DropCapital, split_drop_capital
from printkit.layout.fill_ratios import record_fill_ratio
from printkit.layout.footnotes import attach_footnotes
from printkit.layout.fragments import EPSILON, Fragment, keep_together
from printkit.layout.inline import create_segments
from printkit.layout.node import LayoutNode
from printkit.layout.overflow import create_line_limit_diagnostic
from printkit.templates.options import declare_integer, declare_length
from printkit.text.composer import NO_EXCLUSION, ComposedParagraph, Exclusion, compose_paragraph, split_at_forced_breaks
from printkit.text.coverage import validate_glyph_coverage
from printkit.text.direction import find_base_level
from printkit.text.shaping import TextSegment, resolve_style
from printkit.text.style import TextStyle

LINES = declare_integer("lines", default=0)
DROP = declare_integer("drop", 0, 9, default=0)
GUTTER = declare_length("gutter")


class TextWidths(NamedTuple):
    """The intrinsic widths of a text."""

    min_content: float  # of its longest word
    max_content: float  # of its longest line, with no line breaking


def _create_checked_segments(node: LayoutNode, style: TextStyle) -> tuple[TextSegment, ...]:
    segments = create_segments(node, style)
    validate_glyph_coverage(segments, node.element.location)
    return segments


def measure_text_widths(node: LayoutNode) -> TextWidths:
    """Return the intrinsic widths of the text of `node`, without its padding."""
    try:
        segments = _create_checked_segments(node, node.style)
        base_level = find_base_level(segments, node.style.is_right_to_left)
        lines = [tokens for tokens in split_at_forced_breaks(segments, base_level) if tokens]
    except InputError as error:  # reported here, it is located at this text and not at the enclosing table or row
        node.report_exception(error)
        lines = []
    word_widths = [token.width for tokens in lines for token in tokens]
    line_widths = [sum([token.advance for token in tokens]) - tokens[-1].space_width for tokens in lines]
    return TextWidths(max(word_widths, default=0.0), max(line_widths, default=0.0))


def measure_fit_width(node: LayoutNode, available_width: float) -> float:
    """Return the width of a box that just holds the unbroken text of `node`, up to `available_width`."""
    _, right, _, left = node.resolve_edges("padding", available_width)
    return min(available_width, measure_text_widths(node).max_content + left + right + EPSILON)


def layout_paragraph(
    node: LayoutNode, width: float, indent: float = 0.0, exclusion: Exclusion = NO_EXCLUSION
) -> ComposedParagraph:
    """Compose the text of `node` in `width` with `indent` and `exclusion`, shrunk to fit its `lines` option."""
    max_lines = 0 if node.style.reflow else node.get_option(LINES)
    for style in node.style.get_shrink_steps() if max_lines else (node.style,):
        paragraph = compose_paragraph(_create_checked_segments(node, style), style, width, indent, exclusion)
        lines = paragraph.lines
        if max_lines and lines and style is node.style:
            used_width = (len(lines) - 1) * width + lines[-1].right - lines[-1].left
            record_fill_ratio(node.element, used_width, max_lines * width)
        if not max_lines or (len(lines) <= max_lines and not paragraph.has_overlong_word):
            break
    if max_lines and len(lines) > max_lines:
        excess = sum(len(line.tokens) for line in lines[max_lines:])
        unit = "letter" if paragraph.has_overlong_word else "word"
        node.context.diagnostics.append(create_line_limit_diagnostic(node.element, max_lines, excess, unit))
    elif paragraph.has_overlong_word and any(line.right - line.left > width + style.font_size for line in lines):
        hint = "Increase its width, or use fewer columns."
        node.report_error("This box is too narrow for even one letter.", hint, code="box-too-narrow")
    return paragraph


def layout_text(
    node: LayoutNode, width: float, indent: float = 0.0, exclusion: Exclusion = NO_EXCLUSION
) -> list[Fragment]:
    """Return the lines of `node` in `width`, with the first-line `indent`, avoiding `exclusion`."""
    if not node.element.spans:
        return []
    if GUTTER in node.options:
        return [_layout_across_gutter(node, width)]
    capital = None
    if DROP in node.options and not node.style.reflow and not exclusion.line_count:
        capital = _fit_drop_capital(node, width)
    if capital:
        node, indent, exclusion = capital.remainder, 0, capital.exclusion
    paragraph = layout_paragraph(node, width, indent, exclusion)
    tags, leading, location = (_create_tag(node),), paragraph.leading, node.element.location
    fragments = [Fragment(leading, line.items, tags, location) for line in paragraph.lines]
    if capital:
        fragments += [Fragment(leading) for _ in range(exclusion.line_count - len(fragments))]
        baseline = paragraph.baseline + (capital.line_count - 1) * leading
        fragments[0].items = [capital.run._replace(y=baseline), *fragments[0].items]
    if len(fragments) > 1:
        keep_together(fragments[: max(2, exclusion.line_count)])  # no orphan
        keep_together(fragments[-2:])  # no widow
    if "notes" in node.options:
        fragments += attach_footnotes(node, fragments, width)
    return fragments


def _fit_drop_capital(node: LayoutNode, width: float) -> DropCapital | None:
    """Return the deepest drop capital, up to the `drop` option, that has text beside it all the way down."""
    for line_count in range(node.get_option(DROP), 1, -1):
        if not (capital := split_drop_capital(node, line_count)):
            break
        if capital.exclusion.left <= width / 3:
            segments = create_segments(capital.remainder, node.style)
            if len(compose_paragraph(segments, node.style, width, 0, capital.exclusion).lines) >= line_count:
                return capital
    return None


def _create_tag(node: LayoutNode) -> StructureTag:
    return StructureTag(f"H{node.options.get('level', 2) or 1}" if node.kind == "heading" else "P")


def _layout_across_gutter(node: LayoutNode, width: float) -> Fragment:
    """Return a title as one line in two halves, split around a fold at the word boundary nearest its middle."""
    words, gutter = get_plain_text(node.element.spans).split(), node.resolve_length(GUTTER, width)
    word_ends = list(accumulate(len(word) + 1 for word in words))
    split_index = min(range(len(words)), key=lambda index: abs(2 * word_ends[index] - word_ends[-1]), default=0) + 1
    half_width = max(0.0, (width - gutter) / 2)
    text_by_alignment = {"right": " ".join(words[:split_index]), "left": " ".join(words[split_index:])}
    for style in node.style.get_shrink_steps():
        left_half, right_half = (
            compose_paragraph(
                (TextSegment(text, resolve_style(style, "")),), style.derive((("align", align),)), half_width
            )
            for align, text in text_by_alignment.items()
        )
        if len(left_half.lines) == len(right_half.lines) == 1:
            break
    else:
        excess = sum(len(line.tokens) for half in (left_half, right_half) for line in half.lines[1:])
        node.context.diagnostics.append(create_line_limit_diagnostic(node.element, 1, excess, "word"))
    items = [*left_half.lines[0].items, GroupItem(half_width + gutter, 0, right_half.lines[0].items)]
    return Fragment(left_half.leading, items, (_create_tag(node),), node.element.location)


def create_text_node(parent: LayoutNode, text: str, *style_names: str) -> LayoutNode:
    """Return a child of `parent` for generated `text`, such as a list number, with `style_names` applied."""
    return parent.create_child(Element("text", parent.element.location, (Span(text),)), *style_names)
