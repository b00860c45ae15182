"""Rewrites CSS clips, masks and motion paths as the plain SVG that both renderers support."""

import cmath
import math
import re
from itertools import pairwise

from printkit.core.geometry import Rect
from printkit.formats.svg.bounds import measure_bounds
from printkit.formats.svg.css_shapes import BASIC_SHAPE, parse_basic_shape, parse_position
from printkit.formats.svg.elements import SvgElement, index_by_reference, parse_reference
from printkit.formats.svg.model import SvgError
from printkit.formats.svg.paths import PathData, format_decimals
from printkit.formats.svg.shapes import Viewport, create_shape_path
from printkit.formats.svg.values import parse_svg_length, parse_transform

_MASK_IMAGE = re.compile(r"\s*(?:[\w-]+-gradient\(|url\([^#)]+\))")
_SHAPE_FUNCTION = re.compile(r"\s*(?:[\w-]+-box\s+)?(?!url)[a-z]+\(")
_GRADIENT = re.compile(r"(linear|radial)-gradient\((.*)\)", re.DOTALL)
_ARGUMENT_SEPARATOR = re.compile(r",(?![^(]{0,100}\))")
_COLOR_STOP = re.compile(r"([\w-]+\([^()]*\)|\S+)(.*)", re.DOTALL)
_RADIAL_KEYWORD = re.compile(r"circle|ellipse|closest|farthest|at |[\d.]")
_SIDE_VECTORS = frozendict(left=-1 + 0j, right=1 + 0j, top=-1j, bottom=1j)
_SVG_TEMPLATES = str.maketrans({"m": "M%s %s", "l": "L%s %s", "c": "C" + "%s " * 6, "h": "Z"})
_MAX_EFFECT_COUNT = 2000


def resolve_css_effects(root: SvgElement, viewport: Viewport) -> bool:
    """Replace the CSS shapes, mask images and offset paths under `root`, in `viewport`. Return whether it had any."""
    pending = [(element, name) for element in root.list_subtree() for name in _list_effects(element)]
    if len(pending) > _MAX_EFFECT_COUNT:
        raise SvgError(root.line, f"it has over {_MAX_EFFECT_COUNT:,} CSS clips, masks and paths", "limit-exceeded")
    if not pending:
        return False
    resolver = _EffectResolver(root, viewport)
    methods = {
        "offset-path": resolver.resolve_offset_path,
        "clip-path": resolver.resolve_clip,
        "mask-image": resolver.resolve_mask,
    }
    for element, name in reversed(pending):  # a parent's box depends on its children's positions
        value = element.attrib.pop(name).strip()
        try:
            methods[name](element, value)
        except (ValueError, ArithmeticError) as error:
            raise SvgError(element.line, f"“{name}: {value[:60]}” is not supported, since {error}") from error
    return True


def _list_effects(element: SvgElement) -> list[str]:
    attributes = element.attrib
    if _MASK_IMAGE.match(attributes.get("mask", "")):
        attributes["mask-image"] = attributes.pop("mask")
    names = [name for name in ("offset-path", "mask-image") if attributes.get(name, "none").strip() != "none"]
    return [*names, "clip-path"] if _SHAPE_FUNCTION.match(attributes.get("clip-path", "")) else names


