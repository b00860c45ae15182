"""Evaluates the expressions between {{ and }}. Dotted paths are resolved here, and the rest in Jinja2's sandbox."""

import re
from collections.abc import Callable, Mapping
from typing import Any

from printkit.core.diagnostics import UNKNOWN_LOCATION, Diagnostic, InputError, SourceLocation, create_input_error
from printkit.expressions.budget import ITEM_COST, MAX_EXPRESSION_COST, BudgetExceededError, get_budget
from printkit.expressions.lookup import CompiledExpression, ExpressionError, Undefined, get_member, get_variable
from printkit.runtime.session import cache_in_session
lazy from printkit.expressions.sandbox import compile_expression

MAX_EXPRESSION_LENGTH = 2_000  # characters
STRING_PATTERN = r"""'(?:[^'\\]|\\.)*+'|"(?:[^"\\]|\\.)*+\""""

_EVALUATION_COST = 4 * ITEM_COST
_MAX_QUOTED_LENGTH = 100
_DOTTED_PATH = re.compile(r"(?!(?:[Tt]rue|[Ff]alse|[Nn]one|not)\b)[A-Za-z_]\w*(?:\.[A-Za-z_]\w*)*", re.ASCII)
_BRACE_OR_STRING = re.compile(rf"[{{}}]|{STRING_PATTERN}", re.DOTALL)
_STATEMENT = re.compile(r"\{%[-+]?\s*(?:if|for|set|include|import|from|extends|macro|with|block|raw)\b")


class BoundExpression:
    """The expression `source`, which has no braces, at `location`. Use it only in the session that created it."""

    __slots__ = ("_budget", "_function", "location", "source")

    def __init__(self, source: str, location: SourceLocation) -> None:
        self.source = source
        self.location = location
        self._budget = get_budget()
        self._function: Callable[[Mapping[str, Any]], Any] | None = None  # one that is never used is not compiled

    def evaluate(self, variables: Mapping[str, Any]) -> Any:
        """Return the value, given `variables`."""
        budget = self._budget
        budget.document_remaining -= _EVALUATION_COST
        if budget.document_remaining < 0.0:
            raise BudgetExceededError(self.location)
        outer_remaining, budget.expression_remaining = budget.expression_remaining, MAX_EXPRESSION_COST
        try:
            if self._function is None:
                self._function = _compile_cached(self.source).evaluate
            value = self._function(variables)
            if type(value) is Undefined:
                raise value.create_error()
        except ExpressionError as error:
            raise _locate_error(error, "{{ " + self.source.strip() + " }}", self.location) from None
        except InputError as error:  # from a function in `variables`, which may not know where it was called
            raise InputError(*(_locate_diagnostic(item, self.location) for item in error.diagnostics)) from None
        finally:
            budget.expression_remaining = outer_remaining
        return value


def evaluate_expression(source: str, variables: Mapping[str, Any], location: SourceLocation) -> Any:
    """Return the value of `source`, which has no braces, given `variables`. Errors are reported at `location`."""
    return BoundExpression(source, location).evaluate(variables)


def interpolate_text(text: str, variables: Mapping[str, Any], location: SourceLocation) -> list[tuple[Any, bool]]:
    """Return the segments of `text` at `location`, each with whether it is an expression's value given `variables`."""
    return [
        (evaluate_expression(segment, variables, location) if is_expression else segment, is_expression)
        for segment, is_expression in split_expressions(text, location)
    ]


def split_expressions(text: str, location: SourceLocation) -> tuple[tuple[str, bool], ...]:
    """Return the segments of `text` at `location`, each with whether it is an expression's source."""
    if "{" not in text:
        return ((text, False),) if text else ()
    try:
        return _split_cached(text)
    except ExpressionError as error:
        raise _locate_error(error, text, location) from None


def find_variable_references(source: str, location: SourceLocation) -> frozenset[tuple[str, str]]:
    """Return the (variable, field) pairs that the expression `source` at `location` reads, without evaluating it."""
    try:
        return _compile_cached(source).references
    except ExpressionError as error:
        raise _locate_error(error, "{{ " + source.strip() + " }}", location) from None


@cache_in_session(max_entries=65_536)
def _split_cached(text: str) -> tuple[tuple[str, bool], ...]:
    segments = []
    position = 0
    while (start := text.find("{{", position)) >= 0:
        end = _find_closing_braces(text, start + 2)
        segments += [(text[position:start], False), (text[start + 2 : end].strip(), True)]
        position = end + 2
    segments.append((text[position:], False))
    if any(_STATEMENT.search(segment) for segment, is_expression in segments if not is_expression):
        hint = "Use an expression: {{ 'a' if test else 'b' }}."
        raise ExpressionError("Statements in {% %} are not supported.", hint)
    return tuple((segment, is_expression) for segment, is_expression in segments if segment or is_expression)


def _find_closing_braces(text: str, start: int) -> int:
    depth = 0
    for token in _BRACE_OR_STRING.finditer(text, start, start + 2 * MAX_EXPRESSION_LENGTH):
        if depth == 0 and text.startswith("}}", token.start()):
            return token.start()
        depth += {"{": 1, "}": -1}.get(token[0], 0)
    message = f"A {{{{ has no }}}} within {MAX_EXPRESSION_LENGTH:,} characters."
    raise ExpressionError(message, "Check that every bracket and quote is closed.")


@cache_in_session(max_entries=65_536)
def _compile_cached(source: str) -> CompiledExpression:
    if len(source) > MAX_EXPRESSION_LENGTH:
        message = f"An expression may have at most {MAX_EXPRESSION_LENGTH:,} characters."
        raise ExpressionError(message, code="limit-exceeded")
    if not _DOTTED_PATH.fullmatch(source.strip()):
        return compile_expression(source)
    name, *keys = source.strip().split(".")

    def resolve_path(variables: Mapping[str, Any]) -> Any:
        value = get_variable(variables, name)
        for key in keys:
            value = get_member(value, key)
        return value

    return CompiledExpression(resolve_path, frozenset([(name, ""), (name, keys[0] if keys else "")]))


def _locate_error(error: ExpressionError, source: str, location: SourceLocation) -> InputError:
    excerpt = " ".join(source[:_MAX_QUOTED_LENGTH].split()) + ("…" if len(source) > _MAX_QUOTED_LENGTH else "")
    return create_input_error(f"In “{excerpt}”: {error.message}", location, error.hint, code=error.code)


def _locate_diagnostic(diagnostic: Diagnostic, location: SourceLocation) -> Diagnostic:
    return diagnostic._replace(location=location) if diagnostic.location == UNKNOWN_LOCATION else diagnostic
