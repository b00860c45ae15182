"""Decks of finished card images."""

from io import BytesIO

import pytest
from PIL import Image, ImageDraw

import printkit as api
from tests.support.card_sheets import (
    BACKGROUND,
    create_face_image,
    cut_out_cards,
    print_marked_cards,
    read_both_sides,
    read_markers,
    render_page,
)
from tests.support.paper_simulator import simulate_print


@pytest.fixture
def faces(tmp_path):
    (directory := tmp_path / "faces").mkdir()
    return directory


def save_faces(directory, letters_by_name, size=(375, 525)):
    for name, letter in letters_by_name.items():
        (directory / name).parent.mkdir(exist_ok=True)
        create_face_image(letter, size).save(directory / f"{name}.png")


@pytest.mark.parametrize(
    "names",
    [
        {"owl-front": "A", "owl-back": "a", "rat 2": "B", "back": "z"},
        {"x1[face]": "A", "x1[back]": "a", "x10[face,1]": "B", "Card Back": "z"},
        {"front_2": "A", "back_2": "a", "front_10": "B", "cardback": "z"},
        {"fronts/owl": "A", "backs/owl": "a", "fronts/rat": "B", "backs/blue": "z"},
    ],
)
def test_file_names_pair_backs_with_fronts(printkit, tmp_path, faces, names):
    save_faces(faces, names)
    result = printkit("cards", "faces", "-o", "out.pdf")
    assert print_marked_cards(tmp_path / "out.pdf") == ["Aa", "Bz"]
    assert result.stdout.count(", back ") == 2


@pytest.mark.parametrize("options", [("--fold", "gutterfold"), ("--flip", "short", "--bleed", "3mm")])
def test_spreadsheet_of_images_has_every_back_behind_its_front(run_cards, faces, options):
    save_faces(faces, {"a": "A", "b": "B", "c": "C", "x": "x", "z": "z"})
    rows = "Front,Back,Qty\nfaces/a.png,faces/x.png,1\nfaces/c.png,,0\nfaces/b.png,,1\n"
    pdf = run_cards(rows, "--back", "faces/z.png", *options).pdf
    assert print_marked_cards(pdf, "short", is_gutterfold="--fold" in options) == ["Ax", "Bz"]


def test_landscape_faces_are_rotated_onto_the_same_sheet(printkit, tmp_path, faces):
    save_faces(faces, {"a": "A", "b": "B"})
    save_faces(faces, {"c-front": "C", "c-back": "c"}, (525, 375))
    assert "3 cards of 63.5 × 88.9 mm" in printkit("cards", "faces", "-o", "out.pdf").stdout
    sheets = simulate_print(tmp_path / "out.pdf", "long", read_characters=read_markers).split_sheets()
    card = cut_out_cards(tmp_path / "out.pdf", sheets)[2]
    assert read_both_sides([card]) == [("C", "c")] and card.width > card.height


def test_names_give_quantities_and_a_title_may_end_in_back(faces):
    save_faces(faces, {"owl[face,3]": "A", "Strike back": "B", "rat": "C"})
    cards = api.describe_deck(faces).cards
    assert [(card.title, card.quantity) for card in cards] == [("owl", 3), ("rat", 1), ("Strike back", 1)]


@pytest.mark.parametrize(
    ("pixels", "options", "expected"),
    [
        ((750, 1050), (), "poker, 63.5 × 88.9 mm, with no bleed"),
        ((825, 1125), (), "poker, 63.5 × 88.9 mm, with 3.2 mm of bleed"),
        ((822, 1122), (), "poker, 63.5 × 88.9 mm, with 3 mm of bleed"),
        ((744, 1039), (), "63 × 88 mm, with no bleed"),
        ((488, 680), (), "poker, 63.5 × 88.9 mm, with no bleed"),
        ((900, 1500), (), "tarot"),
        ((750, 1050), ("--size", "mini"), "mini, 44.4 × 63.5 mm"),
        ((800, 1100), ("--size", "poker", "--source-bleed", "2.1mm"), "with 2.1 mm of bleed"),
        ((600, 600), ("--size", "poker"), "29% of it is cropped"),
    ],
)
def test_size_and_bleed_are_inferred_and_reported(printkit, faces, pixels, options, expected):
    Image.new("L", pixels, 90).save(faces / "a.png")
    assert expected in printkit("cards", "faces/a.png", *options).stdout


def test_unknown_size_is_an_error(printkit, faces):
    Image.new("L", (1000, 170)).save(faces / "banner.png")
    assert "--size" in printkit("cards", "faces", status=1).stderr


def test_existing_bleed_lies_outside_the_trim(faces):
    image = Image.new("RGB", (825, 1125), "red")
    image.paste("blue", (37, 37, 788, 1088))
    image.save(faces / "a.png")
    (without_bleed,), (with_bleed,) = (
        api.build_cards(faces, edition="screen", bleed=bleed).files for bleed in ("0", "9pt")
    )
    assert render_page(without_bleed.content).crop((1, 1, 179, 251)).getcolors() == [(178 * 250, (0, 0, 255))]
    assert [render_page(with_bleed.content).getpixel((x, 100)) for x in (7, 11)] == [(255, 0, 0), (0, 0, 255)]


