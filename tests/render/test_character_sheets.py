"""Character sheets that players fill in and edit on screen."""

import json
import shutil
import subprocess
import sys
from pathlib import Path

import numpy as np
import pypdfium2 as pdfium
import pytest
import yaml
from PIL import Image
from pypdf import PdfReader, PdfWriter

PDF_JS = Path(sys.prefix) / "node" / "node_modules" / "pdfjs-dist" / "legacy" / "build" / "pdf.mjs"
SHAPES = """
character:
  fields:
    name: {help: Your name}
    trade: {choices: [Miller, Smith]}
    luck: {type: number, whole: yes}
    scars: {type: number, whole: yes}
    tired: {type: yes-no}
    face: {type: picture}
    tools: {rows: 3, item: {fields: {name: {}, heavy: {type: yes-no}}}}
    notes: {help: Anything else?}
"""
LAYOUT = """
document:
  - repeat: records
    as: hero
    page:
      - {field: "{{ hero.name }}", height: 10mm, size: 14pt}
      - {field: "{{ hero.trade }}"}
      - {part: score, with: {value: "{{ hero.luck }}"}}
      - {field: "{{ hero.face }}", width: 30mm, height: 30mm}
      - {row: [{tick: "{{ hero.tired }}"}, "Tired: {{ hero.tired }}"]}
      - {track: 4, label: Scars, filled: "{{ hero.scars }}"}
      - {track: 2, label: Torches}
      - {repeat: hero.tools, row: [{field: "{{ item.name }}", height: 8mm}, {tick: "{{ item.heavy }}"}]}
      - {field: "{{ hero.notes }}", lines: 3}
parts:
  score: [{field: "{{ value }}", size: 28pt, align: centre, height: 16mm, ruled: no}]
"""
HERO = {
    "name": "Nguyễn Çağrı",
    "trade": "Smith",
    "luck": 12,
    "scars": 2,
    "tired": True,
    "tools": [{"name": "Anvil", "heavy": True}],
    "notes": "Owes the miller money.",
}


@pytest.fixture
def build_sheet(printkit, tmp_path):
    (tmp_path / "pack.yaml").write_text("documents: {character: {shape: character}}", "utf-8")
    (tmp_path / "shapes.yaml").write_text(SHAPES, "utf-8")
    (tmp_path / "character.yaml").write_text(LAYOUT, "utf-8")

    def build_pdf(name, *records, options=()):
        (tmp_path / "heroes.yaml").write_text(yaml.safe_dump_all(records), "utf-8")
        printkit("character", *(["heroes.yaml"] if records else []), "--pack", ".", "-o", name, *options)
        return tmp_path / name

    return build_pdf


@pytest.fixture
def read_back(printkit, tmp_path):
    def drop_blanks(value):
        if isinstance(value, dict):
            return {key: child for key, entry in value.items() if (child := drop_blanks(entry))}
        return list(filter(None, map(drop_blanks, value))) if isinstance(value, list) else value

    def read_records(path):
        printkit("character", path, "--pack", ".", "-o", "back.yaml")
        return [drop_blanks(record) for record in yaml.safe_load_all((tmp_path / "back.yaml").read_bytes())]

    return read_records


def read_widgets(path):
    return {
        widget["/T"]: widget
        for page in PdfReader(path).pages
        for widget in (reference.get_object() for reference in page["/Annots"])
    }


def extract_flattened_text(path):
    with pdfium.PdfDocument(path) as document:
        document.init_forms()
        document[0].flatten()
        return " ".join(document[0].get_textpage().get_text_range().split())


def test_widgets_have_type_size_and_alignment_of_their_values(build_sheet):
    widgets = read_widgets(build_sheet("blank.pdf"))
    assert (widgets["luck"]["/DA"].split()[1], widgets["luck"]["/Q"], widgets["luck"]["/Ff"]) == ("28", 1, 0)
    assert (widgets["trade"]["/FT"], widgets["trade"]["/Opt"]) == ("/Ch", ["", "Miller", "Smith"])
    assert widgets["face"]["/MK"]["/TP"] == 1
    check_boxes = {name for name, widget in widgets.items() if "/AS" in widget}
    assert {"tired", "scars=#4", "tools/2/heavy"} < check_boxes and len(check_boxes) == 10


def test_fields_keep_their_positions_when_filled(build_sheet):
    blank, filled = (read_widgets(build_sheet(*arguments)) for arguments in (["blank.pdf"], ["filled.pdf", HERO]))
    assert {name: widget["/Rect"] for name, widget in filled.items()} == {
        name: widget["/Rect"] for name, widget in blank.items()
    }


