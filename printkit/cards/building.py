"""Builds a deck in one step, for the commands that have no card options of their own."""

from pathlib import Path

from printkit.cards.loading import create_deck_request, load_deck_files
from printkit.cards.model import Deck
from printkit.cards.pdf_export import export_pdfs
from printkit.config.manifest_entries import DeckEntry
from printkit.pipeline.options import BuildOptions
from printkit.pipeline.results import BuildResult
lazy from printkit.cards.image_export import DEFAULT_CARD_DPI, iter_card_images, validate_image_count


def load_deck_file(path: Path, entry: DeckEntry, options: BuildOptions, pack_path: Path | None = None) -> Deck:
    """Load the deck `entry` from `path`, with `options` and the pack at `pack_path`, if any."""
    return load_deck_files([path], create_deck_request(path, entry, options, pack_path))


def build_deck_pdfs(deck: Deck, *, is_brief: bool = False) -> BuildResult:
    """Return the PDF of `deck`, with short notes if `is_brief`, and its images if its print shop takes those."""
    name = deck.request.entry.name
    files = export_pdfs(deck, name, is_brief=is_brief)
    if deck.request.is_for_image_shop:
        validate_image_count(deck)
        files += iter_card_images(deck, f"{name}-images", DEFAULT_CARD_DPI)
    return BuildResult(files, deck.collector.diagnostics)
