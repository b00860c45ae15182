"""Checks each page of a PDF for its image resolution, fonts, margins, bleed and ink coverage."""

import math
from collections import defaultdict
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import NamedTuple

import pypdfium2 as pdfium

from printkit.core.diagnostics import DiagnosticCollector, SourceLocation
from printkit.core.units import MM
from printkit.imposition.page_ranges import format_page_numbers
from printkit.pdf.rasterizer import count_pages, map_pages
from printkit.preflight import pages
from printkit.preflight.requirements import PrintRequirements

_MAX_HOME_COVERAGE = 0.5
_ROUNDING_TOLERANCE = 0.5  # pixels per inch


class _PageMeasurements(NamedTuple):
    number: int
    min_ppi: float
    unembedded_fonts: list[str]
    margin_intrusion: pages.MarginIntrusion | None
    has_text_in_gutter: bool
    has_unbled_edge: bool
    ink_coverage: float  # 0 unless the page is for a home printer


def check_pages(
    pdf: Path | bytes,
    password: str | None,
    requirements: PrintRequirements,
    diagnostics: DiagnosticCollector,
    location: SourceLocation,
) -> None:
    """Add to `diagnostics`, at `location`, how the pages of `pdf`, opened with `password`, fail `requirements`."""
    page_count, shop = count_pages(pdf, password), requirements.shop
    gutter = shop.get_gutter(page_count) if shop and requirements.role == "interior" else 0
    measure_page = partial(_measure_page, requirements, gutter)
    measurements = map_pages(measure_page, pdf, range(page_count), "Checking pages", password)
    for message, hint, code in _iter_errors(measurements, requirements, gutter):
        diagnostics.add_error(message, location, hint, code=code)
    for message, hint, code in _iter_warnings(measurements, requirements):
        diagnostics.add_warning(message, location, hint, code=code)


def _measure_page(
    requirements: PrintRequirements, gutter: float, page: pdfium.PdfPage, index: int
) -> _PageMeasurements:
    shop, objects = requirements.shop, list(pages.iter_page_objects(page))
    spine_side = pages.get_spine_side(page, index)
    bound_side = spine_side if requirements.role == "interior" else None
    trim_box, text_page = pages.find_trim_box(page, shop, bound_side), page.get_textpage()
    margins = dict.fromkeys(pages.list_sides(None if requirements.spine_margin else spine_side), requirements.margin)
    is_for_press = shop or requirements.ink_limit is not None
    is_printed_at_home = not is_for_press and page.get_trimbox(fallback_ok=False) in (None, page.get_mediabox())
    return _PageMeasurements(
        number=index + 1,
        min_ppi=min((pages.measure_resolution(item, matrix) for item, matrix in objects), default=math.inf),
        unembedded_fonts=list(dict.fromkeys(name for item, _ in objects if (name := pages.find_unembedded_font(item)))),
        margin_intrusion=pages.find_margin_intrusion(text_page, trim_box, margins),
        has_text_in_gutter=bool(gutter and pages.find_margin_intrusion(text_page, trim_box, {spine_side: gutter})),
        has_unbled_edge=bool(shop and pages.has_unbled_edge(page, trim_box, shop.bleed, pages.list_sides(bound_side))),
        ink_coverage=pages.measure_ink_coverage(page) if is_printed_at_home else 0,
    )


def _iter_errors(
    measurements: list[_PageMeasurements], requirements: PrintRequirements, gutter: float
) -> Iterator[tuple[str, str, str]]:
    """Yield the message, hint and code of each error."""
    numbers_by_font = defaultdict(list)
    for page in measurements:
        for font_name in page.unembedded_fonts:
            numbers_by_font[font_name].append(page.number)
    for font_name, numbers in numbers_by_font.items():
        message = f"The font “{font_name}” on {format_page_numbers(numbers)} is not embedded."
        yield (
            message,
            "A printer may substitute another. Export the PDF again with all fonts embedded.",
            "unembedded-font",
        )
    if (shop := requirements.shop) and (numbers := [page.number for page in measurements if page.has_unbled_edge]):
        message = f"Art on {format_page_numbers(numbers)} stops at the trim, so a white edge may show."
        yield message, f"Extend it {shop.bleed / MM:.3g} mm past the trim, or move it in.", "missing-bleed"
    if numbers := [page.number for page in measurements if page.has_text_in_gutter]:
        message = f"Text on {format_page_numbers(numbers)} is within {gutter / MM:.1f} mm of the spine."
        yield message, "Widen the inside margin.", "narrow-gutter"


def _iter_warnings(
    measurements: list[_PageMeasurements], requirements: PrintRequirements
) -> Iterator[tuple[str, str, str]]:
    """Yield the message, hint and code of each warning."""
    min_ppi = requirements.min_ppi - _ROUNDING_TOLERANCE
    if resolutions := {page.number: page.min_ppi for page in measurements if page.min_ppi < min_ppi}:
        worst = min(resolutions, key=resolutions.__getitem__)
        message = f"Images on {format_page_numbers(resolutions)} are below {requirements.min_ppi:g} ppi"
        message += f": {resolutions[worst]:.0f} on page {worst}."
        yield message, "They may look blurred. Use larger files, or print them smaller.", "low-resolution"
    if intrusions := {page.number: page.margin_intrusion for page in measurements if page.margin_intrusion}:
        worst = min(intrusions, key=intrusions.__getitem__)
        distance, text = intrusions[worst]
        message = f"Text on {format_page_numbers(intrusions)} is within {requirements.margin / MM:.3g} mm"
        message += f" of the edge: “{text}” is {max(0, distance) / MM:.1f} mm from it on page {worst}."
        yield message, "It may be cut off. Move it in, or print the pages smaller.", "unsafe-margin"
    if coverages := {page.number: page.ink_coverage for page in measurements if page.ink_coverage > _MAX_HOME_COVERAGE}:
        message = f"Ink covers more than half of {format_page_numbers(coverages)}: up to {max(coverages.values()):.0%}."
        yield message, "That is costly on a home printer, and may curl the paper.", "high-ink-coverage"
