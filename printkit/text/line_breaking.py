"""Chooses a paragraph's line breaks together, by minimizing Knuth and Plass's demerits.

It is a beam search that advances a line at a time, so its cost is linear. It requests a word's hyphenation points
only where a line would otherwise be loose.
"""

import math
from bisect import bisect_right
from collections.abc import Sequence
from itertools import accumulate
from operator import add, itemgetter
from typing import Literal

from printkit.text.hyphenation import get_token_splits
from printkit.text.shaping import TextToken

type BreakMode = Literal["justified", "ragged", "balanced"]
type _Split = tuple[TextToken, TextToken]
# A line's demerits, the index of the token that starts the next line, and that token's split if it has one.
type _Candidate = tuple[float, int, _Split | None]
# A candidate with its total demerits, the count of consecutive split lines, and the previous breakpoint.
# These are plain tuples because the search creates several for each line.
type _Breakpoint = tuple[float, int, _Split | None, int, _Breakpoint | None]

STRETCHABILITY, SHRINKABILITY = 0.4, 0.42  # fractions of a space's width
_HYPHEN_DEMERITS, _CONSECUTIVE_HYPHEN_DEMERITS, _EXPLICIT_BREAK_DEMERITS = 10_000.0, 15_000.0, 200.0
_SHORT_LAST_LINE_DEMERITS = 4000.0
_SPLIT_LAST_LINE_DEMERITS = 8000.0  # for a last line that begins with a word's tail
_SPLIT_LAST_WORD_DEMERITS = 1e20  # a paragraph ends with a whole word, unless that word fits no line
_OVERFULL_LINE_DEMERITS = 100 * _SPLIT_LAST_WORD_DEMERITS
_LOOSE_LINE_DEMERITS = 900.0
_PRUNING_THRESHOLD = 2e5
_SECOND_PASS_THRESHOLD = 2e6
_BEAM_WIDTH = 7
_TOLERANCE = 1e-6  # points
_get_demerits = itemgetter(0)


def break_lines(tokens: list[TextToken], line_widths: Sequence[float], mode: BreakMode) -> list[list[TextToken]]:
    """Return `tokens` in lines for `mode`. The last of `line_widths` applies to all later lines."""
    starts = list(accumulate([token.advance for token in tokens], initial=0.0))
    if starts[-1] - tokens[-1].space_width <= line_widths[0] + _TOLERANCE:
        return [tokens]
    search = _BreakSearch(tokens, starts, line_widths, mode)
    best = search.find_best_path(_PRUNING_THRESHOLD)
    if mode == "justified" and (demerits := _get_demerits(best)) > _SECOND_PASS_THRESHOLD:
        best = min(best, search.find_best_path(min(demerits, 100 * _SECOND_PASS_THRESHOLD)), key=_get_demerits)
    return _collect_lines(best, tokens)


