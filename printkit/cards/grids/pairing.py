"""Pairs each front in a PDF with its back, undoing the mirroring that duplex printing or a fold requires."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from math import dist
from typing import Literal, NamedTuple

from PIL import ImageChops, ImageStat

from printkit.cards.grids.model import CutGrid, are_close
from printkit.cards.grids.pages import AnalyzedPage
from printkit.core.diagnostics import create_input_error, locate_option, mark_option
from printkit.core.geometry import Point, Rect
from printkit.core.units import MM

_MAX_REGISTRATION_ERROR = 6 * MM
_MAX_MEAN_DIFFERENCE = 6  # between the thumbnails of two copies of one back, out of 255

# How a sheet is turned over or folded: about a vertical axis, or about a horizontal one. None is not mirrored.
type MirrorDirection = Literal["left to right", "top to bottom"] | None


class GridPage(NamedTuple):
    """A page, and its grid if it has one."""

    page: AnalyzedPage
    grid: CutGrid | None


type _Sheets = Sequence[tuple[GridPage, GridPage | None]]  # each page of fronts, with its page of backs


class PdfFace(NamedTuple):
    """A `cell` of `page`, with `bleed` around it, that a counterclockwise `rotation` makes upright."""

    page: AnalyzedPage
    cell: Rect
    bleed: float
    rotation: int = 0

    @property
    def is_blank(self) -> bool:
        """Whether nothing is printed in the cell."""
        return self.page.is_blank(self.cell)


class PdfCard(NamedTuple):
    """The faces of one card."""

    front: PdfFace
    back: PdfFace | None = None


class PairingResult(NamedTuple):
    """The `cards` of a PDF, a `note` on where their backs were, and the pages whose backs are missing."""

    cards: list[PdfCard]
    note: str = ""
    unbacked_pages: Sequence[int] = ()


def pair_faces(pages: Sequence[GridPage], backs: str | None) -> PairingResult:
    """Return the cards on `pages`, with the backs that the arrangement `backs` gives them, all upright."""
    match backs:
        case "duplex" | "alternate":
            result = _pair_alternate_pages(pages, is_mirrored=backs == "duplex")
        case "last":
            result = _pair_with_last(pages)
        case "beside":
            result = _pair_across_fold(pages)
        case _:
            result = PairingResult([PdfCard(face) for page in pages for face in _list_faces(page)])
    return result._replace(cards=list(_rotate_upright(result.cards)))


def _list_faces(source: GridPage) -> list[PdfFace]:
    page, grid = source
    faces = [PdfFace(page, cell, grid.bleed) for cell in grid.list_cells()] if grid else []
    return [face for face in faces if not face.is_blank]


def _mirror_cell(cell: Rect, center: Point, direction: MirrorDirection) -> Rect:
    if direction is None:
        return cell
    (x, y), (center_x, center_y) = cell.center, center
    mirrored = (2 * center_x - x, y) if direction == "left to right" else (x, 2 * center_y - y)
    return Rect.from_center(*mirrored, *cell.size)


def _locate_back(front: PdfFace, front_grid: CutGrid, source: GridPage, direction: MirrorDirection) -> PdfFace:
    """The back page's own grid takes precedence, since its author may have shifted it or not mirrored its margins."""
    page, grid = source
    cell, bleed = _mirror_cell(front.cell, front.page.bounds.center, direction), front.bleed
    if grid and not grid.is_assumed and are_close(grid.card_size, cell.size, MM):
        if grid.shape == front_grid.shape:
            x, y = _mirror_cell(front.cell, front_grid.bounds.center, direction).center
            expected = x - front_grid.bounds.left + grid.bounds.left, y - front_grid.bounds.top + grid.bounds.top
        else:
            expected = cell.center
        nearest = min(grid.list_cells(), key=lambda other: dist(other.center, expected))
        if dist(nearest.center, expected) <= _MAX_REGISTRATION_ERROR:
            cell, bleed = Rect.from_center(*nearest.center, *cell.size), grid.bleed
    return PdfFace(page, cell, bleed, 180 if direction == "top to bottom" else 0)


def _pair_in_direction(sheets: _Sheets, direction: MirrorDirection) -> list[PdfCard]:
    cards = []
    for front_page, back_page in sheets:
        for front in _list_faces(front_page):
            assert front_page.grid
            back = _locate_back(front, front_page.grid, back_page, direction) if back_page else None
            cards.append(PdfCard(front, None if back is None or back.is_blank else back))
    return cards


