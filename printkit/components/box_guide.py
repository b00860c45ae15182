"""Renders the page that shows how a box goes together, by folding its actual net in three dimensions."""

from collections.abc import Callable, Iterator, Sequence
from math import cos, dist, radians, sin
from typing import NamedTuple

from printkit.components.nets import Edge, Net, NetPanel, list_corners
from printkit.core.geometry import Matrix, Point, Rect, map_rect, transform_point
from printkit.core.units import MM, Size
from printkit.imposition.binding_diagrams import draw_polygon
from printkit.imposition.guide import create_guide_canvas, draw_caption, split_columns
from printkit.pdf.text_canvas import TextCanvas

_GLUE_GRAY, _INSIDE_GRAY = 0.6, 0.88
_LEGEND = "Glue goes on the grey areas, which are hatched on the sheets."

type _Vector = tuple[float, float, float]
type _Transform = Callable[[_Vector], _Vector]


class _FoldedPanel(NamedTuple):
    panel: NetPanel
    points: list[_Vector]


def render_box_guide(
    whole_net: Net, nets: Sequence[Net], steps: Sequence[str], notes: Sequence[str], paper: Size, box_type: str
) -> bytes:
    """Return one page of `paper` with `steps`, `notes`, the printed `nets`, and `whole_net` folded as `box_type`."""
    canvas, area = create_guide_canvas(paper, steps, [*notes, _LEGEND])
    canvas.start_element("Figure", "The box flat, half folded and glued.")
    canvas.setLineJoin(1)
    _, middle = area.center
    flat_area = draw_caption(canvas, area._replace(bottom=middle + 4 * MM), "Flat, with the print towards you")
    scale = min(
        column.fit_size(net.bounds.size).width / net.bounds.width
        for net, column in zip(nets, split_columns(flat_area, len(nets)), strict=True)
    )
    for net, column in zip(nets, split_columns(flat_area, len(nets)), strict=True):
        target = Rect.from_center(*column.center, net.bounds.width * scale, net.bounds.height * scale)
        _draw_flat_net(canvas, net, map_rect(net.bounds, target))
    # Each stage has the fold angle of the walls and that of the closures.
    stages = {"Half folded": (50, 15), "Glued": (90, 0)} | ({"Closed": (90, 90)} if box_type == "tuck" else {})
    columns = split_columns(area._replace(top=middle - 4 * MM), len(stages))
    for (caption, angles), column in zip(stages.items(), columns, strict=True):
        panels = list(_fold_net(whole_net, *angles))
        _draw_folded_net(canvas, panels, draw_caption(canvas, column, caption), is_tray=box_type != "tuck")
    return canvas.to_bytes()


def _draw_flat_net(canvas: TextCanvas, net: Net, matrix: Matrix) -> None:
    glue_outlines = [panel.outline for panel in net.panels if panel.role == "glue"]
    if net.lap_area:
        glue_outlines.append(tuple(list_corners(net.lap_area)))
    for outline in glue_outlines:
        draw_polygon(canvas, [transform_point(matrix, x, y) for x, y in outline], _GLUE_GRAY, has_outline=False)
    for (start, end), is_fold in net.classify_edges().items():
        canvas.setDash([2, 2] if is_fold else [])
        canvas.setLineWidth(0.5 if is_fold else 1)
        canvas.line(*transform_point(matrix, *start), *transform_point(matrix, *end))
    canvas.setDash([])
    for panel in net.panels:
        if panel.design in ("front", "back"):
            canvas.draw_text(*transform_point(matrix, *panel.bounds.center), panel.design, 9, is_centered=True)


def _fold_net(net: Net, wall_angle: float, closure_angle: float) -> Iterator[_FoldedPanel]:
    """Yield the panels of `net`, each folded away from the printed side, with the first panel fixed at z = 0."""
    root, *remaining = net.panels
    pending: list[tuple[NetPanel, _Transform]] = [(root, lambda point: point)]
    while pending:
        parent, transform = pending.pop()
        yield _FoldedPanel(parent, [transform((x, y, 0)) for x, y in parent.outline])
        parent_edges = set(parent.iter_edges())
        for child in list(remaining):
            if hinge := next((edge for edge in child.iter_edges() if edge in parent_edges), None):
                remaining.remove(child)
                angle = closure_angle if child.role == "closure" else wall_angle
                if child.role == parent.role == "closure":
                    angle = max(angle, 25)
                pending.append((child, _add_fold(transform, hinge, child.bounds.center, angle)))


def _add_fold(parent_transform: _Transform, hinge: Edge, child_center: Point, angle: float) -> _Transform:
    """Return the transform of a panel at `child_center`, which turns by `angle` about `hinge` towards negative z."""
    (x0, y0), (x1, y1) = hinge
    normal_x, normal_y = (y1 - y0) / dist(*hinge), (x0 - x1) / dist(*hinge)
    if (child_center[0] - x0) * normal_x + (child_center[1] - y0) * normal_y < 0:
        normal_x, normal_y = -normal_x, -normal_y

    def transform(point: _Vector) -> _Vector:
        x, y, z = point
        distance = (x - x0) * normal_x + (y - y0) * normal_y
        new_distance, new_z = _rotate_point((distance, z), -angle)
        shift = new_distance - distance
        return parent_transform((x + shift * normal_x, y + shift * normal_y, new_z))

    return transform


def _rotate_point(point: Point, angle: float) -> Point:
    x, y = point
    return x * cos(radians(angle)) - y * sin(radians(angle)), x * sin(radians(angle)) + y * cos(radians(angle))


def _project_point(point: _Vector, is_tray: bool) -> _Vector:
    """Return `point` as seen from above and to the right, with z towards the viewer. A tray has its opening upward."""
    x, y, z = point
    if is_tray:
        y, z = -z, y
    x, z = _rotate_point((x, z), 32)
    y, z = _rotate_point((y, z), 38 if is_tray else 24)
    return x, y, z


def _draw_folded_net(canvas: TextCanvas, panels: list[_FoldedPanel], area: Rect, is_tray: bool) -> None:
    projected = [_FoldedPanel(panel, [_project_point(point, is_tray) for point in points]) for panel, points in panels]
    bounds = Rect.from_union(Rect(x, y, x, y) for _, points in projected for x, y, _ in points)
    matrix = map_rect(bounds, area.expand(-3 * MM, -3 * MM).fit_size(bounds.size))
    canvas.setLineWidth(0.7)
    for item in sorted(projected, key=_get_painting_order):
        gray = _GLUE_GRAY if item.panel.role == "glue" else 1 if _faces_viewer(item) else _INSIDE_GRAY
        draw_polygon(canvas, [transform_point(matrix, x, y) for x, y, _ in item.points], gray)


def _faces_viewer(item: _FoldedPanel) -> bool:
    """Return whether the printed side is visible, in which case the outline is still counterclockwise."""
    edges = zip(item.points, [*item.points[1:], item.points[0]], strict=True)
    return sum(x0 * y1 - x1 * y0 for (x0, y0, _), (x1, y1, _) in edges) > 0


def _get_painting_order(item: _FoldedPanel) -> tuple[int, float]:
    """A box is convex, so the insides of walls are behind the flaps, which are behind the outsides of walls."""
    is_wall = not item.panel.design_box.is_empty
    layer = 1 if not is_wall else 2 if _faces_viewer(item) else 0
    return layer, sum(z for _, _, z in item.points) / len(item.points)
