"""Converts flat colours to an edition's colour space."""

from collections.abc import Sequence
from itertools import pairwise

lazy from PIL import Image

from printkit.display.paints import BLACK, Color, compute_luma, get_cmyk
from printkit.pdf.syntax import format_numbers
from printkit.render.options import RenderOptions
from printkit.runtime.session import cache_in_session
lazy from printkit.render.separation import convert_to_cmyk, convert_to_rgb

NEAR_BLACK_LEVEL = 0.25
_MAX_NEUTRAL_CHROMA = 0.12
_INK_ROUNDING_MARGIN = 0.002
_CMYK_GRADIENT_STEPS = 8
_FILL_OPERATORS = {1: "g", 3: "rg", 4: "k"}  # by the number of components

type DeviceColor = tuple[float, ...]  # gray, RGB or CMYK
type GradientStops = Sequence[tuple[float, Color]]


@cache_in_session(max_entries=4096)
def convert_color(color: Color, options: RenderOptions, is_fine_detail: bool = False) -> DeviceColor:
    """Return the components of `color` under `options`, ignoring its alpha. Text and strokes are `is_fine_detail`."""
    if options.color_mode == "cmyk":
        return _limit_inks(get_cmyk(color) or _separate_color(color, options, is_fine_detail), options.ink_limit)
    rgb = _convert_to_srgb(color, options)
    return rgb[:1] if min(rgb) == max(rgb) else rgb


@cache_in_session(max_entries=4096)
def format_fill_color(color: Color, options: RenderOptions, is_fine_detail: bool = False) -> str:
    """Return the operator that sets the fill to `color`, as `convert_color` does. In upper case, it sets the stroke."""
    components = convert_color(color, options, is_fine_detail)
    return f"{format_numbers(components)} {_FILL_OPERATORS[len(components)]}"


def convert_gradient_stops(stops: GradientStops, options: RenderOptions) -> list[tuple[float, DeviceColor]]:
    """Return `stops` in the colour space of `options`. In CMYK, added stops keep the blend that RGB would give."""
    if options.color_mode != "cmyk":
        return [(offset, _convert_to_srgb(color, options)) for offset, color in stops]
    refined = [stops[0]]
    for (start, start_color), (end, end_color) in pairwise(stops):
        if start_color != end_color and not (get_cmyk(start_color) or get_cmyk(end_color)):
            for step in range(1, _CMYK_GRADIENT_STEPS):
                fraction = step / _CMYK_GRADIENT_STEPS
                red, green, blue = (a + (b - a) * fraction for a, b in zip(start_color, end_color, strict=True))
                refined.append((start + (end - start) * fraction, (red, green, blue)))
        refined.append((end, end_color))
    return [(offset, convert_color(color, options)) for offset, color in refined]


def get_svg_color(paint: Sequence[float] | str | None) -> Color:
    """Return the colour of an SVG `paint`, taking currentColor as black."""
    red, green, blue = paint if isinstance(paint, list) else BLACK
    return red, green, blue


def _convert_to_srgb(color: Color, options: RenderOptions) -> DeviceColor:
    cmyk = get_cmyk(color)
    if cmyk is None or not any(cmyk[:3]):  # black ink alone stays neutral
        return tuple(color)
    return _read_pixel(convert_to_rgb(_create_pixel("CMYK", cmyk), options.profile))


def _separate_color(color: Color, options: RenderOptions, is_fine_detail: bool) -> DeviceColor:
    if is_fine_detail and max(color) - min(color) < _MAX_NEUTRAL_CHROMA:
        # Thin strokes in several inks blur when the plates are out of register, and a screened near-black is ragged.
        level = 0 if max(color) < NEAR_BLACK_LEVEL else compute_luma(color)
        color = (level, level, level)
    return _read_pixel(convert_to_cmyk(_create_pixel("RGB", color), options.profile, has_black_grays=True))


def _limit_inks(cmyk: DeviceColor, ink_limit: float) -> DeviceColor:
    *inks, black = cmyk
    available = max(0, ink_limit / 100 - black - _INK_ROUNDING_MARGIN)
    if sum(cmyk) <= ink_limit / 100 - _INK_ROUNDING_MARGIN or not any(inks):
        return tuple(cmyk)
    return *(amount * available / sum(inks) for amount in inks), black


def _create_pixel(mode: str, components: Sequence[float]) -> Image.Image:
    return Image.new(mode, (1, 1), tuple(round(255 * component) for component in components))


def _read_pixel(image: Image.Image) -> DeviceColor:
    return tuple(round(sample / 255, 3) for sample in image.tobytes())
