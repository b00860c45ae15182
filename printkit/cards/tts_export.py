"""Exports a deck for Tabletop Simulator: sheets of faces, and a saved object that refers to them."""

import json
import math
from collections.abc import Callable, Iterator, Sequence
from itertools import batched
from typing import Any, NamedTuple

from PIL import Image, ImageDraw

from printkit.cards.image_export import DEFAULT_CARD_DPI, DeckFaces, FacePage, rasterize_faces
from printkit.cards.model import CardFaces, Deck
from printkit.cards.sizes import CardSize
from printkit.core.units import INCH
from printkit.pdf.rasterizer import encode_png
from printkit.pipeline.overwrite import GENERATOR_MARK
from printkit.pipeline.results import OutputFile
from printkit.runtime.parallel import iter_in_processes
from printkit.runtime.session import get_session

TTS_NAME_PATTERN = r"((faces|backs)-\d+|back)\.png"
_MAX_COLUMNS, _MAX_ROWS, _MAX_TEXTURE_SIDE = 10, 7, 4096
_CARDS_PER_SHEET = _MAX_COLUMNS * _MAX_ROWS - 1  # the last slot is shown in place of a card that is hidden in a hand
_MAX_PENDING_TEXTURES = 8  # of up to 40 MB each
_SHAPE_TYPES = frozendict(rectangle=0, hexagon=3, ellipse=4)
_FACE_DOWN = frozendict(posX=0, posY=1, posZ=0, rotX=0, rotY=180, rotZ=180, scaleX=1, scaleY=1, scaleZ=1)
_HIDDEN_BACKGROUND, _HIDDEN_FOREGROUND = "#2b3140", "#aab2c5"


class _DeckSheet(NamedTuple):
    cards: Sequence[CardFaces]
    column_count: int
    row_count: int
    dpi: float


class _Texture(NamedTuple):
    sheet: _DeckSheet
    faces: list[FacePage]
    hidden_face: FacePage


def iter_tts_files(deck: Deck, directory_name: str, get_url: Callable[[OutputFile], str]) -> Iterator[OutputFile]:
    """Yield the sheets and the saved object of `deck`, in `directory_name`. `get_url` locates an image."""
    deck_faces = DeckFaces(deck, 0)
    sheets, is_shared = list(_plan_sheets(deck_faces.cards)), deck_faces.has_shared_back()
    first, custom_decks = deck_faces.cards[0], {}

    def create_file(name: str, content: bytes, instructions: str = "", suffix: str = ".png") -> OutputFile:
        return OutputFile(f"{directory_name}/{name}", content, instructions, suffix=suffix, series=directory_name)

    if is_shared:
        back = _render_back(deck_faces.get_page(first.back, first.size), first.size.outline, DEFAULT_CARD_DPI)
        yield (back_file := create_file("back", encode_png(back, DEFAULT_CARD_DPI)))
    textures = [texture for sheet in sheets for texture in _list_textures(sheet, deck_faces, is_shared)]
    contents = iter_in_processes(_render_texture, textures, "Rendering deck sheets", _MAX_PENDING_TEXTURES)
    for number, sheet in enumerate(sheets, 1):
        back_name = "back" if is_shared else f"backs-{number}"
        settings = f"Width {sheet.column_count}, Height {sheet.row_count}, Number {len(sheet.cards)}"
        instructions = (
            f"Face faces-{number}.png, {'' if is_shared else 'Unique Backs, '}Back {back_name}.png, {settings}"
        )
        yield (face_file := create_file(f"faces-{number}", next(contents), instructions))
        if not is_shared:
            yield (back_file := create_file(back_name, next(contents)))
        custom_decks[str(number)] = {
            "FaceURL": get_url(face_file),
            "BackURL": get_url(back_file),
            "NumWidth": sheet.column_count,
            "NumHeight": sheet.row_count,
            "BackIsHidden": False,
            "UniqueBack": not is_shared,
            "Type": _SHAPE_TYPES[sheet.cards[0].size.outline],
        }
    saved_object = _create_saved_object(deck.request.entry.name, sheets, custom_decks)
    instructions = (
        "Copy deck.json into Tabletop Simulator's Saves/Saved Objects directory, and choose Objects, Saved Objects. "
        "Leave the images where they are."
    )
    yield create_file("deck", json.dumps(saved_object, indent=1).encode(), instructions, ".json")


