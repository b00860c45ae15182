"""Parses page ranges such as "1-8,blank,12-", and formats them for messages."""

import re
from collections.abc import Iterable

from printkit.core.diagnostics import create_input_error, mark_option
from printkit.imposition.options import MAX_PAGE_COUNT
from printkit.imposition.planning.plan import PageOrder, format_count

_RANGE = re.compile(r"(?P<first>\d{1,9})(?P<dash>-(?P<last>\d{1,9})?)?")
_MAX_LISTED_RANGES = 12
_OPTION = mark_option("pages")
_SYNTAX_HINT = f"Write it like {mark_option('pages', '1-8,12')}."


def parse_page_ranges(text: str | None, page_count: int) -> PageOrder:
    """Return the page indexes that `text` selects from `page_count` pages: all of them if `text` is None."""
    if text is None:
        return list(range(page_count))
    order: PageOrder = []
    normalized = re.sub(r"\s*[-–—]\s*", "-", " ".join(text.lower().split()))
    for token in re.findall(r"[^,; ]+", re.sub(r"\b(end|last)\b", str(page_count), normalized)):
        order += [None] if token == "blank" else _parse_range(token, page_count)
        if len(order) > MAX_PAGE_COUNT:
            raise create_input_error(f"{_OPTION} selects more than {MAX_PAGE_COUNT:,} pages.", code="limit-exceeded")
    if all(index is None for index in order):
        raise create_input_error(f"{_OPTION} selects no pages.", hint=_SYNTAX_HINT, code="invalid-value")
    return order


def format_page_numbers(numbers: Iterable[int]) -> str:
    """Return the page `numbers` as a phrase, such as "pages 1–3, 5"."""
    ranges: list[range] = []
    for number in sorted(set(numbers)):
        start = ranges.pop().start if ranges and ranges[-1].stop == number else number
        ranges.append(range(start, number + 1))
    labels = [f"{span[0]}–{span[-1]}" if len(span) > 1 else str(span[0]) for span in ranges]
    listed = ", ".join(labels[:_MAX_LISTED_RANGES]) + (" and others" if len(labels) > _MAX_LISTED_RANGES else "")
    return f"page {listed}" if sum(map(len, ranges)) == 1 else f"pages {listed}"


def _parse_range(token: str, page_count: int) -> range:
    match = _RANGE.fullmatch(token)
    if not match:
        raise create_input_error(f"“{token}” is not a page range.", hint=_SYNTAX_HINT, code="invalid-value")
    first = int(match["first"])
    last = int(match["last"] or page_count) if match["dash"] else first
    for number in (first, last):
        if not 1 <= number <= page_count:
            message = f"{_OPTION} selects page {number}, but the input has {format_count(page_count, 'page')}."
            raise create_input_error(message, code="invalid-value")
    return range(first - 1, last) if first <= last else range(first - 1, last - 2, -1)
