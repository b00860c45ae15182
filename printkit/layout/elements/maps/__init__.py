"""The map element: a square or hex grid, fitted to its box or at a fixed cell size, with its key."""

import math

from printkit.core.diagnostics import create_input_error
from printkit.core.units import INCH, MM
from printkit.display.items import GroupItem, StructureTag
from printkit.display.paints import TextOutline
from printkit.layout.columns import COLUMNS
from printkit.layout.effects import apply_effects, get_contrasting_color
from printkit.layout.element_type import ElementType
from printkit.layout.elements.data_options import attach_child, create_container
from printkit.layout.elements.graphics import STROKE
from printkit.layout.elements.image import ALT
from printkit.layout.elements.maps import key, labels
from printkit.layout.elements.maps.drawing import MapPainter
from printkit.layout.elements.maps.model import MapModel
from printkit.layout.elements.maps.options import (
    CELL_SIZE,
    COORDINATES,
    DATA_OPTIONS,
    DISPLAY_OPTIONS,
    GROUND,
    SHOW,
)
from printkit.layout.elements.maps.parser import measure_map_cost, parse_map
from printkit.layout.fragments import EPSILON, Fragment, Frame, measure_height, stack_fragments
from printkit.layout.node import LayoutNode
from printkit.templates.syntax import CostLimit

MAX_DOCUMENT_CELLS = 100_000
MIN_CELL_SIZE = 1 * MM
_MAX_FITTED_CELL_SIZE = INCH
_HALO_WIDTH = 0.9  # points around text that lies over an image
_WALL_CLEARANCE = 2.5  # points around the cells, for the line width of an outer wall


def _compute_cell_size(
    node: LayoutNode, model: MapModel, margins: tuple[float, float], width: float, height: float
) -> float:
    grid_width, grid_height = model.extent
    reserved_width, reserved_height = (margin + 2 * _WALL_CLEARANCE for margin in margins)
    fitted_size = min((width - reserved_width) / grid_width, (height - reserved_height) / grid_height)
    cell_size = node.resolve_length(CELL_SIZE, width, min(fitted_size, _MAX_FITTED_CELL_SIZE))
    if cell_size < MIN_CELL_SIZE:
        message = f"The map's cells would be under {MIN_CELL_SIZE / MM:.0f} mm wide."
        raise create_input_error(message, hint="Enlarge its box, or split the map.", code="insufficient-space")
    if cell_size > fitted_size + EPSILON / 100:
        width_mm = math.ceil((reserved_width + grid_width * cell_size) / MM)
        height_mm = math.ceil((reserved_height + grid_height * cell_size) / MM)
        message = f"With {cell_size / MM:.3g} mm cells the map needs {width_mm} × {height_mm} mm, more than its box."
        hint = "Give the document a larger “page-size” and “fold: tile”, or omit “cell” to fit the map to its box."
        if node.style.reflow:
            hint = "Give the document “reflow: no”, so that it keeps its page size in large print."
        raise create_input_error(message, hint=hint, code="insufficient-space")
    return cell_size


def _select_coordinate_mode(node: LayoutNode, model: MapModel, width: float, height: float) -> str:
    mode = node.get_option(COORDINATES)
    if mode == "none" and node.style.reflow and model.markers:
        return "edges"
    if mode == "cells":
        cell_size = _compute_cell_size(node, model, (0, 0), width, height)
        return "cells" if labels.can_fit_cell_coordinates(node, model, cell_size) else "edges"
    return mode


def _layout_grid(node: LayoutNode, model: MapModel, width: float, height: float) -> Fragment:
    coordinate_mode = _select_coordinate_mode(node, model, width, height)
    left, top = labels.measure_coordinate_margins(node, model) if coordinate_mode == "edges" else (0.0, 0.0)
    cell_size = _compute_cell_size(node, model, (left, top), width, height)
    items = MapPainter(node, model, cell_size, has_cell_labels=coordinate_mode == "cells").draw_map()
    if coordinate_mode == "edges":
        items += labels.layout_edge_coordinates(node, model, cell_size, _WALL_CLEARANCE)
    elif coordinate_mode == "cells":
        items += labels.layout_cell_coordinates(node, model, cell_size)
    items += labels.layout_markers(node, model, cell_size)
    grid_width, grid_height = (cell_size * length + 2 * _WALL_CLEARANCE for length in model.extent)
    x = left + _WALL_CLEARANCE + node.get_alignment_offset("place", width - left - grid_width, "centre")
    figure_tag = StructureTag("Figure", node.get_option(ALT) or node.context.theme.get_phrase("map"))
    group = GroupItem(x, top + _WALL_CLEARANCE, items, mirror_axis=(grid_width - left) / 2 - _WALL_CLEARANCE)
    return Fragment(top + grid_height, [group], tags=(figure_tag,), source=node.element.location)


def _layout_map(node: LayoutNode, width: float, height: float | None) -> list[Fragment]:
    fragments = _layout_parts(node, width, height)
    if node.context.is_over_art and "text-outline" not in node.options:
        outline = TextOutline(get_contrasting_color(node.style.colour), _HALO_WIDTH)
        apply_effects(GroupItem(0, 0, (), text_outline=outline), fragments)
    return fragments


def _layout_parts(node: LayoutNode, width: float, height: float | None) -> list[Fragment]:
    model, visible_parts = parse_map(node.options), node.get_option(SHOW)
    key_node = node._replace(style=attach_child(node, create_container("column", (), "map-key")).style)
    fragments = []
    if "key" in visible_parts:
        fragments += key.layout_key(key_node, key.create_symbol_entries(key_node, model), width, None)
    symbol_row_count = len(fragments)
    if "places" in visible_parts:
        entries = key.create_marker_entries(key_node, model)
        fragments += key.layout_key(key_node, entries, width, node.options.get(COLUMNS))
    if "map" not in visible_parts:
        return fragments
    key_height = measure_height(fragments) + fragments[0].space_before if fragments else 0.0
    max_height = node.context.column_height * (1 if CELL_SIZE in node.options else 0.85)
    fragments.insert(0, _layout_grid(node, model, width, max_height if height is None else height - key_height))
    for fragment in fragments[:symbol_row_count]:  # the symbols stay in the same column as the grid
        fragment.keep_with_next = True
    return fragments


def layout_map_fragments(node: LayoutNode, width: float) -> list[Fragment]:
    """Lay out the map `node` in a column of `width`; its list of places may break."""
    return _layout_map(node, width, None)


def layout_map_frame(node: LayoutNode, width: float, height: float | None) -> Frame:
    """Lay out the map `node` and its key in a box of `width` and `height`."""
    return stack_fragments(_layout_map(node, width, height), width)


MAP = ElementType(
    "map",
    GROUND,
    (*DATA_OPTIONS, *DISPLAY_OPTIONS, COLUMNS, STROKE, ALT),
    limit=CostLimit("map cells", MAX_DOCUMENT_CELLS, measure_map_cost),
    layout_fragments=layout_map_fragments,
    layout_frame=layout_map_frame,
)
