"""Converts an SVG to PDF paths. Any feature that it does not support raises ValueError, which selects resvg."""

from printkit.core.geometry import Matrix
from printkit.formats.svg.document import load_document
from printkit.formats.svg.elements import SvgElement, index_by_reference, parse_reference
from printkit.formats.svg.model import POINTS_PER_PIXEL, SvgDrawing, SvgGradient, SvgGroup, SvgMask, SvgPaint, SvgPath
from printkit.formats.svg.paths import PathData, format_decimals
from printkit.formats.svg.shapes import SHAPE_TAGS, create_shape_path, fit_view_box, parse_lengths
from printkit.formats.svg.values import (
    compute_natural_size,
    compute_normalized_diagonal,
    format_stroke_operators,
    multiply_transforms,
    parse_fraction,
    parse_gradient,
    parse_paint,
    parse_svg_length,
    parse_transform,
    parse_view_box,
)

type _Style = dict[str, str]
type _Nodes = list[SvgPath | SvgGroup]

_INITIAL_STYLE = {
    "color": "currentColor",
    "fill": "#000",
    "fill-opacity": "1",
    "fill-rule": "nonzero",
    "paint-order": "normal",
    "stroke": "none",
    "stroke-dasharray": "none",
    "stroke-dashoffset": "0",
    "stroke-linecap": "butt",
    "stroke-linejoin": "miter",
    "stroke-miterlimit": "4",
    "stroke-opacity": "1",
    "stroke-width": "1",
    "visibility": "visible",
}
_MAX_COST = 50_000_000  # characters of styles and gradients processed
_CONTAINER_TAGS = frozenset(("svg", "g", "a", "use", "symbol"))
_TEXT_TAGS = frozenset(("text", "flowRoot", "foreignObject"))
_UNSUPPORTED_PROPERTIES = ("filter", "marker", "marker-start", "marker-mid", "marker-end", "mix-blend-mode")
_NEUTRAL_VALUES = ("none", "normal", "", "inherit")


def convert_to_vectors(content: bytes) -> SvgDrawing | None:
    """Return the SVG markup `content` as paths, or None if it needs a feature or a file that only resvg handles."""
    try:
        return _Converter(load_document(content, _reject_style_sheet)).convert_document()
    except ValueError, ArithmeticError:
        return None


def _reject_style_sheet(target: str) -> bytes:
    raise ValueError(f"the result would depend on “{target}”")


