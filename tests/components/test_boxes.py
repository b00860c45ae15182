"""Boxes and dividers, read back from the printed lines."""

from itertools import combinations

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image

from printkit import InputError, build_box, build_pack, save_printer_profile
from tests.support.net_folding import can_enclose, fold_pieces, read_lines, trace_panels
from tests.support.paper_simulator import simulate_print
from tests.support.pdf_builder import MM, render_page

CARD_SIZES = {"poker": (63.5, 88.9), "tarot": (69.85, 120.65), "mini": (44.45, 63.5), "80x60mm": (80, 60)}


def assert_box_closes(result):
    pieces = fold_pieces(result.files[0].content)
    if result.lid_size is None:
        assert len(pieces) in (1, 2) and can_enclose(pieces, result.inner_size)
        return
    groups = [set(group) for count in (1, 2) for group in combinations(range(len(pieces)), count)]
    assert any(
        can_enclose([pieces[index] for index in group], result.inner_size, is_open=True)
        and can_enclose(
            [piece for index, piece in enumerate(pieces) if index not in group], result.lid_size, is_open=True
        )
        for group in groups
    )
    assert all(
        1 * MM < lid - base < 2 * MM for lid, base in zip(result.lid_size[:2], result.inner_size[:2], strict=True)
    )


def assert_lines_are_printable(pdf):
    for lines, sheet in zip(read_lines(pdf), simulate_print(pdf).split_sheets(), strict=True):
        xs, ys = np.array(list(lines)).reshape(-1, 2).T
        assert min(xs.min(), ys.min(), sheet.width - xs.max(), sheet.height - ys.max()) >= 6.34 * MM


@pytest.mark.parametrize("box_type", ["tuck", "two-piece"])
@settings(max_examples=12)
@given(st.integers(1, 90), st.sampled_from(list(CARD_SIZES)), st.booleans(), st.sampled_from(["a4", "letter"]))
def test_folded_net_closes_around_its_deck(box_type, card_count, size, sleeves, paper):
    result = build_box(box_type=box_type, cards=card_count, size=size, thickness="0.3mm", sleeves=sleeves, paper=paper)
    deck = np.array([*CARD_SIZES[size], card_count * 0.3]) + ([3, 3.5, card_count * 0.3] if sleeves else 0)
    clearances = np.sort(result.inner_size) / MM - np.sort(deck)
    assert clearances.min() >= 1 and clearances.max() <= 5
    assert_box_closes(result)
    assert_lines_are_printable(result.files[0].content)


@pytest.mark.parametrize(
    ("box_type", "inner", "piece_count"),
    [("tuck", "120x150x30", 2), ("two-piece", "240x160x30", 4), ("two-piece", "16x24x3cm", 4)],
)
def test_oversized_net_is_split_in_two(box_type, inner, piece_count):
    result = build_box(box_type=box_type, inner=inner, paper="a4")
    pieces = fold_pieces(result.files[0].content)
    assert len(pieces) == piece_count and any("split in two" in note for note in result.files[0].notes)
    assert_box_closes(result)
    assert_lines_are_printable(result.files[0].content)


def test_tall_pile_stands_on_its_edge_in_a_two_piece_box():
    result = build_box(box_type="two-piece", cards=200, sleeves=True, paper="a4")
    assert np.array(result.inner_size) / MM == pytest.approx([125.5, 93.9, 68])
    assert_box_closes(result)


def test_smallest_box_has_its_title():
    assert "Dice" in simulate_print(build_box(inner="10x10x5", title="Dice", colour="blue").files[0].content).top.text


def test_halves_of_a_split_tray_overlap_for_gluing():
    pieces = fold_pieces(build_box(box_type="two-piece", inner="240x160x30", paper="a4").files[0].content)
    floor_areas = sorted(np.prod(np.ptp(floor, axis=0)[:2]) / MM**2 for floor, *_ in pieces)
    assert (floor_areas[0] + floor_areas[1] - 240 * 160) / 160 == pytest.approx(12, abs=0.1)


def test_folding_oracle_detects_a_missing_panel_and_a_wrong_size():
    result = build_box(cards=52)
    (piece,) = fold_pieces(result.files[0].content)
    width, height, depth = result.inner_size
    assert not can_enclose([piece[1:]], result.inner_size)
    assert not can_enclose([piece], (width, height, depth + 1)) and not can_enclose([piece], (width - 1, height, depth))


