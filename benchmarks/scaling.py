"""Times each kind of job on an input and on one ten times the size. Growth above 10 would be faster than the job.

Usage: python benchmarks/scaling.py [WORD ...]   (only the jobs whose name has one of the words)
"""

import csv
import json
import sys
import tempfile
from collections.abc import Callable
from itertools import product
from pathlib import Path

import inputs
import xlsxwriter
from PIL import Image
from reportlab.pdfgen.canvas import Canvas
from timing import measure_run

from run import PRINTKIT, warm_up_cache

type Prepare = Callable[[Path, int], object]
generator = inputs.ContentGenerator(0)


def create_manuscript_writer(
    create_item: Callable[[int, int], str], preamble: str = "", separator: str = "\n\n"
) -> Prepare:
    """Return a writer of `preamble` and items from `create_item(index, total)`, joined by `separator`."""

    def prepare(directory: Path, count: int) -> None:
        text = preamble + separator.join(create_item(number, count) for number in range(count))
        (directory / "book.md").write_text(text + "\n", "utf-8")

    return prepare


def write_illustrated_book(directory: Path, count: int) -> None:
    """Write a manuscript with `count` images to `directory`."""
    for number in range(count):
        image = Image.frombytes("RGB", (40, 30), generator.randbytes(3600))
        image.resize((1200, 900)).save(directory / f"{number}.jpg")
    create_manuscript_writer(
        lambda number, _: f"![A plate]({number}.jpg){{width=50%}}\n\n{generator.generate_sentences(3, 5)}"
    )(directory, count)


def write_chapter_files(directory: Path, count: int) -> None:
    """Write `count` one-page Markdown files to the subdirectory book of `directory`."""
    (directory / "book").mkdir()
    for number in range(count):
        text = "\n\n".join(generator.generate_sentences(4, 6) for _ in range(5))
        (directory / f"book/{number:04}.md").write_text(f"# {generator.generate_phrase(2, 3)}\n\n{text}\n", "utf-8")


def write_card_images(directory: Path, count: int) -> None:
    """Write `count` finished poker cards to the subdirectory art of `directory`."""
    (directory / "art").mkdir()
    for number in range(count):
        image = Image.frombytes("RGB", (25, 35), generator.randbytes(25 * 35 * 3))
        image.resize((750, 1050)).save(directory / f"art/card {number:04}.jpg")


def write_card_sheets(directory: Path, count: int) -> None:
    """Write in.pdf to `directory`, with `count` sheets of nine outlined poker cards."""
    canvas = Canvas(str(directory / "in.pdf"), (612, 792), invariant=1)
    for _ in range(count):
        for left, bottom in product((36, 216, 396), (18, 270, 522)):
            canvas.rect(left, bottom, 180, 252)
            canvas.drawString(left + 20, bottom + 200, generator.generate_phrase(1, 3))
        canvas.showPage()
    canvas.save()


def create_expedition_writer(suffix: str) -> Prepare:
    """Return a writer of expeditions in the format of `suffix`."""

    def prepare(directory: Path, count: int) -> None:
        rows = [
            {"title": generator.generate_phrase(2, 3), "features": generator.generate_sentences(2, 2)}
            for _ in range(count)
        ]
        cells, path = [list(rows[0]), *(list(row.values()) for row in rows)], directory / f"in.{suffix}"
        if suffix == "csv":
            with path.open("w", newline="") as stream:
                csv.writer(stream).writerows(cells)
        elif suffix == "xlsx":
            with xlsxwriter.Workbook(path) as workbook:
                sheet = workbook.add_worksheet()
                for number, row in enumerate(cells):
                    sheet.write_row(number, 0, row)
        else:
            path.write_text(json.dumps(rows, indent=1))

    return prepare


def write_nothing(_directory: Path, _count: int) -> None:
    """Prepare a job that has no input files."""


