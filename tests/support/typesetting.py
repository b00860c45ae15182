"""Typesets a test's Markdown or layout, and reads the PDF back through PDFium as words with their positions."""

import ctypes
import re
from functools import cached_property
from io import BytesIO
from itertools import groupby
from typing import NamedTuple

import pypdfium2 as pdfium
from pypdf import PdfReader

from printkit.config.pack import open_pack
from printkit.pipeline.documents import create_document
from printkit.pipeline.manuscripts import build_manuscript
from printkit.pipeline.options import parse_build_options

SENTENCES = (
    "The caravan leaves at dawn, when the salt is still cold enough to bear a wagon.",
    "Nobody who has crossed the flats twice will argue with the guide about it.",
    "It is uncharacteristically straightforward advice from a superstitious profession.",
    "Water is counted in skins, distance in days, and trouble in animals left behind.",
    "Experienced drivers communicate through extraordinarily complicated handshakes.",
)
_HYPHENS = "\x02\u00ad\ufffe"  # what PDFium gives for one that ends a line


def generate_prose(sentences, start=0):
    return " ".join(SENTENCES[(start + number) % len(SENTENCES)] for number in range(sentences))


class ExtractedWord(NamedTuple):
    """A word or a line. `y` is the baseline, from the top of the page."""

    text: str
    page: int
    left: float
    right: float
    y: float
    size: float
    font: str


class ExtractedPdf:
    def __init__(self, content, warnings=()):
        self.content = content
        self.warnings = [str(warning) for warning in warnings]
        self.document = pdfium.PdfDocument(content)

    @cached_property
    def pdf(self):
        return PdfReader(BytesIO(self.content))

    @cached_property
    def words(self):
        return [word for number in range(len(self.document)) for word in self._extract_page_words(number)]

    def _extract_page_words(self, number):
        page = self.document[number]
        text, height, words, is_inside_word = page.get_textpage(), page.get_height(), [], False
        x, y, name = ctypes.c_double(), ctypes.c_double(), ctypes.create_string_buffer(200)
        for index in range(text.count_chars()):
            character = chr(pdfium.raw.FPDFText_GetUnicode(text, index))
            if character in " \u00a0\r\n":
                is_inside_word = False
                continue
            character, right = "-" if character in _HYPHENS else character, text.get_charbox(index)[2]
            pdfium.raw.FPDFText_GetCharOrigin(text, index, x, y)
            if is_inside_word and abs(words[-1].y - height + y.value) < 0.3 * words[-1].size:
                words[-1] = words[-1]._replace(text=words[-1].text + character, right=right)
            else:
                pdfium.raw.FPDFText_GetFontInfo(text, index, name, len(name), None)
                size, font = pdfium.raw.FPDFText_GetFontSize(text, index), name.value.decode().split("+")[-1]
                words.append(
                    ExtractedWord(character, number + 1, x.value, right, round(height - y.value, 1), size, font)
                )
            is_inside_word = True
        return words

    @cached_property
    def lines(self):
        """The lines, without running heads and folios."""
        height = self.document[0].get_height()
        body = (word for word in self.words if 42 < word.y < height - 35)
        rows = (list(row) for _, row in groupby(body, lambda word: (word.page, word.y)))
        return [row[0]._replace(text=" ".join(word.text for word in row), right=row[-1].right) for row in rows]

    @cached_property
    def text(self):
        """The text, with hyphenated words joined."""
        return re.sub(r"(?<=\w)-\n", "", "\n".join(line.text for line in self.lines)).replace("\n", " ")

    def find_words(self, text):
        return [word for word in self.words if word.text.strip(".,") == text]

    def find_last_word(self, text):
        """Return the last occurrence of `text`, which is after the table of contents."""
        return self.find_words(text)[-1]

    def get_page_text(self, page):
        return " ".join(word.text for word in self.words if word.page == page)


def typeset_book(directory, markdown, options=None, **front) -> ExtractedPdf:
    """The text begins on page 2, after the title page."""
    settings = {"title": "Trial", "contents": "no"} | front
    lines = [f"{key}: {value}\n" for key, value in settings.items() if value is not None]
    (directory / "book.md").write_text(f"---\n{''.join(lines)}---\n{markdown}\n", "utf-8")
    result = build_manuscript(directory / "book.md", options or parse_build_options())
    return ExtractedPdf(result.files[0].content, result.diagnostics)


def typeset_sheet(directory, layout, options=None) -> ExtractedPdf:
    (directory / "pack.yaml").write_text("documents: {sheet: {}}", "utf-8")
    (directory / "sheet.yaml").write_text(layout, "utf-8")
    result = create_document(open_pack(directory), "sheet", options or parse_build_options())
    return ExtractedPdf(result.files[0].content, result.diagnostics)


def format_markdown_table(rows, header=("d6", "Result")):
    return "\n".join(f"| {' | '.join(map(str, row))} |" for row in [header, ["-"] * len(header), *rows]) + "\n\n"
