"""Word documents, built here from their XML."""

import shutil
import subprocess
import zipfile
from io import BytesIO

import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image

import printkit
from printkit.core.diagnostics import DiagnosticCollector, InputError
from printkit.core.located import LocatedDict
from printkit.formats.word import package, parse_word_file
from tests.support.markdown import get_all_text, list_cells
from tests.support.typesetting import ExtractedPdf

NAMESPACES = (
    'xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main" '
    'xmlns:m="http://schemas.openxmlformats.org/officeDocument/2006/math"'
)
STYLES = "".join(
    f'<w:style w:type="paragraph" w:styleId="{name.replace(" ", "")}"><w:name w:val="{name}"/></w:style>'
    for name in ("Title", "Heading 1", "toc 1")
)
NUMBERING = (
    '<w:abstractNum w:abstractNumId="0">'
    '<w:lvl w:ilvl="0"><w:start w:val="4"/><w:numFmt w:val="decimal"/><w:lvlText w:val="%1."/></w:lvl>'
    '<w:lvl w:ilvl="1"><w:start w:val="1"/><w:numFmt w:val="lowerLetter"/><w:lvlText w:val="(%2)"/></w:lvl>'
    '</w:abstractNum><w:num w:numId="1"><w:abstractNumId w:val="0"/></w:num>'
)


def create_run(text, properties=""):
    return f'<w:r><w:rPr>{properties}</w:rPr><w:t xml:space="preserve">{text}</w:t></w:r>'


def create_paragraph(content, style="", level=None):
    properties = f'<w:pStyle w:val="{style}"/>' if style else ""
    properties += "" if level is None else f'<w:numPr><w:ilvl w:val="{level}"/><w:numId w:val="1"/></w:numPr>'
    return f"<w:p><w:pPr>{properties}</w:pPr>{content if content.startswith('<') else create_run(content)}</w:p>"


