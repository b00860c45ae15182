"""Merges the optional content groups (layers) of the source PDFs."""

from collections.abc import Sequence

from printkit.formats.pdf_objects import get_entry
from printkit.imposition.placement.source import SourcePdf, translate_pdf_errors
from printkit.pdf.streaming_writer import StreamingPdfWriter, encode_array


def merge_optional_content(writer: StreamingPdfWriter, sources: Sequence[SourcePdf]) -> bytes:
    """Copy the layers of `sources` to `writer`, and return the catalog entry that preserves their visibility."""
    groups: list[bytes] = []
    configuration: dict[str, list[bytes]] = {"/OFF": [], "/AS": [], "/Order": []}
    for source in sources:
        with translate_pdf_errors(source.name):
            properties = get_entry(source.catalog, "/OCProperties")
            defaults = get_entry(properties, "/D")
            source_groups = list(map(writer.serialize_object, get_entry(properties, "/OCGs", [])))
            groups += source_groups
            for key, items in configuration.items():
                items.extend(map(writer.serialize_object, get_entry(defaults, key, [])))
            if get_entry(defaults, "/BaseState") == "/OFF":
                visible_groups = set(map(writer.serialize_object, get_entry(defaults, "/ON", [])))
                configuration["/OFF"] += [group for group in source_groups if group not in visible_groups]
            writer.flush_copies()
    if not groups:
        return b""
    entries = b"".join(key.encode() + encode_array(items) for key, items in configuration.items())
    return b"/OCProperties<</OCGs%b/D<<%b>>>>" % (encode_array(groups), entries)