def _count_backs(cards: Iterable[PdfCard]) -> int:
    return sum(card.back is not None for card in cards)


def _pair_sheets(sheets: _Sheets, *, is_mirrored: bool) -> tuple[list[PdfCard], MirrorDirection]:
    """`is_mirrored` decides, unless a partly filled sheet has more backs when it is read the other way."""
    candidates = [_pair_mirrored_sheets(sheets), (_pair_in_direction(sheets, None), None)]
    return max(candidates if is_mirrored else reversed(candidates), key=lambda candidate: _count_backs(candidate[0]))


def _format_direction(direction: MirrorDirection) -> str:
    return f"mirrored {direction}" if direction else "in the same positions, not mirrored"


def _pair_mirrored_sheets(sheets: _Sheets) -> tuple[list[PdfCard], MirrorDirection]:
    """Choose the direction that finds the most backs, and then the one that leaves their text upright."""
    sideways = _pair_in_direction(sheets, "left to right")
    if all(front.grid and front.grid.shape == (1, 1) for front, _ in sheets):
        return sideways, "left to right"
    upward = _pair_in_direction(sheets, "top to bottom")
    advantage = _count_backs(upward) - _count_backs(sideways)
    front_angle = _find_text_rotation(card.front for card in upward)
    back_angle = _find_text_rotation(card.back for card in upward if card.back)
    width, height = sheets[0][0].page.objects.size
    # Portrait sheets nearly always turn on their long edge, whichever way sideways backs point.
    is_inverted = back_angle is not None and ((front_angle or 0) + back_angle) % 360 == 180
    if advantage > 0 or (advantage == 0 and is_inverted and (not front_angle or width > height)):
        return upward, "top to bottom"
    return sideways, "left to right"


def _pair_alternate_pages(pages: Sequence[GridPage], *, is_mirrored: bool) -> PairingResult:
    sheets: list[tuple[GridPage, GridPage | None]] = []
    index = 0
    while index < len(pages):
        front, following = pages[index], pages[index + 1] if index + 1 < len(pages) else None
        back = following if following and _can_be_back(following, front) else None
        if front.grid:
            sheets.append((front, back))
        index += 2 if back else 1
    cards, direction = _pair_sheets(sheets, is_mirrored=is_mirrored)
    note = "Each page of fronts is followed by its backs."
    if any(front.grid and front.grid.shape != (1, 1) for front, _ in sheets):
        note = f"{note.removesuffix('.')}, {_format_direction(direction)}."
        if not is_mirrored and direction is None:
            note += f" If the PDF was made to print two-sided, set {mark_option('backs', 'duplex')}."
    return PairingResult(
        cards, note, [front.page.number for front, back in sheets if back is None and _list_faces(front)]
    )


def _can_be_back(back: GridPage, front: GridPage) -> bool:
    if not front.grid or not are_close(back.page.objects.size, front.page.objects.size, MM):
        return False
    if back.grid and are_close(back.grid.card_size, front.grid.card_size, MM):
        return True
    width, _ = front.page.objects.size
    columns = front.grid.columns
    mirrored = columns._replace(starts=tuple(width - start - columns.length for start in reversed(columns.starts)))
    objects = back.page.objects
    cut_count = min(grid.count_cut_glyphs(objects) for grid in (front.grid._replace(columns=mirrored), front.grid))
    return cut_count <= max(3, 0.002 * len(objects.glyphs))


def _pair_with_last(pages: Sequence[GridPage]) -> PairingResult:
    sheets = [page for page in pages if _list_faces(page)]
    if not sheets:
        return PairingResult([])
    following = pages[pages.index(sheets[-1]) + 1 :]
    # A sheet of backs often has no marks, and so no grid of its own.
    unmarked = [
        page for page in following if _can_be_back(page, sheets[-1]) and not page.page.is_blank(page.page.bounds)
    ]
    last, fronts = (unmarked[0], sheets) if unmarked else (sheets[-1], sheets[:-1])
    faces = _list_faces(last)
    if fronts and (unmarked or len(faces) == max(len(_list_faces(page)) for page in fronts) > 1):
        cards, direction = _pair_sheets([(page, last) for page in fronts], is_mirrored=True)
        is_mixed = not unmarked and len(fronts) > 1 and not _look_alike(faces)
        if not is_mixed and all(card.back for card in cards):
            return PairingResult(cards, f"Page {last.page.number} has the backs, {_format_direction(direction)}.")
    if not faces:
        message = f"Page {last.page.number} does not have a back for every card."
        raise create_input_error(message, locate_option("backs"), code="missing-back")
    *others, back = faces
    remaining = [] if fronts and _look_alike(faces) else others
    cards = [PdfCard(front, back) for front in [*(face for page in fronts for face in _list_faces(page)), *remaining]]
    return PairingResult(cards, f"The last card on page {last.page.number} is the back of every card.")


