"""Resolves ids, links and footnotes, once every file of the book has been read."""

import os
import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from operator import attrgetter
from pathlib import PurePosixPath
from urllib.parse import unquote

from printkit.core.content import Element, Span, walk_elements
from printkit.core.diagnostics import Diagnostic, DiagnosticCollector
from printkit.formats.markdown.project_files import normalize_path_key
from printkit.formats.markdown.source import WIKILINK_SCHEME

BLOCK_ID_PREFIX = "block-"  # stands for the ^ of an Obsidian block id

_MAX_LISTED_LINKS = 5  # a hundred warnings about links would hide the one about something else
_WEB_URL = re.compile(r"https?://|mailto:", re.IGNORECASE)
_NON_SLUG_CHARACTER = re.compile(r"[^\w\- ]")
_PAGE_SUFFIX = re.compile(r"\.(?:md|mdx|markdown|txt|docx|html?)$")
_INDEX_SUFFIX = re.compile(r"/(?:index|readme)$")
_get_role = attrgetter("role")


def add_anchor(element: Element, name: str, *, is_explicit: bool) -> None:
    """Let links to `name` lead to `element`. A name that `is_explicit` becomes its id, in preference to others."""
    element.options.setdefault("anchors", []).append((name, is_explicit))


def create_slug(text: str) -> str:
    """Return the id that GitHub gives a heading with `text`."""
    return _NON_SLUG_CHARACTER.sub("", text.lower().replace("\n", " ")).replace(" ", "-")


def normalize_fragment(name: str) -> str:
    """Return the heading or id `name` in a form that ignores how a tool converts spaces and dashes to hyphens."""
    slug = create_slug(BLOCK_ID_PREFIX + name if name.startswith("^") else name)
    return "-".join(slug.casefold().replace("-", " ").split())


def get_heading_text(heading: Element) -> str:
    """Return the text of `heading` that its id is made from."""
    return "".join(span.text for span in heading.spans if span.role not in ("note", "image"))


def _get_page_key(path: str) -> str:
    return _PAGE_SUFFIX.sub("", normalize_path_key(path)).rstrip("/")


@dataclass(eq=False)
class FileScope:
    """The names that the file at `path` defines: its `aliases`, its `footnotes` and its link targets."""

    path: str
    aliases: Sequence[str] = ()
    footnotes: Sequence[Element] = ()
    is_complete: bool = False  # the whole file is in the book, and not only a section
    first_element: Element | None = None
    targets: dict[str, Element] = field(default_factory=dict)
    approximate_targets: dict[str, Element] = field(default_factory=dict)


