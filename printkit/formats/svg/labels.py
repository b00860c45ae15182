"""Prepares an SVG's text for resvg, which draws nothing for a font that it lacks and ignores flowed text."""

import math
import re
import textwrap
import unicodedata
from collections.abc import Iterator
from contextlib import suppress
from itertools import groupby
from operator import itemgetter
from pathlib import Path

import uharfbuzz as hb

from printkit.formats.characters import (
    RIGHT_TO_LEFT_CHARACTER,
    RIGHT_TO_LEFT_RANGES,
    describe_character,
    is_blank_character,
    is_private_use,
    remove_invisible_characters,
)
from printkit.formats.font_files import (
    BUNDLED_FONT_DIRECTORY,
    EMOJI_FONT_PATH,
    FontFile,
    find_installed_family,
    get_family_name,
    list_bundled_fallbacks,
    open_face,
    rank_installed_fonts,
)
from printkit.formats.svg.elements import SvgElement
from printkit.formats.svg.model import SvgError
from printkit.formats.svg.paths import parse_numbers
from printkit.formats.svg.values import parse_svg_length

_SERIF_DIRECTORY, _SANS_DIRECTORY, _MONOSPACE_DIRECTORY = "eb-garamond", "atkinson-hyperlegible-next", "courier-prime"
_MONOSPACE_NAME = re.compile(r"mono|courier|consol|menlo")
_SANS_NAME = re.compile(r"sans|arial|helvetica|verdana|tahoma|segoe|calibri|roboto|system-ui|inter\b")
_TEXT_TAGS = ("text", "tspan", "textPath", "a")
_LINE_TAGS = frozenset(("br", "p", "div", "li", "tr", "h1", "h2", "h3", "flowPara"))
_COMPLEX_CHARACTER = re.compile(f"[{RIGHT_TO_LEFT_RANGES}\\u0300-\\u036f\\u0900-\\u109f\\u200d\\u20d0-\\u20ff]")
_DEFAULT_FONT_SIZE = 16.0  # pixels
_BOLD_WIDTH_FACTOR = 1.07
_MEAN_CHARACTER_WIDTH, _LINE_HEIGHT = 0.45, 1.2  # ems


def prepare_labels(root: SvgElement) -> set[Path]:
    """Give each character under `root` a font that has it, and return the font files that are needed."""
    for element in root.list_subtree():
        if element.tag in ("foreignObject", "flowRoot"):
            _convert_flowed_text(element)
    selector = _FontSelector()
    spans = [element for text in root.iter("text") for element in text.iter() if isinstance(element, SvgElement)]
    font_families = {span: span.get_inherited("font-family", "serif") for span in spans if span.tag in _TEXT_TAGS}
    for span, font_family in font_families.items():
        if not span.is_hidden:
            _assign_fonts(span, selector.select_family(font_family), selector)
    for text in root.list_subtree():
        if text.tag == "text" and text.find(".//textPath") is None:
            runs = [span for span in text.list_subtree() if span in selector.run_fonts]
            for origin, line_runs in groupby(runs, _find_line_origin):
                _position_complex_runs(origin, list(line_runs), selector.run_fonts)
    return selector.paths


def _find_line_origin(run: SvgElement) -> SvgElement:
    return next(element for element in run.list_lineage() if "x" in element.attrib or element.tag == "text")


def _get_font_size(element: SvgElement) -> float:
    with suppress(ValueError):
        return parse_svg_length(element.get_inherited("font-size", "16"), _DEFAULT_FONT_SIZE) or _DEFAULT_FONT_SIZE
    return _DEFAULT_FONT_SIZE


def _measure_run(run: SvgElement, font: hb.Font) -> float:
    buffer = hb.Buffer()
    buffer.add_str(re.sub(r"\s+", " ", run.text or ""))
    buffer.guess_segment_properties()
    hb.shape(font, buffer)
    width = sum(position.x_advance for position in buffer.glyph_positions or ()) / font.face.upem
    is_bold = run.get_inherited("font-weight", "normal") in ("bold", "600", "700", "800", "900")
    return float(width * _get_font_size(run) * (_BOLD_WIDTH_FACTOR if is_bold else 1))


def _position_complex_runs(origin: SvgElement, runs: list[SvgElement], fonts: dict[SvgElement, hb.Font]) -> None:
    """Give each of `runs` its own x. When it merges runs itself, resvg drops the glyphs of complex clusters."""
    runs = [run for index, run in enumerate(runs) if (run.text or "").strip() or 0 < index < len(runs) - 1]
    if len(runs) < 2 or not any(_COMPLEX_CHARACTER.search(run.text or "") for run in runs):
        return
    runs[0].text, runs[-1].text = (runs[0].text or "").lstrip(), (runs[-1].text or "").rstrip()
    widths = {run: _measure_run(run, fonts[run]) for run in runs}
    anchor_fraction = {"middle": 0.5, "end": 1}.get(origin.get_inherited("text-anchor", "start"), 0)
    x = [*parse_numbers(origin.get("x", "")), 0][0] - anchor_fraction * sum(widths.values())
    for is_right_to_left, group in groupby(runs, lambda run: bool(RIGHT_TO_LEFT_CHARACTER.search(run.text or ""))):
        for run in list(group)[:: -1 if is_right_to_left else 1]:
            run.attrib |= {"x": str(x), "text-anchor": "start", "xml:space": "preserve"}
            run.text = re.sub(r"\s+", " ", run.text or "")
            x += widths[run]


