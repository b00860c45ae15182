"""The directory that the studio is confined to, and the packs and files that it offers."""

import os
from collections.abc import Iterator
from itertools import islice
from pathlib import Path

from printkit.api.detection import MARKDOWN_SUFFIXES
from printkit.config.pack import BOOK_MANIFEST_NAME, DEFAULT_PACK, MANIFEST_NAME, is_pack, open_pack
from printkit.core.diagnostics import UNKNOWN_LOCATION, create_input_error
from printkit.formats.data_files import DATA_SUFFIXES
from printkit.formats.suffixes import CSV_SUFFIXES, IMAGE_SUFFIXES, YAML_SUFFIXES
from printkit.runtime.files import BUNDLED_DIRECTORY, SandboxedDirectory, find_project_root, list_directory
from printkit.schema.records import find_pack_root

MAX_LISTED_FILES = 300
UPLOAD_PREFIX = "upload:"
EDITABLE_SUFFIXES = (*YAML_SUFFIXES, *CSV_SUFFIXES, *MARKDOWN_SUFFIXES, ".json", ".toml")
SOURCE_SUFFIXES = (*DATA_SUFFIXES, *MARKDOWN_SUFFIXES, ".docx", ".pdf")
_PACK_FILE_NAMES = (MANIFEST_NAME, "shapes.yaml", "deal.yaml")
_MAX_DIRECTORIES = 200  # the root may be a home directory
_MAX_DEPTH = 2
_SELECTED_PACK_KEY = "own"


