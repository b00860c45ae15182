"""The results of laying out an element: one rigid frame, or fragments that a column can break between."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple

from printkit.core.diagnostics import UNKNOWN_LOCATION, SourceLocation
from printkit.display.items import DisplayItem, GroupItem, StructureTag
lazy from printkit.layout.node import LayoutNode

EPSILON = 0.01  # points; lengths that differ by less are equal


class Frame(NamedTuple):
    """Display items in a box that cannot break."""

    width: float
    height: float
    items: Sequence[DisplayItem]

    def to_group(self, x: float, y: float) -> GroupItem:
        """Return the items as a group whose top left corner is at (`x`, `y`)."""
        return GroupItem(x, y, self.items)


@dataclass(slots=True, eq=False)
class Background:
    """A fill or border behind consecutive fragments, drawn once for each column that they occupy."""

    x: float
    draw: Callable[[float], Sequence[DisplayItem]]  # takes the height


@dataclass(slots=True, eq=False)
class RowBand:
    """The content of consecutive fragments, drawn once it is known which of them share a column."""

    draw: Callable[[list[int]], Sequence[DisplayItem]]  # takes their indexes in the band


@dataclass(slots=True, eq=False)
class Fragment:
    """An unbreakable horizontal piece of an element, such as a line of text or a table row."""

    height: float
    items: Sequence[DisplayItem] = ()
    tags: tuple[StructureTag, ...] = ()
    source: SourceLocation = UNKNOWN_LOCATION
    keep_with_next: bool = False
    space_before: float = 0.0  # discarded at the top of a column
    space_after: float = 0.0  # the minimum `space_before` of the next fragment
    x: float = 0.0
    backgrounds: tuple[Background, ...] = ()
    footnotes: Sequence[Fragment] = ()
    repeated_header: Sequence[Fragment] = ()  # inserted above it when it starts a column
    repeated_footer: Sequence[Fragment] = ()  # inserted below it when it ends a column
    band: tuple[RowBand, int] | None = None  # replaces `items`: its band, and its index there
    spans_columns: bool = False
    break_after: str = ""  # "column" or "page"
    page_art: LayoutNode | None = None  # an image that goes outside the text area, at or after this position


def collect_break_fragments(fragments: Sequence[Fragment]) -> list[Fragment]:
    """Return the distinct fragments that are inserted where a column breaks among `fragments`."""
    fillers = [filler for fragment in fragments for filler in (*fragment.repeated_header, *fragment.repeated_footer)]
    return list(dict.fromkeys(fillers))


def shift_fragments(fragments: Sequence[Fragment], x: float, tags: tuple[StructureTag, ...] = ()) -> None:
    """Move `fragments` right by `x`, and nest them in `tags`."""
    for background in {background for fragment in fragments for background in fragment.backgrounds}:
        background.x += x
    for filler in collect_break_fragments(fragments):
        filler.x += x
    for fragment in fragments:
        fragment.x += x
        fragment.tags = tags + fragment.tags


def pad_column_breaks(fragments: Sequence[Fragment], top: float, bottom: float) -> None:
    """Leave `bottom` before and `top` after any column break among `fragments`, the content of a padded box."""
    top_padding, bottom_padding = Fragment(top, keep_with_next=True), Fragment(bottom)
    for previous, fragment in pairwise(fragments):
        previous.repeated_footer = [*previous.repeated_footer, bottom_padding]
        fragment.repeated_header = [top_padding, *fragment.repeated_header]


def keep_together(fragments: Sequence[Fragment]) -> None:
    """Forbid a column break between any two of `fragments`."""
    for fragment in fragments[:-1]:
        fragment.keep_with_next = True


def measure_height(fragments: Sequence[Fragment]) -> float:
    """Return the height of `fragments` when stacked, without the space before the first."""
    if not fragments:
        return 0.0
    return sum([fragment.space_before + fragment.height for fragment in fragments]) - fragments[0].space_before


def list_footnotes(fragments: Sequence[Fragment]) -> list[Fragment]:
    """Return the footnote fragments that are attached to `fragments`."""
    return [footnote for fragment in fragments for footnote in fragment.footnotes]


def collect_footnotes(fragments: Sequence[Fragment]) -> list[Fragment]:
    """Return the footnotes of `fragments` under one separator rule."""
    footnotes = list_footnotes(fragments)
    return [*footnotes[0].repeated_header, *footnotes] if footnotes else footnotes


def measure_stretchable_space(fragments: Sequence[Fragment]) -> float:
    """Return the total space between `fragments` that may stretch, which excludes that after a keep."""
    return sum([fragment.space_before for previous, fragment in pairwise(fragments) if not previous.keep_with_next])


def stack_fragments(fragments: Sequence[Fragment], width: float, stretch: float = 0.0) -> Frame:
    """Return `fragments` stacked in a frame of `width`, with each stretchable space grown by the fraction `stretch`."""
    items: list[DisplayItem] = []
    extents: dict[Background, tuple[float, float]] = {}
    bands: dict[RowBand, tuple[list[int], list[DisplayItem]]] = {}
    y = -fragments[0].space_before if fragments else 0.0
    is_rigid = True
    for fragment in fragments:
        y += fragment.space_before if is_rigid else fragment.space_before * (1 + stretch)
        is_rigid = fragment.keep_with_next
        if fragment.items:
            items.append(GroupItem(fragment.x, y, fragment.items, None, None, fragment.tags, fragment.source))
        if fragment.band:
            band, band_index = fragment.band
            indexes, band_items = bands.setdefault(band, ([], []))
            if not indexes:
                items.append(GroupItem(fragment.x, y, band_items, tags=fragment.tags, source=fragment.source))
            indexes.append(band_index)
        for background in fragment.backgrounds:
            top, _ = extents.get(background, (y, y))
            extents[background] = top, y + fragment.height
        y += fragment.height
    for band, (indexes, band_items) in bands.items():
        band_items += band.draw(indexes)
    backgrounds = [
        GroupItem(background.x, top, background.draw(bottom - top)) for background, (top, bottom) in extents.items()
    ]
    return Frame(width, y, [*backgrounds, *items] if backgrounds else items)
