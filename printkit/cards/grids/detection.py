"""Chooses the grid of each page from the candidates that its marks, boxes and pixels give."""

import math
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from printkit.cards.grids.boxes import infer_trim, iter_box_grids, list_concentric_insets, measure_bleed
from printkit.cards.grids.marks import iter_line_grids
from printkit.cards.grids.model import BOX_OVERHANG, POSITION_TOLERANCE, CutGrid, GridAxis, are_close
from printkit.cards.grids.pages import AnalyzedPage
from printkit.cards.grids.raster import iter_raster_grids
from printkit.cards.grids.repetition import iter_repetition_grids
from printkit.cards.sizes import MIN_CARD_SIDE, is_standard_size, match_standard_size
from printkit.core.geometry import Point, Rect
from printkit.core.units import INCH, MM, Size
from printkit.pdf.page_objects import PageObjects

_MAX_SINGLE_CARD_SIZE = 4.3 * INCH, 6.3 * INCH  # a postcard with bleed
_MAX_CARD_SIZE = 5.3 * INCH, 7.3 * INCH  # anything larger may be a page of a book, or a board
_MAX_PANEL_COUNT = 4  # this many boxes among other text are not cards
_MAX_ASPECT_RATIO = 3.2
_MAX_GAP = 30 * MM
_MAX_CANDIDATE_COUNT = 40
_MAX_MARGIN_GLYPHS = 200  # in a heading and a footer


class PageDetection(NamedTuple):
    """The accepted `grid` of a page, or else the best rejected candidate as a `guess`."""

    grid: CutGrid | None
    guess: CutGrid | None = None


def detect_grids(pages: Sequence[AnalyzedPage], source_bleed: float | None) -> list[PageDetection]:
    """Return the detection for each of `pages`, whose cards have `source_bleed` unless that is None.

    A partly filled page, which has little evidence, takes the commonest grid of its page size if it agrees with it.
    """
    detections = [_detect_page_grid(page, source_bleed) for page in pages]
    votes: dict[tuple[int, ...], Counter[CutGrid]] = {}
    for page, (grid, _) in zip(pages, detections, strict=True):
        if grid:
            counts = votes.setdefault(tuple(map(round, page.objects.size)), Counter())
            counts[next((other for other in counts if _are_same_cuts(other, grid)), grid)] += math.prod(grid.shape) ** 2
    for index, (page, (grid, _)) in enumerate(zip(pages, detections, strict=True)):
        for common, _ in votes.get(tuple(map(round, page.objects.size)), Counter()).most_common(4):
            if _is_part_of(grid, common) if grid and grid.evidence == "cut marks" else _supports_grid(page, common):
                detections[index] = PageDetection(common)
                break
    return detections


def _are_same_cuts(first: CutGrid, second: CutGrid) -> bool:
    return first.shape == second.shape and _is_part_of(first, second)


def _is_part_of(part: CutGrid, whole: CutGrid) -> bool:
    starts = (part.columns.starts, whole.columns.starts), (part.rows.starts, whole.rows.starts)
    return are_close(part.card_size, whole.card_size) and all(
        any(are_close([start], [other]) for other in others) for own, others in starts for start in own
    )


def _supports_grid(page: AnalyzedPage, grid: CutGrid) -> bool:
    if grid.evidence == "the page size" or not grid.fits_content(page.objects):
        return False
    if page.raster_axes:
        columns, rows = page.raster_axes
        if columns.supports_axis(grid.columns) and rows.supports_axis(grid.rows):
            return True
    if grid.evidence == "repeated structure" and not grid.is_certain:
        return _encloses_content(grid, page.objects) and bool(page.objects.glyphs or page.objects.small_shapes)
    return bool(list_concentric_insets(grid, page.objects.boxes))


