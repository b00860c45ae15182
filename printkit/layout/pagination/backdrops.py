"""Lays out the elements that a section holds in its options, such as its backdrop."""

from collections.abc import Sequence

from printkit.core.content import Element, walk_elements
from printkit.display.items import DisplayItem
from printkit.layout.elements.sections import BACKDROP
from printkit.layout.node import LayoutNode


def create_anonymous_node(
    section: LayoutNode, children: Sequence[Element], options: dict[str, object] | None = None, kind: str = "column"
) -> LayoutNode:
    """Return a node of `kind` with `children` and `options`, in the style of `section`."""
    source = section.element
    element = Element(source.kind, source.location, source.spans, children, source.options)
    return LayoutNode(kind, element, options or {}, section.style, section.context)


def has_backdrop_image(section: LayoutNode) -> bool:
    """Return whether the content of `section` lies over an image."""
    elements = () if section.style.reflow else section.get_option(BACKDROP)
    return any(element.kind == "image" for element in walk_elements(elements))


def layout_backdrop(section: LayoutNode, width: float, height: float) -> list[DisplayItem]:
    """Return the backdrop of `section` on a surface of `width` and `height`. Large print has none."""
    if not section.get_option(BACKDROP) or section.style.reflow:
        return []
    canvas = create_anonymous_node(section, section.get_option(BACKDROP), {"decoration": True}, "canvas")
    return list(canvas.layout_frame(width, height).items)
