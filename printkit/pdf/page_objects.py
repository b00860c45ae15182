"""Extracts the geometry of what a PDF page draws, through PDFium: straight lines, boxes and glyphs."""

import math
from collections.abc import Callable, Iterator
from ctypes import addressof, c_double, c_float, c_int
from dataclasses import dataclass, field
from itertools import pairwise
from typing import Any, NamedTuple

import pypdfium2 as pdfium
from pypdfium2 import raw

from printkit.core.geometry import Matrix, Point, Rect, multiply_matrices, transform_point
from printkit.core.units import MM, Size

MIN_BOX_SIDE = 10 * MM
_MAX_LINE_WIDTH = 0.7 * MM
_MIN_LINE_LENGTH = 1 * MM
_AXIS_TOLERANCE = 0.05
_MAX_SEGMENT_COUNT, _MAX_CURVED_SEGMENT_COUNT = 800, 200  # a longer path is artwork
_MAX_CLIP_SEGMENT_COUNT = 40  # a clip path is read again for each object that it clips
_MAX_FORM_DEPTH = 12


class AxisLine(NamedTuple):
    """A horizontal or vertical line at `position`, which runs from `start` to `end`."""

    position: float
    start: float
    end: float


class PageGlyph(NamedTuple):
    """A visible character, its bounding `box`, and its counterclockwise `rotation` to the nearest 90 degrees."""

    character: str
    box: Rect
    rotation: int


@dataclass
class PageObjects:
    """The visible objects of a page of `size`. A box is the clipped bounds of an image, a shape or a clip path."""

    size: Size
    vertical_lines: list[AxisLine] = field(default_factory=list)
    horizontal_lines: list[AxisLine] = field(default_factory=list)
    boxes: list[Rect] = field(default_factory=list)
    small_shapes: list[Rect] = field(default_factory=list)
    text_anchors: list[Point] = field(default_factory=list)  # the start and the middle of each run's baseline
    glyphs: list[PageGlyph] = field(default_factory=list)
    is_flattened: bool = False  # one image covers most of the page


def extract_page_objects(page: pdfium.PdfPage, matrix: Matrix, size: Size) -> PageObjects:
    """Return the objects of `page`, mapped by `matrix` onto a page of `size`."""
    extractor = _ObjectExtractor(size)
    for index in range(raw.FPDFPage_CountObjects(page)):
        extractor.add_object(raw.FPDFPage_GetObject(page, index), matrix, Rect(0, 0, *size), 0)
    text_page = page.get_textpage()
    extractor.add_glyphs(text_page, matrix)
    text_page.close()
    extractor.result.boxes = list(dict.fromkeys(extractor.result.boxes))
    return extractor.result


