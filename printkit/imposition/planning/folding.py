"""Plans folded work: booklets, leaflets, separate covers, runs of copies and reader's spreads."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby

from printkit.core.diagnostics import create_input_error, mark_option
from printkit.core.geometry import Rect
from printkit.core.units import Size, format_paper_size
from printkit.imposition.options import FoldOptions
from printkit.imposition.planning.fold_schemes import (
    DEFAULT_SIGNATURE_SHEET_COUNT,
    FOLD_SCHEMES,
    FoldedSheet,
    gather_sheets,
)
from printkit.imposition.planning.plan import (
    ImpositionPlan,
    PageGeometry,
    PageOrder,
    PagePlacement,
    SheetSide,
    format_count,
)
from printkit.imposition.planning.sheet_layout import SheetLayout, select_layout
from printkit.imposition.planning.side_builder import SideBuilder

_MAX_STAPLED_SHEET_COUNT = 20


def plan_fold(
    geometries: Sequence[PageGeometry], order: PageOrder, options: FoldOptions, papers: Sequence[Size]
) -> ImpositionPlan:
    """Plan the fold of `options` for the pages that `order` selects from `geometries`, on the best of `papers`."""
    _validate_fold(options, len(order))
    layout = select_layout(geometries, len(order), options, papers)
    max_signature_size = options.sheets or (DEFAULT_SIGNATURE_SHEET_COUNT if options.fold == "signatures" else None)
    sheets = gather_sheets(layout.scheme, len(order), max_signature_size, options.rtl)
    blank_count, padding_index = sheets[-1].signature_slots.stop - len(order), len(order) - options.keep_last
    slot_pages = [*order[:padding_index], *[None] * blank_count, *order[padding_index:]]
    builder = SideBuilder(layout, geometries, slot_pages, sheets)
    sides = builder.build_sides()
    back_placements = (placement for side in sides if side.is_back for placement in side.placements)
    if not layout.scheme.has_spine and all(placement.page_index is None for placement in back_placements):
        sides = [side for side in sides if not side.is_back]
    return ImpositionPlan(
        kind="nup" if options.fold == "repeat" and not layout.scheme.has_spine else options.fold,
        sides=tuple(sides),
        assembly_steps=tuple(_iter_assembly_steps(layout, len(sheets))),
        notes=(_format_scale_note(builder.page_counts_by_scale, layout), *_iter_notes(layout, sheets, len(order))),
        creases=builder.creases,
    )


def plan_cover(
    geometries: Sequence[PageGeometry], order: PageOrder, options: FoldOptions, sheet_size: Size
) -> ImpositionPlan:
    """Plan the four cover pages in `order` on one sheet of `sheet_size`, at the size that `options` gives the body."""
    body_layout = select_layout(geometries, len(geometries), options, [sheet_size])
    copy_count = body_layout.column_count * body_layout.row_count // 2
    cover_options = replace(
        options,
        fold="repeat",
        copies=copy_count,
        bind="top" if body_layout.rotation else "side",
        sheets=None,
        keep_last=0,
        creep=0,
        creep_total=0,
    )
    steps = ["cut one copy out"] if copy_count > 1 else []
    steps.append("fold it round the other pages before you bind them")
    return plan_fold(geometries, order, cover_options, [sheet_size])._replace(assembly_steps=tuple(steps))


def plan_copies(
    geometries: Sequence[PageGeometry], order: PageOrder, options: FoldOptions, papers: Sequence[Size]
) -> ImpositionPlan:
    """Plan each run of `options.pages_per_copy` pages in `order` as a separately folded copy."""
    length = options.pages_per_copy or len(order)
    orders = [order[start : start + length] for start in range(0, len(order), length)]
    plans = [plan_fold(geometries, copy_order, options, papers) for copy_order in orders]
    first_plan = plans[0]
    sides = tuple(
        side._replace(sheet_number=side.sheet_number + copy_index * first_plan.sheet_count)
        for copy_index, plan in enumerate(plans)
        for side in plan.sides
    )
    steps = (f"separate them into {len(plans):,} copies", *first_plan.assembly_steps)
    return first_plan._replace(sides=sides, assembly_steps=steps)


def plan_spreads(geometries: Sequence[PageGeometry], rtl: bool) -> list[SheetSide]:
    """Plan the pages of `geometries` as reader's spreads without bleed, with the first page on the right if `rtl`."""
    sides = []
    for spread_number, verso_index in enumerate(range(-1, len(geometries), 2), 1):
        page_indexes = [index for index in (verso_index, verso_index + 1) if 0 <= index < len(geometries)]
        height = max(geometries[index].height for index in page_indexes)
        x, placements = 0.0, []
        for index in reversed(page_indexes) if rtl else page_indexes:
            box = Rect.from_center(x + geometries[index].width / 2, height / 2, *geometries[index].size)
            placements.append(PagePlacement(index, box, rotation=0, clip=box))
            x = box.right
        sides.append(SheetSide((x, height), spread_number, is_back=False, placements=tuple(placements)))
    return sides


