"""Renders the images in folding.md and boxes-and-standees.md. Run it as `python docs/draw_folds.py`."""

from io import BytesIO
from pathlib import Path

import pypdfium2
from PIL import Image, ImageOps
from pypdf import PdfWriter

from printkit import build_box, build_standees, impose_pdf, tile_pdf
from printkit.core.units import PAPER_SIZES, Size
from printkit.imposition.options import FOLD_SUMMARIES

IMAGE_DIRECTORY = Path(__file__).parent / "pictures"
PAGE_COUNTS = {"signatures": 32, "octavo": 16, "roll": 6}  # the other folds are shown with 8 pages
RENDER_SCALE = 1.25


def create_blank_pdf(page_count: int, size: Size) -> bytes:
    """Return a PDF of `page_count` blank pages of `size`."""
    writer, output = PdfWriter(), BytesIO()
    for _ in range(page_count):
        writer.add_blank_page(*size)
    writer.write(output)
    return output.getvalue()


def save_diagram(guide: bytes, caption: str, name: str) -> None:
    """Save the part of the PDF `guide` from `caption` downward as the image `name`."""
    with pypdfium2.PdfDocument(guide) as document:
        page = document[0]
        text_page = page.get_textpage()
        caption_index, _ = text_page.search(caption).get_next()
        *_, caption_top = text_page.get_charbox(caption_index)
        top_crop = page.get_height() - caption_top - 4
        image = page.render(scale=RENDER_SCALE, crop=(0, 0, 0, top_crop)).to_pil().convert("L")
    save_trimmed_image(image, name)


def save_trimmed_image(image: Image.Image, name: str) -> None:
    """Save `image` as `name`, with a uniform white border."""
    trimmed = ImageOps.expand(image.crop(ImageOps.invert(image).getbbox()), 12, "white")
    trimmed.quantize(64).save(IMAGE_DIRECTORY / f"{name}.png", optimize=True)


def main() -> None:
    """Render one image for each fold, and those of tiles, a box and standees."""
    IMAGE_DIRECTORY.mkdir(exist_ok=True)
    for fold in FOLD_SUMMARIES:
        pdf = create_blank_pdf(PAGE_COUNTS.get(fold, 8), PAPER_SIZES["a5"])
        *_, guide = impose_pdf(pdf, fold=fold, paper="a4", guide=True, no_profile=True).files
        save_diagram(guide.content, "The front of sheet", f"fold-{fold}")
    mat = create_blank_pdf(1, PAPER_SIZES["a2"][::-1])
    *_, guide = tile_pdf(mat, paper="a4", guide=True, no_profile=True).files
    save_diagram(guide.content, "Lay out the", "fold-tiles")
    *_, guide = build_box(cards=52, paper="a4").files
    save_diagram(guide.content, "Flat, with", "box-guide")
    (standees,) = build_standees(IMAGE_DIRECTORY.parents[1] / "data/cinder-wake/data/standees.csv", paper="a4").files
    with pypdfium2.PdfDocument(standees.content) as document:
        save_trimmed_image(document[0].render(scale=RENDER_SCALE).to_pil().convert("RGB"), "standees")


if __name__ == "__main__":
    main()
