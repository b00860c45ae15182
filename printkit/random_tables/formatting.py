"""Formats a table as data for a layout, with draws and dice shown as instructions to the reader."""

import re
from collections.abc import Iterator, Mapping
from contextlib import suppress
from fractions import Fraction
from typing import Any

from printkit.core.diagnostics import InputError, SourceLocation
from printkit.expressions.conversions import format_scalar
from printkit.expressions.evaluation import STRING_PATTERN, evaluate_expression, find_variable_references
from printkit.expressions.lookup import AttributedString, ExpressionError
from printkit.random_tables.inflection import get_agreement_forms
from printkit.random_tables.interpolation import (
    INFLECTION_FUNCTIONS,
    add_article,
    conjugate_verb,
    format_plural,
    format_quantity,
    format_result,
    render_template,
)
from printkit.random_tables.model import RandomTable, TableDefinitions, TableEntry, TextTemplate
from printkit.random_tables.ranges import assign_standard_die, compute_distribution

_OPERATOR_LABELS = {"*": "×", "//": "÷", "/": "÷", "==": "is", "!=": "is not", "_": " ", "'": "", '"': ""}
_OPERATOR = re.compile("|".join(map(re.escape, _OPERATOR_LABELS)))


class _RollPlaceholder(AttributedString):
    """A value that the reader will roll. Comparing it or testing it raises ExpressionError."""

    def __bool__(self) -> bool:
        raise ExpressionError("This value is unknown until it is rolled.")

    def __eq__(self, other: object) -> bool:
        return bool(self)

    def __ne__(self, other: object) -> bool:
        return bool(self)

    __hash__ = str.__hash__


class _PlaceholderFields(dict[str, Any]):
    def __init__(self, owner: str) -> None:
        super().__init__(get_agreement_forms("they"), noun=owner)
        self.owner = owner

    def __missing__(self, field: str) -> _RollPlaceholder:
        return _create_placeholder(f"[{self.owner.strip('[]')}: {field.replace('_', ' ')}]")


def _create_placeholder(text: str, owner: str = "") -> _RollPlaceholder:
    placeholder = _RollPlaceholder(text)
    placeholder.fields = _PlaceholderFields(owner or text)
    return placeholder


def _is_placeholder(value: Any) -> bool:
    return isinstance(value, _RollPlaceholder)


def _format_symbolic_quantity(number: Any, thing: Any, plural_form: Any = "") -> Any:
    if _is_placeholder(thing):
        return _create_placeholder(f"{format_scalar(number)} × {thing}", str(thing))
    if not _is_placeholder(number):
        return format_quantity(number, thing, plural_form)
    plural = format_scalar(plural_form) or format_plural(thing)
    return _create_placeholder(f"{number} {plural}", plural)


class _PlaceholderScope(Mapping[str, Any]):
    """A scope in which tables, dice and unknown names evaluate to placeholders."""

    def __init__(self, definitions: TableDefinitions, setting_values: Mapping[str, Any]) -> None:
        self.definitions = definitions
        self.variables = {
            **INFLECTION_FUNCTIONS,
            "a": lambda thing: f"a {thing}" if _is_placeholder(thing) else add_article(thing),
            "plural": lambda thing: thing if _is_placeholder(thing) else format_plural(thing),
            "verb": lambda subject, form: form if _is_placeholder(subject) else conjugate_verb(subject, form),
            "many": _format_symbolic_quantity,
            "roll": lambda notation: _create_placeholder(format_scalar(notation).replace("*", "×")),
            "draw": self._format_draw,
            **setting_values,
        }

    def _format_draw(self, name: Any, count: Any = None) -> _RollPlaceholder:
        title = f"[{self.definitions.get_table(format_scalar(name)).title}]"
        return _create_placeholder(title if count is None else f"{format_scalar(count)} × {title}")

    def __getitem__(self, name: str) -> Any:
        if name in self.definitions.tables:
            return self._format_draw(name)
        return self.variables[name] if name in self.variables else _create_placeholder(f"[{name.replace('_', ' ')}]")

    def __iter__(self) -> Iterator[str]:
        return iter(self.variables)

    def __len__(self) -> int:
        return len(self.variables)


