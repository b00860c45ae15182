"""`impose_pdf` and `tile_pdf`."""

import os
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import Annotated, Any, Unpack

from printkit.api.options import FlipOption, OutputOptions, PaperOption, PasswordOption, parse_destination
from printkit.api.parameters import Option, StrPath, api_function
from printkit.core.diagnostics import InputError, OptionFormatter, format_keyword, locate_option, mark_option
from printkit.core.units import INCH, PAPER_SIZES, SAFE_MARGIN, Size, parse_length, parse_paper
from printkit.pipeline.results import BuildResult, OutputFile
lazy from printkit.imposition.imposer import Imposition, open_imposition, try_folds
lazy from printkit.imposition.options import (
    FOLD_SUMMARIES,
    GRID_KINDS,
    FoldOptions,
    ImpositionResult,
    SheetOptions,
    TileOptions,
    parse_thickness,
)
lazy from printkit.imposition.placement.source_files import PdfInput
lazy from printkit.imposition.planning.plan import PageGeometry
lazy from printkit.imposition.planning.tiles import compute_tile_scale
lazy from printkit.pipeline.image_pages import convert_images, is_image_path, list_image_files, load_named_image
lazy from printkit.pipeline.saving import open_output

_MIN_SHARP_PPI = 50

SourcesParameter = Annotated[
    StrPath | bytes | Sequence[StrPath | bytes],
    Option("FILES", "Files", "PDFs, images or directories of images, joined in this order."),
]
NoProfileOption = Annotated[
    bool | None,
    Option("--no-profile", "Ignore the printer profile", "Ignore the profile saved by calibrate.", is_advanced=True),
]


class CommonImpositionOptions(OutputOptions, total=False):
    """The options of both `impose_pdf` and `tile_pdf`.

    `ask_password(file_name)` is called for an encrypted file if there is no `password`.
    `option_formatter` words the references to options that the guide prints.
    """

    paper: PaperOption
    pages: Annotated[str | None, Option("--pages", "Pages", "Only these pages, such as 1-8,12 or 1,blank,2-end.")]
    margin: Annotated[
        str | None, Option("--margin", "Margin", "Keep this far from the sheet's edge, such as 6mm.", is_advanced=True)
    ]
    guide: Annotated[
        bool | None, Option("--guide", "Assembly guide", "Also write a page on how to print and assemble the result.")
    ]
    dry_run: Annotated[
        bool | None,
        Option("--dry-run", "Plan only", "Show what would go on each sheet, and write nothing.", is_advanced=True),
    ]
    no_profile: NoProfileOption
    password: PasswordOption
    ask_password: Callable[[str], str] | None
    option_formatter: OptionFormatter | None


class ImposePdfOptions(CommonImpositionOptions, total=False):
    """The options of `impose_pdf`."""

    fold: Annotated[
        str | None,
        Option(
            "--fold",
            "Fold",
            "saddle (the default), signatures, stack, quarto, octavo, zine, roll, accordion, nup or repeat.",
            lambda: FOLD_SUMMARIES,
        ),
    ]
    flip: FlipOption
    bind: Annotated[
        str | None,
        Option("--bind", "Bound edge", "The edge that is bound: side or top.", ("side", "top"), is_advanced=True),
    ]
    rtl: Annotated[
        bool | None, Option("--rtl", "Right to left", "For a book that is read from right to left.", is_advanced=True)
    ]
    keep_last: Annotated[
        int | None,
        Option("--keep-last", "Pages kept last", "Put any blank pages before this many last pages.", is_advanced=True),
    ]
    split_spreads: Annotated[
        bool | None, Option("--split-spreads", "Split spreads", "Cut two-page spreads apart first.", is_advanced=True)
    ]
    cover: Annotated[
        bool | None,
        Option("--cover", "Separate cover", "Put the cover's four pages in their own file.", is_advanced=True),
    ]
    sheets: Annotated[
        int | None, Option("--sheets", "Sheets per signature", "The maximum sheets in a signature. Default: 4.")
    ]
    panels: Annotated[int | None, Option("--panels", "Panels", "Panels across each sheet of an accordion.")]
    up: Annotated[int | None, Option("--up", "Pages per side", "Pages on each side, for nup. Default: 2.")]
    copies: Annotated[int | None, Option("--copies", "Copies per sheet", "Copies on each sheet, for repeat.")]
    true_size: Annotated[
        bool | None, Option("--true-size", "True size", "Never enlarge or shrink the pages.", is_advanced=True)
    ]
    gutter: Annotated[
        str | None,
        Option("--gutter", "Binding margin", "Extra space at each page's bound edge, such as 8mm.", is_advanced=True),
    ]
    creep: Annotated[
        str | None,
        Option("--creep", "Paper thickness", "Compensate for paper this thick: 0.1mm or 80gsm.", is_advanced=True),
    ]
    creep_total: Annotated[
        str | None,
        Option("--creep-total", "Total creep", "Or for a middle sheet that protrudes this far.", is_advanced=True),
    ]
    marks: Annotated[
        bool | None,
        Option(
            "--marks/--no-marks", "Marks", "Crop, fold, spine and sewing marks. Default: cuts only.", is_advanced=True
        ),
    ]
    manual_duplex: Annotated[
        bool | None, Option("--manual-duplex", "Turn the paper by hand", "Write the fronts and backs as two files.")
    ]
    reverse_backs: Annotated[
        bool | None,
        Option("--reverse-backs", "Reverse the backs", "Start the backs at the last sheet.", is_advanced=True),
    ]


