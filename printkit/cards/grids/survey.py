"""Finds all the cards in a set of PDFs, and reports what was found and what is doubtful."""

from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from printkit.cards.grids.detection import create_single_grid, detect_grids
from printkit.cards.grids.model import CutGrid, are_close
from printkit.cards.grids.overrides import GridOverrides, apply_overrides, format_grid_options, parse_grid_overrides
from printkit.cards.grids.pages import AnalyzedPage, analyze_pages
from printkit.cards.grids.pairing import GridPage, PdfCard, pair_faces
from printkit.cards.model import DeckRequest
from printkit.cards.sizes import UNKNOWN_BLEED_HINT, format_millimetres, is_standard_size
from printkit.config.manifest_entries import BACK_ARRANGEMENTS
from printkit.core.diagnostics import Diagnostic, SourceLocation, mark_option
from printkit.core.geometry import Rect
from printkit.core.units import MM
from printkit.imposition.options import SheetOptions, parse_choice
from printkit.imposition.page_ranges import format_page_numbers, parse_page_ranges
from printkit.imposition.placement.source_files import open_sources
from printkit.imposition.planning.plan import format_count

_GRID_OPTIONS = f"{mark_option('grid')}, {mark_option('size')}, {mark_option('origin')} and {mark_option('gap')}"
_CHECK_HINT = f"Check the cuts with {mark_option('dry_run')}, and correct them with {_GRID_OPTIONS}."
_MARK_ZONE = 5 * MM  # around a grid: bleed and marks


class PdfCardOptions(NamedTuple):
    """The options that apply to a PDF of cards."""

    overrides: GridOverrides = GridOverrides()
    backs: str | None = None
    pages: str | None = None
    password: str | None = None


def parse_pdf_options(request: DeckRequest, password: str | None = None) -> PdfCardOptions:
    """Return the options that the entry of `request` gives a PDF, which opens with `password`."""
    entry, size = request.entry, request.size
    overrides = parse_grid_overrides(entry.grid, size.dimensions if size else None, entry.origin, entry.gap)
    backs = entry.backs and parse_choice(
        entry.backs, BACK_ARRANGEMENTS, "an arrangement of backs", entry.backs.location
    )
    return PdfCardOptions(overrides, backs or None, entry.pages or None, password)