def _plan_sheets(cards: Sequence[CardFaces]) -> Iterator[_DeckSheet]:
    cards_by_size: dict[CardSize, list[CardFaces]] = {}
    for card in cards:
        cards_by_size.setdefault(card.size, []).append(card)
    for (width, height, _), group in cards_by_size.items():
        for batch in batched(group, _CARDS_PER_SHEET, strict=False):
            slot_count = len(batch) + 1
            square_count = min(_MAX_COLUMNS, math.ceil(math.sqrt(slot_count * height / width)))
            column_count = max(2, square_count, math.ceil(slot_count / _MAX_ROWS))
            row_count = max(2, math.ceil(slot_count / column_count))
            max_scale = min(_MAX_TEXTURE_SIDE // column_count / width, _MAX_TEXTURE_SIDE // row_count / height)
            yield _DeckSheet(batch, column_count, row_count, min(max_scale * INCH, DEFAULT_CARD_DPI))


def _list_textures(sheet: _DeckSheet, deck_faces: DeckFaces, has_shared_back: bool) -> list[_Texture]:
    """Return the fronts of `sheet` and, unless the deck `has_shared_back`, its backs."""
    hidden_face = deck_faces.get_page(deck_faces.cards[0].back if has_shared_back else None, sheet.cards[0].size)
    fronts = [deck_faces.get_page(card.front, card.size) for card in sheet.cards]
    backs = [deck_faces.get_page(card.back, card.size) for card in sheet.cards]
    return [_Texture(sheet, faces, hidden_face) for faces in ([fronts] if has_shared_back else [fronts, backs])]


def _render_back(face: FacePage, outline: str, dpi: float) -> Image.Image:
    """Return the image of `face` or, if it is blank, a neutral one that reveals nothing."""
    if face.pdf is not None:
        (image,) = rasterize_faces([face], dpi)
        return image
    image = Image.new("RGB", face.get_pixel_size(dpi), _HIDDEN_BACKGROUND)
    (width, height), unit, draw = image.size, min(image.size) / 100, ImageDraw.Draw(image)
    if outline == "rectangle":
        frame = 6 * unit, 6 * unit, width - 6 * unit, height - 6 * unit
        draw.rounded_rectangle(frame, 4 * unit, outline=_HIDDEN_FOREGROUND, width=max(1, round(unit)))
    draw.text((width / 2, height / 2), "?", _HIDDEN_FOREGROUND, anchor="mm", font_size=55 * unit)
    return image


def _render_texture(texture: _Texture) -> bytes:
    sheet = texture.sheet
    hidden = _render_back(texture.hidden_face, sheet.cards[0].size.outline, sheet.dpi)
    width, height = hidden.size
    image = Image.new("RGB", (sheet.column_count * width, sheet.row_count * height), "white")
    faces = get_session().iter_with_progress("Rendering cards", texture.faces)
    for slot, face in enumerate(rasterize_faces(faces, sheet.dpi)):
        row, column = divmod(slot, sheet.column_count)
        image.paste(face, (column * width, row * height))
    image.paste(hidden, (image.width - width, image.height - height))
    return encode_png(image, sheet.dpi)


def _create_saved_object(name: str, sheets: Sequence[_DeckSheet], custom_decks: dict[str, Any]) -> dict[str, Any]:
    cards = [
        {
            "Name": "Card",
            "Nickname": card.title,
            "CardID": 100 * number + slot,
            "Transform": dict(_FACE_DOWN),
            "CustomDeck": {str(number): custom_decks[str(number)]},
        }
        for number, sheet in enumerate(sheets, 1)
        for slot, card in enumerate(sheet.cards)
    ]
    deck = {
        "Name": "DeckCustom",
        "Nickname": name,
        "Transform": dict(_FACE_DOWN),
        "DeckIDs": [card["CardID"] for card in cards],
        "CustomDeck": custom_decks,
        "ContainedObjects": cards,
    }
    # A deck must have at least two cards.
    return {"Note": GENERATOR_MARK, "SaveName": name, "ObjectStates": [deck] if len(cards) > 1 else cards}
