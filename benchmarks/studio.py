"""Times the studio in headless Chromium: opening, a keystroke, changing the paper and downloading.

Run: python benchmarks/studio.py [WORD ...], where words such as "cards" select rows.
"""

import os
import re
import shutil
import signal
import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from typing import NamedTuple

from inputs import ContentGenerator, write_book, write_cards, write_pages
from playwright.sync_api import Browser, Page, sync_playwright

from printkit.config.pack import DEFAULT_PACK

KEYSTROKES = "abcdefghi"
# Returns the milliseconds from the next key or click to the frame that shows a new page image.
START_TIMER_SCRIPT = """() => {
    let startTime;
    const startTimer = () => (startTime ??= performance.now());
    for (const type of ["keydown", "pointerdown"]) addEventListener(type, startTimer, true);
    window.latency = new Promise((resolve) => {
        const observer = new MutationObserver(() => {
            if (!startTime) return;
            observer.disconnect();
            requestAnimationFrame(() => resolve(performance.now() - startTime));
        });
        observer.observe(document.querySelector(".pages"), { subtree: true, attributeFilter: ["data-image-id"] });
    });
}"""
PLACE_CARET_SCRIPT = """(editor) => {
    const { value } = editor;
    const offset = value.includes("\\n#") ? value.indexOf(". ", value.length / 2) : value.length;
    editor.setSelectionRange(offset, offset);
    editor.focus();
}"""


class Job(NamedTuple):
    """`write_input` fills a directory, `fragment` opens it, and the field labelled `field_label` is typed in."""

    name: str
    write_input: Callable[[Path], object]
    fragment: str
    field_label: str = ""
    download_label: str = "Download PDF"


def write_expedition(directory: Path) -> None:
    """Write a sample expedition to `directory`."""
    text = (DEFAULT_PACK / "expeditions" / "the-overdue-express.yaml").read_text("utf-8")
    (directory / "a.yaml").write_text(re.sub(r"(?m)^setting:.*\n", "", text), "utf-8")


def write_character(directory: Path) -> None:
    """Write a character to `directory`."""
    (directory / "a.yaml").write_text("name: Ada\nprofession: Cook\n", "utf-8")


def write_figures(directory: Path) -> None:
    """Write 12 paintings to the subdirectory art of `directory`."""
    (directory / "art").mkdir()
    for index in range(12):
        ContentGenerator(index).generate_painting(600, 900).save(directory / "art" / f"{index}.jpg")


def write_nothing(_directory: Path) -> None:
    """Leave the directory empty."""


JOBS = [
    Job("Expedition", write_expedition, "file=a.yaml", "Features"),
    Job("Character", write_character, "file=a.yaml", "Name"),
    Job("32 pages", partial(write_book, page_count=32), "file=book.md", "book.md"),
    Job("320 pages", partial(write_book, page_count=320), "file=book.md", "book.md"),
    Job("Book with 20 paintings", partial(write_book, page_count=32, painting_count=20), "file=book.md", "book.md"),
    Job("54 cards with art", partial(write_cards, count=54, has_art=True), "file=cards.csv", "Text, row 3"),
    Job("1,000 cards", partial(write_cards, count=1000), "file=cards.csv", "Text, row 3"),
    Job("A whole game", write_nothing, "game=orchidelirium&document=booklet", "", "Download the whole game"),
    Job("Imposing 500 pages", partial(write_pages, count=500), "file=in.pdf"),
    Job("Rolls", write_nothing, "game=thornwold&kind=tables"),
    Job("Box", write_nothing, "kind=box"),
    Job("Standees", write_figures, "kind=standees&file=art"),
]


@contextmanager
def run_studio(directory: Path) -> Iterator[str]:
    """Run the studio in `directory`, with a history and an empty disk cache of its own, and yield its address."""
    command = [sys.executable, "-m", "printkit", "studio", directory, "--no-open", "--port", "0"]
    with TemporaryDirectory() as state_directory:
        environment = os.environ | {"PRINTKIT_CONFIG": state_directory, "PRINTKIT_CACHE": state_directory}
        with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, env=environment) as studio:
            try:
                yield studio.stdout.readline().split()[-1]
            finally:
                studio.send_signal(signal.SIGINT)


def wait_until_idle(page: Page, pause_ms: int) -> None:
    """Wait until `page` has finished building, and then for `pause_ms`."""
    page.wait_for_function("() => document.querySelector('.stage').ariaBusy === 'false'")
    page.wait_for_timeout(pause_ms)


def measure_latency(page: Page, action: Callable[[], object]) -> float:
    """Return the seconds from the key or click of `action` to a new page image in `page`."""
    page.evaluate(START_TIMER_SCRIPT)
    action()
    seconds = page.evaluate("latency") / 1000
    wait_until_idle(page, 600)
    return seconds


def measure_typing(page: Page, field_label: str) -> float:
    """Return the median seconds for a keystroke in `page`: at the end of `field_label`, or amid a manuscript."""
    page.get_by_role("textbox", name=field_label).first.evaluate(PLACE_CARET_SCRIPT)
    wait_until_idle(page, 1500)
    return median(measure_latency(page, partial(page.keyboard.press, key)) for key in KEYSTROKES)


def measure_job(browser: Browser, job: Job) -> list[float | None]:
    """Return the seconds that `job` takes in `browser` to open, to show a keystroke and a paper, and to download."""
    with TemporaryDirectory() as directory:
        job.write_input(Path(directory))
        with run_studio(Path(directory)) as url, browser.new_page(viewport={"width": 1440, "height": 900}) as page:
            page.set_default_timeout(120_000)
            start_time = time.perf_counter()
            page.goto(f"{url}#{job.fragment}")
            page.wait_for_function("() => document.querySelector('.pages [data-image-id]')")
            opening_seconds = time.perf_counter() - start_time
            wait_until_idle(page, 600)
            typing_seconds = measure_typing(page, job.field_label) if job.field_label else None
            if (tab := page.locator(".tabs button:visible", has_text="Print")).count():
                tab.click()
                wait_until_idle(page, 1500)
            paper_seconds = measure_latency(page, page.locator("[name=paper][value=letter]").check)
            start_time = time.perf_counter()
            with page.expect_download():
                page.locator("button", has_text=job.download_label).click()
            return [opening_seconds, typing_seconds, paper_seconds, time.perf_counter() - start_time]


if __name__ == "__main__":
    print("| Job | Open | Keystroke | Other paper | Download |\n|---|---|---|---|---|")
    with sync_playwright() as playwright:
        chromium = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        for selected in (job for job in JOBS if any(word.lower() in job.name.lower() for word in sys.argv[1:] or [""])):
            cells = [f"{1000 * seconds:,.0f} ms" if seconds else "" for seconds in measure_job(chromium, selected)]
            print(f"| {' | '.join([selected.name, *cells])} |", flush=True)
