"""Homebrew through the command line, verified with PDFium."""

import csv
import json
import re
import shlex
import tomllib
from itertools import combinations
from pathlib import Path
from random import Random
from typing import NamedTuple

import pypdfium2
import pytest
import yaml
from PIL import Image
from pypdf import PdfWriter
from pypdfium2 import raw
from xlsxwriter import Workbook

from printkit import BuildSession
from printkit.cli import app
from printkit.core.diagnostics import InputError
from printkit.runtime.files import BUNDLED_DIRECTORY

SUITS = ["treasure", "truth", "curse", "wonder"]
SHAPES = yaml.safe_load((BUNDLED_DIRECTORY / "data/orchidelirium/shapes.yaml").read_text(encoding="utf-8"))


@pytest.fixture
def run(tmp_path, monkeypatch):
    """Run the command line in process, and let InputError propagate."""
    monkeypatch.chdir(tmp_path)

    def raise_error(error):
        raise error

    def run_command(*arguments):
        with monkeypatch.context() as patch, pytest.raises(SystemExit) as exit_info:
            patch.setattr(app, "print_errors", raise_error)
            app.run_command(list(arguments), BuildSession())
        assert not exit_info.value.code

    return run_command


def save_yaml(name, content):
    Path(name).write_text(yaml.safe_dump(content, allow_unicode=True), encoding="utf-8")


def extract_page_texts(path):
    with pypdfium2.PdfDocument(path) as document:
        return [" ".join(page.get_textpage().get_text_range().replace("\ufffe", "").split()) for page in document]


def flatten_leaves(value, path=()):
    if not isinstance(value, dict | list):
        return {path: value}
    entries = value.items() if isinstance(value, dict) else enumerate(value)
    return {
        leaf_path: leaf for key, entry in entries for leaf_path, leaf in flatten_leaves(entry, (*path, key)).items()
    }


def fill_form(blank, filled, content):
    """Fill the form as a user would: each relationship on its connector, and each hired hand in its checkbox."""
    writer = PdfWriter(clone_from=blank)
    names = list(writer.get_fields())
    content, answers = dict(content), {}
    for relationship in content.pop("relationships", ()):
        (tick,) = (name for name in names if re.search(f"from={relationship['from']};.*to={relationship['to']}", name))
        answers |= {tick: "/Yes", tick.partition("from=")[0] + "word": relationship["word"]}
    for hand in content.pop("hired_hands", ()):
        answers[next(name for name in names if name.endswith(f"={hand}"))] = "/Yes"
    if scale := content.pop("scale", None):
        answers[f"scale={scale}"] = "/Yes"
    for path, value in flatten_leaves(content).items():
        answers["/".join(map(str, path))] = "/Yes" if value is True else str(value)
    assert set(answers) <= set(names)
    writer.update_page_form_field_values(None, answers)
    writer.write(filled)


def test_tutorial_runs_as_written(run):
    tutorial = (BUNDLED_DIRECTORY / "docs/homebrew.md").read_text(encoding="utf-8")
    Image.new("RGB", (900, 600), "teal").save("map.png")
    for words, language, block in re.findall(r"(.*?)```(\w+)\n(.*?)```", tutorial, re.DOTALL):
        if language == "sh":
            if "filled.pdf" in block:
                fill_form("form.pdf", "filled.pdf", {"title": "Typed In"})
            for program, *arguments in map(shlex.split, block.splitlines()):
                assert program == "printkit"
                run(*arguments)
        elif language == "text":
            valid_source = Path("my.yaml").read_bytes()
            Path("my.yaml").write_bytes(valid_source.replace(b"orchid:", b"orchd:"))
            with pytest.raises(InputError) as error_info:
                run("check", "my.yaml")
            assert str(error_info.value) == block.strip()
            Path("my.yaml").write_bytes(valid_source)
        else:
            Path(re.findall(r"[Ss]aved as `(.+?)`", words)[-1]).write_text(block, encoding="utf-8")
    assert "The Lighthouse in the Forest" in extract_page_texts("output/expedition-my.pdf")[0]
    sheet, obstacles = extract_page_texts("glacier.pdf")
    assert "on no account" in sheet and "Envies" in sheet and "running fast" in obstacles
    assert ["jealous eel" in page for page in extract_page_texts("trips.pdf")] == [False, True]
    assert "Typed In" in extract_page_texts("typeset.pdf")[0]
    assert "title: Typed In" in Path("from-form.yaml").read_text(encoding="utf-8")
    anthology = " ".join(extract_page_texts("anthology.pdf"))
    assert all(
        words in anthology for words in ("Contents", "ice that ticks", "Up the Pepper Hills", "Three days upriver")
    )
    run("character", "party.pdf", "-o", "party.yaml")
    assert len({hunter["name"] for hunter in yaml.safe_load_all(Path("party.yaml").read_text(encoding="utf-8"))}) == 4
    assert list(Path("my-game-pdfs").glob("*.pdf"))


