"""Finds the files of a book, and puts them in order."""

import os
import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import product
from pathlib import Path
from typing import Any

from printkit.config.pack import BOOK_MANIFEST_NAME, MANIFEST_NAME, is_book_manifest
from printkit.core.diagnostics import (
    UNKNOWN_LOCATION,
    DiagnosticCollector,
    SourceLocation,
    create_input_error,
    format_suggestion,
)
from printkit.core.located import LocatedDict, LocatedString, get_location, normalize_key
from printkit.formats.data_files import read_data
from printkit.formats.markdown.front_matter import (
    BOOK_SETTINGS,
    ORDER_KEYS,
    clean_displayed_settings,
    is_known_key,
)
from printkit.formats.markdown.navigation import NavigationEntry, read_mkdocs_navigation, read_summary
from printkit.formats.markdown.project_files import MANUSCRIPT_SUFFIXES, walk_files
from printkit.formats.markdown.reader import ManuscriptFile, format_file_title, get_settings, load_manuscript_file
from printkit.formats.text import read_text
from printkit.runtime.files import SandboxedDirectory, list_directory, open_project_directory

MAX_BOOK_FILES = 2_000

_SUMMARY_NAME = "summary.md"
_MKDOCS_NAMES = ("mkdocs.yml", "mkdocs.yaml")
_OPENING_STEMS = ("index", "readme", "home")
_REPOSITORY_STEMS = ("changelog", "contributing", "code_of_conduct", "security", "404")
_EXCLUDING_VALUES = frozendict(draft="true", unlisted="true", publish="false", published="false")
_ALLOWED_UNDERSCORE_NAMES = ("_index.md", "_posts", "_pages", "_docs", "_chapters")


@dataclass
class BookFiles:
    """The `files` of the book called `name`, in the order that `order_description` explains if it is a directory.

    `settings` are those of the book.yaml at `manifest_path`. `omitted` gives the reason for each file left out.
    """

    name: str
    directory: SandboxedDirectory
    files: list[ManuscriptFile]
    settings: dict[str, Any] = field(default_factory=dict)
    manifest_path: Path | None = None
    order_description: str = ""
    is_order_explicit: bool = True
    omitted: dict[Path, str] = field(default_factory=dict)
    other_directories: Sequence[SandboxedDirectory] = ()  # of the sources after the first


def is_book_source(path: Path) -> bool:
    """Return whether `path` is a manuscript, a book.yaml, or a directory that has either and is not a pack."""
    if not os.path.isdir(path):
        return path.suffix.lower() in MANUSCRIPT_SUFFIXES or _names_book_directory(path)
    names = {name.lower() for name in list_directory(path)}
    return MANIFEST_NAME not in names and (BOOK_MANIFEST_NAME in names or any(map(_is_manuscript, walk_files(path))))


def _names_book_directory(path: Path) -> bool:
    """A pack may have a layout or a data file of the same name."""
    is_in_pack = any(os.path.isfile(directory / MANIFEST_NAME) for directory in path.absolute().parents[:2])
    return path.name.lower() == BOOK_MANIFEST_NAME and not is_in_pack


def find_book_files(sources: Sequence[Path], diagnostics: DiagnosticCollector) -> BookFiles:
    """Load the files of the book made from `sources`: files, or directories of them. Problems go to `diagnostics`."""
    books = [_load_source(source, diagnostics) for source in dict.fromkeys(sources)]
    book = books[0]
    if len(books) > 1:
        book.other_directories = [other.directory for other in books[1:]]
        book.files = list({file.path.resolve(): file for other in books for file in other.files}.values())
        book.omitted = {path: reason for other in books for path, reason in other.omitted.items()}
    if not book.files:
        hint = "Add a .md or .docx file to it, or list its files under “files” in book.yaml."
        location = SourceLocation(str(sources[0]))
        raise create_input_error("This directory has no manuscript.", location, hint, code="missing-file")
    return book


def _load_source(source: Path, diagnostics: DiagnosticCollector) -> BookFiles:
    if source.name.lower() == BOOK_MANIFEST_NAME and os.path.isfile(source):
        return _load_directory(source.parent, diagnostics)
    if os.path.isdir(source):
        return _load_directory(source, diagnostics)
    if source.suffix.lower() in (".doc", ".odt", ".rtf", ".pages", ".gdoc"):
        message, hint = f"A {source.suffix} file cannot be read.", "Save or download it as .docx."
        raise create_input_error(message, SourceLocation(str(source)), hint, code="unsupported-format")
    return BookFiles(source.stem, open_project_directory(source.parent), [load_manuscript_file(source, diagnostics)])


