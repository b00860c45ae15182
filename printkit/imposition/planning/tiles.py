"""Plans a large page across several sheets, which overlap and are cut along the middle of the overlap."""

from collections.abc import Iterator, Sequence
from itertools import product
from math import ceil
from typing import NamedTuple

from printkit.core.diagnostics import create_input_error, mark_option
from printkit.core.geometry import Rect, rotate_size
from printkit.core.units import MM, SAFE_MARGIN, Size, format_paper_size
from printkit.imposition.options import TileOptions
from printkit.imposition.planning import marks
from printkit.imposition.planning.map_grids import create_grid_lines
from printkit.imposition.planning.plan import (
    ImpositionPlan,
    MarkLine,
    PageGeometry,
    PagePlacement,
    SheetLabel,
    SheetSide,
    format_count,
)

MAX_TILE_COUNT = 2_000
_FOOTER_HEIGHT = 7 * MM  # for the sheet's label and key map
_MARK_BORDER = 4 * MM  # around the content, for the registration crosses
_CROSS_ARM_LENGTH = 1.5 * MM
_CUT_LINE_CLEARANCE = 0.3  # between a cut line and the area that stays visible
_MARKED_STEPS = (
    "cut off each sheet's left and top edges just inside the line, where it has one",
    "row by row, lay each sheet over its neighbours so that the crosses meet, and glue it",
    "trim the outside between the crosses",
)
_UNMARKED_STEPS = ("trim each sheet's left and top edges", "lay it over its neighbours so that the image joins")


class _TileGrid(NamedTuple):
    sheet_size: Size
    content_area: Rect  # the part of each sheet that is available to the page
    column_count: int
    row_count: int

    @property
    def tile_count(self) -> int:
        return self.column_count * self.row_count


def plan_tiles(
    geometries: Sequence[PageGeometry], options: TileOptions, papers: Sequence[Size], page_numbers: Sequence[int]
) -> ImpositionPlan:
    """Plan each page of `geometries` on the fewest sheets of one of `papers`, with the overlap of `options`.

    The sheets of several pages are labelled with their `page_numbers`.
    """
    sides: list[SheetSide] = []
    notes = []
    for page_index, geometry in enumerate(geometries):
        scale = compute_tile_scale(geometry, options)
        width, height = size = geometry.width * scale, geometry.height * scale
        grids = _iter_grids(size, options, [sides[0].size] if sides else papers)
        grid = min(grids, key=lambda candidate: candidate.tile_count)
        if len(sides) + grid.tile_count > MAX_TILE_COUNT:
            raise create_input_error(
                f"Tiling would take more than {MAX_TILE_COUNT:,} sheets.",
                hint=f"Choose fewer {mark_option('pages')}, a smaller {mark_option('size')} "
                f"or a larger {mark_option('paper')}.",
                code="limit-exceeded",
            )
        label_prefix = f"Page {page_numbers[page_index]}, sheet" if len(geometries) > 1 else "Sheet"
        sides += _iter_tiles(page_index, size, grid, options, label_prefix, first_sheet_number=len(sides) + 1)
        scale_text = _format_scale(scale, size, options)
        grid_text = f"{format_count(grid.column_count, 'sheet')} across and {grid.row_count} down"
        notes.append(f"{width / MM:.0f} × {height / MM:.0f} mm {scale_text} takes {grid_text}.")
    steps = _UNMARKED_STEPS if options.marks is False else _MARKED_STEPS
    needs_assembly = len(sides) > len(geometries)
    return ImpositionPlan("tiles", tuple(sides), steps if needs_assembly else (), tuple(dict.fromkeys(notes)))


def format_tile_name(column: int, row: int) -> str:
    """Return the spreadsheet-style name, such as B3, of the tile at the 0-based `column` and `row`."""
    letters, remaining = "", column + 1
    while remaining:
        remaining, letter_index = divmod(remaining - 1, 26)
        letters = chr(ord("A") + letter_index) + letters
    return f"{letters}{row + 1}"


def compute_tile_scale(geometry: PageGeometry, options: TileOptions) -> float:
    """Return the scale that `options` give a page of `geometry`."""
    if options.squares:
        return options.squares * options.cell_size / geometry.width
    if not options.size:
        return 1.0
    return min(target / length for target, length in zip(sorted(options.size), sorted(geometry.size), strict=True))


def _format_scale(scale: float, size: Size, options: TileOptions) -> str:
    if options.squares:
        column_count, row_count = (round(length / options.cell_size, 1) for length in size)
        return f"({column_count:g} × {row_count:g} squares of {options.cell_size / MM:.3g} mm)"
    return "at true size" if scale == 1 else f"at {scale:.0%}"


