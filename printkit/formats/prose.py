"""Parses prose fields in data files: only emphasis, icon codes and quotation marks."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from printkit.core.content import Span

LITERAL_MARKER = "\ufdd0"  # a noncharacter: the character before it has no special meaning
ICON_PATTERN = r"(?<![^\W\d]):(?P<icon>[A-Za-z][\w-]{0,39}):"


class _QuotationMarks(NamedTuple):
    open_double: str
    close_double: str
    open_single: str
    close_single: str


class _EmphasisDelimiter(NamedTuple):
    start: int
    length: int
    depth_change: int  # 1 opens a style, and -1 closes it


_ENGLISH_MARKS = _QuotationMarks("“", "”", "‘", "’")
_MARKS_BY_LANGUAGE = frozendict(
    (language, _QuotationMarks(*marks))
    for languages, marks in (
        ("de cs sk sl lt et is bg german deutsch", ("„", "“", "‚", "‘")),
        ("fr french français", ("«\xa0", "\xa0»", "“", "”")),
        ("es it pt ca el spanish español italian italiano", ("«", "»", "“", "”")),
        ("ru uk be russian", ("«", "»", "„", "“")),
        ("de-ch fr-ch it-ch no nb nn", ("«", "»", "‹", "›")),
        ("pl hu ro hr polish", ("„", "”", "«", "»")),
        ("sv fi swedish finnish", ("”", "”", "’", "’")),
        ("da danish", ("»", "«", "›", "‹")),
        ("pt-br", _ENGLISH_MARKS),
    )
    for language in languages.split()
)
_APOSTROPHE = "’"
_OPENING_PUNCTUATION = "([{“‘„‚«¿¡/—–-="
_STRAIGHT_QUOTE = re.compile("[\"']")
_ELISION = re.compile(r"(?:\d\d(?:s|(?![\w'])(?! \w+'))|(?:tis|twas|twill|em|til|n|cause|bout)\b)", re.IGNORECASE)
_ICON = re.compile(ICON_PATTERN)
_SPECIAL_CHARACTER = re.compile("[*_:\"']")
_DELIMITER_RUN = re.compile(r"\*+|_+")


def parse_prose(text: str, language: str = "en") -> tuple[Span, ...]:
    """Return the spans of `text`, with the quotation marks of `language`."""
    if not _SPECIAL_CHARACTER.search(text):
        return (Span(str(text)),) if text else ()
    spans = []
    for segment, styles in _split_emphasis(text):
        for index, part in enumerate(_ICON.split(segment)):
            if index % 2:
                spans.append(Span(f":{part}:", styles, "icon", part.lower()))
            elif part:
                spans.append(Span(part, styles))
    return tuple(apply_smart_quotes(spans, language) if _STRAIGHT_QUOTE.search(text) else spans)


def _split_emphasis(text: str) -> Iterator[tuple[str, tuple[str, ...]]]:
    depths = {"strong": 0, "emphasis": 0}
    styles: tuple[str, ...] = ()
    position = 0
    for delimiter in sorted(_pair_delimiters(text)):
        yield text[position : delimiter.start], styles
        depths["strong" if delimiter.length == 2 else "emphasis"] += delimiter.depth_change
        styles = tuple(style for style, depth in depths.items() if depth)
        position = delimiter.start + delimiter.length
    yield text[position:], styles


def _pair_delimiters(text: str) -> Iterator[_EmphasisDelimiter]:
    """Stricter than CommonMark, which reads 2*3*4 as emphasis: a single delimiter counts only at a word boundary."""
    stacks: dict[str, list[tuple[int, int]]] = {"*": [], "_": []}
    for run in _DELIMITER_RUN.finditer(text):
        start, end = run.span()
        if end - start > 3:
            continue
        before, after = text[start - 1 : start] or " ", text[end : end + 1] or " "
        allows_intraword = run[0].startswith("**") and not (before.isdigit() and after.isdigit())
        openers = stacks[text[start]]
        if openers and not before.isspace() and before not in "([" and (allows_intraword or not after.isalnum()):
            while openers and start < end:
                opener_start, opener_end = openers.pop()
                length = min(2, opener_end - opener_start, end - start)
                yield _EmphasisDelimiter(opener_end - length, length, 1)
                yield _EmphasisDelimiter(start, length, -1)
                start += length
                if opener_end - length > opener_start:
                    openers.append((opener_start, opener_end - length))
        elif (
            not after.isspace()
            and after not in ",;)]/"
            and (allows_intraword or before.isspace() or before in _OPENING_PUNCTUATION or before in "\"'*_:")
        ):
            openers.append((start, end))


def is_prose_span(span: Span) -> bool:
    """Return whether `span` takes typographic punctuation: it is not code, a URL or a reference."""
    if span.role == "link":
        return "code" not in span.styles and (span.target[0] == "#" or not span.target.endswith(span.text))
    return not span.role and "code" not in span.styles


def apply_smart_quotes(spans: list[Span], language: str) -> list[Span]:
    """Return `spans` with the quotation marks of `language`. Feet and inches (5'10") stay straight."""
    tag = language.strip().lower().replace("_", "-")
    marks = _MARKS_BY_LANGUAGE.get(tag) or _MARKS_BY_LANGUAGE.get(tag.partition("-")[0], _ENGLISH_MARKS)
    context = "".join([span.text if is_prose_span(span) else "x" * len(span.text) for span in spans])
    context = f"  {context} "
    opening_positions: dict[str, int] = {}
    offset = 2

    def replace_quote(match: re.Match[str]) -> str:
        quote, position = match[0], offset + match.start()
        before = context[position - 2 if context[position - 1] == LITERAL_MARKER else position - 1]
        after, is_single = context[position + 1], quote == "'"
        if after == LITERAL_MARKER or (before.isspace() and after.isspace()):
            return quote
        if before.isspace() or position - 1 in opening_positions.values():
            is_opening = True
        elif is_single:
            is_opening = before in _OPENING_PUNCTUATION and after.isalnum()
        else:
            can_open = quote not in opening_positions and not before.isdigit()
            is_opening = can_open and (before in _OPENING_PUNCTUATION or after.isalnum())
        if is_opening and not after.isspace():
            if is_single and _ELISION.match(context, position + 1):
                return _APOSTROPHE
            opening_positions[quote] = position
            return marks.open_single if is_single else marks.open_double
        if is_single and after.isalpha():
            return _APOSTROPHE
        if opening_positions.pop(quote, None) is not None:
            return marks.close_single if is_single else marks.close_double
        return quote if before.isnumeric() else _APOSTROPHE if is_single else marks.close_double

    result = []
    for span in spans:
        text = span.text
        has_quotes = ("'" in text or '"' in text) and is_prose_span(span)
        result.append(span._replace(text=_STRAIGHT_QUOTE.sub(replace_quote, text)) if has_quotes else span)
        offset += len(text)
    return result
