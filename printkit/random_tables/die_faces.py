"""A table's die: its faces in order, the frequency of each, and the notation for ranges of them."""

import re
from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import groupby

from printkit.core.diagnostics import InputError, SourceLocation, create_input_error, format_suggestion

MAX_FACES = 10_000

_DASH = r"\s*(?:[-–—−]|\.\.+|\bto\b)\s*"
_INTEGER = r"([-+−–]?\d{1,9})"
_CLOSED_RANGE = re.compile(rf"{_INTEGER}(?:{_DASH}{_INTEGER})?")
_LOWER_BOUND = re.compile(rf"(?:≥|>=?)\s*{_INTEGER}|{_INTEGER}\s*(?:\+|or (?:more|higher|above|over|greater)|and up)")
_UPPER_BOUND = re.compile(rf"(?:up to|≤|<=?)\s*{_INTEGER}|{_INTEGER}\s*(?:[-–−]|or (?:less|fewer|lower|below|under))")

type FaceOrdering = list[list[int]]  # groups of face indexes; a group is never split between entries


def is_numeric_range(text: str) -> bool:
    """Return whether `text` is a comma-separated list of numbers and numeric ranges."""
    parts = [part.strip().casefold() for part in text.split(",")]
    return all(any(form.fullmatch(part) for form in (_CLOSED_RANGE, _LOWER_BOUND, _UPPER_BOUND)) for part in parts)


def parse_bounds(text: str, location: SourceLocation) -> tuple[int | None, int | None]:
    """Return the bounds of the numeric range `text`, with None for an open end. Errors point to `location`."""
    text = text.strip().casefold()
    if match := _LOWER_BOUND.fullmatch(text):
        bound = _parse_integer(match[1] or match[2])
        return bound + 1 if re.match(">[^=]", text) else bound, None
    if match := _UPPER_BOUND.fullmatch(text):
        bound = _parse_integer(match[1] or match[2])
        return None, bound - 1 if re.match("<[^=]", text) else bound
    if not (match := _CLOSED_RANGE.fullmatch(text)):
        hint = "Write it as 3, 1-4 or 9+. In a spreadsheet, format the column as text, or 1-4 turns into a date."
        raise create_input_error(f"“{text[:40]}” is not a number or a range.", location, hint, code="invalid-range")
    low, high = (100 if bound == "00" else _parse_integer(bound) for bound in (match[1], match[2] or match[1]))
    if match[2] == "0" and 0 < low < 10:  # a d10 shows 10 as 0
        high = 10
    if low > high:
        raise _create_reversed_range_error(text, f"{high}-{low}", location)
    return low, high


def _parse_integer(text: str) -> int:
    return int(text.replace("−", "-").replace("–", "-"))


def _create_reversed_range_error(text: str, correction: str, location: SourceLocation) -> InputError:
    message = f"The range “{text}” is in descending order."
    return create_input_error(message, location, f"Write {correction}.", code="invalid-range")


def _format_runs(indexes: Iterable[int], labels: Sequence[str]) -> str:
    """Return the `labels` at `indexes`, with each consecutive run as “first–last”."""
    groups = groupby(enumerate(sorted(indexes)), lambda pair: pair[1] - pair[0])
    runs = [[labels[index] for _, index in group] for _, group in groups]
    separator = " to " if labels and labels[0].startswith("−") else "–"  # “−3–−1” is unreadable
    return ", ".join(run[0] if len(run) == 1 else f"{run[0]}{separator}{run[-1]}" for run in runs)


@dataclass(frozen=True)
class Die(ABC):
    """A source of random results. A face is identified by its index in `faces`."""

    label: str
    faces: tuple[str, ...]
    frequencies: tuple[int, ...]  # the number of equally likely outcomes that give each face

    def parse_range(self, text: str, location: SourceLocation) -> set[int]:
        """Return the faces that `text`, such as “1-3, 6”, names. Errors point to `location`."""
        parts = [" ".join(part.casefold().split()) for part in text.split(",")]
        return {face for part in parts for face in self._parse_range_part(part, location)}

    @abstractmethod
    def _parse_range_part(self, text: str, location: SourceLocation) -> Iterable[int]: ...

    def format_range(self, faces: Iterable[int]) -> str:
        """Return `faces` in range notation."""
        return _format_runs(faces, self.faces)

    def list_orderings(self) -> list[FaceOrdering]:
        """Return the orders in which faces can be allocated to weighted entries, the preferred one first."""
        return [[[face] for face in range(len(self.faces))]]


