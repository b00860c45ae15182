"""Every fold, printed and put together on simulated paper."""

import re
from io import BytesIO

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pypdf import PdfReader

from printkit import impose_pdf
from printkit.core.diagnostics import InputError
from printkit.imposition.imposer import impose_to_bytes
from printkit.imposition.options import FOLD_SUMMARIES, FoldOptions
from tests.support.paper_simulator import OPPOSITE_EDGES, nest_piles, simulate_back_print, simulate_print, stack_piles
from tests.support.pdf_builder import (
    A4,
    A5,
    A6,
    LETTER,
    MM,
    PdfBuilder,
    create_numbered_pdf,
    format_text_operators,
    render_page,
)

# Each of these puts a pile together as the instructions say, and reads it. `spine` is the left or right edge.


def assemble_saddle(pile, spine, result):
    return pile.fold(spine).read_pages(spine)


def assemble_signatures(pile, spine, result):
    sheets, groups = pile.split_sheets(), []
    runs = re.findall(r"(\d+) groups? of (\d+) sheet", " ".join(result.notes)) or [(1, len(sheets))]
    for size in (int(size) for repeat_count, size in runs for _ in range(int(repeat_count))):
        groups.append(stack_piles(sheets[:size]).fold(spine))
        sheets = sheets[size:]
    return stack_piles(groups).read_pages(spine)


def assemble_stack(pile, spine, result):
    return stack_piles(order_from_spine(pile.cut_grid(column_count=2), spine)).read_pages(spine)


def assemble_quarto(pile, spine, result):
    return nest_piles(sheet.fold("top").fold(spine) for sheet in pile.split_sheets()).read_pages(spine)


def assemble_octavo(pile, spine, result):
    folded = (sheet.fold(spine).fold("top").fold(spine) for sheet in pile.split_sheets())
    return nest_piles(folded).read_pages(spine)


def assemble_zine(pile, spine, result):
    """The slit lets the middle panels of each row buckle outward, so that four double leaves stand in a cross."""
    pages = []
    for sheet in pile.split_sheets():
        strip = sheet.fold("top")
        last, *_, first = order_from_spine(strip.cut_grid(column_count=4), spine)
        near, far = strip.cut_out(strip.width / 4, 0, strip.width * 3 / 4, strip.height).split_sheets()
        for leaf in (
            first,
            far.turn_over().fold(OPPOSITE_EDGES[spine]),
            last.turn_over(),
            near.fold(OPPOSITE_EDGES[spine]),
        ):
            pages += [leaf.top, leaf.turn_over().top]
    return pages


def assemble_roll(pile, spine, result):
    """The cover, the three inner panels, the flap and the back."""
    pages = []
    for sheet in pile.split_sheets():
        inside, third = sheet.turn_over(), sheet.width / 3
        tucked = inside.fold(OPPOSITE_EDGES[spine], behind=False, depth=third)
        closed = tucked.fold(spine, behind=False, depth=third)
        panels = [panel.top for panel in order_from_spine(inside.cut_grid(column_count=3), spine)]
        pages += [
            closed.top,
            *panels,
            order_from_spine(tucked.cut_grid(column_count=2), spine)[1].top,
            closed.turn_over().top,
        ]
    return pages


def assemble_accordion(pile, spine, result):
    """Taped into one strip, which is read along the front, turned over and read along the back."""
    panels = len(result.sides[0].placements)
    strip = [
        panel for sheet in pile.split_sheets() for panel in order_from_spine(sheet.cut_grid(column_count=panels), spine)
    ]
    return [panel.top for panel in strip] + [panel.turn_over().top for panel in reversed(strip)]


def order_from_spine(row, spine):
    return row if spine == "left" else row[::-1]


ASSEMBLERS = {
    "saddle": assemble_saddle,
    "signatures": assemble_signatures,
    "stack": assemble_stack,
    "quarto": assemble_quarto,
    "octavo": assemble_octavo,
    "zine": assemble_zine,
    "roll": assemble_roll,
    "accordion": assemble_accordion,
}


def print_with_viewer_preferences(pdf):
    """As a printer does that obeys the PDF's own preference."""
    duplex = PdfReader(BytesIO(pdf)).viewer_preferences["/Duplex"]
    return simulate_print(
        pdf, {"/Simplex": None, "/DuplexFlipLongEdge": "long", "/DuplexFlipShortEdge": "short"}[duplex]
    )


def impose_and_read(source, **options):
    options = FoldOptions(**options)
    pdf, result = impose_to_bytes(source, options)
    return ASSEMBLERS[options.fold](print_with_viewer_preferences(pdf), "right" if options.rtl else "left", result)


def list_texts(faces):
    return [face.text for face in faces]


def list_page_numbers(last, length=0):
    return [str(number) for number in range(1, last + 1)] + [""] * (length - last)


