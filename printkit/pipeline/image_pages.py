"""Converts image files to one-page PDFs, so that the imposer can place them."""

import re
from collections.abc import Callable, Sequence
from pathlib import Path

from printkit.core.diagnostics import SourceLocation, create_input_error
from printkit.core.units import INCH, Size
from printkit.formats.suffixes import IMAGE_SUFFIXES
from printkit.imposition.placement.source_files import MemoryPdf, PdfInput
from printkit.runtime.files import list_directory
from printkit.runtime.parallel import map_in_processes
lazy from printkit.display.items import DisplayDocument, DisplayPage, ImageItem
lazy from printkit.formats.images import ImageAsset, load_image, open_raster
lazy from printkit.render.document import render_pdf

_UNSUPPORTED_SUFFIXES = (".tif", ".tiff", ".bmp", ".heic", ".heif", ".avif", ".jfif", ".jp2", ".jxl")
# The final scale is not known yet, so a raster is rendered at a resolution that the renderer does not reduce.
_RENDER_PPI = 150
_DEFAULT_PPI, _MIN_DECLARED_PPI, _MAX_DECLARED_PPI = 96, 10, 9600


def is_image_path(path: object) -> bool:
    """Return whether `path` is a Path with the suffix of an image format."""
    return isinstance(path, Path) and path.suffix.lower() in IMAGE_SUFFIXES


def list_image_files(directory: Path) -> list[Path]:
    """Return the images in `directory`, in natural order: page2 comes before page10."""
    all_paths = [directory / name for name in list_directory(directory)]
    paths = list(filter(is_image_path, all_paths))
    stems = {path.stem for path in paths}
    for path in all_paths:
        if path.suffix.lower() in _UNSUPPORTED_SUFFIXES and path.stem not in stems:  # skipping it would lose a page
            message = f"printkit cannot read {path.suffix.lower()} images."
            hint = "Save each one as a PNG or JPEG of the same name, or move it out of the directory."
            raise create_input_error(message, SourceLocation(str(path)), hint, code="unsupported-format")
    if not paths:
        hint = "Put PNG, JPEG, WebP, GIF or SVG files in it."
        location = SourceLocation(str(directory))
        raise create_input_error("This directory contains no images.", location, hint, code="empty-input")
    return sorted(paths, key=lambda path: re.sub(r"\d+", lambda match: match[0].zfill(20), path.stem.casefold()))


def load_named_image(path: Path) -> ImageAsset:
    """Load the image at `path`, which the user passed directly."""
    return load_image(path, SourceLocation(str(path)))


def convert_images(sources: Sequence[Path | bytes], compute_scale: Callable[[Size], float]) -> list[PdfInput]:
    """Return `sources` with each image replaced by a PDF page of its natural size.

    `compute_scale` gives the scale at which a page of a size will print, so that a rasterized SVG is sharp.
    """
    paths = [source for source in dict.fromkeys(sources) if isinstance(source, Path) and is_image_path(source)]
    pdfs = map_in_processes(
        lambda path: _render_image_page(load_named_image(path), compute_scale), paths, "Reading images"
    )
    pages: dict[Path | bytes, MemoryPdf] = dict(zip(paths, pdfs, strict=True))
    return [pages.get(source, source) for source in sources]


def _render_image_page(image: ImageAsset, compute_scale: Callable[[Size], float]) -> MemoryPdf:
    width, height, scale = image.width, image.height, 1.0
    if image.standalone_svg:
        scale = 1 / compute_scale((width, height))
        width, height = width / scale, height / scale
    elif not image.is_vector:
        width, height = (pixel_count * INCH / _RENDER_PPI for pixel_count in image.pixel_size)
        scale = _RENDER_PPI / _read_resolution(image.path)
    page = DisplayPage(width, height, [ImageItem(0, 0, width, height, image)])
    return MemoryPdf(render_pdf(DisplayDocument([page], title=image.path.stem)), str(image.path), scale)


def _read_resolution(path: Path) -> float:
    """Return the pixels per inch that `path` declares. Maps declare low values, such as 70, that a layout ignores."""
    with open_raster(path) as raster:
        declared_ppi = float(raster.info.get("dpi", (0, 0))[0])
    # PNG stores whole pixels per metre.
    return round(declared_ppi, 1) if _MIN_DECLARED_PPI <= declared_ppi <= _MAX_DECLARED_PPI else _DEFAULT_PPI
