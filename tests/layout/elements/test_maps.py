import math
import re
from itertools import combinations

import numpy as np
import pytest

from printkit.config.editions import EDITIONS
from printkit.layout.elements.maps.patterns import PATTERNS
from printkit.runtime.files import BUNDLED_DIRECTORY
from tests.support.figures import (
    FIRST_LINE,
    build_elements,
    extract_text,
    find_run_centers,
    find_text_center,
    get_build_error,
    render_grayscale,
)

EXAMPLES = re.findall(
    r"```yaml\n(- .*?)```", (BUNDLED_DIRECTORY / "docs" / "maps.md").read_text(encoding="utf-8"), re.S
)
SCALE = 4


def find_grid_lines(page):
    """Return the pixels of `page`, and the x and y positions of its grid lines."""
    pixels = render_grayscale(page, SCALE)
    ink = pixels < 200
    xs, ys = (find_run_centers(ink.sum(axis) > 0.9 * ink.sum(axis).max()) for axis in (0, 1))
    return pixels, xs, ys


def test_cell_option_sets_true_cell_size(tmp_path):
    _, xs, ys = find_grid_lines(build_elements(tmp_path, "- {map: {.: A1:F4}, cell: 1in}")[0])
    assert np.diff(xs) / SCALE == pytest.approx([72] * 6, abs=0.3)
    assert np.diff(ys) / SCALE == pytest.approx([72] * 4, abs=0.3)


def test_wide_map_is_fitted_to_column_width(tmp_path):
    page = build_elements(tmp_path, "- map: {.: A1:T3}", section="columns: 2")[0]
    _, xs, ys = find_grid_lines(page)
    assert (len(xs), len(ys)) == (21, 4)
    assert 0.4 < (xs[-1] - xs[0]) / SCALE / page.get_width() < xs[-1] / SCALE / page.get_width() < 0.5


@pytest.mark.parametrize(("cells", "neighbours"), [("hex", "C2 D2 D3 C4 B3 B2"), ("hex-pointed", "B2 C2 D3 C4 B4 B3")])
def test_adjacent_hex_centers_are_one_cell_apart(tmp_path, cells, neighbours):
    names = ["C3", *neighbours.split()]
    places = ", ".join(f"{{at: {name}, label: {name}}}" for name in names)
    doors = ", ".join(f"C3-{name}" for name in names[1:])
    layout = f"- {{map: {{.: A1:E5}}, cells: {cells}, cell: 1in, places: [{places}], doors: [{doors}]}}"
    page = build_elements(tmp_path, layout)[0]
    centre, *others = (find_text_center(page, name) for name in names)
    assert [math.dist(centre, other) for other in others] == pytest.approx([72] * 6, abs=1.5)
    assert min(math.dist(*pair) for pair in combinations(others, 2)) > 70


@pytest.mark.parametrize(
    "ground",
    [
        r'"..~\n ~."',
        r'". . ~\r\n_ ~ .\r\n\r\n"',
        '["..~", "_~."]',
        '{.: "A1:B1, c2", "~": 0301 2.2}',
        '[{At: "A1:C1 C2"}, {at: 301, Terrain: "~"}, {at: b2, terrain: POND}]',
    ],
)
def test_equivalent_ground_notations_render_identically(tmp_path, ground):
    def render_map(source):
        return render_grayscale(
            build_elements(tmp_path, f'- {{map: {source}, legend: {{"~": {{name: Pond, pattern: waves}}}}}}')[0], 1
        )

    assert np.array_equal(render_map(ground), render_map(r'"..~\n_~."'))
    assert not np.array_equal(render_map(ground), render_map(r'"..~\n_.~"'))


@pytest.mark.parametrize("edition", ["home", "ink-saver"])
def test_walls_enclose_terrain_and_open_at_doors(tmp_path, edition):
    layout = """
    - map: [aab., aab.]
      legend: {a: {walls: yes}, b: {walls: yes}}
      features: {crate: A1}
      doors: [B2-C2 open]
      walls: [D1 south]
      cell: 1in
      show: map
    """
    pixels, xs, ys = find_grid_lines(build_elements(tmp_path, layout, edition)[0])

    def has_wall(x, y):
        x, y = int(xs[0] + x * 72 * SCALE), int(ys[0] + y * 72 * SCALE)
        return (pixels[y - 6 : y + 6, x - 6 : x + 6] < 60).all()

    assert [has_wall(x, 0.5) for x in range(5)] == [True, False, True, True, False]
    assert [has_wall(x, 1.5) for x in range(5)] == [True, False, False, True, False]
    assert [has_wall(x + 0.5, 1) for x in range(4)] == [False, False, False, True]


def test_ground_can_come_from_a_spreadsheet(tmp_path):
    (tmp_path / "data").mkdir()
    (tmp_path / "data" / "hexes.csv").write_text("At;Terrain\n0101;Hills\n\n201;trees\n")
    assert (
        extract_text(build_elements(tmp_path, '- {map: "{{ hexes }}", cells: hex, coordinates: cells}'))
        == "A1 B1 Hills Trees"
    )


