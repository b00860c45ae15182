"""Checks a PDF's colours, transparency and conformance to PDF/X, for a press."""

from collections import defaultdict
from io import BytesIO
from pathlib import Path
from typing import Any

from printkit.core.diagnostics import DiagnosticCollector, SourceLocation
from printkit.formats.pdf_reader import create_pdf_reader
from printkit.imposition.page_ranges import format_page_numbers
from printkit.preflight.pdf_x import claims_pdf_x, iter_document_violations, iter_page_violations
from printkit.preflight.requirements import PrintRequirements
from printkit.preflight.resources import GraphicsInspector, GraphicsSummary
from printkit.runtime.session import get_session

_ROUNDING_TOLERANCE = 0.5  # per cent of ink
_PDF_X_VIOLATIONS = {
    "non-press color": "colours other than CMYK and grey",
    "transparency": "transparency",
    "transparency group": "transparency groups",
    "transfer function": "transfer functions",
    "non-press filter": "LZW, JBIG2 or JPEG 2000 compression",
}


def check_graphics(
    pdf: Path | bytes,
    password: str | None,
    requirements: PrintRequirements,
    diagnostics: DiagnosticCollector,
    location: SourceLocation,
) -> None:
    """Add to `diagnostics`, at `location`, how `pdf`, opened with `password`, fails the press's `requirements`."""
    standard = requirements.shop.standard if requirements.shop else "any"
    inspector = GraphicsInspector(measures_ink=requirements.ink_limit is not None)
    try:
        with pdf.open("rb") if isinstance(pdf, Path) else BytesIO(pdf) as stream:
            reader = create_pdf_reader(stream)
            if reader.is_encrypted:
                reader.decrypt(password or "")
            pages = get_session().iter_with_progress("Checking colours", list(reader.pages))
            summaries = {number: inspector.inspect_page(page) for number, page in enumerate(pages, 1)}
            violations = (
                _list_pdf_x_violations(reader, summaries) if standard == "pdf-x-1a" or claims_pdf_x(reader) else []
            )
    except Exception as error:  # pypdf and its decoders raise many types on a damaged file
        message = f"The colours cannot be read: {error}."
        diagnostics.add_error(message, location, "Export the PDF again.", code="invalid-pdf")
        return
    if violations:
        message = f"This is not valid PDF/X-1a: {'; '.join(violations)}."
        diagnostics.add_error(message, location, "Export it with the PDF/X-1a preset.", code="not-pdf-x")
    if standard != "any" and (numbers := _find_pages(summaries, "transparency")):
        message = f"There is transparency on {format_page_numbers(numbers)}, which the shop does not accept."
        diagnostics.add_error(message, location, "Export it with transparency flattened.", code="transparency")
    if requirements.ink_limit is not None:
        _report_inks(summaries, requirements.ink_limit, diagnostics, location)


def _find_pages(summaries: dict[int, GraphicsSummary], feature: str) -> list[int]:
    return [number for number, summary in summaries.items() if feature in summary.features]


def _list_pdf_x_violations(reader: Any, summaries: dict[int, GraphicsSummary]) -> list[str]:
    pages_by_violation = defaultdict(
        list, {phrase: _find_pages(summaries, key) for key, phrase in _PDF_X_VIOLATIONS.items()}
    )
    for number, page in enumerate(reader.pages, 1):
        for phrase in iter_page_violations(page):
            pages_by_violation[phrase].append(number)
    page_violations = (
        f"it has {phrase} on {format_page_numbers(numbers)}"
        for phrase, numbers in pages_by_violation.items()
        if numbers
    )
    return [*iter_document_violations(reader), *page_violations]


def _report_inks(
    summaries: dict[int, GraphicsSummary], ink_limit: float, diagnostics: DiagnosticCollector, location: SourceLocation
) -> None:
    totals = {number: summary.max_ink for number, summary in summaries.items()}
    if numbers := [number for number, total in totals.items() if total > ink_limit + _ROUNDING_TOLERANCE]:
        message = f"Colours on {format_page_numbers(numbers)} use up to {max(totals.values()):.0f}% ink"
        hint = "Lighten them, or export with the shop's colour profile."
        diagnostics.add_error(f"{message}; the limit is {ink_limit:g}%.", location, hint, code="ink-limit-exceeded")
    if numbers := _find_pages(summaries, "rgb"):
        message = (
            f"There are RGB colours on {format_page_numbers(numbers)}, whose ink depends on the shop's conversion."
        )
        diagnostics.add_warning(message, location, "Export in CMYK to be sure of the limit.", code="rgb-color")