def test_command_writes_titled_box_and_guide(printkit, tmp_path):
    Image.new("RGB", (60, 60), "blue").save(tmp_path / "art.png")
    stdout = printkit("box", "--cards", "52", "--title", "Żuraw", "--art", "art.png").stdout
    assert "65.0 × 90.4 × 18.1 mm, for 52 cards" in stdout and "1 sheet of A4" in stdout
    assert simulate_print(tmp_path / "output" / "box.pdf").top.text == "Żuraw" * 6
    pixels = render_page(tmp_path / "output" / "box.pdf")
    assert ((pixels[..., 2] > 200) & (pixels[..., 0] < 50)).sum() > 20_000
    assert "Halffolded" in simulate_print(tmp_path / "output" / "box-guide.pdf").top.text


def test_title_too_long_for_a_side_stays_on_the_front():
    title = "The Extraordinarily Long Chronicle of the Nine Drowned Kingdoms and Their Heirs"
    result = build_box(cards=12, title=title)
    assert simulate_print(result.files[0].content).top.text == title.replace(" ", "") * 4, "not on the lid or bottom"
    assert [diagnostic.code for diagnostic in result.diagnostics] == ["text-overflow"]


def test_printer_scale_is_compensated():
    save_printer_profile(paper="a4", line="97")
    result = build_box(inner="60x90x20mm")
    assert can_enclose(fold_pieces(result.files[0].content), np.array([60, 90, 20]) * MM / 0.97)


def test_dividers_have_staggered_labelled_tabs():
    (file,) = build_box(labels=["A", "B", "C"], size="bridge").files
    (side,), sheet = file.imposition.sides, simulate_print(file.content)
    tab_positions = []
    for placement, label in zip(side.placements, "ABC", strict=True):
        divider = sheet.cut_out(*placement.box).rotate(-placement.rotation)
        assert (divider.width, divider.height) == pytest.approx((57.15 * MM, 98.9 * MM), abs=0.1)
        tab = divider.cut_out(0, 88.9 * MM, divider.width, divider.height).top
        assert tab.text == label
        tab_positions.append(tab.text_center[0] / divider.width)
    assert tab_positions == pytest.approx([0.25, 0.5, 0.75], abs=0.02)


def test_tuck_net_has_thirteen_panels():
    (lines,) = read_lines(build_box(cards=52).files[0].content)
    assert len(trace_panels(lines)) == 13 and sum(lines.values()) == 12


@pytest.mark.parametrize(
    ("options", "code"),
    [
        ({}, "option-conflict"),
        ({"cards": 52, "colour": "bleu"}, "invalid-value"),
        ({"cards": 0}, "invalid-value"),
        ({"cards": 52, "inner": "60x90x20"}, "option-conflict"),
        ({"inner": "60x90"}, "invalid-value"),
        ({"inner": "2.5x3.5x1"}, "invalid-value"),
        ({"cards": 52, "thickness": "0"}, "invalid-value"),
        ({"cards": 52, "box_type": "tuk"}, "invalid-value"),
        ({"cards": 52, "art": "missing.png"}, "missing-file"),
        ({"cards": 52, "edition": "press"}, "option-conflict"),
        ({"box_type": "dividers"}, "invalid-value"),
        ({"inner": "200x250x40"}, "does-not-fit"),
    ],
)
def test_invalid_options_are_rejected(options, code):
    with pytest.raises(InputError) as error:
        build_box(**options)
    assert {diagnostic.code for diagnostic in error.value.diagnostics} == {code}


def write_pack(directory, boxes):
    (directory / "cards.csv").write_text("Name,Qty\nOwl,30\nFox,10\n")
    (directory / "pack.yaml").write_text(f"decks:\n  beasts: {{from: cards.csv, size: mini}}\nboxes:\n  {boxes}\n")
    return directory


@pytest.mark.parametrize(("edition", "zoom"), [("home", 1), ("large-print", 2)])
def test_pack_box_is_sized_for_its_deck(tmp_path, edition, zoom):
    files = build_pack(write_pack(tmp_path, "case: {deck: beasts, title: Beasts}"), edition=edition).files
    assert [file.name for file in files] == ["beasts", "case", "case-guide"]
    size = np.array([44.45 * zoom, 63.5 * zoom, 40 * 0.32]) + 1.5
    assert can_enclose(fold_pieces(files[1].content), size * MM)


@pytest.mark.parametrize(
    ("entry", "code"),
    [
        ("case: {deck: beast}", "unknown-name"),
        ("case: {title: Beasts}", "missing-key"),
        ("case: {deck: beasts, art: ../secret.png}", "path-outside-root"),
        ("../case: {deck: beasts}", "invalid-value"),
    ],
)
def test_invalid_manifest_entry_is_reported_at_its_line(tmp_path, entry, code):
    with pytest.raises(InputError) as error:
        build_pack(write_pack(tmp_path, entry))
    assert [(diagnostic.code, diagnostic.location.line) for diagnostic in error.value.diagnostics] == [(code, 4)]
