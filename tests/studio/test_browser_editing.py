"""Writing records and packs in a real browser, down to the text of the downloaded PDF."""

from io import BytesIO

import pypdfium2
import pytest
from PIL import Image, ImageChops
from playwright.sync_api import expect
from pypdf import PdfReader

from tests.support.studio import (
    click_button,
    download_file,
    expect_image_change,
    extract_texts,
    get_page_image,
    get_textbox,
    read_canvas,
    wait_until_saved,
)

RECORD = """\
# For Thursday's game.
introduction: You smell the bells before you hear them.  # read this slowly
title: The Bell Garden

features: Terraces.
relationships:
  - {from: curse, word: Fears, to: truth}
  - {from: truth, word: Owes, to: wonder}
"""


@pytest.fixture
def record(tmp_path):
    (path := tmp_path / "bells.yaml").write_text(RECORD)
    return path


def get_field(control):
    return control.locator("..")


def test_expedition_is_written_by_keyboard_in_narrow_window(page, start_studio, printkit, tmp_path):
    page.set_viewport_size({"width": 400, "height": 720})
    page.goto(start_studio().url)
    page.get_by_role("button", name="New expedition").wait_for()
    for key in ("Tab", "Enter"):
        page.keyboard.press(key)
    page.keyboard.type("The Bell Garden\n")
    file, features = tmp_path / "the-bell-garden.yaml", get_textbox(page, "Features")
    expect(get_field(features)).to_contain_text("Where are the hunters sent")
    features.focus()
    expect_image_change(page, lambda: page.keyboard.type("Terraces: <img src=x> & #9.\tRing twice."))
    expect(get_field(features)).to_contain_text("% of the box left")
    assert page.evaluate("[...document.querySelectorAll('#view, .pane')].every(e => e.scrollWidth <= e.clientWidth)")

    link = get_textbox(page, "Link", "A Monstrous Curse")
    for text in ("notwithstanding-uncharacteristically " * 8, "a " * 600):
        link.fill(text)
        expect(link).to_have_attribute("aria-invalid", "true")
        expect(get_field(link).locator(".gauge.overflowing")).to_have_text("too long")
    link.fill("rung by")

    click_button(page, "Add a row")
    row, panel = page.get_by_role("group", name="Relationships, row 2"), page.locator(".diagnostic-panel")
    row.get_by_label("Word").fill("Envies")
    row.get_by_label("From").select_option("curse")
    row.get_by_label("To").select_option("truth")
    row.get_by_label("To").select_option(index=0)
    expect(get_field(row.get_by_label("To"))).to_contain_text("is required")
    click_button(page, "Download PDF")
    expect(panel).to_contain_text("Fix this before you print")
    row.get_by_label("To").select_option("truth")
    expect(panel).to_be_empty()

    Image.new("RGB", (600, 400), "teal").save(image := BytesIO(), "PNG")
    with page.expect_file_chooser() as chooser:
        page.get_by_role("button", name="Choose a picture").first.click()
    chooser.value.set_files({"name": "My Map.PNG", "mimeType": "image/png", "buffer": image.getvalue()})
    expect(page.get_by_role("combobox", name="Picture").first).to_have_value("my-map.png")

    pdf = download_file(page)
    assert len(PdfReader(BytesIO(pdf)).pages[0].images) == 1
    for text in ("The Bell Garden", "Terraces: <img src=x> & #9.", "Ring twice.", "Envies"):
        assert text in extract_texts(pdf)[0]
    printkit("expedition", file, "-o", "expected.pdf")
    assert pdf == (tmp_path / "expected.pdf").read_bytes()


def test_undo_and_history_survive_reload(page, start_studio, record):
    page.goto(start_studio(record).url)
    page.get_by_role("button", name="Remove row 1").dblclick()
    get_textbox(page, "Introduction").fill("No bells today.")
    wait_until_saved(page, record, "No bells today.  # read this slowly")
    assert ("Fears" in record.read_text(), "Owes" in record.read_text()) == (False, True)
    page.reload()
    get_textbox(page, "Title").press("Control+z")
    expect(get_textbox(page, "Introduction")).to_have_value("You smell the bells before you hear them.")
    click_button(page, "Redo")
    expect(get_textbox(page, "Introduction")).to_have_value("No bells today.")
    click_button(page, "History")
    page.get_by_role("radio", name="Found in the file").check()
    expect(page.locator(".version-detail ins").last).to_contain_text("Fears")
    click_button(page, "Restore this version")
    expect(page.get_by_role("dialog")).to_have_count(0)
    assert record.read_text() == RECORD

    page.reload()
    expect(get_page_image(page)).to_be_visible()
    page.get_by_role("group", name="Page 1").focus()
    source = page.locator(".text-source")
    while "line 5" not in (previous := source.text_content()):
        page.keyboard.press("ArrowRight")
        expect(source).not_to_have_text(previous)
    page.keyboard.press("Enter")
    expect(get_textbox(page, "Features")).to_be_focused()


