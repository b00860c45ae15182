"""The bundled game, read back from its PDFs."""

import re
import shutil
import subprocess
import sys

import numpy as np
import pypdfium2
import pytest
import yaml
from pypdf import PdfReader, PdfWriter

from printkit.config.pack import DEFAULT_PACK
from tests.support.paper_simulator import simulate_print

MM = 72 / 25.4
DOCUMENT_NAMES = ["booklet", "booklet-spreads", "booklet-print", "character-sheet", "playing-mat", "gm-reference"]
PAGE_PLAN = {
    1: "Contents",
    2: "The World of the",
    4: "The Rules of",
    6: "Obstacles",
    7: "Actions",
    8: "The Making",
    10: "Hands, Names and Death",
    11: "Belongings",
    12: "The Particulars of a Hunter",
    14: "Weather",
    16: "The Whole Art of",
    18: "The Seeds of Every Obstacle",
    20: "On Writing Your",
    22: "Tolerable Island",
    24: "The Overdue Express",
    26: "Worked Obstacles",
    28: "GM Reference",
}


def extract_page_texts(pdf):
    with pypdfium2.PdfDocument(pdf) as document:
        pages = [page.get_textpage().get_text_range() for page in document]
    return [" ".join(re.sub("[\x02\xad\ufffe]\\s*", "", text).replace("’", "'").split()) for text in pages]


def load_pack_data(name):
    return yaml.load((DEFAULT_PACK / name).read_text("utf-8"), yaml.BaseLoader)


def build_kit(directory, *options):
    command = [sys.executable, "-m", "printkit", "build", "-o", str(directory), *options]
    result = subprocess.run(command, capture_output=True, encoding="utf-8")
    assert (result.returncode, result.stderr) == (0, "")
    assert "warning" not in result.stdout
    return directory


@pytest.fixture(scope="module", params=["a4", "letter"])
def kit(request, tmp_path_factory):
    flip = ["--flip", "long"] if request.param == "letter" else []
    return build_kit(tmp_path_factory.mktemp("kit") / request.param, "--paper", request.param, *flip)


@pytest.fixture
def pack(tmp_path):
    return shutil.copytree(DEFAULT_PACK, tmp_path / "game")


def replace_text(path, old, new):
    text = path.read_text("utf-8")
    assert old in text
    path.write_text(text.replace(old, new, 1), "utf-8")


def test_documents_have_expected_page_sizes_and_counts(kit):
    samples = [f"expedition-{path.stem}" for path in (DEFAULT_PACK / "expeditions").iterdir()]
    long, short = (297 * MM, 210 * MM) if kit.name == "a4" else (792, 612)
    assert len(samples) == 3
    for name in [*DOCUMENT_NAMES, "expedition-blank", *samples]:
        box = PdfReader(kit / f"{name}.pdf").pages[-1].mediabox
        is_single_page = name in ("booklet", "booklet-spreads")
        assert (box.width, box.height) == pytest.approx((long / 2 if is_single_page else long, short), abs=0.02), name
    assert [len(PdfReader(kit / f"{name}.pdf").pages) for name in DOCUMENT_NAMES] == [32, 17, 16, 1, 1, 1]


def test_booklet_matches_page_plan_and_page_labels(kit):
    pages, labels = extract_page_texts(kit / "booklet.pdf"), PdfReader(kit / "booklet.pdf").page_labels
    assert labels[2:30] == [str(folio) for folio in range(1, 29)]
    for folio, title in PAGE_PLAN.items():
        assert title in pages[folio + 1]
    for folio in set(range(1, 29)) - {14, 15}:
        assert pages[folio + 1].endswith(f" {folio}" if folio % 2 else f"{folio} Orchidelirium")
    assert "Notes" not in [page.split()[0] for page in pages]


def test_the_printed_sheets_fold_into_the_booklet(kit):
    flip = "long" if kit.name == "letter" else "short"
    pages = simulate_print(kit / "booklet-print.pdf", flip).fold("left").read_pages()
    standalone = [sheet.top for sheet in simulate_print(kit / "booklet.pdf").split_sheets()]
    assert [sorted(filter(str.isalnum, page.text)) for page in pages] == [
        sorted(filter(str.isalnum, page.text)) for page in standalone
    ]
    assert len(pages) == 32 and all(page.is_upright for page in pages)


