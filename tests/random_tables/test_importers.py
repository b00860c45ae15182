"""Tables in books, pasted text, Foundry exports and spreadsheets, and the dice that they use."""

import json
import shutil
import subprocess
from collections import Counter
from fractions import Fraction
from itertools import product

import pytest

import printkit as api
from printkit import InputError
from printkit.core.diagnostics import DiagnosticCollector
from printkit.random_tables import load_tables
from tests.support.ship_records import write_file

FOG_AND_SUN = {"Fog": "3/4", "Sun": "1/4"}


def get_chances(directory, name, text, table=None):
    rows = api.describe_tables(write_file(directory, name, text), table).table["rows"]
    return {row["text"]: row["chance"] for row in rows if row["chance"] != "0"}


def format_export(formula, *results):
    return json.dumps({"name": "Sky", "formula": formula, "results": list(results)})


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.md", "# Sky\n\n![lost](lost.png)\n\n| **d4** | Sky |\n|--|--|\n| 1–3 | Fog |\n| 4 | Sun |"),
        ("a.md", "| Roll (1d8) | Sky |\n|--|--|\n| ≤6 | Fog |\n| 7+ | Sun |"),
        ("a.md", "Roll d20.\n\n| Total | Sky |\n|--|--|\n| 15- | Fog |\n| 16 or more | Sun |"),
        ("a.md", "| d100 | Sky | d100 | Sky |\n|--|--|--|--|\n| 01-75 | Fog | 76-00 | Sun |"),
        ("a.md", "| | |\n|--|--|\n| **1-3** | Fog |\n| **4** | Sun |"),
        ("a.md", "| d4 | 1-3 | 4 |\n|--|--|--|\n| Sky | Fog | Sun |"),
        ("a.md", "<table><tr><th>d4<th>Sky<tr><td>1-3<td>Fog<tr><td>4<td>Sun</table>"),
        ("a.md", "d4 Sky\n1-3 Fog\n4 Sun"),
        ("a.txt", "| d4 | Sky |\n|--|--|\n| 1-3 | Fog |\n| 4 | Sun |"),
        ("a.txt", "Sky (W4)\n\n1 - 3\tFog\n\n4\tSun\n\nRoll once a day."),
        ("a.txt", "1-3. Fog\n4) Sun\n"),
        ("a.txt", "d4 Sky\n4: Sun\n1-3: Fog"),
        ("a.csv", "W4;Himmel\n1-3;Fog\n4;Sun"),
        ("a.json", format_export("1d4", {"text": "Fog", "range": [1, 3]}, {"name": "Sun", "range": [4, 9]})),
        ("a.json", format_export("1d6", {"text": "<p>Fog</p>", "range": [1, 3]}, {"text": "Sun", "range": [5, 5]})),
        ("a.json", format_export("", {"text": "@UUID[Item.x]{Fog}", "weight": 3}, {"text": "Sun", "weight": 1})),
    ],
)
def test_every_source_gives_same_odds(tmp_path, name, text):
    assert get_chances(tmp_path, name, text) == FOG_AND_SUN


BOOK = """
## Levels

| Level | Title |
|--|--|
| 1 | Novice |
| 2 | Adept |
| 3 | Master |
| 4 | Sage |

## Broken

| d6 | Result |
|--|--|
| 1-2 | Mud |
| 4-6 | Dust |

## Rumours (d4)

1. The *miller* lies.
2. The well is dry.
3. Wolves!
4. Nothing.

## Finds

| d2 | Item | Weight |
|--|--|--|
| 1 | Anvil `{{ x }}` | 90 |
| 2 | Pin | 0 |
"""


def test_book_lists_only_its_dice_tables(tmp_path):
    description = api.describe_tables(write_file(tmp_path, "book.md", BOOK))
    assert list(description.titles.values()) == ["Broken", "Rumours", "Finds"]


def test_numbered_list_has_its_typed_numbers(tmp_path):
    text = "# Omens (d4)\n\n4. Crows\n3. Fog\n1. Rain\n2. Bells\n"
    rows = load_tables(write_file(tmp_path, "book.md", text), DiagnosticCollector()).format_table("omens")["rows"]
    assert [(row["range"], row["text"]) for row in rows] == [
        ("1", "Rain"),
        ("2", "Bells"),
        ("3", "Fog"),
        ("4", "Crows"),
    ]


@pytest.mark.parametrize(("last", "rest", "expected"), [("0", "1-9", "1/10"), ("8-0", "1-7", "3/10")])
def test_zero_is_ten_on_a_d10(tmp_path, last, rest, expected):
    text = f"# Omens\n\n| d10 | Omen |\n|-|-|\n| {rest} | Fog |\n| {last} | Crows |\n"
    assert get_chances(tmp_path, "book.md", text, "Omens")["Crows"] == expected


