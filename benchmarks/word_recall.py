"""Measures how many of a manuscript's printable words come back from its PDF, and lists any markup that printed.

Usage: python benchmarks/word_recall.py FILE.md ...

Pandoc, an independent parser, supplies the printable words. Poppler extracts the PDF's text.
"""

import re
import subprocess
import sys
import unicodedata
from collections import Counter
from pathlib import Path

import printkit

PANDOC_FORMAT = "markdown-tex_math_dollars-citations-fancy_lists-blank_before_header+lists_without_preceding_blankline"
# What Pandoc takes for text, but its own tool does not print: Homebrewery's and kramdown's attributes and furniture.
NON_PRINTING = re.compile(
    r"\A```css.*?```|\{\{(?:pageNumber|footnote)[^{}]*\}\}|(?<!`)\{\{(?:\"[^\"]*\"|[^\s{}])+|\{:?[^{}\n]*:[^{}\n]*\}"
    r"|^- TOC$|^\\(?:page|column)$",
    re.DOTALL | re.MULTILINE,
)
MARKUP = re.compile(r"\{\{|\}\}|\[\[|\]\]|%%|:::|\*\*|\\[a-zA-Z]+|</?[a-z]+[^<>]*>|\{[:.#]|\]\(|-{3,}|\|")


def count_words(text: str) -> Counter[str]:
    """Count the runs of letters or digits in `text`, ignoring case."""
    return Counter(re.findall(r"[^\W_]+", unicodedata.normalize("NFKC", text).casefold()))


def run_tool(*command: str, stdin: bytes) -> str:
    """Return the output of `command`, given `stdin`."""
    return subprocess.run(command, input=stdin, capture_output=True, check=True).stdout.decode()


def measure_recall(path: Path) -> None:
    """Print the recall of the manuscript at `path`, its missing words, and the markup in its PDF."""
    source = NON_PRINTING.sub(" ", path.read_text("utf-8"))
    html = run_tool("pandoc", "-f", PANDOC_FORMAT, "-t", "html", "--wrap=none", stdin=source.encode())
    expected = count_words(re.sub(r"<[^<>]*>|&\w+;", " ", html))
    text = run_tool("pdftotext", "-raw", "-", "-", stdin=printkit.build_book(path).files[0].content)
    # A hyphen at the end of a line either divides a word or belongs to a compound.
    actual = count_words(re.sub(r"[-\xad]\n", "", text)) | count_words(text)
    missing = expected - actual
    print(f"{path.name}: {expected.total():,} words, {1 - missing.total() / expected.total():.2%} come back")
    print(f"  missing: {dict(missing.most_common(30))}\n  markup: {dict(Counter(MARKUP.findall(text)))}")


if __name__ == "__main__":
    for argument in sys.argv[1:]:
        measure_recall(Path(argument))
