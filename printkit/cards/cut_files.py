"""Registration marks for a cutting machine, and the cuts of each sheet as SVG."""

from collections.abc import Iterator, Sequence

from printkit.cards.sizes import CardSize
from printkit.core.geometry import Rect
from printkit.core.units import MM, Size
from printkit.imposition.planning.plan import MarkLine, SheetSide
from printkit.pipeline.overwrite import GENERATOR_MARK
from printkit.pipeline.results import OutputFile

CUTTER_MARGIN = 16 * MM  # keeps the cards clear of the marks
CUTTER_GUTTER_WIDTH = 12 * MM  # the same at a crease, where there is no square
_MARK_INSET, _MARK_LENGTH, _MARK_THICKNESS, _SQUARE_SIDE = 10 * MM, 20 * MM, 0.5 * MM, 5 * MM
_CORNER_RADIUS = 3 * MM


def create_registration_marks(sheet_size: Size) -> tuple[MarkLine, ...]:
    """Return a square at the top left of `sheet_size`, and corners at the top right and the bottom left."""
    left, bottom, right, top = Rect(0, 0, *sheet_size).expand(-_MARK_INSET, -_MARK_INSET)
    overlap, square_y = _MARK_THICKNESS / 2, top - _SQUARE_SIDE / 2
    arms = (
        (right - _MARK_LENGTH, top, right + overlap, top),
        (right, top, right, top - _MARK_LENGTH),
        (left - overlap, bottom, left + _MARK_LENGTH, bottom),
        (left, bottom, left, bottom + _MARK_LENGTH),
    )
    square = MarkLine(left, square_y, left + _SQUARE_SIDE, square_y, line_width=_SQUARE_SIDE)
    return square, *(MarkLine(*arm, line_width=_MARK_THICKNESS) for arm in arms)


def get_front_half(side: SheetSide) -> SheetSide:
    """Return the half of the gutterfold sheet `side` that is on top after folding."""
    width, height = side.size
    fronts = tuple(placement for placement in side.placements if placement.box.right <= width / 2)
    return side._replace(size=(width / 2, height), placements=fronts)


def iter_cut_files(name: str, sides: Sequence[SheetSide], outline: str) -> Iterator[OutputFile]:
    """Yield an SVG, named after `name`, for each distinct arrangement of cards with `outline` on the front `sides`."""
    sheet_numbers: dict[str, list[int]] = {}
    for side in sides:
        if not side.is_back:
            sheet_numbers.setdefault(_format_svg(side, outline), []).append(side.sheet_number)
    for number, (svg, (first, *others)) in enumerate(sheet_numbers.items(), 1):
        sheets = f"sheets {first} to {others[-1]}" if others else f"sheet {first}"
        instructions = f"The cuts for {sheets}, in red. Align the black marks with the printed ones; do not cut them."
        yield OutputFile(f"{name}-cuts{f'-{number}' if number > 1 else ''}", svg.encode(), instructions, suffix=".svg")


def _format_svg(side: SheetSide, outline: str) -> str:
    width, height = side.size

    def format_point(x: float, y: float) -> str:
        return f"{_format_mm(x)} {_format_mm(height - y)}"

    marks = [
        f'<path d="M{format_point(line.x0, line.y0)}L{format_point(line.x1, line.y1)}" '
        f'stroke-width="{_format_mm(line.line_width)}"/>'
        for line in create_registration_marks(side.size)
    ]
    cuts = [_format_outline(item.box.transform((1, 0, 0, -1, 0, height)), outline) for item in side.placements]
    size = f'width="{_format_mm(width)}mm" height="{_format_mm(height)}mm"'
    lines = [
        f'<svg xmlns="http://www.w3.org/2000/svg" {size} viewBox="0 0 {_format_mm(width)} {_format_mm(height)}">',
        f"<!-- {GENERATOR_MARK} -->",
        *('<g id="registration-marks" fill="none" stroke="#000">', *marks, "</g>"),
        *('<g id="cuts" fill="none" stroke="#f00" stroke-width="0.1">', *cuts, "</g>"),
        "</svg>\n",
    ]
    return "\n".join(lines)


def _format_outline(box: Rect, outline: str) -> str:
    """`box` is in SVG's coordinates, so its bottom is the upper edge."""
    if outline == "hexagon":
        inset, (_, middle) = box.width / 4, box.center
        xs = box.left, box.left + inset, box.right - inset, box.right, box.right - inset, box.left + inset
        ys = middle, box.bottom, box.bottom, middle, box.top, box.top
        points = " ".join(f"{_format_mm(x)},{_format_mm(y)}" for x, y in zip(xs, ys, strict=True))
        return f'<polygon points="{points}"/>'
    radius = box.width / 2 if outline == "ellipse" else 0 if CardSize(*box.size).is_token else _CORNER_RADIUS
    values = {"x": box.left, "y": box.bottom, "width": box.width, "height": box.height, "rx": radius}
    return f"<rect {' '.join(f'{key}="{_format_mm(value)}"' for key, value in values.items())}/>"


def _format_mm(length: float) -> str:
    return f"{round(length / MM, 3):g}"
