"""Plans card sheets: as many cards as fit at true size, with each back registered to its front."""

from collections.abc import Mapping, Sequence
from itertools import batched, product
from typing import NamedTuple

from printkit.core.diagnostics import create_input_error, mark_option
from printkit.core.geometry import Rect, rotate_size
from printkit.core.units import MM, SAFE_MARGIN, Size, format_paper_size
from printkit.imposition.options import GUTTERFOLD, FoldOptions
from printkit.imposition.planning import marks
from printkit.imposition.planning.plan import (
    ImpositionPlan,
    MarkLine,
    PageGeometry,
    PagePlacement,
    SheetSide,
    format_count,
)

_GUTTER_WIDTH = 3 * MM  # by default, between a gutterfold's crease and the nearest bleed edge
_FIT_TOLERANCE = 0.01
type CardPages = tuple[int, int | None]  # the page indexes of a card's front and back


class CardGrid(NamedTuple):
    """The card positions and marks of one sheet."""

    sheet_size: Size
    front_boxes: tuple[Rect, ...]  # in reading order
    back_boxes: tuple[Rect, ...]  # the front boxes, mirrored
    rotation: int  # of the fronts; the backs have the opposite rotation
    marks: tuple[MarkLine, ...]


class _GridCandidate(NamedTuple):
    sheet_size: Size
    rotation: int
    column_count: int
    row_count: int

    @property
    def capacity(self) -> int:
        return self.column_count * self.row_count


def compute_card_grid(
    card: PageGeometry, options: FoldOptions, papers: Sequence[Size], gutter_width: float = _GUTTER_WIDTH
) -> CardGrid:
    """Return the grid on one of `papers` that holds the most copies of `card` within the margin of `options`.

    In a gutterfold, the cards keep `gutter_width` from the crease.
    """
    is_gutterfold = options.fold == GUTTERFOLD
    candidates = (
        _measure_grid(card, rotate_size(paper, orientation), rotation, options, gutter_width)
        for paper, rotation, orientation in product(papers, (0, 90) if is_gutterfold else (0,), (0, 90))
    )
    best = max(candidates, key=lambda candidate: candidate.capacity)
    if not best.capacity:
        area = ("half of " if is_gutterfold else "") + format_paper_size(best.sheet_size)
        raise create_input_error(
            f"A card of {format_paper_size(card.size)} does not fit on {area}.",
            hint=f"Choose a larger {mark_option('paper')}, or a smaller card.",
            code="does-not-fit",
        )
    sheet_width, sheet_height = best.sheet_size
    front_boxes = _compute_front_boxes(card, best, gutter_width if is_gutterfold else None)
    back_boxes = tuple(box._replace(left=sheet_width - box.right, right=sheet_width - box.left) for box in front_boxes)
    lines = [] if options.marks is False else _create_cut_marks(front_boxes, card.bleed)
    if is_gutterfold:
        lines.append(MarkLine(sheet_width / 2, 0, sheet_width / 2, sheet_height, is_dashed=True))
    return CardGrid(best.sheet_size, front_boxes, back_boxes, best.rotation, tuple(lines))


