"""Each page looks as it does when printed alone, for each kind of irregularity that real PDFs have."""

import random
import shutil
import subprocess
import zlib
from io import BytesIO

import numpy as np
import pytest
from PIL import Image, ImageFilter
from pypdf import PdfReader, PdfWriter

from printkit import impose_pdf
from printkit.core.diagnostics import InputError
from printkit.imposition.imposer import create_spreads, impose_to_bytes
from printkit.imposition.options import FoldOptions
from tests.support.paper_simulator import simulate_print
from tests.support.pdf_builder import FONT, PdfBuilder, create_numbered_pdf, format_text_operators, render_page

SIZE = 200, 300
ART = "1 0 0 rg 20 20 60 90 re f 0 0 1 rg 110 200 70 40 re f 0 g " + format_text_operators(47, 100, 150, 40)
BOX = "/Rect[40 120 160 150]/F 4"
FORM = "/AcroForm<</Fields[{}]/DA(/F 14 Tf 0 g)/DR<<" + FONT + ">>{}>>"


def create_page_pdf(content=ART, entries="", size=SIZE, resources="", **document):
    return PdfBuilder().add_page(content, entries, size, resources).to_bytes(**document)


def add_appearance_stream(pdf, content="0 .6 0 rg 0 0 30 10 re f 0 0 10 20 re f", entries="/Subtype/Form"):
    return pdf.add_stream(content, f"/BBox[0 0 30 20]{entries}")


def create_annotated_pdf(annotation, entries="", form=None, appearance=None):
    pdf = PdfBuilder()
    reference = pdf.add_object(
        "<<" + annotation.replace("APPEARANCE", add_appearance_stream(pdf, **appearance or {})) + ">>"
    )
    catalog = "" if form is None else FORM.format(reference, form)
    return pdf.add_page(ART, f"/Annots[{reference}]{entries}", SIZE).to_bytes(catalog)


def create_indirect_rotation_pdf():
    pdf = PdfBuilder()
    return pdf.add_page(ART, f"/Rotate {pdf.add_object('270')}", SIZE).to_bytes()


def create_multi_stream_pdf(*parts):
    pdf = PdfBuilder()
    return pdf.add_page(
        None, f"/Contents[{' '.join(pdf.add_stream(part, compress=True) for part in parts)}]", SIZE
    ).to_bytes()


def create_layered_pdf(settings, group=""):
    pdf = PdfBuilder()
    layer = pdf.add_object(f"<</Type/OCG/Name(Secrets){group}>>")
    pdf.add_page(ART + "/OC/L BDC 0 100 200 90 re f EMC", "", SIZE, f"/Properties<</L {layer}>>")
    return pdf.to_bytes(f"/OCProperties<</OCGs[{layer}]/D<<{settings.replace('LAYER', layer)}>>>>")


def create_inherited_resources_pdf():
    pdf = PdfBuilder()
    form = pdf.add_stream(format_text_operators(5, 50, 250, 40), "/Subtype/Form/BBox[0 0 200 300]")
    return pdf.add_page(ART + "/X Do", "", SIZE, f"/XObject<</X {form}>>").to_bytes()


def create_pattern_pdf():
    pdf = PdfBuilder()
    cell = "/PatternType 1/PaintType 1/TilingType 1/BBox[0 0 50 50]/XStep 50/YStep 50/Resources<<>>"
    return pdf.add_page(
        "/Pattern cs/T scn 0 0 200 300 re f", "", SIZE, f"/Pattern<</T {pdf.add_stream('0 0 25 25 re f', cell)}>>"
    ).to_bytes()


def create_encrypted_pdf(algorithm, user=""):
    writer, result = PdfWriter(clone_from=BytesIO(create_page_pdf())), BytesIO()
    writer.encrypt(user, "owner", algorithm=algorithm)
    writer.write(result)
    return result.getvalue()


def create_nul_separated_pdf():
    """Some CAD programs use NUL, which PDF counts as white space, between tokens."""
    pdf = PdfBuilder()
    entries = "/Subtype/Image/Width 2/Height 2/BitsPerComponent 8/ColorSpace[/Indexed/DeviceRGB\x001<ff00000000ff>]"
    image = pdf.add_stream(b"\0\1\1\0", entries).replace(" ", "\0")
    return pdf.add_page("99 0 0 99 20 20 cm/I Do", "", SIZE, f"/XObject<</I\0{image}>>").to_bytes()


