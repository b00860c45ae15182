"""Infers the card size and the existing bleed of a finished image from its dimensions."""

from typing import NamedTuple

from printkit.cards.sizes import MIN_CARD_SIDE, NAMED_SIZES, STANDARD_BLEEDS, CardSize, match_standard_size
from printkit.core.units import INCH, MM, Size

_STANDARD_RESOLUTIONS = (300, 600, 150, 200, 400, 450, 800, 900, 1200)
_PIXEL_TOLERANCE = 0.3 * MM
_ASPECT_TOLERANCE = 0.012
_MIN_TRUSTED_RESOLUTION = 150  # editors write 72 or 96 by default
_MAX_INFERRED_SIDE = 210 * MM


class ImageMetrics(NamedTuple):
    """The upright dimensions of an image in pixels, and its stated resolution or 0."""

    width: float
    height: float
    resolution: float

    def get_size(self, resolution: float) -> Size:
        """Return the printed size at `resolution`."""
        return self.width * INCH / resolution, self.height * INCH / resolution

    def orient_like(self, size: Size) -> ImageMetrics:
        """Return these metrics, rotated if one of the image and `size` is landscape and the other portrait."""
        width, height = size
        is_crosswise = (self.width - self.height) * (width - height) < 0 and abs(self.width / self.height - 1) > 0.05
        return self._replace(width=self.height, height=self.width) if is_crosswise else self

    def compute_aspect_error(self, size: Size, bleed: float) -> float:
        """Return the relative difference between this aspect ratio and that of `size` with `bleed`."""
        width, height = size
        ratio = self.width / self.height / ((width + 2 * bleed) / (height + 2 * bleed))
        return 1 - min(ratio, 1 / ratio)

    def list_resolutions(self) -> list[float]:
        """Return the likely resolutions, the stated one first."""
        stated = [self.resolution] if self.resolution >= _MIN_TRUSTED_RESOLUTION else []
        return [*stated, *_STANDARD_RESOLUTIONS]


def match_exact_size(metrics: ImageMetrics, source_bleed: float | None) -> CardSize | None:
    """Return the standard size that `metrics` has at a likely resolution, with `source_bleed` or a standard one."""
    for resolution in metrics.list_resolutions():
        width, height = (side - 2 * (source_bleed or 0) for side in metrics.get_size(resolution))
        match = match_standard_size((width, height), _PIXEL_TOLERANCE)
        if match and (source_bleed is None or match[1] == 0):
            return CardSize(*match[0])
    return None


def estimate_size(metrics: ImageMetrics, source_bleed: float | None) -> CardSize | None:
    """Return the size that the stated resolution or the aspect ratio of `metrics` implies with `source_bleed`."""
    if metrics.resolution >= _MIN_TRUSTED_RESOLUTION:
        width, height = (round(side - 2 * (source_bleed or 0), 1) for side in metrics.get_size(metrics.resolution))
        if MIN_CARD_SIDE <= min(width, height) <= max(width, height) <= _MAX_INFERRED_SIDE:
            return CardSize(width, height)
    for bleed in (0, INCH / 8) if source_bleed is None else (source_bleed,):
        for width, height in NAMED_SIZES.values():
            size = (width, height) if metrics.width <= metrics.height else (height, width)
            if metrics.compute_aspect_error(size, bleed) <= _ASPECT_TOLERANCE:
                return CardSize(*size)
    return None


def infer_source_bleed(metrics: ImageMetrics, size: Size) -> float:
    """Return the bleed that an image of `metrics` has around a card of `size`, or 0 if nothing indicates one."""
    for resolution in metrics.list_resolutions():
        (width, height), (trim_width, trim_height) = metrics.get_size(resolution), size
        errors = {
            bleed: max(abs(width - trim_width - 2 * bleed), abs(height - trim_height - 2 * bleed))
            for bleed in STANDARD_BLEEDS
        }
        if errors[bleed := min(errors, key=errors.__getitem__)] <= _PIXEL_TOLERANCE:
            return bleed
    error, error_with_bleed = (metrics.compute_aspect_error(size, bleed) for bleed in (0, INCH / 8))
    return INCH / 8 if error_with_bleed <= _ASPECT_TOLERANCE and error > 2 * error_with_bleed + 0.005 else 0
