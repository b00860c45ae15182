"""A converted SVG as a JSON-compatible tree of PDF paths, whose colours the edition converts later."""

from typing import Literal, TypedDict

from printkit.core.geometry import Matrix

MAX_BYTES = 20_000_000  # of the file, and of its attributes with every reference expanded
MAX_ELEMENTS = 200_000
MAX_DEPTH = 100
POINTS_PER_PIXEL = 0.75

type SvgPaint = list[float] | Literal["current"] | None  # RGB, currentColor or none


class SvgError(Exception):
    """An SVG that cannot be drawn, because of `cause` at `line`. `code` is that of the diagnostic."""

    def __init__(self, line: int, cause: str, code: str = "invalid-svg") -> None:
        super().__init__(cause)
        self.line = line
        self.code = code


class SvgGradient(TypedDict):
    """A linear or radial gradient."""

    matrix: Matrix  # from gradient space to the path's space
    coordinates: list[float]  # of a line's two endpoints, or of two circles
    stops: list[list[float]]  # each an offset, red, green, blue and opacity, from offset 0 to offset 1


class SvgPath(TypedDict):
    """A painted path."""

    kind: Literal["path"]
    path: str  # PDF path operators
    fill: SvgPaint
    stroke: SvgPaint
    gradients: list[SvgGradient | None]  # of the fill and of the stroke, whose paint is then the average colour
    alpha: list[float]  # of the fill and of the stroke
    even_odd: bool
    stroke_width: float
    stroke_operators: str  # PDF operators for caps, joins and dashes


class SvgMask(TypedDict):
    """A soft mask."""

    source: Literal["Alpha", "Luminosity"]
    children: list[SvgPath | SvgGroup]


class SvgGroup(TypedDict):
    """Children that are transformed, clipped, masked and faded together."""

    kind: Literal["group"]
    matrix: Matrix
    clip: str  # PDF clipping operators
    mask: SvgMask | None
    opacity: float
    children: list[SvgPath | SvgGroup]


class SvgDrawing(TypedDict):
    """The `root` group in a rectangle of `width` by `height` points, with y increasing downward."""

    width: float
    height: float
    root: SvgGroup
