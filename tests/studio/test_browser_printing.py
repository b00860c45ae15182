"""Printing choices in a real browser, down to the downloaded PDF."""

import json
import math
from functools import partial
from io import BytesIO
from zipfile import ZipFile

import pypdfium2
from PIL import Image, ImageChops, ImageStat
from playwright.sync_api import expect
from pypdf import PdfReader
from reportlab.pdfgen.canvas import Canvas

from tests.support.studio import (
    click_button,
    create_png,
    download_file,
    drop_files,
    expect_image_change,
    extract_texts,
    get_page_image,
    read_canvas,
    set_option,
)


def create_numbered_pdf(page_count):
    canvas = Canvas(buffer := BytesIO(), (420, 595))
    for number in range(1, page_count + 1):
        canvas.drawString(100, 300, f"p{number}")
        canvas.showPage()
    canvas.save()
    return buffer.getvalue()


def open_studio(page, start_studio, fragment=""):
    page.goto(start_studio().url + fragment)
    page.get_by_role("heading", level=1).wait_for()


def choose_radio(page, name):
    page.get_by_role("radio", name=name, exact=True).check()


def test_booklet_download_equals_command_line_output(page, start_studio, printkit, tmp_path):
    open_studio(page, start_studio)
    tile = page.get_by_role("region", name="Orchidelirium").get_by_role("link", name="booklet")
    expect(tile.locator("canvas")).to_be_visible()
    tile.click()
    expect(page.get_by_role("radio", name="Quarto")).to_be_disabled()
    for name in ("Letter", "Ink saver", "Saddle"):
        choose_radio(page, name)
    expect(page.locator("figcaption").first).to_have_text("Sheet 1, front32 · 1")
    expect(page.locator(".instructions")).to_contain_text("8 sheets of Letter")
    printkit("booklet", "--paper", "letter", "--edition", "ink-saver", "--fold", "saddle", "-o", "expected.pdf")
    for view in ("sheets", "pages"):
        choose_radio(page, view)
        assert download_file(page) == (tmp_path / "expected.pdf").read_bytes()

    page.get_by_label("Turn the paper by hand").check()
    fronts, backs = (extract_texts(download_file(page, f"Download the {side}")) for side in ("fronts", "backs"))
    sides = extract_texts(tmp_path / "expected.pdf")
    assert (fronts, backs) == (sides[::2], sides[1::2])

    page.get_by_role("link", name="character sheet").click()
    expect(page.get_by_role("heading", level=1)).to_contain_text("character sheet")
    for name in ("Letter", "Ink saver", "None"):
        expect(page.get_by_role("radio", name=name)).to_be_checked()
    expect(page.get_by_role("radio", name="sheets")).to_have_count(0)


def rasterize_first_page(pdf, size):
    with pypdfium2.PdfDocument(pdf) as document:
        document.init_forms()
        return document[0].render(scale=2).to_pil().convert("L").resize(size, Image.Resampling.BOX)


def test_preview_pixels_match_downloaded_pdf(page, start_studio):
    page.set_viewport_size({"width": 1300, "height": 1200})
    open_studio(page, start_studio, "#game=orchidelirium&document=character")
    blank_pdf = download_file(page)
    for count in ("2", "3"):  # a dealt party, with no seed typed
        expect_image_change(page, partial(set_option, page, "Players", count))
        pdf, image = download_file(page), get_page_image(page)
        screenshot = Image.open(BytesIO(image.screenshot())).convert("L")
        preview = read_canvas(image).convert("L")
        preview = preview.resize((105, 148), Image.Resampling.BOX)
        expected = rasterize_first_page(pdf, preview.size)
        blank = rasterize_first_page(blank_pdf, preview.size)
        error, blank_error = (ImageChops.difference(preview, it).getextrema()[1] for it in (expected, blank))
        assert error < 36  # of 255, from resampling
        assert blank_error > 1.5 * error
        assert abs(ImageStat.Stat(screenshot).mean[0] - ImageStat.Stat(expected).mean[0]) < 1.5  # it is not dimmed


def test_slow_build_shows_progress(page, start_studio):
    held_routes = []
    page.route("**/build", lambda route: held_routes.append(route))
    open_studio(page, start_studio, "#kind=box")
    while not held_routes:
        page.wait_for_timeout(50)
    expect(page.get_by_role("progressbar")).to_be_visible()
    held_routes[0].continue_()
    expect(page.locator(".paper canvas").first).to_be_visible()
    expect(page.get_by_role("progressbar")).to_be_hidden()


