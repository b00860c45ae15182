"""Imposed sheets of a tagged edition keep their tags, as read by Poppler."""

import re
import shutil
import subprocess
from io import BytesIO

import pytest
from pypdf import PdfReader

from printkit import build_book, build_box, build_cards
from printkit.imposition.imposer import create_spreads

MANUSCRIPT = "---\ntitle: Fog\nchapters: new-page\n---\n" + "".join(
    f"# {name}\n\nSee [the start](#first).[^{name}]\n\n[^{name}]: A note.\n\n" for name in ("First", "Second", "Third")
)


@pytest.fixture(scope="module")
def pdfs(tmp_path_factory):
    directory = tmp_path_factory.mktemp("tagged")
    (directory / "book.md").write_text(MANUSCRIPT)
    (directory / "deck.csv").write_text("name,text,count\nGull,Flies away.,2\nCrab,Walks sideways.,1\n")
    book = build_book(directory / "book.md", edition="screen").files[0].content
    box, guide = build_box(cards=40, title="Shore", edition="large-print").files
    return {
        "book": book,
        "spreads": create_spreads(book),
        "folded": build_book(directory / "book.md", edition="screen", fold="saddle").files[0].content,
        "cards": build_cards(directory / "deck.csv", edition="large-print").files[0].content,
        "box": box.content,
        "guide": guide.content,
    }


def read_tagged_text(pdf):
    command = ["pdfinfo", "-struct-text", "-"]
    output = subprocess.run(command, input=pdf, capture_output=True, check=True).stdout.decode()
    return " ".join(" ".join(re.findall(r'"(.*)"', output)).split())


@pytest.mark.parametrize("name", ["spreads", "folded"])
def test_imposed_book_has_the_reading_order_of_its_pages(pdfs, name):
    assert "Third" in read_tagged_text(pdfs["book"])
    assert read_tagged_text(pdfs[name]) == read_tagged_text(pdfs["book"])


def test_each_copy_of_a_card_is_tagged(pdfs):
    text = read_tagged_text(pdfs["cards"])
    assert (text.count("Flies away"), text.count("Walks sideways")) == (2, 1)


def test_box_and_guide_are_tagged(pdfs):
    assert "Shore" in read_tagged_text(pdfs["box"])
    assert read_tagged_text(pdfs["guide"]).startswith("How to print and assemble it 1 Print")


def test_links_in_spreads_belong_to_link_elements(pdfs):
    reader = PdfReader(BytesIO(pdfs["spreads"]))
    numbers = reader.root_object["/StructTreeRoot"]["/ParentTree"]["/Nums"]
    parents = dict(zip(numbers[::2], numbers[1::2], strict=True))
    links = [link for page in reader.pages for link in page.get("/Annots", [])]
    assert {parents[link["/StructParent"]]["/S"] for link in links} == {"/Link"}


def test_verapdf_accepts_the_files(pdfs, tmp_path):
    if not shutil.which("verapdf"):
        pytest.skip("veraPDF is not installed")
    for name, content in pdfs.items():
        (tmp_path / f"{name}.pdf").write_bytes(content)
    command = ["verapdf", "--flavour", "ua1", "--format", "text", "--verbose", *tmp_path.glob("*.pdf")]
    output = subprocess.run(command, capture_output=True, text=True).stdout
    assert output.count("PASS") == len(pdfs), output
