"""Builds a few layout elements into a PDF, and reads it back with pdfium."""

import textwrap

import numpy as np
import pypdfium2 as pdfium
import pytest

from printkit.config.pack import open_pack
from printkit.core.diagnostics import InputError
from printkit.pipeline.documents import create_document
from printkit.pipeline.options import parse_build_options

FIRST_LINE = 3  # of the elements, in the layout file


def build_elements(directory, elements, edition="home", section="", document=""):
    (directory / "layouts").mkdir(exist_ok=True)
    (directory / "pack.yaml").write_text("documents: {sheet: }\n")
    body = textwrap.indent(textwrap.dedent(elements).strip("\n"), "      ")
    layout = f"document:\n  - chapter:\n{body}\n    {section}\n{document}\n"
    (directory / "layouts" / "sheet.yaml").write_text(layout, encoding="utf-8")
    return pdfium.PdfDocument(
        create_document(open_pack(directory), "sheet", parse_build_options(paper="a4", edition=edition))
        .files[0]
        .content
    )


def get_build_error(directory, elements, **options):
    with pytest.raises(InputError) as caught:
        build_elements(directory, elements, **options)
    return str(caught.value)


def extract_text(pdf):
    return " ".join(word for page in pdf for word in page.get_textpage().get_text_range().split())


def find_text_center(page, text):
    """The centre of the first such text, in points from the top left corner."""
    characters = page.get_textpage()
    start, count = characters.search(text, match_case=True, match_whole_word=True).get_next()
    boxes = np.array([characters.get_charbox(index) for index in range(start, start + count)])
    left, bottom, right, top = *boxes.min(0)[:2], *boxes.max(0)[2:]
    return (left + right) / 2, page.get_height() - (bottom + top) / 2


def render_grayscale(page, scale):
    return np.array(page.render(scale=scale).to_pil().convert("L"))


def find_run_centers(flags):
    """The middle of each run of true values."""
    changes = np.flatnonzero(np.diff(np.concatenate([[0], flags.astype(int), [0]])))
    return (changes[::2] + changes[1::2]) / 2
