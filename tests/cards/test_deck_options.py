"""Selection, changed cards, and the exports for shops, Tabletop Simulator and cutting machines."""

import json
from pathlib import Path
from xml.etree import ElementTree

import pytest
from PIL import Image

import printkit as api
from tests.support.card_sheets import (
    MM,
    SheetSpec,
    create_face_image,
    create_sheets,
    extract_text,
    print_marked_cards,
    render_page,
)
from tests.support.paper_simulator import simulate_print
from tests.support.workbooks import create_xlsx

DECK = 'Name,Qty,Type\nOwl,2,Bird\nBat,1,Beast\n"Elk, Great",1,Beast\nWren,1,Bird\n'
BLUE_SVG = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 9 9"><path fill="#00f" d="M0 0h9v9h-9z"/></svg>'


def list_names(pdf):
    return [word for word in extract_text(pdf).split() if word in ("Owl", "Bat", "Elk,", "Wren", "Fox")]


@pytest.mark.parametrize(
    ("selectors", "expected"),
    [
        (["3"], "Bat"),
        (["2,4-"], "Owl Owl Elk, Wren"),
        (["wren", "Elk, Great"], "Elk, Wren"),
        (["type=beast"], "Bat Elk,"),
        (["Name=Bat,Wren"], "Bat Wren"),
    ],
)
def test_only_selects_rows_titles_and_values(run_cards, selectors, expected):
    pdf = run_cards(DECK, *(word for selector in selectors for word in ("--only", selector))).pdf
    assert list_names(pdf) == expected.split()


@pytest.mark.parametrize(
    ("selector", "hint"), [("Owel", "“Owl”"), ("9", "2 to 5"), ("Tpye=Bird", "“Type”"), ("Type=Brid", "“Bird”")]
)
def test_selector_that_matches_nothing_is_an_error(run_cards, selector, hint):
    assert hint in run_cards(DECK, "--only", selector, status=1).stderr


def test_selected_card_keeps_its_colour(run_cards):
    full, selected = (
        render_page(run_cards(DECK, "--edition", "screen", *options).pdf, index)
        for options, index in (((), 2), (("--only", "Bat"), 0))
    )
    assert full.tobytes() == selected.tobytes()


def test_changed_prints_edits_new_rows_and_extra_copies(run_cards):
    assert "No earlier build" in run_cards(DECK, "--changed", status=1).stderr
    run_cards(DECK)
    edited = DECK.replace("Owl,2,Bird", "Owl,3,Bird\nFox,1,Beast").replace("Wren,1,Bird", "Wren,1,Beast")
    assert list_names(run_cards(edited, "--changed").pdf) == ["Owl", "Fox", "Wren"]
    result = run_cards(edited, "--changed")
    assert "No card has changed" in result.stdout and list_names(result.pdf) == ["Owl", "Fox", "Wren"]
    assert len(list_names(run_cards(edited, "--changed", "--theme", "modern").pdf)) == 7


def test_changed_detects_an_edited_image_and_ignores_previews(run_cards, tmp_path):
    rows = "Name,Art\nOwl,a.svg\nBat,\n"
    (tmp_path / "a.svg").write_text(BLUE_SVG)
    run_cards(rows)
    (tmp_path / "a.svg").write_text(BLUE_SVG.replace("#00f", "#f00"))
    api.build_cards(tmp_path / "deck.csv")
    run_cards(rows, "--dry-run")
    assert list_names(run_cards(rows, "--changed").pdf) == ["Owl"]


def test_images_replace_an_earlier_series_and_have_bleed(run_cards, tmp_path):
    (tmp_path / "blue.svg").write_text(BLUE_SVG)
    (directory := tmp_path / "out-images").mkdir()
    (directory / "mine.png").touch()
    run_cards("Name,Qty\nRat,9\n", "--images", "--dpi", "10")
    run_cards("Name,Qty\nOwl,2\nBat,1\n", "--back", "blue.svg", "--images")
    expected = ["001-front.png", "002-front.png", "003-front.png", "back.png", "mine.png"]
    assert sorted(path.name for path in directory.iterdir()) == expected
    with Image.open(directory / "back.png") as back:
        assert (back.size, back.getpixel((0, 0))) == ((825, 1125), (0, 0, 255))


