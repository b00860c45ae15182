"""`printkit roll`, on the manual's own example."""

import re
import shlex
from pathlib import Path

import pypdfium2
import pytest

MANUAL = (Path(__file__).parents[2] / "docs" / "random-tables.md").read_text(encoding="utf-8")
TRANSCRIPT = re.search(r"```console\n(.*?)```", MANUAL, re.DOTALL)[1]


@pytest.fixture(autouse=True)
def write_example_tables(tmp_path):
    (tmp_path / "road.yaml").write_text(re.search(r"```yaml\n(.*?)```", MANUAL, re.DOTALL)[1], encoding="utf-8")


@pytest.mark.parametrize("example", TRANSCRIPT.split("$ printkit ")[1:], ids=lambda example: example.partition("\n")[0])
def test_documented_output_matches(printkit, example):
    command, _, output = example.partition("\n")
    assert printkit(*shlex.split(command)).stdout == output


def test_reported_seed_reproduces_results(printkit):
    first = printkit("roll", "road.yaml", "ENCOUNTER", "-n", 20)
    seed = re.search(r"--seed (\d+)", first.stderr)[1]
    assert printkit("roll", "road.yaml", "-n", 20, "--seed", seed).stdout == first.stdout


def test_invalid_setting_is_rejected(printkit):
    assert "Did you mean “downs”?" in printkit("roll", "road.yaml", "--set", "region=dwons", status=1).stderr
    assert "NAME=CHOICE" in printkit("roll", "road.yaml", "--set", "night", status=2).stderr


def test_control_characters_are_removed_from_output(printkit, tmp_path):
    (tmp_path / "odd.json").write_text('{"t": ["a\\u001b]0;title\\u0007b"]}')
    result = printkit("roll", "odd.json")
    assert "title" in result.stdout
    assert not {"\x1b", "\x07"} & set(result.stdout + result.stderr)


def test_pdf_contains_results_and_seed(printkit, tmp_path):
    arguments = ("roll", "road.yaml", "-n", 21, "--seed", 48151, "--set", "night=true")
    results = [line.partition(". ")[2].replace("*", "") for line in printkit(*arguments).stdout.splitlines()]
    printkit(*arguments, "-o", "tonight.pdf")
    (page,) = pypdfium2.PdfDocument(tmp_path / "tonight.pdf")
    text = " ".join(page.get_textpage().get_text_range().split())
    assert re.search(".*".join(map(re.escape, results)), text)
    assert "48151" in text
    assert "*" not in text
