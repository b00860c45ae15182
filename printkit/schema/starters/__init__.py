"""Generates starter files from a schema: an example that builds, a spreadsheet header, or a JSON Schema."""

import os
import re
from pathlib import Path

from printkit.core.diagnostics import SourceLocation, create_input_error
from printkit.runtime.files import BUNDLED_DIRECTORY
from printkit.runtime.output import write_atomically
from printkit.schema.model import Schema
from printkit.schema.starters.editor_schema import format_json_schema
from printkit.schema.starters.examples import format_json_starter, format_toml_starter, format_yaml_starter
from printkit.schema.starters.spreadsheets import create_csv_starter, create_ods_starter, create_xlsx_starter

SCHEMA_SUFFIX = ".schema.json"
STARTER_BOOK = BUNDLED_DIRECTORY / "layouts" / "starter-book"
STARTER_PACK = BUNDLED_DIRECTORY / "layouts" / "starter-pack"
_EXAMPLE_FORMATTERS = {
    ".yaml": format_yaml_starter,
    ".yml": format_yaml_starter,
    ".json": format_json_starter,
    ".toml": format_toml_starter,
}
_WORKBOOK_FACTORIES = {".xlsx": create_xlsx_starter, ".ods": create_ods_starter}
_DELIMITERS = {".csv": ",", ".tsv": "\t"}


def write_starter(schema: Schema, path: Path) -> None:
    """Write a starter for `schema` to `path`, whose suffix selects the format.

    An example refers editors to a hidden JSON Schema, which is written beside it.
    """
    _reject_existing_path(path)
    suffix = path.suffix.lower()
    if path.name.lower().endswith(SCHEMA_SUFFIX):
        write_atomically(path, format_json_schema(schema).encode())
    elif suffix in _EXAMPLE_FORMATTERS:
        editor_schema_path = path.with_name(f".{''.join(filter(str.isalnum, schema.name))}{SCHEMA_SUFFIX}")
        write_atomically(path, _EXAMPLE_FORMATTERS[suffix](schema, f"./{editor_schema_path.name}").encode())
        if not os.path.lexists(editor_schema_path):
            write_atomically(editor_schema_path, format_json_schema(schema).encode())
    elif suffix in _DELIMITERS:
        write_atomically(path, create_csv_starter(schema, _DELIMITERS[suffix]))
    elif suffix in _WORKBOOK_FACTORIES:
        write_atomically(path, _WORKBOOK_FACTORIES[suffix](schema))
    else:
        message = "The suffix of this name is not that of a starter format."
        suffixes = [*_EXAMPLE_FORMATTERS, *_DELIMITERS, *_WORKBOOK_FACTORIES, SCHEMA_SUFFIX]
        hint = f"End the name with one of: {', '.join(suffixes)}."
        raise create_input_error(message, SourceLocation(str(path)), hint, code="unsupported-format")


def write_starter_pack(path: Path) -> None:
    """Copy the starter pack to `path`, which must not exist or be an empty directory."""
    _copy_directory(STARTER_PACK, path)


def write_starter_book(path: Path) -> None:
    """Write the starter book to `path`: as one file if it ends in .md, or else as a directory of chapters."""
    if path.suffix.lower() != ".md":
        return _copy_directory(STARTER_BOOK, path)
    _reject_existing_path(path)
    settings = (STARTER_BOOK / "book.yaml").read_text("utf-8").partition("\n# The chapters")[0]
    chapters = "\n".join(chapter.read_text("utf-8") for chapter in sorted(STARTER_BOOK.glob("*.md")))
    write_atomically(path, f"---\n{settings}---\n\n{re.sub(r'[\w-]+\.md#', '#', chapters)}".encode())


def _copy_directory(directory: Path, path: Path) -> None:
    if not (os.access(path, os.R_OK) and path.is_dir() and not any(path.iterdir())):
        _reject_existing_path(path)
    for source in sorted(filter(Path.is_file, directory.rglob("*"))):
        write_atomically(path / source.relative_to(directory), source.read_bytes())


def _reject_existing_path(path: Path) -> None:
    if os.path.lexists(path):
        message = "This path already exists, and was not changed."
        raise create_input_error(message, SourceLocation(str(path)), "Choose another name.", code="file-exists")
