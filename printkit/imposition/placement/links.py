"""Remaps links and bookmarks onto imposed sides, for PDFs that are read on a screen."""

from collections.abc import Sequence
from typing import Any

from pypdf.generic import IndirectObject

from printkit.core.geometry import Matrix, map_rect, transform_point
from printkit.formats.pdf_objects import get_entry, get_rect, resolve_numbers, resolve_object
from printkit.imposition.placement.source import SourcePage
from printkit.imposition.placement.structure import StructureCopier
from printkit.imposition.planning.plan import SheetSide
from printkit.pdf.streaming_writer import StreamingPdfWriter, encode_array, encode_numbers

_LINK_KEYS = ("/Type", "/Subtype", "/A", "/Dest", "/Contents")


class LinkRemapper:
    """Remaps the links of `pages`, which have one source and are each placed once on `sides`."""

    def __init__(
        self,
        writer: StreamingPdfWriter,
        pages: Sequence[SourcePage],
        sides: Sequence[SheetSide],
        side_references: list[bytes],
    ) -> None:
        self._writer = writer
        self._pages = pages
        self._targets: dict[int, tuple[bytes, Matrix]] = {}  # by the object number of the source page
        for side, reference in zip(sides, side_references, strict=True):
            for placement in side.placements:
                if placement.page_index is not None:
                    page = pages[placement.page_index]
                    matrix = map_rect(page.trim_box, placement.box, page.rotation + placement.rotation)
                    self._targets[page.dictionary.indirect_reference.idnum] = reference, matrix
        writer.remap_destination = self._remap_destination

    def write_links(self, side: SheetSide, structure: StructureCopier | None) -> bytes:
        """Write the links on `side`, tagged in any `structure`, and return its /Annots entry, which may be empty."""
        links = []
        for page in (self._pages[item.page_index] for item in side.placements if item.page_index is not None):
            _, matrix = self._targets[page.dictionary.indirect_reference.idnum]
            for link in map(resolve_object, get_entry(page.dictionary, "/Annots", [])):
                if get_entry(link, "/Subtype") == "/Link" and (rect := get_rect(link, "/Rect")):
                    entries = self._writer.serialize_entries(link, _LINK_KEYS)
                    entries += b"/Border[0 0 0]/Rect[%b]" % encode_numbers(*rect.transform(matrix))
                    links.append(reference := self._writer.reserve_reference())
                    if structure:
                        entries += structure.add_link(link.indirect_reference.idnum, reference)
                    self._writer.add_object(b"<<%b>>" % entries, reference)
        return b"/Annots" + encode_array(links) if links else b""

    def serialize_catalog_entries(self) -> bytes:
        """Return the catalog entries for the bookmarks and the named destinations."""
        catalog = self._pages[0].source.catalog
        names = self._writer.serialize_entries(get_entry(catalog, "/Names", {}), ["/Dests"])
        return self._writer.serialize_entries(catalog, ["/Outlines", "/Dests", "/PageMode"]) + b"/Names<<%b>>" % names

    def _remap_destination(self, array: Any) -> bytes | None:
        if len(array) < 2 or type(array[0]) is not IndirectObject or array[0].idnum not in self._targets:
            return None
        page_reference, view_type, *arguments = array
        side_reference, matrix = self._targets[page_reference.idnum]
        if view_type == "/XYZ" and len(arguments) >= 2 and resolve_object(arguments[1]) is not None:
            position = transform_point(matrix, *resolve_numbers(arguments[:2]))
            return b"[%b/XYZ %b null]" % (side_reference, encode_numbers(*position))
        return b"[%b/Fit]" % side_reference
