"""Renders a one-page guide to printing, folding, cutting and binding one imposition."""

from collections.abc import Sequence

from printkit.core.geometry import Rect, map_rect
from printkit.core.units import MM, PAPER_SIZES, Size
from printkit.imposition.binding_diagrams import DIAGRAM_SIZE, list_diagrams
from printkit.imposition.planning.plan import ImpositionPlan, MarkLine, SheetSide, format_count
from printkit.imposition.planning.tiles import format_tile_name
from printkit.imposition.printer_correction import format_sentence
from printkit.pdf.text_canvas import TaggedTextCanvas, TextCanvas

_TITLE = "How to print and assemble it"
_PAGE_BOX = Rect(0, 0, PAPER_SIZES["a4"][0], PAPER_SIZES["letter"][1])  # fits on both papers
_CONTENT_BOX = _PAGE_BOX.expand(-16 * MM, -16 * MM)
_MAX_NOTE_COUNT = 6


def render_guide(
    plan: ImpositionPlan, steps: Sequence[str], notes: Sequence[str], page_labels: Sequence[str], rtl: bool
) -> bytes:
    """Return a PDF with `steps`, `notes`, and diagrams of `plan` that show `page_labels` and are mirrored if `rtl`."""
    canvas, area = create_guide_canvas(plan.sheet_size, steps, notes)
    canvas.start_element("Figure", "Diagrams of the steps above.")
    if plan.kind == "tiles":
        _draw_tile_arrangement(canvas, plan.sides, area)
    else:
        upper_area = area._replace(bottom=max(area.center[1], area.top - 80 * MM))
        lower_area = area._replace(
            top=upper_area.bottom - 14 * MM, bottom=max(area.bottom, upper_area.bottom - 74 * MM)
        )
        _draw_first_sheet(canvas, plan, page_labels, upper_area)
        _draw_binding_diagrams(canvas, plan, rtl, lower_area)
    return canvas.to_bytes()


def create_guide_canvas(paper: Size, steps: Sequence[str], notes: Sequence[str]) -> tuple[TaggedTextCanvas, Rect]:
    """Return a portrait page of `paper` with the title, `steps` and `notes` drawn, and the area left for diagrams."""
    width, height = sorted(paper)
    canvas = TaggedTextCanvas((width, height), _TITLE)
    canvas.transform(*map_rect(_PAGE_BOX, Rect(0, 0, width, height).fit_size(_PAGE_BOX.size)))
    return canvas, _CONTENT_BOX._replace(top=_draw_instructions(canvas, steps, notes[:_MAX_NOTE_COUNT]) - 8 * MM)


def _draw_instructions(canvas: TaggedTextCanvas, steps: Sequence[str], notes: Sequence[str]) -> float:
    """Draw the title, the numbered `steps` and `notes`, and return the last baseline."""
    left, width, indent = _CONTENT_BOX.left, _CONTENT_BOX.width, 18
    y = _CONTENT_BOX.top - 14
    canvas.start_element("H1")
    canvas.draw_heading(left, y, _TITLE, 18)
    y -= 10
    for number, step in enumerate(steps, 1):
        canvas.start_element("P")
        canvas.draw_text(left, y - 18, f"{number} ", 11)
        text = format_sentence(step)
        y = canvas.draw_paragraph(left + indent, y - 4, text, width=width - indent, font_size=11, leading=14)
    y -= 8
    for note in notes:
        canvas.start_element("P")
        y = canvas.draw_paragraph(left, y, note, width=width, font_size=8.5, leading=11.5)
    return y


def _draw_first_sheet(canvas: TextCanvas, plan: ImpositionPlan, page_labels: Sequence[str], area: Rect) -> None:
    sides = [side for side in plan.sides[:2] if side.sheet_number == 1]
    for side, column in zip(sides, split_columns(area, len(sides)), strict=True):
        caption = "Its back, once turned over left to right" if side.is_back else "The front of sheet 1"
        _draw_side(canvas, side, plan.get_creases(side), page_labels, draw_caption(canvas, column, caption))
    legend = dict.fromkeys(
        "Fold on a dashed line." if line.is_dashed else "Cut on a thick line." for line in plan.creases
    )
    canvas.draw_text(area.left, area.bottom - 14, " ".join([*legend, "Each page's number is underlined."]), 8.5)


