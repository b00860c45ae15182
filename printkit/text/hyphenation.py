"""Finds where a token may be split between lines: Unicode line break opportunities, and hyphenation points."""

import pickle
import re
import sys
import unicodedata
from itertools import accumulate, pairwise
from typing import Any

lazy import pyphen
lazy from unicode_segmentation_rs import line_break_units

from printkit.runtime.disk_cache import cache_on_disk
from printkit.runtime.session import cache_in_session
from printkit.text.shaping import TextToken
from printkit.text.style import TextStyle

_MAX_WORD_LINES = 6  # a wider token is not a word, and is split anywhere
_MAX_SPLITTABLE_LENGTH = 400  # listing a token's splits costs the square of its length
_SOFT_HYPHEN = "\u00ad"
_LETTER_RUN = re.compile(r"[^\W\d_]{5,}")
_PLAIN_WORD = re.compile(r"[“‘(]?[A-Za-z’]+[.,;:!?”)]*")  # has no break opportunity
# Opportunities that book typography does not use: before a dash, inside a range, and beside a single letter.
_UNUSED_OPPORTUNITY = re.compile(
    r"(?=[—–])|(?<=[—–])(?![^\W\d])|(?<=^[—–])|(?<=[-/])(?:(?<!\w\w.)|(?!\w\w))|(?<=\u00ad)"
)
_AFTER_PUNCTUATION = re.compile(r"(?<=[-/._=&?,;:—])(?=\w)")
IDEOGRAPH = re.compile("[\u2e80-\u9fff\uf900-\ufaff\uff00-\uffef\U00020000-\U0003ffff]")
_SPACED_MARKS = "!?;:»«"
_SPACED_PUNCTUATION = re.compile(r" (?:(?<=\S )(?=[!?;:»](?:\W|$))|(?<=« )(?=\S))")


@cache_in_session(max_entries=64)
def _load_hyphenator(language: str) -> Any:
    dictionary = pyphen.language_fallback("en-GB" if language == "en" else language)
    if not dictionary:
        return None
    # Parsing the patterns takes ten times as long as unpickling them.
    key = f"{sys.version} {pyphen.VERSION}".encode() + pyphen.LANGUAGES[dictionary].read_bytes()
    content = cache_on_disk(
        "hyphenation", key, lambda: pickle.dumps(pyphen.Pyphen(lang=dictionary, left=2, right=3, cache=False))
    )
    return pickle.loads(content)


def _list_break_opportunities(text: str) -> list[int]:
    """Return the indexes inside `text` at which UAX 14 allows a line break."""
    return list(accumulate(map(len, line_break_units(text))))[:-1]


def _list_cluster_starts(text: str) -> list[int]:
    return list(accumulate(len(str(cluster)) for cluster in unicodedata.iter_graphemes(text)))[:-1]


def bind_spaced_punctuation(text: str) -> str:
    """Return `text` with no-break spaces beside French-style spaced punctuation, which must not end or start a line."""
    return _SPACED_PUNCTUATION.sub("\u00a0", text) if any(map(text.__contains__, _SPACED_MARKS)) else text


def _find_hyphenation_points(text: str, style: TextStyle) -> list[int]:
    if _SOFT_HYPHEN in text:
        return [index for index in range(1, len(text) - 1) if text[index] == _SOFT_HYPHEN]
    if not style.hyphenate or "-" in text or "/" in text or "@" in text:
        return []
    points = []
    for match in _LETTER_RUN.finditer(text):
        if hyphenator := _load_hyphenator(style.language):
            # A position with data changes the spelling, as in Hungarian, so it is skipped.
            points += [match.start() + position for position in hyphenator.positions(match[0]) if not position.data]
    return points if text.isascii() or not points else sorted(set(points).intersection(_list_cluster_starts(text)))


def get_token_splits(token: TextToken) -> list[tuple[TextToken, TextToken]]:
    """Return each (head, tail) into which `token` may be split, with the shortest head first."""
    if token.splits is None:
        text = token.text if len(token.text) <= _MAX_SPLITTABLE_LENGTH else ""
        opportunities = [] if _PLAIN_WORD.fullmatch(text) else _list_break_opportunities(text)
        needs_hyphen = {index: False for index in opportunities if not _UNUSED_OPPORTUNITY.match(text, index)}
        needs_hyphen |= dict.fromkeys(_find_hyphenation_points(text, token.segments[0].resolved_style.style), True)
        token.splits = [
            (token.slice_text(0, index, needs_hyphen[index]), token.slice_text(index, None))
            for index in sorted(needs_hyphen)
        ]
    return token.splits


def _split_at_indexes(token: TextToken, indexes: list[int]) -> list[TextToken]:
    return [token.slice_text(start or 0, end) for start, end in pairwise([0, *indexes, None])]


def split_ideographs(tokens: list[TextToken]) -> list[TextToken]:
    """Split each of `tokens` that has ideographs or kana at its UAX 14 break opportunities."""
    result = []
    for token in tokens:
        text = token.text
        result += _split_at_indexes(token, _list_break_opportunities(text)) if IDEOGRAPH.search(text) else [token]
    return result


def _can_fit_on_two_lines(token: TextToken, line_width: float) -> bool:
    return token.width < 2 * line_width and any(
        max(head.width, tail.width) <= line_width for head, tail in get_token_splits(token)
    )


def split_overlong_tokens(tokens: list[TextToken], line_width: float) -> list[TextToken]:
    """Split each of `tokens` that is wider than `line_width` and that one split cannot fit, such as a long URL."""
    result = []
    for token in tokens:
        while _MAX_WORD_LINES * line_width > token.width > line_width and not _can_fit_on_two_lines(token, line_width):
            splits = [
                (head, tail)
                for head, tail in get_token_splits(token)
                if head.is_hyphenated and head.width <= line_width
            ]
            if not splits:
                break
            head, token = splits[-1]
            result.append(head)
        if token.width <= line_width or _can_fit_on_two_lines(token, line_width):
            result.append(token)
            continue
        for part in _split_at_indexes(token, [match.start() for match in _AFTER_PUNCTUATION.finditer(token.text)]):
            result += [part] if part.width <= line_width else _split_at_indexes(part, _list_cluster_starts(part.text))
    return result
