"""Access to users' files: resolves names within a sandbox, and records each read as a dependency."""

import os
import re
from pathlib import Path

from printkit.core import limits
from printkit.core.diagnostics import (
    UNKNOWN_LOCATION,
    InputError,
    SourceLocation,
    create_input_error,
    find_close_match,
    locate_option,
    mark_option,
)
from printkit.runtime.dependencies import record_dependencies
from printkit.runtime.file_state import find_child, list_visible_names
from printkit.runtime.session import get_session

_PACKAGE_DIRECTORY = Path(__file__).resolve().parent.parent
# A wheel has layouts/, fonts/ and data/ inside the package; a checkout has them beside it.
BUNDLED_DIRECTORY = next(path for path in (_PACKAGE_DIRECTORY / "bundled", _PACKAGE_DIRECTORY.parent) if path.is_dir())

_REMOTE_NAME = re.compile(r"[a-z][a-z0-9+.-]+://|//|data:", re.IGNORECASE)
_ABSOLUTE_NAME = re.compile(r"/|[a-z]:/", re.IGNORECASE)
_MAX_NAME_LENGTH = 1000
_PROJECT_MARKERS = ("pack.yaml", ".git", ".obsidian")


class SandboxedDirectory:
    """Resolves typed file names relative to `root`, and only to files under `project_root`, or else under `root`."""

    def __init__(self, root: Path, project_root: Path | None = None) -> None:
        self.root = root
        self.project_root = project_root

    def has_file(self, name: str) -> bool:
        """Return whether `name` resolves to a file."""
        try:
            path = self._find_path(name, UNKNOWN_LOCATION, "")
        except InputError:
            return False
        return path is not None and os.path.isfile(path)

    def resolve_path(self, name: str, location: SourceLocation, start: str = "") -> Path:
        """Return the file `name`, relative to the subdirectory `start`. Errors are reported at `location`.

        In a project, a name that is not found there is also tried relative to the project root.
        """
        if (path := self._find_path(name, location, start)) is None:
            raise self._create_escape_error(name, location)
        if not os.path.isfile(path):
            hint = _suggest_file_name(path) or f"Put it in {path.parent.absolute()}."
            raise create_input_error(f"There is no file “{name}”.", location, hint, code="missing-file")
        return path

    def _find_path(self, name: str, location: SourceLocation, start: str) -> Path | None:
        """Return where `name` is or should be, or None if that is outside the sandbox."""
        posix_name = _validate_name(name, location)
        path = None if _ABSOLUTE_NAME.match(posix_name) else self._join_path(self.root, Path(start, posix_name))
        record_dependencies([path] if path else [])  # if it is missing, creating it would change the result
        is_same_search = path and self.project_root == self.root and not start
        if self.project_root and not is_same_search and not (path and os.path.isfile(path)):
            from_root = self._join_path(self.project_root, Path(posix_name.lstrip("/")))
            if from_root and os.path.isfile(from_root):
                record_dependencies([path := from_root])
        return path

    def find_directory(self, name: str, location: SourceLocation) -> Path | None:
        """Return the subdirectory `name`, or None if there is none. Errors are reported at `location`."""
        posix_name = _validate_name(name, location)
        if not os.path.isdir(self.root / posix_name):
            return None
        if _ABSOLUTE_NAME.match(posix_name) or (path := self._join_path(self.root, Path(posix_name))) is None:
            raise self._create_escape_error(name, location)
        return path

    def _join_path(self, directory: Path, relative_path: Path) -> Path | None:
        """Return None if any step of `relative_path`, symbolic links included, leaves the sandbox."""
        boundary = self.project_root or self.root
        path = directory
        for part in Path(os.path.normpath(relative_path)).parts:
            path = path / part if part == ".." else find_child(path, part)
            may_leave = part == ".." or os.path.islink(path) or os.path.isjunction(path)  # noqa: PTH114
            if may_leave and not _is_inside(path, boundary):
                return None
        return path if directory == boundary or _is_inside(directory, boundary) else None

    def _create_escape_error(self, name: str, location: SourceLocation) -> InputError:
        hint = "Copy the file into that directory, and give its relative path, such as art/map.png."
        if self.project_root:
            hint += f" Or set {mark_option('root')} to a directory that contains both files."
        message = f"“{name}” leads outside the directory {(self.project_root or self.root).absolute()}."
        return create_input_error(message, location, hint, code="path-outside-root")