def create_incrementally_saved_pdf():
    """Like macOS Preview, the update gives a new object the number of the original cross-reference stream."""
    pdf = PdfBuilder()
    stamp = pdf.add_object(f"<</Subtype/Stamp{BOX}/AP<</N {add_appearance_stream(pdf)}>>>>")
    number = len(pdf.objects) + 3  # after the page and its content
    body, _, table = pdf.add_page(ART, f"/Annots {number} 0 R", SIZE).to_bytes().partition(b"xref\n")
    offsets = [int(row[:10]) for row in table.splitlines()[1 : number + 1]]
    rows = b"".join(bytes([min(offset, 1)]) + offset.to_bytes(2) + b"\0" for offset in offsets)
    entries = b"/Type/XRef/Size %d/W[1 2 1]/Root 1 0 R/Length %d" % (number, len(rows))
    original = body + b"%d 0 obj\n<<%b>>\nstream\n%b\nendstream\nendobj\n" % (number, entries, rows)
    original += b"startxref\n%d\n%%%%EOF\n" % len(body)
    updated = original + b"%d 0 obj\n[%b]\nendobj\n" % (number, stamp.encode())
    table = b"xref\n0 1\n0000000000 65535 f \n%d 1\n%010d 00000 n \n" % (number, len(original))
    trailer = b"trailer\n<</Size %d/Root 1 0 R/Prev %d>>\n" % (number + 1, len(body))
    return updated + table + trailer + b"startxref\n%d\n%%%%EOF\n" % len(updated)


SOURCE_VARIANTS = {
    "NUL as white space": create_nul_separated_pdf(),
    "reused object number": create_incrementally_saved_pdf(),
    **{
        f"rotate {rotation}": create_page_pdf(entries=f"/Rotate {rotation}")
        for rotation in (90, 180, 270, 360, -90, 450)
    },
    "rotate inherited": create_page_pdf(tree="/Rotate 90"),
    "rotate indirect": create_indirect_rotation_pdf(),
    "all inherited": create_page_pdf(size=None, resources=None, tree=f"/MediaBox[0 0 200 300]/Resources<<{FONT}>>"),
    "crop box": create_page_pdf(entries="/CropBox[40 60 160 220]"),
    "crop box rotated": create_page_pdf(entries="/CropBox[40 60 160 280]/Rotate 90"),
    "crop box inherited": create_page_pdf(tree="/CropBox[40 60 160 220]"),
    "crop box too large": create_page_pdf(entries="/CropBox[-50 -50 400 400]"),
    "away from the origin": create_page_pdf(entries="/MediaBox[-40 50 160 350]", size=None),
    "reversed corners": create_page_pdf(entries="/MediaBox[200 300 0 0]/CropBox[180 10 30 280]", size=None),
    "art beyond the edge": create_page_pdf(ART + "-500 100 1500 30 re f"),
    "no contents": create_page_pdf(None),
    "no parts": create_multi_stream_pdf(),
    "operator across parts": create_multi_stream_pdf(
        "1 0 0 rg 20 20", "60 90 re", "f", format_text_operators(4, 99, 200)
    ),
    "unbalanced state": create_page_pdf("Q Q " + ART + "q q 0 0 9 9 re W n 3 0 0 3 0 0 cm"),
    "form without resources": create_inherited_resources_pdf(),
    "pattern": create_pattern_pdf(),
    "transparency group": create_page_pdf(
        "/G gs " + ART + "0 1 0 rg 0 0 150 250 re f",
        "/Group<</S/Transparency/CS/DeviceRGB/I true>>",
        resources="/ExtGState<</G<</ca .5/BM/Multiply>>>>",
    ),
    "hidden layer": create_layered_pdf("/OFF[LAYER]"),
    "layers off unless named": create_layered_pdf("/BaseState/OFF"),
    "layer named as on": create_layered_pdf("/BaseState/OFF/ON[LAYER]"),
    "layer for the screen": create_layered_pdf(
        "/AS[<</Event/Print/Category[/Print]/OCGs[LAYER]>>]", "/Usage<</Print<</PrintState/OFF>>>>"
    ),
    "stamp": create_annotated_pdf(f"/Subtype/Stamp{BOX}/AP<</N APPEARANCE>>"),
    "stamp on a rotated page": create_annotated_pdf(f"/Subtype/Stamp{BOX}/AP<</N APPEARANCE>>", "/Rotate 90"),
    **{
        f"stamp that stays upright at {rotation}": create_annotated_pdf(
            "/Subtype/Stamp/Rect[90 140 150 170]/F 20/AP<</N APPEARANCE>>", f"/Rotate {rotation}"
        )
        for rotation in (90, 180, 270)
    },
    "stamp with a matrix": create_annotated_pdf(
        f"/Subtype/Stamp{BOX}/AP<</N APPEARANCE>>", appearance={"entries": "/Matrix[0 1 -1 0 7 9]"}
    ),
    "stamp for the screen": create_annotated_pdf("/Subtype/Stamp/Rect[40 120 160 150]/AP<</N APPEARANCE>>"),
    "hidden stamp": create_annotated_pdf("/Subtype/Stamp/Rect[40 120 160 150]/F 6/AP<</N APPEARANCE>>"),
    "appearance-less square": create_annotated_pdf(f"/Subtype/Square{BOX}/C[1 0 0]/IC[0 1 0]/BS<</W 4>>"),
    "appearance-less ink": create_annotated_pdf(f"/Subtype/Ink{BOX}/C[1 0 0]/BS<</W 8>>/InkList[[40 120 160 150]]"),
    "appearance-less note": create_annotated_pdf("/Subtype/Text/Rect[40 250 43 253]/F 4/Contents(Hello)"),
    "highlight outside its box": create_annotated_pdf(
        f"/Subtype/Highlight{BOX}/C[0 1 1]/QuadPoints[9 280 99 280 9 250 99 250]"
    ),
    "field": create_annotated_pdf(f"/Subtype/Widget/FT/Tx/T(a)/V(x){BOX}/AP<</N APPEARANCE>>", form=""),
    "ticked box": create_annotated_pdf(
        f"/Subtype/Widget/FT/Btn/T(a)/V/On/AS/On{BOX}/AP<</N<</On APPEARANCE>>>>", form=""
    ),
    "unticked box": create_annotated_pdf(
        f"/Subtype/Widget/FT/Btn/T(a)/AS/Off{BOX}/AP<</N<</On APPEARANCE>>>>", form=""
    ),
    "appearance-less field": create_annotated_pdf(
        f"/Subtype/Widget/FT/Tx/T(a)/V(Mabel Quince){BOX}", form="/NeedAppearances true"
    ),
    "appearance-less rotated field": create_annotated_pdf(
        "/Subtype/Widget/FT/Tx/T(a)/V(Mabel Quince)/Rect[5 120 35 280]/F 4/MK<</R 90>>", "/Rotate 90", form=""
    ),
    "appearance-less choice": create_annotated_pdf(
        f"/Subtype/Widget/FT/Ch/Ff 131072/T(a)/V(b)/Opt[[(b)(Botanist)]]{BOX}", form=""
    ),
    **{
        f"owner password {algorithm}": create_encrypted_pdf(algorithm)
        for algorithm in ("RC4-128", "AES-128", "AES-256")
    },
}