def _look_alike(faces: Sequence[PdfFace]) -> bool:
    texts = {tuple(face.page.list_text_lines(face.cell)) for face in faces}
    first, *others = (face.page.crop_thumbnail(face.cell.expand(-2 * MM, -2 * MM)).resize((12, 12)) for face in faces)
    differences = (max(ImageStat.Stat(ImageChops.difference(first, other)).mean) for other in others)
    return len(texts) == 1 and all(difference <= _MAX_MEAN_DIFFERENCE for difference in differences)


def _pair_across_fold(pages: Sequence[GridPage]) -> PairingResult:
    cards, directions = [], set()
    for page, grid in pages:
        if grid and (faces := _list_faces(GridPage(page, grid))):
            direction, center = _find_fold(page, grid)
            directions.add(str(direction))
            for front in faces:
                (x, y), (center_x, center_y) = front.cell.center, center
                if x < center_x if direction == "left to right" else y > center_y:
                    back = front._replace(cell=_mirror_cell(front.cell, center, direction))
                    back = back._replace(rotation=0 if direction == "left to right" else 180)
                    cards.append(PdfCard(front, None if back.is_blank else back))
    return PairingResult(cards, f"The backs are beside the fronts, mirrored {' or '.join(sorted(directions))}.")


def _find_fold(page: AnalyzedPage, grid: CutGrid) -> tuple[MirrorDirection, Point]:
    (center_x, center_y), bounds = page.bounds.center, grid.bounds
    if bounds.right <= center_x + MM or bounds.bottom >= center_y - MM:  # only the fronts are marked
        direction: MirrorDirection = "left to right" if bounds.right <= center_x + MM else "top to bottom"
        backs = (_mirror_cell(cell, page.bounds.center, direction) for cell in grid.list_cells())
        if not all(map(page.is_blank, backs)):
            return direction, page.bounds.center
    axes = {"left to right": grid.columns, "top to bottom": grid.rows}
    gutters = {name: axis.gaps[len(axis.gaps) // 2] for name, axis in axes.items() if len(axis.starts) % 2 == 0}
    if not gutters:
        message = (
            f"Page {page.number} has an odd number of columns and of rows, so its backs are not beside its fronts."
        )
        raise create_input_error(message, locate_option("backs"), code="missing-back")
    upper, lower = (
        _find_text_rotation([PdfFace(page, bounds._replace(**edge), 0)])
        for edge in ({"bottom": bounds.center[1]}, {"top": bounds.center[1]})
    )
    is_inverted = upper is not None and lower is not None and (upper - lower) % 360 == 180
    bias = MM if is_inverted else -MM
    is_horizontal = gutters.get("top to bottom", -100) + bias > gutters.get("left to right", -100)
    return "top to bottom" if is_horizontal else "left to right", bounds.center


def _find_text_rotation(faces: Iterable[PdfFace]) -> int | None:
    """Return the rotation of at least two thirds of the characters on `faces`, if there is one."""
    counts = Counter(glyph.rotation for face in faces for glyph in face.page.list_glyphs(face.cell))
    return next((angle for angle, count in counts.items() if 3 * count >= 2 * counts.total()), None)


def _rotate_upright(cards: Sequence[PdfCard]) -> Iterator[PdfCard]:
    """A back rotates the opposite way to its front, as the two sides of one piece of paper do."""
    groups: dict[tuple[int, ...], list[PdfFace]] = {}
    for card in cards:
        groups.setdefault(tuple(map(round, card.front.cell.size)), []).append(card.front)
    angles = {size: _find_text_rotation(faces) or 0 for size, faces in groups.items()}
    for front, back in cards:
        angle = angles[tuple(map(round, front.cell.size))]
        yield PdfCard(
            front._replace(rotation=-angle % 360), back and back._replace(rotation=(back.rotation + angle) % 360)
        )
