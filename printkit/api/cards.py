"""`build_cards`."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Annotated, Any, Unpack

from printkit.api.options import (
    DpiOption,
    FlipOption,
    InputOptions,
    OutputOptions,
    PasswordOption,
    StyleOptions,
    parse_destination,
    parse_options,
)
from printkit.api.parameters import Option, StrPath, api_function, to_optional_path, to_path_list
from printkit.config.manifest_entries import BACK_ARRANGEMENTS, OVERFLOW_POLICIES
from printkit.core.diagnostics import Diagnostic, create_usage_error, locate_option, mark_option
from printkit.core.located import LocatedString
from printkit.pipeline.results import BuildResult, OutputFile
lazy from printkit.cards.grids.preview import PREVIEW_LEGEND, iter_previews
lazy from printkit.cards.grids.survey import PdfCardOptions, PdfSurvey, parse_pdf_options
lazy from printkit.cards.history import BuildHistory
lazy from printkit.cards.image_export import (
    DEFAULT_CARD_DPI,
    IMAGE_NAME_PATTERN,
    iter_card_images,
    validate_image_count,
)
lazy from printkit.cards.loading import (
    SourceKind,
    classify_sources,
    create_deck_request,
    load_deck_files,
)
lazy from printkit.cards.model import Deck, DeckRequest
lazy from printkit.cards.pdf_export import export_pdfs
lazy from printkit.cards.selection import select_cards
lazy from printkit.cards.tts_export import TTS_NAME_PATTERN, iter_tts_files
lazy from printkit.config.manifest_entries import DECK_OPTION_KEYS, DeckEntry
lazy from printkit.pipeline.saving import Destination, OutputWriter, open_output
lazy from printkit.runtime.disk_cache import store_file

_SIZES = ("poker", "bridge", "tarot", "mini", "square", "round", "hex")
_DESIGNS = ("cards", "framed-art", "full-art", "spell")
_SIZE_HELP = "poker (the default), bridge, tarot, mini, square, a size such as 70x120mm, or round, hex, round:32mm."
_COLUMNS_HELP = "Give a column its role, such as title=Name, stats=HP,AC or omit=Notes. Repeatable."
_LAYOUT_HELP = "cards (the plain default), framed-art, full-art, spell, or a layout file of your own."
_OVERFLOW_HELP = "For text that does not fit: continue on another card (the default), or error."
_ONLY_HELP = "Print only these cards: row or card numbers and ranges, titles, or COLUMN=VALUE. Repeatable."
_BACKS_HELP = (
    "Where a PDF has its backs: on every second page, mirrored (duplex) or not (alternate); on the last page or card; "
    "or beside the fronts."
)
_ORIGIN_HELP = "From the top left of a PDF's page to its first card, such as 10mm,15mm."
# The options that apply to only some kinds of source.
KINDS_BY_OPTION = frozendict(
    dict.fromkeys(("sheet", "columns", "layout", "overflow"), ("table",))
    | dict.fromkeys(("backs", "grid", "origin", "gap", "pages", "password"), ("pdf",))
)
_KIND_DESCRIPTIONS = frozendict(table="a spreadsheet or data file", pdf="a PDF")

CardSource = Annotated[
    StrPath | Sequence[StrPath],
    Option("FILE", "Cards", "A spreadsheet or data file; finished images, or a directory of them; or PDFs of cards."),
]


class CardOptions(OutputOptions, StyleOptions, InputOptions, total=False):
    """The options of `build_cards` and `describe_deck`."""

    size: Annotated[str | None, Option("--size", "Card size", _SIZE_HELP, _SIZES, is_open=True)]
    sheet: Annotated[str | None, Option("--sheet", "Worksheet", "The workbook's sheet, or the data file's list.")]
    columns: Annotated[
        Mapping[str, Sequence[str]] | None, Option("--map", "Columns", _COLUMNS_HELP, metavar="ROLE=COLUMN")
    ]
    layout: Annotated[str | None, Option("--layout", "Design", _LAYOUT_HELP, _DESIGNS, is_open=True)]
    overflow: Annotated[
        str | None, Option("--overflow", "Long text", _OVERFLOW_HELP, OVERFLOW_POLICIES, is_advanced=True)
    ]
    only: Annotated[Sequence[str] | None, Option("--only", "Only these cards", _ONLY_HELP, is_advanced=True)]
    changed: Annotated[
        bool | None,
        Option("--changed", "Changed cards", "Print only the cards that differ from the last build.", is_advanced=True),
    ]
    back: Annotated[str | None, Option("--back", "Back", "An image, or words, for the back of every card.")]
    bleed: Annotated[str | None, Option("--bleed", "Bleed", "Print this far past each cut, such as 3mm.")]
    source_bleed: Annotated[
        str | None,
        Option("--source-bleed", "Existing bleed", "The bleed that images or a PDF already have.", is_advanced=True),
    ]
    backs: Annotated[str | None, Option("--backs", "Backs in the PDF", _BACKS_HELP, BACK_ARRANGEMENTS)]
    grid: Annotated[str | None, Option("--grid", "Grid", "A PDF's columns and rows, such as 3x3.", is_advanced=True)]
    origin: Annotated[str | None, Option("--origin", "First card", _ORIGIN_HELP, is_advanced=True)]
    gap: Annotated[
        str | None, Option("--gap", "Gap", "The space between a PDF's cards, such as 3mm or 3mm,5mm.", is_advanced=True)
    ]
    pages: Annotated[str | None, Option("--pages", "Pages", "The PDF's pages to read, such as 3-10.", is_advanced=True)]
    password: PasswordOption
    dry_run: Annotated[
        bool | None,
        Option("--dry-run", "Dry run", "Show what was found, with a picture of a PDF's cuts.", is_advanced=True),
    ]
    fold: Annotated[
        str | None, Option("--fold", "Fold", "gutterfold: backs beside the fronts, to fold and glue.", ("gutterfold",))
    ]
    flip: FlipOption
    manual_duplex: Annotated[
        bool | None, Option("--manual-duplex", "Manual duplex", "The backs in a file of their own.")
    ]
    images: Annotated[bool | None, Option("--images --png", "Card images", "Also an image of each card, for a shop.")]
    dpi: DpiOption
    tts: Annotated[bool | None, Option("--tts", "Tabletop Simulator", "Also a saved deck for Tabletop Simulator.")]
    cut_file: Annotated[
        bool | None,
        Option("--cut-file", "Cut file", "Also the cuts as SVG, for a cutting machine.", is_advanced=True),
    ]
    pack: Annotated[StrPath | None, Option("--pack", "Game", "A game's directory, for its theme, layouts and data.")]


@api_function
def build_cards(source: CardSource, **options: Unpack[CardOptions]) -> BuildResult:
    """Build sheets of cards or tokens, with `options`, from `source`: a table, finished images or PDFs."""
    paths, destination = to_path_list(source), parse_destination(options)
    kind, request, pdf_options = parse_card_options(paths, options)
    name = request.entry.name if "card" in request.entry.name.lower() else f"{request.entry.name}-cards"
    if options.get("dry_run") and pdf_options:
        return _preview_cuts(PdfSurvey(paths, pdf_options, request.source_bleed), destination, name)
    if kind == "pdf" and name == paths[0].stem:
        name += "-sheets"  # the input may be in the output directory
    deck = load_deck_files(paths, request, pdf_options)
    is_saved = bool(destination.path or destination.directory) and not options.get("dry_run")
    history = BuildHistory(deck, paths) if is_saved or options.get("changed") else None
    selection = select_cards(deck, selectors) if (selectors := options.get("only")) else None
    deck.cards = selection or deck.cards
    if history and options.get("changed"):
        deck.cards, name = history.select_changed(deck.cards), f"{name}-changed"
    if not deck.cards:
        deck.collector.add_note("No card has changed since the last build, so nothing was written.", code="no-changes")
    files = _export_deck(deck, destination, name, options) if deck.cards else []
    if history and is_saved:
        history.record_build(selection)
    return BuildResult(files, deck.collector.diagnostics)


def parse_card_options(
    paths: Sequence[Path], options: CardOptions
) -> tuple[SourceKind, DeckRequest, PdfCardOptions | None]:
    """Validate `options` for the deck in `paths`. Return its kind, its request and, for a PDF, the PDF's options."""
    kind, values = classify_sources(paths), dict[str, Any](options)
    for name, kinds in KINDS_BY_OPTION.items():
        if values.get(name) and kind not in kinds:
            raise create_usage_error(f"{mark_option(name)} applies only to {_KIND_DESCRIPTIONS[kinds[0]]}.")
    entry, build_options = create_deck_entry(paths, values), parse_options(options, fold=None)
    request = create_deck_request(paths[0], entry, build_options, to_optional_path(options.get("pack")))
    if options.get("dpi") and not (options.get("images") or request.is_for_image_shop):
        raise create_usage_error(f"{mark_option('dpi')} has no effect without {mark_option('images')}.")
    return kind, request, parse_pdf_options(request, options.get("password")) if kind == "pdf" else None