def measure_difference(first, second):
    """The most by which two images differ, once they are blurred enough to ignore subpixel offsets."""
    first, second = (Image.fromarray(item.astype("uint8")).filter(ImageFilter.BoxBlur(4)) for item in (first, second))
    return abs(np.asarray(first, int) - np.asarray(second, int)).max()


def assert_renders_like_source(source, fold="saddle", number=0):
    """On a sheet whose cells are just the page's size, the page is in its cell and the other cells are blank."""
    source_pixels = render_page(source, number, scale=2)
    height, width, _ = source_pixels.shape
    # Page 1 of a booklet is on the right; page 4 of a quarto is upside down at the top right.
    pages, rows = (f"{number + 1}", 1) if fold == "saddle" else (f"blank,blank,blank,{number + 1}", 2)
    pdf, _ = impose_to_bytes(source, FoldOptions(fold=fold, pages=pages, bind="side", paper=(width, rows * height / 2)))
    expected = np.full((rows * height, 2 * width, 3), 255)
    expected[:height, width:] = source_pixels if fold == "saddle" else source_pixels[::-1, ::-1]
    assert measure_difference(render_page(pdf, scale=2), expected) < 45


@pytest.mark.parametrize("fold", ["saddle", "quarto"])
@pytest.mark.parametrize("variant", SOURCE_VARIANTS)
def test_imposed_page_renders_like_source(variant, fold):
    assert_renders_like_source(SOURCE_VARIANTS[variant], fold)