def plan_cards(
    geometries: Sequence[PageGeometry] | Mapping[int, PageGeometry],
    cards: Sequence[CardPages],
    options: FoldOptions,
    papers: Sequence[Size],
    gutter_width: float = _GUTTER_WIDTH,
) -> ImpositionPlan:
    """Plan `cards`, which index `geometries`, by `options` on one of `papers`. Each card size gets its own sheets.

    In a gutterfold, the cards keep `gutter_width` from the crease.
    """
    if not cards:
        raise create_input_error("There are no cards to print.", code="empty-input")
    is_gutterfold = options.fold == GUTTERFOLD
    is_duplex = not is_gutterfold and any(back is not None for _, back in cards)
    cards_by_geometry: dict[PageGeometry, list[CardPages]] = {}
    for front, back in cards:
        cards_by_geometry.setdefault(geometries[front], []).append((front, back))

    sides: list[SheetSide] = []
    notes = []
    for geometry, group in cards_by_geometry.items():
        grid = compute_card_grid(geometry, options, [sides[0].size] if sides else papers, gutter_width)
        capacity = len(grid.front_boxes)
        size = _format_card_size(geometry)
        notes.append(f"{format_count(len(group), 'card')} of {size}, up to {capacity} a sheet, at true size.")
        for batch in batched(group, capacity, strict=False):
            fronts = _place_faces([front for front, _ in batch], grid.front_boxes, grid.rotation, geometry.bleed)
            backs = _place_faces([back for _, back in batch], grid.back_boxes, -grid.rotation % 360, geometry.bleed)
            sheet_number = sides[-1].sheet_number + 1 if sides else 1
            placements = fronts + backs if is_gutterfold else fronts
            sides.append(SheetSide(grid.sheet_size, sheet_number, False, placements, grid.marks))
            if is_duplex:
                sides.append(SheetSide(grid.sheet_size, sheet_number, True, backs))
    steps = ["fold each sheet on the dashed line, print outward, and glue it"] if is_gutterfold else []
    steps.append("cut the cards out from the front")
    creases = tuple(line for line in sides[0].marks if line.is_dashed)
    return ImpositionPlan("cards", tuple(sides), tuple(steps), tuple(notes), creases)


def _measure_grid(
    card: PageGeometry, sheet_size: Size, rotation: int, options: FoldOptions, gutter_width: float
) -> _GridCandidate:
    margin = SAFE_MARGIN if options.margin is None else options.margin
    gap = 2 * card.bleed
    (sheet_width, sheet_height), (width, height) = sheet_size, rotate_size(card.size, rotation)
    available_width = sheet_width - 2 * margin
    if options.fold == GUTTERFOLD:
        available_width = sheet_width / 2 - margin - gutter_width - card.bleed

    def count_fitting(available_length: float, length: float) -> int:
        return max(0, int((available_length + gap + _FIT_TOLERANCE) // (length + gap)))

    column_count, row_count = count_fitting(available_width, width), count_fitting(sheet_height - 2 * margin, height)
    return _GridCandidate(sheet_size, rotation, column_count, row_count)


def _compute_front_boxes(card: PageGeometry, grid: _GridCandidate, gutter_width: float | None) -> tuple[Rect, ...]:
    gap = 2 * card.bleed
    (sheet_width, sheet_height), (width, height) = grid.sheet_size, rotate_size(card.size, grid.rotation)
    grid_width = grid.column_count * (width + gap) - gap
    left = sheet_width / 2 - (grid_width / 2 if gutter_width is None else grid_width + gutter_width + card.bleed)
    top = (sheet_height + grid.row_count * (height + gap) - gap) / 2
    xs = [left + column * (width + gap) for column in range(grid.column_count)]
    ys = [top - row * (height + gap) for row in range(grid.row_count)]
    return tuple(Rect(x, y - height, x + width, y) for y, x in product(ys, xs))


def _place_faces(
    page_indexes: Sequence[int | None], boxes: Sequence[Rect], rotation: int, bleed: float
) -> tuple[PagePlacement, ...]:
    pairs = zip(page_indexes, boxes, strict=False)  # the last sheet may be partly filled
    return tuple(PagePlacement(index, box, rotation, box.expand(bleed, bleed)) for index, box in pairs)


def _create_cut_marks(boxes: Sequence[Rect], bleed: float) -> list[MarkLine]:
    xs = sorted({round(x, 3) for box in boxes for x in (box.left, box.right)})
    ys = sorted({round(y, 3) for box in boxes for y in (box.bottom, box.top)})
    # Crop marks may fall outside the printable area, and the first cut removes them, so the corners get crosses too.
    crosses = [line for x, y in product(xs, ys) for line in marks.create_cross(x, y, 1 * MM)]
    return marks.create_crop_marks(Rect.from_union(boxes).expand(bleed, bleed), xs, ys) + crosses


def _format_card_size(geometry: PageGeometry) -> str:
    return " × ".join(f"{round(length / MM, 1):g}" for length in geometry.size) + " mm"
