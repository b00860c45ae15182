"""Cards that are cut out of existing PDFs."""

import shutil
import subprocess
from dataclasses import replace
from io import BytesIO
from random import Random

import pypdfium2
import pytest
from PIL import Image
from pypdf import PdfReader, PdfWriter
from reportlab.pdfgen.canvas import Canvas

import printkit as api
from printkit.runtime.dependencies import track_dependencies
from tests.support.card_sheets import (
    A4,
    LETTER,
    MM,
    POKER,
    SheetSpec,
    create_sheets,
    flatten_pdf,
    print_marked_cards,
    render_page,
)

SHEET = SheetSpec()
SINGLE = SheetSpec(paper=POKER, columns=1, rows=1, style="frame")
PROSE = "Shuffle the deck, and deal five cards to each player. "


@pytest.fixture
def run_pdf(run_cards):
    return lambda pages, *options, **keywords: run_cards(create_sheets(pages), *options, name="in.pdf", **keywords)


def generate_spec(random):
    paper = random.choice([A4, LETTER, A4[::-1], LETTER[::-1], (297 * MM, 420 * MM)])
    custom_size = random.uniform(40, 75) * MM, random.uniform(50, 95) * MM
    size = random.choice([POKER, (63 * MM, 88 * MM), (162, 252), (126, 180), (180, 180), custom_size])
    card_rotation = random.choice([0, 0, 90, 270])
    size = size[::-1] if card_rotation else size
    style = random.choice(["outline", "fill", "image", "frame", "text"])
    marks = random.choice(["none", "none", "crop", "guides", "crosses"])
    bleed = random.choice([0, 0, 3 * MM, 9]) if style in ("outline", "fill", "image") else 0
    gap = 2 * bleed + random.choice([0, 0, random.uniform(1, 6) * MM])
    if marks == "none" and style != "outline":
        # Nothing on such a page could distinguish an unusual trim from its frame.
        gap = 0 if style in ("frame", "text") else gap
        size = (POKER[::-1] if card_rotation else POKER) if style == "frame" else size
    counts = [int((side - 50 + gap) // (length + gap)) for side, length in zip(paper, size, strict=True)]
    columns, rows = (max(1, count - random.choice([0, 0, 1])) for count in counts)
    offset = random.uniform(-5, 5), random.uniform(-5, 5)
    return SheetSpec(
        paper, size, columns, rows, gap, bleed, offset, style, marks, random.choice([0, 0, 90, 180, 270]), card_rotation
    )


def check_generated_sheet(seed, directory):
    """Assert that a certain grid is correct within 0.3 mm, and return whether it was certain."""
    random = Random(seed)
    spec = generate_spec(random)
    cells = spec.list_cells()
    last_count = random.randint(1, len(cells))
    (path := directory / f"{seed}.pdf").write_bytes(create_sheets([(spec, "A" * len(cells)), (spec, "B" * last_count)]))
    description = api.describe_deck(path)
    if not description.is_certain:
        assert all("⟦option:grid⟧" in item.hint or item.code == "unknown-bleed" for item in description.diagnostics)
        return False
    expected = [(left, spec.paper[1] - bottom - height, width, height) for left, bottom, width, height in cells]
    for page, count in zip(description.pages, (len(cells), last_count), strict=True):
        assert page.cuts == [pytest.approx(cell, abs=0.3 * MM) for cell in expected[:count]], (seed, spec)
    return True


def test_generated_grids_are_recovered_or_reported_as_uncertain(tmp_path):
    outcomes = [check_generated_sheet(seed, tmp_path) for seed in range(50)]
    assert sum(outcomes) >= 40


def test_prose_and_empty_cells_are_skipped_and_reported(run_pdf):
    result = run_pdf([PROSE, (SHEET, "ABCDEFGHI"), (SHEET, "J K")], "--paper", "a4")
    assert "3 × 3 cards of 63.5 × 88.9 mm, 11 cards, on pages 2–3" in result.stdout
    assert "Skipped page 1" in result.stdout and "warning" not in result.stdout
    assert print_marked_cards(result.pdf, None) == list("ABCDEFGHIJK")


def test_page_content_is_stored_once_as_vectors(run_pdf):
    pdf = run_pdf([(SHEET, "ABCDEFGHI")], "--bleed", "3mm").pdf
    reader = PdfReader(pdf)
    objects = [reader.get_object(number) for number in range(1, reader.trailer["/Size"])]
    assert sum(b"(Card A)" in item.get_data() for item in objects if hasattr(item, "get_data")) == 1
    assert not any(isinstance(item, dict) and item.get("/Subtype") == "/Image" for item in objects)


SIDEWAYS = SheetSpec(size=POKER[::-1], columns=2, rows=3, card_rotation=90)
LANDSCAPE = SheetSpec(paper=A4[::-1], columns=3, rows=2)
SHIFTED = SheetSpec(columns=2, rows=2, offset=(-40, 30), marks="crop", style="fill")
BACK_ARRANGEMENTS = {
    "duplex": ("duplex", [PROSE, (SHEET, "ABCD"), (SHEET, "cba  d")]),
    "duplex, rotated pages": ("duplex", [(replace(SHEET, page_rotation=90), "ABCD"), (SHEET, "cba  d")]),
    "duplex, unmarked backs": (
        "duplex",
        [(SHIFTED, "ABCD"), (replace(SHIFTED, offset=(40, 30), marks="none", style="text"), "badc")],
    ),
    "duplex, margins not mirrored": ("duplex", [(SHIFTED, "ABCD"), (SHIFTED, "badc")]),
    "duplex, top to bottom": ("duplex", [(LANDSCAPE, "ABCD"), (replace(LANDSCAPE, card_rotation=180), "d  abc")]),
    "duplex, sideways": ("duplex", [(SIDEWAYS, "ABCD"), (replace(SIDEWAYS, card_rotation=270), "badc")]),
    "alternate": ("alternate", [(SINGLE, letter) for letter in "AaBbCcDd"]),
    "alternate, full sheets": ("alternate", [(SHIFTED, "ABCD"), (SHIFTED, "abcd")]),
    "alternate, but visibly mirrored": ("alternate", [(SHEET, "ABCD"), (SHEET, "cba  d")]),
    "duplex, but visibly not mirrored": ("duplex", [(SHEET, "ABCD"), (SHEET, "abcd")]),
    "last sheet": ("last", [(SHIFTED, "ABCD"), (SHIFTED, "badc")]),
    "beside": ("beside", [(SheetSpec(paper=A4[::-1], columns=4, rows=2), "ABbaCDdc")]),
}


@pytest.mark.parametrize("name", BACK_ARRANGEMENTS)
def test_every_back_is_behind_its_front(run_pdf, name):
    backs, pages = BACK_ARRANGEMENTS[name]
    assert print_marked_cards(run_pdf(pages, "--backs", backs).pdf) == ["Aa", "Bb", "Cc", "Dd"]


@pytest.mark.parametrize("options", [("--fold", "gutterfold"), ("--flip", "short", "--bleed", "3mm")])
def test_sheet_options_apply_to_pdf_cards(run_pdf, options):
    pdf = run_pdf([(SHEET, "ABCD"), (SHEET, "cba  d")], "--backs", "duplex", *options).pdf
    assert print_marked_cards(pdf, "short", is_gutterfold="--fold" in options) == ["Aa", "Bb", "Cc", "Dd"]


@pytest.mark.parametrize("pages", [[(SINGLE, "A"), (SINGLE, "z")], [(SHEET, "Az")], [(SHEET, "A"), (SHEET, "z" * 9)]])
def test_last_card_or_page_is_the_shared_back(run_pdf, pages):
    assert print_marked_cards(run_pdf(pages, "--backs", "last").pdf) == ["Az"]


@pytest.mark.parametrize(("options", "backs"), [((), "duplex"), (("--fold", "gutterfold"), "beside")])
def test_own_output_round_trips(run_pdf, run_cards, options, backs):
    first = run_pdf([(SINGLE, letter) for letter in "AaBbCcDd"], "--backs", "alternate", *options).pdf.read_bytes()
    result = run_cards(first, "--backs", backs, "--paper", "a4", name="again.pdf")
    assert print_marked_cards(result.pdf) == ["Aa", "Bb", "Cc", "Dd"]
    assert "warning" not in result.stdout


@pytest.mark.parametrize(
    "spec",
    [replace(SHEET, style="fill"), SheetSpec(size=(150, 200), gap=18, bleed=9, style="fill", marks="crop")],
    ids=["touching", "marks"],
)
def test_grid_is_found_in_flattened_pages(tmp_path, spec):
    (path := tmp_path / "scan.pdf").write_bytes(flatten_pdf(create_sheets([(spec, "A" * 9), (spec, "BB")]), 100))
    first, last = api.describe_deck(path).pages
    expected = [(x, spec.paper[1] - y - height, width, height) for x, y, width, height in spec.list_cells()]
    assert first.cuts == [pytest.approx(cell, abs=0.3 * MM) for cell in expected]
    assert len(last.cuts) == 2


def test_unknown_grid_is_an_error_until_it_is_given(run_pdf):
    spec = SheetSpec(size=(50 * MM, 70 * MM), columns=2, rows=2, gap=4 * MM, offset=(-30, 20), style="text")
    result = run_pdf([(spec, "ABCD")], status=1)
    assert "--grid, --size, --origin and --gap" in result.stderr and not result.pdf.exists()
    left, bottom, _, height = spec.list_cells()[0]
    options = "--grid", "2x2", "--size", "50x70mm", "--gap", "4mm", "--origin", f"{left}pt,{792 - bottom - height}pt"
    assert print_marked_cards(run_pdf([(spec, "ABCD")], *options).pdf, None, spec.size) == list("ABCD")


def test_given_origin_is_mirrored_for_the_backs(run_pdf):
    front = replace(SHIFTED, marks="none", style="text")
    options = "--grid", "2x2", "--size", "poker", "--origin", "86pt,114pt", "--backs", "duplex"
    pdf = run_pdf([(front, "ABCD"), (replace(front, offset=(40, 30)), "badc")], *options).pdf
    assert print_marked_cards(pdf) == ["Aa", "Bb", "Cc", "Dd"]


@pytest.mark.skipif(not shutil.which("chromium"), reason="Needs Chromium.")
def test_grid_is_found_in_a_page_that_a_browser_printed(tmp_path):
    style = "@page{size:A4;margin:8mm}body{margin:0}p{float:left;box-sizing:border-box;margin:0;width:63mm;height:88mm;"
    cards = [f'<p style="border:1px {line} grey;break-inside:avoid">Draw two.' for line in ("solid", "dashed")]
    (tmp_path / "in.html").write_text(f"<style>{style}padding:3mm}}</style>{cards[0] * 9}{cards[1] * 5}")
    flags = "--headless", "--no-sandbox", "--no-pdf-header-footer", f"--user-data-dir={tmp_path / 'profile'}"
    subprocess.run(
        ["chromium", *flags, "--print-to-pdf=in.pdf", "in.html"],
        cwd=tmp_path,
        check=True,
        capture_output=True,
        timeout=60,
    )
    description = api.describe_deck(tmp_path / "in.pdf")
    expected = [((8 + 63 * (index % 3)) * MM, (8 + 88 * (index // 3)) * MM, 63 * MM, 88 * MM) for index in range(9)]
    assert description.is_certain
    for page, count in zip(description.pages, (9, 5), strict=True):
        assert page.cuts == [pytest.approx(cell, abs=0.3 * MM) for cell in expected[:count]]


def test_reported_grid_options_reproduce_the_cuts(tmp_path):
    (path := tmp_path / "in.pdf").write_bytes(create_sheets([(replace(SHIFTED, gap=7), "ABCD")]))
    detected = api.describe_deck(path)
    assert api.describe_deck(path, **detected.grid_options).pages[0].cuts == [
        pytest.approx(cut, abs=0.05) for cut in detected.pages[0].cuts
    ]


def test_cut_through_a_card_is_reported(run_pdf):
    assert "A cut passes through" in run_pdf([(SHEET, "A" * 9)], "--grid", "2x2", "--origin", "12mm,6mm").stdout


def test_dry_run_draws_the_cuts_and_writes_no_pdf(run_pdf, tmp_path):
    result = run_pdf([(SHEET, "ABCD"), (SHEET, "cba  d")], "--backs", "duplex", "--dry-run")
    assert "--grid 3x2 --size 63.5x88.9mm --origin 12.7mm,6.35mm" in result.stdout and not result.pdf.exists()
    with Image.open(tmp_path / "out-preview-1.png") as image:
        assert {(230, 0, 126), (0, 80, 255)} <= {color for _, color in image.getcolors(10**6)}


def test_press_pages_have_trim_boxes_and_generated_bleed(run_pdf):
    pdf = run_pdf([(replace(SHEET, style="fill"), "A")], "--edition", "press", "--back", "Quest").pdf
    with pypdfium2.PdfDocument(pdf) as document:
        assert [page.get_trimbox() for page in document] == [pytest.approx((9, 9, 189, 261))] * 2
        assert "Quest" in document[1].get_textpage().get_text_range()
    assert render_page(pdf, dpi=144).crop((0, 0, 390, 40)).getextrema() == ((204, 204),) * 3


def test_encrypted_pdf_opens_with_its_password(run_cards):
    writer = PdfWriter(clone_from=BytesIO(create_sheets([(SHEET, "AB")])))
    writer.encrypt("owl", algorithm="AES-128")
    writer.write(buffer := BytesIO())
    assert "--password" in run_cards(buffer.getvalue(), name="in.pdf", status=1).stderr
    assert print_marked_cards(run_cards(buffer.getvalue(), "--password", "owl", name="in.pdf").pdf, None) == ["A", "B"]


def test_only_and_changed_select_pdf_cards(run_pdf):
    assert print_marked_cards(run_pdf([(SHEET, "ABCD")], "--only", "Card B,4").pdf, None) == ["B", "D"]
    run_pdf([(SHEET, "ABCD")])
    assert print_marked_cards(run_pdf([(SHEET, "AXCD")], "--changed").pdf, None) == ["X"]


@pytest.mark.parametrize(
    ("options", "status", "message"),
    [
        (("--grid", "3by3"), 1, "not a grid"),
        (("--grid", "9x9", "--size", "poker"), 1, "does not fit on a page"),
        (("--gap", "1,2,3"), 1, "one or two"),
        (("--backs", "beside"), 1, "odd number"),
        (("--backs", "duplx"), 1, "Did you mean “duplex”"),
        (("--edition", "large-print"), 1, "no large-print edition"),
        (("--layout", "spell"), 2, "applies only to a spreadsheet"),
    ],
)
def test_invalid_pdf_option_is_rejected(run_pdf, options, status, message):
    assert message in run_pdf([(SHEET, "A" * 9)], *options, status=status).stderr


def draw_graph_paper(canvas):
    canvas.grid(range(0, 613, 153), range(0, 793, 198))
    canvas.line(0, 0, 612, 792)


def draw_form(canvas):
    canvas.grid([60, 300, 540], range(100, 361, 26))
    canvas.grid([60, 150, 300, 540], [360, 380, 400])
    canvas.drawString(70, 366, "Notes")


def draw_table(canvas):
    canvas.grid([60, 160, 260, 360], [400, 450, 500, 550])
    canvas.grid([60, 160, 260, 360], [550, 570])
    for x in (70, 170, 270):
        for y in (420, 470, 520, 555):
            canvas.drawString(x, y, "Storm")


def draw_framed_page(canvas):
    canvas.grid([40, 570], [40, 750])
    canvas.drawString(200, 500, "The Rules")


def draw_panels_among_text(canvas):
    for y in (100, 320):
        canvas.rect(100, y, 300, 200)
        for line in range(10):
            canvas.drawString(110, y + 10 + 15 * line, PROSE[:45])
    for line in range(10):
        canvas.drawString(100, 560 + 15 * line, PROSE)


@pytest.mark.parametrize(
    "draw_page", [draw_graph_paper, draw_form, draw_table, draw_framed_page, draw_panels_among_text]
)
def test_ruled_page_yields_no_cards(run_cards, draw_page):
    draw_page(canvas := Canvas(buffer := BytesIO(), LETTER))
    canvas.save()
    assert "No grid of cards" in run_cards(buffer.getvalue(), name="in.pdf", status=1).stderr


def test_unusual_size_without_marks_warns_of_unknown_bleed(run_pdf):
    pages = [(SheetSpec(size=(50 * MM, 70 * MM), gap=6 * MM, bleed=3 * MM, style="image"), "A" * 9)]
    assert "--source-bleed" in run_pdf(pages).stdout
    confirmed = run_pdf(pages, "--source-bleed", "3mm").stdout
    assert "50 × 70 mm with 3 mm of bleed" in confirmed and "warning" not in confirmed


def test_ink_saver_removes_the_fill_of_pdf_cards(run_pdf):
    pdf = run_pdf([(replace(SHEET, style="fill"), "A" * 9)], "--edition", "ink-saver").pdf
    image = render_page(pdf, dpi=100)
    assert image.convert("HSV").getchannel("S").getextrema() == (0, 0)
    assert 0.95 < sum(image.convert("L").histogram()[240:]) / (image.width * image.height) < 0.998


def test_pdf_cards_for_a_pdf_x_shop_pass_its_check(run_pdf, printkit):
    result = run_pdf(
        [(replace(SINGLE, style="fill"), letter) for letter in "Aa"], "--backs", "last", "--shop", "drivethrurpg"
    )
    assert "became images" in result.stdout and b"GTS_PDFXVersion" in result.pdf.read_bytes()
    assert "warning" not in printkit("check", "out.pdf", "--shop", "drivethrurpg").stdout
    assert render_page(result.pdf).getpixel((1, 1)) == pytest.approx((204, 204, 204), abs=25)


def test_rasterized_cards_depend_on_no_temporary_file(tmp_path):
    (path := tmp_path / "in.pdf").write_bytes(create_sheets([(SHEET, "AB")]))
    with track_dependencies() as dependencies:
        api.build_cards(path, edition="ink-saver")
    assert path in dependencies and not [item for item in dependencies if item.suffix == ".png"]
