"""Generates the appearances of annotations and form fields that a PDF leaves to the viewer.

They are copied to the one page of a temporary PDF, where PDFium generates their appearances as it does in a browser.
"""

import re
from functools import cached_property
from io import BytesIO
from typing import Any

from pypdf import PdfReader
from pypdf.generic import StreamObject, TextStringObject

from printkit.formats.pdf_objects import get_entry, get_inherited_entry, get_rect, resolve_object
from printkit.imposition.placement.annotation_entries import (
    TEXT_FIELD_TYPES,
    AnnotationAppearance,
    get_appearance_stream,
)
from printkit.imposition.placement.path_annotations import create_path_appearance, is_path_annotation
from printkit.imposition.placement.source import REPRINT_HINT, SourcePdf
from printkit.imposition.planning.plan import format_count
from printkit.pdf.rasterizer import open_pdfium_document
from printkit.pdf.streaming_writer import StreamingPdfWriter, encode_array
lazy from printkit.pdf.text_canvas import create_font_subset, load_font

_FALLBACK_FONT = "eb-garamond/EBGaramond_400Regular"  # for characters that a form's own font cannot encode
_MAX_FALLBACK_CHARACTER_COUNT = 220  # a simple font has 256 codes, and some are reserved
_STYLE_KEYS = ("/Rect", "/C", "/IC", "/CA", "/BS", "/Border", "/RD", "/QuadPoints", "/MK")
_FIELD_KEYS = ("/FT", "/Ff", "/V", "/Q", "/MaxLen", "/Opt", "/I", "/TI")
_FONT_NAME = re.compile(r"(/[^\s/]+)(?=\s+[-\d.]+\s+Tf)")
_SOURCE_NAME_KEY = "/PrintkitSourceName"  # marks the copy of a font with its name in the source
_MULTILINE_FLAG = 1 << 12
_HELVETICA = b"<</Type/Font/Subtype/Type1/BaseFont/Helvetica/Encoding/WinAnsiEncoding>>"


def generate_appearances(
    source: SourcePdf, annotations: list[Any]
) -> tuple[dict[int, AnnotationAppearance], list[str]]:
    """Return the appearances of the `annotations` of `source`, by id(), and notes on those that cannot be drawn."""
    appearances = {id(item): create_path_appearance(item) for item in annotations if is_path_annotation(item)}
    # If the form's font cannot encode a value, the appearance that its last editor stored is the better one.
    pending = [
        item
        for item in annotations
        if id(item) not in appearances and not (_needs_unicode_font(item) and _has_text_appearance(item))
    ]
    omitted_count = 0
    for original, generated in zip(pending, _render_with_pdfium(source, pending), strict=True):
        if (stream := get_appearance_stream(generated)) is not None:
            _restore_source_fonts(stream, source)
            # Markup is drawn in page coordinates, and may extend outside its declared rectangle.
            is_field = get_entry(generated, "/Subtype") == "/Widget"
            target = get_rect(original, "/Rect") if is_field else get_rect(stream, "/BBox")
            appearances[id(original)] = AnnotationAppearance(stream, target)
        elif get_entry(original, "/Subtype") not in ("/Widget", "/Link"):
            omitted_count += 1
    note = f"Left out {format_count(omitted_count, 'annotation')}, such as a stamp, for which the PDF has no image."
    return appearances, [note] if omitted_count else []


def _render_with_pdfium(source: SourcePdf, annotations: list[Any]) -> list[Any]:
    """Return a copy of each of `annotations`, with the appearance that PDFium generates for it."""
    output = BytesIO()
    with open_pdfium_document(_TemporaryPdfBuilder(source, annotations).build_pdf()) as document:
        document[0].render(scale=0.1)
        document.save(output)
    return [resolve_object(item) for item in get_entry(PdfReader(output).pages[0], "/Annots")]


def _get_default_fonts(source: SourcePdf) -> Any:
    return get_entry(get_entry(get_entry(source.catalog, "/AcroForm"), "/DR"), "/Font", {})


def _restore_source_fonts(stream: StreamObject, source: SourcePdf) -> None:
    """Replace the temporary PDF's copies of fonts in `stream` with the originals, so that each is embedded once."""
    fonts = get_entry(get_entry(stream, "/Resources"), "/Font", {})
    for name in list(fonts):
        if source_name := get_entry(get_entry(fonts, name), _SOURCE_NAME_KEY):
            dict.__setitem__(fonts, name, dict.get(_get_default_fonts(source), source_name))