def test_every_input_format_gives_same_pdf(run):
    expedition = SHAPES["expedition"]["example"]
    for suffix in ("yaml", "json", "toml"):
        run("new", "expedition", f"my.{suffix}")
    cells = {" ".join(map(str, path)): text.strip() for path, text in flatten_leaves(expedition).items()}
    for name, separator, encoding in (("my.csv", ";", "cp1252"), ("my.tsv", "\t", "utf-16")):
        with Path(name).open("w", encoding=encoding, newline="") as stream:
            csv.writer(stream, delimiter=separator).writerows([cells, cells.values()])
    with Workbook("my.xlsx") as book:
        sheet = book.add_worksheet()
        sheet.write_row(0, 0, cells)
        sheet.write_row(1, 0, cells.values())
    run("expedition", "-o", "blank.pdf")
    fill_form("blank.pdf", "my.pdf", json.loads(json.dumps(expedition).replace("\\n", "")))
    sheets = set()
    for path in sorted(Path().glob("my.*")):
        run("expedition", path.name, "-o", "sheet.pdf")
        sheets.add(Path("sheet.pdf").read_bytes())
    assert (len(list(Path().glob("my.*"))), len(sheets)) == (7, 1)
    assert tomllib.loads(Path("my.toml").read_text(encoding="utf-8"))["title"] in extract_page_texts("sheet.pdf")[0]


def normalize_record(content):
    if "relationships" in content:  # a form keeps them in the order of its connectors
        content = {
            **content,
            "relationships": sorted(content["relationships"], key=lambda relationship: relationship["word"]),
        }
    return {path: str(value).strip() for path, value in flatten_leaves(content).items() if value is not None}


@pytest.mark.parametrize("kind", SHAPES)
def test_form_round_trips_to_yaml(run, kind):
    content = SHAPES[kind]["example"] | {"story" if kind == "character" else "byline": "Zoë: Νησί, Остров #1 & <b>"}
    run(kind, "-o", "blank.pdf")
    fill_form("blank.pdf", "filled.pdf", content)
    run(kind, "filled.pdf", "-o", "back.yaml")
    assert normalize_record(yaml.safe_load(Path("back.yaml").read_text(encoding="utf-8"))) == normalize_record(content)


def test_spreadsheet_of_several_records_converts_to_valid_yaml(run):
    Path("two.csv").write_text("title\nFirst\nSecond\n")
    run("expedition", "two.csv", "-o", "two.yaml")
    run("expedition", "two.yaml", "-o", "two.pdf")
    assert [page.split()[0] for page in extract_page_texts("two.pdf")] == ["First", "Second"]


@pytest.mark.parametrize("text", ["{{ 7*7 }}", "{% x %}", "<b>x</b>", "a<b & c", "&amp;", "[a](b)", "# a \\n", "=1+1"])
def test_data_that_looks_like_markup_prints_as_typed(run, text):
    part = {"secret": text, "orchid": text, "adversary": text}
    relationships = [{"from": "truth", "word": text, "to": "curse"}]
    save_yaml("my.yaml", {"title": text, "features": text, "truth": part, "relationships": relationships})
    run("expedition", "my.yaml", "-o", "my.pdf")
    assert extract_page_texts("my.pdf")[0].count(text) == 6


def test_all_errors_are_reported_and_nothing_is_written(printkit, run, tmp_path):
    lines = ["title: A: b", "featurs: c", "picture: lost.png", "truth:", "\tlink: " + "far " * 9]
    lines += ["relationships:", "- {from: truth, to: curse}", "- {from: curse, to: truth}", "title: D"]
    (tmp_path / "my.yaml").write_text("\n".join(lines))
    (tmp_path / "old.pdf").write_text("kept")
    stderr = printkit("expedition", "my.yaml", status=1).stderr
    assert sorted(re.findall(r"my.yaml:(\d)", stderr)) == list("1235589"), stderr
    for arguments in (["expedition", "-o", "old.pdf"], ["expedition", "-o", "new.yaml"], ["check"]):
        with pytest.raises(InputError) as error_info:
            run(*arguments, "my.yaml")
        assert str(error_info.value) == stderr.strip()
    assert sorted(path.name for path in tmp_path.iterdir()) == ["my.yaml", "old.pdf"]
    assert (tmp_path / "old.pdf").read_text() == "kept"


