"""Cards and tokens that are typeset from data, checked with the paper simulator and PDFium."""

import json
import math
import os
import re
import subprocess
import sys
from pathlib import Path

import numpy as np
import pypdfium2
import pytest
import yaml
from PIL import Image
from pypdf import PdfReader

from printkit.api.pack_outputs import create_pack_outputs
from printkit.cards import build_deck_pdfs, load_pack_deck
from printkit.config.pack import open_pack
from printkit.core.diagnostics import DiagnosticCollector, InputError
from printkit.pipeline.context import PackContext
from printkit.pipeline.options import parse_build_options
from tests.support.card_sheets import MM, POKER, cut_out_cards, extract_text, read_both_sides, render_page
from tests.support.paper_simulator import simulate_print

ROOT = Path(__file__).parents[2]
BLUE_SVG = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 9 9"><path fill="#00f" d="M0 0h9v9h-9z"/></svg>'
DECK = """Name,Qty,Type,Cost,Rules,Flavour,Might,Home,ID,Spare
Lamplighter,3,Ally,2,Gain :star: for **each** street.,He knows every window.,7,Limehouse,A01,
Fog,,Weather,0,Nobody may attack.,,,,A02,
Ghost,0,Foe,1,Never printed.,,,,A03,
"""


def test_every_column_is_printed_or_reported(run_cards):
    result = run_cards(DECK)
    faces = [card.top.text for card in cut_out_cards(result.pdf, simulate_print(result.pdf).split_sheets())]
    assert faces == ["Lamplighter2AllyGain★foreachstreet.Heknowseverywindow.HomeLimehouse7MightA01"] * 3 + [
        "Fog0WeatherNobodymayattack.A02"
    ]
    roles = dict(re.findall(r"^  ([a-z, ]+): (.*)$", result.stdout, re.MULTILINE))
    assert roles == {
        **{"quantity": "Qty", "title": "Name", "type": "Type", "cost": "Cost", "text": "Rules", "flavour": "Flavour"},
        **{"stats": "Might", "details": "Home", "footer": "ID", "colour": "Type", "left out, being empty": "Spare"},
    }


@pytest.mark.parametrize("heading", ["QUANTITY", "count", "Copies"])
def test_quantity_headings_are_recognized_and_total_row_is_skipped(run_cards, heading):
    result = run_cards(f"Name;{heading}\nOwl;2x\nBat;\nElk;0\nFox;3\nTotal;5\n")
    assert extract_text(result.pdf).split() == ["Owl", "Owl", "Bat", "Fox", "Fox", "Fox"]
    assert "Row 6 is the sum" in result.stdout


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("list.json", '[{"name": "Owl", "qty": 2, "stats": {"hp": 4}}, {"Name": "Bat", "tags": ["shy", "quick"]}]'),
        ("named.yaml", "Owl: {qty: 2, hp: 4}\nBat: {tags: [shy, quick]}\n"),
        ("inner.toml", '[[cards]]\nname="Owl"\nqty=2\nhp=4\n[[cards]]\nname="Bat"\ntags=["shy","quick"]\n'),
    ],
)
def test_data_file_structures_give_same_cards(run_cards, name, content):
    assert extract_text(run_cards(content, name=name).pdf) == "Owl 4 hp Owl 4 hp Bat tags shy, quick"


def test_headerless_file_keeps_first_row(run_cards):
    assert extract_text(run_cards("Printing;1450;;x\nRadio;1895;;\nFlight;1903;far;\n").pdf).startswith("Printing 1450")


def test_doubtful_header_row_is_reported(run_cards):
    assert extract_text(run_cards("Apple\nPear\nPlum\n").pdf) == "Apple Pear Plum"
    assert "Skipped “Fruit Grove” as the row of headings" in run_cards("Fruit,Grove\nPear,East\nPlum,West\n").stdout
    assert "warning" not in run_cards("Name\nPear\nPlum\n").stdout


def test_data_file_may_be_single_card(run_cards):
    assert extract_text(run_cards("name: Owl\ntext: Hoot.\ncost: 2\n", name="owl.yaml").pdf) == "Owl 2 Hoot."


def test_explicit_mapping_overrides_inferred_roles(run_cards):
    result = run_cards(
        DECK, "--map", "Title=home", "--map", "omit=Name,e,Flavour", "--map", "quantity=", "--map", "cost="
    )
    assert extract_text(result.pdf).count("Limehouse") == 1
    assert "Lamplighter" not in extract_text(result.pdf) and "Nobody" not in extract_text(result.pdf)
    assert "left out, as asked: Name, Rules, Flavour" in result.stdout


