"""Wraps each page in a form XObject, which can be drawn anywhere without changing its content."""

import re
from collections import Counter
from functools import cached_property, lru_cache
from itertools import product
from typing import Any

from pypdf.generic import IndirectObject, StreamObject

from printkit.core.diagnostics import InputError
from printkit.core.geometry import Rect
from printkit.formats.pdf_objects import evict_object, get_encoded_data, get_entry, resolve_object
from printkit.imposition.placement.annotations import AnnotationFlattener
from printkit.imposition.placement.shared_content import SharedContent, ends_between_objects, isolate_content
from printkit.imposition.placement.source import SourcePage, SourcePdf, translate_pdf_errors
from printkit.pdf.streaming_writer import StreamingPdfWriter, encode_numbers

MAX_DECODED_LENGTH = 75_000_000  # bytes of one page's content
# All pages of a file together may decode to MAX_DECODED_LENGTH plus this multiple of the file's size.
MAX_EXPANSION_RATIO = 200
_MIN_SHARED_LENGTH = 100  # bytes; a copy of a shorter stream is smaller than a form XObject
_NAME_TOKEN = re.compile(rb"/([^\s\0/\[\]()<>{}%]*)")
_NAME_ESCAPE = re.compile(rb"#([0-9a-fA-F]{2})")


