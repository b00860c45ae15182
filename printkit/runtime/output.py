"""Atomic file writes: of one file, or of a set of files that are all replaced or all left unchanged."""

import errno
import os
import sys
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from types import TracebackType
from typing import BinaryIO, Self

from printkit.core.diagnostics import InputError, SourceLocation, create_input_error, mark_option

if sys.platform != "win32":
    import fcntl

_CHUNK_BYTES = 1 << 20
_PREFIX = ".printkit-"
_WINDOWS_SHARING_ERRORS = (5, 32, 33)  # access denied, sharing violation, lock violation
_WRITE_HINTS = {
    errno.ENOSPC: "Free some disk space, or write to another drive.",
    errno.EDQUOT: "Free some disk space, or write to another drive.",
    errno.EFBIG: "Write to another drive.",
    errno.ENAMETOOLONG: "Choose a shorter name.",
    errno.EEXIST: "Part of the path is a file, not a directory.",
    errno.ENOTDIR: "Part of the path is a file, not a directory.",
    errno.EBUSY: "Close the file in the program that has it open.",
}


def validate_pdf_suffix(path: Path) -> None:
    """Reject `path` unless it ends in .pdf, so that a mistyped name cannot replace a file of another type."""
    if path.suffix.lower() != ".pdf":
        message = "The result is a PDF, so its name must end in .pdf."
        hint = f"Set {mark_option('output')} to such a name."
        raise create_input_error(message, SourceLocation(str(path)), hint, code="invalid-output")


def reject_input_overwrite(targets: Iterable[Path], inputs: Iterable[Path]) -> None:
    """Raise InputError if any of `targets` is the same file as one of `inputs`."""
    existing = {identity: path for path in targets if (identity := _get_file_identity(path))}
    for identity in map(_get_file_identity, inputs if existing else ()):
        if identity in existing:
            location, hint = SourceLocation(str(existing[identity])), f"Set {mark_option('output')} to another name."
            raise create_input_error("The result would replace its own input.", location, hint, code="output-is-input")


def _get_file_identity(path: Path) -> tuple[int, int] | str | None:
    try:
        status = path.stat()
    except OSError, ValueError:  # reported when the path is read or written
        return None
    # Some network and cloud drives report inode 0 for every file. They are case-insensitive as a rule.
    return (status.st_dev, status.st_ino) if status.st_ino else os.path.realpath(path).casefold()


class FileTransaction:
    """Stages new files beside their targets, and replaces all the targets, or none, when its block ends.

    A lock file marks the staged files as in use, so that a later transaction can delete those of a killed process.
    """

    def __init__(self) -> None:
        self._token = f"{_PREFIX}{os.urandom(6).hex()}"
        self._staged_paths: dict[Path, Path] = {}
        self._directories: set[Path] = set()
        self._cleanup = ExitStack()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, error_type: type[BaseException] | None, _error: object, _trace: TracebackType | None) -> None:
        with self._cleanup:
            if error_type is None:
                self._commit()

    @contextmanager
    def open_file(self, path: Path) -> Iterator[BinaryIO]:
        """Return a stream whose content replaces `path` when the transaction commits."""
        staged_path = path.parent / f"{self._token}.{len(self._staged_paths)}.part"
        with _translate_write_errors(path):
            self._prepare_directory(path.parent)
            self._cleanup.callback(_delete_file, staged_path)
            self._staged_paths[path] = staged_path
            with _create_replacement(staged_path, path) as stream:
                yield stream

    def is_unchanged(self, path: Path) -> bool:
        """Return whether `path` already has the content that is staged for it."""
        try:
            with path.open("rb") as current, self._staged_paths[path].open("rb") as staged:
                while chunk := staged.read(_CHUNK_BYTES):
                    if current.read(_CHUNK_BYTES) != chunk:
                        return False
                return not current.read(1)
        except OSError:
            return False

    def _prepare_directory(self, directory: Path) -> None:
        if directory in self._directories:
            return
        self._directories.add(directory)
        for missing in reversed([path for path in (directory, *directory.parents) if not os.path.lexists(path)]):
            missing.mkdir(exist_ok=True)
            self._cleanup.callback(_delete_if_empty, missing)
        _delete_abandoned_files(directory)
        lock_path = directory / f"{self._token}.lock"
        self._cleanup.callback(_delete_file, lock_path)
        lock_file = self._cleanup.enter_context(lock_path.open("xb", buffering=0))
        if sys.platform != "win32":  # on Windows, an open file cannot be deleted
            with suppress(OSError):  # some network drives have no locks
                fcntl.flock(lock_file, fcntl.LOCK_EX)
        lock_file.write(b"locked")

    def _commit(self) -> None:
        """Move each target aside first: that fails if a viewer has it open, and can be undone."""
        needs_backups = len(self._staged_paths) > 1
        with ExitStack() as rollback:
            for path, staged_path in self._staged_paths.items():
                with _translate_write_errors(path):
                    if not os.path.lexists(path):
                        rollback.callback(_delete_file, path)
                    elif needs_backups and not os.path.isdir(path):
                        backup_path = path.rename(staged_path.with_suffix(".old"))
                        rollback.callback(backup_path.replace, path)
                    staged_path.replace(path)
            rollback.pop_all()
        for staged_path in self._staged_paths.values() if needs_backups else ():
            _delete_file(staged_path.with_suffix(".old"))


@contextmanager
def open_atomically(path: Path) -> Iterator[BinaryIO]:
    """Return a stream that replaces `path` only if the block ends without an exception."""
    staged_path = path.parent / f"{_PREFIX}{os.urandom(6).hex()}.part"
    try:
        with _translate_write_errors(path):
            path.parent.mkdir(parents=True, exist_ok=True)
            with _create_replacement(staged_path, path) as stream:
                yield stream
            staged_path.replace(path)
    finally:
        _delete_file(staged_path)


def write_atomically(path: Path, content: bytes) -> None:
    """Replace `path` with `content`, or leave it unchanged on failure."""
    with open_atomically(path) as stream:
        stream.write(content)


@contextmanager
def _create_replacement(staged_path: Path, path: Path) -> Iterator[BinaryIO]:
    with staged_path.open("xb") as stream:
        with suppress(OSError):  # a private file stays private
            staged_path.chmod(path.stat().st_mode)
        yield stream


@contextmanager
def _translate_write_errors(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise _create_write_error(path, error) from error


def _create_write_error(path: Path, error: OSError) -> InputError:
    hint = _WRITE_HINTS.get(error.errno or 0, f"Set {mark_option('output')} to a location that you can write to.")
    if getattr(error, "winerror", None) in _WINDOWS_SHARING_ERRORS and os.path.isfile(path):
        hint = _WRITE_HINTS[errno.EBUSY]
    message = f"Cannot write this file: {error.strerror or error}."
    return create_input_error(message, SourceLocation(str(path)), hint, code="write-failed")


def _delete_abandoned_files(directory: Path) -> None:
    for lock_path in directory.glob(f"{_PREFIX}*.lock"):
        with suppress(OSError):  # its transaction is still running
            with lock_path.open("r+b") as lock_file:
                if not lock_file.read():  # created, but not yet locked
                    continue
                if sys.platform != "win32":
                    fcntl.flock(lock_file, fcntl.LOCK_EX | fcntl.LOCK_NB)
            lock_path.unlink()
            for path in directory.glob(f"{lock_path.stem}.*"):
                path.unlink()


def _delete_file(path: Path) -> None:
    with suppress(OSError):
        path.unlink()


def _delete_if_empty(directory: Path) -> None:
    with suppress(OSError):
        directory.rmdir()
