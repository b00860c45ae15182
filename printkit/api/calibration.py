"""Printer calibration: the test sheet, and the saved profile."""

from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Unpack

from printkit.api.imposition import parse_length_option, parse_size_option
from printkit.api.options import OutputOptions, PaperOption, SessionOptions, parse_destination
from printkit.api.parameters import Option, api_function
from printkit.core.diagnostics import OptionFormatter, format_keyword
from printkit.core.units import PAPER_SIZES, Size
from printkit.pipeline.results import BuildResult, OutputFile
lazy from printkit.imposition.calibration import render_calibration_sheet
lazy from printkit.imposition.options import parse_flip
lazy from printkit.imposition.printer_profile import (
    PrinterProfile,
    delete_profile,
    get_profile_path,
    load_profile,
    merge_readings,
    save_profile,
)
lazy from printkit.pipeline.saving import save_result

_PRINT_INSTRUCTIONS = "Print it two-sided at actual size (100%), and follow the steps on its front."


class CalibrationSheetOptions(OutputOptions, total=False):
    """The options of `build_calibration_sheet`. `option_formatter` words the example that the sheet prints."""

    paper: PaperOption
    option_formatter: OptionFormatter | None


class CalibrationReadings(SessionOptions, total=False):
    """The readings of the test sheet. Lengths are in millimetres unless they have a unit."""

    paper: PaperOption
    flip: Annotated[
        str | None, Option("--flip", "1 Flip", "Reading 1: the word at the top of the back.", ("long", "short"))
    ]
    line: Annotated[str | None, Option("--line", "2 Line", "Reading 2: the measured length of the 100 mm line.")]
    right: Annotated[
        str | None, Option("--right", "3 Right", "Reading 3: where the back's line crosses the horizontal ruler.")
    ]
    up: Annotated[str | None, Option("--up", "4 Up", "Reading 4: where it crosses the vertical ruler.")]


@dataclass(frozen=True)
class SavedProfile:
    """A printer `profile`, and the `path` of its file."""

    profile: PrinterProfile
    path: Path


@api_function
def build_calibration_sheet(**options: Unpack[CalibrationSheetOptions]) -> BuildResult:
    """Build the two-sided printer test sheet, for the paper of `options` or else that of the saved profile."""
    destination = parse_destination(options)
    paper = parse_size_option(options, "paper") or _get_default_paper()
    content = render_calibration_sheet(paper, options.get("option_formatter") or format_keyword)
    return save_result(BuildResult([OutputFile("calibration", content, _PRINT_INSTRUCTIONS)]), destination)


@api_function
def save_printer_profile(**readings: Unpack[CalibrationReadings]) -> SavedProfile:
    """Save `readings` of the test sheet. An omitted reading keeps its saved value, if the paper is the same."""
    profile = merge_readings(
        load_profile(),
        parse_size_option(readings, "paper") or _get_default_paper(),
        flip=parse_flip(readings.get("flip")),
        line_length=parse_length_option(readings, "line"),
        right=parse_length_option(readings, "right"),
        up=parse_length_option(readings, "up"),
    )
    return SavedProfile(profile, save_profile(profile))


def get_printer_profile() -> SavedProfile | None:
    """Return the saved printer profile, or None if there is none."""
    profile = load_profile()
    return SavedProfile(profile, get_profile_path()) if profile else None


def delete_printer_profile() -> bool:
    """Delete the saved printer profile, and return whether there was one."""
    return delete_profile()


def _get_default_paper() -> Size:
    profile = load_profile()
    return profile.paper if profile else PAPER_SIZES["a4"]
