"""Assigns each card a colour, from a colour column or from its type."""

import re

from printkit.cards.table import CardColumn
from printkit.display.paints import compute_luma

DEFAULT_COLOR = "card-1"
_PALETTE = tuple(f"card-{number}" for number in range(1, 9))  # defined by the theme
_MAX_DARK_LUMA = 140
_HEX_COLOR = re.compile(r"#?([0-9a-f]{6})|#([0-9a-f]{3})")
_NAMED_COLORS = frozendict(
    red="#a3202c",
    orange="#b4530a",
    yellow="#8f7000",
    gold="#8f7000",
    green="#2f6b3a",
    teal="#0f6b6b",
    blue="#1f4e8c",
    purple="#5e3a87",
    pink="#b03a76",
    brown="#6b4423",
    grey="#5a5f66",
    gray="#5a5f66",
    black="#1a1a1a",
)
# A colour, the palette entry that resembles it, and the words that suggest it.
_COLOR_ASSOCIATIONS = (
    ("#a3202c", "card-1", "red fire flame lava blood attack damage combat dragon demon heart diamond ruby"),
    ("card-2", "card-2", "green nature forest wood plant grass herb leaf poison heal healing life druid emerald"),
    ("card-3", "card-3", "blue water sea ocean river rain storm defence defense shield sapphire"),
    ("card-4", "card-4", "yellow gold treasure coin money loot sun light holy lightning electric desert sand"),
    ("card-5", "card-5", "purple magic arcane spell psychic curse mystic illusion enchantment amethyst"),
    ("card-6", "card-6", "teal ice frost snow cold winter air wind sky"),
    ("card-7", "card-7", "orange brown earth mountain ground beast animal autumn copper bronze"),
    ("card-8", "card-8", "grey gray black dark shadow night death undead necromancy metal iron steel stone spade club"),
)


def parse_hex_color(text: str) -> str | None:
    """Return `text` as #rrggbb if it is a hexadecimal colour, and else None."""
    match = _HEX_COLOR.fullmatch(text.lower())
    return f"#{match[1] or ''.join(digit * 2 for digit in match[2])}" if match else None


def parse_card_color(text: str) -> str | None:
    """Return `text` as #rrggbb if it is a hexadecimal colour or a colour's name, and else None."""
    return parse_hex_color(text) or _NAMED_COLORS.get(text.lower())


def assign_colors(column: CardColumn) -> list[str]:
    """Return a colour for each cell of `column`: the one that it names or suggests, or else an unused one."""
    values = list(dict.fromkeys(cell.casefold() for cell in column.values))
    colors = {value: color for value in values if (color := parse_card_color(value))}
    used_entries = {association[1] for value in colors if (association := _find_association(value))}
    for value in values:
        if value not in colors and (association := _find_association(value)):
            color, palette_entry = association
            if palette_entry not in used_entries:
                colors[value] = color
                used_entries.add(palette_entry)
    palette = sorted(_PALETTE, key=used_entries.__contains__)
    for index, value in enumerate([value for value in values if value not in colors]):
        colors[value] = palette[index % len(palette)]
    return [colors.get(cell.casefold(), DEFAULT_COLOR) for cell in column.cells]


def _find_association(value: str) -> tuple[str, str] | None:
    for word in re.findall(r"\w+", value):
        for color, palette_entry, words in _COLOR_ASSOCIATIONS:
            if not {word, word.removesuffix("s")}.isdisjoint(words.split()):
                return color, palette_entry
    return None


def is_light_color(color: str) -> bool:
    """Return whether white text would be illegible on `color`. The theme's palette is dark."""
    red, green, blue = bytes.fromhex(color[1:]) if color.startswith("#") else (0, 0, 0)
    return compute_luma((red, green, blue)) > _MAX_DARK_LUMA