def test_contents_bookmarks_and_references_resolve(kit):
    reader, pages = PdfReader(kit / "booklet.pdf"), extract_page_texts(kit / "booklet.pdf")
    bookmarks = {
        bookmark.title: reader.get_destination_page_number(bookmark)
        for bookmark in reader.outline
        if isinstance(bookmark, dict)
    }
    assert bookmarks["Playing Mat"] == 15 and bookmarks["Belongings"] == 12 and bookmarks["GM Reference"] == 29
    for title, index in bookmarks.items():
        assert f"{title} {reader.page_labels[index].lower()}" in pages[2]
    assert "The rules for getting them begin overleaf." in pages[4]
    assert "playing mat, on the centre pages" in pages[5]
    assert "the table on page 11 says" in pages[1]
    link = reader.pages[1]["/Annots"][0].get_object()
    assert reader.get_page_number(link["/Dest"][0].get_object()) == 12


def test_all_table_data_is_printed(kit):
    pages = extract_page_texts(kit / "booklet.pdf")
    seeds = [seed for position in load_pack_data("data/positions.yaml").values() for seed in position["seeds"].values()]
    belongings = [belonging for suit in load_pack_data("data/belongings.yaml").values() for belonging in suit.values()]
    obstacles = [
        line
        for rank in load_pack_data("expeditions/the-overdue-express.yaml")["obstacles"].values()
        for line in rank.values()
    ]
    assert (len(seeds), len(belongings), len(obstacles)) == (72, 48, 72)
    assert all(f"{seed['title']} {seed['gloss']}" in pages[19] + pages[20] for seed in seeds)
    assert all(seed["title"] in pages[30] for seed in seeds)
    assert all(f"{belonging['name']} {belonging['gloss']}" in pages[12] for belonging in belongings)
    letters = re.sub(r"\W", "", pages[27] + pages[28])
    assert [line for line in obstacles if re.sub(r"\W", "", line) not in letters] == []


def test_fonts_are_embedded_and_subset(kit):
    for page in PdfReader(kit / "booklet.pdf").pages:
        for font in page["/Resources"]["/Font"].values():
            descriptor = font["/DescendantFonts"][0].get_object()["/FontDescriptor"]
            assert re.match(r"/[A-Z]{6}\+", descriptor["/FontName"])
            assert 0 < len(descriptor["/FontFile2"].get_data()) < 100_000


def test_safe_margin_has_no_ink(kit):
    for name in ["booklet-print", "playing-mat", "character-sheet", "expedition-blank", "setting-blank"]:
        with pypdfium2.PdfDocument(kit / f"{name}.pdf") as document:
            for page in document:
                pixels = np.array(page.render(scale=1, grayscale=True).to_pil())
                pixels[17:-17, 17:-17] = 255  # 6.35 mm is 18 pixels
                assert pixels.min() == 255, name


def test_mat_has_six_disjoint_poker_card_slots(kit):
    with pypdfium2.PdfDocument(kit / "playing-mat.pdf") as document:
        boxes = [
            item.get_bounds() for item in document[0].get_objects() if item.type == pypdfium2.raw.FPDF_PAGEOBJ_PATH
        ]
    sizes = [sorted((right - left, top - bottom)) for left, bottom, right, top in boxes]
    card_slots = [
        box
        for box, size in zip(boxes, sizes, strict=True)
        if 64.4 * MM < size[0] < 66 * MM and 89.8 * MM < size[1] < 92 * MM
    ]
    assert len(card_slots) == 6
    for index, (left, bottom, right, top) in enumerate(card_slots):
        for other in card_slots[:index]:
            assert right < other[0] or other[2] < left or top < other[1] or other[3] < bottom


def test_standalone_sheet_matches_booklet_page(kit):
    pages = extract_page_texts(kit / "booklet.pdf")
    for name, index in (("character-sheet", 13), ("expedition-the-overdue-express", 25), ("playing-mat", 15)):
        standalone = set(extract_page_texts(kit / f"{name}.pdf")[0].lower().split())
        assert standalone <= set(f"{pages[index]} {pages[index + 1]}".lower().split())


def test_two_builds_give_the_same_bytes(kit, tmp_path, monkeypatch):
    monkeypatch.setenv("PRINTKIT_CACHE", str(tmp_path / "cache"))
    monkeypatch.delenv("PRINTKIT_PROCESSES")
    flip = ["--flip", "long"] if kit.name == "letter" else []
    second_kit = build_kit(tmp_path / "again", "--paper", kit.name, *flip)
    assert {path.name: path.read_bytes() for path in second_kit.iterdir()} == {
        path.name: path.read_bytes() for path in kit.iterdir()
    }


def test_renamed_seed_updates_every_page(pack, printkit, tmp_path):
    replace_text(pack / "data/positions.yaml", "Ropey bridge", "Wobbly ferry")
    printkit("booklet", pack, "-o", "new.pdf")
    pages = extract_page_texts(tmp_path / "new.pdf")
    assert not any("Ropey bridge" in page for page in pages)
    assert [index - 1 for index, page in enumerate(pages) if "Wobbly ferry" in page] == [5, 19, 27, 29]


