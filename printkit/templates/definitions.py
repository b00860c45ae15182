"""Loads layout and theme files with their `use` imports. A theme is a layout file without a document."""

import os
import pickle
import sys
from collections.abc import Mapping
from copy import copy
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from printkit.config.editions import EDITIONS
from printkit.config.manifest_entries import validate_keys
from printkit.config.pack import Pack
from printkit.core.converters import Converter
from printkit.core.diagnostics import (
    Diagnostic,
    DiagnosticCollector,
    InputError,
    SourceLocation,
    create_input_error,
    format_suggestion,
)
from printkit.core.located import LocatedDict, LocatedString, get_location
from printkit.formats.data_files import read_data
from printkit.formats.suffixes import YAML_SUFFIXES
from printkit.runtime.dependencies import cache_by_dependencies
from printkit.runtime.disk_cache import cache_on_disk
from printkit.runtime.files import BUNDLED_DIRECTORY, SandboxedDirectory, list_directory, read_bytes
from printkit.templates.syntax import LayoutSyntax

_TABLE_KEYS = ("parts", "styles", "colours", "fonts", "icons", "marks", "words")
_FILE_KEYS = ("use", "fallback", "editions", *_TABLE_KEYS)


@dataclass
class LayoutDefinitions:
    """The merged definitions of a layout, its theme and their imports, for one `edition` of a `pack`."""

    syntax: LayoutSyntax
    pack: Pack
    edition: str
    document: LocatedDict | None = None
    parts: dict[str, Any] = field(default_factory=dict)
    styles: dict[str, dict[str, Any]] = field(default_factory=dict)
    colours: dict[str, Any] = field(default_factory=dict)
    fonts: dict[str, Any] = field(default_factory=dict)
    icons: dict[str, Any] = field(default_factory=dict)
    marks: dict[str, Any] = field(default_factory=dict)
    words: dict[str, Any] = field(default_factory=dict)
    fallback: list[Any] = field(default_factory=list)
    _included_paths: set[Path] = field(default_factory=set)

    def copy_for_pack(self, pack: Pack) -> LayoutDefinitions:
        """Return a copy that belongs to `pack`, and can be changed without affecting these definitions."""
        tables = {key: copy(getattr(self, key)) for key in (*_TABLE_KEYS, "fallback", "_included_paths")}
        tables["styles"] = {name: dict(style) for name, style in self.styles.items()}
        return replace(self, pack=pack, **tables)

    def include_file(self, name: str, diagnostics: DiagnosticCollector, prefix: str = "") -> None:
        """Merge the file `name`, once, with errors in `diagnostics`. A name without a suffix gets `prefix`."""
        file_name = name if name.lower().endswith(YAML_SUFFIXES) else f"{prefix}{name.lower()}.yaml"
        path = self.pack.find_file(file_name, "layouts", get_location(name))
        if path not in self._included_paths:
            self._included_paths.add(path)
            source = cache_by_dependencies(("layout", path), lambda: _read_layout_file(path))
            self.merge_definitions(source, diagnostics, SourceLocation(str(path)))

    def merge_definitions(self, source: Any, diagnostics: DiagnosticCollector, location: SourceLocation) -> None:
        """Override the definitions with those in `source`, parsed from `location`. Errors go to `diagnostics`."""
        document_keys = ("document", "let", *self.syntax.converters_by_kind["document"])
        sections = validate_keys(source, (*_FILE_KEYS, *document_keys), diagnostics, location)
        for name in parse_name_list(sections.get("use")):
            self.include_file(name, diagnostics)
        self.fallback[:0] = parse_name_list(sections.get("fallback"))
        for key in _TABLE_KEYS:
            self._merge_table(key, sections.get(key) or {}, diagnostics, location)
        editions = validate_keys(sections.get("editions"), tuple(EDITIONS), diagnostics, location)
        if overrides := editions.get(self.edition):
            self.merge_definitions(overrides, diagnostics, location)
        if "document" in sections:
            self.document = LocatedDict({key: value for key, value in sections.items() if key in document_keys})
            self.document.location = location

    def _merge_table(self, key: str, entries: Any, diagnostics: DiagnosticCollector, location: SourceLocation) -> None:
        if not isinstance(entries, dict):
            message = f"“{key}” must contain “name: value” pairs."
            raise create_input_error(message, get_location(entries, location), code="invalid-type")
        for name, entry in entries.items():
            if key == "styles":
                self._merge_style(name.lower(), entry, diagnostics, get_location(name, location))
            elif key in ("parts", "fonts") or isinstance(entry, str):
                self._get_table(key)[name if key == "marks" else name.lower()] = entry
            else:
                diagnostics.add_error(
                    f"“{name}” must be plain text.", get_location(name, location), code="invalid-type"
                )

    def _get_table(self, key: str) -> dict[str, Any]:
        tables = {"parts": self.parts, "colours": self.colours, "fonts": self.fonts, "icons": self.icons}
        return (tables | {"marks": self.marks, "words": self.words})[key]

    def _merge_style(self, name: str, source: Any, diagnostics: DiagnosticCollector, location: SourceLocation) -> None:
        converters = self.syntax.style_converters
        options = validate_keys(source, ("like", *converters), diagnostics, location)
        style = self.styles.setdefault(name, {})
        if base_name := str(options.pop("like", "")).lower():
            if base_name not in self.styles:
                message = f"“like” names the style “{base_name}”, which is not defined before this one."
                hint = format_suggestion(base_name, self.styles)
                diagnostics.add_error(message, location, hint, code="unknown-style")
            style.update(self.styles.get(base_name, {}))
        for option, value in options.items():
            with diagnostics.collect_errors():
                style[sys.intern(option)] = convert_option(option, value, get_location(value, location), converters)


