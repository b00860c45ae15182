"""Calibration, from the test sheet to a corrected imposition, on a simulated printer with scale and offset errors."""

import numpy as np
import pytest

from printkit.imposition.imposer import impose_to_bytes
from printkit.imposition.options import FoldOptions
from printkit.imposition.printer_profile import PrinterProfile, get_profile_path, save_profile
from tests.support.paper_simulator import simulate_print
from tests.support.pdf_builder import A4, A5, LETTER, MM, create_numbered_pdf, render_page


def test_calibration_sheet_shows_flip_edge_and_offset(printkit, tmp_path):
    printkit("calibrate", "-o", "test.pdf")
    assert (
        "printkitcalibrate--papera4--fliplong--line100--right0--up0" in simulate_print(tmp_path / "test.pdf").top.text
    )
    for flip in ("long", "short"):
        back = simulate_print(tmp_path / "test.pdf", flip).turn_over().top
        assert "".join(item.character for item in back.characters if item.y > A4[1] / 2 and item.rotation == 0) == flip
    # On an ideal printer the back's two lines cross the rulers' zeros, at the middle of the sheet.
    zeros = [item for item in simulate_print(tmp_path / "test.pdf").top.characters if item.character == "0"]
    assert min(abs(item.x - A4[0] / 2) for item in zeros) < 0.2
    ink = render_page(tmp_path / "test.pdf", 1, 2)[..., 0] < 200
    assert (ink.sum(axis=0).argmax() / 2, ink.sum(axis=1).argmax() / 2) == pytest.approx(np.array(A4) / 2, abs=1)


@pytest.mark.parametrize("flip", ["long", "short"])
@pytest.mark.parametrize("fold", ["saddle", "quarto"])
def test_profile_compensates_scale_and_offset(flip, fold):
    ideal_pile = simulate_print(impose_to_bytes(create_numbered_pdf(8), FoldOptions(fold=fold, flip=flip))[0], flip)
    save_profile(PrinterProfile(A4, flip, 0.96, 3, -1.5))
    pdf, result = impose_to_bytes(create_numbered_pdf(8), FoldOptions(fold=fold))
    # The rulers shrank with the rest of the sheet.
    actual_pile = simulate_print(pdf, flip, scale=0.96, back_offset=(0.96 * 3 * MM, 0.96 * -1.5 * MM))
    if ideal_pile.width > ideal_pile.height:
        actual_pile = actual_pile.rotate(-90)
    for actual_face, expected_face in zip(actual_pile.read_pages(), ideal_pile.read_pages(), strict=True):
        for actual, expected in zip(sorted(actual_face.characters), sorted(expected_face.characters), strict=True):
            assert actual[0] == expected[0] and actual[1:] == pytest.approx(expected[1:], abs=0.1)
    assert any("printer profile" in note for note in result.notes)


def test_offset_applies_only_to_calibrated_paper():
    uncorrected, _ = impose_to_bytes(create_numbered_pdf(4), FoldOptions(paper=LETTER))
    save_profile(PrinterProfile(A4, right=3))
    pdf, result = impose_to_bytes(create_numbered_pdf(4), FoldOptions(paper=LETTER))
    assert pdf == uncorrected and "Backs are not shifted: their offset was measured on A4." in result.notes


def test_readings_are_saved_applied_and_deleted(printkit, tmp_path):
    (tmp_path / "in.pdf").write_bytes(create_numbered_pdf(4, A5))
    printkit("calibrate", "--paper", "Letter", "--flip", "LONG", "--line", "9,8cm")
    printkit("calibrate", "--right", "-1.5")
    stdout = printkit("impose", "in.pdf").stdout
    assert "(Letter, long-edge flip, prints at 98.0%, backs land -1.5 mm right and 0 mm up)" in stdout
    assert "1 sheet of Letter" in stdout and "flipping on the long edge" in stdout
    assert "profile" not in printkit("impose", "in.pdf", "--no-profile").stdout
    assert "cannot come from" in printkit("calibrate", "--line", "4", status=1).stderr
    get_profile_path().write_text("{")
    assert "Delete this file" in printkit("impose", "in.pdf", status=1).stderr
    printkit("calibrate", "--forget")
    assert not get_profile_path().exists()
