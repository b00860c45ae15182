"""The expression language: its results, its error messages and its limits."""

import re
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from printkit.core.diagnostics import DiagnosticCollector, InputError, SourceLocation
from printkit.expressions.evaluation import evaluate_expression, interpolate_text
from printkit.expressions.sandbox import ENVIRONMENT
from printkit.formats.yaml_file import parse_yaml
from printkit.templates.inline_text import format_value_text

LOCATION = SourceLocation("layout.yaml", 7)
MANUAL = (Path(__file__).parents[2] / "docs" / "expressions.md").read_text(encoding="utf-8")
DATA = parse_yaml(re.search(r"```yaml\n(.*?)```", MANUAL, re.DOTALL)[1], "data.yaml", DiagnosticCollector())
EXAMPLES = [
    (source.replace("\\|", "|"), result)
    for source, result in re.findall(r"^\|.*`\{\{ (.+) \}\}` \| (.*) \|$", MANUAL, re.MULTILINE)
]


def evaluate_source(source, **variables):
    return evaluate_expression(source, {**DATA, **variables}, LOCATION)


def get_error_text(source, **variables):
    with pytest.raises(InputError) as caught:
        evaluate_source(source, **variables)
    (diagnostic,) = caught.value.diagnostics
    assert diagnostic.location == LOCATION
    return str(diagnostic)


@pytest.mark.parametrize(("source", "expected"), EXAMPLES)
def test_documented_examples_give_documented_results(source, expected):
    assert format_value_text(evaluate_source(source), LOCATION) == expected


def test_every_filter_is_documented():
    assert len(EXAMPLES) > 30
    assert [name for name in ENVIRONMENT.filters if name[0] != "_" and f"`{name}`" not in MANUAL] == []


@given(st.integers(-999, 999), st.integers(1, 999), st.sampled_from(["+", "-", "*", "//", "%", "<", ">=", "=="]))
def test_numeric_strings_from_files_are_coerced(left, right, operator):
    variables = parse_yaml(f"a: {left}\nb: {right}", "data.yaml", DiagnosticCollector())
    assert evaluate_source(f"a {operator} b", **variables) == eval(f"({left}) {operator} {right}")


def test_data_is_never_evaluated():
    segments = interpolate_text("Dear {{ name }}, {b} {{ {'a': '}}'}.a }}", {"name": "{{ 7*7 }}"}, LOCATION)
    assert "".join(segment for segment, _ in segments) == "Dear {{ 7*7 }}, {b} }}"


def test_field_shadows_method_of_same_name():
    assert evaluate_source("bag.items ~ bag.keys", bag={"items": "rope", "keys": "2"}) == "rope2"


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ("shp.name", "Did you mean “ship”?"),
        ("ship.nmae", "Did you mean “name”?"),
        ("ship.nmae|upper", "Did you mean “name”?"),
        ("'a' if ship.nmae else 'b'", "Did you mean “name”?"),
        ("crew|map(attribute='nmae')|list", "Did you mean “name”?"),
        ("crew|unique(attribute='nmae')|list", "Did you mean “name”?"),
        ("crew|groupby('nmae')", "Did you mean “name”?"),
        ("ship.name|uper", "Did you mean “upper”?"),
        ("crew[9]", "no item 9 in a list of 3"),
        ("ship.name + 1", "A number is needed"),
        ("ship.motto * 2", "A number is needed"),
        ("1 / 0", "divides by zero"),
        ("1 +", "cannot be parsed"),
        ("ship name", "not expected"),
        ("crew|batch(0)", "at least one"),
    ],
)
def test_error_has_location_and_cause(source, expected):
    assert expected in get_error_text(source)


@pytest.mark.parametrize(("text", "expected"), [("{{ ship", "has no }}"), ("{% if x %}", "Statements")])
def test_invalid_template_syntax_is_rejected(text, expected):
    with pytest.raises(InputError, match=expected):
        interpolate_text(text, DATA, LOCATION)


@pytest.mark.parametrize(
    "source",
    [
        "ship.__class__",
        "ship.name.place",
        "''.__class__.__mro__",
        "ship['__class__']",
        "ship|attr('place')",
        "crew|map(attribute='__class__')|list",
        "'{0.__class__}'.format(ship)",
        "function.__globals__",
        "function|string",
        "crew.append(1)",
        "ship.clear()",
        "self",
        "scope",
        "lipsum()",
        "crew|random",
        "function(*crew)",
    ],
)
def test_sandbox_blocks_attribute_access_and_mutation(source):
    before = repr(DATA)
    get_error_text(source, function=lambda *arguments: arguments)
    assert repr(DATA) == before


@pytest.mark.parametrize(
    "source",
    [
        "range(10**9)",
        "'a' * 10**9",
        "[['a' * 1000] * 1000] * 1000",
        "9 ** 9 ** 9",
        "10**30 * 10",
        "1e999",
        "'%999999999d' % 1",
        "'a'|center(10**9)",
        "'hello'|replace('', 'x' * 10**6)",
        "range(1000)|join('x' * 10**5)",
        "range(10**5)|select('in', range(10**5))|list",
        "('a' * 900000).strip('b' * 500000 ~ 'a')",
        "[1]|batch(10**9, 'x')",
        "(" * 900 + "1" + ")" * 900,
        "1 + " * 600 + "1",
    ],
    ids=lambda source: source[:40],
)
def test_expression_over_budget_is_rejected(source):
    assert re.search("limit|at most|up to|too ", get_error_text(source))


def test_exponential_nesting_across_expressions_is_rejected():
    nested = []
    with pytest.raises(InputError, match="too much"):
        for _ in range(40):
            nested = evaluate_source("[nested, nested]", nested=nested)


def test_large_deck_is_within_budget():
    cards = [{"name": f"Card {number}", "cost": str(number % 7)} for number in range(20_000)]
    assert evaluate_source("cards|sort(attribute='cost')|map(attribute='name')|list|length", cards=cards) == 20_000


TOKENS = (
    "ship crew ports . name [ ] ( ) , 0 2 -1 1.5 'a' | sort first join sum round slice map + * ** % ~ : in is if not"
)


@given(st.lists(st.lists(st.sampled_from(TOKENS.split()), min_size=1, max_size=7), min_size=30, max_size=30))
def test_random_tokens_give_value_or_located_error(token_lists):
    for tokens in token_lists:
        try:
            evaluate_source(" ".join(tokens))
        except InputError as error:
            assert error.diagnostics[0].location == LOCATION
