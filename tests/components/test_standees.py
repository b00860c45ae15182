"""Standees, cut out and folded on simulated paper."""

from itertools import combinations
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image, ImageDraw

from printkit import BuildSession, InputError, build_pack, build_standees
from printkit.config.pack import open_pack
from printkit.imposition.planning.packing import PackedPiece, pack_pieces
from tests.support.paper_simulator import simulate_print
from tests.support.pdf_builder import A4, MM, render_page


def save_figure(path, color="blue"):
    """Save an asymmetric triangle with wide transparent borders."""
    path.parent.mkdir(exist_ok=True)
    image = Image.new("RGBA", (300, 300))
    ImageDraw.Draw(image).polygon([(30, 20), (30, 200), (140, 200)], color)
    image.save(path)
    return path


def cut_out_standees(file):
    sheets = zip(simulate_print(file.read_bytes()).split_sheets(), file.imposition.sides, strict=True)
    return [sheet.cut_out(*item.box).rotate(-item.rotation) for sheet, side in sheets for item in side.placements]


def read_labels(file):
    """Return the text on the front tab of each folded standee, having checked that the back reads the same."""
    labels = []
    for standee in cut_out_standees(file):
        folded = standee.fold("top")
        front, back = folded.top, folded.turn_over().top
        assert front.text == back.text and front.is_upright and back.is_upright
        labels.append(folded.cut_out(0, 0, folded.width, min(folded.width / 2, 72)).top.text)
    return sorted(labels)


def render_halves(file):
    """Return the pixels of the front half, and of the back half as seen through the front when folded."""
    (side,) = file.imposition.sides
    left, bottom, right, top = (round(2 * edge) for edge in side.placements[0].box)
    pixels = render_page(file.content, 0, 2)[::-1][bottom:top, left:right]
    half_height = len(pixels) // 2
    return pixels[:half_height], pixels[::-1][:half_height]


def test_back_is_mirrored_to_coincide_with_the_front(tmp_path):
    (file,) = build_standees(save_figure(tmp_path / "wolf.png")).files
    front, back = ((half[..., 2] - half[..., 0]) > 200 for half in render_halves(file))
    assert front.sum() > 10_000 and (front != back).sum() < 0.06 * front.sum()
    assert (front != back[:, ::-1]).sum() > 0.5 * front.sum()
    rows, columns = front.nonzero()
    assert rows.min() == pytest.approx(72, abs=3), "the figure stands on its tab"
    assert np.ptp(columns) > 120, "the transparent border is cropped"


def test_own_back_image_is_not_mirrored(tmp_path):
    save_figure(tmp_path / "knight-front.png")
    save_figure(tmp_path / "knight-back.png", "red")
    front, back = (half[..., 2] - half[..., 0] for half in render_halves(build_standees(tmp_path).files[0]))
    assert ((front > 200) != (back[:, ::-1] < -200)).sum() < 0.06 * (front > 200).sum()


def test_file_names_give_names_sizes_and_quantities(printkit, tmp_path):
    for name in ("cave_bear", "goblin x3", "ogre (large)[2]", "rat-tiny"):
        save_figure(tmp_path / "monsters" / f"{name}.png")
    assert "7 standees: 4 medium, 2 large, 1 tiny." in printkit("standees", "monsters").stdout
    assert (tmp_path / "output" / "monsters-standees.pdf").is_file()
    (file,) = build_standees(tmp_path / "monsters").files
    assert read_labels(file) == ["Cavebear", "Goblin1", "Goblin2", "Goblin3", "Ogre1", "Ogre2", "Rat"]
    assert sorted(round(standee.width) for standee in cut_out_standees(file)) == [36, 72, 72, 72, 72, 144, 144]


def test_progress_counts_standees_and_not_their_panels(tmp_path):
    save_figure(tmp_path / "goblin[3].png")
    events = []
    build_standees(tmp_path, session=BuildSession(on_progress=lambda *event: events.append(event)))
    start = events.index(("Standees", 1, 3))
    assert events[start : start + 3] == [("Standees", count, 3) for count in (1, 2, 3)]


