"""Books and decks in a real browser, down to the downloaded PDF."""

from base64 import b64encode
from io import BytesIO
from zipfile import ZipFile

import pytest
import xlsxwriter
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
    get_textbox,
    wait_until_saved,
)

PASTE_SCRIPT = """(element, content) => {
    const clipboardData = new DataTransfer();
    const bytes = Uint8Array.from(atob(content), (it) => it.charCodeAt(0));
    clipboardData.items.add(new File([bytes], "image.png", { type: "image/png" }));
    element.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true, cancelable: true }));
}"""


def download_text(page):
    return " ".join(extract_texts(download_file(page)))


def test_book_is_started_written_and_designed(page, start_studio, tmp_path):
    page.goto(start_studio().url)
    click_button(page, "New book")
    page.keyboard.type("Salt Road\n")
    click_button(page, "New chapter")
    page.keyboard.type("Beasts\n")
    editor, chapter = get_textbox(page, "salt-road/3-beasts.md"), tmp_path / "salt-road" / "3-beasts.md"
    expect(editor).to_be_focused()
    page.keyboard.type("They roam.")
    expect(editor).to_have_value("# Beasts\n\nThey roam.")
    for item, text in (("Read-aloud box", "Hooves, far off."), ("Table", "Saddle"), ("Stat block", "Dune Wolf")):
        editor.press("Control+End")
        page.locator("summary", has_text="Insert").click()
        click_button(page, item)
        page.keyboard.insert_text(text)
    editor.press("Control+End")
    drop_files(editor, {"Dune.png": create_png((400, 200))}, "image/png")
    wait_until_saved(page, chapter, "](dune.png)")
    editor.evaluate(PASTE_SCRIPT, b64encode(create_png((300, 200), "red")).decode())
    wait_until_saved(page, chapter, "](image.png)")

    valid = editor.input_value()
    editor.fill(valid + "::: sidebar\n")
    page.get_by_role("navigation", name="Files").get_by_role("button", name="1-rules.md").click()
    line = valid.count("\n") + 1
    click_button(page, f"salt-road/3-beasts.md, line {line}")
    expect(editor).to_be_focused()
    expect(page.locator(".line-mirror > div").nth(line - 1)).to_have_class("error")
    page.keyboard.press("Delete")

    click_button(page, "Design")
    expect(page.get_by_role("group", name="Theme").locator("img").first).to_have_js_property("complete", True)
    for name, setting in (("Modern", "theme: modern"), ("dune.png", "cover: dune.png")):
        page.get_by_role("radio", name=name).check()
        wait_until_saved(page, chapter.with_name("book.yaml"), setting)
    pdf = download_file(page)
    text, pages = " ".join(extract_texts(pdf)).lower(), PdfReader(BytesIO(pdf)).pages
    assert all(expected in text for expected in ("salt road", "hooves, far off.", "saddle", "dune wolf"))
    assert ":::" not in text
    assert len(pages[0].images) >= 1
    assert sum(len(it.images) for it in pages[1:]) == 2


def test_overwritten_chapter_that_is_not_open_blocks_download(page, start_studio, tmp_path):
    (first := tmp_path / "1.md").write_text("# One\n\nOld.\n")
    (tmp_path / "2.md").write_text("# Two\n")
    page.goto(start_studio().url + "#file=.")
    get_textbox(page, "1.md").fill("# One\n\nMine.\n")
    click_button(page, "2.md")
    expect(get_textbox(page, "2.md")).to_be_focused()
    first.write_text("# One\n\nTheirs.\n")
    click_button(page, "Download PDF")
    click_button(page, "Keep both")
    assert "Theirs. Mine." in download_text(page)


