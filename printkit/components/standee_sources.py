"""Reads the list of standees from image files or from a spreadsheet."""

import re
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from printkit.cards.colors import parse_card_color
from printkit.cards.image_lookup import CardImageResolver, create_file_reference
from printkit.cards.image_names import pair_images
from printkit.cards.roles import resolve_role
from printkit.cards.table import EMPTY_CELL, CardTable, is_image_filename
from printkit.core.converters import create_range_converter
from printkit.core.diagnostics import (
    DiagnosticCollector,
    InputError,
    SourceLocation,
    create_input_error,
    format_suggestion,
)
from printkit.core.located import ImageReference, LocatedString, get_location, normalize_key
from printkit.core.units import INCH, MM, Size, parse_paper

MAX_STANDEE_COUNT = 2000
# The width of the base, as on a grid of 1 in squares, and the maximum height of the figure.
SIZE_CLASSES = frozendict(
    tiny=(0.5 * INCH, 20 * MM),
    small=(0.8 * INCH, 28 * MM),
    medium=(1 * INCH, 38 * MM),
    large=(2 * INCH, 60 * MM),
    huge=(3 * INCH, 85 * MM),
    gargantuan=(4 * INCH, 105 * MM),
)
_MIN_SIDE_LENGTH = 10 * MM
_SIZE_SUFFIX = re.compile(rf"(.+?)[\s._(\[-]+({'|'.join(SIZE_CLASSES)})[)\]]?", re.IGNORECASE)
_BRACKETED_QUANTITY = re.compile(r"\d\s*\]\s*$")
_SIZE_HEADINGS = ("size", "sizeclass", "base", "taille", "grosse", "größe", "tamano", "tamaño")
_ROLES = ("title", "picture", "back", "quantity", "size", "colour")


class Standee(NamedTuple):
    """One kind of figure. With no `back_image`, the back is the mirrored `image`."""

    name: str
    image: ImageReference
    back_image: ImageReference | None
    size: Size  # the width, and the maximum height of the figure
    quantity: int
    colour: str = ""


class StandeeDefaults(NamedTuple):
    """The size and the quantity of a figure that gives none of its own."""

    size: Size
    quantity: int


def parse_standee_size(text: str, location: SourceLocation) -> Size:
    """Parse `text`, a size class, its initial, or a size such as 30x45mm. Errors are reported at `location`."""
    name = text.strip().lower()
    for class_name, size in SIZE_CLASSES.items():
        if name in (class_name, class_name[0]):
            return size
    try:
        size = parse_paper(text, location)
    except InputError:
        hint = f"{format_suggestion(name, SIZE_CLASSES)} Or give the width and height, like 30x45mm."
        raise create_input_error(f"“{text}” is not a size of standee.", location, hint, code="invalid-value") from None
    if min(size) < _MIN_SIDE_LENGTH - 0.01:
        raise create_input_error(f"“{text}” is smaller than 10 × 10 mm.", location, code="invalid-value")
    return size


def list_image_standees(paths: Sequence[Path], defaults: StandeeDefaults) -> list[Standee]:
    """Return a standee for each front in `paths`. Its file name gives its name, and may override `defaults`."""
    standees = []
    for title, front, back, quantity in pair_images(paths, has_shared_back=False):
        match = _SIZE_SUFFIX.fullmatch(title)
        name = " ".join(re.split(r"[\s_-]+", match[1] if match else title)).strip()
        standees.append(
            Standee(
                name=name[:1].upper() + name[1:],
                image=create_file_reference(front),
                back_image=create_file_reference(back) if back else None,
                size=SIZE_CLASSES[match[2].lower()] if match else defaults.size,
                quantity=quantity if quantity != 1 or _BRACKETED_QUANTITY.search(front.stem) else defaults.quantity,
            )
        )
    return standees


def list_table_standees(
    table: CardTable, images: CardImageResolver, defaults: StandeeDefaults, diagnostics: DiagnosticCollector
) -> list[Standee]:
    """Return a standee for each row of `table`, with `images` and `defaults`. Problems go to `diagnostics`."""
    columns: dict[str, list[LocatedString]] = {}
    unused_headings = []
    for column in table.columns:
        role = "size" if normalize_key(column.heading) in _SIZE_HEADINGS else resolve_role(column.heading)
        if role not in _ROLES and column.values and all(map(is_image_filename, column.values)):
            role = "picture"
        if role in _ROLES and role not in columns:
            columns[role] = column.cells
        elif column.values:
            unused_headings.append(column.heading)
    if "title" not in columns and "picture" not in columns:
        hint = "The headings are Name, Image, Back, Size, Quantity and Colour."
        raise create_input_error("There is no Name or Image column.", table.location, hint, code="missing-key")
    if unused_headings:
        message = f"These columns are not printed: {', '.join(unused_headings[:20])}."
        diagnostics.add_note(message, table.location, code="unused-column")
    standees = []
    for index, record in enumerate(table.records):
        cells = {role: columns[role][index] if role in columns else EMPTY_CELL for role in _ROLES}
        with diagnostics.collect_errors():
            standees += _parse_row(cells, images, defaults, get_location(record, table.location))
    diagnostics.raise_errors()
    return standees


def _parse_row(
    cells: dict[str, LocatedString], images: CardImageResolver, defaults: StandeeDefaults, location: SourceLocation
) -> list[Standee]:
    quantity = defaults.quantity
    if text := cells["quantity"]:
        quantity = create_range_converter(0, MAX_STANDEE_COUNT, integer=True)(text, text.location)
    if not quantity:
        return []
    if not (image_name := cells["picture"] or cells["title"]):
        raise create_input_error("This row has neither a name nor an image.", location, code="missing-key")
    size, back, colour = cells["size"], cells["back"], cells["colour"]
    standee = Standee(
        name=cells["title"],
        image=images.resolve_image(image_name),
        back_image=images.resolve_image(back) if back else None,
        size=parse_standee_size(size, size.location) if size else defaults.size,
        quantity=quantity,
        colour=parse_card_color(colour) or colour,
    )
    return [standee]
