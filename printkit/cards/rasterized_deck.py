"""Cards from a PDF as images, for the editions that change colours or remove transparency."""

from collections.abc import Mapping, Sequence
from hashlib import sha256
from pathlib import Path
from shutil import rmtree
from tempfile import mkdtemp
from weakref import finalize

from printkit.cards.display_deck import DisplayDeck, FaceLayout
from printkit.cards.image_export import DeckFaces, iter_face_pngs
from printkit.cards.model import Card, Deck, FacePdf, RenderTarget
from printkit.display.items import DisplayDocument, DisplayPage, ImageItem
from printkit.formats.images import ImageAsset
from printkit.runtime.output import write_atomically

_RESOLUTION = 400  # dpi; the renderer does not resample an image this fine


class RasterizedDeck(DisplayDeck):
    """The cards of `source`, whose content printkit cannot recolour as vectors."""

    def __init__(self, source: Deck) -> None:
        super().__init__(source.request, source.cards)
        self._source = source
        self._directory = Path(mkdtemp(prefix="printkit-"))  # the disk cache could evict part of a large deck
        finalize(self, rmtree, self._directory, ignore_errors=True)

    def get_cells(self, card: Card) -> Mapping[str, str]:
        """Return the values of `card` in the source deck."""
        return self._source.get_cells(card)

    def list_titles(self, card: Card) -> Sequence[str]:
        """Return the titles of `card` in the source deck."""
        return self._source.list_titles(card)

    def compute_fingerprint(self, card: Card) -> str:
        """Return the fingerprint of `card` in the source deck."""
        return self._source.compute_fingerprint(card)

    def list_notes(self, is_brief: bool) -> list[str]:
        """Return the source deck's notes for `is_brief`, and why its cards became images."""
        shop = self.request.options.edition.shop
        purpose = f"meet the colour and transparency rules of {shop.name}" if shop else "reduce them to line art"
        return [*self._source.list_notes(is_brief), f"The cards became images of {_RESOLUTION} dpi, to {purpose}."]

    def layout_faces(self, bleed: float) -> FaceLayout:
        """Lay out each face as one image that includes `bleed`."""
        self._source.cards = self.cards
        deck_faces = DeckFaces(self._source, bleed)
        sizes = {
            index: card.size for card in deck_faces.cards for index in (card.front, card.back) if index is not None
        }
        faces = [(deck_faces.get_page(index, size), size) for index, size in sorted(sizes.items())]
        contents = iter_face_pngs([face for face, _ in faces], _RESOLUTION, "Converting cards to images")
        pages, images = [], dict[Path, ImageAsset]()
        for (face, size), content in zip(faces, contents, strict=True):
            width, height = face.size
            # load_image would record the temporary file as an input, whose deletion triggers a rebuild.
            image = ImageAsset(self._store_image(content), width, height, face.get_pixel_size(_RESOLUTION))
            image = images.setdefault(image.path, image)
            pages.append(DisplayPage(size.width, size.height, [ImageItem(-bleed, -bleed, width, height, image)]))
        return FaceLayout(DisplayDocument(pages, title=self.request.entry.name, true_size=True), deck_faces.cards)

    def _store_image(self, content: bytes) -> Path:
        path = self._directory / f"{sha256(content).hexdigest()}.png"
        if not path.exists():
            write_atomically(path, content)
        return path

    def render_faces(self, bleed: float, target: RenderTarget) -> list[FacePdf]:
        """Render the cards with `bleed` for `target`."""
        return [self.render_layout(self.layout_faces(bleed), bleed, target)]
