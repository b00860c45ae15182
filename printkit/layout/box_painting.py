"""Draws the fill and border of an element's box."""

from printkit.display.items import DisplayItem, PathItem
from printkit.display.paints import Gradient
from printkit.display.paths import create_polyline, create_rectangle
from printkit.templates.common_options import SIDES
lazy from printkit.layout.node import LayoutNode

BOX_PAINT_OPTIONS = ("fill", "radius", "border", "border-colour", "dash", "sides", "double")  # all that are read here


def get_thin_line_width(line_width: float) -> float:
    """Return the width of the second line of a `double` border or rule whose main line has `line_width`."""
    return max(0.25, line_width / 3)


def apply_fill(node: LayoutNode, item: PathItem) -> PathItem:
    """Return `item` filled with the colour or gradient in the `fill` option of `node`."""
    paint = node.context.theme.resolve_paint(node.options.get("fill"))
    if isinstance(paint, Gradient):
        return item._replace(fill=paint.average_color, gradient=paint)
    return item._replace(fill=paint)


def draw_fill(node: LayoutNode, width: float, height: float) -> list[DisplayItem]:
    """Return the `fill` of `node` in a box of `width` and `height`."""
    item = apply_fill(node, PathItem(create_rectangle(0, 0, width, height, node.resolve_length("radius"))))
    return [item] if item.fill else []


def draw_border(node: LayoutNode, width: float, height: float) -> list[DisplayItem]:
    """Return the `border` of `node` around a box of `width` and `height`."""
    line_width, radius = node.resolve_length("border"), node.resolve_length("radius")
    if not line_width:
        return []
    stroke = node.resolve_colour("border-colour") or node.style.colour
    border = PathItem((), stroke=stroke, line_width=line_width, dash=node.resolve_dash())
    if "sides" in node.options:
        corners = [(0.0, 0.0), (width, 0.0), (width, height), (0.0, height), (0.0, 0.0)]
        indexes = map(SIDES.index, node.options["sides"])
        return [
            border._replace(path=[part for index in indexes for part in create_polyline(corners[index : index + 2])])
        ]
    items: list[DisplayItem] = [border._replace(path=create_rectangle(0, 0, width, height, radius))]
    if inset := node.resolve_length("double"):
        inner_path = create_rectangle(inset, inset, width - 2 * inset, height - 2 * inset, radius - inset)
        items.append(PathItem(inner_path, stroke=stroke, line_width=get_thin_line_width(line_width)))
    return items
