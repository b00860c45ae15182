"""Reads one or more files, with the files that they include, into one manuscript."""

import os
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple

from printkit.core.content import Element, Span, get_plain_text
from printkit.core.diagnostics import DiagnosticCollector, SourceLocation, create_input_error
from printkit.core.limits import MAX_TEXT_BYTES, MEGABYTE
from printkit.core.located import LocatedDict, get_location, normalize_key
from printkit.formats.markdown.dialects.detection import Dialect
from printkit.formats.markdown.dialects.selection import DialectSelector
from printkit.formats.markdown.front_matter import SETTING_NAMES, report_unknown_keys, split_front_matter
from printkit.formats.markdown.includes import IncludeExpander, get_top_level, shift_headings
from printkit.formats.markdown.parser import ParsedFile, ParseOptions, parse_body
from printkit.formats.markdown.project_files import ProjectFiles
from printkit.formats.markdown.references import FileScope, ReferenceResolver
from printkit.formats.text import read_text
lazy from printkit.formats.word import parse_word_file

_PER_FILE_SETTINGS = ("title", "author", "date", "language", "dialect")


@dataclass(eq=False)
class ManuscriptFile:
    """The `front_matter` and `body` of the file at `path`. A table of contents can give its `title` and `depth`."""

    path: Path
    front_matter: LocatedDict
    body: str
    title: str = ""
    depth: int = 0


class Manuscript(NamedTuple):
    """A book's `settings`, `blocks` and main `dialect`. `included_by` maps each included file to its includer."""

    settings: dict[str, Any]
    blocks: list[Element]
    dialect: Dialect
    included_by: Mapping[Path, Path]


class ManuscriptOptions(NamedTuple):
    """How a manuscript is read. `settings` and `dialect` override those in the files.

    With `skips_included_files`, a file that another includes in full is not also a chapter.
    """

    settings: Mapping[str, Any] = frozendict()
    dialect: Dialect = Dialect()
    has_expressions: bool = False
    is_pack_prose: bool = False
    skips_included_files: bool = False


def load_manuscript_file(path: Path, diagnostics: DiagnosticCollector) -> ManuscriptFile:
    """Read the file at `path` and parse its front matter, with errors added to `diagnostics`."""
    text = "" if _is_word_file(path) else read_text(path, diagnostics=diagnostics)
    return ManuscriptFile(path, *split_front_matter(text, str(path), diagnostics))


def get_settings(front_matter: Mapping[str, Any]) -> dict[str, Any]:
    """Return the entries of `front_matter` that are settings, under their standard names."""
    return {
        SETTING_NAMES[name]: value
        for key, value in front_matter.items()
        if (name := normalize_key(key)) in SETTING_NAMES
    }


def _is_word_file(path: Path) -> bool:
    return path.suffix.lower() == ".docx"


