"""Limits, constructors and duplicate-key checks that the data file parsers share."""

from printkit.core import limits
from printkit.core.diagnostics import DiagnosticCollector, InputError, SourceLocation, create_input_error
from printkit.core.located import LocatedDict, LocatedList, LocatedString
from printkit.formats.suffixes import YAML_SUFFIXES

type LocatedValue = LocatedDict | LocatedList | LocatedString


class ValueBudget:
    """Counts the values of one file, and enforces the limits on their number and nesting depth."""

    def __init__(self) -> None:
        self.value_count = 0

    def consume(self, location: SourceLocation, depth: int, value_count: int = 1) -> None:
        """Count `value_count` values at nesting `depth`. An exceeded limit is raised at `location`."""
        self.value_count += value_count
        if depth > limits.MAX_NESTING_DEPTH:
            raise create_depth_limit_error(location)
        if self.value_count > limits.MAX_VALUES:
            raise create_value_limit_error(location)


def create_value_limit_error(location: SourceLocation) -> InputError:
    """Return the error for a file that exceeds MAX_VALUES at `location`."""
    message = f"This file has more than the limit of {limits.MAX_VALUES:,} values."
    is_yaml = location.file.lower().endswith(YAML_SUFFIXES)
    hint = "Split it. Each use of an alias counts in full." if is_yaml else "Split it."
    return create_input_error(message, location._replace(field=""), hint, code="limit-exceeded")


def create_depth_limit_error(location: SourceLocation) -> InputError:
    """Return the error for a file that exceeds MAX_NESTING_DEPTH at `location`."""
    message = f"Values are nested deeper than the limit of {limits.MAX_NESTING_DEPTH} levels."
    return create_input_error(message, location._replace(field=""), code="limit-exceeded")


def get_quoting_hint(text: str, default_hint: str) -> str:
    """Return a hint about curly quotes if `text` has one, as word processors insert, or else `default_hint`."""
    return 'Use straight quotes (") around keys and text, not curly ones.' if "“" in text else default_hint


def create_located_dict(location: SourceLocation) -> LocatedDict:
    """Return an empty dict at `location`."""
    mapping = LocatedDict()
    mapping.location = location
    return mapping


def create_located_list(location: SourceLocation) -> LocatedList:
    """Return an empty list at `location`."""
    items = LocatedList()
    items.location = location
    return items


def report_duplicate(
    key: LocatedString, first_location: SourceLocation, diagnostics: DiagnosticCollector, prefix: str = ""
) -> None:
    """Report to `diagnostics` that `key` also occurs at `first_location`. The message starts with `prefix`."""
    if first_location.cell:
        reference = f" (also in cell {first_location.cell})"
    else:
        reference = f" (also on line {first_location.line})" if first_location.line else ""
    message = f"{prefix}“{key}” is given twice{reference}."
    diagnostics.add_error(message, key.location, "Keep one of the two.", code="duplicate-key")


def insert_unique_key(
    mapping: LocatedDict,
    key: LocatedString,
    value: LocatedValue,
    key_locations: dict[str, SourceLocation],
    diagnostics: DiagnosticCollector,
) -> None:
    """Set `key` to `value` in `mapping`, or report it to `diagnostics` if it is already in `key_locations`."""
    if key in key_locations:
        report_duplicate(key, key_locations[key], diagnostics)
    else:
        key_locations[key] = key.location
        mapping[key] = value
