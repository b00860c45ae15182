"""Random tables, printed and rolled. icepool, a dice library, gives the exact odds."""

import re
from collections import Counter
from fractions import Fraction
from itertools import pairwise
from math import sqrt
from random import Random

import icepool
import pytest
from hypothesis import given
from hypothesis import strategies as st

from printkit.core.diagnostics import DiagnosticCollector, InputError
from printkit.random_tables import load_tables

D66 = 10 * icepool.d6 + icepool.d6
DICE = {"d6": icepool.d6, "d8": icepool.d8, "d20": icepool.d20, "d66": D66, "d100": icepool.d100}
DICE |= {"2d6": 2 @ icepool.d6, "3D6": 3 @ icepool.d6, "2d4+3": 2 @ icepool.d4 + 3}


@pytest.fixture(scope="module")
def load_text(tmp_path_factory):
    directory = tmp_path_factory.mktemp("tables")

    def load_from_text(text, name="tables.yaml"):
        (directory / name).write_text(text, encoding="utf-8")
        collector = DiagnosticCollector()
        tables = load_tables(directory / name, collector)
        collector.raise_errors()
        return tables

    return load_from_text


def roll_first_table(tables, count=1, seed=1, **settings):
    return tables.roll_table(tables.names[0], count, seed, settings)


def list_ranges(tables, **settings):
    return [(row["range"], row["text"]) for row in tables.format_table(tables.names[0], settings)["rows"]]


def compute_range_probability(printed_range, die):
    """Return the probability that `die` rolls within `printed_range`."""
    low, _, high = printed_range.partition("–")
    return Fraction(
        sum(frequencies for face, frequencies in die.items() if int(low) <= face <= int(high or low)), die.denominator()
    )


def assert_frequencies(results, odds):
    counts, total = Counter(map(str, results)), len(results)
    assert set(counts) <= set(odds)
    for result, chance in odds.items():
        assert abs(counts[result] - total * chance) <= 4.5 * sqrt(total * chance * (1 - chance)), result


def get_probabilities(die):
    return {str(face): die.probability(face) for face in die.outcomes()}


@given(st.sampled_from(list(DICE)), st.data())
def test_ranges_derived_from_weights_have_exact_odds(load_text, name, data):
    die = DICE[name]
    frequencies = list(die.quantities())
    boundaries = [
        0,
        *sorted(data.draw(st.sets(st.integers(1, len(frequencies) - 1), min_size=1, max_size=5))),
        len(frequencies),
    ]
    weights = [sum(frequencies[start:end]) for start, end in pairwise(boundaries)]
    entries = ", ".join(f"{{text: e{index}, weight: {weight}/7}}" for index, weight in enumerate(weights))
    rows = load_text(f"t: {{die: {name}, entries: [{entries}]}}").format_table("t")["rows"]
    exact = [Fraction(weight, sum(weights)) for weight in weights]
    assert [compute_range_probability(row["range"], die) for row in rows] == exact
    assert [Fraction(row["chance"]) for row in rows] == exact


@given(st.lists(st.integers(1, 30), min_size=2, max_size=8))
def test_table_without_die_gets_die_with_exact_odds(load_text, weights):
    table = load_text("t:\n" + "".join(f"- {{text: e, weight: {weight}}}\n" for weight in weights)).format_table("t")
    die = D66 if table["die"] == "d66" else icepool.d(int(table["die"][1:]))
    chances = [compute_range_probability(row["range"], die) for row in table["rows"]]
    assert sum(chances) == 1
    entry_chances = chances[: len(weights)]
    assert [chance / sum(entry_chances) for chance in entry_chances] == [
        Fraction(weight, sum(weights)) for weight in weights
    ]
    assert [row["text"] for row in table["rows"][len(weights) :]] in ([], ["*Roll again.*"])


