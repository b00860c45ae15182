"""Keeps laid-out chapters in the disk cache."""

from collections.abc import Hashable
from dataclasses import replace
from typing import NamedTuple

from printkit.layout.pagination.sections import SectionResult
from printkit.runtime.disk_cache import ResultStore
from printkit.runtime.fingerprints import Fingerprint, compute_fingerprint


class ChapterKey(NamedTuple):
    """The `fingerprint` of a chapter's element, and its `position` in the document and among the passes."""

    fingerprint: Fingerprint
    position: Hashable


class ChapterStore:
    """The chapters on disk that were laid out with `layout_inputs`. A painted one is valid at any line number."""

    def __init__(self, layout_inputs: object) -> None:
        self._inputs_digest = compute_fingerprint(layout_inputs).digest
        self._results = ResultStore("chapters")

    def read_chapter(self, key: ChapterKey) -> SectionResult | None:
        """Return what was stored under a key like `key`, with the locations of `key`."""
        digest, locations = key.fingerprint
        if not (entry := self._results.read_result((self._inputs_digest, digest, key.position))):
            return None
        (pages, anchors, references, referenced_ids, item_locations), files = entry
        if item_locations not in (None, locations):
            return None
        references.referenced_ids = {(name, locations[index]): None for name, index in referenced_ids}
        return SectionResult(pages, anchors, references, [], files)

    def write_chapter(self, key: ChapterKey, result: SectionResult) -> None:
        """Store `result` under `key`, unless it has locations that could not be restored."""
        digest, locations = key.fingerprint
        indexes = {location: index for index, location in enumerate(locations)}
        referenced_ids = [(name, indexes.get(location)) for name, location in result.references.referenced_ids]
        item_locations = locations if any(page.items for page in result.pages) else None
        if not (result.diagnostics or any(index is None for _, index in referenced_ids)):
            references = replace(result.references, referenced_ids={})
            stored = result.pages, result.anchors, references, referenced_ids, item_locations
            self._results.write_result((self._inputs_digest, digest, key.position), stored, result.files)
