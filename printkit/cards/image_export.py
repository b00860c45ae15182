"""Exports a deck as an image of each face, for a print shop."""

from bisect import bisect
from collections import Counter
from collections.abc import Generator, Iterable, Iterator, Sequence
from contextlib import closing
from itertools import accumulate, groupby, repeat
from typing import NamedTuple

from PIL import Image

from printkit.cards.model import CardFaces, Deck, concatenate_cards
from printkit.cards.sizes import CardSize
from printkit.core.diagnostics import create_input_error
from printkit.core.units import INCH, MM, Size
from printkit.imposition.planning.plan import format_count
from printkit.pdf.rasterizer import encode_png, open_pdfium_document, rasterize_page
from printkit.pipeline.results import OutputFile
from printkit.runtime.parallel import iter_in_processes

MAX_IMAGE_CARDS = 5_000
DEFAULT_CARD_DPI = 300
IMAGE_NAME_PATTERN = r"(\d+(-front|-back|\[face,\d+\]|\[back\])|back)\.png"
_SHOP_BLEED = INCH / 8
_COMPARISON_DPI = 100
_MAX_PENDING_IMAGES = 100


def validate_image_count(deck: Deck) -> None:
    """Raise InputError if `deck` has too many cards to export as images."""
    if (count := sum(card.quantity for card in deck.cards)) > MAX_IMAGE_CARDS:
        message = f"Images are made of at most {MAX_IMAGE_CARDS:,} cards, not {count:,}."
        raise create_input_error(message, hint="Split the deck.", code="limit-exceeded")


class FacePage(NamedTuple):
    """The page of `pdf` at `page_index`: a face of `size` with its bleed. With no `pdf`, the face is blank."""

    pdf: bytes | None
    page_index: int
    size: Size

    def get_pixel_size(self, dpi: float) -> tuple[int, int]:
        """Return the dimensions of the face's image at `dpi`."""
        width, height = (max(1, round(side * dpi / INCH)) for side in self.size)
        return width, height


class DeckFaces:
    """The faces of `deck`, rendered with `bleed` as pages to rasterize."""

    def __init__(self, deck: Deck, bleed: float) -> None:
        self._pdfs = deck.render_faces(bleed, "raster")
        self._first_pages = [0, *accumulate(pdf.page_count for pdf in self._pdfs)]
        self._bleed = bleed
        self.cards = concatenate_cards(self._pdfs)

    def get_page(self, index: int | None, size: CardSize) -> FacePage:
        """Return the face at `index`, or a blank one for None, of a card of `size`."""
        page_size = size.width + 2 * self._bleed, size.height + 2 * self._bleed
        if index is None:
            return FacePage(None, 0, page_size)
        pdf_index = bisect(self._first_pages, index) - 1
        return FacePage(self._pdfs[pdf_index].content, index - self._first_pages[pdf_index], page_size)

    def has_shared_back(self) -> bool:
        """Return whether every card has the same back, or none has one. Each batch has its own page for it."""
        backs = list(dict.fromkeys(self.get_page(card.back, card.size) for card in self.cards))
        with closing(rasterize_faces(backs, _COMPARISON_DPI)) as images:
            first_image = next(images)
            return all(image == first_image for image in images)


def rasterize_faces(faces: Iterable[FacePage], dpi: float) -> Generator[Image.Image]:
    """Yield the image of each of `faces` at `dpi`. PDFium is locked until the generator is exhausted or closed."""
    for pdf, group in groupby(faces, lambda face: face.pdf):
        if pdf is None:
            yield from (Image.new("RGB", face.get_pixel_size(dpi), "white") for face in group)
            continue
        with open_pdfium_document(pdf) as document:
            for index, copies in groupby(face.page_index for face in group):
                image = rasterize_page(document, index, dpi)
                yield from (image for _ in copies)


def iter_face_pngs(faces: Sequence[FacePage], dpi: float, progress_label: str) -> Iterator[bytes]:
    """Yield a PNG at `dpi` of each of `faces`, rendered on every core with progress under `progress_label`."""

    def encode_face(face: FacePage) -> bytes:
        (image,) = rasterize_faces([face], dpi)
        return encode_png(image, dpi)

    runs = [(face, len(list(copies))) for face, copies in groupby(faces)]
    contents = iter_in_processes(encode_face, [face for face, _ in runs], progress_label, _MAX_PENDING_IMAGES)
    for (_, copy_count), content in zip(runs, contents, strict=True):
        yield from repeat(content, copy_count)


def iter_card_images(deck: Deck, directory_name: str, dpi: int) -> Iterator[OutputFile]:
    """Yield the images of `deck` at `dpi`, in `directory_name`, with the bleed that shops expect by default.

    For a shop that takes images, copies share a file that is named like 001[face,3].png. Otherwise each has its own.
    """
    bleed = deck.bleed if deck.request.entry.bleed else deck.bleed or _SHOP_BLEED
    deck_faces = DeckFaces(deck, bleed)
    names = _name_faces(deck_faces.cards, deck_faces.has_shared_back(), deck.request.is_for_image_shop)
    faces = [deck_faces.get_page(index, size) for index, size in names.values()]
    sizes = dict.fromkeys(" × ".join(map(str, face.get_pixel_size(dpi))) for face in faces)
    instructions = (
        f"{format_count(len(faces), 'image')} of {' and '.join(sizes)} pixels, at {dpi} dpi, "
        f"with {bleed / MM:.3g} mm of bleed."
    )
    for name, content in zip(names, iter_face_pngs(faces, dpi, "Rendering card images"), strict=True):
        yield OutputFile(f"{directory_name}/{name}", content, instructions, suffix=".png", series=directory_name)


def _name_faces(
    cards: Sequence[CardFaces], has_shared_back: bool, counts_in_names: bool
) -> dict[str, tuple[int | None, CardSize]]:
    copies = list(Counter(cards).items()) if counts_in_names else [(card, 1) for card in cards]
    digit_count = max(3, len(str(len(copies))))
    fronts: dict[str, tuple[int | None, CardSize]] = {}
    backs: dict[str, tuple[int | None, CardSize]] = {}
    for number, (card, count) in enumerate(copies, 1):
        front_suffix, back_suffix = (f"[face,{count}]", "[back]") if counts_in_names else ("-front", "-back")
        fronts[f"{number:0{digit_count}}{front_suffix}"] = card.front, card.size
        backs[f"{number:0{digit_count}}{back_suffix}"] = card.back, card.size
    if has_shared_back or all(card.back is None for card in cards):
        backs = {} if cards[0].back is None else {"back": (cards[0].back, cards[0].size)}
    return fronts | backs