def test_typed_page_matches_reloaded_page(page, start_studio, record):
    page.goto(start_studio(record).url)
    image = get_page_image(page)
    initial = read_canvas(image).convert("L")
    get_textbox(page, "Features").press_sequentially("Quickly typed, jaggedly. ")
    wait_until_saved(page, record, "jaggedly.")
    expect(page.locator(".stage")).to_have_attribute("aria-busy", "false")
    expect_image_change(page, lambda: get_textbox(page, "Title").press("Q"))
    typed = read_canvas(image).convert("L")
    page.goto(start_studio(record).url)
    reloaded = read_canvas(image).convert("L")
    errors = [ImageChops.difference(reloaded, it).getextrema()[1] for it in (typed, initial)]
    assert errors[0] < 32 < errors[1]


def test_conflict_stays_until_answered(page, start_studio, record):
    page.goto(start_studio(record).url)
    expect(get_page_image(page)).to_be_visible()
    record.write_text(theirs := RECORD.replace("Terraces.", "Steps."))
    expect(get_textbox(page, "Features")).to_have_value("Steps.")
    get_textbox(page, "Title").fill("Mine")
    wait_until_saved(page, record, "Mine")
    record.write_text(theirs := theirs.replace("The Bell Garden", "Theirs") + "byline: A. Ringer\n")
    question = page.locator(".conflict-panel")
    expect(question.locator(".diff")).to_have_text(["Mine", "Theirs"])
    get_textbox(page, "Title").fill("Mine still")
    for action in (page.reload, lambda: click_button(page, "Edit as text"), lambda: click_button(page, "Download PDF")):
        expect(question.locator(".diff")).to_have_text(["Mine still", "Theirs"])
        action()
    expect(page.get_by_role("button", name="Keep mine")).to_be_focused()
    assert record.read_text() == theirs
    page.keyboard.press("Enter")
    expect(get_textbox(page, "bells.yaml")).to_have_value(theirs.replace("Theirs", "Mine still"))
    assert "Mine still" in extract_texts(download_file(page))[0]


def test_unsent_edits_of_two_tabs_are_saved_after_restart(page, start_studio, record):
    first_run, other = start_studio(record), page.context.new_page()
    for tab in (page, other):
        tab.goto(first_run.url)
        expect(get_page_image(tab)).to_be_visible()
    first_run.stop()
    for tab, label in ((page, "Features"), (other, "Byline")):
        get_textbox(tab, label).fill(f"Late {label}")
        expect(tab.locator(".status")).to_contain_text("Not saved")
    page.on("dialog", lambda dialog: dialog.accept())
    page.goto(start_studio(record, "--port", first_run.port).url)
    expect(get_textbox(page, "Features")).to_have_value("Late Features")
    assert record.read_text() == RECORD.replace("Terraces.", "Late Features") + "byline: Late Byline\n"


def test_malformed_record_is_fixed_as_text(page, start_studio, record):
    record.write_text("title: Bells: a garden\nfeatures: Terraces.\nintroduction: Hush.\n")
    page.goto(start_studio(record).url + "#kind=record&game=orchidelirium&document=expedition&file=bells.yaml")
    expect(page.locator(".diagnostic-panel")).to_contain_text("bells.yaml, line 1")
    get_textbox(page, "bells.yaml").fill("title: Bells\nfeatures: Terraces.\n")
    expect(page.locator(".diagnostic-panel")).to_be_empty()
    click_button(page, "Edit as a form")
    expect(get_textbox(page, "Title")).to_have_value("Bells")


def test_new_game_is_edited_here_and_in_another_editor(page, start_studio, tmp_path):
    page.goto(start_studio().url)
    click_button(page, "New game")
    page.keyboard.type("Night Camp\n")
    editor, panel = get_textbox(page, "night-camp/prose/rules.md"), page.locator(".diagnostic-panel")
    editor.fill(editor.input_value().replace("three tents", "nine yurts"))
    pdf = download_file(page)
    assert "Night Camp" in extract_texts(pdf)[0]

    page.get_by_role("radio", name="pages").check()
    expect(page.locator(".pages")).to_have_attribute("data-layout", "pages")
    with pypdfium2.PdfDocument(pdf) as document:
        text_page, (width, height) = document[1].get_textpage(), document[1].get_size()
        left, bottom, *_ = text_page.get_charbox(text_page.search("yurts").get_next()[0])
    paper = page.locator(".paper").nth(1)
    scale = paper.bounding_box()["width"] / width
    paper.click(position={"x": (left + 4) * scale, "y": (height - bottom - 4) * scale})
    expect(editor).to_be_focused()
    assert "yurts" in editor.evaluate("it => it.value.slice(it.selectionStart, it.selectionEnd)")

    layout = tmp_path / "night-camp" / "layouts" / "booklet.yaml"
    valid = layout.read_text()
    layout.write_text("bookk: yes\n" + valid)
    expect(panel).to_contain_text("last good preview")
    expect(page.locator(".pages")).to_have_css("opacity", "0.55")
    click_button(page, "night-camp/layouts/booklet.yaml, line 1")
    expect(get_textbox(page, "night-camp/layouts/booklet.yaml")).to_be_focused()
    page.keyboard.press("Delete")
    expect(panel).to_be_empty()
    expect(page.locator(".pages")).to_have_css("opacity", "1")
