"""No command destroys a user's file."""

import errno
import os
import subprocess
import sys
from pathlib import Path

import pytest
from PIL import Image
from pypdf import PdfReader, PdfWriter

from printkit.core.diagnostics import InputError
from printkit.runtime.output import FileTransaction, reject_input_overwrite


def write_image(path):
    path.parent.mkdir(exist_ok=True)
    Image.new("RGB", (300, 200), "red").save(path)
    return path.read_bytes()


@pytest.mark.parametrize("text", ["![A map](rules-2.png)", "No picture."])
def test_page_images_do_not_replace_user_images(printkit, tmp_path, text):
    (tmp_path / "rules.md").write_text(text, "utf-8")
    original = write_image(tmp_path / "rules-2.png")
    assert "rules-2.png" in printkit("booklet", "rules.md", "-o", "rules.pdf", "--png", "--dpi", 10, status=1).stderr
    assert (tmp_path / "rules-2.png").read_bytes() == original
    assert sorted(path.name for path in tmp_path.iterdir()) == ["rules-2.png", "rules.md"]


def test_page_images_replace_generated_images(printkit, tmp_path):
    (tmp_path / "rules.md").write_text("Words.", "utf-8")
    for dpi in (10, 20):
        printkit("booklet", "rules.md", "--png", "--dpi", dpi)
    with Image.open(tmp_path / "output" / "rules-1.png") as image:
        assert round(image.info["dpi"][0]) == 20


def test_surplus_page_images_are_deleted_unless_user_made(printkit, tmp_path):
    write_image(tmp_path / "output" / "rules-99.png")
    for chapters in (12, 1):
        (tmp_path / "rules.md").write_text("# Rule\n\nWords.\n\n" * chapters, "utf-8")
        printkit("booklet", "rules.md", "--png", "--dpi", 10)
    pages = len(PdfReader(tmp_path / "output" / "rules.pdf").pages)
    expected = {f"rules-{number}.png" for number in (*range(1, pages + 1), 99)}
    assert {path.name for path in (tmp_path / "output").glob("*.png")} == expected


def test_card_images_do_not_delete_user_images(printkit, tmp_path):
    (tmp_path / "deck.csv").write_text("name,back\nFog,Weather\nSun,\n", "utf-8")
    original = write_image(tmp_path / "deck-images" / "back.png")
    printkit("cards", "deck.csv", "-o", "deck.pdf", "--images", "--back", "deck-images/back.png")
    assert (tmp_path / "deck-images" / "back.png").read_bytes() == original


@pytest.mark.parametrize("command", [["impose", "in.pdf"], ["tile", "in.pdf"], ["calibrate"]])
def test_pdf_does_not_replace_other_file_type(printkit, tmp_path, command):
    writer = PdfWriter()
    writer.add_blank_page(300, 400)
    writer.write(tmp_path / "in.pdf")
    (tmp_path / "rules.md").write_text("Mine.", "utf-8")
    assert "must end in .pdf" in printkit(*command, "-o", "rules.md", status=1).stderr
    assert (tmp_path / "rules.md").read_text("utf-8") == "Mine."


def test_filled_form_is_not_replaced_by_edition_without_fields(printkit, tmp_path):
    printkit("character")
    form = tmp_path / "output" / "character-sheet.pdf"
    writer = PdfWriter(clone_from=form)
    writer.update_page_form_field_values(writer.pages[0], {"name": "Ada"})
    writer.write(form)
    assert "has been filled in" in printkit("character", "--edition", "press", status=1).stderr


@pytest.mark.parametrize("other", ["notes: {layout: sheet, output: Sheet}", "sheet-print: {layout: sheet}"])
def test_duplicate_output_name_is_rejected(printkit, tmp_path, other):
    (tmp_path / "pack.yaml").write_text(f"documents: {{sheet: {{fold: saddle}}, {other}}}", "utf-8")
    (tmp_path / "sheet.yaml").write_text("document: [{page: [Words]}]", "utf-8")
    assert "Two documents are written to sheet" in printkit("build", ".", status=1).stderr


def write_blank_pdf(path, page_count=8):
    writer = PdfWriter()
    for _ in range(page_count):
        writer.add_blank_page(300, 400)
    path.parent.mkdir(exist_ok=True)
    writer.write(path)
    return path.read_bytes()


def read_tree(directory):
    return {path.name: path.read_bytes() for path in directory.iterdir()}