@pytest.mark.parametrize(
    ("size", "millimetres"),
    [
        ("Bridge", (57.15, 88.9)),
        ("tarot", (69.85, 120.65)),
        ("mini", (44.45, 63.5)),
        ("square", (63.5, 63.5)),
        ("50x70mm", (50, 70)),
        ("round:32mm", (32, 32)),
        ("hex", (29.33, 25.4)),
    ],
)
def test_crop_marks_give_true_size(run_cards, size, millimetres):
    pdf = run_cards("Name,HP\nOwl,1\nBat,2\n", "--size", size, "--paper", "letter").pdf
    pieces = cut_out_cards(pdf, simulate_print(pdf).split_sheets(), [side * MM for side in millimetres])
    assert [piece.top.text[:3] for piece in pieces] == ["Owl", "Bat"]


def create_deck_with_backs(count):
    """Return a table of `count` cards and their expected faces. Every third card has the shared back."""
    rows = (f"Front{number},{f'Back{number}' if number % 3 else ''}" for number in range(count))
    expected = [(f"Front{number}", f"Back{number}" if number % 3 else "Shared") for number in range(count)]
    return "\n".join(["Name,Back", *rows]), expected


@pytest.mark.parametrize(("flip", "bleed"), [("long", "0"), ("short", "0"), ("long", "3mm"), ("short", "3mm")])
def test_every_back_is_behind_its_front(run_cards, flip, bleed):
    rows, expected = create_deck_with_backs(11)
    pdf = run_cards(rows, "--back", "Shared", "--flip", flip, "--bleed", bleed).pdf
    assert read_both_sides(cut_out_cards(pdf, simulate_print(pdf, flip).split_sheets())) == expected


def test_gutterfold_pairs_backs_on_one_side(run_cards):
    rows, expected = create_deck_with_backs(7)
    pdf = run_cards(rows, "--back", "Shared", "--fold", "gutterfold").pdf
    assert (
        read_both_sides(cut_out_cards(pdf, [sheet.fold("right") for sheet in simulate_print(pdf).split_sheets()]))
        == expected
    )


def test_printer_profile_compensates_back_offset(run_cards, tmp_path):
    profile = {"format": 1, "paper_mm": [210, 297], "flip": "short", "scale": 1, "back_right_mm": 3, "back_up_mm": -2}
    (tmp_path / "config").mkdir()
    (tmp_path / "config" / "printer.json").write_text(json.dumps(profile))
    pdf = run_cards("Name\nOwl\nBat\n", "--back", "HOH").pdf
    pieces = cut_out_cards(pdf, simulate_print(pdf, "short", back_offset=(3 * MM, -2 * MM)).split_sheets())
    assert read_both_sides(pieces) == [("Owl", "HOH"), ("Bat", "HOH")]
    assert pieces[0].turn_over().top.text_center == pytest.approx((POKER[0] / 2, POKER[1] / 2), abs=1 * MM)


@pytest.mark.skipif(sys.platform != "linux", reason="Only Linux sets a deck on several cores.")
def test_batched_deck_is_ordered_and_identical_on_one_core(printkit, tmp_path):
    rows, expected = create_deck_with_backs(510)
    (tmp_path / "deck.csv").write_text(rows)
    printkit("cards", "deck.csv", "--back", "Shared", "-o", pdf := tmp_path / "all.pdf")
    assert (
        read_both_sides(cut_out_cards(pdf, simulate_print(pdf, "long").split_sheets()[26:30]))
        == expected[26 * 9 : 30 * 9]
    )
    command = [sys.executable, "-m", "printkit", "cards", "deck.csv", "--back", "Shared", "-o", "one.pdf"]
    one_core = {min(os.sched_getaffinity(0))}
    subprocess.run(command, cwd=tmp_path, check=True, preexec_fn=lambda: os.sched_setaffinity(0, one_core))
    assert (tmp_path / "one.pdf").read_bytes() == pdf.read_bytes()


def test_long_text_shrinks_to_fit(run_cards):
    pdf = run_cards(f"Name,Text\nOwl,{'Hoot at the moon. ' * 45}\nBat,Flit.\n").pdf
    assert cut_out_cards(pdf, simulate_print(pdf).split_sheets())[0].top.text == "Owl" + "Hootatthemoon." * 45