class _BreakSearch:
    """Positions are measured as if all the tokens were on one line."""

    def __init__(
        self, tokens: list[TextToken], starts: list[float], line_widths: Sequence[float], mode: BreakMode
    ) -> None:
        self._tokens, self._starts, self._line_widths = tokens, starts, line_widths
        self._is_justified, self._is_balanced = mode == "justified", mode == "balanced"
        self._shrinkability = SHRINKABILITY if self._is_justified else 0.0
        self._space_sums = list(accumulate([token.space_width for token in tokens], initial=0.0))
        widths = [token.flush_width for token in tokens] if self._is_justified else [token.width for token in tokens]
        self._ends = list(map(add, starts, widths))  # noqa: B912
        self._rag_width = tokens[0].segments[0].resolved_style.size * 3

    def find_best_path(self, pruning_threshold: float) -> _Breakpoint:
        """Return the last breakpoint of the best path. Skip lines `pruning_threshold` worse than the fullest."""
        active: list[_Breakpoint] = [(0.0, 0, None, 0, None)]
        beam_width, token_count = _BEAM_WIDTH * 3 if self._is_balanced else _BEAM_WIDTH, len(self._tokens)
        best, best_demerits = active[0], math.inf
        widths = iter(self._line_widths)
        next_width = next(widths)
        while active:
            line_width, next_width = next_width + _TOLERANCE, next(widths, next_width)
            successors: dict[object, _Breakpoint] = {}  # by the start of the next line
            for previous in active:
                for demerits, index, split in self._list_candidates(
                    previous, line_width, next_width, pruning_threshold
                ):
                    demerits += previous[0]
                    if index == token_count:
                        if demerits < best_demerits:
                            best, best_demerits = (demerits, index, None, 0, previous), demerits
                    elif (key := (index, split[1]) if split else index) not in successors or (
                        demerits < successors[key][0]
                    ):
                        successors[key] = (demerits, index, split, previous[3] + 1 if split else 0, previous)
            active = list(successors.values())
            if len(active) > 1:
                active = sorted(active, key=_get_demerits)[:beam_width]
            if best_demerits < math.inf:
                active = [] if self._is_balanced else [path for path in active if path[0] < best_demerits]
        return best

    def _compute_demerits(self, slack: float, space_width: float) -> float:
        if slack < 0.0:
            ratio = -1.2 * slack / (space_width * self._shrinkability + 1e-3)
        else:
            ratio = slack / (space_width * STRETCHABILITY + 0.5 if self._is_justified else self._rag_width)
        badness = 10.0 + 100.0 * ratio * ratio * ratio
        return badness * badness

    def _list_candidates(
        self, previous: _Breakpoint, line_width: float, next_width: float, pruning_threshold: float
    ) -> list[_Candidate]:
        _, first, split, split_count, _ = previous
        starts, ends, space_sums, token_count = self._starts, self._ends, self._space_sums, len(self._tokens)
        margin = (starts[first + 1] - split[1].advance if split else starts[first]) + line_width
        spaces_before = space_sums[first]
        stop = bisect_right(ends, margin, first)
        while stop < token_count and ends[stop] - margin <= self._shrinkability * (space_sums[stop] - spaces_before):
            stop += 1
        candidates: list[_Candidate] = []
        is_loose = True
        if stop > first:
            slack = margin - ends[stop - 1]
            if stop == token_count and slack >= 0.0 and not self._is_balanced:
                demerits = 100.0 + (_SHORT_LAST_LINE_DEMERITS if line_width - slack < self._rag_width else 0.0)
                demerits += _SPLIT_LAST_LINE_DEMERITS if split else 0.0
            else:
                demerits = self._compute_demerits(slack, space_sums[stop - 1] - spaces_before)
            candidates.append((demerits, stop, None))
            is_loose = slack > 0.0 and demerits > _LOOSE_LINE_DEMERITS
            for index in range(stop - 1, first, -1):
                looser = self._compute_demerits(margin - ends[index - 1], space_sums[index - 1] - spaces_before)
                if looser > demerits + pruning_threshold and not self._is_balanced:
                    break
                candidates.append((looser, index, None))
        if is_loose and stop < token_count and not (split and stop == first) and (split_count < 2 or stop == first):
            token = self._tokens[stop]
            if splits := get_token_splits(token) if token.splits is None else token.splits:
                space_width = space_sums[stop] - spaces_before
                candidates += self._list_split_candidates(
                    splits, stop, margin - starts[stop], space_width, next_width, split_count
                )
        return candidates or [(_OVERFULL_LINE_DEMERITS, first + 1, None)]

    def _list_split_candidates(
        self,
        splits: list[_Split],
        index: int,
        available_width: float,
        space_width: float,
        next_width: float,
        split_count: int,
    ) -> list[_Candidate]:
        candidates: list[_Candidate] = []
        for split in splits:
            head, tail = split
            slack = available_width - (head.flush_width if self._is_justified else head.width)
            if slack < -self._shrinkability * space_width:
                break
            if tail.width <= next_width:
                penalty = _EXPLICIT_BREAK_DEMERITS
                if head.is_hyphenated:
                    penalty = _HYPHEN_DEMERITS + split_count * _CONSECUTIVE_HYPHEN_DEMERITS
                    penalty += _SPLIT_LAST_WORD_DEMERITS if index == len(self._tokens) - 1 else 0
                candidates.append((self._compute_demerits(slack, space_width) + penalty, index, split))
        return candidates


def _collect_lines(last_breakpoint: _Breakpoint, tokens: list[TextToken]) -> list[list[TextToken]]:
    lines = []
    _, end, end_split, _, previous = last_breakpoint
    while previous:
        _, start, start_split, _, previous = previous
        line = tokens[start:end]
        if start_split:
            _, line[0] = start_split
        if end_split:
            head, _ = end_split
            line.append(head)
        lines.append(line)
        end, end_split = start, start_split
    return lines[::-1]