def test_deck_is_started_and_edited_in_grid(page, start_studio, tmp_path):
    page.goto(start_studio().url)
    click_button(page, "New deck")
    page.keyboard.type("Lamps\n")
    expect(get_page_image(page, "Front")).to_be_visible()
    expect_image_change(page, lambda: get_textbox(page, "Text, row 3").fill('Run, then "hide".'), "Front")
    click_button(page, "Add a row")
    page.keyboard.type("Fog Bank")
    page.get_by_role("button", name="Remove row 4").dblclick()
    page.get_by_label("Role of Flavour").select_option("omit")
    text = download_text(page)
    assert (text.count("Run, then “hide”."), text.count("Fog Bank"), text.count("Night Watch")) == (3, 1, 2)
    assert "Old Compass" not in text
    assert "lamps twice" not in text
    assert 'Short Cut,3,Action,1,"Run, then ""hide"".",\n' in (tmp_path / "lamps.csv").read_text()

    page.get_by_label("Print Short Cut").check()
    plain = download_file(page)
    click_button(page, "Design")
    page.get_by_role("radio", name="Spell").check()
    (text,) = extract_texts(pdf := download_file(page))
    assert (text.lower().count("short cut"), "night watch" in text.lower(), pdf == plain) == (3, False, False)

    click_button(page, "Print")
    page.locator("summary", has_text="More").click()
    page.get_by_label("Card images").check()
    with ZipFile(BytesIO(download_file(page, "Download the other files"))) as archive:
        assert sum(name.endswith("-front.png") for name in archive.namelist()) == 3


def test_dropped_workbook_offers_its_worksheets(page, start_studio, tmp_path):
    with xlsxwriter.Workbook(buffer := BytesIO()) as workbook:
        for name, title in (("Spells", "Bolt"), ("Beasts", "Wolf")):
            worksheet = workbook.add_worksheet(name)
            worksheet.write_row(0, 0, ["Name", "Effect"])
            worksheet.write_row(1, 0, [title, "It bites."])
    page.goto(start_studio().url + "#kind=calibration")
    expect(get_page_image(page)).to_be_visible()
    drop_files(page.locator("body"), {"deck.xlsx": buffer.getvalue()})
    click_button(page, "Cards or tokens")
    page.get_by_label("Worksheet").select_option("Beasts")
    expect(get_textbox(page, "Name, row 2")).to_have_value("Wolf")
    assert "Wolf" in download_text(page)
    click_button(page, "Edit a copy here")
    expect(page.get_by_role("heading", level=1)).to_have_text("deck.csv")
    get_textbox(page, "Name, row 2").fill("Dire Wolf")
    assert "Dire Wolf" in download_text(page)
    assert (tmp_path / "deck.xlsx").read_bytes() == buffer.getvalue()


def test_cuts_of_pdf_are_shown_and_dragged(page, start_studio, printkit, tmp_path):
    canvas = Canvas(str(tmp_path / "sheet.pdf"), (612, 792))
    for index in range(9):
        left, bottom = 36 + index % 3 * 180, 18 + index // 3 * 252
        canvas.rect(left, bottom, 180, 252)
        canvas.drawString(left + 60, bottom + 120, f"card{index}")
    canvas.save()
    page.goto(start_studio().url + "#kind=cards&file=sheet.pdf")
    cuts = page.locator(".cuts rect")
    expect(cuts).to_have_count(9)
    found = download_file(page)
    scale = page.locator(".cut-editor .paper").bounding_box()["width"] / 612
    page.get_by_role("button", name="Card size").hover()
    box = page.get_by_role("button", name="Card size").bounding_box()
    page.mouse.down()
    page.mouse.move(box["x"] + box["width"] / 2 - 9 * scale, box["y"] + box["height"] / 2, steps=3)
    page.mouse.up()
    page.get_by_role("button", name="Top left corner").press("Shift+ArrowRight")
    click_button(page, "Print")
    expect(page.get_by_label("First card")).to_have_value("14.7mm,6.35mm")
    size = page.get_by_label("Other card size").input_value()
    assert float(size.partition("x")[0]) == pytest.approx(171 * 25.4 / 72, abs=0.6)
    options = ["--paper", "a4", "--grid", "3x3", "--size", size, "--origin", "14.7mm,6.35mm", "--gap", "0mm,0mm"]
    printkit("cards", "sheet.pdf", *options, "-o", "expected.pdf")
    assert found != download_file(page) == (tmp_path / "expected.pdf").read_bytes()


def test_columns_without_headings_have_role_menus(page, start_studio, tmp_path):
    (tmp_path / "a.csv").write_text(
        "Bolt,2,Deals three damage to any one target.\nWard,1,Stops the next attack on you.\n"
    )
    page.goto(start_studio().url + "#kind=cards&file=a.csv")
    assert "Stops the next" in download_text(page)
    page.get_by_label("Role of Column C").select_option("omit")
    page.reload()
    expect(page.get_by_label("Role of Column C")).to_have_value("omit")
    text = download_text(page)
    assert ("Ward" in text, "Stops the next" in text) == (True, False)
