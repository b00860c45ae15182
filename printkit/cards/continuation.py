"""Splits the text of a card that overflows across several cards."""

import re
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from itertools import accumulate, groupby, pairwise
from typing import Literal, NamedTuple

from printkit.core.located import LocatedString

_EMPHASIS_OPENING = re.compile(r"[(“\"']*(\*{1,3}|_{1,3})(?=[^*_])")
_EMPHASIS_CLOSING = re.compile(r"(?<=[^*_])(?:\*{1,3}|_{1,3})(?=[^\w*]*$)")
# A run of CJK text has no spaces, so it can be split after any character but one that precedes punctuation.
_WORD = re.compile(r"(?:[\u3040-\u9fff][\u3001-\u303f\uff01-\uff1f]*|[^\s\u3040-\u9fff]+)\s*")
_SENTENCE_END = re.compile(r"[.!?。！？]\W*$")
# How many characters of imbalance a split may cost, as a fraction of a card, to fall at each kind of boundary.
_PARAGRAPH_BONUS, _SENTENCE_BONUS = 0.2, 0.12
_MIN_SCALE = 400  # characters: a short part may be more uneven
_PARAGRAPH_WEIGHT = 25  # characters: the last line of a paragraph is partly empty


class TextBlock(NamedTuple):
    """One paragraph of a card's body."""

    role: Literal["text", "flavour", "details"]
    text: LocatedString
    label: str = ""
    is_property: bool = False  # a detail that is short on every card


class CardPart(NamedTuple):
    """The `blocks` on card `number` of the `total` that one row is printed on."""

    blocks: Sequence[TextBlock]
    number: int = 1
    total: int = 1


class _Word(NamedTuple):
    block_index: int
    text: str  # with any following space
    is_last: bool
    open_marks_before: str
    open_marks_after: str


def count_words(blocks: Sequence[TextBlock]) -> int:
    """Return the largest number of parts that `blocks` can be split into."""
    return sum(1 for _ in _iter_words(blocks))


def split_blocks(blocks: Sequence[TextBlock], part_count: int, first_share: float) -> list[CardPart]:
    """Split `blocks` into `part_count` parts of equal length, except that the first has `first_share` of that."""
    words = list(_iter_words(blocks))
    offsets = list(accumulate(len(word.text) + (_PARAGRAPH_WEIGHT if word.is_last else 0) for word in words))
    part_length = offsets[-1] / (part_count - 1 + first_share)
    boundaries = [0]
    for number in range(1, part_count):
        target = part_length * (number - 1 + first_share)
        allowed = range(boundaries[-1], len(words) - (part_count - number))
        boundaries.append(_choose_last_word(words, offsets, allowed, target, max(part_length, _MIN_SCALE)) + 1)
    return [
        CardPart(list(_join_words(words[start:end], blocks)), number, part_count)
        for number, (start, end) in enumerate(pairwise([*boundaries, len(words)]), 1)
    ]


def _choose_last_word(words: list[_Word], offsets: list[int], allowed: range, target: float, part_length: float) -> int:
    def compute_cost(index: int) -> float:
        word = words[index]
        bonus = _PARAGRAPH_BONUS if word.is_last else _SENTENCE_BONUS if _SENTENCE_END.search(word.text) else 0
        return abs(offsets[index] - target) / part_length - bonus

    start, stop = (bisect_left(offsets, target + sign * _PARAGRAPH_BONUS * part_length) for sign in (-1, 1))
    nearby = range(max(start, allowed.start), min(stop + 1, allowed.stop))
    return min(nearby or allowed, key=compute_cost)


def _iter_words(blocks: Sequence[TextBlock]) -> Iterator[_Word]:
    for block_index, block in enumerate(blocks):
        texts, open_marks = _WORD.findall(block.text), list[str]()
        for number, text in enumerate(texts, 1):
            before = "".join(open_marks)
            if opening := _EMPHASIS_OPENING.match(text.rstrip()):
                open_marks.append(opening[1])
            if open_marks and _EMPHASIS_CLOSING.search(text.rstrip()):
                open_marks.pop()
            is_last = number == len(texts)
            yield _Word(block_index, text, is_last, before, "" if is_last else "".join(open_marks))


def _join_words(words: list[_Word], blocks: Sequence[TextBlock]) -> Iterator[TextBlock]:
    """Emphasis that spans a split is closed before it, and reopened after it."""
    for block_index, group in groupby(words, lambda word: word.block_index):
        run, block = list(group), blocks[block_index]
        text = run[0].open_marks_before + "".join(word.text for word in run).rstrip() + run[-1].open_marks_after[::-1]
        yield block._replace(text=LocatedString(text, block.text.location))
