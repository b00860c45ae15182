"""Composes a paragraph: converts styled text to lines of positioned glyph runs."""

from collections.abc import Sequence
from itertools import chain, islice, repeat
from typing import NamedTuple

from printkit.display.items import GroupItem
from printkit.runtime.session import cache_in_session
from printkit.text.direction import find_base_level, split_by_level
from printkit.text.hyphenation import IDEOGRAPH, bind_spaced_punctuation, split_ideographs, split_overlong_tokens
from printkit.text.line_breaking import BreakMode, break_lines
from printkit.text.line_placement import ComposedLine, place_line
from printkit.text.shaping import TextSegment, TextToken, tokenize_segments
from printkit.text.style import TextStyle

_BREAK_MODES: dict[str, BreakMode] = {"justify": "justified", "centre": "balanced"}


class Exclusion(NamedTuple):
    """The widths left free beside the first `line_count` lines, for an image or a drop capital."""

    left: float = 0.0
    right: float = 0.0
    line_count: int = 0
    line_insets: tuple[tuple[float, float], ...] = ()  # each line's own left and right, to follow an outline

    def list_margins(self, width: float, indent: float) -> list[tuple[float, float]]:
        """Return where lines start and end in `width`, the first after `indent`. The last is for all later lines."""
        margins = [(0.0, width)] * 2
        if self.line_count > 0:
            insets = chain(self.line_insets, repeat((self.left, self.right)))
            margins[:1] = [(left, width - right) for left, right in islice(insets, self.line_count)]
        margins[0] = margins[0][0] + indent, margins[0][1]
        return margins


NO_EXCLUSION = Exclusion()


class ComposedParagraph(NamedTuple):
    """Lines that are each `leading` high, with their `baseline` measured from the top."""

    lines: Sequence[ComposedLine]
    leading: float
    baseline: float
    has_overlong_word: bool  # some word is wider than a line


def split_at_forced_breaks(segments: Sequence[TextSegment], base_level: int | None) -> list[list[TextToken]]:
    """Return the tokens between the forced line breaks in `segments`, a paragraph at the bidi level `base_level`."""
    blocks: list[list[TextSegment]] = [[]]
    has_ideographs = False
    for segment in segments:
        if segment.inline_object is not None:
            blocks[-1].append(segment)
            continue
        first, *others = bind_spaced_punctuation(segment.text).split("\n")
        blocks[-1].append(segment if first is segment.text else TextSegment(first, segment.resolved_style))
        blocks += [[TextSegment(text, segment.resolved_style)] for text in others]
        has_ideographs = has_ideographs or (not segment.text.isascii() and bool(IDEOGRAPH.search(segment.text)))
    if base_level is not None:
        blocks = [split_by_level(block, base_level) for block in blocks]
    if has_ideographs:
        return [split_ideographs(tokenize_segments(block)) for block in blocks]
    return [tokenize_segments(block) for block in blocks]


@cache_in_session(max_entries=2048)
def compose_paragraph(
    segments: tuple[TextSegment, ...],
    style: TextStyle,
    width: float,
    indent: float = 0.0,
    exclusion: Exclusion = NO_EXCLUSION,
) -> ComposedParagraph:
    """Compose `segments` in `style` and `width`, with the first line indented by `indent`, around `exclusion`."""
    font_size = max([style.font_size, *[segment.resolved_style.size for segment in segments]])
    leading = font_size * style.leading
    baseline = leading / 2 + 0.28 * font_size
    base_level = find_base_level(segments, style.is_right_to_left)
    align, is_bidi = style.align, base_level is not None
    lines: list[ComposedLine] = []
    has_overlong_word = False
    margins = exclusion.list_margins(width, indent)
    for tokens in split_at_forced_breaks(segments, base_level):
        if not tokens:
            lines.append(ComposedLine((), 0, 0, ()))
            continue
        block_margins = margins[len(lines) :] or margins[-1:]
        line_widths = [right - left for left, right in block_margins]
        min_width = min(line_widths)
        if max([token.width for token in tokens]) > min_width + 1e-6:
            tokens, has_overlong_word = split_overlong_tokens(tokens, min_width), True
        token_lines = break_lines(tokens, line_widths, _BREAK_MODES.get(align, "ragged"))
        for line_tokens, line_margins in zip(token_lines, chain(block_margins, repeat(margins[-1]))):  # noqa: B905
            lines.append(
                place_line(line_tokens, line_margins, baseline, align, line_tokens is token_lines[-1], is_bidi)
            )
    if len(lines) > 1 and base_level is not None and (base_level == 1) != style.is_right_to_left:
        margins += margins[-1:] * len(lines)
        lines = [_reflect_line(line, margins[index], 0 if index else indent) for index, line in enumerate(lines)]
    if style.is_right_to_left:
        lines = [_fix_orientation(line) for line in lines]
    return ComposedParagraph(lines, leading, baseline, has_overlong_word)


def _reflect_line(line: ComposedLine, margins: tuple[float, float], indent: float) -> ComposedLine:
    """Move `line` to the opposite margin, for a paragraph that runs against the document's direction."""
    shift = sum(margins) - indent - line.left - line.right
    return ComposedLine([GroupItem(shift, 0, line.items)], line.left + shift, line.right + shift, line.tokens)


def _fix_orientation(line: ComposedLine) -> ComposedLine:
    """Mirroring the page then moves `line` as a whole."""
    return line._replace(items=[GroupItem(0, 0, line.items, mirror_axis=(line.left + line.right) / 2)])
