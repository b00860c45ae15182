import json
import tomllib

import jsonschema
import pytest
import yaml

from printkit.config.pack import DEFAULT_PACK, open_pack
from printkit.core.diagnostics import DiagnosticCollector, InputError
from printkit.formats.data_files import read_data
from printkit.schema.field_paths import iter_columns
from printkit.schema.loader import load_schemas
from printkit.schema.records import read_records
from printkit.schema.starters import write_starter
from printkit.schema.starters.editor_schema import create_json_schema

KINDS = ["expedition", "setting", "character"]
PARSERS = {"yaml": yaml.safe_load, "json": json.loads, "toml": tomllib.loads}


@pytest.fixture(scope="module")
def schemas():
    return open_pack(None).schemas


def read_valid_records(path, record_schema):
    collector = DiagnosticCollector()
    records = read_records(path, record_schema, collector)
    assert not collector.diagnostics
    return records


def parse_with_standard_parser(path):
    return json.loads(json.dumps(PARSERS[path.suffix[1:]](path.read_text(encoding="utf-8"))))


@pytest.mark.parametrize("kind", KINDS)
def test_examples_match_each_other_and_json_schema(schemas, tmp_path, kind):
    paths = [tmp_path / f"my.{suffix}" for suffix in PARSERS]
    for path in paths:
        write_starter(schemas[kind], path)
        schema = tmp_path / f".{kind}.schema.json"
        assert schema.name in path.read_text(encoding="utf-8")
        jsonschema.validate(parse_with_standard_parser(path), json.loads(schema.read_bytes()))
    first, *others = (read_valid_records(path, schemas[kind]) for path in paths)
    assert others == [first, first]
    assert next(iter(first[0].values())) == next(iter(schemas[kind].example.values()))


@pytest.mark.parametrize("kind", KINDS[:2])
def test_bundled_samples_match_json_schema(schemas, kind):
    samples = sorted((DEFAULT_PACK / f"{kind}s").glob("*.yaml"))
    assert len(samples) > 1
    for sample in samples:
        jsonschema.validate(parse_with_standard_parser(sample), create_json_schema(schemas[kind]))


@pytest.mark.parametrize(
    "invalid_record",
    [{}, {"title": "A", "titel": "B"}, {"title": "A", "relationships": [{"from": "nobody", "to": "truth"}]}],
)
def test_json_schema_rejects_invalid_record(schemas, invalid_record):
    with pytest.raises(jsonschema.ValidationError):
        jsonschema.validate(invalid_record, create_json_schema(schemas["expedition"]))


@pytest.mark.parametrize("suffix", ["csv", "tsv", "xlsx", "ods"])
def test_spreadsheet_starter_is_complete_and_reproducible(schemas, tmp_path, suffix):
    first, second = tmp_path / f"a.{suffix}", tmp_path / f"b.{suffix}"
    write_starter(schemas["expedition"], first)
    write_starter(schemas["expedition"], second)
    header = read_data(first).header
    assert header == tuple(dict(iter_columns(schemas["expedition"])))
    assert {"title", "treasure secret", "relationships 6 to", "obstacles weather K"} < set(header)
    assert first.read_bytes() == second.read_bytes()


@pytest.fixture
def load_schema(tmp_path):
    def load_source(text):
        (tmp_path / "shapes.yaml").write_text(f"spell: {text}", encoding="utf-8")
        return load_schemas(tmp_path / "shapes.yaml", {})["spell"]

    return load_source


@pytest.mark.parametrize("suffix", PARSERS)
def test_schema_without_example_gets_placeholders(load_schema, tmp_path, suffix):
    record_schema = load_schema("""{fields: {
        name: {required: yes}, level: {type: number, min: 1, required: yes}, art: {type: picture, example: a.png},
        school: {choices: [Fire, Ice], required: yes}, "odd: key": {}, parts: {item: {fields: {what: {}}}}}}""")
    write_starter(record_schema, tmp_path / f"my.{suffix}")
    (record,) = read_valid_records(tmp_path / f"my.{suffix}", record_schema)
    assert (record["name"], record["level"], record["school"]) == ("Name", 1, "Fire")


def test_invalid_example_is_rejected(load_schema, tmp_path):
    with pytest.raises(InputError, match=r"shapes.yaml:1.*“high” is not a number"):
        write_starter(load_schema("{fields: {level: {type: number}}, example: {level: high}}"), tmp_path / "my.yaml")
    assert not (tmp_path / "my.yaml").exists()


def test_heading_is_never_a_formula(load_schema, tmp_path):
    write_starter(load_schema('{fields: {"+SUM(1)": {}}}'), tmp_path / "my.csv")
    assert (tmp_path / "my.csv").read_text(encoding="utf-8-sig").startswith(" +SUM")


def test_new_writes_prompts_and_never_overwrites(printkit, tmp_path):
    assert "printkit expedition my.yaml" in printkit("new", "Expedition", "my").stdout
    assert "# What is the expedition called?\ntitle:" in (tmp_path / "my.yaml").read_text(encoding="utf-8")
    (tmp_path / "my.yaml").write_text("mine")
    for kind in ("expedition", "pack"):
        assert "already exists" in printkit("new", kind, "my.yaml", status=1).stderr
    assert (tmp_path / "my.yaml").read_text() == "mine"


def test_new_suggests_valid_kinds_and_formats(printkit, tmp_path):
    assert "Did you mean “expedition”?" in printkit("new", "expidition", "my.yaml", status=1).stderr
    assert ".xlsx" in printkit("new", "setting", "my.docx", status=1).stderr
    assert not list(tmp_path.iterdir())
