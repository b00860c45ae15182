"""`build_book` and `describe_book`."""

from collections.abc import Sequence
from pathlib import Path
from typing import Annotated, NamedTuple, Unpack

from printkit.api.options import (
    BindingOptions,
    InputOptions,
    OutputOptions,
    PackOption,
    PageImageOptions,
    StyleOptions,
    parse_destination,
    parse_options,
    parse_png_dpi,
)
from printkit.api.parameters import Option, StrPath, api_function, to_optional_path, to_path_list
from printkit.core.diagnostics import DiagnosticCollector, create_usage_error, mark_option
from printkit.pipeline.results import BuildResult
lazy from printkit.config.pack import is_pack, open_pack
lazy from printkit.formats.markdown.dialects.detection import DIALECT_NAMES
lazy from printkit.pipeline.book_files import find_book_files, is_book_source
lazy from printkit.pipeline.documents import create_document
lazy from printkit.pipeline.manuscripts import build_manuscript
lazy from printkit.pipeline.saving import save_result

_SOURCE_HELP = "Markdown or Word files, a directory of them, or a pack. Default: the bundled game."
_DIALECT_HELP = "homebrewery, obsidian, pandoc, commonmark…; add the word flow to ignore \\page and \\column."


class BookOptions(OutputOptions, StyleOptions, BindingOptions, PageImageOptions, InputOptions, total=False):
    """The options of `build_book`."""

    dialect: Annotated[
        str | None,
        Option("--dialect", "Dialect", _DIALECT_HELP, lambda: [*DIALECT_NAMES, "flow"], is_open=True, is_advanced=True),
    ]
    pack: PackOption


class BookSources(NamedTuple):
    """A book's `files` in order, and the file that has its settings: its book.yaml, or else its first file."""

    files: list[Path]
    settings_path: Path


@api_function
def build_book(
    source: Annotated[StrPath | Sequence[StrPath] | None, Option("SOURCE", "Manuscript", _SOURCE_HELP)] = None,
    **options: Unpack[BookOptions],
) -> BuildResult:
    """Build a book with `options` from `source`: one or more manuscripts, a directory, or a pack with a booklet."""
    paths, pack_path, dialect = to_path_list(source), to_optional_path(options.get("pack")), options.get("dialect")
    is_manuscript = len(paths) > 1 or any(not is_pack(path) or is_book_source(path) for path in paths)
    if paths and pack_path and not is_manuscript:
        raise create_usage_error(f"Name the pack once: as the argument or with {mark_option('pack')}.")
    if dialect and not is_manuscript:
        raise create_usage_error(f"{mark_option('dialect')} is for a manuscript, not a pack.")
    build_options, destination, png_dpi = parse_options(options), parse_destination(options), parse_png_dpi(options)
    is_saved = bool(destination.path or destination.directory)
    if is_manuscript:
        pack = open_pack(pack_path) if pack_path else None
        result = build_manuscript(paths, build_options, pack, dialect=dialect or "", keeps_document=not is_saved)
    else:
        pack = open_pack(paths[0] if paths else pack_path)
        result = create_document(pack, "booklet", build_options, keeps_document=not is_saved)
    return save_result(result.rename_for_fold(result.files[0].name, build_options.fold), destination, png_dpi)


@api_function
def describe_book(source: StrPath | Sequence[StrPath], **options: Unpack[InputOptions]) -> BookSources:
    """Return the files of the book that `build_book` would make from `source` with `options`."""
    book = find_book_files(to_path_list(source), DiagnosticCollector())
    paths = [file.path for file in book.files]
    return BookSources(paths, book.manifest_path or paths[0])
