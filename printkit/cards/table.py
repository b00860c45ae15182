"""Reads any spreadsheet, data file or list as a table of text, with a row for each card."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Any

from printkit.core.diagnostics import (
    DiagnosticCollector,
    SourceLocation,
    create_input_error,
    format_suggestion,
    mark_option,
)
from printkit.core.limits import MAX_CELLS
from printkit.core.located import ImageReference, LocatedString, get_location, normalize_key
from printkit.formats.data_files import read_data
from printkit.formats.spreadsheet.structure import HeadingPredicate
from printkit.formats.spreadsheet.worksheet import Worksheet, read_worksheet
from printkit.formats.suffixes import IMAGE_SUFFIXES, SPREADSHEET_SUFFIXES
from printkit.templates.inline_text import format_value_text

MAX_CARDS = 50_000
MAX_COLUMNS = 500  # not counting empty ones
EMPTY_CELL = LocatedString("")

_LINE_BREAK = re.compile(r"(?<!\\)\\n|<br ?/?>", re.IGNORECASE)
_ESCAPED_QUOTES = re.compile(r"\\q(.*?)\\q", re.DOTALL)
_MAX_INLINE_ITEM_LENGTH = 23


@dataclass(eq=False)
class CardColumn:
    """One column of a CardTable."""

    heading: str
    label: str  # printed beside the value; empty if the file gives the column no name
    key: str  # the normalized key of the top-level field that contains it
    cells: list[LocatedString]

    @cached_property
    def values(self) -> list[LocatedString]:
        """The cells that are not empty."""
        return [cell for cell in self.cells if cell]

    @property
    def letter(self) -> str:
        """The column's letter in a spreadsheet, or an empty string."""
        return get_location(self.heading).cell.rpartition("!")[2].rstrip("0123456789")


@dataclass
class CardTable:
    """The records of a deck, and the same values as columns of text."""

    location: SourceLocation
    records: list[Mapping[str, Any]]
    columns: list[CardColumn]
    worksheet: Worksheet | None = None
    notes: list[str] = field(default_factory=list)

    def get_row_number(self, index: int) -> int:
        """Return the spreadsheet row of the record at `index`, or else its 1-based position."""
        return index + 1 if self.worksheet is None else get_location(self.records[index]).line

    def format_row_name(self, index: int) -> str:
        """Return the name by which messages refer to the record at `index`."""
        return f"{'Card' if self.worksheet is None else 'Row'} {self.get_row_number(index)}"


def is_image_filename(text: str) -> bool:
    """Return whether `text` names an image file, or is an embedded image."""
    return isinstance(text, ImageReference) or text.lower().endswith(IMAGE_SUFFIXES)


def read_card_table(
    path: Path, sheet_name: str, collector: DiagnosticCollector, is_known_heading: HeadingPredicate | None
) -> CardTable:
    """Read the worksheet, or the data file's list, `sheet_name` from `path`. Diagnostics go to `collector`.

    With `is_known_heading`, a spreadsheet's header row is optional.
    """
    location = SourceLocation(str(path))
    if path.suffix.lower() in SPREADSHEET_SUFFIXES:
        content: Any = read_worksheet(path, sheet_name or None, collector, is_known_heading)
    else:
        content = read_data(path, diagnostics=collector)
    collector.raise_errors()
    if isinstance(content, Worksheet):
        return create_card_table(content, location, list(_iter_worksheet_notes(content)))
    entries, unread_keys = _select_card_list(content, sheet_name, location)
    note = f"Not read from the file: {', '.join(unread_keys)}. {mark_option('sheet')} chooses a list."
    return create_card_table(entries, location, [note] if unread_keys else [])


def _iter_worksheet_notes(worksheet: Worksheet) -> Iterator[str]:
    if others := [name for name in worksheet.visible_sheet_names if name != worksheet.name]:
        yield f"Read the sheet “{worksheet.name}”; {mark_option('sheet')} chooses another: {', '.join(others)}."


def _select_card_list(content: Any, list_name: str, location: SourceLocation) -> tuple[Any, list[str]]:
    """Return the part of a data file's `content` that holds the cards, and the other top-level keys."""
    keys = {normalize_key(key): key for key in content} if isinstance(content, dict) else {}
    if list_name and normalize_key(list_name) not in keys:
        hint = format_suggestion(list_name, keys.values())
        raise create_input_error(f"There is no list “{list_name}”.", location, hint, code="unknown-name")
    if not keys:
        return content, []
    list_keys = (
        key
        for key, value in content.items()
        if isinstance(value, list) and (len(content) == 1 or any(isinstance(item, dict) for item in value))
    )
    selected_key = keys.get(normalize_key(list_name or "cards")) or next(list_keys, None)
    if selected_key is None:
        is_single_card = any(isinstance(content[keys[key]], str) for key in ("name", "title") if key in keys)
        return [content] if is_single_card else content, []
    return content[selected_key], [key for key in content if key != selected_key]


