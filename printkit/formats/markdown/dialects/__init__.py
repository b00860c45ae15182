"""Translates other tools' syntax into CommonMark, HTML and printkit's directives, before parsing.

Syntax that cannot be mistaken for anything else is translated in every dialect. Code is hidden meanwhile.
"""

from printkit.formats.markdown.dialects.detection import Dialect
from printkit.formats.markdown.source_text import SourceText, hide_code, hide_indented_code, reveal_text
lazy from printkit.formats.markdown.dialects.comments import remove_comments
lazy from printkit.formats.markdown.dialects.fences import translate_fences
lazy from printkit.formats.markdown.dialects.homebrewery import translate_homebrewery
lazy from printkit.formats.markdown.dialects.latex import translate_latex, translate_math
lazy from printkit.formats.markdown.dialects.obsidian import translate_obsidian
lazy from printkit.formats.markdown.dialects.pandoc import translate_inline_syntax, translate_tables
lazy from printkit.formats.markdown.dialects.site_generators import translate_admonitions, translate_site_syntax

# A translator runs, and compiles its patterns, only if the text contains one of its markers.
_ADMONITION_MARKERS = ("!!! ", "???", '=== "')
_COMMENT_MARKERS = ("%%", "<!--", "{/*", "{>>", "{::comment", "{%", "[comment]", "[//]")
_FENCE_MARKERS = ("```", "~~~")
_TABLE_MARKERS = ("- -", "-  ", "+-", "+=", "+:", "-+", ":+", "- +", "able: ", "\n: ")
_SITE_MARKERS = ("[TOC", "[toc", "[_TOC", "[_toc", "*[", "8<", "{%", "{{")
_OBSIDIAN_MARKERS = ("[[", "==", "^", ":: ")


def translate_source(source: SourceText, dialect: Dialect, *, has_expressions: bool) -> None:
    """Translate `source` from `dialect`. If it `has_expressions`, `{{ }}` is printkit's."""
    if source.contains_any(_ADMONITION_MARKERS):
        translate_admonitions(source)
    if source.contains_any(_COMMENT_MARKERS):
        remove_comments(source)
    if source.contains_any(_FENCE_MARKERS) and translate_fences(source, dialect):
        remove_comments(source)
    source.text = hide_code(source.text)
    if source.contains_any(_TABLE_MARKERS) or source.text.startswith(": "):
        translate_tables(source)
    if dialect.name == "pandoc":
        translate_latex(source)
    source.text = hide_indented_code(source.text)
    _translate_inline_markup(source, dialect, has_expressions)
    source.text = reveal_text(source.text)


def _translate_inline_markup(source: SourceText, dialect: Dialect, has_expressions: bool) -> None:
    if dialect.name in ("pandoc", "obsidian") and "$" in source.text:
        translate_math(source)
    if dialect.name == "pandoc":
        translate_inline_syntax(source)
    if dialect.is_homebrewery:
        translate_homebrewery(source, dialect)
    elif dialect.name == "docusaurus" or source.contains_any(_SITE_MARKERS):
        translate_site_syntax(source, dialect, has_expressions=has_expressions)
    if source.contains_any(_OBSIDIAN_MARKERS):
        translate_obsidian(source, dialect)
