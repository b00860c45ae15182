"""A map's key: a symbol for each named terrain, route and door type, and the list of places."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from printkit.display.items import DisplayItem
from printkit.layout.elements.data_options import attach_child, create_paragraph, get_natural_width
from printkit.layout.elements.maps.drawing import MapPainter
from printkit.layout.elements.maps.labels import layout_marker_badge, uses_digit_coordinates
from printkit.layout.elements.maps.lattice import format_cell_name
from printkit.layout.elements.maps.model import DOOR_TYPES, MapModel
from printkit.layout.fragments import Fragment, Frame
from printkit.layout.node import LayoutNode


class MapKeyEntry(NamedTuple):
    """A symbol and the text that explains it."""

    symbol: Frame
    caption: LayoutNode


def _create_caption(node: LayoutNode, name: str, text: str) -> LayoutNode:
    punctuation = "." if name[-1:].isalnum() or name.endswith(")") else ""
    return attach_child(node, create_paragraph(text, run_in=name + punctuation) if text else create_paragraph(name))


def create_symbol_entries(node: LayoutNode, model: MapModel) -> list[MapKeyEntry]:
    """Return an entry, in the style of `node`, for each named terrain, route and door type in `model`."""
    painter = MapPainter(node, model, 1.7 * node.style.font_size)
    ((width, height),) = painter.scale_points([model.lattice.measure_extent(1, 1)])
    border = painter.draw_cell_border((0, 0))
    line = [(1.0, height / 2), (width - 1, height / 2)]
    symbols: list[tuple[list[DisplayItem], str, str]] = [
        ([*painter.draw_terrain(terrain, [(0, 0)], is_feature=True), border], terrain.name, terrain.text)
        for terrain in model.terrains
    ]
    routes_by_name = {route.name: route for route in model.routes}
    symbols += [(painter.draw_route(route, line), name, "") for name, route in routes_by_name.items()]
    symbols += [
        (painter.draw_door(door_type, *line), node.context.theme.get_phrase(f"map-{door_type}"), "")
        for door_type in DOOR_TYPES
        if door_type in model.doors.values()
    ]
    return [
        MapKeyEntry(Frame(width, height, items), _create_caption(node, name, text))
        for items, name, text in symbols
        if name
    ]


def create_marker_entries(node: LayoutNode, model: MapModel) -> list[MapKeyEntry]:
    """Return an entry, in the style of `node`, for each marker in `model` that the grid does not fully label."""
    entries = []
    shows_cell = node.style.reflow or node.options.get("coordinates", "none") != "none"
    for marker in model.markers:
        if node.style.reflow or (marker.label and (marker.name or marker.text)):
            cell_name = format_cell_name(marker.cell, uses_digit_coordinates(node))
            name = f"{marker.name} ({cell_name})".strip() if shows_cell else marker.name
            badge = Frame(0, 0, ())
            if marker.label:
                badge = layout_marker_badge(node, marker.label, 0.8 * node.style.font_size)
            entries.append(MapKeyEntry(badge, _create_caption(node, name, marker.text)))
    return entries


def layout_key(node: LayoutNode, entries: Sequence[MapKeyEntry], width: float, columns: int | None) -> list[Fragment]:
    """Lay out `entries` of the map `node` in column-major order, in `columns` or as many as fit in `width`."""
    if not entries:
        return []
    em = node.style.font_size
    indent = max(entry.symbol.width for entry in entries) + 0.45 * em
    preferred_pitch = indent + min(max(get_natural_width(entry.caption) for entry in entries), 20 * em) + em
    column_count = columns if columns and not node.style.reflow else max(1, int((width + em) / preferred_pitch))
    row_count = math.ceil(len(entries) / column_count)
    pitch = (width + em) / (column_count if columns else math.ceil(len(entries) / row_count))
    fragments = []
    for row in range(row_count):
        items: list[DisplayItem] = []
        height = 0.0
        for column, (symbol, caption) in enumerate(entries[row::row_count]):
            frame, line_height = caption.layout_frame(max(0.0, pitch - em - indent)), caption.style.line_height
            symbol_y = max(0.0, (line_height - symbol.height) / 2)
            caption_y = max(0.0, (symbol.height - min(frame.height, 2 * line_height)) / 2)
            items += [symbol.to_group(column * pitch, symbol_y), frame.to_group(column * pitch + indent, caption_y)]
            height = max(height, symbol_y + symbol.height, caption_y + frame.height)
        fragments.append(Fragment(height, items, source=node.element.location, space_before=0.3 * em))
    fragments[0].space_before = 0.8 * em
    return fragments
