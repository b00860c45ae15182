"""Allocates a die's faces to a table's entries. Printing and rolling both use the result, so their odds agree."""

from collections.abc import Mapping
from fractions import Fraction
from math import lcm
from typing import Any, NamedTuple

from printkit.core.diagnostics import DiagnosticCollector, create_input_error
from printkit.random_tables.die_catalog import get_die
from printkit.random_tables.die_faces import MAX_FACES, Die, FaceOrdering, NumericDie, parse_bounds
from printkit.random_tables.model import RandomTable, TableDefinitions, TableEntry

_STANDARD_DICE = ("d4", "d6", "d8", "d10", "d12", "d20", "d66", "d100")


class EntryAllocation(NamedTuple):
    """An entry's probability and faces."""

    entry: TableEntry
    probability: Fraction
    faces: frozenset[int] = frozenset()


class TableDistribution(NamedTuple):
    """The entries that apply under one choice of settings."""

    die: Die | None  # None if the table names no die and has no ranges
    allocations: list[EntryAllocation]


def compute_distribution(
    table: RandomTable, definitions: TableDefinitions, setting_values: Mapping[str, Any]
) -> TableDistribution:
    """Return the distribution of `table`, one of `definitions`, under `setting_values`.

    An entry whose condition depends on a remembered value is included, and is rerolled when the condition is false.
    """
    has_ranges = any(entry.range_text for entry in table.entries)
    entries = [
        entry for entry in table.entries if _can_apply(entry, setting_values) and (has_ranges or _get_weight(entry))
    ]
    if not entries:
        return TableDistribution(None, [])
    if not (has_ranges or table.die_name):
        total = sum(map(_get_weight, entries))
        return TableDistribution(None, [EntryAllocation(entry, _get_weight(entry) / total) for entry in entries])
    die = get_die(table.die_name or _infer_die_name(table))
    if (setting := table.modifier_setting) and isinstance(die, NumericDie):
        modifiers = [int(choice) for choice in definitions.settings[setting].choices]
        die = die.add_modifier(f"{die.label} + {setting.replace('_', ' ')}", setting_values[setting], modifiers)
    allocate_faces = _allocate_by_range if has_ranges else _allocate_by_weight
    face_sets = allocate_faces(table, entries, die, _format_settings_clause(table, setting_values))
    outcome_count = sum(die.frequencies)
    allocations = [
        EntryAllocation(entry, Fraction(sum(die.frequencies[face] for face in faces), outcome_count), frozenset(faces))
        for entry, faces in zip(entries, face_sets, strict=True)
    ]
    if isinstance(die, NumericDie):
        allocations.sort(key=lambda allocation: min(allocation.faces))
    return TableDistribution(die, allocations)


def assign_standard_die(table: RandomTable, allocations: list[EntryAllocation]) -> TableDistribution:
    """Return the `allocations` of `table` on the smallest standard die with their exact odds, rerolls allowed."""
    required_faces = lcm(*(allocation.probability.denominator for allocation in allocations))
    dice = [get_die(name) for name in (*_STANDARD_DICE, "d1000", f"d{MAX_FACES}")]
    exact_dice = [die for die in dice[: len(_STANDARD_DICE)] if len(die.faces) % required_faces == 0]
    sufficient_dice = [die for die in dice if len(die.faces) >= required_faces]
    if not sufficient_dice:
        message = f"No die can express the weights of “{table.title}”, which need {required_faces:,} faces."
        hint = "Round the weights to print the table. It can be rolled as it is."
        raise create_input_error(message, table.location, hint, code="weights-mismatch")
    die = (exact_dice or sufficient_dice)[0]
    used_face_count = len(die.faces) // required_faces * required_faces
    start, result = 0, []
    for allocation in allocations:
        end = start + int(allocation.probability * used_face_count)
        result.append(allocation._replace(faces=frozenset(range(start, end))))
        start = end
    return TableDistribution(die, result)


def find_condition_settings(table: RandomTable, settings: Mapping[str, Any]) -> list[str]:
    """Return the names in `settings` that the conditions of `table` use."""
    names = {name for entry in table.entries if entry.condition for name in entry.condition.variable_names}
    return [name for name in settings if name in names]


def _can_apply(entry: TableEntry, setting_values: Mapping[str, Any]) -> bool:
    condition = entry.condition
    return condition is None or not condition.depends_only_on(setting_values) or condition.is_satisfied(setting_values)


def _format_settings_clause(table: RandomTable, setting_values: Mapping[str, Any]) -> str:
    def format_value(value: Any) -> Any:
        return ("yes" if value else "no") if isinstance(value, bool) else value

    names = find_condition_settings(table, setting_values)
    clause = " and ".join(f"{name} is {format_value(setting_values[name])}" for name in names)
    return f" when {clause}" if clause else ""


