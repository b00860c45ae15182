"""Reads the entries of annotation and form field dictionaries."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from pypdf.generic import StreamObject

from printkit.core.geometry import Rect
from printkit.formats.pdf_objects import get_entry, get_inherited_entry, resolve_object

TEXT_FIELD_TYPES = ("/Tx", "/Ch")
_HIDDEN_FLAG, _PRINT_FLAG = 2, 4


class AnnotationAppearance(NamedTuple):
    """An appearance stream, and the rectangle of the page that it is mapped onto."""

    stream: StreamObject | None
    target: Rect | None


def iter_printable_annotations(page_dictionary: Any) -> Iterator[Any]:
    """Yield the annotations of `page_dictionary` that a viewer prints."""
    for annotation in map(resolve_object, get_entry(page_dictionary, "/Annots", [])):
        flags = int(get_entry(annotation, "/F", 0))
        if flags & _PRINT_FLAG and not flags & _HIDDEN_FLAG and get_entry(annotation, "/Subtype") != "/Popup":
            yield annotation


def get_appearance_stream(annotation: Any) -> StreamObject | None:
    """Return the normal appearance of `annotation` in its current state, or None if it has none."""
    normal = get_entry(get_entry(annotation, "/AP"), "/N")
    if not isinstance(normal, StreamObject):
        state = get_entry(annotation, "/AS") or str(get_inherited_entry(annotation, "/V", "/Off"))
        normal = get_entry(normal, state)
    return normal if isinstance(normal, StreamObject) else None
