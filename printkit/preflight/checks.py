"""Checks any PDF for what spoils a print or makes a shop reject it."""

from dataclasses import replace
from pathlib import Path

from printkit.core.diagnostics import UNKNOWN_LOCATION, DiagnosticCollector, SourceLocation
from printkit.core.units import MM
from printkit.preflight import binding
from printkit.preflight.page_checks import check_pages
from printkit.preflight.requirements import PrintRequirements
lazy from printkit.preflight.press import check_graphics

_CARD_SAFE_MARGIN = 3 * MM


def run_preflight(
    pdf: Path | bytes, requirements: PrintRequirements, diagnostics: DiagnosticCollector, password: str | None = None
) -> None:
    """Add to `diagnostics` each way in which `pdf`, opened with `password`, fails `requirements`.

    What a shop would reject or print wrongly is an error. What may only print badly is a warning.
    """
    location = SourceLocation(str(pdf)) if isinstance(pdf, Path) else UNKNOWN_LOCATION
    if requirements.shop:
        requirements = _check_binding(pdf, password, requirements, diagnostics, location)
    check_pages(pdf, password, requirements, diagnostics, location)
    if requirements.shop or requirements.ink_limit is not None:
        check_graphics(pdf, password, requirements, diagnostics, location)


def _check_binding(
    pdf: Path | bytes,
    password: str | None,
    requirements: PrintRequirements,
    diagnostics: DiagnosticCollector,
    location: SourceLocation,
) -> PrintRequirements:
    """Check the page count or the cover size, and return `requirements` with the role of `pdf` resolved."""
    shop, role = requirements.shop, requirements.role
    assert shop
    dimensions = binding.read_dimensions(pdf, password, shop, is_bound=False)
    if role == "unknown":
        role = "cover" if requirements.interior else binding.infer_role(pdf, dimensions, shop)
        if role == "cards":
            requirements = replace(requirements, margin=min(requirements.margin, _CARD_SAFE_MARGIN))
            if dimensions.page_count % 2:
                message = f"These cards have an odd number of pages, {dimensions.page_count}, so not all have a back."
                hint = "Most shops need each front followed by its back."
                diagnostics.add_warning(message, location, hint, code="missing-back")
        elif role == "sheets":
            binding.check_page_multiple(dimensions.page_count, 2, diagnostics, location)
        if shop.file_type != "pdf":
            message = f"{shop.name} takes {shop.file_type.upper()} images, not a PDF."
            diagnostics.add_warning(message, location, "Export each page at 300 dpi.", code="file-type")
    if role == "cover":
        binding.check_cover(dimensions, requirements, diagnostics, location)
    elif role == "interior":
        binding.check_page_count(dimensions.page_count, shop, requirements.spine_width, diagnostics, location)
    return replace(requirements, role=role)