def _detect_page_grid(page: AnalyzedPage, source_bleed: float | None) -> PageDetection:
    if match_standard_size(page.trim_box.size):
        return PageDetection(create_single_grid(page, source_bleed))
    is_small = _fits_within(page.trim_box.size, _MAX_SINGLE_CARD_SIZE)
    rejected = []
    for grid in filter(_is_plausible, _iter_candidates(page, source_bleed)):
        has_marks = grid.evidence == "cut marks"
        if is_small and not (_is_outside_trim(grid, page) if has_marks else _tiles_page(grid, page)):
            continue
        if not _has_content_in_cells(grid, page.objects):
            continue
        is_fitting = grid.fits_content(page.objects)
        is_card_sized = _fits_within(grid.card_size, _MAX_CARD_SIZE if has_marks else _MAX_SINGLE_CARD_SIZE)
        if is_fitting and is_card_sized and (_are_real_marks if has_marks else _encloses_content)(grid, page.objects):
            return PageDetection(grid)
        if math.prod(grid.shape) > 1 and (is_fitting or (has_marks and is_standard_size(grid.card_size))):
            rejected.append(grid)
    if is_small and min(page.trim_box.size) >= MIN_CARD_SIDE:
        return PageDetection(create_single_grid(page, source_bleed))
    # Marks for a standard size are trusted even if artwork crosses them; the deck warns of it.
    marked = (grid for grid in rejected if grid.evidence == "cut marks" and is_standard_size(grid.card_size))
    return PageDetection(next(marked, None), next(iter(rejected), None))


def _fits_within(size: Size, limit: Size) -> bool:
    return all(side <= max_side for side, max_side in zip(sorted(size), limit, strict=True))


def _iter_candidates(page: AnalyzedPage, source_bleed: float | None) -> Iterator[CutGrid]:
    objects = page.objects
    grids = list(dict.fromkeys([*iter_line_grids(objects), *iter_box_grids(objects)]))
    marked = [grid for grid in grids if grid.evidence == "cut marks"]
    marked.sort(key=lambda grid: (-round(math.prod(grid.bounds.size)), -math.prod(grid.shape)))
    for grid in marked[:_MAX_CANDIDATE_COUNT]:
        yield grid._replace(bleed=measure_bleed(grid, objects.boxes) if source_bleed is None else source_bleed)
    outlined = sorted((grid for grid in grids if grid.evidence != "cut marks"), key=_rank_by_cell_area)
    trimmed = (infer_trim(grid, objects.boxes, source_bleed) for grid in outlined[:_MAX_CANDIDATE_COUNT])
    yield from sorted(trimmed, key=_rank_by_standard_size)
    if page.raster_axes:
        yield from sorted(iter_raster_grids(*page.raster_axes), key=_rank_raster_grid)[:_MAX_CANDIDATE_COUNT]
    yield from iter_repetition_grids(objects)


def _rank_by_cell_area(grid: CutGrid) -> tuple[float, int]:
    return -round(math.prod(grid.card_size), -2), -math.prod(grid.shape)


def _rank_by_standard_size(grid: CutGrid) -> bool:
    """One box of a standard size may be an illustration on a larger card."""
    return not (is_standard_size(grid.card_size) and math.prod(grid.shape) > 1)


def _rank_raster_grid(grid: CutGrid) -> tuple[bool, bool, bool, float, int]:
    coverage = round(math.prod(grid.shape) * math.prod(grid.card_size), -3)
    has_edges = grid.evidence != "repeated structure"
    return grid.evidence != "cut marks", not grid.is_certain, not has_edges, -coverage, -math.prod(grid.shape)


def _is_plausible(grid: CutGrid) -> bool:
    is_compact = all(gap <= min(_MAX_GAP, axis.length) for axis in (grid.columns, grid.rows) for gap in axis.gaps)
    short_side, long_side = sorted(grid.card_size)
    return is_compact and short_side >= MIN_CARD_SIDE and long_side <= _MAX_ASPECT_RATIO * short_side


def _is_outside_trim(grid: CutGrid, page: AnalyzedPage) -> bool:
    return math.prod(grid.bounds.size) > 0.5 * math.prod(page.trim_box.size)