def create_docx(body, **parts):
    content = BytesIO()
    with zipfile.ZipFile(content, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, xml in (
            {"document": f"<w:body>{body}</w:body>", "styles": STYLES, "numbering": NUMBERING} | parts
        ).items():
            archive.writestr(f"word/{name}.xml", f"<w:{name} {NAMESPACES}>{xml}</w:{name}>")
    return content.getvalue()


def build_docx(directory, content):
    (directory / "rules.docx").write_bytes(content)
    result = printkit.build_book(directory / "rules.docx")
    return ExtractedPdf(result.files[0].content, result.diagnostics)


def test_private_text_is_left_out_and_markdown_is_literal(tmp_path):
    runs = [
        create_run("Keep *these* "),
        f"<w:ins>{create_run('added ')}</w:ins>",
        "<w:del><w:r><w:delText>secret</w:delText></w:r></w:del>",
        create_run("secret", "<w:vanish/>"),
        '<w:r><w:commentReference w:id="1"/></w:r>',
        create_run("&lt;b&gt;words."),
    ]
    body = create_paragraph("Wells", "Title") + create_paragraph("Stale 9", "toc1") + create_paragraph("".join(runs))
    pdf = build_docx(
        tmp_path, create_docx(body, comments=f'<w:comment w:id="1">{create_paragraph("secret")}</w:comment>')
    )
    assert (pdf.pdf.metadata.title, pdf.get_page_text(2)) == ("Wells", "Keep *these* added <b>words. 2")


def test_lists_print_the_numbers_that_word_shows(tmp_path):
    items = [("Hall", 0), ("Door", 1), ("Trap", 1), ("Aside", None), ("Crypt", 0), ("Tomb", 1)]
    pdf = build_docx(tmp_path, create_docx("".join(create_paragraph(text, level=level) for text, level in items)))
    assert pdf.get_page_text(2) == "4. Hall (a) Door (b) Trap Aside 5. Crypt (a) Tomb 2"


def test_merged_cells_are_kept_and_equation_is_reported(tmp_path):
    rows = [
        f'<w:tc><w:tcPr><w:gridSpan w:val="2"/></w:tcPr>{create_paragraph("Loot")}</w:tc>',
        f"<w:tc>{create_paragraph('1')}</w:tc><w:tc>{create_paragraph('Rope')}</w:tc>",
    ]
    body = "<w:tbl>" + "".join(f"<w:tr>{row}</w:tr>" for row in rows) + "</w:tbl>" + create_paragraph("<m:oMath/>")
    (tmp_path / "a.docx").write_bytes(create_docx(body))
    diagnostics = DiagnosticCollector()
    (table,) = parse_word_file(tmp_path / "a.docx", LocatedDict(), diagnostics, "en").blocks
    assert (list_cells(table), table.options["header"]) == ([["Loot"], ["1", "Rope"]], 1)
    assert [(warning.code, warning.location.field) for warning in diagnostics.diagnostics] == [
        ("unsupported-markup", "paragraph 4")
    ]


@pytest.mark.skipif(not shutil.which("pandoc"), reason="needs pandoc")
def test_document_written_by_pandoc_keeps_images_footnotes_and_links(tmp_path):
    Image.new("RGB", (400, 200), "teal").save(tmp_path / "map.png")
    markdown = (
        "% Wells\n\n# Digging\n\nDig.[^a] See [water](#water) and [us](https://example.org).\n\n[^a]: With a spade.\n\n"
        "![](map.png){width=2in}\n\n# Water\n\n- **cold**\n"
    )
    subprocess.run(["pandoc", "-o", "source.docx"], input=markdown.encode(), cwd=tmp_path, check=True)
    pdf = build_docx(tmp_path, (tmp_path / "source.docx").read_bytes())
    assert pdf.get_page_text(2) == "Digging Dig. 1 See water and us. Water • cold 1. With a spade. 2"
    assert ([entry.title for entry in pdf.pdf.outline], pdf.warnings) == (["Digging", "Water"], [])
    assert len(pdf.pdf.pages[1]["/Annots"]) == 2
    (image,) = (item for item in pdf.document[1].get_objects() if item.type == 3)
    left, _, right, _ = image.get_bounds()
    assert right - left == pytest.approx(144, abs=1)


@pytest.mark.parametrize(
    ("create_body", "expected"),
    [(lambda: " " * package.MAX_XML_BYTES, "over 30 MB"), (lambda: "<w:p>" * 5000 + "</w:p>" * 5000, "over 100 deep")],
)
def test_document_over_limit_is_rejected(tmp_path, create_body, expected):
    with pytest.raises(InputError, match=expected):
        build_docx(tmp_path, create_docx(create_body()))


@pytest.mark.parametrize("content", [b"", b"\xd0\xcf\x11\xe0 encrypted", create_docx("<w:p>")], ids=range(3))
def test_unreadable_document_is_rejected_with_its_name(tmp_path, content):
    with pytest.raises(InputError, match=r"rules\.docx: This is not a Word document"):
        build_docx(tmp_path, content)


@given(
    st.lists(st.tuples(st.sampled_from(["", "Heading1", "Missing"]), st.sampled_from([None, 0, 1, 7]), st.booleans()))
)
def test_no_word_is_dropped_from_random_paragraphs(tmp_path_factory, specifications):
    paragraphs = [
        ("<w:tbl><w:tr><w:tc>{}</w:tc></w:tr></w:tbl>" if is_in_table else "{}").format(
            create_paragraph(f"w{index}w", style, level)
        )
        for index, (style, level, is_in_table) in enumerate(specifications)
    ]
    path = tmp_path_factory.getbasetemp() / "random.docx"
    path.write_bytes(create_docx("".join(paragraphs)))
    text = get_all_text(parse_word_file(path, LocatedDict(), DiagnosticCollector(), "en").blocks)
    assert [word for word in text.split() if word.startswith("w")] == [f"w{index}w" for index in range(len(paragraphs))]
