"""Print-and-play PDFs from game data. docs/python-api.md describes the names that this package exports."""

lazy from printkit.api.books import BookSources, build_book, describe_book
lazy from printkit.api.calibration import (
    SavedProfile,
    build_calibration_sheet,
    delete_printer_profile,
    get_printer_profile,
    save_printer_profile,
)
lazy from printkit.api.cards import build_cards
lazy from printkit.api.checking import CheckResult, check_input, check_result
lazy from printkit.api.components import BoxResult, build_box, build_standees
lazy from printkit.api.deck_description import DeckDescription, describe_deck
lazy from printkit.api.detection import DetectedInput, detect_input
lazy from printkit.api.documents import DocumentResult, build_document
lazy from printkit.api.imposition import ImposedPdfResult, impose_pdf, tile_pdf
lazy from printkit.api.inspection import DocumentDescription, PackDescription, describe_pack
lazy from printkit.api.packs import build_pack
lazy from printkit.api.starters import StarterResult, create_starter
lazy from printkit.api.tables import RollResult, TableDescription, describe_tables, roll_table
lazy from printkit.core.diagnostics import Diagnostic, InputError, SourceLocation, UsageError, format_options
lazy from printkit.pipeline.results import BuildResult, OutputFile
lazy from printkit.runtime.session import BuildSession

__version__ = "0.1.0"

__all__ = [
    "BookSources",
    "BoxResult",
    "BuildResult",
    "BuildSession",
    "CheckResult",
    "DeckDescription",
    "DetectedInput",
    "Diagnostic",
    "DocumentDescription",
    "DocumentResult",
    "ImposedPdfResult",
    "InputError",
    "OutputFile",
    "PackDescription",
    "RollResult",
    "SavedProfile",
    "SourceLocation",
    "StarterResult",
    "TableDescription",
    "UsageError",
    "build_book",
    "build_box",
    "build_calibration_sheet",
    "build_cards",
    "build_document",
    "build_pack",
    "build_standees",
    "check_input",
    "check_result",
    "create_starter",
    "delete_printer_profile",
    "describe_book",
    "describe_deck",
    "describe_pack",
    "describe_tables",
    "detect_input",
    "format_options",
    "get_printer_profile",
    "impose_pdf",
    "roll_table",
    "save_printer_profile",
    "tile_pdf",
]
