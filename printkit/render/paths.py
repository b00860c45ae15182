"""Draws paths, with flat colours or gradients, on a canvas."""

import math
from collections.abc import Sequence
from typing import Any

from printkit.core.geometry import Rect
from printkit.display.items import PathItem, PathSegment
from printkit.display.paints import Color, Gradient, get_alpha
from printkit.display.paths import compute_path_bounds
from printkit.pdf.content_canvas import ContentCanvas, SoftMask
from printkit.render.colors import DeviceColor, GradientStops, convert_color, convert_gradient_stops
from printkit.render.options import RenderOptions

_ROUND = 1  # the line cap and line join
_MIN_STOP_DISTANCE = 1e-5  # a stitching function's bounds must increase


def get_path_colors(item: PathItem) -> list[Color]:
    """Return the colours that `item` paints with."""
    fills = [color for _, color in item.gradient.stops] if item.gradient else [item.fill] if item.fill else []
    return [*fills, item.stroke] if item.stroke and item.line_width > 0 else fills


def draw_path(canvas: ContentCanvas, item: PathItem, left: float, top: float, options: RenderOptions) -> None:
    """Draw `item` on `canvas` in the colours of `options`, with its origin at (`left`, `top`)."""
    if item.gradient:
        _draw_gradient(canvas, item.path, item.gradient, left, top, options)
        item = item._replace(fill=None, gradient=None)
    fill, stroke = item.fill, item.stroke if item.line_width > 0 else None
    if not fill and not stroke:
        return
    style = fill, stroke, item.line_width, tuple(item.dash), item.rounded, item.is_text
    canvas.saveState()
    if (fill and get_alpha(fill) < 1) or (stroke and get_alpha(stroke) < 1):
        _set_style(canvas, item, options)
    else:
        canvas.draw_cached(style, lambda: _set_style(canvas, item, options))
    # A frame or a rule recurs at the same position on page after page.
    canvas.draw_cached(
        (tuple(item.path), not fill, not stroke, left, top),
        lambda: canvas.drawPath(_build_path(canvas, item.path, left, top), stroke=bool(stroke), fill=bool(fill)),
    )
    canvas.restoreState()


def clip_to_path(canvas: ContentCanvas, path: Sequence[PathSegment], left: float, top: float) -> None:
    """Intersect the clipping region of `canvas` with `path`, whose origin is at (`left`, `top`)."""
    segments = tuple(path) or (("m", (0.0, 0.0)), ("h", ()))
    canvas.draw_cached((segments, left, top), lambda: canvas.clipPath(_build_path(canvas, segments, left, top), 0, 0))


def set_colors(canvas: ContentCanvas, *, fill: DeviceColor = (), stroke: DeviceColor = ()) -> None:
    """Set the `fill` and `stroke` colours of `canvas`, where they are given."""
    if len(fill) == 1:
        canvas.setFillGray(*fill)
    elif fill:
        canvas.setFillColor(fill)  # type: ignore[arg-type]
    if len(stroke) == 1:
        canvas.setStrokeGray(*stroke)
    elif stroke:
        canvas.setStrokeColor(stroke)  # type: ignore[arg-type]


def _build_path(canvas: ContentCanvas, segments: Sequence[PathSegment], left: float, top: float) -> Any:
    path = canvas.create_path()
    for operator, values in segments:
        if operator == "c":
            x1, y1, x2, y2, x3, y3 = values
            path.curveTo(left + x1, top - y1, left + x2, top - y2, left + x3, top - y3)
        elif operator == "h":
            path.close()
        else:
            x, y = values
            (path.lineTo if operator == "l" else path.moveTo)(left + x, top - y)
    return path


def _set_style(canvas: ContentCanvas, item: PathItem, options: RenderOptions) -> None:
    fill, stroke = item.fill, item.stroke if item.line_width > 0 else None
    if fill:
        set_colors(canvas, fill=convert_color(fill, options, item.is_text))
        canvas.setFillAlpha(get_alpha(fill))
    if stroke:
        set_colors(canvas, stroke=convert_color(stroke, options, True))
        canvas.setStrokeAlpha(get_alpha(stroke))
        canvas.setLineWidth(item.line_width)
        if any(item.dash):
            canvas.setDash(list(item.dash))
        if item.rounded:
            canvas.setLineCap(_ROUND)
            canvas.setLineJoin(_ROUND)


def _draw_gradient(
    canvas: ContentCanvas,
    path: Sequence[PathSegment],
    gradient: Gradient,
    left: float,
    top: float,
    options: RenderOptions,
) -> None:
    bounds = compute_path_bounds(path).transform((1, 0, 0, -1, left, top))
    if bounds.is_empty:
        return
    canvas.saveState()
    clip_to_path(canvas, path, left, top)
    if any(get_alpha(color) < 1 for _, color in gradient.stops):
        with canvas.record_group("DeviceRGB") as mask_name:
            _shade_box(
                canvas, gradient, bounds, [(offset, (get_alpha(color),) * 3) for offset, color in gradient.stops]
            )
        canvas.set_soft_mask(SoftMask("Luminosity", mask_name))
    _shade_box(canvas, gradient, bounds, convert_gradient_stops(_recolor_clear_stops(gradient.stops), options))
    canvas.restoreState()


def _recolor_clear_stops(stops: GradientStops) -> GradientStops:
    """Give each fully transparent stop its neighbours' colours, so that a fade does not pass through its own."""
    recolored = []
    for index, (offset, color) in enumerate(stops):
        neighbors = [other for _, other in stops[max(0, index - 1) : index + 2] if get_alpha(other)]
        recolored += [(offset, other) for other in ([color] if get_alpha(color) or not neighbors else neighbors)]
    return recolored


def _shade_box(
    canvas: ContentCanvas, gradient: Gradient, box: Rect, stops: Sequence[tuple[float, DeviceColor]]
) -> None:
    colors = [color for _, color in stops]
    usable_range = 1 - _MIN_STOP_DISTANCE * len(stops)
    positions = [offset * usable_range + _MIN_STOP_DISTANCE * index for index, (offset, _) in enumerate(stops)]
    if gradient.kind == "linear":
        sine, cosine = math.sin(math.radians(gradient.angle)), math.cos(math.radians(gradient.angle))
        half_length = (abs(box.width * sine) + abs(box.height * cosine)) / 2
        (x, y), x_extent, y_extent = box.center, half_length * sine, half_length * cosine
        canvas.linearGradient(x - x_extent, y - y_extent, x + x_extent, y + y_extent, colors, positions)
        return
    x_fraction, y_fraction = gradient.center
    x_radius = math.sqrt(2) * box.width * max(x_fraction, 1 - x_fraction)
    y_radius = math.sqrt(2) * box.height * max(y_fraction, 1 - y_fraction)
    canvas.transform(1, 0, 0, y_radius / x_radius, box.left + box.width * x_fraction, box.top - box.height * y_fraction)
    canvas.radialGradient(0, 0, x_radius, colors, positions)
