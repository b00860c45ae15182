"""Files and seeds from format 1 give the same results. Commit 9277b65 made everything in fixtures/format-1."""

from pathlib import Path

import pytest
import yaml
from pypdf import PdfReader

FIXTURES = Path(__file__).parent / "fixtures" / "format-1"


@pytest.mark.parametrize(
    ("arguments", "expected_name"),
    [([FIXTURES / "filled-character.pdf"], "character.yaml"), (["--deal", 3, "--seed", 11], "party.yaml")],
)
def test_filled_form_and_seeded_deal_give_same_records(printkit, tmp_path, arguments, expected_name):
    printkit("character", *arguments, "-o", "out.yaml")
    actual, expected = (path.read_bytes() for path in (tmp_path / "out.yaml", FIXTURES / expected_name))
    assert list(yaml.safe_load_all(actual)) == list(yaml.safe_load_all(expected))


def test_seeded_rolls_are_unchanged(printkit):
    rolls = printkit("roll", "data/thornwold", "encounter", "-n", 12, "--seed", 7, "--set", "night=yes").stdout
    assert rolls == (FIXTURES / "thornwold-rolls.txt").read_text("utf-8")


def test_pack_builds_with_printer_profile(printkit, tmp_path, monkeypatch):
    monkeypatch.setenv("PRINTKIT_CONFIG", str(FIXTURES))
    output = printkit("build", FIXTURES / "pack").stdout
    assert "Letter, long-edge flip, prints at 99.0%, backs land 1 mm right and -2 mm up" in output
    names = sorted(path.stem for path in (tmp_path / "output").iterdir())
    assert names == ["booklet", "booklet-print", "booklet-spreads", "character-sheet"]
    assert "keep watch until dawn" in " ".join(
        page.extract_text() for page in PdfReader(tmp_path / "output/booklet.pdf").pages
    )
