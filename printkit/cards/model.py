"""The interface that every kind of deck implements, and that the exporters use."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Mapping, Sequence
from hashlib import blake2b
from typing import Literal, NamedTuple

from printkit.cards.sizes import CardSize, parse_bleed, parse_card_size
from printkit.cards.table import MAX_CARDS
from printkit.config.manifest_entries import OVERFLOW_POLICIES, DeckEntry
from printkit.core.diagnostics import SourceLocation, create_input_error
from printkit.imposition.options import parse_choice
from printkit.pipeline.context import PackContext
from printkit.pipeline.options import BuildOptions

MAX_ERRORS = 20

# What faces are rendered for: sheets to cut by hand, sheets for a cutting machine, or images.
type RenderTarget = Literal["sheets", "cutter", "raster"]


class Card(NamedTuple):
    """One distinct card of a deck."""

    row_index: int  # in the deck's source
    number: int  # as the user knows it: the spreadsheet row, or else the 1-based position
    title: str
    quantity: int


class CardFaces(NamedTuple):
    """One physical card: the page indexes of its faces."""

    front: int
    back: int | None
    title: str
    size: CardSize

    def offset_pages(self, offset: int) -> CardFaces:
        """Return this card with `offset` added to its page indexes."""
        return self._replace(front=self.front + offset, back=None if self.back is None else self.back + offset)


class FacePdf(NamedTuple):
    """A PDF with a page for each face, and an item of `cards` for each copy."""

    content: bytes
    page_count: int
    cards: list[CardFaces]


class DeckRequest(NamedTuple):
    """The inputs that every kind of deck is loaded with."""

    context: PackContext
    entry: DeckEntry
    options: BuildOptions

    @property
    def source_bleed(self) -> float | None:
        """The bleed that finished images or PDFs already have, or None to infer it."""
        bleed = self.entry.source_bleed
        return parse_bleed(bleed, bleed.location) if bleed else None

    @property
    def allows_continuation(self) -> bool:
        """Whether text that does not fit continues on further cards."""
        policy = self.entry.overflow
        return (
            not policy
            or parse_choice(policy, OVERFLOW_POLICIES, "a way to handle overflow", policy.location) != "error"
        )

    @property
    def size(self) -> CardSize | None:
        """The card size that the user gave, if any."""
        return parse_card_size(self.entry.size, self.entry.size.location) if self.entry.size else None

    @property
    def bleed(self) -> float:
        """The bleed to print: the one that the user gave, or else the edition's."""
        bleed = self.entry.bleed
        return parse_bleed(bleed, bleed.location) if bleed else self.options.edition.bleed

    @property
    def is_for_image_shop(self) -> bool:
        """Whether the print shop takes images in place of a PDF."""
        shop = self.options.edition.shop
        return shop is not None and shop.file_type == "png"


class Deck(ABC):
    """The `cards` to print, which a selection may replace, and the means to render them for `request`."""

    is_rendered_by_printkit = False  # as opposed to copied from another PDF

    def __init__(self, request: DeckRequest, cards: list[Card]) -> None:
        self.request = request
        self.cards = cards
        self.bleed = request.bleed
        self.collector = request.context.diagnostics

    @abstractmethod
    def get_cells(self, card: Card) -> Mapping[str, str]:
        """Return the values of `card` that a selection can test, by heading."""

    def list_titles(self, card: Card) -> Sequence[str]:
        """Return the texts that select `card`."""
        return [card.title]

    @abstractmethod
    def compute_fingerprint(self, card: Card) -> str:
        """Return a hash of everything that determines the appearance of `card`."""

    @abstractmethod
    def list_notes(self, is_brief: bool) -> list[str]:
        """Return how the source was interpreted or, if `is_brief`, only what was left out. Render the deck first."""

    @abstractmethod
    def render_faces(self, bleed: float, target: RenderTarget) -> list[FacePdf]:
        """Render the cards with `bleed` for `target`, as one or more PDFs in which a face need occur only once."""

    @abstractmethod
    def render_pages(self) -> FacePdf:
        """Render one PDF with a page for every copy, each followed by its back if any card has one."""


def validate_copy_count(copy_count: int, location: SourceLocation) -> None:
    """Raise InputError at `location` unless a deck may have `copy_count` cards."""
    if not 0 < copy_count <= MAX_CARDS:
        message = f"The quantities add up to {copy_count:,} cards; a deck has from 1 to {MAX_CARDS:,}."
        raise create_input_error(message, location, code="limit-exceeded")


def concatenate_cards(pdfs: Iterable[FacePdf]) -> list[CardFaces]:
    """Return the cards of `pdfs`, with indexes into their concatenated pages."""
    cards, offset = list[CardFaces](), 0
    for pdf in pdfs:
        cards += [card.offset_pages(offset) for card in pdf.cards]
        offset += pdf.page_count
    return cards


def iter_page_order(cards: Sequence[CardFaces]) -> Iterator[tuple[int | None, CardSize]]:
    """Yield each front of `cards` and, if any has a back, each back, with its size. None is a blank page."""
    has_backs = any(card.back is not None for card in cards)
    for card in cards:
        yield card.front, card.size
        if has_backs:
            yield card.back, card.size


def hash_values(*values: object) -> str:
    """Return a short hash of the representation of `values`."""
    return blake2b(repr(values).encode(), digest_size=12).hexdigest()
