"""Selects the dialect of each file of a book, and reports each one that was assumed."""

import os
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
lazy import json

from printkit.core.diagnostics import UNKNOWN_LOCATION, DiagnosticCollector, InputError, SourceLocation, mark_option
from printkit.core.located import LocatedDict
from printkit.formats.markdown.dialects.detection import (
    Dialect,
    create_dialect,
    find_dialect_evidence,
    is_hard_wrapped,
    parse_dialect,
)
from printkit.runtime.files import read_bytes

_TOOL_NAMES = frozendict(
    {"homebrewery": "Homebrewery V3", "homebrewery-legacy": "legacy Homebrewery", "obsidian": "Obsidian Markdown"}
    | {"pandoc": "Pandoc Markdown", "mkdocs": "MkDocs Markdown", "docusaurus": "Docusaurus MDX"}
)


class DialectSelector:
    """Selects dialects, with notes to `diagnostics`.

    The order of precedence is `override`, the file's setting, the book's, and, if it `can_detect`, evidence.
    """

    def __init__(self, diagnostics: DiagnosticCollector, override: Dialect, *, can_detect: bool) -> None:
        self._diagnostics = diagnostics
        self._override = override
        self._can_detect = can_detect
        self._book_dialect = Dialect()
        self._default = Dialect()  # for a file with no evidence: the first dialect of any file
        self._reported_names: set[str] = set()

    def configure_book(self, setting: object, root: Path | None) -> None:
        """Apply the book's dialect `setting`, or else Obsidian's if the project at `root` is a vault."""
        self._book_dialect = parse_dialect(setting, UNKNOWN_LOCATION)
        is_undecided = self._can_detect and not self._book_dialect.name and not self._override.name
        if is_undecided and root and os.path.isdir(root / ".obsidian"):
            keeps_line_breaks = not _has_strict_line_breaks(root)
            self._book_dialect = self._book_dialect._replace(name="obsidian", keeps_line_breaks=keeps_line_breaks)
            self._report_assumption(self._book_dialect, "it is in a vault", SourceLocation(str(root)))

    def select_dialects(self, files: Sequence[tuple[LocatedDict, str]]) -> list[Dialect]:
        """Return the dialect of each of `files`, given as its front matter and body."""
        dialects = [self._select_dialect(front_matter, body) for front_matter, body in files]
        self._default = next((dialect for dialect in (self._default, *dialects) if dialect.name), self._default)
        return [
            dialect if dialect.name else _infer_dialect(self._default.name, body, dialect.ignores_breaks)
            for dialect, (_, body) in zip(dialects, files, strict=True)
        ]

    def _select_dialect(self, front_matter: LocatedDict, body: str) -> Dialect:
        location = front_matter.location
        own = parse_dialect(front_matter.get("dialect", ""), location)
        stated = (self._override, own, self._book_dialect)
        ignores_breaks = any(dialect.ignores_breaks for dialect in stated)
        dialect = next((dialect for dialect in stated if dialect.name), own)._replace(ignores_breaks=ignores_breaks)
        if own.is_homebrewery and not self._override.name:
            self._report_assumption(dialect, "its metadata says so", location)
        elif not dialect.name and self._can_detect and (evidence := find_dialect_evidence(body)):
            dialect = _infer_dialect(evidence.name, body, ignores_breaks)
            self._report_assumption(dialect, f"it has {evidence.description}", location._replace(line=evidence.line))
        return dialect

    def _report_assumption(self, dialect: Dialect, reason: str, location: SourceLocation) -> None:
        if dialect.name in self._reported_names:
            return
        self._reported_names.add(dialect.name)
        hint = f"If that is wrong, set {mark_option('dialect', 'commonmark')}."
        if dialect.keeps_line_breaks:
            hint = f"Single line breaks are kept. {hint}"
        elif dialect.is_homebrewery and not dialect.ignores_breaks:
            hint = f"To ignore its \\page and \\column, set {mark_option('dialect', 'flow')}."
        message = f"This was read as {_TOOL_NAMES[dialect.name]}, because {reason}."
        self._diagnostics.add_note(message, location, hint, code="dialect-assumed")


def _infer_dialect(name: str, body: str, ignores_breaks: bool) -> Dialect:
    """Obsidian's syntax in a file that an editor has wrapped is no reason to break its lines."""
    dialect = create_dialect(name, ignores_breaks=ignores_breaks)
    return dialect._replace(keeps_line_breaks=dialect.keeps_line_breaks and not is_hard_wrapped(body))


def _has_strict_line_breaks(root: Path) -> bool:
    with suppress(InputError, ValueError, AttributeError, RecursionError):
        return json.loads(read_bytes(root / ".obsidian" / "app.json")).get("strictLineBreaks") is True
    return False
