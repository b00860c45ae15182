"""Finds, before any roll, the errors that would otherwise occur on only some rolls or under some settings."""

import re
from itertools import islice, product

from printkit.core.diagnostics import DiagnosticCollector, InputError, SourceLocation, format_suggestion
from printkit.expressions.evaluation import find_variable_references
from printkit.random_tables.dice import compute_minimum_total, count_dice
from printkit.random_tables.inflection import is_plural
from printkit.random_tables.interpolation import INFLECTION_FIELDS, INFLECTION_FUNCTIONS
from printkit.random_tables.model import RandomTable, TableDefinitions, TableEntry, TemplateSegment, TextTemplate
from printkit.random_tables.ranges import compute_distribution, find_condition_settings

_MAX_RANGE_CHECKS = 100_000  # entries times combinations of settings, for one table; the rest are checked on use
_FUNCTION_NAMES = (*INFLECTION_FUNCTIONS, "roll", "draw")
_CALL = re.compile(r"\b(\w+)\(")
_LITERAL_CALL = re.compile(r"""\b(draw|roll)\(\s*['"]([^'"]*)['"]\s*[,)]""")
_LITERAL_MANY_CALL = re.compile(r"""\bmany\([^,]*,\s*(['"])([^'"]*)\1\s*\)""")
_ROLL_CALL = re.compile(r"""roll\(\s*['"]([^'"]*)['"]\s*\)""")
_LEADING_WORDS = re.compile(r"[*_]*((?: [*_]*[^\W\d_]+(?:-[^\W\d_]+)*(?![\w'’])){1,3})")
# A noun after one of these is not the counted noun: “d6 damage to allies”.
_STOP_WORD = re.compile(r"an?|the|of|to|in|on|at|by|for|from|with|per|and|or|if|unless|each|every|means|is|are|damage")
_TRAILING_LABEL = re.compile(
    r"\b(?:hex|room|area|number|page|level|turn|round|day|table|place|player|no\.) $", re.IGNORECASE
)


def validate_definitions(definitions: TableDefinitions, collector: DiagnosticCollector) -> None:
    """Report unknown names, invalid ranges, agreement errors and infinite recursion in `definitions` to `collector`."""
    name_validator = _NameValidator(definitions, collector)
    for table in definitions.tables.values():
        name_validator.validate_table_name(table)
        _validate_ranges(table, definitions, collector)
        for entry in table.all_entries:
            name_validator.validate_entry_names(entry)
            for template in entry.iter_templates():
                _validate_agreement(template, entry, collector)
                for expression in filter(None, (segment.expression for segment in template.segments)):
                    with collector.collect_errors():
                        name_validator.validate_expression(expression, template.location)
    _validate_termination(definitions, collector)


class _NameValidator:
    def __init__(self, definitions: TableDefinitions, collector: DiagnosticCollector) -> None:
        self._definitions = definitions
        self._collector = collector
        tables = definitions.tables.values()
        entries = [entry for table in tables for entry in table.all_entries]
        variable_names = {name for entry in entries for name in entry.variables}
        self._field_names = {*INFLECTION_FIELDS, *(name for table in tables for name in table.field_names)}
        self._global_names = {*definitions.tables, *definitions.settings, *_FUNCTION_NAMES}
        self._condition_names = {*definitions.settings, *variable_names}
        self._all_names = {*self._global_names, *variable_names, "range", "min", "max"}
        self._called_names = {name for entry in entries for text in entry.expressions for name in _CALL.findall(text)}

    def validate_table_name(self, table: RandomTable) -> None:
        """Report `table` if its name shadows a setting, or a function that is called."""
        name = table.name
        if name in self._definitions.settings or (name in _FUNCTION_NAMES and name in self._called_names):
            message = f"“{name}” is the name of a setting or a function."
            self._collector.add_error(message, table.location, "Rename the table.", code="reserved-name")

    def validate_entry_names(self, entry: TableEntry) -> None:
        """Report the variables of `entry` that shadow other names, and the unknown names in its condition."""
        for name in filter(self._global_names.__contains__, entry.variables):
            message = f"“{name}” is already the name of a table, a setting or a function."
            self._collector.add_error(message, entry.location, "Use another name in “remember”.", code="reserved-name")
        for name in sorted(entry.condition.variable_names - self._condition_names) if entry.condition else ():
            message = f"“{name}” is neither a setting nor a remembered value."
            hint = format_suggestion(name, sorted(self._condition_names)) or "Add it under “settings”."
            self._collector.add_error(message, entry.location, hint, code="unknown-name")

    def validate_expression(self, expression: str, location: SourceLocation) -> None:
        """Report the unknown names and invalid literal arguments in `expression`, at `location`."""
        for name, field in sorted(find_variable_references(expression, location)):
            if name not in self._all_names:
                message = f"No table, setting or remembered value is called “{name}”."
                hint = format_suggestion(name, sorted(self._all_names))
                self._collector.add_error(message, location, hint, code="unknown-name")
            elif field and field not in self._field_names and not re.search(rf"\.{field}\s*\(", expression):
                hint = format_suggestion(field, sorted(self._field_names))
                self._collector.add_error(f"No table has a field “{field}”.", location, hint, code="unknown-name")
        for _, noun in _LITERAL_MANY_CALL.findall(expression):
            if is_plural(noun):
                hint = "Give “many” the noun in the singular."
                self._collector.add_error(f"This can produce “a {noun}”.", location, hint, code="number-agreement")
        for function, argument in _LITERAL_CALL.findall(expression):
            try:
                self._definitions.get_table(argument) if function == "draw" else count_dice(argument)
            except InputError as error:
                self._collector.extend(diagnostic._replace(location=location) for diagnostic in error.diagnostics)


