"""No option is silently ignored, and instructions mention only flags that the command has."""

import re

import pytest
from pypdf import PdfReader


def write_inputs(directory, entry="{}"):
    for name, text in {
        "deck.csv": "Name,Qty,Text\nFog,2,Thick.\n",
        "rules.md": "Words.",
        "pack.yaml": f"documents:\n  sheet: {entry}",
        "sheet.yaml": "page-size: half\ndocument: [{page: [Words]}]",
        "shapes.yaml": "note: {fields: {words: {}}}",
    }.items():
        (directory / name).write_text(text, "utf-8")


@pytest.mark.parametrize(
    ("command", "status"),
    [
        ("mat --dpi 300", 2),
        ("cards deck.csv --dpi 72", 2),
        ("roll deck.csv --paper letter", 2),
        ("character --deal 2 -o party.yaml --fold saddle", 2),
        ("roll deck.csv --print --seed 3", 2),
        ("calibrate --show --forget", 2),
        ("calibrate --flip long -o sheet.pdf", 2),
        ("booklet rules.md --edition press --fold saddle --spine 3mm", 1),
        ("build . --edition press --spine 3mm", 1),
        ("build . --numbered 3", 1),
        ("check rules.md --as character", 1),
        ("check rules.md --password secret", 1),
    ],
)
def test_option_without_effect_is_rejected(printkit, tmp_path, command, status):
    write_inputs(tmp_path)
    error = printkit(*command.split(), status=status).stderr.splitlines()[-1]
    assert any(word in error for word in command.split() if word.startswith("-"))
    assert not (tmp_path / "output").exists()


@pytest.mark.parametrize("command", ["character --fold zine", "cards deck.csv", "build ."])
def test_instructions_mention_only_the_commands_flags(printkit, tmp_path, command):
    write_inputs(tmp_path)
    printkit("calibrate", "--flip", "long")
    output = printkit(*command.split()).stdout
    assert "printkit " in output
    mentioned_flags = re.findall(r"--[a-z-]+", re.sub(r"printkit [^.]*", "", output))
    help_text = printkit(command.split()[0], "--help").stdout
    assert [option for option in mentioned_flags if option not in help_text] == []


def test_small_paper_error_names_paper_instead_of_bundled_pack(printkit):
    (line,) = printkit("mat", "--paper", "a5", status=1).stderr.splitlines()
    assert "does not fit on A5 paper" in line


@pytest.mark.parametrize("entry", ["{fold: wrong}", "{shape: note, samples: wrong}"])
def test_invalid_manifest_value_reports_its_line(printkit, tmp_path, entry):
    write_inputs(tmp_path, entry)
    assert re.match("error: pack.yaml:2: .*“wrong”", printkit("build", ".", status=1).stderr)


def test_check_accepts_cards_and_tables(printkit, tmp_path):
    write_inputs(tmp_path)
    assert "read as cards" in printkit("check", "deck.csv").stdout
    assert printkit("check", "deck.csv", "--as", "Cards").stdout == "No errors.\n"
    (tmp_path / "mood.yaml").write_text("mood: {die: d6, entries: {1-2: glad, 4-6: sad}}", "utf-8")
    assert "mood.yaml:1" in printkit("check", "mood.yaml", "--as", "tables", status=1).stderr


def test_overflow_in_bundled_pack_names_theme_option(printkit):
    (line,) = printkit("build", "thornwold", "--theme", "zine", status=1).stderr.splitlines()
    assert "do not fit with --theme zine" in line


def test_theme_override_preserves_pack_parts(printkit, tmp_path):
    printkit("booklet", "cinder-wake", "--theme", "victorian", "--edition", "large-print", "-o", "book.pdf")
    assert "The Widows of Skerry" in " ".join(page.extract_text() for page in PdfReader(tmp_path / "book.pdf").pages)


@pytest.mark.parametrize("game", ["thornwold", "cinder-wake"])
@pytest.mark.parametrize("choice", ["--edition large-print", "--shop drivethrurpg --paper letter"])
def test_other_packs_build_in_most_constrained_editions(printkit, game, choice):
    output = printkit("build", game, *choice.split()).stdout
    assert "-cards.pdf" in output
    assert "warning" not in output


def test_missing_glyph_in_rolled_result_reports_table_file(printkit, tmp_path):
    (tmp_path / "beasts.yaml").write_text("beast: [A \U000f0000]", "utf-8")
    assert "beasts.yaml: result 1: No font" in printkit("roll", "beasts.yaml", "-o", "out.pdf", status=1).stderr


def test_split_spreads_rejects_single_pages(printkit, tmp_path):
    write_inputs(tmp_path)
    printkit("booklet", "rules.md")
    assert "single portrait pages" in printkit("impose", "output/rules.pdf", "--split-spreads", status=1).stderr
