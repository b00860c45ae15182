"""Fenced blocks that are not code: stat blocks, admonitions, raw LaTeX or HTML, style sheets and plug-in queries."""

import re

from printkit.formats.markdown.dialects.detection import Dialect
from printkit.formats.markdown.source_text import CodeRange, SourceText, TextEdit, find_code_ranges
lazy from printkit.formats.markdown.dialects.latex import convert_raw_latex
lazy from printkit.formats.markdown.dialects.statblock_fence import convert_statblock

_PLUGIN_LANGUAGES = (
    *("dataview", "dataviewjs", "query", "tasks", "base", "leaflet", "button", "meta-bind", "encounter"),
    *("encounter-table", "mermaid", "chart", "timeline"),
)
_ADMONITION_OPTIONS = re.compile(r"(?:(?:title|collapse|icon|color):.*\n?)*")
_ADMONITION_TITLE = re.compile(r"^title:(.*)", re.MULTILINE)


def translate_fences(source: SourceText, dialect: Dialect) -> bool:
    """Translate the special fenced blocks of `source` in `dialect`. Return whether there were any."""
    edits = []
    for fence in find_code_ranges(source.text):
        if fence.info is not None and (replacement := _convert_fence(fence, source, dialect)) is not None:
            prefix = source.text[source.text.rfind("\n", 0, fence.start) + 1 : fence.start]
            continuation = "\n" + re.sub(r"[^>\t]", " ", prefix)  # keeps the lines inside a list item or a callout
            edits.append(TextEdit(fence.start, fence.end, f"\n{replacement}\n".replace("\n", continuation)))
    source.apply_edits(edits)
    return bool(edits)


def _convert_fence(fence: CodeRange, source: SourceText, dialect: Dialect) -> str | None:
    """Return None for ordinary code."""
    language = (fence.info or "").strip().lower()
    if language == "statblock":
        return convert_statblock(fence, source)
    if language in ("{=latex}", "{=tex}"):
        return convert_raw_latex("\n" + fence.content, source, fence.start)
    if language == "{=html}":
        return fence.content
    if language.startswith("ad-"):
        return _convert_admonition(language.removeprefix("ad-"), fence.content)
    if language in _PLUGIN_LANGUAGES or language.startswith("{="):
        message = f"A “{language}” block needs its own program, so it is left out."
        source.warn_unsupported(fence.start, message, "Paste its result instead, as text or as an image.")
        return ""
    if dialect.is_homebrewery and language == "css" and not source.text[: fence.start].strip():
        return "<style></style>"  # removed, and reported, with the other style sheets
    if dialect.name == "homebrewery-legacy" and not language and not fence.content.strip():
        return "\\column"
    return None


def _convert_admonition(name: str, content: str) -> str:
    options = _ADMONITION_OPTIONS.match(content)
    header = options[0] if options else ""
    title = _ADMONITION_TITLE.search(header)
    return f"::: sidebar {title[1].strip() if title else name.capitalize()}\n{content.removeprefix(header)}\n:::"
