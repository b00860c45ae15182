"""Rolls on tables, with a seeded generator, the entries drawn so far, and remembered values."""

from bisect import bisect
from collections.abc import Callable, Iterator, Mapping
from itertools import accumulate
from random import Random
from typing import Any

from printkit.core.diagnostics import InputError, create_input_error
from printkit.expressions.conversions import format_scalar, require_integer
from printkit.expressions.lookup import AttributedString
from printkit.random_tables.dice import count_dice, roll_dice
from printkit.random_tables.inflection import capitalize_sentence
from printkit.random_tables.interpolation import (
    INFLECTION_FUNCTIONS,
    NounPhrase,
    create_noun_phrase,
    format_result,
    render_template,
    starts_with_expression,
)
from printkit.random_tables.model import RandomTable, TableDefinitions, TableEntry
from printkit.random_tables.ranges import EntryAllocation, compute_distribution
from printkit.runtime.session import get_session

MAX_RESULTS = 1_000_000
MAX_TOTAL_LENGTH = 200_000_000  # characters in all the results
MAX_DEPTH = 40  # of nested draws
MAX_DRAWS = 10_000  # draws and dice, for one result
_MAX_REJECTIONS = 16


class _TableExhaustedError(Exception):
    """A table with `run out: stop` has no entries left."""


class _EntrySampler:
    """Samples a table's entries by probability. Each copy of an entry has its own index."""

    def __init__(self, allocations: list[EntryAllocation]) -> None:
        copies = [item for item in allocations if item.probability for _ in range(item.entry.copy_count)]
        self.entries = [item.entry for item in copies]
        self._weights = [float(item.probability / item.entry.copy_count) for item in copies]
        self.reset_drawn()

    def reset_drawn(self) -> None:
        """Make every entry available again."""
        self.drawn_indexes: set[int] = set()
        self._remove_drawn()

    def _remove_drawn(self) -> None:
        self._remaining = [index for index in range(len(self.entries)) if index not in self.drawn_indexes]
        self._cumulative_weights = self._accumulate_weights(self._remaining)

    def _accumulate_weights(self, indexes: list[int]) -> list[float]:
        return list(accumulate(self._weights[index] for index in indexes))

    def sample_index(self, random: Random, is_eligible: Callable[[TableEntry], bool]) -> int | None:
        """Return the index of an undrawn entry that `is_eligible` accepts, or None, using `random`.

        Rejection sampling comes first, since filtering takes linear time.
        """
        remaining, cumulative_weights = self._remaining, self._cumulative_weights
        for _ in range(_MAX_REJECTIONS if remaining else 0):
            index = remaining[_choose_weighted_index(cumulative_weights, random)]
            if index not in self.drawn_indexes and is_eligible(self.entries[index]):
                return index
        self._remove_drawn()
        eligible = [index for index in self._remaining if is_eligible(self.entries[index])]
        return eligible[_choose_weighted_index(self._accumulate_weights(eligible), random)] if eligible else None


def _choose_weighted_index(cumulative_weights: list[float], random: Random) -> int:
    return bisect(cumulative_weights, random.random() * cumulative_weights[-1], 0, len(cumulative_weights) - 1)


class _RollScope(Mapping[str, Any]):
    """The scope of an entry's expressions. Each lookup of a table's name draws from that table."""

    def __init__(self, roller: TableRoller, variables: dict[str, Any]) -> None:
        self.roller = roller
        self.variables = variables

    def __getitem__(self, name: str) -> Any:
        if name in self.variables:
            return self.variables[name]
        if table := self.roller.definitions.tables.get(name):
            return self.roller.draw_result(table, self.variables)
        return self._draw_by_name if name == "draw" else self.roller.global_scope[name]

    def _draw_by_name(self, name: Any, count: Any = None) -> Any:
        table = self.roller.definitions.get_table(format_scalar(name))
        if count is None:
            return self.roller.draw_result(table, self.variables)
        excluded: set[TableEntry] = set()
        return [self.roller.draw_result(table, self.variables, excluded) for _ in range(require_integer(count))]

    def __iter__(self) -> Iterator[str]:
        return iter([*self.variables, *self.roller.definitions.tables, *self.roller.global_scope, "draw"])

    def __len__(self) -> int:
        return sum(1 for _ in self)