class _Converter:
    def __init__(self, root: SvgElement) -> None:
        self._root = root
        self._elements_by_reference = index_by_reference(root)
        self._viewport = compute_natural_size(root)
        self._cost = 0

    def convert_document(self) -> SvgDrawing:
        """Convert the root element and its background."""
        root, (width, height) = self._root, self._viewport
        children = self._convert_element(root, _INITIAL_STYLE)
        if background := root.get("background-color") or root.get("background"):
            backdrop = SvgElement("rect", {"width": str(width), "height": str(height), "fill": background})
            children = self._convert_element(backdrop, _INITIAL_STYLE) + children
        group = _create_group([(POINTS_PER_PIXEL, 0, 0, POINTS_PER_PIXEL, 0, 0)], children)
        _validate_combined_transforms(group, [])
        return SvgDrawing(width=width * POINTS_PER_PIXEL, height=height * POINTS_PER_PIXEL, root=group)

    def _add_cost(self, cost: int) -> None:
        """A style or gradient is written once, but evaluated for each shape that uses it."""
        self._cost += cost
        if self._cost > _MAX_COST:
            raise ValueError("too many gradients or dashes")

    def _convert_element(self, element: SvgElement, parent_style: _Style, use: SvgElement | None = None) -> _Nodes:
        tag = element.tag
        if element.get("display") == "none" or (tag == "symbol" and use is None):
            return []
        if tag == "image" or (tag in _TEXT_TAGS and "".join(element.itertext()).strip()):
            raise ValueError(f"<{tag}> is unsupported")
        if tag not in SHAPE_TAGS and tag not in _CONTAINER_TAGS:
            return []
        if any(element.get(name, "").strip() not in _NEUTRAL_VALUES for name in _UNSUPPORTED_PROPERTIES):
            raise ValueError("an effect is unsupported")
        style = _compute_style(element, parent_style)
        children: _Nodes
        if tag in SHAPE_TAGS:
            children = self._convert_shape(element, style)
        elif tag == "use":
            target = self._resolve_reference(element.get("href", ""))
            children = [_create_group([self._parse_offset(element)], self._convert_element(target, style, element))]
        elif tag in ("svg", "symbol"):
            children = [self._convert_viewport(element, style, use)]
        else:
            children = self._convert_children(element, style)
        matrices, opacity = parse_transform(element.get("transform", "")), parse_fraction(element.get("opacity", "1"))
        clip, mask = (
            self._convert_clip(element.get("clip-path", "none")),
            self._convert_mask(element.get("mask", "none")),
        )
        if matrices or clip or mask or opacity < 1:
            return [_create_group(matrices, children, clip=clip, opacity=opacity, mask=mask)]
        return children

    def _convert_children(self, element: SvgElement, style: _Style) -> _Nodes:
        return [node for child in element.children for node in self._convert_element(child, style)]

    def _convert_mask(self, reference: str) -> SvgMask | None:
        if reference == "none":
            return None
        mask, clip = self._resolve_reference(reference), ""
        region_names = "x", "y", "width", "height"
        if mask.get("maskContentUnits") == "objectBoundingBox":
            raise ValueError("mask content in objectBoundingBox units is unsupported")
        if mask.get("maskUnits") == "userSpaceOnUse":
            region = {"x": "-10%", "y": "-10%", "width": "120%", "height": "120%"} | mask.attrib
            clip = _format_clip_rectangle(*parse_lengths(region, self._viewport, *region_names))
        elif mask.attrib.keys() & region_names:
            raise ValueError("a mask region in objectBoundingBox units is unsupported")
        style = _INITIAL_STYLE
        for ancestor in reversed(mask.list_lineage()):
            style = _compute_style(ancestor, style)
        content = _create_group([], self._convert_children(mask, style), clip=clip)
        return SvgMask(source="Alpha" if mask.get("mask-type") == "alpha" else "Luminosity", children=[content])

    def _convert_viewport(self, element: SvgElement, style: _Style, use: SvgElement | None) -> SvgGroup:
        """Convert an <svg> or a <symbol>, whose size a `use` element may override."""
        sizes = {"width": "100%", "height": "100%"} | element.attrib | ({} if use is None else use.attrib)
        width, height = parse_lengths(sizes, self._viewport, "width", "height")
        _, _, box_width, box_height = view_box = parse_view_box(element.attrib) or (0, 0, width or 1, height or 1)
        matrix = fit_view_box(view_box, (width, height), element.get("preserveAspectRatio", ""))
        outer_viewport, self._viewport = self._viewport, (box_width, box_height)
        children = self._convert_children(element, style)
        self._viewport = outer_viewport
        clip = "" if element.get("overflow") == "visible" else _format_clip_rectangle(0, 0, width, height)
        return _create_group([self._parse_offset(element)], [_create_group([matrix], children)], clip=clip)

    def _parse_offset(self, element: SvgElement) -> Matrix:
        x, y = parse_lengths(element.attrib, self._viewport, "x", "y")
        return 1, 0, 0, 1, x, y

    def _resolve_reference(self, reference: str) -> SvgElement:
        if (element := self._elements_by_reference.get(parse_reference(reference))) is None:
            raise ValueError("a reference has no target in the file")
        return element

    def _convert_clip(self, reference: str) -> str:
        if reference == "none":
            return ""
        clip = self._resolve_reference(reference)
        if clip.get("clipPathUnits") == "objectBoundingBox":
            raise ValueError("a clip path in objectBoundingBox units is unsupported")
        operators, rule = "", clip.get("clip-rule")
        for child in clip.children:
            matrices = parse_transform(clip.get("transform", "") + child.get("transform", ""))
            if child.tag == "use":
                matrices.append(self._parse_offset(child))
                child = self._resolve_reference(child.get("href", ""))
                matrices += parse_transform(child.get("transform", ""))
            if child.tag in _TEXT_TAGS | _CONTAINER_TAGS or child.get("clip-path", "none") != "none":
                raise ValueError("only basic shapes can clip")
            if child.tag in SHAPE_TAGS and child.get("display") != "none":
                path = create_shape_path(child, self._viewport)
                operators += path.transform(multiply_transforms(matrices)).format_operators()
                rule = child.get("clip-rule", rule)
        outer_clip = self._convert_clip(clip.get("clip-path", "none"))
        return outer_clip + (operators or "0 0 0 0 re ") + ("W* n " if rule == "evenodd" else "W n ")

    def _convert_shape(self, element: SvgElement, style: _Style) -> _Nodes:
        path = create_shape_path(element, self._viewport)
        if not path.points or style["visibility"] != "visible":
            return []
        self._add_cost(sum(map(len, style.values())))
        diagonal = compute_normalized_diagonal(*self._viewport)
        fill, fill_gradient, fill_alpha = self._resolve_paint(style, "fill", path)
        stroke, stroke_gradient, stroke_alpha = self._resolve_paint(style, "stroke", path)
        stroke_width = parse_svg_length(style["stroke-width"], diagonal) if stroke else 0
        node = SvgPath(
            kind="path",
            path=path.format_operators(),
            fill=fill,
            stroke=stroke if stroke_width > 0 else None,
            gradients=[fill_gradient, stroke_gradient],
            alpha=[fill_alpha, stroke_alpha],
            even_odd=style["fill-rule"] == "evenodd",
            stroke_width=stroke_width,
            stroke_operators=format_stroke_operators(style, diagonal) if stroke else "",
        )
        is_stroke_first = style["paint-order"].replace("markers", "").split()[:1] == ["stroke"]
        if not (is_stroke_first or fill_gradient or stroke_gradient or stroke_alpha < 1):
            return [node]
        # Painted by one operator, a translucent stroke would show the page instead of the fill.
        fill_node: SvgPath = {**node, "stroke": None, "gradients": [fill_gradient, None]}
        stroke_node: SvgPath = {**node, "fill": None, "gradients": [None, stroke_gradient]}
        nodes = [stroke_node, fill_node] if is_stroke_first else [fill_node, stroke_node]
        return [_apply_stop_opacity(node) for node in nodes if node["fill"] or node["stroke"]]

    def _resolve_paint(self, style: _Style, name: str, path: PathData) -> tuple[SvgPaint, SvgGradient | None, float]:
        """Return the colour, gradient and opacity of the property `name`, which is "fill" or "stroke"."""
        value, opacity = style[name], parse_fraction(style[f"{name}-opacity"])
        if not value.startswith("url("):
            color, alpha = parse_paint(style["color"] if value.lower() == "currentcolor" else value)
            return color, None, alpha * opacity
        gradient = self._resolve_gradient(value, path)
        stops = gradient["stops"] if gradient else []
        average = [sum(stop[channel] for stop in stops) / len(stops) for channel in (1, 2, 3)] if stops else None
        return average, gradient, opacity

    def _resolve_gradient(self, reference: str, path: PathData) -> SvgGradient | None:
        tag = self._resolve_reference(reference).tag
        if tag not in ("linearGradient", "radialGradient"):
            raise ValueError(f"a <{tag}> paint is unsupported")
        attributes: dict[str, str] = {}
        stops: list[SvgElement] = []
        while reference:  # a gradient inherits from the one that it references
            gradient = self._resolve_reference(reference)
            self._add_cost(sum(200 + sum(map(len, element.attrib.values())) for element in (gradient, *gradient)))
            attributes = gradient.attrib | attributes
            stops = stops or [child for child in gradient.children if child.tag == "stop"]
            reference = gradient.get("href", "")
        return parse_gradient(attributes, stops, path, self._viewport, is_radial=tag == "radialGradient")


