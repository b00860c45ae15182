"""Draws the images in gallery.md from the PDFs that printkit builds. Run it as `python docs/draw_gallery.py`."""

from collections.abc import Sequence
from io import BytesIO
from pathlib import Path

from PIL import Image, ImageOps

import printkit
from printkit.pdf.rasterizer import rasterize_pages

DOCS_DIRECTORY = Path(__file__).parent
ILLUSTRATED_EXAMPLE = DOCS_DIRECTORY / "examples" / "drowned-bell"
WIDTH, GAP = 1200, 12  # pixels
DPI = 330  # far finer than the result, because a rasterizer thickens any line that is thinner than a pixel


def write_strip(name: str, pages: Sequence[tuple[bytes, int]]) -> None:
    """Write the image `name`: `pages`, each a PDF and a page number, side by side at one height."""
    images = [Image.open(BytesIO(rasterize_pages(pdf, [number - 1], DPI)[0])) for pdf, number in pages]
    height = int((WIDTH - (GAP + 2) * len(images)) / sum(image.width / image.height for image in images))
    strip, x = Image.new("RGB", (WIDTH, height + 2), "white"), GAP // 2
    for image in images:
        thumbnail = image.resize((height * image.width // image.height, height), Image.Resampling.LANCZOS)
        strip.paste(ImageOps.expand(thumbnail, 1, "#999999"), (x, 0))
        x += thumbnail.width + 2 + GAP
    strip.save(DOCS_DIRECTORY / "pictures" / f"gallery-{name}.webp", quality=82)


def build_example(theme: str = "victorian", edition: str = "home") -> bytes:
    """Return the text example in `theme` and `edition`."""
    source = DOCS_DIRECTORY / "examples" / "salt-road.md"
    return printkit.build_book(source, paper="a4", edition=edition, theme=theme).files[0].content


def build_example_cards(layout: str) -> bytes:
    """Return the example deck in the design `layout`, one card on each page."""
    source = ILLUSTRATED_EXAMPLE / "cards.csv"
    return printkit.build_cards(source, layout=layout, theme="fantasy", edition="screen").files[0].content


def build_pack_files(name: str) -> dict[str, bytes]:
    """Return the PDFs of the bundled pack `name`, by file name."""
    return {file.name: file.content for file in printkit.build_pack(name, paper="a4").files}


def main() -> None:
    """Write every image."""
    for theme in ("victorian", "modern", "zine", "sci-fi"):
        book = build_example(theme)
        write_strip(theme, [(book, number) for number in (1, 3, 4)])
    book = printkit.build_book(ILLUSTRATED_EXAMPLE / "drowned-bell.md").files[0].content
    write_strip("fantasy", [(book, number) for number in (1, 4, 5)])
    card_numbers = {"framed-art": (1, 3), "full-art": (4, 5), "spell": (6,)}
    write_strip(
        "cards", [(build_example_cards(layout), number) for layout in card_numbers for number in card_numbers[layout]]
    )
    write_strip("editions", [(build_example(edition=name), 3) for name in ("ink-saver", "screen", "large-print")])
    game = build_pack_files("orchidelirium")
    write_strip("booklet", [(game["booklet"], 1), (game["booklet-spreads"], 4)])
    write_strip("setting", [(game["booklet-spreads"], 13)])
    write_strip("expedition", [(game["booklet-spreads"], 14)])
    write_strip("sheets", [(game["character-sheet"], 1), (game["playing-mat"], 1)])
    for name in ("thornwold", "cinder-wake"):
        pdfs = [
            pdf for file_name, pdf in build_pack_files(name).items() if not file_name.endswith(("-print", "-spreads"))
        ]
        write_strip(name, [(pdf, 1) for pdf in pdfs[:3]])


if __name__ == "__main__":
    main()
