"""Builds sheets of standees: paper figures that fold over at the top and stand on two tabs."""

from collections import Counter
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from printkit.components.sheets import CutPiece, PanelLayouter, impose_pieces, is_overflow_error, place_panel
from printkit.components.standee_sources import MAX_STANDEE_COUNT, SIZE_CLASSES, Standee
from printkit.core.diagnostics import InputError, create_input_error, mark_option
from printkit.core.geometry import Rect
from printkit.core.located import ImageReference, get_location
from printkit.core.units import INCH, MM, Size, format_paper_size
from printkit.display.items import DisplayPage
from printkit.formats.images import load_image, open_raster
from printkit.imposition.planning.packing import fits_on_paper
from printkit.imposition.planning.plan import MarkLine, format_count
from printkit.pipeline.context import PackContext
from printkit.pipeline.options import BuildOptions
from printkit.pipeline.results import OutputFile
from printkit.runtime.parallel import map_in_processes
from printkit.runtime.session import get_session

_MAX_TAB_HEIGHT = 1 * INCH
_IMAGE_MARGIN = 0.8 * MM  # so that an imprecise cut does not clip the figure
_MIN_HEIGHT_FRACTION = 0.6  # of the size's height, for a figure that is wider than it is tall
_MIN_VISIBLE_ALPHA = 16
_ASSEMBLY_STEPS = (
    "cut along the solid lines",
    "fold each figure at its middle dashed line, print outside, and glue the halves together down to the tabs",
    "spread the two tabs, and glue them to a coin or a piece of card",
)


class _FigureImage(NamedTuple):
    reference: ImageReference
    size: Size
    visible_box: Rect  # the part that is not transparent, with y downward


def create_standee_file(
    name: str, standees: Sequence[Standee], context: PackContext, options: BuildOptions, *, is_numbered: bool = True
) -> OutputFile:
    """Return the file `name` with every copy of `standees`, designed in `context` and built with `options`.

    If `is_numbered`, the figures that share a name are numbered from 1.
    """
    total_count = sum(standee.quantity for standee in standees)
    if not 1 <= total_count <= MAX_STANDEE_COUNT:
        message = f"The quantities add up to {total_count:,} standees, and must be from 1 to {MAX_STANDEE_COUNT:,}."
        raise create_input_error(message, code="limit-exceeded")
    counts_by_name: Counter[str] = Counter()
    for standee in standees:
        counts_by_name[standee.name or standee.image] += standee.quantity
    layouter, last_numbers = PanelLayouter(context, "standee", options), Counter[str]()
    images = _measure_images(standees)
    pieces: list[CutPiece] = []
    for standee in standees:
        key = standee.name or standee.image
        painter = _StandeePainter(standee, images, layouter, context, options.sheet_size)
        for _ in range(standee.quantity):
            last_numbers[key] += 1
            pieces.append(painter.paint_copy(str(last_numbers[key]) if is_numbered and counts_by_name[key] > 1 else ""))
            get_session().report_progress("Standees", len(pieces), total_count)
    return impose_pieces(
        name, pieces, options, gap=0, assembly_steps=_ASSEMBLY_STEPS, notes=[_format_summary(standees)]
    )


def _format_summary(standees: Sequence[Standee]) -> str:
    class_names = {size: name for name, size in SIZE_CLASSES.items()}
    counts: Counter[Size] = Counter()
    for standee in standees:
        counts[standee.size] += standee.quantity
    parts = [f"{count:,} {class_names.get(size) or 'of ' + format_paper_size(size)}" for size, count in counts.items()]
    return f"{format_count(counts.total(), 'standee')}: {', '.join(parts)}."


