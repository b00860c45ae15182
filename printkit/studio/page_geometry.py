"""The pages of a built PDF as the preview shows them: their sizes and guides, and the source of each text."""

from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from printkit import OutputFile, SourceLocation
from printkit.core.geometry import IDENTITY, Matrix, Rect, rotate_size
from printkit.core.units import SAFE_MARGIN
from printkit.display.items import DisplayItem, FormFieldItem, GlyphRun, GroupItem, iter_leaf_items
from printkit.imposition.options import ImpositionResult
from printkit.layout.pagination.surfaces import compute_bounds
from printkit.pdf.rasterizer import open_pdfium_document
from printkit.studio.payloads import Json


class ViewBox(NamedTuple):
    """A rectangle in points, measured from the top left corner of a page."""

    x: float
    y: float
    width: float
    height: float


class PreviewPage(NamedTuple):
    """The page at `index_in_file` of a PDF, or only its `crop` box. A crease is two points and whether it folds."""

    index_in_file: int
    size: tuple[float, float]
    label: str
    trim_boxes: tuple[ViewBox, ...] = ()
    safe_box: ViewBox | None = None
    creases: tuple[tuple[float, float, float, float, bool], ...] = ()
    page_labels: tuple[str, ...] = ()  # of the pages on an imposed sheet
    is_back: bool = False
    crop: ViewBox | None = None
    rotation: int = 0  # of the card in the crop box, in degrees counterclockwise

    @property
    def visible_size(self) -> tuple[float, float]:
        """The size of the page, or of its crop box when that is upright."""
        return rotate_size((self.crop.width, self.crop.height), self.rotation) if self.crop else self.size

    def describe_page(self) -> Json:
        """Return the page as JSON."""
        return {
            "size": self.visible_size,
            "label": self.label,
            "trimBoxes": self.trim_boxes,
            "safeBox": self.safe_box,
            "creases": self.creases,
            "pageLabels": self.page_labels,
            "isBack": self.is_back,
        }


class PdfPreview(NamedTuple):
    """One PDF `file` of a build, with its `pages` and `digest`. An equal `style_key` draws equal items alike."""

    file: OutputFile
    pages: list[PreviewPage]
    style_key: str = ""
    digest: str = ""


def list_pages(file: OutputFile, safe_margin: float = SAFE_MARGIN) -> list[PreviewPage]:
    """Return the pages of `file`. Their safe boxes lie `safe_margin` inside the trim."""
    if file.imposition:
        return list(_iter_sheet_sides(file.imposition))
    with open_pdfium_document(file.content) as pdf:
        sizes = [pdf.get_page_size(index) for index in range(len(pdf))]
        if not file.document:
            return [PreviewPage(index, size, f"Page {index + 1}") for index, size in enumerate(sizes)]
        pages = []
        for index, (size, page) in enumerate(zip(sizes, file.document.pages, strict=True)):
            has_bleed = size[1] > page.height + 0.1
            trim = Rect(*pdf[index].get_trimbox()) if has_bleed else Rect(0, 0, *size)
            label = f"Page {page.label}" if page.label.isdigit() else page.label
            safe_box = _to_view_box(trim.expand(-safe_margin, -safe_margin), size[1])
            pages.append(PreviewPage(index, size, label, (_to_view_box(trim, size[1]),), safe_box))
    return pages


def list_card_faces(file: OutputFile, limit: int) -> list[PreviewPage]:
    """Return up to `limit` distinct card faces on the sheets of `file`, each cropped to its trim."""
    if not file.imposition:
        return list_pages(file)[:limit]
    faces: dict[int | None, PreviewPage] = {}
    for index, side in enumerate(file.imposition.sides):
        for placement in side.placements:
            if len(faces) < limit and placement.page_index not in (None, *faces):
                crop, label = _to_view_box(placement.box, side.size[1]), "Back" if side.is_back else "Front"
                faces[placement.page_index] = PreviewPage(
                    index, side.size, label, crop=crop, rotation=placement.rotation
                )
    return list(faces.values())


def _iter_sheet_sides(imposition: ImpositionResult) -> Iterator[PreviewPage]:
    creases = {side.is_back: side.marks for side in imposition.crease_sides}
    for index, side in enumerate(imposition.sides):
        width, height = side.size
        yield PreviewPage(
            index,
            side.size,
            f"Sheet {side.sheet_number}, {'back' if side.is_back else 'front'}",
            trim_boxes=tuple(_to_view_box(placement.box, height) for placement in side.placements),
            safe_box=_to_view_box(Rect(0, 0, width, height).expand(-SAFE_MARGIN, -SAFE_MARGIN), height),
            creases=tuple(
                (line.x0, height - line.y0, line.x1, height - line.y1, line.is_dashed)
                for line in creases.get(side.is_back, ())
            ),
            page_labels=tuple(
                "blank" if placement.page_index is None else imposition.page_labels[placement.page_index]
                for placement in side.placements
            ),
            is_back=side.is_back,
        )


def _to_view_box(rect: Rect, page_height: float) -> ViewBox:
    return ViewBox(rect.left, page_height - rect.top, *rect.size)


def _iter_glyph_runs(
    items: Sequence[DisplayItem], parent_matrix: Matrix = IDENTITY, parent_source: SourceLocation | None = None
) -> Iterator[tuple[GlyphRun, Matrix, SourceLocation | None]]:
    for item, matrix, source in iter_leaf_items(items, parent_matrix, parent_source):
        if isinstance(item, GlyphRun):
            yield item, matrix, source
        elif isinstance(item, FormFieldItem):
            yield from _iter_glyph_runs([GroupItem(item.x, item.y, item.appearance)], matrix, source)


def map_text_boxes(preview: PdfPreview, index: int) -> dict[SourceLocation, list[ViewBox]]:
    """Return the line boxes of each text on the page at `index` of `preview`, by its source, in reading order."""
    boxes: dict[SourceLocation, list[ViewBox]] = {}
    if preview.file.document:
        trim = preview.pages[index].trim_boxes[0]
        for item, matrix, source in _iter_glyph_runs(preview.file.document.pages[index].items):
            if source and source.file:
                left, top, right, bottom = compute_bounds(item, matrix)
                if right > 0 and left < trim.width and bottom > 0 and top < trim.height:
                    boxes.setdefault(source, []).append(
                        ViewBox(trim.x + left, trim.y + top, right - left, bottom - top)
                    )
    return boxes


def find_text_position(previews: Iterable[PdfPreview], file: Path, field: str, line: int) -> tuple[int, float] | None:
    """Return the page index and y of the text of `field` in `file`, or else of the last that starts by `line`."""
    positions: dict[SourceLocation, tuple[int, float]] = {}
    pages = (page for preview in previews if preview.file.document for page in preview.file.document.pages)
    for index, page in enumerate(pages):
        for item, matrix, source in _iter_glyph_runs(page.items):
            if source and source not in positions and source.file == str(file):
                _, top, _, _ = compute_bounds(item, matrix)
                positions[source] = index, top
    matches = [source for source in positions if (source.field == field if field else source.line <= line)]
    return positions[max(matches, key=lambda source: source.line)] if matches else None