@pytest.mark.parametrize(
    ("name", "written"),
    [
        ("2d6", ["4 or less", "5-8", "9+"]),
        ("d66", ["11-26", "31–33", "34 to 66"]),
        ("d100", ["01-05", "6-90", "91-00"]),
    ],
)
def test_explicit_ranges_print_and_roll_with_die_odds(load_text, name, written):
    tables = load_text(
        f"t:\n  die: {name}\n  entries:\n" + "".join(f"    {r}: e{index}\n" for index, r in enumerate(written))
    )
    rows = tables.format_table("t")["rows"]
    odds = {row["text"]: compute_range_probability(row["range"], DICE[name]) for row in rows}
    assert [float(row["odds"][:-1]) for row in rows] == [round(float(100 * chance), 1) for chance in odds.values()]
    assert_frequencies(roll_first_table(tables, 20_000), odds)


@pytest.mark.parametrize(
    ("dice", "exact"),
    [("2D6", 2 @ icepool.d6), ("d66", D66), ("d4 * 10 - d3", icepool.d4 * 10 - icepool.d3), ("d%", icepool.d100)],
)
def test_dice_expression_has_exact_odds(load_text, dice, exact):
    assert_frequencies(roll_first_table(load_text(f"t: ['{{{{ {dice} }}}}']"), 8_000), get_probabilities(exact))


def test_nested_table_probabilities_multiply(load_text):
    tables = load_text("""
        t: [{text: a, weight: 1/3}, {text: "{{ Inner }}", weight: 0.5}, {text: never, weight: 0}]
        inner: [{text: b, weight: 25%}, {text: c, weight: 75%}]""")
    assert_frequencies(roll_first_table(tables, 20_000), {"a": 2 / 5, "b": 3 / 20, "c": 9 / 20})


def test_sampling_without_replacement_preserves_weights(load_text):
    tables = load_text("t: {repeats: no, entries: [{text: a, weight: 3}, {text: b, weight: 2}, c]}")
    odds = {"abc": 1 / 3, "acb": 1 / 6, "bac": 1 / 4, "bca": 1 / 12, "cab": 1 / 10, "cba": 1 / 15}
    assert_frequencies(["".join(roll_first_table(tables, 3, seed)) for seed in range(3_000)], odds)


def test_playing_cards_are_allocated_by_suit_or_rank(load_text):
    assert [faces for faces, _ in list_ranges(load_text("t: {die: cards, entries: [a, b, c, d]}"))] == [
        "♣",
        "♦",
        "♥",
        "♠",
    ]
    tables = load_text("t: {die: cards, entries: {2-10: pip, jack-king: court, A: ace}}")
    assert list_ranges(tables) == [("2–10", "pip"), ("J–K", "court"), ("A", "ace")]
    assert_frequencies(roll_first_table(tables, 10_000), {"pip": 9 / 13, "court": 3 / 13, "ace": 1 / 13})


def test_tarot_has_22_major_arcana_in_78_cards(load_text):
    tables = load_text("t: {die: tarot, entries: {major arcana: fate, 'wands, cups, swords, pentacles': luck}}")
    assert [Fraction(row["chance"]) for row in tables.format_table("t")["rows"]] == [Fraction(22, 78), Fraction(56, 78)]


def test_poker_hand_odds_match_oracle(load_text):
    hands = "high card, pair, two pair, three of a kind, straight, flush, full house, four of a kind, straight flush"
    rows = load_text(f"t: {{die: poker hand, entries: [{hands}]}}").format_table("t")["rows"]
    chance = {row["text"]: Fraction(row["chance"]) for row in rows}
    rank_counts = icepool.Deck(range(13), times=4).deal(5).all_counts()
    for hand, counts in {"pair": (2, 1, 1, 1), "two pair": (2, 2, 1), "full house": (3, 2)}.items():
        assert chance[hand] == rank_counts.probability(counts)
    one_suit = icepool.Deck(range(4), times=13).deal(5).largest_count().probability(5)
    assert chance["flush"] + chance["straight flush"] == one_suit


def test_setting_can_modify_die(load_text):
    tables = load_text("settings: {turn: 1-4}\nt: {die: d3 + turn, entries: {2-3: calm, 4-5: swell, 6+: storm}}")
    assert list_ranges(tables) == [("2–3", "calm"), ("4–5", "swell"), ("6–7", "storm")]
    assert_frequencies(roll_first_table(tables, 3_000, turn="3"), {"swell": 2 / 3, "storm": 1 / 3})