def _get_weight(entry: TableEntry) -> Fraction:
    return entry.copy_count * (Fraction(1) if entry.weight is None else entry.weight)


def _is_unweighted(entry: TableEntry) -> bool:
    return entry.weight is None and entry.copy_count == 1


def _infer_die_name(table: RandomTable) -> str:
    bounds = [
        bound
        for entry in table.entries
        if entry.range_text
        for part in entry.range_text.split(",")
        for bound in parse_bounds(part, entry.location)
    ]
    if None in bounds:
        message = "A table with an open range such as 9+ must name its die."
        raise create_input_error(message, table.location, "Add a key such as “die: 2d6”.", code="missing-key")
    values = [bound for bound in bounds if bound is not None]
    low, high = min(values), max(values)
    if (low, high) == (11, 66):
        return "d66"
    if low > 1 and high % low == 0 and high // low in (4, 6, 8, 10, 12, 20):
        return f"{low}d{high // low}"
    if high > MAX_FACES:
        message = f"The range ends at {high:,}, above the limit of {MAX_FACES:,}."
        raise create_input_error(message, table.location, code="limit-exceeded")
    side_count = next((sides for sides in (2, 3, 4, 6, 8, 10, 12, 20, 100) if sides >= high), high)
    return f"d{high if 20 < high < 95 else side_count}"


def _allocate_by_range(table: RandomTable, entries: list[TableEntry], die: Die, settings_clause: str) -> list[set[int]]:
    collector = DiagnosticCollector()
    entry_by_face: dict[int, TableEntry] = {}
    face_sets = []
    for entry in entries:
        if not entry.range_text or not _is_unweighted(entry):
            message = "In a table with ranges, every entry must have a range, and none may have a weight or copies."
            raise create_input_error(message, entry.location, "Use ranges or weights throughout.", code="invalid-range")
        face_sets.append(faces := die.parse_range(entry.range_text, entry.location))
        if overlap := faces & entry_by_face.keys():
            ranges = f"“{entry_by_face[min(overlap)].range_text}” and “{entry.range_text}”"
            message = f"The ranges {ranges} overlap at {die.format_range(overlap)}{settings_clause}."
            hint = "Assign each result of the die to one entry."
            collector.add_error(message, entry.location, hint, code="range-overlap")
        entry_by_face.update(dict.fromkeys(faces, entry))
    unallocated = [face for face in range(len(die.faces)) if face not in entry_by_face]
    if gap := [face for face in unallocated if die.frequencies[face] or not settings_clause]:
        message = f"The ranges have a gap: no entry covers {die.format_range(gap)} on {die.label}{settings_clause}."
        hint = "Extend a range, or add an entry." + ("" if table.die_name else f" If {die.label} is wrong, set “die”.")
        collector.add_error(message, table.location, hint, code="range-gap")
    collector.raise_errors()
    return face_sets


def _allocate_by_weight(
    table: RandomTable, entries: list[TableEntry], die: Die, settings_clause: str
) -> list[set[int]]:
    face_count, outcome_count = len(die.faces), sum(die.frequencies)
    if len(entries) == face_count and all(map(_is_unweighted, entries)):
        return [{face} for face in range(face_count)]
    if table.modifier_setting:
        message = f"Weights cannot be converted to ranges on {die.label}."
        hint = f"Give the entries ranges, or write {face_count} of them, one for each result."
        raise create_input_error(message, table.location, hint, code="weights-mismatch")
    total_weight = sum(map(_get_weight, entries))
    quotas = [_get_weight(entry) * outcome_count / total_weight for entry in entries]
    for ordering in die.list_orderings():
        if (face_sets := _partition_faces(die, ordering, quotas)) is not None:
            return face_sets
    if len(set(die.frequencies)) > 1:
        hint = f"Its results are not equally likely: give the entries ranges, or write {face_count} unweighted."
    else:
        hint = f"Make them add up to {outcome_count}, or remove “die” to have one chosen."
    message = f"{die.label} cannot express these weights, which add up to {total_weight}{settings_clause}."
    raise create_input_error(message, table.location, hint, code="weights-mismatch")


def _partition_faces(die: Die, ordering: FaceOrdering, quotas: list[Fraction]) -> list[set[int]] | None:
    """Return consecutive parts of `ordering` whose frequencies sum to exactly `quotas`, or None."""
    groups, face_sets = iter(ordering), []
    for remainder in quotas:
        faces: set[int] = set()
        while remainder > 0 and (group := next(groups, None)):
            faces.update(group)
            remainder -= sum(die.frequencies[face] for face in group)
        if remainder:
            return None
        face_sets.append(faces)
    return face_sets