class PdfSurvey:
    """The `cards` in the PDFs at `paths`, read with `options` and `source_bleed`.

    If no grid is certain, `diagnostics` has an error, and `cards` are those of the best guess, if there is one.
    """

    def __init__(self, paths: Sequence[Path], options: PdfCardOptions, source_bleed: float | None) -> None:
        self._options, self._source_bleed = options, source_bleed
        self._location = SourceLocation(str(paths[0]) if len(paths) == 1 else "")
        self.diagnostics: list[Diagnostic] = []
        with open_sources(paths, SheetOptions(password=options.password)) as sources:
            source_pages = [page for source in sources for page in source.pages]
            indexes = [index for index in parse_page_ranges(options.pages, len(source_pages)) if index is not None]
            pages = list(analyze_pages(source_pages, indexes, options.password))
        detections = detect_grids(pages, source_bleed)
        grids, guesses = [item.grid for item in detections], [item.guess for item in detections]
        if any(options.overrides):
            grids = self._override_grids(pages, grids, guesses, source_bleed)
        is_found = any(grids)
        self.pages = list(map(GridPage, pages, grids if is_found else guesses, strict=True))
        self.cards: list[PdfCard] = []
        self._backs_note = ""
        if any(grid for _, grid in self.pages):
            self.cards, self._backs_note, unbacked_pages = pair_faces(self.pages, options.backs if is_found else None)
            self._add_warning(unbacked_pages, "No page of backs follows the cards on {}.", "missing-back", "")
        if is_found and self.cards:
            self._warn_of_doubts([page for page, guess in zip(pages, guesses, strict=True) if guess])
        else:
            self._report_failure(is_found)

    def _override_grids(
        self,
        pages: list[AnalyzedPage],
        grids: list[CutGrid | None],
        guesses: list[CutGrid | None],
        source_bleed: float | None,
    ) -> list[CutGrid | None]:
        """The user's grid applies to the pages that have the size of the main card sheet, unless they are prose."""
        main_page, main_grid = next(
            (pair for pair in zip(pages, grids, strict=True) if pair[1]), (pages[0], guesses[0])
        )
        overrides = self._options.overrides
        if main_grid is None and overrides.shape == (1, 1):
            main_grid = create_single_grid(main_page, source_bleed)
        results: dict[AnalyzedPage, CutGrid] = {}
        for page, grid in zip(pages, grids, strict=True):
            if are_close(page.objects.size, main_page.objects.size, MM):
                result = apply_overrides(overrides, grid or main_grid, page.objects.size, source_bleed)
                results[page] = result._replace(is_assumed=grid is None or overrides.origin is not None)
        misfits = {page for page, grid in results.items() if not grid.fits_content(page.objects)}
        has_grid = dict(zip(pages, grids, strict=True))
        skipped = {page for page in misfits if not has_grid[page]} if len(misfits) < len(results) else set()
        return [None if page in skipped else results.get(page) for page in pages]

    @property
    def grid_options(self) -> dict[str, str]:
        """The option values that reproduce the first page's grid, or none if there is no grid."""
        return next((format_grid_options(grid, page.bounds.top) for page, grid in self.pages if grid), {})

    def _report_failure(self, is_found: bool) -> None:
        if is_found:
            error = Diagnostic("Every cell of the grid is empty.", self._location, _CHECK_HINT, code="empty-input")
        else:
            hint = f"Give it with {_GRID_OPTIONS}."
            if guess := " ".join(mark_option(name, value) for name, value in self.grid_options.items()):
                hint += f" The best guess, which {mark_option('dry_run')} shows, is {guess}."
            error = Diagnostic(
                "No grid of cards was found with certainty.", self._location, hint, code="grid-not-found"
            )
        self.diagnostics.append(error)

    def list_cells(self) -> dict[AnalyzedPage, dict[Rect, bool]]:
        """Return, for every page, the cells that are cut out of it and whether each is a back."""
        cells: dict[AnalyzedPage, dict[Rect, bool]] = {page: {} for page, _ in self.pages}
        for front, back in self.cards:
            cells[front.page][front.cell] = False
            if back:
                cells[back.page][back.cell] = True
        return cells

    def _warn_of_doubts(self, pages_with_guess: list[AnalyzedPage]) -> None:
        cells = self.list_cells()
        front_pages = {card.front.page for card in self.cards}
        used = [(page, grid) for page, grid in self.pages if grid and page in front_pages]
        uncertain = [page.number for page, grid in used if not grid.is_certain]
        self._add_warning(uncertain, "The cuts on {} are a guess, since no marks confirm them.", "uncertain-grid")
        unmarked = [page.number for page, grid in used if self._source_bleed is None and _may_include_bleed(page, grid)]
        message = "The cards on {} are not a standard size and have no cut marks, so they are taken to have no bleed."
        self._add_warning(unmarked, message, "unknown-bleed", UNKNOWN_BLEED_HINT)
        cut = [
            page.number
            for page, grid in used
            if grid.count_cut_glyphs(page.objects) or not grid.fits_content(page.objects)
        ]
        self._add_warning(cut, "A cut passes through text or artwork on {}.", "cut-through-content")
        partial = [page.number for page, grid in used if _has_content_outside(page, grid, cells[page])]
        self._add_warning(partial, "Content outside the grid on {} is left out.", "content-outside-grid")
        doubtful = [page.number for page in pages_with_guess if not cells[page]]
        self._add_warning(doubtful, "There may be cards on {}, but no certain grid was found.", "uncertain-grid")

    def _add_warning(self, page_numbers: Sequence[int], template: str, code: str, hint: str = _CHECK_HINT) -> None:
        if page_numbers:
            message = template.format(format_page_numbers(page_numbers))
            self.diagnostics.append(Diagnostic(message, self._location, hint, "warning", code=code))

    def iter_notes(self) -> Iterator[str]:
        """Yield what was found: each grid with its number of cards, the skipped pages, and the backs."""
        grids = dict(self.pages)
        groups: dict[str, list[int]] = {}
        for front, _ in self.cards:
            if grid := grids[front.page]:
                groups.setdefault(_format_grid(grid), []).append(front.page.number)
        for template, page_numbers in groups.items():
            yield template.format(format_count(len(page_numbers), "card"), format_page_numbers(page_numbers))
        if skipped := [page.number for page, cells in self.list_cells().items() if not cells]:
            yield f"Skipped {format_page_numbers(skipped)}, with no cards found."
        if self._backs_note:
            yield self._backs_note
        elif len(self.cards) > 1:
            yield f"Every card is read as a front. If some are backs, set {mark_option('backs')}."


def _format_grid(grid: CutGrid) -> str:
    """Return a template for the number of cards and their pages."""
    cards = "one card a page" if grid.shape == (1, 1) else " × ".join(map(str, grid.shape)) + " cards"
    bleed = f" with {format_millimetres(grid.bleed)} of bleed" if grid.bleed else ""
    return f"Found {cards} of {format_millimetres(*grid.card_size)}{bleed}, {{}}, on {{}}, from {grid.evidence}."


def _may_include_bleed(page: AnalyzedPage, grid: CutGrid) -> bool:
    """A card whose edge is blank paper has no bleed."""
    is_marked = grid.evidence in ("cut marks", "your settings") or not are_close(page.trim_box, page.bounds)
    if is_marked or grid.bleed or not grid.is_certain or is_standard_size(grid.card_size):
        return False
    edges = (Rect.from_center(cell.left + 1.5 * MM, cell.center[1], MM, 2 * MM) for cell in grid.list_cells())
    return not all(map(page.is_blank, edges))


def _has_content_outside(page: AnalyzedPage, grid: CutGrid, cells: Iterable[Rect]) -> bool:
    """Return whether a margin holds objects that span half a card each way, which a heading does not."""
    used = Rect.from_union([grid.bounds, *cells]).expand(_MARK_ZONE, _MARK_ZONE)
    objects, (width, height) = page.objects, grid.card_size
    boxes = [*objects.boxes, *objects.small_shapes, *(glyph.box for glyph in objects.glyphs)]
    margins = (
        [box for box in boxes if box.center[0] < used.left],
        [box for box in boxes if box.center[0] > used.right],
        [box for box in boxes if box.center[1] < used.bottom],
        [box for box in boxes if box.center[1] > used.top],
    )
    extents = (Rect.from_union(margin) for margin in margins if margin)
    return any(extent.width > width / 2 and extent.height > height / 2 for extent in extents)
