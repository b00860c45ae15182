"""Fold schemes as data: the page in each cell of a sheet, and how the sheets are gathered."""

from math import ceil
from typing import Literal, NamedTuple

DEFAULT_SIGNATURE_SHEET_COUNT = 4


class FoldScheme(NamedTuple):
    """The page order and assembly of one fold."""

    summary: str
    # The page numbers of one sheet: * is rotated by 180° and / starts a row.
    front: str
    back: str  # as it appears after the sheet is turned over left to right
    gathering: Literal["nested", "stacked", "joined", "separate"]
    assembly_steps: tuple[str, ...]
    has_spine: bool = True  # adjacent columns form pairs that meet at a fold


_NEST_STEP = "keep the sheets in order, with page 1 underneath"
_STAPLE_STEP = "fold the pile in half and staple through the fold"
_FOLD_STEP_PREFIX = "keep each sheet's lowest page facing you, and fold the rest behind it:"
_TRIM_STEP = "slip each folded sheet inside the one before, staple the spine and trim the closed edges"

FOLD_SCHEMES = frozendict(
    saddle=FoldScheme(
        summary="A booklet: sheets nested, folded once and stapled.",
        front="4 1",
        back="2 3",
        gathering="nested",
        assembly_steps=(_NEST_STEP, _STAPLE_STEP),
    ),
    signatures=FoldScheme(
        summary="A thick book: several thin booklets, sewn together.",
        front="4 1",
        back="2 3",
        gathering="nested",
        assembly_steps=(
            "fold each group of sheets in half, lowest page outside",
            "pile the groups in order and sew them",
        ),
    ),
    stack=FoldScheme(
        summary="A glued book: the pile is cut in half, with no folding.",
        front="1 3",
        back="4 2",
        gathering="stacked",
        assembly_steps=("cut the pile in half", "put the half with page 1 on top of the other", "glue the spine"),
        has_spine=False,
    ),
    quarto=FoldScheme(
        summary="A small booklet: eight pages a sheet, folded twice.",
        front="5* 4* / 8 1",
        back="3* 6* / 2 7",
        gathering="nested",
        assembly_steps=(f"{_FOLD_STEP_PREFIX} between the rows and then at the spine", _TRIM_STEP),
    ),
    octavo=FoldScheme(
        summary="A pocket booklet: sixteen pages a sheet, folded three times.",
        front="5* 12* 9* 8* / 4 13 16 1",
        back="7* 10* 11* 6* / 2 15 14 3",
        gathering="nested",
        assembly_steps=(
            f"{_FOLD_STEP_PREFIX} down the middle, then between the rows and then at the spine",
            _TRIM_STEP,
        ),
    ),
    zine=FoldScheme(
        summary="Eight pages from one side of one sheet, with one slit and no staples.",
        front="5* 4* 3* 2* / 6 7 8 1",
        back="",
        gathering="separate",
        assembly_steps=(
            "crease the sheet into eight and slit the middle between the two rows",
            "fold the top row behind and push the ends together",
            "close it with page 1 outside",
        ),
    ),
    roll=FoldScheme(
        summary="A six-panel leaflet, folded like a letter.",
        front="5 6 1",
        back="2 3 4",
        gathering="separate",
        assembly_steps=("with pages 2 to 4 facing you, fold page 4 inward", "close page 2 over it"),
        has_spine=False,
    ),
    accordion=FoldScheme(
        summary="A zigzag of any number of panels: read along the front, then along the back.",
        front="",  # set by create_sequential_scheme, from the panel count
        back="",
        gathering="joined",
        assembly_steps=("fold the panels in a zigzag, with page 1 outside",),
        has_spine=False,
    ),
    nup=FoldScheme(
        summary="Several pages on each side in reading order, with no folding.",
        front="",
        back="",
        gathering="separate",
        assembly_steps=(),
        has_spine=False,
    ),
    repeat=FoldScheme(
        summary="Several copies of a small booklet, or of a single page, on each sheet.",
        front="4 1",
        back="2 3",
        gathering="nested",
        assembly_steps=(_NEST_STEP, "cut the copies apart", "fold each pile in half and staple through the fold"),
    ),
)


