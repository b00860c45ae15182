"""Draws line, polygon and ink annotations, which PDFium omits or clips to their declared rectangle."""

from io import BytesIO
from itertools import batched
from typing import Any

from pypdf.generic import DecodedStreamObject

from printkit.core.geometry import Rect
from printkit.formats.pdf_objects import get_entry, get_numbers, resolve_numbers, resolve_object
from printkit.imposition.placement.annotation_entries import AnnotationAppearance
from printkit.pdf.streaming_writer import encode_numbers

_POINT_KEYS = frozendict({"/Line": "/L", "/PolyLine": "/Vertices", "/Polygon": "/Vertices", "/Ink": "/InkList"})
# By the number of colour components.
_STROKE_OPERATORS = frozendict({1: b"G", 3: b"RG", 4: b"K"})
_FILL_OPERATORS = frozendict({1: b"g", 3: b"rg", 4: b"k"})
_MITER_LIMIT = 10  # PDF's default: a corner extends at most this many half line widths

type _Subpath = list[tuple[float, ...]]


def is_path_annotation(annotation: Any) -> bool:
    """Return whether `create_path_appearance` can draw `annotation`."""
    return get_entry(annotation, "/Subtype") in _POINT_KEYS


def create_path_appearance(annotation: Any) -> AnnotationAppearance:
    """Return an appearance for `annotation` that covers all its points, even those outside its /Rect."""
    subpaths = _read_subpaths(annotation)
    if not subpaths:
        return AnnotationAppearance(None, None)
    line_width, dash_array = _read_border_style(annotation)
    stroke_color = _encode_color(get_numbers(annotation, "/C") if "/C" in annotation else [0], _STROKE_OPERATORS)
    fill_color = _encode_color(get_numbers(annotation, "/IC"), _FILL_OPERATORS)
    paint_operator = b"S" if get_entry(annotation, "/Subtype") != "/Polygon" else b"b" if fill_color else b"s"
    path = b"".join(
        b"%b %b " % (encode_numbers(*point), b"l" if index else b"m")
        for subpath in subpaths
        for index, point in enumerate(subpath)
    )
    padding = 1 + abs(line_width) * _MITER_LIMIT / 2
    bounds = Rect.from_union(Rect(x, y, x, y) for subpath in subpaths for x, y in subpath).expand(padding, padding)
    opacity = encode_numbers(float(get_entry(annotation, "/CA", 1)))
    resources = b"<</ExtGState<</G<</CA %b/ca %b>>>>>>" % (opacity, opacity)
    entries = b"<</BBox[%b]/Resources%b>> " % (encode_numbers(*bounds), resources)
    style = b"/G gs %b w[%b]0 d " % (encode_numbers(line_width), encode_numbers(*dash_array))
    stream = DecodedStreamObject()
    stream.update(DecodedStreamObject.read_from_stream(BytesIO(entries), None))
    stream.set_data(style + stroke_color + fill_color + path + paint_operator)
    return AnnotationAppearance(stream, bounds)


def _read_subpaths(annotation: Any) -> list[_Subpath]:
    subtype = get_entry(annotation, "/Subtype")
    value = get_entry(annotation, _POINT_KEYS[subtype], [])
    arrays = [resolve_numbers(resolve_object(item)) for item in (value if subtype == "/Ink" else [value])]
    return [list(batched(array[: len(array) // 2 * 2], 2, strict=True)) for array in arrays if len(array) >= 2]


def _read_border_style(annotation: Any) -> tuple[float, list[float]]:
    """Return the line width and the dash array, from /BS or else the older /Border."""
    style, border = get_entry(annotation, "/BS"), get_entry(annotation, "/Border", [])
    if style is None and len(border) >= 3:
        dash_array = resolve_numbers(resolve_object(border[3])) if len(border) > 3 else []
        return float(resolve_object(border[2]) or 0), dash_array
    dash_array = (get_numbers(style, "/D") or [3]) if get_entry(style, "/S") == "/D" else []
    return float(get_entry(style, "/W", 1)), dash_array


def _encode_color(components: list[float], operators: frozendict[int, bytes]) -> bytes:
    operator = operators.get(len(components))
    return b"%b %b " % (encode_numbers(*components), operator) if operator else b""