def _validate_fold(options: FoldOptions, page_count: int) -> None:
    if options.fold not in FOLD_SCHEMES:
        message = f"The {options.fold} fold applies only to cards."
        raise create_input_error(message, hint="Choose another fold for pages.", code="invalid-value")
    if options.keep_last > page_count:
        message = (
            f"{mark_option('keep_last')} is {options.keep_last}, but there are only {format_count(page_count, 'page')}."
        )
        raise create_input_error(message, code="invalid-value")


def _iter_assembly_steps(layout: SheetLayout, sheet_count: int) -> Iterator[str]:
    if layout.options.fold == "accordion" and sheet_count > 1:
        yield "tape the sheets edge to edge, in order"
    yield from layout.scheme.assembly_steps
    if layout.options.marks:
        yield "trim at the crop marks"


def _iter_notes(layout: SheetLayout, sheets: list[FoldedSheet], page_count: int) -> Iterator[str]:
    options = layout.options
    blank_count = sheets[-1].signature_slots.stop - page_count
    if blank_count and options.fold != "nup":
        position = f"before the last {format_count(options.keep_last, 'page')}" if options.keep_last else "at the end"
        yield f"Added {format_count(blank_count, 'blank page')} {position}, to fill the last sheet."
    signature_sizes = list(Counter(sheet.signature_slots for sheet in sheets).values())
    if len(signature_sizes) > 1:
        yield _format_signature_note(signature_sizes)
    elif options.fold == "saddle" and len(sheets) > _MAX_STAPLED_SHEET_COUNT:
        alternatives = f"{mark_option('fold', 'signatures')} or {mark_option('fold', 'stack')}"
        yield f"{len(sheets):,} sheets are too thick for most staplers. Try {alternatives}."
    if options.fold in ("zine", "roll") and len(sheets) > 1:
        yield f"One sheet cannot hold {page_count} pages, so this makes {len(sheets)} separate pieces."
    if layout.rotation and options.fold != "nup":
        hint = options.format_hint(mark_option("bind", "side"), "bind them like a book")
        yield f"The pages are bound at the top. {hint}"
    if layout.geometry.bleed and not options.marks:
        yield f"The pages have bleed, which is kept. {options.format_hint(mark_option('marks'), 'see where to trim')}"


def _format_signature_note(signature_sizes: list[int]) -> str:
    runs = [
        f"{format_count(len(list(run)), 'group')} of {format_count(size, 'sheet')}"
        for size, run in groupby(signature_sizes)
    ]
    return f"The signatures are {', then '.join(runs)}."


def _format_scale_note(page_counts_by_scale: Counter[float], layout: SheetLayout) -> str:
    modal_scale = max(page_counts_by_scale, key=page_counts_by_scale.__getitem__, default=layout.scale)
    note = f"Pages are at {_format_percent(modal_scale)} of their size, on {format_paper_size(layout.sheet_size)}."
    if other_scales := [scale for scale in page_counts_by_scale if abs(scale / modal_scale - 1) > 0.02]:
        bounds = dict.fromkeys([_format_percent(min(other_scales)), _format_percent(max(other_scales))])
        note += f" Those of another size are fitted at {' to '.join(bounds)}."
    return note


def _format_percent(scale: float) -> str:
    return f"{scale * 100:.1f}".removesuffix(".0") + "%"
