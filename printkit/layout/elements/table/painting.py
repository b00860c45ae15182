"""Draws a table's rules and stripes, and arranges a narrow table in side-by-side strips."""

import math
from collections.abc import Sequence
from dataclasses import replace

from printkit.display.items import DisplayItem, GroupItem, PathItem, StructureTag
from printkit.display.paths import create_polyline, create_rectangle
from printkit.layout.fragments import EPSILON, Background, Fragment, RowBand, list_footnotes, stack_fragments
from printkit.layout.node import LayoutNode
from printkit.templates.options import declare_length, declare_text

STRIPE = declare_text("stripe")
RULES = declare_length("rules")
ROW_RULES = declare_length("row-rules")
_HEADER_INDEX = -1  # in a band


class TablePainter:
    """Draws the rules and stripes of `table` across `width`."""

    def __init__(self, table: LayoutNode, width: float) -> None:
        self.width = width
        self._rule_color = table.resolve_colour("border-colour") or table.style.colour
        self._stripe_color = table.resolve_colour(STRIPE)
        self._outer_rule_width = table.resolve_length(RULES)
        self._row_rule_width = table.resolve_length(ROW_RULES)

    def _draw_rule(self, y: float, line_width: float) -> list[DisplayItem]:
        path = create_polyline([(0, y), (self.width, y)])
        return [PathItem(path, stroke=self._rule_color, line_width=line_width)] if line_width else []

    def _draw_outer_rules(self, height: float) -> list[DisplayItem]:
        line_width = self._outer_rule_width
        return [*self._draw_rule(-line_width / 2, line_width), *self._draw_rule(height + line_width / 2, line_width)]

    def decorate_rows(self, header: Sequence[Fragment], body: Sequence[Sequence[Fragment]]) -> list[Fragment]:
        """Return copies of the `header` fragments and of those of each `body` row, with rules and stripes."""
        backgrounds = (Background(0, self._draw_outer_rules),)

        def decorate_fragment(fragment: Fragment, decorations: list[DisplayItem]) -> Fragment:
            groups = [GroupItem(0, 0, decorations, tags=(StructureTag("Artifact"),))] if decorations else []
            return replace(fragment, items=[*groups, *fragment.items], backgrounds=backgrounds)

        fragments = []
        for fragment in header:
            line_width = 0.6 * self._outer_rule_width if fragment is header[-1] else 0
            fragments.append(decorate_fragment(fragment, self._draw_rule(fragment.height - line_width / 2, line_width)))
        for index, row in enumerate(body):
            for fragment in row:
                decorations: list[DisplayItem] = []
                if index % 2 and self._stripe_color:
                    decorations.append(
                        PathItem(create_rectangle(0, 0, self.width, fragment.height), self._stripe_color)
                    )
                if index and fragment is row[0]:
                    decorations += self._draw_rule(0, self._row_rule_width)
                fragments.append(decorate_fragment(fragment, decorations))
        return fragments


def layout_strips(
    painter: TablePainter, header: Sequence[Fragment], rows: Sequence[Fragment], strip_count: int, pitch: float
) -> list[Fragment]:
    """Return `rows` in `strip_count` strips, `pitch` apart, each under `header` and decorated by `painter`.

    Rows of equal height are redistributed in each column, so that a table that breaks still reads in order.
    """
    line_count = math.ceil(len(rows) / strip_count)
    heights = [max(row.height for row in rows[line::line_count]) for line in range(line_count)]
    is_uniform = max(heights) - min(heights) < EPSILON and not any(row.footnotes for row in rows)
    header_copy = [replace(fragment, tags=(StructureTag("Artifact"),)) for fragment in header]

    def draw_band(indexes: list[int]) -> list[DisplayItem]:
        lines = [index for index in indexes if index != _HEADER_INDEX]
        items: list[DisplayItem] = []
        for strip in range(strip_count if lines else 0):
            start = lines[0] * strip_count + strip * len(lines) if is_uniform else lines[0] + strip * line_count
            strip_rows = [
                [replace(row, height=heights[line])]
                for line, row in zip(lines, rows[start : start + len(lines)], strict=False)
            ]
            strip_header = (header_copy if strip or lines[0] else header) if indexes[0] == _HEADER_INDEX else ()
            if strip_rows:
                frame = stack_fragments(painter.decorate_rows(strip_header, strip_rows), painter.width)
                items.append(frame.to_group(strip * pitch, 0))
        return items

    band, source = RowBand(draw_band), rows[0].source
    fragments = [
        Fragment(row.height, source=source, footnotes=row.footnotes, band=(band, _HEADER_INDEX)) for row in header
    ]
    for line, height in enumerate(heights):
        footnotes = list_footnotes(rows[line::line_count])
        fragments.append(Fragment(height, source=source, footnotes=footnotes, band=(band, line)))
    return fragments
