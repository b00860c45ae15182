"""The options of a build, parsed and validated."""

from collections.abc import Sequence
from dataclasses import dataclass
from os import PathLike
from pathlib import Path

from printkit.config.editions import Edition, get_edition
from printkit.core.diagnostics import (
    Diagnostic,
    DiagnosticCollector,
    InputError,
    SourceLocation,
    create_input_error,
    locate_option,
    mark_option,
)
from printkit.core.units import PAPER_SIZES, Size, format_paper_size, parse_length, parse_paper
from printkit.runtime.files import BUNDLED_DIRECTORY
lazy from printkit.formats.icc import OutputProfile, load_output_profile
lazy from printkit.imposition.options import FLIP_EDGES, parse_choice, parse_fold
lazy from printkit.imposition.printer_profile import load_profile

MAX_COPIES = 2000
TILE = "tile"  # accepted as a fold: a large page across several sheets


@dataclass(frozen=True, kw_only=True)
class BuildOptions:
    """The parsed options of a build. Lengths are in points."""

    paper_size: Size  # that the pages are laid out for
    printer_paper_size: Size | None = None  # if it differs from paper_size
    edition: Edition
    shop: str | None = None
    theme: str | None = None
    font: str | None = None
    fallback_fonts: tuple[str, ...] = ()
    direction: str | None = None  # None infers it from the text
    fold: str | None = None
    flip: str | None = None
    copy_count: int = 0
    spine_width: float | None = None
    profile: OutputProfile | None = None
    image_quality: int | None = None
    flatten: bool = False
    reading_order: bool = False  # lay out for `fold`, but do not impose
    is_pack_build: bool = False  # each document has its own fold, so instructions must not suggest the option

    @property
    def sheet_size(self) -> Size:
        """The paper in the printer."""
        return self.printer_paper_size or self.paper_size

    def raise_errors(self, diagnostics: DiagnosticCollector) -> None:
        """Raise the errors in `diagnostics`. Those in a bundled pack are attributed to the option that caused them."""
        errors = [diagnostic for diagnostic in diagnostics.diagnostics if diagnostic.severity == "error"]
        user_errors = [error for error in errors if not _is_in_bundled_pack(error)]
        if user_errors != errors:
            self._reject_small_paper()
            choices = {"theme": self.theme, "shop": self.shop, "font": self.font}
            if causes := " and ".join(mark_option(name, value) for name, value in choices.items() if value):
                message = f"Some of this game's pages do not fit with {causes}."
                cause = Diagnostic(message, hint="Choose another, or leave it out.", code="option-overflow")
                raise InputError(cause, *user_errors)
        diagnostics.raise_errors()

    def _reject_small_paper(self) -> None:
        (a4_width, _), (_, letter_height) = PAPER_SIZES["a4"], PAPER_SIZES["letter"]
        if min(self.paper_size) < a4_width - 1 or max(self.paper_size) < letter_height - 1:
            message = f"This does not fit on {format_paper_size(self.paper_size)} paper."
            hint = (
                f"Set {mark_option('paper')} to the sheets in your printer: a4, letter or larger. "
                "A booklet's pages are half of one."
            )
            raise create_input_error(message, hint=hint, code="option-overflow")


def parse_build_options(
    *,
    paper: str | None = None,
    layout_size: str | None = None,
    edition: str | None = None,
    shop: str | None = None,
    theme: str | None = None,
    font: str | None = None,
    fallback: Sequence[str] = (),
    direction: str | None = None,
    fold: str | None = None,
    flip: str | None = None,
    numbered: int = 0,
    flatten: bool = False,
    reading_order: bool = False,
    spine: str | None = None,
    profile: str | PathLike[str] | None = None,
    image_quality: int | None = None,
) -> BuildOptions:
    """Parse the API options `paper`, `edition`, `fold` and the rest, and reject those that contradict each other."""
    if not 0 <= numbered <= MAX_COPIES:
        message = f"{mark_option('numbered')} takes from 1 to {MAX_COPIES:,} copies, not {numbered:,}."
        raise create_input_error(message, code="limit-exceeded")
    parsed_edition = get_edition(edition or "home", shop)
    if fold and parsed_edition.reflow:
        hint = f"Leave out {mark_option('fold')}, and staple the edge."
        raise create_input_error("Folding would make the large print small again.", hint=hint, code="option-conflict")
    sheet_size = _parse_paper_option(paper, parsed_edition)
    return BuildOptions(
        paper_size=parse_paper(layout_size, locate_option("layout_size")) if layout_size else sheet_size,
        printer_paper_size=sheet_size if layout_size else None,
        edition=parsed_edition,
        shop=shop,
        theme=theme,
        font=font,
        fallback_fonts=tuple(fallback),
        direction=parse_direction(direction, locate_option("direction")) if direction else None,
        fold=parse_fold(fold, [TILE], locate_option("fold")) if fold else None,
        flip=parse_choice(flip, FLIP_EDGES, "an edge to flip on", locate_option("flip")) if flip else None,
        copy_count=numbered,
        flatten=flatten,
        reading_order=reading_order,
        spine_width=_parse_spine(spine, parsed_edition) if spine else None,
        profile=_parse_profile(Path(profile), parsed_edition) if profile else None,
        image_quality=image_quality,
    )


def _parse_paper_option(paper: str | None, edition: Edition) -> Size:
    if paper:
        return parse_paper(paper, locate_option("paper"))
    profile = load_profile() if edition.name != "press" else None
    return profile.paper if profile else PAPER_SIZES["a4"]


def _parse_spine(spine: str, edition: Edition) -> float:
    if not edition.separate_cover:
        message = f"{mark_option('spine')} is for the cover of the press edition."
        raise create_input_error(message, hint=f"Use {mark_option('edition', 'press')}.", code="option-conflict")
    width = parse_length(spine, locate_option("spine"), "mm")
    if width < 0:
        raise create_input_error(f"{mark_option('spine')} cannot be negative.", code="invalid-value")
    return width


def _parse_profile(path: Path, edition: Edition) -> OutputProfile:
    if edition.color_mode != "cmyk":
        hint = f"Use {mark_option('edition', 'press')} or a shop that takes CMYK, or leave it out."
        raise create_input_error(f"{mark_option('profile')} is for CMYK files.", hint=hint, code="option-conflict")
    profile = load_output_profile(path)
    if edition.shop and edition.shop.standard == "pdf-x-1a" and profile.major_version > 2:
        message = f"This is a version {profile.major_version} ICC profile, and PDF/X-1a allows only version 2."
        hint = f"Use a version 2 profile, or leave out {mark_option('profile')}."
        raise create_input_error(message, SourceLocation(str(path)), hint, code="invalid-profile")
    return profile


def _is_in_bundled_pack(diagnostic: Diagnostic) -> bool:
    return Path(diagnostic.location.file).is_relative_to(BUNDLED_DIRECTORY / "data")


def parse_direction(text: str, location: SourceLocation) -> str:
    """Return the text direction that `text`, at `location`, names: "ltr" or "rtl"."""
    return parse_choice(text, ("ltr", "rtl"), "a text direction", location)
