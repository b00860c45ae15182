"""Lays out each section once: from the cache if possible, and long chapters in parallel."""

from collections.abc import Hashable, Sequence
from itertools import chain
from pathlib import Path

from printkit.core.content import Element
from printkit.layout.elements.sections import START_SIDE
from printkit.layout.node import LayoutNode
from printkit.layout.pagination.cache import LayoutCache, get_layout_cache
from printkit.layout.pagination.chapter_store import ChapterKey, ChapterStore
from printkit.layout.pagination.page_format import PageFormat
from printkit.layout.pagination.section_tasks import ChapterPainter, SectionTask, run_section_tasks
from printkit.layout.pagination.sections import SectionResult, depends_on_side
from printkit.runtime.dependencies import replay_dependencies
from printkit.runtime.fingerprints import Fingerprint, compute_fingerprint
from printkit.runtime.parallel import can_use_workers, map_in_processes

# In blocks, of which a page has about ten. For fewer, another process costs more than it saves.
_MIN_PARALLEL_BLOCKS, _MIN_LONG_JOB_BLOCKS = 200, 1200


def _intern_inputs(document_key: Hashable, layout_inputs: object) -> object:
    """Return the previous build's object if it is equal, so that each cache entry is compared by identity."""
    cache: LayoutCache[object] = get_layout_cache(document_key, "inputs")
    interned = cache.get_result(None, layout_inputs, []) or layout_inputs
    cache.store_result(None, interned, [], interned)
    return interned


class SectionScheduler:
    """Provides the layout of the `sections` of the document `root` in `page_format`, and `painter`'s work."""

    def __init__(
        self, root: LayoutNode, sections: Sequence[LayoutNode], page_format: PageFormat, painter: ChapterPainter | None
    ) -> None:
        self._context = context = root.context
        self._sections = sections
        self._page_format = page_format
        self.document_key = (root.element.location, root.options.get("title"), context.theme.edition, page_format.width)
        layout_inputs = context.theme.get_cache_key(), page_format, context.fillable, root.style
        self.layout_inputs = _intern_inputs(self.document_key, layout_inputs)
        self._chapter_cache: LayoutCache[SectionResult] = get_layout_cache(self.document_key, "chapters")
        self._verified_files: dict[Path, object] = {}  # chapters share their fonts, which are checked once
        self._results: dict[tuple[int, bool], SectionResult] = {}
        self._side_dependence = [depends_on_side(node, page_format) for node in sections]
        self._latest_sides: dict[int, bool] = {}
        self._fingerprints: dict[int, Fingerprint] = {}
        self._painter = painter
        self.pass_index = 0
        paint_inputs = painter and (painter.settings, painter.keeps_items, painter.paint_pages is None)
        self._chapter_inputs = self.layout_inputs, paint_inputs
        self._store = None
        if painter and not painter.keeps_items:
            self._store = ChapterStore(
                (context.theme.get_disk_cache_key(), root.element.options, page_format, context.fillable, paint_inputs)
            )

    def layout_in_parallel(self) -> None:
        """Lay out the chapters that this pass needs on all cores, if they are long enough."""
        task_groups = [
            [self._create_task(index, is_verso) for is_verso in sides]
            for index, node in enumerate(self._sections)
            if (sides := [side for side in self._list_sides(index) if not self._get_cached_result(index, side)])
        ]
        task_groups.sort(key=lambda tasks: -len(tasks[0].node.element.children))
        block_count = sum(len(tasks[0].node.element.children) for tasks in task_groups)
        if block_count < _MIN_PARALLEL_BLOCKS or len(task_groups) < 2:
            return
        if can_use_workers(is_short=block_count < _MIN_LONG_JOB_BLOCKS):
            results = map_in_processes(run_section_tasks, task_groups, "Typesetting chapters")
            for task, result in zip(chain(*task_groups), chain(*results), strict=True):
                self._store_result(task.section_index, result, task.is_verso)

    def _list_sides(self, index: int) -> tuple[bool, ...]:
        """Return the values of `is_verso` that the chapter at `index` may have in this pass."""
        node = self._sections[index]
        if node.kind != "chapter" and not node.style.reflow:
            return ()
        if index in self._latest_sides or not self._side_dependence[index]:
            return (self._latest_sides.get(index, False),)
        side = "" if node.style.reflow else node.get_option(START_SIDE)
        if side in ("left", "right") or not self._page_format.facing:
            return (side == "left" and self._page_format.facing,)
        return False, True

    def get_section(self, index: int, is_verso: bool) -> SectionResult:
        """Return the layout of the section at `index`, which starts on a verso if `is_verso`."""
        is_verso = self._latest_sides[index] = is_verso and self._side_dependence[index]
        if not (result := self._get_cached_result(index, is_verso)):
            result = self._create_task(index, is_verso).run_layout()
            self._store_result(index, result, is_verso)
        return result

    def _get_cache_arguments(self, index: int, is_verso: bool) -> tuple[Hashable, object, list[Element]]:
        references = self._context.references
        # Each pass has other folios. Its results have their own keys, so that a rebuild takes the same steps.
        key = index, is_verso, self.pass_index
        return key, (self._chapter_inputs, references.use_folios_only), [self._sections[index].element]

    def _get_cached_result(self, index: int, is_verso: bool) -> SectionResult | None:
        references = self._context.references
        if (result := self._results.get((index, is_verso))) and references.is_current(result.references):
            return result
        if result := self._read_session_cache(index, is_verso):
            self._results[index, is_verso] = result
        elif result := self._read_disk_cache(index, is_verso):
            self._store_result(index, result, is_verso)
        return result

    def _create_task(self, index: int, is_verso: bool) -> SectionTask:
        key = self._get_store_key(index, is_verso)
        return SectionTask(self._sections[index], index, is_verso, self._page_format, self._painter, self._store, key)

    def _get_store_key(self, index: int, is_verso: bool) -> ChapterKey | None:
        if not self._store or self._sections[index].kind != "chapter":
            return None
        if index not in self._fingerprints:
            self._fingerprints[index] = compute_fingerprint(self._sections[index].element)
        position = index, is_verso, self.pass_index, self._context.references.use_folios_only
        return ChapterKey(self._fingerprints[index], position)

    def _read_disk_cache(self, index: int, is_verso: bool) -> SectionResult | None:
        key = self._get_store_key(index, is_verso)
        result = self._store.read_chapter(key) if self._store and key else None
        return result if result and self._context.references.is_current(result.references) else None

    def _read_session_cache(self, index: int, is_verso: bool) -> SectionResult | None:
        result = self._chapter_cache.get_result(*self._get_cache_arguments(index, is_verso))
        if not result or not self._context.references.is_current(result.references):
            return None
        if not result.files.states.items() <= self._verified_files.items():
            if result.files.has_changed():
                return None
            self._verified_files |= result.files.states
        replay_dependencies(result.files)
        return result

    def _store_result(self, index: int, result: SectionResult, is_verso: bool) -> None:
        self._results[index, is_verso] = result
        if self._sections[index].kind == "chapter" and not result.diagnostics:
            self._chapter_cache.store_result(*self._get_cache_arguments(index, is_verso), result)
