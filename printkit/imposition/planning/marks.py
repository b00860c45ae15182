"""Printer's marks: crop, fold, registration, collating and sewing marks."""

from collections.abc import Iterable, Sequence

from printkit.core.geometry import Rect
from printkit.core.units import MM, SAFE_MARGIN, Size
from printkit.imposition.planning.plan import MarkLine

_MARK_OFFSET = 1 * MM  # between the printed area and a mark
_MARK_LENGTH = 4 * MM
MARK_MARGIN = SAFE_MARGIN + _MARK_OFFSET + _MARK_LENGTH  # the minimum margin in which a whole mark prints
_SEWING_POSITIONS = (0.125, 0.375, 0.625, 0.875)  # fractions of the page height


def create_crop_marks(block: Rect, xs: Iterable[float], ys: Iterable[float], is_dashed: bool = False) -> list[MarkLine]:
    """Return marks outside `block` that extend the vertical lines at `xs` and the horizontal lines at `ys`."""
    inner = block.expand(_MARK_OFFSET, _MARK_OFFSET)
    outer = block.expand(_MARK_OFFSET + _MARK_LENGTH, _MARK_OFFSET + _MARK_LENGTH)
    lines = []
    for x in sorted({round(x, 3) for x in xs}):
        lines.append(MarkLine(x, inner.top, x, outer.top, is_dashed))
        lines.append(MarkLine(x, inner.bottom, x, outer.bottom, is_dashed))
    for y in sorted({round(y, 3) for y in ys}):
        lines.append(MarkLine(inner.left, y, outer.left, y, is_dashed))
        lines.append(MarkLine(inner.right, y, outer.right, y, is_dashed))
    return lines


def create_extension_marks(block: Rect, lines: Sequence[MarkLine], is_dashed: bool = False) -> list[MarkLine]:
    """Return marks outside `block` that extend the vertical and horizontal `lines`."""
    xs = [line.x0 for line in lines if line.x0 == line.x1]
    ys = [line.y0 for line in lines if line.y0 == line.y1]
    return create_crop_marks(block, xs, ys, is_dashed)


def create_edge_marks(sheet_size: Size, cuts: Sequence[MarkLine]) -> list[MarkLine]:
    """Return marks at both ends of `cuts`, within a home printer's printable area on a sheet of `sheet_size`."""
    return create_extension_marks(Rect(0, 0, *sheet_size).expand(-MARK_MARGIN, -MARK_MARGIN), cuts)


def create_cross(x: float, y: float, arm_length: float) -> list[MarkLine]:
    """Return a cross centered on (`x`, `y`), with arms of `arm_length`."""
    return [MarkLine(x - arm_length, y, x + arm_length, y), MarkLine(x, y - arm_length, x, y + arm_length)]


def create_collating_mark(spine_x: float, page_box: Rect, signature_index: int, signature_count: int) -> MarkLine:
    """Return the bar at `spine_x` beside `page_box` for signature `signature_index` of `signature_count`.

    The bars of correctly ordered signatures step down the spine.
    """
    step = min(8 * MM, page_box.height * 0.8 / signature_count)
    top = page_box.top - page_box.height * 0.1 - signature_index * step
    return MarkLine(spine_x, top, spine_x, top - step, line_width=1 * MM)


def create_sewing_marks(spine_x: float, page_box: Rect) -> list[MarkLine]:
    """Return the four sewing stations at `spine_x` beside `page_box`, which are equal in every signature."""
    ys = [page_box.bottom + page_box.height * fraction for fraction in _SEWING_POSITIONS]
    return [MarkLine(spine_x - 0.6 * MM, y, spine_x + 0.6 * MM, y, line_width=0.8) for y in ys]
