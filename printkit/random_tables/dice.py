"""Dice notation, such as 2d6 + 1: parsing and rolling."""

import re
from random import Random
from typing import NamedTuple

from printkit.core.diagnostics import create_input_error
from printkit.core.located import get_location
from printkit.runtime.session import cache_in_session

MAX_DICE = 1_000  # in one roll
MAX_SIDES = 1_000_000
# “w6” and “df” may be names, so those notations need a count, as in 1W6 and 4dF.
DICE_PATTERN = r"(\d{0,9})(?:[dD]|(?<=\d)[wW])(\d{1,9}|%|(?<=\d[dDwW])[fF])"
FATE_OFFSET = -2  # a Fate die is a d3 numbered from -1
D66_VALUES = tuple(10 * tens + units for tens in range(1, 7) for units in range(1, 7))

_MAX_NOTATION_LENGTH = 100
_TERM = re.compile(rf"([-+])(?:{DICE_PATTERN}|(\d{{1,9}}))(?:[*x×](\d{{1,9}}))?")


class _DiceTerm(NamedTuple):
    """One term of a sum. A constant is one die of one side, times the constant."""

    multiplier: int
    dice_count: int
    side_count: int


def parse_side_count(sides: str) -> int:
    """Return the number of sides for the `sides` of dice notation: a number, % or F."""
    return {"%": 100, "f": 3}.get(sides.lower()) or int(sides)


@cache_in_session(max_entries=1024)
def _parse_terms(notation: str) -> tuple[_DiceTerm, ...]:
    location = get_location(notation)
    signed = re.sub("[wW]", "d", "".join(notation.replace("−", "-").split()))
    signed = signed if signed.startswith(("+", "-")) else "+" + signed
    if len(signed) > _MAX_NOTATION_LENGTH or _TERM.sub("", signed):
        hint = "Write it as d6, 2d6 + 1, d66 or 3d6 x 10."
        raise create_input_error(f"“{notation[:40]}” is not dice notation.", location, hint, code="invalid-dice")
    terms = []
    for sign, count, sides, constant, factor in _TERM.findall(signed):
        dice_count, side_count = int(count or 1), parse_side_count(sides or "1")
        if dice_count > MAX_DICE or not 0 < side_count <= MAX_SIDES:
            message = f"“{notation}” is out of range: a roll has up to {MAX_DICE:,} dice of 1 to {MAX_SIDES:,} sides."
            raise create_input_error(message, location, code="limit-exceeded")
        multiplier = int(sign + "1") * int(factor or 1) * int(constant or 1)
        terms.append(_DiceTerm(multiplier, dice_count, side_count))
        if sides.lower() == "f":
            terms.append(_DiceTerm(multiplier * FATE_OFFSET * dice_count, 1, 1))
    return tuple(terms)


def choose_index(length: int, random: Random) -> int:
    """Return a uniformly distributed index below `length`, from `random`."""
    # Python guarantees the sequence of `random()` across versions, but not that of the other methods.
    return int(random.random() * length)


def roll_dice(notation: str, random: Random) -> int:
    """Return the total of one roll of `notation`, from `random`."""
    return sum(
        multiplier * (D66_VALUES[choose_index(36, random)] if sides == 66 else 1 + choose_index(sides, random))
        for multiplier, dice_count, sides in _parse_terms(notation)
        for _ in range(dice_count)
    )


def count_dice(notation: str) -> int:
    """Return the number of dice in `notation`, or raise InputError if it is invalid."""
    return sum(term.dice_count for term in _parse_terms(notation))


def compute_minimum_total(notation: str) -> int:
    """Return the lowest total that `notation` can give."""
    return sum(
        multiplier * dice_count * (sides if multiplier < 0 else D66_VALUES[0] if sides == 66 else 1)
        for multiplier, dice_count, sides in _parse_terms(notation)
    )
