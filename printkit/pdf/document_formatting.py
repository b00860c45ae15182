"""Writes the objects of a ReportLab document as a file, in a third of the time that ReportLab takes."""

from collections.abc import Mapping
from typing import Any

from reportlab.lib.rl_accel import fp_str
from reportlab.pdfbase import pdfdoc

from printkit.pdf.syntax import format_array, format_dictionary, format_string

_OUTLINE_KEYS = ("Parent", "Dest", "Prev", "Next", "First", "Last", "Count")


class FormattedObject(pdfdoc.PDFObject):
    """An object whose `chunks` are already in PDF syntax. A stream's data is a chunk of its own, and is not copied."""

    def __init__(self, *chunks: bytes) -> None:
        self.chunks = chunks


class RecordedPage(pdfdoc.PDFObject):
    """The boxes and annotations of Canvas's `page`, with `entries` in PDF syntax."""

    def __init__(self, page: Any, entries: Mapping[str, str]) -> None:
        self.entries = {"Type": "/Page", "MediaBox": f"[0 0 {fp_str(page.pagewidth, page.pageheight)}]", **entries}
        self.children = {key: value for key in ("BleedBox", "TrimBox", "Annots") if (value := getattr(page, key))}


class DocumentFormatter:
    """Formats the PDFDocument `document`. ReportLab formats the kinds of object that occur only a few times."""

    def __init__(self, document: Any) -> None:
        self._document = document

    def format_file(self) -> bytes:
        """Return the file. Formatting an object may add others."""
        document, offsets = self._document, list[bytes]()
        file = pdfdoc.PDFFile(document._pdfVersion)
        while name := document.numberToId.get(number := len(offsets) + 1):
            offsets.append(b"%010d 00000 n \n" % file.add(b"%d 0 obj\n" % number))
            value = document.idToObject[name]
            for chunk in value.chunks if type(value) is FormattedObject else [self._format_object(value)]:
                file.add(chunk)
            file.add(b"\nendobj\n")
        start = file.add(b"xref\n0 %d\n0000000000 65535 f \n%b" % (number, b"".join(offsets)))
        root, info = map(document.Reference, (document.Catalog, document.info))
        file.add(pdfdoc.PDFTrailer(start, Size=number, Root=root, Info=info, ID=document.ID()).format(document))
        return bytes(file.format(document))

    def format_reference(self, reference: Any) -> str:
        """Return ReportLab's `reference` in PDF syntax."""
        return f"{self._document.idToObjectNumberAndVersion[reference.name][0]} 0 R"

    def _format_object(self, value: Any) -> bytes:
        if type(value) is RecordedPage:
            entries = value.entries | self._format_entries(value.children | {"Parent": self._document.Pages})
        elif type(value) is pdfdoc.OutlineEntryObject:
            entries = self._format_entries({key: getattr(value, key) for key in _OUTLINE_KEYS})
            entries["Title"] = format_string(value.Title)
        elif type(value) is pdfdoc.LinkAnnotation:
            entries = self._format_entries({"Rect": value.Rect, "Border": value.Border, "Dest": value.Destination})
            entries |= {"Type": "/Annot", "Subtype": "/Link", "Contents": format_string(value.Contents)}
            entries |= self._format_entries(value.otherkw)
        elif type(value) is pdfdoc.PDFDictionary:
            entries = self._format_entries(value.dict)
        else:
            return bytes(pdfdoc.format(value, self._document, toplevel=1))
        return format_dictionary(entries).encode("latin-1")

    def _format_entries(self, entries: Mapping[str, Any]) -> dict[str, str]:
        return {key: self._format_value(value) for key, value in entries.items() if value is not None}

    def _format_value(self, value: Any) -> str:
        match value:
            case str():
                return value
            case pdfdoc.PDFObjectReference():
                return self.format_reference(value)
            case float() | int():
                return str(fp_str(value))
            case list() | tuple():
                return format_array([self._format_value(item) for item in value])
            case pdfdoc.PDFArray():
                return self._format_value(value.sequence)
            case pdfdoc.Destination(fmt=pdfdoc.PDFDestinationXYZ() as view):
                return self._format_value([value.page, "/XYZ", view.left, view.top, view.zoom])
            case pdfdoc.PDFPages():
                return self.format_reference(self._document.Reference(value))
        return str(pdfdoc.format(value, self._document).decode("latin-1"))
