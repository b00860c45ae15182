"""Adds running heads, folios and copy numbers to laid-out pages."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any

from printkit.core.content import Element
from printkit.core.geometry import IDENTITY, Matrix, Rect
from printkit.display.items import (
    DisplayItem,
    DisplayPage,
    GroupItem,
    StructureTag,
    compute_group_matrix,
    iter_leaf_items,
)
from printkit.layout.elements.sections import BARE, RUNNING_PART, SHORT_TITLE
from printkit.layout.node import LayoutNode
from printkit.layout.pagination.cache import LayoutCache, get_layout_cache
from printkit.layout.pagination.page_format import PageFormat
from printkit.layout.pagination.scheduler import SectionScheduler
from printkit.layout.pagination.sections import SectionResult
from printkit.layout.pagination.surfaces import compute_bounds
from printkit.runtime.session import get_session

type PartExpander = Callable[[str, dict[str, Any]], list[Element]]
type PlacedSection = tuple[LayoutNode, SectionResult]

_NO_ITEMS = GroupItem(0, 0, ())


class RunningElements:
    """Lays out the parts of the document `root` that depend on the page, expanded by `expand_part`."""

    def __init__(
        self, root: LayoutNode, page_format: PageFormat, scheduler: SectionScheduler, expand_part: PartExpander
    ) -> None:
        self._root = root
        self._page_format = page_format
        self._layout_inputs = scheduler.layout_inputs
        self._expand_part = expand_part
        self._cache: LayoutCache[GroupItem] = get_layout_cache(scheduler.document_key, "running-elements")

    def decorate_pages(self, sections: Sequence[PlacedSection], labels: Sequence[str]) -> Iterator[DisplayPage]:
        """Yield each page of `sections` with its entry of `labels`, its running head and its folio."""
        levels = (anchor.level for _, result in sections for anchors in result.anchors for anchor in anchors)
        top_level = min(filter(None, levels), default=1)
        page_index, current_title = 0, ""
        for node, result in get_session().iter_with_progress("Adding running heads", sections):
            is_bare = not self._root.get_option(RUNNING_PART) or (node.get_option(BARE) and not node.style.reflow)
            for index, (page, anchors) in enumerate(zip(result.pages, result.anchors, strict=True)):
                titles = [anchor.title for anchor in anchors if anchor.level == top_level] or [current_title]
                current_title = titles[-1]
                page = page._replace(label=labels[page_index])
                if page.label.isdigit() and not is_bare:
                    group = self._layout_running_part(page, page_index, titles[0], is_first=not index)
                    page = page._replace(
                        items=[*page.items, *_remove_covered_elements([group], page.art_areas, IDENTITY)]
                    )
                yield page
                page_index += 1

    def add_copy_number(self, pages: Sequence[DisplayPage], number: int) -> list[DisplayPage]:
        """Return `pages` with the copy's `number` on the last."""
        *other_pages, last = pages
        elements = self._expand_part("copy-number", {"copy": number})
        group = self._layout_on_canvas(elements, last, self._page_format.facing)._replace(tags=(StructureTag("P"),))
        return [*other_pages, last._replace(items=[*last.items, group])]

    def _layout_running_part(self, page: DisplayPage, page_index: int, title: str, is_first: bool) -> GroupItem:
        """Return the running elements of `page`."""
        root, is_verso = self._root, self._page_format.facing and page_index % 2 == 1
        variables = {
            "folio": page.label,
            "side": "left" if is_verso else "right",
            "title": title,
            "first": is_first,
            "book": root.get_option(SHORT_TITLE) or root.options.get("title", ""),
            "width": page.width,
        }
        elements = self._expand_part(root.get_option(RUNNING_PART), {"page": variables})
        if not all(map(_is_plain_text, elements)):
            return self._layout_on_canvas(elements, page, is_verso)
        groups = [self._layout_plain_text(element, page, is_verso) for element in elements]
        return groups[0]._replace(items=[item for group in groups for item in group.items]) if groups else _NO_ITEMS

    def _layout_plain_text(self, element: Element, page: DisplayPage, is_verso: bool) -> GroupItem:
        """A head recurs on the pages of its chapter, and a folio in the next build."""
        key = element.spans, element.location, page.width, is_verso, self._root.create_child(element).style
        if group := self._cache.get_result(key, self._layout_inputs, [element]):
            return group
        group = self._layout_on_canvas([element], page, is_verso)
        if not self._root.context.diagnostics:
            self._cache.store_result(key, self._layout_inputs, [element], group)
        return group

    def _layout_on_canvas(self, elements: Sequence[Element], page: DisplayPage, is_verso: bool) -> GroupItem:
        """Return `elements` on a canvas as wide as the text of `page` and as tall as its safe area."""
        margins, safe_margin = self._page_format.margins, self._page_format.safe_margin
        canvas = Element("canvas", self._root.element.location, (), elements, {"reflow": False})
        width, height = page.width - margins.outer - margins.inner, page.height - 2 * safe_margin
        frame = self._root.create_child(canvas).layout_frame(width, height)
        left = self._page_format.get_left_margin(is_verso)
        return GroupItem(left, safe_margin, frame.items, tags=(StructureTag("Artifact"),))


def _remove_covered_elements(
    items: Sequence[DisplayItem], art_areas: Sequence[Rect], matrix: Matrix
) -> Sequence[DisplayItem]:
    """Return `items`, which `matrix` maps to the page, without the elements that would lie in `art_areas`."""
    if not art_areas:
        return items
    if len(items) == 1 and isinstance(wrapper := items[0], GroupItem) and not wrapper.source:
        inner_matrix = compute_group_matrix(wrapper, matrix)
        return [wrapper._replace(items=_remove_covered_elements(wrapper.items, art_areas, inner_matrix))]

    def is_covered(item: DisplayItem) -> bool:
        boxes = (Rect(*compute_bounds(leaf, leaf_matrix)) for leaf, leaf_matrix, _ in iter_leaf_items([item], matrix))
        return any(not area.intersect(box.expand(1, 1)).is_empty for box in boxes for area in art_areas)

    return [item for item in items if not is_covered(item)]


def _is_plain_text(element: Element) -> bool:
    return element.kind == "text" and not any(span.role or span.styles for span in element.spans)