@pytest.mark.parametrize(
    ("rows", "options", "message"),
    [
        (
            f"Name,Text\nOwl,Hoot.\n\nBat,{'Flit about. ' * 400}\n",
            ("--overflow", "error"),
            r"\Aerror: deck.csv, cell B4: Row 4, Text.*\n\Z",
        ),
        ("Name,Qty\nOwl,two\nBat,-1\n", (), r"cell B2.*not a number.*\n.*cell B3"),
        ("Name,Qty\nOwl,999999999\n", (), "from 1 to 50,000"),
        ("Name,Qty,Count\nOwl,1,2\n", (), "quantity=Qty"),
        ("Name,Text\n", (), "no cards"),
        ("Name,Art\nOwl,blue.svg\nBat,bleu.svg\n", (), "cell B3.*Did you mean “blue.svg”"),
        ("Name,Art\nOwl,blue.svg\nBat,../blue.svg\n", (), "cell B3.*outside"),
        ("Name\nOwl\n", ("--map", "title=Nmae"), "Did you mean “Name”"),
        ("Name\nOwl\n", ("--map", "tilte=Name"), "Did you mean “title”"),
        ("Name\nOwl\n", ("--size", "pokre"), "Did you mean “poker”"),
        ("Name\nOwl\n", ("--fold", "gutterfold"), "no backs"),
    ],
    ids=lambda value: str(value)[:24],
)
def test_invalid_input_is_reported_and_nothing_is_written(run_cards, tmp_path, rows, options, message):
    (tmp_path / "blue.svg").write_text(BLUE_SVG)
    result = run_cards(rows, *options, status=1)
    assert re.search(message, result.stderr), result.stderr
    assert not result.pdf.exists()


def test_images_and_icons_resolve_beside_source(run_cards, tmp_path):
    for name in ("art/Blue Owl.svg", "icons/coin.svg"):
        (tmp_path / name).parent.mkdir()
        (tmp_path / name).write_text(BLUE_SVG)
    result = run_cards("Name,Image,Text,Map\nOwl,blue-owl,Pay :coin: now.,gone.png\n", "--edition", "screen")
    assert render_page(result.pdf).getpixel((90, 120)) == (0, 0, 255)
    assert extract_text(result.pdf) == "Owl Pay now."
    assert "None of the images in “Map” was found" in result.stdout


def test_custom_layout_bleeds_and_reports_unused_columns(run_cards, tmp_path):
    (tmp_path / "mine.yaml").write_text(
        "page-size: mini\nmargin: 0\nsize: '{{ card.cost | number + 10 }}'\n"
        "document: [{fill: '#0000ff', padding: 4mm, page: ['{{ card.who }} of {{ card.HOME }}']}]\n"
    )
    result = run_cards(DECK, "--layout", "mine.yaml", "--map", "who=Name", "--shop", "lulu")
    assert extract_text(result.pdf) == "Lamplighter of Limehouse " * 3 + "Fog of"
    assert "unused by the layout: Type, Rules, Flavour, Might, ID" in result.stdout
    assert render_page(result.pdf).getpixel((0, 0)) == (0, 0, 255)
    with pypdfium2.PdfDocument(result.pdf) as document:
        assert document[0].get_size() == pytest.approx((144, 198))
        assert [pypdfium2.raw.FPDFText_GetFontSize(document[index].get_textpage(), 0) for index in (0, 3)] == [12, 10]


@pytest.mark.parametrize("element", ["{txet: x}", "{text: x, sise: 3}", "{part: own}"])
def test_invalid_element_of_a_layout_is_an_error(run_cards, tmp_path, element):
    (tmp_path / "mine.yaml").write_text(f"parts: {{own: [txet: x]}}\ndocument: [page: [Name, {element}]]\n")
    assert run_cards(DECK, "--layout", "mine.yaml", status=1).stderr.count("Did you mean") == 1


def test_documented_layout_builds(run_cards, tmp_path):
    layout = re.search(r"```yaml\n(use:.*?)```", (ROOT / "docs" / "cards.md").read_text("utf-8"), re.DOTALL)[1]
    (tmp_path / "mine.yaml").write_text(layout)
    assert (
        extract_text(run_cards("Name,Text\nOwl,Hoot.\n", "--layout", "mine.yaml", "--back", "Z").pdf) == "Owl Hoot. Z"
    )


