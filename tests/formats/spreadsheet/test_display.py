"""A workbook is read as it is displayed, whether a library or LibreOffice saved it."""

import shutil
import subprocess
from datetime import date

import pypdfium2
import pytest
from PIL import Image
from xlsxwriter import Workbook

import printkit as api
from printkit.core.diagnostics import DiagnosticCollector, InputError
from printkit.core.scalars import get_stored_value
from printkit.formats.spreadsheet.worksheet import read_worksheet
from tests.support.ship_records import read_problems, read_ships, write_file
from tests.support.workbooks import create_ods_from_xml, create_xlsx

FORMATTED_VALUES = [
    (0.25, "0%", "25%"),
    (1.5, '"$"0.00', "$1.50"),
    (2, "+0;-0", "+2"),
    (7, "000", "007"),
    (5, '0" gp"', "5 gp"),
    (0.75, "# ?/?", "3/4"),
    (1.5, "[h]:mm", "36:00"),
    (1200, "#,##0", "1,200"),
    (0.1 + 0.2, "General", "0.3"),
    (date(2026, 3, 4), "m/d", "3/4"),
    (date(2026, 3, 4), "dd.mm.yyyy", "04.03.2026"),
    (date(2026, 3, 4), "mmm d, yyyy", "Mar 4, 2026"),
]


def write_format_sheet(workbook):
    sheet = workbook.add_worksheet("Formats")
    sheet.set_column(0, 1, 30)
    sheet.write_row(0, 0, ["Name", "Text"])
    for index, (value, code, _) in enumerate(FORMATTED_VALUES, 1):
        sheet.write(index, 0, f"Card {index}")
        sheet.write(index, 1, value, workbook.add_format({"num_format": code}))


def write_merged_sheet(workbook):
    sheet = workbook.add_worksheet("Merged")
    sheet.merge_range("A1:D1", "Creatures of the fen")
    sheet.write_row("A2", ["Name", "Type", "Qty", "Secret"])
    sheet.merge_range("A3:D3", "Common")
    sheet.write_column("A4", ["Otter", "Scrapped", "Heron"])
    sheet.merge_range("B4:B6", "Beast")
    sheet.write_column("C4", [1, 9, 2])
    sheet.write_column("D4", ["Spy", "Spy", "Spy"])
    sheet.set_row(4, None, None, {"hidden": True})
    sheet.set_column("D:D", None, None, {"hidden": True})


def write_image_sheet(workbook, directory):
    sheet = workbook.add_worksheet("Images")
    sheet.write_row(0, 0, ["Name", "Art"])
    sheet.write_column(1, 0, ["Red", "Green", "Blue"])
    for index, color in enumerate(("red", "lime", "blue"), 1):
        sheet.set_row_pixels(index, 60)
        Image.new("RGB", (50, 50), color).save(directory / f"{color}.png")
    sheet.insert_image("B2", directory / "red.png")
    sheet.insert_image("B2", directory / "lime.png", {"y_offset": 56})  # starts just above its row
    sheet.insert_image("A4", directory / "blue.png", {"y_offset": 4})  # over the wrong column


@pytest.fixture(scope="module")
def source_path(tmp_path_factory):
    directory = tmp_path_factory.mktemp("workbooks")
    with Workbook(directory / "deck.xlsx") as workbook:
        write_format_sheet(workbook)
        write_merged_sheet(workbook)
        write_image_sheet(workbook, directory)
    return directory / "deck.xlsx"


def convert_with_libreoffice(path, suffix):
    if not shutil.which("soffice"):
        pytest.skip("LibreOffice is not installed")
    profile = f"-env:UserInstallation={(path.parent / 'profile').as_uri()}"
    command = ["soffice", profile, "--headless", "--convert-to", suffix, "--outdir", path.parent / "saved", path]
    subprocess.run(command, check=True, capture_output=True, timeout=120)
    return path.parent / "saved" / f"{path.stem}.{suffix}"


@pytest.fixture(scope="module", params=["library", "xlsx", "ods"])
def workbook_path(request, source_path):
    return source_path if request.param == "library" else convert_with_libreoffice(source_path, request.param)