class ManuscriptReader:
    """Reads a manuscript with `options`, using `project_files`. Problems go to `diagnostics`."""

    def __init__(
        self, project_files: ProjectFiles | None, diagnostics: DiagnosticCollector, options: ManuscriptOptions
    ) -> None:
        self._files = project_files
        self._diagnostics = diagnostics
        self._options = options
        self._parsed_files: dict[Path, ParsedFile] = {}
        self._selector = DialectSelector(diagnostics, options.dialect, can_detect=not options.is_pack_prose)
        self._dialects: dict[Path, Dialect] = {}
        self._reported_keys: set[str] = set()
        self._language = "en"
        self._character_count = 0

    def read_files(self, files: Sequence[ManuscriptFile]) -> Manuscript:
        """Return the manuscript that consists of `files`, in order."""
        initial_settings = get_settings(files[0].front_matter) | dict(self._options.settings)
        self._language = str(initial_settings.get("language") or "en")
        self._selector.configure_book(
            self._options.settings.get("dialect", ""), self._files.root if self._files else None
        )
        dialects = self._selector.select_dialects([(file.front_matter, file.body) for file in files])
        self._dialects = {_get_identity(file.path): dialect for file, dialect in zip(files, dialects, strict=True)}
        for file in files:
            self._parse_file(file)
        includes = IncludeExpander(self._files, self._get_included_blocks, self._diagnostics)
        chapters = {file: self._expand_file(file, includes) for file in files}
        included_by = {_get_identity(path): includer for path, includer in includes.whole_files.items()}
        if self._options.skips_included_files:
            chapters = {
                file: blocks for file, blocks in chapters.items() if _get_identity(file.path) not in included_by
            }
        settings = self._merge_settings(chapters or {files[0]: []})
        if len(files) > 1:
            for file, chapter in chapters.items():
                self._add_chapter_heading(file, chapter, settings)
        complete_files = {*included_by, *(_get_identity(file.path) for file in files)}
        resolver = ReferenceResolver(
            (_create_scope(parsed, path in complete_files) for path, parsed in self._parsed_files.items()),
            self._diagnostics,
            is_whole_book=not self._options.has_expressions,
        )
        blocks = resolver.resolve_references(
            [block for chapter in chapters.values() for block in chapter],
            includes.copies,
            add_page_references=normalize_key(str(settings.get("page-references"))) not in ("no", "false", "off"),
        )
        return Manuscript(settings, blocks, self._dialects[_get_identity(files[0].path)], included_by)

    def _expand_file(self, file: ManuscriptFile, includes: IncludeExpander) -> list[Element]:
        parsed = self._parsed_files[_get_identity(file.path)]
        return includes.expand_blocks(parsed.blocks, ((file.path, ""),))

    def _get_included_blocks(self, path: Path) -> list[Element]:
        identity = _get_identity(path)
        if identity not in self._parsed_files:
            file = load_manuscript_file(path, self._diagnostics)
            (self._dialects[identity],) = self._selector.select_dialects([(file.front_matter, file.body)])
            self._parse_file(file)
        return self._parsed_files[identity].blocks

    def _parse_file(self, file: ManuscriptFile) -> None:
        self._character_count += len(file.body)
        if self._character_count > MAX_TEXT_BYTES:
            message = f"The book's files have over {MAX_TEXT_BYTES // MEGABYTE} MB of text in all."
            raise create_input_error(message, SourceLocation(str(file.path)), "Split the book.", code="limit-exceeded")
        report_unknown_keys([key for key in file.front_matter if key not in self._reported_keys], self._diagnostics)
        self._reported_keys.update(file.front_matter)
        identity = _get_identity(file.path)
        language = str(get_settings(file.front_matter).get("language") or self._language)
        if _is_word_file(file.path):
            parsed = parse_word_file(file.path, file.front_matter, self._diagnostics, language)
        else:
            options = ParseOptions(
                self._dialects[identity], language, self._options.has_expressions, self._options.is_pack_prose
            )
            parsed = parse_body(file.body, file.front_matter, self._files, self._diagnostics, options)
        self._parsed_files[identity] = parsed

    def _merge_settings(self, chapters: Mapping[ManuscriptFile, list[Element]]) -> dict[str, Any]:
        """The first file's settings are the book's, except a title that names only its own chapter."""
        first, *others = chapters
        settings = get_settings(first.front_matter)
        if others and chapters[first] and not _is_book_title(settings.get("title"), chapters[first]):
            settings.pop("title", None)
        settings |= self._options.settings
        reported_names = set(_PER_FILE_SETTINGS)
        for file in others:
            for name, value in get_settings(file.front_matter).items():
                if name not in reported_names and value != settings.get(name):
                    reported_names.add(name)
                    message = f"“{name}” is a setting of the whole book, so it is ignored here."
                    hint = "Move it to book.yaml or to the first file."
                    self._diagnostics.add_warning(message, get_location(value), hint, code="ignored-setting")
        return settings

    def _add_chapter_heading(self, file: ManuscriptFile, blocks: list[Element], settings: Mapping[str, Any]) -> None:
        """Give a chapter a heading, if it has none, from its front matter title or else its file name."""
        title = file.front_matter.get("title")
        title = title if isinstance(title, str) and title is not settings.get("title") else ""
        first = next((block for block in blocks if block.kind not in ("image", "break", "rule", "contents")), None)
        if first and first.kind in ("heading", "stat-block") and "level" in first.options:
            is_note = self._dialects[_get_identity(file.path)].name == "obsidian"
            has_heading = first.options["level"] == 1 or not (title or is_note)
            if _is_same_text(get_plain_text(first.spans), title or file.path.stem):
                has_heading = True
                shift_headings(blocks, 1 - get_top_level(blocks))
        else:
            has_heading = not blocks and not title
        if not has_heading:
            text = title or file.title or format_file_title(file.path)
            blocks.insert(0, Element("heading", SourceLocation(str(file.path), 1), (Span(text),), (), {"level": 1}))
        shift_headings(blocks, file.depth)


def format_file_title(path: Path) -> str:
    """Return a title made from the name of `path`, without the number that orders it."""
    name = path.resolve().parent.name if path.stem.lower() in ("index", "readme") else path.stem
    if " " not in name:
        name = name.replace("_", " ").replace("-", " ")
    number, _, rest = name.partition(" ")
    name = rest.strip(" -") if number.rstrip(".").isdecimal() and number.startswith("0") and rest else name
    return name.title() if name.islower() else name


def _is_book_title(title: object, blocks: Sequence[Element]) -> bool:
    """Whether the chapter has a heading of its own, which differs from `title`."""
    first = blocks[0]
    is_chapter_heading = first.kind == "heading" and first.options["level"] == 1
    return is_chapter_heading and not _is_same_text(get_plain_text(first.spans), str(title))


def _is_same_text(first: str, second: str) -> bool:
    return normalize_key(first) == normalize_key(second)


def _get_identity(path: Path) -> Path:
    return Path(os.path.realpath(path))


def _create_scope(parsed: ParsedFile, is_complete: bool) -> FileScope:
    values = [parsed.front_matter.get(key, ()) for key in ("aliases", "alias", "permalink", "slug", "id")]
    aliases = [str(alias) for value in values for alias in (value if isinstance(value, list | tuple) else [value])]
    return FileScope(parsed.front_matter.location.file, aliases, parsed.footnotes, is_complete)