def _is_inside(path: Path, directory: Path) -> bool:
    return Path(os.path.realpath(path)).is_relative_to(os.path.realpath(directory))


def open_project_directory(directory: Path) -> SandboxedDirectory:
    """Return the sandbox for names in a file that the user passed, which is in `directory`."""
    return SandboxedDirectory(directory, find_project_root(directory))


def find_project_root(directory: Path) -> Path:
    """Return the `root` option, or else the nearest ancestor of `directory` with a project marker, or `directory`.

    A marker in or above the home directory is ignored.
    """
    resolved = Path(os.path.realpath(directory))
    if root := get_session().read_options.root:
        if not resolved.is_relative_to(os.path.realpath(root)):
            message = f"“{root}” does not contain the directory {directory.absolute()}."
            hint = "Name the project's top directory."
            raise create_input_error(message, locate_option("root"), hint, code="path-outside-root")
        return root
    home = Path(os.path.realpath(os.path.expanduser("~")))
    for ancestor in (resolved, *resolved.parents):
        if home.is_relative_to(ancestor):
            break
        if any(os.path.lexists(ancestor / marker) for marker in _PROJECT_MARKERS):
            return ancestor
    return directory


def list_directory(directory: Path) -> list[str]:
    """Return the sorted names in `directory`, without hidden ones. A missing directory is empty."""
    record_dependencies([directory])
    return list_visible_names(directory)


def read_bytes(path: Path, location: SourceLocation = UNKNOWN_LOCATION, limit: int = limits.MAX_BINARY_BYTES) -> bytes:
    """Return the content of `path`, of at most `limit` bytes. `location` is where another file named it."""
    record_dependencies([path])
    location = SourceLocation(str(path)) if location == UNKNOWN_LOCATION else location
    try:
        if path.is_dir():
            raise create_input_error(f"“{path}” is a directory.", location, "Name a file inside it.", code="not-a-file")
        with path.open("rb") as stream:
            content = stream.read(limit + 1)
    except FileNotFoundError:
        hint = _suggest_file_name(path)
        raise create_input_error(f"There is no file “{path}”.", location, hint, code="missing-file") from None
    except OSError as error:
        raise create_input_error(f"Cannot read “{path}”: {error.strerror}.", location, code="read-failed") from error
    if len(content) > limit:
        message = f"“{path.name}” is larger than the limit of {limit // limits.MEGABYTE} MB."
        raise create_input_error(message, location, "Split it.", code="limit-exceeded")
    return content


def _validate_name(name: str, location: SourceLocation) -> str:
    """Return `name` with forward slashes."""
    posix_name = name.strip().replace("\\", "/")
    if _REMOTE_NAME.match(posix_name):
        message = f"“{name[:100]}” is not a local file, and printkit never uses the network."
        hint = "Save a copy in this directory, and give its name instead."
        raise create_input_error(message, location, hint, code="remote-file")
    if "\0" in posix_name or len(posix_name) > _MAX_NAME_LENGTH:
        raise create_input_error(f"{name[:60]!r} cannot be the name of a file.", location, code="invalid-value")
    return posix_name


def _suggest_file_name(path: Path) -> str:
    """A listing of the directory would not help, so only a similar name is suggested."""
    match = find_close_match(path.name, (name for name in list_visible_names(path.parent) if name != path.name), 0.7)
    return f"Did you mean “{match}”?" if match else ""
