"""The geometry of SVG's basic shapes and viewports."""

from collections.abc import Mapping

from printkit.core.geometry import Matrix
from printkit.formats.svg.elements import SvgElement
from printkit.formats.svg.paths import PathData, create_rounded_rectangle, parse_path
from printkit.formats.svg.values import parse_svg_length

type Viewport = tuple[float, float]

SHAPE_TAGS = frozenset(("path", "rect", "circle", "ellipse", "line", "polyline", "polygon"))


def parse_lengths(attributes: Mapping[str, str], viewport: Viewport, *names: str) -> list[float]:
    """Return the lengths `names` in `attributes`, 0 if absent. A percentage is of a side of `viewport`."""
    width, height = viewport
    return [
        parse_svg_length(attributes.get(name, "0"), height if "y" in name or name == "height" else width)
        for name in names
    ]


def create_shape_path(element: SvgElement, viewport: Viewport) -> PathData:
    """Return the path of the basic shape `element` in `viewport`."""
    attributes = element.attrib
    if element.tag == "path":
        return parse_path(attributes.get("d", ""))
    if element.tag == "line":
        return PathData("ml", parse_lengths(attributes, viewport, "x1", "y1", "x2", "y2"))
    if element.tag in ("polyline", "polygon"):
        points = attributes.get("points", "").strip()
        return parse_path(points and f"M{points}{'z' if element.tag == 'polygon' else ''}")
    default_radius = attributes.get("r") or attributes.get("rx") or attributes.get("ry") or "0"
    rx, ry = parse_lengths({"rx": default_radius, "ry": default_radius} | attributes, viewport, "rx", "ry")
    if element.tag == "rect":
        x, y, width, height = parse_lengths(attributes, viewport, "x", "y", "width", "height")
    else:
        x, y = parse_lengths(attributes, viewport, "cx", "cy")
        x, y, width, height = x - rx, y - ry, 2 * rx, 2 * ry
    if width <= 0 or height <= 0:
        return PathData("", [])
    return create_rounded_rectangle(x, y, width, height, min(rx, width / 2), min(ry, height / 2))


def fit_view_box(view_box: tuple[float, float, float, float], viewport: Viewport, aspect_ratio: str) -> Matrix:
    """Return the matrix that maps `view_box` into `viewport` by the preserveAspectRatio value `aspect_ratio`."""
    (left, top, box_width, box_height), (width, height) = view_box, viewport
    scale_x, scale_y = width / box_width, height / box_height
    if "none" not in aspect_ratio:
        scale_x = scale_y = max(scale_x, scale_y) if "slice" in aspect_ratio else min(scale_x, scale_y)
    align_x = 0 if "xMin" in aspect_ratio else 1 if "xMax" in aspect_ratio else 0.5
    align_y = 0 if "YMin" in aspect_ratio else 1 if "YMax" in aspect_ratio else 0.5
    x = (width - box_width * scale_x) * align_x - left * scale_x
    y = (height - box_height * scale_y) * align_y - top * scale_y
    return scale_x, 0, 0, scale_y, x, y
