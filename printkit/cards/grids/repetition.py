"""Finds a grid from content that repeats at the pitch of a standard card, on a page with no marks or outlines."""

import math
from collections.abc import Iterator
from itertools import product

from printkit.cards.grids.model import CutGrid, GridAxis
from printkit.cards.sizes import STANDARD_SIZES
from printkit.core.geometry import Point, Rect
from printkit.core.units import Size
from printkit.pdf.page_objects import PageObjects

_MIN_REPEAT_COUNT, _MIN_REPEAT_FRACTION = 2, 0.1


def iter_repetition_grids(page: PageObjects) -> Iterator[CutGrid]:
    """Yield the likely grids of `page`. Repetition gives the pitch, but the origin is a guess."""
    anchors = [*page.text_anchors, *((box.left, box.top) for box in (*page.boxes, *page.small_shapes))]
    occupied = {(round(x * 2), round(y * 2)) for x, y in anchors}

    def count_repeats(dx: float, dy: float) -> int:
        shifted: Iterator[Point] = ((round((x + dx) * 2), round((y + dy) * 2)) for x, y in set(anchors))
        return sum(
            any((x + step, y) in occupied or (x, y + step) in occupied for step in (0, -1, 1)) for x, y in shifted
        )

    sizes = dict.fromkeys(size for standard in STANDARD_SIZES for size in (standard, standard[::-1]))
    scores = {(width, height): min(count_repeats(width, 0), count_repeats(0, height)) for width, height in sizes}
    width, height = best_size = max(scores, key=scores.__getitem__)
    if scores[best_size] < max(_MIN_REPEAT_COUNT, _MIN_REPEAT_FRACTION * len(occupied)):
        return
    yield from _align_with_content(page, best_size)
    page_width, page_height = page.size
    max_columns, max_rows = int((page_width + 1) // width), int((page_height + 1) // height)
    for column_count, row_count in product((max_columns, max_columns - 1), (max_rows, max_rows - 1)):
        if min(column_count, row_count) >= 2:
            columns = GridAxis.from_center(page_width / 2, column_count, width, 0)
            rows = GridAxis.from_center(page_height / 2, row_count, height, 0)
            yield CutGrid(columns, rows, "repeated structure", is_certain=False)


def _align_with_content(page: PageObjects, size: Size) -> Iterator[CutGrid]:
    """Yield the grid of `size` in which the images and shapes have the same padding at the sides as at the top."""
    width, height = size
    if boxes := [box for box in page.boxes if box.width <= width and box.height <= height]:
        span, content = Rect.from_union(boxes), Rect.from_union([*boxes, *(glyph.box for glyph in page.glyphs)])
        columns = GridAxis.from_center(span.center[0], math.ceil(span.width / width), width, 0)
        top = content.top + span.left - columns.starts[0]
        row_count = math.ceil((top - content.bottom) / height)
        rows = GridAxis.from_pitch(top - row_count * height, row_count, height, 0)
        grid = CutGrid(columns, rows, "repeated structure", is_certain=False)
        if grid.bounds.intersect(Rect(0, 0, *page.size)) == grid.bounds:
            yield grid
