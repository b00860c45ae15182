"""The filters and tests of the expression language, by the names that users type.

Expressions can pass a filter's parameters by keyword, so their names are part of the language.
"""

import math
from collections.abc import Callable, Mapping
from functools import wraps
from typing import Any

from jinja2 import Environment
from jinja2.filters import sync_do_slice

from printkit.expressions.budget import charge_copies, charge_result, consume_budget, get_cost
from printkit.expressions.conversions import (
    format_roman,
    format_scalar,
    format_thousands,
    has_content,
    require_boolean,
    require_integer,
    require_mapping,
    require_number,
    spell_number,
)
from printkit.expressions.lookup import ExpressionError, ItemGroup, Undefined, get_variable, require_defined
from printkit.expressions.operations import (
    COMPARISONS,
    apply_default,
    compare_chain,
    create_sort_key,
    format_values,
    get_item_at,
    get_nested_field,
    join_items,
    replace_text,
    require_width,
    round_number,
    strip_text,
    zip_lists,
)

type Filter = Callable[..., Any]

_TYPE_TESTS = ("none", "boolean", "true", "false", "string", "number", "integer", "float", "mapping")
_COMPARISON_TESTS = frozendict(
    {
        "eq": ("eq", "==", "equalto"),
        "ne": ("ne", "!="),
        "lt": ("lt", "<", "lessthan"),
        "gt": ("gt", ">", "greaterthan"),
        "lteq": ("lteq", "<=", "le"),
        "gteq": ("gteq", ">=", "ge"),
        "in": ("in",),
    }
)


def create_filters(environment: Environment) -> dict[str, Filter]:
    """Return the filters, some of which wrap those of `environment`. A name that starts with _ is internal."""
    builtins: dict[str, Any] = dict(environment.filters)
    metered = _create_list_filters(environment, builtins) | _create_text_filters(builtins) | _create_number_filters()
    return {name: _meter_filter(function) for name, function in metered.items()} | {
        "default": apply_default,
        "d": apply_default,
        "length": len,
        "count": len,
        "written": has_content,
        "first": lambda items: get_item_at(items, 0),
        "last": lambda items: get_item_at(items, -1),
        "_variable": get_variable,
        "_defined": require_defined,
        "_compare": compare_chain,
        "_integer": require_integer,
    }


def create_tests(environment: Environment) -> dict[str, Any]:
    """Return the tests, some of which are those of `environment`."""
    return {
        **{name: environment.tests[name] for name in _TYPE_TESTS},
        **{name: COMPARISONS[operator] for operator, names in _COMPARISON_TESTS.items() for name in names},
        "defined": lambda value: not isinstance(value, Undefined),
        "undefined": lambda value: isinstance(value, Undefined),
        "sequence": lambda value: isinstance(value, (list, tuple)),
        "odd": lambda value: require_integer(value) % 2 == 1,
        "even": lambda value: require_integer(value) % 2 == 0,
        "divisibleby": lambda value, by: require_integer(value) % require_integer(by) == 0,
        "written": lambda value: has_content(require_defined(value)),
        "yes": lambda value: require_boolean(require_defined(value)),
    }


def _meter_filter(function: Filter) -> Filter:
    """Charge for the input and the result of `function`."""
    input_index = 1 if hasattr(function, "jinja_pass_arg") else 0  # Jinja2 passes its context first

    @wraps(function)
    def call_metered(*args: Any, **kwargs: Any) -> Any:
        consume_budget(get_cost(require_defined(args[input_index])))
        return charge_result(function(*args, **kwargs))

    return call_metered


def _convert_input_to_text(function: Filter) -> Filter:
    return lambda value, *args, **kwargs: function(format_scalar(value), *args, **kwargs)


def _create_list_filters(environment: Environment, builtins: Mapping[str, Any]) -> dict[str, Filter]:
    @wraps(builtins["map"])
    def map_items(context: Any, items: Any, *args: Any, **kwargs: Any) -> Any:
        charge_copies([*args, *kwargs.values()][1:], len(items))
        attribute = kwargs.get("attribute")
        if attribute is not None and "default" in kwargs:
            values = builtins["map"](context, items, attribute=attribute)
            return [apply_default(value, kwargs["default"]) for value in values]
        return builtins["map"](context, items, *args, **kwargs)

    def batch_items(items: Any, size: Any, fill_with: Any = None) -> Any:
        if require_integer(size) < 1:
            raise ExpressionError("A batch must hold at least one item.", code="invalid-value")
        if fill_with is not None:
            charge_copies([fill_with], require_integer(size))
        return builtins["batch"](items, require_integer(size), fill_with)

    def call_by_field(name: str, items: Any, attribute: Any) -> Any:
        for item in items:
            get_nested_field(item, attribute)  # Jinja2 would treat a misspelled field as a value
        return builtins[name](environment, items, attribute=attribute)

    return {
        **{name: builtins[name] for name in ("list", "reverse", "select", "reject", "selectattr", "rejectattr")},
        "unique": lambda items, attribute=None: call_by_field("unique", items, attribute),
        "groupby": lambda items, attribute=None: list(map(ItemGroup, call_by_field("groupby", items, attribute))),
        "map": map_items,
        "batch": batch_items,
        "slice": lambda items, count: sync_do_slice(items, require_width(count)),
        "sort": lambda items, reverse=False, attribute=None: sorted(
            items, key=create_sort_key(attribute), reverse=reverse
        ),
        "min": lambda items, attribute=None: min(items, key=create_sort_key(attribute)),
        "max": lambda items, attribute=None: max(items, key=create_sort_key(attribute)),
        "sum": lambda items, attribute=None: sum(require_number(get_nested_field(item, attribute)) for item in items),
        "join": join_items,
        "zip": zip_lists,
        "items": lambda value: list(require_mapping(value).items()),
        "keys": lambda value: list(require_mapping(value)),
        "values": lambda value: list(require_mapping(value).values()),
    }


def _create_text_filters(builtins: Mapping[str, Any]) -> dict[str, Filter]:
    text_functions: dict[str, Filter] = {
        **{name: builtins[name] for name in ("upper", "lower", "title", "capitalize", "wordcount", "urlencode")},
        "split": str.split,
        "center": lambda text, width=80: text.center(require_width(width)),
        "indent": lambda text, width=4: replace_text(text, "\n", "\n" + " " * require_width(width)),
    }
    return {name: _convert_input_to_text(function) for name, function in text_functions.items()} | {
        "replace": replace_text,
        "trim": strip_text,
        "format": format_values,
        "string": format_scalar,
        "yes": require_boolean,
    }


def _create_number_filters() -> dict[str, Filter]:
    return {
        "number": require_number,
        "words": spell_number,
        "thousands": format_thousands,
        "roman": format_roman,
        "int": lambda value, default=None: int(require_number(value, default)),
        "float": lambda value, default=None: float(require_number(value, default)),
        "abs": lambda value: abs(require_number(value)),
        "round": round_number,
        "sqrt": lambda value: math.sqrt(require_number(value)),
        # Adding 0.0 turns -0.0 into 0.0.
        "sin": lambda degrees: round(math.sin(math.radians(require_number(degrees))), 12) + 0.0,
        "cos": lambda degrees: round(math.cos(math.radians(require_number(degrees))), 12) + 0.0,
    }
