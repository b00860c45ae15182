"""The `new` command."""

from typing import Any

import printkit
from printkit.cli.building import DOCUMENT_COMMANDS, format_command_line
from printkit.cli.commands import Command


def create_new_command() -> Command:
    """Return the `new` command."""
    summary = "Write a starter file, book or pack, ready to edit. Nothing is ever overwritten."
    return Command(summary, printkit.create_starter, _run_new)


def _run_new(**options: Any) -> None:
    path, kind, file_type = printkit.create_starter(**options)
    if file_type == "json-schema":
        print(f"Wrote {path}. Point your editor to it.")
    elif file_type == "pack":
        print(f"Wrote {path}. Edit its files, then run: {format_command_line('build', path, None)}")
    elif file_type == "book":
        print(f"Wrote {path}. Edit it, then run: {format_command_line('booklet', path, None)}")
    else:
        task = f"Fill in a row for each {kind}" if file_type == "spreadsheet" else "Edit it"
        command_line = format_command_line(kind if kind in DOCUMENT_COMMANDS else "check", path, options.get("pack"))
        print(f"Wrote {path}. {task}, then run: {command_line}")
