"""Parses the contents of table files into definitions."""

import re
from fractions import Fraction
from pathlib import Path
from typing import Any

from printkit.core.diagnostics import DiagnosticCollector, SourceLocation, create_input_error
from printkit.core.located import LocatedString, get_location
from printkit.expressions.conversions import parse_boolean, parse_number
from printkit.expressions.evaluation import STRING_PATTERN, find_variable_references, split_expressions
from printkit.random_tables.dice import DICE_PATTERN
from printkit.random_tables.die_catalog import get_die
from printkit.random_tables.die_faces import NumericDie, is_numeric_range, parse_bounds
from printkit.random_tables.inflection import PRONOUNS, capitalize_sentence
from printkit.random_tables.model import (
    EntryCondition,
    RandomTable,
    TableDefinitions,
    TableEntry,
    TableSetting,
    TemplateSegment,
    TextTemplate,
    to_identifier,
)
from printkit.random_tables.values import normalize_mapping, require_boolean, require_choice, require_string

MAX_CHOICES = 1_000
MAX_ENTRIES = 100_000  # in a table, including copies

_TABLE_KEYS = ("entries", "title", "note", "die", "repeats", "run_out", "fields")
_INFLECTION_KEYS = ("plural", "article", "pronoun")
ENTRY_KEYS = ("text", "weight", "roll", "copies", "when", "remember", "printed", *_INFLECTION_KEYS)
_EXHAUSTION_POLICIES = ("reshuffle", "stop", "error")
_STRING_OR_WORD = re.compile(rf"{STRING_PATTERN}|(?P<word>\w+)")
_STRING_OR_DICE = re.compile(rf"""{STRING_PATTERN}|(?<![\w.])(?P<dice>{DICE_PATTERN})(?!\w)""")
# Dice with a constant modifier that form a whole argument are one roll, and print as one: many(d4 + 1, 'wolf').
_STRING_OR_MODIFIED_DICE = re.compile(
    rf"""{STRING_PATTERN}|(?:^|(?<=[(,]))\s*(?P<dice>{DICE_PATTERN}\s*[-+*]\s*\d{{1,9}})(?=\s*(?:[,)]|$))"""
)
_WEIGHT = re.compile(r"(\d{1,9}(?:\.\d{0,15})?|\.\d{1,15})\s*(?:/\s*([1-9]\d{0,8})|(%))?")


def _casefold_identifiers(expression: str) -> str:
    """Return `expression` with its names in lower case, as tables, settings and fields are stored."""
    return _STRING_OR_WORD.sub(lambda match: match[0].casefold() if match["word"] else match[0], expression)


def _create_expression_segment(text: str) -> TemplateSegment:
    """Return the segment for the expression `text`, with dice notation rewritten as calls of `roll`."""
    expression = _casefold_identifiers(text)
    for pattern in (_STRING_OR_MODIFIED_DICE, _STRING_OR_DICE):
        expression = pattern.sub(lambda match: f"roll('{match['dice']}')" if match["dice"] else match[0], expression)
    return TemplateSegment(text, expression or " ")


def _parse_template(value: Any, description: str) -> TextTemplate:
    text = require_string(value, description)
    segments = tuple(
        _create_expression_segment(part) if is_expression else TemplateSegment(part)
        for part, is_expression in split_expressions(text, text.location)
    )
    return TextTemplate(segments, text.location)


def _parse_variable(value: Any) -> TextTemplate:
    text = require_string(value, "A remembered value")
    return (
        _parse_template(text, "") if "{{" in text else TextTemplate((_create_expression_segment(text),), text.location)
    )


def _parse_weight(value: Any) -> Fraction:
    text = require_string(value, "A weight")
    if not (match := _WEIGHT.fullmatch(re.sub(r"^(\d+),(\d\d?%?)$", r"\1.\2", text))):
        hint = "Write it as 2, 0.5, 1/3 or 25%."
        raise create_input_error(f"“{text[:40]}” is not a weight.", text.location, hint, code="invalid-value")
    numerator, denominator, percent_sign = match.groups()
    return Fraction(numerator) / int(denominator or (100 if percent_sign else 1))


def _parse_copy_count(value: Any) -> int:
    text = require_string(value, "“copies”")
    count = parse_number(text)
    if not isinstance(count, int) or not 0 <= count <= MAX_ENTRIES:
        message = f"“copies” must be a whole number up to {MAX_ENTRIES:,}, not “{text[:40]}”."
        raise create_input_error(message, text.location, code="invalid-value")
    return count


def _parse_choices(value: Any) -> list[str]:
    if isinstance(value, list):
        return [str(require_string(choice, "A choice")) for choice in value]
    text = require_string(value, "A setting")
    if is_numeric_range(text) and parse_number(text) is None:
        low, high = parse_bounds(text, text.location)
        if low is not None and high is not None:
            return [str(number) for number in range(low, min(high, low + MAX_CHOICES) + 1)]
    elif text.isalpha() and (default := parse_boolean(text)) is not None:
        return ["yes", "no"] if default else ["no", "yes"]
    return []


def _to_list(value: Any) -> list[Any]:
    return value if isinstance(value, list) else [value]