def _draw_binding_diagrams(canvas: TextCanvas, plan: ImpositionPlan, rtl: bool, area: Rect) -> None:
    diagrams = list_diagrams(plan)
    for diagram, column in zip(diagrams, split_columns(area, len(diagrams)), strict=True):
        square = draw_caption(canvas, column, diagram.caption).fit_size((1, 1))
        canvas.saveState()
        canvas.transform(*map_rect(Rect(0, 0, DIAGRAM_SIZE, DIAGRAM_SIZE), square))
        canvas.setLineWidth(0.6)
        canvas.setLineJoin(1)
        diagram.draw(canvas, plan, rtl)
        canvas.restoreState()


def split_columns(area: Rect, column_count: int) -> list[Rect]:
    """Return `area` divided into `column_count` equal columns, with gaps between them."""
    pitch = area.width / max(column_count, 1)
    lefts = [area.left + index * pitch for index in range(column_count)]
    return [area._replace(left=left + 2 * MM, right=left + pitch - 2 * MM) for left in lefts]


def draw_caption(canvas: TextCanvas, area: Rect, caption: str) -> Rect:
    """Draw `caption` on `canvas` at the top of `area`, and return the remainder of `area`."""
    x, _ = area.center
    canvas.draw_text(x, area.top - 5, caption, 9.5, is_centered=True)
    return area._replace(top=area.top - 16)


def _draw_side(
    canvas: TextCanvas, side: SheetSide, creases: Sequence[MarkLine], page_labels: Sequence[str], area: Rect
) -> None:
    outline = area.fit_size(side.size)
    matrix = map_rect(Rect(0, 0, *side.size), outline)
    canvas.setLineWidth(0.6)
    canvas.rect(outline.left, outline.bottom, *outline.size)
    for placement in side.placements:
        box = placement.box.transform(matrix)
        font_size = min(18, min(box.size) / 3)
        canvas.saveState()
        canvas.translate(*box.center)
        canvas.rotate(placement.rotation)
        if placement.page_index is None:
            canvas.draw_text(0, 0, "blank", font_size / 2, is_centered=True)
        else:
            canvas.draw_text(0, 0, page_labels[placement.page_index], font_size, is_centered=True)
            canvas.line(-font_size / 2, -font_size * 0.6, font_size / 2, -font_size * 0.6)
        canvas.restoreState()
    for line in (crease.transform(matrix) for crease in creases):
        canvas.setDash([3, 3] if line.is_dashed else [])
        canvas.setLineWidth(0.6 if line.is_dashed else 2)
        canvas.line(line.x0, line.y0, line.x1, line.y1)
    canvas.setDash([])


def _draw_tile_arrangement(canvas: TextCanvas, sides: Sequence[SheetSide], area: Rect) -> None:
    """Draw the position of each tile of the first page."""
    placements = [side.placements[0] for side in sides]
    page_boxes = [placement.box for placement in placements if placement.page_index == placements[0].page_index]
    column_count = len({round(box.left, 2) for box in page_boxes})
    row_count = len(page_boxes) // column_count
    area = draw_caption(canvas, area, f"Lay out the {format_count(len(page_boxes), 'sheet')} like this")
    outline = area.fit_size(page_boxes[0].size)
    width, height = outline.width / column_count, outline.height / row_count
    for index in range(len(page_boxes)):
        row, column = divmod(index, column_count)
        x, y = outline.left + column * width, area.top - (row + 1) * height
        canvas.rect(x, y, width, height)
        name = format_tile_name(column, row)
        canvas.draw_text(x + width / 2, y + height / 2, name, min(18, width / 4), is_centered=True)
