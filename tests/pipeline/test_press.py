"""Files for print shops. The PDF/X requirements are read here with pypdf, apart from printkit's own preflight."""

import shutil
import subprocess
from io import BytesIO

import numpy as np
import pypdfium2 as pdfium
import pytest
from PIL import Image, ImageCms, ImageFilter
from pypdf import PdfReader
from pypdf.generic import ContentStream, StreamObject

from printkit import InputError, build_book, build_pack, check_input
from printkit.core.units import INCH
from printkit.runtime.files import BUNDLED_DIRECTORY
from tests.support.display_items import create_rectangle, extract_page_text, get_color_operators, render_single_page

PROFILE = BUNDLED_DIRECTORY / "layouts" / "profiles" / "swop-tr003.icc"


def write_pack(directory, page_count, inside_cover="[]"):
    """Write a 6 × 9 in book with `page_count` interior pages."""
    (directory / "pack.yaml").write_text("documents: {book: {}}")
    pages = ["[Front]", inside_cover, *(f"[Leaf {number}]" for number in range(page_count)), "[]", "[Back]"]
    document = "".join(f"  - page: {page}\n" for page in pages)
    (directory / "book.yaml").write_text(f"page-size: 6x9in\nbook: yes\ncovers: yes\ndocument:\n{document}")
    return directory


def read_pages(file):
    return PdfReader(BytesIO(file.content)).pages


@pytest.mark.parametrize(
    ("shop", "page_count", "expected_count", "spine_inches", "side_count"),
    [
        ("lulu", 100, 100, 100 / 444 + 0.06, 1),
        ("lulu", 8, 8, 0, 1),
        ("kdp", 100, 100, 0.2252, 1),
        ("drivethrurpg", 20, 22, 22 * 0.00195, 1),
        ("mixam", 100, 100, 5 / 25.4, 2),
    ],
)
def test_cover_follows_shop_preset(tmp_path, shop, page_count, expected_count, spine_inches, side_count):
    interior, cover = build_pack(write_pack(tmp_path, page_count), shop=shop).files
    assert (len(read_pages(interior)), len(read_pages(cover))) == (expected_count, side_count)
    media_box = read_pages(cover)[0].mediabox
    assert (media_box.width / INCH, media_box.height / INCH) == pytest.approx((12.25 + spine_inches, 9.25), abs=0.001)


def test_short_book_gets_a_note_and_a_check_diagnostic(tmp_path):
    interior, cover = build_pack(write_pack(tmp_path, 8), shop="lulu").files
    assert "too few for a paperback" in interior.notes[0] and "no spine" in cover.print_instructions
    assert [found.code for found in check_input(tmp_path, shop="lulu").diagnostics if found.severity != "note"] == [
        "page-range"
    ]
    with pytest.raises(InputError, match="too few for a paperback from kdp"):
        check_input(tmp_path, shop="kdp")


def test_inside_cover_moves_to_interior_if_shop_prints_only_the_outside(tmp_path):
    interior, _ = build_pack(write_pack(tmp_path, 32, "[Credits]"), shop="lulu").files
    texts = [page.extract_text().strip() for page in read_pages(interior)[:3]]
    assert texts[0] == "" and "Credits" in texts[1] and "Leaf 0" in texts[2]


def test_game_crafter_gets_an_image_of_each_page(tmp_path):
    _, *images = build_pack(write_pack(tmp_path, 0), shop="game-crafter").files
    assert [Image.open(BytesIO(image.content)).size for image in images] == [(1875, 2775)] * 4


@pytest.fixture(scope="module")
def illustrated_book(tmp_path_factory):
    directory = tmp_path_factory.mktemp("book")
    noise = np.random.default_rng(1).integers(0, 256, (40, 40, 4), np.uint8)
    Image.fromarray(noise).resize((320, 320)).filter(ImageFilter.BLUR).save(directory / "cutout.png")
    svg = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 9 9"><circle r="9" fill="navy" opacity=".6"/></svg>'
    (directory / "mist.svg").write_text(svg)
    body = "See [the site](https://example.org).\n\n![A](cutout.png){width=1in}\n\n![B](mist.svg){width=1in}\n"
    (directory / "book.md").write_text(f"# Fog\n\n## Harbour\n\n{body}")
    return directory / "book.md"


def iter_objects(reader):
    return (reader.get_object(number) for number in range(1, reader.trailer["/Size"]))


def iter_dictionaries(value):
    if isinstance(value, dict):
        yield value
    for child in dict.values(value) if isinstance(value, dict) else value if isinstance(value, list) else ():
        yield from iter_dictionaries(child)


