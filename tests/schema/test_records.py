import pytest
from hypothesis import given
from hypothesis import strategies as st

from printkit.core.diagnostics import DiagnosticCollector
from printkit.core.located import BlankValue
from printkit.formats.yaml_file import parse_yaml
from printkit.schema.records import create_blank_record, read_records, validate_record
from printkit.schema.yaml_writer import format_record_yaml
from tests.support.ship_records import load_ship_schema, read_problems, read_ships, write_file


@pytest.fixture(scope="module")
def ship(tmp_path_factory):
    return load_ship_schema(tmp_path_factory.mktemp("game"))


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ("' HISTORY ': 1:30", {"story": "1:30"}),
        ("story: |\n  One  \u200bline\n\n  Two", {"story": "One line\nTwo"}),
        ("omens: {j: Fog, 10: Ice}", {"omens": {"10": "Ice", "J": "Fog"}}),
        ("omens: {Jack: Fog}", {"omens": {"J": "Fog"}}),
        ("tons: 12,000 t", {"tons": 12000}),
        ("draught: −2,5", {"draught": -2.5}),
        ("draught: 1.234,5", {"draught": 1234.5}),
        ("draught: 0", {"draught": 0}),
        ("armed: NO", {"armed": False}),
        ("armed: x", {"armed": True}),
        ("cargo: tea, SALT", {"cargo": ["Tea", "Salt"]}),
        ("crew: [Al, {}, {name: Bo}]", {"crew": [{"name": "Al"}, {"name": "Bo"}]}),
        ("tacks: [{from: ↑\ufe0f, to: South}]", {"tacks": [{"from": "north", "to": "south"}]}),
        ("home: {name: Hull}", {"home": {"name": "Hull"}}),
    ],
)
def test_value_variants_are_normalized(tmp_path, source, expected):
    assert read_ships(tmp_path, "a.yaml", f"name: A\n{source}") == [{"name": "A", **expected}]


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ("stroy: b", "stroy: “stroy” is not a key here. Did you mean “story”?"),
        ("joined: 3", "It belongs under “crew”"),
        ("crew: [{nme: }]", "Did you mean “name”?"),
        ("crew: [{name: Al, the cook}]", "put that text in quotes"),
        ("omens: {J: a, jack: b}", "“jack” is given twice"),
        ("omens: Fog", "Expected keys and their values here, but found “Fog”"),
        ("story: [a, b]", "Expected one value here"),
        ("tons: 0", "The minimum is 1."),
        ("tons: 90001", "The maximum is 90,000."),
        ("tons: 2.5", "not a whole number"),
        ("tons: 12.000", "could mark thousands or decimals"),
        ("draught: 1,500", "Write 1500 or 1.5."),
        ("draught: nan", "not a number"),
        ("armed: maybe", "neither yes nor no"),
        ("cargo: [Tee]", "Did you mean “Tea”?"),
        ("cargo: [Tea, tea]", "“Tea” is given twice"),
        ("crew: [a, b, c, d, e]", "has 5 entries, and the limit is 3. Remove 2."),
        ("crew: [{joined: 5, left: 2}]", "“joined” (5) is above “left” (2)"),
        ("tacks: [{from: north}]", "tacks.1.to: “to” is required"),
        ("tacks: [{from: north, to: ↑}]", "paired with itself"),
        (
            "tacks:\n- {from: north, to: east}\n- {from: east, to: north}",
            "“east and north” is given twice (also on line 3)",
        ),
        ("flag: red.png", "There is no file “red.png”. Put it in"),
        ("home: ../port.yaml", "leads outside the directory"),
    ],
)
def test_invalid_value_gives_one_error_with_fix(tmp_path, source, expected):
    (diagnostic,) = read_problems(tmp_path, "a.yaml", f"name: A\n{source}")
    assert expected in str(diagnostic)


def test_word_limit_reports_excess(tmp_path):
    (diagnostic,) = read_problems(tmp_path, "a.yaml", "name: a b c d e f g")
    assert "has 7 words, and the limit is 5. Cut at least 2." in str(diagnostic)


def test_blank_has_field_path_and_prompt(ship):
    record = create_blank_record(ship)
    assert isinstance(record["name"], BlankValue)
    assert [row["name"].location.field for row in record["crew"]] == ["crew.0.name", "crew.1.name"]
    assert record["south"].help == "Mild, from the south."


def test_images_and_links_resolve_anywhere_in_pack(tmp_path, ship):
    write_file(tmp_path, "pack/pack.yaml", "")
    write_file(tmp_path, "pack/ports/hull.csv", "name\nHull")
    flag = write_file(tmp_path, "pack/art/Red.png", "")
    collector = DiagnosticCollector()
    path = write_file(tmp_path, "pack/ships/a.yaml", "name: A\nflag: ..\\art\\red.PNG\nhome: ../ports/hull.csv")
    (record,) = read_records(path, ship, collector)
    assert (collector.diagnostics, record["flag"].path, record["home"]) == ([], flag, {"name": "Hull"})
    assert 'home: "../ports/hull.csv"' in format_record_yaml(record, ship)


def test_error_in_linked_file_is_located_there(tmp_path):
    port = write_file(tmp_path, "hull.yaml", "name: Hull\ndepth: 3")
    (diagnostic,) = read_problems(tmp_path, "a.yaml", "name: A\nhome: hull.yaml")
    assert (diagnostic.location.file, diagnostic.location.line) == (str(port), 2)


YAML_SYNTAX = [
    "null",
    "~",
    "no",
    "#",
    ": ",
    " #",
    "- ",
    "---",
    "\n",
    " ",
    '"',
    "'",
    "\\",
    "{{",
    "&a",
    "*a",
    "|",
    "é",
    "```",
]
TEXTS = st.lists(st.sampled_from(YAML_SYNTAX) | st.text(max_size=12), max_size=25).map("".join)


@given(story=TEXTS, crew=st.lists(TEXTS, max_size=3), draught=st.floats(-1e6, 1e6).map(lambda n: round(n, 3)))
def test_yaml_round_trips(ship, tmp_path_factory, story, crew, draught):
    collector, directory = DiagnosticCollector(), tmp_path_factory.getbasetemp()
    source = {"name": "A", "story": story, "draught": draught, "armed": "no", "crew": [{"name": name} for name in crew]}
    record = validate_record(source, ship, collector, directory)
    assert validate_record(parse_yaml(format_record_yaml(record, ship), "a.yaml"), ship, collector, directory) == record
    assert not collector.diagnostics


def test_images_resolve_under_project_root_outside_a_pack(tmp_path, ship):
    write_file(tmp_path, "game/.git/HEAD", "")
    flag, collector = write_file(tmp_path, "game/img/red.png", ""), DiagnosticCollector()
    (record,) = read_records(write_file(tmp_path, "game/data/a.yaml", "name: A\nflag: ../img/red.png"), ship, collector)
    assert record["flag"].path.samefile(flag)
