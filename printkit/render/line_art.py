"""Converts images to line art, for the ink-saver edition."""

import math
import re
from collections.abc import Callable, Iterator

lazy from PIL import Image, ImageChops

from printkit.core.geometry import IDENTITY, Matrix, multiply_matrices
from printkit.display.paints import BLACK, WHITE, Color, blend_colors, compute_luma
from printkit.render.colors import get_svg_color
from printkit.render.ink_saving import (
    MAX_SOLID_WIDTH,
    NEAR_WHITE_LUMA,
    OUTLINE_WIDTH,
    InkSavingRecolorer,
    Polygon,
    convert_to_polygons,
    reduce_line_width,
)
lazy from printkit.formats.svg.model import SvgGroup, SvgPaint, SvgPath

_MIN_TINT_LUMA = 0.4
_NOISE_LEVEL = 12
_SEGMENT_PATTERN = re.compile(r"([^mlch]*)([mlch])")


def convert_drawing_to_line_art(root: SvgGroup, scale: float) -> SvgGroup:
    """Return the drawing `root` as line art, for printing at `scale` times its own size.

    A drawing made mostly of strokes loses its tints. One made of flat colours has each of them outlined.
    """
    stroked_size = tinted_size = 0
    for path in _iter_paths(root):
        if path["stroke"] and compute_luma(get_svg_color(path["stroke"])) < _MIN_TINT_LUMA:
            stroked_size += len(path["path"])
        elif path["fill"] and compute_luma(get_svg_color(path["fill"])) >= _MIN_TINT_LUMA:
            tinted_size += len(path["path"])
    recolorer = InkSavingRecolorer(_MIN_TINT_LUMA if 2 * stroked_size > tinted_size else NEAR_WHITE_LUMA)
    return _convert_group(root, (scale, 0, 0, scale, 0, 0), recolorer)


def _iter_paths(group: SvgGroup) -> Iterator[SvgPath]:
    for child in group["children"]:
        yield from [child] if child["kind"] == "path" else _iter_paths(child)


def _convert_group(group: SvgGroup, outer: Matrix, recolorer: InkSavingRecolorer) -> SvgGroup:
    matrix = multiply_matrices(group["matrix"], outer)
    children: list[SvgPath | SvgGroup] = [
        _convert_path(child, matrix, recolorer) if child["kind"] == "path" else _convert_group(child, matrix, recolorer)
        for child in group["children"]
    ]
    converted: SvgGroup = {**group, "children": children}
    # A clipped or masked fill loses that edge along with its colour.
    clip_paths = [_create_outline(path) for path in re.split(r"W\*? n ", group["clip"]) if "m" in path]
    edges = _outline_edges([*clip_paths, *(group["mask"]["children"] if group["mask"] else ())], matrix, recolorer)
    if not edges:
        return converted
    return {**group, "clip": "", "mask": None, "children": [{**converted, "matrix": IDENTITY, "opacity": 1}, *edges]}


def _outline_edges(
    nodes: list[SvgPath | SvgGroup], matrix: Matrix, recolorer: InkSavingRecolorer
) -> list[SvgPath | SvgGroup]:
    """Return the outlines of those `nodes` that start on an outlined fill."""
    edges: list[SvgPath | SvgGroup] = []
    for node in nodes:
        if node["kind"] == "path":
            ((start,),) = _parse_polygons(_get_first_segment(node["path"]), matrix)
            if recolorer.find_backdrop(start) == "outlined":
                edges.append({**_create_outline(node["path"]), "stroke_width": OUTLINE_WIDTH / _get_scale(matrix)})
        elif children := _outline_edges(node["children"], multiply_matrices(node["matrix"], matrix), recolorer):
            edges.append({**node, "clip": "", "mask": None, "children": children})
    return edges


def _create_outline(path: str) -> SvgPath:
    return {
        "kind": "path",
        "path": path,
        "fill": None,
        "stroke": "current",
        "gradients": [None, None],
        "alpha": [1, 1],
        "even_odd": False,
        "stroke_width": 0,
        "stroke_operators": "1 j ",
    }


def _get_first_segment(path: str) -> str:
    return path.partition("m")[0] + "m"


def _parse_polygons(path: str, matrix: Matrix) -> list[Polygon]:
    segments = [(operator, [*map(float, operands.split())]) for operands, operator in _SEGMENT_PATTERN.findall(path)]
    return convert_to_polygons(segments, matrix)


def _get_scale(matrix: Matrix) -> float:
    a, b, c, d, _, _ = matrix
    return math.sqrt(abs(a * d - b * c)) or 1


def _convert_path(path: SvgPath, matrix: Matrix, recolorer: InkSavingRecolorer) -> SvgPath:
    fill_alpha, stroke_alpha = path["alpha"]
    fill = blend_colors(get_svg_color(path["fill"]), WHITE, fill_alpha) if path["fill"] and fill_alpha else None
    stroke = get_svg_color(path["stroke"]) if path["stroke"] and stroke_alpha else None
    polygons = _parse_polygons(path["path"] if fill else _get_first_segment(path["path"]), matrix)
    fill, stroke, is_outlined = recolorer.recolor_paint(polygons, fill, stroke)
    if fill == WHITE and fill_alpha < 1:  # only an opaque fill hid what is behind it
        fill = None
    scale = _get_scale(matrix)
    converted: SvgPath = {**_create_outline(path["path"]), "fill": _create_paint(fill), "even_odd": path["even_odd"]}
    if is_outlined:
        return {**converted, "stroke_width": OUTLINE_WIDTH / scale}
    width = reduce_line_width(path["stroke_width"] * scale) / scale if stroke == BLACK else path["stroke_width"]
    operators = path["stroke_operators"]
    return {**converted, "stroke": _create_paint(stroke), "stroke_width": width, "stroke_operators": operators}


def _create_paint(color: Color | None) -> SvgPaint:
    return "current" if color == BLACK else color and [*color]


def convert_raster_to_line_art(gray: Image.Image, alpha: Image.Image | None, ppi: float) -> Image.Image:
    """Return `gray`, with `alpha`, as line art at `ppi`: narrow dark marks stay, and broad ones leave their edges."""
    solid_radius, edge_radius = (max(1, round(width * ppi / 72)) for width in (MAX_SOLID_WIDTH / 2, OUTLINE_WIDTH))
    if alpha:
        gray = Image.composite(gray, Image.new("L", gray.size, 255), alpha)
    closed = _dilate_image(_dilate_image(gray, solid_radius, ImageChops.lighter), solid_radius, ImageChops.darker)
    ink = ImageChops.subtract(_dilate_image(closed, edge_radius, ImageChops.lighter), gray)
    if alpha:  # so that a white shape on a transparent background is visible
        ink = ImageChops.lighter(ink, ImageChops.subtract(alpha, _dilate_image(alpha, edge_radius, ImageChops.darker)))
    return ink.point(lambda level: 255 - min(255, max(0, (level - _NOISE_LEVEL) * 3 // 2)))


def _dilate_image(
    image: Image.Image, radius: int, combine: Callable[[Image.Image, Image.Image], Image.Image]
) -> Image.Image:
    """Return `combine` of all pixels within `radius` of each. Pillow's rank filters are quadratic in `radius`."""
    covered_radius = 0
    while step := min(covered_radius + 1, radius - covered_radius):
        for offset in ((step, 0), (-step, 0), (0, step), (0, -step)):
            shifted = image.copy()
            shifted.paste(image, offset)
            image = combine(image, shifted)
        covered_radius += step
    return image
