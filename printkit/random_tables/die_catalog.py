"""The dice that a table can name: sums of dice, playing cards, tarot cards and poker hands."""

import re
from collections.abc import Iterable, Sequence
from itertools import accumulate

from printkit.core.diagnostics import UNKNOWN_LOCATION, SourceLocation, create_input_error
from printkit.random_tables.dice import D66_VALUES, FATE_OFFSET, parse_side_count
from printkit.random_tables.die_faces import MAX_FACES, CardDie, Die, NumericDie
from printkit.runtime.session import cache_in_session

MAX_TABLE_DICE = 20

# German writes W (Würfel) for d. A Fate die needs its count, since “DF” may be any abbreviation.
_NUMERIC_DIE = re.compile(r"(\d{0,9})([dw])(\d{1,9}|%|(?<=\d[dw])f)(?: ?([-+]) ?(\d{1,9}))?")
_PIP_NAMES = ("Two", "Three", "Four", "Five", "Six", "Seven", "Eight", "Nine", "Ten")
_SUITS = {"♣": "Clubs", "♦": "Diamonds", "♥": "Hearts", "♠": "Spades"}
_RANKS = {"A": "Ace", **{str(n): name for n, name in enumerate(_PIP_NAMES, 2)}, "J": "Jack", "Q": "Queen", "K": "King"}
_TAROT_RANKS = ("Ace", *_PIP_NAMES, "Page", "Knight", "Queen", "King")
_MAJOR_ARCANA = (
    "The Fool,The Magician,The High Priestess,The Empress,The Emperor,The Hierophant,The Lovers,The Chariot,Strength,"
    "The Hermit,Wheel of Fortune,Justice,The Hanged Man,Death,Temperance,The Devil,The Tower,The Star,The Moon,"
    "The Sun,Judgement,The World"
)
# Among the 2,598,960 hands of five cards.
_HAND_FREQUENCIES = {
    "High card": 1_302_540,
    "Pair": 1_098_240,
    "Two pair": 123_552,
    "Three of a kind": 54_912,
    "Straight": 10_200,
    "Flush": 5_108,
    "Full house": 3_744,
    "Four of a kind": 624,
    "Straight flush": 40,
}


def _index_aliases(*groups: Iterable[tuple[Iterable[str], Iterable[int]]]) -> dict[str, frozenset[int]]:
    return {name.casefold(): frozenset(faces) for group in groups for names, faces in group for name in names}


def _create_playing_card_die() -> CardDie:
    cards = [(rank, suit) for suit in _SUITS for rank in _RANKS]
    suits = {name: [face for face, (_, suit) in enumerate(cards) if suit == name] for name in _SUITS}
    ranks = {name: [face for face, (rank, _) in enumerate(cards) if rank == name] for name in _RANKS}
    aliases = _index_aliases(
        [(_list_card_aliases(rank, suit), [face]) for face, (rank, suit) in enumerate(cards)],
        [([suit, _SUITS[suit]], faces) for suit, faces in suits.items()],
        [([rank, _RANKS[rank]], faces) for rank, faces in ranks.items()],
        [(["red"], suits["♦"] + suits["♥"]), (["black"], suits["♣"] + suits["♠"])],
    )
    labels = tuple(rank + suit for rank, suit in cards)
    return CardDie("Card", labels, (1,) * len(cards), aliases, dict(suits), dict(ranks))


def _list_card_aliases(rank: str, suit: str) -> list[str]:
    suit_name = _SUITS[suit]
    return [rank + suit, rank + suit_name[0], f"{rank} of {suit_name}", f"{_RANKS[rank]} of {suit_name}"]


def _create_tarot_die(suit_names: list[str]) -> CardDie:
    faces = _MAJOR_ARCANA.split(",")
    suits: dict[str, Sequence[int]] = {"Major arcana": range(len(faces))}
    card_aliases = [([name, name.removeprefix("The "), str(face)], [face]) for face, name in enumerate(faces)]
    for suit in suit_names:
        suits[suit] = range(len(faces), len(faces) + len(_TAROT_RANKS))
        for value, rank in enumerate(_TAROT_RANKS, 1):
            card_aliases.append(([f"{rank} of {suit}", f"{value} of {suit}"], [len(faces)]))
            faces.append(f"{rank} of {suit}")
    aliases = _index_aliases(card_aliases, [([name], members) for name, members in suits.items()])
    return CardDie("Tarot card", tuple(faces), (1,) * len(faces), aliases, suits)


def _create_poker_hand_die() -> CardDie:
    aliases = _index_aliases([([hand], [face]) for face, hand in enumerate(_HAND_FREQUENCIES)], [(["one pair"], [1])])
    return CardDie("Poker hand", tuple(_HAND_FREQUENCIES), tuple(_HAND_FREQUENCIES.values()), aliases)


_CARD_DIE_FACTORIES = {
    "cards": _create_playing_card_die,
    "playing cards": _create_playing_card_die,
    "tarot": lambda: _create_tarot_die(["Wands", "Cups", "Swords", "Pentacles"]),
    "major arcana": lambda: _create_tarot_die([]),
    "poker hand": _create_poker_hand_die,
}


def _compute_sum_frequencies(dice_count: int, side_count: int) -> dict[int, int]:
    frequencies = [1]
    for _ in range(dice_count):
        prefix_sums = [0, *accumulate(frequencies + [0] * (side_count - 1))]
        frequencies = [prefix_sums[end] - prefix_sums[max(0, end - side_count)] for end in range(1, len(prefix_sums))]
    return dict(enumerate(frequencies, dice_count))


@cache_in_session(max_entries=256)
def _create_die(name: str) -> Die | None:
    if name in _CARD_DIE_FACTORIES:
        return _CARD_DIE_FACTORIES[name]()
    if not (match := _NUMERIC_DIE.fullmatch(name)):
        return None
    count, letter, sides, sign, magnitude = match.groups()
    dice_count, side_count = int(count or 1), parse_side_count(sides)
    modifier = int(sign + magnitude) if sign else 0
    is_in_range = 0 < dice_count <= MAX_TABLE_DICE and 0 < dice_count * side_count <= MAX_FACES
    if not is_in_range or (side_count == 66 and dice_count > 1):
        return None
    frequencies = dict.fromkeys(D66_VALUES, 1) if side_count == 66 else _compute_sum_frequencies(dice_count, side_count)
    label = f"{dice_count if dice_count > 1 else ''}{letter.replace('w', 'W')}{'F' if sides == 'f' else side_count}"
    label += f" {sign} {magnitude}" if modifier else ""
    offset = modifier + (FATE_OFFSET * dice_count if sides == "f" else 0)
    return NumericDie.from_frequencies(label, {total + offset: count for total, count in frequencies.items()})


def find_die(name: str) -> Die | None:
    """Return the die called `name`, or None."""
    return _create_die(" ".join(name.casefold().split()))


def get_die(name: str, location: SourceLocation = UNKNOWN_LOCATION) -> Die:
    """Return the die called `name`, or raise InputError at `location`."""
    if (die := find_die(name)) is None:
        choices = "d6, d8, d20, d66, d100, 2d6, 4dF or similar, cards, tarot, major arcana or poker hand"
        hint = f"Use {choices}. The limits are {MAX_TABLE_DICE} dice and {MAX_FACES:,} results."
        raise create_input_error(f"“{name[:40]}” is not a valid die for a table.", location, hint, code="invalid-dice")
    return die
