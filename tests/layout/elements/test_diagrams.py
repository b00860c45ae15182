import numpy as np
import pytest
import segno
from pypdfium2 import raw

from printkit.config.editions import EDITIONS
from printkit.core.units import MM
from tests.support.figures import (
    FIRST_LINE,
    build_elements,
    extract_text,
    find_run_centers,
    find_text_center,
    get_build_error,
    render_grayscale,
)

CHART = "- {chart: [Talks, Robs, Hides, Begs], x-labels: [Fed, Hungry], y-labels: [Bold, Timid]}"
PHASES = "- {phases: {Move: Walk about., Act: Do a thing., Rally: Calm down.}, again: Repeat}"


def read_qr(page, modules):
    """Return the sampled modules of the QR code on `page`, and the module size in points."""
    ink = render_grayscale(page, 4) < 128
    ys, xs = (np.flatnonzero(ink.any(axis)) for axis in (1, 0))
    step = (xs[-1] + 1 - xs[0]) / modules
    centres = ((np.arange(modules) + 0.5) * step).astype(int)
    return ink[np.ix_(ys[0] + centres, xs[0] + centres)], step / 4


@pytest.mark.parametrize(
    ("edition", "width", "address"),
    [
        *((edition, 22, "https://example.org/Rules?page=4") for edition in EDITIONS),
        ("ink-saver", 150, "https://example.org/Large"),
        ("home", 30, "Café ♥ *not* emphasis"),
    ],
)
def test_rendered_qr_code_matches_segno_matrix(tmp_path, edition, width, address):
    expected = np.array(segno.make_qr(address, error="m", encoding=None if address.isascii() else "utf-8").matrix)
    actual, module = read_qr(
        build_elements(tmp_path, f'- {{qr: "{address}", width: {width}mm}}', edition)[0], len(expected)
    )
    assert np.array_equal(actual, expected)
    assert module * (len(expected) + 8) == pytest.approx(width * MM, rel=0.02)


def test_qr_code_keeps_quiet_zone_on_dark_background(tmp_path):
    pixels = render_grayscale(
        build_elements(tmp_path, "- {fill: ink, padding: 5mm, width: 40mm, column: [{qr: HELLO, width: 29mm}]}")[0], 4
    )
    inside = pixels[round(17.2 * MM * 4) : round(45.8 * MM * 4), round(17.2 * MM * 4) : round(45.8 * MM * 4)]
    ys, xs = (np.flatnonzero((inside < 128).any(axis)) / 4 / MM + 0.2 for axis in (1, 0))
    assert [xs[0], xs[-1], ys[0], ys[-1]] == pytest.approx([4, 25, 4, 25], abs=0.2)


@pytest.mark.parametrize(("address", "links"), [("https://example.org", 1), ("WIFI:S:table;;", 0), ("", 0)])
def test_only_web_address_creates_link(tmp_path, address, links):
    page = build_elements(tmp_path, f'- Scan this\n- qr: "{address}"')[0]
    assert raw.FPDFPage_GetAnnotCount(page) == links


def test_stat_block_is_not_split_across_columns_or_pages(tmp_path):
    layout = """
    - repeat: range(14)
      stat-block: "Head{{ item }}"
      profile: {Sergeant: {Move: 5, Fight: 3+}, Trooper: {move: 4, Nerve: 7}}
      gear: [{Weapon: Pike, Dice: 2}, Rope, Lamp]
      special: "{{ {'Steady': 'Foot' ~ item} }}"
      about: "{{ 'Words and more words. ' * (item % 5 * 3) }}"
    """
    pdf = build_elements(tmp_path, layout, section="columns: 2")
    assert len(pdf) > 1
    for number in range(14):
        (page,) = (page for page in pdf if f"Head{number} " in extract_text([page]))
        (left, top), (right, bottom) = find_text_center(page, f"Head{number}"), find_text_center(page, f"Foot{number}")
        assert 0 < bottom - top < 220
        assert abs(right - left) < 60
    assert "Sergeant 5 3+ – Trooper 4 – 7" in extract_text(pdf)
    assert "Pike 2 Gear: Rope, Lamp Steady. Foot0" in extract_text(pdf)


