"""The content tree: the output of Markdown parsing and template expansion, and the input of layout."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple

from printkit.core.diagnostics import UNKNOWN_LOCATION, SourceLocation

type SpanRole = Literal[
    "",  # plain text; "\n" forces a line break
    "link",  # text that links to `target`: a URL, or "#id"
    "page",  # the folio of the id in `target`
    "where",  # the same page by relative position: "opposite", "overleaf", "on page 9"
    "index",  # no text: adds the term `target` to the index, for this page
    "note",  # the marker (`text`) of the footnote in the element's `notes[target]`
    "icon",  # the icon named by `target`; `text` is the code as typed, printed if there is no such icon
    "image",  # the image file at the path `target`, one line high; `text` is its description
    "value",  # in a pack's own prose, the expression in `target`; template expansion replaces it
]


class Span(NamedTuple):
    """A run of `text` with uniform `styles`. `role` says what `target` means."""

    text: str
    styles: tuple[str, ...] = ()  # a theme's style names: strong, emphasis, code, superscript…
    role: SpanRole = ""
    target: str = ""


@dataclass(slots=True, eq=False)
class Element:
    """A node of the content tree: an element of type `kind`, with inline `spans` or block `children`."""

    kind: str
    location: SourceLocation = UNKNOWN_LOCATION
    spans: tuple[Span, ...] = ()
    children: Sequence[Element] = ()
    options: dict[str, Any] = field(default_factory=dict)

    def __reduce__(self) -> tuple[Any, ...]:
        """Several times faster than the default, for a long book that is sent to workers."""
        return Element, (self.kind, self.location, self.spans, self.children, self.options)


def get_plain_text(spans: Sequence[Span]) -> str:
    """Return the text of `spans`, without styles."""
    return "".join([span.text for span in spans])


def walk_elements(elements: Sequence[Element]) -> Iterator[Element]:
    """Yield `elements` and their descendants in document order, footnotes included."""
    for element in elements:
        yield element
        if element.children:
            yield from walk_elements(element.children)
        for footnote in element.options["notes"].values() if "notes" in element.options else ():
            yield from walk_elements(footnote)