def _load_directory(root: Path, diagnostics: DiagnosticCollector) -> BookFiles:
    book = BookFiles(root.resolve().name or "book", open_project_directory(root), [])
    names = {name.lower(): name for name in list_directory(root)}
    listed_names = None
    if BOOK_MANIFEST_NAME in names and is_book_manifest(root / names[BOOK_MANIFEST_NAME]):
        book.manifest_path = root / names[BOOK_MANIFEST_NAME]
        book.settings, listed_names = _read_manifest(book.manifest_path, diagnostics)
    candidates = [path for path in walk_files(root) if _is_manuscript(path)]
    summary = next(
        (path for path in candidates if path.name.lower() == _SUMMARY_NAME and _is_summary(path, root)), None
    )
    candidates = [path for path in candidates if path != summary]
    if listed_names is not None:
        book.files = [file for name in listed_names for file in _load_entry(name, book, candidates, diagnostics)]
        book.order_description = f"as listed in {BOOK_MANIFEST_NAME}"
    elif summary:
        book.files = _load_navigation(read_summary(summary), summary.parent, book, diagnostics)
        book.order_description = f"as listed in {summary.name}"
    elif site := _find_mkdocs_navigation(root, diagnostics):
        book.files = _load_navigation(*site, book, diagnostics)
        book.order_description = "as listed in mkdocs.yml"
    else:
        book.files, book.is_order_explicit = _load_in_order(candidates, book, diagnostics), False
        has_keys = any(_get_order_number(file) is not None for file in book.files)
        book.order_description = "by their front matter's order keys" if has_keys else "by name"
    book.files = list({file.path: file for file in book.files}.values())
    taken = {os.path.normpath(file.path) for file in book.files}
    book.omitted = {
        path: book.omitted.get(path, "not listed") for path in candidates if os.path.normpath(path) not in taken
    }
    return book


def _is_manuscript(path: Path) -> bool:
    is_temporary = path.name.startswith("~$") or path.name.lower().endswith(".excalidraw.md")
    return path.suffix.lower() in MANUSCRIPT_SUFFIXES and path.suffix.lower() != ".txt" and not is_temporary


def _is_summary(path: Path, root: Path) -> bool:
    """A chapter may be called Summary too. mdBook keeps its own in src/."""
    is_in_place = path.parent in (root, root / "src")
    return is_in_place and (path.name == "SUMMARY.md" or len(read_summary(path)) > 1)


def _read_manifest(path: Path, diagnostics: DiagnosticCollector) -> tuple[dict[str, Any], list[LocatedString] | None]:
    manifest: Any = read_data(path) if read_text(path).strip() else LocatedDict()
    if not isinstance(manifest, LocatedDict):
        message, hint = f"{path.name} must contain settings.", "Write lines such as “title: The Salt Road”."
        raise create_input_error(message, SourceLocation(str(path)), hint, code="invalid-type")
    names: Any = None
    for key, value in manifest.items():
        if normalize_key(key) == "files":
            names = [value] if isinstance(value, str) else value
            if not isinstance(names, list) or not all(isinstance(name, str) for name in names):
                message = "“files” must be a list of file names."
                raise create_input_error(message, get_location(key), "Write it like [a.md, b.md].", code="invalid-type")
        elif not is_known_key(key):
            message, hint = (
                f"“{key}” is not a setting, so it is ignored.",
                format_suggestion(key, [*BOOK_SETTINGS, "files"]),
            )
            diagnostics.add_warning(message, get_location(key), hint, code="unknown-key")
    clean_displayed_settings(manifest)
    return get_settings(manifest), names


def _load_entry(
    name: LocatedString, book: BookFiles, candidates: Sequence[Path], diagnostics: DiagnosticCollector
) -> list[ManuscriptFile]:
    """An entry of `files` is a file, a subdirectory, or a pattern such as chapters/*.md."""
    pattern, root = name.strip().replace("\\", "/").rstrip("/").removeprefix("./"), book.directory.root
    if not book.directory.has_file(name):
        relative_paths = {path: path.relative_to(root) for path in candidates}
        matches = [
            path
            for path, relative in relative_paths.items()
            if pattern and any(relative.full_match(glob, case_sensitive=False) for glob in (pattern, f"{pattern}/**"))
        ]
        if matches:
            return _load_in_order(matches, book, diagnostics)
    with diagnostics.collect_errors():
        return [load_manuscript_file(book.directory.resolve_path(name, name.location), diagnostics)]
    return []


def _find_mkdocs_navigation(root: Path, diagnostics: DiagnosticCollector) -> tuple[list[NavigationEntry], Path] | None:
    """Return the pages of the site whose top or pages are in `root`, and the directory that they are relative to."""
    resolved = root.resolve()
    for site, name in product(map(SandboxedDirectory, (resolved, resolved.parent)), _MKDOCS_NAMES):
        if site.has_file(name):
            directory, entries = read_mkdocs_navigation(site.resolve_path(name, UNKNOWN_LOCATION))
            if entries and directory.resolve().is_relative_to(resolved):
                pages = SandboxedDirectory(root / directory.resolve().relative_to(resolved))
                return [entry for entry in entries if _check_page_exists(entry.name, pages, diagnostics)], pages.root
    return None


