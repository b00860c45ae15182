"""The `canvas` element, which positions its children by coordinates, and the `connector` between them."""

import math
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from printkit.core.converters import convert_length
from printkit.core.diagnostics import create_input_error, format_suggestion
from printkit.core.geometry import Point
from printkit.core.located import get_location
from printkit.display.items import DisplayItem, GroupItem
from printkit.display.paths import create_arrowhead, create_polyline
from printkit.layout.element_type import ElementType, LargePrint
from printkit.layout.elements.graphics import STROKE_OPTIONS, create_stroked_path
from printkit.layout.fragments import Frame
from printkit.layout.node import LayoutContext, LayoutNode
from printkit.layout.paragraphs import measure_fit_width
from printkit.templates.options import ElementOption, declare_choice, declare_number, declare_text

SOURCE = declare_text("from")
TARGET = declare_text("to")
ARROW = declare_choice("arrow", ("none", "start", "end", "both"), default="end")
LABEL_POSITION = declare_number("at", 0, 1, default=0.5)


class _CentredBox(NamedTuple):
    """An axis-aligned bounding box, by its centre and size."""

    x: float
    y: float
    width: float = 0.0
    height: float = 0.0

    def find_edge_point(self, other: _CentredBox) -> Point:
        """Return where the line to the centre of `other` leaves this box."""
        dx, dy = other.x - self.x, other.y - self.y
        fraction = min(self.width / abs(dx) / 2 if dx else math.inf, self.height / abs(dy) / 2 if dy else math.inf, 1)
        return self.x + dx * fraction, self.y + dy * fraction


class _PositionedChild(NamedTuple):
    group: GroupItem
    box: _CentredBox


def layout_canvas(node: LayoutNode, width: float, height: float | None) -> Frame:
    """Return the children of `node` at their coordinates in a box of `width` and `height`."""
    if height is None:
        hint = "Give it “height” or “grow”."
        raise create_input_error("A canvas needs a height.", node.element.location, hint, code="missing-key")
    children = node.create_children()
    positioned = _position_children(node.context, children, width, height)
    boxes = {children[index].options.get("name", ""): child.box for index, child in positioned.items()}
    items: list[DisplayItem] = []
    for index, child in enumerate(children):
        items += [positioned[index].group] if index in positioned else _draw_connector(child, boxes, width, height)
    return Frame(width, height, items)


def _position_children(
    context: LayoutContext, children: Sequence[LayoutNode], width: float, height: float
) -> dict[int, _PositionedChild]:
    """Return the `children` other than connectors, by index. Those after an image lie over art."""
    positioned, was_over_art = {}, context.is_over_art
    for index, child in enumerate(children):
        if child.kind != CONNECTOR.name:
            point = child.resolve_length("x", width), child.resolve_length("y", height)
            positioned[index] = _position_child(child, point, width, height)
            context.is_over_art |= child.kind == "image"
    context.is_over_art = was_over_art
    return positioned


def _position_child(
    node: LayoutNode, point: Point, width: float, height: float, default_anchor: tuple[str, ...] = ("top", "left")
) -> _PositionedChild:
    """Put the `anchor` of `node` at `point` on a canvas of `width` and `height`, and rotate it about that point."""
    (x, y), anchor = point, node.options.get("anchor", default_anchor)
    node_width, node_height = node.resolve_size("width", width), node.resolve_size("height", height)
    if node_width is None:
        if "left" in anchor:
            node_width = width - x
        else:
            node_width = measure_fit_width(node, width) if node.element.spans and node.kind == "text" else width
    if node_height is None and node.element_type.fills_canvas:
        node_height = height - y if "top" in anchor else height
    frame = node.layout_frame(node_width, node_height)
    left = -frame.width * (0 if "left" in anchor else 1 if "right" in anchor else 0.5)
    top = -frame.height * (0 if "top" in anchor else 1 if "bottom" in anchor else 0.5)
    angle = math.radians(node.options.get("rotate", 0))
    cos, sin = math.cos(angle), math.sin(angle)
    centre_x, centre_y = left + frame.width / 2, top + frame.height / 2
    box = _CentredBox(
        x=x + centre_x * cos - centre_y * sin,
        y=y + centre_x * sin + centre_y * cos,
        width=abs(frame.width * cos) + abs(frame.height * sin),
        height=abs(frame.width * sin) + abs(frame.height * cos),
    )
    if not angle:
        return _PositionedChild(frame.to_group(x + left, y + top), box)
    return _PositionedChild(GroupItem(x, y, [frame.to_group(left, top)], matrix=(cos, sin, -sin, cos, 0, 0)), box)


def _resolve_endpoint(
    node: LayoutNode, option: ElementOption[str], boxes: Mapping[str, _CentredBox], width: float, height: float
) -> _CentredBox:
    value = node.get_option(option)
    if value and value in boxes:
        return boxes[value]
    location = get_location(value, node.element.location)
    if value.count(",") != 1:
        message = f"“{option}” must be the name of an element on this canvas."
        hint = f"{format_suggestion(value, filter(None, boxes))} Or give a point, such as “50%, 10mm”."
        raise create_input_error(message, location, hint, code="invalid-value")
    x, y = (convert_length(coordinate, location) for coordinate in value.split(","))
    return _CentredBox(x.resolve(width, node.style.font_size), y.resolve(height, node.style.font_size))


def _interpolate_point(start: Point, end: Point, fraction: float) -> Point:
    (x0, y0), (x1, y1) = start, end
    return x0 + (x1 - x0) * fraction, y0 + (y1 - y0) * fraction


def _draw_connector(
    node: LayoutNode, boxes: Mapping[str, _CentredBox], width: float, height: float
) -> list[DisplayItem]:
    source, target = (_resolve_endpoint(node, option, boxes, width, height) for option in (SOURCE, TARGET))
    start, end = source.find_edge_point(target), target.find_edge_point(source)
    items = _draw_arrow(node, start, end)
    x, y = _interpolate_point(start, end, node.get_option(LABEL_POSITION))
    for label in node.create_children():
        point = x + label.resolve_length("x"), y + label.resolve_length("y")
        items.append(_position_child(label, point, width, height, default_anchor=("centre",)).group)
    return items


def _draw_arrow(node: LayoutNode, start: Point, end: Point) -> list[DisplayItem]:
    line, arrow = create_stroked_path(node, ())._replace(gradient=None), node.get_option(ARROW)
    has_start_head, has_end_head = arrow in ("start", "both"), arrow in ("end", "both")
    head_size = 4 + 3.5 * line.line_width
    inset = 0.6 * head_size / (math.dist(start, end) or 1.0)  # the shaft ends inside a head, so the tip stays sharp
    fractions = (inset if has_start_head else 0.0, 1 - inset if has_end_head else 1.0)
    shaft = create_polyline([_interpolate_point(start, end, fraction) for fraction in fractions])
    items: list[DisplayItem] = [line._replace(path=shaft, fill=None)]
    for tip, tail, has_head in ((start, end, has_start_head), (end, start, has_end_head)):
        if has_head:
            items.append(line._replace(path=create_arrowhead(tip, tail, head_size), fill=line.stroke, stroke=None))
    return items


CANVAS = ElementType("canvas", "elements", layout_frame=layout_canvas, large_print=LargePrint.STACK, fills_canvas=True)
CONNECTOR = ElementType(
    "connector", "elements", (SOURCE, TARGET, ARROW, LABEL_POSITION, *STROKE_OPTIONS), large_print=LargePrint.OMIT
)
