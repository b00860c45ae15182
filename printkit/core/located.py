"""Strings, dicts and lists that carry their source location.

Scalars stay as typed (`no`, `010` and `1:30` are strings) until a schema or an option converts them.
"""

from pathlib import Path
from typing import Any, Self

from printkit.core.diagnostics import UNKNOWN_LOCATION, SourceLocation

_MAX_FIELD_PATH_LENGTH = 200  # every value stores its path, so a huge key must not be copied into each


class LocatedString(str):
    """A string and the `location` where it was written."""

    __slots__ = ("location",)  # halves the memory of a large file
    location: SourceLocation

    def __new__(cls, text: str, location: SourceLocation = UNKNOWN_LOCATION) -> Self:
        self = super().__new__(cls, text)
        self.location = location
        return self


class BlankValue(LocatedString):
    """An omitted value, to be filled in by hand. `location.field` is its path, and `help` is its prompt."""

    help: str = ""


class ImageReference(LocatedString):
    """An image's file name as typed, and the resolved `path`."""

    path: Path


class LocatedDict(dict[str, Any]):
    """A dict with a `location`. Its keys are located too, so that an error can point at a misspelled one."""

    location: SourceLocation = UNKNOWN_LOCATION


class LinkedRecord(LocatedDict):
    """A record read from the file that another record names. `file_name` is that name as typed."""

    file_name: str = ""


class LocatedList(list[Any]):
    """A list with a `location`."""

    location: SourceLocation = UNKNOWN_LOCATION


def get_location(value: object, default: SourceLocation = UNKNOWN_LOCATION) -> SourceLocation:
    """Return the location of `value`, or `default` if it has none."""
    if isinstance(value, (LocatedString, LocatedDict, LocatedList)) and value.location != UNKNOWN_LOCATION:
        return value.location
    return default


def create_image_reference(name: str, path: Path) -> ImageReference:
    """Return `name`, with its location, as a reference to the image at `path`."""
    reference = ImageReference(name, get_location(name))
    reference.path = path
    return reference


def normalize_key(name: str) -> str:
    """Return `name` case-folded, without spaces, hyphens or underscores."""
    return "".join(name.casefold().replace("_", " ").replace("-", " ").split())


def join_field_path(field: str, key: object) -> str:
    """Return the dotted path `field` extended by `key`. A list index is shown 1-based."""
    segment = key + 1 if isinstance(key, int) else key
    return (f"{field}.{segment}" if field else str(segment))[-_MAX_FIELD_PATH_LENGTH:]
