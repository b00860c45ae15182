"""Parses SVG path data into PDF lines and cubic curves. Invalid data raises ValueError."""

import math
import re
from collections.abc import Iterable, Sequence
from itertools import accumulate, batched
from typing import NamedTuple

from printkit.core.geometry import Matrix

NUMBER = r"[-+]?(?:\d+(?:\.\d*)?|\.\d+)(?:[eE][-+]?\d+)?"
_find_numbers = re.compile(NUMBER).findall
_find_commands = re.compile(r"([MmLlHhVvCcSsQqTtAaZz])([^MmLlHhVvCcSsQqTtAaZz]*)").findall
_search_invalid_character = re.compile(r"[^MmLlHhVvCcSsQqTtAaZz\d\s,.eE+-]").search
_match_number = re.compile(rf"[\s,]*+({NUMBER})").match
_match_flag = re.compile(r"[\s,]*([01])").match
_CONTROL_POINT_INSET = 0.4477152  # how far from a corner, in radii, a quarter circle's control points are
_ARGUMENT_COUNTS = {"m": 2, "l": 2, "h": 1, "v": 1, "c": 6, "s": 4, "q": 4, "t": 2, "a": 7}
_OPERATOR_TEMPLATES = str.maketrans({"m": "%s %s m ", "l": "%s %s l ", "c": "%s " * 6 + "c ", "h": "h "})


class PathData(NamedTuple):
    """A path in absolute coordinates."""

    operators: str  # a letter for each segment: m, l, c or h
    points: list[float]

    def transform(self, matrix: Matrix) -> PathData:
        """Return the path with `matrix` applied."""
        a, b, c, d, e, f = matrix
        pairs = zip(self.points[::2], self.points[1::2], strict=True)
        return PathData(self.operators, [value for x, y in pairs for value in (a * x + c * y + e, b * x + d * y + f)])

    def sample_subpaths(self, step_count: int = 8) -> list[list[complex]]:
        """Return each subpath as a polyline, with `step_count` points sampled along each curve."""
        remaining_points = map(complex, self.points[::2], self.points[1::2], strict=True)
        subpaths: list[list[complex]] = []
        for operator in self.operators:
            if operator == "m":
                subpaths.append([next(remaining_points)])
            elif operator == "c":
                a, b, c, d = subpaths[-1][-1], next(remaining_points), next(remaining_points), next(remaining_points)
                steps = ((step / step_count, 1 - step / step_count) for step in range(1, step_count + 1))
                subpaths[-1] += [a * u**3 + 3 * t * u * (b * u + c * t) + d * t**3 for t, u in steps]
            else:
                subpaths[-1].append(subpaths[-1][0] if operator == "h" else next(remaining_points))
        return subpaths

    def compute_bounds(self) -> tuple[float, float, float, float]:
        """Return the approximate left, top, right and bottom."""
        points = [point for subpath in self.sample_subpaths() for point in subpath]
        xs, ys = [point.real for point in points], [point.imag for point in points]
        return min(xs), min(ys), max(xs), max(ys)

    def format_operators(self) -> str:
        """Return the path as PDF operators."""
        return format_decimals(self.operators.translate(_OPERATOR_TEMPLATES), self.points)


def validate_magnitude(value: float) -> float:
    """Return `value`, or raise ValueError if a PDF viewer could not represent it."""
    if not -1e9 < value < 1e9:
        raise ValueError("a number is too large")
    return value


def _format_decimal(value: float) -> str:
    text = f"{validate_magnitude(value) + 0.0:.7g}"
    return f"{value:.7f}" if "e" in text else text


def format_decimals(template: str, values: Iterable[float]) -> str:
    """Return `template` with its %s fields replaced by `values`, without exponents, which PDF lacks."""
    numbers = tuple(values)
    text = "%.7g " * len(numbers) % numbers  # one call, since a drawing has tens of thousands
    is_plain = "e" not in text and "n" not in text  # as in inf and nan
    return template % tuple(text.replace("-0 ", "0 ").split() if is_plain else map(_format_decimal, numbers))


