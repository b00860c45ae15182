"""Writes a PDF one object at a time, copying pypdf objects on demand.

pypdf's own writer holds the whole file in memory and writes no object streams, so its output can exceed its input.
"""

import zlib
from collections.abc import Callable, Iterable
from hashlib import md5
from io import BytesIO
from typing import Any, BinaryIO, NamedTuple

from pypdf.generic import IndirectObject, NameObject, NumberObject, StreamObject

from printkit.formats.pdf_objects import evict_object, get_encoded_data
from printkit.pdf.syntax import format_numbers

_OBJECTS_PER_STREAM = 200
_HASHED_PREFIX_LENGTH = 4096  # of each write: enough for a distinct file ID, without hashing whole images
_FLATE_FILTER = b"/Filter/FlateDecode"
# /Length is rewritten. The others are editors' private data and references to the structure tree, which do not print.
_OMITTED_KEYS = frozenset({"/Length", "/PieceInfo", "/StructParent", "/StructParents", "/SE"})
_DOCUMENT_STRUCTURE_TYPES = ("/Page", "/Pages", "/Catalog")
_XREF_FREE, _XREF_UNCOMPRESSED, _XREF_COMPRESSED = 0, 1, 2


def encode_numbers(*values: float) -> bytes:
    """Return `values` in PDF syntax, to six decimal places, separated by spaces."""
    return format_numbers(values, precision=6).encode()


def encode_array(items: Iterable[bytes]) -> bytes:
    """Return the PDF array of the serialized `items`."""
    return b"[%b]" % b" ".join(items)


class _XrefEntry(NamedTuple):
    entry_type: int
    position: int  # a byte offset, or the number of the containing object stream
    stream_index: int  # within the object stream, or else the generation number


