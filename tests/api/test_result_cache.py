"""A second build of a pack redoes only what changed, and the disk cache never changes its output."""

import os
import shutil
from pathlib import Path

import pytest
from PIL import Image

import printkit
from printkit.api import pack_outputs
from printkit.runtime.files import BUNDLED_DIRECTORY

PACK_FILES = {
    "pack.yaml": "theme: own\ndocuments: {rules: {fold: saddle}, note: {shape: note, samples: notes}}\n"
    "decks: {cards: {from: deck.csv}}",
    "layouts/themes/own.yaml": "use: [themes/modern]\nfonts: {text: face.ttf}",
    "layouts/rules.yaml": "page-size: half\n"
    "document: [{page: ['{{ game.title }}', {prose: prose/rules.md}, {image: dot.png}]}]",
    "layouts/note.yaml": "document: [{page: ['{{ records[0].words }}', '{{ rolled(\"mood\")[0] }}']}]",
    "shapes.yaml": "note: {fields: {words: {}, extra: {}}}",
    "notes/first.yaml": "words: Hello",
    "data/game.yaml": "title: Fog",
    "prose/rules.md": "Roll two dice.",
    "tables/mood.yaml": "mood: [glad]",
    "deck.csv": "Name,Text\nSun,Bright.\n",
}


@pytest.fixture
def pack(tmp_path, monkeypatch):
    monkeypatch.setenv("PRINTKIT_CACHE", str(tmp_path / "cache"))
    for name, text in PACK_FILES.items():
        (path := tmp_path / "game" / name).parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text, "utf-8")
    Image.new("RGB", (600, 200), "red").save(tmp_path / "game/dot.png")
    shutil.copy(BUNDLED_DIRECTORY / "fonts/playfair-display/PlayfairDisplay_400Regular.ttf", tmp_path / "game/face.ttf")
    for path in (tmp_path / "game").rglob("*"):
        os.utime(path, (1e9, 1e9))  # old enough for the session's caches, whose hits must count as dependencies
    return tmp_path / "game"


def build_files(pack, **options):
    return {
        file.name: file.content for file in printkit.build_pack(pack, session=printkit.BuildSession(), **options).files
    }


def replace_text(name, old, new):
    def edit_file(pack):
        (pack / name).write_text(PACK_FILES[name].replace(old, new), "utf-8")
        os.utime(pack / name, (1e9, 1e9))

    return edit_file


def write_printer_profile(_pack):
    (directory := Path(os.environ["PRINTKIT_CONFIG"])).mkdir()
    shutil.copy(Path(__file__).parents[1] / "fixtures/format-1/printer.json", directory)


EDITS = {
    "manifest": replace_text("pack.yaml", "theme: own", "theme: zine"),
    "theme": replace_text("layouts/themes/own.yaml", "face.ttf", "courier"),
    "layout": replace_text("layouts/rules.yaml", "game.title", "pack.language"),
    "sample": replace_text("notes/first.yaml", "Hello", "Howdy"),
    "new sample": lambda pack: (pack / "notes/second.yaml").write_text("words: More"),
    "data": replace_text("data/game.yaml", "Fog", "Bog"),
    "prose": replace_text("prose/rules.md", "two", "six"),
    "table": replace_text("tables/mood.yaml", "glad", "glum"),
    "deck": replace_text("deck.csv", "Sun", "Son"),
    "image": lambda pack: Image.new("RGB", (600, 200), "blue").save(pack / "dot.png"),
    "font": lambda pack: shutil.copy(
        BUNDLED_DIRECTORY / "fonts/courier-prime/CourierPrime_700Bold.ttf", pack / "face.ttf"
    ),
    "printer profile": write_printer_profile,
}


@pytest.mark.parametrize("edit_name", EDITS)
def test_build_after_edit_matches_build_with_empty_cache(pack, tmp_path, edit_name):
    original = build_files(pack)
    EDITS[edit_name](pack)
    rebuilt = build_files(pack)
    shutil.rmtree(tmp_path / "cache")
    assert original != rebuilt == build_files(pack)


def test_only_changed_documents_are_rebuilt(pack, monkeypatch):
    build_files(pack)
    built_names, build_task = [], pack_outputs._build_task
    monkeypatch.setattr(
        pack_outputs, "_build_task", lambda *args: built_names.append(args[1].name) or build_task(*args)
    )
    EDITS["prose"](pack)
    build_files(pack)
    assert built_names == ["rules"]


def test_options_and_corrupt_entries_do_not_reuse_results(pack, tmp_path):
    original = build_files(pack)
    assert build_files(pack, paper="letter")["rules"] != original["rules"]
    for path in (tmp_path / "cache" / "documents").iterdir():
        path.write_bytes(path.read_bytes()[:-1] + b"!")
    assert build_files(pack) == original


def test_total_work_of_pack_is_limited_whether_cached_or_not(pack, monkeypatch):
    limit = pack_outputs.MAX_PACK_WORK
    for _ in range(2):
        monkeypatch.setattr(pack_outputs, "MAX_PACK_WORK", 1e-5)
        with pytest.raises(printkit.InputError, match="Together, the pack's documents exceed"):
            build_files(pack)
        monkeypatch.setattr(pack_outputs, "MAX_PACK_WORK", limit)
        assert "rules" in build_files(pack)
