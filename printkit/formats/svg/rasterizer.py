"""Renders a self-contained SVG with resvg, in a child process so that a timeout can end it."""

import json
import subprocess
import sys
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from hashlib import sha256
from importlib.metadata import version
from pathlib import Path

from printkit.core.diagnostics import SourceLocation, create_input_error
from printkit.runtime.disk_cache import cache_on_disk

TIMEOUT_SECONDS = 30
_CHILD_SCRIPT = """
import json, sys, resvg_py
sys.stdout.buffer.write(resvg_py.svg_to_bytes(**json.loads(sys.stdin.buffer.read())))
"""


@dataclass(frozen=True, eq=False)
class StandaloneSvg:
    """SVG `markup` that references no file. Its natural `width` and `height` are in points."""

    path: Path
    width: float
    height: float
    markup: str
    font_paths: tuple[Path, ...]

    @cached_property
    def uses_current_color(self) -> bool:
        """Whether the image depends on the colour of the text around it."""
        root_tag = self.markup[: self.markup.index(">")]
        return "currentColor" in self.markup and ' color="' not in root_tag

    def with_current_color(self, color: Sequence[float]) -> StandaloneSvg:
        """Return this image with the RGB `color` as its currentColor."""
        code = bytes(round(255 * channel) for channel in color).hex()
        return replace(self, markup=self.markup.replace("<svg", f'<svg color="#{code}"', 1))

    @cached_property
    def digest(self) -> bytes:
        """A hash of everything that affects the rendered pixels, except their number."""
        fonts = [(path, path.stat().st_size) for path in self.font_paths]
        return sha256(f"{version('resvg_py')} {fonts} {self.markup}".encode()).digest()


def rasterize_svg(svg: StandaloneSvg, pixel_size: tuple[int, int]) -> bytes:
    """Return `svg` as a PNG of about `pixel_size`; its aspect ratio is preserved."""
    return cache_on_disk("svg-raster", repr(pixel_size).encode() + svg.digest, lambda: _run_resvg(svg, pixel_size))


def _run_resvg(svg: StandaloneSvg, pixel_size: tuple[int, int]) -> bytes:
    width, height = pixel_size
    arguments = {
        "svg_string": svg.markup,
        "width": width,
        "height": height,
        "dpi": 96,
        "skip_system_fonts": True,
        "font_files": [str(path) for path in svg.font_paths],
    }
    location, hint = SourceLocation(str(svg.path)), "Simplify its filters, or export the image as a PNG."
    try:
        result = subprocess.run(
            [sys.executable, "-P", "-c", _CHILD_SCRIPT],
            input=json.dumps(arguments).encode(),
            capture_output=True,
            timeout=TIMEOUT_SECONDS,
        )
    except subprocess.TimeoutExpired as error:
        message = f"“{svg.path.name}” takes more than {TIMEOUT_SECONDS} seconds to render."
        raise create_input_error(message, location, hint, code="limit-exceeded") from error
    if result.returncode:
        cause = result.stderr.decode(errors="replace").strip().rpartition("\n")[2] or "the renderer stopped"
        raise create_input_error(f"“{svg.path.name}” cannot be drawn: {cause}.", location, hint, code="invalid-svg")
    return result.stdout
