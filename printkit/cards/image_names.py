"""Pairs the fronts and backs of finished card images, and reads their quantities, from their file names."""

import re
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from printkit.core.diagnostics import SourceLocation, create_input_error
from printkit.core.located import normalize_key

_BRACKETS = re.compile(r"(.*?)\s*\[\s*(?:(face|front|back)\s*,?\s*)?(\d{1,9})?\s*\]", re.IGNORECASE)
_QUANTITY = re.compile(
    r"(?P<title>.+?)[\s_-]+\(?[x×] ?(?P<count>[1-9]\d?)\)?|(?P<prefix>[1-9]\d?)[x×] (?P<rest>.+)", re.IGNORECASE
)
_SIDE_LETTER = re.compile(r"(.+[\s_-]|.*\d)([fb])", re.IGNORECASE)
_SIDE_SUFFIX = re.compile(r"(?:(.*?)[\s._-]+|(.*\d))?(face|front|back)", re.IGNORECASE)
_SIDE_PREFIX = re.compile(r"(front|back)(?:[\s._-]+(.+)|(\d.*))", re.IGNORECASE)
_SHARED_BACK_NAMES = ("", "card", "cards", "deck", "all", "common", "default", "shared")
_SHARED_BACK_STEMS = ("cardback", "deckback", "backs", "backside", "reverse")
FRONT_DIRECTORIES = ("front", "fronts", "face", "faces")
BACK_DIRECTORIES = ("back", "backs")


class PairedImages(NamedTuple):
    """The image files of one card."""

    title: str
    front: Path
    back: Path | None
    quantity: int


class _ImageName(NamedTuple):
    path: Path
    title: str
    side: str  # "front", "back", or "" if the name does not say
    quantity: int = 1
    is_explicit: bool = False  # the side is not just a word of the name

    @property
    def key(self) -> str:
        return normalize_key(self.title)


def pair_images(paths: Sequence[Path], has_shared_back: bool) -> list[PairedImages]:
    """Return the cards in `paths`, in order. A shared back among them is ignored if the caller `has_shared_back`."""
    has_back_directory = len({path.parent.name.lower() in BACK_DIRECTORIES for path in paths}) == 2
    names = _resolve_side_letters([_parse_name(path, has_back_directory) for path in paths])
    front_keys = {name.key for name in names if name.side != "back"}
    has_named_fronts = all(name.side for name in names)
    backs: dict[str, Path] = {}
    fronts, shared_backs = [], []
    for name in names:
        if name.side != "back":
            fronts.append(name)
        elif name.key in front_keys and name.key not in backs and name.key:
            backs[name.key] = name.path
        elif name.key in _SHARED_BACK_NAMES or name.is_explicit or has_named_fronts:
            shared_backs.append(name.path)
        else:  # a card called “Strike back”
            fronts.append(_ImageName(name.path, name.path.stem, ""))
    if len(shared_backs) > 1 and not has_shared_back:
        message = f"“{shared_backs[0].name}” and “{shared_backs[1].name}” are backs with no front of the same name."
        hint = "Name a pair x-front and x-back, and keep only one back for all the other cards."
        raise create_input_error(message, SourceLocation(str(shared_backs[1])), hint, code="ambiguous-back")
    if not fronts:  # a sheet of backs
        return [PairedImages(path.stem, path, None, 1) for path in shared_backs]
    shared_back = None if has_shared_back else next(iter(shared_backs), None)
    return [
        PairedImages(name.title or name.path.stem, name.path, backs.get(name.key, shared_back), name.quantity)
        for name in fronts
    ]


def _resolve_side_letters(names: list[_ImageName]) -> list[_ImageName]:
    """“owl_f” and “owl_b” are two sides, unless another letter, as in “owl_a”, shows that they are in a series."""
    titles = {name.title.casefold() for name in names}
    resolved = []
    for name in names:
        match = None if name.side else _SIDE_LETTER.fullmatch(name.title)
        if match and [letter for letter in "abf" if match[1].casefold() + letter in titles] == ["b", "f"]:
            name = name._replace(title=match[1].rstrip(" _-"), side="back" if match[2] in "bB" else "front")
        resolved.append(name)
    return resolved


def _parse_name(path: Path, has_back_directory: bool) -> _ImageName:
    title, side, quantity, is_explicit = path.stem.strip(), "", 1, False
    if match := _BRACKETS.fullmatch(title):
        title, side, quantity, is_explicit = match[1], match[2] or "", int(match[3] or 1), bool(match[2])
    elif match := _QUANTITY.fullmatch(title):
        title, quantity = match["title"] or match["rest"], int(match["count"] or match["prefix"])
    if not side:
        title, side = _split_side(title)
    if has_back_directory and path.parent.name.lower() in BACK_DIRECTORIES:
        side, is_explicit = "back", True
    return _ImageName(path, title, side.lower().replace("face", "front"), quantity, is_explicit)


def _split_side(stem: str) -> tuple[str, str]:
    if normalize_key(stem) in _SHARED_BACK_STEMS:
        return "", "back"
    if match := _SIDE_SUFFIX.fullmatch(stem):
        return match[1] or match[2] or "", match[3]
    if match := _SIDE_PREFIX.fullmatch(stem):
        return match[2] or match[3], match[1]
    return stem, ""
