"""Compiles expressions for Jinja2's sandbox, restricted to an allowlist of functions, methods and filters."""

from collections.abc import Callable, Mapping
from functools import partial
from io import StringIO
from typing import Any

from jinja2 import TemplateError, TemplateSyntaxError, nodes
from jinja2.compiler import CodeGenerator, Frame
from jinja2.parser import Parser
from jinja2.sandbox import SandboxedEnvironment
from jinja2.visitor import NodeTransformer

from printkit.core.diagnostics import format_suggestion
from printkit.core.located import LocatedString
from printkit.expressions.budget import (
    charge_copies,
    charge_nested_values,
    charge_result,
    consume_budget,
    get_cost,
    validate_magnitude,
)
from printkit.expressions.conversions import require_integer, require_number
from printkit.expressions.filters import create_filters, create_tests
from printkit.expressions.lookup import (
    CompiledExpression,
    ExpressionError,
    Scope,
    Undefined,
    describe_value,
    get_member,
)
from printkit.expressions.operations import (
    coerce_operands,
    create_range,
    format_values,
    join_items,
    replace_text,
    strip_text,
)

MAX_EXPONENT = 100

_FUNCTIONS: Mapping[str, Callable[..., Any]] = frozendict(
    range=create_range,
    min=lambda *values: min(map(require_number, values)),
    max=lambda *values: max(map(require_number, values)),
)
_METERED_STRING_METHODS: Mapping[str, Callable[..., str]] = frozendict(
    replace=replace_text, strip=strip_text, join=lambda separator, items: join_items(items, separator)
)
_ALLOWED_METHODS: Mapping[type, tuple[str, ...]] = frozendict(
    {
        str: ("upper", "lower", "title", "capitalize", "split", "splitlines", "startswith", "endswith", "count"),
        list: ("index", "count"),
        dict: ("get", "items", "keys", "values"),
    }
)
_VARIABLES_NAME = "variables"
_SEQUENCE_TYPES = (str, list, tuple)
_ACCEPT_UNDEFINED = ("default", "d", "defined", "undefined")


class _ExpressionEnvironment(SandboxedEnvironment):
    intercepted_binops = frozenset(SandboxedEnvironment.default_binop_table)
    intercepted_unops = frozenset(SandboxedEnvironment.default_unop_table)

    def __init__(self) -> None:
        super().__init__(optimized=False)  # the optimizer would run filters while compiling, outside the budget
        self.globals.clear()
        self.filters = create_filters(self)
        self.tests = create_tests(self)
        self.shared_context = self.context_class(self, {}, None, {})  # some filters take one; it holds no variables

    getitem = getattr = staticmethod(get_member)  # type: ignore[assignment]

    def call(self, context: Any, callee: Any, /, *args: Any, **kwargs: Any) -> Any:
        if not isinstance(callee, Undefined):
            if not callable(callee):
                message = f"Parentheses follow {describe_value(callee)}, which is not a function."
                raise ExpressionError(message, code="invalid-type")
            return callee(*args, **kwargs)
        receiver, name = callee.container, callee.key
        if isinstance(receiver, Scope) and name in _FUNCTIONS:
            return _FUNCTIONS[name](*args, **kwargs)
        if isinstance(receiver, str) and name in _METERED_STRING_METHODS:
            return _METERED_STRING_METHODS[name](receiver, *args)
        if any(isinstance(receiver, base) and name in allowed for base, allowed in _ALLOWED_METHODS.items()):
            consume_budget(0 if isinstance(receiver, dict) else get_cost(receiver))
            result = getattr(receiver, name)(*args, **kwargs)
            return charge_result(list(result) if name in ("items", "keys", "values") else result)
        raise callee.create_error()

    def call_unop(self, context: Any, operator: str, arg: Any) -> Any:
        return self.unop_table[operator](require_number(arg))

    def call_binop(self, context: Any, operator: str, left: Any, right: Any) -> Any:
        left, right = coerce_operands(left, right)
        sequence_count = [isinstance(left, _SEQUENCE_TYPES), isinstance(right, _SEQUENCE_TYPES)].count(True)
        if operator == "%" and isinstance(left, str):
            return format_values(left, *(right if isinstance(right, tuple) else [right]))
        if operator == "*" and sequence_count:
            if isinstance(right, (list, tuple)) or not isinstance(left, (str, list, tuple)):
                return _repeat_sequence(right, left)
            return _repeat_sequence(left, right)
        if not (operator == "+" and sequence_count == 2):
            left, right = require_number(left), require_number(right)
        if operator == "**" and abs(right) > MAX_EXPONENT:
            raise ExpressionError(f"An exponent may be at most {MAX_EXPONENT}.", code="limit-exceeded")
        return charge_result(self.binop_table[operator](left, right))


