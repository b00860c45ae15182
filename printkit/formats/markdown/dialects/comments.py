"""Removes comments, in the syntax of every dialect, so that no private note is printed."""

import re
from collections.abc import Iterator

from printkit.formats.markdown.source_text import SourceText, TextEdit, hide_code

_EMPTY_HTML_COMMENT = "<!-- -->"  # still separates the blocks around it
_MAX_PASSES = 4
_OPENER = re.compile(
    r"(?P<obsidian>%%)|(?P<html><!--(?! -->))|(?P<mdx>\{/\*)|(?P<critic>\{>>)|(?P<kramdown>\{::comment\})"
    r"|(?P<liquid>\{%-? *comment *-?%\})|(?P<label>\[(?<![^\n]\[)(?://|comment)\]: *(?:#|<>))"
)
_CLOSERS = frozendict(
    obsidian=re.compile("%%"),
    html=re.compile("-->"),
    mdx=re.compile(r"\*/\}"),
    critic=re.compile(r"<<\}"),
    kramdown=re.compile(r"\{:/(?:comment)?\}"),
    liquid=re.compile(r"\{%-? *endcomment *-?%\}"),
    label=re.compile(r"(?=\n)|\Z"),
)
_LINE_PREFIX = re.compile(r"(?:\A|\n)([ \t>]*)\Z")
_LINE_REST = re.compile(r"[ \t]*+(?:\n|\Z)")
_MAX_PREFIX_LENGTH = 80


def remove_comments(source: SourceText) -> None:
    """Remove every comment of `source` that is not in code."""
    # A backtick inside a comment changes what counts as code, so the text is searched again after each removal.
    for pass_number in range(1, _MAX_PASSES + 1):
        if not _OPENER.search(source.text):
            return
        searched_text = hide_code(source.text) if pass_number < _MAX_PASSES else source.text
        if not (edits := list(_find_comments(source, searched_text))):
            return
        source.apply_edits(edits)


def _find_comments(source: SourceText, searched_text: str) -> Iterator[TextEdit]:
    """A comment opens only outside code, which `searched_text` hides, but can close anywhere."""
    text, position = source.text, 0
    while opener := _OPENER.search(searched_text, position):
        start, syntax = opener.start(), str(opener.lastgroup)
        closer = _CLOSERS[syntax].search(text, start + 2 if syntax == "html" else opener.end())
        if not closer and syntax == "obsidian" and text[start - 1 : start].isalnum():  # as in 100%%
            position = opener.end()
            continue
        if not closer:
            message = "This comment is never closed, so the rest of the file is left out."
            hint = "Close it, or put a backslash before it to print it."
            source.diagnostics.add_warning(message, source.locate_offset(start), hint, code="unclosed-block")
        elif syntax == "obsidian":
            message = "Comments between %% and %% are left out."
            source.diagnostics.add_note(message, source.locate_line(0)._replace(line=0), code="comments-removed")
        edit = _create_removal(text, max(position, start - _MAX_PREFIX_LENGTH), start, closer, syntax)
        yield edit
        position = edit.end


def _create_removal(text: str, search_start: int, start: int, closer: re.Match[str] | None, syntax: str) -> TextEdit:
    """A comment on lines of its own takes them with it, so that a table or a paragraph continues past it."""
    end = closer.end() if closer else len(text)
    prefix, rest = _LINE_PREFIX.search(text, max(0, search_start - 1), start), _LINE_REST.match(text, end)
    if not (prefix and rest):
        return TextEdit(start, end, "")
    if syntax == "html":
        return TextEdit(start, end, _EMPTY_HTML_COMMENT)
    return TextEdit(prefix.start(1), rest.end(), "")
