"""Aligns one line's tokens, and converts them to display items."""

from collections.abc import Sequence
from itertools import zip_longest
from typing import Literal, NamedTuple

from printkit.display.fonts import ShapedWord
from printkit.display.items import (
    AnchorItem,
    DisplayItem,
    GlyphRun,
    GroupItem,
    ImageItem,
    LinkItem,
    PathItem,
    PathSegment,
)
from printkit.text.direction import compute_visual_order
from printkit.text.hyphenation import IDEOGRAPH
from printkit.text.shaping import ICON_HEIGHT, InlineBox, ResolvedTextStyle, TextToken, get_overhang
from printkit.text.synthetic_styles import apply_synthetic_styles, is_attached_mark

type _Ending = Literal["space", "", "hyphen"]
# Where a line starts, the factor on its spaces, the gap after each token, and the factor on its glyphs' widths.
type _Spacing = tuple[float, float, float, float]

_MAX_STRETCH = 5.0  # a line whose spaces would have to grow by more than this factor is left short
_MIN_PLAIN_STRETCH, _MAX_PLAIN_STRETCH = -0.25, 0.55  # outside this range, glyph expansion absorbs some of the slack
_MAX_GLYPH_EXPANSION = 0.015
_TOLERANCE = 1e-9  # points


class ComposedLine(NamedTuple):
    """The `items` of a line, which extend from `left` to `right`."""

    items: Sequence[DisplayItem]
    left: float
    right: float
    tokens: Sequence[TextToken]


class _PlacedBox(NamedTuple):
    box: InlineBox | None  # None for a space
    width: float
    resolved: ResolvedTextStyle
    level: int


def place_line(
    tokens: list[TextToken], margins: tuple[float, float], y: float, align: str, is_last: bool, is_bidi: bool
) -> ComposedLine:
    """Place `tokens` on the baseline `y` between `margins`, by `align`. With `is_bidi`, reorder them visually.

    A line that `is_last` in its paragraph is not stretched.
    """
    left, right = margins
    text_width = space_width = 0.0
    for token in tokens:
        text_width += token.width
        space_width += token.space_width
    space_width -= tokens[-1].space_width
    slack = right - left - text_width - space_width
    if align == "justify":
        spacing = _justify_line(tokens, margins, slack, space_width, is_last, not is_bidi)
    else:
        spacing = left if align == "left" else left + (slack / 2 if align == "centre" else slack), 1.0, 0.0, 1.0
    items: list[DisplayItem] = []
    x = _place_reordered(items, tokens, spacing, y) if is_bidi else _place_in_order(items, tokens, spacing, y)
    left, _, _, expansion = spacing
    if expansion != 1.0:
        items = [GroupItem(left * (1 - expansion), 0, items, (expansion, 0, 0, 1, 0, 0))]
    return ComposedLine(items, left, left + (x - left) * expansion, tokens)


def _justify_line(
    tokens: list[TextToken],
    margins: tuple[float, float],
    slack: float,
    space_width: float,
    is_last: bool,
    can_hang: bool,
) -> _Spacing:
    (left, right), first, last = margins, tokens[0], tokens[-1]
    if slack > 0.0 and not is_last:
        for token in tokens[:-1]:
            if not token.space_width and IDEOGRAPH.search(token.text):
                return left, 1.0, min(slack / (len(tokens) - 1), 0.25 * last.segments[0].resolved_style.size), 1.0
    if space_width < _TOLERANCE or (is_last and slack >= 0.0):
        return left, 1.0, 0.0, 1.0
    if can_hang and first.run_style is not None and (overhang := get_overhang(first.word, 0) * first.run_style.scale):
        left, slack = left - overhang, slack + overhang
    stretch = (slack + last.width - last.flush_width if can_hang else slack) / space_width
    expansion = 1.0
    if not is_last and (stretch < _MIN_PLAIN_STRETCH or _MAX_PLAIN_STRETCH < stretch <= _MAX_STRETCH):
        excess_width = (stretch - (_MIN_PLAIN_STRETCH if stretch < 0.0 else _MAX_PLAIN_STRETCH)) * space_width
        expansion += min(max(excess_width / (right - left), -_MAX_GLYPH_EXPANSION), _MAX_GLYPH_EXPANSION)
        stretch -= (right - left) * (1 - 1 / expansion) / space_width
    is_stretched = stretch <= (0.0 if is_last else _MAX_STRETCH)
    return left, 1.0 + stretch if is_stretched else 1.0, 0.0, expansion