class StreamingPdfWriter:
    """Takes objects as PDF syntax, and returns for each an indirect reference such as b"7 0 R"."""

    def __init__(self, stream: BinaryIO, version: str) -> None:
        self._stream = stream
        self._offset = 0
        self._digest = md5(usedforsecurity=False)
        self._xref = [_XrefEntry(_XREF_FREE, 0, 65535)]  # by object number
        self._buffered_objects: list[tuple[int, bytes]] = []
        self._copied_references: dict[tuple[int, int], bytes] = {}
        self._pending_copies: list[tuple[bytes, IndirectObject]] = []
        self._readers: set[Any] = set()  # keeps the readers alive, since _copied_references is keyed by their id()
        self._references_by_body: dict[bytes, bytes] = {}
        self._serialized_names: dict[str, bytes] = {}
        # Returns the replacement for an array that is a destination, or None for any other array.
        self.remap_destination: Callable[[Any], bytes | None] | None = None
        self._write(b"%%PDF-%b\n%%\xe2\xe3\xcf\xd3\n" % version.encode())

    def reserve_reference(self) -> bytes:
        """Allocate an object number, and return its reference."""
        self._xref.append(_XrefEntry(_XREF_FREE, 0, 0))
        return b"%d 0 R" % (len(self._xref) - 1)

    def add_object(self, body: bytes, reference: bytes | None = None) -> bytes:
        """Add the non-stream object `body`, under `reference` if one was reserved, and return its reference."""
        reference = reference or self.reserve_reference()
        self._buffered_objects.append((_parse_object_number(reference), body))
        if len(self._buffered_objects) == _OBJECTS_PER_STREAM:
            self._write_object_stream()
        return reference

    def intern_object(self, body: bytes) -> bytes:
        """Return the reference of an object equal to `body`, adding it on first use."""
        if body not in self._references_by_body:
            self._references_by_body[body] = self.add_object(body)
        return self._references_by_body[body]

    def add_stream(self, entries: bytes, data: bytes, reference: bytes | None = None) -> bytes:
        """Add a stream with the dictionary `entries` and the encoded `data`, under `reference` if one was reserved."""
        reference = reference or self.reserve_reference()
        number = _parse_object_number(reference)
        self._xref[number] = _XrefEntry(_XREF_UNCOMPRESSED, self._offset, 0)
        self._write(b"%d 0 obj\n<<%b/Length %d>>stream\n" % (number, entries, len(data)))
        self._write(data)
        self._write(b"\nendstream\nendobj\n")
        return reference

    def add_compressed_stream(self, entries: bytes, data: bytes) -> bytes:
        """Add a stream with the dictionary `entries`, compressing `data` if that makes it smaller."""
        compressed = zlib.compress(data)
        if len(data) <= len(compressed) + len(_FLATE_FILTER):
            return self.add_stream(entries, data)
        return self.add_stream(entries + _FLATE_FILTER, compressed)

    def serialize_object(self, value: Any) -> bytes:
        """Return the pypdf object `value` as PDF syntax, and queue the objects that it references for copying."""
        value_type = type(value)
        if value_type is IndirectObject:
            return self._queue_copy(value)
        if value_type is bytes:  # already serialized
            return bytes(value)
        if value_type is NameObject:
            return self.serialize_name(value)
        if value_type is NumberObject:
            return b"%d" % value
        if isinstance(value, dict):
            if isinstance(value, StreamObject):
                return self.add_stream(self.serialize_entries(value), get_encoded_data(value))
            return b"<<%b>>" % self.serialize_entries(value)
        if isinstance(value, list):
            destination = self.remap_destination and self.remap_destination(value)
            return destination or encode_array(map(self.serialize_object, value))
        if value is None:
            return b"null"
        buffer = BytesIO()
        value.write_to_stream(buffer)
        return buffer.getvalue()

    def serialize_name(self, name: str) -> bytes:
        """Return `name`, which includes its slash, as an escaped PDF name."""
        if name not in self._serialized_names:
            self._serialized_names[name] = NameObject(name).renumber()
        return self._serialized_names[name]

    def serialize_entries(self, dictionary: Any, keys: Iterable[str] | None = None) -> bytes:
        """Return the entries of `dictionary`, or only those of `keys`, as PDF syntax without the delimiters."""
        return b"".join(
            [
                b"%b %b" % (self.serialize_name(key), self.serialize_object(dict.get(dictionary, key)))
                for key in (dictionary if keys is None else keys)
                if key in dictionary and key not in _OMITTED_KEYS
            ]
        )

    def flush_copies(self) -> None:
        """Write each object that `serialize_object` queued, and the objects that those reference."""
        while self._pending_copies:
            reference, original = self._pending_copies.pop()
            value: Any = original.get_object()
            if isinstance(value, dict) and dict.get(value, "/Type") in _DOCUMENT_STRUCTURE_TYPES:
                self.add_object(b"null", reference)  # following it would copy pages that were not selected
            elif isinstance(value, StreamObject):
                self.add_stream(self.serialize_entries(value), get_encoded_data(value), reference)
                evict_object(original)
            else:
                self.add_object(self.serialize_object(value), reference)

    def finish_document(self, catalog_entries: bytes, info_entries: bytes) -> None:
        """Write the catalog with `catalog_entries`, the metadata `info_entries`, and the cross-reference stream."""
        catalog = self.add_object(b"<</Type/Catalog%b>>" % catalog_entries)
        trailer = b"/Root %b/Info %b" % (catalog, self._write_info(info_entries))
        self.flush_copies()
        self._write_object_stream()
        reference, xref_offset = self.reserve_reference(), self._offset
        self._xref[-1] = _XrefEntry(_XREF_UNCOMPRESSED, xref_offset, 0)
        rows = b"".join([(kind << 56 | position << 16 | index).to_bytes(8) for kind, position, index in self._xref])
        file_id = self._digest.hexdigest().encode()
        entries = b"/Type/XRef/W[1 5 2]/Size %d/ID[<%b><%b>]" % (len(self._xref), file_id, file_id)
        self.add_stream(entries + _FLATE_FILTER + trailer, zlib.compress(rows), reference)
        self._write(b"startxref\n%d\n%%%%EOF\n" % xref_offset)

    def _write_info(self, entries: bytes) -> bytes:
        """Write the information dictionary uncompressed, so that the producer can be found without parsing."""
        reference = self.reserve_reference()
        number = _parse_object_number(reference)
        self._xref[number] = _XrefEntry(_XREF_UNCOMPRESSED, self._offset, 0)
        self._write(b"%d 0 obj\n<<%b>>\nendobj\n" % (number, entries))
        return reference

    def _queue_copy(self, original: IndirectObject) -> bytes:
        key = id(original.pdf), original.idnum
        if key not in self._copied_references:
            self._readers.add(original.pdf)
            self._copied_references[key] = self.reserve_reference()
            self._pending_copies.append((self._copied_references[key], original))
        return self._copied_references[key]

    def _write_object_stream(self) -> None:
        if not self._buffered_objects:
            return
        stream_number = len(self._xref)
        header_items, offset = [], 0
        for index, (number, body) in enumerate(self._buffered_objects):
            self._xref[number] = _XrefEntry(_XREF_COMPRESSED, stream_number, index)
            header_items.append(b"%d %d " % (number, offset))
            offset += len(body) + 1
        header = b"".join(header_items)
        bodies = b"\n".join(body for _, body in self._buffered_objects)
        entries = b"/Type/ObjStm/N %d/First %d" % (len(header_items), len(header))
        self.add_compressed_stream(entries, header + bodies + b"\n")
        self._buffered_objects.clear()

    def _write(self, data: bytes) -> None:
        self._stream.write(data)
        self._offset += len(data)
        self._digest.update(data[:_HASHED_PREFIX_LENGTH])


def _parse_object_number(reference: bytes) -> int:
    return int(reference.removesuffix(b" 0 R"))
