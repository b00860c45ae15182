"""What a PDF is checked against."""

from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from printkit.config.shops import ShopPreset
from printkit.core.units import SAFE_MARGIN

type PdfRole = Literal["unknown", "cards", "sheets", "interior", "cover"]


@dataclass(frozen=True, kw_only=True)
class PrintRequirements:
    """The limits of one edition, and what is known about the file. Lengths are in points."""

    margin: float = SAFE_MARGIN
    min_ppi: float = 150
    ink_limit: float | None = None  # per cent, for a CMYK press
    shop: ShopPreset | None = None  # for any press
    spine_margin: bool = True  # false for a book whose text may reach the fold
    role: PdfRole = "unknown"
    interior: Path | bytes | None = None  # of a cover
    spine_width: float | None = None  # in place of the shop's formula
