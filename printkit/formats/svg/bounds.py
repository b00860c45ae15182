"""Measures the reference boxes that CSS properties use. A box's bottom is its upper edge, since y is downward."""

from printkit.core.geometry import Rect
from printkit.formats.svg.elements import SvgElement
from printkit.formats.svg.paths import PathData, create_rounded_rectangle
from printkit.formats.svg.shapes import SHAPE_TAGS, Viewport, create_shape_path, parse_lengths
from printkit.formats.svg.values import multiply_transforms, parse_svg_length, parse_transform

_MAX_SHAPES_IN_BOUNDS = 1000


def measure_bounds(element: SvgElement, viewport: Viewport, *, includes_stroke: bool = False) -> Rect:
    """Return the box of the shapes and images under `element`, in `viewport`, with strokes if `includes_stroke`.

    It is in the coordinates of `element`. Raise ValueError if there is nothing to measure.
    """
    boxes = []
    for shape in element.list_subtree()[:_MAX_SHAPES_IN_BOUNDS]:
        if (path := _create_outline(shape, viewport)).points:
            lineage = shape.list_lineage()
            transforms = " ".join(inner.get("transform", "") for inner in reversed(lineage[: lineage.index(element)]))
            box = Rect(*path.transform(multiply_transforms(parse_transform(transforms))).compute_bounds())
            has_stroke = includes_stroke and shape.get_inherited("stroke", "none") != "none"
            outset = parse_svg_length(shape.get_inherited("stroke-width", "1"), 0) / 2 if has_stroke else 0
            boxes.append(box.expand(outset, outset))
    if not boxes:
        raise ValueError(f"the size of this <{element.tag}> cannot be measured")
    return Rect.from_union(boxes)


def _create_outline(element: SvgElement, viewport: Viewport) -> PathData:
    if element.tag == "image" and element.attrib.keys() >= {"width", "height"}:
        x, y, width, height = parse_lengths(element.attrib, viewport, "x", "y", "width", "height")
        return create_rounded_rectangle(x, y, width, height, 0, 0)
    return create_shape_path(element, viewport) if element.tag in SHAPE_TAGS else PathData("", [])
