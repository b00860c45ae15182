"""Lays out a float, and computes the width that it takes from each line beside it."""

import math
from typing import NamedTuple

from printkit.core.geometry import IDENTITY, Matrix, transform_point
from printkit.display.items import GroupItem, ImageItem, iter_leaf_items
from printkit.layout.elements.image import FIT, OVERHANG_KEY, WRAP
from printkit.layout.node import LayoutNode
from printkit.text.composer import NO_EXCLUSION, Exclusion
lazy from printkit.formats.image_analysis import measure_silhouette

DEFAULT_FLOAT_FRACTION = 0.4  # of the column's width
_MIN_WRAP_EMS = 7  # the width of text beside a float


class _ContourRow(NamedTuple):
    top: float
    bottom: float
    inset: float  # from the edge of the column that the float touches


class FloatBox(NamedTuple):
    """A float, positioned in its column."""

    group: GroupItem
    is_left: bool
    width: float  # that it takes from the column
    margin: float
    depth: float  # of the lines that it shortens
    contour: tuple[_ContourRow, ...] = ()  # of a cut-out image

    def _orient_inset(self, inset: float) -> tuple[float, float]:
        return (inset, 0.0) if self.is_left else (0.0, inset)

    @property
    def exclusion(self) -> Exclusion:
        """The width that the whole box takes."""
        return Exclusion(*self._orient_inset(self.width + self.margin))

    def compute_line_exclusion(self, top: float, line_height: float, line_count: int) -> Exclusion:
        """Return the exclusion for `line_count` lines of `line_height`, starting `top` below the float's position."""
        if line_count <= 0:
            return NO_EXCLUSION
        exclusion = self.exclusion._replace(line_count=line_count)
        if not self.contour:
            return exclusion
        tops = (top + index * line_height for index in range(line_count))
        insets = (self._measure_inset(y - self.margin / 2, y + line_height + self.margin / 2) for y in tops)
        return exclusion._replace(line_insets=tuple(map(self._orient_inset, insets)))

    def _measure_inset(self, top: float, bottom: float) -> float:
        insets = [row.inset for row in self.contour if row.bottom > top and row.top < bottom and row.inset > 0]
        return max(insets) + self.margin if insets else 0.0


def layout_float(node: LayoutNode, column_width: float) -> FloatBox | None:
    """Return `node` floated in `column_width`, or None if that would leave too little width for text."""
    font_size, overhang = node.style.font_size, node.options.get(OVERHANG_KEY, 0.0)
    width, margin = node.resolve_length("width", column_width, DEFAULT_FLOAT_FRACTION * column_width), 0.7 * font_size
    if column_width - width - margin < _MIN_WRAP_EMS * font_size:
        return None
    frame = node.layout_frame(width + overhang, node.resolve_size("height", None))
    is_left = node.options["float"] == "left"
    group = frame.to_group(-overhang if is_left else column_width - width, 0.35 * font_size)
    box = FloatBox(group, is_left, width, margin, frame.height + margin)
    return box._replace(contour=_trace_contour(node, box, column_width)) if _may_be_cut_out(node) else box


def _may_be_cut_out(node: LayoutNode) -> bool:
    has_box = "fill" in node.options or "border" in node.options or node.get_option(FIT) == "cover"
    return node.kind == "image" and node.get_option(WRAP) == "contour" and not has_box


def _find_image(group: GroupItem) -> tuple[ImageItem | None, Matrix]:
    images = ((item, matrix) for item, matrix, _ in iter_leaf_items([group]) if isinstance(item, ImageItem))
    return next(images, (None, IDENTITY))


def _trace_contour(node: LayoutNode, box: FloatBox, column_width: float) -> tuple[_ContourRow, ...]:
    item, matrix = _find_image(box.group)
    if not item or not (silhouette := measure_silhouette(item.image)):
        return ()
    row_height, rows = item.height / len(silhouette), []
    for index, edges in enumerate(silhouette):
        left, right = edges or (0.0, 0.0)
        x0, y0 = transform_point(matrix, item.x + left * item.width, item.y + index * row_height)
        x1, y1 = transform_point(matrix, item.x + right * item.width, item.y + (index + 1) * row_height)
        inset = max(x0, x1) if box.is_left else column_width - min(x0, x1)
        rows.append(_ContourRow(min(y0, y1), max(y0, y1), inset if edges else 0.0))
    if node.options.get("caption"):
        rows.append(_ContourRow(max(row.bottom for row in rows), math.inf, box.width))
    return tuple(rows)
