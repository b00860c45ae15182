"""Applies the CSS cascade, so that each element's attributes hold its own property values."""

import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from functools import partial
from typing import Any, NamedTuple

lazy import cssselect2
lazy import tinycss2

from printkit.formats.svg.elements import SvgElement
from printkit.formats.svg.model import MAX_BYTES, SvgError

type StyleSheetReader = Callable[[str], bytes]

MAX_STYLE_COST = 5_000_000  # selectors tested and properties set
_MAX_NESTING = 5  # of @media, @import and var()
_MAX_COMBINATORS = 8  # matching backtracks over each one
_MATCHING_MEDIA = re.compile(r"(?:only )?(?:all|screen|print)?(?: and )?(?:\(prefers-color-scheme: ?light\))?")
_VARIABLE = re.compile(r"var\(\s*(--[\w-]+)\s*(?:,((?:[^()]|\([^()]*\))*))?\)")
_FONT_SHORTHAND = re.compile(r"(.*?)(?<!\S)([\d.]+(?:[a-z]+|%))(?:\s*/\s*\S+)?\s+(.+)", re.DOTALL)
_PROPERTY_NAME = re.compile(r"--[\w-]+|[a-z][a-z0-9-]*")
_NOT_PROPERTIES = frozenset(("href", "id", "class", "style", "xmlns"))


class _Declaration(NamedTuple):
    name: str
    value: str
    is_important: bool


def apply_styles(root: SvgElement, read_style_sheet: StyleSheetReader) -> None:
    """Fold style sheets and style attributes into the attributes under `root`. `read_style_sheet` loads an @import."""
    elements = root.list_subtree()
    try:
        declarations_by_element = _match_style_sheets(root, read_style_sheet)
        inline_styles: dict[str, list[_Declaration]] = {}
        for element in elements:
            declarations = declarations_by_element.get(element, [])
            if style := element.attrib.pop("style", ""):
                if style not in inline_styles:
                    inline_styles[style] = _parse_declarations(style)
                declarations += inline_styles[style]
            for name, value, _ in sorted(declarations, key=lambda declaration: declaration.is_important):
                element.set(name, value)
    except RecursionError as error:
        raise SvgError(root.line, "its CSS is nested too deeply", "limit-exceeded") from error
    _resolve_variables(elements)


def _match_style_sheets(root: SvgElement, read_style_sheet: StyleSheetReader) -> dict[SvgElement, list[_Declaration]]:
    css = "\n".join("".join(style.itertext()) for style in root.iter("style"))
    if not css.strip():
        return {}
    matcher, cost = cssselect2.Matcher(), 0

    def add_cost(amount: int) -> None:
        nonlocal cost
        cost += amount
        if cost > MAX_STYLE_COST:
            raise SvgError(root.line, f"its style sheet takes over {MAX_STYLE_COST:,} steps to apply", "limit-exceeded")

    def meter_test(test: Callable[[Any], bool]) -> Callable[[Any], bool]:
        def run_test(element: Any) -> bool:
            add_cost(1)
            return test(element)

        return run_test

    for rule in _iter_style_rules(tinycss2.parse_stylesheet(css, skip_comments=True), read_style_sheet, 0):
        declarations = _parse_declarations(rule.content)
        for selector in _compile_selectors(rule.prelude):
            selector.test = meter_test(selector.test)
            matcher.add_selector(selector, declarations)
    matched = {}
    for wrapper in cssselect2.ElementWrapper.from_xml_root(root).iter_subtree():
        rules = [declarations for _, _, pseudo_element, declarations in matcher.match(wrapper) if not pseudo_element]
        add_cost(sum(map(len, rules)))
        matched[wrapper.etree_element] = [declaration for declarations in rules for declaration in declarations]
    return matched


def _compile_selectors(prelude: list[Any]) -> list[Any]:
    """A browser ignores a rule whose selector is invalid."""
    if any(len(selector.split()) > 2 * _MAX_COMBINATORS for selector in tinycss2.serialize(prelude).split(",")):
        raise SvgError(1, f"a CSS selector has more than {2 * _MAX_COMBINATORS} parts", "limit-exceeded")
    with suppress(cssselect2.SelectorError):
        return list(cssselect2.compile_selector_list(prelude))
    return []


def _iter_style_rules(rules: Iterable[Any], read_style_sheet: StyleSheetReader, depth: int) -> Iterator[Any]:
    if depth > _MAX_NESTING:
        raise SvgError(1, f"its CSS nests @media or @import over {_MAX_NESTING} deep", "limit-exceeded")
    for rule in rules:
        if rule.type == "qualified-rule":
            yield rule
        elif rule.type == "at-rule" and rule.lower_at_keyword == "import":
            target = tinycss2.serialize(rule.prelude).strip().removeprefix("url(").strip("'\" )")
            imported_rules, _ = tinycss2.parse_stylesheet_bytes(read_style_sheet(target), skip_comments=True)
            yield from _iter_style_rules(imported_rules, read_style_sheet, depth + 1)
        elif rule.type == "at-rule" and rule.content and _is_active_block(rule):
            yield from _iter_style_rules(tinycss2.parse_rule_list(rule.content), read_style_sheet, depth + 1)


def _is_active_block(rule: Any) -> bool:
    queries = tinycss2.serialize(rule.prelude).lower().split(",")
    if rule.lower_at_keyword == "media":
        return any(_MATCHING_MEDIA.fullmatch(" ".join(query.split())) for query in queries)
    return bool(rule.lower_at_keyword == "layer")


def _parse_declarations(css: str | list[Any]) -> list[_Declaration]:
    declarations = []
    for node in tinycss2.parse_blocks_contents(css, skip_comments=True):
        if node.type != "declaration":
            continue
        name = node.name if node.name.startswith("--") else node.lower_name.replace("-webkit-mask", "mask")
        value = tinycss2.serialize([token for token in node.value if token.type != "comment"]).strip()
        if _PROPERTY_NAME.fullmatch(name) and name not in _NOT_PROPERTIES:
            declarations += [_Declaration(*pair, node.important) for pair in _expand_shorthand(name, value).items()]
    return declarations


def _expand_shorthand(name: str, value: str) -> dict[str, str]:
    if name == "marker":
        return dict.fromkeys(("marker-start", "marker-mid", "marker-end"), value)
    if name == "d":  # the property wraps its path data in path("…")
        return {name: value.removeprefix("path(").strip("'\" )")}
    if name == "font" and (match := _FONT_SHORTHAND.match(value[:1000])):
        keywords, size, family = match.groups()
        weights = [word for word in keywords.split() if word.startswith("bold") or word.isdecimal()]
        style = "italic" if "italic" in keywords or "oblique" in keywords else "normal"
        return {"font-size": size, "font-family": family, "font-style": style, "font-weight": [*weights, "normal"][0]}
    return {name: value}


def _resolve_variables(elements: list[SvgElement]) -> None:
    """Replace var() in document order, so that an ancestor's custom properties are already resolved."""
    expanded_length = 0

    def get_variable(element: SvgElement, match: re.Match[str]) -> str:
        nonlocal expanded_length
        value = element.get_inherited(match[1], (match[2] or "inherit").strip())
        expanded_length += len(value)
        if expanded_length > MAX_BYTES:
            raise SvgError(element.line, f"its CSS variables expand beyond {MAX_BYTES // 10**6} MB", "limit-exceeded")
        return value

    for element in elements:
        for name, value in element.items():
            for _ in range(_MAX_NESTING if "var(" in value else 0):
                value = _VARIABLE.sub(partial(get_variable, element), value)
                element.set(name, value)
