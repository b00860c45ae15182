"""Cards and tokens: decks from data, finished images or PDF sheets, and their export."""

lazy from printkit.cards.building import build_deck_pdfs, load_deck_file
lazy from printkit.cards.loading import load_pack_deck

__all__ = ["build_deck_pdfs", "load_deck_file", "load_pack_deck"]
