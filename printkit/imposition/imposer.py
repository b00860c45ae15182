"""The imposition pipeline: open the sources, plan the sheets, correct for the printer, and write the PDFs."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from io import BytesIO
from itertools import count
from typing import BinaryIO, NamedTuple

from pypdf import apply_configuration

from printkit.core.diagnostics import InputError, OptionFormatter, create_input_error, format_options, mark_option
from printkit.core.units import Size
from printkit.imposition.options import MAX_PAGE_COUNT, FoldOptions, ImpositionResult, SheetOptions, TileOptions
from printkit.imposition.page_ranges import parse_page_ranges
from printkit.imposition.placement.sheet_writer import write_sides
from printkit.imposition.placement.source import SourcePage, split_spreads
from printkit.imposition.placement.source_files import PdfInput, open_sources
from printkit.imposition.planning.folding import plan_copies, plan_cover, plan_fold, plan_spreads
from printkit.imposition.planning.plan import ImpositionPlan, PageGeometry, PageOrder, SheetSide
from printkit.imposition.planning.tiles import plan_tiles
from printkit.imposition.printer_correction import (
    correct_plan,
    format_sentence,
    list_candidate_papers,
    list_print_steps,
)
from printkit.imposition.printer_profile import load_profile
from printkit.runtime.session import get_session
lazy from printkit.imposition.guide import render_guide

MAX_STREAM_LENGTH = 2_000_000_000  # bytes of one image, which is copied without decoding
BODY_SUFFIX, COVER_SUFFIX = "", "-cover"  # of an output file's name

type PlansBySuffix = dict[str, ImpositionPlan]
type Planner = Callable[[list[PageGeometry], PageOrder, list[Size]], PlansBySuffix]


class ImposedPart(NamedTuple):
    """The content of one output file, whose name ends in `suffix`."""

    suffix: str
    sides: tuple[SheetSide, ...]
    flip: str | None
    print_instructions: str


class Imposition:
    """The sheets that `planner` computes for the pages that `options` selects from `all_pages`, ready to write."""

    def __init__(self, all_pages: list[SourcePage], options: SheetOptions, planner: Planner) -> None:
        self._options = options
        selection = parse_page_ranges(options.pages, len(all_pages))
        source_indexes, next_index = [index for index in selection if index is not None], count()
        self.pages = [all_pages[index] for index in source_indexes]
        order = [None if index is None else next(next_index) for index in selection]
        profile = load_profile() if options.use_profile else None
        plans = planner([page.geometry for page in self.pages], order, list_candidate_papers(options, profile))
        self._body_plan = body = plans[BODY_SUFFIX]
        self._corrected_plans = {suffix: correct_plan(plan, options, profile) for suffix, plan in plans.items()}
        crease_sides = tuple(side._replace(marks=body.get_creases(side)) for side in body.sides[:2])
        self.result = ImpositionResult(
            print_instructions=self._format_instructions(BODY_SUFFIX),
            notes=tuple(self._iter_notes()),
            sides=tuple(side for plan in self._corrected_plans.values() for side in plan.sides),
            page_labels=tuple(str(index + 1) for index in source_indexes),
            crease_sides=correct_plan(body._replace(sides=crease_sides), options, profile).sides,
            cover_side_count=len(plans[COVER_SUFFIX].sides) if COVER_SUFFIX in plans else 0,
        )
        self._written_side_counter = count(1)

    def list_parts(self) -> list[ImposedPart]:
        """Return the body and then any cover, each split into fronts and backs for manual duplex."""
        parts = []
        for suffix, plan in sorted(self._corrected_plans.items()):
            instructions = self.result.print_instructions if suffix == BODY_SUFFIX else "The cover."
            if self._options.manual_duplex and plan.flip:
                fronts = tuple(side for side in plan.sides if not side.is_back)
                backs = tuple(side for side in plan.sides if side.is_back)
                backs = backs[::-1] if self._options.reverse_backs else backs
                parts.append(ImposedPart(f"{suffix}-fronts", fronts, None, instructions))
                parts.append(ImposedPart(f"{suffix}-backs", backs, None, "The backs."))
            else:
                parts.append(ImposedPart(suffix, plan.sides, plan.flip, instructions))
        return parts

    def write_part(self, part: ImposedPart, stream: BinaryIO, *, inlines_pages: bool = False) -> None:
        """Write `part` to `stream`, and note in `result` what was not copied. See `write_sides` for `inlines_pages`."""
        notes = write_sides(
            stream,
            self.pages,
            part.sides,
            part.flip,
            keeps_tags=not self._options.is_standalone,  # a file from outside may have been edited
            inlines_pages=inlines_pages,
            on_side_written=self._report_side_written,
        )
        self.result = replace(self.result, notes=tuple(dict.fromkeys([*self.result.notes, *notes])))

    def render_part(self, part: ImposedPart, *, inlines_pages: bool = False) -> bytes:
        """Return the PDF of `part`. See `write_sides` for `inlines_pages`."""
        self.write_part(part, buffer := BytesIO(), inlines_pages=inlines_pages)
        return buffer.getvalue()

    def render_guide(self, option_formatter: OptionFormatter) -> bytes:
        """Return the one-page assembly guide, with the option references in its notes worded by `option_formatter`."""
        steps = self._list_steps(BODY_SUFFIX)
        notes = [format_options(note, option_formatter) for note in self.result.notes]
        rtl = isinstance(self._options, FoldOptions) and self._options.rtl
        return render_guide(self._body_plan, steps, notes, self.result.page_labels, rtl)

    def _list_steps(self, suffix: str) -> list[str]:
        plan = self._corrected_plans[suffix]
        return [*list_print_steps(plan, self._options), *plan.assembly_steps]

    def _format_instructions(self, suffix: str) -> str:
        return format_sentence(*self._list_steps(suffix))

    def _iter_notes(self) -> Iterator[str]:
        yield from self._corrected_plans[BODY_SUFFIX].notes
        if COVER_SUFFIX in self._corrected_plans:
            yield f"For the cover, {'; '.join(self._list_steps(COVER_SUFFIX))}."
        if any(page.source.requires_password for page in self.pages):
            yield "The result opens without a password."

    def _report_side_written(self) -> None:
        get_session().report_progress("Imposing sides", next(self._written_side_counter), len(self.result.sides))


@contextmanager
def open_imposition(
    inputs: Sequence[PdfInput], options: SheetOptions, planner: Planner | None = None
) -> Iterator[Imposition]:
    """Concatenate `inputs`, and plan them with `planner`, or else fold or tile them as `options` say."""
    with _open_pages(inputs, options) as pages:
        if isinstance(options, FoldOptions) and not planner and pages[0].source.is_right_to_left:
            options = replace(options, rtl=True)
        yield Imposition(pages, options, planner or _create_planner(options, len(pages)))


def try_folds(inputs: Sequence[PdfInput], options: FoldOptions, folds: Sequence[str]) -> dict[str, InputError]:
    """Plan `inputs`, which are opened once, with `options` for each of `folds`. Return the error of each that fails."""
    errors = {}
    with _open_pages(inputs, options) as pages:
        for fold in folds:
            try:
                fold_options = replace(options, fold=fold)
                Imposition(pages, fold_options, _create_planner(fold_options, len(pages)))
            except InputError as error:
                errors[fold] = error
    return errors


def impose_to_bytes(
    pdf: bytes, options: SheetOptions, planner: Planner | None = None
) -> tuple[bytes, ImpositionResult]:
    """Impose `pdf` by `options` and `planner`, and return one PDF with every side, the cover first."""
    with open_imposition([pdf], replace(options, manual_duplex=False, reverse_backs=False), planner) as imposition:
        body, *_ = imposition.list_parts()
        return imposition.render_part(body._replace(sides=imposition.result.sides)), imposition.result


def create_spreads(pdf: bytes, rtl: bool = False) -> bytes:
    """Return `pdf` as reader's spreads with single covers, links and bookmarks, read right to left if `rtl`."""
    with _open_pages([pdf], SheetOptions()) as pages:
        buffer, rtl = BytesIO(), rtl or pages[0].source.is_right_to_left
        write_sides(
            buffer, pages, plan_spreads([page.geometry for page in pages], rtl), None, keeps_links=True, keeps_tags=True
        )
    return buffer.getvalue()