class FormXObjectStore:
    """Writes one form XObject to `writer` for each distinct content of `pages`.

    `is_partial` means that some pages of the sources are not selected, so their resources must not be copied.
    """

    def __init__(self, writer: StreamingPdfWriter, pages: list[SourcePage], is_partial: bool) -> None:
        self._writer = writer
        self._pages = pages
        self._is_partial = is_partial
        self._annotations = AnnotationFlattener(writer, pages)
        self._forms_by_page: dict[int, bytes] = {}
        self._forms_by_content: dict[object, bytes] = {}
        self._resource_references: dict[int, bytes] = {}
        # By the id() of a resource dictionary. The value holds the dictionary, so that its id() is not reused.
        self._resource_names: dict[int, tuple[Any, dict[bytes, Any]]] = {}
        self._shared_contents: dict[object, SharedContent | None] = {}
        self._decoded_lengths: Counter[SourcePdf] = Counter()
        self._find_names = lru_cache(maxsize=8)(_find_names)
        # Pages may be different crops of the same content, whose one form XObject must then cover them all.
        self._bounding_boxes: dict[object, Rect] = {}
        for page in pages:
            box = self._bounding_boxes.setdefault(key := _get_content_key(page), page.visible_box)
            if box != page.visible_box:
                self._bounding_boxes[key] = Rect.from_union([box, page.visible_box])

    @property
    def notes(self) -> list[str]:
        """Notes on content that could not be copied."""
        return self._annotations.notes

    def get_form(self, page: SourcePage) -> bytes:
        """Return the reference of the form XObject that draws `page`, writing it on first use."""
        key = id(page.dictionary)
        if key not in self._forms_by_page:
            with translate_pdf_errors(page.source.name):
                entries = self._serialize_form_entries(page)
                content_form = self._write_content_form(page, entries)
                self._forms_by_page[key] = self._annotations.overlay_annotations(content_form, page, entries)
                self._writer.flush_copies()
        return self._forms_by_page[key]

    def write_tagged_form(self, page: SourcePage, structure_key: int) -> tuple[bytes, bytes]:
        """Return a new form XObject with the content of `page` and `structure_key`, and one that adds its annotations.

        Tagged content may be drawn only once, so each placement needs its own copy.
        """
        entries = self._serialize_form_entries(page)
        content_form = self._write_content_form(page, entries + b"/StructParents %d" % structure_key)
        form = self._annotations.overlay_annotations(content_form, page, entries)
        self._writer.flush_copies()
        return content_form, form

    def _serialize_form_entries(self, page: SourcePage) -> bytes:
        box = b"[%b]" % encode_numbers(*self._bounding_boxes[_get_content_key(page)])
        return b"/Subtype/Form/BBox " + self._writer.intern_object(box)

    def get_group_entry(self, page: SourcePage) -> bytes:
        """Return the /Group entry of `page`, which is identical for all pages with equal transparency groups."""
        group = get_entry(page.dictionary, "/Group")
        return b"/Group " + self._intern_value(group) if group else b""

    def _intern_value(self, value: Any) -> bytes:
        return self._writer.intern_object(self._writer.serialize_object(value))

    def _write_content_form(self, page: SourcePage, form_entries: bytes) -> bytes:
        parts = _list_content_parts(page)
        if any(type(part) is IndirectObject and part.get_object() is None for part in parts):
            raise ValueError("a page's /Contents references a missing object")
        streams = [stream for stream in map(resolve_object, parts) if isinstance(stream, StreamObject)]
        resources = get_entry(page.dictionary, "/Resources", {})
        concatenated = None
        if len(streams) != 1:  # a form XObject has one stream, and an operation may span two of the page's
            concatenated, resources = self._concatenate_streams(page, streams, resources)
        if self._is_partial and get_entry(resources, "/XObject"):
            content = self._decode_stream(page, streams[0]) if concatenated is None else concatenated
            resources = self._prune_resources(resources, ["/XObject"], content, page)
        entries = form_entries + self.get_group_entry(page) + b"/Resources " + self._intern_resources(resources, page)
        key = entries, _get_content_key(page)
        if key not in self._forms_by_content:
            if concatenated is None:
                entries += self._writer.serialize_entries(streams[0], ["/Filter", "/DecodeParms"])
                self._forms_by_content[key] = self._writer.add_stream(entries, get_encoded_data(streams[0]))
            else:
                self._forms_by_content[key] = self._writer.add_compressed_stream(entries, concatenated)
        for part in parts:
            evict_object(part)
        return self._forms_by_content[key]

    def _intern_resources(self, resources: Any, page: SourcePage) -> bytes:
        """Write `resources` as an indirect object, which is compressed and is shared by all pages that use it."""
        if resources is not get_entry(page.dictionary, "/Resources"):
            return self._intern_value(resources)
        if id(resources) not in self._resource_references:
            self._resource_references[id(resources)] = self._intern_value(resources)
        return self._resource_references[id(resources)]

    @cached_property
    def _stream_use_counts(self) -> Counter[tuple[SourcePdf, int]]:
        counts: Counter[tuple[SourcePdf, int]] = Counter()
        for page in {_get_content_key(page): page for page in self._pages}.values():
            parts = _list_content_parts(page)
            counts.update((page.source, part.idnum) for part in parts if type(part) is IndirectObject)
            evict_object(dict.get(page.dictionary, "/Contents"))
        return counts

    def _concatenate_streams(self, page: SourcePage, streams: list[StreamObject], resources: Any) -> tuple[bytes, Any]:
        """Return the content of `streams` and its resources. Streams that other pages share become form XObjects."""
        contents: list[bytes] = []
        shared_forms = {}
        total_length = 0
        for number, stream in enumerate(streams, 1):
            can_isolate = not contents or ends_between_objects(contents[-1])
            shared = self._get_shared_content(page, stream) if can_isolate else None
            if shared and (shared.suffix is not None or number == len(streams)):
                name = f"/PrintkitShared{number}"
                shared_forms[name] = self._write_shared_form(page, shared, resources)
                contents.append(b"%b %b Do %b q Q" % (shared.prefix, name.encode(), shared.suffix or b""))
            else:
                contents.append(self._decode_stream(page, stream))
            total_length += len(contents[-1])
            if total_length > MAX_DECODED_LENGTH:
                raise _create_size_error(page.source)
        if shared_forms:
            resources = {**resources, "/XObject": {**get_entry(resources, "/XObject", {}), **shared_forms}}
        return b"\n".join(contents), resources

    def _get_shared_content(self, page: SourcePage, stream: StreamObject) -> SharedContent | None:
        key = page.source, getattr(getattr(stream, "indirect_reference", None), "idnum", 0)
        if key not in self._shared_contents:
            is_shared = len(get_encoded_data(stream)) > _MIN_SHARED_LENGTH and self._stream_use_counts[key] > 1
            self._shared_contents[key] = isolate_content(self._decode_stream(page, stream)) if is_shared else None
        return self._shared_contents[key]

    def _write_shared_form(self, page: SourcePage, shared: SharedContent, resources: Any) -> bytes:
        used_resources = self._prune_resources(resources, ["/XObject", "/Font", "/ExtGState"], shared.body, page)
        resources_reference = self._intern_value(used_resources)
        key = shared.body, resources_reference
        if key not in self._forms_by_content:
            entries = b"/Subtype/Form/BBox[-32767 -32767 32767 32767]/Resources " + resources_reference
            self._forms_by_content[key] = self._writer.add_compressed_stream(entries, shared.body)
        return self._forms_by_content[key]

    def _prune_resources(self, resources: Any, categories: list[str], content: bytes, page: SourcePage) -> Any:
        """Return `resources` without the entries of `categories` that `content` does not name.

        Pages often share one resource dictionary, which includes the images of unselected pages.
        """
        available = {category: items for category in categories if (items := get_entry(resources, category))}
        used: dict[str, dict[str, Any]] = {category: {} for category in available}
        pending_contents = [content]
        while pending_contents:
            for token, (category, items) in product(self._find_names(pending_contents.pop()), available.items()):
                name = self._index_names(items).get(token)
                if name is not None and name not in used[category]:
                    used[category][name] = dict.get(items, name)
                    resource = resolve_object(used[category][name])
                    if get_entry(resource, "/Subtype") == "/Form" and not get_entry(resource, "/Resources"):
                        pending_contents.append(self._decode_stream(page, resource))  # it inherits the page's resources
        return {**resources, **used}

    def _index_names(self, dictionary: Any) -> dict[bytes, Any]:
        """Return the keys of `dictionary`, indexed by their unescaped bytes."""
        if id(dictionary) not in self._resource_names:
            index = {_unescape_name(self._writer.serialize_name(name)[1:]): name for name in dictionary}
            self._resource_names[id(dictionary)] = dictionary, index
        _, index = self._resource_names[id(dictionary)]
        return index

    def _decode_stream(self, page: SourcePage, stream: StreamObject) -> bytes:
        content = stream.get_data()
        self._decoded_lengths[page.source] += len(content)
        if self._decoded_lengths[page.source] > MAX_DECODED_LENGTH + MAX_EXPANSION_RATIO * page.source.byte_count:
            raise _create_size_error(page.source)
        return content


def _create_size_error(source: SourcePdf) -> InputError:
    message = f"This PDF's page content decompresses to more than the limit of {MAX_DECODED_LENGTH // 10**6} MB."
    return source.create_error(message, code="limit-exceeded")


def _list_content_parts(page: SourcePage) -> list[Any]:
    contents = dict.get(page.dictionary, "/Contents")
    return list(array) if isinstance(array := resolve_object(contents), list) else [contents]


def _get_content_key(page: SourcePage) -> object:
    """Return a key that is equal for pages that reference the same content, without reading from the file."""
    contents = dict.get(page.dictionary, "/Contents")
    parts = contents if isinstance(contents, list) else [contents]
    return page.source, *(part.idnum if type(part) is IndirectObject else id(part) for part in parts)


def _find_names(content: bytes) -> list[bytes]:
    return [_unescape_name(token) for token in dict.fromkeys(_NAME_TOKEN.findall(content))]


def _unescape_name(token: bytes) -> bytes:
    return _NAME_ESCAPE.sub(lambda match: bytes.fromhex(match[1].decode()), token)
