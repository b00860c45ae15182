"""What each print shop requires of a file, from layouts/shops.yaml. Lengths are in points."""

import sys
from dataclasses import dataclass
from typing import Any, Literal, NamedTuple

from printkit.core.diagnostics import create_input_error, format_suggestion
from printkit.core.units import INCH, MM, SAFE_MARGIN, parse_length
from printkit.formats.data_files import read_data
from printkit.runtime.files import BUNDLED_DIRECTORY


class Binding(NamedTuple):
    """A way of binding a book, and the interior page counts that it accepts."""

    name: str
    min_pages: int
    max_pages: int
    page_multiple: int
    spine_per_page: float = 0
    spine_allowance: float = 0

    def accepts_page_count(self, page_count: int) -> bool:
        """Return whether `page_count` is within the binding's range."""
        return self.min_pages <= page_count <= self.max_pages

    def compute_spine_width(self, page_count: int) -> float:
        """Return the width of the spine of `page_count` interior pages."""
        return self.spine_allowance + page_count * self.spine_per_page


@dataclass(frozen=True, kw_only=True)
class ShopPreset:
    """One shop's requirements. The defaults are those of the press edition when no shop is named."""

    name: str = "the shop"
    color_mode: Literal["rgb", "cmyk"] = "cmyk"
    ink_limit: float = 300
    bleed: float = INCH / 8
    spine_bleed: bool = True
    safe_margin: float = SAFE_MARGIN
    file_type: Literal["pdf", "png"] = "pdf"
    standard: Literal["pdf-x-1a", "flattened", "any"] = "any"
    cover: Literal["outside", "outside-and-inside", "pages"] = "outside-and-inside"
    blank_last_page: bool = False
    bindings: tuple[Binding, ...] = (Binding("book", 1, sys.maxsize, 2, 0.05 * MM),)  # on 80 g/m² paper
    gutters: tuple[tuple[int, float], ...] = ()  # the lowest page count that needs each inside margin

    def choose_binding(self, page_count: int, spine_width: float | None = None) -> Binding:
        """Return the first binding that accepts `page_count`, of those that can have `spine_width` if it is given."""
        bindings = [
            binding
            for binding in self.bindings
            if spine_width is None or bool(spine_width) == bool(binding.spine_per_page)
        ] or self.bindings
        return next((binding for binding in bindings if binding.accepts_page_count(page_count)), bindings[0])

    def describe_page_range(self, page_count: int, spine_width: float | None = None) -> str:
        """Return why `page_count` rules out the shop's usual binding, or the one with `spine_width`, if it does."""
        chosen = self.choose_binding(page_count, spine_width)
        expected = self.bindings[0] if spine_width is None else chosen
        if expected.accepts_page_count(page_count):
            return ""
        quantity = "few" if page_count < expected.min_pages else "many"
        message = (
            f"{page_count:,} interior pages are too {quantity} for a {expected.name} from {self.name}, "
            f"which takes {expected.min_pages} to {expected.max_pages:,}."
        )
        return f"{message} Order a {chosen.name}." if chosen != expected else message

    def get_gutter(self, page_count: int) -> float:
        """Return the narrowest inside margin for `page_count` pages, or 0 if the safe margin is enough."""
        return max((width for min_pages, width in self.gutters if page_count >= min_pages), default=0)


def read_shop_settings() -> dict[str, Any]:
    """Return each shop's unparsed settings, by its name."""
    settings = read_data(BUNDLED_DIRECTORY / "layouts" / "shops.yaml")
    assert isinstance(settings, dict)
    return settings


def load_shop_preset(name: str) -> ShopPreset:
    """Return the preset of the shop `name`."""
    shops = read_shop_settings()
    if (settings := shops.get(name.lower())) is None:
        hint = format_suggestion(name, shops)
        raise create_input_error(f"There is no preset for the shop “{name}”.", hint=hint, code="unknown-shop")
    return ShopPreset(
        name=name.lower(),
        color_mode=settings["colour"],
        ink_limit=float(settings.get("ink-limit", 300)),
        bleed=parse_length(settings["bleed"]),
        spine_bleed=settings.get("spine-bleed") != "no",
        safe_margin=parse_length(settings["safe-margin"]),
        file_type=settings["file-type"],
        standard=settings["standard"],
        cover=settings["cover"],
        blank_last_page=settings.get("blank-last-page") == "yes",
        bindings=tuple(_parse_binding(*entry) for entry in settings["bindings"].items()),
        gutters=tuple((int(count), parse_length(width)) for count, width in settings.get("gutters", {}).items()),
    )


def _parse_binding(name: str, settings: dict[str, str]) -> Binding:
    return Binding(
        name=str(name),
        min_pages=int(settings["min-pages"]),
        max_pages=int(settings["max-pages"]),
        page_multiple=int(settings["page-multiple"]),
        spine_per_page=parse_length(settings.get("spine-per-page", "0pt")),
        spine_allowance=parse_length(settings.get("spine-allowance", "0pt")),
    )