def create_deck_entry(paths: Sequence[Path], options: Mapping[str, Any]) -> DeckEntry:
    """Return the deck entry that `options` describe for the files `paths`."""

    def locate_value(name: str) -> LocatedString:
        return LocatedString(str(options.get(name) or ""), locate_option(name))

    columns: dict[str, list[str]] = {
        LocatedString(role, locate_option("columns")): [headings] if isinstance(headings, str) else list(headings)
        for role, headings in (options.get("columns") or {}).items()
    }
    path = paths[0].resolve() if paths[0].is_dir() else paths[0]
    is_file_list = len(paths) > 1 and path.suffix.lower() != ".pdf" and not path.is_dir()
    return DeckEntry.from_options(
        (path.resolve().parent.name if is_file_list else path.name if path.is_dir() else path.stem) or "cards",
        path.name,
        columns,
        {key: locate_value(key.replace("-", "_")) for key in DECK_OPTION_KEYS},
    )


def _export_deck(deck: Deck, destination: Destination, name: str, options: CardOptions) -> list[OutputFile]:
    is_for_shop = deck.request.is_for_image_shop
    if options.get("images") or options.get("tts") or is_for_shop:
        validate_image_count(deck)
    manual_duplex, cut_file = bool(options.get("manual_duplex")), bool(options.get("cut_file"))
    pdfs = export_pdfs(deck, name, manual_duplex=manual_duplex, cut_file=cut_file)
    if options.get("dry_run"):
        deck.collector.add_note("\n".join([*pdfs[0].notes, "Nothing was written."]), code="dry-run")
        return []
    with open_output(destination, name) as writer:
        for file in pdfs:
            writer.add_file(file)
        if cut_file:
            writer.declare_series(f"{name}-cuts-", r"\d+\.svg")
        if options.get("images") or is_for_shop:
            writer.declare_series(f"{name}-images/", IMAGE_NAME_PATTERN)
            for file in iter_card_images(deck, f"{name}-images", options.get("dpi") or DEFAULT_CARD_DPI):
                writer.add_file(file)
        if options.get("tts"):
            writer.declare_series(f"{name}-tts/", TTS_NAME_PATTERN)
            for file in iter_tts_files(deck, f"{name}-tts", lambda image: _get_image_url(writer, image)):
                writer.add_file(file)
    return writer.files


def _get_image_url(writer: OutputWriter, image: OutputFile) -> str:
    """Tabletop Simulator needs an absolute path, without percent-encoding, so an image in memory gets a cached copy."""
    path = writer.get_path(image.name, image.suffix) or store_file("tts-images", image.content, image.suffix)
    return f"file:///{path.absolute()}"


def _preview_cuts(survey: PdfSurvey, destination: Destination, name: str) -> BuildResult:
    values = " ".join(mark_option(option, value) for option, value in survey.grid_options.items())
    notes = (*survey.iter_notes(), *([f"The first grid is {values}."] if values else []))
    with open_output(destination, name) as writer:
        writer.declare_series(f"{name}-preview-", r"\d+\.png")
        for number, content in enumerate(iter_previews(survey), 1):
            file_name = f"{name}-preview-{number}"
            file_notes = notes if number == 1 else ()
            writer.add_file(OutputFile(file_name, content, PREVIEW_LEGEND, file_notes, suffix=".png", series=name))
    diagnostics: list[Diagnostic] = [item._replace(severity="warning") for item in survey.diagnostics]
    return BuildResult(writer.files, diagnostics)
