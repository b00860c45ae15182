"""Loads the right kind of deck for the files that a user names, or for a deck in a pack's manifest."""

import os
from collections.abc import Callable, Iterator, Sequence
from itertools import product
from math import prod
from pathlib import Path
from typing import Any, Literal

from printkit.cards.card_data import CardData
from printkit.cards.image_lookup import CardImageResolver
from printkit.cards.image_names import BACK_DIRECTORIES, FRONT_DIRECTORIES
from printkit.cards.model import Deck, DeckRequest
from printkit.cards.roles import is_standard_heading
from printkit.cards.table import MAX_CARDS, create_card_table, is_image_filename, read_card_table
from printkit.cards.typeset_deck import TypesetDeck
from printkit.config.manifest_entries import DeckEntry
from printkit.config.pack import Pack, open_pack
from printkit.core.diagnostics import DiagnosticCollector, SourceLocation, create_input_error, mark_option
from printkit.core.located import LocatedString, create_image_reference, get_location, normalize_key
from printkit.expressions.evaluation import interpolate_text
from printkit.pipeline.context import PackContext
from printkit.pipeline.options import BuildOptions
from printkit.runtime.files import list_directory, open_project_directory
lazy from printkit.cards.grids.survey import PdfCardOptions, PdfSurvey, parse_pdf_options
lazy from printkit.cards.image_deck import ImageDeck, list_file_cards, list_table_cards
lazy from printkit.cards.pdf_deck import PdfDeck
lazy from printkit.cards.rasterized_deck import RasterizedDeck
lazy from printkit.pipeline.image_pages import list_image_files

type SourceKind = Literal["table", "images", "pdf"]


def classify_sources(paths: Sequence[Path]) -> SourceKind:
    """Return the kind of deck that `paths` hold, or raise InputError if they cannot form one deck."""
    kinds: set[SourceKind] = {
        "images"
        if os.path.isdir(path) or is_image_filename(path.name)
        else "pdf"
        if path.suffix.lower() == ".pdf"
        else "table"
        for path in paths
    }
    if len(kinds) != 1 or (kinds == {"table"} and len(paths) > 1):
        message = "A deck comes from one spreadsheet or data file, or from images, or from PDFs."
        raise create_input_error(message, hint="Build each kind separately.", code="option-conflict")
    return kinds.pop()


def create_deck_request(path: Path, entry: DeckEntry, options: BuildOptions, pack_path: Path | None) -> DeckRequest:
    """Return the request for the deck `entry` in `path`, with `options` and the pack at `pack_path`, if any.

    A layout or a back that is given as a path is relative to the current directory, as `path` is.
    """
    directory = path if os.path.isdir(path) else path.parent
    pack = open_pack(pack_path) if pack_path else Pack(open_project_directory(directory))
    if entry.layout and os.path.isfile(layout := Path(entry.layout)):
        if not layout.resolve().is_relative_to(root := pack.directory.root.resolve()):
            if pack_path:
                hint, location = f"Move it to {root / 'layouts'}.", SourceLocation(str(layout))
                raise create_input_error("This layout is outside the pack.", location, hint, code="path-outside-root")
            pack, root = Pack(open_project_directory(layout.parent)), layout.resolve().parent
        entry = entry._replace(
            layout=LocatedString(layout.resolve().relative_to(root).as_posix(), entry.layout.location)
        )
    if is_image_filename(entry.back) and os.path.isfile(entry.back):
        entry = entry._replace(back=create_image_reference(entry.back, Path(entry.back)))
    elif entry.back.lower().endswith(".pdf"):
        hint = f"Name it after the PDF of fronts, and set {mark_option('backs', 'last')}."
        raise create_input_error("A back must be an image or text.", entry.back.location, hint, code="invalid-value")
    return DeckRequest(PackContext(pack, DiagnosticCollector()), entry, options)


def load_deck_files(paths: Sequence[Path], request: DeckRequest, pdf_options: PdfCardOptions | None = None) -> Deck:
    """Load the deck in `paths` for `request`. `pdf_options` apply if they are PDFs."""
    kind = classify_sources(paths)
    if kind == "table":
        return _load_table_deck(read_card_data(paths[0], request), request)
    _reject_large_print(request)
    back = _resolve_back(request, _create_image_resolver(paths[0], request.context.pack))
    if kind == "images":
        files = _expand_directories(paths)
        return ImageDeck(request, list_file_cards(files, back), list(_iter_unread_directory_notes(paths, files)))
    pdf_options = pdf_options or parse_pdf_options(request)
    deck = PdfDeck(request, paths, PdfSurvey(paths, pdf_options, request.source_bleed), pdf_options.password, back)
    edition = request.options.edition
    needs_conversion = edition.color_mode == "black" or (edition.shop and edition.shop.standard != "any")
    return RasterizedDeck(deck) if needs_conversion else deck


def read_card_data(path: Path, request: DeckRequest) -> CardData:
    """Read the table in `path`, and assign its roles, for `request`."""
    collector = request.context.diagnostics
    table = read_card_table(path, request.entry.sheet, collector, _create_heading_predicate(request))
    return CardData(table, request.entry.columns, _create_image_resolver(path, request.context.pack), collector)


