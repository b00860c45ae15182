"""A pack: a directory with a manifest and the data, prose, art, layouts and fonts of one game."""

import re
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Any

from printkit.config.manifest_entries import (
    BOX_KEYS,
    STANDEE_KEYS,
    ComponentEntry,
    DeckEntry,
    DocumentEntry,
    parse_components,
    parse_deck,
    parse_document,
    parse_strings,
    validate_keys,
    validate_output_name,
)
from printkit.core.diagnostics import (
    UNKNOWN_LOCATION,
    DiagnosticCollector,
    SourceLocation,
    create_input_error,
    format_suggestion,
    mark_command,
)
from printkit.core.located import LocatedDict, LocatedString, get_location
from printkit.formats.data_files import DATA_SUFFIXES, read_data
from printkit.formats.text import read_text
from printkit.runtime.dependencies import cache_by_dependencies
from printkit.runtime.files import BUNDLED_DIRECTORY, SandboxedDirectory, list_directory
lazy from printkit.schema.loader import load_schemas
lazy from printkit.schema.model import Schema

FORMAT_VERSION = 1
MANIFEST_NAME = "pack.yaml"
BOOK_MANIFEST_NAME = "book.yaml"
DEFAULT_PACK = BUNDLED_DIRECTORY / "data" / "orchidelirium"
_SECTION_KEYS = ("documents", "decks", "boxes", "standees")
_METADATA_KEYS = ("format", "name", "language", "direction", "theme")


@dataclass
class Pack:
    """The manifest of the pack in `directory`. Its data and schemas are loaded on first use."""

    directory: SandboxedDirectory
    name: str = ""
    language: str = "en"
    direction: str = ""  # inferred from the text if empty
    theme: LocatedString = field(default_factory=lambda: LocatedString("victorian"))
    documents: dict[str, DocumentEntry] = field(default_factory=dict)
    decks: dict[str, DeckEntry] = field(default_factory=dict)
    boxes: dict[str, ComponentEntry] = field(default_factory=dict)
    standees: dict[str, ComponentEntry] = field(default_factory=dict)

    @cached_property
    def data(self) -> dict[str, Any]:
        """The content of each file in data/, by name."""
        return self._get_cached_data() if self.documents or self.decks else {}

    @cached_property
    def schemas(self) -> dict[str, Schema]:
        """The schemas in shapes.yaml, by name."""
        return cache_by_dependencies(("shapes", self.directory.root), self._read_schemas)

    def get_schema(self, name: str) -> Schema:
        """Return the schema called `name`."""
        if name not in self.schemas:
            message, hint = f"shapes.yaml has no shape “{name}”.", format_suggestion(name, self.schemas)
            raise create_input_error(message, get_location(name), hint, code="unknown-shape")
        return self.schemas[name]

    def get_document(self, name: str) -> DocumentEntry:
        """Return the manifest entry of the document called `name`."""
        if name not in self.documents:
            message, hint = f"This pack has no document “{name}”.", format_suggestion(name, self.documents)
            location = SourceLocation(str(self.directory.root / MANIFEST_NAME))
            raise create_input_error(message, location, hint, code="unknown-document")
        return self.documents[name]

    def list_data_files(self, subdirectory: str) -> list[Path]:
        """Return the data files in `subdirectory`, without editors' hidden and lock files."""
        return [
            self.directory.resolve_path(f"{subdirectory}/{name}", get_location(subdirectory))
            for name in list_directory(self.directory.root / subdirectory)
            if name.lower().endswith(DATA_SUFFIXES) and not name.startswith((".", "~"))
        ]

    def find_file(self, name: str, subdirectory: str, location: SourceLocation) -> Path:
        """Find `name`, written at `location`, in the pack's `subdirectory`, its root, or the bundled `subdirectory`."""
        key = "find", self.directory.root, self.directory.project_root, subdirectory, name
        return cache_by_dependencies(key, lambda: self._search_directories(name, subdirectory, location))

    def _search_directories(self, name: str, subdirectory: str, location: SourceLocation) -> Path:
        bundled = SandboxedDirectory(BUNDLED_DIRECTORY / subdirectory)
        for directory, candidate in (
            (self.directory, f"{subdirectory}/{name}"),
            (self.directory, name),
            (bundled, name),
        ):
            if directory.has_file(candidate):
                path = directory.resolve_path(candidate, location)
                if candidate != BOOK_MANIFEST_NAME or directory is bundled or not is_book_manifest(path):
                    return path
        return self.directory.resolve_path(name, location)

    def _get_cached_data(self) -> dict[str, Any]:
        return cache_by_dependencies(("data", self.directory.root), self._read_data_files)

    def _read_data_files(self) -> dict[str, Any]:
        diagnostics, data = DiagnosticCollector(), {}
        for path in self.list_data_files("data"):
            name = path.stem.lower().replace("-", "_").replace(" ", "_")
            if name in data:
                message = f"Two files in data/ are called “{name}”."
                diagnostics.add_error(
                    message, SourceLocation(str(path)), "Rename or remove one.", code="duplicate-name"
                )
            with diagnostics.collect_errors():
                data[name] = read_data(path)
        diagnostics.raise_errors()
        return data

    def _read_schemas(self) -> dict[str, Schema]:
        return load_schemas(self.directory.resolve_path("shapes.yaml", UNKNOWN_LOCATION), self._get_cached_data())


