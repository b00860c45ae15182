"""Reads SVG files: as vectors where the converter supports them, and otherwise as documents for resvg."""

import json
from pathlib import Path

from printkit.core.diagnostics import SourceLocation, create_input_error
from printkit.formats.svg.model import MAX_BYTES, SvgDrawing, SvgError
from printkit.runtime.disk_cache import cache_on_disk
from printkit.runtime.files import read_bytes
lazy from printkit.formats.svg.converter import convert_to_vectors
lazy from printkit.formats.svg.rasterizer import StandaloneSvg
lazy from printkit.formats.svg.standalone import create_standalone_svg


def read_svg(path: Path) -> SvgDrawing | StandaloneSvg:
    """Return the SVG file `path` as vectors if possible, or else as a self-contained document to rasterize."""
    content = read_bytes(path, limit=MAX_BYTES)
    try:
        cached_json = cache_on_disk("svg", content, lambda: json.dumps(convert_to_vectors(content)).encode())
        drawing: SvgDrawing | None = json.loads(cached_json)
        return drawing or create_standalone_svg(content, path)
    except SvgError as error:
        message = f"“{path.name}” cannot be drawn (line {error.line}): {error}."
        hint = "Change that in a drawing program, or export the image as a PNG."
        raise create_input_error(message, SourceLocation(str(path)), hint, code=error.code) from error
