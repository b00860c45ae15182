"""Markdown source that can be rewritten without losing its line numbers or altering its code."""

import re
import string
from collections.abc import Callable, Iterable, Iterator
from typing import Any, NamedTuple

import pyromark
from pyromark import Options

from printkit.core.diagnostics import DiagnosticCollector, SourceLocation

PARSER_OPTIONS = (
    Options.ENABLE_TABLES
    | Options.ENABLE_FOOTNOTES
    | Options.ENABLE_STRIKETHROUGH
    | Options.ENABLE_TASKLISTS
    | Options.ENABLE_DEFINITION_LIST
)
MAX_WARNINGS_PER_FILE = 200

# Hidden punctuation moves to the end of the last private use plane, so no pattern matches it and no column shifts.
_HIDDEN_BASE = 0x10FF00
_HIDE_TABLE = frozendict({ord(character): _HIDDEN_BASE + ord(character) for character in string.punctuation})
_REVEAL_TABLE = frozendict({hidden: visible for visible, hidden in _HIDE_TABLE.items()})
_HIDDEN_RUN = re.compile(r"[\U0010ff00-\U0010ff7f][\U0010ff00-\U0010ff7f]*")  # searched faster than with +
_RESERVED = re.compile(r"[\ufdd0-\ufdd7\U0010ff00-\U0010ff7f]")
_RESERVED_REFERENCE = re.compile(r"&#(?:[xX]0*+[fF][dD][dD][0-7]|0*+(?:6497[6-9]|6498[0-3]));")
_ESCAPE = re.compile(r"\\[!-/:-@\[-`{-~]")
_POSSIBLE_INDENTED_CODE = re.compile(r"\n[ >]*+\n(?:> ?)*+(?: {4}|\t)")


class TextEdit(NamedTuple):
    """The `replacement` for the characters from `start` to `end`."""

    start: int
    end: int
    replacement: str


class CodeRange(NamedTuple):
    """Code from `start` to `end`. A fenced block has its `info` string and its `content`."""

    start: int
    end: int
    info: str | None = None
    content: str = ""


class LineCounter[Data: (str, bytes)]:
    """Converts offsets in `data` to line indexes. Linear in total if the offsets mostly increase."""

    def __init__(self, data: Data, newline: Data, first_index: int = 0) -> None:
        self.data: Data = data
        self._newline: Data = newline
        self._offset = 0
        self._index = first_index

    def get_line_index(self, offset: int) -> int:
        """Return the index of the line that contains `offset`."""
        if offset >= self._offset:
            self._index += self.data.count(self._newline, self._offset, offset)
        else:
            self._index -= self.data.count(self._newline, offset, self._offset)
        self._offset = offset
        return self._index


class SourceText:
    """The `text` of `file`, and the original number of each of its lines. Warnings go to `diagnostics`."""

    def __init__(self, text: str, file: str, diagnostics: DiagnosticCollector) -> None:
        self.text = remove_reserved_characters(text)
        self.file = file
        self.diagnostics = diagnostics
        self.line_numbers = list(range(1, text.count("\n") + 2))
        self._counter = LineCounter(self.text, "\n")
        self._warning_count = 0

    def contains_any(self, markers: Iterable[str]) -> bool:
        """Return whether the text contains one of `markers`."""
        return any(contains_marker(self.text, marker) for marker in markers)

    def locate_line(self, line_index: int) -> SourceLocation:
        """Return the original location of the line at `line_index` in the current text."""
        return SourceLocation(self.file, self.line_numbers[min(line_index, len(self.line_numbers) - 1)])

    def locate_offset(self, offset: int) -> SourceLocation:
        """Return the original location of `offset` in the current text."""
        if self._counter.data is not self.text:
            self._counter = LineCounter(self.text, "\n")
        return self.locate_line(self._counter.get_line_index(offset))

    def warn_unsupported(self, offset: int, message: str, hint: str = "") -> None:
        """Warn, with `message` and `hint`, that the markup at `offset` is recognized but cannot be printed."""
        self._warning_count += 1
        if self._warning_count == MAX_WARNINGS_PER_FILE:
            message, hint = "More unsupported markup follows, and is not listed.", ""
        if self._warning_count <= MAX_WARNINGS_PER_FILE:
            location = self.locate_offset(offset)
            self.diagnostics.add_warning(reveal_text(message), location, hint, code="unsupported-markup")

    def replace_matches(
        self, pattern: re.Pattern[str], replace: str | Callable[[re.Match[str]], str], trigger: str = ""
    ) -> None:
        """Replace the matches of `pattern` as `re.sub` does with `replace`, if the text contains `trigger`."""
        if contains_marker(self.text, trigger):
            self.apply_edits(
                TextEdit(*match.span(), match.expand(replace) if isinstance(replace, str) else replace(match))
                for match in pattern.finditer(self.text)
            )

    def apply_edits(self, edits: Iterable[TextEdit]) -> None:
        """Apply `edits`, which are in order and do not overlap."""
        text, old_numbers = self.text, self.line_numbers
        pieces: list[str] = []
        numbers: list[int] = []
        position = line_index = copied_count = 0
        for start, end, replacement in edits:
            line_index += text.count("\n", position, start)
            last_index = line_index + text.count("\n", start, end)
            if (added_count := replacement.count("\n")) != last_index - line_index:
                numbers += old_numbers[copied_count : line_index + 1]
                padding = _count_leading_newlines(replacement) - _count_leading_newlines(text[start:end])
                indexes = (line_index + max(0, step - padding) for step in range(1, added_count))
                numbers += [old_numbers[min(index, last_index)] for index in indexes]
                if added_count:
                    numbers.append(old_numbers[last_index])
                elif not replacement and text[start - 1 : start] in "\n":  # whole lines were removed
                    numbers[-1] = old_numbers[last_index]
                copied_count = last_index + 1
            pieces += (text[position:start], replacement)
            position, line_index = end, last_index
        if pieces:
            self.text = "".join([*pieces, text[position:]])
            self.line_numbers = numbers + old_numbers[copied_count:] if copied_count else old_numbers

    def prepend_lines(self, lines: list[tuple[str, int]]) -> None:
        """Insert `lines`, each a text and its original line number, before the first line."""
        self.text = "".join(f"{text}\n" for text, _ in lines) + self.text
        self.line_numbers[:0] = [number for _, number in lines]


