"""Builds a book from manuscripts: Markdown or Word files, or a directory of them."""

import os
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any

from printkit.config.pack import Pack
from printkit.core.content import Element, walk_elements
from printkit.core.diagnostics import DiagnosticCollector, InputError, SourceLocation, locate_option
from printkit.core.located import LocatedString, get_location
from printkit.core.units import MM
from printkit.formats.markdown.attributes import COLOUR_STYLE_PREFIX
from printkit.formats.markdown.dialects.detection import parse_dialect
from printkit.formats.markdown.directives import ADMONITION_NAMES
from printkit.formats.markdown.project_files import ProjectFiles
from printkit.formats.markdown.reader import Manuscript, ManuscriptOptions, ManuscriptReader
from printkit.layout.pagination.page_format import resolve_page_size
from printkit.pipeline.book_files import BookFiles, find_book_files, format_default_title
from printkit.pipeline.book_settings import validate_settings
from printkit.pipeline.book_structure import classify_paragraphs, extract_title, select_contents, split_chapters
from printkit.pipeline.context import PackContext
from printkit.pipeline.options import BuildOptions
from printkit.pipeline.rendering import render_outputs
from printkit.pipeline.results import BuildResult
from printkit.runtime.files import BUNDLED_DIRECTORY
from printkit.runtime.parallel import start_workers
from printkit.templates.definitions import LayoutDefinitions, parse_name_list

_MAX_SINGLE_COLUMN_WIDTH = 180 * MM  # a wider page has two columns, or its lines would be too long to read
_MIN_TWO_COLUMN_WIDTH = 160 * MM  # for a theme that asks for two
_MAX_SINGLE_COLUMN_ENTRIES = 30  # of the contents
_MAX_LISTED_FILES = 100
_CHARACTERS_PER_WORKER = 150_000  # about 60 pages
_FONT_ROLES = frozendict({"font": ("text", "form"), "title-font": ("title",)})