def _compute_style(element: SvgElement, parent_style: _Style) -> _Style:
    own_style = {name: element.attrib[name].strip() for name in _INITIAL_STYLE.keys() & element.attrib}
    if own_style.get("color", "").lower() == "currentcolor":
        del own_style["color"]
    return parent_style | {name: value for name, value in own_style.items() if value not in ("inherit", "")}


def _apply_stop_opacity(node: SvgPath) -> SvgPath | SvgGroup:
    """PDF shadings are opaque, so the stops' opacities become a luminosity mask of the same shape."""
    if all(alpha == 1 for gradient in node["gradients"] if gradient for *_, alpha in gradient["stops"]):
        return node
    gray_gradients: list[SvgGradient | None] = [
        {**gradient, "stops": [[offset, alpha, alpha, alpha, 1] for offset, *_, alpha in gradient["stops"]]}
        if gradient
        else None
        for gradient in node["gradients"]
    ]
    mask = SvgMask(source="Luminosity", children=[{**node, "gradients": gray_gradients, "alpha": [1, 1]}])
    return _create_group([], [node], mask=mask)


def _format_clip_rectangle(x: float, y: float, width: float, height: float) -> str:
    return format_decimals("%s " * 4, (x, y, width, height)) + "re W n "


def _create_group(
    matrices: list[Matrix], children: _Nodes, *, clip: str = "", opacity: float = 1, mask: SvgMask | None = None
) -> SvgGroup:
    a, b, c, d, _, _ = matrix = multiply_transforms(matrices)
    is_visible = opacity > 0 and a * d != b * c
    return SvgGroup(
        kind="group", matrix=matrix, clip=clip, mask=mask, opacity=opacity, children=children if is_visible else []
    )


def _validate_combined_transforms(group: SvgGroup, outer_matrices: list[Matrix]) -> None:
    """Transforms that are each in range may have a product that is not."""
    matrix = multiply_transforms([*outer_matrices, group["matrix"]])
    for child in group["children"] + (group["mask"]["children"] if group["mask"] else []):
        if child["kind"] == "group":
            _validate_combined_transforms(child, [matrix])
