"""Parses the colours and gradients that a layout file writes."""

import re
from collections.abc import Callable, Sequence

from printkit.core.converters import convert_focus
from printkit.core.diagnostics import InputError, SourceLocation, create_input_error
from printkit.core.located import LocatedString
from printkit.display.paints import BLACK, WHITE, Color, Gradient, create_cmyk_color, replace_alpha

MAX_GRADIENT_STOPS = 20
_HEX_COLOR = re.compile(r"#([0-9a-f]{3,4}|[0-9a-f]{6}|[0-9a-f]{8})")
_CMYK_COLOR = re.compile(r"cmyk\(([^()]*)\)")
_GRADIENT = re.compile(r"(linear|radial)-gradient\((.*)\)", re.DOTALL)
_ARGUMENT = re.compile(r"(?:[^,()]|\([^()]*\))+")
_PERCENTAGE = re.compile(r"(\d{1,3}(?:\.\d+)?)%?")
_ANGLE = re.compile(r"(-?\d{1,3}(?:\.\d+)?)deg")
_ANGLE_BY_DIRECTION = frozendict(
    {"top": 0, "right top": 45, "right": 90, "bottom right": 135}
    | {"bottom": 180, "bottom left": 225, "left": 270, "left top": 315}
)


def _parse_percentage(text: str) -> float | None:
    match = _PERCENTAGE.fullmatch(text)
    return float(match[1]) / 100 if match and float(match[1]) <= 100 else None


def parse_color(text: str, location: SourceLocation) -> Color | None:
    """Return the colour that `text`, written at `location`, spells (hexadecimal, CMYK or “black”), or None."""
    text = text.strip().lower()
    if text == "black":  # every theme has it, whatever its “ink”
        return BLACK
    if match := _HEX_COLOR.fullmatch(text):
        digits = match[1] if len(match[1]) > 4 else "".join(digit * 2 for digit in match[1])
        red, green, blue, alpha = (channel / 255 for channel in bytes.fromhex(digits.ljust(8, "f")))
        return replace_alpha((red, green, blue), alpha)
    if not (match := _CMYK_COLOR.fullmatch(text)):
        return None
    match [_parse_percentage(ink) for ink in match[1].replace(",", " ").split()]:
        case [float(cyan), float(magenta), float(yellow), float(black)]:
            return create_cmyk_color((cyan, magenta, yellow, black))
    hint = "Write four percentages, like cmyk(0 80 60 30)."
    raise create_input_error(f"“{text}” is not a CMYK colour.", location, hint, code="invalid-value")


def parse_gradient(
    text: str, location: SourceLocation, resolve_color: Callable[[str], Color | None]
) -> Gradient | None:
    """Return the gradient that `text`, written at `location`, spells in CSS syntax; or None if it is not one.

    `resolve_color` returns the colour of each stop.
    """
    if not (match := _GRADIENT.fullmatch(text.strip().lower())):
        return None
    arguments = [" ".join(argument.split()) for argument in _ARGUMENT.findall(match[2])] or [""]
    gradient = Gradient("linear" if match[1] == "linear" else "radial", ())
    first = arguments[0]
    if gradient.kind == "radial" and first.startswith("at "):
        gradient = gradient._replace(center=convert_focus(arguments.pop(0).removeprefix("at "), location))
    elif gradient.kind == "linear" and (first.startswith("to ") or _ANGLE.fullmatch(first)):
        gradient = gradient._replace(angle=_parse_angle(arguments.pop(0), location))
    if not 2 <= len(arguments) <= MAX_GRADIENT_STOPS:
        raise _create_gradient_error(f"A gradient needs 2 to {MAX_GRADIENT_STOPS} colours.", location)
    return gradient._replace(stops=_parse_stops(arguments, location, resolve_color))


def _create_gradient_error(message: str, location: SourceLocation) -> InputError:
    hint = "Write it in quotes, like “linear-gradient(to right, accent, white 80%)”."
    return create_input_error(message, location, hint, code="invalid-value")


def _parse_angle(text: str, location: SourceLocation) -> float:
    if match := _ANGLE.fullmatch(text):
        return float(match[1])
    if (angle := _ANGLE_BY_DIRECTION.get(" ".join(sorted(text.split()[1:])))) is None:
        raise _create_gradient_error(f"“{text}” is not a direction.", location)
    return angle


def _parse_stops(
    arguments: Sequence[str], location: SourceLocation, resolve_color: Callable[[str], Color | None]
) -> tuple[tuple[float, Color], ...]:
    colors: list[Color | None] = []
    offsets: dict[int, float] = {0: 0.0, len(arguments) - 1: 1.0}
    for index, argument in enumerate(arguments):
        name, _, position = argument.rpartition(" ")
        if name and position.endswith("%") and (offset := _parse_percentage(position)) is not None:
            offsets[index] = offset
        else:
            name = argument
        colors.append(None if name == "transparent" else resolve_color(LocatedString(name, location)))
    stops: list[tuple[float, Color]] = []
    for index, color in enumerate(colors):
        previous_offset, _ = stops[-1] if stops else (0.0, None)
        next_index = min(known_index for known_index in offsets if known_index >= index)
        offset = previous_offset + max(0.0, offsets[next_index] - previous_offset) / (next_index - index + 1)
        # A transparent stop takes its neighbour's colour, so that the fade does not pass through grey.
        neighbour = next(filter(None, (*reversed(colors[:index]), *colors[index:])), WHITE)
        stops.append((offset, color or replace_alpha(neighbour, 0)))
    return tuple(stops)
