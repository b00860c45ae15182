import pytest
from hypothesis import given
from hypothesis import strategies as st

from printkit.studio.editing.csv_editing import parse_rows, update_csv
from printkit.studio.editing.diff import diff_texts
from printkit.studio.editing.merge import Merger


def to_text(lines):
    return lines.replace("|", "\n")


@pytest.mark.parametrize(
    ("base", "ours", "theirs", "expected"),
    [
        ("a|b|c", "A|b|c", "a|B|c", "A|B|c"),
        ("a|b", "a|b|mine", "a|b|other", "a|b|other|mine"),
        ("a|b", "a|B", "a|B|new", "a|B|new"),
        ("a|b", "a|B", "a|new|B", "a|new|B"),
        ("a|b|c", "a|c", "a|b|C", "a|C"),
        ("a", "a one two three", "a one two", "a one two three"),
        ("a|b", "a|b|same", "A|b|same", "A|b|same"),
    ],
)
def test_independent_line_changes_merge_without_conflict(base, ours, theirs, expected):
    merger = Merger()
    assert merger.merge_text(*map(to_text, (base, ours, theirs))) == to_text(expected)
    assert merger.conflicts == []


@pytest.mark.parametrize(
    ("base", "ours", "theirs", "conflict"),
    [
        ("a|b|c", "a|mine|c", "new|a|other|c", (3, "mine", "other")),
        ("a|b|c", "a|c", "a|b and more|c", (2, "", "b and more")),
        ("cost 5", "cost 1", "cost 10", (1, "cost 1", "cost 10")),
        ("a", "a|the red door", "a|the blue door", (2, "the red door", "the blue door")),
    ],
)
def test_different_changes_to_one_line_conflict(base, ours, theirs, conflict):
    merger = Merger()
    assert merger.merge_text(*map(to_text, (base, ours, theirs))) == to_text(theirs)
    assert [(it.line, it.ours, it.theirs) for it in merger.conflicts] == [conflict]


def test_each_conflict_takes_its_own_resolution():
    texts = map(to_text, ("a|-|b|-|c", "a1|-|b1|-|c1", "a2|-|b2|-|c2"))
    assert Merger(["ours", "theirs", "both"]).merge_text(*texts) == to_text("a1|-|b2|-|c2|c1")


def test_lists_merge_by_item_and_rows_by_field():
    first, second = {"name": "Rope", "note": ""}, {"name": "Tea", "note": ""}
    ours = [first | {"note": "long"}, second, {"name": "Map", "note": ""}]
    theirs = [first | {"name": "Cord"}, second, {"name": "Gun", "note": ""}]
    merger = Merger()
    merged = merger.merge_values([first, second], ours, theirs)
    assert [" ".join(row.values()).strip() for row in merged] == ["Cord long", "Tea", "Gun", "Map"]
    assert merger.conflicts == []


LINES = st.lists(st.sampled_from(["", "a", "b", "c d", "e"]), max_size=7).map("\n".join)


@given(LINES, LINES)
def test_merge_with_one_unchanged_side_returns_the_other(base, changed):
    for ours, theirs in ((base, changed), (changed, base), (changed, changed)):
        merger = Merger()
        assert (merger.merge_text(base, ours, theirs), merger.conflicts) == (changed, [])


@given(LINES, LINES)
def test_diff_reconstructs_both_texts(old, new):
    segments = diff_texts(old, new)
    assert "".join(text for kind, text in segments if kind != "added") == old
    assert "".join(text for kind, text in segments if kind != "removed") == new


def test_csv_update_rewrites_only_changed_rows():
    text = 'Name; Text\n"Fog"; "two\nlines"\n\nSun;hot'
    rows = parse_rows(text, ";")
    rows[-1][1] = 'very; "hot"'
    assert update_csv(text, rows, ";") == text.replace("hot", '"very; ""hot"""\n')
