"""Every edition from one source."""

import numpy as np
import pytest
from PIL import Image

from printkit.api.checking import check_input
from printkit.core.diagnostics import InputError
from printkit.core.units import INCH, MM
from printkit.pipeline.manuscripts import build_manuscript
from printkit.pipeline.options import parse_build_options
from printkit.runtime.files import BUNDLED_DIRECTORY
from tests.support.typesetting import ExtractedPdf, format_markdown_table, generate_prose, typeset_book, typeset_sheet

SAMPLE = BUNDLED_DIRECTORY / "docs" / "examples" / "salt-road.md"


def build_sample(**options):
    return [ExtractedPdf(pdf.content) for pdf in build_manuscript(SAMPLE, parse_build_options(**options)).files]


def render_rgb(extracted, page, scale=1):
    return np.asarray(extracted.document[page].render(scale=scale).to_pil().convert("RGB")).astype(int)


def collect_colors(extracted, operators):
    streams = (page.get_contents() for page in extracted.pdf.pages if "/Contents" in page)
    return {tuple(map(float, values)) for count in streams for values, name in count.operations if name in operators}


def collect_roles(element):
    element = element.get_object()
    if isinstance(element, list):
        return [role for child in element for role in collect_roles(child)]
    if not isinstance(element, dict):
        return []
    return [
        *([element["/S"][1:]] if "/S" in element else []),
        *(collect_roles(element["/K"]) if "/K" in element else []),
    ]


def test_ink_saver_is_black_only_and_halves_a_heavy_cover():
    (home,), (ink_saver,) = build_sample(theme="zine"), build_sample(theme="zine", edition="ink-saver")
    assert (255 - render_rgb(ink_saver, 0)).sum() < (255 - render_rgb(home, 0)).sum() / 2
    assert ink_saver.get_page_text(1) == home.get_page_text(1)
    (victorian,) = build_sample(edition="INK SAVER")
    assert all(np.ptp(render_rgb(victorian, page), axis=2).max() == 0 for page in range(len(victorian.document)))


def test_screen_is_tinted_and_tagged_with_no_blank_pages():
    (screen,) = build_sample(edition="screen")
    root = screen.pdf.root_object
    assert root["/Lang"] == "en-GB" and render_rgb(screen, 2)[2, 2].tolist() != [255] * 3
    assert {"H1", "H2", "P", "L", "LI", "Table", "TH", "TD", "Figure", "Note"} <= set(
        collect_roles(root["/StructTreeRoot"])
    )
    assert all(screen.get_page_text(page + 1).strip("0123456789") for page in range(len(screen.document)))


def test_side_by_side_table_has_one_structure_element(tmp_path):
    extracted = typeset_book(
        tmp_path,
        generate_prose(30) + "\n\n" + format_markdown_table([(n, "Fog") for n in range(100)]),
        parse_build_options(edition="screen"),
    )
    found = collect_roles(extracted.pdf.root_object["/StructTreeRoot"])
    assert len(extracted.find_words("Result")) > 4
    assert [found.count(role) for role in ("Table", "TR", "TH", "TD")] == [1, 101, 2, 200]


@pytest.mark.parametrize("theme", ["victorian", "zine"])
def test_large_print_is_atkinson_at_16_points_or_more_on_full_sheets(theme):
    (large,) = build_sample(edition="large-print", paper="letter", theme=theme)
    assert {page.get_size() for page in large.document} == {(612, 792)}
    assert min(word.size for word in large.words) >= 16
    assert all("Atkinson" in word.font for word in large.words if word.text.isalpha())
    assert not any(line.text.endswith("-") for line in large.lines)


def test_large_print_is_ragged_single_column_with_distinct_heading_sizes(tmp_path):
    extracted = typeset_book(
        tmp_path, f"# Top\n\n## Under\n\n{generate_prose(20)}", parse_build_options(edition="large-print"), columns=2
    )
    lines = [line for line in extracted.lines if line.page == 2][2:-1]
    assert min(line.right - line.left for line in lines) > 120 * MM and np.ptp([line.right for line in lines]) > 20
    assert extracted.find_last_word("Top").size > extracted.find_last_word("Under").size > 16