class ReferenceResolver:
    """Resolves the references among the files in `scopes`. Problems go to `diagnostics`.

    If `is_whole_book`, a link to an unknown id is dead. Otherwise layout resolves it.
    """

    def __init__(self, scopes: Iterable[FileScope], diagnostics: DiagnosticCollector, *, is_whole_book: bool) -> None:
        self._scopes = {scope.path: scope for scope in scopes}
        self._diagnostics = diagnostics
        self._is_whole_book = is_whole_book
        self._elements_by_id: dict[str, Element] = {}
        self._repeat_counts: dict[tuple[int, str], int] = {}
        self._dead_links: dict[Diagnostic, None] = {}
        self._footnotes: dict[tuple[str, str], Element] = {}
        self._footnote_numbers: dict[Element, str] = {}
        self._attached_footnotes: set[Element] = set()
        self._scopes_by_key: dict[str, FileScope] = {}
        for scope in self._scopes.values():
            self._index_scope(scope)

    def _index_scope(self, scope: FileScope) -> None:
        """A file is known by its absolute path, by each of that path's suffixes, and by its aliases."""
        key = _get_page_key(os.path.abspath(scope.path))  # noqa: PTH100 (links must not be resolved)
        for parts in (key.split("/"), _INDEX_SUFFIX.sub("", key).split("/")):
            for start in range(len(parts)):
                self._scopes_by_key.setdefault("/".join(parts[start:]), scope)
        for alias in scope.aliases:
            self._scopes_by_key.setdefault(_get_page_key(alias).strip("/"), scope)
        for footnote in scope.footnotes:
            self._footnotes.setdefault((scope.path, footnote.options["label"].casefold()), footnote)

    def resolve_references(
        self, blocks: list[Element], copies: set[Element], *, add_page_references: bool = False
    ) -> list[Element]:
        """Resolve every reference in `blocks`, and return them with the footnotes that no text refers to.

        A link leads to one of the included `copies` only if the original is not in the book.
        With `add_page_references`, the first link in a section to a part of another file also gives its page.
        """
        body = list(walk_elements(blocks))
        footnotes = [footnote for scope in self._scopes.values() for footnote in scope.footnotes]
        footnote_elements = [element for footnote in footnotes for element in walk_elements(footnote.children)]
        self._assign_ids(sorted(body, key=copies.__contains__) if copies else body)
        for element in footnote_elements:  # a footnote may not be printed, so it cannot be a link target
            element.options.pop("anchors", None)
        referenced: set[str] | None = set() if add_page_references else None
        for element in body:
            if referenced and element.kind == "heading":
                referenced.clear()
            if any(map(_get_role, element.spans)):
                element.spans = tuple(self._resolve_spans(element, referenced if element.kind == "text" else None))
        for footnote in footnotes:
            if footnote in self._footnote_numbers or self._scopes[footnote.location.file].is_complete:
                self._resolve_footnote_text(footnote)
        self._report_dead_links()
        return blocks + [block for footnote in footnotes for block in self._create_endnote(footnote)]

    def _resolve_footnote_text(self, footnote: Element) -> None:
        footnote.options["is_resolved"] = True
        for element in walk_elements(footnote.children):
            element.spans = tuple(self._resolve_spans(element, None, is_in_footnote=True))

    def _assign_ids(self, elements: Sequence[Element]) -> None:
        for element in elements:
            scope = self._scopes[element.location.file]
            scope.first_element = scope.first_element or element
            for name, is_explicit in element.options.pop("anchors", ()):
                self._add_target(scope, element, name, is_explicit)
        for element in elements:
            if element.kind in ("heading", "stat-block") and element.spans:
                self._add_heading_target(self._scopes[element.location.file], element)

    def _add_target(self, scope: FileScope, element: Element, name: str, is_explicit: bool) -> None:
        """Of an element's names, one is its id, and links to the others are redirected."""
        first = scope.targets.setdefault(name.casefold(), element)
        if first is element and (is_explicit or "id" not in element.options):
            self._set_id(element, name)
        elif first is not element and is_explicit and first.location != element.location:
            message = f"The id “{name}” is already used on line {first.location.line}, where references to it lead."
            self._diagnostics.add_warning(
                message, element.location, "Give one of them another id.", code="duplicate-id"
            )

    def _add_heading_target(self, scope: FileScope, heading: Element) -> None:
        slug = create_slug(get_heading_text(heading)) or "section"
        scope.approximate_targets.setdefault(normalize_fragment(slug), heading)
        if "id" not in heading.options:
            self._add_target(scope, heading, self._make_unique(slug, scope.targets), is_explicit=False)
            heading.options["slug"] = True

    def _set_id(self, element: Element, name: str) -> None:
        element.options["id"] = self._make_unique(name, self._elements_by_id)
        self._elements_by_id[element.options["id"].casefold()] = element

    def _make_unique(self, stem: str, taken: dict[str, Element]) -> str:
        name, key = stem, (id(taken), stem)
        while name.casefold() in taken:
            self._repeat_counts[key] = self._repeat_counts.get(key, 0) + 1
            name = f"{stem}-{self._repeat_counts[key]}"
        return name

    def _find_target(self, scope: FileScope, name: str, *, search_book: bool) -> Element | None:
        element = scope.targets.get(name.casefold())
        # In a pack, an id that only resembles a heading's may be exactly that of an element in another file.
        if element is None and self._is_whole_book:
            key = normalize_fragment(name)
            element = scope.approximate_targets.get(key) or scope.targets.get(key)
        return element or (self._elements_by_id.get(name.casefold()) if search_book else None)

    def _find_scope(self, path: str, origin: FileScope) -> FileScope | None:
        relative = os.path.abspath(os.path.join(os.path.dirname(origin.path), path))  # noqa: PTH100, PTH118, PTH120
        from_root = str(PurePosixPath(*(part for part in PurePosixPath(path).parts if part not in ("/", ".."))))
        return self._scopes_by_key.get(_get_page_key(relative)) or self._scopes_by_key.get(_get_page_key(from_root))

    def _resolve_spans(
        self, element: Element, referenced: set[str] | None, *, is_in_footnote: bool = False
    ) -> Iterator[Span]:
        scope, spans = self._scopes[element.location.file], element.spans
        for index, span in enumerate(spans):
            if span.role == "note":
                yield self._resolve_footnote_marker(span, element, is_in_footnote)
            elif span.role in ("page", "where"):
                target = self._find_target(scope, span.target, search_book=True)
                yield span._replace(target=target.options["id"]) if target else span
            elif span.role == "link" and not _WEB_URL.match(span.target):
                link, is_in_other_file = self._resolve_link(span, element, scope)
                yield link
                is_last_span = index + 1 == len(spans) or spans[index + 1].target != span.target
                if referenced is not None and is_in_other_file and is_last_span and link.target not in referenced:
                    referenced.add(link.target)
                    yield from (Span(" ("), Span("", (), "where", link.target.removeprefix("#")), Span(")"))
            else:
                yield span

    def _resolve_link(self, span: Span, element: Element, origin: FileScope) -> tuple[Span, bool]:
        """Return the link or its plain text, and whether it leads to another file."""
        is_wikilink, destination = span.target.startswith(WIKILINK_SCHEME), span.target.removeprefix(WIKILINK_SCHEME)
        path, _, fragment = (destination if is_wikilink else unquote(destination)).partition("#")
        fragment = fragment.rpartition("#")[-1]  # Obsidian writes a path of headings
        scope = self._find_scope(path, origin) if path else origin
        target = None
        if scope and fragment:
            target = self._find_target(scope, fragment, search_book=not path)
        elif scope and path and (target := scope.first_element) and "id" not in target.options:
            self._set_id(target, create_slug(PurePosixPath(scope.path).stem) or "section")
        if target:
            return span._replace(target=f"#{target.options['id']}"), target.location.file != origin.path
        if scope and not self._is_whole_book:
            return span._replace(target=f"#{fragment}"), False
        if scope:
            message = f"Nothing here has the id “{fragment[:80]}”, so the link is printed as plain text."
            hint = "Check its spelling against the heading."
        else:
            message = f"“{destination[:80]}” is not in this book, so the link to it is printed as plain text."
            hint = "Link to a file of the book, a #heading, or a URL that starts with https://, http:// or mailto:."
        self._dead_links[Diagnostic(message, element.location, hint, "warning", code="dead-link")] = None
        return Span(span.text, span.styles), False

    def _report_dead_links(self) -> None:
        warnings = list(self._dead_links)
        self._diagnostics.extend(warnings[:_MAX_LISTED_LINKS])
        if unlisted := warnings[_MAX_LISTED_LINKS:]:
            message = f"From here on, {len(unlisted)} more links lead nowhere."
            self._diagnostics.add_warning(message, unlisted[0].location, "They are plain text too.", code="dead-link")

    def _resolve_footnote_marker(self, span: Span, element: Element, is_in_footnote: bool) -> Span:
        footnote = self._footnotes.get((element.location.file, span.target.casefold()))
        if footnote is None:
            message = f"The footnote {span.text} has no text."
            hint = f"Add a line that starts with {span.text}: and gives its text."
            self._diagnostics.add_warning(message, element.location, hint, code="missing-footnote")
            return Span(span.text, span.styles)
        number = self._footnote_numbers.setdefault(footnote, str(len(self._footnote_numbers) + 1))
        if is_in_footnote:  # a footnote that contained footnotes could contain itself
            return Span(number, (*span.styles, "superscript"))
        self._attached_footnotes.add(footnote)
        element.options.setdefault("notes", {})[number] = footnote.children
        return Span(number, span.styles, "note", number)

    def _create_endnote(self, footnote: Element) -> list[Element]:
        """Return the blocks of `footnote` if it must be printed and is not at the foot of a page."""
        if footnote in self._attached_footnotes or "is_resolved" not in footnote.options:
            return []
        label, location = footnote.options["label"], footnote.location
        if footnote not in self._footnote_numbers:
            is_first = self._footnotes[location.file, label.casefold()] is footnote
            message = f"The footnote [^{label}] is {'never used' if is_first else 'defined twice'}."
            self._diagnostics.add_warning(message, location, "Its text is printed at the end.", code="unused-footnote")
        blocks = list(footnote.children)
        if not blocks or blocks[0].kind != "text":
            blocks.insert(0, Element("text", location))
        marker = Span(self._footnote_numbers.get(footnote, label), ("superscript",))
        blocks[0].spans = (marker, Span(" "), *blocks[0].spans)
        return blocks
