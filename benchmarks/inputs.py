"""Seeded inputs. Words are drawn at their real frequencies in English, so that cache hit rates are realistic."""

import csv
import json
import random
import zlib
from functools import cache
from itertools import accumulate
from pathlib import Path
from typing import NamedTuple

from PIL import Image
from reportlab.pdfgen.canvas import Canvas
from wordfreq import get_frequency_dict

PEERS_DIRECTORY = Path(__file__).parent / "peers"
WORDS_PER_PAGE = 443
PAGES_PER_CHAPTER = 16
_MARKDOWN_PATTERNS = {"h1": "# {}", "h2": "## {}", "list": "- {}", "p": "{} *{}.* {}", "image": "![]({})"}
_TYPST_PATTERNS = {
    "h1": "= {}",
    "h2": "== {}",
    "list": "- {}",
    "p": "{} _{}._ {}",
    "image": '#image("{}", width: 100%)',
}


class Block(NamedTuple):
    """A block of a manuscript. A paragraph's second text is in italics."""

    kind: str
    rows: list[list[str]]


@cache
def _load_vocabulary() -> tuple[list[str], list[float]]:
    frequencies = get_frequency_dict("en", "small")
    words = [word for word in frequencies if word.isascii() and word.isalpha()]
    return words, list(accumulate(frequencies[word] for word in words))


class ContentGenerator(random.Random):
    """Generates text and images from a seed."""

    def generate_phrase(self, minimum: int, maximum: int) -> str:
        """Return from `minimum` to `maximum` words."""
        words, weights = _load_vocabulary()
        return " ".join(self.choices(words, cum_weights=weights, k=self.randint(minimum, maximum))).capitalize()

    def generate_sentences(self, minimum: int, maximum: int) -> str:
        """Return from `minimum` to `maximum` sentences."""
        return " ".join(self._generate_sentence() for _ in range(self.randint(minimum, maximum)))

    def _generate_sentence(self) -> str:
        return self.generate_phrase(5, 14) + (
            f", {self.generate_phrase(3, 10).lower()}." if self.random() < 0.5 else "."
        )

    def generate_blocks(self, page_count: int) -> list[Block]:
        """Return a manuscript of about `page_count` pages."""
        blocks: list[Block] = []
        word_count = chapter_count = 0
        while word_count < page_count * WORDS_PER_PAGE:
            sample = self.random()
            if word_count >= chapter_count * PAGES_PER_CHAPTER * WORDS_PER_PAGE:
                block, chapter_count = Block("h1", [[self.generate_phrase(2, 4)]]), chapter_count + 1
            else:
                block = self._generate_block(sample if blocks[-1].kind == "p" else 1)
            blocks.append(block)
            word_count += sum(len(text.split()) for row in block.rows for text in row)
        return blocks

    def _generate_block(self, sample: float) -> Block:
        if sample < 0.15:
            return Block("h2", [[self.generate_phrase(1, 4)]])
        if sample < 0.20:
            return Block("list", [[self.generate_sentences(1, 1)] for _ in range(4)])
        if sample < 0.22:
            rows = [[str(roll), self.generate_phrase(1, 2), self.generate_phrase(6, 9)] for roll in range(1, 7)]
            return Block("table", [["d6", "Name", "Effect"], *rows])
        return Block("p", [[self.generate_sentences(1, 4), self.generate_phrase(1, 3), self.generate_sentences(1, 3)]])

    def generate_painting(self, width: int, height: int) -> Image.Image:
        """Return noise of `width` by `height` pixels at four scales, which compresses as a painting does."""
        painting = Image.new("RGB", (width, height))
        for divisor, weight in ((128, 1), (32, 0.3), (8, 0.15), (2, 0.06)):
            size = width // divisor, height // divisor
            layer = Image.frombytes("RGB", size, self.randbytes(3 * size[0] * size[1]))
            painting = Image.blend(painting, layer.resize((width, height), Image.Resampling.BILINEAR), weight)
        return painting


def _format_markdown(block: Block) -> str:
    if block.kind == "table":
        header, *body = block.rows
        return "\n".join(f"| {' | '.join(row)} |" for row in [header, ["---"] * len(header), *body])
    return "\n".join(_MARKDOWN_PATTERNS[block.kind].format(*row) for row in block.rows)