def contains_marker(text: str, marker: str) -> bool:
    """Return whether `marker` is in `text`. A search for one character is 30 times faster, and most prose lacks one."""
    return all(map(text.__contains__, marker)) and marker in text


def _count_leading_newlines(text: str) -> int:
    return len(text) - len(text.lstrip("\n"))


def remove_reserved_characters(text: str) -> str:
    """Return `text` with U+FFFD in place of the characters that the parser uses as placeholders."""
    text = _RESERVED_REFERENCE.sub("\ufffd", text)
    return text if text.isascii() else _RESERVED.sub("\ufffd", text)


def hide_text(text: str) -> str:
    """Return `text` with its punctuation hidden from every pattern, until `reveal_text`."""
    return text.translate(_HIDE_TABLE)


def reveal_text(text: str) -> str:
    """Return `text` with its hidden punctuation restored."""
    return text if text.isascii() else _HIDDEN_RUN.sub(lambda run: run[0].translate(_REVEAL_TABLE), text)


def hide_code(text: str) -> str:
    """Return `text` with its fenced code, inline code and backslash escapes hidden."""
    if "`" in text or contains_marker(text, "~~~"):
        text = _hide_ranges(text, find_code_ranges(text))
    return _ESCAPE.sub(lambda escape: hide_text(escape[0]), text)


def hide_indented_code(text: str) -> str:
    """Return `text` with its indented code blocks hidden."""
    if not _POSSIBLE_INDENTED_CODE.search("\n\n" + text):
        return text
    return _hide_ranges(text, find_code_ranges(text, indented=True))


def _hide_ranges(text: str, ranges: Iterable[CodeRange]) -> str:
    pieces, position = [], 0
    for code in ranges:
        pieces += [text[position : code.start], hide_text(text[code.start : code.end])]
        position = code.end
    return "".join([*pieces, text[position:]])


def find_code_ranges(text: str, *, indented: bool = False) -> Iterator[CodeRange]:
    """Yield the fenced blocks and inline code of `text`, or, with `indented`, its indented code blocks."""
    data = text.encode()
    byte_offset = character_offset = 0
    events: Iterator[tuple[Any, Any]] = pyromark.events_with_range(text, options=PARSER_OPTIONS, merge_text=True)
    for event, extent in events:
        info, content = None, ""
        if isinstance(event, str):
            continue
        tag = event.get("Start")
        if isinstance(tag, dict) and "CodeBlock" in tag:
            content = "".join(piece.get("Text", "") for piece in iter_block_events(events))
            if isinstance(tag["CodeBlock"], dict) == indented:
                continue
            info = None if indented else tag["CodeBlock"]["Fenced"]
        elif indented or "Code" not in event:
            continue
        start = character_offset + len(data[byte_offset : extent["start"]].decode())
        byte_offset, character_offset = extent["end"], start + len(data[extent["start"] : extent["end"]].decode())
        yield CodeRange(start, character_offset, info, content)


def iter_block_events(events: Iterator[tuple[Any, Any]]) -> Iterator[dict[str, str]]:
    """Yield the next of `events` up to the end of the code or HTML block that has just started."""
    for event, _ in events:
        if "End" in event:
            return
        yield event