@pytest.mark.parametrize(("suffix", "outside"), [("png", (0, 0, 0, 0)), ("jpg", "white")])
def test_generated_bleed_covers_edges_and_rounded_corners(faces, suffix, outside):
    image = Image.new("RGBA", (750, 1050), outside)
    ImageDraw.Draw(image).rounded_rectangle((0, 0, 749, 1049), 36, (20, 60, 20))
    image.convert("RGB" if suffix == "jpg" else "RGBA").save(faces / f"a.{suffix}")
    _, front = api.build_cards(faces, images=True).files
    (faces / "result").write_bytes(front.content)
    with Image.open(faces / "result") as result:
        assert result.size == (825, 1125)
        assert max(high for _, high in result.getextrema()) < 100


def test_cached_corners_follow_an_edited_image(faces):
    for color in ((20, 60, 20), (90, 20, 20)):
        image = Image.new("RGB", (750, 1050), "white")
        ImageDraw.Draw(image).rounded_rectangle((0, 0, 749, 1049), 36, color)
        image.save(faces / "a.png")
        _, front = api.build_cards(faces, images=True, dpi=50).files
        assert Image.open(BytesIO(front.content)).getpixel((2, 2)) == pytest.approx(color, abs=2)


def test_jpeg_is_embedded_once_and_unchanged(faces):
    Image.effect_noise((1500, 2100), 9).convert("RGB").save(path := faces / "a[face,4].jpg", quality=50)
    scan_data = path.read_bytes().partition(b"\xff\xda")[2]
    assert api.build_cards(faces, bleed="3mm").files[0].content.count(scan_data) == 1


def test_exported_images_rebuild_the_same_deck(printkit, tmp_path, faces):
    save_faces(faces, {"a": "A", "a-back": "a", "b": "B", "b-back": "b"})
    printkit("cards", "faces", "--images", "--dpi", 150, "-o", "first.pdf")
    assert "3.2 mm of bleed" in printkit("cards", "first-images", "-o", "second.pdf").stdout
    assert print_marked_cards(tmp_path / "second.pdf") == ["Aa", "Bb"]
    assert render_page(tmp_path / "second.pdf").getpixel((40, 60)) == BACKGROUND


def test_progress_is_reported(faces):
    save_faces(faces, {"a": "A", "b": "B"})
    reports = []
    api.build_cards(faces, session=api.BuildSession(on_progress=lambda *report: reports.append(report)))
    assert ("Reading images", 2, 2) in reports


def test_unusual_image_size_warns_of_unknown_bleed(printkit, tmp_path):
    create_face_image("A", (661, 898)).save(tmp_path / "owl.png", dpi=(300, 300))
    assert "--source-bleed" in printkit("cards", "owl.png").stdout
    confirmed = printkit("cards", "owl.png", "--source-bleed", "3mm").stdout
    assert "50 × 70 mm, with 3 mm of bleed" in confirmed and "warning" not in confirmed


def test_side_letters_and_multipliers_in_names_are_read(printkit, tmp_path):
    (faces := tmp_path / "faces" / "old").mkdir(parents=True)
    names = {"elf_f": "A", "elf_b": "a", "imp x2": "B", "2x orc": "C", "t_a": "D", "t_b": "E", "t_f": "F", "old/z": "Z"}
    for name, letter in names.items():
        create_face_image(letter).save(faces.parent / f"{name}.png")
    output = printkit("cards", "faces").stdout
    assert "elf_f.png, back elf_b.png" in output and "imp x2.png × 2" in output and "2x orc.png × 2" in output
    assert "8 cards" in output and "Not read: the images in faces" in output


def test_unreadable_image_in_a_directory_is_not_skipped(printkit, tmp_path):
    (tmp_path / "faces").mkdir()
    for name in ("owl.png", "owl.tif", "bat.tif"):
        create_face_image("A").save(tmp_path / "faces" / name)
    assert "bat.tif" in printkit("cards", "faces", status=1).stderr
    (tmp_path / "faces" / "bat.tif").unlink()
    assert "1 card of" in printkit("cards", "faces").stdout


@pytest.mark.parametrize(("command", "expected"), [("cards", "1 image: poker"), ("standees", "1 standee")])
def test_svg_with_text_is_a_finished_image(printkit, tmp_path, command, expected):
    (tmp_path / "owl.svg").write_text(
        '<svg xmlns="http://www.w3.org/2000/svg" width="63.5mm" height="88.9mm">'
        '<rect width="100%" height="100%" fill="red"/><text y="20">Owl</text></svg>'
    )
    assert expected in printkit(command, "owl.svg", "-o", "out.pdf").stdout
    colors = render_page(tmp_path / "out.pdf").getcolors(10**6)
    assert sum(count for count, (red, green, _) in colors if red > 240 and green < 20) > 5000