def _repeat_sequence(sequence: Any, count: Any) -> Any:
    if isinstance(sequence, LocatedString) and not sequence:
        require_number(sequence)  # a blank cell times a number is an error, not an empty string
    charge_copies(sequence, require_integer(count))
    return sequence * require_integer(count)


ENVIRONMENT = _ExpressionEnvironment()


class _StrictRewriter(NodeTransformer):
    """Makes every lookup strict, and routes the operations that Jinja2 would inline through metered filters."""

    def _rewrite_allowing_undefined(self, node: Any) -> Any:
        if isinstance(node, nodes.Name):
            return _create_filter_node("_variable", nodes.Name(_VARIABLES_NAME, "load"), nodes.Const(node.name))
        if isinstance(node, nodes.Getattr):
            return nodes.Getitem(self._rewrite_allowing_undefined(node.node), nodes.Const(node.attr), "load")
        if isinstance(node, nodes.Getitem):
            if isinstance(node.arg, nodes.Slice):
                return self.generic_visit(node)
            return nodes.Getitem(self._rewrite_allowing_undefined(node.node), self.visit(node.arg), "load")
        if isinstance(node, (nodes.Filter, nodes.Test)):
            available = ENVIRONMENT.filters if isinstance(node, nodes.Filter) else ENVIRONMENT.tests
            if node.name not in available or node.name.startswith("_"):
                message = f"There is no {'filter' if isinstance(node, nodes.Filter) else 'test'} “{node.name}”."
                hint = format_suggestion(node.name, (name for name in available if name[0].isalpha()))
                raise ExpressionError(message, hint, code="undefined-name")
            return self._rewrite_call(node, allow_undefined=node.name in _ACCEPT_UNDEFINED)
        return self.visit(node)

    def _rewrite_call(self, node: Any, *, allow_undefined: bool) -> Any:
        if node.dyn_args or node.dyn_kwargs:
            raise ExpressionError("Arguments cannot be unpacked with * or **.")
        node.node = self._rewrite_allowing_undefined(node.node) if allow_undefined else self.visit(node.node)
        node.args = [self.visit(argument) for argument in node.args]
        node.kwargs = [self.visit(argument) for argument in node.kwargs]
        return node

    def visit_Name(self, node: Any) -> Any:
        return _create_filter_node("_defined", self._rewrite_allowing_undefined(node))

    visit_Getattr = visit_Getitem = visit_Test = visit_Name

    def visit_Filter(self, node: Any) -> Any:
        return self.visit_Name(node) if node.name in ("first", "last") else self._rewrite_allowing_undefined(node)

    def visit_Call(self, node: Any) -> Any:
        return self._rewrite_call(node, allow_undefined=True)

    def visit_Const(self, node: Any) -> Any:
        if isinstance(node.value, (int, float)):
            validate_magnitude(node.value)
        return node

    def visit_Slice(self, node: Any) -> Any:
        bounds = (node.start, node.stop, node.step)
        return nodes.Slice(*(bound and _create_filter_node("_integer", self.visit(bound)) for bound in bounds))

    def visit_Concat(self, node: Any) -> Any:
        return _create_filter_node("join", nodes.List([self.visit(operand) for operand in node.nodes]))

    def visit_Compare(self, node: Any) -> Any:
        chain = [part for operand in node.ops for part in (nodes.Const(operand.op), self.visit(operand.expr))]
        return _create_filter_node("_compare", self.visit(node.expr), *chain)

    def visit_CondExpr(self, node: Any) -> Any:
        node.expr2 = node.expr2 or nodes.Const("")
        return self.generic_visit(node)


