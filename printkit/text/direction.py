"""Text direction: the Unicode bidirectional algorithm's levels and visual order, and a document's direction."""

import re
from collections.abc import Iterable, Sequence
from itertools import accumulate, filterfalse, groupby

lazy import bidi

from printkit.formats.characters import RIGHT_TO_LEFT_CHARACTER, RIGHT_TO_LEFT_RANGES
from printkit.text.shaping import TextSegment, resolve_style

_LEFT_TO_RIGHT_LETTER = re.compile(rf"[^\W\d_{RIGHT_TO_LEFT_RANGES}]")
_RIGHT_TO_LEFT_LANGUAGES = frozenset(("ar", "arc", "ckb", "dv", "fa", "he", "iw", "ps", "sd", "syr", "ug", "ur", "yi"))
_LEVEL = re.compile(r"Level\(\s*(\d+)")
_OBJECT_PLACEHOLDER = "\ufffc"  # neutral, like an inline image


def is_right_to_left_document(language: str, texts: Iterable[str]) -> bool:
    """Return whether `language` is written right to left, or most of the letters in `texts` are."""
    if re.split("[-_]", language.lower())[0] in _RIGHT_TO_LEFT_LANGUAGES:
        return True
    all_texts = list(texts)
    right_to_left_count = len(RIGHT_TO_LEFT_CHARACTER.findall("".join(filterfalse(str.isascii, all_texts))))
    return right_to_left_count > 0 and right_to_left_count > len(_LEFT_TO_RIGHT_LETTER.findall("".join(all_texts)))


def find_base_level(segments: Sequence[TextSegment], is_document_right_to_left: bool) -> int | None:
    """Return the embedding level of the paragraph `segments`, or None if it is plain left-to-right text.

    A paragraph has the document's direction unless all of its letters have the opposite one.
    """
    has_right_to_left = any([RIGHT_TO_LEFT_CHARACTER.search(text) for text, _, _ in segments if not text.isascii()])  # noqa: C419
    if not has_right_to_left and not is_document_right_to_left:
        return None
    has_left_to_right = any(_LEFT_TO_RIGHT_LETTER.search(text) for text, _, _ in segments)
    if has_right_to_left != has_left_to_right:
        return 1 if has_right_to_left else 0
    return 1 if is_document_right_to_left else 0


def _resolve_levels(text: str, base_level: int) -> list[int]:
    """python-bidi returns levels only as a listing, which has one for each UTF-8 byte."""
    listing = str(bidi.get_display(text, base_dir="R" if base_level else "L", debug=True))
    byte_levels = _LEVEL.findall(listing.rpartition("\n    levels: [")[2])
    offsets = accumulate((len(character.encode()) for character in text[:-1]), initial=0)
    return [int(byte_levels[offset]) for offset in offsets]


def split_by_level(segments: Sequence[TextSegment], base_level: int) -> list[TextSegment]:
    """Split `segments`, a paragraph at `base_level`, so that each one's style has a single embedding level."""
    texts = [_OBJECT_PLACEHOLDER if inline_object is not None else text for text, _, inline_object in segments]
    if not any(texts):
        return list(segments)
    levels, result, start = _resolve_levels("".join(texts), base_level), [], 0
    for (_, resolved, inline_object), text in zip(segments, texts, strict=True):
        offset = 0
        for level, run in groupby(levels[start : start + len(text)]):
            length = len(list(run))
            run_text = text[offset : offset + length] if inline_object is None else ""
            result.append(TextSegment(run_text, resolve_style(resolved.style, resolved.link, level), inline_object))
            offset += length
        start += len(text)
    return result


def compute_visual_order(levels: Sequence[int]) -> list[int]:
    """Return the indexes of a line's items from left to right, given their embedding `levels` (rule L2)."""
    order = list(range(len(levels)))
    for level in range(max(levels, default=0), 0, -1):
        is_embedded_at = [item_level >= level for item_level in levels]
        runs = [(is_embedded, list(run)) for is_embedded, run in groupby(order, is_embedded_at.__getitem__)]
        order = [index for is_embedded, run in runs for index in (reversed(run) if is_embedded else run)]
    return order