def render_with_poppler(pdf):
    command = ["pdftoppm", "-r", "144", "-cropbox", "-l", "1", "-"]
    output = subprocess.run(command, input=pdf, capture_output=True, check=True).stdout
    return np.asarray(Image.open(BytesIO(output)), int)


PATH_ANNOTATIONS = {
    "ink outside its box": "/Subtype/Ink/InkList[[20 250 180 280 20 280][150 20 180 90]]/BS<</W 5>>",
    "ink with a /Border": "/Subtype/Ink/InkList[[20 250 180 280]]/Border[0 0 6]",
    "line outside its box": "/Subtype/Line/L[20 250 180 280]/BS<</W 5>>",
    "polygon outside its box": "/Subtype/Polygon/Vertices[20 250 180 280 20 280]/IC[0 1 0]/BS<</W 3>>",
}
POPPLER_SOURCES = {
    name: create_annotated_pdf(f"{entries}/C[1 0 1]/Rect[1 1 9 9]/F 4") for name, entries in PATH_ANNOTATIONS.items()
} | {
    name: SOURCE_VARIANTS[name]
    for name in (
        *("NUL as white space", "reused object number", "crop box rotated", "operator across parts", "pattern"),
        *("form without resources", "transparency group", "hidden layer", "stamp on a rotated page", "field"),
    )
}


@pytest.mark.skipif(not shutil.which("pdftoppm"), reason="Poppler is not installed")
@pytest.mark.parametrize("variant", POPPLER_SOURCES)
def test_imposed_page_renders_like_source_in_poppler(variant):
    expected = render_with_poppler(POPPLER_SOURCES[variant])
    height, width, _ = expected.shape
    pdf, _ = impose_to_bytes(POPPLER_SOURCES[variant], FoldOptions(bind="side", paper=(width, height / 2)))
    assert expected.min() < 99 and measure_difference(render_with_poppler(pdf)[:, width:], expected) < 45


def test_form_font_is_embedded_once_when_appearances_are_generated():
    pdf, program = PdfBuilder(), random.Random(2).randbytes(50_000)
    descriptor = f"<</Type/FontDescriptor/FontName/Custom/Flags 32/FontFile2 {pdf.add_stream(program)}>>"
    font = pdf.add_object(
        f"<</Type/Font/Subtype/TrueType/BaseFont/Custom/Encoding/WinAnsiEncoding/FontDescriptor{descriptor}>>"
    )
    field = pdf.add_object(f"<</Subtype/Widget/FT/Tx/T(a)/V(Mabel)/DA(/C 14 Tf 0 g){BOX}>>")
    pdf.add_page("BT/C 9 Tf 9 9 Td(7)Tj ET", f"/Annots[{field}]/Resources<</Font<</C {font}>>>>", SIZE, None)
    source = pdf.to_bytes(f"/AcroForm<</Fields[{field}]/DR<</Font<</C {font}>>>>>>")
    output, _ = impose_to_bytes(source, FoldOptions())
    assert simulate_print(output).top.text == "7Mabel" and len(output) < 1.1 * len(source)


def test_image_comparison_detects_missing_field():
    assert (
        measure_difference(
            render_page(SOURCE_VARIANTS["appearance-less field"], scale=2), render_page(create_page_pdf(), scale=2)
        )
        > 60
    )


def extract_imposed_text(source, **options):
    return simulate_print(impose_to_bytes(source, FoldOptions(**options))[0]).top.text


@pytest.mark.parametrize("value", ["Zoë", "Łucja", "Жанна"])
def test_field_without_appearance_keeps_its_characters(value):
    field = f"/Subtype/Widget/FT/Tx/T(a)/V<FEFF{value.encode('utf-16-be').hex()}>{BOX}"
    assert extract_imposed_text(create_annotated_pdf(field, form="")) == "47" + value


def test_field_with_unsupported_character_is_rejected():
    with pytest.raises(InputError, match="contains “蘭”"):
        extract_imposed_text(create_annotated_pdf(f"/Subtype/Widget/FT/Tx/T(a)/V<FEFF862D>{BOX}", form=""))


def test_stale_appearance_is_regenerated():
    field = f"/Subtype/Widget/Parent<</FT/Tx/T(a)/V(New)>>{BOX}/AP<</N APPEARANCE>>"
    assert (
        extract_imposed_text(
            create_annotated_pdf(
                field, form="/NeedAppearances true", appearance={"content": format_text_operators(1, 9, 9)}
            )
        )
        == "47New"
    )