def is_book_manifest(path: Path) -> bool:
    """Return whether the file at `path` has a book's settings and files, as against a layout of the same name."""
    if path.name.lower() != BOOK_MANIFEST_NAME:
        return False
    return not re.search(r"""(?im)(?:^|\A\{.*)["']?(?:document|use)["']? *:""", read_text(path))


def is_pack(path: Path) -> bool:
    """Return whether `path` names a pack rather than a single file."""
    return path.is_dir() or path.name.lower() == MANIFEST_NAME or not (path.suffix or path.exists())


def open_pack(root: Path | None) -> Pack:
    """Read the manifest of the pack at `root`: a directory, a bundled pack's name, or None for the default pack."""
    directory = SandboxedDirectory(_resolve_pack_root(root or DEFAULT_PACK))
    if not directory.has_file(MANIFEST_NAME):
        message = f"This is not a pack: it has no {MANIFEST_NAME}."
        hint = f"Create one with {mark_command('new pack')}."
        raise create_input_error(message, SourceLocation(str(directory.root)), hint, code="not-a-pack")
    path = directory.resolve_path(MANIFEST_NAME, UNKNOWN_LOCATION)
    diagnostics, location = DiagnosticCollector(), SourceLocation(str(path))
    manifest = validate_keys(read_data(path), (*_METADATA_KEYS, *_SECTION_KEYS), diagnostics, location)
    documents, decks, boxes, standees = (manifest.pop(key, None) or LocatedDict() for key in _SECTION_KEYS)
    pack = _parse_metadata(directory, manifest, diagnostics, location)
    pack.boxes = parse_components(boxes, BOX_KEYS, diagnostics, location)
    pack.standees = parse_components(standees, STANDEE_KEYS, diagnostics, location)
    _validate_sections(documents, decks, bool(boxes or standees), location)
    for key, value in documents.items():
        name = LocatedString(key.strip().lower(), get_location(key, location))
        pack.documents[name] = parse_document(name, value, diagnostics)
    for key, value in decks.items():
        name = LocatedString(key.strip().lower(), get_location(key, location))
        validate_output_name(name, diagnostics)
        if name in pack.decks or any(entry.output.lower() == name for entry in pack.documents.values()):
            message = f"Another document or deck is also written to {name}.pdf."
            diagnostics.add_error(message, name.location, "Rename the deck.", code="duplicate-name")
        pack.decks[name] = parse_deck(name, value, diagnostics)
    _validate_components(pack, diagnostics)
    diagnostics.raise_errors()
    return pack


def _resolve_pack_root(path: Path) -> Path:
    root = path.parent if path.name.lower() == MANIFEST_NAME else path
    bundled_root = BUNDLED_DIRECTORY / "data" / root.name
    is_bundled_name = not root.exists() and root.parent in (Path(), Path("data")) and bundled_root.is_dir()
    return bundled_root if is_bundled_name else root


def _parse_metadata(
    directory: SandboxedDirectory, manifest: dict[str, Any], diagnostics: DiagnosticCollector, location: SourceLocation
) -> Pack:
    metadata = parse_strings(manifest, _METADATA_KEYS, diagnostics, location)
    if (version := metadata["format"]) not in ("", str(FORMAT_VERSION)):
        message = f"This pack is in format {version}, and this printkit reads format {FORMAT_VERSION}."
        raise create_input_error(message, version.location, "Upgrade printkit.", code="unsupported-format")
    pack = Pack(directory, metadata["name"] or directory.root.resolve().name, metadata["language"] or "en")
    pack.direction = metadata["direction"]
    pack.theme = metadata["theme"] or pack.theme
    return pack


def _validate_sections(documents: Any, decks: Any, has_components: bool, location: SourceLocation) -> None:
    if not isinstance(decks, LocatedDict):
        message, hint = "“decks” must contain named decks.", "Write each as “name: {from: FILE}”."
        raise create_input_error(message, get_location(decks, location), hint, code="invalid-type")
    if not isinstance(documents, LocatedDict) or not (documents or decks or has_components):
        message, hint = "The pack lists no documents.", "Add “documents:” with a name indented under it."
        raise create_input_error(message, get_location(documents, location), hint, code="missing-key")


def _validate_components(pack: Pack, diagnostics: DiagnosticCollector) -> None:
    for entry in pack.boxes.values():
        if (deck := entry.values.get("deck")) and deck.lower() not in pack.decks:
            hint = format_suggestion(deck, pack.decks)
            diagnostics.add_error(f"This pack has no deck “{deck}”.", deck.location, hint, code="unknown-name")
    for entry in pack.standees.values():
        if "from" not in entry.values:
            message, hint = f"“{entry.name}” has no “from”.", "Name a spreadsheet, or a directory of images."
            diagnostics.add_error(message, entry.name.location, hint, code="missing-key")