class _EffectResolver:
    def __init__(self, root: SvgElement, viewport: Viewport) -> None:
        self._viewport = viewport
        self._elements_by_reference = index_by_reference(root)
        self._definitions = root.add_child("defs", {})

    def _define_element(self, tag: str, attributes: dict[str, str]) -> tuple[SvgElement, str]:
        """Return a new definition, and the url() that references it."""
        identifier = f"printkit-effect-{len(self._definitions)}"
        return self._definitions.add_child(tag, attributes | {"id": identifier}), f"url(#{identifier})"

    def _measure_reference_box(self, element: SvgElement, keywords: str) -> Rect:
        if "view-box" in keywords or element.parent is None:
            return Rect(0, 0, *self._viewport)
        return measure_bounds(element, self._viewport, includes_stroke="fill-box" not in keywords)

    def resolve_clip(self, element: SvgElement, value: str) -> None:
        """Clip `element` with a <clipPath> for the basic shape `value`."""
        if not (match := BASIC_SHAPE.search(value)):
            raise ValueError("it is not a basic shape with plain lengths")
        path = parse_basic_shape(match[1], match[2], self._measure_reference_box(element, value))
        clip, element.attrib["clip-path"] = self._define_element("clipPath", {})
        data = format_decimals(path.operators.translate(_SVG_TEMPLATES), path.points)
        clip.add_child("path", {"d": data, "clip-rule": "evenodd" if "evenodd" in value else "nonzero"})

    def resolve_mask(self, element: SvgElement, value: str) -> None:
        """Mask `element` with a <mask> for `value`: another mask, a gradient or an image."""
        if value.startswith("url(") and "#" in (target := parse_reference(value)) and not target.startswith("data:"):
            element.set("mask", value)
            return
        box = self._measure_reference_box(element, "")
        region = _format_attributes(x=box.left, y=box.bottom, width=box.width, height=box.height)
        mask_type = "luminance" if element.get("mask-mode") == "luminance" else "alpha"
        attributes = region | {"maskUnits": "userSpaceOnUse", "mask-type": mask_type}
        mask, element.attrib["mask"] = self._define_element("mask", attributes)
        if value.count("gradient(") + value.count("url(") > 1:
            raise ValueError("it has several layers")
        if match := _GRADIENT.fullmatch(value):
            fill_box = self._measure_reference_box(element, "fill-box")
            paint = self._define_gradient(match[1], _ARGUMENT_SEPARATOR.split(match[2]), fill_box)
            mask.add_child("rect", region | {"fill": paint, "stroke": "none"})
        elif value.startswith("url("):
            mask.add_child("image", region | {"href": parse_reference(value), "preserveAspectRatio": _get_fit(element)})
        else:
            raise ValueError("it is not an image, or one linear or radial gradient")

    def _define_gradient(self, kind: str, arguments: list[str], box: Rect) -> str:
        first = arguments[0].strip()
        has_geometry = bool((_RADIAL_KEYWORD if kind == "radial" else re.compile(r"to |[-\d.]")).match(first))
        parse_geometry = _parse_radial_geometry if kind == "radial" else _parse_linear_geometry
        attributes, length = parse_geometry(first if has_geometry else "", box)
        gradient, reference = self._define_element(f"{kind}Gradient", attributes | {"gradientUnits": "userSpaceOnUse"})
        for color, offset in _parse_color_stops(arguments[1:] if has_geometry else arguments, length):
            gradient.add_child("stop", {"offset": str(offset), "stop-color": color})
        return reference

    def resolve_offset_path(self, element: SvgElement, value: str) -> None:
        """Move `element` to its offset-distance along the path `value`."""
        if match := BASIC_SHAPE.search(value):
            path = parse_basic_shape(match[1], match[2], Rect(0, 0, *self._viewport))
        elif (shape := self._elements_by_reference.get(parse_reference(value))) is not None:
            path = create_shape_path(shape, self._viewport)
        else:
            raise ValueError("it is not a shape or a path in the file")
        point, tangent = _locate_on_path(path, element.get("offset-distance", "0"))
        angle = sum(
            {"auto": tangent, "reverse": tangent + 180}[word] if word in ("auto", "reverse") else _parse_angle(word)
            for word in element.get("offset-rotate", "auto").split()
        )
        # The anchor is the transform origin, about which the whole transform is applied later.
        is_view_box = element.get("transform-box", "view-box") == "view-box"
        box = Rect(0, 0, *self._viewport) if is_view_box else measure_bounds(element, self._viewport)
        x, y = parse_position(element.get("transform-origin", "0 0").lower().split(), box)
        motion = format_decimals("translate(%s %s) rotate(%s) ", (point.real - x, point.imag - y, angle))
        element.set("transform", motion + element.get("transform", ""))


def _format_attributes(**values: float) -> dict[str, str]:
    return {name: format_decimals("%s", [value]) for name, value in values.items()}


