"""The `shape`, `path`, `point`, `rule` and `space` elements."""

import math
from collections.abc import Mapping, Sequence
from typing import Any

from printkit.display.items import DisplayItem, GroupItem, PathItem, PathSegment
from printkit.display.paths import OUTLINES, create_polyline, create_rectangle, create_spline
from printkit.layout.box_painting import apply_fill, get_thin_line_width
from printkit.layout.element_type import ElementType, LargePrint
from printkit.layout.fragments import Frame
from printkit.layout.node import LayoutNode
from printkit.templates.options import declare_boolean, declare_choice, declare_length, declare_text
from printkit.templates.syntax import CostLimit

STROKE = declare_text("stroke")
THICKNESS = declare_length("thickness")
STROKE_OPTIONS = (STROKE, THICKNESS)
OUTLINE = declare_choice("outline", tuple(OUTLINES), default="rectangle")
CLOSED = declare_boolean("closed")
SMOOTH = declare_boolean("smooth")
HATCH = declare_length("hatch")
CORNER = declare_boolean("corner")
_MIN_HATCH_SPACING = 0.8
_MAX_HATCH_LINES = 5000
MAX_DOCUMENT_HATCH_LINES = 500_000
_NOMINAL_HATCH_EXTENT = 1500  # points: about the width plus the height of a page


def create_stroked_path(node: LayoutNode, path: Sequence[PathSegment]) -> PathItem:
    """Return `path` painted with the `fill`, `stroke`, `thickness` and `dash` options of `node`."""
    stroke = node.resolve_colour(STROKE) if STROKE in node.options else node.style.colour
    line_width = max(0.0, node.resolve_length(THICKNESS, default=0.5))
    return apply_fill(node, PathItem(path, None, stroke, line_width, node.resolve_dash(), rounded=True))


def layout_shape(node: LayoutNode, width: float, height: float | None) -> Frame:
    """Return the `outline` of `node`, filling `width` and `height`, or a square if there is no `height`."""
    height = width if height is None else height
    outline = node.get_option(OUTLINE)
    if outline == "rectangle":
        path = create_rectangle(0, 0, width, height, node.resolve_length("radius"))
    else:
        path = OUTLINES[outline](0, 0, width, height)
    return Frame(width, height, [create_stroked_path(node, path)])


def layout_path(node: LayoutNode, width: float, height: float | None) -> Frame:
    """Return a line through the points of `node`, whose coordinates are relative to `width` and `height`."""
    height, children = width if height is None else height, node.create_children()
    points = [(point.resolve_length("x", width), point.resolve_length("y", height)) for point in children]
    if len(points) < 2:
        return Frame(width, height, ())
    is_corner = [point.get_option(CORNER) for point in children]
    path = create_spline(points, is_corner) if node.get_option(SMOOTH) else create_polyline(points)
    figure = create_stroked_path(node, [*path, ("h", ())] if node.get_option(CLOSED) else path)
    items: list[DisplayItem] = [figure]
    if spacing := node.resolve_length(HATCH):
        lines = _create_hatch_lines(width, height, max(spacing, _MIN_HATCH_SPACING))
        hatching = PathItem(lines, stroke=figure.stroke or node.style.colour, line_width=0.2)
        items.append(GroupItem(0, 0, [hatching], clip=figure.path))
    return Frame(width, height, items)


def _create_hatch_lines(width: float, height: float, spacing: float) -> list[PathSegment]:
    starts = (index * spacing for index in range(min(_MAX_HATCH_LINES, int((width + height) / spacing))))
    return [segment for x in starts for segment in create_polyline([(x, 0), (x - height, height)])]


def _estimate_hatch_lines(options: Mapping[str, Any]) -> int:
    """Return how many lines would hatch a whole page, since the size of the path is not known before layout."""
    spacing = options[HATCH].resolve(0, 10) if HATCH in options else 0
    return math.ceil(_NOMINAL_HATCH_EXTENT / max(spacing, _MIN_HATCH_SPACING)) if spacing else 0


def layout_rule(node: LayoutNode, width: float, height: float | None) -> Frame:
    """Return the horizontal line `node` across `width`, centred in `height`."""
    line, separation = create_stroked_path(node, ()), node.resolve_length("double")
    height = line.line_width + separation if height is None else height
    y = (height - separation) / 2
    items = [line._replace(path=create_polyline([(0, y), (width, y)]), rounded=bool(line.dash))]
    if separation:
        second_path = create_polyline([(0, y + separation), (width, y + separation)])
        items.append(PathItem(second_path, stroke=line.stroke, line_width=get_thin_line_width(line.line_width)))
    return Frame(width, height, items)


def layout_space(_node: LayoutNode, width: float, height: float | None) -> Frame:
    """Return an empty frame of `width` and `height`."""
    return Frame(width, height or 0.0, ())


SHAPE = ElementType(
    "shape",
    OUTLINE,
    (OUTLINE, *STROKE_OPTIONS),
    layout_frame=layout_shape,
    large_print=LargePrint.OMIT,
    paints_own_fill=True,
    fills_canvas=True,
)
PATH = ElementType(
    "path",
    "elements",
    (CLOSED, SMOOTH, HATCH, *STROKE_OPTIONS),
    limit=CostLimit("hatching lines", MAX_DOCUMENT_HATCH_LINES, _estimate_hatch_lines),
    layout_frame=layout_path,
    large_print=LargePrint.OMIT,
    paints_own_fill=True,
    fills_canvas=True,
)
POINT = ElementType("point", "nothing", (CORNER,), large_print=LargePrint.OMIT)
RULE = ElementType("rule", "nothing", STROKE_OPTIONS, layout_frame=layout_rule)
SPACE = ElementType("space", declare_length("height"), layout_frame=layout_space, large_print=LargePrint.KEEP_SIZE)
