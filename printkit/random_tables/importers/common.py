"""What the importers of books, pasted text and exports share. Their text is literal, never a template."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import count
from typing import Any

from printkit.core.diagnostics import InputError, SourceLocation
from printkit.core.located import LocatedString
from printkit.formats.value_tree import create_located_dict
from printkit.random_tables.die_catalog import find_die
from printkit.random_tables.die_faces import NumericDie, parse_bounds
from printkit.random_tables.model import to_identifier

type TableSource = dict[str, Any]

_DIE_MENTION = re.compile(r"(?<!\w)\d{0,2}[dw](?:\d{1,4}|%|f)(?: ?[-+] ?\d{1,3})?(?!\w)", re.IGNORECASE)


def find_die_mention(text: str) -> str:
    """Return the last die that `text` mentions, as in "Roll 2d6", or ""."""
    return next((name for name in reversed(_DIE_MENTION.findall(text)) if find_die(name)), "")


def remove_die_mention(text: str) -> str:
    """Return the title `text` without its die, as "Rumours" for "Rumours (d6)"."""
    without_die = _DIE_MENTION.sub("", re.sub(rf"[(\[](?:roll )?{_DIE_MENTION.pattern}[)\]]", "", text, flags=re.I))
    return " ".join(without_die.split()).strip(" :|-–#*")


def find_matching_die(texts: Iterable[str], ranges: Sequence[str]) -> str:
    """Return the die that one of `texts` mentions, if `ranges` run from its lowest result to its highest."""
    try:
        bounds = [parse_bounds(part, SourceLocation()) for text in ranges for part in text.split(",")]
    except InputError:
        return ""
    lows, highs = zip(*bounds, strict=True)
    for name in map(find_die_mention, texts):
        if isinstance(die := find_die(name), NumericDie):
            covers_minimum = None in lows or die.values[0] == min(lows)
            if covers_minimum and (None in highs or die.values[-1] == max(highs)):
                return name
    return ""


def escape_text(text: str, location: SourceLocation) -> LocatedString:
    """Return a template at `location` that gives `text` unchanged."""
    return LocatedString(text.replace("{{", "{{ '{{' }}"), location)


def create_entry(range_text: str, text: str, location: SourceLocation) -> dict[str, Any]:
    """Return an entry at `location` with the literal `text`, and `range_text` unless that is empty."""
    entry = create_located_dict(location)
    entry["text"] = escape_text(text, location)
    if range_text:
        entry["roll"] = LocatedString(range_text, location)
    return entry


def create_table(title: str, die: str, entries: list[dict[str, Any]], location: SourceLocation) -> TableSource:
    """Return a table at `location` with `title`, `entries`, and `die` unless that is empty."""
    table = create_located_dict(location)
    table.update(title=LocatedString(title, location), entries=entries)
    if die:
        table["die"] = LocatedString(die, location)
    return table


def assign_table_names(tables: Iterable[tuple[LocatedString, TableSource]]) -> dict[str, TableSource]:
    """Return `tables` by name, with a number after each name that is repeated or reserved."""
    named_tables: dict[str, TableSource] = {}
    suffixes: dict[str, Iterator[int]] = {}
    identifiers = {"", "settings", "entries"}
    for title, table in tables:
        name = str(title)
        while to_identifier(name) in identifiers:
            name = f"{title} {next(suffixes.setdefault(to_identifier(title), count(2)))}"
        identifiers.add(to_identifier(name))
        named_tables[LocatedString(name, title.location)] = table
    return named_tables
