import json
import unicodedata

import pytest

from printkit.core import limits
from printkit.core.diagnostics import InputError
from printkit.formats.data_files import read_data
from tests.support.ship_records import read_problems, read_ships, write_file

SHIP = {
    "name": "Île de la Forêt",
    "story": "no",
    "tons": 1865,
    "crew": [{"name": "Señor Müller’s café boy"}, {"name": "010", "joined": 1.5}],
}
SOURCES = {
    "a.yaml": "name: Île de la Forêt\nstory: no\ntons: 1865\ncrew:\n  - name: Señor Müller’s café boy\n"
    "  - name: 010\n    joined: 1.5\n",
    "a.json": json.dumps(SHIP, ensure_ascii=False, indent=1),
    "a.toml": 'name = "Île de la Forêt"\nstory = "no"\ntons = 1865\n[[crew]]\nname = "Señor Müller’s café boy"\n'
    '[[crew]]\nname = "010"\njoined = 1.5\n',
    "a.csv": "name,story,tons,crew 1 name,crew 2 name,crew 2 joined\n"
    "Île de la Forêt,no,1865,Señor Müller’s café boy,010,1.5\n",
}
ENCODERS = {
    "clean": str.encode,
    "byte-order mark": lambda text: text.encode("utf-8-sig"),
    "UTF-16": lambda text: text.encode("utf-16"),
    "Windows line ends": lambda text: text.replace("\n", "\r\n").encode("utf-8-sig"),
    "old Mac line ends": lambda text: text.replace("\n", "\r").encode(),
    "decomposed": lambda text: unicodedata.normalize("NFD", text).encode(),
    "non-breaking spaces": lambda text: text.replace(" ", "\xa0").encode(),
    "capital keys": lambda text: text.replace("name", "NAME").replace("crew", "Crew").encode(),
    "code fence": lambda text: f"```text\n{text}\n```\n".encode(),
}


@pytest.mark.parametrize("name", SOURCES)
@pytest.mark.parametrize("variant", ENCODERS)
def test_every_format_and_variant_gives_same_record(tmp_path, name, variant):
    assert read_ships(tmp_path, name, ENCODERS[variant](SOURCES[name])) == [SHIP]


@pytest.mark.parametrize(("name", "line"), [("a.yaml", 7), ("a.json", 11), ("a.toml", 8), ("a.csv", 2)])
def test_error_has_line_and_one_based_index(tmp_path, name, line):
    (diagnostic,) = read_problems(tmp_path, name, SOURCES[name].replace("1.5", '"soon"'))
    assert (diagnostic.location.line, diagnostic.location.field) == (line, "crew.2.joined")
    assert "“soon” is not a number" in diagnostic.message


@pytest.mark.parametrize(
    ("name", "text", "line", "expected"),
    [
        ("a.yaml", "name: A\nstory: Beware: rocks", 2, 'Write story: "Beware: rocks"'),
        ("a.yaml", "name: A\nomens:\n\t2: Gulls", 3, "A tab indents “2: Gulls”"),
        ("a.yaml", "name: A\nstory: b\nname: C", 3, "given twice (also on line 1)"),
        ("a.yaml", "name: A\nstory: Berth #5", 2, "“#5” would be left out"),
        ("a.yaml", "name: A\nstory:Rocks\ntons: 3", 2, "Write story: Rocks"),
        ("a.yaml", "name: {{ 7*7 }}", 1, 'Write name: "{{ 7*7 }}"'),
        ("a.yaml", "name: &Co Ltd", 1, 'Write name: "&Co Ltd"'),
        ("a.yaml", "name: *Bold* Venture", 1, 'Write name: "*Bold* Venture"'),
        ("a.yaml", "name: 'Tis Pity", 1, 'Write name: "\'Tis Pity"'),
        ("a.yaml", 'name: "Halt," she said', 1, "Write name: '\"Halt,\" she said'"),
        ("a.yaml", "name: A\nstory: > Rocks", 2, "Start the text on the next line"),
        ("a.yaml", "name: A\n  story: b", 2, "its indentation does not match"),
        ("a.yaml", "crew:\n  - name: A\n - name:\n", 3, "its indentation does not match"),
        ("a.yaml", "crew:\n  - name: A\n - {name: B}\n", 3, "its indentation does not match"),
        ("a.yaml", "crew:\n  - {name: A, left: 3\n  - {name: B}\n", 2, "Close each bracket and brace"),
        ("a.yaml", "crew:\n  - {first-name: A\n  - name:\n", 2, "Close each bracket and brace"),
        ("a.yaml", "crew: [{name: A]\nname: B\n", 1, "Close each bracket and brace"),
        ("a.yaml", "name: A\nstory: one\ntwo\ntons: 3", 3, "if this continues the line above, indent it"),
        ("a.yaml", "name: A\u2028B\nstory: c: d", 2, "has a colon"),
        ("a.yaml", "name: A\nstory: b\x0bc", 2, "U+000B"),
        ("a.yaml", "{\\rtf1\\ansi name: A}", 0, "Make Plain Text"),
        ("a.yaml", "```yaml\nname: A\nstory: b: c\n```", 3, "has a colon"),
        ("a.json", '{"name": "A",\n"name": "B"}', 2, "given twice"),
        ("a.json", "{\n“name”: “A”}", 2, "straight quotes"),
        ("a.json", '// mine\n{"name": "A"}', 1, "Remove the comment"),
        ("a.json", "", 0, "“name” is required"),
        ("a.toml", 'name = "A"\nname = "B"', 2, "given twice"),
        ("a.toml", "name = “A”", 1, "straight quotes"),
        ("a.toml", 'story = """one\n"two" = 3\n"""\nname = "A"\nnme = 1', 5, "Did you mean “name”?"),
        ("a.yaml.txt", "name: A", 0, "ends in one of: .yaml"),
    ],
)
def test_syntax_error_names_cause_and_fix(tmp_path, name, text, line, expected):
    (diagnostic,) = read_problems(tmp_path, name, text)
    assert diagnostic.location.line == line
    assert expected in str(diagnostic)


