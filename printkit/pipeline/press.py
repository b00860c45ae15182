"""Splits a book into the interior and the cover that a print shop's preset requires."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import batched
from typing import NamedTuple

from printkit.config.shops import Binding, ShopPreset
from printkit.core.diagnostics import create_input_error, mark_option
from printkit.core.units import MM
from printkit.display.items import DisplayDocument, DisplayPage, GlyphRun, ImageItem, iter_leaf_items
from printkit.layout.pagination.covers import create_wraparound_cover
from printkit.pipeline.options import BuildOptions


class PressBook(NamedTuple):
    """A book's two documents, with notes on the interior and instructions for the cover."""

    interior: DisplayDocument
    cover: DisplayDocument
    interior_notes: tuple[str, ...]
    cover_instructions: str


def split_book(document: DisplayDocument, shop: ShopPreset, options: BuildOptions) -> PressBook:
    """Return the interior and the wraparound cover of `document`, for `shop` and the spine and copies of `options`."""
    pages_per_copy = len(document.pages) // (options.copy_count or 1)
    copies = list(batched(document.pages, pages_per_copy, strict=True))
    interior, notes = _collect_interior(copies[0], shop, options.spine_width)
    binding = shop.choose_binding(len(interior), options.spine_width)
    spine_width = binding.compute_spine_width(len(interior)) if options.spine_width is None else options.spine_width
    side_count = 1 if shop.cover == "outside" else 2
    covers = [create_wraparound_cover(pages, spine_width, shop.bleed, document.is_right_to_left) for pages in copies]
    sides = [side for cover_sides in covers for side in cover_sides[:side_count]]
    instructions = ["The cover's outside." if side_count == 1 else "The cover's outside, then its inside."]
    instructions.append(_describe_spine(spine_width, binding if options.spine_width is None else None, len(interior)))
    if side_count == 2 and any(_has_own_content(copies[0][index], interior) for index in (1, -2)):
        instructions.append("The inside is not blank: ask whether the shop prints it.")
    cover = replace(document, pages=sides, facing=False, covers=False)
    return PressBook(replace(document, pages=interior, covers=False), cover, notes, " ".join(instructions))


def compute_gutter(document: DisplayDocument, shop: ShopPreset, options: BuildOptions) -> float:
    """Return the narrowest inside margin that `shop` allows for one copy of `document`, built with `options`."""
    if not (shop.gutters and document.facing):
        return 0
    pages = document.pages[: len(document.pages) // (options.copy_count or 1)]
    if document.covers:
        pages, _ = _collect_interior(pages, shop, options.spine_width)
    return shop.get_gutter(len(pages))


def _describe_spine(spine_width: float, formula_binding: Binding | None, page_count: int) -> str:
    if not spine_width:
        return "It has no spine, for a stapled booklet."
    if formula_binding is None:
        return f"The spine is {spine_width / MM:.1f} mm wide."
    return (
        f"The spine is {spine_width / MM:.1f} mm wide, for a {formula_binding.name} of {page_count} pages; "
        f"if the shop gives another figure, set {mark_option('spine')}."
    )


def list_binding_notes(page_count: int, shop: ShopPreset, spine_width: float | None) -> tuple[str, ...]:
    """Return what a book of `page_count` interior pages, with `spine_width` if one is given, needs at `shop`."""
    notes = [shop.describe_page_range(page_count, spine_width)]
    if gutter := shop.get_gutter(page_count):
        notes.append(f"The inside margin is at least {gutter / MM:.1f} mm, as {shop.name} requires at this length.")
    return tuple(filter(None, notes))


def _collect_interior(
    pages: Sequence[DisplayPage], shop: ShopPreset, spine_width: float | None
) -> tuple[list[DisplayPage], tuple[str, ...]]:
    _, inside_front, *body, inside_back, _ = pages
    if not body:
        hint = "Add pages, or leave out “covers”."
        raise create_input_error("This book has a cover and no interior pages.", hint=hint, code="empty-document")
    interior, blank_page, notes = list(body), DisplayPage(body[0].width, body[0].height, ()), []
    if shop.cover == "outside":  # each inside cover becomes a leaf, so that every page stays on its own side
        if _has_own_content(inside_front, body):
            interior[:0] = blank_page, inside_front
        if _has_own_content(inside_back, body):
            interior += inside_back, blank_page
        if len(interior) > len(body):
            notes.append(f"{shop.name} does not print inside the cover, so those pages are in the interior.")
    if shop.blank_last_page and _has_own_content(interior[-1], ()):
        interior.append(blank_page)
    page_multiple = shop.choose_binding(len(interior) + len(interior) % 2, spine_width).page_multiple
    interior += [blank_page] * (-len(interior) % page_multiple)
    return interior, (*notes, *list_binding_notes(len(interior), shop, spine_width))


def _has_own_content(page: DisplayPage, other_pages: Sequence[DisplayPage]) -> bool:
    """Return whether `page` has text, or an image that is not a background shared with `other_pages`."""
    items = [item for item, _, _ in iter_leaf_items(page.items)]
    if any(isinstance(item, GlyphRun) for item in items):
        return True
    images = {item.image for item in items if isinstance(item, ImageItem)}
    for other in other_pages:
        if not images:
            break
        images -= {item.image for item, _, _ in iter_leaf_items(other.items) if isinstance(item, ImageItem)}
    return bool(images)
