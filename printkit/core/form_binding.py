"""Values that know which form field shows them, and the syntax of form field names.

| Name                    | Field                                                          |
|-------------------------|----------------------------------------------------------------|
| `zones/2/name`          | the value at that path                                         |
| `hands/3=Cook;ties=yes` | a check box that sets those values                             |
| `wounds=#3`             | the third box of a track; the value is the number ticked       |
| `~4`                    | a check box for the player's own use, with no value            |
| `2:name`                | any of these, in the second record of a PDF that has several   |
"""

import re
from typing import NamedTuple

from printkit.core.located import BlankValue, ImageReference, LocatedDict, LocatedString

INITIAL_VALUE_KEY = "/printkit_V"  # a copy of /V as written, to detect edits; a viewer may overwrite /DV
TRACK_MARK = "=#"
UNBOUND_MARK = "~"
_RECORD_PREFIX = re.compile(r"([1-9]\d{0,3}):")


class FieldBinding(NamedTuple):
    """The `path` of a value in a record, its schema's `kind`, `help` and `choices`, and its current `text`."""

    path: str
    kind: str = "text"
    help: str = ""
    choices: tuple[str, ...] = ()
    text: str = ""


class BoundRecord(LocatedDict):
    """A record whose values have bindings. `number` is its position in the document, from 1."""

    number: int = 1


class BoundBlank(BlankValue):
    """An omitted value with a `binding`."""

    binding: FieldBinding


class BoundString(LocatedString):
    """A string with a `binding`."""

    binding: FieldBinding


class BoundImage(ImageReference):
    """An image's name with a `binding`."""

    binding: FieldBinding


class BoundInteger(int):
    """An integer with a `binding`."""

    binding: FieldBinding


class BoundFloat(float):
    """A number with a `binding`."""

    binding: FieldBinding


class BoundBoolean(int):
    """A boolean with a `binding`. bool itself cannot be subclassed."""

    binding: FieldBinding


def get_binding(value: object) -> FieldBinding | None:
    """Return the binding of `value`, if it has one."""
    is_bound = isinstance(value, (BoundBlank, BoundString, BoundImage, BoundInteger, BoundFloat, BoundBoolean))
    return value.binding if is_bound else None  # type: ignore[attr-defined]


def format_record_prefix(record_number: int) -> str:
    """Return what precedes the names of the fields of the record `record_number`."""
    return f"{record_number}:" if record_number > 1 else ""


def split_record_prefix(field_name: str) -> tuple[int, str]:
    """Return the record number in `field_name`, and the rest of the name."""
    match = _RECORD_PREFIX.match(field_name)
    return (int(match[1]), field_name[match.end() :]) if match else (1, field_name)
