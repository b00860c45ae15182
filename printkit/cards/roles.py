"""Assigns each column a role, such as title or picture: by explicit mapping, by heading, or else by content."""

import re
import unicodedata
from collections.abc import Callable, Mapping, Sequence
from statistics import median

from printkit.cards.colors import parse_card_color, parse_hex_color
from printkit.cards.image_lookup import CardImageResolver
from printkit.cards.table import CardColumn, CardTable, is_image_filename
from printkit.core.diagnostics import create_input_error, format_suggestion, locate_option, mark_option
from printkit.core.located import LocatedString, get_location, normalize_key
from printkit.formats.prose import ICON_PATTERN

_HEADING_LISTS = {
    "quantity": "qty quantity count copies numberofcopies numberofcards #copies #ofcopies no.ofcopies cardcount "
    "duplication quantite anzahl cantidad",
    "title": "title name cardname cardtitle heading card titre nom titel nombre titulo nome",
    "type": "type cardtype subtitle kind category class faction suit typ tipo categorie",
    "cost": "cost manacost price cout kosten coste costo",
    "picture": "picture image art artwork illustration img photo icon bild imagen",
    "focus": "focus artfocus imagefocus picturefocus",
    "text": "text cardtext rules rulestext rule description desc effect effects ability abilities body texte texto",
    "flavour": "flavour flavor flavourtext flavortext quote lore fluff snark",
    "stats": "",
    "details": "",
    "footer": "id cardid code ref cardnumber no # set artist credit",
    "colour": "colour color couleur farbe",
    "back": "back backs cardback reverse backtitle backtext backimage backpicture backart answer verso dos",
    "omit": "",
}
# The normalized headings that select each role, in order of preference.
ROLE_HEADINGS = frozendict({role: tuple(headings.split()) for role, headings in _HEADING_LISTS.items()})
# These two are assigned only automatically: to a column with no values, and to one whose images are all missing.
EMPTY_ROLE, MISSING_IMAGES_ROLE = "empty", "missing images"
_MULTI_COLUMN_ROLES = ("text", "stats", "details", "footer", "back", "omit", EMPTY_ROLE, MISSING_IMAGES_ROLE)
_MAX_STAT_LENGTH, _MAX_STAT_LABEL_LENGTH = 7, 14
_FOCUS_VALUE = re.compile(r"\d+% \d+%|(?:(?:top|bottom|left|right|centre) ?){1,2}")
_STAT_VALUE = re.compile(r"[\d:]|^\W*\w?\W*$")

type ColumnsByRole = dict[str, list[CardColumn]]


def is_symbol(text: str) -> bool:
    """Return whether `text` is one icon or symbol, which can replace an image."""
    is_single = count_characters(text) == 1
    return is_single and not text.isalnum() and (text[0] == ":" or not text.isascii()) and text not in "–—"


def count_characters(text: str) -> int:
    """Return the length of `text`, counting an icon as one character."""
    return len(re.sub(ICON_PATTERN, "*", text) if ":" in text else text)


def resolve_role(name: str) -> str:
    """Return the role that `name` or a standard heading selects, or else `name` normalized."""
    key = normalize_key(name)
    return next((role for role, headings in ROLE_HEADINGS.items() if key == role or key in headings), key)


def is_standard_heading(text: str) -> bool:
    """Return whether the heading `text` selects a role."""
    key = _normalize_heading(text)
    return any(key in headings for headings in ROLE_HEADINGS.values())


def find_columns(name: str, table: CardTable) -> list[CardColumn]:
    """Return the columns of `table` that `name` gives by heading or letter, separated by commas."""
    by_heading = {normalize_key(column.heading): column for column in table.columns}
    by_letter = {column.letter.lower(): column for column in table.columns if column.letter}
    if column := (by_letter | by_heading).get(normalize_key(name)):
        return [column]
    if "," in name:
        parts = (LocatedString(part.strip(), get_location(name)) for part in name.split(",") if part.strip())
        return [column for part in parts for column in find_columns(part, table)]
    hint = format_suggestion(name, [column.heading for column in table.columns])
    location = get_location(name, table.location)
    raise create_input_error(f"There is no column “{name}”.", location, hint, code="unknown-name")


