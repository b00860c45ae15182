"""A small game other than the bundled one, with a field of every type."""

from printkit.core.diagnostics import DiagnosticCollector
from printkit.formats.yaml_file import parse_yaml
from printkit.schema.loader import load_schemas
from printkit.schema.records import read_records

DATA = parse_yaml(
    """
winds:
  north: {sign: ↑, temper: Bitter}
  south: {sign: ↓, temper: Mild}
  east: {sign: →, temper: Dry}
ranks: [2, 10, J]
""",
    "data.yaml",
)
SHAPES = """
ship:
  fields:
    name: {required: yes, words: 5, help: What is she called?}
    story: {aliases: [history]}
    tons: {type: number, whole: yes, min: 1, max: 90000, units: [t]}
    draught: {type: number}
    armed: {type: yes-no}
    flag: {type: picture}
    home: {shape: port}
    cargo: {unique: yes, item: {choices: [Tea, Salt, Wool]}}
    crew:
      max: 3
      rows: 2
      item:
        rising: [joined, left]
        fields: {name: {}, joined: {type: number}, left: {type: number}}
    tacks:
      pairs: [from, to]
      item:
        fields:
          from: {choices: winds, choice_aliases: [sign], required: yes}
          to: {choices: winds, choice_aliases: [sign], required: yes}
    omens:
      fields:
        rank: {for: ranks, aliases: {J: [Jack]}}
    wind: {for: winds, aliases: [sign], help: "{wind.temper}, from the {wind}."}
port:
  fields:
    name: {required: yes}
"""


def remove_blanks(value):
    if isinstance(value, dict):
        return {key: result for key, entry in value.items() if (result := remove_blanks(entry)) not in ("", {}, [])}
    if isinstance(value, list):
        return [result for entry in value if (result := remove_blanks(entry)) not in ("", {}, [])]
    return value


def write_file(directory, name, content):
    path = directory / name
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(content if isinstance(content, bytes) else content.encode())
    return path


def load_ship_schema(directory):
    return load_schemas(write_file(directory, "shapes.yaml", SHAPES), DATA)["ship"]


def read_ships(directory, name, content):
    """Return the non-blank values of a file that must have no errors."""
    collector = DiagnosticCollector()
    records = read_records(write_file(directory, name, content), load_ship_schema(directory), collector)
    collector.raise_errors()
    return remove_blanks(records)


def read_problems(directory, name, content):
    """Return the errors and warnings of reading a file."""
    collector = DiagnosticCollector()
    read_records(write_file(directory, name, content), load_ship_schema(directory), collector)
    return [diagnostic for diagnostic in collector.diagnostics if diagnostic.severity != "note"]
