"""Images as the input of `impose` and `tile`, and map grids."""

from io import BytesIO
from math import sqrt

import numpy as np
import pytest
from PIL import Image
from pypdf import PdfReader

from printkit import InputError, impose_pdf, tile_pdf
from tests.support.paper_simulator import simulate_print
from tests.support.pdf_builder import A4, MM, PdfBuilder, render_page


def save_checkerboard(path, column_count, row_count, **options):
    """Save red and blue squares of 50 pixels."""
    parity = np.indices((row_count, column_count)).sum(axis=0) % 2
    pixels = np.array([(255, 0, 0), (0, 0, 255)], "uint8")[parity].repeat(50, axis=0).repeat(50, axis=1)
    Image.fromarray(pixels).save(path, **options)
    return path


def measure_square_widths(pdf, sheet_index):
    """Return the widths in points of the whole squares in one row of a sheet."""
    pixels = render_page(pdf, sheet_index, 2)
    red_minus_blue = pixels[..., 0] - pixels[..., 2]
    rows = (abs(red_minus_blue) > 200).any(axis=1).nonzero()[0]
    row = red_minus_blue[rows[10]]
    signs = np.sign(row[row != 0])
    return np.diff(np.diff(signs).nonzero()[0]) / 2


@pytest.mark.parametrize(
    ("arguments", "save_options", "expected_width"),
    [
        (["--squares", "12"], {}, 72),
        (["--squares", "12", "--square-size", "30mm"], {}, 30 * MM),
        (["--size", "18x18in"], {}, 108),
        ([], {"dpi": (70, 70)}, 50 * 72 / 70),
    ],
)
def test_map_image_is_scaled(printkit, tmp_path, arguments, save_options, expected_width):
    save_checkerboard(tmp_path / "cave.png", 12, 9, **save_options)
    stdout = printkit("tile", "cave.png", *arguments).stdout
    widths = measure_square_widths(tmp_path / "output" / "cave-tiles.pdf", 0)
    assert len(widths) >= 2 and widths == pytest.approx(expected_width, abs=1)
    assert f"prints at {50 * 72 / expected_width:.0f} pixels per inch" in stdout


def test_map_that_nearly_fills_a_sheet_stays_in_the_printable_area(tmp_path):
    result = tile_pdf(save_checkerboard(tmp_path / "cave.png", 8, 11), squares=8, paper="letter", dry_run=True)
    for side in result.imposition.sides:
        clip, (width, height) = side.placements[0].clip, side.size
        assert min(clip.left, clip.bottom, width - clip.right, height - clip.top) >= 6.34 * MM


def render_assembled_map(grid):
    """Return the dark pixels of a blank page of 12 × 8 inches, tiled with `grid` and joined again."""
    result = tile_pdf(PdfBuilder().add_page(size=(864, 576)).to_bytes(), grid=grid, marks=False, paper="a5")
    assembled = np.zeros((1200, 1800), bool)
    assert len(result.imposition.sides) > 2
    for index, side in enumerate(result.imposition.sides):
        ys, xs = (render_page(result.files[0].content, index, 2)[..., 0] < 200).nonzero()
        box, (_, height) = side.placements[0].box, side.size
        assembled[ys + round(2 * (box.top - height)) + 4, xs - round(2 * box.left) + 4] = True
    return assembled[4:, 4:]


def test_square_grid_is_continuous_across_tiles():
    is_dark = render_assembled_map("square")
    columns = is_dark[10:1140, :1730].mean(axis=0) > 0.4
    assert {round(x / 144, 1) for x in columns.nonzero()[0]} >= set(range(1, 12))
    assert all(abs(x / 144 - round(x / 144)) < 0.02 for x in columns.nonzero()[0])


@pytest.mark.parametrize("grid", ["hex", "hex-flat"])
def test_hex_grid_lines_are_equidistant_from_the_nearest_centers(grid):
    is_dark = render_assembled_map(grid)
    ys, xs = (is_dark if grid == "hex" else is_dark.T).nonzero()
    points = np.c_[xs, ys][::23] / 144
    rows, columns = np.indices((17, 16)).reshape(2, -1) - 1
    centers = np.c_[columns + 0.5 + rows % 2 / 2, 1 / sqrt(3) + rows * sqrt(3) / 2]
    nearest, second_nearest, *_ = np.sort(np.linalg.norm(points[:, None] - centers, axis=2), axis=1).T
    assert (second_nearest - nearest).max() < 0.04
    # A hexagon of width 1 has the area √3/2, and three edges of 1/√3 to itself.
    assert len(xs) >= 0.9 * 96 * 2 * 144


def test_images_of_a_directory_become_pages_in_natural_order(tmp_path):
    for number in (1, 2, 10, 11):
        Image.new("L", (148, 210), 20 * number).save(tmp_path / f"page{number}.jpg")
    (output,) = impose_pdf(tmp_path, paper="a4").files
    grays = [render_page(output.content, side)[300, x, 0] for side in (0, 1) for x in (200, 600)]
    assert grays == pytest.approx([220, 20, 40, 200], abs=2)
    assert (tmp_path / "page1.jpg").read_bytes()[-100:] in output.content


def test_high_resolution_image_keeps_its_pixels_and_true_size(tmp_path):
    path = save_checkerboard(tmp_path / "card.png", 12, 12, dpi=(600, 600))
    result = impose_pdf(path, fold="nup", true_size=True)
    assert result.imposition.sides[0].placements[0].box.size == pytest.approx((72, 72), abs=0.1)
    assert b"/Width 600" in result.files[0].content


def test_mat_is_laid_out_and_tiled_in_one_step(printkit, tmp_path):
    printkit("mat", "--paper", "a2", "-o", "mat.pdf")
    printkit("tile", "mat.pdf", "--paper", "a4", "-o", "two-steps.pdf")
    printkit("mat", "--size", "a2", "--fold", "tile", "-o", "one-step.pdf")
    expected, actual = (simulate_print(tmp_path / name) for name in ("two-steps.pdf", "one-step.pdf"))
    assert sorted((actual.width, actual.height)) == pytest.approx(A4, abs=0.1) and len(actual.layers) > 4
    assert actual.layers == expected.layers


@pytest.mark.parametrize(
    ("options", "code"),
    [
        ({"squares": 0}, "invalid-value"),
        ({"squares": float("nan")}, "invalid-value"),
        ({"squares": 9, "size": "a1"}, "option-conflict"),
        ({"squares": 9, "square_size": "1"}, "invalid-value"),
        ({"grid": "triangle"}, "invalid-value"),
        ({"squares": 1000}, "limit-exceeded"),
    ],
)
def test_invalid_map_options_are_rejected(options, code):
    with pytest.raises(InputError) as error:
        tile_pdf(PdfBuilder().add_page().to_bytes(), **options)
    assert [diagnostic.code for diagnostic in error.value.diagnostics] == [code]


def test_svg_with_labels_is_rasterized_for_its_tiled_size(tmp_path):
    (path := tmp_path / "map.svg").write_text(
        '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 30 10"><rect width="30" height="10" fill="#00f"/>'
        '<rect x="10" width="10" height="10" fill="red"/><text y="9" font-size="1">Cave</text></svg>'
    )
    pdf = tile_pdf(path, squares=3).files[0].content
    assert measure_square_widths(pdf, 0) == pytest.approx([72], abs=1)
    assert [image.image.width for image in PdfReader(BytesIO(pdf)).pages[0].images] == [1200]
