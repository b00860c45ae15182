"""Parses SVG markup into an element tree, within limits. Nothing outside the markup is read."""

import re
from itertools import takewhile
from xml.etree.ElementTree import Element as XmlElement
from xml.parsers import expat

from printkit.formats.svg.model import MAX_BYTES, MAX_DEPTH, MAX_ELEMENTS, SvgError

FOREIGN_TAG = "foreign"  # of an editor's private elements
SVG_NAMESPACE = "http://www.w3.org/2000/svg"
_NAMESPACES = ("", SVG_NAMESPACE, "http://www.w3.org/1999/xlink", "http://www.w3.org/1999/xhtml")
_XML_SPACE = "http://www.w3.org/XML/1998/namespace space"
_REFERENCE_ATTRIBUTES = ("href", "mask", "clip-path")


class SvgElement(XmlElement):
    """An element whose tag and attribute names have no namespace."""

    line: int = 0
    parent: SvgElement | None = None

    @property
    def children(self) -> list[SvgElement]:
        """The child elements."""
        return [child for child in self if isinstance(child, SvgElement)]

    @property
    def is_hidden(self) -> bool:
        """Whether “display” hides the element. A sprite sheet hides its root, yet its symbols are drawn."""
        lineage = takewhile(lambda ancestor: ancestor.tag != "symbol", self.list_lineage())
        return any(ancestor.get("display") == "none" for ancestor in lineage)

    def list_subtree(self) -> list[SvgElement]:
        """Return this element and its descendants, in document order."""
        return [element for element in self.iter() if isinstance(element, SvgElement)]

    def list_lineage(self) -> list[SvgElement]:
        """Return this element and its ancestors, innermost first."""
        return [self] if self.parent is None else [self, *self.parent.list_lineage()]

    def get_inherited(self, name: str, default: str) -> str:
        """Return the property `name` of this element or its nearest ancestor that sets it, or else `default`."""
        values = (element.get(name, "inherit").strip() for element in self.list_lineage())
        return next((value for value in values if value not in ("inherit", "")), default)

    def add_child(self, tag: str, attributes: dict[str, str], text: str = "") -> SvgElement:
        """Append and return an element with `tag`, `attributes` and `text`."""
        child = SvgElement(tag, attributes)
        child.parent, child.line, child.text = self, self.line, text
        self.append(child)
        return child


class _TreeBuilder:
    def __init__(self, content: bytes) -> None:
        self.document = self._current = SvgElement("document")
        self.style_sheet_links: list[str] = []
        self._text: list[str] = []
        self._depth = self._element_count = 0
        self._max_entity_references = content.count(b"&")
        self.parser = expat.ParserCreate(namespace_separator=" ")
        self.parser.StartElementHandler = self._start_element
        self.parser.EndElementHandler = self._end_element
        self.parser.CharacterDataHandler = self._text.append
        self.parser.EntityDeclHandler = self._check_entity
        self.parser.ProcessingInstructionHandler = self._read_instruction
        self.parser.AttlistDeclHandler = self._check_attribute_default

    def _flush_text(self) -> None:
        if len(self._current):
            self._current[-1].tail = "".join(self._text)
        else:
            self._current.text = "".join(self._text)
        self._text.clear()

    def _start_element(self, name: str, attributes: dict[str, str]) -> None:
        self._flush_text()
        self._depth += 1
        self._element_count += 1
        if self._depth > MAX_DEPTH or self._element_count > MAX_ELEMENTS:
            cause = f"it has more than {MAX_ELEMENTS:,} elements, or nests them over {MAX_DEPTH} deep"
            raise SvgError(self.parser.CurrentLineNumber, cause, "limit-exceeded")
        local_attributes = {local: value for key, value in attributes.items() if (local := _get_local_name(key))}
        self._current = self._current.add_child(_get_local_name(name) or FOREIGN_TAG, local_attributes)
        self._current.line = self.parser.CurrentLineNumber

    def _end_element(self, _name: str) -> None:
        self._flush_text()
        self._depth -= 1
        assert self._current.parent is not None
        self._current = self._current.parent

    def _check_entity(self, name: str, _is_parameter: bool, value: str | None, *_: object) -> None:
        # Illustrator abbreviates its namespaces with short internal entities, so those are allowed.
        if value is None or "&" in value or len(value) * self._max_entity_references > MAX_BYTES:
            cause = f"the entity “{name}” is external, nested or expands beyond the size limit"
            raise SvgError(self.parser.CurrentLineNumber, cause, "limit-exceeded")

    def _read_instruction(self, target: str, data: str) -> None:
        if target == "xml-stylesheet" and (match := re.search(r"""href\s*=\s*["']([^"']*)""", data)):
            self.style_sheet_links.append(match[1])

    def _check_attribute_default(self, _tag: str, _name: str, _type: str, default: str | None, _required: int) -> None:
        if default and not default.startswith("http://www.w3.org/"):  # a default is copied to every element
            raise SvgError(self.parser.CurrentLineNumber, "an <!ATTLIST> declaration sets a default value")


