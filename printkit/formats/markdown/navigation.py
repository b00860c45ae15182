"""Reads the order of a site's pages: the links of a SUMMARY.md, or the `nav` of an mkdocs.yml."""

import re
from collections.abc import Iterator
from pathlib import Path, PurePosixPath
from typing import Any, NamedTuple
from urllib.parse import unquote

from printkit.core.diagnostics import DiagnosticCollector
from printkit.core.located import LocatedString
from printkit.formats.markdown.dialects.comments import remove_comments
from printkit.formats.markdown.project_files import MANUSCRIPT_SUFFIXES
from printkit.formats.markdown.source_text import SourceText
from printkit.formats.text import read_text
from printkit.formats.yaml_file import parse_yaml

_SUMMARY_LINK = r"(?m)^(?P<indent>[ \t]*)(?:[-*+] +|\d+\. +)?\[(?P<title>.*)\]\(<?(?P<name>[^<>\n]+?)>?\) *$"
# The other keys are not parsed, since they may have tags such as !ENV.
_MKDOCS_ENTRY = r"(?m)^(?:nav|docs_dir) *:.*+(?:\n(?:[ \t#\]-].*+)?$)*+"
# A rest entry, a tag or a directory stands for pages that only a plug-in can list.
_PLUGIN_PATTERN = r"""(?m)^[ -]*+(?:\.\.\.|[^:\n]*+: ++['"]?(?:!|\w[\w/-]*/['"]? *$))"""


class NavigationEntry(NamedTuple):
    """The page in the file `name`, with its `title` if it has one, under `depth` other pages."""

    name: LocatedString
    title: str
    depth: int


def read_summary(path: Path) -> list[NavigationEntry]:
    """Return the pages that the file at `path` links to, each on a line of its own."""
    source = SourceText(read_text(path), str(path), DiagnosticCollector())
    remove_comments(source)
    entries = []
    indents: list[int] = []
    for link in re.finditer(_SUMMARY_LINK, source.text):
        name, indent = unquote(link["name"].partition("#")[0]), len(link["indent"].expandtabs(4))
        indents = [*(outer for outer in indents if outer < indent), indent]
        if name and "://" not in name:
            located_name = LocatedString(name, source.locate_offset(link.start()))
            entries.append(NavigationEntry(located_name, link["title"], len(indents) - 1))
    return entries


def read_mkdocs_navigation(path: Path) -> tuple[Path, list[NavigationEntry]]:
    """Return the directory of the pages that the mkdocs.yml at `path` describes, and those that its `nav` lists."""
    text, settings = read_text(path), {}
    for match in re.finditer(_MKDOCS_ENTRY, text):
        if not re.search(_PLUGIN_PATTERN, match[0]):
            entry = parse_yaml("\n" * text.count("\n", 0, match.start()) + match[0], str(path))
            settings.update(entry if isinstance(entry, dict) else {})
    return path.parent / str(settings.get("docs_dir") or "docs"), list(_iter_pages(settings.get("nav"), "", 0))


def _iter_pages(node: Any, title: str, depth: int) -> Iterator[NavigationEntry]:
    """A section has no page of its own, unless it starts with an index: the other pages are then under that."""
    if isinstance(node, dict):
        for key, child in node.items():
            yield from _iter_pages(child, key, depth)
    elif isinstance(node, list) and node:
        first, *others = node
        has_index = bool(title) and isinstance(first, str) and PurePosixPath(first).stem.lower() in ("index", "readme")
        yield from _iter_pages(first, title if has_index else "", depth)
        for child in others:
            yield from _iter_pages(child, "", depth + 1 if has_index else depth)
    elif isinstance(node, LocatedString) and "://" not in node and node.lower().endswith(MANUSCRIPT_SUFFIXES):
        yield NavigationEntry(node, title, depth)
