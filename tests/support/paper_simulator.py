"""Simulates printing, turning, folding, cutting and stacking paper. It shares no code with the imposer.

    pile = simulate_print(pdf, "short")  # sheet 1 on top, fronts up
    pages = pile.fold("left").read_pages()
    assert [page.text for page in pages] == [...] and all(page.is_upright for page in pages)

    card = simulate_print(pdf, "long").split_sheets()[0].cut_out(left, bottom, right, top)
    front, back = card.top, card.turn_over().top

Lengths are in points, from the bottom left corner of a pile. Rotations are in degrees counterclockwise.
"""

import ctypes
from dataclasses import dataclass, replace
from math import atan2, degrees
from statistics import mode
from typing import NamedTuple

import numpy as np
import pypdfium2
from pypdfium2 import raw

OPPOSITE_EDGES = {"left": "right", "right": "left", "top": "bottom", "bottom": "top"}
_X_AXIS, _Y_AXIS = 0, 1


class PrintedCharacter(NamedTuple):
    """A character, with the position of its center."""

    character: str
    x: float
    y: float
    rotation: int


def _create_translation(x, y):
    return np.array([[1.0, 0, x], [0, 1, y], [0, 0, 1]])


def _create_reflection(axis, coordinate):
    matrix = np.identity(3)
    matrix[axis, axis], matrix[axis, 2] = -1, 2 * coordinate
    return matrix


def _get_normal_axis(edge):
    return _Y_AXIS if edge in ("top", "bottom") else _X_AXIS


def _transform_characters(matrix, characters):
    (a, c, e), (b, d, f), _ = matrix.tolist()
    base_rotation, direction = round(degrees(atan2(b, a))), 1 if a * d > b * c else -1
    return [
        PrintedCharacter(character, a * x + c * y + e, b * x + d * y + f, (base_rotation + direction * rotation) % 360)
        for character, x, y, rotation in characters
    ]


@dataclass(frozen=True)
class PaperFace:
    """The visible side of one piece of paper."""

    characters: list[PrintedCharacter]
    size: tuple[float, float]

    @property
    def text(self):
        """The characters in printing order, without spaces."""
        return "".join(item.character for item in self.characters)

    @property
    def rotation(self):
        """The most common rotation of the characters, or None if the face is blank."""
        return mode(item.rotation for item in self.characters) if self.characters else None

    @property
    def is_upright(self):
        """Whether the face is unrotated or blank."""
        return self.rotation in (0, None)

    @property
    def text_center(self):
        """The center of the characters' bounding box."""
        xs, ys = [item.x for item in self.characters], [item.y for item in self.characters]
        return (min(xs) + max(xs)) / 2, (min(ys) + max(ys)) / 2


@dataclass(frozen=True)
class _PaperLayer:
    box: tuple[float, float, float, float]
    upper_characters: list[PrintedCharacter]
    lower_characters: list[PrintedCharacter]  # positioned as seen through the paper

    def transform(self, matrix):
        left, bottom, right, top = self.box
        (x0, y0, _), (x1, y1, _) = matrix @ (left, bottom, 1), matrix @ (right, top, 1)
        upper, lower = (_transform_characters(matrix, face) for face in (self.upper_characters, self.lower_characters))
        box = min(x0, x1), min(y0, y1), max(x0, x1), max(y0, y1)
        return _PaperLayer(box, lower, upper) if np.linalg.det(matrix) < 0 else _PaperLayer(box, upper, lower)

    def crop(self, left, bottom, right, top):
        own_left, own_bottom, own_right, own_top = self.box
        x0, y0, x1, y1 = max(left, own_left), max(bottom, own_bottom), min(right, own_right), min(top, own_top)
        faces = (
            [item for item in face if left <= item.x < right and bottom <= item.y < top]
            for face in (self.upper_characters, self.lower_characters)
        )
        return _PaperLayer((x0, y0, x1, y1), *faces) if x1 - x0 > 0.01 and y1 - y0 > 0.01 else None


