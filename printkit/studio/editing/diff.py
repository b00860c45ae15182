"""Differences between two sequences of lines, tokens or list items."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from difflib import SequenceMatcher
from typing import Literal, NamedTuple

MAX_DIFF_TOKENS = 4000  # SequenceMatcher is quadratic in the worst case
_CONTEXT_LENGTH = 60
_TOKEN = re.compile(r"\w+|[^\w\s]")
_TOKEN_OR_SPACE = re.compile(r"\w+|\s+|.")


class Hunk(NamedTuple):
    """The replacement of `old[start:end]` by `items`."""

    start: int
    end: int
    items: Sequence[str]


class DiffSegment(NamedTuple):
    """A run of text in a displayed difference."""

    kind: Literal["equal", "removed", "added"]
    text: str


def split_tokens(text: str) -> list[str]:
    """Return the words and punctuation marks of `text`."""
    return _TOKEN.findall(text)


def count_words(text: str) -> Counter[str]:
    """Return the number of occurrences of each word in `text`."""
    return Counter(re.findall(r"\w+", text))


def measure_common_ends(old: Sequence[str], new: Sequence[str]) -> tuple[int, int]:
    """Return the lengths of the common prefix and the common suffix of `old` and `new`, which do not overlap."""
    prefix_length = _measure_common_prefix(old, new)
    return prefix_length, _measure_common_prefix(old[prefix_length:][::-1], new[prefix_length:][::-1])


def _measure_common_prefix(old: Sequence[str], new: Sequence[str]) -> int:
    # Bisection compares slices in C, which matters when each keystroke compares a whole manuscript.
    low, high = 0, min(len(old), len(new))
    while low < high:
        middle = (low + high + 1) // 2
        if old[low:middle] == new[low:middle]:
            low = middle
        else:
            high = middle - 1
    return low


def find_hunks(old: Sequence[str], new: Sequence[str]) -> list[Hunk]:
    """Return the hunks that turn `old` into `new`, in order."""
    offset, suffix_length = measure_common_ends(old, new)
    old, new = old[offset : len(old) - suffix_length], new[offset : len(new) - suffix_length]
    matcher = SequenceMatcher(None, old, new)
    return [
        Hunk(offset + old_start, offset + old_end, new[new_start:new_end])
        for tag, old_start, old_end, new_start, new_end in matcher.get_opcodes()
        if tag != "equal"
    ]


def is_insertion(old: str, new: str) -> bool:
    """Return whether `new` is `old` with text inserted at one position."""
    return sum(measure_common_ends(old, new)) == len(old)


def diff_texts(old: str, new: str) -> list[DiffSegment]:
    """Return the word-level difference from `old` to `new`, with long unchanged runs abbreviated."""
    segments: list[DiffSegment] = []
    for segment in _iter_segments(old.splitlines(keepends=True), new.splitlines(keepends=True), refine=True):
        if segments and segments[-1].kind == segment.kind:
            segment = DiffSegment(segment.kind, segments.pop().text + segment.text)
        if segment.text:
            segments.append(segment)
    return [_abbreviate_segment(segment) for segment in segments]


def _iter_segments(old: list[str], new: list[str], *, refine: bool) -> Iterator[DiffSegment]:
    index = 0
    for hunk in find_hunks(old, new):
        yield DiffSegment("equal", "".join(old[index : hunk.start]))
        removed, added = "".join(old[hunk.start : hunk.end]), "".join(hunk.items)
        old_tokens, new_tokens = _TOKEN_OR_SPACE.findall(removed), _TOKEN_OR_SPACE.findall(added)
        if refine and len(old_tokens) + len(new_tokens) <= MAX_DIFF_TOKENS:
            yield from _iter_segments(old_tokens, new_tokens, refine=False)
        else:
            yield from (DiffSegment("removed", removed), DiffSegment("added", added))
        index = hunk.end
    yield DiffSegment("equal", "".join(old[index:]))


def _abbreviate_segment(segment: DiffSegment) -> DiffSegment:
    if segment.kind != "equal" or len(segment.text) <= 3 * _CONTEXT_LENGTH:
        return segment
    return DiffSegment("equal", f"{segment.text[:_CONTEXT_LENGTH]} … {segment.text[-_CONTEXT_LENGTH:]}")
