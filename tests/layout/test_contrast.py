"""Large print omits backdrops, and must not lose the pale text that lay on them."""

import pytest

from printkit import build_pack
from tests.support.display_items import render_pixels


def render_large_print(directory, section):
    (directory / "pack.yaml").write_text("documents: {sheet: {}}")
    (directory / "sheet.yaml").write_text(f"document: [{section}]")
    return render_pixels(build_pack(directory, edition="large-print").files[0].content)


@pytest.mark.parametrize(
    "section",
    [
        "{backdrop: [{text: x, fill: black, height: 100%}], page: [{text: Midnight, colour: white}]}",
        "{page: [{text: Midnight, colour: white, fill: '#fafafa'}]}",
    ],
)
def test_white_text_on_a_pale_page_becomes_black(tmp_path, section):
    assert (render_large_print(tmp_path, section).max(axis=2) < 60).sum() > 50


def test_white_text_on_its_own_dark_fill_stays_white(tmp_path):
    pixels = render_large_print(tmp_path, "{page: [{text: Midnight, colour: white, fill: black, padding: 4mm}]}")
    rows, columns = (pixels.max(axis=2) < 10).nonzero()
    assert (pixels[rows.min() : rows.max(), columns.min() : columns.max()].min(axis=2) > 200).sum() > 50