def test_syntax_and_validation_errors_are_reported_together(tmp_path):
    diagnostics = read_problems(
        tmp_path, "a.yaml", "name: A: b\nstroy: c\nomens:\n\t2: d\ntons: many\nflag: lost.png\ntons: 3"
    )
    assert sorted(diagnostic.location.line for diagnostic in diagnostics) == [1, 2, 4, 5, 6, 7]


def test_multiple_documents_are_allowed_only_for_records(tmp_path):
    text = "---\nname: A\n---\nname: B\n---\n"
    assert read_ships(tmp_path, "a.yaml", text) == [{"name": "A"}, {"name": "B"}]
    with pytest.raises(InputError, match=r"b.yaml:4: A second document"):
        read_data(write_file(tmp_path, "b.yaml", text))


def test_aliases_and_merge_keys_expand(tmp_path):
    assert read_data(write_file(tmp_path, "a.yaml", "a: &a {x: 1, y: 2}\nb: {<<: *a, y: 3}"))["b"] == {
        "x": "1",
        "y": "3",
    }


def test_python_tag_is_not_executed(tmp_path):
    assert read_data(write_file(tmp_path, "a.yaml", "a: !!python/object/apply:os.getcwd []")) == {"a": []}


ALIAS_BOMB = "a0: &a0 [ha]\n" + "".join(f"a{n + 1}: &a{n + 1} [{f'*a{n}, ' * 10}]\n" for n in range(12))
OVERSIZED_FILES = {
    "aliases.yaml": (ALIAS_BOMB, "1,000,000 values"),
    "deep.yaml": ("[" * 100_000, "64 levels"),
    "deep.json": ("[" * 100_000 + "]" * 100_000, "64 levels"),
    "deep.toml": ("a = " + "[" * 100_000, "64 levels"),
    "dotted.toml": ("a." * 100_000 + "a = 1", "64 levels"),
    "many.yaml": ("- name: A\n" * (limits.MAX_RECORDS + 1), "2,000 entries"),
    "keys.yaml": ("".join(f"key{n}: a\n" for n in range(5_000)), "More than 100 keys are unknown"),
    "cell.csv": ("name,story\nA," + "x" * 200_000, "131,072 characters"),
    # Each of these takes hours if a pattern backtracks.
    "open.toml": ('a = "' + '\\"' * 500_000, "unterminated"),
    "open3.toml": ('a = """' + '\\"""x\n' * 200_000, "unterminated"),
    "spaces.yaml": ("a: [\n" + " " * 1_000_000 + "@", "Cannot parse “@”"),
}


@pytest.mark.parametrize("name", OVERSIZED_FILES)
def test_file_past_limit_is_rejected(tmp_path, name):
    text, expected = OVERSIZED_FILES[name]
    assert expected in read_problems(tmp_path, name, text)[-1].message


def test_bracket_open_at_end_of_yaml_is_reported_on_its_line(tmp_path):
    (problem,) = read_problems(tmp_path, "a.yaml", "b: 1\na: [\n\n")
    assert (problem.location.line, problem.message[:20]) == (2, "Cannot parse “a: [”:")


def test_file_past_size_limit_is_rejected(tmp_path):
    assert "limit of 20 MB" in read_problems(tmp_path, "a.yaml", b" " * (limits.MAX_TEXT_BYTES + 1))[0].message


def test_field_path_length_is_bounded(tmp_path):
    (values,) = read_data(write_file(tmp_path, "a.json", json.dumps({"k" * 100_000: [1, 2]}))).values()
    assert len(values[1].location.field) <= 200
