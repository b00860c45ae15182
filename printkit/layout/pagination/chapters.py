"""Breaks a chapter into pages, with its banner, its full-bleed art and its ending."""

import math
from collections import deque
from collections.abc import Sequence

from printkit.core.content import walk_elements
from printkit.core.converters import Length
from printkit.core.diagnostics import Diagnostic, create_input_error
from printkit.core.units import MM
from printkit.display.items import DisplayItem, DisplayPage
from printkit.layout.block_flow import layout_blocks
from printkit.layout.columns import COLUMNS, ColumnGeometry, compute_column_geometry, fill_page
from printkit.layout.elements.sections import BANNER, ENDING, MAX_PAGE_COUNT
from printkit.layout.fragments import EPSILON, Fragment, Frame
from printkit.layout.node import LayoutNode
from printkit.layout.pagination.backdrops import create_anonymous_node, layout_backdrop
from printkit.layout.pagination.page_art import (
    PLATE_POSITIONS,
    PageRegion,
    get_art_position,
    layout_plate,
    prepare_page_art,
)
from printkit.layout.pagination.page_format import PageFormat, check_page_count
from printkit.layout.pagination.surfaces import split_spread
from printkit.layout.paragraphs import GUTTER
from printkit.templates.syntax import OPENER_KEY

_MIN_ENDING_HEIGHT = 16 * MM
_MIN_COLUMN_EMS = 5
_MAX_SHRINK_STEPS = 5  # for a chapter with a `pages` option
_OPENING_STYLE = "opening-paragraph"


def layout_chapter(node: LayoutNode, page_format: PageFormat, is_verso: bool) -> list[DisplayPage]:
    """Return the pages of the chapter `node` in `page_format`. The first is a verso if `is_verso`.

    The type is slightly smaller if that meets the chapter's `pages` option.
    """
    context, max_page_count = node.context, node.get_option(MAX_PAGE_COUNT)
    initial_count = len(context.diagnostics)
    is_shrinkable = max_page_count and not node.style.reflow
    for style in [*(node.style.get_shrink_steps()[:_MAX_SHRINK_STEPS] if is_shrinkable else ()), node.style]:
        del context.diagnostics[initial_count:]
        pages = _ChapterPaginator(node._replace(style=style), page_format, is_verso).build_pages()
        if len(pages) <= max_page_count:
            break
    context.column_height = math.inf
    return pages


def _compute_chapter_columns(node: LayoutNode, width: float) -> ColumnGeometry:
    count = 1 if node.style.reflow else node.options.get(COLUMNS, 1)
    geometry = compute_column_geometry(node, width, count)
    if count > 1 and geometry.width < _MIN_COLUMN_EMS * node.style.font_size:
        message = f"{count} columns are too narrow for whole words."
        raise create_input_error(message, node.element.location, "Reduce “columns”.", code="box-too-narrow")
    return geometry


def _style_opening_paragraphs(chapter: LayoutNode, nodes: list[LayoutNode]) -> None:
    """Apply the theme's opening style to the paragraph after each first-level heading in `nodes`."""
    follows_heading = False
    for index, node in enumerate(nodes):
        if follows_heading and "paragraph" in node.options:
            nodes[index] = chapter.create_child(node.element, "paragraph", _OPENING_STYLE)
        if node.kind != "image":
            follows_heading = OPENER_KEY in node.options or (node.kind == "heading" and node.options.get("level") == 1)


