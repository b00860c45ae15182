"""The `stat-block` element: a creature's or a unit's name, profile, gear and special rules."""

from collections.abc import Mapping, Sequence
from itertools import pairwise
from typing import Any

from printkit.core.content import Element
from printkit.core.diagnostics import create_input_error
from printkit.core.located import get_location, normalize_key
from printkit.layout.block_flow import layout_blocks
from printkit.layout.element_type import ElementType
from printkit.layout.elements.data_options import (
    attach_child,
    create_container,
    create_paragraph,
    parse_list,
    parse_named_texts,
    parse_text,
)
from printkit.layout.fragments import Fragment, keep_together
from printkit.layout.node import LayoutNode
from printkit.templates.options import declare_data, declare_text

TAG = declare_text("tag")
ABOUT = declare_text("about")
PROFILE = declare_data("profile")
GEAR = declare_data("gear")
SPECIAL = declare_data("special")
MAX_ROWS = 50
MAX_STATS = 20
_MAX_CENTRED_LENGTH = 5  # characters
_MAX_UNBROKEN_FRACTION = 0.9  # of a column's height
_NAME_KEY = ""  # of the column that holds the rows' names, which has no heading


def _parse_rows(value: Any, description: str) -> list[Any]:
    """Return the rows of `value`. Rows that are grouped under names get those names as their first column."""
    if isinstance(value, Mapping) and all(isinstance(rows, (Mapping, list, tuple)) for rows in value.values()):
        value = [
            {_NAME_KEY: name, **row} if isinstance(row, Mapping) else row
            for name, rows in value.items()
            for row in parse_list(rows, description, MAX_ROWS)
        ]
    return parse_list(value, description, MAX_ROWS)


def _parse_records(rows: Sequence[Any], key: str) -> tuple[dict[str, str], list[dict[str, str]]]:
    """Return the headings and the records of `rows`, the value of the option `key`, by normalized column key."""
    headings: dict[str, str] = {}
    records: list[dict[str, str]] = []
    for row in rows:
        if not isinstance(row, Mapping):
            message = f"Each row of “{key}” must be a group of names and values."
            hint = "Write it like {Move: 5, Fight: 4+}."
            raise create_input_error(message, get_location(row), hint, code="invalid-value")
        for name in row:
            headings.setdefault(normalize_key(str(name)), parse_text(name))
        records.append({normalize_key(str(name)): parse_text(value) for name, value in row.items()})
    parse_list(list(headings), f"columns in “{key}”", MAX_STATS)
    return headings, records


def _format_sentence(record: Mapping[str, str], headings: Mapping[str, str]) -> str:
    values = "; ".join(f"{headings[key]} {value}" for key, value in record.items() if key and value)
    return f"**{record[_NAME_KEY]}:** {values}" if record.get(_NAME_KEY) else values


def _create_table(node: LayoutNode, rows: Sequence[Any], key: str) -> list[Element]:
    """Return `rows` as a table with its short columns centred, or as sentences in large print."""
    headings, records = _parse_records(rows, key)
    if not headings:
        return []
    if node.style.reflow:
        return [create_paragraph(_format_sentence(record, headings), "stat-text") for record in records]
    text_columns = {
        column
        for record in records
        for column, value in record.items()
        if not column or len(value) > _MAX_CENTRED_LENGTH
    }
    body = [[record.get(column) or "–" for column in headings] for record in records]
    for (previous, record), cells in zip(pairwise(records), body[1:], strict=True):
        if _NAME_KEY in record and record[_NAME_KEY] == previous.get(_NAME_KEY):  # a name is printed once
            cells[list(headings).index(_NAME_KEY)] = ""
    options: dict[str, Any] = {"header": 1, "abreast": 1}
    options["aligns"] = ["left" if column in text_columns else "centre" for column in headings]
    if text_columns <= {_NAME_KEY}:
        options["widths"] = " ".join("*" if column else "auto" for column in headings)
    table_rows = [create_container("row", list(map(create_paragraph, cells))) for cells in [headings.values(), *body]]
    return [create_container("table", table_rows, f"stat-{key}", **options)]


def _create_blocks(node: LayoutNode) -> list[Element]:
    name = Element("text", node.element.location, node.element.spans, options={"style": "stat-name"})
    tag = [create_paragraph(node.get_option(TAG), "stat-tag", grow=0)] if node.get_option(TAG) else []
    blocks = [
        create_container("row", [name, *tag], "stat-head"),
        create_paragraph(node.get_option(ABOUT), "stat-about"),
    ]
    blocks += _create_table(node, _parse_rows(node.get_option(PROFILE), "rows in “profile”"), PROFILE)
    gear = _parse_rows(node.get_option(GEAR), "pieces of gear")
    blocks += _create_table(node, [item for item in gear if isinstance(item, Mapping)], GEAR)
    if gear_names := [parse_text(item) for item in gear if not isinstance(item, Mapping)]:
        blocks.append(create_paragraph(", ".join(gear_names), "stat-text", f"{node.context.theme.get_phrase('gear')}:"))
    for title, text in parse_named_texts(node.get_option(SPECIAL), "special rules", MAX_ROWS):
        blocks.append(create_paragraph(text, "stat-text", title + ("." if text and title[-1:].isalnum() else "")))
    return [*blocks, *node.element.children]  # a manuscript gives its own blocks


def layout_stat_block(node: LayoutNode, width: float) -> list[Fragment]:
    """Return the stat block `node` in `width`, unbreakable if it fits a column. A manuscript's may shrink to fit."""
    blocks, max_height = _create_blocks(node), _MAX_UNBROKEN_FRACTION * node.context.column_height
    full_size: list[Fragment] = []
    for style in node.style.get_shrink_steps() if node.element.children else [node.style]:
        fragments = layout_blocks([attach_child(node._replace(style=style), block) for block in blocks], width)
        height, full_size = (
            sum(fragment.space_before + fragment.height for fragment in fragments),
            full_size or fragments,
        )
        if height < max_height:
            keep_together(fragments)
            return fragments
        if height * (style.min_scale / style.scale) ** 2 > max_height:  # shrinking cannot make it fit
            break
    return full_size


STAT_BLOCK = ElementType(
    "stat-block", "words", (TAG, ABOUT, PROFILE, GEAR, SPECIAL), layout_fragments=layout_stat_block
)
