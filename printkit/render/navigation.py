"""Adds destinations, bookmarks, links and page labels to a document."""

from collections.abc import Iterable, Sequence
from typing import Any
from urllib.parse import quote

from printkit.display.items import AnchorItem, LinkItem
from printkit.pdf.document_canvas import DocumentCanvas
from printkit.pdf.syntax import format_string
from printkit.render.page_content import PositionedItem

_ALLOWED_SCHEMES = ("http:", "https:", "mailto:", "tel:", "ftp:")  # others could open a file or run a script
_URL_PUNCTUATION = "%/:?#[]@!$&'()*+,;="
_MAX_FOLIO_DIGITS = 6


class DestinationRegistry:
    """A document's anchors. If a name recurs, as in a numbered run, the first anchor is used."""

    def __init__(self, canvas: DocumentCanvas, anchors: Iterable[PositionedItem[AnchorItem]]) -> None:
        self._canvas = canvas
        self._titles: dict[str, str] = {}
        for anchor in anchors:
            self._titles.setdefault(anchor.item.name, anchor.item.title)
        self._added_names: set[str] = set()
        self._open_levels: list[int] = []

    def add_anchors(self, anchors: Sequence[PositionedItem[AnchorItem]]) -> None:
        """Add each of `anchors` as a destination on the current page, and as a bookmark if it has a level."""
        for anchor in anchors:
            name, level = anchor.item.name, anchor.item.level
            if name in self._added_names:
                continue
            self._added_names.add(name)
            left, top = round(anchor.bounds.left, 2), round(anchor.bounds.top, 2)
            self._canvas.bookmarkPage(_encode_name(name), fit="XYZ", left=left, top=top)
            if level > 0:
                depth = enter_heading_level(self._open_levels, level)
                self._canvas.addOutlineEntry(anchor.item.title, _encode_name(name), depth - 1, closed=True)
                self._canvas.showOutline()

    def add_link(self, link: PositionedItem[LinkItem], *, is_repeated: bool, structure_key: int | None) -> str | None:
        """Add `link` to the current page and return its reference, or return None if its target is missing or unsafe.

        On a page that `is_repeated`, an internal link would lead to the first copy. A tagged link has `structure_key`.
        """
        target, bounds = link.item.target, tuple(round(edge, 2) for edge in link.bounds)
        entries: dict[str, Any] = {} if structure_key is None else {"StructParent": structure_key}
        if target.startswith("#") and not is_repeated and (name := target[1:]) in self._titles:
            self._canvas.linkAbsolute(self._titles[name] or name, _encode_name(name), bounds, **entries)
        elif target.lower().startswith(_ALLOWED_SCHEMES):
            url = quote(target, safe=_URL_PUNCTUATION)
            self._canvas.linkURL(url, bounds, Contents=format_string(target).encode(), **entries)
        else:
            return None
        return self._canvas.get_last_annotation()


def enter_heading_level(open_levels: list[int], level: int) -> int:
    """Push `level` on the stack `open_levels`, and return its depth from 1, which never skips a number."""
    while open_levels and open_levels[-1] >= level:
        open_levels.pop()
    open_levels.append(level)
    return len(open_levels)


def _encode_name(anchor_name: str) -> str:
    """Names are ASCII, so that every viewer sorts them in the same order."""
    return quote(anchor_name, safe="/:")


def add_page_labels(canvas: DocumentCanvas, labels: Sequence[str]) -> None:
    """Add `labels` to `canvas`. Consecutive folios form one range, and an empty label is the page's number."""
    expected_label = ""
    for index, given_label in enumerate(labels):
        label = given_label or str(index + 1)
        is_number = label.isascii() and label.isdigit() and label[0] != "0" and len(label) <= _MAX_FOLIO_DIGITS
        if label != expected_label and is_number:
            canvas.addPageLabel(index, style="ARABIC", start=int(label))
        elif label != expected_label:
            canvas.addPageLabel(index, prefix=label)
        expected_label = str(int(label) + 1) if is_number else ""