def _get_fit(element: SvgElement) -> str:
    size = " ".join(element.get("mask-size", "contain").split())
    if size not in (fits := {"contain": "meet", "cover": "slice", "100% 100%": ""}):
        raise ValueError("its mask-size is not contain, cover or 100% 100%")
    alignment = "xMidYMid" if "center" in element.get("mask-position", "") else "xMinYMin"
    return f"{alignment} {fits[size]}" if fits[size] else "none"


def _parse_angle(text: str) -> float:
    ((cosine, sine, *_),) = parse_transform(f"rotate({text})")
    return math.degrees(math.atan2(sine, cosine))


def _parse_linear_geometry(text: str, box: Rect) -> tuple[dict[str, str], float]:
    """Return the attributes of the gradient line, and its length."""
    if text.startswith("to "):  # towards a corner, the line is perpendicular to the other diagonal
        side = sum(_SIDE_VECTORS.get(word, 0j) for word in text.split())
        direction = complex(side.real * box.height, side.imag * box.width)
        direction /= abs(direction)
    else:
        direction = cmath.rect(1, math.radians((_parse_angle(text) if text else 180) - 90))
    length = abs(box.width * direction.real) + abs(box.height * direction.imag)
    start, end = (complex(*box.center) + sign * direction * length / 2 for sign in (-1, 1))
    return _format_attributes(x1=start.real, y1=start.imag, x2=end.real, y2=end.imag), length


def _parse_radial_geometry(text: str, box: Rect) -> tuple[dict[str, str], float]:
    """Return the attributes of the gradient's ellipse, and its horizontal radius."""
    shape, _, position = f" {text} ".partition(" at ")
    x, y = parse_position(position.split(), box)
    choose = min if "closest" in shape else max
    rx, ry = choose(abs(x - box.left), abs(x - box.right)), choose(abs(y - box.bottom), abs(y - box.top))
    if lengths := [word for word in shape.split() if not word[0].isalpha()]:
        rx, ry = parse_svg_length(lengths[0], box.width), parse_svg_length(lengths[-1], box.height)
    elif "circle" in shape:
        rx = ry = choose(rx, ry) if "side" in shape else math.hypot(rx, ry)
    elif "side" not in shape:
        rx, ry = rx * math.sqrt(2), ry * math.sqrt(2)
    transform = format_decimals("translate(%s %s) scale(%s %s)", (x, y, rx, ry))
    return {"cx": "0", "cy": "0", "r": "1", "gradientTransform": transform}, rx


def _parse_color_stops(arguments: list[str], length: float) -> list[tuple[str, float]]:
    """Stops without a position are spaced evenly between their neighbours."""
    colors: list[str] = []
    positions: dict[int, float] = {}
    for match in filter(None, (_COLOR_STOP.fullmatch(argument.strip()) for argument in arguments)):
        for word in match[2].split() or [""]:
            if word:
                positions[len(colors)] = parse_svg_length(word, length) / length
            colors.append(match[1])
    positions = {0: 0.0, len(colors) - 1: 1.0} | positions
    for (first, start), (last, end) in pairwise(sorted(positions.items())):
        positions |= {index: start + (end - start) * (index - first) / (last - first) for index in range(first, last)}
    return [(color, positions[index]) for index, color in enumerate(colors)]


def _locate_on_path(path: PathData, distance_text: str) -> tuple[complex, float]:
    """Return the point at `distance_text` along `path`, and the direction there in degrees."""
    segments = [(start, end) for points in path.sample_subpaths(64) for start, end in pairwise(points) if start != end]
    if not segments:
        raise ValueError("the path is empty")
    length = sum(abs(end - start) for start, end in segments)
    distance = parse_svg_length(distance_text, length)
    distance = distance % length if path.operators.endswith("h") else max(0, distance)
    for start, end in segments:
        if distance <= abs(end - start):
            end_point = start + (end - start) * distance / abs(end - start)
            return end_point, math.degrees(cmath.phase(end - start))
        distance -= abs(end - start)
    return end, math.degrees(cmath.phase(end - start))