def _format_expression(text: str) -> str:
    return _OPERATOR.sub(lambda match: _OPERATOR_LABELS[match[0]], text)


def _render_with_placeholders(template: TextTemplate, scope: _PlaceholderScope) -> Any:
    text_by_expression = {segment.expression: segment.text for segment in template.segments}

    def evaluate_or_describe(expression: str, scope: _PlaceholderScope, location: SourceLocation) -> Any:
        # Arithmetic would treat a placeholder as a string: “2d6” * 2 must not become “2d62d6”.
        has_operator = re.search(r"[-+*/%<>]", re.sub(STRING_PATTERN, "", expression))
        if not (has_operator and _refers_to_placeholder(expression, scope, location)):
            with suppress(InputError):  # the value depends on a roll, so the expression is printed instead
                return evaluate_expression(expression, scope, location)
        text = text_by_expression[expression]
        is_dice_arithmetic = not re.search(r"[a-ce-zA-CE-Z]", text)
        return _create_placeholder(_format_expression(text) if is_dice_arithmetic else f"[{_format_expression(text)}]")

    return render_template(template, scope, evaluate_or_describe)


def _refers_to_placeholder(expression: str, scope: _PlaceholderScope, location: SourceLocation) -> bool:
    references = find_variable_references(expression, location)
    return any(name in ("roll", "draw") or _is_placeholder(scope[name]) for name, _ in references)


def _format_entry(
    entry: TableEntry, definitions: TableDefinitions, setting_values: Mapping[str, Any]
) -> tuple[str, dict[str, str]]:
    scope = _PlaceholderScope(definitions, setting_values)

    def render_text(template: TextTemplate) -> str:
        return format_result(_render_with_placeholders(template, scope), entry.location)

    for name, template in entry.variables.items():
        scope.variables[name] = _render_with_placeholders(template, scope)
    text = entry.printed_text or render_text(entry.text)
    if entry.condition and not entry.condition.depends_only_on(setting_values) and not entry.printed_text:
        text += f" *(Roll again unless {_format_expression(entry.condition.expression).replace('.', ' ')}.)*"
    return str(text), {name: render_text(template) for name, template in entry.fields.items()}


def _format_odds(probability: Fraction) -> str:
    if 0 < probability < Fraction(1, 100):
        return f"1 in {round(1 / probability):,}"
    return f"{float(probability * 100):.1f}".removesuffix(".0") + "%"


def format_table(
    table: RandomTable, definitions: TableDefinitions, setting_values: Mapping[str, Any]
) -> dict[str, Any]:
    """Return `table`, one of `definitions`, under `setting_values`, with the keys that layouts read."""
    die, allocations = compute_distribution(table, definitions, setting_values)
    if die is None and allocations:
        die, allocations = assign_standard_die(table, allocations)
    rows = []
    if die is not None:
        for entry, probability, faces in allocations:
            text, fields = _format_entry(entry, definitions, setting_values)
            odds = {"odds": _format_odds(probability), "chance": str(probability)}
            rows.append({"range": die.format_range(faces), "text": text, **odds, "fields": fields})
        if unused_faces := set(range(len(die.faces))).difference(*(allocation.faces for allocation in allocations)):
            reroll = {"range": die.format_range(unused_faces), "text": "*Roll again.*", "odds": "", "chance": "0"}
            rows.append({**reroll, "fields": dict.fromkeys(table.field_names, "")})
    heading = {"name": table.name, "title": table.title, "note": table.note, "die": die.label if die else ""}
    return {**heading, "columns": list(table.field_names), "rows": rows}