def extract_text(result):
    with pypdfium2.PdfDocument(result.files[0].content) as document:
        return " ".join(page.get_textpage().get_text_range() for page in document)


def test_cells_have_displayed_text_and_stored_number(workbook_path):
    cells = [row["Text"] for row in read_worksheet(workbook_path)]
    assert cells == [expected for _, _, expected in FORMATTED_VALUES]
    assert [get_stored_value(cell) for cell in cells[:3]] == ["0.25", "1.5", "2"]


def test_merged_cells_fill_their_range_and_hidden_cells_are_omitted(workbook_path):
    sheet = read_worksheet(workbook_path, "Merged")
    assert sheet == [{"Name": "Otter", "Type": "Beast", "Qty": "1"}, {"Name": "Heron", "Type": "Beast", "Qty": "2"}]
    assert [note.code for note in sheet.diagnostics] == ["hidden-cells", "skipped-row", "skipped-row"]
    assert "hidden row 5 and column D" in sheet.diagnostics[0].message


def test_images_belong_to_their_rows(workbook_path):
    colors = []
    for row in read_worksheet(workbook_path, "Images"):
        with Image.open(row["Art"].path) as image:
            colors.append(image.convert("RGB").getpixel((9, 9)))
    assert colors == [(255, 0, 0), (0, 255, 0), (0, 0, 255)]


def test_hidden_cells_print_only_on_request(source_path):
    result = api.build_cards(source_path, sheet="Merged")
    assert "Spy" not in extract_text(result) and "Scrapped" not in extract_text(result)
    assert "hidden-cells" in [diagnostic.code for diagnostic in result.diagnostics]
    text = extract_text(api.build_cards(source_path, sheet="Merged", include_hidden=True))
    assert "Spy" in text and "Scrapped" in text


def test_xls_reports_what_cannot_be_read(source_path):
    sheet = read_worksheet(convert_with_libreoffice(source_path, "xls"), "Merged")
    assert [row["Type"] for row in sheet] == ["Beast"] * 3
    assert [diagnostic.code for diagnostic in sheet.diagnostics if diagnostic.severity == "warning"] == [
        "unknown-formatting"
    ]


def test_image_in_cell_prints_on_its_card(tmp_path):
    Image.new("RGB", (400, 300), "red").save(tmp_path / "red.png")
    with Workbook(tmp_path / "deck.xlsx") as workbook:
        sheet = workbook.add_worksheet()
        sheet.write_row(0, 0, ["Name", "Text"])
        sheet.write_row(1, 0, ["Otter", "It dives."])
        sheet.embed_image("C2", tmp_path / "red.png")
    (tmp_path / "red.png").unlink()
    result = api.build_cards(tmp_path / "deck.xlsx")
    with pypdfium2.PdfDocument(result.files[0].content) as document:
        colors = document[0].render(scale=0.5).to_pil().convert("RGB").getcolors(1 << 16)
    assert next(count for count, color in colors if color == (255, 0, 0)) > 500
    assert "#VALUE" not in extract_text(result)


def test_number_field_uses_stored_value(tmp_path):
    with Workbook(tmp_path / "source.xlsx") as workbook:
        sheet, rounded = workbook.add_worksheet(), workbook.add_format({"num_format": '0" fathoms"'})
        sheet.write_row(0, 0, ["name", "story", "draught"])
        sheet.write_row(1, 0, ["Tern", 2.25, 2.25], rounded)
    records = read_ships(tmp_path, "a.xlsx", (tmp_path / "source.xlsx").read_bytes())
    assert records == [{"name": "Tern", "story": "2 fathoms", "draught": 2.25}]


