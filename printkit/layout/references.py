"""Cross-references. Each pass answers queries from the previous pass's pagination, until no answer changes."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from printkit.core.content import Element, get_plain_text
from printkit.core.diagnostics import Diagnostic, SourceLocation, create_input_error, format_suggestion
from printkit.display.items import AnchorItem

_MAX_SUGGESTIONS = 50  # each one searches all the ids


class AnchorPosition(NamedTuple):
    """An anchor and the page that it is on."""

    anchor: AnchorItem
    page_index: int  # covers included


class ContentsEntry(NamedTuple):
    """One line of the table of contents."""

    anchor_name: str
    title: str
    level: int
    folio: str


class IndexOccurrence(NamedTuple):
    """One occurrence of an index term."""

    term: str
    anchor_name: str
    folio: str


@dataclass
class Pagination:
    """The page of every anchor after one pass."""

    positions: dict[str, AnchorPosition] = field(default_factory=dict)
    labels: Sequence[str] = ()
    facing: bool = False
    centre_index: int | None = None  # of the verso of the centre spread
    index_terms: dict[str, str] = field(default_factory=dict)  # by anchor name
    expected_contents: Sequence[ContentsEntry] = ()  # before the first pass

    def is_known(self) -> bool:
        """Return whether there has been a pass."""
        return bool(self.labels)

    def get_folio(self, name: str) -> str:
        """Return the label of the page that has the anchor `name`, or "0" while that is unknown."""
        return self.labels[self.positions[name].page_index] if name in self.positions else "0"

    def describe_position(self, name: str, origin_name: str) -> tuple[str, str]:
        """Return the theme's phrase key for the page of anchor `name` relative to `origin_name`, and its folio."""
        folio = self.get_folio(name)
        if name not in self.positions or origin_name not in self.positions:
            return "on-page", folio
        target_index, origin_index = self.positions[name].page_index, self.positions[origin_name].page_index
        if target_index == origin_index:
            return "on-this-page", folio
        if self.facing and (target_index + 1) // 2 == (origin_index + 1) // 2:
            return "opposite", folio
        if self.facing and target_index == origin_index + 1:
            return "overleaf", folio
        if target_index == self.centre_index:
            return "centre-pages", folio
        return ("on-page" if folio.isdigit() else folio.lower().replace(" ", "-")), folio

    def list_contents(self) -> list[ContentsEntry]:
        """Return an entry for each anchor that has a level, in page order."""
        if not self.is_known():
            return list(self.expected_contents)
        anchors = (position.anchor for position in self.positions.values() if position.anchor.level)
        return [
            ContentsEntry(anchor.name, anchor.title, anchor.level, self.get_folio(anchor.name)) for anchor in anchors
        ]

    def list_index_occurrences(self) -> list[IndexOccurrence]:
        """Return the occurrences of all index terms, in page order."""
        terms = self.index_terms
        return [IndexOccurrence(terms[name], name, self.get_folio(name)) for name in self.positions if name in terms]


@dataclass
class ReferenceDependencies:
    """The pagination queries that one section made, and the references that it defines and uses."""

    anchor_prefix: str = ""
    answers: dict[tuple[Callable[..., Any], tuple[Any, ...]], Any] = field(default_factory=dict)
    index_terms: dict[str, str] = field(default_factory=dict)  # by anchor name
    referenced_ids: dict[tuple[str, SourceLocation], None] = field(default_factory=dict)


class CrossReferenceResolver:
    """Answers pagination queries, and records them as dependencies of the section being laid out."""

    def __init__(self) -> None:
        self.pagination = Pagination()
        self.dependencies = ReferenceDependencies()
        self.use_folios_only = False  # in place of phrases such as “overleaf”
        self._anchor_names: dict[tuple[Element, int], str] = {}

    def begin_section(self, section_index: int) -> ReferenceDependencies:
        """Start recording the dependencies of the section at `section_index`, and return them."""
        self.dependencies, self._anchor_names = ReferenceDependencies(f"auto.{section_index}."), {}
        return self.dependencies

    def query_pagination[*Arguments, Answer](
        self, query: Callable[[Pagination, *Arguments], Answer], *arguments: *Arguments
    ) -> Answer:
        """Return the result of the Pagination method `query` for `arguments`, and record it."""
        answer = self.dependencies.answers[query, arguments] = query(self.pagination, *arguments)
        return answer

    def is_current(self, dependencies: ReferenceDependencies) -> bool:
        """Return whether every query in `dependencies` still has its recorded answer."""
        answers = dependencies.answers.items()
        return all(query(self.pagination, *arguments) == answer for (query, arguments), answer in answers)

    def get_anchor_name(self, element: Element, span_index: int = -1) -> str:
        """Return a generated anchor name for `element`, or for its span at `span_index`."""
        new_name = f"{self.dependencies.anchor_prefix}{len(self._anchor_names)}"
        return self._anchor_names.setdefault((element, span_index), new_name)

    def resolve_link(self, link: str, location: SourceLocation) -> str:
        """Return the target of `link`, a URL or "#id" written at `location`. An id is checked after layout."""
        if link.startswith("#"):
            self.dependencies.referenced_ids[link[1:].lower(), location] = None
            return link.lower()
        if not link.lower().startswith(("http://", "https://", "mailto:")):
            hint = "Begin it with https://, mailto: or #."
            raise create_input_error(f"“{link}” is not a link.", location, hint, code="invalid-link")
        return str(link)

    def find_unresolved_ids(self, sections: Sequence[ReferenceDependencies]) -> Iterator[Diagnostic]:
        """Yield an error for each reference in `sections` to an id that no element has."""
        positions = self.pagination.positions
        ids = [name for name in positions if "." not in name]
        references = (reference for section in sections for reference in section.referenced_ids)
        unresolved = [(name, location) for name, location in references if name not in positions]
        for index, (name, location) in enumerate(unresolved):
            hint = format_suggestion(name, ids) if index < _MAX_SUGGESTIONS else ""
            yield Diagnostic(f"Nothing has the id “{name}”.", location, hint, code="unknown-id")


def predict_contents(sections: Sequence[Element]) -> list[ContentsEntry]:
    """Return the entries that the headings of `sections` are likely to make. If so, the contents save a pass."""
    headings = (block for section in sections for block in section.children if block.kind == "heading")
    return [
        ContentsEntry(heading.options.get("id", ""), get_plain_text(heading.spans), heading.options["level"], "0")
        for heading in headings
        if heading.options.get("level")
    ]


def make_ids_unique(root: Element) -> None:
    """Add a numeric suffix to each duplicate id under `root`. An explicit id has priority over a heading's slug."""
    used_ids: set[str] = set()
    for options in sorted(_collect_options_with_id([root], []), key=lambda options: "slug" in options):
        name = options["id"].lower()
        options["id"] = name = f"{name}.{len(used_ids)}" if name in used_ids else name
        used_ids.add(name)


def _collect_options_with_id(elements: Sequence[Element], found: list[dict[str, Any]]) -> list[dict[str, Any]]:
    for element in elements:
        options = element.options
        if options.get("id"):
            found.append(options)
        footnotes = options["notes"].values() if "notes" in options else ()
        for nested in (options.get("banner"), element.children, options.get("ending"), *footnotes):
            if nested:
                _collect_options_with_id(nested, found)
    return found