def test_a_spread_reflows_in_large_print(tmp_path):
    layout = (
        "book: yes\npage-size: half\ndocument: [{spread: [{row: [West, 'East {page:end}']}]}, {page: [x], id: end}]"
    )
    extracted = typeset_sheet(tmp_path, layout, parse_build_options(edition="large-print"))
    assert extracted.find_last_word("West").left == extracted.find_last_word("East").left
    assert extracted.get_page_text(1) == f"West East {extracted.find_last_word('x').page}"


def test_press_has_bleed_and_separate_wraparound_cover():
    interior, cover = build_sample(edition="press", spine="4")
    page, outside = interior.pdf.pages[0], cover.pdf.pages[0]
    assert float(page.trimbox.width) == pytest.approx(148.5 * MM, abs=0.01)
    assert float(page.bleedbox.width - page.trimbox.width) == pytest.approx(INCH / 4, abs=0.01)
    assert float(outside.trimbox.width) == pytest.approx((2 * 148.5 + 4) * MM, abs=0.01)
    center_x = float(outside.mediabox.width) / 2
    assert cover.find_last_word("Road").left > center_x > cover.find_last_word("wagons").right
    assert len(interior.document) % 4 == 0 and b"GTS_PDFX" not in interior.content


def test_shop_preset_sets_inks_margins_and_last_page():
    interior, _ = build_sample(shop="DriveThruRPG")
    inks = collect_colors(interior, (b"k", b"K"))
    assert (0, 0, 0, 1) in inks and max(map(sum, inks)) <= 2.4 and not collect_colors(interior, (b"rg", b"RG"))
    assert not interior.get_page_text(len(interior.document))
    assert min(word.y - 0.7 * word.size for word in interior.words) > INCH / 2
    lulu, _ = build_sample(shop="lulu")
    assert collect_colors(lulu, (b"rg",)) and not collect_colors(lulu, (b"k", b"K"))


@pytest.mark.parametrize("options", [{}, {"edition": "large-print"}, {"edition": "press"}], ids=str)
def test_example_book_passes_preflight(options):
    assert {diagnostic.code for diagnostic in check_input(SAMPLE, **options).diagnostics} <= {"margins-widened"}


def test_check_reports_low_resolution_for_press_and_writes_nothing(printkit, tmp_path):
    Image.new("L", (200, 200), 200).save(tmp_path / "map.png")
    (tmp_path / "rules.md").write_text("![map](map.png){width=1in}")
    assert "ppi" not in printkit("check", "rules.md").stdout
    assert "below 300 ppi: 200" in printkit("check", "rules.md", "--edition", "press").stdout
    assert not list(tmp_path.rglob("*.pdf"))


def test_numbered_run_shares_content_streams():
    (one,), (run,) = build_sample(), build_sample(numbered=50)
    count = len(one.document)
    assert len(run.document) == 50 * count and len(run.content) < 4 * len(one.content)
    assert "17 / 50" in run.pdf.pages[17 * count - 1].extract_text()
    assert run.pdf.pages[2].raw_get("/Contents") == run.pdf.pages[2 + count].raw_get("/Contents")


def test_png_option_writes_one_image_per_page(printkit, tmp_path):
    (tmp_path / "rules.md").write_text("Words.")
    printkit("booklet", "rules.md", "--paper", "letter", "--png", "--dpi", "40")
    image_paths = sorted((tmp_path / "output").glob("*.png"))
    assert [path.name for path in image_paths] == [f"rules-{number}.png" for number in range(1, 5)]
    with Image.open(image_paths[0]) as image:
        assert image.size == (220, 340)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"edition": "prss"}, "Did you mean “press”"),
        ({"shop": "lulu", "edition": "screen"}, "conflicts with `edition=screen`"),
        ({"shop": "nowhere"}, "no preset"),
        ({"spine": "4mm"}, "edition=press"),
        ({"edition": "large-print", "fold": "saddle"}, "small again"),
        ({"numbered": 2001}, "2,000 copies"),
    ],
)
def test_invalid_options_are_rejected(options, message):
    with pytest.raises(InputError, match=message):
        build_sample(**options)