def _format_typst(block: Block) -> str:
    if block.kind == "table":
        return (
            f"#table(columns: (auto, auto, 1fr), {', '.join(json.dumps(text) for row in block.rows for text in row)})"
        )
    return "\n".join(_TYPST_PATTERNS[block.kind].format(*row) for row in block.rows)


def write_book(directory: Path, page_count: int, painting_count: int = 0) -> None:
    """Write book.md and book.typ to `directory`: `page_count` pages of text, and `painting_count` 6-megapixel JPEGs."""
    generator = ContentGenerator(page_count)
    blocks = generator.generate_blocks(page_count)
    for index in range(painting_count):
        generator.generate_painting(3000, 2000).save(directory / f"{index}.jpg", quality=92)
        blocks.insert((index + 1) * len(blocks) // (painting_count + 1), Block("image", [[f"{index}.jpg"]]))
    preamble = (PEERS_DIRECTORY / "book.typ").read_text("utf-8")
    (directory / "book.md").write_text(
        "---\ntitle: A Trial\n---\n\n" + "\n\n".join(map(_format_markdown, blocks)), "utf-8"
    )
    (directory / "book.typ").write_text(preamble + "\n\n".join(map(_format_typst, blocks)), "utf-8")


def write_cards(directory: Path, count: int, has_art: bool = False) -> None:
    """Write `count` cards to `directory`, each with a PNG if `has_art`. Otherwise every tenth must shrink to fit."""
    generator = ContentGenerator(count)
    (directory / "cards.typ").write_text((PEERS_DIRECTORY / "cards.typ").read_text("utf-8"), "utf-8")
    with (directory / "cards.csv").open("w", newline="") as stream:
        writer = csv.writer(stream)
        writer.writerow(["Name", "Type", "Cost", "Text", "Flavour", "Might", "Wits", *(["Art"] if has_art else [])])
        for index in range(count):
            kind = generator.choice(["Ally", "Foe", "Item", "Event"])
            cost, might, wits = generator.choices(range(10), k=3)
            text = generator.generate_sentences(1, 1 if has_art else 3)
            if index % 10 == 0 and not has_art:
                text = f"{generator.generate_phrase(85, 95)}."
            row = [generator.generate_phrase(1, 3), kind, cost, text, generator.generate_phrase(4, 10), might, wits]
            if has_art:
                generator.generate_painting(1024, 1024).save(directory / f"{index}.png", compress_level=3)
                row.append(f"{index}.png")
            writer.writerow(row)


def write_pages(directory: Path, count: int) -> None:
    """Write in.pdf to `directory`, with `count` pages of text."""
    generator, canvas = ContentGenerator(count), Canvas(str(directory / "in.pdf"), (420, 595), invariant=1)
    for _ in range(count):
        for line in range(40):
            canvas.drawString(40, 550 - 13 * line, generator.generate_phrase(8, 10))
        canvas.showPage()
    canvas.save()


def write_scan(directory: Path, megabytes: int) -> None:
    """Write in.pdf to `directory`, of about `megabytes`, with a one-megabyte JPEG of noise on each page."""
    noise = random.Random(megabytes)
    first, *others = [Image.frombytes("L", (1040, 1470), noise.randbytes(1040 * 1470)) for _ in range(megabytes)]
    first.save(directory / "in.pdf", save_all=True, append_images=others, resolution=178, quality=80)


def _insert_text(paths: list[Path], index: int, anchor: str, insertion: str) -> None:
    """Insert before an `anchor` in the middle of each file, at a position that depends on `index`."""
    for path in paths:
        text = path.read_text("utf-8")
        position = text.index(anchor, int(len(text) * (0.2 + zlib.crc32(bytes([index])) % 60 / 100)))
        path.write_text(text[:position] + insertion + text[position:], "utf-8")


def insert_word(directory: Path, index: int) -> None:
    """Make edit number `index` to the book in `directory`: one more word."""
    _insert_text([directory / "book.md", directory / "book.typ"], index, " the ", " moreover")


def insert_paragraph(directory: Path, index: int) -> None:
    """Make edit number `index` to the book in `directory`: one more paragraph."""
    paragraph = ContentGenerator(index).generate_sentences(4, 4)
    _insert_text([directory / "book.md", directory / "book.typ"], index, "\n\n", f"\n\n{paragraph}")


def insert_card_word(directory: Path, index: int) -> None:
    """Make edit number `index` to the deck in `directory`: one more word."""
    _insert_text([directory / "cards.csv"], index, " ", " so")
