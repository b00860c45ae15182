"""Builds small PDFs from raw syntax, so that a test can give them any defect."""

import zlib

import numpy as np
import pypdfium2

A4, A5, A6, LETTER = (595.276, 841.89), (420.945, 595.276), (297.638, 420.945), (612, 792)
MM = 72 / 25.4
FONT = "/Font<</F<</Type/Font/Subtype/Type1/BaseFont/Helvetica/Encoding/WinAnsiEncoding>>>>"


class PdfBuilder:
    """Collects objects and pages. Object 1 is the catalog, and object 2 the page tree."""

    def __init__(self):
        self.objects = [b"", b""]
        self.page_references = []

    def add_object(self, body):
        """Add `body`, and return its reference."""
        self.objects.append(body if isinstance(body, bytes) else body.encode("latin-1"))
        return f"{len(self.objects)} 0 R"

    def add_stream(self, data, entries="", compress=False):
        """Add a stream of `data` with the dictionary `entries`, and return its reference."""
        data = data if isinstance(data, bytes) else data.encode("latin-1")
        if compress:
            data, entries = zlib.compress(data), entries + "/Filter/FlateDecode"
        return self.add_object(b"<<%b/Length %d>>\nstream\n%b\nendstream" % (entries.encode(), len(data), data))

    def add_page(self, content=None, entries="", size=A5, resources=""):
        """Add a page, and return the builder. If `size` or `resources` is None, the page inherits it."""
        entries += "" if content is None else f"/Contents {self.add_stream(content)}"
        entries += "" if size is None else f"/MediaBox[0 0 {size[0]} {size[1]}]"
        entries += "" if resources is None else f"/Resources<<{FONT}{resources}>>"
        self.page_references.append(self.add_object(f"<</Type/Page/Parent 2 0 R{entries}>>"))
        return self

    def to_bytes(self, catalog="", tree=""):
        """Return the PDF, with the extra entries `catalog` and `tree` in the catalog and the page tree."""
        kids = " ".join(self.page_references)
        self.objects[0] = f"<</Type/Catalog/Pages 2 0 R{catalog}>>".encode()
        self.objects[1] = f"<</Type/Pages/Count {len(self.page_references)}/Kids[{kids}]{tree}>>".encode()
        output, xref_rows = bytearray(b"%PDF-1.7\n"), [b"0000000000 65535 f \n"]
        for number, body in enumerate(self.objects, 1):
            xref_rows.append(b"%010d 00000 n \n" % len(output))
            output += b"%d 0 obj\n%b\nendobj\n" % (number, body)
        trailer = b"xref\n0 %d\n%btrailer\n<</Size %d/Root 1 0 R>>\nstartxref\n%d\n%%%%EOF\n"
        return bytes(output + trailer % (len(xref_rows), b"".join(xref_rows), len(xref_rows), len(output)))


def format_text_operators(text, x, y, size=20):
    """Return the operators that draw the digits `text`, centered on `x`, with their baseline at `y`."""
    return f"BT/F {size} Tf {x - 0.278 * size * len(str(text))} {y} Td({text})Tj ET "


def create_numbered_pdf(count, size=A5, first=1):
    """Return a PDF of `count` pages of `size`, each with its number, from `first`, at its center."""
    builder = PdfBuilder()
    for number in range(first, first + count):
        builder.add_page(format_text_operators(number, size[0] / 2, size[1] / 2), size=size)
    return builder.to_bytes()


def render_page(pdf, page=0, scale=1):
    """Return the page at the index `page` of `pdf` as PDFium prints it, as rows of RGB pixels."""
    with pypdfium2.PdfDocument(pdf) as document:
        document.init_forms()
        if document.formenv:
            pypdfium2.raw.FPDF_SetFormFieldHighlightAlpha(document.formenv, 0)
        return np.asarray(document[page].render(scale=scale, optimize_mode="print").to_pil().convert("RGB"), int)
