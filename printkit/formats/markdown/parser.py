"""Parses the body of one Markdown file, in its dialect, into blocks whose references are not yet resolved."""

from collections.abc import Sequence
from typing import NamedTuple

from printkit.core.content import Element, walk_elements
from printkit.core.diagnostics import DiagnosticCollector
from printkit.core.located import LocatedDict
from printkit.formats.markdown.dialects import translate_source
from printkit.formats.markdown.dialects.detection import Dialect
from printkit.formats.markdown.events import EventReader
from printkit.formats.markdown.html_tags import HtmlTagHandler
from printkit.formats.markdown.images import ImageResolver
from printkit.formats.markdown.project_files import ProjectFiles
from printkit.formats.markdown.source import MaskedSource
from printkit.formats.markdown.source_text import SourceText
from printkit.formats.markdown.stat_blocks import create_stat_blocks, split_labelled_lines
from printkit.formats.markdown.tree import TreeBuilder
lazy from printkit.formats.markdown.dialects.homebrewery_structure import apply_homebrewery_structure


class ParseOptions(NamedTuple):
    """How a file is parsed. In a pack's own prose (`is_pack_prose`), nothing is inferred from the text."""

    dialect: Dialect
    language: str = "en"
    has_expressions: bool = False
    is_pack_prose: bool = False


class ParsedFile(NamedTuple):
    """The `front_matter`, `blocks` and `footnotes` of one file."""

    front_matter: LocatedDict
    blocks: list[Element]
    footnotes: list[Element]


def parse_body(
    body: str,
    front_matter: LocatedDict,
    files: ProjectFiles | None,
    diagnostics: DiagnosticCollector,
    options: ParseOptions,
) -> ParsedFile:
    """Parse `body` with `options` and the images in `files`. A cover page adds to `front_matter`."""
    dialect, file = options.dialect, front_matter.location.file
    has_expressions = options.has_expressions and not dialect.is_homebrewery
    source = SourceText(body, file, diagnostics)
    translate_source(source, dialect, has_expressions=has_expressions)
    masked = MaskedSource(source.text, has_expressions=has_expressions)
    tree = TreeBuilder(file, diagnostics, masked, options.language)
    images = ImageResolver(tree, files, search_project=dialect.name == "obsidian")
    tags = HtmlTagHandler(tree, images, allow_colour=not options.is_pack_prose, is_homebrewery=dialect.is_homebrewery)
    EventReader(source, tree, images, tags, keeps_line_breaks=dialect.keeps_line_breaks).read_blocks(masked.text)
    blocks = tree.finish_document()
    if dialect.is_homebrewery:
        blocks = apply_homebrewery_structure(blocks, front_matter, dialect)
    blocks = _arrange_blocks(blocks, dialect)
    blocks = create_stat_blocks(blocks, detect_creatures=not options.is_pack_prose)
    for element in walk_elements(tree.footnotes):
        _reject_block_directives(element, diagnostics)
    return ParsedFile(front_matter, blocks, tree.footnotes)


def _reject_block_directives(element: Element, diagnostics: DiagnosticCollector) -> None:
    if any(child.kind in ("include", "cover") for child in element.children):
        element.children = [child for child in element.children if child.kind not in ("include", "cover")]
        message = "A footnote cannot include another file or a cover, so that is left out."
        diagnostics.add_warning(message, element.location, "Link to it instead.", code="unsupported-markup")


def _arrange_blocks(blocks: Sequence[Element], dialect: Dialect) -> list[Element]:
    """Put each caption above its table, and make a paragraph of each labelled line."""
    result: list[Element] = []
    for block in blocks:
        if block.kind == "column":
            block.children = _arrange_blocks(block.children, dialect)
        if block.options.get("style") == "table-caption" and _ends_with_uncaptioned_table(result):
            result.insert(-1, block)
        elif dialect.keeps_line_breaks and block.kind == "text":
            result += split_labelled_lines(block)
        elif not (block.kind == "break" and dialect.ignores_breaks):
            result.append(block)
    return result


def _ends_with_uncaptioned_table(blocks: Sequence[Element]) -> bool:
    has_caption = len(blocks) > 1 and blocks[-2].options.get("style") == "table-caption"
    return bool(blocks) and blocks[-1].kind == "table" and not has_caption
