import shutil
import subprocess

import pytest
from fontTools.designspaceLib import DesignSpaceDocument
from fontTools.fontBuilder import FontBuilder
from fontTools.pens.t2CharStringPen import T2CharStringPen
from fontTools.pens.ttGlyphPen import TTGlyphPen
from fontTools.varLib import build
from hypothesis import given
from hypothesis import strategies as st

from printkit.core.diagnostics import InputError
from printkit.display.fonts import load_font
from printkit.display.items import GroupItem, StructureTag
from tests.support.display_items import (
    GARAMOND,
    SYMBOLS,
    create_glyph_run,
    extract_page_text,
    measure_ink_bounds,
    parse_pdf,
    render_single_page,
)

HANZI = [chr(0x4E00 + index) for index in range(1200)]


def create_bar_font(cff, height=500):
    """Each glyph is a bar from 100 to 400 across. "A" and "a" share one, and "b" is twice as tall."""
    builder = FontBuilder(1000, isTTF=not cff)
    characters = {ord(text): f"g{ord(text.lower())}" for text in ["A", "a", "b", " ", "-", *HANZI]}
    names = [".notdef", *dict.fromkeys(characters.values())]
    builder.setupGlyphOrder(names)
    builder.setupCharacterMap(characters)
    glyphs = {}
    for name in names:
        pen, top = T2CharStringPen(500, None) if cff else TTGlyphPen(), height * (2 if name == "g98" else 1)
        if name != "g32":
            pen.moveTo((100, 0))
            for corner in ((100, top), (400, top), (400, 0)):
                pen.lineTo(corner)
            pen.closePath()
        glyphs[name] = pen.getCharString() if cff else pen.glyph()
    if cff:
        builder.setupCFF("Bars", {}, glyphs, {})
    else:
        builder.setupGlyf(glyphs)
    builder.setupHorizontalMetrics(dict.fromkeys(names, (500, 100)))
    builder.setupHorizontalHeader(ascent=1000, descent=-200)
    builder.setupNameTable({"familyName": "Bars", "styleName": "Regular", "psName": "Bars"})
    builder.setupOS2()
    builder.setupPost()
    return builder


@pytest.fixture(scope="module", params=["ttf", "otf"])
def fonts(request, tmp_path_factory):
    """A static font's file, and a variable one's whose bars grow to 800 at weight 900."""
    directory = tmp_path_factory.mktemp("fonts")
    space = DesignSpaceDocument()
    space.addAxisDescriptor(name="Weight", tag="wght", minimum=400, default=400, maximum=900)
    for weight, height in ((400, 500), (900, 800)):
        path = directory / f"{weight}.{request.param}"
        create_bar_font(request.param == "otf", height).save(path)
        space.addSourceDescriptor(path=str(path), location={"Weight": weight})
    build(space, optimize=False)[0].save(directory / "variable")
    return directory / f"400.{request.param}", directory / "variable"


def extract_with_poppler(pdf):
    if not shutil.which("pdftotext"):
        pytest.skip("Poppler is not installed")
    return subprocess.run(["pdftotext", "-", "-"], input=pdf, capture_output=True, check=True).stdout.decode()


def extract_with_pdfium(pdf):
    return extract_page_text(pdf).replace("\ufffe", "")  # its mark for a hyphen at which it joined a word


@pytest.fixture(params=[extract_with_pdfium, extract_with_poppler])
def extract_words(request):
    return lambda pdf: request.param(pdf).split()


@pytest.mark.parametrize(
    ("text", "options"),
    [
        ("The office affixed fifty flowers", {}),
        ("Small Caps Office 1865", {"features": ("smcp", "c2sc", "onum")}),
        ("SPACED Out title", {"tracking": 200, "space": 7}),
        ("AVATAR To Wave (a\\b) ()", {}),
        ("a tight line of it", {"space": 1.8}),
        ("a loose line of it", {"space": 9}),
        ("Théâtre Ωμέγα Жизнь q̣́", {}),
        ("♠♥ ⚄🂡", {"font": SYMBOLS}),
    ],
)
def test_extracted_text_matches_source(extract_words, text, options):
    assert extract_words(render_single_page(create_glyph_run(text, **options))) == text.split()