@pytest.mark.parametrize("command", [["impose", "in.pdf"], ["tile", "in.pdf"], ["calibrate"], ["mat"]])
def test_filled_form_is_not_replaced_even_when_named(printkit, tmp_path, command):
    write_blank_pdf(tmp_path / "in.pdf")
    printkit("character", "-o", "form.pdf")
    writer = PdfWriter(clone_from=tmp_path / "form.pdf")
    writer.update_page_form_field_values(writer.pages[0], {"name": "Ada"})
    writer.write(tmp_path / "form.pdf")
    original = (tmp_path / "form.pdf").read_bytes()
    assert "has been filled in" in printkit(*command, "-o", "form.pdf", status=1).stderr
    assert (tmp_path / "form.pdf").read_bytes() == original


@pytest.mark.parametrize(
    ("command", "name"),
    [
        ("impose in.pdf --cover -o out/book.pdf", "out/book-cover.pdf"),
        ("booklet rules.md --edition press -o out/book.pdf", "out/book-cover.pdf"),
        ("booklet rules.md", "output/rules.pdf"),
    ],
)
def test_unnamed_file_is_replaced_only_if_generated(printkit, tmp_path, command, name):
    write_blank_pdf(tmp_path / "in.pdf")
    (tmp_path / "rules.md").write_text("# Rules\n\nWords.", "utf-8")
    path = tmp_path / name
    original = write_blank_pdf(path)
    assert path.name in printkit(*command.split(), status=1).stderr
    assert read_tree(path.parent) == {path.name: original}
    path.unlink()
    printkit(*command.split())
    assert path.name in printkit(*command.split()).stdout


def test_output_annotated_in_viewer_is_not_replaced(printkit, tmp_path):
    printkit("reference")
    path = tmp_path / "output" / "gm-reference.pdf"
    writer = PdfWriter(path, incremental=True)
    writer.add_outline_item(title="My bookmark", page_number=0)
    writer.write(path)
    assert "another program" in printkit("reference", status=1).stderr


@pytest.mark.parametrize("locked_name", ["a", "b", "c"])
def test_locked_target_leaves_every_target_unchanged(tmp_path, monkeypatch, locked_name):
    (directory := tmp_path / "out").mkdir()
    for name in "abc":
        (directory / name).write_bytes(b"old")
    rename = Path.rename

    def rename_unless_locked(path, target):
        if path.name == locked_name:
            raise OSError(errno.EBUSY, "The file is in use")
        return rename(path, target)

    monkeypatch.setattr(Path, "rename", rename_unless_locked)
    with pytest.raises(InputError, match=r"in use\. Close the file"), FileTransaction() as transaction:
        for name in "nabc":
            with transaction.open_file(directory / name) as stream:
                stream.write(b"new")
    assert read_tree(directory) == dict.fromkeys("abc", b"old")


def test_full_disk_is_reported_as_such(tmp_path):
    with pytest.raises(InputError) as raised, FileTransaction() as transaction, transaction.open_file(tmp_path / "a/b"):
        raise OSError(errno.ENOSPC, "No space left on device")
    assert "Free some disk space" in str(raised.value)
    assert not (tmp_path / "a").exists()


def test_files_with_inode_zero_are_compared_by_path(tmp_path, monkeypatch):
    monkeypatch.setattr(Path, "stat", lambda _: os.stat_result((0,) * 10))
    reject_input_overwrite([tmp_path / "out.pdf"], [tmp_path / "in.pdf"])
    with pytest.raises(InputError, match="its own input"):
        reject_input_overwrite([tmp_path / "in.pdf"], [tmp_path / "in.pdf"])


STAGING_SCRIPT = """
import sys
from pathlib import Path
from printkit.runtime.output import FileTransaction
with FileTransaction() as transaction, transaction.open_file(Path("output/big.pdf")):
    print(flush=True)
    sys.stdin.read()
"""


def test_staged_files_are_deleted_only_after_their_process_dies(printkit, tmp_path):
    command = [sys.executable, "-c", STAGING_SCRIPT]
    with subprocess.Popen(command, cwd=tmp_path, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as process:
        process.stdout.readline()
        printkit("calibrate")
        assert len(list((tmp_path / "output").glob("*.part"))) == 1
        process.kill()
    printkit("calibrate")
    assert list(read_tree(tmp_path / "output")) == ["calibration.pdf"]