def test_markers_align_with_coordinates_and_key_omits_unused_terrain(tmp_path):
    layout = """
    - map: ["...", "..w"]
      legend: {w: Woods, x: Unused}
      doors: [A1 east secret]
      places: [{at: C1, label: X, name: Gibbet}, {at: A2, name: Well, text: It is *dry*.}]
      coordinates: edges
    """
    pdf = build_elements(tmp_path, layout)
    assert find_text_center(pdf[0], "X") == pytest.approx(
        (find_text_center(pdf[0], "C")[0], find_text_center(pdf[0], "1")[1]), abs=1.5
    )
    assert extract_text(pdf).endswith("Woods Secret door X Gibbet (C1) 1 Well (A2). It is dry.")


def test_cell_coordinates_fall_back_to_edges_in_small_cells(tmp_path):
    layout = "- {map: {.: A1:C2}, cells: hex, coordinates: cells, numbering: digits, cell: %s}"
    assert sorted(extract_text(build_elements(tmp_path, layout % "20mm")).split()) == [
        "0101",
        "0102",
        "0201",
        "0202",
        "0301",
        "0302",
    ]
    assert extract_text(build_elements(tmp_path, layout % "6mm")) == "01 02 03 01 02"


def crop_cell_interiors(page, count):
    """Return the pixels inside each of the first `count` square cells of a row."""
    pixels = render_grayscale(page, SCALE)
    top, left = (np.flatnonzero((pixels < 128).any(axis))[0] for axis in (1, 0))
    side = 24 * SCALE
    return [
        pixels[top + 8 : top + side - 8, left + index * side + 8 : left + (index + 1) * side - 8]
        for index in range(count)
    ]


@pytest.mark.parametrize(
    "legend",
    [
        [f"{{pattern: {name}}}" for name in PATTERNS],
        ["{fill: accent}", "{fill: second}", "{fill: wash}", "{fill: wash, pattern: dots}"],
    ],
)
def test_ink_saver_terrains_have_distinct_light_patterns(tmp_path, legend):
    symbols = "abcdefghijklmnopqrstuvwxyz"[: len(legend)]
    entries = ", ".join(f"{symbol}: {entry}" for symbol, entry in zip(symbols, legend, strict=True))
    page = build_elements(tmp_path, f"- {{map: {symbols}, legend: {{{entries}}}, cell: 24pt}}", "ink-saver")[0]
    cells = [cell < 160 for cell in crop_cell_interiors(page, len(legend))]
    assert all(0 < cell.mean() < 0.3 for cell in cells)
    assert all((first != second).mean() > 0.01 for first, second in combinations(cells, 2))


@pytest.mark.parametrize("edition", EDITIONS)
def test_manual_examples_build_in_every_edition(tmp_path, edition):
    text = extract_text(build_elements(tmp_path, "".join(EXAMPLES), edition, "columns: 2"))
    for expected in ("The floor is wet.", "Drove road", "Half a goat", "Asks for food.", "Test your nerve.", "Dusk"):
        assert expected in text


def test_large_print_key_lists_cells_of_overlapping_markers(tmp_path):
    layout = "- {map: {.: A1:AD9}, places: [{at: B2, name: Inn}, {at: C2, name: Forge}]}"
    assert extract_text(build_elements(tmp_path, layout, "large-print")).endswith("1 Inn (B2) 2 Forge (C2)")


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ('map: ""', "The map has no cells."),
        ("map: [..., .x.]", "“x” at B2 is not in the map's legend."),
        ("map: [. . ., . .]", "Row 2 of the map has 2 cells, and row 1 has 3."),
        ("map: {tres: A1}, legend: {trees: Wood}", "Did you mean “trees”?"),
        ("map: a, legend: {a: {pattern: wavs}}", "Did you mean “waves”?"),
        ("map: a, legend: {a: {fil: red}}", "Did you mean “fill”?"),
        ("map: a, legend: {a: {fill: mauve}}", "“mauve” is not a colour."),
        ("map: a, legend: [a]", "“legend” must map symbols to terrains."),
        ("map: [..., ...], places: [{at: D1}]", "The map has no cell D1. It runs from A1 to C2."),
        ("map: [..., ...], places: [{name: Inn}]", "is not a cell."),
        ("map: [..., ...], places: [A1, A1]", "“1” at A1 and “2” at A1 overlap."),
        ("map: [..., ...], doors: [A1-B2]", "A1 and B2 are not adjacent."),
        ("map: [..., ...], cells: hex, walls: [A1 east]", "one of: north, northeast"),
        ("map: [..., ...], routes: [A1]", "at least two cells"),
        ("map: {.: A1:L2}, cell: 1in", "the map needs 307 × 53 mm"),
        ("map: {.: A1:ZZ999}", "at most 200"),
        (f"map: {'.' * 201}x", "at most 200 columns"),
        ("map: {.: A1:GR2}", "under 1 mm"),
        (f"map: {{.: {'A1:GR200 ' * 50}}}", "over 160,000 cells"),
        ("map: ..., places: \"{{ ['A1'] * 501 }}\"", "the limit is 500"),
    ],
)
def test_invalid_map_is_rejected_with_its_line(tmp_path, options, message):
    error = get_build_error(tmp_path, f"- {{{options}}}")
    assert message in error
    assert f"sheet.yaml:{FIRST_LINE}" in error
