"""Builds the variables that a layout reads for each card: its row as `card`, and its values by role as `face`."""

import math
from collections.abc import Iterable, Mapping
from itertools import batched
from typing import Any

from printkit.cards.card_data import CardData
from printkit.cards.colors import DEFAULT_COLOR, assign_colors, is_light_color
from printkit.cards.continuation import CardPart, TextBlock
from printkit.cards.roles import (
    EMPTY_ROLE,
    MISSING_IMAGES_ROLE,
    ROLE_HEADINGS,
    count_characters,
    is_symbol,
    resolve_role,
)
from printkit.cards.sizes import CardSize
from printkit.cards.table import EMPTY_CELL, CardColumn, is_image_filename
from printkit.core.located import LocatedString, normalize_key
from printkit.core.units import MM

_STAT_CHARACTER_WIDTH = 1.55 * MM  # approximate, in a stat's label
_STAT_ROW_INSET = 12 * MM
_MAX_PROPERTY_LENGTH, _MAX_PROPERTY_COUNT = 22, 6
_MAX_LISTED_COLUMNS = 30
_READ_BY_LAYOUT = "in the layout"
_UNUSED = "left out, unused by the layout"
_OMISSION_REASONS = frozendict(
    {
        "omit": "left out, as asked",
        EMPTY_ROLE: "left out, being empty",
        MISSING_IMAGES_ROLE: "left out, with no images found",
    }
)


class AccessTrackingDict(dict[str, Any]):
    """A case-insensitive view of `values` that adds each key that is read to `accessed_keys`."""

    def __init__(self, values: Mapping[str, Any], accessed_keys: set[str]) -> None:
        super().__init__(values)
        self._values = values
        self._accessed_keys = accessed_keys

    def __contains__(self, name: object) -> bool:
        return name in self._values or normalize_key(str(name)) in self._values

    def __getitem__(self, name: str) -> Any:
        key = name if name in self._values else normalize_key(str(name))
        self._accessed_keys.add(key)
        return self._values[key]

    def get(self, name: str, default: Any = None) -> Any:
        """Return the value of `name`, or `default`."""
        return self[name] if name in self else default

    def items(self) -> Any:
        """Return the items, all of which count as read."""
        self._accessed_keys.update(self)
        return super().items()

    def values(self) -> Any:
        """Return the values, all of which count as read."""
        return [value for _, value in self.items()]