def _check_page_exists(name: LocatedString, directory: SandboxedDirectory, diagnostics: DiagnosticCollector) -> bool:
    """A plug-in may generate a page, so a missing one is not an error."""
    if not (exists := directory.has_file(name)):
        diagnostics.add_warning(f"There is no file “{name}”, so it is left out.", name.location, code="missing-file")
    return exists


def _load_navigation(
    entries: Sequence[NavigationEntry], directory: Path, book: BookFiles, diagnostics: DiagnosticCollector
) -> list[ManuscriptFile]:
    _validate_count(len(entries), book)
    files, start = [], os.path.relpath(directory, book.directory.root)
    for name, title, depth in entries:
        with diagnostics.collect_errors():
            files.append(
                file := load_manuscript_file(book.directory.resolve_path(name, name.location, start), diagnostics)
            )
            file.title, file.depth = title, depth
    return files


def _validate_count(file_count: int, book: BookFiles) -> None:
    if file_count > MAX_BOOK_FILES:
        message, location = f"This book has over {MAX_BOOK_FILES:,} files.", SourceLocation(str(book.directory.root))
        hint = f"Name a subdirectory, or list the book's files in {BOOK_MANIFEST_NAME}."
        raise create_input_error(message, location, hint, code="limit-exceeded")


def _load_in_order(paths: Sequence[Path], book: BookFiles, diagnostics: DiagnosticCollector) -> list[ManuscriptFile]:
    _validate_count(len(paths), book)
    root, files = book.directory.root, []
    for path in paths:
        reason = _find_exclusion_by_name(path.relative_to(root))
        if not reason and not book.directory.has_file(os.path.relpath(path, root)):
            reason = "a link to a file outside the project"
        if not reason:
            file = load_manuscript_file(path, diagnostics)
            reason = _find_exclusion_by_front_matter(file)
            files += [] if reason else [file]
        if reason:
            book.omitted[path] = reason
    return _sort_files(files, root)


def _find_exclusion_by_name(path: Path) -> str:
    if any(part.startswith("_") and part not in _ALLOWED_UNDERSCORE_NAMES for part in path.parts):
        return "its path has a name that starts with _"
    if any(part.lower() in ("templates", "template") for part in path.parts[:-1]):
        return "a template"
    return "about the repository" if len(path.parts) == 1 and path.stem.lower() in _REPOSITORY_STEMS else ""


def _find_exclusion_by_front_matter(file: ManuscriptFile) -> str:
    for key, value in _EXCLUDING_VALUES.items():
        if str(file.front_matter.get(key)).lower() == value:
            return f"{key}: {value}"
    return ""


def _get_order_number(file: ManuscriptFile) -> float | None:
    for key, value in file.front_matter.items():
        if normalize_key(key) in ORDER_KEYS and re.fullmatch(r"-?\d{1,9}(?:\.\d{1,9})?", str(value)):
            return float(value)
    return None


def _create_natural_key(name: str) -> list[tuple[float, str]]:
    """Numbers sort by value, so that 2 precedes 10."""
    parts = re.findall(r"\d{1,18}|\D+", name.casefold())
    return [(int(part), "") if part.isdecimal() else (float("inf"), part) for part in parts]


def _sort_files(files: Sequence[ManuscriptFile], root: Path) -> list[ManuscriptFile]:
    """Each directory starts with its index. A file with Jekyll's `parent` key follows that file, one level lower."""
    openers = {file.path.parent: file for file in reversed(files) if _is_opener(file.path)}
    by_title = {str(file.front_matter.get("title")): file for file in files if "title" in file.front_matter}

    def create_step(name: str, file: ManuscriptFile | None) -> tuple[Any, ...]:
        number = _get_order_number(file) if file else None
        return 1, number is None, number or 0, _create_natural_key(name)

    def create_key(file: ManuscriptFile, descendants: frozenset[ManuscriptFile] = frozenset()) -> list[Any]:
        parent = by_title.get(str(file.front_matter.get("parent")))
        if parent and parent is not file and parent not in descendants and len(descendants) < 5:
            key = [*create_key(parent, descendants | {file}), create_step(file.path.stem, file)]
            file.depth = parent.depth + 1
            return key
        directories = [path for path in reversed(file.path.parents) if path != root and path.is_relative_to(root)]
        is_first = openers.get(file.path.parent) is file and (directories or _get_order_number(file) is None)
        steps = [create_step(path.name, openers.get(path)) for path in directories]
        return [*steps, (0,) if is_first else create_step(file.path.stem, file)]

    return sorted(files, key=create_key)


def _is_opener(path: Path) -> bool:
    """An Obsidian folder note has the name of its directory."""
    return path.stem.lower().lstrip("_") in _OPENING_STEMS or path.stem == path.parent.name


def format_default_title(book: BookFiles) -> str:
    """Return the title of `book` if nothing states one: the name of its directory or of its first file."""
    return format_file_title(Path(f"{book.name}.md"))