BOOK = "booklet book.md -o out.pdf"
JOBS: list[tuple[str, int, Prepare, str]] = [
    (
        "Sentences in one paragraph",
        1000,
        create_manuscript_writer(lambda *_: generator.generate_sentences(1, 1), separator=" "),
        BOOK,
    ),
    (
        "Rows in one table",
        1000,
        create_manuscript_writer(
            lambda index, _: f"| {index} | {generator.generate_phrase(5, 12)} |", "| d | e |\n|-|-|\n", "\n"
        ),
        BOOK,
    ),
    (
        "Items in one list",
        1000,
        create_manuscript_writer(lambda *_: f"1. {generator.generate_sentences(1, 1)}", separator="\n"),
        BOOK,
    ),
    (
        "Headings and references",
        500,
        create_manuscript_writer(
            lambda index, total: (
                f"## {generator.generate_phrase(2, 3)} {{#h{index}}}\n\nSee {{where:h{index * 7 % total}}}."
            )
        ),
        BOOK,
    ),
    (
        "Footnotes and index terms",
        500,
        create_manuscript_writer(
            lambda index, _: (
                f"{generator.generate_sentences(2, 3)}[^{index}] {{^{generator.generate_phrase(1, 2)}}}\n\n"
                f"[^{index}]: {generator.generate_phrase(5, 9)}"
            )
        ),
        BOOK,
    ),
    (
        "Paragraphs in two columns",
        500,
        create_manuscript_writer(lambda *_: generator.generate_sentences(3, 6), "---\npage-size: sheet\n---\n"),
        BOOK,
    ),
    ("Markdown files", 30, write_chapter_files, "booklet book -o out.pdf"),
    ("Images", 30, write_illustrated_book, BOOK),
    *(
        (f"Pages, {edition} edition", 32, inputs.write_book, f"{BOOK} --edition {edition}")
        for edition in ("ink-saver", "screen", "large-print", "press")
    ),
    ("Pages as PNG", 16, inputs.write_book, f"{BOOK} --png"),
    ("Pages checked", 32, inputs.write_book, "check book.md"),
    ("Numbered copies, folded", 20, write_nothing, "booklet --numbered {} --fold saddle -o out.pdf"),
    *(
        (f"Expeditions from {suffix}", 20, create_expedition_writer(suffix), f"expedition in.{suffix} -o out.pdf")
        for suffix in ("yaml", "json", "csv", "xlsx")
    ),
    ("Cards", 500, inputs.write_cards, "cards cards.csv -o out.pdf"),
    ("Cards as images", 10, inputs.write_cards, "cards cards.csv --images -o out.pdf"),
    ("Cards for Tabletop Simulator", 20, inputs.write_cards, "cards cards.csv --tts -o out.pdf"),
    ("Finished card images", 20, write_card_images, "cards art -o out.pdf"),
    ("Sheets of cards in a PDF", 6, write_card_sheets, "cards in.pdf -o out.pdf"),
    ("Standees", 10, write_card_images, "standees art -o out.pdf"),
    ("Cards in a box", 10, write_nothing, "box --cards {} -o out.pdf"),
    ("Rolls", 10_000, write_nothing, "roll data/thornwold -n {} --seed 1"),
    ("Pages imposed", 200, inputs.write_pages, "impose in.pdf -o out.pdf"),
    ("Pages tiled", 10, inputs.write_pages, "tile in.pdf --size a2 -o out.pdf"),
    ("Megabytes of scan imposed", 20, inputs.write_scan, "impose in.pdf -o out.pdf"),
]


def main() -> None:
    """Print a Markdown table of the jobs that the command line selects."""
    print("| Job | Small | Ten times | Growth |\n|---|---|---|---|")
    for name, count, prepare, command in JOBS:
        if sys.argv[1:] and not any(word.lower() in name.lower() for word in sys.argv[1:]):
            continue
        measurements = []
        for size in (count, 10 * count):
            with tempfile.TemporaryDirectory() as directory:
                prepare(Path(directory), size)
                warm_up_cache(Path(directory))
                measurements.append(
                    measure_run([*PRINTKIT, *command.format(size).split()], Path(directory))._replace(file_size=0)
                )
        small, large = measurements
        print(f"| {name}: {count:,} | {small} | {large} | {large.seconds / small.seconds:.1f} |", flush=True)


if __name__ == "__main__":
    main()
