"""Chapters that are cached, or laid out in another process, give the same bytes as a clean build."""

import os
import shutil
import subprocess
import sys

import pytest
from PIL import Image

from printkit.layout.pagination import section_tasks
from printkit.pipeline.manuscripts import build_manuscript
from printkit.pipeline.options import parse_build_options
from printkit.runtime.files import BUNDLED_DIRECTORY
from tests.support.typesetting import generate_prose


def create_manuscript(paragraph_count):
    chapters = [
        f"# Part {number} {{#part{number}}}\n\nSee {{where:part{(number + 1) % 4}}}.[^{number}] {{^salt}}\n\n"
        f"[^{number}]: A note.\n\n![A plate](plate.png)\n\n"
        + "\n\n".join(f"{generate_prose(2, start)} {number}-{start}." for start in range(paragraph_count))
        for number in range(4)
    ]
    return "---\ntitle: Trial\nchapters: new-page\ntitle-font: face.ttf\n---\n" + "\n\n".join(chapters)


def write_book(directory, paragraph_count):
    (directory / "book.md").write_text(create_manuscript(paragraph_count))
    Image.new("RGB", (60, 40), "red").save(directory / "plate.png")
    shutil.copy(BUNDLED_DIRECTORY / "fonts/playfair-display/PlayfairDisplay_400Regular.ttf", directory / "face.ttf")
    return directory / "book.md"


def build_in_new_process(path, *options, cores=None):
    command = [sys.executable, "-m", "printkit", "booklet", path, "-o", path.with_suffix(".pdf"), *options]
    subprocess.run(
        command, check=True, capture_output=True, preexec_fn=cores and (lambda: os.sched_setaffinity(0, cores))
    )
    return path.with_suffix(".pdf").read_bytes()


def test_rebuild_lays_out_only_changed_chapters_and_matches_clean_build(tmp_path, monkeypatch):
    path, is_chapter_log, layout_section = write_book(tmp_path, 12), [], section_tasks.layout_section

    def log_layout_call(node, *others):
        is_chapter_log.append(node.kind == "chapter")
        return layout_section(node, *others)

    def replace_text(old, new):
        path.write_text(path.read_text().replace(old, new))

    def replace_font():
        (tmp_path / "face.ttf").unlink()
        shutil.copy(BUNDLED_DIRECTORY / "fonts/courier-prime/CourierPrime_700Bold.ttf", tmp_path / "face.ttf")

    monkeypatch.setattr(section_tasks, "layout_section", log_layout_call)
    previous = build_manuscript(path, parse_build_options()).files[0].content
    is_chapter_log.clear()
    replace_text(" 2-3.", " 2-33.")
    build_manuscript(path, parse_build_options())
    assert sum(is_chapter_log) == 2  # that chapter, before and after its reference is known
    for change in (
        lambda: replace_text(" 0-3.", f" {generate_prose(30)}"),
        lambda: Image.new("RGB", (40, 90), "blue").save(tmp_path / "plate.png"),
        replace_font,
        lambda: replace_text("title: Trial", "title: Trial\ntheme: modern"),
    ):
        change()
        rebuilt = build_manuscript(path, parse_build_options()).files[0].content
        assert previous != rebuilt == build_in_new_process(path)
        previous = rebuilt


@pytest.mark.skipif(sys.platform != "linux", reason="needs sched_setaffinity")
def test_long_book_is_identical_on_one_core(tmp_path, monkeypatch):
    monkeypatch.delenv("PRINTKIT_PROCESSES")
    path = write_book(tmp_path, 310)
    path.write_text(path.read_text().replace("See {where:part1}", "See").replace("See {where:part2}", "See"))
    assert build_in_new_process(path, "--edition", "screen") == build_in_new_process(
        path, "--edition", "screen", cores={min(os.sched_getaffinity(0))}
    )