class _FunctionGenerator(CodeGenerator):
    """Compiles an expression as Jinja2 does, but without the template around it, which costs more than most."""

    def __init__(self) -> None:
        super().__init__(ENVIRONMENT, None, None, stream := StringIO(), optimized=False)
        self._source = stream

    def create_function(self, tree: nodes.Node) -> Callable[[Mapping[str, Any]], Any]:
        """Return the function of a mapping of variables that computes the rewritten `tree`."""
        namespace = {"__builtins__": {}, "environment": ENVIRONMENT, "context": ENVIRONMENT.shared_context}
        for node in nodes.Output([tree]).find_all((nodes.Filter, nodes.Test)):
            is_filter = isinstance(node, nodes.Filter)
            identifier = (self.filters if is_filter else self.tests).setdefault(node.name, self.temporary_identifier())
            namespace[identifier] = (ENVIRONMENT.filters if is_filter else ENVIRONMENT.tests)[node.name]
        frame = Frame(nodes.EvalContext(ENVIRONMENT))
        self.write(f"lambda {frame.symbols.declare_parameter(_VARIABLES_NAME)}: ")
        self.visit(tree, frame)
        function: Callable[[Mapping[str, Any]], Any] = eval(self._source.getvalue(), namespace)
        return function


def _create_filter_node(name: str, operand: Any, *arguments: Any) -> Any:
    return nodes.Filter(operand, name, list(arguments), [], None, None)


def _find_references(tree: nodes.Node) -> frozenset[tuple[str, str]]:
    root = nodes.Output([tree])  # find_all skips the node that it starts from
    return frozenset(
        [(node.name, "") for node in root.find_all(nodes.Name)]
        + [(node.node.name, node.attr) for node in root.find_all(nodes.Getattr) if isinstance(node.node, nodes.Name)]
    )


def compile_expression(source: str) -> CompiledExpression:
    """Compile the expression `source`, or raise ExpressionError."""
    try:
        parser = Parser(ENVIRONMENT, source, state="variable")
        tree = parser.parse_expression()
        if not parser.stream.eos:
            raise ExpressionError(f"“{parser.stream.current.value}” is not expected here.")
        references = _find_references(tree)
        function = _FunctionGenerator().create_function(_StrictRewriter().visit(tree))
    except TemplateSyntaxError as error:
        raise ExpressionError(f"This cannot be parsed: {error.message}.".replace("end of template", "end")) from None
    except RecursionError, SyntaxError, MemoryError, ValueError:
        raise ExpressionError("This is too long or too deeply nested to parse.", code="limit-exceeded") from None
    return CompiledExpression(partial(_call_function, function), references)


def _call_function(function: Callable[[Mapping[str, Any]], Any], variables: Mapping[str, Any]) -> Any:
    try:
        result = function(variables)
        charge_nested_values(result)
    except ZeroDivisionError:
        raise ExpressionError("This divides by zero.", code="invalid-value") from None
    except (TemplateError, TypeError, ValueError, ArithmeticError, LookupError, AttributeError) as error:
        raise ExpressionError(f"An operation does not support its operands ({error}).", code="invalid-type") from None
    except RecursionError:
        raise ExpressionError("This is too deeply nested.", code="limit-exceeded") from None
    return result
