"""Packs rectangular pieces, such as box nets and standees, onto the fewest one-sided sheets at true size."""

from collections.abc import Iterator, Sequence
from itertools import product
from typing import NamedTuple

from printkit.core.geometry import Rect, map_rect, rotate_size
from printkit.core.units import SAFE_MARGIN, Size
from printkit.imposition.planning.plan import MarkLine, PagePlacement, SheetLabel, SheetSide

_FIT_TOLERANCE = 0.01
_MAX_OPEN_SHEET_COUNT = 12  # earlier sheets take no more pieces, which keeps the time linear


class PackedPiece(NamedTuple):
    """The page `page_index`, of `size`, with its cut and fold `marks` and any `labels` in its own coordinates."""

    page_index: int
    size: Size
    marks: tuple[MarkLine, ...]
    labels: tuple[SheetLabel, ...] = ()


def fits_on_paper(size: Size, paper: Size) -> bool:
    """Return whether a piece of `size` fits the printable area of `paper` in either orientation."""
    pairs = zip(sorted(size), sorted(paper), strict=True)
    return all(length <= limit - 2 * SAFE_MARGIN + _FIT_TOLERANCE for length, limit in pairs)


def pack_pieces(pieces: Sequence[PackedPiece], paper: Size, gap: float = 0) -> list[SheetSide]:
    """Return sheets of `paper` with all of `pieces`, `gap` apart. Each piece must satisfy `fits_on_paper`."""
    portrait = min(paper), max(paper)
    largest_first = sorted(pieces, key=lambda piece: (-round(max(piece.size), 1), -round(min(piece.size), 1)))
    candidates = [_fill_sheets(largest_first, rotate_size(portrait, rotation), gap) for rotation in (0, 90)]
    sheets = min(candidates, key=len)
    return [sheet.create_side(number) for number, sheet in enumerate(sheets, 1)]


def _fill_sheets(pieces: Sequence[PackedPiece], sheet_size: Size, gap: float) -> list[_PackedSheet]:
    sheets: list[_PackedSheet] = []
    for piece in pieces:
        if not any(sheet.add_piece(piece) for sheet in sheets[-_MAX_OPEN_SHEET_COUNT:]):
            sheets.append(_PackedSheet(sheet_size, gap))
            if not sheets[-1].add_piece(piece):
                raise ValueError(f"a piece of {piece.size} does not fit a sheet of {sheet_size}")
    return sheets


class _PackedSheet:
    """A sheet that is filled from the top left by the maximal rectangles algorithm."""

    def __init__(self, size: Size, gap: float) -> None:
        self._size = size
        self._gap = gap
        self._free_rects = [Rect(0, 0, *size).expand(-SAFE_MARGIN, -SAFE_MARGIN)]
        self._placed: list[tuple[PackedPiece, Rect, int]] = []

    def add_piece(self, piece: PackedPiece) -> bool:
        for rotation, free in product((0, 90), self._free_rects):
            width, height = rotate_size(piece.size, rotation)
            if width <= free.width + _FIT_TOLERANCE and height <= free.height + _FIT_TOLERANCE:
                box = Rect(free.left, free.top - height, free.left + width, free.top)
                self._placed.append((piece, box, rotation))
                self._occupy_area(box.expand(self._gap, self._gap))
                return True
        return False

    def create_side(self, sheet_number: int) -> SheetSide:
        """Return the side, with the block of pieces centered, as far as possible from the unprintable edges."""
        block = Rect.from_union(box for _, box, _ in self._placed)
        centering = map_rect(block, Rect.from_center(*Rect(0, 0, *self._size).center, *block.size))
        placements, marks, labels = [], [], []
        for piece, box, rotation in self._placed:
            target = box.transform(centering)
            matrix = map_rect(Rect(0, 0, *piece.size), target, rotation)
            placements.append(PagePlacement(piece.page_index, target, rotation, clip=target))
            marks += [line.transform(matrix) for line in piece.marks]
            labels += [label.transform(matrix, rotation) for label in piece.labels]
        return SheetSide(self._size, sheet_number, False, tuple(placements), tuple(marks), tuple(labels))

    def _occupy_area(self, area: Rect) -> None:
        rects = list(dict.fromkeys(part for free in self._free_rects for part in _subtract_rect(free, area)))
        maximal = [
            rect for rect in rects if not any(other != rect and rect.intersect(other) == rect for other in rects)
        ]
        self._free_rects = sorted(maximal, key=lambda rect: (-round(rect.top, 2), rect.left))


def _subtract_rect(rect: Rect, area: Rect) -> Iterator[Rect]:
    """Yield the maximal rectangles of `rect` that are outside `area`."""
    if rect.intersect(area.expand(-_FIT_TOLERANCE, -_FIT_TOLERANCE)).is_empty:
        yield rect
        return
    parts = (
        rect._replace(right=area.left),
        rect._replace(left=area.right),
        rect._replace(top=area.bottom),
        rect._replace(bottom=area.top),
    )
    yield from (part for part in parts if min(part.size) > 1)
