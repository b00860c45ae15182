"""The options of rendering."""

from dataclasses import dataclass
from typing import Literal

from printkit.display.paints import Color
lazy from printkit.formats.icc import OutputProfile

LOSSLESS_QUALITY = 100


@dataclass(frozen=True, kw_only=True)
class ImageOptions:
    """How photographic images are stored. Other images are lossless."""

    ppi: float = 300
    quality: int = 90  # of JPEG compression, or LOSSLESS_QUALITY
    max_passthrough_bits: float = 32  # for each pixel: a JPEG file that takes more is recompressed
    is_cropped: bool = True  # to the part that is visible
    preserves_jpegs: bool = False  # an upright JPEG file in the right colours is neither cropped nor resampled


@dataclass(frozen=True, kw_only=True)
class RenderOptions:
    """What an edition requires of the PDF itself."""

    color_mode: Literal["rgb", "cmyk", "black"] = "rgb"
    ink_limit: float = 300  # per cent, of the four inks together
    profile: OutputProfile | None = None  # None for the bundled one
    bleed: float = 0
    spine_bleed: bool = True
    tagged: bool = False
    paper_tint: Color | None = None
    flatten_transparency: bool = False
    pdf_x: bool = False
    images: ImageOptions = ImageOptions()

    @property
    def is_pdf_x(self) -> bool:
        """Whether the file is PDF/X-1a, which has no RGB form."""
        return self.pdf_x and self.color_mode == "cmyk"

    @property
    def is_flattened(self) -> bool:
        """Whether the file must contain no transparency."""
        return self.flatten_transparency or self.is_pdf_x