class PaperPile:
    """Layers of paper, the top one first. Every operation returns a new pile."""

    def __init__(self, layers):
        lefts, bottoms, rights, tops = zip(*(layer.box for layer in layers), strict=True)
        x, y = min(lefts), min(bottoms)
        self.width, self.height = max(rights) - x, max(tops) - y
        self.layers = layers if x == y == 0 else [layer.transform(_create_translation(-x, -y)) for layer in layers]

    @property
    def top(self):
        """The upper face of the top layer."""
        return PaperFace(self.layers[0].upper_characters, (self.width, self.height))

    def split_sheets(self):
        """Return each layer as its own pile."""
        return [PaperPile([layer]) for layer in self.layers]

    def rotate(self, rotation):
        """Rotate the pile by `rotation`, a multiple of 90."""
        cos, sin = round(np.cos(np.radians(rotation))), round(np.sin(np.radians(rotation)))
        matrix = np.array([[cos, -sin, 0], [sin, cos, 0], [0, 0, 1.0]])
        return PaperPile([layer.transform(matrix) for layer in self.layers])

    def turn_over(self, edge="left"):
        """Turn the whole pile over about `edge`."""
        reflection = _create_reflection(_get_normal_axis(edge), 0)
        return PaperPile([layer.transform(reflection) for layer in reversed(self.layers)])

    def cut_out(self, left, bottom, right, top):
        """Return the part of the pile between `left`, `bottom`, `right` and `top`."""
        return PaperPile(self._crop_layers(left, bottom, right, top))

    def cut_grid(self, column_count=1, row_count=1):
        """Cut the pile into `column_count` by `row_count` equal piles, and return them in reading order."""
        width, height = self.width / column_count, self.height / row_count
        rows, columns = reversed(range(row_count)), range(column_count)
        corners = [(column * width, row * height) for row in rows for column in columns]
        return [self.cut_out(x, y, x + width, y + height) for x, y in corners]

    def fold(self, edge, behind=True, depth=None):
        """Fold the half at `edge`, or a strip of `depth`, under the rest if `behind`, or else over it."""
        axis, is_low_edge = _get_normal_axis(edge), edge in ("left", "bottom")
        length = (self.width, self.height)[axis]
        depth = depth or length / 2
        crease = depth if is_low_edge else length - depth
        low_box, high_box = [0, 0, self.width, self.height], [0, 0, self.width, self.height]
        low_box[axis + 2] = high_box[axis] = crease
        flap_box, base_box = (low_box, high_box) if is_low_edge else (high_box, low_box)
        flap = [layer.transform(_create_reflection(axis, crease)) for layer in reversed(self._crop_layers(*flap_box))]
        base = self._crop_layers(*base_box)
        return PaperPile(base + flap if behind else flap + base)

    def read_pages(self, spine="left"):
        """Return both faces of each leaf, as the reader of a book that is bound at `spine` sees them."""
        return [side.top for leaf in self.split_sheets() for side in (leaf, leaf.turn_over(spine))]

    def _crop_layers(self, *box):
        return [cropped for layer in self.layers if (cropped := layer.crop(*box))]


def stack_piles(piles):
    """Stack `piles`, the first on top."""
    return PaperPile([layer for pile in piles for layer in pile.layers])


def nest_piles(folded_piles):
    """Insert each of `folded_piles` into the middle of the previous one."""
    layers = []
    for pile in folded_piles:
        layers[len(layers) // 2 : len(layers) // 2] = pile.layers
    return PaperPile(layers)


def simulate_print(pdf, flip=None, scale=1.0, back_offset=(0, 0), read_characters=None):
    """Print `pdf`, a path or bytes: one-sided, or two-sided with `flip` on the "long" or "short" edge.

    The printer applies `scale` about the sheet's center, and shifts backs right and up by `back_offset`, as seen
    through the front of a portrait sheet. `read_characters(page)` replaces text extraction, for images and crops.
    """
    sides = _read_sides(pdf, scale, read_characters)
    if flip is None:
        return PaperPile(sides)
    pairs = zip(sides[::2], sides[1::2], strict=True)
    return PaperPile([_print_back(front, back, flip, back_offset) for front, back in pairs])


def simulate_back_print(fronts, pdf, flip):
    """Print `pdf` on the backs of the pile `fronts`, top sheet first, each turned over on the edge `flip`."""
    pairs = zip(fronts.layers, _read_sides(pdf, 1), strict=True)
    return PaperPile([_print_back(front, back, flip, (0, 0)) for front, back in pairs])


def _print_back(front, back, flip, offset):
    assert flip in ("long", "short")
    assert np.allclose(front.box, back.box, atol=0.01), "the two sides of a sheet differ in size"
    _, _, width, height = front.box
    assert width <= height or offset == (0, 0), "a driver may rotate a landscape page either way: the offset is unknown"
    flips_vertically = (flip == "long") == (width > height)
    reflection = _create_reflection(_Y_AXIS, height / 2) if flips_vertically else _create_reflection(_X_AXIS, width / 2)
    return replace(front, lower_characters=back.transform(_create_translation(*offset) @ reflection).lower_characters)


def _read_sides(pdf, scale, read_characters=None):
    sides = []
    with pypdfium2.PdfDocument(pdf) as document:
        for page in document:
            assert page.get_rotation() == 0 and page.get_mediabox()[:2] == (0, 0)
            width, height = page.get_size()
            to_center = _create_translation(width / 2, height / 2)
            scaling = to_center @ np.diag([scale, scale, 1]) @ np.linalg.inv(to_center)
            printed = read_characters(page) if read_characters else _read_characters(page.get_textpage())
            characters = _transform_characters(scaling, printed)
            sides.append(_PaperLayer((0, 0, width, height), characters, []))
    return sides


def _read_characters(text_page):
    """Return every character that a page draws, including those that a clipping path hides."""
    characters, matrix = [], raw.FS_MATRIX()
    for index in range(text_page.count_chars()):
        character = chr(raw.FPDFText_GetUnicode(text_page, index))
        if character.strip():
            left, bottom, right, top = text_page.get_charbox(index, loose=True)
            raw.FPDFText_GetMatrix(text_page, index, ctypes.byref(matrix))
            assert matrix.a * matrix.d > matrix.b * matrix.c, "mirrored text"
            rotation = round(degrees(atan2(matrix.b, matrix.a)))
            characters.append(PrintedCharacter(character, (left + right) / 2, (bottom + top) / 2, rotation))
    return characters