def assign_roles(table: CardTable, mapping: Mapping[str, Sequence[str]], images: CardImageResolver) -> ColumnsByRole:
    """Return the columns of `table` by role, following the explicit `mapping`. `images` finds image columns."""
    assigner = _RoleAssigner(table, mapping)
    assigner.assign_matching(EMPTY_ROLE, lambda column: not column.values)
    assigner.assign_quantity()
    assigner.assign_by_heading("back")
    assigner.assign_images(images)
    assigner.assign_text_roles()
    assigner.apply_fallbacks()
    return assigner.roles


class _RoleAssigner:
    def __init__(self, table: CardTable, mapping: Mapping[str, Sequence[str]]) -> None:
        self.roles: ColumnsByRole = {role: [] for role in (*ROLE_HEADINGS, EMPTY_ROLE, MISSING_IMAGES_ROLE)}
        self._table = table
        self._mapped_roles = set(map(resolve_role, mapping))
        for name, headings in mapping.items():
            columns = self.roles.setdefault(role := resolve_role(name), [])
            columns += [column for heading in headings for column in find_columns(heading, table)]
            if len(columns) > 1 and role not in _MULTI_COLUMN_ROLES:
                message = f"The role “{name}” takes one column, not {len(columns)}."
                raise create_input_error(message, get_location(name, locate_option("columns")), code="invalid-value")
        mapped_columns = {column for columns in self.roles.values() for column in columns}
        self._unassigned = [column for column in table.columns if column not in mapped_columns]

    def assign_matching(
        self, role: str, predicate: Callable[[CardColumn], object], candidates: Sequence[CardColumn] | None = None
    ) -> None:
        """Give `role`, while it accepts columns, to the unassigned `candidates` that satisfy `predicate`."""
        for column in (
            [] if role in self._mapped_roles else list(self._unassigned if candidates is None else candidates)
        ):
            if (
                column in self._unassigned
                and (role in _MULTI_COLUMN_ROLES or not self.roles[role])
                and predicate(column)
            ):
                self.roles[role].append(column)
                self._unassigned.remove(column)

    def assign_by_heading(self, role: str, predicate: Callable[[CardColumn], object] = bool) -> None:
        """Give `role` to the columns that have one of its headings and satisfy `predicate`."""
        self.assign_matching(role, predicate, self._find_by_heading(role))

    def _find_by_heading(self, role: str) -> list[CardColumn]:
        headings = ROLE_HEADINGS[role]

        def get_rank(column: CardColumn) -> int:
            heading = _normalize_heading(column.heading)
            return headings.index(heading) if heading in headings else len(headings)

        columns = [item for item in self._unassigned if _has_heading(item, role) or get_rank(item) < len(headings)]
        return columns if role in _MULTI_COLUMN_ROLES else sorted(columns, key=get_rank)

    def assign_quantity(self) -> None:
        """Assign the quantity column, or raise InputError if several that differ could be it."""
        candidates = self._find_by_heading("quantity")
        if "quantity" not in self._mapped_roles and any(other.cells != candidates[0].cells for other in candidates):
            first, second, *_ = candidates
            message = f"Both “{first.heading}” and “{second.heading}” could be the number of copies."
            hint = f"Choose one with {mark_option('columns', f'quantity={first.heading}')}."
            raise create_input_error(message, self._table.location, hint, code="ambiguous-column")
        self.assign_matching("quantity", bool, candidates)

    def assign_images(self, images: CardImageResolver) -> None:
        """Assign the picture column, and the columns whose `images` are missing."""
        suffixes = ROLE_HEADINGS["picture"]
        by_suffix = [column for column in self._unassigned if _normalize_heading(column.label).endswith(suffixes)]
        by_content = [column for column in self._unassigned if _is_true_of_most(column, is_image_filename)]
        self.assign_matching(
            "picture", images.has_any_image, [*self._find_by_heading("picture"), *by_suffix, *by_content]
        )
        self.assign_matching("picture", lambda column: all(map(is_symbol, column.values)), by_suffix)
        if self.roles["picture"]:  # otherwise, Focus is a game's statistic
            self.assign_by_heading("focus", lambda column: all(map(_FOCUS_VALUE.fullmatch, column.values)))
        self.assign_matching(MISSING_IMAGES_ROLE, lambda column: not images.has_any_image(column), by_content)

    def assign_text_roles(self) -> None:
        """Assign all remaining columns, by heading and then by content."""
        self.assign_matching("colour", _is_color_code_column)
        self.assign_by_heading("colour", lambda column: all(map(parse_hex_color, column.values)))
        self.assign_by_heading("cost", lambda column: _get_max_length(column) <= _MAX_STAT_LENGTH)
        for role in ("title", "type", "footer"):
            self.assign_by_heading(role, lambda column: _get_median_length(column) <= 60)
        self.assign_by_heading("text")
        self.assign_by_heading("flavour")
        self.assign_matching("title", lambda column: _can_be_title(column) and _is_mostly_distinct(column))
        self.assign_matching("title", _can_be_title)
        self.assign_matching("stats", _can_be_stat)
        longest_first = sorted(self._unassigned, key=_get_max_length)[::-1]
        self.assign_matching(
            "text", lambda item: not self.roles["text"] and _get_median_length(item) > 30, longest_first
        )
        self.assign_matching("type", _can_be_type)
        self.roles["details"] += self._unassigned

    def apply_fallbacks(self) -> None:
        """Promote a column to title if the card would have no main content, and choose the colour's source."""
        roles = self.roles
        donors = [role for role in ("stats", "footer", "details") if roles[role] and role not in self._mapped_roles]
        if donors and not (roles["title"] or roles["text"] or roles["picture"] or "title" in self._mapped_roles):
            roles["title"].append(roles[donors[0]].pop(0))
        if not roles["colour"] and "colour" not in self._mapped_roles:
            # The column keeps its other role, so that colour is never the only way to tell cards apart.
            printed = [column for column in self._table.columns if column.values and column not in roles["omit"]]
            roles["colour"] = [*(column for column in printed if _has_heading(column, "colour")), *roles["type"]][:1]