class TableRoller:
    """The state of one sequence of rolls on `definitions`, from `seed`, under `setting_values`."""

    def __init__(self, definitions: TableDefinitions, seed: int, setting_values: dict[str, Any]) -> None:
        self.definitions = definitions
        self.global_scope = {**INFLECTION_FUNCTIONS, "roll": self._roll_dice, **setting_values}
        self._setting_values = setting_values
        self._random = Random(seed)
        self._samplers: dict[RandomTable, _EntrySampler] = {}
        self._constant_results: dict[TableEntry, NounPhrase] = {}
        self._table_stack: list[RandomTable] = []
        self._draw_count = 0

    def roll_results(self, table: RandomTable, count: int) -> list[AttributedString]:
        """Return `count` results of `table`, or fewer if a table with `run out: stop` is exhausted."""
        if count > MAX_RESULTS:
            message = f"{count:,} results is more than the limit of {MAX_RESULTS:,}."
            raise create_input_error(message, code="limit-exceeded")
        results, total_length = [], 0
        for _ in get_session().iter_with_progress("Rolling", range(count)):
            self._draw_count = 0
            try:
                phrase = self.draw_result(table, {})
            except _TableExhaustedError:
                break
            results.append(result := AttributedString(capitalize_sentence(phrase) if phrase.needs_capital else phrase))
            result.fields = {name: format_result(phrase.fields[name], table.location) for name in table.field_names}
            total_length += len(result) + sum(map(len, result.fields.values()))
            if total_length > MAX_TOTAL_LENGTH:
                message = f"The results exceed the limit of {MAX_TOTAL_LENGTH:,} characters."
                raise create_input_error(message, hint="Request fewer results.", code="limit-exceeded")
        return results

    def draw_result(
        self, table: RandomTable, variables: dict[str, Any], excluded: set[TableEntry] | None = None
    ) -> NounPhrase:
        """Return one result of `table`, with `variables` in scope. The entry is not in `excluded`, and is added."""
        self._table_stack.append(table)
        self._consume_budget(1)
        scope = _RollScope(self, variables)
        entry = self._choose_entry(table, scope, excluded)
        if (result := self._constant_results.get(entry)) is None:
            result = self._render_entry(entry, scope)
            if not entry.expressions:
                self._constant_results[entry] = result
        self._table_stack.pop()
        return result

    def _render_entry(self, entry: TableEntry, scope: _RollScope) -> NounPhrase:
        if entry.variables:
            scope.variables = dict(scope.variables)
            for name, template in entry.variables.items():
                scope.variables[name] = render_template(template, scope)
        value = render_template(entry.text, scope)
        fields = {name: render_template(template, scope) for name, template in entry.fields.items()}
        if isinstance(value, NounPhrase):  # the entry only forwards another table's result
            if not entry.inflection_overrides:
                return value.merge_fields(fields) if fields else value
            fields = value.get_custom_fields() | fields
        result = create_noun_phrase(format_result(value, entry.location), fields, entry.inflection_overrides)
        result.needs_capital = starts_with_expression(entry.text)
        return result

    def _choose_entry(self, table: RandomTable, scope: _RollScope, excluded: set[TableEntry] | None) -> TableEntry:
        def is_eligible(entry: TableEntry) -> bool:
            if excluded and entry in excluded:
                return False
            condition = entry.condition
            return condition is None or condition.depends_only_on(self._setting_values) or condition.is_satisfied(scope)

        if table not in self._samplers:
            distribution = compute_distribution(table, self.definitions, self._setting_values)
            self._samplers[table] = _EntrySampler(distribution.allocations)
        sampler = self._samplers[table]
        index = sampler.sample_index(self._random, is_eligible)
        if index is None and sampler.drawn_indexes:
            if isinstance(table.on_exhausted, TableEntry):
                return table.on_exhausted
            _apply_exhaustion_policy(table, sampler)
            index = sampler.sample_index(self._random, is_eligible)
        if index is None:
            raise _create_no_entry_error(table, len(excluded or ()))
        if not table.allows_repeats:
            sampler.drawn_indexes.add(index)
        if excluded is not None:
            excluded.add(sampler.entries[index])
        return sampler.entries[index]

    def _roll_dice(self, notation: Any) -> int:
        text = format_scalar(notation)
        self._consume_budget(count_dice(text))
        return roll_dice(text, self._random)

    def _consume_budget(self, draw_count: int) -> None:
        self._draw_count += draw_count
        if len(self._table_stack) > MAX_DEPTH or self._draw_count > MAX_DRAWS:
            path = " → ".join(table.name for table in self._table_stack[-4:])
            message = f"These tables draw from each other without end: {path} → …"
            limits = f"a depth of {MAX_DEPTH} tables and {MAX_DRAWS:,} draws or dice for one result"
            hint = f"Give more weight to entries that draw from no table. The limits are {limits}."
            raise create_input_error(message, self._table_stack[-1].location, hint, code="infinite-recursion")


def _apply_exhaustion_policy(table: RandomTable, sampler: _EntrySampler) -> None:
    if table.on_exhausted == "stop":
        raise _TableExhaustedError
    if table.on_exhausted == "error":
        message = f"“{table.title}” has run out after {len(sampler.drawn_indexes)} draws."
        hint = "Request fewer results, add entries, or change its “run_out”."
        raise create_input_error(message, table.location, hint, code="table-exhausted")
    sampler.reset_drawn()


def _create_no_entry_error(table: RandomTable, excluded_count: int) -> InputError:
    if excluded_count:
        message = f"“{table.title}” has only {excluded_count} different entries to draw."
        return create_input_error(message, table.location, code="table-exhausted")
    hint = "Choose other settings, or add an entry with no “when”."
    return create_input_error(f"No entry of “{table.title}” applies here.", table.location, hint, code="empty-table")