class TableParser:
    """Builds definitions from parsed files, and reports invalid ones to `collector`."""

    def __init__(self, collector: DiagnosticCollector) -> None:
        self.collector = collector
        self.definitions = TableDefinitions()

    def parse_files(self, contents: dict[Path, Any]) -> TableDefinitions:
        """Return the definitions in `contents`. Settings are parsed first, since any file's conditions may use them."""
        tables = []
        for path, content in contents.items():
            location = SourceLocation(str(path))
            if isinstance(content, list) or (isinstance(content, dict) and "entries" in map(to_identifier, content)):
                content = {LocatedString(path.stem, location): content}
            if not isinstance(content, dict):
                hint = "Write a table's name and a colon, then each entry on its own line after “- ”."
                self.collector.add_error("There are no tables in this file.", location, hint, code="no-tables")
                continue
            for name, value in content.items():
                if to_identifier(name) == "settings":
                    self._add_settings(value)
                else:
                    tables.append((name, value))
        for name, value in tables:
            with self.collector.collect_errors():
                self._add_table(name, value)
        return self.definitions

    def _add_settings(self, value: Any) -> None:
        with self.collector.collect_errors():
            for name, setting in normalize_mapping(value, "“settings”", None, self.collector).items():
                with self.collector.collect_errors():
                    self._add_setting(name, setting)

    def _add_setting(self, name: str, value: Any) -> None:
        default, location = None, get_location(name)
        if isinstance(value, dict):
            options = normalize_mapping(value, "A setting", ("choices", "default"), self.collector)
            default = require_string(options["default"], "A default") if "default" in options else None
            value = options.get("choices", default or LocatedString("", get_location(value)))
        choices = _parse_choices(value)
        if not 0 < len(choices) <= MAX_CHOICES or not all(choices):
            message = f"The setting “{name}” needs from 1 to {MAX_CHOICES:,} choices."
            hint = "List them, as in [spring, summer]; or give a range, as in 1-6; or write no, for yes or no."
            raise create_input_error(message, location, hint, code="invalid-value")
        booleans = {parse_boolean(choice) if choice.isalpha() else None for choice in choices}
        is_boolean = len(choices) == 2 and booleans == {False, True}
        setting = TableSetting(str(name), ("no", "yes") if is_boolean else tuple(choices), "")
        setting = setting._replace(default=setting.parse_choice(default or choices[0], get_location(default)))
        if self.definitions.settings.setdefault(setting.name, setting) != setting:
            message = f"Another file defines the setting “{name}” with different choices."
            raise create_input_error(message, location, "Make the two the same, or remove one.", code="duplicate-name")

    def _add_table(self, raw_name: str, value: Any) -> None:
        name, location = to_identifier(raw_name), get_location(raw_name)
        if existing := self.definitions.tables.get(name):
            message = f"There is already a table “{raw_name}”, at {existing.location}."
            raise create_input_error(message, location, "Rename one of the two.", code="duplicate-name")
        default_title = capitalize_sentence(raw_name.replace("_", " ").strip())
        table = self.definitions.tables[name] = RandomTable(name, default_title, location)
        if not isinstance(value, dict) or all(map(is_numeric_range, value)):
            value = {"entries": value}
        options = normalize_mapping(value, "A table", _TABLE_KEYS, self.collector)
        table.title = str(require_string(options.get("title", table.title), "A title"))
        table.note = str(require_string(options.get("note", ""), "A note"))
        table.allows_repeats = require_boolean(options.get("repeats", "yes"), "“repeats”")
        if "die" in options:
            with self.collector.collect_errors():
                self._set_die(table, require_string(options["die"], "A die"))
        field_defaults = self._parse_fields(options.get("fields", []))
        table.field_names = tuple(field_defaults)
        if "run_out" in options:
            self._set_exhaustion_policy(table, options["run_out"], field_defaults)
        entries = options.get("entries")
        if not entries or not isinstance(entries, list | dict):
            hint = "Put each on its own line after “- ”, or after its range and a colon."
            raise create_input_error(f"The table “{raw_name}” has no entries.", location, hint, code="empty-table")
        self._add_entries(table, entries, field_defaults)

    def _set_exhaustion_policy(self, table: RandomTable, value: Any, field_defaults: dict[str, TextTemplate]) -> None:
        if table.allows_repeats:
            message = "“run out” has no effect on a table that repeats."
            self.collector.add_error(message, table.location, "Add “repeats: no”.", code="option-conflict")
        if isinstance(value, dict):
            table.on_exhausted = self._parse_entry(value, field_defaults)
        else:
            table.on_exhausted = require_choice(value, "“run_out”", _EXHAUSTION_POLICIES)

    def _add_entries(
        self, table: RandomTable, entries: list[Any] | dict[str, Any], field_defaults: dict[str, TextTemplate]
    ) -> None:
        for range_text, value in entries.items() if isinstance(entries, dict) else [("", entry) for entry in entries]:
            # Variants of one range, such as one for day and one for night, are written as a list.
            for variant in _to_list(value) if range_text else [value]:
                with self.collector.collect_errors():
                    table.entries.append(self._parse_entry(variant, field_defaults, range_text))
        if sum(entry.copy_count for entry in table.entries) > MAX_ENTRIES:
            message = f"This table has more than the limit of {MAX_ENTRIES:,} entries."
            raise create_input_error(message, table.location, "Split it.", code="limit-exceeded")

    def _set_die(self, table: RandomTable, text: LocatedString) -> None:
        die_name, plus_sign, modifier = text.partition("+")
        if not plus_sign or parse_number(modifier) is not None:
            get_die(text, text.location)
            table.die_name = text
            return
        setting = self.definitions.settings.get(to_identifier(modifier))
        if setting is None or not all(type(parse_number(choice)) is int for choice in setting.choices):
            message = f"“{modifier.strip()}” is not a setting whose choices are numbers."
            hint = f"Add a line such as “{to_identifier(modifier)}: 1-6” under “settings”."
            raise create_input_error(message, text.location, hint, code="invalid-dice")
        if not isinstance(get_die(die_name, text.location), NumericDie):
            message = f"The die “{die_name.strip()}” is not numeric, so it takes no modifier."
            raise create_input_error(message, text.location, code="invalid-dice")
        table.die_name, table.modifier_setting = die_name, setting.name

    def _parse_fields(self, value: Any) -> dict[str, TextTemplate]:
        if not isinstance(value, dict):
            names = [require_string(name, "A field's name") for name in _to_list(value)]
            value = {name: LocatedString("", name.location) for name in names}
        defaults = normalize_mapping(value, "“fields”", None, self.collector)
        for name in defaults:
            if name in ENTRY_KEYS:
                message = f"“{name}” is a reserved key of an entry."
                raise create_input_error(message, get_location(name), "Rename the field.", code="reserved-name")
        return {str(name): _parse_template(default, "A field") for name, default in defaults.items()}

    def _parse_entry(self, value: Any, field_defaults: dict[str, TextTemplate], range_text: str = "") -> TableEntry:
        location, is_mapping = get_location(value), isinstance(value, dict)
        if is_mapping and not range_text and len(value) == 1 and is_numeric_range(key := next(iter(value))):
            return self._parse_entry(value[key], field_defaults, key)
        if is_mapping and "text" not in map(to_identifier, value):
            hint = "Add “text:” or, if the entry is a sentence with a colon or starts with {{, put it in quotes."
            raise create_input_error("This entry has no text.", location, hint, code="missing-key")
        hint = "To give entries a custom field, name it in the table's “fields”."
        mapping = value if is_mapping else {"text": value}
        options = normalize_mapping(mapping, "An entry", [*ENTRY_KEYS, *field_defaults], self.collector, hint)
        entry = TableEntry(_parse_template(options["text"], "An entry"), location)
        if not entry.text.segments and not is_mapping:
            hint = 'Write its text or, for an empty result, text: "".'
            raise create_input_error("This entry is empty.", location, hint, code="missing-value")
        if range_text and "roll" in options:
            raise create_input_error("This entry has two ranges.", location, "Remove its “roll”.", code="invalid-range")
        entry.range_text = require_string(options.get("roll", range_text), "A range")
        self._set_entry_options(entry, options, field_defaults)
        return entry

    def _set_entry_options(
        self, entry: TableEntry, options: dict[str, Any], field_defaults: dict[str, TextTemplate]
    ) -> None:
        entry.weight = _parse_weight(options["weight"]) if "weight" in options else None
        entry.copy_count = _parse_copy_count(options.get("copies", "1"))
        entry.condition = self._parse_condition(options["when"]) if "when" in options else None
        entry.printed_text = require_string(options.get("printed", ""), "“printed”")
        variables = normalize_mapping(options.get("remember", {}), "“remember”", None, self.collector)
        entry.variables = {name: _parse_variable(value) for name, value in variables.items()}
        fields = {name: _parse_template(options[name], "A field") for name in field_defaults if name in options}
        entry.fields = field_defaults | fields
        entry.inflection_overrides = {
            key: require_string(options[key], f"“{key}”") for key in _INFLECTION_KEYS if key in options
        }
        if "pronoun" in options:
            entry.inflection_overrides["pronoun"] = require_choice(options["pronoun"], "A pronoun", PRONOUNS)

    def _parse_condition(self, value: Any) -> EntryCondition:
        location = get_location(value)
        if isinstance(value, dict):
            accepted = normalize_mapping(value, "“settings”", self.definitions.settings, self.collector)
            tests = [self._create_membership_test(name, choices) for name, choices in accepted.items()]
            expression = " and ".join(tests) or "true"
        else:
            text = require_string(value, "A condition").removeprefix("{{").removesuffix("}}").strip()
            expression = _casefold_identifiers(text)
        names = frozenset(name for name, _ in find_variable_references(expression, location))
        return EntryCondition(expression, names, location)

    def _create_membership_test(self, setting_name: str, choices: Any) -> str:
        setting = self.definitions.settings[setting_name]
        texts = [require_string(choice, "A choice") for choice in _to_list(choices)]
        values = [setting.convert_choice(setting.parse_choice(text, text.location)) for text in texts]
        return f"{setting_name} in {values}"
