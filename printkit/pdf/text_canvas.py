"""A ReportLab canvas with an embedded bundled font, for short unshaped text such as labels and instructions."""

from io import BytesIO
from threading import Lock
from typing import Any, NamedTuple, cast

from pypdf import PdfReader
from reportlab.lib.utils import simpleSplit
from reportlab.pdfbase.pdfdoc import PDFArray, PDFDictionary, PDFStream, PDFString
from reportlab.pdfbase.pdfmetrics import getFont, getRegisteredFontNames, registerFont
from reportlab.pdfbase.ttfonts import TTFont
from reportlab.pdfgen.canvas import Canvas

from printkit.core.units import Size
from printkit.formats.pdf_objects import get_entry
from printkit.pdf.xmp import format_xmp
from printkit.runtime.files import BUNDLED_DIRECTORY

REGULAR_FONT = "atkinson-hyperlegible-next/AtkinsonHyperlegibleNext_400Regular"
BOLD_FONT = "atkinson-hyperlegible-next/AtkinsonHyperlegibleNext_700Bold"
# ReportLab's font registry is global to the process, and subsetting moves a shared font's read position.
_FONT_LOCK = Lock()


class FontSubset(NamedTuple):
    """An embedded font with only some characters."""

    reference: Any  # a pypdf indirect reference to the font dictionary
    character_codes: dict[str, int]


class TextCanvas(Canvas):
    """An in-memory canvas with pages of `page_size` and reproducible output. `font_name` is its initial font."""

    def __init__(self, page_size: Size, font_name: str = REGULAR_FONT) -> None:
        load_font(font_name)
        super().__init__(BytesIO(), page_size, invariant=True, initialFontName=font_name)  # type: ignore[arg-type]
        self.setCreator("printkit")

    def draw_text(
        self, x: float, y: float, text: str, font_size: float, *, rotation: int = 0, is_centered: bool = False
    ) -> None:
        """Draw `text` at `font_size` and `rotation`, starting at (`x`, `y`), or centered there if `is_centered`."""
        self.saveState()
        self.translate(x, y)
        self.rotate(rotation)
        self.setFont(REGULAR_FONT, font_size)
        if is_centered:
            self.drawCentredString(0, -0.35 * font_size, text)
        else:
            self.drawString(0, 0, text)
        self.restoreState()

    def draw_heading(self, x: float, y: float, text: str, font_size: float) -> None:
        """Draw `text` in bold at `font_size`, starting at (`x`, `y`)."""
        self.setFont(load_font(BOLD_FONT).fontName, font_size)
        self.drawString(x, y, text)

    def draw_paragraph(self, x: float, y: float, text: str, *, width: float, font_size: float, leading: float) -> float:
        """Draw `text` at `x`, wrapped to `width`, in lines `leading` apart below `y`. Return the last baseline."""
        for line in simpleSplit(text, REGULAR_FONT, font_size, width):
            y -= leading
            self.draw_text(x, y, line, font_size)
        return y

    def to_bytes(self) -> bytes:
        """Finish the document, and return its PDF."""
        with _FONT_LOCK:
            return bytes(self.getpdfdata())  # type: ignore[no-untyped-call]


class TaggedTextCanvas(TextCanvas):
    """One PDF/UA-1 page of `page_size` in English, with `title`. Call `start_element` before drawing anything."""

    def __init__(self, page_size: Size, title: str) -> None:
        super().__init__(page_size)
        self.setTitle(title)
        self.setViewerPreference("DisplayDocTitle", "true")
        self._xmp = format_xmp(title)
        self._elements: list[dict[str, Any]] = []

    def start_element(self, role: str, alt: str = "") -> None:
        """Tag all that is drawn from now on as one structure element with `role` and the description `alt`."""
        self.addLiteral(f"{'EMC ' if self._elements else ''}/{role}<</MCID {len(self._elements)}>>BDC")
        self._elements.append({"S": f"/{role}", "K": len(self._elements)} | ({"Alt": PDFString(alt)} if alt else {}))

    def to_bytes(self) -> bytes:
        """Finish the document with its structure tree, and return its PDF."""
        self.addLiteral("EMC")
        self.showPage()
        document: Any = self._doc  # type: ignore[attr-defined]
        (page,) = document.Pages.pages
        page.__NoDefault__, page.StructParents = [*page.__NoDefault__, "StructParents"], 0  # the keys that are written
        root, top = PDFDictionary({"Type": "/StructTreeRoot"}), PDFDictionary({"S": "/Document"})
        shared_entries = {"P": document.Reference(top), "Pg": document.Reference(page)}
        kids = [document.Reference(PDFDictionary(element | shared_entries)) for element in self._elements]
        top.dict |= {"P": document.Reference(root), "K": PDFArray(kids)}
        root.dict |= {
            "K": document.Reference(top),
            "ParentTree": PDFDictionary({"Nums": PDFArray([0, PDFArray(kids)])}),
        }
        metadata = PDFStream(PDFDictionary({"Type": "/Metadata", "Subtype": "/XML"}), self._xmp, filters=[])
        self.setCatalogEntry("StructTreeRoot", document.Reference(root))
        self.setCatalogEntry("Metadata", document.Reference(metadata))
        self.setCatalogEntry("MarkInfo", PDFDictionary({"Marked": "true"}))
        self.setCatalogEntry("Lang", PDFString("en"))
        return super().to_bytes()


def load_font(name: str) -> TTFont:
    """Return the bundled font whose path under fonts/ is `name` plus .ttf, registering it on first use."""
    with _FONT_LOCK:
        if name not in getRegisteredFontNames():
            registerFont(TTFont(name, str(BUNDLED_DIRECTORY / "fonts" / f"{name}.ttf"), asciiReadable=False))
        return cast("TTFont", getFont(name))


def create_font_subset(font_name: str, text: str) -> FontSubset:
    """Return a subset of the bundled font `font_name` with the characters of `text`, which must fit one encoding."""
    characters = "".join(sorted(set(text)))
    canvas = TextCanvas((100, 100), font_name)
    canvas.drawString(0, 0, characters)
    ((_, codes),) = load_font(font_name).splitString(characters, canvas._doc)  # type: ignore[attr-defined]
    page = PdfReader(BytesIO(canvas.to_bytes())).pages[0]
    reference, *_ = dict.values(get_entry(get_entry(page, "/Resources"), "/Font"))
    return FontSubset(reference, dict(zip(characters, codes, strict=True)))
