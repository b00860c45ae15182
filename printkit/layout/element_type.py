"""The declaration of an element type."""

from collections.abc import Callable
from dataclasses import dataclass
from enum import Enum, auto

from printkit.core.content import Element
from printkit.layout.fragments import Fragment, Frame
from printkit.templates.syntax import ElementSyntax
from printkit.text.style import TextStyle
lazy from printkit.layout.node import LayoutNode


class LargePrint(Enum):
    """What happens to an element in an edition that reflows."""

    REFLOW = auto()  # it loses its size and position options
    KEEP_SIZE = auto()
    STACK = auto()  # it becomes a column of its children
    OMIT = auto()


@dataclass(frozen=True, eq=False, kw_only=True)
class ElementType(ElementSyntax):
    """Everything that defines one type of element. The registry finds each instance in `layout.elements`.

    A type with neither layout function is valid only where its parent handles it, as a `point` is in a `path`.
    """

    # Lays out the content in a width, as fragments that a column can break between.
    layout_fragments: Callable[[LayoutNode, float], list[Fragment]] | None = None
    # Lays out the content in a width and an optional height. Without it, the fragments are stacked.
    layout_frame: Callable[[LayoutNode, float, float | None], Frame] | None = None
    large_print: LargePrint = LargePrint.REFLOW
    # Returns the theme styles that an element starts from. By default, that is the style named after its type.
    get_style_names: Callable[[Element, TextStyle], tuple[str, ...]] | None = None
    default_alignment: str = "left"  # of the `place` option
    default_level: int = 0  # in the contents and bookmarks
    default_width_ems: float = 0.0  # in a row; with 0, it takes a share of the free width
    paints_own_fill: bool = False  # `fill` colours its figure, not its box
    fills_canvas: bool = False  # on a canvas, its height defaults to the remaining height