def test_free_text_without_appearance_is_drawn():
    assert (
        extract_imposed_text(create_annotated_pdf(f"/Subtype/FreeText{BOX}/DA(/Helv 12 Tf)/Contents(Errata)"))
        == "47Errata"
    )


@pytest.mark.parametrize(
    "annotation",
    [
        f"/Subtype/Line{BOX}/L[40 135 160 135]/C[0 1 0]/BS<</W 6>>",
        f"/Subtype/Polygon{BOX}/Vertices[40 120 160 120 99 150]/IC[0 1 0]",
        f"/Subtype/Widget/FT/Btn/T(a)/V/Yes{BOX}",
    ],
)
def test_markup_without_appearance_is_drawn(annotation):
    marked, plain = (
        render_page(impose_to_bytes(item, FoldOptions())[0])
        for item in (create_annotated_pdf(annotation, form=""), create_page_pdf())
    )
    assert measure_difference(marked, plain) > 100


def test_omitted_annotation_is_reported():
    _, result = impose_to_bytes(create_annotated_pdf(f"/Subtype/Stamp{BOX}/Name/Draft"), FoldOptions())
    assert any("Left out 1 annotation" in note for note in result.notes)


def test_layer_visibility_survives_concatenation(tmp_path):
    impose_pdf(
        [SOURCE_VARIANTS["layer named as on"], SOURCE_VARIANTS["hidden layer"]],
        output=tmp_path / "out.pdf",
        paper="400x300pt",
    )
    assert (render_page(tmp_path / "out.pdf", 0)[190, 210] == 0).all()
    assert (render_page(tmp_path / "out.pdf", 1)[190, 10] == 255).all()


def test_user_unit_applies_to_true_size():
    _, result = impose_to_bytes(create_page_pdf(entries="/UserUnit 2"), FoldOptions(paper=(800, 600), true_size=True))
    assert result.sides[0].placements[1].box == (400, 0, 800, 600)


def test_bleed_is_kept_outside_and_not_at_the_spine():
    source = create_page_pdf(
        "1 0 0 rg 0 0 200 300 re f 0 g 10 10 180 280 re f", "/TrimBox[10 10 190 290]/BleedBox[2 2 198 298]"
    )
    sheet = render_page(impose_to_bytes(source, FoldOptions(paper=(440, 340), true_size=True))[0])
    assert [tuple(sheet[170, x]) for x in (218, 221, 398, 405, 411)] == [
        (255, 255, 255), (0, 0, 0), (0, 0, 0), (255, 0, 0), (255, 255, 255),
    ]  # fmt: skip


def test_content_streams_and_color_spaces_are_unchanged():
    pdf, content = PdfBuilder(), b"0 .9 .8 0 k 9 9 99 99 re f"
    cmyk = "/Group<</S/Transparency/CS/DeviceCMYK>>"
    for group in (cmyk, cmyk, "", "/Group<</S/Transparency/CS/DeviceRGB>>"):
        pdf.add_page(None, f"/Contents {pdf.add_stream(content, compress=True)}{group}")
    result, _ = impose_to_bytes(pdf.to_bytes(), FoldOptions(fold="nup"))
    uniform_side, mixed_side = PdfReader(BytesIO(result)).pages
    assert result.count(zlib.compress(content)) == 4
    assert uniform_side["/Group"]["/CS"] == "/DeviceCMYK" and "/Group" not in mixed_side
    assert mixed_side["/Resources"]["/XObject"]["/P1"]["/Group"]["/CS"] == "/DeviceRGB"


def add_noise_image(pdf, seed):
    entries = "/Subtype/Image/Width 200/Height 200/ColorSpace/DeviceGray/BitsPerComponent 8"
    return pdf.add_stream(random.Random(seed).randbytes(40_000), entries)


def create_random_content():
    next_random = random.Random(1).random
    return "".join(f"{next_random() * 200:.6f} {next_random() * 90:.6f} 1 1 re f " for _ in range(4000))


def create_shared_image_pdf():
    pdf = PdfBuilder()
    resources = f"/XObject<</I {add_noise_image(pdf, 0)}>>"
    for number in range(24):
        pdf.add_page("q 50 0 0 50 0 0 cm/I Do Q " + format_text_operators(number, 99, 99), "", SIZE, resources)
    return pdf.to_bytes()


