"""Builds the spans of one block, and parses printkit's inline codes."""

import re
from collections.abc import Iterator

from printkit.core.content import Span
from printkit.formats.markdown.attributes import normalize_style_name
from printkit.formats.markdown.source import ANY_MASK, VALUE_PATTERN, VALUE_START, WIKILINK_SCHEME, MaskedSource
from printkit.formats.prose import ICON_PATTERN, apply_smart_quotes, is_prose_span

SOFT_BREAK = "\r"  # a line end in the source, which prints as a space

_INLINE_CODE_PATTERN = (
    rf"(?=[{VALUE_START}{{\[:h])(?:{VALUE_PATTERN}|{ICON_PATTERN}"
    r"|\{(?P<reference>(?i:page|where|index)) *: *+(?P<target>[^{}\n]{1,200})\}"
    r"|\{\^(?P<term>[^{}\n]{1,200})\}"
    r"|\[\^(?P<note>[^\s\[\]]{1,100})\]"
    r"|\[(?P<styled>[^\[\]]++)\]\{\.(?P<style>[\w-]+)\}"
    r"|\b(?P<url>https?://(?:[^\s<>()\"“”\ufdd0-\ufdd4]|\(\w*\))+(?<![.,;:!?'’*_\]])))"
)
_POSSIBLE_ICON_OR_URL = re.compile(r":[A-Za-z/]")
_DASHES_OR_DOTS = re.compile(r"-{2,}|\.{3,}")
_TYPOGRAPHIC_PUNCTUATION = frozendict({"--": "–", "---": "—", "...": "…"})
_SPACES = re.compile(r"[ \t]+")


