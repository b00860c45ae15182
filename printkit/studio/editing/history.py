"""The versions of each edited file, and the drafts that await a decision, in one SQLite database."""

import sqlite3
import time
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from threading import Lock
from typing import Literal, NamedTuple

from printkit.core.diagnostics import SourceLocation, create_input_error
from printkit.runtime.session import cache_in_session
from printkit.studio.editing.diff import is_insertion

MAX_VERSIONS_PER_FILE = 2000
MAX_HISTORY_BYTES = 200_000_000
_COALESCE_SECONDS = 2
_SCHEMA = """
PRAGMA journal_mode = WAL;
PRAGMA synchronous = NORMAL;
CREATE TABLE IF NOT EXISTS versions (
    id INTEGER PRIMARY KEY AUTOINCREMENT, path BLOB, origin TEXT, saved_at REAL, undo_id INTEGER, redo_id INTEGER,
    is_redundant INTEGER DEFAULT 0, content BLOB
);
CREATE INDEX IF NOT EXISTS versions_by_path ON versions (path, id);
CREATE TABLE IF NOT EXISTS drafts (
    path BLOB, owner TEXT, base BLOB, content BLOB, is_overwritten INTEGER, needs_confirmation INTEGER,
    PRIMARY KEY (path, owner)
);
"""

# "external" is content that the studio found in the file, "merge" is such content with overwritten edits restored, and
# "draft" is text that was typed but never was the file's content.
type Origin = Literal["external", "edit", "merge", "resolution", "restore", "draft"]


class Version(NamedTuple):
    """One recorded text of a file."""

    id: int
    origin: Origin
    saved_at: float
    undo_id: int
    redo_id: int
    content: bytes

    @property
    def text(self) -> str:
        """The decompressed text."""
        return _decompress_text(self.content)


class Draft(NamedTuple):
    """A change from `base` to `text` that has not been merged into the file."""

    owner: str  # the editor that is still showing `text`, if any is
    base: str
    text: str
    is_overwritten: bool = False  # it was saved once, and another program overwrote it
    needs_confirmation: bool = False


class HistoryDatabase:
    """The database at `path`, which is opened on first use. Several studios can share it."""

    def __init__(self, path: Path) -> None:
        self._path = path
        self._lock = Lock()
        self._connection: sqlite3.Connection | None = None

    @contextmanager
    def open_history(self, file: Path) -> Iterator[FileHistory]:
        """Yield the history of `file`, with exclusive access. What the block records is kept even if it raises."""
        with self._lock:
            try:
                connection = self._connection = self._connection or self._connect_database()
                connection.execute("BEGIN IMMEDIATE")
                try:
                    yield FileHistory(connection, bytes(file))
                finally:
                    connection.commit()
            except sqlite3.Error as error:
                raise self._create_error(error) from error

    def close(self) -> None:
        """Close the connection."""
        with self._lock:
            if self._connection:
                self._connection.close()
            self._connection = None

    def _connect_database(self) -> sqlite3.Connection:
        try:
            self._path.parent.mkdir(parents=True, exist_ok=True)
            self._path.touch(mode=0o600)
        except OSError as error:
            raise self._create_error(error) from error
        connection = sqlite3.connect(self._path, isolation_level=None, check_same_thread=False)
        try:
            connection.executescript(_SCHEMA)
        except sqlite3.Error:
            connection.close()
            raise
        return connection

    def _create_error(self, cause: Exception) -> Exception:
        hint = "Check that the disk has free space. If the file is damaged, move it away."
        location = SourceLocation(str(self._path))
        return create_input_error(f"Cannot update the history: {cause}.", location, hint, code="write-failed")


