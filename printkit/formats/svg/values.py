"""Parses SVG lengths, colours, transforms, strokes and gradients. An invalid or unsupported value raises ValueError."""

import math
import re
from collections.abc import Mapping
from typing import Any

lazy from tinycss2.color4 import parse_color as parse_css_color

from printkit.core.geometry import IDENTITY, Matrix, multiply_matrices
from printkit.formats.svg.elements import SvgElement
from printkit.formats.svg.model import SvgGradient, SvgPaint
from printkit.formats.svg.paths import NUMBER, PathData, format_decimals, parse_numbers, validate_magnitude
from printkit.runtime.session import cache_in_session

_PIXELS_PER_UNIT = {
    **{"": 1, "px": 1, "pt": 4 / 3, "pc": 16, "mm": 96 / 25.4, "cm": 96 / 2.54, "in": 96},
    **{"em": 16, "rem": 16, "ex": 8},
}
_XYZ_TO_LINEAR_SRGB = {
    "xyz-d65": ((3.2410, -1.5374, -0.4986), (-0.9692, 1.8760, 0.0416), (0.0556, -0.2040, 1.0570)),
    "xyz-d50": ((3.1339, -1.6169, -0.4906), (-0.9788, 1.9161, 0.0335), (0.0719, -0.2290, 1.4052)),
}
_DEGREES_PER_UNIT = {"grad": 0.9, "rad": 180 / math.pi, "turn": 360}
_LENGTH = re.compile(rf"({NUMBER})\s*(%|{'|'.join(_PIXELS_PER_UNIT)})")
_TRANSFORM_FUNCTION = re.compile(r"[\s,]*+([a-zA-Z]++)\s*\(([^()%]*)\)\s*")


def parse_svg_length(text: str, percentage_base: float) -> float:
    """Return the length `text` in pixels. A percentage is of `percentage_base`."""
    match = _LENGTH.fullmatch(text.strip().lower()) if len(text) < 60 else None
    if not match:
        raise ValueError(f"“{text[:30]}” is not a length")
    number, unit = match.groups()
    return validate_magnitude(float(number) * (percentage_base / 100 if unit == "%" else _PIXELS_PER_UNIT[unit]))


def parse_fraction(text: str) -> float:
    """Return the number or percentage `text`, clamped between 0 and 1."""
    return min(1.0, max(0.0, parse_svg_length(text, 1)))


def compute_normalized_diagonal(width: float, height: float) -> float:
    """Return the percentage base of a length without a direction, in a viewport of `width` by `height`."""
    return math.hypot(width, height) / math.sqrt(2)


def parse_view_box(attributes: Mapping[str, str]) -> tuple[float, float, float, float] | None:
    """Return the x, y, width and height of the viewBox in `attributes`, or None if it has no valid one."""
    match parse_numbers(attributes.get("viewBox", "")):
        case [x, y, width, height] if width > 0 and height > 0:
            return x, y, width, height
    return None


def compute_natural_size(root: SvgElement) -> tuple[float, float]:
    """Return the width and height of the <svg> element `root` in pixels."""
    width, height = (parse_svg_length(root.get(name, "0").replace("auto", "0"), 0) for name in ("width", "height"))
    if view_box := parse_view_box(root.attrib):
        _, _, box_width, box_height = view_box
        width = width or (height * box_width / box_height if height else box_width)
        height = height or width * box_height / box_width
    if not (1e-3 < width < 1e7 and 1e-3 < height < 1e7):
        raise ValueError("it has no viewBox, nor a usable width and height")
    return width, height


def multiply_transforms(matrices: list[Matrix]) -> Matrix:
    """Return the product of `matrices`, which are listed outermost first."""
    product = IDENTITY
    for matrix in matrices:
        product = multiply_matrices(matrix, product)
    for coefficient in product:
        validate_magnitude(coefficient)
    return product


def parse_transform(text: str) -> list[Matrix]:
    """Return the matrices of the SVG or CSS transform list `text`, outermost first."""
    matrices, text = [], text.strip()
    position = len(text) if text == "none" else 0
    while position < len(text):
        if not (match := _TRANSFORM_FUNCTION.match(text, position)):
            raise ValueError(f"“{text[:40]}” is not a transform")
        position = match.end()
        name, arguments = match.groups()
        scale = next((degrees for unit, degrees in _DEGREES_PER_UNIT.items() if unit in arguments), 1)
        matrices.append(_create_transform(name.lower(), [scale * value for value in parse_numbers(arguments)]))
    return matrices


def _create_transform(name: str, arguments: list[float]) -> Matrix:
    match name, arguments:
        case "matrix", [a, b, c, d, e, f]:
            return a, b, c, d, e, f
        case "translate" | "translatex", [x, *rest]:
            return 1, 0, 0, 1, x, rest[0] if rest else 0
        case "translatey", [y]:
            return 1, 0, 0, 1, 0, y
        case "scale", [x, *rest]:
            return x, 0, 0, rest[0] if rest else x, 0, 0
        case "scalex", [x]:
            return x, 0, 0, 1, 0, 0
        case "scaley", [y]:
            return 1, 0, 0, y, 0, 0
        case "rotate", [degrees, *center] if len(center) in (0, 2):
            x, y = center or (0, 0)
            cos, sin = math.cos(math.radians(degrees)), math.sin(math.radians(degrees))
            return cos, sin, -sin, cos, x - cos * x + sin * y, y - sin * x - cos * y
        case "skewx", [degrees]:
            return 1, 0, math.tan(math.radians(degrees)), 1, 0, 0
        case "skewy", [degrees]:
            return 1, math.tan(math.radians(degrees)), 0, 1, 0, 0
    raise ValueError(f"“{name[:40]}” with {len(arguments)} arguments is not a transform")