class _ChapterPaginator:
    """Fills a chapter's pages. Art that cannot go on the page of its marker waits for the next page that suits it."""

    def __init__(self, node: LayoutNode, page_format: PageFormat, is_verso: bool) -> None:
        self._node = node
        self._format = page_format
        self._starts_on_verso = is_verso
        self._geometry = _compute_chapter_columns(node, page_format.text_width)
        self._banner_halves: Sequence[Sequence[DisplayItem]] = ()
        self._banner_height = 0.0
        self._fragments = self._layout_content()
        self._backdrop = layout_backdrop(node, page_format.width, page_format.height)
        self._pages: list[DisplayPage] = []
        self._pending_art: deque[LayoutNode] = deque()
        self._index = 0

    def _layout_content(self) -> list[Fragment]:
        node, page_format = self._node, self._format
        children = node.create_children()
        if _OPENING_STYLE in node.context.theme.definitions.styles:
            _style_opening_paragraphs(node, children)
        children = prepare_page_art(children, page_format, len(self._geometry.lefts))
        if BANNER in node.options:
            children[:0] = self._layout_banner()
        node.context.column_height = page_format.text_height - self._banner_height
        node.context.column_width = self._geometry.width
        return layout_blocks(children, self._geometry.width, full_width=page_format.text_width)

    def _layout_banner(self) -> list[LayoutNode]:
        """Return the banner as the chapter's first block, unless a `gutter` in it asks for the opening spread."""
        node, page_format, margins = self._node, self._format, self._format.margins
        elements = node.get_option(BANNER)
        has_gutter = any(GUTTER in node.create_child(element).options for element in walk_elements(elements))
        if not (has_gutter and self._starts_on_verso and page_format.facing) or node.style.reflow:
            return [create_anonymous_node(node, elements, {"span": True, "after": Length(ems=0 if has_gutter else 1)})]
        frame = create_anonymous_node(node, elements).layout_frame(2 * (page_format.width - margins.outer))
        self._banner_halves = split_spread([frame.to_group(margins.outer, margins.top)], page_format.width)
        self._banner_height = frame.height
        return []

    @property
    def _is_verso(self) -> bool:
        return self._starts_on_verso != (len(self._pages) % 2 == 1)

    @property
    def _has_text(self) -> bool:
        return self._index < len(self._fragments)

    def build_pages(self) -> list[DisplayPage]:
        """Return all the pages, of which there is at least one."""
        self._queue_leading_art()
        while self._has_text or self._pending_art or len(self._pages) < max(1, len(self._banner_halves)):
            check_page_count(len(self._pages) + 1, self._node)
            if plate := self._take_plate():
                self._pages += layout_plate(plate, self._format, self._backdrop)
            else:
                self._pages.append(self._build_text_page())
                self._queue_leading_art()
        first = self._pages[0]
        return [first._replace(items=[*self._node.create_anchors(), *first.items]), *self._pages[1:]]

    def _queue_leading_art(self) -> None:
        while self._has_text and (art := self._fragments[self._index].page_art):
            self._pending_art.append(art)
            self._index += 1

    def _take_plate(self) -> LayoutNode | None:
        if not self._pending_art or len(self._pages) < len(self._banner_halves):
            return None
        position = get_art_position(self._pending_art[0])
        is_ready = position in PLATE_POSITIONS and (position == "page" or self._is_verso)
        return self._pending_art.popleft() if is_ready else None

    def _fill_region(self, region: PageRegion) -> tuple[Frame, int]:
        """Return the text in `region`, and where it ends. Beside a strip, it ends before a spanning block."""
        frame, end = fill_page(self._fragments, self._index, region.geometry, region.height)
        if region.is_narrowed:
            spanning = (index for index in range(self._index, end) if self._fragments[index].spans_columns)
            if (limit := next(spanning, None)) is not None:
                return fill_page(self._fragments[:limit], self._index, region.geometry, region.height)
        return frame, end

    def _fit_art_and_text(self, region: PageRegion) -> tuple[PageRegion, Frame, int]:
        """Return `region` with the next art that fits, its text and the end of that text. Other art is queued."""
        pending = self._find_pending_edge_art()
        if pending and (reduced := region.reserve_art(pending)):
            frame, end = self._fill_region(reduced)
            if frame.height > reduced.height + EPSILON:  # the next block needs a whole page, so the art is alone
                frame, end = Frame(frame.width, 0, ()), self._index
            if end > self._index or not self._has_text or not reduced.is_narrowed:
                self._pending_art = deque(node for node in self._pending_art if node is not pending)
                self._pending_art += self._list_art(end).values()
                return reduced, frame, end
        frame, end = self._fill_region(region)
        art = self._list_art(end)
        index = next((index for index, node in art.items() if get_art_position(node) not in PLATE_POSITIONS), None)
        if index is not None and not pending and (reduced := region.reserve_art(art[index])):
            reduced_frame, reduced_end = self._fill_region(reduced)
            if reduced_end > index and reduced_frame.height <= reduced.height + EPSILON:
                region, frame, end, art = reduced, reduced_frame, reduced_end, self._list_art(reduced_end)
                del art[index]
        self._pending_art += art.values()
        return region, frame, end

    def _find_pending_edge_art(self) -> LayoutNode | None:
        """Return the next band or strip. It overtakes a waiting plate, and an opener overtakes the others."""
        nodes = (node for node in self._pending_art if get_art_position(node) not in PLATE_POSITIONS)
        return min(nodes, key=lambda node: get_art_position(node) != "opener", default=None)

    def _list_art(self, end: int) -> dict[int, LayoutNode]:
        return {index: art for index in range(self._index, end) if (art := self._fragments[index].page_art)}

    def _build_text_page(self) -> DisplayPage:
        page_format, page_index = self._format, len(self._pages)
        has_banner = page_index < len(self._banner_halves)
        top = self._banner_height if has_banner else 0.0
        left = page_format.get_left_margin(self._is_verso)
        region = PageRegion(page_format, left, top, page_format.text_height - top, self._geometry)
        region, frame, end = self._fit_art_and_text(region)
        if frame.height > region.height + EPSILON and end > self._index:
            self._report_overflow(self._fragments[self._index : end])
        self._index, y = end, page_format.margins.top + region.top
        items = [*self._backdrop, *(self._banner_halves[page_index] if has_banner else ()), *region.draw_art()]
        items.append(frame.to_group(left, y))
        if not self._has_text and page_index >= len(self._banner_halves) - 1 and not region.is_narrowed:
            items += self._layout_ending(left, y + frame.height, region.height - frame.height)
        art_areas = tuple(box for _, box in region.art)
        return DisplayPage(page_format.width, page_format.height, items, art_areas=art_areas)

    def _layout_ending(self, x: float, y: float, height: float) -> list[DisplayItem]:
        node = self._node
        elements = [element for element in node.get_option(ENDING) if not node.create_child(element).style.reflow]
        if not elements or height < _MIN_ENDING_HEIGHT:
            return []
        frame = create_anonymous_node(node, elements, {"decoration": True}).layout_frame(
            self._format.text_width, height
        )
        return [frame.to_group(x, y)]

    def _report_overflow(self, fragments: Sequence[Fragment]) -> None:
        location = max(fragments, key=lambda fragment: fragment.height).source
        message, hint = "This element is taller than the page.", "Reduce its “height”, split it, or use larger paper."
        self._node.context.diagnostics.append(Diagnostic(message, location, hint, code="box-overflow"))
