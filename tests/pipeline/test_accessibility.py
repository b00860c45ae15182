"""The tagged editions meet PDF/UA-1."""

import shutil
import subprocess
from io import BytesIO
from itertools import pairwise

import pytest
from pypdf import PdfReader

from printkit import build_book

MANUSCRIPT = """---
title: Fog & <Harbour>
author: Ann
---
## Arrival

The tide[^1] is [late](https://example.org).[^2]

[^1]: Twice a day.
[^2]: As usual.

##### Ships

| Ship | Cargo | Crew |
|---|---|---|
| Gull | | 4 |

- One
  - Two

### Docks

> A quotation.
"""


@pytest.fixture(scope="module", params=["screen", "large-print"])
def pdf(request, tmp_path_factory):
    path = tmp_path_factory.mktemp("book") / "book.md"
    path.write_text(MANUSCRIPT)
    return build_book(path, edition=request.param).files[0].content


def iter_elements(element):
    yield element
    for kid in element["/K"]:
        if "/S" in (child := kid.get_object() if not isinstance(kid, int) else {}):
            yield from iter_elements(child)


def list_elements(pdf):
    return list(iter_elements(PdfReader(BytesIO(pdf)).root_object["/StructTreeRoot"]["/K"][0].get_object()))


def test_xmp_has_title_and_identifies_the_standard(pdf):
    xmp = PdfReader(BytesIO(pdf)).xmp_metadata
    assert (xmp.dc_title, xmp.dc_creator) == ({"x-default": "Fog & <Harbour>"}, ["Ann"])
    assert b"<pdfuaid:part>1</pdfuaid:part>" in xmp.stream.get_data()


def test_heading_levels_are_never_skipped(pdf):
    levels = [int(element["/S"][2:]) for element in list_elements(pdf) if element["/S"][1:].lstrip("H").isdigit()]
    assert levels[0] == 1 and all(level <= previous + 1 for previous, level in pairwise(levels))
    assert levels[-1] == levels[-2] > levels[-3]


def test_notes_have_distinct_ids(pdf):
    assert len({element["/ID"] for element in list_elements(pdf) if element["/S"] == "/Note"}) == 2


def test_empty_cell_has_an_element(pdf):
    rows = [element for element in list_elements(pdf) if element["/S"] == "/TR"]
    assert [[cell.get_object()["/S"] for cell in row["/K"]] for row in rows] == [["/TH"] * 3, ["/TD"] * 3]


def test_verapdf_accepts_the_file(pdf, tmp_path):
    if not shutil.which("verapdf"):
        pytest.skip("veraPDF is not installed")
    (tmp_path / "a.pdf").write_bytes(pdf)
    command = ["verapdf", "--flavour", "ua1", "--format", "text", "--verbose", tmp_path / "a.pdf"]
    assert subprocess.run(command, capture_output=True, text=True).stdout.startswith("PASS")
