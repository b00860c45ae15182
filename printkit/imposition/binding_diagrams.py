"""The guide's diagrams of folded and bound work. Each is drawn in a square of 100 units."""

from collections.abc import Callable, Sequence
from itertools import pairwise
from typing import NamedTuple

from reportlab.pdfgen.canvas import Canvas

from printkit.core.geometry import Point
from printkit.imposition.planning.plan import ImpositionPlan

DIAGRAM_SIZE = 100
_SHADED_GRAY = 0.85


class BindingDiagram(NamedTuple):
    """A caption, and the function that draws the diagram for a plan and a right-to-left flag."""

    caption: str
    draw: Callable[[Canvas, ImpositionPlan, bool], None]


def list_diagrams(plan: ImpositionPlan) -> list[BindingDiagram]:
    """Return the diagrams that show how to assemble `plan`, in order."""
    match plan.kind:
        case "saddle" | "quarto" | "octavo" | "repeat":
            steps = [("One sheet inside another", _draw_nested_sheets), ("Two staples in the spine", _draw_booklet)]
        case "signatures":
            steps = [
                ("Each group, one sheet inside another", _draw_nested_sheets),
                ("The groups piled and sewn", _draw_book_block),
            ]
        case "stack":
            steps = [("Piled, and glued along the spine", _draw_book_block)]
        case "zine":
            steps = [("Push the ends together", _draw_open_zine), ("Close it like a book", _draw_closed_zine)]
        case "roll":
            steps = [("The narrow panel goes in first", _draw_roll_fold)]
        case "accordion":
            steps = [("Fold each way in turn", _draw_accordion_fold)]
        case _:
            steps = []
    needs_nesting = plan.sheet_count > 1
    return [
        BindingDiagram(caption, draw) for caption, draw in steps if needs_nesting or draw is not _draw_nested_sheets
    ]


def draw_polygon(canvas: Canvas, points: Sequence[Point], gray: float = 1, has_outline: bool = True) -> None:
    """Fill the polygon `points` on `canvas` with `gray`, and stroke it if `has_outline`."""
    path = canvas.beginPath()
    path.moveTo(*points[0])
    for point in points[1:]:
        path.lineTo(*point)
    path.close()
    canvas.saveState()
    canvas.setFillGray(gray)
    canvas.drawPath(path, fill=1, stroke=int(has_outline))
    canvas.restoreState()


def _draw_upright_panels(canvas: Canvas, base_points: Sequence[Point], height: float = 50) -> None:
    """Draw panels of `height` that stand on the polyline `base_points`, from back to front."""
    segments = sorted(pairwise(base_points), key=lambda segment: -sum(y for _, y in segment))
    for (x0, y0), (x1, y1) in segments:
        gray = _SHADED_GRAY if (x1 - x0) * (y1 - y0) > 0 else 1
        draw_polygon(canvas, [(x0, y0), (x1, y1), (x1, y1 + height), (x0, y0 + height)], gray)


def _mirror_horizontally(canvas: Canvas) -> None:
    canvas.transform(-1, 0, 0, 1, DIAGRAM_SIZE, 0)


def _draw_nested_sheets(canvas: Canvas, plan: ImpositionPlan, rtl: bool) -> None:
    for depth in reversed(range(min(3, plan.sheet_count))):
        _draw_upright_panels(canvas, [(15, 26 + depth * 9), (50, 8 + depth * 9), (85, 26 + depth * 9)])


def _draw_booklet(canvas: Canvas, plan: ImpositionPlan, rtl: bool) -> None:
    if rtl:
        _mirror_horizontally(canvas)
    for x, y in ((68, 36), (74, 30), (78, 23), (80, 12)):
        draw_polygon(canvas, [(26, 16), (x, y), (x, y + 62), (26, 78)])
    canvas.setLineWidth(2.4)
    for y in (28, 58):
        canvas.line(26, y, 26, y + 8)


def _draw_book_block(canvas: Canvas, plan: ImpositionPlan, rtl: bool) -> None:
    for y in (20, 32, 44):
        draw_polygon(canvas, [(10, y), (68, y), (90, y + 26), (32, y + 26)])
        draw_polygon(canvas, [(10, y), (68, y), (68, y - 6), (10, y - 6)], _SHADED_GRAY)
    spine_x = 68 if rtl else 10
    canvas.setLineWidth(2.4)
    canvas.line(spine_x, 12, spine_x, 46)


def _draw_open_zine(canvas: Canvas, plan: ImpositionPlan, rtl: bool) -> None:
    _draw_upright_panels(canvas, [(2, 26), (28, 26), (54, 40), (72, 26), (98, 26)], height=36)
    _draw_upright_panels(canvas, [(28, 26), (46, 10), (72, 26)], height=36)


def _draw_closed_zine(canvas: Canvas, plan: ImpositionPlan, rtl: bool) -> None:
    for fore_edge in ((62, 38), (72, 30), (78, 22), (80, 10)):
        _draw_upright_panels(canvas, [(26, 16), fore_edge])


def _draw_roll_fold(canvas: Canvas, plan: ImpositionPlan, rtl: bool) -> None:
    if rtl:
        _mirror_horizontally(canvas)
    _draw_upright_panels(canvas, [(8, 10), (34, 32), (82, 32), (56, 16)])


def _draw_accordion_fold(canvas: Canvas, plan: ImpositionPlan, rtl: bool) -> None:
    panel_count = min(8, len(plan.sides[0].placements) * plan.sheet_count)
    base_points = [(5 + 90 * index / panel_count, 14 if index % 2 else 28) for index in range(panel_count + 1)]
    _draw_upright_panels(canvas, base_points)
