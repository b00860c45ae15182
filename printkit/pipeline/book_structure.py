"""Infers a book's structure from its blocks: the title, the chapters, the contents and the paragraph styles."""

from collections.abc import Sequence
from itertools import accumulate, groupby, pairwise, takewhile
from typing import Any, NamedTuple

from printkit.core.content import Element, get_plain_text, walk_elements
from printkit.core.converters import convert_boolean, create_range_converter
from printkit.core.diagnostics import create_input_error
from printkit.core.located import LocatedString, get_location, normalize_key
from printkit.formats.markdown.includes import MAX_HEADING_LEVEL, get_heading_level, get_top_level, shift_headings
from printkit.formats.markdown.stat_blocks import is_all_in_style, starts_in_bold

_MIN_CHAPTER_WORDS = 700  # shorter chapters run on, to avoid a book of half-empty pages
_MAX_LEAD_IN_LENGTH = 60  # characters
_DEFAULT_CONTENTS_DEPTH = 2
_MIN_CONTENTS_ENTRIES = 3


class TitledBlocks(NamedTuple):
    """A book's `title`, the `title_id` that its title page takes over, and the remaining `blocks`."""

    title: str
    title_id: str
    blocks: list[Element]


class ContentsSelection(NamedTuple):
    """The contents list the headings down to `depth`, except `excluded_ids`. That leaves `entry_count` of them."""

    depth: int
    excluded_ids: list[str]
    entry_count: int


def extract_title(blocks: list[Element], stated_title: str, *, keeps_levels: bool = False) -> TitledBlocks:
    """Return the title, and `blocks` with their highest headings at level 1, unless it `keeps_levels`.

    The opening heading is the title if it matches `stated_title` or is a longer form of it.
    """
    if not (blocks and _is_title_heading(blocks[0], blocks[1:], stated_title)):
        return TitledBlocks(stated_title, "", _promote_headings(blocks, keeps_levels))
    heading, *rest = blocks
    section = list(takewhile(lambda block: get_heading_level(block) > get_heading_level(heading), rest))
    title = LocatedString(get_plain_text(heading.spans), heading.location)
    body = _promote_headings(section, keeps_levels) + _promote_headings(rest[len(section) :], keeps_levels)
    return TitledBlocks(title, heading.options.get("id", ""), body)


def _is_title_heading(block: Element, rest: Sequence[Element], stated_title: str) -> bool:
    if block.kind != "heading" or any(span.role for span in block.spans):
        return False
    text, level, top_level = get_plain_text(block.spans), get_heading_level(block), get_top_level(rest)
    if level > top_level:
        return False
    if _is_acronym(stated_title, text) or normalize_key(stated_title) == normalize_key(text):
        return True
    return level < top_level and set(map(normalize_key, stated_title.split())) <= set(map(normalize_key, text.split()))


def _is_acronym(acronym: str, text: str) -> bool:
    return len(acronym) > 1 and acronym.isupper() and acronym in "".join(word[0] for word in text.upper().split())


def _promote_headings(blocks: list[Element], keeps_levels: bool) -> list[Element]:
    """Level 1 headings span the columns."""
    if not keeps_levels and (top_level := get_top_level(blocks)) <= MAX_HEADING_LEVEL:
        shift_headings(blocks, 1 - top_level)
    for block in blocks:
        if _is_chapter_heading(block):
            block.options["span"] = True
    return blocks


def _is_chapter_heading(block: Element) -> bool:
    return block.kind == "heading" and block.options["level"] == 1


def classify_paragraphs(blocks: Sequence[Element]) -> None:
    """Style the paragraphs of `blocks`: a short bold line is a lead-in, and adjacent bold openings are entries."""
    for block in blocks:
        if block.kind == "column":
            classify_paragraphs(block.children)
    for block, following in pairwise(blocks):
        is_bold = starts_in_bold(block) and is_all_in_style(block, "strong")
        is_short = is_bold and len(get_plain_text(block.spans)) <= _MAX_LEAD_IN_LENGTH
        if is_short and following.kind not in ("heading", "rule"):
            block.options["style"] = "lead-in"
    for _, group in groupby(blocks, lambda block: block.kind == "text"):
        is_entry = {block: starts_in_bold(block) for block in group}
        if any(first and second for first, second in pairwise(is_entry.values())):
            for block in filter(is_entry.get, is_entry):
                block.options |= {"style": "entry", "paragraph": True}