class FoldCell(NamedTuple):
    """One page position on a side of a sheet."""

    slot: int  # the 0-based position in reading order
    rotation: int
    nesting_depth: int = 0  # the number of folded leaves outside this one, at the spine


type CellGrid = list[list[FoldCell]]


class FoldedSheet(NamedTuple):
    """The cells of both sides of one sheet."""

    front: CellGrid
    back: CellGrid  # empty if the sheet is one-sided
    signature_slots: range


def create_sequential_scheme(base: FoldScheme, column_count: int, row_count: int, is_duplex: bool) -> FoldScheme:
    """Return `base` with pages in reading order on a `column_count` by `row_count` grid, with a back if `is_duplex`."""

    def format_side(first_number: int) -> str:
        row_starts = (first_number + row * column_count for row in range(row_count))
        return " / ".join(" ".join(map(str, range(start, start + column_count))) for start in row_starts)

    return base._replace(front=format_side(1), back=format_side(1 + column_count * row_count) if is_duplex else "")


def parse_cell_grid(notation: str) -> CellGrid:
    """Parse `notation`, which is a scheme's front or back, such as "5* 4* / 8 1"."""
    rows = [row.split() for row in notation.split("/") if row]
    return [[FoldCell(int(token.rstrip("*")) - 1, 180 if "*" in token else 0) for token in row] for row in rows]


def gather_sheets(scheme: FoldScheme, page_count: int, max_signature_size: int | None, rtl: bool) -> list[FoldedSheet]:
    """Return the sheets of `scheme` for `page_count` pages, mirrored if `rtl`.

    Signatures have at most `max_signature_size` sheets, and differ in size by at most one sheet.
    """
    front, back = parse_cell_grid(scheme.front), parse_cell_grid(scheme.back)
    pages_per_sheet = sum(map(len, front + back))
    sheet_count = ceil(page_count / pages_per_sheet)
    signature_count = ceil(sheet_count / (max_signature_size or sheet_count))
    base_size, remainder = divmod(sheet_count, signature_count)

    def number_grid(grid: CellGrid, sheet_index: int, slots: range) -> CellGrid:
        rows = [row[::-1] for row in grid] if rtl else grid
        return [[_assign_slot(scheme, cell, sheet_index, pages_per_sheet, slots) for cell in row] for row in rows]

    sheets: list[FoldedSheet] = []
    for signature_index in range(signature_count):
        size = base_size + 1 if signature_index < remainder else base_size
        slots = range(len(sheets) * pages_per_sheet, (len(sheets) + size) * pages_per_sheet)
        for index in range(size):
            sheets.append(FoldedSheet(number_grid(front, index, slots), number_grid(back, index, slots), slots))
    return sheets


def _assign_slot(scheme: FoldScheme, cell: FoldCell, sheet_index: int, pages_per_sheet: int, slots: range) -> FoldCell:
    """Convert the slot of `cell` from sheet-relative to document-relative, for a signature that covers `slots`."""
    half_count = pages_per_sheet // 2
    if scheme.gathering == "separate":
        index = sheet_index * pages_per_sheet + cell.slot
    elif cell.slot < half_count:
        index = sheet_index * half_count + cell.slot
    elif scheme.gathering == "stacked":
        index = len(slots) // 2 + sheet_index * half_count + cell.slot - half_count
    else:  # nested or joined: the second half of the pages runs through the sheets in reverse
        index = len(slots) - sheet_index * half_count - (pages_per_sheet - cell.slot)
    nesting_depth = min(index, len(slots) - 1 - index) // 2 if scheme.gathering == "nested" else 0
    return FoldCell(slots[index], cell.rotation, nesting_depth)
