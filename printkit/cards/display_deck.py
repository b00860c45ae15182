"""The base of the decks whose faces are display lists: typeset cards and finished images."""

from abc import abstractmethod
from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import batched
from math import ceil
from typing import Literal, NamedTuple

from printkit.cards.model import Card, CardFaces, Deck, FacePdf, RenderTarget, iter_page_order
from printkit.display.items import DisplayDocument, DisplayPage, PathItem
from printkit.display.paths import create_ellipse, create_hexagon
from printkit.pipeline.rendering import create_render_options
from printkit.render.document import render_pdf
from printkit.render.options import RenderOptions
from printkit.render.painting import paint_pages

OUTLINE_BUILDERS = frozendict(ellipse=create_ellipse, hexagon=create_hexagon)
_CUT_LINE_COLOR = (0.45, 0.45, 0.45)


class FaceLayout(NamedTuple):
    """A document with a page for each distinct face, and an item of `cards` for each copy."""

    document: DisplayDocument
    cards: list[CardFaces]


class DisplayDeck(Deck):
    """A deck that printkit's renderer draws."""

    is_rendered_by_printkit = True

    @abstractmethod
    def layout_faces(self, bleed: float) -> FaceLayout:
        """Lay out all the cards with `bleed`."""

    def prepare_pages(self) -> FaceLayout:
        """Return the faces for `render_pages`, which may be painted already."""
        return self.layout_faces(self.bleed)

    def render_pages(self) -> FacePdf:
        """Render one PDF with a page for every copy, each followed by its back if any card has one."""
        document, cards = self.prepare_pages()
        pages = [
            DisplayPage(size.width, size.height, ()) if index is None else document.pages[index]
            for index, size in iter_page_order(cards)
        ]
        content = render_pdf(replace(document, pages=pages), self.create_render_options(document, self.bleed))
        return FacePdf(content, len(pages), cards)

    def create_render_options(self, document: DisplayDocument, bleed: float) -> RenderOptions:
        """Return the options with which to render `document` with `bleed`."""
        return replace(create_render_options(document, self.request.options), bleed=bleed)

    def render_layout(self, layout: FaceLayout, bleed: float, target: RenderTarget) -> FacePdf:
        """Render `layout` with `bleed` for `target`."""
        document = layout.document if layout.document.pages[0].painted else _add_cut_lines(layout, target)
        options = self._create_target_options(document, bleed, target)
        return FacePdf(render_pdf(document, options), len(document.pages), layout.cards)

    def paint_layout(self, layout: FaceLayout, bleed: float, target: RenderTarget) -> FaceLayout:
        """Return `layout` with its pages painted, for `render_layout` with the same `bleed` and `target`."""
        document = _add_cut_lines(layout, target)
        pages = paint_pages(document.pages, self._create_target_options(document, bleed, target))
        return FaceLayout(replace(document, pages=pages), layout.cards)

    def _create_target_options(self, document: DisplayDocument, bleed: float, target: RenderTarget) -> RenderOptions:
        options = self.create_render_options(document, bleed)
        if target != "raster":
            return options
        color_mode: Literal["black", "rgb"] = "black" if options.color_mode == "black" else "rgb"
        return replace(options, color_mode=color_mode, tagged=False, flatten_transparency=False)

    def split_batches(self, max_batch_size: int) -> list[Sequence[Card]]:
        """Return the cards in the fewest equal batches of at most `max_batch_size`."""
        batch_size = ceil(len(self.cards) / ceil(len(self.cards) / max_batch_size))
        return list(batched(self.cards, batch_size, strict=False))


def concatenate_layouts(layouts: Iterable[FaceLayout]) -> FaceLayout:
    """Return the first of `layouts`, extended with the pages and cards of the others."""
    (document, cards), *others = layouts
    for layout in others:
        cards += [card.offset_pages(len(document.pages)) for card in layout.cards]
        document.pages += layout.document.pages
    return FaceLayout(document, cards)


def _add_cut_lines(layout: FaceLayout, target: RenderTarget) -> DisplayDocument:
    """Corner marks cannot guide a curved or slanted cut, so such a token's front gets its outline."""
    pages = list(layout.document.pages)
    for index, size in {card.front: card.size for card in layout.cards}.items():
        if target == "sheets" and size.outline in OUTLINE_BUILDERS:
            line = PathItem(OUTLINE_BUILDERS[size.outline](0, 0, size.width, size.height), None, _CUT_LINE_COLOR, 0.3)
            pages[index] = pages[index]._replace(items=[*pages[index].items, line])
    return replace(layout.document, pages=pages)
