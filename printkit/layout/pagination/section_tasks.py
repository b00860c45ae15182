"""Lays out, paints and stores one section. A task holds all that it needs, so that it can run in another process."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from printkit.core.diagnostics import InputError
from printkit.display.items import AnchorItem, DisplayItem, DisplayPage, GroupItem
from printkit.layout.node import LayoutNode
from printkit.layout.pagination.chapter_store import ChapterKey, ChapterStore
from printkit.layout.pagination.page_format import PageFormat
from printkit.layout.pagination.sections import SectionResult, layout_section
from printkit.layout.references import Pagination
from printkit.runtime.dependencies import replay_dependencies, track_dependencies
from printkit.text.coverage import note_installed_fonts


class ChapterPainter(NamedTuple):
    """`paint_pages` gives pages their painted layer, which depends only on them and on `settings`.

    Unless it `keeps_items`, the pages lose the painted items, and so are cheap to store or to send between processes.
    """

    paint_pages: Callable[[Sequence[DisplayPage]], list[DisplayPage]] | None  # None if the pages may still change
    settings: object
    keeps_items: bool


class SectionTask(NamedTuple):
    """The section `node` at `section_index`. A chapter is painted by `painter`, and goes to `store` under `key`."""

    node: LayoutNode
    section_index: int
    is_verso: bool
    page_format: PageFormat
    painter: ChapterPainter | None
    store: ChapterStore | None
    key: ChapterKey | None

    def run_layout(self) -> SectionResult:
        """Return the section's layout under the current pagination."""
        node, context = self.node, self.node.context
        references, context.diagnostics = context.references.begin_section(self.section_index), []
        with track_dependencies() as files:
            try:
                pages = layout_section(node, self.page_format, self.is_verso)
            except InputError as error:
                node.report_exception(error)
                pages = []
            if node.kind == "chapter":
                replay_dependencies(context.theme.font_files)
        anchors = [_collect_anchors(page.items, []) for page in pages]
        if references.answers and not context.references.query_pagination(Pagination.is_known):
            # The next pass lays it out again, so only its length and its anchors are needed.
            pages = [DisplayPage(page.width, page.height, ()) for page in pages]
        result = SectionResult(pages, anchors, references, context.diagnostics, files)
        paint_pages = self.painter.paint_pages if self.painter else None
        if not (paint_pages or self.store) or node.kind != "chapter" or context.has_errors():
            return result
        # The note on installed fonts needs the items, and installing another font could change them.
        if note_installed_fonts(item for page in pages for item in page.items):
            return result
        if paint_pages:
            result = result._replace(pages=paint_pages(pages))
        if self.store and self.key:
            self.store.write_chapter(self.key, result)
        return result


def run_section_tasks(tasks: Sequence[SectionTask]) -> list[SectionResult]:
    """Return the results of `tasks`. Those for both sides of a chapter share its composed paragraphs."""
    return [task.run_layout() for task in tasks]


def _collect_anchors(items: Sequence[DisplayItem], anchors: list[AnchorItem]) -> list[AnchorItem]:
    for item in items:
        if type(item) is GroupItem:
            _collect_anchors(item.items, anchors)
        elif type(item) is AnchorItem:
            anchors.append(item)
    return anchors