def _iter_grids(size: Size, options: TileOptions, papers: Sequence[Size]) -> Iterator[_TileGrid]:
    margin = SAFE_MARGIN if options.margin is None else options.margin
    overlap = options.overlap
    for paper, orientation in product(papers, (0, 90)):
        sheet_size = rotate_size(paper, orientation)
        sheet = Rect(0, 0, *sheet_size)
        # A page that fits the sheet was designed for it, so the default margin does not apply.
        if all(length <= limit - 2 * (options.margin or 0) + 1 for length, limit in zip(size, sheet_size, strict=True)):
            yield _TileGrid(sheet_size, Rect.from_center(*sheet.center, *size), 1, 1)
        printable_area = sheet.expand(-margin, -margin)._replace(bottom=margin + _FOOTER_HEIGHT)
        content_area = printable_area.expand(-_MARK_BORDER, -_MARK_BORDER)
        if min(content_area.size) <= 2 * overlap:
            raise create_input_error(
                f"An overlap of {overlap / MM:.3g} mm and a margin of {margin / MM:.3g} mm leave no room "
                f"on {format_paper_size(sheet_size)}.",
                hint=f"Decrease {mark_option('overlap')} or {mark_option('margin')}, "
                f"or choose a larger {mark_option('paper')}.",
                code="does-not-fit",
            )
        column_count, row_count = (
            max(1, ceil((length - overlap - 0.01) / (available - overlap)))
            for length, available in zip(size, content_area.size, strict=True)
        )
        yield _TileGrid(sheet_size, content_area, column_count, row_count)


def _iter_tiles(
    page_index: int, size: Size, grid: _TileGrid, options: TileOptions, label_prefix: str, first_sheet_number: int
) -> Iterator[SheetSide]:
    (width, height), overlap = size, options.overlap
    # Tiles are equal in size, so that no sheet holds only a narrow strip.
    x_step, y_step = (width - overlap) / grid.column_count, (height - overlap) / grid.row_count
    clip = Rect.from_center(*grid.content_area.center, x_step + overlap, y_step + overlap)
    positions = product(range(grid.row_count), range(grid.column_count))
    for sheet_number, (row, column) in enumerate(positions, first_sheet_number):
        left, top = clip.left - column * x_step, clip.top + row * y_step
        placement = PagePlacement(page_index, Rect(left, top - height, left + width, top), rotation=0, clip=clip)
        side = SheetSide(grid.sheet_size, sheet_number, is_back=False, placements=(placement,))
        if options.grid:
            side = side._replace(marks=tuple(create_grid_lines(options.grid, options.cell_size, placement.box, clip)))
        if grid.tile_count > 1 and options.marks is not False:
            footer = _get_footer_rect(grid)
            lines = _create_seam_marks(clip, grid, column, row, overlap) + _create_key_map(footer, grid, column, row)
            position = f"row {row + 1} of {grid.row_count}, column {column + 1} of {grid.column_count}"
            text = f"{label_prefix} {format_tile_name(column, row)}: {position}"
            label = SheetLabel(footer.left + 20 * MM, footer.bottom + 1 * MM, text)
            side = side._replace(marks=(*side.marks, *lines), labels=(label,))
        yield side


def _get_footer_rect(grid: _TileGrid) -> Rect:
    border = grid.content_area.expand(_MARK_BORDER, _MARK_BORDER)
    return border._replace(bottom=border.bottom - _FOOTER_HEIGHT, top=border.bottom - 1 * MM)


def _create_seam_marks(clip: Rect, grid: _TileGrid, column: int, row: int, overlap: float) -> list[MarkLine]:
    """Return the crosses and cut lines of a tile. All are on paper that is cut off or covered during assembly."""
    inset = overlap / 2
    visible = Rect(
        clip.left + inset if column > 0 else clip.left,
        clip.bottom + inset if row < grid.row_count - 1 else clip.bottom,
        clip.right - inset if column < grid.column_count - 1 else clip.right,
        clip.top - inset if row > 0 else clip.top,
    )
    border = clip.expand(_MARK_BORDER - _CROSS_ARM_LENGTH, _MARK_BORDER - _CROSS_ARM_LENGTH)
    centers = [
        *product((visible.left, visible.right), (border.bottom, border.top)),
        *product((border.left, border.right), (visible.bottom, visible.top)),
    ]
    lines = [line for x, y in centers for line in marks.create_cross(x, y, _CROSS_ARM_LENGTH)]
    cut = visible.expand(_CUT_LINE_CLEARANCE, _CUT_LINE_CLEARANCE)
    if column > 0:
        lines.append(MarkLine(cut.left, clip.bottom, cut.left, clip.top))
    if row > 0:
        lines.append(MarkLine(clip.left, cut.top, clip.right, cut.top))
    return lines


def _create_key_map(footer: Rect, grid: _TileGrid, column: int, row: int) -> list[MarkLine]:
    """Return a diagram of `grid` in `footer`, with the cell at `column` and `row` filled."""
    sheet_width, sheet_height = grid.sheet_size
    aspect_ratio = sheet_width / sheet_height
    cell_height = min(footer.height / grid.row_count, 18 * MM / grid.column_count / aspect_ratio)
    xs = [footer.left + index * cell_height * aspect_ratio for index in range(grid.column_count + 1)]
    ys = [footer.bottom + index * cell_height for index in range(grid.row_count, -1, -1)]
    center_y = ys[row] - cell_height / 2
    lines = [MarkLine(x, ys[0], x, ys[-1]) for x in xs] + [MarkLine(xs[0], y, xs[-1], y) for y in ys]
    return [*lines, MarkLine(xs[column], center_y, xs[column + 1], center_y, line_width=cell_height)]