def test_game_crafter_gets_images_with_quantities_in_their_names(run_cards, tmp_path):
    run_cards("Name,Qty\nOwl,2\nBat,1\n", "--back", "Wild", "--shop", "game-crafter")
    paths = sorted((tmp_path / "out-images").iterdir())
    assert [path.name for path in paths] == ["001[face,2].png", "002[face,1].png", "back.png"]
    with Image.open(paths[0]) as image:
        assert image.size == (825, 1125)


def get_slot_colors(url, custom_deck, slot):
    with Image.open(Path(url.removeprefix("file:///"))) as sheet:
        width, height = sheet.width // custom_deck["NumWidth"], sheet.height // custom_deck["NumHeight"]
        row, column = divmod(slot, custom_deck["NumWidth"])
        face = sheet.crop((column * width, row * height, (column + 1) * width, (row + 1) * height))
    return {color for _, color in face.getcolors(10**6)}


@pytest.mark.parametrize("has_unique_backs", [False, True])
def test_saved_object_locates_each_card_and_a_hidden_face(run_cards, tmp_path, has_unique_backs):
    (tmp_path / "blue.svg").write_text(BLUE_SVG)
    rows = f"Name,Qty,Colour,Back\nOwl,2,#ff0000,\nBat,1,#00ff00,{'Cave' if has_unique_backs else ''}\n"
    for _ in range(2):  # the second build replaces the first
        run_cards(rows, "--back", "blue.svg", "--tts")
    (deck,) = json.loads((tmp_path / "out-tts" / "deck.json").read_text())["ObjectStates"]
    assert deck["Name"] == "DeckCustom" and deck["DeckIDs"] == [card["CardID"] for card in deck["ContainedObjects"]]
    for card, expected in zip(deck["ContainedObjects"], ["Owl", "Owl", "Bat"], strict=True):
        sheet_number, slot = divmod(card["CardID"], 100)
        custom = deck["CustomDeck"][str(sheet_number)]
        assert card["Nickname"] == expected
        assert {"Owl": (255, 0, 0), "Bat": (0, 255, 0)}[expected] in get_slot_colors(custom["FaceURL"], custom, slot)
    hidden = get_slot_colors(custom["FaceURL"], custom, custom["NumWidth"] * custom["NumHeight"] - 1)
    assert custom["UniqueBack"] == has_unique_backs and (255, 255, 255) not in hidden
    assert ((0, 0, 255) in hidden) != has_unique_backs
    assert (0, 0, 255) in get_slot_colors(custom["BackURL"], custom, 0)


@pytest.mark.parametrize(("size", "tag"), [("poker", "rect"), ("hex:40mm", "polygon")])
def test_cut_file_matches_the_printed_sheet(run_cards, tmp_path, size, tag):
    pdf = run_cards("Name\nHOH\nTOT\nMOM\n", "--cut-file", "--size", size, "--bleed", "1mm").pdf
    svg = ElementTree.parse(tmp_path / "out-cuts.svg").getroot()
    sheet, image = simulate_print(pdf), render_page(pdf, dpi=254).convert("L")
    assert float(svg.get("width").removesuffix("mm")) * MM == pytest.approx(sheet.width, abs=0.01)
    marks, cuts = svg
    for mark in marks:
        x0, y0, x1, y1 = map(float, mark.get("d")[1:].replace("L", " ").split())
        assert image.getpixel((round(5 * (x0 + x1)), round(5 * (y0 + y1)))) == 0
    names = []
    for cut in cuts:
        assert cut.tag.endswith(tag)
        if tag == "rect":
            x, y, width, height = (float(cut.get(key)) for key in ("x", "y", "width", "height"))
            xs, ys = (x, x + width), (y, y + height)
        else:
            xs, ys = zip(*(map(float, point.split(",")) for point in cut.get("points").split()), strict=True)
        face = sheet.cut_out(min(xs) * MM, sheet.height - max(ys) * MM, max(xs) * MM, sheet.height - min(ys) * MM).top
        assert face.text_center[0] == pytest.approx(face.size[0] / 2, abs=0.5 * MM)
        names.append(face.text)
    assert len(marks) == 5 and names == ["HOH", "TOT", "MOM"]