class TilePdfOptions(CommonImpositionOptions, total=False):
    """The options of `tile_pdf`."""

    size: Annotated[
        str | None,
        Option("--size", "Size", "Scale to fit this size, such as a1 or 36x24in.", tuple(PAPER_SIZES), is_open=True),
    ]
    squares: Annotated[
        float | None,
        Option("--squares", "Squares across", "Scale a map so that it is this many grid squares wide.", metavar="N"),
    ]
    square_size: Annotated[
        str | None,
        Option("--square-size", "Square size", "The width of one square or hex. Default: 1in.", is_advanced=True),
    ]
    grid: Annotated[
        str | None, Option("--grid", "Grid", "Print a grid on it: square, hex or hex-flat.", lambda: GRID_KINDS)
    ]
    overlap: Annotated[
        str | None,
        Option("--overlap", "Overlap", "The width that adjacent sheets share. Default: 10mm.", is_advanced=True),
    ]
    marks: Annotated[
        bool | None,
        Option(
            "--marks/--no-marks", "Marks", "Alignment marks, sheet labels and key maps. Default: on.", is_advanced=True
        ),
    ]


@dataclass(kw_only=True)
class ImposedPdfResult(BuildResult):
    """The result of `impose_pdf` or `tile_pdf`. `imposition` describes all the sheets, even in a dry run."""

    imposition: ImpositionResult


@api_function
def impose_pdf(sources: SourcesParameter, **options: Unpack[ImposePdfOptions]) -> ImposedPdfResult:
    """Concatenate the PDFs and images `sources`, and arrange their pages on sheets for the fold of `options`."""
    fold_options = _parse_fold_options(options)
    return _impose_sources(_to_source_list(sources), fold_options, fold_options.fold, options)


@api_function
def find_fold_errors(
    sources: SourcesParameter, folds: Sequence[str], **options: Unpack[ImposePdfOptions]
) -> dict[str, InputError]:
    """Return the error that `impose_pdf` would raise for `sources` and `options` with each unusable one of `folds`."""
    fold_options = _parse_fold_options(options)
    return try_folds(_convert_sources(_to_source_list(sources), fold_options), fold_options, folds)


def _parse_fold_options(options: ImposePdfOptions) -> FoldOptions:
    return FoldOptions(
        **_parse_sheet_options(options),
        fold=options.get("fold") or "saddle",
        flip=options.get("flip"),
        bind=options.get("bind"),
        rtl=bool(options.get("rtl")),
        keep_last=options.get("keep_last") or 0,
        split_spreads=bool(options.get("split_spreads")),
        cover=bool(options.get("cover")),
        sheets=options.get("sheets"),
        panels=options.get("panels"),
        up=options.get("up"),
        copies=options.get("copies"),
        true_size=bool(options.get("true_size")),
        gutter=parse_length_option(options, "gutter") or 0,
        creep=parse_thickness(options.get("creep") or "0", locate_option("creep")),
        creep_total=parse_length_option(options, "creep_total") or 0,
        manual_duplex=bool(options.get("manual_duplex")),
        reverse_backs=bool(options.get("reverse_backs")),
    )


@api_function
def tile_pdf(sources: SourcesParameter, **options: Unpack[TilePdfOptions]) -> ImposedPdfResult:
    """Spread each page of the PDFs and images `sources` across several sheets, at the scale that `options` give."""
    lengths = {name: parse_length_option(options, name) for name in ("overlap", "square_size")}
    tile_options = TileOptions(
        **_parse_sheet_options(options),
        **{name: length for name, length in lengths.items() if length is not None},  # type: ignore[arg-type]
        size=parse_size_option(options, "size"),
        squares=options.get("squares"),
        grid=options.get("grid"),
    )
    source_list = _to_source_list(sources)
    has_images = any(isinstance(source, Path) and source.suffix.lower() != ".pdf" for source in source_list)
    if tile_options.margin is None and not tile_options.size and (has_images or tile_options.squares):
        tile_options = replace(tile_options, margin=SAFE_MARGIN)  # unlike a document, a map has no margin of its own
    return _impose_sources(source_list, tile_options, "tiles", options)


