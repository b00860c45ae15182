import re
from copy import deepcopy

import pytest
import yaml
from hypothesis import given, settings
from hypothesis import strategies as st

from printkit.config.pack import open_pack
from printkit.schema.records import create_blank_record
from printkit.schema.yaml_writer import format_record_yaml
from printkit.studio.editing.form_values import to_form_values
from printkit.studio.editing.yaml_editing import parse_form_values, update_yaml

PACK = open_pack(None)
EXPEDITION, CHARACTER = PACK.get_schema("expedition"), PACK.get_schema("character")
SOURCE_TEXT = """\
# note 1: Æther’s 🌸
---
Intro: >  # note 2
    Folded over
    two lines.

# note 3
title:   'Quoted'   # note 4
diamonds:
    # note 5
    orchid: Plain, and
      carried over
    secret:
        # note 6
truth: {link: no, secret: "010"}  # note 7
curse:  # note 8
features:  # note 9
  On a line of its own.
relationships:
# note 10
- {from: curse, word: Fears, to: truth}
# note 11
- from: Hearts
  word: Owes
  to: wonder
obstacles: {}
# note 12"""


def apply_changes(text, schema=EXPEDITION, **changes):
    values = deepcopy(parse_form_values(text, schema))
    for path, value in changes.items():
        *keys, last_key = path.split("__")
        parent = values
        for key in keys:
            parent = parent[key]
        parent[last_key] = value(parent[last_key]) if callable(value) else value
    return update_yaml(text, to_form_values(values, schema), schema)


@pytest.mark.parametrize(
    ("changes", "old", "new"),
    [
        ({"title": "New"}, "title:   'Quoted'   #", "title: New   #"),
        ({"title": "A: b #c"}, "title:   'Quoted'", 'title: "A: b #c"'),
        ({"introduction": "Short."}, ">  # note 2\n    Folded over\n    two lines.", "Short. # note 2"),
        ({"title": "One\nTwo"}, "title:   'Quoted'   # note 4", "title: >-   # note 4\n  One\n\n  Two"),
        ({"treasure__secret": "One\nTwo"}, "    secret:\n", '    secret: "One\\nTwo"\n'),
        ({"treasure__orchid": ""}, " Plain, and\n      carried over", ""),
        ({"truth__orchid": "Red, tall"}, '"010"}', '"010", orchid: "Red, tall"}'),
        ({"curse__link": "by"}, "curse:  # note 8\n", "curse:  # note 8\n  link: by\n"),
        ({"byline": "Me"}, "obstacles: {}\n", "obstacles: {}\nbyline: Me\n"),
        ({"relationships": lambda rows: rows[1:]}, "- {from: curse, word: Fears, to: truth}\n", ""),
        ({"relationships": lambda rows: [*rows, {"word": "Ha"}]}, "to: wonder\n", "to: wonder\n- {word: Ha}\n"),
    ],
)
def test_update_changes_only_the_edited_value(changes, old, new):
    assert SOURCE_TEXT.count(old) == 1
    assert apply_changes(SOURCE_TEXT, **changes) == SOURCE_TEXT.replace(old, new) + "\n"


def test_update_with_equal_values_returns_same_text():
    assert apply_changes(SOURCE_TEXT) == SOURCE_TEXT


def test_update_supports_flow_and_inline_lists():
    text = "hired hands: [cook, Porter]  # paid\nbelongings: Rope; Tea\n"
    assert apply_changes(text, CHARACTER, hired_hands=["Cook"]) == text.replace(", Porter", "")
    assert apply_changes(text, CHARACTER, hired_hands=["Valet", "Cook", "Porter"]) == text.replace("[", "[Valet, ")
    assert apply_changes(text, CHARACTER, hired_hands=[]) == text.replace("cook, Porter", "")
    longer = apply_changes(text, CHARACTER, belongings=lambda rows: [*rows, {"name": "Map", "card": "7"}])
    assert yaml.safe_load(longer)["belongings"] == [{"name": "Rope"}, {"name": "Tea"}, {"name": "Map", "card": 7}]


def test_update_preserves_unknown_keys():
    text = "title: A\nsecrit: kept\nfeatures: [a, list]\nsetting:\n  title: Inline\n"
    assert apply_changes(text, title="B") == text.replace("A", "B")


@pytest.mark.parametrize(
    "text",
    [
        "treasure: &all {secret: Gold, link: by}\ntruth: *all\n",
        "treasure: &all\n  secret: Gold\ntruth:\n  <<: *all\n",
        "treasure: {secret: &gold Gold}\ntruth: {secret: *gold}\n",
    ],
)
@pytest.mark.parametrize(("edited", "other"), [("treasure", "truth"), ("truth", "treasure")])
def test_update_of_anchored_value_leaves_aliases_unchanged(text, edited, other):
    result = yaml.safe_load(apply_changes(text, **{f"{edited}__secret": "Tin"}))
    assert (result[edited]["secret"], result[other]["secret"]) == ("Tin", "Gold")


TEXTS = st.one_of(
    st.sampled_from(["", "null", "~", "no", "- a", "a:", "# b", "*a", "[", "'", "|", "---", "word " * 40, "a\n\n#b"]),
    st.text(max_size=12),
)
ROWS = st.lists(st.fixed_dictionaries({"from": st.sampled_from(["", "curse"]), "word": TEXTS}), max_size=3)
PATHS = ["title", "introduction", "features", "byline", "obstacles__locals__J"]
PATHS += [f"{suit}__{part}" for suit in ("treasure", "truth", "curse", "wonder") for part in ("secret", "orchid")]
EDITS = st.tuples(
    st.dictionaries(st.sampled_from(PATHS), TEXTS, max_size=3), st.integers(0, 2), st.integers(0, 2), ROWS
)


@settings(max_examples=60)
@given(
    st.sampled_from([SOURCE_TEXT, format_record_yaml(create_blank_record(EXPEDITION), EXPEDITION), ""]),
    st.lists(EDITS, min_size=1, max_size=3),
)
def test_any_text_round_trips_and_comments_are_preserved(text, edits):
    comments = re.findall(r"# \w.*", text)
    for texts, index, removed_count, rows in edits:
        text = apply_changes(text, relationships=lambda old: old[:index] + rows + old[index + removed_count :], **texts)  # noqa: B023
        loaded = yaml.load(text, yaml.BaseLoader) or {}
        for path in texts.keys() & {"title", "features", "byline"}:
            assert loaded.get(path, "").split() == to_form_values(texts[path], EXPEDITION.fields[path]).split()
    assert [comment for comment in comments if comment not in text] == []