def test_files_meet_each_pdf_x_requirement(illustrated_book):
    interior, cover = build_book(illustrated_book, shop="lightning-source").files
    for file in (interior, cover):
        reader = PdfReader(BytesIO(file.content), strict=True)
        info, (intent,) = reader.metadata, reader.root_object["/OutputIntents"]
        assert file.content.startswith(b"%PDF-1.4") and b"/ObjStm" not in file.content
        assert len(reader.trailer["/ID"]) == 2 and not reader.is_encrypted
        assert (info.title, info["/Trapped"], info["/GTS_PDFXVersion"]) == ("Fog", "/False", "PDF/X-1a:2003")
        assert info.creation_date and info.modification_date
        assert (intent["/S"], intent["/OutputConditionIdentifier"]) == ("/GTS_PDFX", "CGATS TR 003")
        assert intent["/RegistryName"] == "http://www.color.org"
        for page in reader.pages:
            assert {"/TrimBox", "/BleedBox"} <= set(page) and not {"/ArtBox", "/Annots"} & set(page)
        for dictionary in (found for value in iter_objects(reader) for found in iter_dictionaries(value)):
            assert not {"/SMask", "/Group", "/ca", "/CA", "/BM", "/TR", "/JS"} & set(dictionary)
            assert dictionary.get("/ColorSpace", "/DeviceGray") in ("/DeviceGray", "/DeviceCMYK")
            assert dictionary.get("/Type") != "/FontDescriptor" or "/FontFile2" in dictionary
        forms = [value for value in iter_objects(reader) if isinstance(value, StreamObject) and "/BBox" in value]
        for stream in (*(page.get_contents() for page in reader.pages), *forms):
            assert not {b"rg", b"RG"} & {operator for _, operator in ContentStream(stream, reader).operations}
    assert "See the site" in "".join(
        extract_page_text(interior.content, index) for index in range(len(read_pages(interior)))
    )
    assert sum(len(page.images) for page in read_pages(interior)) == 2


def test_ghostscript_separations_are_within_ink_limit(illustrated_book, tmp_path):
    if not shutil.which("gs"):
        pytest.skip("Ghostscript is not installed")
    interior, _ = build_book(illustrated_book, shop="lightning-source").files
    command = ["gs", "-q", "-sDEVICE=tiff32nc", "-r50", "-o", tmp_path / "%d.tif", "-"]
    subprocess.run(command, input=interior.content, check=True)
    pages = [Image.open(BytesIO(path.read_bytes())) for path in tmp_path.glob("*.tif")]
    totals = [np.asarray(page).sum(axis=2).max() / 2.55 for page in pages]
    assert 150 < max(totals) <= 240


@pytest.mark.parametrize("color", [(0.48, 0.12, 0.19), (0.13, 0.42, 0.42), (0.95, 0.9, 0.8), (0.5, 0.5, 0.5)])
def test_separated_color_prints_as_specified(color):
    ((_, *inks),) = get_color_operators(render_single_page(create_rectangle(0, 0, 9, 9, color), color_mode="cmyk"))
    pixel = Image.new("CMYK", (1, 1), tuple(round(255 * ink) for ink in inks))
    options = {"renderingIntent": 1, "outputMode": "RGB", "flags": ImageCms.Flags.BLACKPOINTCOMPENSATION}
    printed = ImageCms.profileToProfile(pixel, str(PROFILE), ImageCms.createProfile("sRGB"), **options)
    assert printed.getpixel((0, 0)) == pytest.approx([255 * channel for channel in color], abs=8)


def test_custom_profile_is_embedded_as_output_intent(tmp_path):
    interior, _ = build_pack(write_pack(tmp_path, 4), shop="drivethrurpg", profile=PROFILE).files
    (intent,) = PdfReader(BytesIO(interior.content)).root_object["/OutputIntents"]
    assert (
        intent["/DestOutputProfile"].get_data() == PROFILE.read_bytes() and "/RegistryName" not in intent.get_object()
    )


@pytest.mark.parametrize(
    ("content", "options", "expected"),
    [
        (b"text", {"edition": "press"}, "not an ICC profile"),
        (PROFILE.read_bytes()[:9000], {"edition": "press"}, "damaged"),
        (ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes(), {"edition": "press"}, "not a CMYK output"),
        (PROFILE.read_bytes(), {"shop": "lulu"}, "is for CMYK files"),
    ],
    ids=["text", "truncated", "rgb", "rgb shop"],
)
def test_invalid_profile_is_rejected(tmp_path, content, options, expected):
    (tmp_path / "shop.icc").write_bytes(content)
    with pytest.raises(InputError, match=expected):
        build_pack(write_pack(tmp_path, 4), profile=tmp_path / "shop.icc", **options)


def test_image_quality_overrides_the_edition(illustrated_book):
    low, default, lossless = (
        len(build_book(illustrated_book, edition="screen", image_quality=quality).files[0].content)
        for quality in (10, None, 100)
    )
    assert low < default < lossless


@pytest.mark.parametrize(("page_count", "expected_inches"), [(300, 0.5), (302, 0.625)])
def test_long_kdp_book_gets_a_wider_inside_margin(tmp_path, page_count, expected_inches):
    interior, _ = build_pack(write_pack(tmp_path, page_count), shop="kdp").files
    with pdfium.PdfDocument(interior.content) as document:
        left, *_ = document[0].get_textpage().get_charbox(0)  # the first page has no bleed at the spine
    assert expected_inches <= left / INCH < expected_inches + 0.1
