"""Tolerant access to the objects of a PDF that pypdf has opened."""

from collections.abc import Iterator
from typing import Any

from pypdf.generic import IndirectObject, NullObject, StreamObject

from printkit.core.geometry import Rect

_MAX_ANCESTOR_COUNT = 64  # the /Parent chain of a damaged file may be cyclic


def resolve_object(value: Any) -> Any:
    """Return `value`, or its target if it is an indirect reference. A null object becomes None."""
    if type(value) is IndirectObject:
        value = value.get_object()
    return None if type(value) is NullObject else value


def get_entry(dictionary: Any, key: str, default: Any = None) -> Any:
    """Return the resolved value of `key`, or `default` if it is absent or null, or `dictionary` is of another type."""
    value = resolve_object(dict.get(dictionary, key)) if isinstance(dictionary, dict) else None
    return default if value is None else value


def iter_ancestors(dictionary: Any) -> Iterator[Any]:
    """Yield `dictionary`, and then each /Parent in turn."""
    for _ in range(_MAX_ANCESTOR_COUNT):
        if not isinstance(dictionary, dict):
            return
        yield dictionary
        dictionary = get_entry(dictionary, "/Parent")


def get_inherited_entry(field: Any, key: str, default: Any = None) -> Any:
    """Return the value of `key` in `field` or its nearest ancestor that has it, or else `default`."""
    return next((value for node in iter_ancestors(field) if (value := get_entry(node, key)) is not None), default)


def get_flag(dictionary: Any, key: str) -> bool:
    """Return whether `key` in `dictionary` is the boolean true."""
    return bool(get_entry(dictionary, key) == True)  # noqa: E712 (pypdf's false object is truthy)


def get_numbers(dictionary: Any, key: str) -> list[float]:
    """Return the array at `key` in `dictionary` as floats, or an empty list if it is not an array."""
    return resolve_numbers(get_entry(dictionary, key))


def resolve_numbers(array: Any) -> list[float]:
    """Return the items of `array` as floats, with null as 0, or an empty list if it is not an array."""
    return [float(resolve_object(item) or 0) for item in array] if isinstance(array, list) else []


def get_rect(dictionary: Any, key: str) -> Rect | None:
    """Return the normalized rectangle at `key` in `dictionary`, or None if it has fewer than four numbers."""
    corners = get_numbers(dictionary, key)
    return Rect.from_corners(*corners[:4]) if len(corners) >= 4 else None


def get_encoded_data(stream: StreamObject) -> bytes:
    """Return the data of `stream` with its filters still applied."""
    return stream._data


def evict_object(reference: Any) -> None:
    """Remove the target of `reference` from its reader's cache, so that memory does not grow with the file."""
    if type(reference) is IndirectObject:
        reference.pdf.resolved_objects.pop((reference.generation, reference.idnum), None)