def test_error_affects_only_its_own_table(tmp_path):
    assert get_chances(tmp_path, "book.md", BOOK, "Rumours")["The *miller* lies."] == "1/4"
    with pytest.raises(InputError, match=r"book.md:\d+: .*no entry covers 3"):
        api.roll_table(tmp_path / "book.md")


@pytest.mark.skipif(not shutil.which("pandoc"), reason="pandoc is not installed")
def test_word_document_has_same_tables_as_markdown(tmp_path):
    subprocess.run(["pandoc", write_file(tmp_path, "book.md", BOOK), "-o", tmp_path / "book.docx"], check=True)
    for name in ("rumours", "finds"):
        word_table, markdown_table = (
            api.describe_tables(tmp_path / f"book.{suffix}", name).table for suffix in ("docx", "md")
        )
        assert word_table == markdown_table


def test_book_text_and_columns_are_literal(tmp_path):
    expected = {"Anvil {{ x }} (its weight: 90)": "1/2", "Pin (its weight: 0)": "1/2"}
    assert get_chances(tmp_path, "book.md", BOOK, "finds") == expected


def test_pasted_text_joins_wrapped_lines_and_separates_tables(tmp_path):
    text = "d2 Pit\n1 A shaft,\n30 feet deep\n2 A ditch\nfull of eels\nd3 Sky\n1-2 Fog\n3 Sun"
    assert list(get_chances(tmp_path, "a.txt", text)) == ["A shaft, 30 feet deep", "A ditch full of eels"]
    assert get_chances(tmp_path, "a.txt", text, "sky") == {"Fog": "2/3", "Sun": "1/3"}


def test_gap_in_pasted_table_is_an_error(tmp_path):
    with pytest.raises(InputError, match="no entry covers 3"):
        get_chances(tmp_path, "a.txt", "1 Fog\n2 Mist\n4 Sun\n5 Hail\n6 Snow")


def test_overlapping_foundry_results_are_drawn_together(tmp_path):
    export = format_export(
        "1d4", {"text": "[[/r 1d6]] coins", "range": [1, 4]}, {"text": "<b>Gem</b>", "range": [4, 4]}
    )
    assert get_chances(tmp_path, "a.json", export) == {"1d6 coins": "3/4", "1d6 coins; **Gem**": "1/4"}


@pytest.mark.parametrize(
    ("name", "text", "expected"),
    [
        ("a.csv", "Nail\nTwine\nEntry\nComb", ["Nail", "Twine", "Entry", "Comb"]),
        ("tin.csv", "Tin\nLead\nIron", ["Tin", "Lead", "Iron"]),
        ("a.csv", "Dice\nCards\nComb", ["Dice", "Cards", "Comb"]),
        ("a.csv", "Result,Weight\nDent,4\nSplit,2\nTotal,1", ["Dent", "Split", "Total"]),
        ("a.txt", "d6 wolves\n3 coins\n- Twine\n10 arrows", ["d6 wolves", "3 coins", "Twine", "10 arrows"]),
    ],
)
def test_entry_is_never_mistaken_for_heading_or_total(tmp_path, name, text, expected):
    assert list(get_chances(tmp_path, name, text)) == expected


def test_skipped_rows_are_reported(printkit, tmp_path):
    write_file(tmp_path, "a.csv", "Weather,\nResult,Weight\nFog,3\nSun,1\nTotal,4")
    notes = printkit("roll", "a.csv").stderr
    assert "a.csv:1: Skipped “Weather” as a title" in notes and "a.csv:5: Skipped “Total 4”" in notes


def test_fate_dice_odds_match_enumeration(tmp_path):
    totals = Counter(map(sum, product((-1, 0, 1), repeat=4)))
    groups = {"Bad": (-4, -3, -2), "Even": (-1, 0, 1), "Good": (2, 3, 4)}
    expected = {name: str(Fraction(sum(totals[total] for total in group), 81)) for name, group in groups.items()}
    assert get_chances(tmp_path, "a.csv", "4dF,Luck\n< −1,Bad\n-1 to +1,Even\n2+,Good") == expected


def test_fate_and_german_dice_roll_inside_entries(tmp_path):
    path = write_file(tmp_path, "a.yaml", "fate: ['{{ 2dF }}']\ngerman: ['{{ 1W3 + 1 }}']")
    assert set(api.roll_table(path, "fate", count=200, seed=1).results) == {"-2", "-1", "0", "1", "2"}
    assert set(api.roll_table(path, "german", count=60, seed=1).results) == {"2", "3", "4"}
