"""Selects the paper, orientation, cell grid and page scale for a fold."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import accumulate, product
from math import ceil, log2

from printkit.core.diagnostics import create_input_error, mark_option
from printkit.core.geometry import Rect, rotate_size
from printkit.core.units import MM, Size
from printkit.imposition.options import MAX_PAGES_PER_SIDE, FoldOptions
from printkit.imposition.planning.fold_schemes import (
    FOLD_SCHEMES,
    FoldScheme,
    create_sequential_scheme,
    parse_cell_grid,
)
from printkit.imposition.planning.marks import MARK_MARGIN
from printkit.imposition.planning.plan import PageGeometry

_TUCK_ALLOWANCE = 1.6 * MM  # how much narrower the inner panel of a roll fold is
_SCALE_TOLERANCE = 0.002  # PDFs round their page sizes, so a scale this close to 1 is treated as 1


@dataclass(frozen=True)
class SheetLayout:
    """One candidate arrangement of a fold scheme on a sheet."""

    options: FoldOptions
    scheme: FoldScheme
    sheet_size: Size
    copy_columns: int
    copy_rows: int
    geometry: PageGeometry  # of the most common page size
    rotation: int  # of every page: 90 or 270 puts the page's top edge at the spine
    allows_enlarging: bool = True

    @cached_property
    def column_count(self) -> int:
        """The number of cells across the sheet."""
        return len(parse_cell_grid(self.scheme.front)[0]) * self.copy_columns

    @cached_property
    def row_count(self) -> int:
        """The number of cells down the sheet."""
        return len(parse_cell_grid(self.scheme.front)) * self.copy_rows

    @property
    def cell_width(self) -> float:
        """The width of a cell if the columns divide the sheet equally."""
        return self.sheet_size[0] / self.column_count

    @cached_property
    def margin(self) -> float:
        """The minimum distance from a page to the cell edges that are not a spine."""
        requested = self.options.margin or 0
        return max(requested, MARK_MARGIN) if self.options.marks and not self.options.true_size else requested

    @cached_property
    def is_strip(self) -> bool:
        """Whether the panels abut and are trimmed as one piece, instead of dividing the sheet equally."""
        return self.options.fold in ("roll", "accordion") and bool(self.options.marks or self.geometry.bleed)

    @cached_property
    def scale(self) -> float:
        """The scale of pages of the most common size."""
        return self.compute_scale(self.geometry, self.rotation, self.cell_width)

    def compute_scale(self, geometry: PageGeometry, rotation: int, cell_width: float) -> float:
        """Return the scale at which a page of `geometry`, after `rotation`, fits a cell of `cell_width`."""
        width, height = rotate_size(geometry.size, rotation)
        bleed = 0 if self.options.true_size else geometry.bleed
        # The number of vertical edges per page that need a margin and bleed.
        edge_count = 2 / self.column_count if self.is_strip else 1 if self.scheme.has_spine else 2
        x_scale = (cell_width - self.options.gutter - edge_count * self.margin) / (width + edge_count * bleed)
        y_scale = (self.sheet_size[1] / self.row_count - 2 * self.margin) / (height + 2 * bleed)
        scale = min(x_scale, y_scale)
        fits = scale >= 1 - _SCALE_TOLERANCE
        return 1 if fits and (scale <= 1 + 5 * _SCALE_TOLERANCE or not self.allows_enlarging) else scale

    def compute_cell_rects(self, tucked_column: int | None) -> list[list[Rect]]:
        """Return the cells as rows from the top. `tucked_column` is the narrower panel of a roll fold."""
        sheet_width, sheet_height = self.sheet_size
        columns, rows = range(self.column_count), range(self.row_count)
        total_width = sheet_width
        if self.is_strip:
            page_width, _ = rotate_size(self.geometry.size, self.rotation)
            total_width = self.column_count * page_width * (1 if self.options.true_size else self.scale)
        width = total_width / self.column_count + (0 if tucked_column is None else _TUCK_ALLOWANCE / self.column_count)
        widths = [width - _TUCK_ALLOWANCE if column == tucked_column else width for column in columns]
        xs = list(accumulate(widths, initial=(sheet_width - total_width) / 2))
        ys = [sheet_height * (1 - row / self.row_count) for row in range(self.row_count + 1)]
        return [[Rect(xs[column], ys[row + 1], xs[column + 1], ys[row]) for column in columns] for row in rows]


def select_layout(
    geometries: Sequence[PageGeometry], page_count: int, options: FoldOptions, papers: Sequence[Size]
) -> SheetLayout:
    """Return the layout of `page_count` pages that best fills one of `papers`, for the commonest of `geometries`."""
    geometry = _find_modal_geometry(geometries)
    papers = [paper for paper in papers if _is_same_series(paper, geometry.size)] or papers
    rotations = _list_rotations(geometry, options)
    schemes = _list_schemes(options, page_count)

    def find_best_layout(copy_count: int) -> SheetLayout:
        layouts = [
            SheetLayout(options, scheme, rotate_size(paper, orientation), *copy_grid, geometry, rotation)
            for paper, orientation, rotation in product(papers, (90, 0), rotations)
            for scheme, copy_grid in product(schemes, _list_factor_pairs(copy_count))
        ]
        return max([layout for layout in layouts if layout.scale == 1] or layouts, key=_score_coverage)

    if options.fold == "repeat" and not options.copies:
        area_ratio = max(width * height for width, height in papers) / (geometry.width * geometry.height) * 1.01
        copy_counts = range(min(int(area_ratio), MAX_PAGES_PER_SIDE), 2, -1)
        copy_count = next((count for count in copy_counts if find_best_layout(count).scale >= 1), 2)
        layout = replace(find_best_layout(copy_count), allows_enlarging=False)  # the pages may be cards or counters
    else:
        layout = find_best_layout(options.copies or 1)
    if layout.scale <= 0:
        width, name = max((layout.margin, "margin"), (options.gutter, "gutter"))
        raise create_input_error(
            f"A {name} of {width / MM:.3g} mm leaves no room for the pages.",
            hint=f"Decrease {mark_option(name)}, or choose a larger {mark_option('paper')}.",
            code="does-not-fit",
        )
    return layout


def _score_coverage(layout: SheetLayout) -> float:
    """Return a value proportional to the fraction of the sheet that the pages cover, rounded so that ties are exact."""
    width, height = layout.sheet_size
    return round(layout.scale * abs(layout.scale) / (width * height) * 1e9, 3)


def _find_modal_geometry(geometries: Sequence[PageGeometry]) -> PageGeometry:
    sizes = [(round(geometry.width), round(geometry.height)) for geometry in geometries]
    ((modal_size, _),) = Counter(sizes).most_common(1)
    return geometries[sizes.index(modal_size)]


def _list_rotations(geometry: PageGeometry, options: FoldOptions) -> list[int]:
    top_bound_rotation = 270 if options.rtl else 90
    if options.bind == "top":
        return [top_bound_rotation]
    if options.bind is None and geometry.is_landscape and options.fold != "nup":
        return [0, top_bound_rotation]
    return [0]


def _is_same_series(paper: Size, page_size: Size) -> bool:
    """Return whether `page_size` is `paper` halved or doubled repeatedly, which suggests that the user has `paper`."""
    (paper_width, paper_height), (page_width, page_height) = sorted(paper), sorted(page_size)
    halving_count = round(log2(paper_width * paper_height / (page_width * page_height)))
    width, height = sorted(
        [paper_width / 2.0 ** (halving_count // 2), paper_height / 2.0 ** ((halving_count + 1) // 2)]
    )
    return abs(width / page_width - 1) < 0.01 and abs(height / page_height - 1) < 0.01


def _list_factor_pairs(number: int) -> list[tuple[int, int]]:
    return [(factor, number // factor) for factor in range(1, number + 1) if number % factor == 0]


def _list_schemes(options: FoldOptions, page_count: int) -> list[FoldScheme]:
    scheme = FOLD_SCHEMES[options.fold]
    if options.fold == "nup":
        is_duplex = bool(options.flip or options.manual_duplex)
        return [create_sequential_scheme(scheme, *grid, is_duplex) for grid in _list_factor_pairs(options.up or 2)]
    if options.fold == "accordion":
        panel_count = options.panels or _get_default_panel_count(page_count)
        return [create_sequential_scheme(scheme, panel_count, 1, is_duplex=True)]
    if options.fold == "repeat" and page_count <= 2 and not options.cover:
        leaf = create_sequential_scheme(FOLD_SCHEMES["nup"], 1, 1, is_duplex=page_count == 2)
        return [leaf._replace(assembly_steps=("cut the copies apart",))]
    return [scheme]


def _get_default_panel_count(page_count: int) -> int:
    if page_count <= 4:
        return max(page_count, 2)
    return ceil(page_count / 2) if page_count <= 12 else 4
