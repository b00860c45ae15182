"""Builds the boxes and standees that a pack's manifest lists."""

from printkit.cards.display_deck import DisplayDeck
from printkit.cards.image_lookup import CardImageResolver
from printkit.cards.loading import load_pack_deck
from printkit.cards.table import read_card_table
from printkit.components.box_options import DeckMeasurements, parse_box_definition
from printkit.components.boxes import create_box_files
from printkit.components.standee_sources import (
    MAX_STANDEE_COUNT,
    Standee,
    StandeeDefaults,
    list_image_standees,
    list_table_standees,
    parse_standee_size,
)
from printkit.components.standees import create_standee_file
from printkit.config.manifest_entries import ComponentEntry
from printkit.core.converters import convert_boolean, create_range_converter
from printkit.core.located import ImageReference, LocatedString, create_image_reference
from printkit.pipeline.context import PackContext
from printkit.pipeline.image_pages import list_image_files
from printkit.pipeline.options import BuildOptions
from printkit.pipeline.results import OutputFile


def build_box_entry(context: PackContext, entry: ComponentEntry, options: BuildOptions) -> list[OutputFile]:
    """Build the box `entry` of the pack in `context` with `options`."""
    deck = _measure_deck(context, entry.values["deck"].lower(), options) if "deck" in entry.values else None

    def resolve_image(name: LocatedString) -> ImageReference:
        return create_image_reference(name, context.pack.directory.resolve_path(name, name.location))

    box = parse_box_definition(entry.values, entry.labels, entry.name.location, resolve_image, deck)
    return create_box_files(entry.name, box, context, options)


def build_standee_entry(context: PackContext, entry: ComponentEntry, options: BuildOptions) -> list[OutputFile]:
    """Build the standees `entry` of the pack in `context` with `options`."""
    location = entry.name.location
    size, copies, numbers = (
        entry.values.get(key, LocatedString(default, location))
        for key, default in (("size", "medium"), ("copies", "1"), ("numbers", "yes"))
    )
    quantity = create_range_converter(1, MAX_STANDEE_COUNT, integer=True)(copies, copies.location)
    standees = _read_standees(context, entry, StandeeDefaults(parse_standee_size(size, size.location), quantity))
    is_numbered = convert_boolean(numbers, numbers.location)
    return [create_standee_file(entry.name, standees, context, options, is_numbered=is_numbered)]


def _measure_deck(context: PackContext, name: str, options: BuildOptions) -> DeckMeasurements:
    """Lay the deck out, since overflowing text adds cards and large print enlarges them."""
    deck = load_pack_deck(context, context.pack.decks[name], options)
    cards = deck.layout_faces(0).cards if isinstance(deck, DisplayDeck) else deck.render_pages().cards
    return DeckMeasurements(
        (max(card.size.width for card in cards), max(card.size.height for card in cards)), len(cards)
    )


def _read_standees(context: PackContext, entry: ComponentEntry, defaults: StandeeDefaults) -> list[Standee]:
    directory, source = context.pack.directory, entry.values["from"]
    if candidate := directory.find_directory(source, source.location):
        names = (f"{source}/{path.name}" for path in list_image_files(candidate))
        return list_image_standees([directory.resolve_path(name, source.location) for name in names], defaults)
    path = directory.resolve_path(source, source.location)
    table = read_card_table(path, entry.values.get("sheet", ""), context.diagnostics, is_known_heading=None)
    images = CardImageResolver(directory, path.parent.relative_to(directory.root).as_posix())
    return list_table_standees(table, images, defaults, context.diagnostics)
