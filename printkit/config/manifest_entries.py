"""The entries of a pack's manifest: documents, decks, boxes and standees."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from printkit.core.diagnostics import (
    DiagnosticCollector,
    SourceLocation,
    create_input_error,
    format_suggestion,
)
from printkit.core.located import LocatedDict, LocatedString, get_location

DOCUMENT_KEYS = ("layout", "output", "shape", "samples", "fold", "anthology")
DECK_OPTION_KEYS = (  # in the order of DeckEntry's fields
    *("layout", "size", "sheet", "back", "bleed", "fold", "overflow"),
    *("source-bleed", "backs", "pages", "grid", "origin", "gap"),
)
BACK_ARRANGEMENTS = ("duplex", "alternate", "last", "beside")
OVERFLOW_POLICIES = ("continue", "error")
BOX_KEYS = (
    *("type", "deck", "cards", "size", "thickness", "sleeves", "inner"),
    *("title", "subtitle", "art", "back-art", "colour", "labels"),
)
STANDEE_KEYS = ("from", "sheet", "size", "copies", "numbers")


class DocumentEntry(NamedTuple):
    """One document of the manifest."""

    name: str
    layout: LocatedString
    output: LocatedString  # the file name, without .pdf
    schema_name: LocatedString  # of the records that fill it, if any
    samples: LocatedString  # a directory of such records
    fold: LocatedString
    anthology: LocatedString  # the layout that binds several records as a book


class DeckEntry(NamedTuple):
    """One deck of cards or tokens, from the manifest or from API options."""

    name: str
    source: Any  # a file name, an expression, or a mapping of lists
    columns: dict[str, list[str]]  # the headings mapped to each role
    layout: LocatedString
    size: LocatedString
    sheet: LocatedString
    back: LocatedString
    bleed: LocatedString
    fold: LocatedString
    overflow: LocatedString
    source_bleed: LocatedString
    backs: LocatedString  # this field and the rest describe a PDF
    pages: LocatedString
    grid: LocatedString
    origin: LocatedString
    gap: LocatedString

    @classmethod
    def from_options(
        cls, name: str, source: Any, columns: dict[str, list[str]], options: Mapping[str, LocatedString]
    ) -> DeckEntry:
        """Return the entry `name` for `source` and `columns`. `options` has a value for each of DECK_OPTION_KEYS."""
        return cls(name, source, columns, *(options[key] for key in DECK_OPTION_KEYS))


class ComponentEntry(NamedTuple):
    """One box or set of standees of the manifest, with the `values` that it gives, by key, and any divider `labels`."""

    name: LocatedString
    values: dict[str, LocatedString]
    labels: list[LocatedString]


def validate_keys(
    value: Any, allowed_keys: tuple[str, ...], diagnostics: DiagnosticCollector, default_location: SourceLocation
) -> dict[str, Any]:
    """Return the mapping `value` with normalized keys. Keys not in `allowed_keys` are reported to `diagnostics`.

    `default_location` is used for a value that has no location.
    """
    if not isinstance(value, dict):
        if value:
            location = get_location(value, default_location)
            diagnostics.add_error("This value must contain “key: value” pairs.", location, code="invalid-type")
        return {}
    entries = {}
    for key, entry in value.items():
        name = key.strip().lower().replace("_", "-").replace(" ", "-").replace("color", "colour")
        if name in allowed_keys:
            entries[name] = entry
        else:
            location, hint = get_location(key, default_location), format_suggestion(name, allowed_keys)
            diagnostics.add_error(f"“{key}” is not a key here.", location, hint, code="unknown-key")
    return entries


def parse_strings(
    value: Any, keys: tuple[str, ...], diagnostics: DiagnosticCollector, location: SourceLocation
) -> dict[str, LocatedString]:
    """Return a string for each of `keys`, empty if `value`, at `location`, lacks it. Errors go to `diagnostics`."""
    strings = dict.fromkeys(keys, LocatedString("", location))
    for key, entry in validate_keys(value, keys, diagnostics, location).items():
        if isinstance(entry, LocatedString):
            strings[key] = entry
        else:
            diagnostics.add_error(f"“{key}” must be plain text.", get_location(entry, location), code="invalid-type")
    return strings


def validate_output_name(name: LocatedString, diagnostics: DiagnosticCollector) -> None:
    """Report `name` to `diagnostics` unless it can name a PDF file."""
    if not name.replace("-", "").replace("_", "").replace(" ", "").isalnum():
        message = f"“{name}” is not a valid name for a PDF."
        diagnostics.add_error(message, name.location, "Use letters, digits and -.", code="invalid-value")


def parse_document(name: LocatedString, value: Any, diagnostics: DiagnosticCollector) -> DocumentEntry:
    """Return the document `name` that `value` describes. Errors go to `diagnostics`."""
    options = parse_strings(value, DOCUMENT_KEYS, diagnostics, name.location)
    validate_output_name(options["output"] or name, diagnostics)
    return DocumentEntry(
        name,
        layout=options["layout"] or name,
        output=options["output"] or name,
        schema_name=options["shape"],
        samples=options["samples"],
        fold=options["fold"],
        anthology=options["anthology"],
    )


def parse_deck(name: LocatedString, value: Any, diagnostics: DiagnosticCollector) -> DeckEntry:
    """Return the deck `name` that `value` describes. Errors go to `diagnostics`."""
    entries = validate_keys(value, ("from", "map", *DECK_OPTION_KEYS), diagnostics, name.location)
    if not (source := entries.pop("from", None)):
        hint = "Name its file, like “from: data/cards.csv”."
        diagnostics.add_error(f"The deck “{name}” has no “from”.", name.location, hint, code="missing-key")
    columns = _parse_column_map(entries.pop("map", None) or {}, diagnostics)
    options = parse_strings(entries, DECK_OPTION_KEYS, diagnostics, name.location)
    return DeckEntry.from_options(name, source, columns, options)


def parse_components(
    section: Any, keys: tuple[str, ...], diagnostics: DiagnosticCollector, location: SourceLocation
) -> dict[str, ComponentEntry]:
    """Return the entries of `section`, at `location`, which may have `keys`. Errors go to `diagnostics`."""
    if not isinstance(section, LocatedDict):
        message, hint = "This section must contain named entries.", "Write each as “name: {key: value}”."
        raise create_input_error(message, get_location(section, location), hint, code="invalid-type")
    components = {}
    for key, value in section.items():
        name = LocatedString(key.strip().lower(), get_location(key, location))
        validate_output_name(name, diagnostics)
        entries = validate_keys(value, keys, diagnostics, name.location)
        labels = labels if isinstance(labels := entries.pop("labels", None) or [], list) else [labels]
        if not all(isinstance(label, LocatedString) for label in labels):
            diagnostics.add_error("“labels” must be a list of plain text.", name.location, code="invalid-type")
        strings = parse_strings(entries, keys, diagnostics, name.location)
        components[str(name)] = ComponentEntry(name, {key: text for key, text in strings.items() if text}, labels)
    return components


def _parse_column_map(value: Any, diagnostics: DiagnosticCollector) -> dict[str, list[str]]:
    pairs = value.items() if isinstance(value, dict) else ()
    columns = {role: headings if isinstance(headings, list) else [headings] for role, headings in pairs}
    are_strings = all(isinstance(heading, str) for headings in columns.values() for heading in headings)
    if (value and not columns) or not are_strings:
        message = "“map” must give each role its columns."
        diagnostics.add_error(message, get_location(value), "Write it like {title: Name}.", code="invalid-type")
    return {role: list(filter(None, headings)) for role, headings in columns.items()}
