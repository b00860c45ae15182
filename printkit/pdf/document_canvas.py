"""The ReportLab canvas that assembles a document, extended with what Canvas has no method for."""

from collections.abc import Mapping
from hashlib import sha256
from typing import Any

from reportlab.pdfbase import pdfdoc

from printkit.pdf.content_canvas import FontlessCanvas, RecordedStream
from printkit.pdf.document_formatting import DocumentFormatter, FormattedObject, RecordedPage
from printkit.pdf.syntax import format_dictionary, format_string


class _DocumentInfo(pdfdoc.PDFInfo):
    """ReportLab's information dictionary, without its placeholder values."""

    title = author = creator = ""
    pdf_x_version = ""

    def format(self, document: Any) -> bytes:
        """Return the dictionary. Only PDF/X gets the dates of `document`, which are fixed to keep builds repeatable."""
        texts = {"Title": self.title, "Author": self.author, "Creator": self.creator, "Producer": "ReportLab"}
        entries = {key: format_string(text) for key, text in texts.items() if text}
        if self.pdf_x_version:
            date = format_string("D:{:04}{:02}{:02}{:02}{:02}{:02}Z".format(*document._timeStamp.YMDhms))
            entries |= {"CreationDate": date, "ModDate": date, "Trapped": "/False"}
            entries["GTS_PDFXVersion"] = format_string(self.pdf_x_version)
        return format_dictionary(entries).encode("latin-1")


class DocumentCanvas(FontlessCanvas):
    """A canvas that also takes objects in PDF syntax. They are identified by references such as "12 0 R"."""

    _doc: Any
    _destinations: dict[str, Any]
    _annotationrefs: list[Any]

    def __init__(self, *, language: str, pdf_version: tuple[int, int]) -> None:
        super().__init__("", invariant=True, pdfVersion=pdf_version, lang=language)
        self._doc.info = _DocumentInfo()
        self._formatter = DocumentFormatter(self._doc)
        self._doc.format = self._formatter.format_file
        self._objects: dict[str, FormattedObject] = {}
        self._shared_references: dict[str, str] = {}

    def add_object(self, code: str = "null") -> str:
        """Add the object `code`, and return its reference. With no `code`, reserve a reference for `set_object`."""
        pdf_object = FormattedObject(code.encode("latin-1"))
        reference = self._formatter.format_reference(self._doc.Reference(pdf_object))
        self._objects[reference] = pdf_object
        return reference

    def set_object(self, reference: str, code: str) -> None:
        """Replace the object at `reference` with `code`."""
        self._objects[reference].chunks = (code.encode("latin-1"),)

    def add_shared_object(self, code: str) -> str:
        """Return the reference of the one object that all callers with the same `code` share."""
        if code not in self._shared_references:
            self._shared_references[code] = self.add_object(code)
        return self._shared_references[code]

    def add_stream(self, data: bytes, entries: str = "", filter_name: str = "FlateDecode") -> str:
        """Add a stream of `data`, already encoded for `filter_name`, with the dictionary `entries`."""
        filter_entry = f"/Filter/{filter_name}" if filter_name else ""
        reference = self.add_object(f"<<{entries}{filter_entry}/Length {len(data)}>>\nstream\n")
        self._objects[reference].chunks += data, b"\nendstream"
        return reference

    def add_form(self, form: RecordedStream, fonts: Mapping[str, str], images: Mapping[str, str]) -> str:
        """Add `form` as a form XObject. `fonts` and `images` give the references of the names that it uses."""
        resources = self.add_resources(form, fonts, images)
        return self.add_stream(form.data, f"/Type/XObject/Subtype/Form{form.form_entries}/Resources {resources}")

    def add_resources(self, stream: RecordedStream, fonts: Mapping[str, str], images: Mapping[str, str]) -> str:
        """Add the resource dictionary of `stream`. `fonts` and `images` give the references of their names."""
        forms = {name: self.add_form(form, fonts, images) for name, form in stream.forms.items()}
        categories = {
            category: {name: self.add_shared_object(code) for name, code in resources.items()}
            for category, resources in stream.resources.items()
        }
        for name, mask in stream.soft_masks.items():
            state = f"<</SMask<</Type/Mask/S/{mask.subtype}/G {forms[mask.form_name]}>>>>"
            categories.setdefault("ExtGState", {})[name] = state
        categories["Font"] = dict(fonts)
        categories["XObject"] = {
            self._doc.getXObjectName(name): forms.get(name) or images[name] for name in stream.xobject_names
        }
        return self.add_shared_object(
            format_dictionary({category: format_dictionary(entries) for category, entries in categories.items()})
        )

    def show_recorded_page(self, entries: Mapping[str, str]) -> str:
        """End the page with the extra `entries`, which include Contents and Resources, and return its reference."""
        page_reference = self._doc.thisPageRef()
        self.showPage()
        self._doc.idToObject[page_reference.name] = RecordedPage(self._doc.Pages[-1], entries)
        self._doc.Pages.pages[-1] = self._formatter.format_reference(page_reference).encode()
        return self._formatter.format_reference(page_reference)

    def attach_annotation(self, reference: str) -> None:
        """Put the annotation at `reference` on the current page."""
        self._annotationrefs.append(reference)

    def get_last_annotation(self) -> str:
        """Return the reference of the link that `linkRect` or `linkURL` has just added."""
        return self._formatter.format_reference(self._annotationrefs[-1])

    def set_catalog_entries(self, entries: Mapping[str, str]) -> None:
        """Add `entries`, whose values are in PDF syntax, to the document catalog."""
        catalog = self._doc.Catalog
        catalog.__NoDefault__ = [*catalog.__NoDefault__, *entries]
        for key, code in entries.items():
            setattr(catalog, key, code.encode("latin-1"))  # setCatalogEntry would make it a string

    def set_pdf_x_version(self, version: str) -> None:
        """Declare the PDF/X `version`, and add the information entries that it requires."""
        self._doc.info.pdf_x_version = version

    def finish_document(self) -> bytes:
        """Return the PDF file. Each key given to `bookmarkPage` is also a named destination."""
        if self._destinations:
            destinations = sorted(self._destinations.items())
            names = [part for name, target in destinations for part in (format_string(name), target)]
            tree = self._doc.Reference(pdfdoc.PDFDictionary({"Names": pdfdoc.PDFArray(names)}))
            self.setCatalogEntry("Names", {"Dests": tree})
        # Viewers remember a file by its identifier, so it must differ between files, though not between runs.
        digest = sha256()
        for pdf_object in self._objects.values():
            for chunk in pdf_object.chunks:
                digest.update(chunk)
        self._doc.updateSignature(digest.hexdigest())
        return bytes(self.getpdfdata())  # type: ignore[no-untyped-call]