def create_shared_stream_pdf(order, part):
    pdf = PdfBuilder()
    shared = pdf.add_stream(part, compress=True)
    for number in range(24):
        page_stream = pdf.add_stream(format_text_operators(number, 99, 199, 60))
        pdf.add_page(
            None, f"/Contents[{order.format(page_stream=page_stream, shared=shared, q=pdf.add_stream('q'))}]", SIZE
        )
    return pdf.to_bytes()


def create_cropped_pages_pdf():
    pdf = PdfBuilder()
    drawing = pdf.add_stream(create_random_content() + ART, compress=True)
    for number in range(24):
        pdf.add_page(None, f"/Contents {drawing}/CropBox[{number} {number} {number + 100} {number + 150}]", SIZE)
    return pdf.to_bytes()


SHARED_CONTENT_FACTORIES = {
    "image": create_shared_image_pdf,
    "watermark": lambda: create_shared_stream_pdf(
        "{q} {page_stream} {shared}", "Q q " + create_random_content() + format_text_operators(8, 30, 250) + "Q"
    ),
    "background that leaves state": lambda: create_shared_stream_pdf(
        "{shared} {page_stream}", "1 0 0 rg 1 0 0 1 9 30 cm " + create_random_content()
    ),
    "crops": create_cropped_pages_pdf,
}


@pytest.mark.parametrize("kind", SHARED_CONTENT_FACTORIES)
def test_shared_content_is_stored_once(kind):
    source = SHARED_CONTENT_FACTORIES[kind]()
    assert len(impose_to_bytes(source, FoldOptions())[0]) <= 1.1 * len(source) + 20_000
    imposed_pixels = render_page(
        impose_to_bytes(source, FoldOptions(paper=(2 * render_page(source).shape[1], len(render_page(source)))))[0],
        1,
        2,
    )
    assert measure_difference(imposed_pixels, np.hstack([render_page(source, 1, 2), render_page(source, 22, 2)])) < 45


@pytest.mark.parametrize("trailing_operators", ["0 0 99 300 re W n", "q 1 0 0 rg", "0 1 0 rg 50 150 99 99 re"])
def test_shared_stream_state_reaches_the_next_stream(trailing_operators):
    source = create_shared_stream_pdf(
        "{shared} {page_stream}", create_random_content()[:2000].rpartition("f")[0] + "f " + trailing_operators
    )
    imposed_pixels = render_page(impose_to_bytes(source, FoldOptions(paper=(400, 300)))[0], 1, 2)
    assert measure_difference(imposed_pixels, np.hstack([render_page(source, 1, 2), render_page(source, 22, 2)])) < 45


def test_many_pages_stay_within_the_size_bound():
    source = create_numbered_pdf(1000)
    assert (
        len(impose_to_bytes(source, FoldOptions(fold="signatures", marks=True, creep=0.3))[0])
        <= 1.1 * len(source) + 20_000
    )


def test_images_of_unselected_pages_are_not_copied():
    pdf = PdfBuilder()
    for number in range(4):
        pdf.add_page(f"99 0 0 99 0 0 cm/I#3{number} Do", size=SIZE, resources=None)
    source = pdf.to_bytes(
        tree=f"/Resources<</XObject<<{''.join(f'/I{index} {add_noise_image(pdf, index)}' for index in range(4))}>>>>"
    )
    result, _ = impose_to_bytes(source, FoldOptions(pages="3"))
    assert [random.Random(index).randbytes(100) in result for index in range(4)] == [False, False, True, False]


def test_decompression_limit_is_enforced():
    pdf = PdfBuilder()
    part = pdf.add_stream(b" " * 20_000_000, compress=True)
    with pytest.raises(InputError, match="75 MB"):
        impose_to_bytes(pdf.add_page(None, f"/Contents[{f'{part} ' * 50}]").to_bytes(), FoldOptions())


def test_output_is_reproducible():
    assert len({impose_to_bytes(SOURCE_VARIANTS["appearance-less field"], FoldOptions())[0] for _ in range(2)}) == 1


def test_spreads_keep_bookmarks():
    writer, source = PdfWriter(clone_from=BytesIO(create_numbered_pdf(4))), BytesIO()
    writer.add_outline_item(title="Three", page_number=2)
    writer.write(source)
    result = create_spreads(source.getvalue())
    assert [side.top.text for side in simulate_print(result).split_sheets()] == ["1", "23", "4"]
    reader = PdfReader(BytesIO(result))
    assert reader.get_destination_page_number(reader.outline[0]) == 1
