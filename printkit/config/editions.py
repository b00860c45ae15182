"""The editions that any document can be built in, and the print shops' presets for the press edition."""

from dataclasses import dataclass, replace
from typing import Literal

from printkit.config.shops import ShopPreset, load_shop_preset
from printkit.core.diagnostics import create_input_error, format_suggestion, mark_option
from printkit.core.units import INCH, SAFE_MARGIN


@dataclass(frozen=True)
class Edition:
    """The layout and rendering settings of one edition. Lengths are in points, and `ink_limit` is a percentage."""

    name: str
    color_mode: Literal["rgb", "cmyk", "black"] = "rgb"
    ink_limit: float = 300
    bleed: float = 0
    spine_bleed: bool = True
    safe_margin: float = SAFE_MARGIN
    gutter: float = 0  # the narrowest inside margin of a book, if its length requires more than `safe_margin`
    tagged: bool = False
    tinted_background: bool = False
    font: str = ""  # overrides every font of the theme
    min_font_size: float = 7
    ragged_right: bool = False
    reflow: bool = False  # one column on full sheets, with diagrams rendered as lists
    separate_cover: bool = False
    shop: ShopPreset | None = None  # of the press edition


EDITIONS = {
    edition.name: edition
    for edition in (
        Edition("home"),
        Edition("ink-saver", color_mode="black"),
        Edition("screen", tagged=True, tinted_background=True),
        Edition("large-print", tagged=True, font="atkinson", min_font_size=16, ragged_right=True, reflow=True),
        Edition("press", color_mode="cmyk", bleed=INCH / 8, separate_cover=True, shop=ShopPreset()),
    )
}


def get_edition(name: str, shop: str | None = None) -> Edition:
    """Return the edition `name` or, with a `shop`, the press edition with that shop's preset applied."""
    key = name.strip().lower().replace("_", "-").replace(" ", "-")
    if key not in EDITIONS:
        hint = format_suggestion(key, EDITIONS)
        raise create_input_error(f"There is no edition “{name}”.", hint=hint, code="unknown-edition")
    if shop is None:
        return EDITIONS[key]
    if key not in ("home", "press"):
        message = (
            f"{mark_option('shop')} selects the press edition, so it conflicts with {mark_option('edition', key)}."
        )
        raise create_input_error(message, code="option-conflict")
    preset = load_shop_preset(shop)
    return replace(
        EDITIONS["press"],
        color_mode=preset.color_mode,
        ink_limit=preset.ink_limit,
        bleed=preset.bleed,
        spine_bleed=preset.spine_bleed,
        safe_margin=preset.safe_margin,
        shop=preset,
    )