class Box(NamedTuple):
    left: float
    bottom: float
    right: float
    top: float

    @classmethod
    def create_union(cls, boxes):
        lefts, bottoms, rights, tops = zip(*boxes, strict=True)
        return cls(min(lefts), min(bottoms), max(rights), max(tops))

    def contains(self, other, tolerance=0.5):
        return all(abs(a - b) <= tolerance for a, b in zip(Box.create_union([self, other]), self, strict=True))

    def overlaps(self, other, tolerance=0.5):
        across = min(self.right, other.right) - max(self.left, other.left)
        return min(across, min(self.top, other.top) - max(self.bottom, other.bottom)) > tolerance


def is_frame(path_object):
    """A closed outline, large enough to hold a word."""
    box, last = (
        Box(*path_object.get_bounds()),
        raw.FPDFPath_GetPathSegment(path_object, raw.FPDFPath_CountSegments(path_object) - 1),
    )
    return raw.FPDFPathSegment_GetClose(last) and box.right - box.left > 40


def extract_letters_and_frames(page):
    """Each letter of a page with its box, and the frames that are path_object on it."""
    text = page.get_textpage()
    characters = (chr(raw.FPDFText_GetUnicode(text, index)) for index in range(text.count_chars()))
    letters = [(letter, Box(*text.get_charbox(index))) for index, letter in enumerate(characters) if letter.isalpha()]
    paths = page.get_objects([raw.FPDF_PAGEOBJ_PATH], max_depth=1)
    return letters, [Box(*path_object.get_bounds()) for path_object in paths if is_frame(path_object)]