def test_weights_use_stored_values_and_other_sheets_are_tables(tmp_path):
    with Workbook(tmp_path / "sky.xlsx") as workbook:
        sheet, percent = workbook.add_worksheet(), workbook.add_format({"num_format": "0%"})
        for index, row in enumerate([["Result", "Chance", "Ambush"], ["Fog", 0.125, 0.5], ["Sun", 0.875, 0.1]]):
            sheet.write_row(index, 0, row, percent)
        workbook.add_worksheet("Night").write_column(0, 0, ["Owl", "Bat"])
    description = api.describe_tables(tmp_path / "sky.xlsx")
    rows = [(row["chance"], row["text"]) for row in description.table["rows"]]
    assert rows == [("1/8", "Fog (ambush: 50%)"), ("7/8", "Sun (ambush: 10%)")]
    assert "night" in description.diagnostics[0].hint
    assert api.roll_table(tmp_path / "sky.xlsx", "Night").results[0] in ("Owl", "Bat")


HEADER_XML = "".join(f"<table:table-cell><text:p>{text}</text:p></table:table-cell>" for text in ("name", "tons"))
FORMULA_XML = '<table:table-cell><text:p>Tern</text:p></table:table-cell><table:table-cell table:formula="of:=2*4"/>'


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.xlsx", create_xlsx([["name", "tons"], ["Tern", "=2*4"]])),
        (
            "a.ods",
            create_ods_from_xml(
                "".join(f"<table:table-row>{xml}</table:table-row>" for xml in (HEADER_XML, FORMULA_XML))
            ),
        ),
    ],
    ids=["xlsx", "ods"],
)
def test_formula_without_saved_result_is_an_error(tmp_path, name, content):
    diagnostic = read_problems(tmp_path, name, content)[0]
    assert (diagnostic.code, diagnostic.location.cell[-2:]) == ("unevaluated-formula", "B2")


def test_formula_with_saved_result_is_read(tmp_path):
    with Workbook(tmp_path / "a.xlsx") as workbook:
        sheet = workbook.add_worksheet()
        sheet.write_column(0, 0, ["Name", "Tern", "Gull"])
        sheet.write(0, 1, "Qty")
        sheet.write_formula("B2", "=2*4", None, 8)
        sheet.write_formula("B3", "=2-2", None, 0)
    assert [row["Qty"] for row in read_worksheet(tmp_path / "a.xlsx")] == ["8", "0"]


@pytest.mark.parametrize(
    ("text", "first_values", "skipped_lines"),
    [
        ("Otter\nHeron\nEel\n", ["Otter", "Heron", "Eel"], []),
        ("Name\nOtter\nHeron\n", ["Otter", "Heron"], []),
        ("Otter,It dives for eels.\nHeron,It waits.\n", ["Otter", "Heron"], []),
        ("Otter,2\nHeron,3\n", ["Otter", "Heron"], []),
        ("Otter,Beast\nHeron,Beast\n", ["Otter", "Heron"], []),
        ("Tier,Kraft\nOtter,2\nReiher,3\n", ["Otter", "Reiher"], [1]),
        ("The fen,,\nName,Qty,Text\nOtter,2,Dive\nHeron,3,Wait\nTotal,5,\n", ["Otter", "Heron"], [1, 5]),
        ("Name,Qty\nOtter,2\nHeron,3\n,5\n", ["Otter", "Heron"], [4]),
        ("Name,Qty\nOtter,2\nHeron,3\nTotal,1\n", ["Otter", "Heron", "Total"], []),
        ("Name,Text,,\nOtter,Dive,,\nHeron,Wait,tall,grey\nEel,Hide,,\n", ["Otter", "Heron", "Eel"], []),
    ],
)
def test_row_is_skipped_only_on_evidence_and_with_a_note(tmp_path, text, first_values, skipped_lines):
    collector = DiagnosticCollector()
    sheet = read_worksheet(write_file(tmp_path, "a.csv", text), None, collector, {"Name", "Qty", "Text"}.__contains__)
    assert [row[sheet.header[0]] for row in sheet] == first_values
    assert [note.location.line for note in collector.diagnostics if note.code == "skipped-row"] == skipped_lines


def test_cards_without_header_keep_their_first_row(tmp_path):
    assert "Otter" in extract_text(api.build_cards(write_file(tmp_path, "a.csv", "Otter\nHeron\n")))


def test_truncated_workbook_is_rejected(tmp_path, source_path):
    with pytest.raises(InputError, match="not a readable workbook"):
        read_worksheet(write_file(tmp_path, "a.xlsx", source_path.read_bytes()[:3000]))
