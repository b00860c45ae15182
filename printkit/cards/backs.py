"""Lays out a back, given as an image or as text, for cards that printkit does not typeset."""

from printkit.cards.card_data import CardData
from printkit.cards.image_faces import detect_corners, fit_image, layout_image_face, load_face_image
from printkit.cards.image_lookup import CardImageResolver
from printkit.cards.model import DeckRequest
from printkit.cards.sizes import CardSize
from printkit.cards.table import EMPTY_CELL, create_card_table
from printkit.core.located import ImageReference, LocatedString
from printkit.display.items import DisplayPage
from printkit.runtime.disk_cache import hash_file
lazy from printkit.cards.typeset_deck import TypesetDeck

_SHAPE_BY_OUTLINE = frozendict(ellipse="round", hexagon="hex")


def layout_back(back: LocatedString, size: CardSize, bleed: float, request: DeckRequest) -> DisplayPage:
    """Return the page of `size` and `bleed` for `back`. Text is typeset in the theme of `request`."""
    if isinstance(back, ImageReference):
        image = load_face_image(back.path, back.location)
        fitted = fit_image(image, size, None, is_back=True)
        return layout_image_face(fitted, bleed, detect_corners(fitted))
    shape = _SHAPE_BY_OUTLINE.get(size.outline)
    size_text = f"{shape}:{size.height:f}pt" if shape else f"{size.width:f}x{size.height:f}pt"
    entry = request.entry._replace(columns={}, layout=EMPTY_CELL, size=LocatedString(size_text), back=back)
    images = CardImageResolver(request.context.pack.directory)
    data = CardData(create_card_table(["1"], back.location), {}, images, request.context.diagnostics)
    return TypesetDeck(request._replace(entry=entry), data).layout_faces(bleed).document.pages[-1]


def hash_face(face: LocatedString) -> str:
    """Return the text of `face`, or a hash of its image."""
    return hash_file(face.path) if isinstance(face, ImageReference) else str(face)