def _create_planner(options: SheetOptions, page_count: int) -> Planner:
    if isinstance(options, TileOptions):
        numbers = [index + 1 for index in parse_page_ranges(options.pages, page_count) if index is not None]
        return lambda geometries, _order, papers: {BODY_SUFFIX: plan_tiles(geometries, options, papers, numbers)}
    assert isinstance(options, FoldOptions)
    return lambda geometries, order, papers: _plan_folds(geometries, order, options, papers)


def _plan_folds(
    geometries: list[PageGeometry], order: PageOrder, options: FoldOptions, papers: list[Size]
) -> PlansBySuffix:
    if options.pages_per_copy:
        return {BODY_SUFFIX: plan_copies(geometries, order, options, papers)}
    if not options.cover:
        return {BODY_SUFFIX: plan_fold(geometries, order, options, papers)}
    if len(order) < 5:
        message = f"{mark_option('cover')} takes the first two and last two pages, which leaves none for the inside."
        raise create_input_error(message, code="option-conflict")
    body = plan_fold(geometries, order[2:-2], replace(options, keep_last=max(0, options.keep_last - 2)), papers)
    return {COVER_SUFFIX: plan_cover(geometries, order[:2] + order[-2:], options, body.sheet_size), BODY_SUFFIX: body}


@contextmanager
def _open_pages(inputs: Sequence[PdfInput], options: SheetOptions) -> Iterator[list[SourcePage]]:
    with (
        apply_configuration(maximum_declared_stream_length=MAX_STREAM_LENGTH),
        open_sources(inputs, options) as sources,
    ):
        page_lists = [source.pages for source in sources]
        if not 0 < (page_count := sum(map(len, page_lists))) <= MAX_PAGE_COUNT:
            message = f"The input must have from 1 to {MAX_PAGE_COUNT:,} pages, not {page_count:,}."
            raise create_input_error(message, code="limit-exceeded")
        if isinstance(options, FoldOptions) and options.split_spreads:
            page_lists = [split_spreads(pages, options.rtl or sources[0].is_right_to_left) for pages in page_lists]
        yield [page for pages in page_lists for page in pages]
