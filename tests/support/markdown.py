"""Parses a test's Markdown, and summarizes the resulting blocks."""

from printkit.core.content import get_plain_text, walk_elements
from printkit.core.diagnostics import DiagnosticCollector
from printkit.formats.markdown import parse_markdown


def parse_blocks(text, *expected, expressions=False, dialect=None):
    """Return the blocks of `text`, which must give exactly the `expected` warnings and errors."""
    diagnostics = DiagnosticCollector()
    text = f"---\ndialect: {dialect}\n---\n{text}" if dialect else text
    blocks = parse_markdown(text, "rules.md", diagnostics, expressions=expressions).blocks
    assert_diagnostics(diagnostics, [(line + (3 if dialect else 0), fragment) for line, fragment in expected])
    return blocks


def assert_diagnostics(collector, expected):
    """Each of `expected` is a line number, and a code or a fragment of the message. Notes are ignored."""
    actual = [diagnostic for diagnostic in collector.diagnostics if diagnostic.severity != "note"]
    assert len(actual) == len(expected), actual
    for diagnostic, (line, fragment) in zip(actual, expected, strict=True):
        assert diagnostic.location.line == line and fragment in f"{diagnostic} {diagnostic.code}", diagnostic


def summarize_blocks(blocks):
    """A paragraph becomes its text, and any other block a dict from its kind to its text or its children."""
    return [
        get_plain_text(block.spans)
        if block.kind == "text"
        else {block.kind: get_plain_text(block.spans) or summarize_blocks(block.children)}
        for block in blocks
    ]


def list_cells(table):
    return [summarize_blocks(row.children) for row in table.children]


def list_role_spans(blocks, *roles):
    return [(span.text, span.target) for block in walk_elements(blocks) for span in block.spans if span.role in roles]


def list_styled_spans(block):
    return [(span.text, *span.styles) for span in block.spans if span.styles]


def get_all_text(blocks):
    return " ".join(get_plain_text(block.spans) for block in walk_elements(blocks) if block.spans)