def _read_layout_file(path: Path) -> Any:
    """Every command reads some of the bundled files, so those are kept on disk, parsed."""
    if not path.is_relative_to(BUNDLED_DIRECTORY / "layouts"):
        return read_data(path)
    key = os.fsencode(path) + read_bytes(path)
    return pickle.loads(cache_on_disk("layouts", key, lambda: pickle.dumps(read_data(path))))


def convert_option(option: str, value: Any, location: SourceLocation, converters: Mapping[str, Converter]) -> Any:
    """Return `value`, written at `location`, converted by the entry for `option` in `converters`."""
    converted = converters[option](value, location)
    # Names of colours, fonts and styles are resolved later, and an error in one still needs its location.
    return LocatedString(converted, location) if isinstance(converted, str) else converted


def parse_name_list(value: Any) -> list[LocatedString]:
    """Return `value`, which is empty, one name or a list of names, as a list."""
    names = value if isinstance(value, list) else [value] if value else []
    if not all(isinstance(name, str) for name in names):
        message = "This value must be a name, or a list of names."
        raise create_input_error(message, get_location(value), code="invalid-type")
    return names


def load_definitions(
    syntax: LayoutSyntax, pack: Pack, theme: str, layout: str, edition: str, diagnostics: DiagnosticCollector
) -> LayoutDefinitions:
    """Merge the base theme, the translations, `theme` and `layout` of `pack` for `edition`.

    The files are validated against `syntax`, and errors go to `diagnostics`.
    """

    def merge_files() -> tuple[LayoutDefinitions, list[Diagnostic]]:
        collector = DiagnosticCollector()
        try:
            merged = _merge_files(LayoutDefinitions(syntax, pack, edition), theme, layout, collector)
        except InputError:
            diagnostics.extend(collector.diagnostics)
            raise
        return merged, collector.diagnostics

    roots = pack.directory.root, pack.directory.project_root
    key = "definitions", id(syntax), roots, pack.language, theme, layout, edition
    definitions, own_diagnostics = cache_by_dependencies(key, merge_files)
    diagnostics.extend(own_diagnostics)
    return definitions.copy_for_pack(pack)


def _merge_files(
    definitions: LayoutDefinitions, theme: str, layout: str, diagnostics: DiagnosticCollector
) -> LayoutDefinitions:
    pack = definitions.pack
    definitions.include_file("base", diagnostics, "themes/")
    translations = f"words/{pack.language.lower().replace('_', '-').partition('-')[0]}.yaml"
    bundled_layouts = SandboxedDirectory(BUNDLED_DIRECTORY / "layouts")
    if pack.directory.has_file(f"layouts/{translations}") or bundled_layouts.has_file(translations):
        definitions.include_file(translations, diagnostics)
    _validate_theme_name(pack, theme)
    definitions.include_file(theme, diagnostics, "themes/")
    definitions.include_file(layout, diagnostics)
    if definitions.document is None:
        message = f"The layout “{layout}” has no “document:” with a list of pages."
        raise create_input_error(message, get_location(layout), code="missing-key")
    return definitions


def _validate_theme_name(pack: Pack, theme: str) -> None:
    if theme.lower().endswith(YAML_SUFFIXES):
        return
    root = pack.directory.root
    directories = (BUNDLED_DIRECTORY / "layouts" / "themes", root / "layouts" / "themes", root / "themes")
    file_names = (name for directory in directories for name in list_directory(directory))
    names = [Path(name).stem.lower() for name in file_names if name.endswith(".yaml")]
    if theme.lower() not in names:
        suggestion = format_suggestion(theme, [name for name in names if name != "base"])
        hint = f"{suggestion} Or name a .yaml file of your own."
        raise create_input_error(f"There is no theme “{theme}”.", get_location(theme), hint, code="unknown-theme")