def _normalize_heading(heading: str) -> str:
    """Other card tools prefix a special column's heading with @."""
    ascii_heading = unicodedata.normalize("NFKD", normalize_key(heading)).encode("ascii", "ignore").decode()
    return ascii_heading.rstrip(".:").removeprefix("@")


def _has_heading(column: CardColumn, role: str) -> bool:
    return _normalize_heading(column.label) in ROLE_HEADINGS[role]


def _get_max_length(column: CardColumn) -> int:
    return max(map(count_characters, set(column.cells)))


def _get_median_length(column: CardColumn) -> float:
    return median(map(len, column.values))


def _is_true_of_most(column: CardColumn, predicate: Callable[[str], object]) -> bool:
    return 2 * sum(1 for cell in column.values if predicate(cell)) > len(column.values)


def _is_mostly_distinct(column: CardColumn) -> bool:
    return 2 * len(set(column.values)) > len(column.cells)


def _is_color_code_column(column: CardColumn) -> bool:
    """A value such as #123 is more likely a card's number."""
    return all(map(parse_card_color, column.values)) and _is_true_of_most(
        column, lambda cell: cell.startswith("#") and not cell[1:].isdecimal()
    )


def _can_be_stat(column: CardColumn) -> bool:
    is_short = _get_max_length(column) <= _MAX_STAT_LENGTH and len(column.label) <= _MAX_STAT_LABEL_LENGTH
    return is_short and _is_true_of_most(column, _STAT_VALUE.search)


def _can_be_title(column: CardColumn) -> bool:
    if _has_heading(column, "colour") or 2 * len(column.values) <= len(column.cells):
        return False
    is_numeric = _is_true_of_most(column, lambda cell: not any(map(str.isalpha, cell)))
    return _get_median_length(column) <= 40 and not is_numeric


def _can_be_type(column: CardColumn) -> bool:
    """A type prints without its heading, so a column that has a heading stays a detail."""
    return not column.label and _can_be_title(column) and 3 * len(set(column.values)) <= len(column.values)
