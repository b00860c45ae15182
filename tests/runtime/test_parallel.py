"""Tasks give the same results in forked workers, in the worker pool and in one process."""

import os
import subprocess
import sys
import threading
import time
from functools import partial
from pathlib import Path

import pytest
from PIL import Image
from reportlab.pdfgen.canvas import Canvas

import printkit
from printkit.core.diagnostics import InputError, create_input_error
from printkit.runtime import parallel
from printkit.runtime.dependencies import track_dependencies
from printkit.runtime.files import read_bytes
from printkit.runtime.parallel import iter_in_processes, map_in_processes
from printkit.runtime.task_queue import TaskQueue
from tests.support.typesetting import generate_prose


@pytest.fixture(scope="module")
def pool_session():
    return printkit.BuildSession()


@pytest.fixture
def worker_results(monkeypatch, pool_session):
    """Force the pool, leave every task but the first to its worker, and collect the worker's results."""
    monkeypatch.setenv("PRINTKIT_PROCESSES", "2")
    monkeypatch.setattr(parallel, "can_fork", lambda: False)
    collected, read_results = [], TaskQueue.read_results

    def wait_for_worker(queue):
        wait_until(lambda: queue.has_worker_started(0))
        return ()

    def log_results(queue, worker_id):
        results = read_results(queue, worker_id)
        collected.extend(results.values())
        return results

    monkeypatch.setattr(TaskQueue, "claim_indexes", wait_for_worker)
    monkeypatch.setattr(TaskQueue, "read_results", log_results)
    with pool_session.activate():
        yield collected


def wait_until(condition, timeout=60):
    deadline = time.monotonic() + timeout
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.01)


def test_pool_is_reused_and_reports_dependencies(worker_results, tmp_path):
    paths = [tmp_path / name for name in "abc"]
    for path in paths:
        path.write_text(path.name)
    with track_dependencies() as dependencies:
        first, second = (map_in_processes(lambda path: (read_bytes(path), os.getpid()), paths) for _ in range(2))
    assert [content for content, _ in first] == [b"a", b"b", b"c"]
    assert first == second and first[-1][1] != os.getpid()
    assert dependencies == set(paths)


def test_worker_error_is_raised_in_parent(worker_results):
    def reject_five(number):
        if number == 5:
            raise create_input_error("Five is invalid.")
        return number

    with pytest.raises(InputError, match="Five is invalid"):
        map_in_processes(reject_five, range(8))
    assert worker_results == [1, 2, 3, 4]


def write_long_book(path):
    paragraphs = "\n\n".join(generate_prose(1, start) for start in range(420))
    path.write_text("\n\n".join(f"# Part {number}\n\n{paragraphs}" for number in range(3)), "utf-8")


def write_large_deck(path):
    path.write_text("Name,Text\n" + "".join(f"Card {number},Draw {number}.\n" for number in range(700)), "utf-8")


def write_images(path):
    path.mkdir()
    for name, color in {"a-front": "red", "a-back": "blue", "b-front": "green", "b-back": "black"}.items():
        Image.new("RGB", (75, 105), color).save(path / f"{name}.png")


def write_card_pages(path):
    canvas = Canvas(str(path), (180, 252))
    for number in range(10):
        canvas.drawString(2 if number == 9 else 40, 100, f"Card {number}")
        canvas.showPage()
    canvas.save()


@pytest.mark.parametrize(
    ("function", "name", "write_input"),
    [
        (printkit.build_book, "book.md", write_long_book),
        (printkit.build_cards, "deck.csv", write_large_deck),
        (printkit.build_pack, "game", lambda path: printkit.create_starter("pack", path)),
        (partial(printkit.build_cards, images=True, dpi=30, tts=True), "faces", write_images),
        (printkit.build_cards, "cards.pdf", write_card_pages),
        (printkit.build_standees, "figures", write_images),
        (partial(printkit.impose_pdf, ask_password=threading.Lock().acquire), "scans", write_images),
    ],
)
def test_pool_gives_same_bytes_as_one_process(worker_results, tmp_path, monkeypatch, function, name, write_input):
    write_input(tmp_path / name)
    actual = function(tmp_path / name)
    assert worker_results
    monkeypatch.setenv("PRINTKIT_PROCESSES", "1")
    monkeypatch.setenv("PRINTKIT_CACHE", str(tmp_path / "cache"))
    expected = function(tmp_path / name, session=printkit.BuildSession())
    actual_contents, expected_contents = (
        [file.content for file in result.files if file.suffix != ".json"]  # that has paths in the cache
        for result in (actual, expected)
    )
    assert actual_contents == expected_contents


def test_pool_checks_every_page(worker_results, tmp_path):
    write_card_pages(tmp_path / "cards.pdf")
    with pytest.raises(InputError) as error_info:
        printkit.check_input(tmp_path / "cards.pdf")
    font_error, margin_warning = error_info.value.diagnostics
    assert worker_results and "pages 1–10" in font_error.message and "on page 10 " in margin_warning.message


def test_iterated_tasks_run_in_rounds_with_one_progress_count():
    reports, started = [], []
    with printkit.BuildSession(on_progress=lambda *report: reports.append(report)).activate():
        results = iter_in_processes(lambda task: started.append(task) or -task, range(5), "Negating", 2)
        assert next(results) == 0 and started == [0, 1]
        assert list(results) == [-1, -2, -3, -4]
    assert list(dict.fromkeys(reports)) == [("Negating", count, 5) for count in range(6)]


BLOCKING_SCRIPT = """
import os, sys, time
from pathlib import Path
from printkit.runtime import parallel
if sys.argv[1] == "pool":
    parallel.can_fork = lambda: False
def block(index):
    Path(f"pid-{index}-{os.getpid()}").touch()
    time.sleep(100)
parallel.map_in_processes(block, range(2))
"""


@pytest.mark.skipif(sys.platform != "linux", reason="reads /proc")
@pytest.mark.parametrize("method", ["fork", "pool"])
def test_killed_build_leaves_no_worker_or_queue(tmp_path, method):
    def is_running(pid):
        try:
            return Path(f"/proc/{pid}/stat").read_text().split()[2] != "Z"
        except OSError:
            return False

    environment = os.environ | {"PRINTKIT_PROCESSES": "2", "TMPDIR": str(tmp_path)}
    with subprocess.Popen([sys.executable, "-c", BLOCKING_SCRIPT, method], cwd=tmp_path, env=environment) as process:
        wait_until(lambda: list(tmp_path.glob("pid-1-*")))
        process.kill()
    (marker,) = tmp_path.glob("pid-1-*")
    wait_until(lambda: not is_running(marker.name.removeprefix("pid-1-")))
    assert list(tmp_path.glob("printkit-*")) == []
