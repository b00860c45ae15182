"""Measures the silhouette and the darkness of an image."""

lazy from io import BytesIO

lazy from PIL import Image, ImageOps

from printkit.formats.images import ImageAsset, open_raster
from printkit.runtime.session import cache_in_session
lazy from printkit.formats.svg.rasterizer import rasterize_svg
lazy from printkit.formats.svg.standalone import create_standalone_svg

type Silhouette = tuple[tuple[float, float] | None, ...]

_RESOLUTION = 200  # pixels on each side of a thumbnail
_MIN_READABLE_LUMA = 120  # of 255: a contrast of about 4.5 to 1 with black
_MAX_DARK_FRACTION = 0.1
_MIN_ALPHA = 12  # of 255; fainter pixels are the edge of a shadow, or noise


@cache_in_session(max_entries=256)
def measure_silhouette(image: ImageAsset) -> Silhouette | None:
    """Return the left and right edge of each row of `image`, as fractions of its width; or None if it is opaque.

    A row that is wholly transparent has None.
    """
    mask = _create_thumbnail(image).getchannel("A").point(lambda value: value >= _MIN_ALPHA)
    if not mask.histogram()[0]:
        return None
    boxes = (mask.crop((0, y, _RESOLUTION, y + 1)).getbbox() for y in range(_RESOLUTION))
    return tuple(box and (box[0] / _RESOLUTION, box[2] / _RESOLUTION) for box in boxes)


@cache_in_session(max_entries=16)
def is_dark_image(image: ImageAsset) -> bool:
    """Return whether black text would be hard to read on much of the middle of `image`."""
    thumbnail = _create_thumbnail(image)
    page = Image.alpha_composite(Image.new("RGBA", thumbnail.size, "white"), thumbnail)
    histogram = ImageOps.crop(page, _RESOLUTION // 8).convert("L").histogram()
    return sum(histogram[:_MIN_READABLE_LUMA]) > _MAX_DARK_FRACTION * sum(histogram)


def _create_thumbnail(image: ImageAsset) -> Image.Image:
    """Return `image` as a small RGBA square."""
    size = _RESOLUTION, _RESOLUTION
    if not image.is_svg:
        with open_raster(image) as raster:
            raster.draft(None, size)
            return ImageOps.exif_transpose(raster).convert("RGBA").resize(size, Image.Resampling.BOX)
    svg = image.standalone_svg or create_standalone_svg(image.path.read_bytes(), image.path)
    with Image.open(BytesIO(rasterize_svg(svg, (2 * _RESOLUTION, 2 * _RESOLUTION)))) as png:
        return png.convert("RGBA").resize(size, Image.Resampling.BOX)
