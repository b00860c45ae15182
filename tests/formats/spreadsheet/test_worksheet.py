import pytest

from printkit.core.diagnostics import DiagnosticCollector, InputError
from printkit.formats.data_files import read_data
from tests.support.ship_records import read_problems, read_ships, write_file
from tests.support.workbooks import create_ods, create_xlsx

FLEET = [{"name": "Tern", "story": "Old, slow, and wet", "tons": 80}, {"name": "Gull", "story": "New", "tons": 1200}]
ROWS = [["name", "story", "tons"], *(list(ship.values()) for ship in FLEET)]


PLAIN = 'name,story,tons\nTern,"Old, slow, and wet",80\nGull,New,1200\n'
VARIANTS = {
    "plain.csv": PLAIN,
    "semicolons.csv": "name;story;tons\nTern;Old, slow, and wet;80\nGull;New;1 200\n",
    "declared.csv": "sep=;\nname;story;tons\nTern;Old, slow, and wet;80\nGull;New;1200\n",
    "tabs.csv": "name\tstory\ttons\nTern\tOld, slow, and wet\t80\nGull\tNew\t1,200\n",
    "commas.tsv": PLAIN,
    "titled.csv": "My fleet\n\n" + PLAIN,
    "gaps.csv": ',,,,\n, Name ,,STORY,Tons\n,,,,\n,Tern,,"Old, slow, and wet",80.0\n\n,Gull,,New,1200\n,,,,\n',
    "joined.csv": PLAIN.replace("Gull", "name,story,tons\nGull"),
    "totalled.csv": PLAIN + "Total,,1280\n",
    "plain.xlsx": create_xlsx(ROWS),
    "titled.xlsx": create_xlsx([["My fleet"], [], *([None, *row] for row in ROWS)]),
    "two sheets.xlsx": create_xlsx(ROWS[:2], ROWS[::2]),
    "with notes.xlsx": create_xlsx([["to do"], ["paint"]], ROWS, ROWS, hidden=[2]),
    "plain.ods": create_ods(ROWS),
    "titled.ODS": create_ods([["My fleet"], [""], *ROWS]),
}


@pytest.mark.parametrize("name", VARIANTS)
def test_spreadsheet_variants_give_same_records(tmp_path, name):
    assert read_ships(tmp_path, name, VARIANTS[name]) == FLEET


@pytest.mark.parametrize("heading", ["crew 2 name", "Crew 2: Name", "crew[2].name", "crew_2_name", "crew/2/name"])
def test_heading_is_a_field_path_in_any_notation(tmp_path, heading):
    (ship,) = read_ships(tmp_path, "a.csv", f'name,{heading},crew 1 name,omens jack,cargo\nTern,Bo,Al,Fog,"tea, salt"')
    assert (ship["crew"], ship["omens"]) == ([{"name": "Al"}, {"name": "Bo"}], {"J": "Fog"})
    assert ship["cargo"] == ["Tea", "Salt"]


def test_total_row_without_sums_is_data(tmp_path):
    assert read_ships(tmp_path, "a.csv", PLAIN + "Total,,90\n")[-1] == {"name": "Total", "tons": 90}


def test_unquoted_tab_separated_text_keeps_its_quotation_marks(tmp_path):
    assert read_ships(tmp_path, "a.tsv", 'name\tstory\nTern\t"Halt," she said\n')[0]["story"] == '"Halt," she said'


@pytest.mark.parametrize(
    ("name", "content", "expected"),
    [
        ("a.csv", "name,stroy\nA,b", "cell B1: “stroy” is not one of the ship headings. Did you mean “story”?"),
        ("a.csv", "name,story\nA,slow, wet", "cell C2: “wet” has no heading above it"),
        ("a.csv", "name,story,story\nA,b,c", "cell C2: story: Both “b” and “c” are given"),
        ("a.csv", "name,story,history\nA,b,c", "Both “b” and “c” are given"),
        ("a.csv", 'name,story\nA,"b\nC,d\n', "Row 2 has a cell whose quotes do not match"),
        ("a.tsv", 'name\tstory\nA\t"b\nc\nD\te\n', "Row 2 has a cell whose quotes do not match"),
        ("a.csv", "name,Tern\nstory,Old", "The keys run down a column"),
        ("a.csv", "name,story\n", "warning: "),
        (
            "a.xlsx",
            create_xlsx([["Fleet"], ["name", "tons"], ["A", "many"]]),
            "cell Sheet1!B3: tons: “many” is not a number",
        ),
        ("a.xlsx", create_xlsx(ROWS, [["to do"], ["paint"]]), "The sheet “Sheet2” is not read"),
        ("a.xlsx", PLAIN, "not a readable workbook"),
        ("a.csv", create_xlsx(ROWS), "is not text"),
        (
            "far.xlsx",
            create_xlsx({0: ["name"], 1_000_000: [None] * 16_000 + ["x"]}),
            "past the limit of 5,000,000 cells",
        ),
        ("repeated.ods", create_ods([["x"] * 50], repeat=1_000_000), "past the limit of 5,000,000 cells"),
    ],
    ids=lambda value: value[:30] if isinstance(value, str) else "",
)
def test_error_names_its_cause(tmp_path, name, content, expected):
    (diagnostic,) = read_problems(tmp_path, name, content)
    assert expected in str(diagnostic)


def test_header_is_found_without_schema(tmp_path):
    sheet = read_data(write_file(tmp_path, "a.csv", "My cards,,\n\nName,Cost,Text\nAxe,2,Chop\n"))
    assert sheet == [{"Name": "Axe", "Cost": "2", "Text": "Chop"}]
    assert (sheet.title_cells, sheet[0]["Cost"].location.cell) == (("My cards",), "B4")


def test_unquoted_comma_is_rejected_without_schema(tmp_path):
    with pytest.raises(InputError, match=r"a.csv:3: This row has more cells than the header"):
        read_data(write_file(tmp_path, "a.csv", "Name,Cost,Text\nAxe,2,Chop\nBow,3,Aim, then shoot\n"))


def test_sheet_is_selected_by_name_or_number(tmp_path):
    path = write_file(tmp_path, "a.xlsx", create_xlsx([["a"], [1]], [["b"], [0.1 + 0.2], [True]]))
    assert read_data(path, "sheet 2") == read_data(path, "2") == [{"b": "0.3"}, {"b": "TRUE"}]
    with pytest.raises(InputError, match="no sheet “Deck”"):
        read_data(path, "Deck")


def test_formula_error_gives_warning(tmp_path):
    collector = DiagnosticCollector()
    read_data(write_file(tmp_path, "a.csv", "Name,Cost\nAxe,#REF!\n"), diagnostics=collector)
    assert [(diagnostic.location.cell, diagnostic.severity) for diagnostic in collector.diagnostics] == [
        ("B2", "warning")
    ]
