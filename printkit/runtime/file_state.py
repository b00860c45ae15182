"""Snapshots of files and directories, to detect changes."""

import os
import stat
import unicodedata
from pathlib import Path
from typing import NamedTuple


class FileSignature(NamedTuple):
    """The stat fields that change when a file is saved."""

    modified_ns: int
    changed_ns: int
    size: int
    inode: int


class FileDependencies(set[Path]):
    """The files and directories that a build read, each with its state just before the read."""

    def __init__(self, paths: frozenset[Path] | list[Path] = frozenset()) -> None:
        super().__init__(paths)
        self.states: dict[Path, object] = {}

    def merge_dependencies(self, other: FileDependencies) -> None:
        """Add the paths of `other`. One that is here already keeps its earlier state."""
        if not self.issuperset(other):
            self.states |= {path: state for path, state in other.states.items() if path not in self}
            self.update(other)

    def has_changed(self) -> bool:
        """Return whether any path's state differs from the recorded one."""
        return any(read_state(path) != state for path, state in self.states.items())

    @property
    def latest_modification_time(self) -> float:
        """The latest modification time among the files, in seconds since the epoch."""
        signatures = (state for state in self.states.values() if isinstance(state, FileSignature))
        return max((signature.modified_ns / 1e9 for signature in signatures), default=0)


def read_state(path: Path) -> object:
    """Return a value that changes whenever `path` is saved, created or deleted, or its listing changes."""
    try:
        status = path.stat()
    except OSError, ValueError:
        return find_child(path.parent, path.name).name  # it may yet appear in another letter case
    if stat.S_ISDIR(status.st_mode):  # its timestamp changes with every editor's backup and lock file
        return [name for name in list_visible_names(path) if "~" not in name and "#" not in name]
    return FileSignature(status.st_mtime_ns, status.st_ctime_ns, status.st_size, status.st_ino)


def list_visible_names(directory: Path) -> list[str]:
    """Return the sorted names in `directory`, without hidden ones. A missing directory is empty."""
    try:
        return sorted(name for name in os.listdir(directory) if not name.startswith("."))  # noqa: PTH208
    except OSError, ValueError:
        return []


def find_child(directory: Path, name: str) -> Path:
    """Return the entry `name` of `directory`, ignoring letter case and Unicode form as Windows and macOS do."""
    if os.path.lexists(path := directory / name):
        return path
    key = _normalize_name(name)
    matches = [other for other in list_visible_names(directory) if _normalize_name(other) == key]
    return directory / matches[0] if len(matches) == 1 else path


def _normalize_name(name: str) -> str:
    return unicodedata.normalize("NFC", name).casefold()
