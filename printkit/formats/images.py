"""Loads image files: rasters, SVG files converted to vectors, and SVG files rendered as rasters."""

import marshal
import math
import os
from collections.abc import Sequence
from contextlib import AbstractContextManager
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

lazy from PIL import Image
lazy from PIL.ImageFile import ImageFile

from printkit.core.diagnostics import UNKNOWN_LOCATION, InputError, SourceLocation, create_input_error
from printkit.formats.raster_files import open_raster_file
from printkit.runtime.dependencies import record_dependencies, replay_dependencies, track_dependencies
from printkit.runtime.disk_cache import cache_on_disk, hash_file
from printkit.runtime.file_state import FileDependencies
from printkit.runtime.session import BoundedCache, get_session
lazy from printkit.formats.svg import read_svg
lazy from printkit.formats.svg.model import SvgDrawing
lazy from printkit.formats.svg.rasterizer import StandaloneSvg, rasterize_svg

MAX_FILE_BYTES = 200_000_000
SVG_RASTER_PPI = 400
MAX_SVG_RASTER_PIXELS = 60_000_000
_MAX_CACHED_IMAGES = 4096
_EXIF_ORIENTATION_TAG = 0x0112
_JPEG_END_MARKER = b"\xff\xd9"
_SCREEN_PPI = 96


@dataclass(frozen=True, eq=False)
class ImageAsset:
    """A loaded image. Its natural `width` and `height` in points, and its `pixel_size`, follow EXIF rotation."""

    path: Path
    width: float
    height: float
    pixel_size: tuple[int, int] = (0, 0)
    drawing: SvgDrawing | None = None  # an SVG that is drawn as vectors
    is_stored_upright: bool = True
    standalone_svg: StandaloneSvg | None = None  # an SVG that is rendered at `pixel_size`

    def __reduce__(self) -> tuple[Any, ...]:
        """Unpickle as the receiving session's image for the same file."""
        return load_image, (self.path, UNKNOWN_LOCATION)

    @property
    def is_vector(self) -> bool:
        """Whether the image is drawn as paths."""
        return self.drawing is not None

    @property
    def is_svg(self) -> bool:
        """Whether the image has no pixels of its own, and so prints sharply at any size."""
        return self.is_vector or self.standalone_svg is not None

    @property
    def cache_key(self) -> bytes:
        """Bytes that change whenever the raster's pixels may have changed."""
        if self.standalone_svg:
            return repr(self.pixel_size).encode() + self.standalone_svg.digest
        return hash_file(self.path).encode()

    def at_print_size(self, width: float, height: float) -> ImageAsset:
        """Return the image to print at `width` by `height` points: a rendered SVG gets enough pixels for it."""
        if not self.standalone_svg:
            return self
        scale = max(width / self.width, height / self.height) * SVG_RASTER_PPI / 72
        scale = min(scale, math.sqrt(MAX_SVG_RASTER_PIXELS / (self.width * self.height)))
        return replace(self, pixel_size=(max(1, round(self.width * scale)), max(1, round(self.height * scale))))

    def with_current_color(self, color: Sequence[float] | None) -> ImageAsset:
        """Return the image with the RGB `color`, if any, as the currentColor of a rendered SVG."""
        svg = self.standalone_svg
        return replace(self, standalone_svg=svg.with_current_color(color)) if svg and color else self

    def read_raster_bytes(self) -> bytes:
        """Return the encoded raster: the file's content, or a PNG of a rendered SVG."""
        return rasterize_svg(self.standalone_svg, self.pixel_size) if self.standalone_svg else self.path.read_bytes()


def load_image(path: Path, location: SourceLocation) -> ImageAsset:
    """Return the image in the file `path`. Errors are reported at `location`, where it was referenced."""
    record_dependencies([path])
    if not path.is_file():
        hint = f"It was looked for in {path.parent}."
        raise create_input_error(f"There is no image “{path.name}”.", location, hint, code="missing-file")
    status, session = path.stat(), get_session()
    if status.st_size > MAX_FILE_BYTES:
        message = f"“{path.name}” is larger than {MAX_FILE_BYTES // 10**6} MB."
        raise create_input_error(message, location, "Save a smaller copy.", code="limit-exceeded")
    # Unlike cache_by_dependencies, this keeps a file that was just saved: the PDF embeds each ImageAsset once.
    cache: BoundedCache[tuple[ImageAsset, FileDependencies]] = session.get_cache("images", _MAX_CACHED_IMAGES)
    key = path, status.st_mtime_ns, status.st_size, session.read_options.root
    if entry := cache.get_value(key):
        image, linked_files = entry
        if not linked_files.has_changed():
            replay_dependencies(linked_files)
            return image
    try:
        with track_dependencies() as linked_files:
            image = _load_svg(path) if path.suffix.lower() == ".svg" else _load_raster(path)
    except InputError as error:
        raise InputError(*(diagnostic._replace(location=location) for diagnostic in error.diagnostics)) from error
    cache.set_value(key, (image, linked_files))
    return image


def open_raster(image: ImageAsset | Path) -> AbstractContextManager[ImageFile]:
    """Open the raster `image` in Pillow, undecoded. A decoding failure in the block raises InputError."""
    if isinstance(image, Path):
        return open_raster_file(image)
    return open_raster_file(image.path, image.read_raster_bytes() if image.standalone_svg else None)


def _load_svg(path: Path) -> ImageAsset:
    svg = read_svg(path)
    if isinstance(svg, dict):
        return ImageAsset(path, svg["width"], svg["height"], drawing=svg)
    return ImageAsset(path, svg.width, svg.height, standalone_svg=svg).at_print_size(svg.width, svg.height)


def _read_raster_header(path: Path) -> tuple[int, int, float, int | None]:
    """Return the size, resolution and orientation. Damage is detected now, while its reference's location is known."""
    with open_raster_file(path) as raster:
        (width, height), declared_ppi = raster.size, float(raster.info.get("dpi", (0, 0))[0])
        exif = Image.Exif()
        exif.load(raster.info.get("exif", b""))
        orientation = exif.get(_EXIF_ORIENTATION_TAG)
        if raster.format == "PNG":
            raster.verify()
        elif raster.format != "WEBP" and not _has_jpeg_end_marker(path):  # otherwise rendering decodes it, once
            validate_pixels(raster)
    return width, height, declared_ppi, orientation if type(orientation) is int else None


def _has_jpeg_end_marker(path: Path) -> bool:
    with path.open("rb") as stream:
        stream.seek(-len(_JPEG_END_MARKER), os.SEEK_END)
        return stream.read() == _JPEG_END_MARKER


def validate_pixels(raster: ImageFile) -> None:
    """Decode `raster` at its smallest scale, so that damage raises an exception. This changes its size."""
    raster.draft(None, (1, 1))
    raster.load()


def _load_raster(path: Path) -> ImageAsset:
    header = cache_on_disk("image-headers", hash_file(path).encode(), lambda: marshal.dumps(_read_raster_header(path)))
    width, height, declared_ppi, orientation = marshal.loads(header)
    if orientation in (5, 6, 7, 8):
        width, height = height, width
    ppi = declared_ppi if 100 <= declared_ppi <= 2400 else _SCREEN_PPI  # cameras and screenshots declare a nominal 72
    is_stored_upright = orientation not in range(2, 9)
    return ImageAsset(path, width * 72 / ppi, height * 72 / ppi, (width, height), is_stored_upright=is_stored_upright)
