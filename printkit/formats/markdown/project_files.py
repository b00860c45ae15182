"""Finds the images and notes that a Markdown file names, within its project."""

import os
import re
import unicodedata
from collections import deque
from collections.abc import Iterator
from pathlib import Path, PurePosixPath
from urllib.parse import unquote

from printkit.core.diagnostics import InputError, SourceLocation
from printkit.runtime.files import SandboxedDirectory, list_directory

MANUSCRIPT_SUFFIXES = (".md", ".markdown", ".mdx", ".txt", ".docx")
MAX_SEARCHED_ENTRIES = 50_000
IGNORED_DIRECTORIES = ("node_modules", "output", "__pycache__")

_URL = re.compile(r"(?:[a-z][a-z0-9+.-]+:)?//", re.IGNORECASE)


def normalize_path_key(name: str) -> str:
    """Return the path `name` in a form that ignores letter case, accent encoding and the type of slash."""
    return unicodedata.normalize("NFC", name).casefold().replace("\\", "/")


def walk_files(root: Path) -> Iterator[Path]:
    """Yield the visible files under `root`, shallowest first. Links to directories are not followed."""
    queue, entry_count = deque([root]), 0
    while queue and entry_count < MAX_SEARCHED_ENTRIES:
        directory = queue.popleft()
        for name in list_directory(directory):
            entry_count += 1
            if not os.path.isdir(path := directory / name):
                yield path
            elif name not in IGNORED_DIRECTORIES and not path.is_symlink():
                queue.append(path)


class ProjectFiles:
    """Resolves the file names in Markdown files to paths inside `directories`: for each file, the nearest above it."""

    def __init__(self, *directories: SandboxedDirectory) -> None:
        self._directories = {_get_boundary(directory).resolve(): directory for directory in reversed(directories)}
        self._default_directory = directories[0]
        self._paths_by_name: dict[Path, dict[str, list[Path]]] = {}  # for each project root
        self.root = _get_boundary(directories[0])

    def _find_directory(self, file: str) -> SandboxedDirectory:
        ancestors = Path(file).resolve().parents if len(self._directories) > 1 else ()
        return next(
            (self._directories[path] for path in ancestors if path in self._directories), self._default_directory
        )

    def resolve_name(self, name: str, location: SourceLocation, *, search_project: bool = False) -> Path:
        """Return the file `name`, written at `location`. With `search_project`, it may be in any directory.

        A URL is never fetched: it resolves to a file of the same name beside the Markdown file.
        """
        decoded_name = unquote(re.split("[?#]", name)[0])
        spellings = (name, PurePosixPath(decoded_name).name if _URL.match(name) else decoded_name.lstrip("/"))
        directory = self._find_directory(location.file)
        start = os.path.relpath(Path(location.file).parent, directory.root)
        errors = []
        for spelling, subdirectory in dict.fromkeys((text, base) for text in spellings for base in (start, "")):
            try:
                return directory.resolve_path(spelling, location, subdirectory)
            except InputError as error:
                errors.append(error)
        if search_project and (path := self._search_project(name, _get_boundary(directory))):
            return directory.resolve_path(os.path.relpath(path, directory.root), location)
        raise errors[0]

    def _search_project(self, name: str, root: Path) -> Path | None:
        if root not in self._paths_by_name:
            self._paths_by_name[root] = _index_files(root)
        key = normalize_path_key(name)
        candidates = self._paths_by_name[root].get(PurePosixPath(key).name, [])
        return next((path for path in candidates if f"/{normalize_path_key(str(path))}".endswith(f"/{key}")), None)


def _get_boundary(directory: SandboxedDirectory) -> Path:
    return directory.project_root or directory.root


def _index_files(root: Path) -> dict[str, list[Path]]:
    paths: dict[str, list[Path]] = {}
    for path in walk_files(root):
        paths.setdefault(normalize_path_key(path.name), []).append(path)
    return paths
