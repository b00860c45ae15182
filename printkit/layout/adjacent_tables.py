"""Lays out consecutive small tables side by side, each under its own heading."""

import math
from collections.abc import Collection, Iterator, Sequence
from typing import NamedTuple

from printkit.layout.elements.table import ABREAST, measure_natural_width
from printkit.layout.elements.table.widths import WIDTHS
from printkit.layout.fragments import Fragment, list_footnotes, measure_height, stack_fragments
from printkit.layout.node import MAX_KEPT_FRACTION, LayoutNode
from printkit.layout.paragraphs import measure_text_widths

_MAX_TABLES_PER_ROW = 4
_MAX_TABLE_ROWS = 21
_GAP_EMS = 1.2
_EXPLICIT_LAYOUT_OPTIONS = frozenset(("width", WIDTHS, ABREAST, "span", "float"))


class _TitledTable(NamedTuple):
    """The node indexes of a table and of the heading above it, if it has one."""

    start: int
    end: int
    width: float
    heading_level: int | None


def layout_adjacent_tables(
    nodes: Sequence[LayoutNode], width: float, spanning_indexes: Collection[int]
) -> dict[int, list[Fragment]]:
    """Return the fragments that replace those `nodes` that share a row of `width`, by node index.

    The first node of a row has the row's fragment, and the others none. Nodes at `spanning_indexes` are skipped.
    """
    replacements: dict[int, list[Fragment]] = {}
    for run in _iter_runs(nodes, width, spanning_indexes):
        if len(run) < 2:
            continue
        gap = _GAP_EMS * nodes[run[0].end - 1].style.font_size
        max_count = min(_MAX_TABLES_PER_ROW, int((width + gap) / (max(table.width for table in run) + gap)))
        count = math.ceil(len(run) / math.ceil(len(run) / max_count))
        for start in range(0, len(run), count):
            row = run[start : start + count]
            groups = [nodes[table.start : table.end] for table in row]
            if fragment := _layout_row(groups, (width + gap) / count - gap, gap):
                replacements |= {index: [] for index in range(row[0].start, row[-1].end)} | {row[0].start: [fragment]}
    return replacements


def _iter_runs(
    nodes: Sequence[LayoutNode], width: float, spanning_indexes: Collection[int]
) -> Iterator[list[_TitledTable]]:
    """Yield each run of consecutive small tables whose headings have the same level."""
    run: list[_TitledTable] = []
    table_indexes = {index for index, node in enumerate(nodes) if node.kind == "table"}
    for index in sorted(table_indexes):
        if index in spanning_indexes or table_indexes.isdisjoint((index - 2, index - 1, index + 1, index + 2)):
            continue
        table = _measure_titled_table(nodes, index)
        if table is None or 2 * table.width + _GAP_EMS * nodes[index].style.font_size > width:
            continue
        follows_first = len(run) == 1 and run[0].end == table.start
        if follows_first and run[0].heading_level is not None and table.heading_level is None:
            run[0] = run[0]._replace(start=run[0].start + 1, heading_level=None)  # the heading titles the whole run
        if run and (run[-1].end, run[-1].heading_level) != (table.start, table.heading_level):
            yield run
            run = []
        run.append(table)
    yield run


def _measure_titled_table(nodes: Sequence[LayoutNode], index: int) -> _TitledTable | None:
    table, previous = nodes[index], nodes[index - 1]
    if len(table.element.children) > _MAX_TABLE_ROWS or not _EXPLICIT_LAYOUT_OPTIONS.isdisjoint(table.options):
        return None
    width, level = measure_natural_width(table), previous.options.get("level", 0)
    if index and previous.element.spans and previous.options.get("keep") == "with-next" and level != 1:
        heading = measure_text_widths(previous)
        return _TitledTable(index - 1, index + 1, max(width, heading.min_content, 0.6 * heading.max_content), level)
    return _TitledTable(index, index + 1, width, None)


def _layout_row(groups: Sequence[Sequence[LayoutNode]], table_width: float, gap: float) -> Fragment | None:
    """Return `groups` side by side with the tops of their tables aligned, or None if the row is too tall."""
    headings = [nodes[0].layout_fragments(table_width) if len(nodes) > 1 else [] for nodes in groups]
    heading_height = max(map(measure_height, headings))
    first_node = groups[0][0]
    row = Fragment(0, source=first_node.element.location)
    for index, ((*_, node), heading) in enumerate(zip(groups, headings, strict=True)):
        table = node._replace(options=node.options | {ABREAST: 1}).layout_fragments(table_width)
        if not table:
            return None
        if heading:
            table[0].space_before = max(table[0].space_before / 2, heading[-1].space_after)
        fragments, top = [*heading, *table], heading_height - measure_height(heading)
        frame = stack_fragments(fragments, table_width)
        row.items = [*row.items, frame.to_group(index * (table_width + gap), top)]
        row.footnotes = [*row.footnotes, *list_footnotes(fragments)]
        row.height = max(row.height, top + frame.height)
        row.space_before, row.space_after = fragments[0].space_before, table[-1].space_after
    return row if row.height < MAX_KEPT_FRACTION * first_node.context.column_height else None
