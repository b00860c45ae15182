"""A deck that a layout typesets from a table."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import cached_property, partial
from pathlib import Path
from typing import Any

from printkit.cards.card_data import CardData
from printkit.cards.card_layout import CardLayouter
from printkit.cards.display_deck import DisplayDeck, FaceLayout, concatenate_layouts
from printkit.cards.model import (
    Card,
    DeckRequest,
    FacePdf,
    RenderTarget,
    hash_values,
)
from printkit.cards.painted_batches import BatchPainter
from printkit.cards.roles import ROLE_HEADINGS, resolve_role
from printkit.cards.scopes import CardScopeBuilder
from printkit.cards.sizes import format_millimetres, parse_card_size
from printkit.cards.table import is_image_filename
from printkit.core.diagnostics import create_input_error, format_suggestion
from printkit.core.located import ImageReference, LocatedString, create_image_reference, get_location
from printkit.layout.theme import Theme
from printkit.runtime.dependencies import track_dependencies
from printkit.runtime.disk_cache import hash_file, hash_files
from printkit.runtime.files import list_directory
from printkit.runtime.parallel import start_workers
from printkit.text.style import MIN_FONT_SIZE

_MAX_BATCH_SIZE = 500
_CARDS_PER_WORKER = 150
_LARGE_PRINT_SCALE = 2  # a card cannot reflow onto a larger page, so it is enlarged


class TypesetDeck(DisplayDeck):
    """The rows of `data`, typeset with the layout of `request` or a default one."""

    def __init__(self, request: DeckRequest, data: CardData) -> None:
        context, entry, options = request.context, request.entry, request.options
        self._data = data
        start_workers(len(data.table.records) // _CARDS_PER_WORKER, __name__)
        with track_dependencies() as self._layout_files:
            definitions = context.load_definitions(entry.layout, options) if entry.layout else None
            size = entry.size or (definitions and definitions.document and definitions.document.get("page-size"))
            self._size = parse_card_size(str(size or "poker"), get_location(size))
            default_layout = "tokens" if self._size.is_token else "cards"
            self._definitions = definitions or context.load_definitions(default_layout, options)
            self._add_icons()
        self._scale = _LARGE_PRINT_SCALE if options.edition.reflow and not self._size.is_token else 1
        super().__init__(request, data.load_cards())
        self._back = data.images.resolve_image(entry.back) if is_image_filename(entry.back) else entry.back
        self._scopes = CardScopeBuilder(data, entry.columns, self._size, self._back)

    def _add_icons(self) -> None:
        """Define an icon for each image in icons/."""
        directory = self._data.images.directory
        for name in filter(is_image_filename, list_directory(directory.root / "icons")):
            location = self._data.table.location._replace(file=str(directory.root / "icons" / name), line=0)
            icon = create_image_reference(
                LocatedString(name, location), directory.resolve_path(f"icons/{name}", location)
            )
            self._definitions.icons[Path(name).stem.lower().replace(" ", "-")] = icon

    def get_cells(self, card: Card) -> Mapping[str, str]:
        """Return the row of `card`, by heading."""
        return self._data.get_cells(card)

    def compute_fingerprint(self, card: Card) -> str:
        """Return a hash of the row and images of `card`, and of the layout and options."""
        ignored = (*self._data.roles["quantity"], *self._data.roles["omit"])
        cells = [(column, column.cells[card.row_index]) for column in self._data.table.columns if column not in ignored]
        values = [(column.heading, self._get_content(cell)) for column, cell in cells if cell]
        return hash_values(self._style_fingerprint, values, self._scopes.colors[card.row_index])

    def _get_content(self, cell: LocatedString) -> str:
        return self._image_hashes[cell.path] if isinstance(cell, ImageReference) else cell

    @cached_property
    def _image_hashes(self) -> dict[Path, str]:
        cells = (self._back, *(cell for column in self._data.table.columns for cell in column.cells))
        return hash_files({cell.path for cell in cells if isinstance(cell, ImageReference)})

    @cached_property
    def _style_fingerprint(self) -> str:
        options, source = self.request.options, Path(self._data.table.location.file).absolute()
        pack = self.request.context.pack
        data_files = (
            pack.list_data_files("data") if self.request.entry.layout and (pack.documents or pack.decks) else []
        )
        files = sorted(filter(None, map(hash_file, {*self._layout_files, *map(Path.absolute, data_files)} - {source})))
        style = self._size, options.edition.name, options.font, self.request.entry.columns
        return hash_values(files, style, self._get_content(self._back))

    def list_notes(self, is_brief: bool) -> list[str]:
        """Return what each column was used for or, if `is_brief`, only the columns that the layout ignored."""
        notes = [*self._data.table.notes, *self._scopes.format_column_usage(is_brief)]
        if self._scale != 1:
            size = format_millimetres(*self._size.scale_by(self._scale).dimensions)
            notes.append(f"In large print these are {self._scale} times their usual size: {size}.")
        elif self.request.options.edition.reflow:
            notes.append(
                "Tokens keep their size in large print, to fit their map. For larger type, choose a larger size."
            )
        return notes

    def layout_faces(self, bleed: float) -> FaceLayout:
        """Lay out all the cards with `bleed`."""
        layouter = self._create_layouter(bleed)
        batches = self.split_batches(_MAX_BATCH_SIZE)
        layout = concatenate_layouts(layouter.layout_cards(batch, self.collector) for batch in batches)
        self._reject_ignored_options()
        return layout

    def render_faces(self, bleed: float, target: RenderTarget) -> list[FacePdf]:
        """Render the cards with `bleed` for `target`, from batches that are painted separately."""
        # A PDF that is to be rasterized is sent to the workers many times, so it is kept small.
        parts = self.split_batches(_MAX_BATCH_SIZE) if target == "raster" else [self.cards]
        return [self.render_layout(layout, bleed, target) for layout in self._paint_parts(parts, bleed, target)]

    def prepare_pages(self) -> FaceLayout:
        """Return the painted faces, which like those for a cutting machine have no cut lines."""
        (layout,) = self._paint_parts([self.cards], self.bleed, "cutter")
        return layout

    def _paint_parts(self, parts: Sequence[Sequence[Card]], bleed: float, target: RenderTarget) -> list[FaceLayout]:
        paint_layout = partial(self.paint_layout, bleed=bleed, target=target)
        painter = BatchPainter(self._create_layouter(bleed), paint_layout, (self.request.options, bleed, target))
        layouts = [painter.paint_cards(cards, self.collector) for cards in parts]
        self._reject_ignored_options()
        return layouts

    def _create_layouter(self, bleed: float) -> CardLayouter:
        context, options, size = self.request.context, self.request.options, self._size
        deck: dict[str, Any] = {"name": self.request.entry.name, "bleed": bleed / self._scale}
        deck |= {"width": size.width, "height": size.height, "outline": size.outline}
        roles = self._data.roles
        has_text = any(roles[role] for role in ("text", "flavour", "details"))
        deck |= {"has_pictures": bool(roles["picture"]), "has_types": bool(roles["type"]), "has_text": has_text}
        variables = {"words": self._definitions.words} | context.create_scope(options) | {"deck": deck}
        self.collector.raise_errors()
        min_font_size = MIN_FONT_SIZE if self._scale == 1 else options.edition.min_font_size / self._scale
        edition = replace(options.edition, reflow=False, min_font_size=min_font_size)
        cells = (cell for column in self._data.table.columns for cell in column.cells)
        texts = (cell for cell in cells if isinstance(cell, str) and not is_image_filename(cell))
        return CardLayouter(
            theme=Theme(
                self._definitions, edition, context.pack.language, context.create_text_settings(options, texts)
            ),
            variables=variables,
            scopes=self._scopes,
            size=size,
            paper_size=options.paper_size,
            scale=self._scale,
            allows_continuation=self.request.allows_continuation,
            has_bleed=bleed > 0,
        )

    def _reject_ignored_options(self) -> None:
        entry = self.request.entry
        for name in entry.columns:
            if resolve_role(name) not in {*ROLE_HEADINGS, *self._scopes.accessed_columns}:
                message, hint = f"The layout does not use “{name}”.", format_suggestion(name, ROLE_HEADINGS)
                raise create_input_error(message, get_location(name), hint, code="unknown-name")
        if entry.back and "back" not in self._scopes.accessed_roles:
            hint = "Add “use: card-parts” to it, and end its document with “- part: card-back”."
            raise create_input_error("This layout has no back.", entry.back.location, hint, code="option-conflict")
