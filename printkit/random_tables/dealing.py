"""Deals a record to each player, by the rules in a pack's deal.yaml."""

from collections import ChainMap
from collections.abc import Mapping
from itertools import product
from math import prod
from random import Random
from typing import Any

from printkit.core.diagnostics import DiagnosticCollector, create_input_error
from printkit.core.located import LocatedDict, LocatedString, get_location
from printkit.expressions.conversions import parse_number
from printkit.expressions.evaluation import evaluate_expression, interpolate_text
from printkit.formats.value_tree import create_located_dict, create_located_list
from printkit.random_tables.dice import choose_index, roll_dice
from printkit.random_tables.interpolation import format_result
from printkit.random_tables.values import normalize_mapping, require_boolean, require_string

MAX_PLAYERS = 1_000
MAX_POOL_SIZE = 100_000
MAX_DEALT_VALUES = 100_000

_ACTIONS = ("deal", "roll", "share")
_RULE_KEYS = (*_ACTIONS, "count", "shared", "as", "keep")


def deal_records(rules: Any, data: Mapping[str, Any], player_count: int, seed: int) -> list[LocatedDict]:
    """Return `player_count` records dealt from `seed` by `rules`, the parsed file, whose expressions read `data`."""
    location, collector = get_location(rules), DiagnosticCollector()
    options = normalize_mapping(rules, "A deal", ("most", "fields"), collector)
    fields = normalize_mapping(options.get("fields", LocatedString("", location)), "“fields”", None, collector)
    field_rules = {
        name: normalize_mapping(rule, "A field of a deal", _RULE_KEYS, collector)
        if isinstance(rule, dict)
        else {"as": rule}
        for name, rule in fields.items()
    }
    collector.raise_errors()
    max_players = min(MAX_PLAYERS, _evaluate_count(options["most"], data)) if "most" in options else MAX_PLAYERS
    if not 1 <= player_count <= max_players:
        message = f"This game deals for 1 to {max_players} players, not {player_count}."
        raise create_input_error(message, code="invalid-value")
    scopes = [ChainMap({"players": player_count, "seat": index + 1}, dict(data)) for index in range(player_count)]
    dealer = _Dealer(Random(seed), scopes)
    records = [create_located_dict(location) for _ in range(player_count)]
    for name, rule in field_rules.items():
        for scope, record, value in zip(scopes, records, dealer.deal_field(name, rule), strict=True):
            scope[name] = value
            if require_boolean(rule.get("keep", "yes"), "“keep”"):
                record[name] = value
    return records


def _evaluate_source(source: Any, scope: Mapping[str, Any]) -> Any:
    text = require_string(source, "An expression")
    return evaluate_expression(text.removeprefix("{{").removesuffix("}}"), scope, text.location)


def _evaluate_count(source: Any, scope: Mapping[str, Any]) -> int:
    count = parse_number(_evaluate_source(source, scope))
    if not isinstance(count, int) or count < 0:
        raise create_input_error(f"“{source}” must give a whole number.", get_location(source), code="invalid-value")
    return count


def _evaluate_pool(source: Any, scope: Mapping[str, Any]) -> list[Any]:
    """Return the list that `source` gives or, for several named lists, their Cartesian product."""
    if isinstance(source, dict):
        pools = [_evaluate_pool(item, scope) for item in source.values()]
        if prod(map(len, pools)) > MAX_POOL_SIZE:
            message = f"These lists have more than the limit of {MAX_POOL_SIZE:,} combinations."
            raise create_input_error(message, get_location(source), code="limit-exceeded")
        return [dict(zip(source, combination, strict=True)) for combination in product(*pools)]
    pool = source if isinstance(source, list) else _evaluate_source(source, scope)
    if not isinstance(pool, list):
        hint = "For a set of fields, add |keys or |values."
        raise create_input_error(f"“{source}” must give a list.", get_location(source), hint, code="wrong-type")
    return list(pool)


class _Dealer:
    def __init__(self, random: Random, player_scopes: list[ChainMap[str, Any]]) -> None:
        self._random = random
        self._scopes = player_scopes
        self._value_count = 0

    def deal_field(self, name: str, rule: dict[str, Any]) -> list[Any]:
        """Return each player's value of the field `name`, by `rule`."""
        actions = [action for action in _ACTIONS if action in rule]
        if len(actions) > 1 or not (actions or "as" in rule):
            message = f"“{name}” needs one of: {', '.join(_ACTIONS)}."
            raise create_input_error(message, get_location(name), code="missing-key")
        if "deal" in rule:
            return self._deal_from_pool(name, rule)
        player_count = len(self._scopes)
        items: list[Any] = [""] * player_count
        if "roll" in rule:
            notation = require_string(rule["roll"], "A roll")
            items = [roll_dice(notation, self._random) for _ in self._scopes]
        elif "share" in rule:
            quotient, remainder = divmod(_evaluate_count(rule["share"], self._scopes[0]), player_count)
            items = [quotient + 1] * remainder + [quotient] * (player_count - remainder)
        return [self._render_item(name, rule, item, scope) for item, scope in zip(items, self._scopes, strict=True)]

    def _deal_from_pool(self, name: str, rule: dict[str, Any]) -> list[Any]:
        is_shared = require_boolean(rule.get("shared", "yes"), "“shared”")
        pool = _evaluate_pool(rule["deal"], self._scopes[0])
        hands = []
        for scope in self._scopes:
            pool = pool if is_shared else _evaluate_pool(rule["deal"], scope)
            count = _evaluate_count(rule.get("count", "1"), scope)
            if count > len(pool):
                message = f"There is not enough of “{name}” to deal to {len(self._scopes)} players."
                raise create_input_error(message, get_location(name), "Deal for fewer.", code="table-exhausted")
            hand = create_located_list(get_location(name))
            for _ in range(count):
                hand.append(self._render_item(name, rule, pool.pop(choose_index(len(pool), self._random)), scope))
            hands.append(hand if "count" in rule else hand[0])
        return hands

    def _render_item(self, name: str, rule: dict[str, Any], item: Any, scope: ChainMap[str, Any]) -> Any:
        template = rule.get("as", LocatedString("{{ it }}", get_location(name)))
        return self._render_template(template, scope.new_child({"it": item}))

    def _render_template(self, template: Any, scope: Mapping[str, Any]) -> Any:
        location = get_location(template)
        self._value_count += 1
        if self._value_count > MAX_DEALT_VALUES:
            message = f"This deal produces more than the limit of {MAX_DEALT_VALUES:,} values."
            raise create_input_error(message, location, code="limit-exceeded")
        if isinstance(template, dict):
            record = create_located_dict(location)
            record.update({key: self._render_template(item, scope) for key, item in template.items()})
            return record
        values = [value for value, _ in interpolate_text(require_string(template, "“as”"), scope, location)]
        if len(values) == 1 and isinstance(values[0], dict | list):
            return values[0]
        text = "".join(format_result(value, location) for value in values)
        return LocatedString(format_result(text, location), location)
