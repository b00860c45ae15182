"""The sizes of cards and tokens."""

import math
import re
from typing import NamedTuple

from printkit.core.diagnostics import InputError, SourceLocation, create_input_error, format_suggestion, mark_option
from printkit.core.units import INCH, MM, Size, parse_length, parse_paper

NAMED_SIZES: frozendict[str, Size] = frozendict(
    poker=(2.5 * INCH, 3.5 * INCH),
    bridge=(2.25 * INCH, 3.5 * INCH),
    tarot=(2.75 * INCH, 4.75 * INCH),
    mini=(1.75 * INCH, 2.5 * INCH),
    square=(2.5 * INCH, 2.5 * INCH),
)
# The sizes and bleeds that are recognized in finished images and PDFs, the most common first.
STANDARD_SIZES: tuple[Size, ...] = (
    *NAMED_SIZES.values(),
    *((width * MM, height * MM) for width, height in [(63, 88), (59, 86), (59, 92), (56, 87), (41, 63), (44, 68)]),
    *((width * MM, height * MM) for width, height in [(70, 120), (70, 70)]),
    *((width * INCH, height * INCH) for width, height in [(3.5, 5), (3.5, 5.5), (3.5, 3.5), (2, 3.5)]),
)
STANDARD_BLEEDS = (0, INCH / 8, 3 * MM, 0.12 * INCH, 2 * MM)
MIN_CARD_SIDE, MAX_CARD_SIDE = 10 * MM, 600 * MM
MAX_BLEED = 10 * MM
UNKNOWN_BLEED_HINT = f"If they have some, set {mark_option('source_bleed')} to its width. If not, 0 confirms that."

_SIZE_TOLERANCE = 0.3 * MM
_MAX_TOKEN_SIDE = 40 * MM
_SHAPE_WITH_WIDTH = re.compile(r"(round|hex|square)[\s:=-]*(.*)")
_OUTLINE_BY_SHAPE = frozendict(round="ellipse", hex="hexagon", square="rectangle")


class CardSize(NamedTuple):
    """The trim size of a card or token, and its outline as a layout's `shape` names it."""

    width: float
    height: float
    outline: str = "rectangle"

    @property
    def dimensions(self) -> Size:
        """The width and the height."""
        return self.width, self.height

    @property
    def is_token(self) -> bool:
        """Whether the piece is small or not rectangular."""
        return self.outline != "rectangle" or max(self.dimensions) <= _MAX_TOKEN_SIDE

    def scale_by(self, factor: float) -> CardSize:
        """Return this size multiplied by `factor`."""
        return self._replace(width=self.width * factor, height=self.height * factor)


def parse_card_size(text: str, location: SourceLocation) -> CardSize:
    """Parse `text`: a name, “round 32mm”, “hex 1.5in” (across the flats) or “70x120mm”. Errors are at `location`."""
    name = " ".join(text.lower().split())
    if (base_name := name.removesuffix(" landscape")) in NAMED_SIZES:
        width, height = NAMED_SIZES[base_name]
        return CardSize(width, height) if name == base_name else CardSize(height, width)
    try:
        size = _parse_dimensions(name, location)
    except InputError:
        hint = f"{format_suggestion(name, [*NAMED_SIZES, 'round', 'hex'])} Or measure it, like 70x120mm or round:32mm."
        raise create_input_error(f"“{text}” is not a card size.", location, hint, code="invalid-value") from None
    if not MIN_CARD_SIDE <= min(size.dimensions) <= max(size.dimensions) <= MAX_CARD_SIDE:
        message = f"The card size “{text}” is out of range: each side must be from 10 to 600 mm."
        raise create_input_error(message, location, code="invalid-value")
    return size


def _parse_dimensions(text: str, location: SourceLocation) -> CardSize:
    if not (match := _SHAPE_WITH_WIDTH.fullmatch(text)):
        return CardSize(*parse_paper(text, location))
    shape, height = match[1], parse_length(match[2] or "1in", location, "mm")
    return CardSize(height * 2 / math.sqrt(3) if shape == "hex" else height, height, _OUTLINE_BY_SHAPE[shape])


def parse_bleed(text: str, location: SourceLocation) -> float:
    """Parse the bleed `text`, in millimetres by default. Errors are reported at `location`."""
    bleed = parse_length(text, location, "mm")
    if not 0 <= bleed <= MAX_BLEED:
        raise create_input_error(f"A bleed must be from 0 to 10 mm, not “{text}”.", location, code="invalid-value")
    return bleed


def match_standard_size(size: Size, tolerance: float = _SIZE_TOLERANCE) -> tuple[Size, float] | None:
    """Return the standard trim size, in either orientation, and the bleed that add up to `size` within `tolerance`."""
    width, height = size
    matches = [
        (error, (trim_width, trim_height), bleed)
        for bleed in STANDARD_BLEEDS
        for standard in STANDARD_SIZES
        for trim_width, trim_height in (standard, standard[::-1])
        if (error := max(abs(trim_width + 2 * bleed - width), abs(trim_height + 2 * bleed - height))) <= tolerance
    ]
    if not matches:
        return None
    _, trim_size, bleed = min(matches, key=lambda match: (match[2] > 0, match[0]))
    return trim_size, bleed


def is_standard_size(size: Size, tolerance: float = _SIZE_TOLERANCE) -> bool:
    """Return whether `size` is a standard trim size, within `tolerance`."""
    return (match := match_standard_size(size, tolerance)) is not None and match[1] == 0


def format_millimetres(*lengths: float) -> str:
    """Return `lengths` as “63.5 × 88.9 mm”."""
    return " × ".join(f"{round(length / MM, 1):g}" for length in lengths) + " mm"
