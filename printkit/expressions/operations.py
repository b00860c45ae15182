"""String, list and comparison operations of expressions. Those whose cost can grow consume the budget."""

import math
import operator
import re
from collections.abc import Callable, Mapping
from typing import Any

from printkit.core.located import LocatedString
from printkit.expressions.budget import ITEM_COST, consume_budget, get_cost
from printkit.expressions.conversions import format_scalar, parse_number, require_integer, require_number
from printkit.expressions.lookup import ExpressionError, Undefined, get_member, require_defined

MAX_PADDING_WIDTH = 1_000

type Comparison = Callable[[Any, Any], bool]


def require_width(value: Any) -> int:
    """Return `value` as a padding width, or raise ExpressionError."""
    if abs(width := require_integer(value)) > MAX_PADDING_WIDTH:
        raise ExpressionError(f"A width may be at most {MAX_PADDING_WIDTH:,}.", code="limit-exceeded")
    return width


def format_values(template: Any, *values: Any) -> str:
    """Return the printf-style `template` applied to `values`."""
    specifiers = [match for match in re.findall(r"%([^a-zA-Z%]*)([a-zA-Z%])", template) if match != ("", "%")]
    for flags, _ in specifiers:
        consume_budget(sum(require_width(width) for width in re.findall(r"\d+", flags)))
    if len(specifiers) != len(values) or any("*" in flags for flags, _ in specifiers):
        message = f"The format has {len(specifiers)} placeholders for {len(values)} values."
        raise ExpressionError(message, code="invalid-value")
    converters = (format_scalar if conversion in "sra" else require_number for _, conversion in specifiers)
    return str(template % tuple(convert(value) for convert, value in zip(converters, values, strict=True)))


# Expressions can pass the parameters of filters by keyword, so their names are part of the language.


def join_items(items: Any, between: Any = "", attribute: Any = None) -> str:
    """Return `items`, or their field `attribute`, joined with the separator `between`."""
    texts = [format_scalar(require_defined(get_member(item, attribute)) if attribute else item) for item in items]
    consume_budget(sum(map(len, texts)) + len(texts) * len(format_scalar(between)))
    return format_scalar(between).join(texts)


def replace_text(text: Any, old: Any, new: Any, count: Any = -1) -> str:
    """Return `text` with the first `count` occurrences of `old` replaced by `new`."""
    text, old, new = map(format_scalar, (text, old, new))
    consume_budget(text.count(old) * len(new))
    return str(text.replace(old, new, require_integer(count)))


def strip_text(text: Any, characters: Any = None) -> str:
    """Return `text` without leading or trailing `characters`, which default to white space."""
    if characters is None:
        return format_scalar(text).strip()
    consume_budget(len(format_scalar(text)) * len(format_scalar(characters)) // 100)
    return format_scalar(text).strip(format_scalar(characters))


def create_range(*bounds: Any) -> list[int]:
    """Return the list of `range(*bounds)`."""
    numbers = range(*map(require_integer, bounds))
    consume_budget(ITEM_COST * len(numbers))
    return list(numbers)


def round_number(value: Any, precision: Any = 0, method: str = "common") -> int | float:
    """Round `value` to `precision` decimal digits by `method`: common (half away from zero), floor or ceil."""
    scale = 10 ** max(-30, min(12, require_integer(precision)))
    scaled = require_number(value) * scale
    by_method = {
        "common": math.copysign(abs(scaled) + 0.5, scaled),
        "floor": math.floor(scaled),
        "ceil": math.ceil(scaled),
    }
    result = int(require_defined(get_member(by_method, method))) / scale
    return float(result) if scale > 1 else round(result)


def apply_default(value: Any, otherwise: Any = "", boolean: bool = False) -> Any:
    """Return `otherwise` if `value` is Undefined or, with `boolean`, false."""
    return otherwise if isinstance(value, Undefined) or (boolean and not value) else value


def zip_lists(*lists: Any) -> list[Any]:
    """Return the corresponding items of `lists`, as a list of lists."""
    consume_budget(ITEM_COST * len(lists) * min(map(len, lists)))
    return [list(row) for row in zip(*lists, strict=False)]


def get_item_at(items: Any, index: int) -> Any:
    """Return the item of `items` at `index`. The items of a mapping are its keys."""
    return get_member(list(items) if isinstance(items, Mapping) else items, index)


def get_nested_field(item: Any, path: Any) -> Any:
    """Return the field of `item` at the dotted `path`, or `item` itself if `path` is None."""
    for key in [] if path is None else str(path).split("."):
        item = get_member(item, key)
    return require_defined(item)


def create_sort_key(attribute: Any) -> Callable[[Any], Any]:
    """Return a key function on the field `attribute`: numbers by value, then strings ignoring case."""

    def get_sort_key(item: Any) -> Any:
        value = get_nested_field(item, attribute)
        number = parse_number(value)
        return (0, number) if number is not None else (1, format_scalar(value).casefold())

    return get_sort_key


def coerce_operands(left: Any, right: Any) -> tuple[Any, Any]:
    """Return `left` and `right` as numbers if each is a number, or a numeric string from a data file."""
    has_text = isinstance(left, LocatedString) or isinstance(right, LocatedString)
    if has_text and isinstance(left, (LocatedString, int, float)) and isinstance(right, (LocatedString, int, float)):
        left_number, right_number = parse_number(left), parse_number(right)
        if left_number is not None and right_number is not None:
            return left_number, right_number
    return left, right


def _create_comparison(compare: Comparison) -> Comparison:
    def compare_operands(left: Any, right: Any) -> bool:
        if compare in (operator.eq, operator.ne) and isinstance(left, str) and isinstance(right, str):
            return compare(left, right)
        return compare(*coerce_operands(require_defined(left), require_defined(right)))

    return compare_operands


def _is_member(item: Any, container: Any) -> bool:
    if not isinstance(container, Mapping):
        consume_budget(get_cost(container))
    if require_defined(item) in container:
        return True
    coerced = parse_number(item) if isinstance(item, LocatedString) else str(item) if isinstance(item, int) else None
    return coerced is not None and not isinstance(container, str) and coerced in container


COMPARISONS: Mapping[str, Comparison] = frozendict(
    {
        "eq": _create_comparison(operator.eq),
        "ne": _create_comparison(operator.ne),
        "lt": _create_comparison(operator.lt),
        "gt": _create_comparison(operator.gt),
        "lteq": _create_comparison(operator.le),
        "gteq": _create_comparison(operator.ge),
        "in": _is_member,
        "notin": lambda item, container: not _is_member(item, container),
    }
)


def compare_chain(left: Any, *chain: Any) -> bool:
    """Evaluate a chained comparison from `left`. `chain` alternates operator names and operands."""
    for index in range(0, len(chain), 2):
        if not COMPARISONS[chain[index]](left, right := chain[index + 1]):
            return False
        left = right
    return True
