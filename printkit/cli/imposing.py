"""The `impose`, `tile` and `calibrate` commands."""

import sys
from collections.abc import Callable, Iterator
from functools import partial
from itertools import groupby
from pathlib import Path
from typing import Annotated, Any

import typer

import printkit
from printkit.cli.commands import DEFAULT_OUTPUT_DIRECTORY, Command
from printkit.cli.messages import format_flag, format_message, print_lines, print_result
from printkit.core.diagnostics import create_usage_error
lazy from printkit.imposition.options import ImpositionResult
lazy from printkit.imposition.planning.plan import PagePlacement

_ROTATION_SYMBOLS = frozendict({0: "", 90: "<", 180: "*", 270: ">"})
_PLAN_LEGEND = "(- is a blank page, * is upside down, < and > are rotated by 90°, / starts a row)"
_NO_PROFILE = "There is no printer profile."


def create_impose_command() -> Command:
    """Return the `impose` command."""
    summary = "Arrange any PDF, or images, for printing and folding."
    return Command(summary, printkit.impose_pdf, partial(_run_imposition, printkit.impose_pdf))


def create_tile_command() -> Command:
    """Return the `tile` command."""
    summary = "Spread a large page or a map image over several sheets."
    return Command(summary, printkit.tile_pdf, partial(_run_imposition, printkit.tile_pdf))


def create_calibrate_command() -> Command:
    """Return the `calibrate` command."""
    output_help = "The test sheet to write. Default: output/calibration.pdf."
    return Command(
        "Write a test sheet for your printer, or save your readings of it.",
        printkit.save_printer_profile,
        _run_calibration,
        extra_parameters=[
            ("output", Annotated[Path | None, typer.Option("--output", "-o", help=output_help)]),
            ("show", Annotated[bool, typer.Option("--show", help="Show the saved profile.")]),
            ("forget", Annotated[bool, typer.Option("--forget", help="Delete the saved profile.")]),
        ],
    )


def _run_imposition(function: Callable[..., printkit.ImposedPdfResult], **options: Any) -> None:
    result = function(
        output_directory=DEFAULT_OUTPUT_DIRECTORY,
        ask_password=_prompt_for_password if sys.stdin and sys.stdin.isatty() else None,
        option_formatter=format_flag,
        **options,
    )
    if result.files:
        print_result(result)
    else:
        imposition = result.imposition
        print_lines([*_iter_plan_lines(imposition), _PLAN_LEGEND, *imposition.notes, imposition.print_instructions])


def _run_calibration(
    output: Path | None = None, show: bool = False, forget: bool = False, paper: str | None = None, **readings: Any
) -> None:
    if sum(map(bool, (output, readings, show, forget))) > 1:
        raise create_usage_error("Give one of these at a time: -o, the readings, --show or --forget.")
    if forget:
        print("Deleted the printer profile." if printkit.delete_printer_profile() else _NO_PROFILE)
    elif show:
        saved = printkit.get_printer_profile()
        print(f"{saved.path}: {saved.profile}." if saved else _NO_PROFILE)
    elif readings:
        saved = printkit.save_printer_profile(paper=paper, **readings)
        print(f"Saved your printer profile ({saved.profile}) in {saved.path}. Later jobs will use it.")
    else:
        sheet = printkit.build_calibration_sheet(
            paper=paper, output=output, output_directory=DEFAULT_OUTPUT_DIRECTORY, option_formatter=format_flag
        )
        print_result(sheet)


def _prompt_for_password(file_name: str) -> str:
    return str(typer.prompt(f"Password for {format_message(file_name)}", hide_input=True, err=True))


def _iter_plan_lines(imposition: ImpositionResult) -> Iterator[str]:
    def get_row_key(placement: PagePlacement) -> float:
        _, y = placement.box.center
        return -round(y, 1)

    def format_page(placement: PagePlacement) -> str:
        index = placement.page_index
        return "-" if index is None else imposition.page_labels[index] + _ROTATION_SYMBOLS[placement.rotation]

    for index, side in enumerate(imposition.sides):
        placements = sorted(side.placements, key=lambda placement: (get_row_key(placement), placement.box.left))
        rows = " / ".join(" ".join(map(format_page, row)) for _, row in groupby(placements, key=get_row_key))
        labels = "".join(f"   {label.text}" for label in side.labels)
        sheet = "Cover" if index < imposition.cover_side_count else f"Sheet {side.sheet_number}"
        yield f"{sheet} {'back: ' if side.is_back else 'front:'}  {rows}{labels}"
