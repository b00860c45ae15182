"""Dealing a party by the rules in a pack's deal.yaml."""

from collections import Counter
from math import sqrt

import icepool
import pytest

from printkit.core.diagnostics import DiagnosticCollector, InputError
from printkit.formats.data_files import read_data
from printkit.formats.yaml_file import parse_yaml
from printkit.random_tables.dealing import deal_records
from printkit.runtime.files import BUNDLED_DIRECTORY

PACK_DIRECTORY = BUNDLED_DIRECTORY / "data" / "orchidelirium"
RULES = read_data(PACK_DIRECTORY / "deal.yaml")
DATA = {path.stem: read_data(path) for path in (PACK_DIRECTORY / "data").glob("*.yaml")}


def deal_from_yaml(rules, players=2):
    return deal_records(
        parse_yaml(rules, "deal.yaml", DiagnosticCollector()), {"pets": ["cat", "dog", "eel"]}, players, 1
    )


@pytest.mark.parametrize(
    ("players", "cards", "pennies"),
    [(1, 10, [6]), (2, 5, [3, 3]), (3, 5, [2, 2, 2]), (4, 5, [2, 2, 1, 1]), (5, 5, [2, 1, 1, 1, 1])],
)
def test_party_follows_deal_rules(players, cards, pennies):
    suit_by_symbol = {suit["symbol"]: key for key, suit in DATA["suits"].items()}
    for seed in range(10):
        party = deal_records(RULES, DATA, players, seed)
        belongings = [belonging for hunter in party for belonging in hunter["belongings"]]
        assert [len(hunter["belongings"]) for hunter in party] == [cards] * players
        assert len({belonging["card"] for belonging in belongings}) == len(belongings)
        for belonging in belongings:
            rank, suit = belonging["card"][:-1], belonging["card"][-1]
            assert rank != "A"
            assert belonging["name"] == DATA["belongings"][suit_by_symbol[suit]][rank]["name"]
        assert [int(hunter["pennies"]) for hunter in party] == pennies
        assert [len(set(hunter["hired_hands"])) for hunter in party] == pennies
        assert len({hunter["name"] for hunter in party}) == players
        assert "first_name" not in party[0]


def test_seed_determines_party():
    assert deal_records(RULES, DATA, 4, 7) == deal_records(RULES, DATA, 4, 7) != deal_records(RULES, DATA, 4, 8)


def test_professions_follow_2d6_and_cards_are_uniform():
    hunters = [hunter for seed in range(300) for hunter in deal_records(RULES, DATA, 5, seed)]
    professions = Counter(hunter["profession"] for hunter in hunters)
    cards = Counter(belonging["card"] for hunter in hunters for belonging in hunter["belongings"])
    odds = [(professions[name], (2 @ icepool.d6).probability(int(roll))) for roll, name in DATA["professions"].items()]
    assert len(cards) == 48
    for count, chance in odds + [(count, 5 / 48) for count in cards.values()]:
        assert abs(count - 1500 * chance) < 4.5 * sqrt(1500 * chance * (1 - chance))


def test_field_can_reference_seat_and_earlier_fields():
    party = deal_from_yaml("fields: {pet: {deal: pets}, tag: '{{ seat }}/{{ players }} {{ pet }}'}")
    assert [player["tag"] for player in party] == [f"1/2 {party[0]['pet']}", f"2/2 {party[1]['pet']}"]


@pytest.mark.parametrize(
    ("rules", "players", "message"),
    [
        ("most: 5\nfields: {a: b}", 6, "1 to 5 players"),
        ("fields: {pet: {deal: pets}}", 4, "not enough of “pet”"),
        ("fields: {pet: {deal: pest}}", 1, "Did you mean “pets”"),
        ("fields: {pet: {dael: pets}}", 1, "Did you mean “deal”"),
        ("fields: {pet: {deal: pets, roll: d6}}", 1, "needs one of"),
        ("fields: {age: {roll: lots}}", 1, r"deal.yaml:1.*not dice notation"),
        ("fields: {x: {deal: {a: range(999), b: range(999)}}}", 1, "limit of 100,000"),
    ],
)
def test_invalid_deal_is_rejected(rules, players, message):
    with pytest.raises(InputError, match=message):
        deal_from_yaml(rules, players)