def generate_expedition(random):
    """Any part may be missing, and up to two texts may be as long as the shape allows."""
    fields = SHAPES["expedition"]["fields"]
    typical_word_counts = {
        "title": 4,
        "byline": 3,
        "features": 45,
        "introduction": 60,
        "secret": 20,
        "orchid": 10,
        "adversary": 15,
    }
    max_word_counts = {(key,): fields[key]["words"] for key in ("title", "byline", "features", "introduction")}
    for key in ("secret", "orchid", "adversary", "link"):
        max_word_counts |= {(suit, key): fields["suit"]["fields"][key]["words"] for suit in SUITS}
    max_word_counts |= {
        ("relationships", n, "word"): fields["relationships"]["item"]["fields"]["word"]["words"] for n in range(6)
    }
    rank = fields["obstacles"]["fields"]["position"]["fields"]["rank"]
    max_word_counts |= {
        ("obstacles", position, n): rank["words"]
        for position in ("locals", "weather")
        for n in ("2", "K")
        if random.random() < 0.2
    }
    long = random.sample(sorted(max_word_counts, key=str), random.randint(0, 2))
    relationships = [dict(zip(("from", "to"), random.sample(pair, 2), strict=True)) for pair in combinations(SUITS, 2)]
    expedition, texts = {"relationships": relationships}, {}
    for path, limit in max_word_counts.items():
        if path == ("title",) or random.random() < 0.85:
            count = (
                random.randint(limit // 2, limit)
                if path in long
                else random.randint(1, typical_word_counts.get(path[-1], 1))
            )
            alphabet = random.choice(["abcdefghijklmnopqrstuvwxyzéñ"] * 4 + ["абвгдежзиклмноп"])
            lengths = [random.randint(5, 30 if path in long and random.random() < 0.3 else 7)]
            lengths += [random.randint(1, 9) for _ in range(count - 1)]
            texts[path] = " ".join("".join(random.choices(alphabet, k=length)) for length in lengths)
            group = expedition
            for step in path[:-1]:
                group = group[step] if isinstance(step, int) else group.setdefault(step, {})
            group[path[-1]] = texts[path]
    return expedition, texts


def assert_text_placement(path, text, page, letters, frames):
    expected = text.replace(" ", "")
    start = "".join(letter for letter, _ in letters).lower().find(expected)
    assert start >= 0, f"{path} is not printed in full"
    text_boxes = [box for _, box in letters[start : start + len(expected)]]
    others = [box for _, box in letters[:start] + letters[start + len(expected) :]]
    text_bounds, (width, height) = Box.create_union(text_boxes), page.get_size()
    assert Box(14, 14, width - 14, height - 14).contains(text_bounds), f"{path} is in the margin"
    nearby_boxes = [box for box in others if box.overlaps(text_bounds)]
    assert not any(box.overlaps(other) for box in text_boxes for other in nearby_boxes), f"{path} overprints other text"
    overlapping_frames = [frame for frame in frames if any(map(frame.overlaps, text_boxes))]
    if path[-1] == "link":  # a ribbon is path_object in several pieces
        overlapping_frames = [Box.create_union(overlapping_frames)] if overlapping_frames else []
    assert all(frame.contains(text_bounds) for frame in overlapping_frames), f"{path} crosses a frame"
    assert bool(overlapping_frames) == (path[-1] in ("introduction", "adversary", "link", "word")), (
        f"{path} is in the wrong box"
    )
    if path[0] in SUITS:
        assert text_bounds.right < width / 2 if SUITS.index(path[0]) % 2 == 0 else text_bounds.left > width / 2


def build_and_verify(run, seed):
    """Return whether a random expedition was typeset, after verifying its PDF or its errors."""
    expedition, texts = generate_expedition(Random(seed))
    save_yaml("my.yaml", expedition)
    try:
        run("expedition", "my.yaml", "-o", f"{seed}.pdf", "--paper", ("a4", "letter")[seed % 2])
    except InputError as error_info:
        names = {".".join(str(step + 1 if isinstance(step, int) else step) for step in path) for path in texts}
        assert all(
            diagnostic.location.field in names and diagnostic.location.line for diagnostic in error_info.diagnostics
        ), str(error_info)
        assert not Path(f"{seed}.pdf").exists()
        return False
    with pypdfium2.PdfDocument(f"{seed}.pdf") as document:
        printed = [(page, *extract_letters_and_frames(page)) for page in document]
        for path, text in texts.items():
            assert_text_placement(path, text, *printed[path[0] == "obstacles"])
    return True


def test_text_stays_in_its_box_or_error_names_its_field(run):
    outcomes = [build_and_verify(run, seed) for seed in range(16)]
    assert outcomes.count(True) >= 4 and outcomes.count(False) >= 2


@pytest.mark.parametrize(
    ("scale", "coldest", "hottest", "expected"),
    [
        ("", "41°F", "59 ºF", "41 to 59 °F · 5 to 15 °C"),
        ("F", "41 F", "59℉", "41 to 59 °F · 5 to 15 °C"),
        ("", "5", "15 °C", "41 to 59 °F · 5 to 15 °C"),
        ("Celsius", "5°", "15C", "41 to 59 °F · 5 to 15 °C"),
    ],
)
def test_temperature_is_read_with_its_unit(run, scale, coldest, hottest, expected):
    zones = [{"name": "Pier", "coldest": coldest, "hottest": hottest}, {"name": "Lane"}, {"name": "Hill"}]
    save_yaml("my.yaml", {"title": "Port", "scale": scale, "zones": zones})
    run("setting", "my.yaml", "-o", "my.pdf")
    assert expected in extract_page_texts("my.pdf")[0]


@pytest.mark.parametrize(("scale", "coldest"), [("C", "41"), ("", "5°C")])
def test_conflicting_temperature_units_are_rejected(run, scale, coldest):
    zones = [{"name": "Pier", "coldest": coldest, "hottest": "59°F"}, {"name": "Lane"}, {"name": "Hill"}]
    save_yaml("my.yaml", {"title": "Port", "scale": scale, "zones": zones})
    with pytest.raises(InputError, match="“59°F” is in F, but “scale” is C"):
        run("setting", "my.yaml")


@pytest.mark.parametrize("zone_count_with_height", [0, 1, 3, 4])
def test_every_zone_is_on_the_diagram_and_in_the_key(run, zone_count_with_height):
    names = ["Pier", "Lane", "Grotto", "Beacon"]
    heights = [f"{900 * index} ft" if index < zone_count_with_height else None for index in range(len(names))]
    zones = [{"name": name, "height": height} for name, height in zip(names, heights, strict=True)]
    save_yaml("my.yaml", {"title": "Port", "zones": zones})
    run("setting", "my.yaml", "-o", "my.pdf")
    assert [extract_page_texts("my.pdf")[0].count(name) for name in names] == [2] * len(names)


def test_bundled_expeditions_have_an_obstacle_for_every_seed():
    paths = sorted((BUNDLED_DIRECTORY / "data/orchidelirium/expeditions").glob("*.yaml"))
    obstacles = [flatten_leaves(yaml.safe_load(path.read_text("utf-8"))["obstacles"]) for path in paths]
    assert [len(set(filter(None, texts.values()))) for texts in obstacles] == [72] * 3
