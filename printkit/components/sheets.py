"""What boxes and standees share: panel designs from a layout file, and packing onto sheets."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any, NamedTuple

from printkit.config.editions import Edition
from printkit.core.diagnostics import DiagnosticCollector, InputError
from printkit.core.geometry import Matrix, Rect, map_rect, multiply_matrices
from printkit.core.units import Size
from printkit.display.items import DisplayDocument, DisplayItem, DisplayPage, GroupItem
from printkit.display.paths import create_rectangle
from printkit.imposition.imposer import BODY_SUFFIX, PlansBySuffix, impose_to_bytes
from printkit.imposition.options import SheetOptions
from printkit.imposition.planning.packing import PackedPiece, pack_pieces
from printkit.imposition.planning.plan import ImpositionPlan, MarkLine, SheetLabel
from printkit.layout.theme import TextSettings, Theme
from printkit.pipeline.context import PackContext
from printkit.pipeline.options import BuildOptions
from printkit.pipeline.rendering import create_render_options
from printkit.pipeline.results import OutputFile
from printkit.render.document import render_pdf
from printkit.runtime.session import get_session
from printkit.templates.definitions import LayoutDefinitions

_MIN_FONT_SIZE = 5  # tabs and narrow sides are smaller than anything on a page


class CutPiece(NamedTuple):
    """One piece to cut out: its artwork `page`, and its cut and fold `marks` and any `labels`, with y upward."""

    page: DisplayPage
    marks: tuple[MarkLine, ...]
    labels: tuple[SheetLabel, ...] = ()


class PanelLayouter:
    """Lays out the layout file `layout_name` of the pack in `context` for one panel at a time, with `options`."""

    def __init__(self, context: PackContext, layout_name: str, options: BuildOptions) -> None:
        self._context = context
        self._options = replace(options, edition=replace(options.edition, reflow=False, min_font_size=_MIN_FONT_SIZE))
        self._definitions = context.load_definitions(layout_name, options)
        self._themes: dict[TextSettings, Theme] = {}
        context.diagnostics.raise_errors()

    def layout_panel(self, variables: Mapping[str, Any]) -> DisplayPage:
        """Return the layout's page for `variables`."""
        diagnostics, self._context.diagnostics = self._context.diagnostics, DiagnosticCollector()
        try:  # a caller may retry after an error, so only a successful attempt adds diagnostics
            with get_session().redirect_progress(None):  # the caller reports whole pieces
                document = self._context.layout_document(
                    self._definitions, self._options, dict(variables), create_theme=self._get_theme
                )
            diagnostics.extend(self._context.diagnostics.diagnostics)
        finally:
            self._context.diagnostics = diagnostics
        return document.pages[0]

    def _get_theme(
        self, definitions: LayoutDefinitions, edition: Edition, language: str, settings: TextSettings
    ) -> Theme:
        """Of the arguments, only `settings` differs between panels."""
        if settings not in self._themes:
            self._themes[settings] = Theme(definitions, edition, language, settings)
        return self._themes[settings]


def is_overflow_error(error: InputError) -> bool:
    """Return whether `error` reports only content that does not fit its box."""
    return all("overflow" in item.code for item in error.diagnostics if item.severity == "error")


def create_y_flip(bounds: Rect) -> Matrix:
    """Return the matrix from coordinates with y upward to those of a display page that covers `bounds`."""
    return 1, 0, 0, -1, -bounds.left, bounds.top


def place_panel(panel: DisplayPage, box: Rect, rotation: int, bounds: Rect) -> DisplayItem:
    """Return `panel` after `rotation` in `box`, for a display page that covers `bounds`. Both have y upward."""
    panel_box = Rect(0, 0, panel.width, panel.height)
    matrix = multiply_matrices(create_y_flip(panel_box), map_rect(panel_box, box, rotation))
    matrix = multiply_matrices(matrix, create_y_flip(bounds))
    return GroupItem(0, 0, panel.items, matrix, clip=create_rectangle(*panel_box))


def impose_pieces(
    name: str,
    pieces: Sequence[CutPiece],
    options: BuildOptions,
    *,
    gap: float,
    assembly_steps: Sequence[str],
    notes: Sequence[str],
) -> OutputFile:
    """Pack `pieces`, `gap` apart on the paper of `options`, as the file `name` with `assembly_steps` and `notes`."""
    document = DisplayDocument([piece.page for piece in pieces], title=name, true_size=True)
    pdf = render_pdf(document, create_render_options(document, options))
    packed = [
        PackedPiece(index, (page.width, page.height), marks, labels)
        for index, (page, marks, labels) in enumerate(pieces)
    ]

    def plan(_geometries: object, _order: object, papers: list[Size]) -> PlansBySuffix:
        sides = tuple(pack_pieces(packed, papers[0], gap))
        return {BODY_SUFFIX: ImpositionPlan("pieces", sides, tuple(assembly_steps), tuple(notes))}

    content, result = impose_to_bytes(pdf, SheetOptions(paper=options.sheet_size, is_standalone=False), plan)
    return OutputFile(name, content, result.print_instructions, result.notes, imposition=result)
