"""Flattens a page's printable annotations and form fields, so that they are transformed with the page."""

from typing import Any

from pypdf.generic import StreamObject

from printkit.core.geometry import IDENTITY, Matrix, Rect, map_rect, rotate_size
from printkit.formats.pdf_objects import (
    get_encoded_data,
    get_entry,
    get_flag,
    get_inherited_entry,
    get_numbers,
    get_rect,
)
from printkit.imposition.placement.annotation_entries import (
    TEXT_FIELD_TYPES,
    AnnotationAppearance,
    get_appearance_stream,
    iter_printable_annotations,
)
from printkit.imposition.placement.source import SourcePage, SourcePdf, translate_pdf_errors
from printkit.pdf.streaming_writer import StreamingPdfWriter, encode_numbers
from printkit.runtime.session import get_session
lazy from printkit.imposition.placement.appearances import generate_appearances

_NO_ROTATE_FLAG = 16
_MIN_REPORTED_PAGES = 100


class AnnotationFlattener:
    """Writes the annotations of `pages` to `writer` as page content."""

    def __init__(self, writer: StreamingPdfWriter, pages: list[SourcePage]) -> None:
        self._writer = writer
        self._generated_appearances: dict[int, AnnotationAppearance] = {}  # by the id() of the annotation
        # By the id() of the stream. The value holds the stream, so that its id() is not reused.
        self._copied_streams: dict[int, tuple[bytes, StreamObject]] = {}
        self.notes: list[str] = []
        for source, annotations in _find_missing_appearances(pages).items():
            with translate_pdf_errors(source.name):
                appearances, notes = generate_appearances(source, annotations)
            self._generated_appearances |= appearances
            self.notes += notes

    def overlay_annotations(self, content_form: bytes, page: SourcePage, form_entries: bytes) -> bytes:
        """Return a form XObject with `form_entries` that draws `content_form` and then the annotations of `page`.

        If there are none, return `content_form`.
        """
        operators, xobjects, layers = [], [], []
        for index, annotation in enumerate(iter_printable_annotations(page.dictionary)):
            stream, target = self._get_appearance(annotation)
            if stream is None or (matrix := _compute_matrix(annotation, stream, target, page.rotation)) is None:
                continue
            xobjects.append(b"/A%d %b" % (index, self._copy_stream(stream, page.source)))
            operator = b"q %b cm/A%d Do Q" % (encode_numbers(*matrix), index)
            if get_entry(annotation, "/OC"):
                layers.append(b"/L%d %b" % (index, self._writer.serialize_object(dict.get(annotation, "/OC"))))
                operator = b"/OC/L%d BDC %b EMC" % (index, operator)
            operators.append(operator)
        if not operators:
            return content_form
        resources = b"<</XObject<</P %b%b>>/Properties<<%b>>>>" % (content_form, b"".join(xobjects), b"".join(layers))
        entries = form_entries + b"/Resources " + self._writer.add_object(resources)
        return self._writer.add_compressed_stream(entries, b"\n".join([b"/P Do", *operators]))

    def _get_appearance(self, annotation: Any) -> AnnotationAppearance:
        generated = self._generated_appearances.get(id(annotation))
        return generated or AnnotationAppearance(get_appearance_stream(annotation), get_rect(annotation, "/Rect"))

    def _copy_stream(self, stream: StreamObject, source: SourcePdf) -> bytes:
        if id(stream) not in self._copied_streams:
            # Viewers accept an appearance that has no /Subtype, or that relies on the AcroForm's default resources.
            keys = [key for key in stream if key != "/Subtype"]
            entries = b"/Subtype/Form" + self._writer.serialize_entries(stream, keys)
            acroform = get_entry(source.catalog, "/AcroForm")
            if get_entry(acroform, "/DR") and "/Resources" not in stream:
                entries += b"/Resources " + self._writer.serialize_object(dict.get(acroform, "/DR"))
            self._copied_streams[id(stream)] = self._writer.add_stream(entries, get_encoded_data(stream)), stream
        reference, _ = self._copied_streams[id(stream)]
        return reference


def _find_missing_appearances(pages: list[SourcePage]) -> dict[SourcePdf, list[Any]]:
    annotations_by_source: dict[SourcePdf, list[Any]] = {}
    for page in get_session().iter_with_progress("Reading annotations", pages, _MIN_REPORTED_PAGES):
        if "/Annots" in page.dictionary:
            with translate_pdf_errors(page.source.name):
                for annotation in iter_printable_annotations(page.dictionary):
                    if _needs_appearance(annotation, page.source):
                        annotations_by_source.setdefault(page.source, []).append(annotation)
    return annotations_by_source


def _needs_appearance(annotation: Any, source: SourcePdf) -> bool:
    """Return whether `source` relies on the viewer to generate the appearance of `annotation`."""
    if get_entry(get_entry(annotation, "/AP"), "/N") is None:
        return get_entry(annotation, "/Subtype") != "/Link" or "/C" in annotation
    is_stale = get_flag(get_entry(source.catalog, "/AcroForm"), "/NeedAppearances")
    # Only the stored appearance has the result of a format script.
    has_format_script = bool(get_entry(get_inherited_entry(annotation, "/AA"), "/F"))
    return is_stale and not has_format_script and get_inherited_entry(annotation, "/FT") in TEXT_FIELD_TYPES


def _compute_matrix(annotation: Any, stream: StreamObject, target: Rect | None, page_rotation: int) -> Matrix | None:
    """Return the matrix that maps the transformed /BBox of `stream` onto `target`, or None if either is empty."""
    bounding_box = get_rect(stream, "/BBox")
    if target is None or bounding_box is None:
        return None
    coefficients = get_numbers(stream, "/Matrix")
    a, b, c, d, e, f = coefficients if len(coefficients) == 6 else IDENTITY
    bounding_box = bounding_box.transform((a, b, c, d, e, f))
    if bounding_box.is_empty or target.is_empty:
        return None
    if page_rotation and int(get_entry(annotation, "/F", 0)) & _NO_ROTATE_FLAG:
        # The annotation stays upright on the rotated page, anchored at its top left corner.
        width, height = rotate_size(target.size, page_rotation)
        x_sign, y_sign = {90: (-1, -1), 180: (-1, 1), 270: (1, 1)}[page_rotation]
        target = Rect.from_corners(target.left, target.top, target.left + x_sign * width, target.top + y_sign * height)
        return map_rect(bounding_box, target, -page_rotation)
    return map_rect(bounding_box, target)