SEASONS = """
settings: {region: [Downs, Fen], night: no}
t:
  - hare
  - {text: owl, when: Night}
  - {text: eel, when: {region: fen}}
  - {text: wisp, when: "night and region == 'FEN'"}
"""


@pytest.mark.parametrize(
    ("settings", "expected"),
    [({}, "hare"), ({"night": "TRUE"}, "hare owl"), ({"Region": "fen", "night": "y"}, "hare owl eel wisp")],
)
def test_conditions_select_same_entries_for_printing_and_rolling(load_text, settings, expected):
    tables = load_text(SEASONS)
    assert set(roll_first_table(tables, 200, **settings)) == set(expected.split())
    assert [text for _, text in list_ranges(tables, **settings)] == expected.split()


def test_remembered_value_exposes_fields_to_later_draws(load_text):
    tables = load_text("""
        t: [{remember: {it: beast}, text: "The {{ it }} {{ move }}; the {{ it }} has {{ it.legs }} legs."}]
        beast: {fields: {legs: 4, flies: no}, entries: [fox, {text: owl, legs: 2, flies: yes}]}
        move: [{text: soars, when: it.flies}, {text: trots, when: not it.flies|yes}]""")
    assert set(roll_first_table(tables, 50)) == {
        "The fox trots; the fox has 4 legs.",
        "The owl soars; the owl has 2 legs.",
    }


@pytest.mark.parametrize(
    ("policy", "expected"),
    [("reshuffle", "aaaabb"), ("stop", "aab"), ("{text: z}", "aabzzz")],
)
def test_exhausted_table_follows_run_out_policy(load_text, policy, expected):
    results = roll_first_table(
        load_text(f"t: {{repeats: no, run out: {policy}, entries: [{{text: a, copies: 2}}, b]}}"), 6
    )
    assert "".join(sorted(results[:3])) == "aab"
    assert "".join(sorted(results)) == expected


def test_multiple_draw_returns_distinct_entries(load_text):
    results = roll_first_table(load_text("t: [\"{{ draw('u', 3) }}\"]\nu: [a, b, c]"), 30)
    assert all(sorted(re.fullmatch(r"(.), (.) and (.)", result).groups()) == ["a", "b", "c"] for result in results)


def test_seeded_results_depend_only_on_random_method(load_text):
    # Python guarantees the sequence of random() alone, so results must be made from nothing else.
    random = Random(3)
    expected = [f"{'abcd'[int(random.random() * 4)]}{1 + int(random.random() * 20)}" for _ in range(50)]
    tables = load_text("t:\n" + "".join(f"- {letter}{{{{ d20 }}}}\n" for letter in "abcd"))
    assert roll_first_table(tables, 50, seed=3) == expected != roll_first_table(tables, 50, seed=4)