@pytest.mark.parametrize("tagged", [False, True])
def test_hyphenated_word_is_extracted_whole(extract_words, tagged):
    lines = [create_glyph_run("a well-worn extra-", ending="hyphen"), create_glyph_run("ordinary hat", y=54)]
    pdf = render_single_page(GroupItem(0, 0, lines, tags=(StructureTag("P"),)), tagged=tagged)
    assert extract_words(pdf) == ["a", "well-worn", "extraordinary", "hat"]


@given(
    st.lists(st.text("AVTWafiflyjé.,()\\Ж", min_size=1, max_size=6), min_size=1, max_size=5),
    st.floats(2, 8),
    st.sampled_from([0, 30, 120]),
    st.sampled_from(["", "hyphen"]),
    st.booleans(),
)
def test_last_glyph_position_matches_run_width(words, space, tracking, ending, tagged):
    run = create_glyph_run(" ".join(words) + "-", size=14, space=space, tracking=tracking, ending=ending)
    hyphen_run = create_glyph_run("-", size=14, x=run.x + run.width - run.words[-1].glyphs[-1].advance * 14 / 1000)
    if hyphen_run.words[0].glyphs[0].id == run.words[-1].glyphs[-1].id:
        complete, last = (
            measure_ink_bounds(render_single_page(item, size=(600, 60), tagged=tagged)) for item in (run, hyphen_run)
        )
        assert complete[2] == pytest.approx(last[2], abs=0.6)


def test_embedded_font_is_subset():
    (font,) = parse_pdf(render_single_page(create_glyph_run("Hello"))).pages[0]["/Resources"]["/Font"].values()
    descriptor = font.get_object()["/DescendantFonts"][0].get_object()["/FontDescriptor"]
    assert descriptor["/FontName"][7:] == "+EBGaramond-Regular"
    assert 0 < len(descriptor["/FontFile2"].get_data()) < GARAMOND.path.stat().st_size / 50


def test_custom_font_renders_expected_glyphs(fonts):
    font = load_font(fonts[0])
    assert measure_ink_bounds(render_single_page(create_glyph_run("aA", 0, 150, 100, font=font))) == [10, 100, 90, 150]
    assert measure_ink_bounds(render_single_page(create_glyph_run("a b", 0, 150, 100, font=font, tracking=100))) == [
        10,
        50,
        125,
        150,
    ]


@pytest.mark.parametrize(("axes", "top"), [((), 100), ((("wght", 900),), 70), ((("wght", 650),), 85)])
def test_variable_font_is_instanced_at_its_axes(fonts, axes, top):
    assert measure_ink_bounds(
        render_single_page(create_glyph_run("a", 0, 150, 100, font=load_font(fonts[1], axes)))
    ) == pytest.approx([10, top, 40, 150], abs=0.5)


def test_shared_glyph_maps_to_each_character(fonts, extract_words):
    font = load_font(fonts[0])
    pdf = render_single_page(
        create_glyph_run("aAb Ab-", font=font, ending="hyphen"), create_glyph_run("ba a-b", y=56, font=font)
    )
    assert extract_words(pdf) == ["aAb", "Abba", "a-b"]


def test_large_character_set_is_extracted(fonts, extract_words):
    rows = ["".join(HANZI[at : at + 60]) for at in range(0, len(HANZI), 60)]
    runs = [create_glyph_run(row, y=20 + 14 * number, font=load_font(fonts[0])) for number, row in enumerate(rows)]
    pdf = render_single_page(*runs, size=(500, 750))
    assert extract_words(pdf) == rows == parse_pdf(pdf).pages[0].extract_text().split()


def test_color_only_glyph_is_rejected(tmp_path):
    builder = create_bar_font(cff=False)
    builder.setupCOLR({"g32": [("g97", 0)]})
    builder.setupCPAL([[(1, 0, 0, 1)]])
    builder.save(tmp_path / "emoji.ttf")
    with pytest.raises(InputError, match=r"emoji\.ttf.*colour"):
        render_single_page(create_glyph_run("a b", font=load_font(tmp_path / "emoji.ttf")))
