"""The schema of a pack's records. Validation, starters, the JSON Schema and forms all derive from it."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, Literal

from printkit.core import limits
from printkit.core.located import normalize_key
from printkit.core.scalars import normalize_text

type FieldKind = Literal["text", "number", "yes-no", "choice", "picture", "file", "record", "list"]


@dataclass(frozen=True, eq=False)
class Schema:
    """The type and constraints of one value: a whole record, or one of its fields. Users call it a shape."""

    kind: FieldKind
    name: str = ""
    label: str = ""
    help: str = ""
    example: Any = None  # unvalidated, as a user would type it
    required: bool = False
    max_words: int = limits.MAX_WORDS
    minimum: int | float | None = None  # of a number's value, or of a list's length
    maximum: int | float | None = None
    is_integer: bool = False
    units: tuple[str, ...] = ()  # accepted after a number
    unit_field: str = ""  # a choice field of an enclosing record, which a typed unit sets or must match
    choices: tuple[str, ...] = ()
    aliases: Mapping[str, str] = field(default_factory=dict)  # from a normalized spelling to a choice or field name
    fields: Mapping[str, Schema] = field(default_factory=dict)
    ascending_fields: tuple[str, ...] = ()  # number fields, each no greater than the next
    item: Schema | None = None  # of a list's items, or of the record in a linked file
    blank_row_count: int = 0  # for a list that was omitted
    pad_rows: bool = False  # whether a shorter list is also padded to `blank_row_count`
    unique: bool = False
    pair_fields: tuple[str, ...] = ()  # two fields that must differ, with each unordered pair occurring once

    def resolve_alias(self, spelling: str) -> str | None:
        """Return the choice or field name that `spelling` refers to, or None."""
        return self.aliases.get(normalize_key(normalize_text(spelling)))
