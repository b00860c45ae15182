"""Validates a book's settings, from its front matter or its book.yaml."""

import re
from collections.abc import Callable, Mapping
from typing import Any

from printkit.core.converters import convert_boolean, convert_length
from printkit.core.diagnostics import DiagnosticCollector, InputError, create_input_error
from printkit.core.located import ImageReference, LocatedString, create_image_reference, get_location
from printkit.formats.markdown.front_matter import BOOK_SETTINGS
from printkit.formats.markdown.project_files import ProjectFiles
from printkit.pipeline.options import parse_direction

MIN_TEXT_SIZE, MAX_TEXT_SIZE = 7, 72  # points

_IMAGE_SETTINGS = ("cover", "back-cover", "cover-spread", "background")
_STRUCTURED_SETTINGS = ("font", "title-font", "fallback", "words", "contents", "dialect")
_NOTE_PROPERTIES = (
    *_IMAGE_SETTINGS,
    "size",
    "language",
    "direction",
)  # a note about a creature uses these for its own data
_LANGUAGE_TAG = re.compile(r"[a-z]{2,3}([-_][a-z0-9]{2,8})*", re.IGNORECASE)
_WIKILINK = re.compile(r"!?\[\[([^\[\]|]+)[^\[\]]*\]\]")
_REFERENCE_FONT_SIZE = 10  # for a size given in em or %


def validate_settings(
    values: Mapping[str, Any], files: ProjectFiles, diagnostics: DiagnosticCollector, *, is_note: bool
) -> dict[str, Any]:
    """Return every setting, from `values` or else empty, with images found in `files`. Errors go to `diagnostics`.

    If the source `is_note`, a property that only shares its name with a setting is ignored with a warning.
    """
    settings: dict[str, Any] = dict.fromkeys(BOOK_SETTINGS, "")
    for name, value in values.items():
        try:
            settings[name] = _validate_setting(name, value, files)
        except InputError as error:
            if is_note and name in _NOTE_PROPERTIES:
                message = f"{error.diagnostics[0].message} The property “{name}” is ignored."
                diagnostics.add_warning(message, get_location(value), code="ignored-setting")
            else:
                diagnostics.extend(error.diagnostics)
    return settings


def _validate_setting(name: str, value: Any, files: ProjectFiles) -> Any:
    location = get_location(value)
    if name in _STRUCTURED_SETTINGS or isinstance(value, ImageReference) or value == "":
        return value
    if name == "author" and isinstance(value, list):
        authors = [author.get("name") if isinstance(author, dict) else author for author in value]  # Pandoc allows both
        if all(isinstance(author, str) for author in authors):
            return LocatedString(", ".join(map(str, authors)), location)
    if not isinstance(value, str):
        raise create_input_error(f"“{name}” must be plain text.", location, code="invalid-type")
    if name in _IMAGE_SETTINGS:
        return _resolve_image(value, files)
    if validate := _VALIDATORS.get(name):
        validate(value)
    return value


def _resolve_image(name: str, files: ProjectFiles) -> ImageReference:
    wikilink = _WIKILINK.fullmatch(name.strip())
    path = files.resolve_name(wikilink[1] if wikilink else name, get_location(name), search_project=bool(wikilink))
    return create_image_reference(name, path)


def _validate_language(tag: str) -> None:
    if not _LANGUAGE_TAG.fullmatch(tag):
        message, hint = f"“{tag}” is not a language code.", "Write one such as en, en-US or de."
        raise create_input_error(message, get_location(tag), hint, code="invalid-value")


def _validate_text_size(size: str) -> None:
    points = convert_length(size, get_location(size)).resolve(_REFERENCE_FONT_SIZE, _REFERENCE_FONT_SIZE)
    if not MIN_TEXT_SIZE <= points <= MAX_TEXT_SIZE:
        message, hint = (
            f"“{size}” is not a size for the text.",
            f"Write one from {MIN_TEXT_SIZE}pt to {MAX_TEXT_SIZE}pt.",
        )
        raise create_input_error(message, get_location(size), hint, code="invalid-value")


_VALIDATORS: Mapping[str, Callable[[str], object]] = frozendict(
    {
        "language": _validate_language,
        "direction": lambda text: parse_direction(text, get_location(text)),
        "size": _validate_text_size,
        "page-references": lambda text: convert_boolean(text, get_location(text)),
    }
)