def _validate_ranges(table: RandomTable, definitions: TableDefinitions, collector: DiagnosticCollector) -> None:
    setting_names = find_condition_settings(table, definitions.settings)
    combinations = product(*(definitions.settings[name].choices for name in setting_names))
    max_combinations = max(1, _MAX_RANGE_CHECKS // max(100, len(table.entries)))
    reachable: set[TableEntry] = set()
    for combination in islice(combinations, max_combinations):
        choices = definitions.resolve_choices(dict(zip(setting_names, combination, strict=True)))
        try:
            distribution = compute_distribution(table, definitions, definitions.get_setting_values(choices))
        except InputError as error:
            collector.extend(
                diagnostic if diagnostic.location.file else diagnostic._replace(location=table.location)
                for diagnostic in error.diagnostics
            )
            return
        reachable.update(allocation.entry for allocation in distribution.allocations)
    if next(combinations, None) is None:
        for entry in table.entries:
            if entry.condition and entry not in reachable and entry.copy_count and entry.weight != 0:
                message = "This entry's condition is never true."
                collector.add_error(message, entry.condition.location, "Check its spelling.", code="unreachable-entry")


def _validate_agreement(template: TextTemplate, entry: TableEntry, collector: DiagnosticCollector) -> None:
    segments = template.segments
    for index, segment in enumerate(segments):
        variable = entry.variables.get(segment.expression)
        definition = variable.segments if variable else (segment,)
        roll_call = _ROLL_CALL.fullmatch(definition[0].expression) if len(definition) == 1 else None
        if not roll_call or (index and _TRAILING_LABEL.search(segments[index - 1].text[-10:])):
            continue
        if (noun := _find_leading_plural(segments[index + 1 : index + 6])) and _can_roll_one(roll_call[1]):
            hint = f"Write {{{{ many({segment.text}, 'thing') }}}}, with the noun in the singular."
            hint += f" If nothing is being counted, write {{{{ ({segment.text})|string }}}}."
            collector.add_error(f"This can produce “1 {noun}”.", template.location, hint, code="number-agreement")


def _find_leading_plural(segments: tuple[TemplateSegment, ...]) -> str:
    """Return the first words of `segments` if they end in a plural, as “giant rats” does."""
    text = "".join(
        "things" if segment.expression.startswith("plural(") else "thing" if segment.expression else segment.text
        for segment in segments
    )
    words = re.sub(r"[*_]", "", match[1]).split() if (match := _LEADING_WORDS.match(text)) else []
    for word_count, word in enumerate(words, 1):
        if _STOP_WORD.fullmatch(word.lower()):
            break
        if is_plural(word) or word.lower() == "people":
            return " ".join(words[:word_count])
    return ""


def _can_roll_one(notation: str) -> bool:
    try:
        return compute_minimum_total(notation) <= 1
    except InputError:
        return False  # `validate_expression` reports it


def _validate_termination(definitions: TableDefinitions, collector: DiagnosticCollector) -> None:
    """Report non-terminating tables. A table terminates if one of its entries draws only from tables that do."""
    dependents: dict[str, list[tuple[str, set[str]]]] = {name: [] for name in definitions.tables}
    terminating = [table.name for table in definitions.tables.values() if not table.entries]
    for table in definitions.tables.values():
        for entry in table.all_entries:
            if not (dependencies := {name for name in entry.expressions if name in dependents}):
                terminating.append(table.name)
            for name in dependencies:
                dependents[name].append((table.name, dependencies))
    for name in terminating:
        for dependent, dependencies in dependents.pop(name, []):
            dependencies.remove(name)
            if not dependencies:
                terminating.append(dependent)
    if dependents:
        message = f"These tables draw from each other without end: {', '.join(islice(dependents, 10))}."
        location = definitions.tables[next(iter(dependents))].location
        collector.add_error(message, location, "Add an entry that draws from no table.", code="infinite-recursion")