class _ObjectExtractor:
    def __init__(self, size: Size) -> None:
        self.result = PageObjects(size)
        self._text_styles: dict[int, tuple[Rect, int]] = {}  # the clip and rotation, by the text object's address

    def add_object(self, handle: Any, matrix: Matrix, clip: Rect, depth: int) -> None:
        """Add the object `handle`, whose container has `matrix` and `clip` and is `depth` forms deep."""
        edges = c_float(), c_float(), c_float(), c_float()
        if not raw.FPDFPageObj_GetBounds(handle, *edges):
            return
        bounds = Rect(*(edge.value for edge in edges)).transform(matrix).expand(0.01, 0.01)
        if bounds.intersect(clip).is_empty:
            return
        clip = _intersect_clip_paths(handle, matrix, clip)
        if (visible := bounds.intersect(clip)).is_empty:
            return
        if min(clip.size) >= MIN_BOX_SIDE:
            self.result.boxes.append(clip)
        inner_matrix = multiply_matrices(_get_matrix(handle), matrix)
        match raw.FPDFPageObj_GetType(handle):
            case raw.FPDF_PAGEOBJ_FORM if depth < _MAX_FORM_DEPTH:
                for index in range(raw.FPDFFormObj_CountObjects(handle)):
                    self.add_object(raw.FPDFFormObj_GetObject(handle, index), inner_matrix, clip, depth + 1)
            case raw.FPDF_PAGEOBJ_TEXT:
                self._add_text(handle, inner_matrix, clip, visible)
            case raw.FPDF_PAGEOBJ_PATH:
                self._add_path(handle, inner_matrix, clip, visible)
            case kind:
                self._add_shape(visible)
                covers_page = math.prod(visible.size) > 0.5 * math.prod(self.result.size)
                self.result.is_flattened |= kind == raw.FPDF_PAGEOBJ_IMAGE and covers_page

    def _add_text(self, handle: Any, matrix: Matrix, clip: Rect, bounds: Rect) -> None:
        a, b, _, _, x, y = matrix
        rotation = round(math.degrees(math.atan2(b, a)) / 90) * 90 % 360
        self._text_styles[addressof(handle.contents)] = clip, rotation
        center_x, center_y = bounds.center
        self.result.text_anchors += [(x, y), (x, center_y) if rotation % 180 else (center_x, y)]

    def _add_shape(self, box: Rect) -> None:
        if min(box.size) >= MIN_BOX_SIDE:
            self.result.boxes.append(box)
        elif min(box.size) > _MAX_LINE_WIDTH:
            self.result.small_shapes.append(box)

    def _add_path(self, handle: Any, matrix: Matrix, clip: Rect, bounds: Rect) -> None:
        if min(bounds.size) <= _MAX_LINE_WIDTH and _get_stroke_width(handle, matrix) is None:
            self._add_line(bounds, clip, _MAX_LINE_WIDTH)  # browsers draw a dashed line as one path of rectangles
            return
        segment_count = raw.FPDFPath_CountSegments(handle)
        if segment_count > (_MAX_SEGMENT_COUNT if max(bounds.size) >= MIN_BOX_SIDE else 8):
            self._add_shape(bounds)
            return
        stroke_width = _get_stroke_width(handle, matrix)
        for points, is_straight in _iter_subpaths(raw.FPDFPath_GetPathSegment, handle, segment_count, matrix):
            if not is_straight and segment_count > _MAX_CURVED_SEGMENT_COUNT:
                self._add_shape(bounds)
                return
            box = _get_bounds(points)
            if stroke_width is not None and is_straight and len(points) <= 3 and stroke_width <= _MAX_LINE_WIDTH:
                for start, end in pairwise(points):
                    self._add_line(Rect.from_corners(*start, *end), clip, _AXIS_TOLERANCE)
            elif min(box.size) <= _MAX_LINE_WIDTH:
                self._add_line(box, clip, _MAX_LINE_WIDTH)
            else:  # a thin stroke is a cut line, and a thick one a border
                outset = stroke_width / 2 if stroke_width and stroke_width > _MAX_LINE_WIDTH else 0
                self._add_shape(box.expand(outset, outset).intersect(clip))

    def _add_line(self, box: Rect, clip: Rect, max_width: float) -> None:
        visible, (x, y) = box.intersect(clip), box.center
        if 0 <= visible.width <= box.width <= max_width and visible.height >= _MIN_LINE_LENGTH:
            self.result.vertical_lines.append(AxisLine(x, visible.bottom, visible.top))
        elif 0 <= visible.height <= box.height <= max_width and visible.width >= _MIN_LINE_LENGTH:
            self.result.horizontal_lines.append(AxisLine(y, visible.left, visible.right))

    def add_glyphs(self, text_page: pdfium.PdfTextPage, matrix: Matrix) -> None:
        """Add the characters of `text_page` that are inside their clip paths, mapped by `matrix`."""
        left, right, bottom, top = c_double(), c_double(), c_double(), c_double()
        for index in range(text_page.count_chars()):
            code, handle = raw.FPDFText_GetUnicode(text_page, index), raw.FPDFText_GetTextObject(text_page, index)
            style = self._text_styles.get(addressof(handle.contents)) if handle else None
            character = chr(code) if code < 0xD800 or 0xE000 <= code <= 0x10FFFF else "\ufffd"
            if (
                style
                and not character.isspace()
                and raw.FPDFText_GetCharBox(text_page, index, left, right, bottom, top)
            ):
                clip, rotation = style
                box = Rect(left.value, bottom.value, right.value, top.value).transform(matrix).intersect(clip)
                if not box.is_empty:
                    self.result.glyphs.append(PageGlyph(character, box, rotation))


def _get_matrix(handle: Any) -> Matrix:
    value = raw.FS_MATRIX(1, 0, 0, 1, 0, 0)
    raw.FPDFPageObj_GetMatrix(handle, value)
    return value.a, value.b, value.c, value.d, value.e, value.f


def _get_stroke_width(handle: Any, matrix: Matrix) -> float | None:
    fill_mode, is_stroked, width = c_int(), c_int(), c_float()
    raw.FPDFPath_GetDrawMode(handle, fill_mode, is_stroked)
    raw.FPDFPageObj_GetStrokeWidth(handle, width)
    a, b, *_ = matrix
    return width.value * math.hypot(a, b) if is_stroked.value else None


def _intersect_clip_paths(handle: Any, matrix: Matrix, clip: Rect) -> Rect:
    clip_paths = raw.FPDFPageObj_GetClipPath(handle)
    for path_index in range(raw.FPDFClipPath_CountPaths(clip_paths) if clip_paths else 0):

        def get_segment(paths: Any, index: int, path_index: int = path_index) -> Any:
            return raw.FPDFClipPath_GetPathSegment(paths, path_index, index)

        segment_count = raw.FPDFClipPath_CountPathSegments(clip_paths, path_index)
        if 0 < segment_count <= _MAX_CLIP_SEGMENT_COUNT:
            subpaths = _iter_subpaths(get_segment, clip_paths, segment_count, matrix)
            clip = clip.intersect(_get_bounds([point for points, _ in subpaths for point in points]))
    return clip


def _iter_subpaths(
    get_segment: Callable[[Any, int], Any], handle: Any, segment_count: int, matrix: Matrix
) -> Iterator[tuple[list[Point], bool]]:
    """Yield the points of each subpath, and whether it has no curves."""
    x, y = c_float(), c_float()
    points, is_straight = list[Point](), True
    for index in range(segment_count):
        segment = get_segment(handle, index)
        kind = raw.FPDFPathSegment_GetType(segment)
        if kind == raw.FPDF_SEGMENT_MOVETO and points:
            yield points, is_straight
            points, is_straight = [], True
        raw.FPDFPathSegment_GetPoint(segment, x, y)
        points.append(transform_point(matrix, x.value, y.value))
        is_straight &= kind != raw.FPDF_SEGMENT_BEZIERTO
    if points:
        yield points, is_straight


def _get_bounds(points: list[Point]) -> Rect:
    xs, ys = zip(*points, strict=True)
    return Rect(min(xs), min(ys), max(xs), max(ys))
