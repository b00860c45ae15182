"""Compares the fraction of loose lines with Typst's, on the same paragraphs, font and measure.

Usage: python benchmarks/loose_lines.py [FILE.md ...]   (needs `typst` on the PATH; default: the bundled game's prose)
"""

import ctypes
import json
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from itertools import accumulate
from pathlib import Path
from statistics import median
from typing import NamedTuple

import pypdfium2 as pdfium

from printkit.config.pack import DEFAULT_PACK, open_pack
from printkit.core.content import get_plain_text
from printkit.core.diagnostics import DiagnosticCollector
from printkit.core.units import MM
from printkit.formats.markdown import read_markdown
from printkit.pipeline.documents import create_document
from printkit.pipeline.options import parse_build_options
from printkit.runtime.files import BUNDLED_DIRECTORY

SIZE = 10.5
LINE_WIDTHS = (58, 85, 120)  # mm: two columns on A5, two on A4, one on A5
MARGIN = 10  # mm
LOOSE_SPACE = 0.4  # ems between words: twice the font's own space
MIN_PARAGRAPH_WORDS = 25  # words in a paragraph


class Line(NamedTuple):
    letters: int
    space: float  # the median, in ems
    right: float  # where its last letter begins
    hyphenated: bool


def read_paragraphs(files: list[Path]) -> list[str]:
    blocks = [
        block for file in files for block in read_markdown(file, DiagnosticCollector()).blocks if block.kind == "text"
    ]
    texts = [" ".join(get_plain_text(block.spans).split()) for block in blocks]
    plain = (text for text in texts if max(text, default="") < "\u2100" and not set(text) & set("{*_"))
    return list(dict.fromkeys(text for text in plain if len(text.split()) >= MIN_PARAGRAPH_WORDS))


def typeset_with_printkit(paragraphs: list[str], measure: int, directory: Path) -> bytes:
    layout = {
        "page-size": f"{measure + 2 * MARGIN}x297mm",
        "margin": f"{MARGIN}mm",
        "size": SIZE,
        "figures": "plain",
        "document": [{"chapter": paragraphs, "style": "prose", "indent": 0}],
    }
    (directory / "text.yaml").write_text(json.dumps(layout, ensure_ascii=False), "utf-8")
    (directory / "pack.yaml").write_text("documents: {text: {}}", "utf-8")
    return create_document(open_pack(directory), "text", parse_build_options(paper="a4")).files[0].content


def typeset_with_typst(paragraphs: list[str], measure: int, directory: Path) -> bytes:
    source = [
        f"#set page(width: {measure + 2 * MARGIN}mm, height: 297mm, margin: {MARGIN}mm)",
        f'#set text(font: "EB Garamond", size: {SIZE}pt, lang: "en", hyphenate: true)',
        '#set par(justify: true, linebreaks: "optimized")',
        *(f"#par({json.dumps(text, ensure_ascii=False)})" for text in paragraphs),
    ]
    (directory / "text.typ").write_text("\n".join(source), "utf-8")
    fonts = ["--ignore-system-fonts", "--font-path", str(BUNDLED_DIRECTORY / "fonts" / "eb-garamond")]
    subprocess.run(["typst", "compile", *fonts, str(directory / "text.typ")], check=True)
    return (directory / "text.pdf").read_bytes()


def extract_lines(pdf: bytes) -> Iterator[Line]:
    """Measured from where PDFium finds each character, in the same way for both programs."""
    x, y = ctypes.c_double(), ctypes.c_double()
    for page in pdfium.PdfDocument(pdf):
        text = page.get_textpage()
        rows: dict[int, list[tuple[str, float]]] = {}
        for index in range(text.count_chars()):
            if not pdfium.raw.FPDFText_IsGenerated(text, index):
                pdfium.raw.FPDFText_GetCharOrigin(text, index, x, y)
                rows.setdefault(round(y.value), []).append((chr(pdfium.raw.FPDFText_GetUnicode(text, index)), x.value))
        for row in rows.values():
            spaces = [row[index + 1][1] - left for index, (character, left) in enumerate(row[:-1]) if character == " "]
            letters = sum(character.isalnum() for character, _ in row)
            yield Line(letters, median(spaces or [0]) / SIZE, row[-1][1], row[-1][0] in "-\u00ad\x02\ufffe")


def format_fractions(pdf: bytes, paragraphs: list[str], measure: int) -> str:
    """Count lines that do not end a paragraph. One short of the margin is loose."""
    ends = set(accumulate(sum(map(str.isalnum, text)) for text in paragraphs))
    lines = list(extract_lines(pdf))
    counts = list(accumulate(line.letters for line in lines))
    if not ends <= set(counts):
        raise SystemExit("The PDF's lines do not add up to the paragraphs.")
    full_lines = [line for line, count in zip(lines, counts, strict=True) if count not in ends]
    loose = sum(line.space > LOOSE_SPACE or line.right < (MARGIN + measure) * MM - 1.5 * SIZE for line in full_lines)
    hyphenated = sum(line.hyphenated for line in full_lines)
    return f"{loose / len(full_lines):.1%} loose, {hyphenated / len(full_lines):.0%} hyphenated"


def main() -> None:
    paragraphs = read_paragraphs([Path(name) for name in sys.argv[1:]] or sorted(DEFAULT_PACK.glob("prose/*.md")))
    print(f"{len(paragraphs)} paragraphs, {sum(len(text.split()) for text in paragraphs):,} words\n")
    print("| Measure | printkit | Typst |\n|---|---|---|")
    with tempfile.TemporaryDirectory() as directory:
        for measure in LINE_WIDTHS:
            pdfs = (
                typeset(paragraphs, measure, Path(directory)) for typeset in (typeset_with_printkit, typeset_with_typst)
            )
            print(f"| {measure} mm |", *(f"{format_fractions(pdf, paragraphs, measure)} |" for pdf in pdfs))


if __name__ == "__main__":
    main()
