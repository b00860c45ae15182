"""Formats results, diagnostics and progress for a terminal."""

import re
import sys
import time
from collections.abc import Iterable, Iterator
from itertools import groupby

import printkit
from printkit.api.parameters import list_parameters
from printkit.core.diagnostics import COMMAND_REFERENCE, Diagnostic, InputError, format_options
lazy from printkit.pipeline.results import BuildResult

# With these, text from a stranger's file could send commands to the terminal.
_CONTROL_CHARACTERS = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]")
_PROGRESS_DELAY = 1.0  # seconds
_PROGRESS_INTERVAL = 0.1
_CLEAR_LINE = " " * 60 + "\r"


def format_flag(name: str, value: str | None) -> str:
    """Return the flag for the API option `name`, followed by `value` if there is one."""
    if name == COMMAND_REFERENCE:
        return f"printkit {value}"
    flag = next(_iter_flags(name), "--" + name.replace("_", "-"))
    return flag if value is None else f"{flag} {value}"


def _iter_flags(name: str) -> Iterator[str]:
    for function in (getattr(printkit, export) for export in printkit.__all__ if export.islower()):
        for parameter in list_parameters(function) if hasattr(function, "__wrapped__") else ():
            if parameter.name == name and not parameter.is_positional:
                yield re.split("[ /]", parameter.option.flags)[0]


def format_message(text: str) -> str:
    """Return `text` with its option references worded as flags, and its control characters replaced."""
    return _CONTROL_CHARACTERS.sub("\ufffd", format_options(text, format_flag))


def format_diagnostic(diagnostic: Diagnostic) -> str:
    """Return `diagnostic` as one line for a terminal."""
    return format_message(diagnostic.format(format_flag))


def print_lines(lines: Iterable[str]) -> None:
    """Print each of `lines`, which may contain option references."""
    for line in lines:
        print(format_message(line))
    sys.stdout.flush()


def print_errors(error: InputError) -> None:
    """Print the diagnostics of `error` to standard error."""
    print(*map(format_diagnostic, error.diagnostics), sep="\n", file=sys.stderr, flush=True)


def print_result(result: BuildResult) -> None:
    """Print the diagnostics of `result`, then its files with their instructions. A series of files takes one line."""
    lines = list(map(format_diagnostic, result.diagnostics))
    for _, series in groupby(result.files, key=lambda file: file.series or id(file)):
        first, *others = files = list(series)
        lines += [note for file in files for note in file.notes]
        lines.append(
            f"Wrote {first.path} to {others[-1].path.name}" if others and others[-1].path else f"Wrote {first.path}"
        )
        instructions = dict.fromkeys(line for file in files for line in file.print_instructions.splitlines())
        lines += [f"  {line}" for line in instructions]
    print_lines(lines)


class ProgressLine:
    """Shows the progress of a long build on one line of standard error."""

    def __init__(self) -> None:
        self._next_update_time = time.monotonic() + _PROGRESS_DELAY
        self._is_visible = False

    def __call__(self, task: str, completed_count: int, total_count: int) -> None:
        if completed_count >= total_count:
            self.clear_line()
        elif time.monotonic() >= self._next_update_time:
            self._next_update_time, self._is_visible = time.monotonic() + _PROGRESS_INTERVAL, True
            text = f"{task}: {completed_count:,} of {total_count:,}"
            print(text.ljust(len(_CLEAR_LINE) - 1), end="\r", file=sys.stderr, flush=True)

    def clear_line(self) -> None:
        """Erase the progress text, if any is shown."""
        if self._is_visible:
            self._is_visible = False
            print(_CLEAR_LINE, end="", file=sys.stderr, flush=True)
