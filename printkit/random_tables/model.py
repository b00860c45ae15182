"""The definitions of random tables, independent of the choice of settings."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cached_property
from typing import Any, NamedTuple

from printkit.core.diagnostics import (
    UNKNOWN_LOCATION,
    Diagnostic,
    InputError,
    SourceLocation,
    create_input_error,
    format_suggestion,
)
from printkit.expressions.conversions import parse_boolean, parse_number
from printkit.expressions.evaluation import evaluate_expression, find_variable_references

# Captures the literal part of the table name, if any: draw(region ~ ' sign') reaches only tables named "... sign".
_DRAW_CALL = re.compile(r"""\bdraw\(\s*(?:(?:[\w.]+\s*~\s*)?(['"])([^'"]*)\1(?:\s*~\s*[\w.]+)?\s*[,)])?""")


def to_identifier(name: str) -> str:
    """Return the table, setting or field `name` as an expression writes it: “Camp event” is camp_event."""
    return re.sub(r"\W+", "_", name.casefold()).strip("_")


class SettingChoice(str):
    """A setting's value, which compares case-insensitively."""

    def __eq__(self, other: object) -> bool:
        return isinstance(other, str) and to_identifier(self) == to_identifier(other)

    def __ne__(self, other: object) -> bool:
        return not self == other

    __hash__ = str.__hash__


class TableSetting(NamedTuple):
    """A named parameter that conditions and dice can use."""

    name: str
    choices: tuple[str, ...]
    default: str

    @property
    def is_boolean(self) -> bool:
        """Whether the choices are yes and no."""
        return self.choices == ("no", "yes")

    def parse_choice(self, text: str, location: SourceLocation = UNKNOWN_LOCATION) -> str:
        """Return the choice that `text` names, or raise InputError at `location`."""
        if self.is_boolean and (value := parse_boolean(text)) is not None:
            return "yes" if value else "no"
        if text.strip() in self.choices:
            return text.strip()
        for choice in self.choices:
            if SettingChoice(choice) == text and parse_number(choice) is None:
                return choice
        message = f"“{text}” is not a choice for {self.name}."
        raise create_input_error(message, location, format_suggestion(text, self.choices), code="invalid-value")

    def convert_choice(self, choice: str) -> Any:
        """Return the value that `choice` has in an expression."""
        if self.is_boolean:
            return choice == "yes"
        return SettingChoice(choice) if (number := parse_number(choice)) is None else number


class TemplateSegment(NamedTuple):
    """Literal text, or an expression."""

    text: str  # as written
    expression: str = ""  # with dice notation rewritten as calls of `roll`


class TextTemplate(NamedTuple):
    """Text with embedded expressions."""

    segments: tuple[TemplateSegment, ...]
    location: SourceLocation


class EntryCondition(NamedTuple):
    """An entry's `when` expression."""

    expression: str
    variable_names: frozenset[str]
    location: SourceLocation

    def is_satisfied(self, scope: Mapping[str, Any]) -> bool:
        """Return whether the condition is true in `scope`."""
        value = evaluate_expression(self.expression, scope, self.location)
        boolean = parse_boolean(value) if isinstance(value, str) else None  # a field such as "flies: no" is a string
        return bool(value) if boolean is None else boolean

    def depends_only_on(self, setting_values: Mapping[str, Any]) -> bool:
        """Return whether `setting_values` decide the condition, so that it can be evaluated before any roll."""
        return self.variable_names <= setting_values.keys()


@dataclass(eq=False)
class TableEntry:
    """One possible result of a table."""

    text: TextTemplate
    location: SourceLocation
    weight: Fraction | None = None
    range_text: str = ""
    copy_count: int = 1
    condition: EntryCondition | None = None
    variables: dict[str, TextTemplate] = field(default_factory=dict)  # from `remember`
    fields: dict[str, TextTemplate] = field(default_factory=dict)
    inflection_overrides: dict[str, str] = field(default_factory=dict)  # plural, article, pronoun
    printed_text: str = ""

    def iter_templates(self) -> Iterator[TextTemplate]:
        """Yield the entry's templates in evaluation order."""
        yield from (*self.variables.values(), self.text, *self.fields.values())

    @cached_property
    def expressions(self) -> list[str]:
        """The expressions in all of the entry's templates."""
        segments = (segment for template in self.iter_templates() for segment in template.segments)
        return [segment.expression for segment in segments if segment.expression]


@dataclass(eq=False)
class RandomTable:
    """A table's entries and options."""

    name: str
    title: str
    location: SourceLocation
    entries: list[TableEntry] = field(default_factory=list)
    note: str = ""
    die_name: str = ""
    modifier_setting: str = ""  # the setting that is added to the die
    allows_repeats: bool = True
    on_exhausted: str | TableEntry = "reshuffle"
    field_names: tuple[str, ...] = ()

    @property
    def all_entries(self) -> list[TableEntry]:
        """The entries, including the one that is used when the table is exhausted."""
        return [*self.entries, self.on_exhausted] if isinstance(self.on_exhausted, TableEntry) else self.entries


@dataclass
class TableDefinitions:
    """Tables that can draw from each other, and their settings, by identifier."""

    tables: dict[str, RandomTable] = field(default_factory=dict)
    settings: dict[str, TableSetting] = field(default_factory=dict)
    deferred_diagnostics: dict[str, list[Diagnostic]] = field(default_factory=dict)  # of imported tables, for their use

    def get_table(self, name: str) -> RandomTable:
        """Return the table `name`, or raise InputError."""
        if (key := name if name in self.tables else to_identifier(name)) not in self.tables:
            hint = format_suggestion(key, self.tables)
            raise create_input_error(f"There is no table “{name}”.", hint=hint, code="unknown-name")
        diagnostics = self.deferred_diagnostics.get(key, ())
        if diagnostics and any(diagnostic.severity == "error" for diagnostic in diagnostics):
            raise InputError(*diagnostics)
        return self.tables[key]

    def resolve_choices(self, overrides: Mapping[str, str]) -> dict[str, str]:
        """Return every setting's choice: the one in `overrides`, or else its default."""
        choices = {name: setting.default for name, setting in self.settings.items()}
        for name, choice in overrides.items():
            if (key := to_identifier(name)) not in self.settings:
                hint = format_suggestion(key, self.settings) or "These tables have no settings."
                raise create_input_error(f"There is no setting “{name}”.", hint=hint, code="unknown-name")
            choices[key] = self.settings[key].parse_choice(str(choice))
        return choices

    def get_setting_values(self, choices: Mapping[str, str]) -> dict[str, Any]:
        """Return the values that `choices` have in expressions."""
        return {name: self.settings[name].convert_choice(choice) for name, choice in choices.items()}

    def find_reachable_settings(self, root: RandomTable) -> list[str]:
        """Return the settings that `root`, or any table reachable from it, refers to."""
        visited_names, queue = {root.name}, [root]
        for table in queue:
            names = self._find_referenced_names(table)
            queue += [self.tables[name] for name in names - visited_names if name in self.tables]
            visited_names |= names
        return [name for name in self.settings if name in visited_names]

    def _find_referenced_names(self, table: RandomTable) -> set[str]:
        names = {table.modifier_setting}
        for entry in table.all_entries:
            names.update(entry.condition.variable_names if entry.condition else ())
            for expression in entry.expressions:
                names.update(name for name, _ in find_variable_references(expression, entry.location))
                for _, literal in _DRAW_CALL.findall(expression):
                    names.update(name for name in self.tables if to_identifier(literal) in name)
        return names
