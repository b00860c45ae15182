"""Colours, gradients and text effects of the display list."""

from typing import Any, Literal, NamedTuple, Self

type Color = tuple[float, float, float]  # sRGB, 0 to 1
type Cmyk = tuple[float, float, float, float]  # ink amounts, 0 to 1

BLACK: Color = (0, 0, 0)
WHITE: Color = (1, 1, 1)


class ExtendedColor(tuple[float, float, float]):
    """A `Color` that also has an `alpha` or exact `cmyk` inks. Code that needs neither uses it as an RGB triple."""

    alpha: float
    cmyk: Cmyk | None

    def __new__(cls, rgb: Color, alpha: float = 1, cmyk: Cmyk | None = None) -> Self:
        color = super().__new__(cls, rgb)
        color.alpha, color.cmyk = alpha, cmyk
        return color

    def __reduce__(self) -> tuple[Any, ...]:
        return ExtendedColor, (tuple(self), self.alpha, self.cmyk)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, ExtendedColor) and self.__reduce__() == other.__reduce__()

    def __ne__(self, other: object) -> bool:
        return not self == other

    def __hash__(self) -> int:
        return hash((*self, self.alpha, self.cmyk))

    def __repr__(self) -> str:
        return f"ExtendedColor({tuple(self)}, {self.alpha}, {self.cmyk})"


def create_cmyk_color(cmyk: Cmyk) -> Color:
    """Return the colour that a CMYK press prints with exactly the inks `cmyk`. Its RGB triple is approximate."""
    cyan, magenta, yellow, black = cmyk
    return ExtendedColor(((1 - cyan) * (1 - black), (1 - magenta) * (1 - black), (1 - yellow) * (1 - black)), 1, cmyk)


def get_alpha(color: Color) -> float:
    """Return the opacity of `color`, from 0 to 1."""
    return color.alpha if type(color) is ExtendedColor else 1


def get_cmyk(color: Color) -> Cmyk | None:
    """Return the inks that `color` specifies, or None for an RGB colour."""
    return color.cmyk if type(color) is ExtendedColor else None


def replace_alpha(color: Color, alpha: float) -> Color:
    """Return `color` with the opacity `alpha`."""
    red, green, blue = color
    cmyk = get_cmyk(color)
    return (red, green, blue) if alpha == 1 and cmyk is None else ExtendedColor((red, green, blue), alpha, cmyk)


def compute_luma(color: Color) -> float:
    """Return the perceived lightness of `color`, from 0 to 1."""
    red, green, blue = color
    return 0.299 * red + 0.587 * green + 0.114 * blue


def blend_colors(color: Color, backdrop: Color = WHITE, opacity: float = 1) -> Color:
    """Return the opaque result of painting `color`, at `opacity` times its own alpha, over `backdrop`."""
    alpha = get_alpha(color) * opacity
    if alpha == 1:
        return color
    if backdrop == WHITE and (cmyk := get_cmyk(color)):
        cyan, magenta, yellow, black = (amount * alpha for amount in cmyk)
        return create_cmyk_color((cyan, magenta, yellow, black))
    red, green, blue = (lower + (upper - lower) * alpha for upper, lower in zip(color, backdrop, strict=True))
    return red, green, blue


class Gradient(NamedTuple):
    """A gradient across the bounding box of the path that it fills, with the geometry of a CSS gradient."""

    kind: Literal["linear", "radial"]
    stops: tuple[tuple[float, Color], ...]  # ascending offsets from 0 to 1; a colour may have an alpha
    angle: float = 180  # of a linear gradient, in degrees clockwise from upward
    center: tuple[float, float] = (0.5, 0.5)  # of a radial one, as fractions of the box; it ends at the far corner

    @property
    def average_color(self) -> Color:
        """The mean of the stops' colours, weighted by their alpha, with their mean alpha."""
        colors = [color for _, color in self.stops]
        total_alpha = sum(map(get_alpha, colors))
        red, green, blue = (
            sum(color[channel] * get_alpha(color) for color in colors) / (total_alpha or 1) for channel in range(3)
        )
        return replace_alpha((red, green, blue), total_alpha / len(colors))


class TextOutline(NamedTuple):
    """A band `width` points wide around the outside of each glyph."""

    color: Color
    width: float


class TextShadow(NamedTuple):
    """A copy of the text behind it, moved right and down, with its edge spread over `blur` points to each side."""

    color: Color
    x_offset: float
    y_offset: float
    blur: float = 0
