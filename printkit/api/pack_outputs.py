"""Builds every document and deck of a pack."""

from collections import Counter
from dataclasses import dataclass, replace
from typing import Literal, NamedTuple

from printkit.components import is_home_edition
from printkit.config.manifest_entries import DocumentEntry
from printkit.config.pack import MANIFEST_NAME, Pack
from printkit.core.diagnostics import (
    UNKNOWN_LOCATION,
    DiagnosticCollector,
    InputError,
    SourceLocation,
    create_input_error,
    mark_option,
)
from printkit.core.located import get_location
from printkit.imposition.options import parse_fold
from printkit.imposition.printer_profile import get_profile_path
from printkit.pipeline.options import TILE, BuildOptions
from printkit.pipeline.results import BuildResult, OutputFile
from printkit.runtime.dependencies import record_dependencies
from printkit.runtime.disk_cache import compute_result, read_result
from printkit.runtime.parallel import map_in_processes
lazy from printkit.cards import build_deck_pdfs, load_pack_deck
lazy from printkit.components.pack_entries import build_box_entry, build_standee_entry
lazy from printkit.imposition.imposer import create_spreads
lazy from printkit.pipeline.context import PackContext
lazy from printkit.pipeline.documents import get_blank_name, layout_entry
lazy from printkit.pipeline.rendering import impose_pages, render_outputs, render_pages

MAX_PACK_OUTPUTS = 1_000  # documents, their filled samples, decks, boxes and sets of standees
MAX_PACK_WORK = 2  # times the limits of one document
_CACHE_NAMESPACE = "documents"


class _Task(NamedTuple):
    """One entry of a `section` of the manifest: for a document, either blank or filled from `sample_name`."""

    section: Literal["documents", "decks", "boxes", "standees"]
    name: str
    sample_name: str | None = None


@dataclass
class _TaskResult(BuildResult):
    work: float = 0


def create_pack_outputs(pack: Pack, options: BuildOptions, *, keep_documents: bool = False) -> BuildResult:
    """Build all of `pack` with `options`. Files come from the disk cache unless `keep_documents` is set."""
    diagnostics, tasks = DiagnosticCollector(), _list_tasks(pack, options)
    keys = {task: (pack.directory.root, task, options, get_profile_path()) for task in tasks}
    cached = {task: None if keep_documents else read_result(_CACHE_NAMESPACE, keys[task]) for task in tasks}

    work_so_far = [result.work for result in cached.values() if result]  # each process adds to its own copy

    def run_task(task: _Task) -> _TaskResult:
        _validate_work(pack, work_so_far)
        context = _create_context(pack, keep_documents)
        try:
            if keep_documents:
                return _build_task(context, task, options)
            return compute_result(
                _CACHE_NAMESPACE, keys[task], lambda: _build_task(context, task, options).drop_documents()
            )
        except InputError as error:  # reported with those of the other tasks
            return _TaskResult([], list(error.diagnostics), context.work)
        finally:
            work_so_far.append(context.work)

    pending = [task for task in tasks if cached[task] is None]
    built = dict(zip(pending, map_in_processes(run_task, pending, "Documents"), strict=True))
    results: list[_TaskResult] = [cached[task] or built[task] for task in tasks]
    diagnostics.extend(diagnostic for result in results for diagnostic in result.diagnostics)
    files = [file for result in results for file in result.files]
    for name, count in Counter(file.name.casefold() for file in files).items():
        if count > 1:
            location = SourceLocation(str(pack.directory.root / MANIFEST_NAME))
            hint = "Give one of them another “output”, or rename it."
            diagnostics.add_error(f"Two documents are written to {name}.pdf.", location, hint, code="duplicate-name")
    options.raise_errors(diagnostics)
    _validate_work(pack, [result.work for result in results])
    if options.spine_width is not None and not any(file.name.endswith("-cover") for file in files):
        message = f"{mark_option('spine')} has no effect, since no document has a cover."
        raise create_input_error(message, hint="Leave it out.", code="option-conflict")
    return BuildResult(files, diagnostics.diagnostics)


def _validate_work(pack: Pack, work_amounts: list[float]) -> None:
    if sum(work_amounts) > MAX_PACK_WORK:
        message = f"Together, the pack's documents exceed {MAX_PACK_WORK} times the size limits of one document."
        location = SourceLocation(str(pack.directory.root / MANIFEST_NAME))
        raise create_input_error(message, location, "Split the pack.", code="limit-exceeded")


