"""The text on a map: coordinates, numbered markers and place names."""

import math
from itertools import combinations
from typing import NamedTuple

from printkit.core.converters import Length
from printkit.core.diagnostics import create_input_error
from printkit.core.located import get_location
from printkit.display.items import DisplayItem, PathItem
from printkit.display.paints import WHITE
from printkit.display.paths import create_ellipse, create_rectangle
from printkit.layout.elements.data_options import attach_child, create_paragraph, layout_at_natural_width
from printkit.layout.elements.maps.lattice import Cell, format_cell_name, format_coordinates
from printkit.layout.elements.maps.model import MapMarker, MapModel
from printkit.layout.elements.maps.options import (
    NUMBERING,
    SHOW_NAMES,
)
from printkit.layout.fragments import Frame
from printkit.layout.node import LayoutNode
from printkit.layout.paragraphs import create_text_node

_LABEL_GAP = 1.5  # points between a marker's badge and its name


class _PlacedLabel(NamedTuple):
    marker: MapMarker
    frame: Frame
    x: float
    y: float

    def overlaps(self, other: _PlacedLabel) -> bool:
        """Return whether this label and `other` intersect by over a point in both directions."""
        width = min(self.x + self.frame.width, other.x + other.frame.width) - max(self.x, other.x)
        height = min(self.y + self.frame.height, other.y + other.frame.height) - max(self.y, other.y)
        return width > 1 and height > 1


def uses_digit_coordinates(node: LayoutNode) -> bool:
    """Return whether the map `node` names cells like 0304 instead of C4."""
    return node.get_option(NUMBERING) == "digits"


def _layout_coordinate(node: LayoutNode, text: str) -> Frame:
    return layout_at_natural_width(create_text_node(node, text, "map-coordinate"))


def measure_coordinate_margins(node: LayoutNode, model: MapModel) -> tuple[float, float]:
    """Return the left and top margins that the edge coordinates of `model` need, in the style of `node`."""
    _, last_row = format_coordinates(model.last_cell, uses_digit_coordinates(node))
    label = _layout_coordinate(node, last_row)
    return label.width + 0.3 * label.height, 1.1 * label.height


def layout_edge_coordinates(node: LayoutNode, model: MapModel, cell_size: float, clearance: float) -> list[DisplayItem]:
    """Label the columns and rows of `model`, `clearance` outside the grid. A small `cell_size` skips some."""
    items: list[DisplayItem] = []
    get_center = model.lattice.get_center
    for axis, count in enumerate(model.size):
        is_row = axis == 1
        cells: list[Cell] = [(0, index) if is_row else (index, 0) for index in range(count)]
        texts = [format_coordinates(cell, uses_digit_coordinates(node))[axis] for cell in cells]
        labels = [_layout_coordinate(node, text) for text in texts]
        min_pitch = max(0.85 * label.height if is_row else 1.2 * label.width for label in labels)
        pitch = cell_size * (get_center((2, 2))[axis] - get_center((0, 0))[axis]) / 2
        for cell, label in list(zip(cells, labels, strict=True))[:: math.ceil(min_pitch / pitch)]:
            position = get_center(cell)[axis] * cell_size
            if is_row:
                items.append(label.to_group(-clearance - label.width - 0.3 * label.height, position - label.height / 2))
            else:
                items.append(label.to_group(position - label.width / 2, -clearance - 1.1 * label.height))
    return items


def can_fit_cell_coordinates(node: LayoutNode, model: MapModel, cell_size: float) -> bool:
    """Return whether the longest cell name in `model`, in the style of `node`, fits in `cell_size`."""
    label = _layout_coordinate(node, format_cell_name(model.last_cell, uses_digit_coordinates(node)))
    return label.width <= 0.66 * cell_size and label.height <= 0.36 * cell_size


def layout_cell_coordinates(node: LayoutNode, model: MapModel, cell_size: float) -> list[DisplayItem]:
    """Label each cell of `model`, `cell_size` wide: at the top of a hex, or in the corner of a square."""
    items: list[DisplayItem] = []
    lattice = model.lattice
    y_offset = 0.43 if lattice.is_square else 0.45 if lattice.has_flat_top else 0.41
    for cell in model.ground:
        label = _layout_coordinate(node, format_cell_name(cell, uses_digit_coordinates(node)))
        x, y = lattice.get_center(cell)
        left = (x - 0.43) * cell_size if lattice.is_square else x * cell_size - label.width / 2
        items.append(label.to_group(left, (y - y_offset) * cell_size))
    return items


def layout_marker_badge(node: LayoutNode, label: str, font_size: float) -> Frame:
    """Lay out `label` at `font_size` in a white rounded badge, as a child of `node`."""
    text_node = attach_child(node, create_paragraph(label, "map-marker", size=Length(font_size)))
    text, em = layout_at_natural_width(text_node), text_node.style.font_size
    height = 1.4 * em
    width = max(height, text.width + 0.3 * em)
    outline = create_rectangle(0, 0, width, height, radius=height / 2)
    badge = PathItem(outline, fill=WHITE, stroke=text_node.style.colour, line_width=em / 11)
    text_group = text.to_group((width - text.width) / 2, (height - text.height) / 2 + 0.05 * em)
    return Frame(width, height, [badge, text_group])


def _place_marker_labels(node: LayoutNode, model: MapModel, cell_size: float) -> list[_PlacedLabel]:
    placed_labels = []
    grid_width, grid_height = (cell_size * length for length in model.extent)
    for marker in model.markers:
        x, y = (cell_size * position for position in model.lattice.get_center(marker.cell))
        frames = [layout_marker_badge(node, marker.label, min(0.3 * cell_size, 18))] if marker.label else []
        if marker.name and (node.get_option(SHOW_NAMES) or not marker.label) and not node.style.reflow:
            name_node = attach_child(node, create_paragraph(marker.name, "map-name"))
            frames.append(layout_at_natural_width(name_node, grid_width))
        top = y - frames[0].height / 2 if frames else y
        for frame in frames:
            left = x - frame.width / 2
            if frame is not frames[0] or not marker.label:  # a name stays inside the grid
                left = max(0.0, min(left, grid_width - frame.width))
                if top + frame.height > grid_height:
                    top = y - frames[0].height / 2 - frame.height - _LABEL_GAP
            placed_labels.append(_PlacedLabel(marker, frame, left, top))
            top += frame.height + _LABEL_GAP
    return placed_labels


def layout_markers(node: LayoutNode, model: MapModel, cell_size: float) -> list[DisplayItem]:
    """Lay out the markers of `model` on cells of `cell_size`. In large print, overlapping markers become dots."""
    labels = _place_marker_labels(node, model, cell_size)
    overlaps = ((first.marker, second.marker) for first, second in combinations(labels, 2) if first.overlaps(second))
    if not (overlap := next(overlaps, None)):
        return [label.frame.to_group(label.x, label.y) for label in labels]
    first, second = overlap
    if not node.style.reflow or first.cell == second.cell:
        names = " and ".join(
            f"“{marker.name or marker.label}” at {format_cell_name(marker.cell)}" for marker in overlap
        )
        message, hint = f"On the map, {names} overlap.", "Move one of them, or enlarge the map."
        raise create_input_error(message, get_location(second.name), hint, code="overlapping-labels")
    diameter, centers = 0.7 * cell_size, [model.lattice.get_center(marker.cell) for marker in model.markers]
    dots = (create_ellipse((x - 0.35) * cell_size, (y - 0.35) * cell_size, diameter, diameter) for x, y in centers)
    return [PathItem(dot, fill=node.style.colour, stroke=WHITE, line_width=cell_size / 12) for dot in dots]
