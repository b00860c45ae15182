"""Converts pages to content streams: a chapter at a time, or the rest of a document."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import starmap
from typing import NamedTuple

from printkit.core.geometry import Rect
from printkit.display.fonts import Font, ShapedWord
from printkit.display.items import DisplayDocument, DisplayItem, DisplayPage, FormFieldItem, GroupItem, PaintedLayer
from printkit.render.acroform import format_appearance_entries
from printkit.render.content_builder import ContentStreamBuilder
from printkit.render.effects import expand_effects, has_effects
from printkit.render.glyph_encoding import CodeTable, FontEncodings
from printkit.render.options import ImageOptions, RenderOptions
from printkit.render.page_content import (
    MediaGeometry,
    PageContent,
    PositionedItem,
)
from printkit.runtime.session import get_session
lazy from printkit.render.document import render_pdf
lazy from printkit.render.flattening import FlattenedPatch, flatten_page
lazy from printkit.render.ink_saving import InkSavingRecolorer

_MAX_CACHED_DOCUMENTS = 16
# Uncropped, so that all the patches over one image share a single prepared copy of it.
_PATCH_SOURCE_IMAGES = ImageOptions(quality=98, is_cropped=False)


class _CachedPage(NamedTuple):
    key: tuple[MediaGeometry, bool]
    items: Sequence[DisplayItem]
    content: PageContent


class PaintedDocument(NamedTuple):
    """The content of each page and of each filled field, and the code tables of those that were not yet painted."""

    contents: list[PageContent]
    appearances: dict[PositionedItem[FormFieldItem], PageContent]
    tables: dict[Font, CodeTable]


def paint_document(document: DisplayDocument, media: list[MediaGeometry], options: RenderOptions) -> PaintedDocument:
    """Paint the pages of `document` on `media` with `options`."""

    def draw_document(encodings: FontEncodings) -> list[PageContent]:
        contents = _build_page_contents(document, media, options, encodings)
        return contents + [_draw_field(field, options, encodings) for field in _list_filled_fields(contents)]

    streams, tables = _draw_with_stable_codes(draw_document, options)
    contents, appearances = streams[: len(media)], streams[len(media) :]
    return PaintedDocument(contents, dict(zip(_list_filled_fields(contents), appearances, strict=True)), tables)


def paint_pages(
    pages: Sequence[DisplayPage], options: RenderOptions, *, keeps_items: bool = False
) -> list[DisplayPage]:
    """Return `pages` with their items painted for `render_pdf` with `options`, and removed unless it `keeps_items`.

    The result depends on no other pages, so it can be made in another process, or kept for another build.
    """
    document = DisplayDocument(list(pages))
    media = [compute_media_geometry(document, index, options) for index in range(len(pages))]
    drawings = [(_adapt_items(page.items, box, options), box) for page, box in zip(pages, media, strict=True)]
    contents, tables = _draw_with_stable_codes(
        lambda encodings: list(starmap(ContentStreamBuilder(options, encodings).build_content, drawings)), options
    )
    painted_pages = []
    for page, content in zip(pages, contents, strict=True):
        content.detach_fonts(tables)
        items = page.items if keeps_items else ()
        painted_pages.append(page._replace(items=items, painted=PaintedLayer(content, len(items))))
    return painted_pages


def _draw_with_stable_codes(
    draw: Callable[[FontEncodings], list[PageContent]], options: RenderOptions
) -> tuple[list[PageContent], dict[Font, CodeTable]]:
    """Return the contents that `draw` makes, and their code tables, as they would be in a new session."""
    encodings = FontEncodings(has_exact_widths=options.tagged)
    contents = draw(encodings)
    words_by_font: dict[Font, list[ShapedWord]] = {}
    for content in dict.fromkeys(contents):
        for font, usage in content.fonts.items():
            words_by_font.setdefault(font, []).extend(usage.words)
    subsets = {font: encodings[font].create_subset(words) for font, words in words_by_font.items()}
    tables = {font: subset.characters for font, subset in subsets.items()}
    conflicts = [subset for font, subset in subsets.items() if subset.codes.items() - encodings[font].codes.items()]
    for subset in conflicts:
        encodings.set_encoding(subset)
    return draw(encodings) if conflicts else contents, tables


def compute_media_geometry(document: DisplayDocument, index: int, options: RenderOptions) -> MediaGeometry:
    """Return the geometry of the page of `document` at `index`, with the bleed of `options`."""
    page, bleed = document.pages[index], options.bleed
    left = right = bleed
    if document.facing and not options.spine_bleed:
        is_left_page = (index % 2 == 1) != document.is_right_to_left
        left, right = (bleed, 0) if is_left_page else (0, bleed)
    return MediaGeometry(left + page.width + right, page.height + 2 * bleed, left, page.height + bleed)


def _build_page_contents(
    document: DisplayDocument, media: list[MediaGeometry], options: RenderOptions, encodings: FontEncodings
) -> list[PageContent]:
    """Pages with the same items share their content, and a rebuild draws only the pages that changed."""
    cache = get_session().get_cache("rendered pages", _MAX_CACHED_DOCUMENTS)
    previous_pages: dict[int, _CachedPage] = cache.get_value((document.title, options)) or {}
    current_pages, contents = {}, []
    shared_contents: dict[tuple[int, int, MediaGeometry], PageContent] = {}
    page_builder = ContentStreamBuilder(options, encodings)
    overlay_builder = ContentStreamBuilder(replace(options, paper_tint=None), encodings, "O")

    def build_content(index: int, items: Sequence[DisplayItem], is_overlay: bool) -> PageContent:
        cached, key = previous_pages.get(index), (media[index], is_overlay)
        is_same = cached and cached.key == key and _are_drawn_alike(cached.items, items, options)
        if not (cached and is_same and cached.content.is_encoded_with(encodings)):
            builder = overlay_builder if is_overlay else page_builder
            content = builder.build_content(_adapt_items(items, media[index], options), media[index])
            cached = _CachedPage(key, items, content)
        current_pages[index] = cached
        return cached.content

    for index, page in enumerate(get_session().iter_with_progress("Drawing pages", document.pages)):
        if (key := (id(page.items), id(page.painted), media[index])) not in shared_contents:
            if not page.painted:
                shared_contents[key] = build_content(index, tuple(page.items), is_overlay=False)
            elif items := tuple(page.items[page.painted.item_count :]):
                shared_contents[key] = page.painted.content.add_overlay(build_content(index, items, is_overlay=True))
            else:
                shared_contents[key] = page.painted.content
        contents.append(shared_contents[key])
    cache.set_value((document.title, options), current_pages)
    return contents


def _are_drawn_alike(old: Sequence[DisplayItem], new: Sequence[DisplayItem], options: RenderOptions) -> bool:
    """Each layout makes new structure tags, which have no effect on an untagged file."""
    if options.tagged or len(old) != len(new):
        return old == new
    for one, other in zip(old, new, strict=True):
        if type(one) is GroupItem and type(other) is GroupItem and one is not other:
            is_same_group = one._replace(items=other.items, tags=other.tags) == other
            if not (is_same_group and _are_drawn_alike(one.items, other.items, options)):
                return False
        elif one != other:
            return False
    return True


def _list_filled_fields(contents: Sequence[PageContent]) -> list[PositionedItem[FormFieldItem]]:
    return [field for content in dict.fromkeys(contents) for field in content.fields if field.item.appearance]


def _draw_field(field: PositionedItem[FormFieldItem], options: RenderOptions, encodings: FontEncodings) -> PageContent:
    """Draw the value of `field` as a form XObject."""
    options = replace(options, tagged=False, paper_tint=None)
    media = MediaGeometry(field.item.width, field.item.height, 0, field.item.height)
    items = _adapt_items(field.item.appearance, media, options)
    content = ContentStreamBuilder(options, encodings).build_content(items, media)
    content.stream.form_entries = format_appearance_entries(field)
    return content


def _adapt_items(
    items: Sequence[DisplayItem], media: MediaGeometry, options: RenderOptions
) -> Sequence[DisplayItem | FlattenedPatch]:
    """Return `items` reduced to what the edition can draw."""
    if options.color_mode == "black":
        items = InkSavingRecolorer().recolor_items(items)
    if has_effects(items):
        items = expand_effects(items, separate_text=options.tagged or options.is_flattened)
    if not options.is_flattened:
        return items
    source_options = RenderOptions(profile=options.profile, paper_tint=options.paper_tint, images=_PATCH_SOURCE_IMAGES)
    page_bounds = Rect(-media.left, media.top - media.height, media.width - media.left, media.top)
    return flatten_page(items, page_bounds, options, lambda pages: render_pdf(DisplayDocument(pages), source_options))
