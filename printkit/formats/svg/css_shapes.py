"""Converts CSS basic shapes, such as circle() and polygon(), to paths. Invalid syntax raises ValueError."""

import math
import re
from collections.abc import Sequence

from printkit.core.geometry import Rect
from printkit.formats.svg.paths import PathData, create_rounded_rectangle, parse_path
from printkit.formats.svg.values import compute_normalized_diagonal, parse_svg_length

BASIC_SHAPE = re.compile(r"\b(circle|ellipse|inset|path|polygon|rect|xywh)\(([^()]*)\)")
_POSITION_KEYWORDS = frozendict(left="0%", top="0%", center="50%", right="100%", bottom="100%")
_SIDE_KEYWORDS = frozendict({"closest-side": min, "farthest-side": max})


def parse_position(words: Sequence[str], box: Rect) -> tuple[float, float]:
    """Return the point in `box` that the one or two `words` of a CSS position give. With none, it is the center."""
    x_word, y_word = [*words, "center", "center"][:2]
    if x_word in ("top", "bottom") or y_word in ("left", "right"):
        x_word, y_word = y_word, x_word
    x = parse_svg_length(_POSITION_KEYWORDS.get(x_word, x_word), box.width)
    return box.left + x, box.bottom + parse_svg_length(_POSITION_KEYWORDS.get(y_word, y_word), box.height)


def parse_basic_shape(name: str, arguments: str, box: Rect) -> PathData:
    """Return the path of the CSS function `name` with `arguments`, in the reference `box`, whose y is downward."""
    arguments = re.sub(r"^\s*(?:evenodd|nonzero)\s*,", "", arguments).strip()
    if name == "path":
        return parse_path(arguments.strip("'\"")).transform((1, 0, 0, 1, box.left, box.bottom))
    if name == "polygon":
        points = [value for pair in arguments.split(",") for value in parse_position(pair.split(), box)]
        return PathData("m" + "l" * (len(points) // 2 - 1) + "h", points)
    if name in ("circle", "ellipse"):
        return _parse_ellipse(arguments, box, is_circle=name == "circle")
    return _parse_rectangle(name, arguments, box)


def _parse_ellipse(arguments: str, box: Rect, *, is_circle: bool) -> PathData:
    radius_text, _, position = f" {arguments} ".partition(" at ")
    (x, y), (x_word, y_word) = parse_position(position.split(), box), [*radius_text.split(), *["closest-side"] * 2][:2]

    def parse_radius(word: str, percentage_base: float, *offsets: float) -> float:
        choose = _SIDE_KEYWORDS.get(word)
        return choose(map(math.fabs, offsets)) if choose else parse_svg_length(word, percentage_base)

    x_offsets, y_offsets = (x - box.left, x - box.right), (y - box.bottom, y - box.top)
    if is_circle:
        rx = ry = parse_radius(x_word, compute_normalized_diagonal(*box.size), *x_offsets, *y_offsets)
    else:
        rx, ry = parse_radius(x_word, box.width, *x_offsets), parse_radius(y_word, box.height, *y_offsets)
    return create_rounded_rectangle(x - rx, y - ry, 2 * rx, 2 * ry, rx, ry)


def _parse_rectangle(name: str, arguments: str, box: Rect) -> PathData:
    side_text, _, radius_text = arguments.partition("round")
    words, (width, height) = side_text.split(), box.size
    if name == "xywh":
        left, top, width, height = map(parse_svg_length, words, (width, height) * 2, strict=True)
    else:
        words = [*words, words[1]] if len(words) == 3 else (words * 4)[:4]  # as the margin shorthand repeats them
        edges = ("0%", "100%", "100%", "0%")
        words = [edge if word == "auto" else word for word, edge in zip(words, edges, strict=True)]
        top, right, bottom, left = map(parse_svg_length, words, (height, width) * 2, strict=True)
        width, height = (
            (width - left - right, height - top - bottom) if name == "inset" else (right - left, bottom - top)
        )
    x_word, y_word = (part.strip() or "0" for part in (radius_text.split("/") * 2)[:2])
    rx, ry = parse_svg_length(x_word, box.width), parse_svg_length(y_word, box.height)
    width, height = max(0, width), max(0, height)
    scale = min(1, width / 2 / rx, height / 2 / ry) if rx > 0 and ry > 0 else 0
    return create_rounded_rectangle(box.left + left, box.bottom + top, width, height, rx * scale, ry * scale)
