"""Formats diagnostics and instructions for the page, where an option is named by the label of its control."""

import os
import re
from collections.abc import Iterable, Mapping
from contextlib import suppress
from pathlib import Path

from printkit import Diagnostic, InputError, SourceLocation, format_options
from printkit.core.diagnostics import COMMAND_REFERENCE
from printkit.formats.text import read_text
from printkit.studio.payloads import Json
from printkit.studio.workspace import EDITABLE_SUFFIXES, Workspace

_MAX_DIAGNOSTICS = 100
_MAX_EXCERPT_LENGTH = 200
_SEVERITY_ORDER = ("error", "warning", "note")
_DEFAULT_LABELS = frozendict(encoding="Text encoding")  # reading a file for its editor can refer to this
_COMMAND_LABELS = frozendict(calibrate="“Calibrate my printer”", impose="“Fold”", tile="“Fold: tile”")


class MessageFormatter:
    """Formats the messages of one reply. `labels` maps option names to the labels of their controls."""

    def __init__(self, workspace: Workspace, labels: Mapping[str, str] = frozendict()) -> None:
        self._workspace = workspace
        self._labels = _DEFAULT_LABELS | dict(labels)
        self._lines_by_file: dict[str, list[str]] = {}

    def format_text(self, text: str) -> str:
        """Return `text` with each option reference replaced by the name of its control."""
        drop_directory = re.escape(f"{self._workspace.upload_directory}{os.sep}") + r"[\w-]+[/\\]?"
        return re.sub(drop_directory, "", format_options(text, self._format_option))

    def _format_option(self, name: str, value: str | None) -> str:
        if name == COMMAND_REFERENCE:
            return _COMMAND_LABELS.get((value or "").partition(" ")[0], f"“{value}”")
        label = self._labels.get(name) or name.replace("_", " ").capitalize()
        return f"“{label}”" if value is None else f"“{label}: {value}”"

    def describe_diagnostics(self, diagnostics: Iterable[Diagnostic]) -> list[Json]:
        """Return `diagnostics` as JSON, errors first. `options` names the controls that each one refers to."""
        ordered = sorted(dict.fromkeys(diagnostics), key=lambda it: _SEVERITY_ORDER.index(it.severity))
        return [
            {
                "message": self.format_text(diagnostic.message),
                "hint": self.format_text(diagnostic.hint),
                "severity": diagnostic.severity,
                "code": diagnostic.code,
                "options": _list_option_names(diagnostic),
                **self.describe_location(diagnostic.location),
            }
            for diagnostic in ordered[:_MAX_DIAGNOSTICS]
        ]

    def describe_location(self, location: SourceLocation) -> Json:
        """Return `location` as JSON, with an excerpt of its line."""
        lines = self._read_lines(location.file)
        return {
            "file": location.file and self._workspace.format_path(location.file),
            "line": location.line,
            "cell": location.cell,
            "field": self.format_text(location.field),
            "excerpt": lines[location.line - 1].strip()[:_MAX_EXCERPT_LENGTH]
            if 0 < location.line <= len(lines)
            else "",
        }

    def _read_lines(self, file: str) -> list[str]:
        if file not in self._lines_by_file:
            self._lines_by_file[file] = []
            with suppress(InputError):
                if file.lower().endswith(EDITABLE_SUFFIXES) and Path(file).is_absolute():
                    self._lines_by_file[file] = read_text(Path(file)).split("\n")
        return self._lines_by_file[file]


def _list_option_names(diagnostic: Diagnostic) -> list[str]:
    names: list[str] = []

    def collect_name(name: str, _value: str | None) -> str:
        names.append(name)
        return ""

    diagnostic.format(collect_name)
    return names
