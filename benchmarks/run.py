"""Runs printkit and its peers alternately on the same jobs, as whole processes, and prints the medians.

Usage: python benchmarks/run.py [--runs N] [WORD ...]   (only the jobs whose name has one of the words)
"""

import argparse
import shutil
import sys
import tempfile
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from statistics import median
from typing import NamedTuple

import inputs
from timing import Measurement, measure_rebuilds, measure_run

from printkit.runtime.files import BUNDLED_DIRECTORY

PRINTKIT = [sys.executable, "-m", "printkit"]
_TYPST_OPTIONS = ("--ignore-system-fonts", "--font-path", str(BUNDLED_DIRECTORY / "fonts"), "--no-pdf-tags")
# A process with a second thread cannot fork, so it starts its workers as on Windows and macOS.
_WITHOUT_FORK = [
    *(sys.executable, "-c"),
    "import threading, printkit.cli; threading.Timer(1e6, int).start(); printkit.cli.main()",
]
_API_PROGRAM = [
    sys.executable,
    "-c",
    "import sys, printkit; getattr(printkit, sys.argv[1])(sys.argv[2], output='out.pdf')",
]
_MINIMAL_TYPER_PROGRAM = "import typer; typer.run(lambda name='': None)"


class Job(NamedTuple):
    """One row of the table. With an `edit`, each run follows one, and the disk cache is kept between runs."""

    name: str
    prepare: Callable[[Path], None]
    arguments: str
    peer: str = ""
    peer_command: tuple[str, ...] = ()
    edit: Callable[[Path, int], None] | None = None
    program: list[str] = PRINTKIT


def _create_book_job(name: str, page_count: int, painting_count: int = 0) -> Job:
    prepare = partial(inputs.write_book, page_count=page_count, painting_count=painting_count)
    peer_command = ("typst", "compile", *_TYPST_OPTIONS, "book.typ", "out.pdf")
    return Job(name, prepare, "booklet book.md -o out.pdf", "Typst", peer_command)


def _create_watch_job(name: str, page_count: int, edit: Callable[[Path, int], None]) -> Job:
    job = _create_book_job(name, page_count)
    peer_command = ("typst", "watch", *job.peer_command[2:])
    return job._replace(arguments=f"{job.arguments} --watch", peer_command=peer_command, edit=edit)


def _create_cards_job(name: str, count: int, has_art: bool = False) -> Job:
    peer_command = ("typst", "compile", *_TYPST_OPTIONS, "cards.typ", "out.pdf")
    prepare = partial(inputs.write_cards, count=count, has_art=has_art)
    return Job(name, prepare, "cards cards.csv -o out.pdf", "Typst", peer_command)


def _create_impose_job(name: str, prepare: Callable[[Path], None]) -> Job:
    return Job(name, prepare, "impose in.pdf -o out.pdf", "pdfcpu", ("pdfcpu", "booklet", "out.pdf", "2", "in.pdf"))


_KIT = Job("The kit", lambda _: None, "build")
_ILLUSTRATED_DECK = _create_cards_job("54 cards with 1024 px PNG art", 54, has_art=True)
_ILLUSTRATED_BOOK = _create_book_job("Book with 20 large JPEG paintings", 32, painting_count=20)
JOBS = [
    _KIT,
    _KIT._replace(name="The kit again", edit=lambda *_: None),
    _ILLUSTRATED_DECK,
    _ILLUSTRATED_DECK._replace(name="Those cards again, after a text edit", edit=inputs.insert_card_word),
    _ILLUSTRATED_BOOK,
    _ILLUSTRATED_BOOK._replace(name="That book again, after a text edit", edit=inputs.insert_word),
    *(_create_book_job(f"{page_count:,} pages", page_count) for page_count in (32, 320, 1500)),
    _create_book_job("320 pages again, after inserting a paragraph", 320)._replace(edit=inputs.insert_paragraph),
    _create_watch_job("--watch, 320 pages, a word", 320, inputs.insert_word),
    _create_watch_job("--watch, 320 pages, a paragraph", 320, inputs.insert_paragraph),
    *(_create_cards_job(f"{count:,} cards", count) for count in (1000, 10_000)),
    _create_book_job("320 pages, without fork", 320)._replace(program=_WITHOUT_FORK),
    _create_cards_job("1,000 cards, without fork", 1000)._replace(program=_WITHOUT_FORK),
    _create_book_job("320 pages, Python API", 320)._replace(program=_API_PROGRAM, arguments="build_book book.md"),
    _create_cards_job("1,000 cards, Python API", 1000)._replace(
        program=_API_PROGRAM, arguments="build_cards cards.csv"
    ),
    *(_create_impose_job(f"Impose {count:,} pages", partial(inputs.write_pages, count=count)) for count in (512, 2048)),
    _create_impose_job("Impose an 87 MB scan", partial(inputs.write_scan, megabytes=87)),
    Job("--help", lambda _: None, "--help", "Typer", (sys.executable, "-c", _MINIMAL_TYPER_PROGRAM, "--help")),
]


def measure_job(job: Job, run_count: int, directory: Path) -> list[Measurement]:
    """Return the medians of `run_count` runs of `job` in `directory`: printkit's, then its peer's."""
    job.prepare(directory)
    commands = [[*job.program, *job.arguments.split()], *([list(job.peer_command)] if job.peer else [])]
    if "--watch" in job.arguments:
        series = [measure_rebuilds(command, directory, partial(job.edit, directory), run_count) for command in commands]
    else:
        if job.edit:
            time.sleep(2)  # as for a user, the inputs are older than the first build
            measure_run(commands[0], directory)
        series = list(
            zip(*(_measure_round(job, commands, directory, index) for index in range(run_count)), strict=True)
        )
    return [Measurement(*map(median, zip(*measurements, strict=True))) for measurements in series]


def warm_up_cache(directory: Path) -> None:
    """Give `directory` a disk cache that has built another book, but has never seen the job's input."""
    shutil.rmtree(directory / ".cache", ignore_errors=True)
    (directory / "other.md").write_text("# Other\n\n" + "Hyphenation necessitates dictionaries. " * 40, "utf-8")
    measure_run([*PRINTKIT, "booklet", "other.md", "-o", "other.pdf"], directory)


def _measure_round(job: Job, commands: list[list[str]], directory: Path, index: int) -> list[Measurement]:
    if job.edit:
        job.edit(directory, index)
    else:
        warm_up_cache(directory)
    return [measure_run(command, directory) for command in commands]


def main() -> None:
    """Print a Markdown table of the jobs that the command line selects."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--runs", type=int, default=5)
    parser.add_argument("words", nargs="*")
    options = parser.parse_args()
    print("| Job | printkit: time (CPU), memory, file | Peer | Ratio |\n|---|---|---|---|")
    for job in JOBS:
        if options.words and not any(word.lower() in job.name.lower() for word in options.words):
            continue
        if job.peer and not shutil.which(job.peer_command[0]):
            print(f"| {job.name} | | {job.peer} is not on the PATH | |")
            continue
        with tempfile.TemporaryDirectory() as directory:
            result, *peer_results = measure_job(job, options.runs, Path(directory))
        comparison = "".join(f"{job.peer}: {peer} | {result.seconds / peer.seconds:.2f}" for peer in peer_results)
        print(f"| {job.name} | {result} | {comparison or '|'} |", flush=True)


if __name__ == "__main__":
    main()