def parse_numbers(text: str) -> list[float]:
    """Return every number in `text`."""
    return list(map(float, _find_numbers(text)))


def parse_path(data: str) -> PathData:
    """Parse the “d” attribute `data`."""
    if _search_invalid_character(data) or data.lstrip()[:1] not in "Mm":
        raise ValueError(f"“{data[:30]}” is not path data")
    builder = _PathBuilder()
    separated_data = data.replace(",", " ").replace("-", " -").replace("e -", "e-").replace("E -", "e-")
    for letter, text in _find_commands(separated_data):
        command = letter.lower()
        if command == "z":
            builder.close_subpath()
            continue
        try:
            values = _parse_arc_numbers(text) if command == "a" else [*map(float, text.split())]
        except ValueError:  # numbers may lack a separator, as in .5.5
            values = parse_numbers(text)
        if not values or len(values) % _ARGUMENT_COUNTS[command]:
            raise ValueError(f"the path command “{letter}{text[:30].rstrip()}” has the wrong number of arguments")
        if command in "ml":
            builder.add_lines(command, values, is_relative=letter.islower())
            continue
        for arguments in batched(values, _ARGUMENT_COUNTS[command], strict=True):
            builder.add_segment(command, arguments, is_relative=letter.islower())
    return PathData("".join(builder.operators), builder.points)