def test_dropped_pdf_is_folded_with_binding_options(page, start_studio, printkit, tmp_path):
    open_studio(page, start_studio, "#kind=calibration")
    drop_files(page.locator("body"), {"<b>zine.pdf": (pdf := create_numbered_pdf(12))})
    click_button(page, "A folded booklet")
    expect(page.locator("figcaption span").first).to_have_text("12 · 1")
    expect(page.locator("line.fold")).to_have_count(6)
    page.locator("summary", has_text="More").click()
    for label, value in (("Paper thickness", "0.3mm"), ("Binding margin", "8mm")):
        set_option(page, label, value)
    page.get_by_label("Bound edge").select_option("side")
    page.get_by_label("Separate cover").check()
    assert extract_texts(download_file(page, "Download the cover")) == ["p12 p1", "p2 p11"]
    (tmp_path / "-b-zine.pdf").write_bytes(pdf)
    options = ["--paper", "a4", "--creep", "0.3mm", "--gutter", "8mm", "--bind", "side", "--cover"]
    printkit("impose", "./-b-zine.pdf", *options, "-o", "expected.pdf")
    assert download_file(page) == (tmp_path / "expected.pdf").read_bytes()

    page.locator("summary", has_text="Check this PDF").click()
    page.get_by_label("For", exact=True).select_option("lulu")
    click_button(page, "Check it")
    expect(page.get_by_role("dialog")).to_contain_text("not embedded")
    click_button(page, "Close")

    set_option(page, "Pages", "99")
    expect(page.locator(".diagnostic-panel")).to_contain_text("“Pages”")
    expect(page.locator(".instructions")).to_be_empty()
    page.locator("summary", has_text="More").click()
    click_button(page, "Go to “Pages”")
    expect(page.get_by_label("Pages", exact=True)).to_be_focused()
    drop_files(page.locator("body"), {"<b>zine.pdf": create_numbered_pdf(4)})
    click_button(page, "A folded booklet")
    expect(page.locator("figure")).to_have_count(2)
    assert extract_texts(download_file(page)) == ["p4 p1", "p2 p3"]


def test_map_box_and_standees_are_downloaded(page, start_studio):
    open_studio(page, start_studio, "#kind=box")
    set_option(page, "Title", "Salt Road")
    assert "Salt Road" in " ".join(extract_texts(download_file(page)))

    drop_files(page.locator("body"), {"map.png": create_png((600, 400))})
    click_button(page, "A poster or map, in tiles")
    expect(page.get_by_role("heading", level=1)).to_have_text("map.png")
    page.get_by_label("Size", exact=True).select_option("a2")
    tiled = PdfReader(BytesIO(download_file(page)))
    assert len(tiled.pages) >= 4
    assert math.isclose(max(tiled.pages[0].mediabox[2:]), 842, abs_tol=1)

    drop_files(page.locator("body"), {"ogre.png": create_png((200, 300)), "imp.png": create_png((200, 300), "red")})
    click_button(page, "Standees")
    expect(page.get_by_role("heading", level=1)).to_have_text("ogre-and-more")
    assert {"ogre", "imp"} <= set(" ".join(extract_texts(download_file(page))).lower().split())


def test_calibration_saves_printer_profile(page, start_studio, tmp_path):
    open_studio(page, start_studio, "#kind=calibration")
    assert len(extract_texts(download_file(page))) == 2
    page.get_by_label("1 Flip").select_option("short")
    for label, value in (("2 Line", "98"), ("3 Right", "1.5"), ("4 Up", "-1")):
        set_option(page, label, value)
    click_button(page, "Save the readings")
    expect(page.get_by_text("Saved: A4, short-edge flip")).to_be_visible()
    profile = json.loads((path := tmp_path / "config" / "printer.json").read_text())
    assert (profile["scale"], profile["back_right_mm"], profile["back_up_mm"]) == (0.98, 1.5, -1)
    click_button(page, "Forget this printer")
    expect(page.get_by_text("No printer is saved.")).to_be_visible()
    assert not path.exists()


def test_shop_check_and_whole_game_download(page, start_studio, printkit):
    printkit("new", "pack", "game")
    open_studio(page, start_studio, "#game=./game&document=booklet")
    with ZipFile(BytesIO(download_file(page, "Download the whole game"))) as archive:
        assert {"booklet-print.pdf", "character-sheet.pdf"} <= set(archive.namelist())
    page.get_by_label("Print shop").select_option("lulu")
    first_page = PdfReader(BytesIO(download_file(page))).pages[0]
    assert first_page.mediabox.height - first_page.trimbox.height == 18
    click_button(page, "Check it for the shop")
    expect(page.get_by_role("dialog")).to_contain_text("pages")


def test_rolls_equal_command_line_results(page, start_studio, printkit, tmp_path):
    (tmp_path / "wood.yaml").write_text(
        "settings: {night: no, season: [summer, winter]}\n"
        "sight:\n"
        "  entries:\n"
        "    - {when: not night, text: 'A lark in {{ season }}'}\n"
        "    - {when: night, text: 'Owl number **{{ 1d100 }}** in {{ season }}'}\n"
    )
    page.goto(start_studio("wood.yaml").url)
    results = page.get_by_role("list", name="Results").get_by_role("listitem")
    expect(results).to_have_text(["A lark in summer"] * 6)
    page.get_by_label("Night").check()
    page.get_by_label("Season").select_option("winter")
    set_option(page, "Seed", "7")
    stdout = printkit("roll", "wood.yaml", "-n", 6, "--seed", 7, "--set", "night=yes", "--set", "season=winter").stdout
    expected = [line.partition(". ")[2].replace("*", "") for line in stdout.splitlines()]
    expect(results).to_have_text(expected)
    (sheet,) = extract_texts(download_file(page))
    assert all(result in sheet for result in expected)
    expect(page.locator(".table-rows tr")).to_contain_text(["Owl number"])
    click_button(page, "Roll again")
    expect(results).not_to_have_text(expected)
