"""A second build of a book or a deck redoes only what changed, and the disk cache never changes its output."""

import os
import shutil
import time
from pathlib import Path

import pypdfium2
import pytest
from PIL import Image

import printkit
from printkit.cards.card_layout import CardLayouter
from printkit.core.diagnostics import InputError
from printkit.layout.pagination import scheduler, section_tasks
from printkit.runtime import parallel
from printkit.runtime.files import BUNDLED_DIRECTORY

CARD_ROWS = "".join(f"Card {number},Rule {number}.,{'dot.png' if number == 30 else ''}\n" for number in range(60))
SOURCES = {
    "book.md": "---\ntitle: Fog\nchapters: new-page\n---\n# One\n\nFirst words.\n\n# Two\n\nSee [three](#three).\n\n"
    "![Dot](dot.png)\n\n# Three\n\n![[part]]\n",
    "part.md": "Included words.\n",
    "deck.csv": f"Name,Text,Art\n{CARD_ROWS}",
    "layouts/themes/own.yaml": "use: [themes/modern]\nfonts: {text: face.ttf}\ncolours: {ink: '#111111'}",
    "layouts/design.yaml": "document:\n- page: ['{{ card.name }} says {{ card.text }}', {image: '{{ face.picture }}'}]",
}


@pytest.fixture(autouse=True)
def project(tmp_path, monkeypatch):
    (directory := tmp_path / "project").mkdir()
    monkeypatch.chdir(directory)
    monkeypatch.setenv("PRINTKIT_CACHE", str(tmp_path / "cache"))
    Path("layouts/themes").mkdir(parents=True)
    for name, text in SOURCES.items():
        Path(name).write_text(text, "utf-8")
    write_image("red")
    copy_font("CourierPrime_400Regular")


def preserve_timestamp(name):
    os.utime(name, (1e9, 1e9))


def write_image(color):
    Image.new("RGB", (600, 200), color).save("dot.png", compress_level=0)  # every colour gives the same size
    preserve_timestamp("dot.png")


def copy_font(name):
    Path("face.ttf").unlink(missing_ok=True)
    shutil.copy(BUNDLED_DIRECTORY / f"fonts/courier-prime/{name}.ttf", "face.ttf")
    preserve_timestamp("face.ttf")


def replace_text(name, old, new):
    text = Path(name).read_text("utf-8")
    assert old in text
    Path(name).write_text(text.replace(old, new), "utf-8")
    preserve_timestamp(name)


def build_book(**options):
    options = {"theme": "own", "output": "../book.pdf"} | options
    return printkit.build_book("book.md", session=printkit.BuildSession(), **options).files[0].read_bytes()


def build_deck(**options):
    options = {"theme": "own"} | options
    return printkit.build_cards("deck.csv", session=printkit.BuildSession(), **options).files[0].content


def build_without_cache(build, monkeypatch, **options):
    with monkeypatch.context() as patch:
        patch.setenv("PRINTKIT_CACHE", os.devnull)
        return build(**options)


SHARED_EDITS = {
    "image": lambda: write_image("blue"),
    "font": lambda: copy_font("CourierPrime_700Bold"),
    "theme": lambda: replace_text("layouts/themes/own.yaml", "#111111", "#222277"),
}
BOOK_EDITS = {
    "text": lambda: replace_text("book.md", "First", "Early"),
    "include": lambda: replace_text("part.md", "Included", "Embedded"),
    "front matter": lambda: replace_text("book.md", "title: Fog", "title: Fog\nsize: 13pt"),
}
DECK_EDITS = {
    "cell": lambda: replace_text("deck.csv", "Rule 20", "Edit 20"),
    "row": lambda: replace_text("deck.csv", "Card 3,", "New,Row.,\nCard 3,"),
    "design": lambda: replace_text("layouts/design.yaml", "says", "said"),
}


@pytest.mark.parametrize(
    ("build", "edits", "options"),
    [
        (build_book, BOOK_EDITS, {}),
        (build_book, BOOK_EDITS, {"edition": "press"}),
        (build_deck, DECK_EDITS, {"layout": "design"}),
    ],
)
def test_each_edit_gives_the_bytes_of_an_uncached_build(build, edits, options, monkeypatch):
    previous = build(**options)
    for name, edit in (SHARED_EDITS | edits).items():
        edit()
        rebuilt = build(**options)
        assert previous != rebuilt == build_without_cache(build, monkeypatch, **options), name
        previous = rebuilt