class _TemporaryPdfBuilder:
    """Builds a one-page PDF with copies of `annotations`, without their appearances."""

    def __init__(self, source: SourcePdf, annotations: list[Any]) -> None:
        self._source = source
        self._annotations = annotations
        self._output = BytesIO()
        self._writer = StreamingPdfWriter(self._output, "1.7")
        self._acroform = get_entry(source.catalog, "/AcroForm", {})
        self._source_fonts = _get_default_fonts(source)
        self._fonts = {name: self._add_source_font(name) for name in self._source_fonts}

    def build_pdf(self) -> bytes:
        writer = self._writer
        references, field_references = [], []
        for index, annotation in enumerate(self._annotations):
            if get_entry(annotation, "/Subtype") in ("/Widget", "/FreeText"):
                field_references.append(self._add_field(annotation, index))
                references.append(field_references[-1])
            else:
                references.append(self._add_markup(annotation))
        page_tree = writer.reserve_reference()
        page_body = b"<</Type/Page/Parent %b/MediaBox[0 0 100 100]/Annots%b>>" % (page_tree, encode_array(references))
        writer.add_object(b"<</Type/Pages/Count 1/Kids[%b]>>" % writer.add_object(page_body), page_tree)
        fonts = b"".join(b"%b %b" % (writer.serialize_name(name), font) for name, font in self._fonts.items())
        acroform = b"<</Fields%b/DR<</Font<<%b>>>>>>" % (encode_array(field_references), fonts)
        writer.finish_document(b"/Pages %b/AcroForm%b" % (page_tree, acroform), b"")
        return self._output.getvalue()

    def _add_source_font(self, name: str) -> bytes:
        entries = self._writer.serialize_entries(get_entry(self._source_fonts, name, {}))
        marker = b"%b %b" % (_SOURCE_NAME_KEY.encode(), self._writer.serialize_name(name))
        return self._writer.add_object(b"<<%b%b>>" % (entries, marker))

    def _add_markup(self, annotation: Any) -> bytes:
        is_link = get_entry(annotation, "/Subtype") == "/Link"  # PDFium draws no link borders
        subtype = b"/Subtype/Square" if is_link else self._writer.serialize_entries(annotation, ["/Subtype"])
        style = self._writer.serialize_entries(annotation, _STYLE_KEYS)
        return self._writer.add_object(b"<<%b%b/F 4>>" % (subtype, style))

    def _add_field(self, annotation: Any, index: int) -> bytes:
        is_free_text = get_entry(annotation, "/Subtype") == "/FreeText"
        entries = self._serialize_free_text(annotation) if is_free_text else self._serialize_widget(annotation)
        default_appearance = self._resolve_default_appearance(annotation, default_font_size=10 if is_free_text else 0)
        style = self._writer.serialize_object(TextStringObject(default_appearance))
        return self._writer.add_object(b"<</Subtype/Widget/F 4/T(%d)/DA %b%b>>" % (index, style, entries))

    def _serialize_free_text(self, annotation: Any) -> bytes:
        """Return the entries of a multi-line text field that looks like `annotation`."""
        writer = self._writer
        value = writer.serialize_object(TextStringObject(_get_text(annotation)))
        background = writer.serialize_object(get_entry(annotation, "/C", []))
        field_entries = b"/FT/Tx/Ff %d/V %b/MK<</BG%b>>" % (_MULTILINE_FLAG, value, background)
        return writer.serialize_entries(annotation, ["/Rect", "/Q"]) + field_entries

    def _serialize_widget(self, annotation: Any) -> bytes:
        values = {key: get_inherited_entry(annotation, key, get_entry(self._acroform, key)) for key in _FIELD_KEYS}
        entries = self._writer.serialize_entries(annotation, _STYLE_KEYS)
        entries += self._writer.serialize_entries(values, [key for key, value in values.items() if value is not None])
        if values["/FT"] == "/Btn":
            is_checked = get_entry(annotation, "/AS", values["/V"]) not in (None, "/Off", "")
            entries += b"/AS/Yes" if is_checked else b"/AS/Off"
        return entries

    def _resolve_default_appearance(self, annotation: Any, default_font_size: int) -> str:
        """Return the /DA string of `annotation`, with a font that exists and can encode its text."""
        operators = str(get_inherited_entry(annotation, "/DA") or get_entry(self._acroform, "/DA", ""))
        if match := _FONT_NAME.search(operators):
            font_name = match[1]
        else:
            font_name = "/Helv"
            operators += f" {font_name} {default_font_size} Tf"
        self._fonts.setdefault(font_name, self._writer.intern_object(_HELVETICA))
        is_composite_font = get_entry(get_entry(self._source_fonts, font_name), "/Subtype") == "/Type0"
        if is_composite_font or not _needs_unicode_font(annotation):
            return operators
        self._fonts["/Fallback"] = self._fallback_font
        return _FONT_NAME.sub("/Fallback", operators)

    @cached_property
    def _fallback_font(self) -> bytes:
        text = "".join(_get_text(item) for item in self._annotations if _needs_unicode_font(item))
        characters = sorted(set(text) - set("\r\n\t"))
        glyphs_by_code_point = load_font(_FALLBACK_FONT).face.charToGlyph
        missing = [character for character in characters if ord(character) not in glyphs_by_code_point]
        if missing or len(characters) > _MAX_FALLBACK_CHARACTER_COUNT:
            message = f"A form field contains “{(missing or characters)[-1]}”, and the PDF has no font to draw it with."
            raise self._source.create_error(message, REPRINT_HINT, code="missing-glyph")
        return self._writer.serialize_object(create_font_subset(_FALLBACK_FONT, "".join(characters)).reference)


def _has_text_appearance(annotation: Any) -> bool:
    stream = get_appearance_stream(annotation)
    return stream is not None and re.search(rb"T[jJ]", stream.get_data()) is not None


def _get_text(annotation: Any) -> str:
    if get_entry(annotation, "/Subtype") == "/FreeText":
        return str(get_entry(annotation, "/Contents", ""))
    if get_inherited_entry(annotation, "/FT") not in TEXT_FIELD_TYPES:
        return ""
    value = get_inherited_entry(annotation, "/V", "")
    if isinstance(value, list):
        return " ".join(map(str, value))
    return value if isinstance(value, str) else ""


def _needs_unicode_font(annotation: Any) -> bool:
    """Return whether the text of `annotation` has characters outside WinAnsiEncoding."""
    text = _get_text(annotation)
    return len(text.encode("cp1252", "ignore")) < len(text)
