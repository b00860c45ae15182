"""Images in a chapter that leave the text area: plates, bands and side strips that bleed off the page."""

from collections.abc import Sequence
from typing import NamedTuple

from printkit.core.content import Element
from printkit.core.converters import Length
from printkit.core.geometry import Rect
from printkit.display.items import DisplayItem, DisplayPage
from printkit.layout.columns import ColumnGeometry
from printkit.layout.elements.image import BLEED, FIT, OVERHANG_KEY, PAGE_ART_KEY
from printkit.layout.node import LayoutNode
from printkit.layout.pagination.page_format import PageFormat
from printkit.layout.pagination.surfaces import split_spread
from printkit.layout.paragraphs import measure_fit_width
from printkit.templates.syntax import OPENER_KEY
lazy from printkit.formats.images import load_image

PLATE_POSITIONS = ("page", "spread")
SIDE_POSITIONS = ("left", "right")
_MAX_NATURAL_BAND_FRACTION = 0.4  # of the page's height
_MAX_BAND_FRACTION = 0.7  # with an explicit height


def prepare_page_art(nodes: Sequence[LayoutNode], page_format: PageFormat, column_count: int) -> list[LayoutNode]:
    """Return a chapter's `nodes` with each image that has a `bleed` option ready for block flow.

    In a `column_count` of 1, a side image becomes a float that overhangs the margin of `page_format`.
    """
    prepared: list[LayoutNode] = []
    for node in nodes:
        position = node.get_option(BLEED) if node.kind == "image" and not node.style.reflow else ""
        if not position:
            prepared.append(node)
            continue
        options = {key: value for key, value in node.options.items() if key not in (BLEED, "float", "span")}
        if position in SIDE_POSITIONS and column_count == 1:
            overhang = max(page_format.margins.inner, page_format.margins.outer)
            prepared.append(node._replace(options=options | {"float": position, OVERHANG_KEY: overhang}))
            continue
        if position == "spread" and not page_format.facing:
            position = "page"
        marker = node._replace(options=options | {PAGE_ART_KEY: position})
        if position == "opener":
            heading = _pop_heading(prepared)
            prepared += [node.create_child(Element("break", node.element.location)), marker, *heading]
        else:
            prepared.append(marker)
    return prepared


def _pop_heading(nodes: list[LayoutNode]) -> list[LayoutNode]:
    """Remove and return the heading at the end of `nodes`, with the rest of its opener part."""
    heading: list[LayoutNode] = []
    while nodes and OPENER_KEY in nodes[-1].options:
        heading.insert(0, nodes.pop())
    return heading or ([nodes.pop()] if nodes and nodes[-1].kind == "heading" else [])


def get_art_position(node: LayoutNode) -> str:
    """Return where the prepared image `node` goes: page, spread, opener, top, bottom, left or right."""
    position: str = node.options[PAGE_ART_KEY]
    return position


class PageRegion(NamedTuple):
    """The part of one page that is left for text, and the art around it."""

    page_format: PageFormat
    left: float
    top: float  # below the top margin
    height: float
    geometry: ColumnGeometry
    art: tuple[tuple[LayoutNode, Rect], ...] = ()

    @property
    def is_narrowed(self) -> bool:
        """Whether a side strip has taken a column."""
        return any(get_art_position(node) in SIDE_POSITIONS for node, _ in self.art)

    def reserve_art(self, node: LayoutNode) -> PageRegion | None:
        """Return the region that is left with the band or strip `node`, or None if this page cannot take it."""
        position = get_art_position(node)
        if position in PLATE_POSITIONS or self.art or self.top:  # one on a page, and none under a banner
            return None
        return self._reserve_strip(node) if position in SIDE_POSITIONS else self._reserve_band(node)

    def _reserve_band(self, node: LayoutNode) -> PageRegion:
        width, height, margins = self.page_format.width, self.page_format.height, self.page_format.margins
        image = load_image(node.options["path"], node.element.location)
        natural_height = min(width * image.height / image.width, _MAX_NATURAL_BAND_FRACTION * height)
        band_height = min(node.resolve_size("height", height) or natural_height, _MAX_BAND_FRACTION * height)
        is_top = get_art_position(node) != "bottom"
        taken = max(0.0, band_height + 1.2 * node.style.line_height - (margins.top if is_top else margins.bottom))
        box = Rect(0, 0, width, band_height) if is_top else Rect(0, height - band_height, width, height)
        return self._replace(top=taken if is_top else 0.0, height=self.height - taken, art=((node, box),))

    def _reserve_strip(self, node: LayoutNode) -> PageRegion:
        geometry, height = self.geometry, self.page_format.height
        lefts, dividers = geometry.lefts, geometry.divider_positions
        if get_art_position(node) == "left":
            box = Rect(0, 0, self.left + geometry.width, height)
            geometry = geometry._replace(lefts=lefts[1:], divider_positions=[x for x in dividers if x > lefts[1]])
        else:
            box = Rect(self.left + lefts[-1], 0, self.page_format.width, height)
            geometry = geometry._replace(lefts=lefts[:-1], divider_positions=[x for x in dividers if x < lefts[-2]])
        return self._replace(geometry=geometry, art=((node, box),))

    def draw_art(self) -> list[DisplayItem]:
        """Return the items of the reserved art."""
        return [item for node, box in self.art for item in _draw_art(node, box, self.page_format)]


def _draw_art(node: LayoutNode, box: Rect, page_format: PageFormat) -> list[DisplayItem]:
    """Return the image `node` cropped to `box`, with its caption on a label in the lower left corner."""
    options = {FIT: "cover"} | node.options | {"caption": (), "padding": (Length(),) * 4}
    items: list[DisplayItem] = [node._replace(options=options).layout_frame(*box.size).to_group(box.left, box.bottom)]
    if spans := node.options.get("caption"):
        inset = max(page_format.margins.inner, page_format.margins.outer)
        label = node.create_child(Element("text", node.element.location, tuple(spans)), "caption", "art-caption")
        available_width = max(label.style.font_size, min(box.width, page_format.width) - 2 * inset)
        frame = label.layout_frame(measure_fit_width(label, available_width))
        bottom = min(box.top - label.style.line_height, page_format.height - page_format.margins.bottom)
        items.append(frame.to_group(box.left + inset, bottom - frame.height))
    return items


def layout_plate(node: LayoutNode, page_format: PageFormat, backdrop: Sequence[DisplayItem]) -> list[DisplayPage]:
    """Return the page or the two pages of `page_format` that the image `node` fills, over `backdrop`."""
    width, height = page_format.width, page_format.height
    if get_art_position(node) == "page":
        contents: Sequence[Sequence[DisplayItem]] = [_draw_art(node, Rect(0, 0, width, height), page_format)]
    else:
        contents = split_spread(_draw_art(node, Rect(0, 0, 2 * width, height), page_format), width)
    return [
        DisplayPage(width, height, [*backdrop, *items], art_areas=(Rect(0, 0, width, height),)) for items in contents
    ]
