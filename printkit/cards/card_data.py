"""A table with its roles assigned, its quantities parsed and its images resolved."""

import re
from collections.abc import Callable, Mapping, Sequence

from printkit.cards.image_lookup import CardImageResolver
from printkit.cards.model import MAX_ERRORS, Card, validate_copy_count
from printkit.cards.roles import EMPTY_ROLE, MISSING_IMAGES_ROLE, assign_roles, is_symbol
from printkit.cards.table import CardColumn, CardTable, is_image_filename
from printkit.core.diagnostics import DiagnosticCollector, create_input_error, mark_option
from printkit.core.located import LocatedString
from printkit.core.scalars import get_stored_value, parse_number

_MULTIPLICATION_SIGN = re.compile(r"^[x×]\s*(?=\d)|(?<=\d)\s*[x×]$", re.IGNORECASE)
_TOTAL_LABEL = re.compile(r"(grand )?(totals?|sum)( cards)?:?", re.IGNORECASE)


class CardData:
    """The cards of `table`, with roles that follow `mapping`. Diagnostics go to `collector`."""

    def __init__(
        self,
        table: CardTable,
        mapping: Mapping[str, Sequence[str]],
        images: CardImageResolver,
        collector: DiagnosticCollector,
    ) -> None:
        self.table = table
        self.images = images
        self.roles = assign_roles(table, mapping, images)
        self._collector = collector
        self._quantities = [1] * len(table.records)

    def load_cards(self) -> list[Card]:
        """Parse the quantities, resolve the images, and return the rows whose quantity is not 0."""
        for column in self.roles["quantity"]:
            self._parse_quantities(column)
        self._collector.raise_errors()
        validate_copy_count(sum(self._quantities), self.table.location)
        for column in self.roles["picture"]:
            self._resolve_images(column, lambda cell: not is_symbol(cell))
        for column in self.roles["back"]:
            self._resolve_images(column, is_image_filename)
        self._collector.raise_errors()
        for column in self.roles[MISSING_IMAGES_ROLE]:
            self._warn_of_missing_images(column)
        return self.list_cards()

    def list_cards(self) -> list[Card]:
        """Return the rows whose quantity is not 0. Before `load_cards`, every quantity is 1."""
        title_columns = self.roles["title"] or self.roles["picture"]
        titles = title_columns[0].cells if title_columns else [""] * len(self._quantities)
        return [
            Card(index, self.table.get_row_number(index), str(titles[index]), quantity)
            for index, quantity in enumerate(self._quantities)
            if quantity
        ]

    def get_cells(self, card: Card) -> dict[str, str]:
        """Return the row of `card`, by heading."""
        return {column.heading: column.cells[card.row_index] for column in self.table.columns}

    @property
    def has_only_images(self) -> bool:
        """Whether the table has nothing to typeset: only image files, backs and quantities."""
        used_roles = {role for role, columns in self.roles.items() if columns} - {
            "quantity",
            "back",
            "omit",
            EMPTY_ROLE,
        }
        return used_roles == {"picture"} and not any(map(is_symbol, self.roles["picture"][0].values))

    def _parse_quantities(self, column: CardColumn) -> None:
        for index, cell in enumerate(column.cells):
            if get_stored_value(cell):  # a number format may display 0 as nothing
                with self._collector.collect_errors():
                    self._quantities[index] = _parse_quantity(cell)
        if self._is_last_row_total(column):
            self._quantities[-1] = 0
            row_name = self.table.format_row_name(len(self._quantities) - 1)
            self.table.notes.append(f"{row_name} is the sum of the others, so it is not a card.")

    def _is_last_row_total(self, quantity_column: CardColumn) -> bool:
        *quantities, last_quantity = self._quantities
        if len(quantities) < 2 or not quantity_column.cells[-1]:
            return False
        labels = [item.cells[-1] for item in self.table.columns if item is not quantity_column and item.cells[-1]]
        # A spreadsheet's SUM counts a blank quantity as 0.
        explicit_total = sum(
            quantity for quantity, cell in zip(quantities, quantity_column.cells, strict=False) if cell
        )
        has_total_label = not labels or any(map(_TOTAL_LABEL.fullmatch, labels))
        return has_total_label and last_quantity in (sum(quantities), explicit_total)

    def _resolve_images(self, column: CardColumn, is_image: Callable[[str], bool]) -> None:
        errors = DiagnosticCollector()
        for index, cell in enumerate(column.cells):
            if cell and self._quantities[index] and is_image(cell) and len(errors.diagnostics) < MAX_ERRORS:
                with errors.collect_errors():
                    column.cells[index] = self.images.resolve_image(cell)
        self._collector.extend(errors.diagnostics)

    def _warn_of_missing_images(self, column: CardColumn) -> None:
        message = f"None of the images in “{column.heading}” was found, so the cards have none."
        hint = f"Their names are relative to {self.images.directory.root.absolute()}."
        if self.images.directory.project_root and any(".." in cell for cell in column.values):
            hint += f" To use images outside it, set {mark_option('root')}."
        self._collector.add_warning(message, column.values[0].location._replace(field=""), hint, code="missing-file")


def _parse_quantity(cell: LocatedString) -> int:
    digits = _MULTIPLICATION_SIGN.sub("", cell)
    quantity = int(parse_number(cell if digits == cell else LocatedString(digits, cell.location), integer=True))
    if quantity < 0:
        message = f"A quantity cannot be {quantity}."
        raise create_input_error(message, cell.location, "Write 0 to leave the card out.", code="invalid-value")
    return quantity
