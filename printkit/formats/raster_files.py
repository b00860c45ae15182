"""Opens JPEG, PNG, WebP and GIF data with Pillow, within limits."""

import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from io import BytesIO
from pathlib import Path

lazy from PIL import GifImagePlugin, Image, JpegImagePlugin, PngImagePlugin, UnidentifiedImageError, WebPImagePlugin
lazy from PIL.ImageFile import ImageFile

from printkit.core.diagnostics import SourceLocation, create_input_error

MAX_PIXELS = 120_000_000


def _list_formats() -> list[str]:
    """Naming each plugin imports it. Otherwise Pillow imports all of its plugins."""
    plugins = JpegImagePlugin.JpegImageFile, PngImagePlugin.PngImageFile
    return [str(plugin.format) for plugin in (*plugins, WebPImagePlugin.WebPImageFile, GifImagePlugin.GifImageFile)]


@contextmanager
def open_raster_file(path: Path, content: bytes | None = None) -> Iterator[ImageFile]:
    """Open `content`, or else the file `path`, undecoded. A decoding failure in the block raises InputError."""
    location = SourceLocation(str(path))
    message = f"“{path.name}” has more than {MAX_PIXELS // 10**6} megapixels."
    size_error = create_input_error(message, location, "Scale it down.", code="limit-exceeded")
    source = path if content is None else BytesIO(content)
    try:
        with warnings.catch_warnings(action="ignore"), Image.open(source, formats=_list_formats()) as raster:
            if raster.width * raster.height > MAX_PIXELS:
                raise size_error
            yield raster
    except Image.DecompressionBombError as error:
        raise size_error from error
    except UnidentifiedImageError as error:
        message, hint = f"“{path.name}” is not an image that printkit can read.", "Use JPEG, PNG, WebP, GIF or SVG."
        raise create_input_error(message, location, hint, code="unsupported-format") from error
    except (OSError, SyntaxError, ValueError, EOFError, IndexError) as error:
        message = f"“{path.name}” cannot be read: {error}."
        raise create_input_error(message, location, "Save or download it again.", code="corrupt-file") from error