def test_every_fold_has_an_assembler():
    assert set(FOLD_SUMMARIES) == {*ASSEMBLERS, "nup", "repeat"}


@pytest.mark.parametrize("fold", ASSEMBLERS)
@settings(max_examples=25)
@given(
    count=st.integers(1, 50),
    flip=st.sampled_from([None, "long", "short"]),
    rtl=st.booleans(),
    binding=st.sampled_from([(A5, None), (LETTER, None), (A5[::-1], "side"), (A5[::-1], "top"), (A6, "top")]),
    paper=st.sampled_from([None, A4, LETTER]),
)
def test_folded_pages_are_ordered_and_upright(fold, count, flip, rtl, binding, paper):
    size, bind = binding
    pages = impose_and_read(create_numbered_pdf(count, size), fold=fold, flip=flip, rtl=rtl, bind=bind, paper=paper)
    assert list_texts(pages) == list_page_numbers(count, len(pages))
    # A book bound at the top is one bound at the side, given a quarter turn.
    assert {page.rotation for page in pages[:count]} == {(270 if rtl else 90) if bind == "top" else 0}


@given(st.integers(3, 14), st.sampled_from([2, 4, 8]), st.sampled_from(["long", "short"]), st.booleans())
def test_each_repeated_copy_is_a_complete_booklet(count, copies, flip, rtl):
    pdf, result = impose_to_bytes(
        create_numbered_pdf(count, A6), FoldOptions(fold="repeat", copies=copies, flip=flip, rtl=rtl)
    )
    rows = len({round(placement.box.center[1]) for placement in result.sides[0].placements})
    for copy in simulate_print(pdf, flip).cut_grid(column_count=copies // rows, row_count=rows):
        pages = assemble_saddle(copy, "right" if rtl else "left", result)
        assert list_texts(pages) == list_page_numbers(count, len(pages)) and all(page.is_upright for page in pages)


@given(st.integers(1, 30), st.sampled_from([(2, 1), (2, 2), (3, 3)]), st.sampled_from([None, "long", "short"]))
def test_nup_uses_row_major_order(count, grid, flip):
    pdf, _ = impose_to_bytes(create_numbered_pdf(count), FoldOptions(fold="n-up", up=grid[0] * grid[1], flip=flip))
    sides = [
        side
        for sheet in print_with_viewer_preferences(pdf).split_sheets()
        for side in ([sheet, sheet.turn_over()] if flip else [sheet])
    ]
    cells = [cell.top for side in sides for cell in side.cut_grid(*grid)]
    assert list_texts(cells) == list_page_numbers(count, len(cells)) and all(cell.is_upright for cell in cells)


@pytest.mark.parametrize(
    ("fold", "count", "sides"),
    [
        ("saddle", 8, ["8 1", "2 7", "6 3", "4 5"]),
        ("quarto", 8, ["5* 4* 8 1", "3* 6* 2 7"]),
        ("octavo", 16, ["5* 12* 9* 8* 4 13 16 1", "7* 10* 11* 6* 2 15 14 3"]),
        ("zine", 8, ["5* 4* 3* 2* 6 7 8 1"]),
        ("roll", 6, ["5 6 1", "2 3 4"]),
    ],
)
def test_page_order_matches_traditional_impositions(fold, count, sides):
    row_count = 1 if fold in ("saddle", "roll") else 2
    pile = simulate_print(impose_to_bytes(create_numbered_pdf(count), FoldOptions(fold=fold))[0])
    cells = [side.cut_grid(len(sides[0].split()) // row_count, row_count) for side in pile.split_sheets()]
    assert [" ".join(item.top.text + "*" * (item.top.rotation == 180) for item in side) for side in cells] == sides


def test_simulator_detects_wrong_flip_edge():
    pdf, result = impose_to_bytes(create_numbered_pdf(8), FoldOptions(flip="short"))
    pages = assemble_saddle(simulate_print(pdf, "long"), "left", result)
    assert list_texts(pages) != list_page_numbers(8) and not pages[1].is_upright


@pytest.mark.parametrize("rtl", [False, True])
def test_keep_last_inserts_blanks_before_final_pages(rtl):
    assert list_texts(impose_and_read(create_numbered_pdf(6), keep_last=1, rtl=rtl)) == [
        "1",
        "2",
        "3",
        "4",
        "5",
        "",
        "",
        "6",
    ]


def test_page_ranges_select_and_reorder_pages():
    assert list_texts(impose_and_read(create_numbered_pdf(12), pages="1 – 3, blank; 12-10,END")) == [
        "1",
        "2",
        "3",
        "",
        "12",
        "11",
        "10",
        "12",
    ]


def test_signature_sizes_are_balanced():
    _, result = impose_to_bytes(create_numbered_pdf(36), FoldOptions(fold="signatures", sheets=4))
    assert "The signatures are 3 groups of 3 sheets." in result.notes


def test_sources_are_concatenated(tmp_path):
    result = impose_pdf(
        [create_numbered_pdf(3), create_numbered_pdf(5, LETTER, first=4)], output=tmp_path / "out.pdf"
    ).imposition
    assert list_texts(
        assemble_saddle(simulate_print(tmp_path / "out.pdf", "short"), "left", result)
    ) == list_page_numbers(8)


@pytest.mark.parametrize("rtl", [False, True])
@pytest.mark.parametrize("fold", ["saddle", "signatures", "stack", "quarto", "octavo"])
def test_separate_cover_matches_body_size(tmp_path, fold, rtl):
    result = impose_pdf(create_numbered_pdf(20), output=tmp_path / "out.pdf", fold=fold, cover=True, rtl=rtl).imposition
    spine = "right" if rtl else "left"
    inside = ASSEMBLERS[fold](print_with_viewer_preferences((tmp_path / "out.pdf").read_bytes()), spine, result)
    sheet, (width, height) = print_with_viewer_preferences((tmp_path / "out-cover.pdf").read_bytes()), inside[0].size
    cover = assemble_saddle(sheet.cut_out(0, 0, 2 * width, height), spine, result)
    assert list_texts(cover[:2] + inside + cover[2:]) == list_page_numbers(20)
    assert all(page.is_upright for page in cover) and cover[0].text_center == pytest.approx(
        inside[0].text_center, abs=0.1
    )


@pytest.mark.parametrize("flip", ["long", "short"])
@pytest.mark.parametrize("reverse", [False, True])
def test_manual_duplex_files_produce_ordered_booklet(tmp_path, flip, reverse):
    result = impose_pdf(
        create_numbered_pdf(12), output=tmp_path / "out.pdf", flip=flip, manual_duplex=True, reverse_backs=reverse
    )
    assert [file.path.name for file in result.files] == ["out-fronts.pdf", "out-backs.pdf"]
    step = -1 if reverse else 1
    duplexed = simulate_back_print(
        stack_piles(simulate_print(result.files[0].path).split_sheets()[::step]), result.files[1].path, flip
    )
    pages = assemble_saddle(stack_piles(duplexed.split_sheets()[::step]), "left", result)
    assert list_texts(pages) == list_page_numbers(12) and all(page.is_upright for page in pages)


@pytest.mark.parametrize("rtl", [False, True])
def test_spreads_with_single_covers_are_split(rtl):
    (width, height), pdf = A5, PdfBuilder()
    pdf.add_page(format_text_operators(1, 200, 300))
    for first in (2, 4, 6):
        left, right = (first + 1, first) if rtl else (first, first + 1)
        pdf.add_page(
            format_text_operators(left, 200, 300) + format_text_operators(right, 200 + width, 300),
            size=(2 * width, height),
        )
    source = pdf.add_page(format_text_operators(8, 200, 300)).to_bytes()
    split, single = (
        impose_to_bytes(*options)[0]
        for options in (
            (source, FoldOptions(split_spreads=True, rtl=rtl)),
            (create_pdf_numbered_at(8, 200, 300), FoldOptions(rtl=rtl)),
        )
    )
    for side in range(4):
        assert abs(render_page(split, side) - render_page(single, side)).mean() < 0.01


def create_pdf_numbered_at(count, x, y):
    pdf = PdfBuilder()
    for number in range(1, count + 1):
        pdf.add_page(format_text_operators(number, x, y))
    return pdf.to_bytes()


@pytest.mark.parametrize("creep", [{"creep": 0.2 * MM}, {"creep_total": 0.8 * MM}])
def test_creep_moves_inner_sheets_to_the_spine(creep):
    pages = impose_and_read(create_numbered_pdf(20), **creep)
    for number, page in enumerate(pages):
        from_spine = page.size[0] - page.text_center[0] if number % 2 else page.text_center[0]
        assert from_spine == pytest.approx(A5[0] / 2 - min(number, 19 - number) // 2 * 0.2 * MM, abs=0.1)


def create_black_pdf(count, size=A5, entries=""):
    pdf = PdfBuilder()
    for _ in range(count):
        pdf.add_page("0 g -99 -99 2000 2000 re f", entries, size)
    return pdf.to_bytes()


@pytest.mark.parametrize("options", [{"creep": 0.5 * MM}, {"margin": 10 * MM}])
def test_no_gap_opens_at_the_spine(options):
    middle_spread = render_page(impose_to_bytes(create_black_pdf(16), FoldOptions(**options))[0], 7)
    assert middle_spread[300, 400:440].max() < 40


@pytest.mark.parametrize("fold", FOLD_SUMMARIES)
def test_margin_is_blank(fold):
    pdf, _ = impose_to_bytes(create_black_pdf(16), FoldOptions(fold=fold, margin=21, marks=False))
    rows, columns = (render_page(pdf)[..., 0] < 128).nonzero()
    height, width, _ = render_page(pdf).shape
    assert min(rows.min(), columns.min(), height - 1 - rows.max(), width - 1 - columns.max()) >= 20


def test_inner_roll_panel_is_narrower():
    outside, inside = simulate_print(
        impose_to_bytes(create_numbered_pdf(6, (250, 595)), FoldOptions(fold="roll", paper=A4))[0]
    ).split_sheets()
    flap, back, cover = (character.x for character in sorted(outside.top.characters, key=lambda character: character.x))
    assert (cover - back) - 2 * flap == pytest.approx(1.6 * MM, abs=0.1)
    assert max(character.x for character in inside.top.characters) == pytest.approx(A4[1] - flap, abs=0.1)


@pytest.mark.parametrize(
    ("size", "paper", "scale"),
    [
        (A5, "A4", "100%"),
        ((396, 612), "Letter", "100%"),
        (A4, "A4", "70.7%"),
        (LETTER, "Letter", "64.7%"),
        ((432, 648), "Letter", "91.7%"),
    ],
)
def test_selected_paper_and_scale_are_reported(size, paper, scale):
    _, result = impose_to_bytes(create_numbered_pdf(4, size), FoldOptions())
    assert f"Pages are at {scale} of their size, on {paper}." in result.notes


def test_outlier_page_size_does_not_change_scale(tmp_path):
    impose_pdf([create_numbered_pdf(1, (2000, 3000)), create_numbered_pdf(3, first=2)], output=tmp_path / "odd.pdf")
    assert (
        render_page(tmp_path / "odd.pdf", 1)
        == render_page(impose_to_bytes(create_numbered_pdf(4), FoldOptions())[0], 1)
    ).all()


def test_repeat_fills_the_sheet_without_resizing():
    pdf, result = impose_to_bytes(create_numbered_pdf(1, (63 * MM, 88 * MM)), FoldOptions(fold="repeat", paper=A4))
    assert simulate_print(pdf).top.text == "1" * 9 and "100%" in result.notes[0]


def test_true_size_rejects_oversized_pages():
    with pytest.raises(InputError, match=r"do not fit .* at true size"):
        impose_to_bytes(create_numbered_pdf(4, A4), FoldOptions(true_size=True))


@pytest.mark.parametrize(("fold", "has_cuts"), [("saddle", False), ("roll", False), ("stack", True), ("zine", True)])
def test_default_marks_appear_only_for_cuts(fold, has_cuts):
    blank = PdfBuilder().add_page().add_page().add_page().add_page().to_bytes()
    has_ink = [
        render_page(impose_to_bytes(blank, FoldOptions(fold=fold, marks=item))[0]).min() < 250
        for item in (None, False, True)
    ]
    assert has_ink == [has_cuts, False, True]


def test_collating_marks_step_down_and_sewing_marks_are_on_center_spreads():
    blank = PdfBuilder()
    for _ in range(24):
        blank.add_page()
    pdf, _ = impose_to_bytes(blank.to_bytes(), FoldOptions(fold="signatures", sheets=2, marks=True))
    spines = [(render_page(pdf, side)[45:-45, 420, 0] < 200).nonzero()[0] for side in range(12)]
    assert spines[0].max() <= spines[4].min() + 1 and spines[4].max() <= spines[8].min() + 1
    assert [len(spine) > 0 for spine in spines] == [True, False, False, True] * 3
    assert list(spines[3]) == list(spines[11])


@pytest.mark.parametrize("rtl", [False, True])
@pytest.mark.parametrize("fold", ["saddle", "signatures", "stack", "quarto", "octavo"])
def test_gutter_moves_every_page_away_from_the_spine(fold, rtl):
    gutter = 10 * MM
    for index, page in enumerate(impose_and_read(create_numbered_pdf(16), fold=fold, gutter=gutter, rtl=rtl)):
        (width, _), (x, _) = page.size, page.text_center
        spine_distance = x if (index % 2 == 0) != rtl else width - x
        assert page.text == str(index + 1) and spine_distance == pytest.approx((width + gutter) / 2, abs=0.1)


def test_crop_marks_leave_the_gutter_on_the_leaf():
    _, result = impose_to_bytes(create_numbered_pdf(4), FoldOptions("stack", gutter=20, marks=True))
    front = result.sides[0]
    mark_xs = [line.x0 for line in front.marks if line.x0 == line.x1]
    for placement in front.placements:
        assert pytest.approx(placement.box.left - 20, abs=0.01) in mark_xs
        assert pytest.approx(placement.box.left, abs=0.01) not in mark_xs
