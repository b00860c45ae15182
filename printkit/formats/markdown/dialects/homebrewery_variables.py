"""Homebrewery's variables: `[name]: text` and `$[name](text)` define one, and `$[name]` or `$[a + b]` prints it."""

import ast
import math
import operator
import re
from collections.abc import Callable, Mapping
from string import ascii_uppercase
from typing import Any

from printkit.core.diagnostics import create_input_error
from printkit.core.numerals import format_english_number, format_roman_numeral
from printkit.formats.markdown.source_text import SourceText

MAX_EXPANDED_CHARACTERS = 2_000_000
MAX_VARIABLE_DEPTH = 20

_NAME = r"[^\[\]\n^][^\[\]\n]{0,199}+"
_TOKEN = re.compile(
    rf"^[!$]?\[(?P<block_name>{_NAME})\]:(?!\() *+(?P<block_text>(?:\n?(?![!$]?\[{_NAME}\]:) *+\S.*+)++)"
    rf"|\$\[(?P<inline_name>{_NAME})\]\((?P<inline_text>(?:[^()\n]|\([^()\n]*+\)){{0,2000}}+)\)"
    rf"|(?P<sigil>[!$]?)\[(?<!\]\[)(?P<name>{_NAME})\](?![(\[])",
    re.MULTILINE,
)
_URL = re.compile(r"""<?(?P<url>[^\s<>]*[./#][^\s<>]*)>?(?: +["'(].*)?""")
_MAX_MAGNITUDE = 10**15
_OPERATORS: Mapping[type, Callable[..., float]] = frozendict(
    {ast.Add: operator.add, ast.Sub: operator.sub, ast.Mult: operator.mul, ast.Div: operator.truediv}
    | {ast.Pow: math.pow, ast.USub: operator.neg, ast.UAdd: operator.pos}
)
_FUNCTIONS: Mapping[str, Callable[[float], Any]] = frozendict(
    round=lambda number: math.copysign(math.floor(abs(number) + 0.5), number),
    floor=math.floor,
    ceil=math.ceil,
    abs=abs,
    sign=lambda number: "-" if number < 0 else "+",
    signed=lambda number: f"{number:+.12g}",
    toRomans=lambda number: format_roman_numeral(int(number)),
    toChar=lambda number: ascii_uppercase[int(number) - 1],
    toWords=lambda number: format_english_number(int(number)),
)
_FUNCTION_NAME = re.compile(r"(?P<function>\w+?)(?P<case>Upper|Lower|Caps)?")
_CASE_CONVERSIONS = frozendict(Upper=str.upper, Lower=str.lower, Caps=str.title)


def substitute_variables(source: SourceText) -> None:
    """Replace each use of a variable in `source` by its value, and remove the definitions."""
    if "$[" in source.text or "]:" in source.text:
        source.replace_matches(_TOKEN, _VariableExpander(source).expand_token)


class _VariableExpander:
    """A variable that is used before its definition has its last value in the file."""

    def __init__(self, source: SourceText) -> None:
        self._source = source
        self._values = dict(filter(None, map(_get_definition, _TOKEN.finditer(source.text))))
        self._depth = 0
        self._offset = 0
        self._remaining_characters = MAX_EXPANDED_CHARACTERS

    def expand_token(self, token: re.Match[str]) -> str:
        """Return the replacement for `token`, a definition or a use."""
        if not self._depth:
            self._offset = token.start()
        if definition := _get_definition(token):
            name, text = definition
            self._values[name] = self._expand_text(text)
            if token["inline_name"]:
                return self._values[name]
            return f"\n[{name}]: {text}\n" if _URL.fullmatch(text) and "//" in text else ""  # for [text][name]
        name = " ".join(token["name"].split())
        if token["sigil"] == "$":
            return self._expand_text(self._values[name]) if name in self._values else self._evaluate_formula(name)
        if url := _URL.fullmatch(self._expand_text(self._values.get(name, ""))):
            return f"{token[0]}(<{url['url']}>)"
        return token[0]

    def _expand_text(self, text: str) -> str:
        self._remaining_characters -= len(text) + 1 if text else 0
        if self._remaining_characters < 0 or self._depth >= MAX_VARIABLE_DEPTH:
            message = (
                f"Variables expand to over {MAX_EXPANDED_CHARACTERS:,} characters, "
                f"or are nested over {MAX_VARIABLE_DEPTH} deep."
            )
            location, hint = self._source.locate_offset(self._offset), "Check whether one refers to itself."
            raise create_input_error(message, location, hint, code="limit-exceeded")
        self._depth += 1
        text = _TOKEN.sub(self.expand_token, text) if "$[" in text else text
        self._depth -= 1
        return text

    def _evaluate_formula(self, formula: str) -> str:
        try:
            value = self._evaluate_node(ast.parse(formula.replace("^", "**").replace("\\", "?"), mode="eval").body)
        except SyntaxError, ValueError, TypeError, ArithmeticError, LookupError, RecursionError, MemoryError:
            self._source.warn_unsupported(self._offset, f"The variable “{formula}” has no value, so it is left out.")
            return ""
        return value if isinstance(value, str) else f"{value:.12g}"

    def _evaluate_node(self, node: ast.expr) -> Any:
        match node:
            case ast.Constant(int() | float() as number):
                result = float(number)
            case ast.Name(name):
                result = float(self._expand_text(self._values[name]))
            case ast.BinOp(left, operation, right):
                operands = float(self._evaluate_node(left)), float(self._evaluate_node(right))
                result = _OPERATORS[type(operation)](*operands)
            case ast.UnaryOp(operation, operand):
                result = _OPERATORS[type(operation)](float(self._evaluate_node(operand)))
            case ast.Call(ast.Name(name), [argument], []) if parts := _FUNCTION_NAME.fullmatch(name):
                value = _FUNCTIONS[parts["function"]](float(self._evaluate_node(argument)))
                return _CASE_CONVERSIONS[parts["case"]](value) if parts["case"] else value
            case _:
                raise ValueError(node)
        if not abs(result) <= _MAX_MAGNITUDE:
            raise OverflowError(result)
        return result


def _get_definition(token: re.Match[str]) -> tuple[str, str] | None:
    if name := token["block_name"] or token["inline_name"]:
        return " ".join(name.split()), (token["block_text"] or token["inline_text"] or "").strip()
    return None