@pytest.mark.parametrize(
    ("entry", "printed"),
    [
        ("You see {{ beast }}.", "You see [Beast]."),
        ("Look. {{ many(d4 + 1, 'wolf') }} howl.", "Look. d4 + 1 wolves howl."),
        ("{{ many(2d6, beast) }}", "2d6 × [Beast]"),
        ("{{ 2d6 * 10 }} coins", "2d6 × 10 coins"),
        ("{{ 2 * d6 + d4 }}", "2 × d6 + d4"),
        ("A {{ beast }}, {{ beast.mood }}", "A [Beast], [Beast: mood]"),
    ],
)
def test_draws_and_dice_print_as_instructions(load_text, entry, printed):
    assert list_ranges(load_text(f't: ["{entry}"]\nbeast: {{fields: [mood], entries: [owl]}}'))[0][1] == printed


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("t: {die: d6, entries: {1-2: a, 4-6: b}}", "no entry covers 3 on d6"),
        ("t: {die: d6, entries: {1-3: a, 3-6: b}}", "overlap at 3"),
        ("t: {die: d6, entries: {1-3: a, 4-7: b}}", "d6 cannot roll 7"),
        ("t: {die: d66, entries: {11-17: a, 21-66: b}}", "d66 cannot roll 17"),
        ("t: {die: d6, entries: [a, b, c, d]}", "d6 cannot express these weights"),
        ("t: {die: 2d6, entries: [a, b]}", "not equally likely"),
        ("t: {die: cards, entries: {hearts: a, black: b}}", "no entry covers ♦"),
        ("settings: {night: no}\nt: {1-3: a, 4-6: {text: b, when: not night}}", "4–6 on d6 when night is yes"),
        ("t: ['{{ beest }}']\nbeast: [a]", "Did you mean “beast”?"),
        ("t: [{text: a, wieght: 2}]", "Did you mean “weight”?"),
        ("t: [{text: a, weight: -1}]", "not a weight"),
        ("settings: {region: [fen]}\nt: [a, {text: b, when: region == 'fenn'}]", "never true"),
        ("t: ['{{ u }}']\nu: ['{{ t }}']", "without end: t, u"),
        ("t: ['{{ 5000d6 }}']", "up to 1,000 dice"),
        ("t: [{text: a, copies: 90000}, {text: b, copies: 90000}]", "limit of 100,000"),
        ("t:\n- Beware: a troll", "put it in quotes"),
    ],
)
def test_invalid_table_is_rejected_on_load(load_text, text, message):
    with pytest.raises(InputError, match=re.escape(message)) as error:
        load_text(text)
    assert error.value.diagnostics[0].location.line


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("t: [{text: '{{ t }}{{ t }}{{ t }}', weight: 99}, a]", "without end"),
        ("t: [\"{{ draw('t') }}\"]", "without end"),
        ("t: [\"{{ 'a' * 30000 }}\"]", "limit of 20,000"),
        ("t: {repeats: no, run out: error, entries: [a, b]}", "run out after 2"),
        ("t: [\"{{ draw('u', 3) }}\"]\nu: [a, b]", "only 2 different"),
        ("t: ['{{ many(1, u) }}']\nu: [trolls]", "plural already"),
        ("t: [\"{{ u['__class__'] }}\"]\nu: [a]", "no “__class__”"),
    ],
)
def test_runtime_error_is_reported_as_input_error(load_text, text, message):
    with pytest.raises(InputError, match=message):
        roll_first_table(load_text(text), 5)


@pytest.mark.parametrize(
    "text",
    [
        "d6,Result\n1-3,Fog\n4-5,Rain\n6,Sun\n",
        "Weather;\n\n RESULT ; D6 \nFog;1–3\nRain;4 - 5\n;\nSun;6\n",
        "1-3,Fog\n4-5,Rain\n6,Sun\n",
        "Sky,Weight,Notes\nFog,1.5,thick\nRain,,\nSun,0.5,\n",
        "Name,Qty\nFog,3\nRain,2\nSun,1\nTotal,6\n",
    ],
)
def test_spreadsheet_variants_give_same_table(load_text, text):
    rows = load_text(text, "sky.csv").format_table("sky")["rows"]
    assert [(row["range"], row["text"]) for row in rows] == [("1–3", "Fog"), ("4–5", "Rain"), ("6", "Sun")]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("Sky,Rarity\nFog,2\nSun,1\n", "cell B1: The numbers under “Rarity” could be ranges or weights."),
        ("d6,Result\n04-Jan,Fog\n5-6,Sun\n", "turns into a date"),
        ("d6,Result\n1-4,\n5-6,Sun\n", "cell B2: There is no result"),
        ("Result\nFog\nRain, then sun\nSnow\n", "cell A3: This row has several cells"),
        ("", "empty"),
    ],
)
def test_ambiguous_spreadsheet_is_rejected(load_text, text, message):
    with pytest.raises(InputError, match=re.escape(message)):
        load_text(text, "sky.csv")


def test_table_may_shadow_unused_function(load_text):
    assert roll_first_table(load_text("t: ['We {{ verb }}.']\nverb: [flee]")) == ["We flee."]
    with pytest.raises(InputError, match="Rename the table"):
        load_text("t: ['{{ d6 }}']\nroll: [a]")


def test_relevant_settings_exclude_unreachable_tables(load_text):
    tables = load_text("""
        settings: {region: [fen], night: no, season: [spring, winter]}
        t: ["{{ draw(region ~ ' sign') }}"]
        fen sign: [mud, {text: glow, when: night}]
        sky: [sun, {text: snow, when: {season: winter}}]""")
    assert tables.get_relevant_settings("t") == ["region", "night"]
