"""Images that are stored inside another file. Each is extracted to the cache, since layout loads images by path."""

from pathlib import Path

from printkit.core.diagnostics import InputError, SourceLocation, create_input_error
from printkit.formats.images import load_image
from printkit.runtime.disk_cache import store_file


def store_embedded_image(content: bytes, media_type: str, location: SourceLocation) -> Path:
    """Return a file with `content`, an image of `media_type` found at `location`. Raise InputError if it is invalid."""
    path = store_file("embedded-images", content, ".svg" if "svg" in media_type.lower() else ".image")
    try:
        load_image(path, location)
    except InputError:
        message = f"This embedded image ({media_type[:40] or 'of no stated type'}) cannot be decoded."
        raise create_input_error(message, location, "Insert it as PNG or JPEG.", code="invalid-image") from None
    return path