class _FontSelector:
    def __init__(self) -> None:
        self.paths: set[Path] = set()
        self.run_fonts: dict[SvgElement, hb.Font] = {}  # of each <tspan> that was added
        self._fonts: dict[FontFile, hb.Font] = {}
        self._family_files: dict[str, FontFile] = {}
        self._character_files: dict[tuple[FontFile, str], FontFile | None] = {}

    def get_font(self, file: FontFile) -> hb.Font:
        """Return the opened `file`."""
        if file not in self._fonts:
            self._fonts[file] = hb.Font(open_face(file))
        return self._fonts[file]

    def select_family(self, font_family: str) -> FontFile:
        """Return a face of the first installed family in the CSS list `font_family`, or of a similar bundled one."""
        if font_family not in self._family_files:
            families = (find_installed_family(name.strip("'\" ")) for name in font_family.split(","))
            files = [font.file for font in next(filter(None, families), [])]
            if not files:
                name = font_family.lower()
                directory = _SANS_DIRECTORY if _SANS_NAME.search(name) else _SERIF_DIRECTORY
                files = _list_bundled_family(_MONOSPACE_DIRECTORY if _MONOSPACE_NAME.search(name) else directory)
            self.paths.update(file.path for file in files)
            self._family_files[font_family] = files[0]
        return self._family_files[font_family]

    def select_for_character(self, primary_file: FontFile, character: str) -> FontFile | None:
        """Return `primary_file` or else the first fallback font that has `character`, or None."""
        if (key := (primary_file, character)) not in self._character_files:
            candidates = self._iter_candidates(primary_file, character)
            matches = (file for file in candidates if self.get_font(file).get_nominal_glyph(ord(character)))
            self._character_files[key] = file = next(matches, None)
            self.paths.update([file.path] if file else [])
        return self._character_files[key]

    def _iter_candidates(self, primary_file: FontFile, character: str) -> Iterator[FontFile]:
        yield from (primary_file, _list_bundled_family(_SERIF_DIRECTORY)[0], *list_bundled_fallbacks(is_bold=False))
        if not is_private_use(character):
            yield from (font.file for font in rank_installed_fonts("", is_bold=False))


def _list_bundled_family(directory: str) -> list[FontFile]:
    return [FontFile(path) for path in sorted((BUNDLED_FONT_DIRECTORY / directory).glob("*.ttf"))]


def _select_files(text: str, primary_file: FontFile, selector: _FontSelector, line: int) -> list[FontFile]:
    """Return the font of each character. Marks, and non-letters in right-to-left text, keep the current one."""
    files, file, is_right_to_left = [], primary_file, False
    for character in text:
        if character.isalpha():
            is_right_to_left = bool(RIGHT_TO_LEFT_CHARACTER.match(character))
        is_attached = unicodedata.category(character) in ("Mn", "Mc", "Me", "Cf")
        keeps_font = is_attached or (is_right_to_left and not character.isalpha() and file.path != EMOJI_FONT_PATH)
        if character.isspace() or is_blank_character(character):
            file = file if keeps_font else primary_file
        elif not (keeps_font and selector.select_for_character(file, character) == file):
            if not (selected_file := selector.select_for_character(primary_file, character)):
                raise SvgError(line, f"no font has the character {describe_character(character)}", "missing-glyph")
            file = selected_file
        files.append(file)
    return files


def _assign_fonts(span: SvgElement, primary_file: FontFile, selector: _FontSelector) -> None:
    """Wrap each run of the text directly in `span` in a <tspan> that names its font."""

    def add_runs(text: str) -> None:
        files = _select_files(text := remove_invisible_characters(text), primary_file, selector, span.line)
        for file, pairs in groupby(zip(files, text, strict=True), itemgetter(0)):
            family_name = get_family_name(selector.get_font(file).face)
            run = span.add_child(
                "tspan", {"font-family": f'"{family_name}"'}, "".join(character for _, character in pairs)
            )
            selector.run_fonts[run] = selector.get_font(file)

    children, text = span.children, span.text or ""
    span[:], span.text = [], ""
    add_runs(text)
    for child in children:
        span.append(child)
        text, child.tail = child.tail or "", ""
        add_runs(text)


def _collect_lines(element: SvgElement) -> str:
    text = (element.text or "").replace("\n", " ")
    text += "".join(_collect_lines(child) + (child.tail or "").replace("\n", " ") for child in element.children)
    return f"\n{text}\n" if element.tag in _LINE_TAGS else text


def _convert_flowed_text(element: SvgElement) -> None:
    """Replace HTML in a <foreignObject>, or an Inkscape <flowRoot>, with lines of plain <text> in the same box."""
    is_html = element.tag == "foreignObject"
    box = element if is_html else next(element.iter("rect"), element)
    x, y, width, height = ([*parse_numbers(box.get(name, "")), 0][0] for name in ("x", "y", "width", "height"))
    styled = next((inner for inner in element.list_subtree() if (inner.text or "").strip()), element)
    font_size = _get_font_size(styled)
    max_length = max(1, math.ceil(min(width / font_size, 1e6) / _MEAN_CHARACTER_WIDTH)) if width > 0 else 10**6
    paragraphs = _collect_lines(element).split("\n")
    lines = [line for text in paragraphs for line in textwrap.wrap(text.strip(), max_length, break_long_words=False)]
    attributes = {name: styled.get_inherited(name, "inherit") for name in ("font-family", "font-weight", "font-style")}
    attributes |= {"font-size": str(font_size), "x": str(x + width / 2 if is_html else x)}
    if is_html:  # diagram editors centre their labels
        attributes |= {"text-anchor": "middle", "fill": styled.get_inherited("color", "black"), "stroke": "none"}
        y += max(0, height - len(lines) * _LINE_HEIGHT * font_size) / 2
    element.tag, element.text, element[:] = "g", "", []
    for index, line in enumerate(lines):
        element.add_child("text", attributes | {"y": str(y + (index * _LINE_HEIGHT + 0.95) * font_size)}, line)