def test_description_lists_roles_and_rows_despite_errors(tmp_path):
    (path := tmp_path / "deck.csv").write_text(DECK.replace("Bat,1", "Bat,some"))
    description = api.describe_deck(path)
    assert description.columns == [("Name", ("title",)), ("Qty", ("quantity",)), ("Type", ("type", "colour"))]
    assert description.cards[0] == (2, "Owl", 2, {"Name": "Owl", "Qty": "2", "Type": "Bird"})
    assert [diagnostic.location.cell for diagnostic in description.diagnostics] == ["B3"]


def test_saved_object_built_in_memory_refers_to_existing_images(tmp_path):
    (tmp_path / "deck.csv").write_text("Name\nOwl\nBat\n")
    files = {
        file.name.rpartition("/")[2]: file.content for file in api.build_cards(tmp_path / "deck.csv", tts=True).files
    }
    (custom,) = json.loads(files["deck"])["ObjectStates"][0]["CustomDeck"].values()
    for key, name in (("FaceURL", "faces-1"), ("BackURL", "back")):
        path = Path(custom[key].removeprefix("file:///"))
        assert path.is_absolute() and path.read_bytes() == files[name]


def test_gutterfold_cut_file_matches_the_folded_sheet(run_cards, tmp_path):
    pdf = run_cards("Name,Back\nHOH,OXO\n", "--cut-file", "--fold", "gutterfold").pdf
    svg, sheet = ElementTree.parse(tmp_path / "out-cuts.svg").getroot(), simulate_print(pdf).fold("right")
    assert float(svg.get("width").removesuffix("mm")) * MM == pytest.approx(sheet.width, abs=0.01)
    (marks, (cut,)), image = svg, render_page(pdf, dpi=254).convert("L")
    x, y, width, height = (float(cut.get(key)) for key in ("x", "y", "width", "height"))
    for mark in marks:
        x0, y0, x1, y1 = map(float, mark.get("d")[1:].replace("L", " ").split())
        assert image.getpixel((round(5 * (x0 + x1)), round(5 * (y0 + y1)))) == 0
    assert x + width < sheet.width / MM - 11
    piece = sheet.cut_out(x * MM, sheet.height - (y + height) * MM, (x + width) * MM, sheet.height - y * MM)
    assert (piece.top.text, piece.turn_over().top.text) == ("HOH", "OXO")


def test_pack_decks_take_images_pdfs_and_overflow(printkit, tmp_path):
    (tmp_path / "faces").mkdir()
    for name, letter in (("owl", "A"), ("back", "z")):
        create_face_image(letter).save(tmp_path / "faces" / f"{name}.png")
    (tmp_path / "in.pdf").write_bytes(create_sheets([(SheetSpec(), "B"), (SheetSpec(), "  b")]))
    (tmp_path / "long.csv").write_text("Name,Text\nRite," + "Walk round the stone. " * 90)
    manifest = "decks:\n  owls: {from: faces}\n  bats: {from: in.pdf, backs: duplex}\n"
    (tmp_path / "pack.yaml").write_text(manifest)
    files = {file.name: file.content for file in api.build_pack(tmp_path).files}
    assert [print_marked_cards(files[name]) for name in ("owls", "bats")] == [["Az"], ["Bb"]]
    for entry, code in (
        ("{from: long.csv, overflow: error}", "text-overflow"),
        ("{from: long.csv, backs: last}", "option-conflict"),
        ("{from: ..}", "path-outside-root"),
    ):
        (tmp_path / "pack.yaml").write_text(f"decks:\n  rites: {entry}\n")
        with pytest.raises(api.InputError) as caught:
            api.build_pack(tmp_path)
        assert [item.code for item in caught.value.diagnostics] == [code]


def test_cover_sheet_is_passed_over(printkit, tmp_path):
    cover, deck = [["My game, second draft"], ["Saved on Tuesday"]], [["Name", "Qty"], ["Owl", 3]]
    (tmp_path / "game.xlsx").write_bytes(create_xlsx(cover, deck))
    output = printkit("cards", "game.xlsx").stdout
    assert "Read the sheet “Sheet2”" in output and "3 cards" in output


def test_missing_character_is_reported_once(run_cards):
    errors = run_cards("Name,Text\nOwl,Gain \ue123\nBat,Lose \ue123 or \ue124\n", status=1).stderr.splitlines()
    assert [("Row 2" in line, "E123" in line) for line in errors] == [(True, True), (False, False)]
