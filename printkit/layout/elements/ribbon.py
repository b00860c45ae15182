"""The ribbon element: text on a circular arc, with an optional banner behind it."""

import math
from typing import NamedTuple

from printkit.core.geometry import Point, transform_point
from printkit.display.fonts import EM, ShapedWord
from printkit.display.items import DisplayItem, GlyphRun, GroupItem, StructureTag, iter_leaf_items
from printkit.display.paths import create_polyline
from printkit.layout.element_type import ElementType
from printkit.layout.elements.fields import create_line_field
from printkit.layout.elements.graphics import STROKE, STROKE_OPTIONS, create_stroked_path
from printkit.layout.fragments import Frame, stack_fragments
from printkit.layout.node import LayoutNode
from printkit.layout.paragraphs import layout_paragraph, layout_text
from printkit.templates.options import (
    declare_number,
)

BEND = declare_number("bend", -150, 150, default=40)
_SEGMENTS_PER_EDGE = 24


class _Arc(NamedTuple):
    """The ribbon's centre line, whose midpoint is (`middle_x`, `middle_y`)."""

    middle_x: float
    middle_y: float
    radius: float

    def get_point(self, distance: float, offset: float) -> Point:
        """Return the point at `distance` along the arc from its midpoint, and `offset` above the arc."""
        angle, radius = distance / self.radius, self.radius + offset
        return self.middle_x + radius * math.sin(angle), self.middle_y + self.radius - radius * math.cos(angle)

    def sample_edge(self, start: float, end: float, offset: float) -> list[Point]:
        """Return points `offset` above the arc, from the distance `start` to `end`."""
        steps = range(_SEGMENTS_PER_EDGE + 1)
        return [self.get_point(start + (end - start) * step / _SEGMENTS_PER_EDGE, offset) for step in steps]


def layout_ribbon(node: LayoutNode, width: float, height: float | None) -> Frame:
    """Lay out the ribbon `node` across `width`; `height` is unused. A positive “bend” angle arches it upward."""
    if node.style.reflow:
        return stack_fragments(layout_text(node, width), width)
    band_height = 1.35 * node.style.font_size
    bend = math.radians(node.get_option(BEND)) or 1e-4
    radius = (width - band_height * abs(math.sin(bend / 2))) / 2 / math.sin(bend / 2)
    sagitta = radius * (1 - math.cos(bend / 2))
    arc = _Arc(width / 2, band_height / 2 + max(0.0, -sagitta), radius)
    tail_end = radius * bend / 2
    body_end, tail_drop = tail_end - 1.1 * band_height, 0.28 * band_height
    items: list[DisplayItem] = []
    if node.get_option(STROKE) != "none" or "fill" in node.options:
        polygons = _create_banner_polygons(arc, band_height, body_end, tail_end, tail_drop)
        items += [create_stroked_path(node, create_polyline(polygon, closed=True)) for polygon in polygons]
    text_width = 2 * body_end - 0.5 * band_height
    if node.element.spans:
        glyphs = [_place_on_arc(arc, run, distance) for run, distance in _layout_glyphs(node, text_width)]
        items.append(GroupItem(0, 0, glyphs, tags=(StructureTag("P"),), source=node.element.location))
    else:
        field_y = arc.middle_y - band_height / 2 + sagitta / 4
        items += create_line_field(node, (width - text_width) / 2, field_y, text_width, band_height)
    return Frame(width, abs(sagitta) + band_height + tail_drop, [GroupItem(0, 0, items, mirror_axis=width / 2)])


def _create_banner_polygons(
    arc: _Arc, band_height: float, body_end: float, tail_end: float, tail_drop: float
) -> list[list[Point]]:
    """Return each tail and its fold, then the body. `body_end` and `tail_end` are distances along `arc`."""
    polygons, top, bottom = [], band_height / 2, -band_height / 2
    for sign in (-1, 1):
        inner, outer = sign * (body_end - 0.4 * band_height), sign * tail_end
        notch = arc.get_point(outer - sign * 0.45 * band_height, -tail_drop)
        polygons.append(
            [*arc.sample_edge(inner, outer, top - tail_drop), notch, *arc.sample_edge(outer, inner, bottom - tail_drop)]
        )
        fold_corners = ((inner, bottom), (sign * body_end, bottom), (inner, bottom - tail_drop))
        polygons.append([arc.get_point(distance, offset) for distance, offset in fold_corners])
    return [*polygons, [*arc.sample_edge(-body_end, body_end, top), *arc.sample_edge(body_end, -body_end, bottom)]]


def _place_on_arc(arc: _Arc, run: GlyphRun, distance: float) -> GroupItem:
    angle = distance / arc.radius
    cos, sin = math.cos(angle), math.sin(angle)
    return GroupItem(*arc.get_point(distance, -0.26 * run.size), [run], matrix=(cos, sin, -sin, cos, 0, 0))


def _layout_glyphs(node: LayoutNode, text_width: float) -> list[tuple[GlyphRun, float]]:
    """Return each glyph as a run centred on the origin, with its distance from the midpoint of the line."""
    single_line = node._replace(options=node.options | {"lines": 1}, style=node.style.derive((("align", "centre"),)))
    glyph_runs = []
    for run, matrix, _ in iter_leaf_items(layout_paragraph(single_line, text_width).lines[0].items):
        if not isinstance(run, GlyphRun):
            continue
        left, _ = transform_point(matrix, run.x, run.y)
        x = left - text_width / 2
        for word in run.words:
            for number, glyph in enumerate(word.glyphs, 1):
                advance = glyph.advance * run.size / EM
                ending = "" if number < len(word.glyphs) else run.ending if word is run.words[-1] else "space"
                words = [ShapedWord(glyph.text, word.font, (glyph,), glyph.advance)]
                glyph_run = run._replace(x=-advance / 2, y=0, words=words, space_width=0, ending=ending)
                glyph_runs.append((glyph_run, x + advance / 2))
                x += advance
            x += run.space_width
    return glyph_runs


RIBBON = ElementType("ribbon", "words", (BEND, *STROKE_OPTIONS), layout_frame=layout_ribbon, paints_own_fill=True)