def _place_in_order(items: list[DisplayItem], tokens: list[TextToken], spacing: _Spacing, y: float) -> float:
    """Append to `items`, and return the x at which the line ends."""
    x, space_factor, token_gap, _ = spacing
    index, token_count, gap = 0, len(tokens), 0.0
    while index < token_count:
        x += gap
        last = tokens[index]
        if (resolved := last.run_style) is None:
            x, gap = _place_mixed_token(items, last, x, y), last.space_width * space_factor + token_gap
            index += 1
            continue
        gap = resolved.space_width * space_factor + token_gap
        words, width = [], 0.0
        for token in tokens[index:] if index else tokens:
            if token.run_style is not resolved:
                break
            words.append(token.word)
            width += token.width
            last = token
        index += len(words)
        width += gap * (len(words) - 1)
        _place_run(items, resolved, words, (x, y), width, gap, _get_ending(last))
        x += width
    return x


def _list_boxes(token: TextToken) -> list[_PlacedBox]:
    return [
        _PlacedBox(box, width, segment.resolved_style, segment.resolved_style.bidi_level)
        for segment in token.segments
        for box, width in segment.measure_boxes()
    ]


def _place_mixed_token(items: list[DisplayItem], token: TextToken, x: float, y: float) -> float:
    boxes = _list_boxes(token)
    last_word_index = max(
        (index for index, placed in enumerate(boxes) if isinstance(placed.box, ShapedWord)), default=-1
    )
    for index, placed in enumerate(boxes):
        _place_box(items, placed, x, y, _get_ending(token) if index == last_word_index else "")
        x += placed.width
    return x


def _place_reordered(items: list[DisplayItem], tokens: list[TextToken], spacing: _Spacing, y: float) -> float:
    """Append to `items` from left to right, which is the order that PDF readers expect. Return the final x."""
    x, space_factor, token_gap, _ = spacing
    boxes: list[_PlacedBox] = []
    for index, token in enumerate(tokens, 1):
        boxes += _list_boxes(token)
        if index < len(tokens) and (space_width := token.space_width * space_factor + token_gap):
            boxes.append(_PlacedBox(None, space_width, token.segments[-1].resolved_style, token.space_level))
    order = compute_visual_order([placed.level for placed in boxes])
    for index, next_index in zip_longest(order, order[1:]):
        placed = boxes[index]
        ending: _Ending = "space" if next_index is not None and boxes[next_index].box is None else ""
        if index == len(boxes) - 1 and placed.level % 2 == 0 and (next_index is None or tokens[-1].is_hyphenated):
            ending = _get_ending(tokens[-1])
        if placed.box is not None:
            _place_box(items, placed, x, y, ending)
        elif index + 1 < len(boxes) and placed.resolved.style is boxes[index + 1].resolved.style:
            # An underline or link continues across the space.
            _decorate_text(items, placed.resolved, x, y, placed.width)
        x += placed.width
    return x


def _get_ending(token: TextToken) -> _Ending:
    return "hyphen" if token.is_hyphenated else "space" if token.space_width else ""


def _place_box(items: list[DisplayItem], placed: _PlacedBox, x: float, y: float, ending: _Ending) -> None:
    box, width, resolved, _ = placed
    if isinstance(box, ShapedWord):
        _place_run(items, resolved, [box], (x, y), width, 0, ending)
    elif isinstance(box, AnchorItem):
        items.append(box._replace(x=x, y=y - resolved.size))
    elif box is not None:
        height = resolved.size * ICON_HEIGHT
        items.append(ImageItem(x, y - 0.8 * height, width, height, box, resolved.style.colour))


def _place_run(
    items: list[DisplayItem],
    resolved: ResolvedTextStyle,
    words: list[ShapedWord],
    origin: tuple[float, float],
    width: float,
    space_width: float,
    ending: _Ending,
) -> None:
    (x, y), style, size = origin, resolved.style, resolved.size
    run = GlyphRun(x, y - style.rise * size, size, style.colour, words, space_width, ending)
    is_plain = resolved.is_plain and words[0].font is resolved.shaper.primary_font
    items.append(run if is_plain else _synthesize_styles(run, resolved))
    if resolved.is_decorated:
        _decorate_text(items, resolved, x, y, width)


def _synthesize_styles(run: GlyphRun, resolved: ResolvedTextStyle) -> DisplayItem:
    is_italic, is_bold = resolved.select_synthetic_styles(run.words[0])
    glyphs = (glyph for word in run.words for glyph in word.glyphs)
    has_marks = resolved.bidi_level % 2 == 1 and any(map(is_attached_mark, glyphs))
    if is_italic or is_bold or has_marks:
        return apply_synthetic_styles(run, is_italic=is_italic, is_bold=is_bold, outlines_marks=has_marks)
    return run


def _decorate_text(items: list[DisplayItem], resolved: ResolvedTextStyle, x: float, y: float, width: float) -> None:
    style, size = resolved.style, resolved.size
    if resolved.link:
        items.append(LinkItem(x, y - 0.8 * size, width, size, resolved.link))
    if style.underline or style.strike:
        rule_y = y + (0.13 if style.underline else -0.25) * size
        path: list[PathSegment] = [("m", (x, rule_y)), ("l", (x + width, rule_y))]
        items.append(PathItem(path, stroke=style.colour, line_width=size / 22))
