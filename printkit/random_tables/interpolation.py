"""Interpolates results into sentences, so that articles, numbers and pronouns agree."""

import re
from collections.abc import Callable, Mapping
from typing import Any

from printkit.core.diagnostics import SourceLocation, create_input_error
from printkit.expressions.conversions import format_scalar, require_integer
from printkit.expressions.evaluation import evaluate_expression
from printkit.expressions.lookup import AttributedString, ExpressionError
from printkit.random_tables import inflection
from printkit.random_tables.model import TextTemplate

MAX_RESULT_LENGTH = 20_000

# A capital A in mid-sentence is a label, as in "Plan A".
_TRAILING_ARTICLE = re.compile(r"(?:(?<![\w'’-])an?|(?:^|(?<=[.!?:] )|(?<=[*“\"]))An?)(?= [*_]*$)")
_SENTENCE_END = re.compile(r"(?<!\be\.g)(?<!\bi\.e)[.!?][*_”\"]*\s+[*_“]*$")
_AGREEMENT_FORMS = {pronoun: inflection.get_agreement_forms(pronoun) for pronoun in inflection.PRONOUNS}
INFLECTION_FIELDS = (*_AGREEMENT_FORMS["it"], "count", "noun")


class NounPhrase(AttributedString):
    """A result, with the pronouns and verbs that agree with it as fields."""

    overrides: Mapping[str, str]
    is_plural: bool
    needs_capital = False

    def get_custom_fields(self) -> dict[str, Any]:
        """Return the fields that the table defines."""
        return {name: value for name, value in self.fields.items() if name not in INFLECTION_FIELDS}

    def merge_fields(self, fields: Mapping[str, Any]) -> NounPhrase:
        """Return a copy that also has `fields`."""
        result = NounPhrase(self)
        vars(result).update(vars(self))
        result.fields = {**self.fields, **fields}
        return result


def create_noun_phrase(
    text: str, fields: Mapping[str, Any], overrides: Mapping[str, str], count: int = 1, head_noun: str = ""
) -> NounPhrase:
    """Return `text` as a phrase for `count` of `head_noun`, with custom `fields` and inflection `overrides`."""
    result = NounPhrase(text)
    pronoun = overrides.get("pronoun", "it") if count == 1 else "they"
    result.fields = {**_AGREEMENT_FORMS[pronoun], "count": count, "noun": head_noun or text, **fields}
    result.overrides, result.is_plural = overrides, pronoun == "they"
    return result


def _get_overrides(noun: Any) -> Mapping[str, str]:
    return noun.overrides if isinstance(noun, NounPhrase) else {}


def _get_article(noun: Any) -> str:
    text = format_scalar(noun)
    default = inflection.choose_article(text) if inflection.strip_article(text) == text else ""
    return _get_overrides(noun).get("article", default)


# Expressions can pass arguments by keyword, so the parameter names of the next five functions are public.
def add_article(thing: Any) -> str:
    """Return `thing` with its indefinite article."""
    return f"{_get_article(thing)} {format_scalar(thing)}".lstrip()


def format_plural(thing: Any) -> str:
    """Return the plural of `thing`."""
    return _get_overrides(thing).get("plural") or inflection.pluralize_phrase(format_scalar(thing))


def format_quantity(number: Any, thing: Any, plural_form: Any = "") -> NounPhrase:
    """Return `number` of `thing`, as in “a wolf” or “3 wolves”. `plural_form` overrides the plural."""
    count = max(0, require_integer(number))
    if not (plural_form or "plural" in _get_overrides(thing)) and inflection.is_plural(format_scalar(thing)):
        hint = "Write it in the singular. If it is singular, give its plural too."
        raise ExpressionError(f"“{thing}” cannot be counted, since it seems to be plural already.", hint)
    noun = format_scalar(thing) if count == 1 else format_scalar(plural_form) or format_plural(thing)
    text = add_article(thing) if count == 1 else f"{count or 'no'} {noun}"
    fields = thing.get_custom_fields() if isinstance(thing, NounPhrase) else {}
    overrides = {**_get_overrides(thing), "article": ""}  # the phrase already has its determiner
    return create_noun_phrase(text, fields, overrides, count, noun)


def conjugate_verb(subject: Any, plural_form: Any) -> str:
    """Return the verb `plural_form` in agreement with `subject`, which is a result or a number."""
    is_plural = subject.is_plural if isinstance(subject, NounPhrase) else require_integer(subject) != 1
    verb = format_scalar(plural_form)
    return verb if is_plural else inflection.conjugate_singular(verb)


def format_list(things: Any) -> str:
    """Return `things` as “a, b and c”."""
    return inflection.join_with_and([format_scalar(item) for item in ([things] if isinstance(things, str) else things)])


INFLECTION_FUNCTIONS: dict[str, Callable[..., Any]] = {
    "a": add_article,
    "plural": format_plural,
    "many": format_quantity,
    "verb": conjugate_verb,
    "listed": format_list,
}


def render_template(
    template: TextTemplate, scope: Mapping[str, Any], evaluate: Callable[..., Any] = evaluate_expression
) -> Any:
    """Return the text of `template` in `scope`, using `evaluate`. A lone expression gives its value unconverted."""
    segments, location = template
    if len(segments) == 1:
        return evaluate(segments[0].expression, scope, location) if segments[0].expression else segments[0].text
    text, follows_empty = "", False
    for segment in segments:
        value = evaluate(segment.expression, scope, location) if segment.expression else segment.text
        addition = format_result(value, location)
        if follows_empty and text[-1:] in ("", " "):  # an empty result leaves no double space, and no “a owl”
            addition = addition.lstrip(" ")
            text = text.rstrip(" ") if addition.startswith(tuple(",.;:!?")) else text
        if addition:
            text = _append_result(text, addition, value) if segment.expression or follows_empty else text + addition
        follows_empty = not addition
        if len(text) > MAX_RESULT_LENGTH:
            break
    return format_result(text.rstrip(" "), location)


def _append_result(text: str, addition: str, value: Any) -> str:
    """Return `text` + `addition`, correcting the article or the capital letter at the boundary."""
    if match := _TRAILING_ARTICLE.search(text, max(0, len(text) - 7)):
        article = _get_article(value if isinstance(value, NounPhrase) else addition)
        separator = text[match.end() :] if article else text[match.end() + 1 :]
        phrase = article + separator + addition
        return text[: match.start()] + (inflection.capitalize_sentence(phrase) if match[0][0] == "A" else phrase)
    starts_sentence = _SENTENCE_END.search(text, max(0, len(text) - 10))
    return text + (inflection.capitalize_sentence(addition) if starts_sentence else addition)


def format_result(value: Any, location: SourceLocation) -> str:
    """Return `value` as text. Raise InputError at `location` if it is not printable or is too long."""
    try:
        text = format_list(value) if isinstance(value, list) else format_scalar(value)
    except ExpressionError as error:
        raise create_input_error(error.message, location, error.hint, code="invalid-expression") from None
    if len(text) > MAX_RESULT_LENGTH:
        message = f"This result is longer than the limit of {MAX_RESULT_LENGTH:,} characters."
        raise create_input_error(message, location, code="limit-exceeded")
    return str(text)


def starts_with_expression(template: TextTemplate) -> bool:
    """Return whether `template` is a sentence whose first word comes from an expression."""
    segments = [segment for segment in template.segments if segment.expression or segment.text.strip("*_“")]
    return len(segments) > 1 and bool(segments[0].expression)