def parse_markup(content: bytes) -> SvgElement:
    """Return the root <svg> element of `content`. A linked style sheet becomes an @import rule."""
    builder = _TreeBuilder(content)
    try:
        builder.parser.Parse(content.lstrip(), True)
    except (expat.ExpatError, ValueError, LookupError) as error:
        cause = f"it is not well-formed XML ({str(error).split(':')[0]})"
        raise SvgError(builder.parser.CurrentLineNumber, cause) from error
    (root,) = builder.document.children
    if root.tag != "svg":
        raise SvgError(root.line, "it is not an SVG image")
    root.parent = None
    for link in builder.style_sheet_links:
        root.add_child("style", {}, f'@import "{link}";')
    return root


def index_by_reference(root: SvgElement) -> dict[str, SvgElement]:
    """Return the first element under `root` with each id, keyed by "#id"."""
    return {f"#{element.get('id')}": element for element in reversed(root.list_subtree()) if "id" in element.attrib}


def parse_reference(reference: str) -> str:
    """Return the target of `reference`, which is an href or a url(…)."""
    return reference.strip().removeprefix("url(").partition(")")[0].strip("'\" ")


def validate_expanded_size(root: SvgElement) -> None:
    """Raise SvgError if expanding the references under `root` would exceed a limit. Nothing is expanded."""
    elements_by_reference = index_by_reference(root)
    sizes: dict[SvgElement, tuple[int, int, int]] = {}

    def measure_element(element: SvgElement, depth: int) -> tuple[int, int, int]:
        """Return the element count, the attribute length and the height of the expanded subtree."""
        if element not in sizes and depth <= MAX_DEPTH:
            keys = [
                key for key in _REFERENCE_ATTRIBUTES if key in element.attrib and (element.tag, key) != ("a", "href")
            ]
            references = [parse_reference(element.attrib[key]) for key in keys]
            parts = [elements_by_reference[name] for name in references if name in elements_by_reference]
            parts += [child for child in element.children if child.tag not in ("defs", FOREIGN_TAG)]
            own_size = 1, sum(map(len, element.attrib.values())), 0
            counts, lengths, heights = zip(own_size, *(measure_element(part, depth + 1) for part in parts), strict=True)
            sizes[element] = sum(counts), sum(lengths), max(heights) + 1
        count, length, height = sizes.get(element, (0, 0, 0))
        if count > MAX_ELEMENTS or length > MAX_BYTES or depth + height > MAX_DEPTH:
            limits = f"{MAX_ELEMENTS:,} elements, {MAX_BYTES // 10**6} MB or {MAX_DEPTH} levels"
            raise SvgError(element.line, f"its references expand it beyond {limits}", "limit-exceeded")
        return count, length, height

    measure_element(root, 0)


def _get_local_name(name: str) -> str:
    """Return "" for a name in a foreign namespace."""
    if name == _XML_SPACE:
        return "xml:space"
    namespace, _, local_name = name.rpartition(" ")
    return local_name if namespace in _NAMESPACES else ""