class FileHistory:
    """The versions and drafts of the file whose path is `key`."""

    def __init__(self, connection: sqlite3.Connection, key: bytes) -> None:
        self._connection = connection
        self._key = key

    def list_versions(self, limit: int, *, before_id: int | None = None, include_drafts: bool = False) -> list[Version]:
        """Return up to `limit` versions older than `before_id`, newest first."""
        condition = "(?1 IS NULL OR id < ?1) AND (?2 OR origin != 'draft')"
        return self._select_versions(condition, (before_id, include_drafts), limit)

    def get_head(self) -> Version | None:
        """Return the last version that is known to have been the file's content."""
        return next(iter(self.list_versions(1)), None)

    def get_version(self, version_id: int) -> Version | None:
        """Return the version with `version_id`, or None if it was pruned."""
        return next(iter(self._select_versions("id = ?1", (version_id,), 1)), None)

    def get_last_external(self) -> Version | None:
        """Return the last version that another program wrote."""
        return next(iter(self._select_versions("origin = 'external'", (), 1)), None)

    def _select_versions(self, condition: str, parameters: tuple[object, ...], limit: int) -> list[Version]:
        query = (
            "SELECT id, origin, saved_at, undo_id, redo_id, content FROM versions "
            f"WHERE {condition} AND path = ? ORDER BY id DESC LIMIT ?"
        )
        return [Version(*row) for row in self._connection.execute(query, (*parameters, self._key, limit))]

    def add_version(self, text: str, origin: Origin, *, undo_id: int | None = None, redo_id: int = 0) -> None:
        """Record `text`. Undo leads from it to `undo_id`, by default the present head, and redo to `redo_id`."""
        recent = self.list_versions(2, include_drafts=True)
        if (
            recent
            and origin == recent[0].origin
            and origin in ("edit", "draft")
            and self._coalesce_version(text, recent)
        ):
            return
        if undo_id is None:
            undo_id = head.id if (head := self.get_head()) else 0
        self._connection.execute(
            "INSERT INTO versions (path, origin, saved_at, undo_id, redo_id, content) VALUES (?, ?, ?, ?, ?, ?)",
            (self._key, origin, time.time(), undo_id, redo_id, _compress_text(text)),
        )
        self._prune_versions()

    def add_draft_version(self, text: str) -> None:
        """Record `text` as a draft, unless it is already among the versions."""
        query = "SELECT 1 FROM versions WHERE path = ? AND content = ?"
        if not self._connection.execute(query, (self._key, _compress_text(text))).fetchone():
            self.add_version(text, "draft")

    def _coalesce_version(self, text: str, recent: list[Version]) -> bool:
        """Overwrite the last version with `text` during a run of typing or deleting, where that discards no text."""
        last, last_text = recent[0], recent[0].text
        is_typing = is_insertion(last_text, text)
        is_deleting = len(recent) > 1 and is_insertion(text, last_text) and is_insertion(last_text, recent[1].text)
        if text != last_text and time.time() - last.saved_at > _COALESCE_SECONDS:
            self._connection.execute("UPDATE versions SET is_redundant = ? WHERE id = ?", (is_typing, last.id))
            return False
        # Typing after a deletion, or at another position, is a separate step to undo.
        earlier_text = recent[1].text if len(recent) > 1 else last_text
        has_moved = is_insertion(earlier_text, last_text) and not is_insertion(earlier_text, text)
        is_same_run = is_typing and len(last_text) >= len(earlier_text) and not has_moved
        if not (text == last_text or is_deleting or is_same_run):
            return False
        query = "UPDATE versions SET content = ?, saved_at = ? WHERE id = ?"
        self._connection.execute(query, (_compress_text(text), time.time(), last.id))
        return True

    def _prune_versions(self) -> None:
        # Among a file's older versions, those whose whole text is in their successor go first.
        self._connection.execute(
            "DELETE FROM versions WHERE id IN (SELECT id FROM ("
            "  SELECT id, is_redundant FROM versions WHERE path = ?1 ORDER BY id DESC LIMIT -1 OFFSET ?2"
            ") ORDER BY is_redundant, id DESC LIMIT -1 OFFSET ?2)",
            (self._key, MAX_VERSIONS_PER_FILE // 2),
        )
        self._connection.execute(
            "DELETE FROM versions WHERE id IN (SELECT id FROM ("
            "  SELECT id, sum(length(content)) OVER (ORDER BY id DESC) AS total FROM versions"
            ") WHERE total > ?)",
            (MAX_HISTORY_BYTES,),
        )

    def list_drafts(self) -> list[Draft]:
        """Return the unmerged drafts, oldest first."""
        query = (
            "SELECT owner, base, content, is_overwritten, needs_confirmation FROM drafts WHERE path = ? ORDER BY rowid"
        )
        return [
            Draft(owner, _decompress_text(base), _decompress_text(content), *map(bool, flags))
            for owner, base, content, *flags in self._connection.execute(query, (self._key,))
        ]

    def put_draft(self, draft: Draft) -> None:
        """Store `draft`. If its owner already has a draft, extend that one to the new text."""
        texts = _compress_text(draft.base), _compress_text(draft.text)
        self._connection.execute(
            "INSERT INTO drafts VALUES (?, ?, ?, ?, ?, ?) ON CONFLICT DO UPDATE SET content = excluded.content",
            (self._key, draft.owner, *texts, draft.is_overwritten, draft.needs_confirmation),
        )

    def delete_draft(self, draft: Draft) -> None:
        """Delete `draft`, whose text stays among the versions."""
        self._connection.execute("DELETE FROM drafts WHERE path = ? AND owner = ?", (self._key, draft.owner))


@cache_in_session(max_entries=4)  # a keystroke handles the same two texts several times
def _compress_text(text: str) -> bytes:
    return zlib.compress(text.encode(errors="replace"), 1)


@cache_in_session(max_entries=4)
def _decompress_text(content: bytes) -> str:
    return zlib.decompress(content).decode()
