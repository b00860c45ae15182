"""The commands that typeset packs, books, sheets and cards, and the one that checks them."""

import shlex
from collections.abc import Callable, Collection
from functools import partial
from pathlib import Path
from typing import Any

import printkit
from printkit.cli.commands import DEFAULT_OUTPUT_DIRECTORY, Command
from printkit.cli.messages import format_diagnostic, print_lines, print_result

_RECORD_OPTIONS = ("files", "deal", "seed", "flatten")


def create_build_command(summary: str, function: Callable[..., printkit.BuildResult]) -> Command:
    """Return a command with the help text `summary` that calls the API `function` and lists the files written."""

    def run_build(**options: Any) -> None:
        print_result(function(**{"output_directory": DEFAULT_OUTPUT_DIRECTORY} | options))

    return Command(summary, function, run_build, can_watch=True)


def _create_document_command(name: str, summary: str, excluded: Collection[str] = ()) -> Command:
    run = partial(_run_document, name)
    return Command(summary, printkit.build_document, run, excluded=(*excluded, "spine"), can_watch=True)


def _run_document(name: str, **options: Any) -> None:
    result = printkit.build_document(name, output_directory=DEFAULT_OUTPUT_DIRECTORY, **options)
    if result.seed is not None:
        print(f"Deal the same again with --seed {result.seed}.")
    print_result(result)
    if result.files[0].suffix != ".pdf":
        print(f"  Edit it, then run: {format_command_line(name, options['output'], options.get('pack'))}")


def format_command_line(command_name: str, path: Path, pack: Path | None) -> str:
    """Return the shell command that runs `command_name` on `path`, with `pack` if there is one."""
    return shlex.join(["printkit", command_name, str(path), *(["--pack", str(pack)] if pack else [])])


def _run_check(**options: Any) -> None:
    diagnostics = printkit.check_input(**options).diagnostics
    warning_count = sum(diagnostic.severity == "warning" for diagnostic in diagnostics)
    warnings = f", and {warning_count} {'warning' if warning_count == 1 else 'warnings'}" if warning_count else ""
    print_lines([*map(format_diagnostic, diagnostics), f"No errors{warnings}."])


DOCUMENT_COMMANDS: frozendict[str, Callable[[], Command]] = frozendict(
    character=partial(
        _create_document_command, "character", "Make a character sheet: blank, filled from files, or dealt."
    ),
    mat=partial(_create_document_command, "mat", "Make the playing mat.", _RECORD_OPTIONS),
    reference=partial(_create_document_command, "reference", "Make the GM reference.", _RECORD_OPTIONS),
    expedition=partial(
        _create_document_command,
        "expedition",
        "Make an expedition sheet: blank, or typeset from your own.",
        ("deal", "seed"),
    ),
    setting=partial(
        _create_document_command, "setting", "Make a setting sheet: blank, or typeset from your own.", ("deal", "seed")
    ),
)


def create_check_command() -> Command:
    """Return the `check` command."""
    return Command("Report every problem, without writing a PDF.", printkit.check_input, _run_check, can_watch=True)