def test_large_print_profile_is_a_sentence(tmp_path):
    layout = "- {stat-block: Watch, profile: {Sergeant: {Move: 5, Fight: 3+}}}"
    assert extract_text(build_elements(tmp_path, layout, "large-print")) == "Watch Sergeant: Move 5; Fight 3+"


def test_chart_quarters_align_with_axis_labels(tmp_path):
    page = build_elements(tmp_path, CHART)[0]
    for quarter, column, row in [
        ("Talks", "Fed", "Bold"),
        ("Robs", "Hungry", "Bold"),
        ("Hides", "Fed", "Timid"),
        ("Begs", "Hungry", "Timid"),
    ]:
        assert find_text_center(page, quarter) == pytest.approx(
            (find_text_center(page, column)[0], find_text_center(page, row)[1]), abs=2.5
        )


def test_large_print_chart_is_a_list(tmp_path):
    expected = "Bold, Fed: Talks Bold, Hungry: Robs Timid, Fed: Hides Timid, Hungry: Begs"
    assert extract_text(build_elements(tmp_path, CHART, "large-print")) == expected


@pytest.mark.parametrize(("edition", "columns", "axis"), [("home", 1, 0), ("home", 4, 1), ("large-print", 1, 1)])
def test_phase_direction_depends_on_available_width(tmp_path, edition, columns, axis):
    pdf = build_elements(tmp_path, PHASES, edition, f"columns: {columns}")
    steps = np.diff([find_text_center(pdf[0], name) for name in ("Move", "Act", "Rally")], axis=0)
    assert (steps[:, axis] > 25).all()
    assert (abs(steps[:, 1 - axis]) < 3).all()
    assert extract_text(pdf) == "1 Move Walk about. 2 Act Do a thing. 3 Rally Calm down. Repeat"


def test_long_track_wraps_into_equal_rows(tmp_path):
    ink = render_grayscale(build_elements(tmp_path, "- {track: 24, cell: 10mm}")[0], 4) < 128
    lines = find_run_centers(ink.any(1)).astype(int)
    sides = [find_run_centers(ink[y]) for y in lines]
    assert [len(edges) for edges in sides] == [24, 24]
    assert (sides[0][1] - sides[0][0]) / 4 == pytest.approx(10 * MM, abs=0.4)


def test_filled_option_ticks_leading_boxes(tmp_path):
    ink = render_grayscale(build_elements(tmp_path, "- {track: 5, filled: 2, cell: 10mm}")[0], 4) < 128
    top, *_, bottom = np.flatnonzero(ink.any(1))
    ticked = [ink[top + 8 : bottom - 8, int(x) - 40 : int(x) + 40].any() for x in find_run_centers(ink.any(0))]
    assert ticked == [True, True, False, False, False]


def test_track_prints_label_and_captions(tmp_path):
    layout = "- {track: 3, label: Turn, numbered: yes}\n- track: [Dawn, Dusk]"
    assert extract_text(build_elements(tmp_path, layout)) == "Turn 1 2 3 Dawn Dusk"


@pytest.mark.parametrize(
    ("element", "message"),
    [
        ("qr: https://example.org, width: 8mm", "Make it 11 mm wide"),
        (f"qr: {'x' * 1001}", "at most 1,000 bytes"),
        ("chart: [a, b, c], x-labels: [a, b], y-labels: [a, b]", "four quarters, not 3"),
        ("chart: [a, b, c, d], x-labels: [a, b]", "needs two “y-labels”"),
        ("phases: []", "The list of phases is empty."),
        ('phases: "{{ range(21) | list }}"', "the limit is 20"),
        ("phases: [{name: Move, txt: Walk}]", "Did you mean “text”?"),
        ("track: lots", "“lots” is not a number of boxes"),
        ("track: 201", "from 0 to 200"),
        ("track: 2, filled: 3", "the track has 2 boxes"),
        ("stat-block: Troll, profile: [4, 5]", "must be a group of names and values"),
        ("stat-block: Troll, profile: {Move: {a: b}, Fight: 3}", "must be plain text"),
        ('stat-block: Troll, gear: "{{ range(51) | list }}"', "the limit is 50"),
    ],
)
def test_invalid_diagram_is_rejected_with_its_line(tmp_path, element, message):
    error = get_build_error(tmp_path, f"- {{{element}}}")
    assert message in error
    assert f"sheet.yaml:{FIRST_LINE}" in error
