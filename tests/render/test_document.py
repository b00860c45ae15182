import os
import shutil
import subprocess
import sys

import pytest
from hypothesis import given
from hypothesis import strategies as st

from printkit.core.diagnostics import InputError
from printkit.display.items import (
    AnchorItem,
    DisplayDocument,
    DisplayPage,
    FormFieldItem,
    GroupItem,
    LinkItem,
    StructureTag,
)
from printkit.pdf.rasterizer import rasterize_pages
from printkit.render.document import render_pdf
from printkit.render.options import RenderOptions
from printkit.runtime.files import BUNDLED_DIRECTORY
from tests.support.display_items import (
    GARAMOND,
    RED,
    create_glyph_run,
    create_image_item,
    create_rectangle,
    create_rectangle_path,
    extract_page_text,
    measure_ink_bounds,
    parse_pdf,
    render_pixels,
    render_single_page,
)

RENDER_OPTIONS = [
    RenderOptions(),
    RenderOptions(color_mode="black"),
    RenderOptions(color_mode="cmyk", ink_limit=240, bleed=9),
    RenderOptions(tagged=True, paper_tint=(1, 0.97, 0.9)),
]


def create_document_with_all_items():
    items = [
        AnchorItem(30, 30, "start", "Début", 1),
        GroupItem(
            0,
            0,
            [create_glyph_run("Small caps, extra-", features=("smcp",), ending="hyphen")],
            tags=(StructureTag("P"),),
        ),
        GroupItem(
            9,
            9,
            [create_rectangle(0, 0, 50, 50, RED, stroke=RED, dash=(2, 1))],
            (0, 1, -1, 0, 90, 0),
            create_rectangle_path(0, 0, 30, 30),
        ),
        create_image_item(BUNDLED_DIRECTORY / "layouts/art/fleuron.svg", 150, 90),
        LinkItem(30, 30, 50, 12, "#start"),
        FormFieldItem(30, 150, 90, 20, "name", "line", "Your name", GARAMOND, 10),
        FormFieldItem(30, 175, 9, 9, "ready=yes", "tick", "", GARAMOND, 10),
    ]
    return DisplayDocument(
        [DisplayPage(300, 200, items, "i"), DisplayPage(300, 200, [])], "Tïtle (1)", "Ann", "en-GB", facing=True
    )


@pytest.mark.parametrize("options", RENDER_OPTIONS)
def test_qpdf_reports_no_errors(tmp_path, options):
    if not shutil.which("qpdf"):
        pytest.skip("qpdf is not installed")
    (tmp_path / "a.pdf").write_bytes(render_pdf(create_document_with_all_items(), options))
    result = subprocess.run(["qpdf", "--check", tmp_path / "a.pdf"], capture_output=True, text=True)
    assert (result.returncode, result.stderr) == (0, "")


def test_output_is_identical_across_processes(tmp_path):
    script = (
        "import sys; from tests.render.test_document import *;"
        "document = create_document_with_all_items();"
        "sys.stdout.buffer.write(b''.join(render_pdf(document, options) for options in RENDER_OPTIONS))"
    )
    environment = os.environ | {
        "PYTHONHASHSEED": "1",
        "PRINTKIT_CACHE": str(tmp_path),
        "PYTHONPATH": os.pathsep.join(sys.path),
    }
    other = subprocess.run([sys.executable, "-c", script], env=environment, capture_output=True, check=True).stdout
    assert other == b"".join(render_pdf(create_document_with_all_items(), options) for options in RENDER_OPTIONS)


PAGES = [
    DisplayPage(200, 60, [create_glyph_run(text, features=("smcp", "c2sc"), tracking=tracking, ending=ending)])
    for text in ("abc-", "ABC-", "aBc Cab-")
    for tracking in (0, 100)
    for ending in ("space", "hyphen")
]


@given(st.lists(st.lists(st.sampled_from(PAGES), min_size=3, max_size=4), min_size=2, max_size=4))
def test_page_cache_does_not_change_output(versions):
    for pages in versions:
        rebuilt = render_pdf(DisplayDocument(pages, "Edited"))
    render_pdf(DisplayDocument([DisplayPage(9, 9, [])], "Edited"))
    assert rebuilt == render_pdf(DisplayDocument(versions[-1], "Edited"))


def test_metadata_and_viewer_preferences_are_written():
    reader = parse_pdf(render_pdf(create_document_with_all_items()))
    assert (reader.metadata.title, reader.metadata.author, reader.root_object["/Lang"]) == ("Tïtle (1)", "Ann", "en-GB")
    assert reader.viewer_preferences.print_scaling == "/None"
    assert reader.page_layout == "/TwoPageRight"


