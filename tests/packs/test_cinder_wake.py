import re

import numpy as np
import pypdfium2 as pdfium
import pytest

from printkit.api.pack_outputs import create_pack_outputs
from printkit.config.editions import EDITIONS
from printkit.config.pack import open_pack
from printkit.pipeline.options import parse_build_options
from printkit.runtime.files import BUNDLED_DIRECTORY
from tests.support.figures import extract_text, find_run_centers, render_grayscale

PACK = BUNDLED_DIRECTORY / "data" / "cinder-wake"
FORCES = ("The Widows of Skerry", "The Revenue", "The Underwriters", "The Mudlarks", "The Stoker")


def build_kit(paper, edition="home"):
    return {
        pdf.name: pdfium.PdfDocument(pdf.content)
        for pdf in create_pack_outputs(open_pack(PACK), parse_build_options(paper=paper, edition=edition)).files
    }


@pytest.mark.parametrize("paper", ["a4", "letter"])
def test_the_whole_game_prints_on_nine_sheets(printkit, tmp_path, paper):
    result = printkit("build", PACK, "-o", "out", "--paper", paper)
    assert "warning" not in result.stderr
    pdfs = {path.stem: pdfium.PdfDocument(path) for path in (tmp_path / "out").iterdir()}
    sides = {"booklet-print": 6, "deck-plan-print": 4, "unit-cards": 1, "tokens": 1}
    assert {name: len(pdfs[name]) for name in sides} == sides
    assert len(pdfs["booklet"]) == 12
    for page in pdfs["booklet"]:
        lowest = np.flatnonzero((render_grayscale(page, 0.5)[:-20] < 200).any(1))[-1] * 2  # above the folio
        assert lowest > 0.8 * page.get_height()
    for unit in open_pack(PACK).data["units"]:
        assert unit["name"] in extract_text(pdfs["unit-cards"])
        assert extract_text(pdfs["tokens"]).split().count(unit["name"].split()[-1]) == int(unit["figures"])


def test_the_tiled_deck_has_one_inch_squares():
    sheets = build_kit("letter", "ink-saver")["deck-plan-print"]
    ink = render_grayscale(sheets[1], 4) < 160
    top = np.flatnonzero(ink.mean(1) > 0.5)[0]  # the hull's side
    lines = (
        find_run_centers(ink[top + 60 * 4 : top + 120 * 4].mean(0) > 0.95) / 4
    )  # through the first two rows of squares
    assert np.diff(lines[-7:]) == pytest.approx([72] * 6, abs=0.4)  # the cutting line comes before these
    assert set(re.findall(r"\b([A-Z])5\b", extract_text(sheets))) == set("ABCDEFGHIJKLMNOPQRSTUVWXYZ")


@pytest.mark.parametrize("edition", EDITIONS)
def test_every_edition_has_the_whole_scenario(edition):
    pdfs = build_kit("a4", edition)
    text = " ".join(extract_text(pdf) for name, pdf in pdfs.items() if name in ("booklet", "booklet-cover"))
    for expected in ("A vessel found afloat", "Deployment", "Victory", "d3 + turn", "2–3 Dragged clear", *FORCES):
        assert expected in text
    assert pdfs["deck-plan"][0].get_width() > 26 * 72
    assert ("deck-plan-print" in pdfs) == (edition not in ("screen", "press"))


@pytest.mark.parametrize(("turn", "probability"), [(5, 0), (6, 1 / 3), (7, 2 / 3), (8, 1)])
def test_sinking_probability_rises_from_turn_six_to_eight(printkit, turn, probability):
    rolls = printkit("roll", PACK, "event", "-n", 900, "--seed", 1, "--set", f"turn={turn}").stdout
    assert rolls.count("She is going") / 900 == pytest.approx(probability, abs=0.05 * (0 < probability < 1))