class SpanBuilder:
    """Accumulates the spans of the current block of `source`, with the quotation marks of `language`."""

    def __init__(self, source: MaskedSource, language: str) -> None:
        self.pending_text: list[str] = []  # since the style last changed
        self.spans: list[Span] = []
        self._source = source
        self._language = language
        self._style_depths: dict[str, int] = {}
        self._styles: tuple[str, ...] = ()
        self._link_target = ""
        self._checkpoint: int | None = None

    def set_style(self, name: str, *, is_active: bool) -> None:
        """Enter the style `name` if `is_active`, or else leave it."""
        self.flush_text()
        depths = self._style_depths
        if (depth := depths.get(name, 0) + (1 if is_active else -1)) > 0:
            depths[name] = depth
        elif name in depths:
            del depths[name]
        self._styles = (*depths,)

    def set_link(self, target: str) -> None:
        """Start a link to `target`, or end the current link if it is empty."""
        self.flush_text()
        scheme = WIKILINK_SCHEME if target.startswith(WIKILINK_SCHEME) else ""
        self._link_target = scheme + self._source.unmask_text(target).strip()

    def add_code(self, text: str) -> None:
        """Add `text` as inline code."""
        self.set_style("code", is_active=True)
        self.pending_text.append(self._source.unmask_text(text))
        self.set_style("code", is_active=False)

    def add_footnote_reference(self, label: str) -> None:
        """Add a reference to the footnote `label`."""
        self.flush_text()
        self.spans.append(Span(f"[^{label}]", self._styles, "note", self._source.unmask_text(label)))

    def add_image_placeholder(self, index: int) -> None:
        """Add a span that stands for the block's image at `index`."""
        self.flush_text()
        self.spans.append(Span("", self._styles, "image", str(index)))

    def add_soft_break(self) -> None:
        """Add a line end of the source. Chinese and Japanese have no spaces, so after them it is nothing."""
        last = self.pending_text[-1][-1:] if self.pending_text else ""
        if not ("\u3000" < last <= "\u9fff" or "\uff00" <= last <= "\uff60"):
            self.pending_text.append(SOFT_BREAK)

    def start_line(self) -> None:
        """Add a line break, unless the current line is empty."""
        while self.pending_text and self.pending_text[-1] in (" ", SOFT_BREAK):
            self.pending_text.pop()
        last_span_text = self.spans[-1].text if self.spans else "\n"
        last = self.pending_text[-1] if self.pending_text else last_span_text
        if not last.endswith(("\n", "\xa0")):
            self.pending_text.append("\n")

    def set_checkpoint(self) -> None:
        """Record the position that `roll_back` returns to."""
        self.flush_text()
        self._checkpoint = len(self.spans)

    def roll_back(self) -> bool:
        """Discard everything since `set_checkpoint`. Return False if there is no checkpoint."""
        if self._checkpoint is None:
            return False
        self.pending_text.clear()
        del self.spans[self._checkpoint :]
        self._checkpoint = None
        return True

    def reset_styles(self) -> None:
        """End every style and link: an HTML tag that is never closed applies only to the end of its block."""
        if self._styles or self._link_target:
            self.set_link("")
            self._style_depths.clear()
            self._styles = ()

    def pop_trailing_braces(self, pattern: str) -> re.Match[str] | None:
        """Remove and return the braces at the end of the block, if they match `pattern`."""
        if not self.pending_text or not self.pending_text[-1].endswith("}"):
            return None
        last = self.pending_text[-1]
        start = last.rfind("{")
        if start < 0 or last[start - 1 : start] == "]" or not (match := re.fullmatch(pattern, last[start:])):
            return None
        self.pending_text[-1] = last[:start]
        return match

    def flush_text(self) -> None:
        """Move `pending_text` into a span."""
        if self.pending_text:
            text = "".join(self.pending_text)
            self.pending_text.clear()
            if text:
                self.spans.append(Span(text, self._styles, "link" if self._link_target else "", self._link_target))

    def pop_spans(self) -> tuple[Span, ...]:
        """Return the finished spans, with codes parsed and punctuation converted, and start a new block."""
        self.flush_text()
        spans, self.spans, self._checkpoint = self.spans, [], None
        # Most blocks need none of these steps, and a test on the whole text is the fastest way to skip them.
        text = spans[0].text if len(spans) == 1 else "".join([span.text for span in spans])
        if SOFT_BREAK in text:
            text = text.replace(SOFT_BREAK, " ")
            spans = [span._replace(text=span.text.replace(SOFT_BREAK, " ")) for span in spans]
        has_index_term = False  # it has no text, so the spaces around it meet
        if "{" in text or "^" in text or VALUE_START in text or (":" in text and _POSSIBLE_ICON_OR_URL.search(text)):
            spans = [part for span in spans for part in self._parse_codes(span)]
            has_index_term = any(span.role == "index" for span in spans)
        if ("-" in text and "--" in text) or "..." in text:
            spans = [_convert_dashes(span) if is_prose_span(span) else span for span in spans]
        if "'" in text or '"' in text:
            spans = apply_smart_quotes(spans, self._language)
        is_masked = not text.isascii() and ANY_MASK.search(text)
        if is_masked:
            spans = [span._replace(text=self._source.unmask_text(span.text)) for span in spans]
        has_extra_spaces = "  " in text or "\n" in text or "\t" in text or text[:1] == " " or text[-1:] == " "
        if is_masked or has_index_term or has_extra_spaces:
            spans = collapse_spaces(spans)
        return tuple(spans)

    def _parse_codes(self, span: Span) -> Iterator[Span]:
        position = 0
        for code in re.finditer(_INLINE_CODE_PATTERN, span.text) if is_prose_span(span) else ():
            if code.start() > position:
                yield span._replace(text=span.text[position : code.start()])
            position = code.end()
            yield from self._convert_code(code, span)
        if not position:
            yield span
        elif position < len(span.text):
            yield span._replace(text=span.text[position:])

    def _convert_code(self, code: re.Match[str], parent: Span) -> Iterator[Span]:
        styles, unmask_text = parent.styles, self._source.unmask_text
        if code["value"]:
            yield Span(code[0], styles, "value", self._source.expressions[int(code["value"])].strip())
        elif code["icon"]:
            yield Span(code[0], styles, "icon", code["icon"].lower())
        elif code["url"]:
            yield Span(code[0], styles, "link", parent.target or unmask_text(code[0]))
        elif code["styled"]:
            styles = (*styles, normalize_style_name(code["style"]))
            yield from self._parse_codes(parent._replace(text=code["styled"], styles=styles))
        elif code["note"]:
            yield Span(code[0], styles, "note", unmask_text(code["note"]))
        elif code["term"] or code["reference"].lower() == "index":
            (term,) = apply_smart_quotes([Span((code["term"] or code["target"]).strip())], self._language)
            yield Span("", styles, "index", unmask_text(term.text))
            if code["term"]:
                yield from self._parse_codes(parent._replace(text=code["term"].rpartition(" > ")[-1]))
        else:
            target = unmask_text(code["target"]).strip().removeprefix("#")
            yield Span("", styles, "page" if code["reference"].lower() == "page" else "where", target)


def _convert_dashes(span: Span) -> Span:
    return span._replace(text=_DASHES_OR_DOTS.sub(lambda run: _TYPOGRAPHIC_PUNCTUATION.get(run[0], run[0]), span.text))


def collapse_spaces(spans: list[Span]) -> list[Span]:
    """Return `spans` with one space between words, and none at either end of a line."""
    result: list[Span] = []
    last_character = ""
    for span in spans:
        if span.role not in ("", "link"):
            last_character = last_character if span.role == "index" else "x"
            result.append(span)
            continue
        text = span.text
        if "code" not in span.styles:
            text = _SPACES.sub(" ", text).replace(" \n", "\n").replace("\n ", "\n")
            text = text.lstrip(" \n" if not last_character else " " if last_character in " \n" else "")
        if text.startswith("\n"):
            _strip_end(result, " ")
        if text:
            result.append(span._replace(text=text))
            last_character = text[-1]
    _strip_end(result, " \n")
    return result


def _strip_end(spans: list[Span], characters: str) -> None:
    while spans and spans[-1].role in ("", "link"):
        span = spans.pop()
        if text := span.text.rstrip(characters):
            spans.append(span._replace(text=text))
            return
