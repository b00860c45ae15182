"""Copies small pages into their sheet side's content stream, where the shapes that they share compress to little."""

from collections import Counter
from collections.abc import Sequence
from typing import Any

from printkit.formats.pdf_objects import evict_object, get_entry
from printkit.imposition.placement.source import SourcePage
from printkit.imposition.planning.plan import SheetSide
from printkit.pdf.streaming_writer import StreamingPdfWriter

type SideResources = dict[bytes, dict[bytes, bytes]]  # by category, then by name


class PageInliner:
    """Inlines the pages that occur once in `sides`, with their resources copied to `writer`."""

    def __init__(self, writer: StreamingPdfWriter, sides: Sequence[SheetSide]) -> None:
        self._writer = writer
        self._use_counts = Counter(placement.page_index for side in sides for placement in side.placements)
        # By the id() of a resource dictionary. The value holds the dictionary, so that its id() is not reused.
        self._resources: dict[int, tuple[Any, SideResources]] = {}

    def inline_page(self, page_index: int | None, page: SourcePage, resources: SideResources) -> bytes | None:
        """Return the content of `page` at `page_index` and extend `resources`, or return None if it needs a form."""
        if self._use_counts[page_index] != 1 or "/Annots" in page.dictionary or "/Group" in page.dictionary:
            return None
        page_resources = self._copy_resources(get_entry(page.dictionary, "/Resources"))
        for category, entries in page_resources.items():
            if any(resources.get(category, {}).get(name, value) != value for name, value in entries.items()):
                return None
        for category, entries in page_resources.items():
            resources.setdefault(category, {}).update(entries)
        content: bytes = get_entry(page.dictionary, "/Contents").get_data()
        evict_object(dict.get(page.dictionary, "/Contents"))
        return b"\n" + content

    def _copy_resources(self, dictionary: Any) -> SideResources:
        if id(dictionary) not in self._resources:
            serialize = self._writer.serialize_object
            copied = {
                serialize(category): {serialize(name): serialize(value) for name, value in dict.items(entries)}
                for category, entries in dict.items(dictionary)
            }
            self._writer.flush_copies()
            self._resources[id(dictionary)] = dictionary, copied
        _, copied = self._resources[id(dictionary)]
        return copied


def encode_resources(resources: SideResources) -> bytes:
    """Return the entries of a resource dictionary with `resources`."""
    return b"".join(
        b"%b<<%b>>" % (category, b"".join(b"%b %b" % entry for entry in entries.items()))
        for category, entries in resources.items()
    )