def test_spreadsheet_rows_become_standees(tmp_path):
    save_figure(tmp_path / "art" / "goblin.png")
    save_figure(tmp_path / "big.png")
    rows = "Name;Art;Size;Qty;HP\nGoblin;;S;2;7\nTroll;big.png;30x45mm;;84\nGoblin;big.png;;1;7\nGhost;;;0;9\n"
    (tmp_path / "fight.csv").write_text(rows)
    result = build_standees(tmp_path / "fight.csv")
    assert read_labels(result.files[0]) == ["Goblin1", "Goblin2", "Goblin3", "Troll"]
    assert [diagnostic.code for diagnostic in result.diagnostics] == ["unused-column"]
    assert read_labels(build_standees(tmp_path / "fight.csv", no_numbers=True).files[0]) == ["Goblin"] * 3 + ["Troll"]


def test_long_name_is_shortened_with_a_warning(tmp_path):
    result = build_standees(save_figure(tmp_path / f"{'a very long file name ' * 6}.png"), size="tiny")
    (label,) = read_labels(result.files[0])
    assert label.startswith("Avery") and label.endswith("…")
    assert [diagnostic.code for diagnostic in result.diagnostics] == ["text-overflow"]


@pytest.mark.parametrize("paper", ["a4", "letter"])
@pytest.mark.parametrize(("size", "copies"), [("medium", 17), ("large", 3), ("gargantuan", 1)])
def test_copies_fit_on_one_sheet(tmp_path, paper, size, copies):
    (file,) = build_standees(save_figure(tmp_path / "orc.png"), size=size, copies=copies, paper=paper).files
    assert [len(side.placements) for side in file.imposition.sides] == [copies]
    assert file.content.count(b"/SMask") == 1, "the image is stored once"


@given(
    st.lists(st.tuples(st.integers(30, 550), st.integers(30, 800)), min_size=1, max_size=30), st.sampled_from([0, 9])
)
def test_packed_pieces_are_printable_and_do_not_overlap(sizes, gap):
    sides = pack_pieces([PackedPiece(index, size, ()) for index, size in enumerate(sizes)], A4, gap)
    assert sorted(item.page_index for side in sides for item in side.placements) == list(range(len(sizes)))
    for side in sides:
        for item in side.placements:
            assert sorted(item.box.size) == pytest.approx(sorted(sizes[item.page_index]))
            left, bottom, right, top = item.box
            assert min(left, bottom, side.size[0] - right, side.size[1] - top) >= 6.34 * MM
        for first, second in combinations((item.box for item in side.placements), 2):
            x_distance = max(first.left - second.right, second.left - first.right)
            assert max(x_distance, first.bottom - second.top, second.bottom - first.top) >= gap - 0.02


@pytest.mark.parametrize(
    ("rows", "code", "line"),
    [
        ("Name,Size\nOrc,big\n", "invalid-value", 2),
        ("Name,Qty\nOrc,1\nOrc,two\n", "invalid-value", 3),
        ("Name,Qty\nElf,1\n", "missing-file", 2),
        ("Name,Size\nOrc,300x400mm\n", "does-not-fit", 2),
        ("Name,Qty\nOrc,1500\nOrc,1500\n", "limit-exceeded", 0),
    ],
)
def test_invalid_row_is_reported(tmp_path, rows, code, line):
    save_figure(tmp_path / "orc.png")
    (tmp_path / "fight.csv").write_text(rows)
    with pytest.raises(InputError) as error:
        build_standees(tmp_path / "fight.csv")
    assert [(diagnostic.code, diagnostic.location.line) for diagnostic in error.value.diagnostics] == [(code, line)]


def test_pack_lists_a_directory_of_standees(tmp_path):
    save_figure(tmp_path / "figures" / "orc.png")
    (tmp_path / "pack.yaml").write_text("standees:\n  orcs: {from: figures, copies: 2}\n")
    (file,) = build_pack(tmp_path).files
    assert (file.name, read_labels(file)) == ("orcs", ["Orc1", "Orc2"])


def test_pack_cannot_read_a_directory_outside_itself(tmp_path):
    save_figure(tmp_path / "private" / "orc.png")
    (tmp_path / "pack").mkdir()
    (tmp_path / "pack" / "pack.yaml").write_text("standees:\n  orcs: {from: ../private}\n")
    with pytest.raises(InputError) as error:
        build_pack(tmp_path / "pack")
    assert [diagnostic.code for diagnostic in error.value.diagnostics] == ["path-outside-root"]


def test_cinder_wake_has_a_standee_for_every_figure():
    pack = open_pack(Path("cinder-wake"))
    (file,) = build_standees(pack.directory.root / pack.standees["standees"].values["from"], paper="letter").files
    assert len(file.imposition.sides) == 1
    assert len(read_labels(file)) == sum(int(unit["figures"]) for unit in pack.data["units"])