def split_chapters(blocks: list[Element], setting: str) -> list[list[Element]]:
    """Split `blocks` into the runs that each start a page, according to the `chapters` `setting`."""
    if normalize_key(setting) not in ("", "newpage", "runon"):
        message, hint = f"“{setting}” is not a way to start chapters.", "Write new-page or run-on."
        raise create_input_error(message, get_location(setting), hint, code="invalid-value")
    if not blocks:
        return []
    chapters: list[list[Element]] = [[]]
    for block, following in zip(blocks, [*blocks[1:], blocks[-1]], strict=True):
        is_opener = block.options.get("bleed") == "opener" and _is_chapter_heading(following)
        follows_opener = len(chapters[-1]) == 1 and chapters[-1][0].options.get("bleed") == "opener"
        if chapters[-1] and (is_opener or (_is_chapter_heading(block) and not follows_opener)):
            chapters.append([])
        chapters[-1].append(block)
    if setting:
        return chapters if normalize_key(setting) == "newpage" else [blocks]
    return chapters if 2 * sum(map(_is_long_chapter, chapters)) >= len(chapters) else [blocks]


def _is_long_chapter(blocks: Sequence[Element]) -> bool:
    word_counts = accumulate(span.text.count(" ") for element in walk_elements(blocks) for span in element.spans)
    return any(count >= _MIN_CHAPTER_WORDS for count in word_counts)


def select_contents(blocks: Sequence[Element], setting: Any, *, is_placed: bool) -> ContentsSelection:
    """Select the headings of `blocks` that the `contents` `setting` lists. `is_placed` if a directive asks for them."""
    levels, lists_stat_blocks = _parse_contents_setting(setting)
    if is_placed and not levels and not lists_stat_blocks:
        levels, _ = _parse_contents_setting("")
    if not isinstance(setting, list):  # a depth counts from the highest heading
        levels = {level + min(get_top_level(blocks), MAX_HEADING_LEVEL) - 1 for level in levels}
    listed, excluded_ids, section_level = [], [], 0
    for element in walk_elements(blocks):
        options = element.options
        if element.kind == "stat-block" and "level" not in options and "id" in options:
            if lists_stat_blocks or options.get("listed"):
                options |= {"level": min(section_level + 1, MAX_HEADING_LEVEL), "listed": True}
        elif element.kind == "heading":
            section_level = options["level"]
        if "level" in options:
            is_selected = options["level"] in levels or (lists_stat_blocks and element.kind == "stat-block")
            if options.get("listed", is_selected):
                listed.append(options["level"])
            elif "id" in options:
                excluded_ids.append(options["id"].lower())
    is_too_short = setting == "" and not is_placed and len(listed) + len(excluded_ids) < _MIN_CONTENTS_ENTRIES
    is_enabled = (levels or lists_stat_blocks) and not is_too_short
    return ContentsSelection(max([*levels, *listed], default=0) if is_enabled else 0, excluded_ids, len(listed))


def _parse_contents_setting(setting: Any) -> tuple[set[int], bool]:
    """Return the heading levels to list, and whether to list stat blocks."""
    location, convert_level = get_location(setting), create_range_converter(0, MAX_HEADING_LEVEL, integer=True)
    if isinstance(setting, list):
        levels = [item for item in setting if normalize_key(str(item)) not in ("statblocks", "statblock")]
        return {int(convert_level(level, location)) for level in levels} - {0}, len(levels) < len(setting)
    if isinstance(setting, str) and setting.strip().isdigit():
        depth = int(convert_level(setting, location))
    else:
        depth = _DEFAULT_CONTENTS_DEPTH if setting == "" or convert_boolean(setting, location) else 0
    return set(range(1, depth + 1)), False
