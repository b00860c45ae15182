"""Shapes text with HarfBuzz into measured tokens. Each distinct word is shaped once."""

from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

import uharfbuzz as hb

from printkit.display.fonts import EM, Font, Glyph, ShapedWord
from printkit.display.items import AnchorItem
from printkit.formats.font_files import MIN_BOLD_WEIGHT, is_italic_font
from printkit.runtime.session import cache_in_session
from printkit.text.fallback import FontSelector
from printkit.text.style import TextStyle, get_face_index
lazy from printkit.formats.images import ImageAsset

type InlineBox = ShapedWord | ImageAsset | AnchorItem

ICON_HEIGHT = 0.95  # ems
_CAPS_FEATURES = {"small": ("smcp",), "all-small": ("smcp", "c2sc")}
_FIGURE_FEATURES = {"old": ("onum", "pnum"), "lining": ("lnum", "pnum"), "tabular": ("lnum", "tnum")}
# The fraction of its advance by which a punctuation mark hangs in the margin.
_OVERHANGS = {".": 0.7, ",": 0.7, "-": 0.55, "’": 0.5, "”": 0.4, ":": 0.3, ";": 0.3, "–": 0.2, "“": 0.5, "‘": 0.5}
_MAX_SYNTHETIC_BOLD_SIZE = 17  # points; larger text stands out without it
_MIN_SPACE, _MIN_RIGHT_TO_LEFT_SPACE = 0.23 * EM, 0.29 * EM
_MAX_LIGATURE_TRACKING = 25
_MAX_SEGMENTS_PER_TOKEN = 24  # a line may break after this many style changes in a word, which keeps the cost linear
_MAX_CACHED_WORDS = 200_000  # for each shaper and each style
_MAX_CACHED_GLYPHS = 50_000

type _GlyphKey = tuple[int, str, tuple[int, int, int, int]]  # an id, its text, and HarfBuzz's offsets and advances


class _GlyphTable(dict[_GlyphKey, Glyph]):
    """Interns glyphs, with `tracking` added, since many words share few distinct ones."""

    def __init__(self, tracking: int) -> None:
        self._tracking = tracking

    def __missing__(self, key: _GlyphKey) -> Glyph:
        glyph_id, text, (x_offset, y_offset, advance, _) = key
        if len(self) >= _MAX_CACHED_GLYPHS:
            self.clear()
        glyph = self[key] = Glyph(glyph_id, text, advance and advance + self._tracking, x_offset, y_offset)
        return glyph


class WordShaper(dict[str, tuple[ShapedWord, ...]]):
    """Maps a word to its shaped runs, one for each font that it needs, in logical order."""

    def __init__(
        self,
        fonts: tuple[Font, ...],
        features: tuple[str, ...],
        tracking: int,
        language: str,
        is_bold: bool = False,
        is_right_to_left: bool = False,
    ) -> None:
        self.selector = FontSelector(fonts, language, is_bold)
        self.primary_font = fonts[0]
        tracking = 0 if is_right_to_left else tracking  # it would break the joins of Arabic letters
        self._features = dict.fromkeys(features, True)
        if tracking > _MAX_LIGATURE_TRACKING or self.primary_font.is_monospaced:
            self._features["liga"] = False
        self._language = str(language)
        self._direction = "rtl" if is_right_to_left else "ltr"
        self._glyphs = _GlyphTable(tracking)

    def __missing__(self, text: str) -> tuple[ShapedWord, ...]:
        if self.selector.primary_characters.issuperset(text):
            words: tuple[ShapedWord, ...] = (self._shape_run(text, self.primary_font),)
        else:
            words = tuple(self._shape_run(run, font) for font, run in self.selector.split_by_font(text))
        if len(self) >= _MAX_CACHED_WORDS:
            self.clear()
        self[text] = words
        return words

    def _shape_run(self, text: str, font: Font) -> ShapedWord:
        if not text:
            return ShapedWord(text, font, (), 0)
        buffer = hb.Buffer()
        buffer.add_str(text)
        buffer.language, buffer.direction = self._language, self._direction
        buffer.guess_segment_properties()
        hb.shape(font.hb_font, buffer, self._features)
        infos, known_glyphs = buffer.glyph_infos, self._glyphs
        cluster_starts = [info.cluster for info in infos]
        glyph_texts: Sequence[str] = text
        if self._direction == "rtl":  # PDF readers reverse right-to-left text, inside a cluster too
            glyph_texts = [part[::-1] for part in reversed(_split_at_clusters(text, cluster_starts[::-1]))]
        elif cluster_starts != list(range(len(text))):
            glyph_texts = _split_at_clusters(text, cluster_starts)
        glyphs, width = [], 0
        for info, glyph_text, position in zip(infos, glyph_texts, buffer.glyph_positions):  # noqa: B905 (slower)
            glyphs.append(glyph := known_glyphs[info.codepoint, glyph_text, position.position])
            width += glyph.advance
        return ShapedWord(text, font, tuple(glyphs), width)