class Workspace:
    """The directory `path`, or the project of the file `path`. Its files belong to `pack`, if that is given.

    The page names a file by its path relative to `root`, a dropped file by UPLOAD_PREFIX and its path relative to
    `upload_directory`, and a pack by its key.
    """

    def __init__(self, path: Path | None, pack: Path | None, upload_directory: Path) -> None:
        self.root = Path.cwd()
        self.upload_directory = upload_directory.resolve()
        self.initial_file = ""
        if path and path.name.lower() == MANIFEST_NAME and path.exists():
            path = path.parent
        if path and path.is_dir():
            self.root = path.resolve()
        elif path and is_pack(path):
            pack = path  # a bundled game, by name
        elif path:
            path = SandboxedDirectory(path.resolve().parent).resolve_path(path.resolve().name, UNKNOWN_LOCATION)
            self.root = find_project_root(path.parent)
            self.initial_file = self.format_path(path)
        enclosing = find_pack_root(self.root)
        self._enclosing_pack = enclosing if has_manifest(enclosing) else None
        self._selected_pack = open_pack(pack).directory.root.resolve() if pack else self._enclosing_pack

    def resolve_path(self, name: str) -> Path:
        """Return the path that the page calls `name`, which need not exist. Reject one outside the workspace."""
        directory = self.upload_directory if name.startswith(UPLOAD_PREFIX) else self.root
        path = Path(os.path.realpath(directory / name.removeprefix(UPLOAD_PREFIX).replace("\0", "")))
        if not path.is_relative_to(directory):
            message = f"“{name}” is outside the directory that the studio was opened on."
            raise create_input_error(message, code="path-outside-root")
        return path

    def resolve_editable_path(self, name: str) -> Path:
        """Return the path of the file `name`, or reject it if the studio must not write it."""
        path = self.resolve_path(name)
        if not self.is_editable(path):
            message = f"The studio edits only Markdown, YAML, JSON, TOML and CSV files, not “{name}”."
            raise create_input_error(message, code="unsupported-format")
        return path

    def is_editable(self, path: Path) -> bool:
        """Return whether `path` is a visible text file under the root."""
        if not path.is_relative_to(self.root) or path.is_relative_to(self.upload_directory) or path.is_dir():
            return False
        is_hidden = any(part.startswith(".") for part in path.relative_to(self.root).parts)
        return path.suffix.lower() in EDITABLE_SUFFIXES and not is_hidden

    def format_path(self, file: str | Path) -> str:
        """Return the page's name for `file`."""
        path = Path(file)
        prefixes = ((self.upload_directory, UPLOAD_PREFIX), (self.root, ""), (BUNDLED_DIRECTORY, "printkit: "))
        for directory, prefix in prefixes:
            if path.is_relative_to(directory):
                return prefix + path.relative_to(directory).as_posix()
        return str(file)

    def get_project_root(self, path: Path) -> Path:
        """Return the directory under which the source `path` may use images and fonts."""
        directory = path if path.is_dir() else path.parent
        if path.is_relative_to(self.upload_directory):
            return self.upload_directory / path.relative_to(self.upload_directory).parts[0]
        boundary, project_root = self._enclosing_pack or self.root, find_project_root(directory)
        return project_root if project_root != directory and project_root.is_relative_to(boundary) else boundary

    def resolve_pack(self, key: str) -> Path:
        """Return the directory of the pack with `key`."""
        if key.startswith("./"):
            return self.resolve_path(f"{key}/{MANIFEST_NAME}").parent
        if key not in (packs := self._list_named_packs()):
            raise create_input_error(f"There is no game “{key}”.", code="invalid-value")
        return packs[key]

    def list_packs(self, near: Path | None = None) -> dict[Path, str]:
        """Return the key of each pack by its directory: the one around `near`, the user's own, then the bundled."""
        directories = [*([find_pack_root(near.parent)] if near else []), *self._iter_directories()]
        local = {
            directory: f"./{directory.relative_to(self.root).as_posix()}"
            for directory in directories
            if directory.is_relative_to(self.root) and has_manifest(directory)
        }
        packs = {directory: key for key, directory in self._list_named_packs().items()} | local
        order = dict.fromkeys([*directories[: 1 if near else 0], self._selected_pack, *local, *packs])
        return {directory: packs[directory] for directory in order if directory in packs and directory}

    def list_files(self) -> list[str]:
        """Return the sources that the first page offers. The name of a directory ends in a slash."""
        names = (name for directory in self._iter_directories() for name in self._list_sources(directory))
        return list(islice(names, MAX_LISTED_FILES))

    def _list_sources(self, directory: Path) -> Iterator[str]:
        """The files of a pack or of a book with a manifest are reached through that pack or book."""
        names = [name for name in list_directory(directory) if not name.startswith("~")]
        is_pack_directory = has_manifest(directory)
        is_book = BOOK_MANIFEST_NAME in names and not is_pack_directory
        chapters = [name for name in names if name.lower().endswith((".md", ".markdown"))]
        images = [name for name in names if name.lower().endswith(IMAGE_SUFFIXES) and directory != self.root]
        if is_book or (not is_pack_directory and max(len(chapters), len(images)) > 1):
            yield f"{self.format_path(directory)}/"
        hidden = _PACK_FILE_NAMES if is_pack_directory else (BOOK_MANIFEST_NAME, *chapters) if is_book else ()
        for name in names:
            if name.lower().endswith(SOURCE_SUFFIXES) and name not in hidden and (directory / name).is_file():
                yield self.format_path(directory / name)

    def find_files(self, directory: Path, suffixes: tuple[str, ...]) -> list[Path]:
        """Return the files with one of `suffixes` in `directory` and its subdirectories, nearest first."""
        paths = (
            subdirectory / name
            for subdirectory in _walk_directories(directory, enter_packs=True)
            for name in list_directory(subdirectory)
            if name.lower().endswith(suffixes)
        )
        return list(islice((path for path in paths if path.is_file() and not path.is_symlink()), MAX_LISTED_FILES))

    def _list_named_packs(self) -> dict[str, Path]:
        bundled = sorted(filter(has_manifest, DEFAULT_PACK.parent.iterdir()), key=lambda it: (it != DEFAULT_PACK, it))
        selected = {_SELECTED_PACK_KEY: self._selected_pack} if self._selected_pack else {}
        return {directory.name: directory for directory in bundled} | selected

    def _iter_directories(self) -> Iterator[Path]:
        return _walk_directories(self.root, enter_packs=False)


def has_manifest(directory: Path) -> bool:
    """Return whether `directory` is a pack. An unreadable directory is not."""
    return os.path.isfile(directory / MANIFEST_NAME)


def _walk_directories(root: Path, *, enter_packs: bool) -> Iterator[Path]:
    queue = [(root, 0)]
    for directory, depth in islice(queue, _MAX_DIRECTORIES):
        yield directory
        if depth < _MAX_DEPTH and (enter_packs or not has_manifest(directory)):
            children = (directory / name for name in list_directory(directory))
            queue += [(path, depth + 1) for path in children if os.path.isdir(path) and not path.is_symlink()]