def parse_length_option(options: Mapping[str, Any], name: str) -> float | None:
    """Return the length `name` of `options` in points, or None if it is absent. The default unit is millimetres."""
    text = options.get(name)
    return None if text is None else parse_length(text.replace("−", "-"), locate_option(name), "mm")


def parse_size_option(options: Mapping[str, Any], name: str) -> Size | None:
    """Return the paper size `name` of `options`, or None if it is absent."""
    return parse_paper(options[name], locate_option(name)) if name in options else None


def _parse_sheet_options(options: Mapping[str, Any]) -> dict[str, Any]:
    return {
        "paper": parse_size_option(options, "paper"),
        "pages": options.get("pages"),
        "margin": parse_length_option(options, "margin"),
        "marks": options.get("marks"),
        "use_profile": not options.get("no_profile"),
        "password": options.get("password"),
        "ask_password": options.get("ask_password"),
    }


def _to_source_list(sources: StrPath | bytes | Sequence[StrPath | bytes]) -> list[Path | bytes]:
    items = [sources] if isinstance(sources, str | os.PathLike | bytes) else sources
    return [item if isinstance(item, bytes) else Path(item) for item in items]


def _impose_sources(
    sources: list[Path | bytes], sheet_options: SheetOptions, name_suffix: str, options: CommonImpositionOptions
) -> ImposedPdfResult:
    destination = parse_destination(options)
    stem = sources[0].absolute().stem if sources and isinstance(sources[0], Path) else "document"
    name = f"{stem}-{name_suffix}"
    with open_imposition(_convert_sources(sources, sheet_options), sheet_options) as imposition:
        if isinstance(sheet_options, TileOptions):
            notes = (*_iter_resolution_notes(imposition, sheet_options), *imposition.result.notes)
            imposition.result = replace(imposition.result, notes=notes)
        if options.get("dry_run"):
            return ImposedPdfResult(imposition=imposition.result)
        with open_output(destination, name) as writer:
            for part in imposition.list_parts():
                sheets = replace(imposition.result, sides=part.sides, cover_side_count=0)
                file = OutputFile(name + part.suffix, print_instructions=part.print_instructions, imposition=sheets)
                with writer.open_file(file) as stream:
                    imposition.write_part(part, stream)
            if options.get("guide"):
                guide = imposition.render_guide(options.get("option_formatter") or format_keyword)
                writer.add_file(OutputFile(f"{name}-guide", guide, "The assembly guide: one page, one-sided."))
    main_file, *other_files = writer.files
    files = [replace(main_file, notes=imposition.result.notes), *other_files]
    return ImposedPdfResult(files, imposition=imposition.result)


def _convert_sources(sources: list[Path | bytes], sheet_options: SheetOptions) -> Sequence[PdfInput]:
    scale_options = replace(sheet_options, password=None, ask_password=None)  # workers are sent a pickle of these
    return convert_images(list(_expand_directories(sources)), partial(_compute_scale, scale_options))


def _compute_scale(options: SheetOptions, size: Size) -> float:
    if isinstance(options, TileOptions):
        return compute_tile_scale(PageGeometry(*size), options)
    return max(options.paper or PAPER_SIZES["a4"]) / max(size)


def _expand_directories(sources: list[Path | bytes]) -> Iterator[Path | bytes]:
    for source in sources:
        yield from list_image_files(source) if isinstance(source, Path) and os.path.isdir(source) else [source]


def _iter_resolution_notes(imposition: Imposition, options: TileOptions) -> Iterator[str]:
    """Yield the printed resolution of each raster image."""
    placements = (placement for side in imposition.result.sides for placement in side.placements)
    boxes = {placement.page_index: placement.box for placement in placements}
    for index, page in enumerate(imposition.pages):
        path = Path(page.source.name)
        if not is_image_path(path) or (image := load_named_image(path)).is_svg:
            continue
        width, height = image.pixel_size
        ppi = width / boxes[index].width * INCH
        note = f"{path.name} is {width:,} × {height:,} pixels, and prints at {ppi:.0f} pixels per inch."
        if not (options.size or options.squares):
            note += f" For another scale, set {mark_option('squares')} or {mark_option('size')}."
        yield note + (" It will look blurred." if ppi < _MIN_SHARP_PPI else "")