def _split_at_clusters(text: str, cluster_starts: list[int]) -> list[str]:
    """Return the text of each glyph, in logical order. A cluster's first glyph carries all of its text."""
    cluster_ends = dict(pairwise([*dict.fromkeys(cluster_starts), len(text)]))
    return [text[start : cluster_ends.pop(start, start)] for start in cluster_starts]


_get_shaper = cache_in_session(max_entries=512)(WordShaper)


class ResolvedTextStyle(dict[str, "TextToken"]):
    """A `style` with its fonts and metrics, for text with `link` at `bidi_level`. Maps a word to its token."""

    __hash__ = object.__hash__  # type: ignore[assignment]
    __eq__ = object.__eq__
    __ne__ = object.__ne__

    def __init__(self, style: TextStyle, link: str, bidi_level: int = 0) -> None:
        families = (style.font, *style.fallback) if style.font else style.fallback
        face_index = get_face_index(is_bold=style.bold, is_italic=style.italic)
        fonts = tuple(family.faces[face_index] for family in families)
        features = _CAPS_FEATURES.get(style.caps, ()) + _FIGURE_FEATURES.get(style.figures, ())
        self.shaper = _get_shaper(
            fonts, features, round(style.tracking), style.language, style.bold, bidi_level % 2 == 1
        )
        self.style = style
        self.link = link
        self.bidi_level = bidi_level
        self.is_uppercase = style.caps == "upper"
        self.size = style.font_size
        self.scale = self.size / EM
        self._lacks_italic = face_index in families[0].synthetic_italic_indexes
        self._lacks_bold = face_index in families[0].synthetic_bold_indexes
        self.is_plain = not (self._lacks_italic or self._lacks_bold or bidi_level % 2)  # in its primary font
        self.is_decorated = bool(link or style.underline or style.strike)
        self._partial_words: dict[tuple[str, float, bool], TextToken] = {}
        (space,) = self.shaper[" "]
        if bidi_level % 2:
            self.space_width = max(space.width, _MIN_RIGHT_TO_LEFT_SPACE) * self.scale
        else:
            self.space_width = (max(space.width - style.tracking, _MIN_SPACE) + 2 * style.tracking) * self.scale

    def select_synthetic_styles(self, word: ShapedWord) -> tuple[bool, bool]:
        """Return whether italic and bold must be synthesized for `word`."""
        is_italic, is_bold = self._lacks_italic, self._lacks_bold
        if word.font is not self.shaper.primary_font and any(map(str.isalpha, word.text)):
            is_italic = self.style.italic and not is_italic_font(word.font.hb_font)
            is_bold = self.style.bold and word.font.weight < MIN_BOLD_WEIGHT
        return is_italic, is_bold and self.size < _MAX_SYNTHETIC_BOLD_SIZE

    def get_partial_word(self, text: str, space_width: float, is_hyphenated: bool) -> TextToken:
        """Return the token for the syllables `text`, with `space_width` and `is_hyphenated`. Words share many."""
        if space_width == self.space_width and not is_hyphenated:
            return self[text]
        if (key := (text, space_width, is_hyphenated)) not in self._partial_words:
            if len(self._partial_words) >= _MAX_CACHED_WORDS:
                self._partial_words.clear()
            self._partial_words[key] = TextToken((TextSegment(text, self),), space_width, is_hyphenated)
        return self._partial_words[key]

    def __missing__(self, text: str) -> TextToken:
        if len(self) >= _MAX_CACHED_WORDS:
            self.clear()
        token = self[text] = TextToken((TextSegment(text, self),), self.space_width)
        return token


resolve_style = cache_in_session(max_entries=4096)(ResolvedTextStyle)


class TextSegment(NamedTuple):
    """Text in one style, or else an `inline_object`: an icon or an anchor."""

    text: str
    resolved_style: ResolvedTextStyle
    inline_object: ImageAsset | AnchorItem | None = None

    def measure_boxes(self) -> list[tuple[InlineBox, float]]:
        """Return the shaped runs or the inline object, each with its width in points."""
        text, resolved, inline_object = self
        if inline_object is None:
            words = resolved.shaper[text.upper() if resolved.is_uppercase else text]
            return [(word, word.width * resolved.scale) for word in words]
        if isinstance(inline_object, AnchorItem):
            return [(inline_object, 0)]
        return [(inline_object, resolved.size * ICON_HEIGHT * inline_object.width / inline_object.height)]


