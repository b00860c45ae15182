"""Loads SVG markup as a styled tree, and rewrites features into forms that both renderers support."""

import math
from contextlib import suppress
from itertools import pairwise

from printkit.core.geometry import Rect
from printkit.formats.svg.bounds import measure_bounds
from printkit.formats.svg.css import StyleSheetReader, apply_styles
from printkit.formats.svg.css_effects import resolve_css_effects
from printkit.formats.svg.css_shapes import parse_position
from printkit.formats.svg.elements import FOREIGN_TAG, SvgElement, parse_markup, validate_expanded_size
from printkit.formats.svg.model import SvgError
from printkit.formats.svg.paths import format_decimals, parse_numbers
from printkit.formats.svg.shapes import SHAPE_TAGS, Viewport, create_shape_path, fit_view_box, parse_lengths
from printkit.formats.svg.values import (
    compute_natural_size,
    multiply_transforms,
    parse_svg_length,
    parse_transform,
    parse_view_box,
)

_UNRENDERED_TAGS = frozenset((FOREIGN_TAG, "style", "script", "metadata", "title", "desc"))
_DEFAULT_SIZE = (300, 150)  # pixels, as in a browser
_TRANSFORM_PROPERTIES = ("translate", "rotate", "scale")


def load_document(content: bytes, read_style_sheet: StyleSheetReader, *, needs_size: bool = True) -> SvgElement:
    """Return the root of `content`, with its width and height in pixels. `read_style_sheet` loads an @import.

    Unless it `needs_size`, as a file of definitions does not, a missing size is not an error.
    """
    root = parse_markup(content)
    apply_styles(root, read_style_sheet)
    _remove_unrendered_elements(root)
    validate_expanded_size(root)
    width, height = _find_size(root, needs_size)
    root.attrib.update(x="0", y="0", width=str(width), height=str(height))
    *_, box_width, box_height = parse_view_box(root.attrib) or (width, height)
    if resolve_css_effects(root, (box_width, box_height)):
        validate_expanded_size(root)
    for element in root.list_subtree():
        with suppress(ValueError, ArithmeticError):  # a browser ignores an invalid value
            _resolve_css_transform(element, (box_width, box_height))
            _resolve_stroke_units(element, (box_width, box_height))
    return root


def _find_size(root: SvgElement, needs_size: bool) -> Viewport:
    """A browser shows an SVG without a size in its whole window, so that gets the extent of its shapes."""
    try:
        return compute_natural_size(root)
    except ValueError as error:
        with suppress(ValueError, ArithmeticError):
            left, top, right, bottom = measure_bounds(root, (0, 0))
            root.attrib.update(width=str(right + max(left, 0)), height=str(bottom + max(top, 0)))
            return compute_natural_size(root)
        if not needs_size:
            return _DEFAULT_SIZE
        raise SvgError(root.line, str(error)) from error


def _remove_unrendered_elements(element: SvgElement) -> None:
    children = element.children
    if element.tag == "switch":
        # Editors offer their private data or HTML first, and then a fallback in plain SVG.
        choices = [child for child in children if child.tag not in _UNRENDERED_TAGS and _is_applicable(child)]
        element.tag, element[:] = "g", sorted(choices, key=lambda child: child.tag == "foreignObject")[:1]
    elif not _UNRENDERED_TAGS.isdisjoint(child.tag for child in children):
        kept_children: list[SvgElement] = []
        for child in children:
            if child.tag not in _UNRENDERED_TAGS:
                kept_children.append(child)
            elif kept_children:
                kept_children[-1].tail = (kept_children[-1].tail or "") + (child.tail or "")
            else:
                element.text = (element.text or "") + (child.tail or "")
        element[:] = kept_children
    for child in element.children:
        _remove_unrendered_elements(child)


def _is_applicable(choice: SvgElement) -> bool:
    languages = [language.strip().partition("-")[0] for language in choice.get("systemLanguage", "en").split(",")]
    return "requiredExtensions" not in choice.attrib and "en" in languages


def _resolve_css_transform(element: SvgElement, viewport: Viewport) -> None:
    """Fold the individual transform properties, the origin and CSS units into a plain matrix."""
    attributes = element.attrib
    has_own_meanings = element.tag in ("text", "tspan", "feDisplacementMap")  # for “rotate” and “scale”
    names = () if has_own_meanings else _TRANSFORM_PROPERTIES
    functions = [f"{name}({value})" for name in names if (value := attributes.pop(name, "none")) != "none"]
    transform = " ".join([*functions, attributes.get("transform", "").replace("none", "")])
    origin, box_name = attributes.pop("transform-origin", "0 0"), attributes.pop("transform-box", "view-box")
    uses_css_syntax = any(token in transform for token in ("px", "deg", "rad", "turn", "X(", "Y("))
    if not transform.strip() or not (functions or uses_css_syntax or origin != "0 0" or box_name != "view-box"):
        return
    box = Rect(0, 0, *viewport) if box_name == "view-box" else measure_bounds(element, viewport)
    x, y = parse_position(origin.lower().split(), box)
    matrix = multiply_transforms(parse_transform(f"translate({x} {y}) {transform} translate({-x} {-y})"))
    attributes["transform"] = format_decimals(f"matrix({'%s ' * 6})", matrix)


def _resolve_stroke_units(element: SvgElement, viewport: Viewport) -> None:
    """Convert a non-scaling stroke's lengths, and dashes relative to “pathLength”, to user units."""
    if element.tag not in SHAPE_TAGS:
        return
    dash_scale = 1.0
    if element.attrib.pop("vector-effect", "none") == "non-scaling-stroke":
        dash_scale = 1 / _measure_scale(element, viewport)
        stroke_width = parse_svg_length(element.get_inherited("stroke-width", "1"), 0)
        element.set("stroke-width", str(stroke_width * dash_scale))
    if "pathLength" in element.attrib:
        points = create_shape_path(element, viewport).sample_subpaths()
        length = sum(abs(end - start) for subpath in points for start, end in pairwise(subpath))
        dash_scale = length / float(element.attrib.pop("pathLength"))
    if dash_scale != 1:
        for name in ("stroke-dasharray", "stroke-dashoffset"):
            if lengths := parse_numbers(element.get_inherited(name, "")):
                element.set(name, " ".join(str(length * dash_scale) for length in lengths))


def _measure_scale(element: SvgElement, viewport: Viewport) -> float:
    """Return the mean scale from the user units of `element` to pixels."""
    matrices = []
    for ancestor in reversed(element.list_lineage()):
        matrices += parse_transform(ancestor.get("transform", ""))
        if view_box := parse_view_box(ancestor.attrib):
            width, height = parse_lengths(
                {"width": "100%", "height": "100%"} | ancestor.attrib, viewport, "width", "height"
            )
            matrices.append(fit_view_box(view_box, (width, height), ancestor.get("preserveAspectRatio", "")))
    a, b, c, d, _, _ = multiply_transforms(matrices)
    return math.sqrt(abs(a * d - b * c))
