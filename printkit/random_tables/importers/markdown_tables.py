"""Finds the dice tables, and the numbered lists that name a die, in a manuscript."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import batched, groupby
from pathlib import Path
from typing import Any, NamedTuple

from printkit.core.content import Element, Span, get_plain_text, walk_elements
from printkit.core.diagnostics import DiagnosticCollector, SourceLocation
from printkit.core.located import LocatedString
from printkit.formats.markdown.project_files import ProjectFiles
from printkit.formats.markdown.reader import ManuscriptOptions, ManuscriptReader, load_manuscript_file
from printkit.random_tables.die_catalog import find_die
from printkit.random_tables.die_faces import is_numeric_range
from printkit.random_tables.importers.common import (
    TableSource,
    assign_table_names,
    create_entry,
    create_table,
    escape_text,
    find_die_mention,
    find_matching_die,
    remove_die_mention,
)
from printkit.random_tables.model import to_identifier
from printkit.random_tables.parser import ENTRY_KEYS
from printkit.runtime.files import open_project_directory

_ROLL_HEADINGS = frozenset({"", "roll", "range", "die", "dice", "die_roll", "dice_roll", "no", "number", "wurf"})
_EMPHASIS_MARKS = (("emphasis", "*"), ("strong", "**"))
_STANDARD_DICE = (
    *(f"d{sides}" for sides in (4, 6, 8, 10, 12, 20, 30, 50, 66, 100)),
    "2d4",
    "2d6",
    "2d8",
    "2d10",
    "3d6",
)


class _MarkdownCell(NamedTuple):
    plain_text: str
    marked_text: str
    location: SourceLocation


type _CellRow = Sequence[_MarkdownCell]


class _FoundTable(NamedTuple):
    section_title: str
    source: TableSource


def read_markdown_tables(path: Path) -> dict[str, TableSource]:
    """Return the dice tables of the manuscript at `path`, named by their section or else by their result column."""
    # Problems elsewhere in the book, such as a missing image, do not affect its tables.
    ignored_diagnostics, files = DiagnosticCollector(), ProjectFiles(open_project_directory(path.parent))
    reader = ManuscriptReader(files, ignored_diagnostics, ManuscriptOptions())
    found = list(_iter_tables(reader.read_files([load_manuscript_file(path, ignored_diagnostics)]).blocks))
    count_by_section = Counter(table.section_title for table in found)
    for section_title, source in found:
        is_only_table = bool(section_title) and count_by_section[section_title] == 1
        title = section_title if is_only_table else source["title"] or section_title or path.stem
        source["title"] = LocatedString(title, source["title"].location)
    return assign_table_names((source["title"], source) for _, source in found)


def _iter_tables(blocks: Sequence[Element]) -> Iterator[_FoundTable]:
    heading = paragraph = ""
    converted_ids: set[int] = set()
    for element in walk_elements(blocks):
        if id(element) in converted_ids:
            continue
        if element.kind == "heading":
            heading, paragraph = get_plain_text(element.spans), ""
        elif element.kind == "text":
            paragraph = get_plain_text(element.spans)
        elif element.kind in ("table", "list"):
            convert_element = _convert_table if element.kind == "table" else _convert_list
            if source := convert_element(element, [paragraph, heading]):
                converted_ids.update(map(id, walk_elements(element.children)))
                yield _FoundTable(remove_die_mention(heading), source)
            paragraph = ""


def _convert_list(element: Element, context: list[str]) -> TableSource | None:
    if "start" not in element.options or not element.children:
        return None
    items = enumerate(element.children, element.options["start"])
    ranges = [_get_item_number(item) or str(number) for number, item in items]
    if not (die := find_matching_die(context, ranges)):
        return None
    cells = map(_read_cell, element.children)
    entries = [create_entry(text, cell.marked_text, cell.location) for text, cell in zip(ranges, cells, strict=True)]
    return create_table("", die, entries, element.location)


def _get_item_number(item: Element) -> str:
    """Return the number that was typed for `item`, or "" if its position implies it."""
    label = str(item.options.get("label", "")).strip("().")
    return label if label.isdecimal() else ""


def _convert_table(element: Element, context: list[str]) -> TableSource | None:
    """A row that lacks cells lies under a merged one, as a subheading does, and has no range."""
    width = max(len(row.children) for row in element.children)
    rows = [list(map(_read_cell, row.children)) for row in element.children if len(row.children) == width]
    if width < 2:
        return None
    is_transposed = width > 2 and all(is_numeric_range(cell.plain_text) for cell in rows[0][1:])
    return _convert_rows(list(zip(*rows, strict=True)) if is_transposed and len(rows) > 1 else rows, context)


def _convert_rows(rows: Sequence[_CellRow], context: list[str]) -> TableSource | None:
    location = rows[0][0].location
    header = [cell.plain_text for cell in rows[0]]
    if is_numeric_range(header[0]):
        header = [""] * len(header)
    else:
        rows = rows[1:]
    group_width = _find_group_width(header, rows)
    groups = zip(*(batched(row, group_width, strict=True) for row in rows), strict=True)
    rows = [row for group in groups for row in group if any(cell.plain_text for cell in row)]
    ranges = [row[0].plain_text for row in rows]
    if len(rows) < 2 or not (die := _find_table_die(header[0], ranges, context)):
        return None
    field_names = list(_iter_field_names(header[2:group_width]))
    entries = [_create_row_entry(row, field_names) for row in rows]
    return create_table(header[1], die, entries, location) | {"fields": field_names}


def _find_group_width(header: list[str], rows: Sequence[_CellRow]) -> int:
    """A long table is often folded into several side-by-side groups of columns."""
    for width in range(2, len(header) // 2 + 1):
        if len(header) % width == 0 and header == header[:width] * (len(header) // width):
            range_cells = [cell.plain_text for row in rows for cell in row[width::width]]
            first_ranges = {row[0].plain_text for row in rows}
            if any(range_cells) and all(
                is_numeric_range(text) and text not in first_ranges for text in filter(None, range_cells)
            ):
                return width
    return len(header)


def _find_table_die(heading: str, ranges: list[str], context: list[str]) -> str:
    """Return "" if there is no evidence that the first column is rolled, as with a table of levels."""
    if find_die(heading):
        return heading
    if not all(map(is_numeric_range, ranges)):
        return ""
    if die := find_die_mention(heading) or find_matching_die(context, ranges):
        return die
    is_roll_heading = to_identifier(heading) in _ROLL_HEADINGS
    is_closed = not any(text.endswith(("+", "-")) or not text[-1].isdigit() for text in ranges)
    return find_matching_die(_STANDARD_DICE, ranges) if is_roll_heading and is_closed else ""


def _iter_field_names(headings: list[str]) -> Iterator[str]:
    """In a book, a column such as “Weight” describes the result, and is not an option of the entry."""
    names: set[str] = set()
    for number, heading in enumerate(headings, 3):
        name = to_identifier(heading)
        name = f"its_{name}" if name in ENTRY_KEYS else name
        names.add(name := f"column_{number}" if not name or name in names else name)
        yield name


def _create_row_entry(row: _CellRow, field_names: list[str]) -> dict[str, Any]:
    range_cell, result_cell, *field_cells = row
    entry = create_entry(range_cell.plain_text, result_cell.marked_text, result_cell.location)
    for name, cell in zip(field_names, field_cells, strict=True):
        entry[name] = escape_text(cell.marked_text, cell.location)
    return entry


def _read_cell(cell: Element) -> _MarkdownCell:
    paragraphs = [element.spans for element in walk_elements([cell]) if element.spans]
    plain_text, marked_text = (" ".join(map(join_spans, paragraphs)) for join_spans in (get_plain_text, _format_marks))
    return _MarkdownCell(" ".join(plain_text.split()), " ".join(marked_text.split()), cell.location)


def _format_marks(spans: Sequence[Span]) -> str:
    """Return the text of `spans`, with the marks that an entry uses for emphasis."""
    parts = []
    for mark, group in groupby(
        spans, lambda span: "".join(mark for style, mark in _EMPHASIS_MARKS if style in span.styles)
    ):
        text = "".join(span.text for span in group if span.role != "note")
        parts.append(text.replace(text.strip(), f"{mark}{text.strip()}{mark}", 1) if text.strip() else text)
    return "".join(parts)