def test_filled_sheets_show_their_values_and_read_back(build_sheet, read_back):
    other = {"name": "Ivo", "scars": 4}
    path = build_sheet("party.pdf", HERO, other)
    text = extract_flattened_text(path)
    assert all(value in text for value in ("Nguyễn Çağrı", "Smith", "12", "Anvil", "Tired: yes", HERO["notes"]))
    assert read_back(path) == [HERO, other]


def test_long_value_enlarges_its_field(build_sheet):
    notes = " ".join(f"word{number}" for number in range(110))
    assert notes in extract_flattened_text(build_sheet("long.pdf", {"notes": notes}))


@pytest.mark.parametrize("options", [[], ["--flatten"]])
def test_image_is_drawn_in_its_field(build_sheet, tmp_path, options):
    Image.new("RGB", (400, 400), "red").save(tmp_path / "face.png")
    reader = PdfReader(build_sheet("face.pdf", {"name": "Ivo", "face": "face.png"}, options=options))
    assert len(reader.pages[0].images) == 1 and "face.png" not in reader.pages[0].extract_text()
    assert bool(reader.get_fields()) == ("Ivo" not in reader.pages[0].extract_text()) == (not options)


def test_dealt_party_is_replaced_only_until_a_player_edits_it(printkit, tmp_path):
    for seed in (1, 2):
        printkit("character", "--deal", 2, "--seed", seed)
    path = tmp_path / "output" / "character-party.pdf"
    writer = PdfWriter(clone_from=path)
    writer.update_page_form_field_values(writer.pages[1], {"2:name": ""})
    writer.write(path)
    assert "has been filled in" in printkit("character", "--deal", 2, status=1).stderr


def fill_in_pdfium(source, target, clicks):
    """Click each widget named in `clicks`, and type its text."""
    widgets = read_widgets(source)
    with pdfium.PdfDocument(source) as document:
        document.init_forms()
        page = document[0]
        for name, text in clicks.items():
            left, bottom, right, top = map(float, widgets[name]["/Rect"])
            for handler in ("FORM_OnMouseMove", "FORM_OnLButtonDown", "FORM_OnLButtonUp"):
                getattr(pdfium.raw, handler)(document.formenv, page, 0, (left + right) / 2, (bottom + top) / 2)
            if isinstance(text, int):
                pdfium.raw.FORM_SetIndexSelected(document.formenv, page, text, True)
            for character in text if isinstance(text, str) else "":
                pdfium.raw.FORM_OnChar(document.formenv, page, ord(character), 0)
            pdfium.raw.FORM_ForceToKillFocus(document.formenv)
        document.save(target)
    return target


def test_sheet_filled_in_pdfium_reads_back(build_sheet, read_back, tmp_path):
    clicks = {"name": "Nguyễn Çağrı", "trade": 2, "luck": "7", "tired": "", "scars=#1": "", "scars=#2": ""}
    path = fill_in_pdfium(build_sheet("blank.pdf"), tmp_path / "typed.pdf", clicks)
    assert read_back(path) == [{"name": "Nguyễn Çağrı", "trade": "Smith", "luck": 7, "tired": True, "scars": 2}]


@pytest.mark.parametrize("text", ["ğış", "Nguyễn"])
def test_pdfium_draws_turkish_and_vietnamese_in_the_forms_font(build_sheet, tmp_path, text):
    def measure_ink_width(path):
        left, bottom, right, top = map(float, read_widgets(path)["name"]["/Rect"])
        with pdfium.PdfDocument(path) as document:
            document.init_forms()
            page = document[0]
            crop = (left, bottom + 1.5, page.get_width() - right, page.get_height() - top)
            columns = np.flatnonzero((np.array(page.render(scale=4, crop=crop).to_pil().convert("L")) < 120).any(0))
        return columns[-1] - columns[0]

    typed = fill_in_pdfium(build_sheet("blank.pdf"), tmp_path / "typed.pdf", {"name": text})
    assert measure_ink_width(typed) == pytest.approx(
        measure_ink_width(build_sheet("set.pdf", {"name": text})), rel=0.08
    )


@pytest.mark.skipif(not (PDF_JS.exists() and shutil.which("node")), reason="needs Node.js and pdfjs-dist")
def test_sheet_edited_in_pdf_js_reads_back(build_sheet, read_back, tmp_path):
    edits = {"name": "Işıl Nguyễn", "trade": "Miller", "tired": False, "scars=#3": True}
    script, target = Path(__file__).with_name("fill_with_pdfjs.mjs"), tmp_path / "edited.pdf"
    subprocess.run(["node", script, PDF_JS, build_sheet("filled.pdf", HERO), target, json.dumps(edits)], check=True)
    expected = {key: value for key, value in HERO.items() if key != "tired"}
    assert read_back(target) == [expected | {"name": "Işıl Nguyễn", "trade": "Miller", "scars": 3}]
