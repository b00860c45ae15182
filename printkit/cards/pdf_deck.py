"""A deck that is cut out of existing PDFs. Faces stay vectors, and each page's content is stored once."""

from collections.abc import Mapping, Sequence
from io import BytesIO
from pathlib import Path

from printkit.cards.backs import hash_face, layout_back
from printkit.cards.edge_bleed import iter_reflections
from printkit.cards.grids.model import are_close
from printkit.cards.grids.pairing import PdfFace
from printkit.cards.grids.survey import PdfSurvey
from printkit.cards.model import (
    Card,
    CardFaces,
    Deck,
    DeckRequest,
    FacePdf,
    RenderTarget,
    hash_values,
    iter_page_order,
    validate_copy_count,
)
from printkit.cards.sizes import CardSize
from printkit.core.diagnostics import SourceLocation
from printkit.core.geometry import Rect, rotate_size
from printkit.core.located import LocatedString
from printkit.core.units import MM
from printkit.display.items import DisplayDocument
from printkit.imposition.options import SheetOptions
from printkit.imposition.placement.sheet_writer import write_sides
from printkit.imposition.placement.source import SourcePage
from printkit.imposition.placement.source_files import PdfInput, open_sources
from printkit.imposition.planning.plan import PagePlacement, SheetSide
from printkit.render.document import render_pdf
from printkit.render.options import RenderOptions

# A cut line or an antialiased edge lies on the trim, and must not be reflected into the bleed.
_REFLECTION_INSET = 0.25 * MM

type _Face = PdfFace | CardSize  # a size stands for the default back at that size


class PdfDeck(Deck):
    """The cards of `survey`, from the PDFs at `paths`, which open with `password`. `default_back` may be empty."""

    def __init__(
        self,
        request: DeckRequest,
        paths: Sequence[Path],
        survey: PdfSurvey,
        password: str | None,
        default_back: LocatedString,
    ) -> None:
        self._paths, self._survey, self._password, self._default_back = paths, survey, password, default_back
        self._text_lines = [front.page.list_text_lines(front.cell) for front, _ in survey.cards]
        cards = [Card(index, index + 1, next(iter(lines), "")[:80], 1) for index, lines in enumerate(self._text_lines)]
        super().__init__(request, cards)
        self._sizes: list[CardSize] = []
        self._back_hash = hash_face(default_back)
        self.collector.extend(survey.diagnostics)
        self.collector.raise_errors()
        validate_copy_count(len(cards), SourceLocation(str(paths[0])))

    def get_cells(self, card: Card) -> Mapping[str, str]:
        """Return the page number of `card`."""
        return {"Page": str(self._survey.cards[card.row_index].front.page.number)}

    def list_titles(self, card: Card) -> Sequence[str]:
        """Return the lines of text on `card`, since any of them may be its title."""
        return self._text_lines[card.row_index]

    def compute_fingerprint(self, card: Card) -> str:
        """Return a hash of the appearance of both faces of `card`."""
        faces = self._survey.cards[card.row_index]
        return hash_values([face.page.hash_cell(face.cell) if face else self._back_hash for face in faces])

    def list_notes(self, is_brief: bool) -> list[str]:
        """Return what was found in the PDF, whether or not `is_brief`."""
        notes = list(self._survey.iter_notes())
        shop = self.request.options.edition.shop
        if shop and shop.standard == "any" and shop.color_mode == "cmyk":
            notes.append("The cards keep the colours of the original, which are not converted to CMYK.")
        return notes

    def render_faces(self, bleed: float, target: RenderTarget) -> list[FacePdf]:
        """Render one page for each distinct face, with `bleed`. The result is the same for every `target`."""
        faces, cards = self._index_faces()
        return [FacePdf(self._write_pages(faces, bleed), len(faces), cards)]

    def render_pages(self) -> FacePdf:
        """Render one PDF with a page for every copy, each followed by its back if any card has one."""
        faces, cards = self._index_faces()
        pages = [(None, size) if index is None else faces[index] for index, size in iter_page_order(cards)]
        return FacePdf(self._write_pages(pages, self.bleed), len(pages), cards)

    def _index_faces(self) -> tuple[list[tuple[_Face | None, CardSize]], list[CardFaces]]:
        indexes: dict[tuple[_Face | None, CardSize], int] = {}
        cards = []
        for card in self.cards:
            front, own_back = self._survey.cards[card.row_index]
            size = self._get_size(front)
            back = own_back or (size if self._default_back else None)
            front_index = indexes.setdefault((front, size), len(indexes))
            back_index = indexes.setdefault((back, size), len(indexes)) if back else None
            cards.append(CardFaces(front_index, back_index, card.title, size))
        return list(indexes), cards

    def _get_size(self, face: PdfFace) -> CardSize:
        """Sizes that differ only by rounding become one, so that their cards share sheets."""
        width, height = rotate_size(face.cell.size, face.rotation)
        outline = self.request.size.outline if self.request.size else "rectangle"
        if not (size := next((item for item in self._sizes if are_close(item.dimensions, (width, height))), None)):
            self._sizes.append(size := CardSize(round(width, 2), round(height, 2), outline))
        return size

    def _write_pages(self, faces: Sequence[tuple[_Face | None, CardSize]], bleed: float) -> bytes:
        back_sizes = list(dict.fromkeys(face for face, _ in faces if isinstance(face, CardSize)))
        inputs: list[PdfInput] = [*self._paths, *([self._render_backs(back_sizes, bleed)] if back_sizes else [])]
        with open_sources(inputs, SheetOptions(password=self._password)) as sources:
            source_pages = [page for source in sources for page in source.pages]
            crops: list[SourcePage] = []
            sides: list[SheetSide] = []
            for face, size in faces:
                trim = Rect(bleed, bleed, bleed + size.width, bleed + size.height)
                placements: tuple[PagePlacement, ...] = ()
                if isinstance(face, PdfFace):
                    placements = _place_face(face, len(crops), trim, bleed)
                    crops.append(
                        source_pages[face.page.number - 1]._replace(trim_box=face.page.to_user_space(face.cell))
                    )
                elif face:
                    placements = (PagePlacement(len(crops), trim, 0, trim.expand(bleed, bleed)),)
                    crops.append(source_pages[back_sizes.index(face) - len(back_sizes)])
                sides.append(SheetSide(trim.expand(bleed, bleed).size, len(sides) + 1, False, placements, bleed=bleed))
            for note in write_sides(buffer := BytesIO(), crops, sides, None):
                self.collector.add_warning(note, code="content-not-copied")
        return buffer.getvalue()

    def _render_backs(self, sizes: Sequence[CardSize], bleed: float) -> bytes:
        pages = [layout_back(self._default_back, size, bleed, self.request) for size in sizes]
        return render_pdf(DisplayDocument(pages), RenderOptions(bleed=bleed))


def _place_face(face: PdfFace, page_index: int, trim: Rect, bleed: float) -> tuple[PagePlacement, ...]:
    """Return the placements that draw `face` in `trim`, with reflections for any `bleed` that it lacks."""
    target = trim.expand(bleed, bleed)
    if face.bleed >= bleed - _REFLECTION_INSET:
        return (PagePlacement(page_index, trim, face.rotation, target),)
    content = trim.expand(face.bleed - _REFLECTION_INSET, face.bleed - _REFLECTION_INSET)
    reflections = [
        PagePlacement(page_index, reflection.reflect_box(trim), face.rotation, reflection.clip)
        for reflection in iter_reflections(content, target)
    ]
    return *reflections, PagePlacement(page_index, trim, face.rotation, content)