def build_manuscript(
    sources: Path | Sequence[Path],
    options: BuildOptions,
    pack: Pack | None = None,
    *,
    dialect: str = "",
    keeps_document: bool = True,
) -> BuildResult:
    """Build one book from `sources` with `options`. `dialect` overrides the files' own.

    With a `pack`, the text can use its data and tables, and the parts of its booklet.
    Unless it `keeps_document` in the result, unchanged chapters come from the disk cache.
    """
    diagnostics = DiagnosticCollector()
    book_files = find_book_files([sources] if isinstance(sources, Path) else sources, diagnostics)
    start_workers(sum(len(file.body) for file in book_files.files) // _CHARACTERS_PER_WORKER, __name__)
    manuscript = _read_manuscript(book_files, diagnostics, dialect, has_expressions=pack is not None)
    is_note = manuscript.dialect.name == "obsidian" and not book_files.manifest_path
    settings = validate_settings(manuscript.settings, ProjectFiles(book_files.directory), diagnostics, is_note=is_note)
    location = SourceLocation(str(book_files.manifest_path or book_files.files[0].path))
    if not manuscript.blocks and not settings["title"]:
        diagnostics.add_error("There is no text in this file.", location, code="empty-input")
    diagnostics.raise_errors()
    pack = pack or Pack(book_files.directory)
    pack.language = settings["language"].replace("_", "-") or pack.language
    pack.direction = settings["direction"] or pack.direction
    pack.theme = settings["theme"] or pack.theme
    context = PackContext(pack, diagnostics, keeps_items=keeps_document)
    definitions = _load_definitions(context, settings, options)
    _add_inferred_styles(definitions, manuscript.blocks)
    if manuscript.dialect.is_homebrewery or definitions.styles["prose"].get("columns", 1) > 1:
        _apply_two_column_defaults(settings, options)
    book = _create_book_variable(book_files, manuscript, settings, options)
    try:
        document = context.layout_document(definitions, options, {"book": book})
    except InputError as error:
        raise _relocate_errors(error, location) from None
    result = BuildResult(render_outputs(book_files.name, document, options), diagnostics.diagnostics)
    return result if keeps_document else result.drop_documents()


def _read_manuscript(
    book: BookFiles, diagnostics: DiagnosticCollector, dialect: str, *, has_expressions: bool
) -> Manuscript:
    options = ManuscriptOptions(
        settings=book.settings,
        dialect=parse_dialect(dialect, locate_option("dialect")),
        has_expressions=has_expressions,
        skips_included_files=not book.is_order_explicit,
    )
    manuscript = ManuscriptReader(
        ProjectFiles(book.directory, *book.other_directories), diagnostics, options
    ).read_files(book.files)
    if book.order_description:
        _report_files(book, manuscript, diagnostics)
    return manuscript


def _report_files(book: BookFiles, manuscript: Manuscript, diagnostics: DiagnosticCollector) -> None:
    def format_path(path: Path) -> str:
        return Path(os.path.relpath(path, book.directory.root)).as_posix()

    location, paths = SourceLocation(str(book.directory.root)), [file.path for file in book.files]
    includers = {path: manuscript.included_by.get(path.resolve()) for path in (*paths, *book.omitted)}
    names = [
        f"{format_path(path)} (inside {format_path(includer)})" if includer else format_path(path)
        for path, includer in includers.items()
        if includer or path not in book.omitted
    ]
    diagnostics.add_note(f"Files taken, {book.order_description}: {_join_names(names)}.", location, code="files-taken")
    if omitted := [f"{format_path(path)} ({reason})" for path, reason in book.omitted.items() if not includers[path]]:
        hint = "To choose the files, list them under “files” in book.yaml."
        diagnostics.add_note(f"Files left out: {_join_names(omitted)}.", location, hint, code="files-omitted")


def _join_names(names: Sequence[str]) -> str:
    excess_count = len(names) - _MAX_LISTED_FILES
    return ", ".join(names[:_MAX_LISTED_FILES]) + (f" and {excess_count:,} more" if excess_count > 0 else "")


def _load_definitions(context: PackContext, settings: dict[str, Any], options: BuildOptions) -> LayoutDefinitions:
    definitions = context.load_definitions("book", options)
    if "booklet" in context.pack.documents:
        booklet = context.load_definitions(context.pack.get_document("booklet").layout, options)
        definitions.parts = booklet.parts | definitions.parts
        definitions.styles = booklet.styles | definitions.styles
        definitions.colours = booklet.colours | definitions.colours
        definitions.fonts = booklet.fonts | definitions.fonts
        definitions.icons = booklet.icons | definitions.icons
    definitions.merge_definitions({"words": settings["words"]}, context.diagnostics, get_location(settings["words"]))
    definitions.fonts |= {role: settings[key] for key, roles in _FONT_ROLES.items() for role in roles if settings[key]}
    definitions.fallback[:0] = parse_name_list(settings["fallback"])
    return definitions


def _apply_two_column_defaults(settings: dict[str, Any], options: BuildOptions) -> None:
    """A design for two columns takes the whole sheet unless it is folded, and has one column on a narrow page."""
    settings["page-size"] = settings["page-size"] or ("half" if options.fold else "sheet")
    width, _ = resolve_page_size(settings["page-size"], options.paper_size, options.edition.reflow)
    settings["columns"] = settings["columns"] or ("1" if width < _MIN_TWO_COLUMN_WIDTH else "")


def _add_inferred_styles(definitions: LayoutDefinitions, blocks: Sequence[Element]) -> None:
    """Define the styles that the manuscript implies: its text colours, and its admonitions if the theme lacks them."""
    for name in _list_span_styles(walk_elements(blocks)):
        if name.startswith(COLOUR_STYLE_PREFIX):
            definitions.styles.setdefault(name, {"colour": f"#{name.removeprefix(COLOUR_STYLE_PREFIX)}"})
    for name in ADMONITION_NAMES:
        definitions.styles.setdefault(name, definitions.styles["sidebar"])


def _list_span_styles(elements: Iterable[Element]) -> list[str]:
    return sorted({style for element in elements for span in element.spans for style in span.styles})


def _create_book_variable(
    files: BookFiles, manuscript: Manuscript, settings: dict[str, Any], options: BuildOptions
) -> dict[str, Any]:
    """Return what layouts/book.yaml reads as `book`."""
    width, height = resolve_page_size(settings["page-size"] or "half", options.paper_size, options.edition.reflow)
    is_wide, blocks = width > _MAX_SINGLE_COLUMN_WIDTH, manuscript.blocks
    if manuscript.dialect.is_homebrewery and (settings["columns"] or (2 if is_wide else 1)) in (1, "1"):
        blocks = [block for block in blocks if block.options.get("to") != "column"]  # each would start a page
    title, title_id, blocks = extract_title(blocks, settings["title"], keeps_levels=manuscript.dialect.is_homebrewery)
    title = title or LocatedString(format_default_title(files), SourceLocation(str(files.files[0].path)))
    classify_paragraphs(blocks)
    elements = list(walk_elements(blocks))
    placed_contents = [element for element in elements if element.kind == "contents"]
    contents = select_contents(blocks, settings["contents"], is_placed=bool(placed_contents))
    for element in placed_contents:
        element.options |= {"depth": contents.depth, "except": contents.excluded_ids}
    has_index_terms = any(span.role == "index" for element in elements for span in element.spans)
    return {name.replace("-", "_"): value for name, value in settings.items()} | {
        "title": title,
        "title_id": title_id,
        "short_title": settings["title"] or title,
        "width": width,
        "height": height,
        "wide": is_wide,
        "chapters": split_chapters(blocks, settings["chapters"]),
        "contents": 0 if placed_contents else contents.depth,
        "unlisted": contents.excluded_ids,
        "long_contents": contents.entry_count > _MAX_SINGLE_COLUMN_ENTRIES,
        "index": has_index_terms and not any(element.kind == "index" for element in elements),
    }


def _relocate_errors(error: InputError, location: SourceLocation) -> InputError:
    """The bundled layouts are valid, so an error in one of them is caused by the manuscript at `location`."""
    relocated = DiagnosticCollector()
    for diagnostic in error.diagnostics:
        is_bundled = Path(diagnostic.location.file).is_relative_to(BUNDLED_DIRECTORY / "layouts")
        relocated.extend([diagnostic._replace(location=location) if is_bundled else diagnostic])
    return InputError(*relocated.diagnostics)
