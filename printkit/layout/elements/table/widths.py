"""Computes a table's column widths from its content."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from printkit.core.converters import convert_length
from printkit.core.diagnostics import create_input_error
from printkit.layout.elements.table.cells import CellRows
from printkit.layout.fragments import EPSILON
from printkit.layout.node import LayoutNode
from printkit.layout.paragraphs import measure_text_widths
from printkit.runtime.session import get_session
from printkit.templates.options import declare_text

WIDTHS = declare_text("widths")
_MIN_REPORTED_CELLS = 2000
_MAX_NUMBER_COLUMN_EMS = 3.6  # a column this narrow holds numbers, which should stay near the next column


class IntrinsicWidths(NamedTuple):
    """The minimum width that each column needs, and the maximum that it can use."""

    minimums: list[float]
    maximums: list[float]


def _measure_cell(node: LayoutNode) -> tuple[float, float]:
    """Return the minimum and maximum width of `node`, with its padding."""
    _, right, _, left = node.resolve_edges("padding", 0)
    em = node.style.font_size
    if (fixed_width := node.resolve_size("width", None)) is not None:
        return fixed_width, fixed_width
    if node.element.spans:
        minimum, maximum = measure_text_widths(node)
    elif node.kind in ("text", "space"):
        minimum = maximum = 0.0
    elif node.element_type.default_width_ems:
        minimum = maximum = math.ceil(node.element_type.default_width_ems) * em
    else:
        child_widths = [_measure_cell(child) for child in node.create_children()] or [(3 * em, 12 * em)]
        minimum, maximum = (max(widths) for widths in zip(*child_widths, strict=True))
    return minimum + left + right + EPSILON, maximum + left + right + EPSILON


def measure_columns(rows: CellRows) -> IntrinsicWidths:
    """Return the intrinsic widths of the columns of `rows`."""
    cells = sorted((cell for row in rows for cell in row), key=lambda cell: cell.column_span)
    column_count = max((cell.column + cell.column_span for cell in cells), default=0)
    intrinsic = IntrinsicWidths([0.0] * column_count, [0.0] * column_count)
    for cell in get_session().iter_with_progress("Measuring cells", cells, _MIN_REPORTED_CELLS):
        columns = range(cell.column, cell.column + cell.column_span)
        for widths, cell_width in zip(intrinsic, _measure_cell(cell.node), strict=True):
            if (deficit := cell_width - sum(widths[column] for column in columns)) > 0:
                for column in columns:
                    widths[column] += deficit / cell.column_span
    return intrinsic


def compute_column_widths(table: LayoutNode, intrinsic: IntrinsicWidths, width: float) -> list[float]:
    """Return the width of each column of `table`, whose `intrinsic` widths are given, in a total of `width`."""
    if WIDTHS in table.options:
        return _resolve_explicit_widths(table, intrinsic, width)
    if sum(intrinsic.maximums) <= width:
        return _expand_columns(intrinsic.maximums, width, table.style.font_size)
    return _compress_columns(intrinsic.minimums, intrinsic.maximums, width)


def _expand_columns(maximums: Sequence[float], width: float, em: float) -> list[float]:
    """Distribute the free part of `width`: a little to each column of numbers, and the rest to the text columns."""
    is_text = [maximum > min(_MAX_NUMBER_COLUMN_EMS * em, 0.6 * max(maximums)) for maximum in maximums]
    free_width = width - sum(maximums)
    number_extra = min(0.5 * em, free_width / len(maximums))
    text_extra = (free_width - number_extra * is_text.count(False)) / (is_text.count(True) or 1)
    return [maximum + (text_extra if is_text[index] else number_extra) for index, maximum in enumerate(maximums)]


def _cap_columns(minimums: Sequence[float], width: float) -> list[float]:
    """Cap the widest of `minimums` so that the total is `width`. Words in those columns are split."""
    cap = remaining_width = width
    for index, minimum in enumerate(sorted(minimums)):
        cap = remaining_width / (len(minimums) - index)
        if minimum > cap:
            break
        remaining_width -= minimum
    return [min(minimum, cap) for minimum in minimums]


def _compress_columns(minimums: Sequence[float], maximums: Sequence[float], width: float) -> list[float]:
    """Divide `width` among columns whose `maximums` exceed it."""
    if sum(minimums) >= width:
        return _cap_columns(minimums, width)
    unbroken = [
        maximum if maximum <= width / len(maximums) else minimum
        for minimum, maximum in zip(minimums, maximums, strict=True)
    ]
    widths = list(unbroken if sum(unbroken) < 0.9 * width else minimums)
    free_width = width - sum(widths)
    deficits = {index: maximum - widths[index] for index, maximum in enumerate(maximums) if maximum > widths[index]}
    # Square-root weights, smallest deficit first, nearly minimize the table's height.
    indexes = sorted(deficits, key=deficits.__getitem__)
    total_weight = sum(math.sqrt(deficits[index]) for index in indexes)
    for index in indexes:
        weight = math.sqrt(deficits[index])
        extra = min(deficits[index], free_width * weight / max(total_weight, 1e-9))
        widths[index] += extra
        free_width, total_weight = free_width - extra, total_weight - weight
    return widths


def _resolve_explicit_widths(table: LayoutNode, intrinsic: IntrinsicWidths, width: float) -> list[float]:
    """Resolve the `widths` option: lengths, “auto” for the content's width, and “*” for a share of the rest."""
    minimums, maximums = intrinsic
    values, location = table.get_option(WIDTHS).split(), table.element.location
    if len(values) != len(maximums):
        message = f"“widths” has {len(values)} values for {len(maximums)} columns."
        raise create_input_error(message, location, code="invalid-value")

    def resolve_value(value: str, maximum: float) -> float:
        if value in ("*", "auto"):
            return maximum if value == "auto" else 0.0
        return convert_length(value, location).resolve(width, table.style.font_size)

    widths = list(map(resolve_value, values, maximums, strict=True))
    if sum(widths) > width + 0.5:
        requested = [fixed or maximum for fixed, maximum in zip(widths, maximums, strict=True)]
        return _compress_columns([0.0] * len(widths), requested, width)
    flexible = [index for index, value in enumerate(values) if value == "*"]
    free_width = width - sum(widths)
    can_fit_words = sum(minimums[index] for index in flexible) <= free_width
    # Shares are equal, except that a column with a longer word takes what it needs from the others.
    for position, index in enumerate(sorted(flexible, key=lambda index: -minimums[index])):
        widths[index] = max(free_width / (len(flexible) - position), minimums[index] if can_fit_words else 0)
        free_width -= widths[index]
    return widths