class CardScopeBuilder:
    """Builds scopes from `data` for cards of `size`. `mapped_names` are aliases of columns; `back` is the default."""

    def __init__(self, data: CardData, mapped_names: Iterable[str], size: CardSize, back: LocatedString) -> None:
        self.table, self.roles = table, roles = data.table, data.roles
        self.colors = assign_colors(roles["colour"][0]) if roles["colour"] else [DEFAULT_COLOR] * len(table.records)
        self.accessed_columns: set[str] = set()
        self.accessed_roles: set[str] = set()
        self._default_back = back
        self._stat_row_capacity = (size.width - _STAT_ROW_INSET) / _STAT_CHARACTER_WIDTH
        short_details = [
            item
            for item in roles["details"]
            if max(map(len, item.cells)) <= _MAX_PROPERTY_LENGTH and len(item.label) <= _MAX_PROPERTY_LENGTH
        ]
        properties = {*roles["stats"], *short_details[: max(0, _MAX_PROPERTY_COUNT - len(roles["stats"]))]}
        self._property_columns = [column for column in table.columns if column in properties]
        self._empty_row = dict.fromkeys((column.key for column in table.columns), EMPTY_CELL)
        self._top_level_columns = [column for column in table.columns if normalize_key(column.heading) == column.key]
        self._columns_by_alias = {
            normalize_key(name): columns[0] for name in mapped_names if (columns := roles[resolve_role(name)])
        }

    def create_scope(self, index: int, part: CardPart | None = None) -> dict[str, Any]:
        """Return `card` and `face` for the row at `index`, or for `part` of it."""
        face = self._create_face(index, part or CardPart(self.list_blocks(index)))
        return {
            "card": AccessTrackingDict(self._create_row(index), self.accessed_columns),
            "face": AccessTrackingDict(face, self.accessed_roles),
        }

    def get_cache_key(self, index: int) -> object:
        """Return the values of the row at `index` from which its scopes are built."""
        cells = [column.cells[index] for column in self.table.columns]
        return cells, self.colors[index], self.table.worksheet is None and self._create_row(index)

    def get_shared_cache_key(self) -> object:
        """Return what the scopes of all rows depend on, besides their own keys."""
        columns = self.table.columns
        uses = [*self.roles.items(), *((alias, [column]) for alias, column in self._columns_by_alias.items())]
        indexes = [(name, list(map(columns.index, used))) for name, used in (*uses, ("", self._property_columns))]
        names = [(column.heading, column.label, column.key) for column in columns]
        return names, indexes, self._default_back, self._stat_row_capacity

    def list_blocks(self, index: int) -> list[TextBlock]:
        """Return the paragraphs of the body of the row at `index`."""
        blocks = [
            TextBlock("text", LocatedString(line, column.cells[index].location))
            for column in self.roles["text"]
            for line in column.cells[index].splitlines()
            if line.strip()
        ]
        blocks.append(TextBlock("flavour", self.get_cell("flavour", index)))
        blocks += [
            TextBlock("details", column.cells[index], column.label, column in self._property_columns)
            for column in self.roles["details"]
        ]
        return [block for block in blocks if block.text]

    def get_cell(self, role: str, index: int) -> LocatedString:
        """Return the value of the single-column `role` in the row at `index`."""
        return self.roles[role][0].cells[index] if self.roles[role] else EMPTY_CELL

    def _create_row(self, index: int) -> dict[str, Any]:
        row: dict[str, Any] = self._empty_row | {item.key: item.cells[index] for item in self._top_level_columns}
        if self.table.worksheet is None:
            record = self.table.records[index]
            row |= {normalize_key(key): value for key, value in record.items() if not isinstance(value, str)}
        return row | {alias: column.cells[index] for alias, column in self._columns_by_alias.items()}

    def _create_face(self, index: int, part: CardPart) -> dict[str, Any]:
        is_first, color, title = part.number == 1, self.colors[index], self.get_cell("title", index)
        picture = self.get_cell("picture", index) if is_first else EMPTY_CELL
        text = [block.text for block in part.blocks if block.role == "text"]
        flavour = next((block.text for block in part.blocks if block.role == "flavour"), EMPTY_CELL)
        details = [{"label": block.label, "value": block.text} for block in part.blocks if block.role == "details"]
        details_length = sum(len(detail["value"]) for detail in details)
        return {
            "title": title,
            "title_letters": count_characters(title),
            "type": self.get_cell("type", index),
            "cost": self.get_cell("cost", index) if is_first else EMPTY_CELL,
            "picture": EMPTY_CELL if is_symbol(picture) else picture,
            "focus": self.get_cell("focus", index),
            "symbol": picture if is_symbol(picture) else EMPTY_CELL,
            "text": text,
            "flavour": flavour,
            "details": details,
            "properties": [{"label": item.label, "value": item.cells[index]} for item in self._property_columns],
            "long_details": [
                {"label": block.label, "value": block.text}
                for block in part.blocks
                if block.role == "details" and not block.is_property
            ],
            "letters": sum(len(block.text) for block in part.blocks),
            "has_body": bool(text or flavour or picture or details_length > 60 or part.total > 1),
            "stats": self._arrange_stats(index) if is_first else [],
            "footer": " · ".join(cell for column in self.roles["footer"] if (cell := column.cells[index])),
            "part": f"{part.number} / {part.total}" if part.total > 1 else "",
            "is_continuation": not is_first,
            "colour": color,
            "contrast": "ink" if is_light_color(color) else "white",
            "shade": "ink" if is_light_color(color) else color,
            "back": self._create_back(index),
        }

    def _create_back(self, index: int) -> dict[str, Any]:
        cells = [cell for column in self.roles["back"] if (cell := column.cells[index])] or [self._default_back]
        text = [cell for cell in cells if cell and not is_image_filename(cell)]
        picture = next(filter(is_image_filename, cells), EMPTY_CELL)
        return {"picture": picture, "text": text, "letters": sum(map(count_characters, text))}

    def _arrange_stats(self, index: int) -> list[list[dict[str, Any]]]:
        """Return the stats in the fewest evenly filled rows. Each has its `share` of the row's width."""
        stats: list[dict[str, Any]] = [
            {"label": column.label, "value": cell, "share": max(len(column.label), 1.3 * min(len(cell), 7), 4) + 1.5}
            for column in self.roles["stats"]
            if (cell := column.cells[index])
        ]
        for row_count in range(1, len(stats) + 1):
            row_length = math.ceil(len(stats) / row_count)
            rows = list(map(list, batched(stats, row_length, strict=False)))
            if row_length == 1 or all(sum(stat["share"] for stat in row) <= self._stat_row_capacity for row in rows):
                return rows
        return []

    def format_column_usage(self, is_brief: bool) -> list[str]:
        """Return what the layout used each column for or, if `is_brief`, only the columns that it ignored."""
        headings_by_use: dict[str, list[str]] = {}
        for column in self.table.columns:
            for use in self._list_uses(column):
                headings_by_use.setdefault(use, []).append(column.heading)
        lists = {use: _format_headings(headings) for use, headings in headings_by_use.items()}
        if is_brief:
            return [f"Columns {_UNUSED}: {lists[_UNUSED]}"] if _UNUSED in lists else []
        order = [*ROLE_HEADINGS, _READ_BY_LAYOUT, *_OMISSION_REASONS.values(), _UNUSED]
        return ["Columns:", *(f"  {use}: {lists[use]}" for use in order if use in lists)]

    def _list_uses(self, column: CardColumn) -> list[str]:
        roles = [role for role, columns in self.roles.items() if column in columns]
        if used_roles := [role for role in roles if role in self.accessed_roles or role == "quantity"]:
            return used_roles
        aliases = (alias for alias, target in self._columns_by_alias.items() if target is column)
        if self._is_printed_as_property(column):
            return ["stats" if "stats" in roles else "details"]
        if not self.accessed_columns.isdisjoint({column.key, *aliases}):
            return [_READ_BY_LAYOUT]
        return [next((_OMISSION_REASONS[role] for role in roles if role in _OMISSION_REASONS), _UNUSED)]

    def _is_printed_as_property(self, column: CardColumn) -> bool:
        key = "properties" if column in self._property_columns else "long_details"
        return key in self.accessed_roles and column in (*self._property_columns, *self.roles["details"])


def _format_headings(headings: list[str]) -> str:
    surplus = len(headings) - _MAX_LISTED_COLUMNS
    return ", ".join(headings[:_MAX_LISTED_COLUMNS]) + (f" and {surplus:,} more" if surplus > 0 else "")