@dataclass(frozen=True)
class NumericDie(Die):
    """A die, or a sum of dice, whose faces are integers."""

    values: tuple[int, ...]

    @classmethod
    def from_frequencies(cls, label: str, frequencies: dict[int, int]) -> NumericDie:
        """Return the die called `label` that has `frequencies`, keyed by value."""
        values = tuple(sorted(frequencies))
        faces = tuple(str(value).replace("-", "−") for value in values)
        return cls(label, faces, tuple(frequencies[value] for value in values), values)

    def add_modifier(self, label: str, modifier: int, possible_modifiers: Sequence[int]) -> NumericDie:
        """Return this die plus `modifier`, called `label`.

        The faces that only the other `possible_modifiers` reach are included, with a frequency of 0.
        """
        if self.values[-1] + max(possible_modifiers) - self.values[0] - min(possible_modifiers) > MAX_FACES:
            message = f"{label} has more than the limit of {MAX_FACES:,} results."
            raise create_input_error(message, code="limit-exceeded")
        frequencies = {value + other: 0 for other in possible_modifiers for value in self.values}
        frequencies |= {value + modifier: count for value, count in zip(self.values, self.frequencies, strict=True)}
        return self.from_frequencies(label, frequencies)

    def _parse_range_part(self, text: str, location: SourceLocation) -> Iterable[int]:
        minimum, maximum = self.values[0], self.values[-1]
        low, high = parse_bounds("10" if (text, minimum, maximum) == ("0", 1, 10) else text, location)
        for bound in (low, high):
            if bound is not None and bound not in self._face_by_value:
                hint = f"Its results are {minimum} to {maximum}: fix the range, or the table's “die”."
                raise create_input_error(f"{self.label} cannot roll {bound}.", location, hint, code="invalid-range")
        first_face = self._face_by_value[minimum if low is None else low]
        return range(first_face, self._face_by_value[maximum if high is None else high] + 1)

    @cached_property
    def _face_by_value(self) -> dict[int, int]:
        return {value: face for face, value in enumerate(self.values)}


@dataclass(frozen=True)
class CardDie(Die):
    """A die whose faces are cards, or hands of cards."""

    aliases: dict[str, frozenset[int]] = field(compare=False)  # of single faces, ranks and suits
    suits: dict[str, Sequence[int]] = field(default_factory=dict, compare=False)
    ranks: dict[str, Sequence[int]] = field(default_factory=dict, compare=False)

    def _parse_range_part(self, text: str, location: SourceLocation) -> Iterable[int]:
        text = text.replace("\ufe0f", "")
        if text in self.aliases:
            return self.aliases[text]
        bounds = re.split(_DASH, text)
        for bound in bounds:
            if bound not in self.aliases or len(bounds) > 2:
                message = f"“{bound[:40]}” is not a result of “{self.label}”."
                hint = format_suggestion(bound, [*self.suits, *self.ranks, *self.faces])
                raise create_input_error(message, location, hint, code="invalid-range")
        first, last = (sorted(self.aliases[bound]) for bound in bounds)
        ranks = list(self.ranks.values())
        if first in ranks and last in ranks:
            # An ace is low as the lower bound, and high as the upper bound.
            selected_ranks = [*ranks, ranks[0]][ranks.index(first) : (ranks.index(last) or len(ranks)) + 1]
            faces = [face for rank in selected_ranks for face in rank]
        else:
            faces = list(range(first[0], last[-1] + 1))
        if not faces:
            raise _create_reversed_range_error(text, f"{bounds[1]}-{bounds[0]}", location)
        return faces

    def format_range(self, faces: Iterable[int]) -> str:
        """Return `faces` as whole suits or ranks where possible, and else as runs of cards."""
        selected = set(faces)
        whole_suits = [name for name, members in self.suits.items() if selected.issuperset(members)]
        if sum(len(self.suits[name]) for name in whole_suits) == len(selected):
            return ", ".join(whole_suits)
        rank_names = list(self.ranks)
        whole_ranks = [index for index, name in enumerate(rank_names) if selected.issuperset(self.ranks[name])]
        if sum(len(self.ranks[rank_names[index]]) for index in whole_ranks) == len(selected):
            return _format_runs(whole_ranks, rank_names)
        # A run ends with its suit, so that the reader need not know the order of the suits.
        parts = [[face for face in members if face in selected] for members in self.suits.values()] or [list(selected)]
        suit_by_members = {tuple(members): name for name, members in self.suits.items()}
        return ", ".join(suit_by_members.get(tuple(part)) or _format_runs(part, self.faces) for part in parts if part)

    def list_orderings(self) -> list[FaceOrdering]:
        """Return the orderings by suit, by rank and by card."""
        grouped = [[list(group) for group in groups.values()] for groups in (self.suits, self.ranks) if groups]
        return grouped + super().list_orderings()