def create_pack(directory, decks):
    (directory / "data").mkdir()
    (directory / "data" / "units.csv").write_text("Unit,Copies\nPike,2\nBow,1\n")
    (directory / "pack.yaml").write_text(f"decks:\n{decks}")
    return open_pack(directory)


@pytest.mark.parametrize("theme", ["victorian", "modern", "zine"])
def test_pack_builds_its_decks(tmp_path, theme):
    decks = """
      file: {from: data/units.csv, back: Army}
      listed: {from: "{{ units[1:] }}", size: round}
      pairs: {from: {name: [Sun, Moon], cost: [1, 2]}, map: {title: name, cost: "", omit: [cost]}}"""
    result = create_pack_outputs(create_pack(tmp_path, decks), parse_build_options(theme=theme))
    assert {pdf.name: extract_text(pdf.content).title() for pdf in result.files} == {
        "file": "Pike Pike Bow Army Army Army",
        "listed": "Bow",
        "pairs": "Sun Sun Moon Moon",
    }


@pytest.mark.parametrize("deck", ["x: {from: ../units.csv}", "x: {from: data/units.csv, back: /etc/back.png}"])
def test_pack_deck_cannot_read_outside_pack(tmp_path, deck):
    with pytest.raises(InputError, match=r"pack.yaml:2.*outside"):
        create_pack_outputs(create_pack(tmp_path, f"  {deck}"), parse_build_options())


def test_bundled_deck_has_every_belonging_and_seed():
    pack = open_pack(None)
    data = {
        name: yaml.load((pack.directory.root / "data" / f"{name}.yaml").read_bytes(), yaml.BaseLoader)
        for name in ("suits", "ranks", "belongings", "positions")
    }
    pdf = (
        build_deck_pdfs(
            load_pack_deck(PackContext(pack, DiagnosticCollector()), pack.decks["deck"], parse_build_options())
        )
        .files[0]
        .content
    )
    faces = [card.top.text.replace("’", "'") for card in cut_out_cards(pdf, simulate_print(pdf, "long").split_sheets())]
    expected = [(key, suit, rank) for key, suit in data["suits"].items() for rank in ["A", *data["ranks"]]]
    assert len(faces) == 52
    for face, (key, suit, rank) in zip(faces, expected, strict=True):
        assert face.startswith((rank + suit["symbol"]) * 2)
        seeds = (position["name"] + position["seeds"][rank]["title"] for position in data["positions"].values())
        for words in [suit["secret"]] if rank == "A" else [data["belongings"][key][rank]["name"], *seeds]:
            assert words.replace(" ", "").replace("’", "'") in face


def test_large_print_doubles_card_and_uses_16_point_type(run_cards):
    result = run_cards(DECK, "--edition", "large-print")
    pieces = cut_out_cards(result.pdf, simulate_print(result.pdf).split_sheets(), [2 * side for side in POKER])
    assert [piece.top.text[:3] for piece in pieces] == ["Lam"] * 3 + ["Fog"]
    sizes = []

    def record_size(text, matrix, text_matrix, font, size):
        if text.strip():
            sizes.append(size * math.hypot(*matrix[:2]) * math.hypot(*text_matrix[:2]))

    PdfReader(result.pdf).pages[0].extract_text(visitor_text=record_size)
    assert min(sizes) >= 15.99


def test_large_print_keeps_token_size(run_cards):
    result = run_cards("Name\nOwl\n", "--size", "square:30mm", "--edition", "large-print")
    assert len(cut_out_cards(result.pdf, simulate_print(result.pdf).split_sheets(), (30 * MM, 30 * MM))) == 1
    assert "Tokens keep their size" in result.stdout


def test_conventions_of_other_card_tools_are_read(run_cards, tmp_path):
    (tmp_path / "art").mkdir()
    (tmp_path / "art" / "new.svg").write_text(BLUE_SVG)
    rows = "@count,Name,Text,Text,Art\n2,Ferry,Row.\\nRest.,Pay.<br>Go.,art\\new.svg\n"
    result = run_cards(rows, "--edition", "screen")
    with pypdfium2.PdfDocument(result.pdf) as document:
        assert [re.split(r" *\r\n", page.get_textpage().get_text_range().strip()) for page in document] == [
            ["Ferry", "Row.", "Rest.", "Pay.", "Go."]
        ] * 2
    assert "picture: Art" in result.stdout


