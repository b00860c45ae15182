"""Builds the sheets of a tuck box, a two-piece box or a set of dividers."""

from collections.abc import Iterator
from typing import NamedTuple

from printkit.components.box_guide import render_box_guide
from printkit.components.box_options import BoxDefinition
from printkit.components.nets import BoxDimensions, Net, create_divider_net, create_tray_nets, create_tuck_nets
from printkit.components.sheets import (
    CutPiece,
    PanelLayouter,
    create_y_flip,
    impose_pieces,
    is_overflow_error,
    place_panel,
)
from printkit.core.diagnostics import InputError, create_input_error, mark_option
from printkit.core.geometry import Rect, rotate_size, transform_point
from printkit.core.located import get_location
from printkit.core.units import MM, PAPER_SIZES, Size, format_paper_size
from printkit.display.items import DisplayItem, DisplayPage, GroupItem, PathItem
from printkit.display.paths import create_polyline, create_rectangle
from printkit.imposition.planning.packing import fits_on_paper
from printkit.imposition.planning.plan import MarkLine, SheetLabel, format_count
from printkit.pipeline.context import PackContext
from printkit.pipeline.options import BuildOptions
from printkit.pipeline.results import OutputFile

LID_CLEARANCE = 1.5 * MM  # between the inside of a lid and that of its base, on each axis
_MAX_LID_SHORTFALL = 4 * MM  # a lid is shallower than its base, which leaves an edge to grip
_PIECE_GAP = 4 * MM
_MIN_TITLED_WIDTH = 5 * MM
_HATCH_PITCH, _HATCH_COLOR = 1.5 * MM, (0.35, 0.35, 0.35)
_CUT_WIDTH, _FOLD_WIDTH = 0.5, 0.3
_PRINT_STEP = "print the sheets at actual size (100%), one-sided"
_CUT_STEP = "cut along the solid lines"
_FOLD_STEP = "score the dashed lines, and fold them all with the print outside"


class _BoxPart(NamedTuple):
    """A tuck box, a lid or a base: its `whole_net`, and the one or two `nets` that are printed for it."""

    whole_net: Net
    nets: list[Net]


def create_box_files(name: str, box: BoxDefinition, context: PackContext, options: BuildOptions) -> list[OutputFile]:
    """Return the file `name` with the sheets of `box`, and its guide, from the layouts of `context` and `options`."""
    painter = _NetPainter(box, context, options)
    if box.box_type == "dividers":
        return [_create_dividers(name, box, painter, options)]
    parts = [_select_nets(alternatives, box, options.sheet_size) for alternatives in _list_net_alternatives(box)]
    is_split = any(len(part.nets) > 1 for part in parts)
    steps = list(_iter_assembly_steps(box.box_type, is_split))
    size = " × ".join(f"{length / MM:.1f}" for length in box.inner_size)
    notes = [f"The inside is {size} mm{f', for {box.contents}' if box.contents else ''}. Use card of 200 g/m² or more."]
    if is_split:
        notes.append(f"The net does not fit on {format_paper_size(options.sheet_size)}, so it is split in two.")
    part_names = ("lid", "base") if box.box_type == "two-piece" else ("",)
    pieces = [
        painter.paint_net(net)._replace(labels=_label_glue_tabs(net, part_name))
        for part, part_name in zip(parts, part_names, strict=True)
        for net in part.nets
    ]
    sheets = impose_pieces(name, pieces, options, gap=_PIECE_GAP, assembly_steps=steps, notes=notes)
    guide = render_box_guide(
        parts[0].whole_net, parts[0].nets, [_PRINT_STEP, *steps], notes, options.sheet_size, box.box_type
    )
    return [sheets, OutputFile(f"{name}-guide", guide, "How it goes together: one page, to read or print.")]


def compute_lid_size(base_size: BoxDimensions) -> BoxDimensions:
    """Return the inside of the lid for a base with the inner `base_size`."""
    width, height, depth = base_size
    return BoxDimensions(width + LID_CLEARANCE, height + LID_CLEARANCE, depth - min(_MAX_LID_SHORTFALL, depth / 5))


def _list_net_alternatives(box: BoxDefinition) -> list[list[list[Net]]]:
    if box.box_type == "tuck":
        return [create_tuck_nets(box.inner_size)]
    return [create_tray_nets(compute_lid_size(box.inner_size), True), create_tray_nets(box.inner_size, False)]


def _select_nets(alternatives: list[list[Net]], box: BoxDefinition, paper: Size) -> _BoxPart:
    """Return the first of `alternatives` whose pieces all fit on `paper`."""

    def find_fitting_nets(size: Size) -> list[Net] | None:
        return next((nets for nets in alternatives if all(fits_on_paper(net.bounds.size, size) for net in nets)), None)

    if nets := find_fitting_nets(paper):
        return _BoxPart(alternatives[0][0], nets)
    names = [name for name in ("a4", "legal", "a3", "a2", "a1", "a0") if find_fitting_nets(PAPER_SIZES[name])]
    remedy = f"Set {mark_option('paper', names[0])}, or make" if names else "Make"
    net_size = format_paper_size(alternatives[0][0].bounds.size)
    message = f"A net of {net_size} does not fit on {format_paper_size(paper)}, even when split in two."
    raise create_input_error(message, box.location, f"{remedy} two smaller boxes.", code="does-not-fit")


