"""Converts the JSON that Foundry Virtual Tabletop exports for a rollable table."""

import re
from collections.abc import Iterator, Mapping
from html import unescape
from itertools import pairwise
from typing import Any, NamedTuple

from printkit.core.diagnostics import SourceLocation, create_input_error
from printkit.core.located import LocatedString, get_location
from printkit.core.scalars import parse_number
from printkit.random_tables.die_catalog import find_die
from printkit.random_tables.die_faces import MAX_FACES, NumericDie
from printkit.random_tables.importers.common import TableSource, assign_table_names, create_entry, create_table
from printkit.random_tables.values import require_string

_MARKUP_REPLACEMENTS = (
    (r"(?:@\w+\[[^\][]*\]|\[\[[^\][]*\]\])\{([^{}]*)\}", r"\1"),  # a link or a roll with a label
    (r"\[\[(?:/\w+ )?([^\][]*)\]\]|@\w+\[([^\][]*)\]", r"\1\2"),
    (r"</?(?:b|strong)>", "**"),
    (r"</?(?:i|em)>", "*"),
    (r"</?(?:p|br|div|li|tr|td|h\d)\b[^<>]*>", " "),
    (r"</?[a-z][^<>]*>", ""),
)


class _FoundryResult(NamedTuple):
    low: int
    high: int
    text: str
    location: SourceLocation


def is_foundry_export(value: Any) -> bool:
    """Return whether the parsed JSON `value` is one exported table, or a list of them."""
    tables = value if isinstance(value, list) else [value]
    return bool(tables) and all(
        isinstance(table, dict) and isinstance(table.get("name"), str) and isinstance(table.get("results"), list)
        for table in tables
    )


def convert_foundry_export(value: Any) -> dict[str, TableSource]:
    """Return the tables in the export `value`, by name."""
    tables = value if isinstance(value, list) else [value]
    return assign_table_names((table["name"], _convert_table(table)) for table in tables)


def _convert_table(export: Mapping[str, Any]) -> TableSource:
    results = list(_iter_results(export["results"]))
    formula = require_string(export.get("formula", ""), "“formula”")
    die = find_die(formula)
    if isinstance(die, NumericDie):  # a result that only a modifier reaches is never drawn
        minimum, maximum = die.values[0], die.values[-1]
        results = [result._replace(low=max(result.low, minimum), high=min(result.high, maximum)) for result in results]
    segments = list(_split_overlaps([result for result in results if result.low <= result.high]))
    entries = [create_entry(f"{low} to {high}", text, location) for low, high, text, location in segments]
    if isinstance(die, NumericDie) and sum(high - low + 1 for low, high, _, _ in segments) < len(die.values):
        entries, formula = _convert_to_weights(segments, die), LocatedString("")
    table = create_table(export["name"], formula, entries, get_location(formula, get_location(export)))
    if export.get("replacement") == "false":
        table["repeats"] = "no"
    return table


def _iter_results(results: list[Any]) -> Iterator[_FoundryResult]:
    """A result without a range follows the previous one, and spans its weight."""
    high = 0
    for result in results:
        location = get_location(result)
        bounds = result.get("range") or [] if isinstance(result, dict) else None
        if not isinstance(bounds, list) or len(bounds) not in (0, 2):
            raise create_input_error("This result must have a “range” of two numbers.", location, code="invalid-range")
        if bounds and all(bounds):
            low, high = map(_parse_integer, bounds)
        else:
            low, high = high + 1, high + _parse_integer(result.get("weight") or "1")
        texts = [
            _convert_markup(require_string(result.get(key, ""), f"“{key}”")) for key in ("name", "text", "description")
        ]
        yield _FoundryResult(low, high, ": ".join(dict.fromkeys(filter(None, texts))), location)


def _parse_integer(value: Any) -> int:
    return int(parse_number(require_string(value, "A range or weight"), integer=True))


def _convert_markup(html: str) -> str:
    for pattern, replacement in _MARKUP_REPLACEMENTS:
        html = re.sub(pattern, replacement, html)
    return " ".join(unescape(html).split())


def _split_overlaps(results: list[_FoundryResult]) -> Iterator[_FoundryResult]:
    """Foundry draws every result whose range has the roll, so overlapping results are joined."""
    boundaries = sorted({result.low for result in results} | {result.high + 1 for result in results})
    pending = sorted(results, key=lambda result: result.low)[::-1]
    active: list[_FoundryResult] = []
    joined_count = 0
    for low, end in pairwise(boundaries):
        active = [result for result in active if result.high >= low]
        while pending and pending[-1].low == low:
            active.append(pending.pop())
        if (joined_count := joined_count + max(0, len(active) - 1)) > MAX_FACES:
            message = f"This table has more than the limit of {MAX_FACES:,} overlaps."
            raise create_input_error(message, active[0].location, code="limit-exceeded")
        if active:
            yield _FoundryResult(low, end - 1, "; ".join(result.text for result in active), active[0].location)


def _convert_to_weights(segments: list[_FoundryResult], die: NumericDie) -> list[dict[str, Any]]:
    """Foundry rolls again when no range has the roll, which gives the same odds as these weights."""
    frequencies = dict(zip(die.values, die.frequencies, strict=True))
    entries = []
    for low, high, text, location in segments:
        entries.append(entry := create_entry("", text, location))
        entry["weight"] = LocatedString(str(sum(frequencies.get(value, 0) for value in range(low, high + 1))), location)
    return entries