def test_padding_keeps_centre_spread_centred(pack, printkit, tmp_path):
    world = pack / "prose/world.md"
    world.write_text(world.read_text("utf-8") + "\nThe voyage is long and the biscuit is hard. " * 95, "utf-8")
    printkit("booklet", pack, "-o", "new.pdf")
    pages = extract_page_texts(tmp_path / "new.pdf")
    assert len(pages) == 36
    assert "Weather" in pages[17] and "Environs" in pages[18]
    assert [page.split()[0] for page in pages].count("Notes") == 2
    assert "GM Reference" in pages[-3] and "Wanted" in pages[-1]
    assert "the table on page 13 says" in pages[1]


def test_errors_are_reported_together_and_nothing_is_written(pack, printkit, tmp_path):
    replace_text(
        pack / "expeditions/the-overdue-express.yaml", "Mr Tunnicliffe,", "Mr Tunnicliffe, " + "exceedingly " * 60
    )
    replace_text(pack / "data/belongings.yaml", "Glass beads", "Glass \U000f0000")
    errors = printkit("booklet", pack, "-o", "new.pdf", status=1).stderr
    assert re.search(r"the-overdue-express.yaml:\d+: treasure.adversary: .* Cut about \d+ words", errors)
    assert re.search(r"belongings.yaml:2.*No font has", errors)
    assert not (tmp_path / "new.pdf").exists()


def test_unknown_reference_is_an_error(pack, printkit):
    replace_text(pack / "prose/world.md", "{where:rules}", "{where:rulez}")
    assert re.search(r"world.md:21: .*“rulez”. Did you mean “rules”", printkit("booklet", pack, status=1).stderr)


def test_duplicate_heading_does_not_capture_references(pack, printkit, tmp_path):
    replace_text(pack / "prose/writing.md", "## Forethought", "## Worked obstacles")
    printkit("booklet", pack, "-o", "new.pdf")
    assert "with examples on page 26" in extract_page_texts(tmp_path / "new.pdf")[20]


@pytest.mark.parametrize("options", [["--edition", "large-print"], ["--edition", "screen"], ["--shop", "lulu"]])
def test_the_kit_builds_in_other_editions(options, tmp_path):
    pages = extract_page_texts(build_kit(tmp_path, *options) / "booklet.pdf")
    reader = PdfReader(tmp_path / "booklet.pdf")
    folio = next(label for label, page in zip(reader.page_labels, pages, strict=True) if page.startswith("Belongings"))
    assert f"listed on page {folio}." in " ".join(pages)


def test_ink_saver_uses_at_most_half_the_ink(printkit, tmp_path):
    def measure_ink(edition, index):
        with pypdfium2.PdfDocument(tmp_path / f"{edition}.pdf") as document:
            return (1 - np.array(document[index].render(scale=2).to_pil().convert("L")) / 255).sum()

    for edition in ("home", "ink-saver"):
        printkit("booklet", "--edition", edition, "-o", f"{edition}.pdf")
    for index in (0, 15, 16, 31):
        assert measure_ink("ink-saver", index) <= measure_ink("home", index) / 2


def test_a_numbered_run_folds_copy_by_copy(printkit, tmp_path):
    printkit("booklet", "--numbered", 3, "--fold", "saddle", "-o", "run.pdf")
    sides = extract_page_texts(tmp_path / "run.pdf")
    assert len(sides) == 48
    assert [re.search(r"\d / 3", sides[index])[0] for index in (0, 16, 32)] == ["1 / 3", "2 / 3", "3 / 3"]


def test_form_filled_in_output_directory_is_checked_and_preserved(printkit, tmp_path):
    printkit("expedition")
    sheet = tmp_path / "output/expedition-blank.pdf"
    writer = PdfWriter(clone_from=sheet)
    writer.update_page_form_field_values(writer.pages[0], {"features": "Fog."})
    writer.write(sheet)
    filled = sheet.read_bytes()
    assert "has been filled in" in printkit("expedition", status=1).stderr
    assert sheet.read_bytes() == filled
    assert "“title” is required" in printkit("check", sheet, status=1).stderr


def test_check_detects_record_type_despite_misspelled_key(printkit, tmp_path):
    (tmp_path / "mine.yaml").write_text("titel: Fog")
    assert "Did you mean “title”" in printkit("check", "mine.yaml", status=1).stderr


def test_conversion_rejects_output_that_breaks_relative_links(printkit, tmp_path):
    source = DEFAULT_PACK / "expeditions/the-overdue-express.yaml"
    assert (
        "tolerable-island.yaml” could not be found" in printkit("expedition", source, "-o", "a.yaml", status=1).stderr
    )
    assert not (tmp_path / "a.yaml").exists()