def format_stroke_operators(style: Mapping[str, str], percentage_base: float) -> str:
    """Return the PDF operators for the caps, joins and dashes in `style`. A percentage is of `percentage_base`."""
    cap = {"round": 1, "square": 2}.get(style["stroke-linecap"], 0)
    join = {"round": 1, "bevel": 2}.get(style["stroke-linejoin"], 0)
    operators = format_decimals(f"{cap} J {join} j %s M ", (max(1, parse_svg_length(style["stroke-miterlimit"], 1)),))
    dash_texts = style["stroke-dasharray"].replace(",", " ").split()
    dashes = [abs(parse_svg_length(text, percentage_base)) for text in dash_texts if text != "none"]
    if not any(dashes):
        return operators
    phase = parse_svg_length(style["stroke-dashoffset"], percentage_base) % (2 * sum(dashes))
    return operators + format_decimals(f"[{'%s ' * len(dashes)}] %s d ", (*dashes, phase))


@cache_in_session(max_entries=1024)
def parse_paint(text: str) -> tuple[SvgPaint, float]:
    """Return the paint and opacity of the CSS colour `text`."""
    text = re.sub(r" (?:icc-color|device-cmyk)\(.*", "", text.lower()).strip()  # the sRGB fallback comes first
    if text in ("none", "transparent", ""):
        return None, 1
    if text == "currentcolor":
        return "current", 1
    color = parse_css_color(text) if len(text) < 200 else None
    if color is None:
        raise ValueError(f"“{text[:30]}” is not a colour")
    return [min(1.0, max(0.0, channel)) for channel in _convert_to_srgb(color)], color.alpha


def _convert_to_srgb(color: Any) -> list[float]:
    """tinycss2 converts Lab colours only as far as XYZ. A wide-gamut RGB colour is taken as sRGB."""
    if color.space in ("hsl", "hwb"):
        color = color.to("srgb")
    elif color.space in ("lab", "lch", "oklab", "oklch"):
        color = color.to("xyz-d65" if color.space.startswith("ok") else "xyz-d50")
    channels = [channel or 0.0 for channel in color.coordinates]
    if not (matrix := _XYZ_TO_LINEAR_SRGB.get(color.space)):
        return channels
    levels = (math.sumprod(row, channels) for row in matrix)
    return [12.92 * level if level <= 0.0031308 else 1.055 * level ** (1 / 2.4) - 0.055 for level in levels]


def _parse_stops(stops: list[SvgElement]) -> list[list[float]]:
    parsed_stops, offset = [], 0.0
    for stop in stops:
        offset = max(offset, parse_fraction(stop.get("offset", "0")))
        color, alpha = parse_paint(stop.get("stop-color", "#000"))
        if color == "current":
            raise ValueError("a gradient stop is “currentColor”")
        alpha *= parse_fraction(stop.get("stop-opacity", "1")) if color else 0
        parsed_stops.append([offset, *(color or (0, 0, 0)), alpha])
    return parsed_stops


def parse_gradient(
    attributes: dict[str, str],
    stops: list[SvgElement],
    path: PathData,
    viewport: tuple[float, float],
    *,
    is_radial: bool,
) -> SvgGradient | None:
    """Return the gradient with `attributes` and `stops` that paints `path` in `viewport`, or None without stops."""
    if not (parsed_stops := _parse_stops(stops)):
        return None
    if attributes.get("spreadMethod", "pad") != "pad":
        raise ValueError("a gradient repeats")
    matrices = parse_transform(attributes.get("gradientTransform", ""))
    width, height = viewport
    if attributes.get("gradientUnits") != "userSpaceOnUse":
        left, top, right, bottom = path.compute_bounds()
        matrices.insert(0, (right - left or 1, 0, 0, bottom - top or 1, left, top))
        width = height = 1
    attributes = {"x2": "100%", "cx": "50%", "cy": "50%", "r": "50%"} | attributes
    attributes = {"fx": attributes["cx"], "fy": attributes["cy"]} | attributes
    diagonal = compute_normalized_diagonal(width, height)
    coordinates = [
        parse_svg_length(attributes.get(name, "0"), width if "x" in name else height if "y" in name else diagonal)
        for name in (("fx", "fy", "fr", "cx", "cy", "r") if is_radial else ("x1", "y1", "x2", "y2"))
    ]
    if coordinates[:2] == coordinates[2:] or (is_radial and coordinates[-1] <= 0):  # zero length paints the last stop
        parsed_stops, coordinates = parsed_stops[-1:], [0, 0, 1, 0]
    (_, *first_color), (_, *last_color) = parsed_stops[0], parsed_stops[-1]
    padded_stops = [[0, *first_color], *parsed_stops, [1, *last_color]]
    return SvgGradient(matrix=multiply_transforms(matrices), coordinates=coordinates, stops=padded_stops)
