"""The cost budget that bounds the time and memory of expressions."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from printkit.expressions.lookup import ExpressionError, require_defined
from printkit.runtime.session import cache_in_session

MAX_EXPRESSION_COST = 2_000_000  # a character costs 1, and a list item or an operation costs ITEM_COST
ITEM_COST = 5
MAX_DOCUMENT_COST = 50 * MAX_EXPRESSION_COST  # of all the expressions of one document
MAX_NUMBER = 10**30


@dataclass(slots=True)
class ExpressionBudget:
    """The cost that the current expression, and the current document, may still incur."""

    expression_remaining: int = MAX_EXPRESSION_COST
    document_remaining: float = math.inf


class BudgetExceededError(Exception):
    """The document's budget ran out at the location in `args`. Not an ExpressionError: no one expression caused it."""


@cache_in_session(max_entries=1)
def get_budget() -> ExpressionBudget:
    """Return the budget of the active session."""
    return ExpressionBudget()


def consume_budget(cost: float) -> None:
    """Subtract `cost` from the budget, and raise ExpressionError if the current expression exceeds its limit."""
    budget, cost = get_budget(), max(0, int(cost))
    budget.expression_remaining -= cost
    budget.document_remaining -= cost
    if budget.expression_remaining < 0:
        item_limit = MAX_EXPRESSION_COST // ITEM_COST
        hint = f"The limit is {MAX_EXPRESSION_COST:,} characters or {item_limit:,} list items, over all its steps."
        raise ExpressionError("This expression produces too much data.", hint, code="limit-exceeded")


def get_cost(value: Any) -> int:
    """Return the cost of reading `value`, without its nested values."""
    if isinstance(value, str):
        return len(value)
    return ITEM_COST * len(value) if isinstance(value, (list, tuple, dict)) else 0


def charge_copies(value: Any, copy_count: int) -> None:
    """Charge for `copy_count` copies of `value`. Copies share memory, but each is read in full later."""
    if copy_count > 0:
        consume_budget(copy_count * get_cost(value))
        if isinstance(value, (dict, list, tuple)):
            for item in value.values() if isinstance(value, dict) else value:
                charge_copies(item, copy_count)


def charge_nested_values(value: Any) -> None:
    """Charge for each container nested in `value`, since a list that holds another twice can grow exponentially.

    Containers from data files are subclasses, and are already bounded.
    """
    if type(value) in (list, tuple, dict):
        consume_budget(get_cost(value))
        for item in value.values() if isinstance(value, dict) else value:
            charge_nested_values(item)


def charge_result(result: Any) -> Any:
    """Charge for an operation's `result` and return it, as a list if it is an iterator."""
    if isinstance(result, (int, float, complex)):
        validate_magnitude(result)
    elif not isinstance(result, (str, list)) and isinstance(result, Iterator):  # the first test is faster
        result = [require_defined(item) for item in result]
    consume_budget(ITEM_COST + get_cost(result))
    return result


def validate_magnitude(number: complex) -> None:
    """Raise ExpressionError unless `number` is real and at most MAX_NUMBER."""
    if isinstance(number, complex) or not abs(number) <= MAX_NUMBER:
        raise ExpressionError(
            "This number is out of range.", "Numbers may have up to 30 digits.", code="limit-exceeded"
        )