def _tiles_page(grid: CutGrid, page: AnalyzedPage) -> bool:
    return math.prod(grid.shape) >= 4 and math.prod(grid.shape) * math.prod(grid.card_size) > 0.85 * math.prod(
        page.trim_box.size
    )


def _has_content_in_cells(grid: CutGrid, page: PageObjects) -> bool:
    """Graph paper and the writing lines of a form have rules, but no text, shapes or images within them."""
    contents = [*(glyph.box for glyph in page.glyphs), *page.small_shapes, *page.boxes]
    return page.is_flattened or grid.count_regions(contents, BOX_OVERHANG)["inside"] > 0


def _are_real_marks(grid: CutGrid, page: PageObjects) -> bool:
    """The rules of a form or a table can resemble marks, but they leave most of the page's text outside."""
    counts = grid.count_regions(glyph.box for glyph in page.glyphs)
    max_outside = _MAX_MARGIN_GLYPHS / 2 if grid.shape == (1, 1) else max(_MAX_MARGIN_GLYPHS, 2 * counts["inside"])
    return is_standard_size(grid.card_size) or counts["outside"] <= max_outside


def _encloses_content(grid: CutGrid, page: PageObjects) -> bool:
    """A page's heading and footer may be outside the grid, but content between its cells means they are not cards."""
    with_bleed = grid.resize_cells((grid.columns.length + 2 * grid.bleed, grid.rows.length + 2 * grid.bleed))
    counts = with_bleed.count_regions([*(glyph.box for glyph in page.glyphs), *page.small_shapes])
    max_outside = max(_MAX_MARGIN_GLYPHS, counts["inside"]) if grid.is_certain else 0.1 * counts["inside"]
    is_among_text = math.prod(grid.shape) <= _MAX_PANEL_COUNT and counts["outside"] > _MAX_MARGIN_GLYPHS
    if not is_standard_size(grid.card_size) and (is_among_text or _is_part_of_table(grid, page)):
        return False
    return counts["gap"] <= 0.05 * counts["inside"] and counts["outside"] <= max_outside


def _is_part_of_table(grid: CutGrid, page: PageObjects) -> bool:
    """Return whether the rules or cells that adjoin `grid` enclose text, as the rest of a table does."""
    bounds, zone = grid.bounds, grid.bounds.expand(POSITION_TOLERANCE, POSITION_TOLERANCE)
    rules = [
        *(Rect(x - 0.1, start, x + 0.1, end) for x, start, end in page.vertical_lines),
        *(Rect(start, y - 0.1, end, y + 0.1) for y, start, end in page.horizontal_lines),
    ]
    cells = (box for box in (*page.boxes, *page.small_shapes) if not _contains_point(box, bounds.center))
    extent = Rect.from_union([bounds, *(box for box in (*rules, *cells) if not box.intersect(zone).is_empty)])
    if (
        grid.bleed or min(extent.width / page.size[0], extent.height / page.size[1]) > 0.95
    ):  # guides to the page's edges
        return False
    centers = (glyph.box.center for glyph in page.glyphs)
    return any(_contains_point(extent, point) and not _contains_point(zone, point) for point in centers)


def _contains_point(box: Rect, point: Point) -> bool:
    x, y = point
    return box.left <= x <= box.right and box.bottom <= y <= box.top


def create_single_grid(page: AnalyzedPage, source_bleed: float | None) -> CutGrid:
    """Return the grid for `page` as one card, with `source_bleed` or, if that is None, the bleed that it implies."""
    trim = page.trim_box
    grid = CutGrid(GridAxis((trim.left,), trim.width), GridAxis((trim.bottom,), trim.height), "the page size")
    if not are_close(trim, page.bounds):
        margins = (abs(inner - outer) for inner, outer in zip(trim, page.bounds, strict=True))
        return grid._replace(bleed=min(*margins, page.declared_bleed) if source_bleed is None else source_bleed)
    return infer_trim(grid, [], source_bleed)
