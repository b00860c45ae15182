"""Bounds the work that expanding one document may cause."""

from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager

from printkit.core.content import Element
from printkit.core.diagnostics import SourceLocation, create_input_error
from printkit.expressions.budget import ITEM_COST, MAX_DOCUMENT_COST, BudgetExceededError, get_budget
from printkit.templates.definitions import LayoutDefinitions
from printkit.templates.syntax import COST_KEY

MAX_ELEMENTS = 1_000_000
MAX_LAYOUT_ELEMENTS = 200_000  # in a pack's document, whose few lines can expand without a large input to match
MAX_CHARACTERS = 15_000_000
MAX_ELEMENT_DEPTH = 60
_SIZE_HINT = "Reduce the repetition, or split the document."


class ExpansionLimitError(Exception):
    """Aborts the whole expansion, whereas an InputError skips one element."""

    def __init__(self, message: str, location: SourceLocation, hint: str = _SIZE_HINT) -> None:
        self.input_error = create_input_error(message, location, hint, code="limit-exceeded")


class ExpansionLimits:
    """Counts the elements, characters and costs of one document of `definitions`."""

    def __init__(self, definitions: LayoutDefinitions) -> None:
        self.max_element_count = MAX_ELEMENTS
        self._definitions = definitions
        self._element_count = self._character_count = 0
        self._cost_by_kind: Counter[str] = Counter()
        self._remaining_budget: float = MAX_DOCUMENT_COST

    def divide_limits(self, divisor: int) -> None:
        """Leave 1/`divisor` of a document's limits, for one part of a job."""
        self._element_count += MAX_ELEMENTS - MAX_ELEMENTS // divisor
        self._character_count += MAX_CHARACTERS - MAX_CHARACTERS // divisor
        self._remaining_budget /= divisor

    @contextmanager
    def enforce_limits(self) -> Iterator[None]:
        """Charge the block's expressions to this document, and raise InputError if the block exceeds a limit."""
        budget = get_budget()
        outer_budget, budget.document_remaining = budget.document_remaining, self._remaining_budget
        try:
            yield
        except ExpansionLimitError as error:
            raise error.input_error from None
        except BudgetExceededError as error:
            limit = f"{MAX_DOCUMENT_COST:,} characters or {MAX_DOCUMENT_COST // ITEM_COST:,} list items"
            message = f"The layout's expressions exceed their total limit of {limit}."
            hint = "Compute a value once with “let”, or reduce the repetition."
            raise create_input_error(message, error.args[0], hint, code="limit-exceeded") from None
        finally:
            self._remaining_budget, budget.document_remaining = budget.document_remaining, outer_budget

    def count_element(self, location: SourceLocation, character_count: int = 0) -> None:
        """Count one element at `location`, with `character_count` characters."""
        self._element_count += 1
        self._character_count += character_count
        if self._element_count > self.max_element_count or self._character_count > MAX_CHARACTERS:
            message = (
                f"The layout expands to over {self.max_element_count:,} elements or {MAX_CHARACTERS:,} characters."
            )
            raise ExpansionLimitError(message, location)

    def charge_cost(self, element: Element) -> None:
        """Add the cost of `element` to the total for its type, if that type has a limit."""
        if not (limit := self._definitions.syntax.element_types[element.kind].limit):
            return
        style_names = (element.kind, *element.options.get("style", "").lower().split())
        styles = [self._definitions.styles.get(name, {}) for name in style_names]
        cost = limit.measure({key: value for options in (*styles, element.options) for key, value in options.items()})
        self._cost_by_kind[element.kind] += cost - element.options.get(COST_KEY, 0)
        element.options[COST_KEY] = cost
        if self._cost_by_kind[element.kind] > limit.maximum:
            raise ExpansionLimitError(f"The document has over {limit.maximum:,} {limit.unit}.", element.location)

    def measure_work(self) -> float:
        """Return the fractions of a document's limits that have been used, added together."""
        limits = {kind: self._definitions.syntax.element_types[kind].limit for kind in self._cost_by_kind}
        fractions = [self._cost_by_kind[kind] / limit.maximum for kind, limit in limits.items() if limit]
        return self._element_count / MAX_LAYOUT_ELEMENTS + self._character_count / MAX_CHARACTERS + sum(fractions)
