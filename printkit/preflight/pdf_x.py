"""Checks the document-level requirements of PDF/X-1a."""

from collections.abc import Iterator
from typing import Any

from printkit.formats.pdf_objects import get_entry, get_rect, resolve_object

_REQUIRED_INFO_KEYS = ("/Title", "/CreationDate", "/ModDate")
_PRINTABLE_ANNOTATIONS = ("/TrapNet", "/PrinterMark")


def claims_pdf_x(reader: Any) -> bool:
    """Return whether the file in the pypdf `reader` says that it is PDF/X-1 or PDF/X-1a."""
    return str(get_entry(get_entry(reader.trailer, "/Info"), "/GTS_PDFXVersion")).startswith("PDF/X-1")


def iter_document_violations(reader: Any) -> Iterator[str]:
    """Yield a phrase for each rule that the file in the pypdf `reader` breaks outside its pages."""
    info, catalog = get_entry(reader.trailer, "/Info"), reader.root_object
    if not claims_pdf_x(reader):
        yield "it does not declare the standard"
    version = max(reader.pdf_header.removeprefix("%PDF-")[:3], str(get_entry(catalog, "/Version", "")).lstrip("/"))
    if version > "1.4":
        yield f"it is PDF {version}, not 1.4 or lower"
    if reader.is_encrypted:
        yield "it is encrypted"
    if not get_entry(reader.trailer, "/ID"):
        yield "it has no file identifier"
    if missing_keys := [key[1:] for key in _REQUIRED_INFO_KEYS if not get_entry(info, key)]:
        yield f"it has no {' or '.join(missing_keys)}"
    if get_entry(info, "/Trapped") not in ("/True", "/False"):
        yield "it does not say whether it is trapped"
    if not _has_output_intent(catalog):
        yield "it does not have exactly one valid output intent"
    scripts = get_entry(get_entry(catalog, "/Names"), "/JavaScript")
    if scripts or get_entry(catalog, "/AA") or isinstance(get_entry(catalog, "/OpenAction"), dict):
        yield "it has actions or JavaScript"


def _has_output_intent(catalog: Any) -> bool:
    intents = map(resolve_object, get_entry(catalog, "/OutputIntents", []))
    match [intent for intent in intents if get_entry(intent, "/S") == "/GTS_PDFX"]:
        case [intent]:
            is_defined = get_entry(intent, "/RegistryName") or get_entry(intent, "/DestOutputProfile")
            return bool(is_defined and get_entry(intent, "/OutputConditionIdentifier"))
    return False


def iter_page_violations(page: Any) -> Iterator[str]:
    """Yield a noun phrase for each rule that the dictionary of the pypdf `page` breaks."""
    trim_box, art_box = get_rect(page, "/TrimBox"), get_rect(page, "/ArtBox")
    if (trim_box is None) == (art_box is None):
        yield "no trim box" if trim_box is None else "both a trim box and an art box"
    printed_area = get_rect(page, "/BleedBox") or trim_box or art_box or get_rect(page, "/MediaBox")
    for annotation in map(resolve_object, get_entry(page, "/Annots", [])):
        bounds = get_rect(annotation, "/Rect")
        is_on_page = bounds and printed_area and not bounds.intersect(printed_area).is_empty
        if is_on_page and get_entry(annotation, "/Subtype") not in _PRINTABLE_ANNOTATIONS:
            yield "links, comments or form fields"
            break
