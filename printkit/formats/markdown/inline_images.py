"""Decides which images of a paragraph stay in its line of text, and which become blocks."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from printkit.core.content import Element, Span
from printkit.core.diagnostics import InputError
from printkit.core.units import MM, parse_length
lazy from printkit.formats.images import load_image

_MAX_ICON_WIDTH = 15 * MM  # if the author gave one
_MAX_ICON_PIXELS = 600
_MAX_ICON_ASPECT_RATIO = 2.5
_MAX_VECTOR_ICON_SIZE = 400  # points
_CONTEXT_LENGTH = 40  # characters searched on each side of an image
_IMAGE_CHARACTER = "\ufffc"
_LINE_END = re.compile("[\r\n]")
_WORD_CHARACTER = re.compile(r"\w")


class ImagePlacement(NamedTuple):
    """A paragraph's `spans`, and the blocks that go `before` and `after` it."""

    before: list[Element]
    spans: list[Span]
    after: list[Element]


def place_images(spans: Sequence[Span], images: Sequence[Element], *, is_cell: bool) -> ImagePlacement:
    """Place each of `images`, which `spans` have placeholders for, inline or as a block: inline if `is_cell`."""
    placement = ImagePlacement([], [], [])
    context = "".join(_IMAGE_CHARACTER if span.role == "image" else span.text for span in spans)
    first_text_offset = len(context) - len(context.lstrip(f" \r\n\ufdd0{_IMAGE_CHARACTER}"))
    offset = 0
    for span in spans:
        if span.role != "image":
            placement.spans.append(span)
            offset += len(span.text)
            continue
        image = images[int(span.target)]
        left = _LINE_END.split(context[max(0, offset - _CONTEXT_LENGTH) : offset])[-1]
        right = _LINE_END.split(context[offset + 1 : offset + 1 + _CONTEXT_LENGTH])[0]
        if image.kind == "image" and (is_cell or _is_inline(image, left, right)):
            placement.spans.append(span._replace(text=image.options["alt"], target=str(image.options["path"])))
            if image.options["caption"] and context.strip() != _IMAGE_CHARACTER:  # alone, it is the whole cell
                placement.spans.extend([Span(" "), *image.options["caption"]])
        elif offset < first_text_offset or "float" in image.options:  # so that the text wraps around it
            placement.before.append(image)
        else:
            placement.after.append(image)
        offset += 1
    return placement


def _is_inline(image: Element, left: str, right: str) -> bool:
    """`left` and `right` are the text beside `image` on its line of the source."""
    if image.options.keys() - {"path", "alt", "caption", "width", "anchors"}:
        return False
    has_left_text, has_right_text = _WORD_CHARACTER.search(left), _WORD_CHARACTER.search(right)
    if not (has_left_text or has_right_text or _IMAGE_CHARACTER in left + right):
        return False
    if width := image.options.get("width"):
        return not width.endswith("%") and _parse_width(width, image) <= _MAX_ICON_WIDTH
    return not image.options["caption"] and (bool(has_left_text and has_right_text) or _has_icon_size(image))


def _parse_width(width: str, image: Element) -> float:
    try:
        return parse_length(width, image.location)
    except InputError:  # reported when the image is laid out
        return float("inf")


def _has_icon_size(image: Element) -> bool:
    try:
        asset = load_image(image.options["path"], image.location)
    except InputError:  # reported when the image is laid out
        return False
    size, limit = ((asset.width, asset.height), _MAX_VECTOR_ICON_SIZE)
    if not asset.is_vector:
        size, limit = asset.pixel_size, _MAX_ICON_PIXELS
    return max(size) <= min(limit, _MAX_ICON_ASPECT_RATIO * min(size))
