"""The content of each side of each sheet, as plain data. Folds, cards and tiles all produce a plan."""

from typing import NamedTuple

from printkit.core.geometry import Matrix, Rect, map_rect, transform_point
from printkit.core.units import Size

type PageOrder = list[int | None]  # page indexes in reading order; None is a blank page


class PageGeometry(NamedTuple):
    """The trim size of an upright page, and the width of its bleed."""

    width: float
    height: float
    bleed: float = 0

    @property
    def size(self) -> Size:
        """The trim width and height."""
        return self.width, self.height

    @property
    def is_landscape(self) -> bool:
        """Whether the width exceeds the height."""
        return self.width > self.height


class PagePlacement(NamedTuple):
    """The position of one page on a sheet."""

    page_index: int | None  # among the selected pages; None is a blank page
    box: Rect  # the page's trim box, in sheet coordinates
    rotation: int  # degrees counterclockwise
    clip: Rect

    def transform(self, matrix: Matrix, rotation: int) -> PagePlacement:
        """Return this placement transformed by `matrix`, which rotates by `rotation`."""
        box, clip = self.box.transform(matrix), self.clip.transform(matrix)
        return PagePlacement(self.page_index, box, (self.rotation + rotation) % 360, clip)


class MarkLine(NamedTuple):
    """A straight printer's mark."""

    x0: float
    y0: float
    x1: float
    y1: float
    is_dashed: bool = False  # dashed is a fold, solid is a cut
    line_width: float = 0.3
    is_white: bool = False

    def transform(self, matrix: Matrix) -> MarkLine:
        """Return this line with its endpoints transformed by `matrix`."""
        start, end = transform_point(matrix, self.x0, self.y0), transform_point(matrix, self.x1, self.y1)
        return MarkLine(*start, *end, self.is_dashed, self.line_width, self.is_white)


class SheetLabel(NamedTuple):
    """A line of text that the imposer prints on a sheet."""

    x: float
    y: float
    text: str
    font_size: float = 8
    rotation: int = 0

    def transform(self, matrix: Matrix, rotation: int) -> SheetLabel:
        """Return this label transformed by `matrix`, which rotates by `rotation`."""
        x, y = transform_point(matrix, self.x, self.y)
        return self._replace(x=x, y=y, rotation=self.rotation + rotation)


class SheetSide(NamedTuple):
    """One page of the imposed PDF. A back is planned as it appears after the sheet is turned over left to right."""

    size: Size
    sheet_number: int  # 1-based
    is_back: bool
    placements: tuple[PagePlacement, ...]
    marks: tuple[MarkLine, ...] = ()
    labels: tuple[SheetLabel, ...] = ()
    bleed: float | None = None  # for a side that is itself trimmed: the inset of its trim box

    def transform(self, sheet_size: Size, target: Rect, rotation: int) -> SheetSide:
        """Return this side rotated by `rotation` and mapped onto `target`, on a sheet of `sheet_size`."""
        matrix = map_rect(Rect(0, 0, *self.size), target, rotation)
        return self._replace(
            size=sheet_size,
            placements=tuple(placement.transform(matrix, rotation) for placement in self.placements),
            marks=tuple(line.transform(matrix) for line in self.marks),
            labels=tuple(label.transform(matrix, rotation) for label in self.labels),
        )


class ImpositionPlan(NamedTuple):
    """The sides of one output PDF, with the instructions for assembling them."""

    kind: str  # a fold name, "cards", "tiles" or "pieces"
    sides: tuple[SheetSide, ...]
    assembly_steps: tuple[str, ...]  # lower-case clauses
    notes: tuple[str, ...] = ()
    creases: tuple[MarkLine, ...] = ()  # the folds and cuts across the first front, for diagrams
    flip: str | None = None  # set by printer correction, if the plan has backs

    @property
    def sheet_size(self) -> Size:
        """The size of the first side."""
        return self.sides[0].size

    @property
    def sheet_count(self) -> int:
        """The number of sheets."""
        return self.sides[-1].sheet_number

    def get_creases(self, side: SheetSide) -> tuple[MarkLine, ...]:
        """Return the folds and cuts as they appear on `side`: mirrored if it is a back."""
        if not side.is_back:
            return self.creases
        width, _ = side.size
        return tuple(line._replace(x0=width - line.x0, x1=width - line.x1) for line in self.creases)


def format_count(count: int, noun: str) -> str:
    """Return `count` followed by `noun`, with a plural s unless `count` is 1."""
    return f"{count:,} {noun}{'' if count == 1 else 's'}"
