"""The syntax of MkDocs, Docusaurus, Jekyll and mdBook."""

import re
from textwrap import dedent

from printkit.formats.markdown.dialects.detection import Dialect
from printkit.formats.markdown.source_text import SourceText, hide_code, reveal_text

_MAX_ADMONITION_DEPTH = 8
_ADMONITION = re.compile(
    r"^(?P<indent> *+)(?:(?:!!!|\?\?\?\+?) ++(?P<type>[a-z][\w-]*+)(?: ++[a-z][\w-]*+)*+|===[+!]?(?= +\"))"
    r" *+(?:\"(?P<title>.*)\")? *+$(?P<body>(?:(?:\n[ \t]*+(?=\n))*+\n(?P=indent)(?: {4}|\t).*+)*+)",
    re.MULTILINE,
)
_CONTENTS_MARKER = re.compile(r"^\[(?:TOC|\[_?(?:TOC|toc)_?\])\] *$", re.MULTILINE)
_ABBREVIATION = re.compile(r"^\*\[[^\]\n]{1,100}+\]:.*\n?", re.MULTILINE)
_SNIPPET = re.compile(r"^( *)-+8<-+ +\"([^\"\n]++)\" *$", re.MULTILINE)
_MDBOOK_INCLUDE = re.compile(r"^( *)\{\{ *#include +([^{}\n]+?) *\}\} *$", re.MULTILINE)
_LIQUID_INCLUDE = re.compile(r"^( *)\{%-? *include_relative +([^\s%]++) *-?%\} *$", re.MULTILINE)
_LIQUID_LINK = re.compile(r"\{%-? *link +([^\s%]++) *-?%\}")
_LIQUID_BASE_URL = re.compile(r"\{\{ *site\.(?:base)?url *\}\}")
_LIQUID_URL_FILTER = re.compile(r"""\{\{ *['"]([^'"\n]*+)['"] *\| *(?:relative|absolute)_url *\}\}""")
_LIQUID_MARKUP = re.compile(r"\{%-? *(?P<tag>[a-z]\w*+)[^%\n]{0,500}+%\}|\{\{ *(?:site|page)\.[^{}\n]{1,200}+\}\}")
_MDX_STATEMENT = re.compile(
    r"""^(?:import [^\n]{0,200}?['"];? *|export (?:const|default|function) .*(?:\n.+)*+)$""", re.M
)
_JSX_TAG = re.compile(r"^[ \t]*+<(?P<end>/?)(?P<name>[A-Z][a-z]\w*+)(?P<props>(?:[^<>]|=>){0,1000}+)>", re.MULTILINE)
_JSX_LABEL = re.compile(r"""\b(?:label|title)=["']([^"'\n]*)""")


def translate_admonitions(source: SourceText) -> None:
    """Turn each MkDocs admonition and content tab of `source` into a sidebar."""
    for _ in range(_MAX_ADMONITION_DEPTH):  # each pass removes one level of indentation
        if not _ADMONITION.search(hidden_text := hide_code(source.text)):
            return
        source.text = hidden_text
        source.replace_matches(_ADMONITION, _convert_admonition)
        source.text = reveal_text(source.text)


def _convert_admonition(match: re.Match[str]) -> str:
    if not match["body"] and match["title"] is None:  # an exclamation, such as “!!! run”
        return match[0]
    title = match["type"].capitalize() if match["title"] is None else match["title"]
    lines = f"::: sidebar {title}{dedent(match['body'])}\n:::".split("\n")
    return "\n".join(match["indent"] + line for line in lines)


def translate_site_syntax(source: SourceText, dialect: Dialect, *, has_expressions: bool) -> None:
    """Translate the includes and templates in `source`, in `dialect`. If it `has_expressions`, `{{ }}` is skipped."""
    source.replace_matches(_CONTENTS_MARKER, "::: contents", "[")
    source.replace_matches(_ABBREVIATION, "", "*[")
    source.replace_matches(_SNIPPET, r"\1::: include \2", "8<")
    source.replace_matches(_LIQUID_INCLUDE, r"\1::: include \2", "{%")
    source.replace_matches(_LIQUID_LINK, r"\1", "{%")
    if not has_expressions:
        source.replace_matches(_MDBOOK_INCLUDE, r"\1::: include \2", "#include")
        source.replace_matches(_LIQUID_BASE_URL, "", "{{")
        source.replace_matches(_LIQUID_URL_FILTER, r"\1", "_url")
        source.replace_matches(_LIQUID_MARKUP, lambda match: _remove_liquid(match, source), "{")
    if dialect.name == "docusaurus":
        source.replace_matches(_MDX_STATEMENT, "")
        source.replace_matches(_JSX_TAG, lambda match: _convert_jsx_tag(match, source), "<")


def _remove_liquid(match: re.Match[str], source: SourceText) -> str:
    if match["tag"] not in ("raw", "endraw"):
        source.warn_unsupported(match.start(), f"The template tag “{match[0][:60]}” is left out.")
    return ""


def _convert_jsx_tag(match: re.Match[str], source: SourceText) -> str:
    if match["name"] in ("TabItem", "Admonition"):
        label = _JSX_LABEL.search(match["props"])
        return ":::\n" if match["end"] else f"::: sidebar {label[1] if label else ''}\n"
    if not match["end"] and match["name"] != "Tabs":
        source.warn_unsupported(match.start(), f"The component <{match['name']}> is left out. Its text is printed.")
    return ""