def test_empty_document_is_rejected():
    with pytest.raises(InputError, match="no pages"):
        render_pdf(DisplayDocument([]))


def test_groups_translate_rotate_and_clip():
    rotated = GroupItem(
        100, 20, [create_rectangle(0, 0, 90, 10)], (0, 1, -1, 0, 0, 5), clip=create_rectangle_path(0, 0, 40, 99)
    )
    assert measure_ink_bounds(render_single_page(GroupItem(10, 10, [rotated]))) == [100, 35, 110, 75]


def test_text_color_is_reset_after_clipped_group():
    clipped = GroupItem(0, 0, [create_glyph_run("I", color=RED)], clip=create_rectangle_path(0, 0, 1, 1))
    pixels = render_pixels(
        render_single_page(create_glyph_run("I", y=-99), clipped, create_glyph_run("I", y=150, size=150, color=RED))
    )
    assert (pixels == [178, 26, 26]).all(axis=2).any() or (pixels == [179, 26, 26]).all(axis=2).any()


@given(st.lists(st.sampled_from(["1", "2", "3", "10", "ii", "Front cover", "07", "Ж"]), min_size=1, max_size=8))
def test_page_labels_match_folios(labels):
    assert (
        parse_pdf(render_pdf(DisplayDocument([DisplayPage(9, 9, [], label) for label in labels]))).page_labels == labels
    )


def test_bookmarks_nest_and_target_their_pages():
    headings = [("Rules", 1), ("Détail", 3), ("Turns", 2), ("Unlisted", 0), ("Tables", 1)]
    reader = parse_pdf(
        render_pdf(
            DisplayDocument([DisplayPage(99, 99, [AnchorItem(5, 9, title, title, level)]) for title, level in headings])
        )
    )

    def list_bookmarks(entry):
        return (
            [*map(list_bookmarks, entry)]
            if isinstance(entry, list)
            else (entry.title, reader.get_destination_page_number(entry))
        )

    assert list_bookmarks(reader.outline) == [("Rules", 0), [("Détail", 1), ("Turns", 2)], ("Tables", 4)]


def test_links_target_only_anchors_and_allowed_schemes():
    targets = ["#fin é", "https://example.org/a b", "javascript:alert(1)", "file:///notes.txt", "#nowhere"]
    links = GroupItem(10, 20, [LinkItem(0, 0, 30, 10, target) for target in targets])
    reader = parse_pdf(
        render_pdf(DisplayDocument([DisplayPage(99, 100, [links]), DisplayPage(99, 100, [AnchorItem(5, 30, "fin é")])]))
    )
    inner, web = (link.get_object() for link in reader.pages[0]["/Annots"])
    page, _, _, top, _ = inner["/Dest"]
    assert (reader.get_page_number(page.get_object()), top) == (1, 70)
    assert reader.get_destination_page_number(reader.named_destinations["fin%20%C3%A9"]) == 1
    assert inner["/Rect"] == [10, 70, 40, 80]
    assert web["/A"]["/URI"] == "https://example.org/a%20b"


def test_numbered_run_shares_content_streams():
    body = [create_glyph_run(f"Rule {number} is long enough to weigh something", y=number * 9) for number in range(60)]
    shared = DisplayPage(300, 600, [*body, AnchorItem(0, 0, "rules", "Rules", 1), LinkItem(0, 0, 9, 9, "#rules")])
    pages = [
        page for copy in range(200) for page in (DisplayPage(300, 600, [create_glyph_run(f"{copy + 1} / 200")]), shared)
    ]
    pdf = render_pdf(DisplayDocument(pages))
    reader = parse_pdf(pdf)
    assert len({page.raw_get("/Contents").idnum for page in reader.pages[1::2]}) == 1
    assert extract_page_text(pdf, 32).strip() == "17 / 200" and extract_page_text(pdf, 33) == extract_page_text(pdf, 1)
    assert len(pdf) < len(render_pdf(DisplayDocument(pages[:2]))) + 200 * 600
    assert "/Annots" not in reader.pages[33]  # its link would lead to the first copy


def test_page_image_has_exact_pixel_size():
    assert render_pixels(render_single_page(size=(2.75 * 72, 3.75 * 72)), dpi=300).shape == (1125, 825, 3)


@pytest.mark.parametrize("options", [{"page_indexes": [1]}, {"dpi": 0}, {"dpi": 1e6}, {"dpi": float("nan")}])
def test_invalid_page_index_or_dpi_is_rejected(options):
    with pytest.raises(InputError, match=r"[Pp]age \d"):
        rasterize_pages(render_single_page(), **options)
