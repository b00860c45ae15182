"""The command line's entry point, which tunes the interpreter for a short-lived process."""

import gc
import os
import signal
import sys
from io import TextIOWrapper

lazy from printkit.cli.app import run_command
lazy from printkit.runtime.imports import defer_imports
lazy from printkit.runtime.session import BuildSession


def main() -> None:
    """Run the process's command line, and exit."""
    # Nearly all objects live until the command ends, so collection is wasted work.
    # Long-running commands collect between builds.
    gc.disable()
    defer_imports()
    signal.signal(signal.SIGTERM, lambda number, _frame: sys.exit(128 + number))  # so that staged files are deleted
    if isinstance(sys.stdout, TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")  # a “×” must not fail a finished job on an ASCII terminal
    session = BuildSession()
    try:
        run_command(sys.argv[1:], session)
    except SystemExit as request:
        if request.code:
            raise
    session.close()
    for stream in filter(None, (sys.stdout, sys.stderr)):
        stream.flush()
    os._exit(0)  # freeing every object would add up to a tenth to the time
