"""Caches a document's layout results, so that a rebuild lays out only what changed."""

from collections.abc import Hashable, Sequence
from typing import Any, NamedTuple

from printkit.core.content import Element
from printkit.runtime.session import BoundedCache, cache_in_session

_MAX_ENTRIES = 40_000  # two passes over the largest document
_MAX_CACHES = 24  # three for each document


class _CacheEntry[Result](NamedTuple):
    layout_inputs: object
    elements: Sequence[Element]
    result: Result


class LayoutCache[Result]:
    """Layout results, each valid while the elements and other inputs that produced it are unchanged."""

    def __init__(self) -> None:
        self._entries = BoundedCache[_CacheEntry[Result]](_MAX_ENTRIES)

    def get_result(self, key: Hashable, layout_inputs: object, elements: Sequence[Element]) -> Result | None:
        """Return the result cached under `key`, or None if `layout_inputs` or `elements` changed."""
        entry = self._entries.get_value(key)
        if entry is None or entry.layout_inputs != layout_inputs:
            return None
        return entry.result if _is_structurally_equal(entry.elements, elements) else None

    def store_result(self, key: Hashable, layout_inputs: object, elements: Sequence[Element], result: Result) -> None:
        """Cache `result`, the layout of `elements` with `layout_inputs`, under `key`."""
        self._entries.set_value(key, _CacheEntry(layout_inputs, elements, result))


@cache_in_session(max_entries=_MAX_CACHES)
def get_layout_cache(document_key: Hashable, name: str) -> LayoutCache[Any]:
    """Return the session's cache called `name` for the document that `document_key` identifies."""
    return LayoutCache()


def _is_structurally_equal(old: Any, new: Any) -> bool:
    if type(old) is Element:
        return (
            type(new) is Element
            and (old.kind, old.location, old.spans) == (new.kind, new.location, new.spans)
            and (old.options == new.options or _is_structurally_equal(old.options, new.options))
            and (old.children == new.children or _is_structurally_equal(old.children, new.children))
        )
    if old == new:  # elements compare by identity, so a container of them needs the checks below
        return True
    if isinstance(old, dict) and isinstance(new, dict):
        return list(old) == list(new) and all(map(_is_structurally_equal, old.values(), new.values(), strict=True))
    if isinstance(old, list) and isinstance(new, list):
        return len(old) == len(new) and all(map(_is_structurally_equal, old, new, strict=True))
    return False
