"""Resolves the image names in a table's cells."""

import re
from contextlib import suppress
from functools import cached_property
from pathlib import Path

from printkit.cards.table import CardColumn, is_image_filename
from printkit.core.diagnostics import InputError, SourceLocation, create_input_error
from printkit.core.located import ImageReference, LocatedString, create_image_reference, normalize_key
from printkit.runtime.files import SandboxedDirectory, list_directory

_IMAGE_SUBDIRECTORIES = ("art", "images", "icons")
_MAX_SAMPLED_CELLS = 30


def create_file_reference(path: Path) -> ImageReference:
    """Return a reference to the image file `path`, located at that file."""
    return create_image_reference(LocatedString(path.name, SourceLocation(str(path))), path)


class CardImageResolver:
    """Finds images in `directory`, first under `start`. A name may omit its suffix and a standard subdirectory."""

    def __init__(self, directory: SandboxedDirectory, start: str = "") -> None:
        self.directory = directory
        self._start = start
        subdirectories = (f"{start or '.'}/{name}" for name in _IMAGE_SUBDIRECTORIES)
        self._search_directories = list(dict.fromkeys([start, *subdirectories, "", *_IMAGE_SUBDIRECTORIES]))
        self._resolved_paths: dict[str, Path] = {}

    @cached_property
    def _file_names_by_stem(self) -> dict[str, str]:
        names = [name for start in self._search_directories for name in list_directory(self.directory.root / start)]
        return {normalize_key(Path(name).stem): name for name in reversed(names) if is_image_filename(name)}

    def resolve_image(self, cell: LocatedString) -> ImageReference:
        """Return the image that `cell` names, or raise InputError."""
        if isinstance(cell, ImageReference):
            return cell
        name = cell if is_image_filename(cell) else self._file_names_by_stem.get(normalize_key(cell))
        if name is None:
            hint = f"Put {cell[:40]}.png, .jpg or .svg in {(self.directory.root / self._start).absolute()}."
            raise create_input_error(f"There is no image “{cell[:40]}”.", cell.location, hint, code="missing-file")
        if name not in self._resolved_paths:
            self._resolved_paths[name] = self._resolve_path(name, cell.location)
        return create_image_reference(cell, self._resolved_paths[name])

    def _resolve_path(self, name: str, location: SourceLocation) -> Path:
        for start in (self._start, "") if re.search(r"[/\\]", name) else self._search_directories:
            with suppress(InputError):
                return self.directory.resolve_path(name, location, start)
        return self.directory.resolve_path(name, location, self._start)

    def has_any_image(self, column: CardColumn) -> bool:
        """Return whether any of a sample of the cells of `column` names an existing image."""
        names = list(dict.fromkeys(column.values))
        for cell in names[:: len(names) // _MAX_SAMPLED_CELLS + 1]:
            with suppress(InputError):
                return bool(self.resolve_image(cell))
        return False
