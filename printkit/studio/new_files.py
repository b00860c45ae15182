"""Creates files in the workspace: starters, copies, images and imported uploads. None replaces an existing file."""

import os
import re
import shutil
from itertools import count
from pathlib import Path

import printkit
from printkit.config.pack import MANIFEST_NAME
from printkit.core.diagnostics import SourceLocation, create_input_error
from printkit.formats.suffixes import IMAGE_SUFFIXES
from printkit.formats.text import read_text
from printkit.runtime.output import write_atomically
from printkit.schema.model import Schema
from printkit.schema.records import create_blank_record
from printkit.schema.starters.examples import create_example_record
from printkit.schema.yaml_writer import format_record_yaml
from printkit.studio.editing.csv_editing import update_csv
from printkit.studio.editing.form_values import is_blank, to_form_values
from printkit.studio.editing.settings import update_settings
from printkit.studio.editing.yaml_editing import parse_form_values, update_yaml

_MAX_STEM_LENGTH = 60
_STARTER_DECK = """\
Name,Quantity,Type,Cost,Text,Flavour
Night Watch,2,Ally,2,Look at the **top** card of the deck.,They count the lamps twice.
Short Cut,3,Action,1,Move one extra space.,
Old Compass,1,Item,3,Gain :star: when you arrive first.,It points to somewhere.
"""


def create_record(directory: Path, schema: Schema, title: str, *, with_example: bool) -> Path:
    """Create a record of `schema` in `directory`, named after `title`: blank, or `with_example` values."""
    text = format_record_yaml(create_example_record(schema) if with_example else create_blank_record(schema), schema)
    first_field = next(iter(schema.fields.values()))
    if first_field.kind == "text" and not is_blank(title):
        values = parse_form_values(text, schema) | {first_field.name: to_form_values(title, first_field)}
        text = update_yaml(text, values, schema)
    return write_new_file(directory / f"{_create_stem(title) or _create_stem(schema.name)}.yaml", text.encode())


def create_deck(directory: Path, title: str) -> Path:
    """Create a spreadsheet of example cards in `directory`, named after `title`."""
    return write_new_file(directory / f"{_create_stem(title) or 'cards'}.csv", _STARTER_DECK.encode())


def copy_deck(directory: Path, title: str, deck: printkit.DeckDescription) -> Path:
    """Write the rows of `deck`, as its workbook displays them, to a CSV file in `directory` named after `title`."""
    headings = [column.heading for column in deck.columns]
    rows = [headings, *([card.cells.get(heading, "") for heading in headings] for card in deck.cards)]
    return write_new_file(directory / f"{_create_stem(title)}.csv", update_csv("", rows, ",").encode("utf-8-sig"))


def create_book(directory: Path, title: str) -> Path:
    """Create the starter book with `title` in a new subdirectory of `directory`, and return that."""
    path = find_unused_path(directory / (_create_stem(title) or "book"))
    printkit.create_starter("book", path)
    _set_initial_setting(printkit.describe_book(path).settings_path, "title", title)
    return path


def create_pack(directory: Path, title: str) -> Path:
    """Create the starter pack with `title` in a new subdirectory of `directory`, and return that."""
    path = find_unused_path(directory / (_create_stem(title) or "my-game"))
    printkit.create_starter("pack", path)
    _set_initial_setting(path / MANIFEST_NAME, "name", title)
    _set_initial_setting(path / "data" / "game.yaml", "title", title)
    return path


def create_chapter(directory: Path, title: str, chapter_count: int) -> Path:
    """Create a Markdown file headed `title` in `directory`, whose name sorts after `chapter_count` numbered ones."""
    name = f"{chapter_count + 1}-{_create_stem(title) or 'chapter'}.md"
    return write_new_file(directory / name, f"# {' '.join(title.split())}\n\n".encode())


def add_image(directory: Path, name: str, content: bytes) -> Path:
    """Save the uploaded image `content` in `directory`, under a plain form of `name`."""
    stem, suffix = os.path.splitext(name.lower())  # noqa: PTH122 (name is not a path)
    if suffix not in IMAGE_SUFFIXES:
        message = f"“{name}” is not an image that printkit reads."
        raise create_input_error(message, hint="Choose a JPEG, PNG, WebP, GIF or SVG.", code="unsupported-format")
    return write_new_file(directory / f"{_create_stem(stem) or 'image'}{suffix}", content)


def import_upload(directory: Path, upload: Path) -> Path:
    """Copy the dropped file or directory `upload` into `directory`."""
    if not upload.is_dir():
        return write_new_file(directory / upload.name, upload.read_bytes())
    path = find_unused_path(directory / upload.name)
    try:
        shutil.copytree(upload, path)
    except OSError as error:
        message = f"Cannot copy the dropped files: {error}."
        raise create_input_error(message, SourceLocation(str(path)), code="write-failed") from error
    return path


def write_new_file(path: Path, content: bytes) -> Path:
    """Write `content` to `path`, or to a numbered variant of it if that exists."""
    path = find_unused_path(path)
    write_atomically(path, content)
    return path


def find_unused_path(path: Path) -> Path:
    """Return `path` or a numbered variant that does not exist, and that would not make its directory a pack."""
    candidates = (path.with_stem(f"{path.stem}-{number}") if number > 1 else path for number in count(1))
    return next(it for it in candidates if not os.path.lexists(it) and it.name.lower() != MANIFEST_NAME)


def _set_initial_setting(path: Path, key: str, value: str) -> None:
    if not is_blank(value):
        write_atomically(path, update_settings(path, read_text(path), {key: value}).encode())


def _create_stem(title: str) -> str:
    return "-".join(re.findall(r"\w+", title.lower()))[:_MAX_STEM_LENGTH]