class _PathBuilder:
    def __init__(self) -> None:
        self.operators: list[str] = []
        self.points: list[float] = []
        self._position = self._subpath_start = self._control_point = (0.0, 0.0)
        self._previous_command = ""

    def close_subpath(self) -> None:
        """Add a “z” command."""
        self.operators.append("h")
        self._position, self._previous_command = self._subpath_start, "z"

    def add_lines(self, command: str, values: list[float], *, is_relative: bool) -> None:
        """Add the “m” or “l” `command` with any number of points in `values`, which are offsets if `is_relative`."""
        if command == "l":
            self._reopen_subpath()
        for axis, origin in enumerate(self._position) if is_relative else ():
            values[axis] += origin
            values[axis::2] = accumulate(values[axis::2])
        self.operators.append(command + "l" * (len(values) // 2 - 1))
        self.points += values
        if command == "m":
            self._subpath_start = values[0], values[1]
        self._position, self._previous_command = (values[-2], values[-1]), command

    def add_segment(self, command: str, arguments: Sequence[float], *, is_relative: bool) -> None:
        """Add another lower-case `command` with one set of `arguments`, which are offsets if `is_relative`."""
        x, y = self._position
        self._reopen_subpath()
        dx, dy = (x, y) if is_relative else (0.0, 0.0)
        if command in "hv":
            end = (arguments[0] + dx, y) if command == "h" else (x, arguments[0] + dy)
            self.operators.append("l")
            self.points += end
        else:
            end = arguments[-2] + dx, arguments[-1] + dy
            curves = (
                _convert_arc(x, y, arguments[:5], *end)
                if command == "a"
                else self._create_curve(command, arguments, dx, dy, end)
            )
            self.operators.append("c" * (len(curves) // 6))
            self.points += curves
        self._position, self._previous_command = end, command

    def _reopen_subpath(self) -> None:
        if self._previous_command == "z":
            self.operators.append("m")
            self.points += self._position

    def _create_curve(
        self, command: str, arguments: Sequence[float], dx: float, dy: float, end: tuple[float, float]
    ) -> list[float]:
        (x, y), (control_x, control_y), (end_x, end_y) = self._position, self._control_point, end
        is_smooth = self._previous_command in (("c", "s") if command == "s" else ("q", "t"))
        reflection = (2 * x - control_x, 2 * y - control_y) if is_smooth else (x, y)
        control_x, control_y = reflection if command == "t" else (arguments[-4] + dx, arguments[-3] + dy)
        self._control_point = control_x, control_y
        if command == "c":
            return [arguments[0] + dx, arguments[1] + dy, control_x, control_y, *end]
        if command == "s":
            return [*reflection, control_x, control_y, *end]
        pairs = ((x, control_x), (y, control_y), (end_x, control_x), (end_y, control_y))
        return [*((endpoint + 2 * control) / 3 for endpoint, control in pairs), *end]


def create_rounded_rectangle(x: float, y: float, width: float, height: float, rx: float, ry: float) -> PathData:
    """Return the rectangle `x`, `y`, `width`, `height` with corner radii `rx` and `ry`.

    With radii of half its sides it is an ellipse, which starts where SVG starts a circle's dash pattern.
    """
    right, bottom = x + width, y + height
    if rx <= 0 or ry <= 0:
        return PathData("mlllh", [x, y, right, y, right, bottom, x, bottom])
    dx, dy = rx * _CONTROL_POINT_INSET, ry * _CONTROL_POINT_INSET
    corners = [
        [right - rx, y, right - dx, y, right, y + dy, right, y + ry],
        [right, bottom - ry, right, bottom - dy, right - dx, bottom, right - rx, bottom],
        [x + rx, bottom, x + dx, bottom, x, bottom - dy, x, bottom - ry],
        [x, y + ry, x, y + dy, x + dx, y, x + rx, y],
    ]
    if (2 * rx, 2 * ry) == (width, height):
        return PathData("mcccch", [*corners[1], *corners[2][2:], *corners[3][2:], *corners[0][2:]])
    return PathData("mlclclclch", [x + rx, y, *corners[0], *corners[1], *corners[2], *corners[3]])


def _parse_arc_numbers(text: str) -> list[float]:
    """An arc's two flags are single digits, which need no separator before the next number."""
    values: list[float] = []
    position = 0
    while match := (_match_flag if len(values) % 7 in (3, 4) else _match_number)(text, position):
        values.append(float(match[1]))
        position = match.end()
    return values


def _convert_arc(x: float, y: float, parameters: Sequence[float], end_x: float, end_y: float) -> list[float]:
    """Return cubic curves of at most 90 degrees each, computed on the unit circle and mapped to the ellipse."""
    radius_x, radius_y, degrees, large_arc, sweep = abs(parameters[0]), abs(parameters[1]), *parameters[2:]
    if (x, y) == (end_x, end_y):
        return []
    if not radius_x or not radius_y:
        return [x, y, end_x, end_y, end_x, end_y]
    rotation = complex(math.cos(math.radians(degrees)), math.sin(math.radians(degrees)))
    half_chord = complex(x - end_x, y - end_y) / 2 / rotation
    half_chord = complex(half_chord.real / radius_x, half_chord.imag / radius_y)
    radius_scale = max(1.0, abs(half_chord))
    half_chord /= radius_scale
    centre = half_chord * -1j * math.sqrt(max(0.0, 1 / abs(half_chord) ** 2 - 1)) * (1 if large_arc != sweep else -1)
    ratio = (-half_chord - centre) / (half_chord - centre)
    angle = math.atan2(ratio.imag, ratio.real) % math.tau - (0 if sweep else math.tau)
    count = max(1, math.ceil(abs(angle) / (math.pi / 2) - 1e-6))
    step = complex(math.cos(angle / count), math.sin(angle / count))
    handle = 4j / 3 * math.tan(angle / count / 4)
    middle, radius_vector = complex(x + end_x, y + end_y) / 2, half_chord - centre
    curves: list[float] = []
    for _ in range(count):
        for unit in (radius_vector * (1 + handle), radius_vector * step * (1 - handle), radius_vector * step):
            point = middle + rotation * radius_scale * complex(
                (centre + unit).real * radius_x, (centre + unit).imag * radius_y
            )
            curves += point.real, point.imag
        radius_vector *= step
    return curves
