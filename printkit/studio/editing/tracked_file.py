"""Saves edits to a file that other tabs and other programs also write.

An edit is a draft: a base text and a new text. It is merged into what the file holds by then. A draft that conflicts
is stored until the user decides, so it outlives the tab and the server. When another program overwrites the studio's
edits with an older copy, those edits become a draft again.
"""

import os
import secrets
import time
from codecs import BOM_UTF8
from collections.abc import Sequence
from hashlib import sha256
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

from printkit.core.diagnostics import Diagnostic, DiagnosticCollector, SourceLocation, create_input_error
from printkit.formats.suffixes import CSV_SUFFIXES
from printkit.formats.text import read_text
from printkit.runtime.output import open_atomically
from printkit.schema.model import Schema
from printkit.studio.editing.diff import count_words
from printkit.studio.editing.file_merge import merge_file
from printkit.studio.editing.history import Draft, FileHistory, Origin, Version
from printkit.studio.editing.merge import Conflict, Merger, Resolution

_MAX_BASE_CANDIDATES = 30
_AUTOMATIC_RESTORE_SECONDS = 12 * 60 * 60


class PendingDraft(NamedTuple):
    """A draft that could not be saved, because of `conflicts` or of a write error."""

    id: str  # changes with the draft and with the file, so an answer cannot apply to something the user has not seen
    draft: Draft
    conflicts: list[Conflict]


class FileState(NamedTuple):
    """A file after every draft that could be merged into it was."""

    text: str | None  # None if the file does not exist
    head: Version | None
    pending: list[PendingDraft]
    diagnostics: list[Diagnostic]