def create_card_table(value: Any, location: SourceLocation, notes: Sequence[str] = ()) -> CardTable:
    """Return the table, with `notes`, of `value` at `location`: a list, or a mapping of names to cards."""
    records: list[Mapping[str, Any]] = []
    if isinstance(value, Mapping):
        records = [_create_named_record(name, entry) for name, entry in value.items()]
    elif isinstance(value, (list, tuple)):
        records = [entry if isinstance(entry, Mapping) else {"name": entry} for entry in value]
    if not records:
        hint = "Give a row of headings and a row for each card, or a list with an entry for each."
        raise create_input_error("There are no cards here.", location, hint, code="empty-input")
    if len(records) > MAX_CARDS:
        message = f"There are {len(records):,} cards, and the limit is {MAX_CARDS:,}."
        raise create_input_error(message, location, "Split the deck.", code="limit-exceeded")
    if isinstance(value, Worksheet):
        return CardTable(location, records, _create_worksheet_columns(value, location), value, list(notes))
    return CardTable(location, records, _flatten_records(records, location), None, list(notes))


def _create_worksheet_columns(worksheet: Worksheet, location: SourceLocation) -> list[CardColumn]:
    columns = []
    for heading in worksheet.header:
        label = worksheet.labels[heading]
        cells = [_expand_escapes(record[heading]) for record in worksheet]
        columns.append(CardColumn(heading, label, normalize_key(heading), cells))
    _validate_table_size(sum(any(column.cells) for column in columns), len(worksheet), location)
    return columns


def _flatten_records(records: list[Mapping[str, Any]], location: SourceLocation) -> list[CardColumn]:
    columns: dict[str, CardColumn] = {}
    for index, record in enumerate(records):
        for path, cell in _iter_leaf_cells(record, (), location):
            heading = " ".join(path)
            if (key := normalize_key(heading)) not in columns:
                _validate_table_size(len(columns) + 1, len(records), location)
                columns[key] = CardColumn(heading, path[-1], normalize_key(path[0]), [EMPTY_CELL] * len(records))
            elif columns[key].cells[index]:
                message = f"This card has the key “{heading}” twice."
                raise create_input_error(message, get_location(cell, location), "Remove one.", code="duplicate-key")
            columns[key].cells[index] = _expand_escapes(cell)
    return list(columns.values())


def _expand_escapes(cell: LocatedString) -> LocatedString:
    """Convert the line breaks and quotes that other card tools write as escapes. A Windows path stays unchanged."""
    if ("\\" not in cell and "<" not in cell) or is_image_filename(cell):
        return cell
    lines = _LINE_BREAK.split(_ESCAPED_QUOTES.sub(r'"\1"', cell))
    return LocatedString("\n".join(line.strip() for line in lines).strip(), cell.location)


def _validate_table_size(column_count: int, row_count: int, location: SourceLocation) -> None:
    if column_count > MAX_COLUMNS or column_count * row_count > MAX_CELLS:
        message = f"A deck may have at most {MAX_COLUMNS} columns with values, and {MAX_CELLS:,} cells."
        hint = "Give each card a row, or an entry with the same keys as the others."
        raise create_input_error(message, location, hint, code="limit-exceeded")


def _create_named_record(name: str, entry: Any) -> Mapping[str, Any]:
    if not isinstance(entry, Mapping):
        return {"name": name, "text": entry}
    return {"id" if any(normalize_key(key) == "name" for key in entry) else "name": name, **entry}


def _iter_leaf_cells(
    record: Mapping[str, Any], parent_path: tuple[str, ...], location: SourceLocation
) -> Iterator[tuple[tuple[str, ...], LocatedString]]:
    for key, value in record.items():
        if isinstance(value, Mapping):
            yield from _iter_leaf_cells(value, (*parent_path, str(key)), location)
        else:
            yield (*parent_path, str(key)), _format_cell(value, location)


def _format_cell(value: Any, location: SourceLocation) -> LocatedString:
    """A list of short items is joined with commas, and any other has a line for each item."""
    if isinstance(value, Mapping):
        parts = value.values() if len(value) > 1 else (*value, *value.values())
        text = ": ".join(filter(None, (_format_cell(part, location) for part in parts)))
    elif isinstance(value, Sequence) and not isinstance(value, str):
        items = [_format_cell(item, location) for item in value]
        text = (", " if all(len(item) <= _MAX_INLINE_ITEM_LENGTH for item in items) else "\n").join(items)
    else:
        text = format_value_text(value, location).strip()
    return LocatedString(text, get_location(value, location))
