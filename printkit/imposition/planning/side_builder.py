"""Converts the numbered cells of a fold into page placements and marks."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from printkit.core.diagnostics import create_input_error, mark_option
from printkit.core.geometry import Rect, rotate_size
from printkit.core.units import MM, format_paper_size
from printkit.imposition.planning import marks
from printkit.imposition.planning.fold_schemes import CellGrid, FoldCell, FoldedSheet
from printkit.imposition.planning.plan import MarkLine, PageGeometry, PagePlacement, SheetSide
from printkit.imposition.planning.sheet_layout import SheetLayout

_TUCKED_SLOTS = (3, 4)  # both sides of a roll fold's inner panel
_MAX_CREEP_FRACTION = 1 / 8  # of the cell width
_MIN_ROTATION_GAIN = 1.05  # the scale ratio above which a page of the other orientation is rotated


class _PositionedCell(NamedTuple):
    cell: FoldCell
    column: int
    rect: Rect


class SideBuilder:
    """Builds the sides of `sheets` in `layout`. `slot_pages` maps each slot to an index into `geometries`."""

    def __init__(
        self,
        layout: SheetLayout,
        geometries: Sequence[PageGeometry],
        slot_pages: Sequence[int | None],
        sheets: list[FoldedSheet],
    ) -> None:
        self._layout = layout
        self._options = layout.options
        self._geometries = geometries
        self._slot_pages = slot_pages
        self._sheets = sheets
        signatures = dict.fromkeys(sheet.signature_slots for sheet in sheets)
        self._signature_indexes = {slots: index for index, slots in enumerate(signatures)}
        self._creep_per_leaf = self._compute_creep()
        self._front_rects = self._compute_cell_rects(sheets[0].front)
        self._back_rects = self._compute_cell_rects(sheets[0].back)
        self.creases = () if self._options.fold == "nup" else tuple(self._iter_creases())
        self.page_counts_by_scale: Counter[float] = Counter()

    def build_sides(self) -> list[SheetSide]:
        """Return every side in printing order, and count the pages at each scale in `page_counts_by_scale`."""
        return [
            self._build_side(sheet, sheet_number, is_back)
            for sheet_number, sheet in enumerate(self._sheets, 1)
            for is_back in ((False, True) if sheet.back else (False,))
        ]

    def _compute_creep(self) -> float:
        max_depth = max(cell.nesting_depth for sheet in self._sheets for row in sheet.front for cell in row)
        creep = self._options.creep or self._options.creep_total / max(max_depth, 1)
        if max_depth * creep > self._layout.cell_width * _MAX_CREEP_FRACTION:
            raise create_input_error(
                f"Creep would hide {max_depth * creep / MM:.0f} mm of the middle pages.",
                hint=f"Check the measurement, or use {mark_option('fold', 'signatures')}.",
                code="invalid-value",
            )
        return creep

    def _compute_cell_rects(self, grid: CellGrid) -> list[list[Rect]]:
        tucked_column = None
        if self._options.fold == "roll":
            tucked_column = next(column for column, cell in enumerate(grid[0]) if cell.slot in _TUCKED_SLOTS)
        return self._layout.compute_cell_rects(tucked_column)

    def _iter_creases(self) -> Iterator[MarkLine]:
        """Yield each cell boundary: a fold within one copy, a cut between copies."""
        width, height = self._layout.sheet_size
        grid = self._sheets[0].front
        is_folded = self._options.fold != "stack"
        for column, rect in enumerate(self._front_rects[0][1:], 1):
            yield MarkLine(rect.left, 0, rect.left, height, is_dashed=is_folded and column % len(grid[0]) != 0)
        for row, (rect, *_) in enumerate(self._front_rects[1:], 1):
            yield MarkLine(0, rect.top, width, rect.top, is_dashed=is_folded and row % len(grid) != 0)
        if self._options.fold == "zine":
            yield MarkLine(width / 4, height / 2, width * 3 / 4, height / 2)

    def _build_side(self, sheet: FoldedSheet, sheet_number: int, is_back: bool) -> SheetSide:
        layout = self._layout
        grid, rects = (sheet.back, self._back_rects) if is_back else (sheet.front, self._front_rects)
        repeated_grid = [row * layout.copy_columns for row in grid] * layout.copy_rows
        cells = [
            _PositionedCell(cell, column, rect)
            for cell_row, rect_row in zip(repeated_grid, rects, strict=True)
            for column, (cell, rect) in enumerate(zip(cell_row, rect_row, strict=True))
        ]
        placements = tuple(self._place_page(self._slot_pages[item.cell.slot], item) for item in cells)
        lines = [] if is_back or self._options.marks is False else self._create_cut_marks()
        if self._options.marks:
            # Marks ignore creep and unusual page sizes, so that they are in the same position on every sheet.
            trim_boxes = [self._compute_trim_box(item) for item in cells]
            if not is_back:
                lines += self._create_crop_marks(trim_boxes)
            lines += self._create_binding_marks(sheet, cells, trim_boxes)
        return SheetSide(layout.sheet_size, sheet_number, is_back, placements, tuple(lines))

    def _place_page(self, page_index: int | None, positioned: _PositionedCell) -> PagePlacement:
        layout = self._layout
        cell, column, rect = positioned
        geometry = layout.geometry if page_index is None else self._geometries[page_index]
        rotation, scale = self._fit_page(geometry, rect)
        if page_index is not None:
            self.page_counts_by_scale[scale] += 1
        width, height = rotate_size((geometry.width * scale, geometry.height * scale), rotation)
        x, y = rect.center
        gutter = self._options.gutter
        if layout.scheme.has_spine:
            # Content that creep moves across the spine is clipped, so no gap opens there.
            spine_distance = width / 2 + gutter - cell.nesting_depth * self._creep_per_leaf
            x = rect.left + spine_distance if column % 2 else rect.right - spine_distance
        elif gutter:
            x += gutter / 2 if self._is_bound_on_left(positioned) else -gutter / 2
        elif layout.is_strip:
            left = 0 if column == 0 else rect.left
            right = layout.sheet_size[0] if column == layout.column_count - 1 else rect.right
            rect = rect._replace(left=left, right=right)
        box = Rect.from_center(x, y, width, height)
        bleed = geometry.bleed * scale
        clip = box.expand(bleed, bleed).intersect(rect)
        return PagePlacement(page_index, box, (rotation + cell.rotation) % 360, clip)

    def _is_bound_on_left(self, positioned: _PositionedCell) -> bool:
        if self._layout.scheme.has_spine:
            return positioned.column % 2 == 1
        is_first_side_of_leaf = positioned.cell.slot % 2 == 0
        return is_first_side_of_leaf != self._options.rtl

    def _compute_trim_box(self, positioned: _PositionedCell) -> Rect:
        """Return the finished leaf in the cell `positioned`: a page of the common size, plus the gutter."""
        box = self._place_page(None, positioned._replace(cell=positioned.cell._replace(nesting_depth=0))).box
        if self._is_bound_on_left(positioned):
            return box._replace(left=box.left - self._options.gutter)
        return box._replace(right=box.right + self._options.gutter)

    def _fit_page(self, geometry: PageGeometry, rect: Rect) -> tuple[int, float]:
        """Return the rotation and scale of a page of `geometry` in the cell `rect`."""
        layout = self._layout
        rotation, scale = layout.rotation, layout.scale
        if geometry != layout.geometry or self._options.fold == "roll":
            rotation = self._select_rotation(geometry)
            scale = self._compute_irregular_scale(geometry, rotation, rect)
        if not self._options.true_size:
            return rotation, scale
        if scale < 1:
            raise create_input_error(
                f"Pages of {format_paper_size(geometry.size)} do not fit the {self._options.fold} fold "
                f"on {format_paper_size(layout.sheet_size)} at true size.",
                hint=f"Choose a larger {mark_option('paper')}, or another fold.",
                code="does-not-fit",
            )
        return rotation, 1

    def _select_rotation(self, geometry: PageGeometry) -> int:
        """Rotate a page of the other orientation if that enlarges it, as a printer driver does."""
        layout = self._layout
        if geometry.is_landscape != layout.geometry.is_landscape:
            scale = layout.compute_scale(geometry, layout.rotation, layout.cell_width)
            rotated_scale = layout.compute_scale(geometry, layout.rotation + 90, layout.cell_width)
            if rotated_scale > _MIN_ROTATION_GAIN * scale:
                return 0 if layout.rotation else 90
        return layout.rotation

    def _compute_irregular_scale(self, geometry: PageGeometry, rotation: int, rect: Rect) -> float:
        """Return the scale for a page whose `geometry`, or whose cell `rect`, differs from the layout's."""
        layout = self._layout
        if self._options.true_size:
            return layout.compute_scale(geometry, rotation, layout.cell_width)
        if not (self._options.marks or layout.is_strip):
            return layout.compute_scale(geometry, rotation, rect.width)
        # All pages are trimmed together, so this page must fit inside the common trim box.
        width, height = rotate_size(geometry.size, rotation)
        common_width, common_height = rotate_size(layout.geometry.size, layout.rotation)
        return min(min(common_width * layout.scale, rect.width) / width, common_height * layout.scale / height)

    def _create_cut_marks(self) -> list[MarkLine]:
        cuts = [line for line in self.creases if not line.is_dashed]
        return cuts if self._options.fold == "zine" else marks.create_edge_marks(self._layout.sheet_size, cuts)

    def _create_crop_marks(self, trim_boxes: list[Rect]) -> list[MarkLine]:
        layout = self._layout
        block = Rect.from_union(trim_boxes)
        if layout.scheme.has_spine:
            xs = [box.right if index % 2 else box.left for index, box in enumerate(trim_boxes)]
        elif layout.is_strip:
            xs = [block.left, block.right]
        else:
            xs = [x for box in trim_boxes for x in (box.left, box.right)]
        ys = [y for box in trim_boxes for y in (box.bottom, box.top)]
        bleed = layout.geometry.bleed * layout.scale
        bleed_box = block.expand(bleed, bleed)
        folds = [line for line in self.creases if line.is_dashed]
        fold_marks = marks.create_extension_marks(bleed_box, folds, is_dashed=True)
        return marks.create_crop_marks(bleed_box, xs, ys) + fold_marks

    def _create_binding_marks(
        self, sheet: FoldedSheet, cells: list[_PositionedCell], trim_boxes: list[Rect]
    ) -> list[MarkLine]:
        slots, signature_count = sheet.signature_slots, len(self._signature_indexes)
        if self._options.fold != "signatures" and signature_count == 1:
            return []
        lines = []
        for index, ((cell, _, _), box) in enumerate(zip(cells, trim_boxes, strict=True)):
            spine_x = box.left if index % 2 else box.right
            if cell.slot == slots.start and signature_count > 1:
                lines.append(marks.create_collating_mark(spine_x, box, self._signature_indexes[slots], signature_count))
            if cell.slot == slots[len(slots) // 2]:
                lines += marks.create_sewing_marks(spine_x, box)
        return lines