class TextToken:
    """The `segments` between two break opportunities, followed by a space of `space_width`."""

    __slots__ = (
        *("advance", "flush_width", "is_hyphenated", "run_style", "segments"),
        *("space_level", "space_width", "splits", "width", "word"),
    )

    def __init__(
        self, segments: Sequence[TextSegment], space_width: float, is_hyphenated: bool = False, space_level: int = -1
    ) -> None:
        text, resolved, inline_object = segments[-1]
        self.segments = segments
        self.space_width = space_width
        self.space_level = resolved.bidi_level if space_level < 0 else space_level  # the space's bidi level
        self.is_hyphenated = is_hyphenated  # it ends with a hyphen that the composer added
        self.splits: list[tuple[TextToken, TextToken]] | None = None
        self.run_style: ResolvedTextStyle | None = None  # set, with `word`, if it can share a run with its neighbours
        words = resolved.shaper[text.upper() if resolved.is_uppercase else text] if inline_object is None else ()
        if len(segments) == len(words) == 1:
            self.word = word = words[0]
            width = word.width * resolved.scale
            if word.font is resolved.shaper.primary_font and (is_hyphenated or space_width == resolved.space_width):
                self.run_style = resolved
        else:
            width = sum([box_width for segment in segments for _, box_width in segment.measure_boxes()])
        self.width = self.flush_width = width  # the latter at the end of a justified line, where punctuation hangs
        self.advance = width + space_width
        if words and words[-1].text[-1:] in _OVERHANGS:
            self.flush_width -= get_overhang(words[-1], -1) * resolved.scale

    @property
    def text(self) -> str:
        """The characters of all the segments."""
        segments = self.segments
        return segments[0].text if len(segments) == 1 else "".join([segment.text for segment in segments])

    def slice_text(self, start: int, end: int | None, add_hyphen: bool = False) -> TextToken:
        """Return the characters from `start` to `end`, or to the token's end, with a hyphen if `add_hyphen`."""
        hyphen, space_width = "-" if add_hyphen else "", self.space_width if end is None else 0
        text, resolved, inline_object = self.segments[0]
        if len(self.segments) == 1 and inline_object is None and self.space_level == resolved.bidi_level:
            return resolved.get_partial_word(text[start:end] + hyphen, space_width, add_hyphen)
        segments, offset = [], 0
        for segment in self.segments:
            local_start, local_end = max(start - offset, 0), None if end is None else max(end - offset, 0)
            if segment.inline_object is not None:
                if start <= offset and (end is None or offset < end):
                    segments.append(segment)
            elif text := segment.text[local_start:local_end]:
                segments.append(TextSegment(text, segment.resolved_style))
            offset += len(segment.text)
        if add_hyphen:
            segments[-1] = TextSegment(segments[-1].text + hyphen, segments[-1].resolved_style)
        return TextToken(segments, space_width, add_hyphen, self.space_level)


def get_overhang(word: ShapedWord, index: int) -> float:
    """Return how far the glyph of `word` at `index`, which is 0 or -1, may hang in the margin."""
    fraction = _OVERHANGS.get(word.text[index]) if len(word.glyphs) > 1 else 0
    return fraction * word.glyphs[index].advance if fraction else 0


def tokenize_segments(segments: Sequence[TextSegment]) -> list[TextToken]:
    """Split `segments` at spaces. A word that spans several segments is one token."""
    tokens: list[TextToken] = []
    is_in_word = False  # there has been no space since the last token
    for segment in segments:
        text, resolved, inline_object = segment
        if inline_object is not None:
            new_tokens = [TextToken((segment,), resolved.space_width)]
            continues_word, is_in_word = is_in_word, True
        elif text:
            new_tokens = [resolved[word] for word in text.split(" ") if word]
            if is_in_word and text[0] == " ":
                tokens[-1] = _apply_space_style(tokens[-1], resolved)
            continues_word, is_in_word = is_in_word and text[0] != " ", text[-1] != " "
        else:
            continue
        if continues_word and len(tokens[-1].segments) >= _MAX_SEGMENTS_PER_TOKEN:
            tokens[-1] = TextToken(tokens[-1].segments, 0)
        elif continues_word:
            new_tokens[0] = TextToken((*tokens.pop().segments, *new_tokens[0].segments), new_tokens[0].space_width)
        tokens += new_tokens
    return tokens


def _apply_space_style(token: TextToken, resolved: ResolvedTextStyle) -> TextToken:
    """The space after `token` is in the style `resolved`: after inline code, it is not a monospaced one."""
    if abs(token.space_width - resolved.space_width) > 0.3 * resolved.space_width:
        return TextToken(token.segments, resolved.space_width, space_level=resolved.bidi_level)
    if token.space_level != resolved.bidi_level:
        return TextToken(token.segments, token.space_width, space_level=resolved.bidi_level)
    return token