@pytest.mark.parametrize("build", [build_book, build_deck])
def test_other_options_do_not_reuse_results(build, monkeypatch):
    default, font = build(), BUNDLED_DIRECTORY / "fonts/courier-prime/CourierPrime_700Bold.ttf"
    for options in ({"edition": "large-print"}, {"font": str(font)}):
        assert default != build(**options) == build_without_cache(build, monkeypatch, **options)


@pytest.mark.parametrize("build", [build_book, build_deck])
def test_corrupt_entries_are_ignored(build, tmp_path):
    expected = build()
    entries = [path for path in (tmp_path / "cache").rglob("*") if path.is_file()]
    assert {"chapters", "cards"} & {path.parent.name for path in entries}
    for index, path in enumerate(entries):
        content = path.read_bytes()
        path.write_bytes(content[: len(content) // 2] if index % 2 else content[:-9] + b"\xff" + content[-8:])
    assert build() == expected


@pytest.mark.parametrize(
    "options", [{}, {"edition": "screen"}, {"edition": "ink-saver"}, {"numbered": 2}, {"shop": "lulu"}]
)
def test_saved_book_equals_the_one_in_memory(options):
    assert build_book(**options) == build_book(**options) == build_book(**options, output=None)


@pytest.mark.parametrize("options", [{"direction": "rtl"}, {"numbered": 2}, {"edition": "large-print"}])
def test_painted_chapters_look_like_unpainted_ones(options, monkeypatch):
    def render_pages():
        with pypdfium2.PdfDocument(build_book(**options)) as document:
            return [page.render(0.7).to_pil().tobytes() for page in document]

    painted = render_pages()
    monkeypatch.setattr("printkit.pipeline.context.create_chapter_painter", lambda *_: None)
    assert painted == render_pages()


@pytest.mark.parametrize(
    ("edition", "new_text", "expected_line"),
    [("home", "First words.\n\nMore words.", 9), ("press", "More words.", 7)],
)
def test_edit_lays_out_only_its_chapter(edition, new_text, expected_line, monkeypatch):
    build_book(edition=edition)
    chapter_lines, layout_section = [], section_tasks.layout_section

    def record_section(node, *arguments):
        if node.kind == "chapter":
            chapter_lines.append({child.location.line for child in node.element.children})
        return layout_section(node, *arguments)

    monkeypatch.setattr(section_tasks, "layout_section", record_section)
    replace_text("book.md", "First words.", new_text)
    content = build_book(edition=edition)
    assert [max(lines) for lines in chapter_lines] == [expected_line]
    assert any("More words." in page.get_textpage().get_text_range() for page in pypdfium2.PdfDocument(content))


def test_error_in_a_cached_chapter_has_its_current_line():
    replace_text("book.md", "See [three](#three).", "See {page:three}.")
    build_book()
    replace_text("book.md", "First words.", "First words.\n\nMore words.")
    replace_text("book.md", "# Three", "# Four")
    with pytest.raises(InputError) as error:
        build_book()
    assert [item.location.line for item in error.value.diagnostics if item.code == "unknown-id"] == [13]


@pytest.mark.parametrize("size", [(200, 100), (4000, 2000)], ids=["passed through", "reduced"])
def test_undecodable_jpeg_with_an_end_marker_is_rejected_each_time(size):
    Image.new("RGB", size, "red").save("plate.jpg")
    content = Path("plate.jpg").read_bytes()
    table_start = content.index(b"\xff\xc4") + 5
    Path("plate.jpg").write_bytes(content[:table_start] + b"\xff" * 16 + content[table_start + 16 :])
    replace_text("book.md", "dot.png", "plate.jpg")
    for _ in range(2):
        with pytest.raises(InputError) as error:
            build_book()
        assert any(item.code == "corrupt-file" and "plate.jpg" in item.message for item in error.value.diagnostics)


def record_card_titles(monkeypatch):
    titles, layout_cards = [], CardLayouter.layout_cards

    def record_cards(layouter, cards, *arguments):
        titles.extend(card.title for card in cards)
        return layout_cards(layouter, cards, *arguments)

    monkeypatch.setattr(CardLayouter, "layout_cards", record_cards)
    return titles


def test_edited_cell_lays_out_only_its_batch(monkeypatch):
    notes = printkit.build_cards("deck.csv").files[0].notes
    titles = record_card_titles(monkeypatch)
    assert printkit.build_cards("deck.csv").files[0].notes == notes and not titles
    replace_text("deck.csv", "Rule 20", "Edit 20")
    printkit.build_cards("deck.csv")
    assert "Card 20" in titles and len(titles) <= 36


def test_batches_with_the_same_back_share_one_image():
    names = [file.name for file in printkit.build_cards("deck.csv", back="Fog", images=True, dpi=20).files]
    assert [name for name in names if "back" in name] == ["deck-cards-images/back"]


def test_pale_text_in_a_painted_chapter_is_legible_in_large_print():
    replace_text("layouts/themes/own.yaml", "colours:", "styles: {paragraph: {colour: white}}\ncolours:")
    with pypdfium2.PdfDocument(build_book(edition="large-print")) as document:
        page = next(page for page in document if "First words" in page.get_textpage().get_text_range())
        text = page.get_textpage()
        index, _ = text.search("First words").get_next()
        left, bottom, right, top = text.get_charbox(index)
        crop = left, bottom, page.get_width() - right, page.get_height() - top
        assert page.render(3, crop=crop, grayscale=True).to_pil().getextrema()[0] < 64


def test_mirrored_margins_give_the_same_bytes_on_many_cores(monkeypatch):
    replace_text("book.md", "title: Fog", "title: Fog\nmargin: 16mm 10mm 17mm 25mm")
    expected, task_lists = build_without_cache(build_book, monkeypatch), []

    def record_tasks(function, tasks, label):
        task_lists.append(tasks)
        return parallel.map_in_processes(function, tasks, label)

    monkeypatch.setenv("PRINTKIT_PROCESSES", "3")
    monkeypatch.setattr(scheduler, "map_in_processes", record_tasks)
    monkeypatch.setattr(scheduler, "_MIN_PARALLEL_BLOCKS", 0)
    monkeypatch.setattr(scheduler, "_MIN_LONG_JOB_BLOCKS", 0)
    assert build_book() == expected
    assert {task.is_verso for tasks in task_lists[0] for task in tasks} == {False, True}


@pytest.mark.parametrize("build", [build_book, build_deck])
def test_spawned_workers_give_the_same_bytes(build, monkeypatch):
    expected = build_without_cache(build, monkeypatch)
    monkeypatch.setenv("PRINTKIT_PROCESSES", "2")
    monkeypatch.setattr(parallel, "can_fork", lambda: False)
    monkeypatch.setattr(scheduler, "_MIN_PARALLEL_BLOCKS", 0)
    monkeypatch.setattr(scheduler, "_MIN_LONG_JOB_BLOCKS", 0)
    monkeypatch.setattr("printkit.cards.painted_batches._MIN_LONG_JOB_CARDS", 0)
    worker_task_counts, collect_results = [], parallel.TaskQueue.read_results

    def claim_nothing(queue):
        deadline = time.monotonic() + 60
        while not queue.has_worker_started(0) and time.monotonic() < deadline:
            time.sleep(0.02)
        return iter(())

    def count_results(queue, worker_id):
        worker_task_counts.append(len(results := collect_results(queue, worker_id)))
        return results

    monkeypatch.setattr(parallel.TaskQueue, "claim_indexes", claim_nothing)
    monkeypatch.setattr(parallel.TaskQueue, "read_results", count_results)
    assert build() == expected and sum(worker_task_counts) >= 2


def test_inserted_row_leaves_the_later_batches_cached(monkeypatch):
    Path("deck.csv").write_text("Name,Text\n" + "".join(f"Card {number},Rule.\n" for number in range(150)), "utf-8")
    build_deck()
    titles = record_card_titles(monkeypatch)
    replace_text("deck.csv", "Card 3,", "New,Rule.\nCard 3,")
    content = build_deck()
    assert "New" in titles and len(titles) < 60
    assert content == build_without_cache(build_deck, monkeypatch)


def test_note_in_a_cached_batch_has_its_current_row():
    rows = [f"Card {number},{'Long words. ' * 150 if number == 70 else 'Rule.'}\n" for number in range(80)]
    for inserted_rows, expected_line in (([], 72), (["New,Rule.\n"], 73)):
        Path("deck.csv").write_text("".join(["Name,Text\n", *inserted_rows, *rows]), "utf-8")
        (note,) = [item for item in printkit.build_cards("deck.csv").diagnostics if item.code == "card-continued"]
        assert note.location.line == expected_line


def test_changed_role_gives_the_bytes_of_an_uncached_build(monkeypatch):
    default, options = build_deck(), {"columns": {"flavour": ["Text"]}}
    assert default != build_deck(**options) == build_without_cache(build_deck, monkeypatch, **options)