class TrackedFile:
    """The file at `path` with its `history`. With a `schema`, it is a YAML record and is merged by fields."""

    def __init__(self, path: Path, history: FileHistory, schema: Schema | None = None) -> None:
        self.path = path
        self.history = history
        self.schema = schema

    def synchronize_file(self, edit: Draft | None = None) -> FileState:
        """Merge `edit` and the stored drafts into the file, and return its state. `edit` may change nothing."""
        diagnostics = DiagnosticCollector()
        try:
            self._detect_external_change(edit)
        finally:  # an unreadable file must not cost the edit
            if edit and edit.text != edit.base:
                self.history.put_draft(edit)
        pending: list[PendingDraft] = []
        for draft in self.history.list_drafts():
            if conflict := self._merge_draft(draft, diagnostics):
                pending.append(conflict)
        head = self.history.get_head()
        return FileState(head.text if head and self.path.exists() else None, head, pending, diagnostics.diagnostics)

    def resolve_draft(self, pending_id: str, resolutions: Sequence[Resolution]) -> None:
        """Merge the draft with `pending_id`, given one of `resolutions` for each conflict. Ignore an outdated id."""
        state = self.synchronize_file()
        for pending in state.pending:
            if pending.id == pending_id and state.text is not None and len(resolutions) == len(pending.conflicts):
                merged, _ = self._merge_texts(pending.draft, state.text, resolutions)
                self._write_version(merged, "resolution", expected=state.text)
                self.history.delete_draft(pending.draft)

    def find_draft(self, pending_id: str) -> Draft | None:
        """Return the draft with `pending_id`, or None if that id is outdated."""
        return next((pending.draft for pending in self.synchronize_file().pending if pending.id == pending_id), None)

    def restore_version(self, version_id: int) -> None:
        """Make the version with `version_id` the file's content. The file need not exist."""
        state = self.synchronize_file()
        self._write_version(self.get_version(version_id).text, "restore", expected=state.text)

    def undo_change(self) -> None:
        """Revert the last change, whichever tab or program made it."""
        state = self.synchronize_file()
        if state.head and state.head.undo_id:
            self._revisit_version(self.get_version(state.head.undo_id), state, redo_id=state.head.id)

    def redo_change(self) -> None:
        """Apply the last undone change again."""
        state = self.synchronize_file()
        if state.head and state.head.redo_id:
            version = self.get_version(state.head.redo_id)
            self._revisit_version(version, state, redo_id=version.redo_id)

    def _revisit_version(self, version: Version, state: FileState, *, redo_id: int) -> None:
        self._write_text(version.text, expected=state.text)
        self.history.add_version(version.text, "restore", undo_id=version.undo_id, redo_id=redo_id)

    def get_version(self, version_id: int) -> Version:
        """Return the version with `version_id`, or raise InputError if it was pruned."""
        if (version := self.history.get_version(version_id)) is None:
            message = "The history no longer holds that version."
            raise create_input_error(message, SourceLocation(str(self.path)), code="missing-version")
        return version

    def _read_text(self) -> str | None:
        return read_text(self.path) if self.path.exists() else None

    def _detect_external_change(self, edit: Draft | None) -> None:
        """Record the file's content if it is new, and turn the edits that it overwrote into a draft."""
        text, head = self._read_text(), self.history.get_head()
        if text is None or (head and head.text == text):
            return
        if head and head.origin != "external" and (base := self._infer_base(text)) != head.text:
            is_showing_head = edit and edit.base == head.text and not self._has_draft(edit.owner)
            # An exact copy of an older version may be a deliberate revert, and so may a change made days later.
            is_doubtful = text == base or time.time() - head.saved_at > _AUTOMATIC_RESTORE_SECONDS
            owner = edit.owner if edit and is_showing_head else secrets.token_hex(8)
            self.history.put_draft(Draft(owner, base, head.text, is_overwritten=True, needs_confirmation=is_doubtful))
        self.history.add_version(text, "external")

    def _has_draft(self, editor_id: str) -> bool:
        return any(draft.owner == editor_id for draft in self.history.list_drafts())

    def _infer_base(self, external_text: str) -> str:
        """Return the newest version that the program which wrote `external_text` has demonstrably loaded."""
        last_external = self.history.get_last_external()
        versions = self.history.list_versions(_MAX_BASE_CANDIDATES)
        if last_external:
            versions = [version for version in versions if version.id >= last_external.id]
        fallback = (last_external or versions[-1]).text
        fallback_words, external_words = count_words(fallback), count_words(external_text)
        for newer, older in pairwise(version.text for version in versions):
            if newer == external_text:
                return newer
            # Both sides may have made one small change independently, so most of the earlier typing must be there too.
            typed_words = count_words(newer) - fallback_words
            is_mostly_present = 2 * (typed_words & (external_words - fallback_words)).total() > typed_words.total()
            if is_mostly_present and _has_addition(older, newer, external_text):
                return newer
        return fallback

    def _merge_draft(self, draft: Draft, diagnostics: DiagnosticCollector) -> PendingDraft | None:
        head = self.history.get_head()
        text = head.text if head and self.path.exists() else None
        merged, conflicts = (None, []) if text is None else self._merge_texts(draft, text)
        if merged != draft.text or conflicts:
            self.history.add_draft_version(draft.text)
        if merged is not None and not conflicts:
            with diagnostics.collect_errors():
                self._write_version(merged, "merge" if draft.is_overwritten else "edit", expected=text)
                self.history.delete_draft(draft)
                return None
            self.history.add_draft_version(draft.text)
        pending_id = sha256(repr((draft, text)).encode()).hexdigest()
        return PendingDraft(pending_id, draft, conflicts)

    def _merge_texts(
        self, draft: Draft, text: str, resolutions: Sequence[Resolution] = ()
    ) -> tuple[str, list[Conflict]]:
        # A file is empty for an instant while some editors save it, and must not be written then.
        confirm_ours = draft.needs_confirmation or (text != draft.base and not text.strip())
        merger = Merger(resolutions, confirm_ours=confirm_ours)
        return merge_file(merger, draft.base, draft.text, text, self.schema), merger.conflicts

    def _write_version(self, text: str, origin: Origin, *, expected: str | None) -> None:
        if text != expected:
            self._write_text(text, expected=expected)
            self.history.add_version(text, origin)

    def _write_text(self, text: str, *, expected: str | None) -> None:
        """Write `text`, unless the file's content is no longer `expected`."""
        location = SourceLocation(str(self.path))
        if expected is not None and not os.access(self.path, os.W_OK):
            raise create_input_error("This file is read-only.", location, "Save a copy.", code="write-failed")
        with open_atomically(self.path) as stream:
            stream.write(encode_like(self.path, text))
            stream.flush()
            os.fsync(stream.fileno())
            if self._read_text() != expected:
                raise create_input_error("Another program is saving this file.", location, code="concurrent-write")


def encode_like(path: Path, text: str) -> bytes:
    """Return `text` as UTF-8, with the line endings and the byte order mark of the file at `path`."""
    existing = path.read_bytes() if path.exists() else b""
    content = (text.replace("\n", "\r\n") if b"\r\n" in existing else text).encode(errors="replace")
    # Without the mark, Excel reads a CSV file in the system's legacy encoding.
    needs_mark = existing.startswith(BOM_UTF8) or (path.suffix.lower() in CSV_SUFFIXES and not content.isascii())
    return BOM_UTF8 + content if needs_mark else content


def _has_addition(older: str, newer: str, text: str) -> bool:
    """Return whether the change from `older` to `newer` adds words, and `text` has all of that change."""
    merger = Merger()
    adds_words = bool(count_words(newer) - count_words(older))
    return adds_words and merger.merge_text(older, newer, text) == text and not merger.conflicts
