"""Lengths and paper sizes, in PostScript points."""

import re

from printkit.core.diagnostics import UNKNOWN_LOCATION, SourceLocation, create_input_error, format_suggestion

INCH = 72.0
MM = INCH / 25.4
SAFE_MARGIN = 6.35 * MM  # home printers may leave this much of the sheet's edge blank
MAX_LENGTH = 200 * INCH  # the largest side that a PDF page may have

type Size = tuple[float, float]

PAPER_SIZES: dict[str, Size] = {
    "a0": (841 * MM, 1189 * MM),
    "a1": (594 * MM, 841 * MM),
    "a2": (420 * MM, 594 * MM),
    "a3": (297 * MM, 420 * MM),
    "a4": (210 * MM, 297 * MM),
    "a5": (148.5 * MM, 210 * MM),  # exactly half of A4, so that two pages fill a sheet
    "a6": (105 * MM, 148.5 * MM),
    "letter": (8.5 * INCH, 11 * INCH),
    "half-letter": (5.5 * INCH, 8.5 * INCH),
    "legal": (8.5 * INCH, 14 * INCH),
    "tabloid": (11 * INCH, 17 * INCH),
}

_UNITS = {"pt": 1.0, "mm": MM, "cm": 10 * MM, "in": INCH, "px": 0.75}
_NUMBER = r"[-+]?(?:\d+(?:[.,]\d*)?|[.,]\d+)"
_LENGTH = re.compile(rf"({_NUMBER})\s*({'|'.join(_UNITS)})?")
_SIZE = re.compile(rf"({_NUMBER})\s*([a-z]{{2}})?\s*[x×]\s*({_NUMBER})\s*([a-z]{{2}})")


def parse_length(text: str, location: SourceLocation = UNKNOWN_LOCATION, default_unit: str = "pt") -> float:
    """Return the length `text` in points. A bare number is in `default_unit`. Errors are reported at `location`."""
    match = _LENGTH.fullmatch(text.strip().lower())
    if not match:
        hint = "Write it like 3mm, 0.5in or 12pt."
        raise create_input_error(f"“{text}” is not a length.", location, hint, code="invalid-value")
    length = float(match[1].replace(",", ".")) * _UNITS[match[2] or default_unit]
    if abs(length) > MAX_LENGTH:
        message = f"“{text}” is longer than a PDF page can be."
        raise create_input_error(message, location, "The limit is 200in.", code="limit-exceeded")
    return length


def parse_paper(text: str, location: SourceLocation = UNKNOWN_LOCATION) -> Size:
    """Return the size `text`: a paper name (portrait), or dimensions such as 6x9in. Errors are at `location`."""
    name = text.strip().lower()
    if name in PAPER_SIZES:
        return PAPER_SIZES[name]
    if match := _SIZE.fullmatch(name):
        width, width_unit, height, unit = match.groups()
        size = parse_length(width + (width_unit or unit), location), parse_length(height + unit, location)
        if min(size) > 0:
            return size
    hint = f"{format_suggestion(name, PAPER_SIZES)} Or give a size such as 6x9in."
    raise create_input_error(f"“{text}” is not a paper size.", location, hint, code="invalid-value")


def format_paper_size(size: Size) -> str:
    """Return the name of the paper that matches `size` in either orientation, or else its dimensions."""
    for name, paper_size in PAPER_SIZES.items():
        if all(abs(actual - expected) < 2 for actual, expected in zip(sorted(size), paper_size, strict=True)):
            return name.title()
    return f"{size[0] / MM:.0f} × {size[1] / MM:.0f} mm"