def _iter_assembly_steps(box_type: str, is_split: bool) -> Iterator[str]:
    yield from (_CUT_STEP, _FOLD_STEP)
    if box_type == "tuck":
        yield (
            "glue each half's long hatched tab inside the other half's side, to make a tube"
            if is_split
            else "glue the long hatched tab inside the opposite side, to make a tube"
        )
        yield "fold in the two small bottom flaps, and glue the bottom over them, with its tab inside"
        yield "close the lid by tucking in its flap"
    else:
        if is_split:
            yield "where a piece has a hatched strip, glue its other half on top of that strip"
        yield "raise the four walls, and glue each hatched tab inside the next wall"
        yield "do the same for the base, which is slightly smaller than the lid"


def _create_dividers(name: str, box: BoxDefinition, painter: _NetPainter, options: BuildOptions) -> OutputFile:
    pieces = []
    for index, label in enumerate(box.labels):
        net, tab = create_divider_net((box.inner_size.width, box.inner_size.height), index)
        _select_nets([[net]], box, options.sheet_size)
        pieces.append(painter.paint_net(net, label, tab))
    width, height = pieces[0].page.width / MM, pieces[0].page.height / MM
    note = f"{format_count(len(pieces), 'divider')} of {width:.1f} × {height:.1f} mm with their tabs"
    notes = [f"{note}, for {box.contents}." if box.contents else f"{note}."]
    return impose_pieces(name, pieces, options, gap=0, assembly_steps=[_CUT_STEP], notes=notes)


class _NetPainter:
    """Draws the designs of `box` on nets."""

    def __init__(self, box: BoxDefinition, context: PackContext, options: BuildOptions) -> None:
        self._box = box
        self._context = context
        self._layouter = PanelLayouter(context, "box", options)

    def paint_net(self, net: Net, label: str = "", tab: Rect | None = None) -> CutPiece:
        """Return `net` with its designs and marks. A divider has a `label`, which is also drawn in `tab`."""
        bounds = net.bounds
        y_flip = create_y_flip(bounds)
        items: list[DisplayItem] = []
        for panel in net.panels:
            outline = create_polyline([transform_point(y_flip, x, y) for x, y in panel.outline], closed=True)
            if panel.role == "glue":
                items.append(GroupItem(0, 0, [_create_hatching(panel.bounds.transform(y_flip))], clip=outline))
            elif page := self._layout_design(panel.design, panel.design_box, panel.design_rotation, label):
                items.append(
                    GroupItem(0, 0, [place_panel(page, panel.design_box, panel.design_rotation, bounds)], clip=outline)
                )
        if tab and (page := self._layout_design("tab", tab, 0, label)):
            items.append(place_panel(page, tab, 0, bounds))
        if net.lap_area:
            area = net.lap_area.transform(y_flip)
            outline = create_rectangle(area.left, area.bottom, *area.size)
            items.append(GroupItem(0, 0, [PathItem(outline, fill=(1, 1, 1)), _create_hatching(area)], clip=outline))
        return CutPiece(DisplayPage(*bounds.size, items), _create_marks(net))

    def _layout_design(self, design: str, design_box: Rect, rotation: int, label: str) -> DisplayPage | None:
        box = self._box
        width, height = rotate_size(design_box.size, rotation)
        if not design or (design == "side" and not (box.title and height >= _MIN_TITLED_WIDTH)):
            return None
        variables = {
            "box": {
                "title": label or box.title,
                "subtitle": box.subtitle or (box.title if label else ""),
                "colour": box.colour or "accent",
                "art": box.art or "",
                "back_art": box.back_art or "",
            },
            "panel": {"name": design, "width": width, "height": height},
        }
        try:
            return self._layouter.layout_panel(variables)
        except InputError as error:
            if design != "side" or not is_overflow_error(error):
                raise
            message = "The title is too long for a narrow side of the box, so that side is blank."
            self._context.diagnostics.add_note(message, get_location(box.title), code="text-overflow")
            return None


def _create_hatching(area: Rect) -> PathItem:
    """Return diagonal lines that cover `area`. Unlike a tint, they print in every edition."""
    offsets = (index * _HATCH_PITCH for index in range(int((area.width + area.height) / _HATCH_PITCH) + 1))
    lines = [
        segment
        for offset in offsets
        for segment in create_polyline(
            [(area.left + offset, area.bottom), (area.left + offset - area.height, area.top)]
        )
    ]
    return PathItem(lines, stroke=_HATCH_COLOR, line_width=0.25)


def _label_glue_tabs(net: Net, text: str) -> tuple[SheetLabel, ...]:
    """A lid and its base look alike, so each is named where the name will be hidden."""
    left, bottom, _, _ = net.bounds
    centers = [panel.bounds.center for panel in net.panels if text and panel.role == "glue"]
    font_size = 6
    half_width = 0.25 * font_size * len(text)
    return tuple(SheetLabel(x - left - half_width, y - bottom - font_size / 3, text, font_size) for x, y in centers)


def _create_marks(net: Net) -> tuple[MarkLine, ...]:
    left, bottom, _, _ = net.bounds
    lines = [
        MarkLine(x0 - left, y0 - bottom, x1 - left, y1 - bottom, is_fold, _FOLD_WIDTH if is_fold else _CUT_WIDTH)
        for ((x0, y0), (x1, y1)), is_fold in net.classify_edges().items()
    ]
    return tuple(lines)
