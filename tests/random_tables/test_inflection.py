"""Articles, plurals and pronouns in rolled results."""

import json

import pytest

from printkit.core.diagnostics import DiagnosticCollector, InputError
from printkit.random_tables import load_tables


@pytest.fixture
def roll_entry(tmp_path):
    def load_and_roll(entry, thing="troll"):
        (path := tmp_path / "tables.json").write_text(json.dumps({"t": [entry], "thing": [thing]}), encoding="utf-8")
        collector = DiagnosticCollector()
        tables = load_tables(path, collector)
        collector.raise_errors()
        return tables.roll_table("t", 1, 1)[0]

    return load_and_roll


@pytest.mark.parametrize(
    "phrase",
    [
        "an owl",
        "an hour",
        "a troll",
        "a unicorn",
        "an uninvited guest",
        "an heir",
        "a hare",
        "a ewe",
        "a one-eyed cat",
        "an 8-foot pole",
        "an 11th guest",
        "a 110-year nap",
        "an X",
        "an *elder* tree",
        "an umbrella",
        "a useful map",
        "an émigré",
    ],
)
def test_article_matches_initial_sound(roll_entry, phrase):
    thing = phrase.partition(" ")[2]
    assert roll_entry("See a {{ thing }}", thing) == roll_entry("See an {{ thing }}", thing) == f"See {phrase}"
    assert roll_entry("{{ a(thing) }}", thing) == phrase


@pytest.mark.parametrize(
    "pair",
    [
        "thief:thieves",
        "werewolf:werewolves",
        "chief:chiefs",
        "fox:foxes",
        "witch:witches",
        "monarch:monarchs",
        "harpy:harpies",
        "donkey:donkeys",
        "swordsman:swordsmen",
        "human:humans",
        "shaman:shamans",
        "goose:geese",
        "mongoose:mongooses",
        "sheep:sheep",
        "dormouse:dormice",
        "ox:oxen",
        "man-at-arms:men-at-arms",
        "knight of the road:knights of the road",
        "**Elf**:**Elves**",
        "an owl:owls",
        "princess:princesses",
        "lens:lenses",
        "omen:omens",
        "cyclops:cyclopes",
        "walrus:walruses",
    ],
)
def test_head_noun_is_pluralized(roll_entry, pair):
    singular, plural = pair.split(":")
    assert roll_entry("{{ many(2, thing) }}", singular) == f"2 {plural}"


@pytest.mark.parametrize(
    ("count", "thing", "expected"),
    [
        (1, "troll", "A troll watches. It is in its den."),
        (3, "troll", "3 trolls watch. They are in their den."),
        (0, "troll", "No trolls watch. They are in their den."),
        (1, {"text": "abbess", "pronoun": "She"}, "An abbess watches. She is in her den."),
        (2, {"text": "cherub", "plural": "cherubim"}, "2 cherubim watch. They are in their den."),
        (1, {"text": "herbalist", "article": "an"}, "An herbalist watches. It is in its den."),
        (1, {"text": "Grendel", "article": "", "pronoun": "he"}, "Grendel watches. He is in his den."),
    ],
)
def test_verbs_and_pronouns_agree_with_subject(roll_entry, count, thing, expected):
    text = "{{ foe }} {{ verb(foe, 'watch') }}. {{ foe.they }} {{ foe.are }} in {{ foe.their }} den."
    assert roll_entry({"remember": {"foe": f"many({count}, thing)"}, "text": text}, thing) == expected


def test_empty_result_leaves_no_extra_space(roll_entry):
    assert roll_entry("A {{ thing }} owl sits {{ thing }}.", {"text": ""}) == "An owl sits."


def test_emphasis_marks_do_not_affect_agreement(roll_entry):
    assert roll_entry("A **{{ thing }}** hoots. *{{ thing }}!*", "owl") == "An **owl** hoots. *Owl!*"


@pytest.mark.parametrize(
    "entry",
    [
        "{{ d6 }} trolls",
        "{{ d6 }} **giant cave rats** attack",
        "{{ 2d4 - 1 }} men",
        "{{ d6 }} {{ thing }}s",
        "{{ d6 }} {{ plural(thing) }}",
        "{{ many(d6, 'trolls') }}",
        {"remember": {"n": "d4"}, "text": "{{ n }} thieves"},
    ],
)
def test_possible_number_disagreement_is_rejected(roll_entry, entry):
    with pytest.raises(InputError, match="can produce"):
        roll_entry(entry)


@pytest.mark.parametrize(
    "entry", ["{{ 2d6 }} trolls", "{{ d6 }} damage to allies", "Room {{ d6 }} collapses", "{{ d6|string }} wins"]
)
def test_number_that_cannot_disagree_is_accepted(roll_entry, entry):
    assert any(map(str.isdigit, roll_entry(entry)))
