"""Checks a book's page count and the size of its cover against a shop's preset."""

from pathlib import Path
from typing import NamedTuple

from printkit.config.shops import ShopPreset
from printkit.core.diagnostics import DiagnosticCollector, SourceLocation, mark_option
from printkit.core.geometry import rotate_size
from printkit.core.units import MM, Size
from printkit.pdf.rasterizer import open_pdfium_document
from printkit.preflight.pages import find_trim_box, get_spine_side
from printkit.preflight.requirements import PdfRole, PrintRequirements

_MAX_CARD_LENGTH, _MAX_CARD_WIDTH = 130 * MM, 100 * MM  # the narrowest books are 4 in wide
_COVER_TOLERANCE = 0.5 * MM


class PdfDimensions(NamedTuple):
    """The number of pages in a PDF, and the trimmed size of the first."""

    page_count: int
    trim_size: Size


def read_dimensions(pdf: Path | bytes, password: str | None, shop: ShopPreset, *, is_bound: bool) -> PdfDimensions:
    """Return the dimensions of `pdf`, opened with `password`. If it `is_bound`, `shop` may take no spine bleed."""
    with open_pdfium_document(pdf, password) as document:
        page = document[0]
        trim_box = find_trim_box(page, shop, get_spine_side(page, 0) if is_bound else None)
        return PdfDimensions(len(document), rotate_size(trim_box.size, page.get_rotation()))


def infer_role(pdf: Path | bytes, dimensions: PdfDimensions, shop: ShopPreset) -> PdfRole:
    """Return what `pdf` is, judging by its name, its `dimensions` and whether `shop` prints only books."""
    (width, height), is_book_printer = dimensions.trim_size, shop.cover == "outside"
    is_named_cover = isinstance(pdf, Path) and "cover" in pdf.stem.lower()
    if max(width, height) < _MAX_CARD_LENGTH or min(width, height) < _MAX_CARD_WIDTH:
        return "cards"
    if dimensions.page_count > 2:
        return "interior"
    if is_named_cover or (is_book_printer and width > height):
        return "cover"
    return "interior" if is_book_printer else "sheets"


def check_page_count(
    page_count: int,
    shop: ShopPreset,
    spine_width: float | None,
    diagnostics: DiagnosticCollector,
    location: SourceLocation,
) -> None:
    """Add to `diagnostics`, at `location`, why `shop` cannot bind `page_count` pages, with `spine_width` if given."""
    binding = shop.choose_binding(page_count, spine_width)
    if message := shop.describe_page_range(page_count, spine_width):
        if binding.accepts_page_count(page_count):
            diagnostics.add_warning(message, location, code="page-range")
        else:
            diagnostics.add_error(message, location, "Change the page count, or the shop.", code="page-range")
    check_page_multiple(page_count, binding.page_multiple, diagnostics, location)


def check_page_multiple(
    page_count: int, multiple: int, diagnostics: DiagnosticCollector, location: SourceLocation
) -> None:
    """Add an error at `location` to `diagnostics` unless `page_count` is divisible by `multiple`."""
    if missing_count := -page_count % multiple:
        message = f"The page count is {page_count}, not a multiple of {multiple}."
        diagnostics.add_error(message, location, f"Add {missing_count} more.", code="page-multiple")


def check_cover(
    cover: PdfDimensions, requirements: PrintRequirements, diagnostics: DiagnosticCollector, location: SourceLocation
) -> None:
    """Add to `diagnostics`, at `location`, how `cover` does not fit the interior and the shop of `requirements`."""
    shop, spine_width = requirements.shop, requirements.spine_width
    assert shop
    if shop.cover == "outside" and cover.page_count > 1 and not isinstance(requirements.interior, bytes):
        message = f"This cover has {cover.page_count} pages, and {shop.name} takes one: back, spine and front."
        diagnostics.add_error(message, location, "Remove the others.", code="cover-page-count")
    if requirements.interior is None:
        hint = f"Set {mark_option('interior')} to the book's interior PDF."
        diagnostics.add_warning(
            "This is a cover, and its size was not checked.", location, hint, code="cover-unchecked"
        )
        return
    page_count, (page_width, page_height) = read_dimensions(requirements.interior, None, shop, is_bound=True)
    bindings = [binding for binding in shop.bindings if binding.accepts_page_count(page_count)] or shop.bindings[:1]
    spines = [binding.compute_spine_width(page_count) for binding in bindings] if spine_width is None else [spine_width]
    width, height = cover.trim_size
    has_expected_width = any(abs(2 * page_width + spine - width) <= _COVER_TOLERANCE for spine in spines)
    if not has_expected_width or abs(height - page_height) > _COVER_TOLERANCE:
        message = (
            f"This cover is {width / MM:.1f} × {height / MM:.1f} mm when trimmed, and {page_count} pages need "
            f"{(2 * page_width + spines[0]) / MM:.1f} × {page_height / MM:.1f} mm, "
            f"with a spine of {spines[0] / MM:.1f} mm."
        )
        hint = f"Resize it, or set {mark_option('spine')} if the shop gave you another width."
        diagnostics.add_error(message, location, hint, code="cover-size")