def _create_heading_predicate(request: DeckRequest) -> Callable[[str], bool] | None:
    """A user's own layout may read any heading, so for it the first row is always the header."""
    layout, directory = request.entry.layout, request.context.pack.directory
    if layout and any(
        map(directory.has_file, (layout, f"{layout}.yaml", f"layouts/{layout}", f"layouts/{layout}.yaml"))
    ):
        return None
    names = (name for names in request.entry.columns.values() for name in names)
    mapped_headings = {normalize_key(part) for name in names for part in (name, *name.split(","))}
    return lambda text: is_standard_heading(text) or normalize_key(text) in mapped_headings


def load_pack_deck(context: PackContext, entry: DeckEntry, options: BuildOptions) -> Deck:
    """Load the deck `entry` of the pack in `context`, with `options`."""
    request, source, location = DeckRequest(context, entry, options), entry.source, get_location(entry.source)
    if isinstance(source, str) and "{{" not in source:
        directory = context.pack.directory
        if subdirectory := directory.find_directory(source, location):
            # Each image is resolved again, since a symbolic link may leave the pack.
            names = (path.relative_to(directory.root).as_posix() for path in _expand_directories([subdirectory]))
            paths = [directory.resolve_path(name, location) for name in names]
        else:
            paths = [directory.resolve_path(source, location)]
        _reject_inapplicable_keys(entry, classify_sources(paths))
        return load_deck_files(paths, request)
    _reject_inapplicable_keys(entry, "table")
    table = create_card_table(_evaluate_cards(source, context.create_scope(options)), location._replace(field=""))
    data = CardData(table, entry.columns, CardImageResolver(context.pack.directory), context.diagnostics)
    return _load_table_deck(data, request)


def _reject_inapplicable_keys(entry: DeckEntry, kind: SourceKind) -> None:
    keys = {"backs": entry.backs, "pages": entry.pages, "grid": entry.grid, "origin": entry.origin, "gap": entry.gap}
    for key, value in keys.items():
        if value and kind != "pdf":
            raise create_input_error(f"“{key}” applies only to a PDF.", value.location, code="option-conflict")


def _load_table_deck(data: CardData, request: DeckRequest) -> Deck:
    if data.has_only_images and not request.entry.layout and not request.options.edition.reflow:
        return ImageDeck(request, list_table_cards(data, _resolve_back(request, data.images)), data.table.notes)
    if request.source_bleed is not None:
        message = f"{mark_option('source_bleed')} applies only to finished images and PDFs."
        raise create_input_error(message, code="option-conflict")
    return TypesetDeck(request, data)


def _reject_large_print(request: DeckRequest) -> None:
    if request.options.edition.name == "large-print":
        message = "The text of finished cards cannot be set again, so they have no large-print edition."
        raise create_input_error(message, hint=f"Choose another {mark_option('edition')}.", code="option-conflict")


def _resolve_back(request: DeckRequest, images: CardImageResolver) -> LocatedString:
    back = request.entry.back
    return images.resolve_image(back) if is_image_filename(back) else back


def _create_image_resolver(path: Path, pack: Pack) -> CardImageResolver:
    directory = path if os.path.isdir(path) else path.parent
    if (resolved := directory.resolve()).is_relative_to(root := pack.directory.root.resolve()):
        return CardImageResolver(pack.directory, resolved.relative_to(root).as_posix())
    return CardImageResolver(open_project_directory(directory))


def _expand_directories(paths: Sequence[Path]) -> list[Path]:
    """A directory stands for its images, or else for those of its fronts/ and backs/ subdirectories."""
    files = []
    for path in paths:
        if not os.path.isdir(path):
            files.append(path)
            continue
        names = list_directory(path)
        sides = [path / name for name in names if name.lower() in (*FRONT_DIRECTORIES, *BACK_DIRECTORIES)]
        directories = [side for side in sides if any(map(is_image_filename, list_directory(side)))]
        if not directories or any(map(is_image_filename, names)):
            directories.insert(0, path)
        files += [file for directory in directories for file in list_image_files(directory)]
    return files


def _iter_unread_directory_notes(paths: Sequence[Path], files: Sequence[Path]) -> Iterator[str]:
    read_directories = {file.parent for file in files}
    children = (path / name for path in paths if os.path.isdir(path) for name in list_directory(path))
    subdirectories = (child for child in children if os.path.isdir(child) and child not in read_directories)
    if unread := [str(path) for path in subdirectories if any(map(is_image_filename, list_directory(path)))]:
        yield f"Not read: the images in {', '.join(unread)}. Name a subdirectory too to include it."


def _evaluate_cards(source: Any, scope: dict[str, Any]) -> Any:
    """`source` is an expression that gives a list, or named lists whose Cartesian product is the deck."""
    if not isinstance(source, dict):
        return _evaluate_value(source, scope)
    lists = [_evaluate_value(value, scope) for value in source.values()]
    if not all(isinstance(values, list | tuple) for values in lists) or prod(map(len, lists)) > MAX_CARDS:
        message = f"Each of these must be a list, and together they must make at most {MAX_CARDS:,} cards."
        raise create_input_error(message, get_location(source), code="invalid-value")
    return [dict(zip(source, values, strict=True)) for values in product(*lists)]


def _evaluate_value(source: Any, scope: dict[str, Any]) -> Any:
    parts = interpolate_text(source, scope, get_location(source)) if isinstance(source, str) else ()
    values = [value for value, _ in parts]
    return values[0] if len(values) == 1 else source
