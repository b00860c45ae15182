"""The display list: laid-out pages as plain data. Lengths are points from the top left corner, with y downward."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any, Literal, NamedTuple

from printkit.core.diagnostics import SourceLocation
from printkit.core.geometry import IDENTITY, Matrix, Rect, multiply_matrices
from printkit.display.fonts import EM, Font, ShapedWord
from printkit.display.paints import Color as Color
from printkit.display.paints import Gradient, TextOutline, TextShadow
lazy from printkit.formats.images import ImageAsset

type PathSegment = tuple[Literal["m", "l", "c", "h"], tuple[float, ...]]  # as in PDF: move, line, curve, close


class GlyphRun(NamedTuple):
    """Words in one font on one baseline, separated by spaces `space_width` points wide."""

    x: float
    y: float
    size: float
    color: Color
    words: Sequence[ShapedWord]
    space_width: float = 0.0
    # What follows in the text: a space (also at most line ends), nothing, or the rest of a hyphenated word,
    # in which case the last glyph is the inserted hyphen.
    ending: Literal["space", "", "hyphen"] = "space"

    @property
    def width(self) -> float:
        """The distance from the start of the first word to the end of the last."""
        return sum([word.width for word in self.words]) * self.size / EM + self.space_width * (len(self.words) - 1)


class PathItem(NamedTuple):
    """A path that is filled, stroked or both."""

    path: Sequence[PathSegment]
    fill: Color | None = None
    stroke: Color | None = None
    line_width: float = 0.5
    dash: tuple[float, ...] = ()
    rounded: bool = False  # round caps and joins
    gradient: Gradient | None = None  # fills the path in place of `fill`
    is_text: bool = False  # part of the glyphs of the run that opens its group, so it must print in the same ink


class ImageItem(NamedTuple):
    """An image stretched to this rectangle. An enclosing group's `clip` crops it, and its `matrix` can mirror it."""

    x: float
    y: float
    width: float
    height: float
    image: ImageAsset
    color: Color = (0, 0, 0)  # the value of an SVG's currentColor


class LinkItem(NamedTuple):
    """A clickable rectangle."""

    x: float
    y: float
    width: float
    height: float
    target: str  # a URL, or "#" and an anchor's name


class AnchorItem(NamedTuple):
    """A link destination. With a `level` (1 is outermost), it is also a bookmark and a table of contents entry."""

    x: float
    y: float
    name: str
    title: str = ""
    level: int = 0


class FormFieldItem(NamedTuple):
    """A form field, which prints nothing while empty. The tab order is the order of the display list.

    `core.form_binding` describes the syntax of `name`.
    """

    x: float
    y: float
    width: float
    height: float
    name: str
    kind: Literal["line", "lines", "tick", "choice", "image"]
    help: str
    font: Font
    size: float
    align: str = "left"
    choices: tuple[str, ...] = ()
    value: str = ""
    appearance: Sequence[DisplayItem] = ()  # the typeset `value`, relative to the field


@dataclass(slots=True, eq=False)
class StructureTag:
    """One element of the logical structure. The fragments of a paragraph or table share the object."""

    role: str  # a standard PDF structure type (P, H1, L, LI, Lbl, LBody, Table, TR, TH, TD, Figure…), or Artifact
    alt: str = ""
    column_span: int = 1  # of a TH or TD, which is written even if its group has no items
    row_span: int = 1


class GroupItem(NamedTuple):
    """Items translated by (x, y), after `matrix` if there is one. Groups are in reading order."""

    x: float
    y: float
    items: Sequence[DisplayItem]
    matrix: Matrix | None = None
    clip: Sequence[PathSegment] | None = None  # in the items' own coordinates
    tags: tuple[StructureTag, ...] = ()  # outermost first, inside those of enclosing groups; untagged is an artifact
    source: SourceLocation | None = None  # of the text inside
    opacity: float = 1  # of the items as a whole
    text_outline: TextOutline | None = None  # of every glyph run inside
    text_shadow: TextShadow | None = None
    mirror_axis: float | None = None  # the x of the items' middle, if a mirrored page must move them as a whole


DisplayItem = GlyphRun | PathItem | ImageItem | LinkItem | AnchorItem | FormFieldItem | GroupItem


class WraparoundContent(NamedTuple):
    """The parts of a one-piece cover that are positioned only once the width of its spine is known."""

    spine_title: GroupItem | None  # one horizontal line, centred on the origin
    spine_title_size: tuple[float, float]  # its length and its font size
    front_items: Sequence[DisplayItem]  # without `image`, and not extended into the bleed
    back_items: Sequence[DisplayItem]
    image: ImageAsset | None = None  # behind the back, the spine and the front
    focus: tuple[float, float] = (0.5, 0.5)  # of the image, as fractions


class PaintedLayer(NamedTuple):
    """The bottom layer of a page, already rendered as `content`. It stands for the first `item_count` items."""

    content: Any
    item_count: int = 0  # none, if the page does not keep those items


class DisplayPage(NamedTuple):
    """One page at its trimmed size. Its items may extend into the bleed."""

    width: float
    height: float
    items: Sequence[DisplayItem]
    label: str = ""  # the printed folio, or a name such as "Front cover"
    art_areas: tuple[Rect, ...] = ()  # reserved for full-bleed art, so they get no running head or folio
    wraparound: WraparoundContent | None = None  # of a front cover
    painted: PaintedLayer | None = None  # such a page may only have items appended


@dataclass
class DisplayDocument:
    """The pages of one document, and its metadata."""

    pages: list[DisplayPage]
    title: str = ""
    author: str = ""
    language: str = "en"
    facing: bool = False  # a book, whose first page is a recto
    covers: bool = False  # the first two and last two pages are the cover
    true_size: bool = False  # must never be scaled
    paper_tint: Color | None = None
    is_right_to_left: bool = False  # its pages are mirrored, and a book is bound on the right


def compute_group_matrix(group: GroupItem, outer: Matrix) -> Matrix:
    """Return the matrix from the items of `group` to the page, given the matrix `outer` of the group itself."""
    if group.matrix is None:
        (a, b, c, d, e, f), x, y = outer, group.x, group.y
        return a, b, c, d, a * x + c * y + e, b * x + d * y + f
    a, b, c, d, e, f = group.matrix
    return multiply_matrices((a, b, c, d, e + group.x, f + group.y), outer)


def iter_leaf_items(
    items: Sequence[DisplayItem], matrix: Matrix = IDENTITY, source: SourceLocation | None = None
) -> Iterator[tuple[DisplayItem, Matrix, SourceLocation | None]]:
    """Yield each non-group item under `items`, with its matrix (starting at `matrix`) and its innermost `source`."""
    stack = [(iter(items), matrix, source)]
    while stack:
        remaining_items, matrix, source = stack[-1]
        for item in remaining_items:
            if type(item) is GroupItem:
                stack.append((iter(item.items), compute_group_matrix(item, matrix), item.source or source))
                break
            yield item, matrix, source
        else:
            stack.pop()