class _StandeePainter:
    """Draws the copies of `standee`, whose files are among `images`, and which must fit on `paper`."""

    def __init__(
        self,
        standee: Standee,
        images: Mapping[Path, _FigureImage],
        layouter: PanelLayouter,
        context: PackContext,
        paper: Size,
    ) -> None:
        self._standee = standee
        self._layouter = layouter
        self._context = context
        self._label = standee.name
        self._front = images[standee.image.path]._replace(reference=standee.image)
        self._back = images[back.path]._replace(reference=back) if (back := standee.back_image) else self._front
        self._width, max_height = standee.size
        self._tab_height = min(self._width / 2, _MAX_TAB_HEIGHT)
        aspect_ratio = max(image.visible_box.height / image.visible_box.width for image in (self._front, self._back))
        natural_height = (self._width - 2 * _IMAGE_MARGIN) * aspect_ratio + _IMAGE_MARGIN
        self._figure_height = min(max_height, max(natural_height, _MIN_HEIGHT_FRACTION * max_height))
        self._bounds = Rect(0, 0, self._width, 2 * (self._figure_height + self._tab_height))
        if not fits_on_paper(self._bounds.size, paper):
            size = format_paper_size(self._bounds.size)
            message = f"This standee is {size} when flat, and does not fit on {format_paper_size(paper)}."
            hint = f"Choose a smaller size, or a larger {mark_option('paper')}."
            raise create_input_error(message, standee.image.location, hint, code="does-not-fit")

    def paint_copy(self, number: str) -> CutPiece:
        """Return one copy with `number`: the front half, and the back half upside down above it."""
        bounds, (_, middle) = self._bounds, self._bounds.center
        front = self._layout_half(self._front, number, is_mirrored=False)
        back = self._layout_half(self._back, number, is_mirrored=self._standee.back_image is None)
        items = [
            place_panel(front, bounds._replace(top=middle), 0, bounds),
            place_panel(back, bounds._replace(bottom=middle), 180, bounds),
        ]
        width, height = bounds.size
        fold_ys = self._tab_height, middle, height - self._tab_height
        marks = [MarkLine(x, 0, x, height) for x in (0, width)]
        marks += [MarkLine(0, y, width, y, is_dashed=y in fold_ys) for y in (0, *fold_ys, height)]
        return CutPiece(DisplayPage(width, height, items), tuple(marks))

    def _layout_half(self, image: _FigureImage, number: str, is_mirrored: bool) -> DisplayPage:
        variables: dict[str, Any] = {
            "number": number,
            "colour": self._standee.colour or "ink",
            "width": self._width,
            "figure_height": self._figure_height,
            "tab_height": self._tab_height,
            "is_mirrored": is_mirrored,
            "image": image.reference,
            "image_box": self._compute_image_box(image, is_mirrored),
        }
        while True:
            try:
                return self._layouter.layout_panel({"standee": variables | {"name": self._label}})
            except InputError as error:
                if not self._label or not is_overflow_error(error):
                    raise
                self._shorten_label()

    def _shorten_label(self) -> None:
        name = self._standee.name
        prefix = self._label[: min(len(self._label) * 3 // 4, 200) - 1].rstrip()
        self._label = f"{prefix}…" if len(prefix) > 1 and len(self._label) > 3 else ""
        location = get_location(name, self._standee.image.location)
        message = f"“{name[:60]}” is too long for its standee's tab, so it is shortened."
        self._context.diagnostics.add_warning(message, location, "Give it a shorter name.", code="text-overflow")

    def _compute_image_box(self, image: _FigureImage, is_mirrored: bool) -> dict[str, float]:
        """Return the box of the whole image that centers its visible part and stands it on the tab."""
        visible, (width, height) = image.visible_box, image.size
        available_width, available_height = self._width - 2 * _IMAGE_MARGIN, self._figure_height - _IMAGE_MARGIN
        scale = min(available_width / visible.width, available_height / visible.height)
        center_x, _ = visible.center
        x = self._width / 2 - scale * (width - center_x if is_mirrored else center_x)
        return {
            "x": x,
            "y": self._figure_height - scale * visible.top,
            "width": scale * width,
            "height": scale * height,
        }


def _measure_images(standees: Sequence[Standee]) -> dict[Path, _FigureImage]:
    references: dict[Path, ImageReference] = {}
    for standee in standees:
        for reference in filter(None, (standee.image, standee.back_image)):
            references.setdefault(reference.path, reference)
    return dict(
        zip(references, map_in_processes(_measure_image, list(references.values()), "Reading images"), strict=True)
    )


def _measure_image(reference: ImageReference) -> _FigureImage:
    asset = load_image(reference.path, reference.location)
    size = (asset.width, asset.height) if asset.is_vector else asset.pixel_size
    visible_box = Rect(0, 0, *size)
    if not asset.is_vector and asset.is_stored_upright:
        with open_raster(asset) as raster:
            if raster.has_transparency_data:
                alpha = raster.convert("RGBA").getchannel("A")
                corners = alpha.point(lambda level: 255 if level >= _MIN_VISIBLE_ALPHA else 0).getbbox()
                visible_box = Rect(*corners) if corners else visible_box
    return _FigureImage(reference, size, visible_box)
