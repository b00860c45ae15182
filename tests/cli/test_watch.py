"""--watch, and the caches that make a rebuild quick without changing its bytes."""

import os
import shutil
import signal
import subprocess
import sys
from queue import Queue
from threading import Thread

import pypdfium2
import pytest

from printkit.config.pack import DEFAULT_PACK, open_pack
from printkit.core.diagnostics import DiagnosticCollector, InputError
from printkit.formats.text import read_text
from printkit.pipeline.documents import create_document, read_document_records
from printkit.pipeline.options import parse_build_options
from printkit.runtime.dependencies import track_dependencies
from printkit.runtime.files import BUNDLED_DIRECTORY
from printkit.runtime.watching import wait_for_change


def backdate(path):
    """A file modified in the last two seconds is not cached."""
    for file in path.rglob("*") if path.is_dir() else [path]:
        os.utime(file, (1e9, 1e9))
    return path


def replace_text(path, old, new):
    text = path.read_text()
    assert old in text
    (temporary_path := path.with_name(".saving")).write_text(text.replace(old, new))
    backdate(temporary_path).replace(path)


def extract_text(path):
    with pypdfium2.PdfDocument(path.read_bytes()) as document:
        return " ".join(" ".join(page.get_textpage().get_text_range() for page in document).split())


class Watcher:
    def __init__(self, directory, arguments):
        command = [sys.executable, "-m", "printkit", *map(str, arguments), "--watch"]
        self.process = subprocess.Popen(
            command, cwd=directory, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True
        )
        self.lines = Queue()
        Thread(target=self.read_output, daemon=True).start()

    def read_output(self):
        with self.process.stdout as stream:
            for line in stream:
                self.lines.put(line)

    def wait_for_build(self):
        output = ""
        while "Watching" not in output:
            output += self.lines.get(timeout=60)
            assert "Traceback" not in output
        return output


pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="a child process cannot be sent SIGINT")


@pytest.fixture
def start_watcher(tmp_path):
    watchers = []
    yield lambda *arguments: watchers.append(Watcher(tmp_path, arguments)) or watchers[-1]
    for watcher in watchers:
        watcher.process.send_signal(signal.SIGINT)
        assert watcher.process.wait(60) == 0


def test_each_source_type_triggers_rebuild_identical_to_clean_build(start_watcher, printkit, tmp_path):
    pack = backdate(shutil.copytree(BUNDLED_DIRECTORY / "layouts" / "starter-pack", tmp_path / "game"))
    layout, result = pack / "layouts" / "booklet.yaml", tmp_path / "watched.pdf"
    watcher = start_watcher("booklet", "game", "-o", result)
    assert "Wrote" in watcher.wait_for_build()
    for file, old, new in [
        (pack / "prose" / "rules.md", "three tents", "three yurts"),
        (pack / "data" / "gear.yaml", "Rope", "Pole"),
        (layout, "[Gear, Use]", "[Kit, Use]"),
    ]:
        replace_text(file, old, new)
        assert "Wrote" in watcher.wait_for_build()
        assert new.strip("[").partition(",")[0] in extract_text(result)

    last_valid_content = result.read_bytes()
    replace_text(pack / "prose" / "rules.md", "Each player", "{{ motto.words }} Each player")
    assert "rules.md:" in watcher.wait_for_build()
    assert result.read_bytes() == last_valid_content
    (temporary_path := tmp_path / "motto.yaml").write_text("words: Stay awake.")
    backdate(temporary_path).replace(pack / "data" / "motto.yaml")
    assert "Wrote" in watcher.wait_for_build()
    assert "Stay awake." in extract_text(result)

    printkit("booklet", "game", "-o", "fresh.pdf")
    assert result.read_bytes() == (tmp_path / "fresh.pdf").read_bytes()


def test_missing_file_is_built_when_created(start_watcher, tmp_path):
    watcher = start_watcher("booklet", "later/notes.md", "-o", "notes.pdf")
    assert "There is no file" in watcher.wait_for_build()
    (tmp_path / "soon").mkdir()
    (tmp_path / "soon" / "notes.md").write_text("Here at last.")
    (tmp_path / "soon").rename(tmp_path / "later")
    assert "Wrote" in watcher.wait_for_build()
    assert "Here at last." in extract_text(tmp_path / "notes.pdf")


def test_save_during_build_is_detected_and_unrelated_files_are_ignored(tmp_path):
    pack = open_pack(shutil.copytree(BUNDLED_DIRECTORY / "layouts" / "starter-pack", tmp_path / "game"))
    rules = pack.directory.root / "prose" / "rules.md"
    with track_dependencies() as dependencies:
        assert pack.data and read_text(rules)
        for unrelated_name in ("data/.gear.yaml.swp", "data/gear.yaml~", "prose/unused.md", "booklet.pdf"):
            (pack.directory.root / unrelated_name).write_text("x")
        assert not dependencies.has_changed()
        rules.write_text("Saved while the build went on.")
        read_text(rules)
    assert wait_for_change(dependencies)


def test_cached_rebuild_matches_clean_build_and_reports_current_line(printkit, tmp_path):
    directory = backdate(shutil.copytree(DEFAULT_PACK, tmp_path / "game"))
    file = directory / "expeditions" / "the-inland-lighthouse.yaml"

    def build_expedition(options=parse_build_options()):  # noqa: B008
        pack, diagnostics = open_pack(directory), DiagnosticCollector()
        return create_document(
            pack, "expedition", options, read_document_records(pack, "expedition", [file], diagnostics), diagnostics
        )

    first = build_expedition().files[0].content
    build_expedition(parse_build_options(paper="letter", edition="ink-saver"))
    for path, old, new in [
        (file, "A regulation lighthouse", "Zoë’s jinxed lighthouse"),
        (directory / "data" / "suits.yaml", "A Shocking Truth", "A Plain Truth"),
        (directory / "layouts" / "expedition.yaml", "Read aloud", "Say"),
        (file, "Zoë’s jinxed", "A queer"),
    ]:
        replace_text(path, old, new)
        assert (latest := build_expedition().files[0].content) != first
    printkit("expedition", file, "--pack", directory, "-o", "fresh.pdf")
    assert latest == (tmp_path / "fresh.pdf").read_bytes()

    replace_text(directory / "shapes.yaml", "title: {required: yes, words: 20", "title: {required: yes, words: 1")
    for line in (1, 2):
        with pytest.raises(InputError, match=rf"lighthouse.yaml:{line}: title"):
            build_expedition()
        file.write_text("\n" + file.read_text())
