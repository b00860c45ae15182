import re
from itertools import chain

import pytest

from printkit.core.diagnostics import InputError
from printkit.runtime.files import BUNDLED_DIRECTORY
from printkit.schema.loader import COMMON_OPTIONS, OPTIONS_BY_KIND, load_schemas
from tests.support.ship_records import write_file

DATA = {"colours": {"red": {"mood": "Cross"}, "blue": {"mood": "Sad"}}, "many": [f"n{n}" for n in range(200)]}


def test_for_repeats_field_for_each_data_entry(tmp_path):
    path = write_file(
        tmp_path,
        "shapes.yaml",
        'a: {fields: {colour: {for: colours, aliases: [mood], label: "{colour.mood} {colour}"}}}',
    )
    shape = load_schemas(path, DATA)["a"]
    assert {key: field.label for key, field in shape.fields.items()} == {"red": "Cross red", "blue": "Sad blue"}
    assert shape.resolve_alias(" SAD ") == "blue"


@pytest.mark.parametrize(
    ("fields", "expected"),
    [
        ("b: {type: numbr}", "Did you mean “number”?"),
        ("b: {wrods: 3}", "A text has no option “wrods”. Did you mean “words”?"),
        ("b: {words: -1}", "A count cannot be -1"),
        ("b: {type: list}", "A list needs “item”"),
        ("b: {type: number, min: 3, max: 0}", "cannot be above “max”"),
        ("b: {choices: colors}", "no data “colors”. Did you mean “colours”?"),
        ('b: {for: colours, help: "{b.mod}"}', "Did you mean “mood”?"),
        ("b: {shape: a}", "form a cycle"),
        ("b: {shape: z}", "no shape “z”"),
        ("b: {aliases: [c]}, c: {}", "could mean “b” or “c”"),
        ("b.c: {}", "is not a valid name"),
        ("b: {rising: [x], fields: {x: {}}}", "“x” in “rising” is not a number field"),
        ("b: {rows: 1000000000, item: {}}", "limit of 20,000 fields"),
        ("b: {for: many, fields: {c: {for: many, fields: {d: {for: many}}}}}", "limit of 20,000 fields"),
    ],
)
def test_invalid_schema_is_rejected_at_its_line(tmp_path, fields, expected):
    with pytest.raises(InputError) as error_info:
        load_schemas(write_file(tmp_path, "shapes.yaml", f"a: {{fields: {{{fields}}}}}"), DATA)
    assert expected in str(error_info.value)
    assert {diagnostic.location.line for diagnostic in error_info.value.diagnostics} == {1}


MANUAL = (BUNDLED_DIRECTORY / "docs" / "data-files.md").read_text(encoding="utf-8")


def test_manual_lists_every_option():
    tables = MANUAL[MANUAL.index("Options for any field") : MANUAL.index("### A field for each")]
    cells = re.findall(r"^\|(?: \w+ \|)? (`[^|]+)\|", tables, re.MULTILINE)
    assert set(re.findall(r"\w+", " ".join(cells))) == {*COMMON_OPTIONS, *chain(*OPTIONS_BY_KIND.values())}


def test_manual_example_loads(tmp_path):
    shape = load_schemas(
        write_file(tmp_path, "shapes.yaml", re.search(r"```yaml\n(.*?)```", MANUAL, re.DOTALL)[1]), {}
    )["spell"]
    assert shape.fields["school"].resolve_alias("ice") == "Frost"