@pytest.mark.parametrize("headings", ["," * 1000, "".join(f",Column{number}" for number in range(1000))], ids=len)
def test_thousand_empty_columns_are_ignored(run_cards, headings):
    result = run_cards(f"Name,Text{headings}\nOwl,Hoot.{',' * 1000}\n")
    assert extract_text(result.pdf) == "Owl Hoot." and len(result.stdout) < 1000


@pytest.mark.parametrize("layout", ["cards", "framed-art", "full-art", "spell"])
def test_overflowing_text_continues_with_every_word(run_cards, layout):
    words = [f"w{number}" for number in range(330)]
    rows = f"Name,Qty,Text,Flavour\nOwl,1,Hoot.,\nRite,2,*{' '.join(words)}*,The end.\n"
    result = run_cards(rows, "--layout", layout, "--back", "Z")
    part_count = int(re.search(r"Row 3, “Rite”, does not fit on one card, so it is printed on (\d)", result.stdout)[1])
    _, *pairs = read_both_sides(cut_out_cards(result.pdf, simulate_print(result.pdf, "long").split_sheets()))
    assert pairs[::2] == pairs[1::2] and {back for _, back in pairs} == {"Z"}
    bodies = [front.removeprefix(f"Rite{number}/{part_count}") for number, (front, _) in enumerate(pairs[::2], 1)]
    assert "".join(bodies) == "".join(words) + "Theend."


def test_overflow_outside_the_body_is_an_error(run_cards):
    assert "Row 2" in run_cards(f"Name,Text,Back\nOwl,Hoot.,{'Flit about. ' * 400}\n", status=1).stderr


@pytest.mark.parametrize("layout", ["framed-art", "full-art", "spell"])
def test_design_fills_one_art_window_and_starts_text_at_one_height(run_cards, tmp_path, layout):
    for name, size in {"wide": (900, 300), "tall": (300, 900)}.items():
        Image.new("RGB", size, "#00f").save(tmp_path / f"{name}.png")
    rows = "Name,Type,Art,Text,Might,ID\nOwl,Ally,wide,X marks it.,1,A1\n"
    rows += "Great Horned Owl of the Far North,Ally,tall,X. Two more words.,,\n"
    pdf = run_cards(rows, "--layout", layout, "--edition", "screen").pdf
    windows, tops = [], []
    with pypdfium2.PdfDocument(pdf) as document:
        for index, page in enumerate(document):
            ys, xs = np.nonzero((np.asarray(render_page(pdf, index)).astype(int) @ (-1, -1, 1)) > 240)
            windows.append((xs.min(), ys.min(), xs.max(), ys.max()))
            text_page = page.get_textpage()
            tops.append(text_page.get_charbox(text_page.get_text_range().index("X"))[3])
    assert windows[0] == windows[1] and tops[0] == pytest.approx(tops[1], abs=0.1)


@pytest.mark.parametrize(
    ("layout", "size", "theme"),
    [
        ("framed-art", "mini", "modern"),
        ("full-art", "square", "zine"),
        ("spell", "tarot", "zine"),
        ("spell", "mini", "modern"),
    ],
)
def test_design_prints_every_column_at_other_sizes(run_cards, layout, size, theme):
    result = run_cards(DECK, "--layout", layout, "--size", size, "--theme", theme)
    assert "unused" not in result.stdout
    assert all(
        word in extract_text(result.pdf).lower()
        for word in ("lamplighter", "ally", "window", "limehouse", "might", "a01")
    )


def test_focus_column_chooses_the_crop(run_cards, tmp_path):
    image = Image.new("RGB", (3000, 500), "#f00")
    image.paste("#00f", (1500, 0, 3000, 500))
    image.save(tmp_path / "a.png")
    pdf = run_cards("Name,Art,Focus\nA,a,left\nB,a,90% 50%\n", "--layout", "framed-art", "--edition", "screen").pdf
    assert [render_page(pdf, index).getpixel((90, 80)) for index in (0, 1)] == [(255, 0, 0), (0, 0, 255)]


def test_type_name_suggests_its_colour(run_cards):
    pdf = run_cards("Name,Type,Text\nA,Water,x\nB,Plain,x\nC,Fire spell,x\nD,Forest,x\n", "--edition", "screen").pdf
    colors = [render_page(pdf, index).getpixel((150, 22)) for index in range(4)]
    assert [colors[index].index(max(colors[index])) for index in (2, 3, 0)] == [0, 1, 2] and len(set(colors)) == 4