def _list_tasks(pack: Pack, options: BuildOptions) -> list[_Task]:
    if options.copy_count and not any(entry.fold for entry in pack.documents.values()):
        message = f"{mark_option('numbered')} has no effect, since no document has a “fold”."
        raise create_input_error(message, code="option-conflict")

    def list_document_tasks() -> list[_Task]:
        _record_shared_dependencies(pack)
        samples = _create_context(pack).samples
        return [
            _Task("documents", name, sample) for name in pack.documents for sample in (None, *samples.get(name, ()))
        ]

    key = pack.directory.root, "tasks"
    tasks = read_result(_CACHE_NAMESPACE, key) or compute_result(_CACHE_NAMESPACE, key, list_document_tasks)
    tasks = [*tasks, *(_Task("decks", name) for name in pack.decks)]
    if is_home_edition(options.edition):
        tasks += [_Task("boxes", name) for name in pack.boxes] + [_Task("standees", name) for name in pack.standees]
    if len(tasks) > MAX_PACK_OUTPUTS:
        message = f"The pack has {len(tasks):,} documents, samples and components; the limit is {MAX_PACK_OUTPUTS:,}."
        location = SourceLocation(str(pack.directory.root / MANIFEST_NAME))
        raise create_input_error(message, location, "Split the pack.", code="limit-exceeded")
    return tasks


def _create_context(pack: Pack, keeps_items: bool = False) -> PackContext:
    """Each task has its own copy of `pack`, so that every file that it uses is recorded as its dependency."""
    return PackContext(replace(pack), DiagnosticCollector(), keeps_items=keeps_items)


def _record_shared_dependencies(pack: Pack) -> None:
    record_dependencies([pack.directory.resolve_path(MANIFEST_NAME, UNKNOWN_LOCATION), get_profile_path()])


def _build_task(context: PackContext, task: _Task, options: BuildOptions) -> _TaskResult:
    pack = context.pack
    _record_shared_dependencies(pack)
    with context.diagnostics.collect_errors():
        if task.section == "documents":
            files = _build_entry(context, pack.documents[task.name], task.sample_name, options)
        else:
            files = build_component(context, task.section, task.name, options)
    context.diagnostics.raise_errors()
    return _TaskResult(files, context.diagnostics.diagnostics, context.work)


def build_component(context: PackContext, section: str, name: str, options: BuildOptions) -> list[OutputFile]:
    """Build `name` with `options`, from the `section` "decks", "boxes" or "standees" of the pack in `context`."""
    if section == "boxes":
        return build_box_entry(context, context.pack.boxes[name], options)
    if section == "standees":
        return build_standee_entry(context, context.pack.standees[name], options)
    return build_deck_pdfs(load_pack_deck(context, context.pack.decks[name], options), is_brief=True).files


def _build_entry(
    context: PackContext, entry: DocumentEntry, sample_name: str | None, options: BuildOptions
) -> list[OutputFile]:
    name = get_blank_name(entry) if sample_name is None else f"{entry.output}-{sample_name}"
    records = [] if sample_name is None else [context.samples[entry.name][sample_name]]
    fold = parse_fold(entry.fold, [TILE], get_location(entry.fold)) if entry.fold else None
    page_options = replace(options, flip=None, copy_count=options.copy_count if fold else 0, is_pack_build=True)
    document = layout_entry(context, entry, page_options, records)
    edition = options.edition
    if not fold or edition.separate_cover or (edition.reflow and fold != TILE):
        return render_outputs(
            name, document, page_options if document.covers else replace(page_options, spine_width=None)
        )
    pages = render_pages(name, document, page_options)
    files = [replace(pages, print_instructions="The pages in reading order, for a screen.")]
    if document.facing and not options.copy_count:
        spreads = create_spreads(pages.content)
        files.append(OutputFile(f"{name}-spreads", spreads, "Facing pages side by side, for a screen."))
    if not edition.tinted_background:
        sheets = impose_pages(pages, replace(options, fold=fold, flip=None if fold == TILE else options.flip))
        files.append(replace(sheets, name=f"{name}-print"))
    return files
