"""Makes stat blocks of `stat-block` boxes, and of creatures that are written as in a System Reference Document."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import islice

from printkit.core.content import Element, Span, get_plain_text
from printkit.formats.markdown.inline import collapse_spaces

_ARMOUR_LABEL = re.compile(r"armou?r class|ac|rüstungsklasse|rk|classe d.armure|clase de armadura|ca")
_HEALTH_LABEL = re.compile(r"hit points|hp|hit dice|hd|trefferpunkte|tp|points de vie|puntos de golpe|pv|pg")
_SECTION_TITLE = re.compile(
    r"(?:\w+ )?(?:actions?|reactions?|traits|(?:re|bonus)?aktionen|réactions|acciones|reacciones)(?: \w+)?:?"
)
_MAX_LABEL_DISTANCE = 6  # the armour and health lines are among this many blocks under the name
_MAX_CREATURE_TYPE_LENGTH = 120
_MIN_TEXT_SCALE = 0.85  # to which a stat block shrinks, if that keeps it in one column


def split_labelled_lines(paragraph: Element) -> list[Element]:
    """Return `paragraph`, split before each line that starts in bold if it starts in bold itself."""
    if not starts_in_bold(paragraph):
        return [paragraph]
    lines: list[list[Span]] = [[]]
    for span in paragraph.spans:
        if lines[-1] and lines[-1][-1].text.endswith("\n") and "strong" in span.styles:
            lines.append([])
        lines[-1].append(span)
    if len(lines) == 1:
        return [paragraph]
    parts = [replace(paragraph, spans=tuple(collapse_spaces(line)), options=dict(paragraph.options)) for line in lines]
    for part in parts[1:]:
        part.options.pop("anchors", None)
    return parts


def starts_in_bold(block: Element) -> bool:
    """Return whether `block` is an unstyled paragraph whose first text is bold."""
    if block.kind != "text" or "style" in block.options:
        return False
    return next(("strong" in span.styles for span in block.spans if span.role != "index"), False)


def is_all_in_style(block: Element, style: str) -> bool:
    """Return whether `block` is a paragraph whose text is all in `style`."""
    return block.kind == "text" and all(style in span.styles or not span.text.strip() for span in block.spans)


def create_stat_blocks(blocks: Sequence[Element], *, detect_creatures: bool) -> list[Element]:
    """Return `blocks` with each `stat-block` box converted, and each SRD creature too if `detect_creatures`."""
    result: list[Element] = []
    index = 0
    while index < len(blocks):
        block, index = blocks[index], index + 1
        if block.kind == "column" and block.options.get("style") == "stat-block":
            block = _convert_box(block)
        elif block.kind in ("column", "list", "item"):
            block.children = create_stat_blocks(block.children, detect_creatures=detect_creatures)
        elif detect_creatures and block.kind == "heading" and _has_statistics(blocks, index):
            end = _find_creature_end(blocks, index, block.options["level"])
            block, index = _create_stat_block(block, blocks[index:end], dict(block.options)), end
        result.append(block)
    return result


def _convert_box(box: Element) -> Element:
    """The name is the box's title or its first heading. It is not in the contents unless the box is `listed`."""
    first, *rest = box.children or [box]
    has_name = first.kind == "heading" or first.options.get("style") == "box-title"
    name = first if has_name else Element("text", box.location)
    options = {key: value for key, value in box.options.items() if key != "style"}
    options["anchors"] = [*options.get("anchors", ()), *name.options.get("anchors", ())]
    options["listed"] = options.get("listed", name.options.get("listed", False))
    return _create_stat_block(name, rest if has_name else box.children, options)


def _create_stat_block(name: Element, body: Sequence[Element], options: dict[str, object]) -> Element:
    blocks = list(_flatten_lines(body))
    while blocks and blocks[-1].kind == "rule":
        blocks.pop()
    for index, block in enumerate(blocks):
        if block.kind == "heading" or (is_all_in_style(block, "strong") and _is_section_title(block)):
            block.kind = "text"
            block.options = {"style": "stat-section", "anchors": block.options.get("anchors", [])}
        elif block.kind == "table":
            block.options |= {"style": "stat-profile", "abreast": 1} | _get_ability_table_options(block)
        elif block.kind == "rule":
            block.options["style"] = "stat-rule"
        elif block.kind == "text" and block.options.get("style", "definition-line") == "definition-line":
            block.options["style"] = "stat-line" if index or not is_all_in_style(block, "emphasis") else "stat-type"
    options.pop("style", None)
    return Element("stat-block", name.location, name.spans, blocks, options | {"shrink": _MIN_TEXT_SCALE})


def _get_ability_table_options(table: Element) -> dict[str, str]:
    """Short values get equal columns across the whole block."""
    cells = [cell for row in table.children for cell in row.children]
    if any(len(get_plain_text(cell.spans)) > 8 or cell.options for cell in cells):
        return {}
    return {"widths": " ".join("*" * len(table.options["aligns"])), "style": "stat-profile stat-abilities"}


def _flatten_lines(blocks: Sequence[Element]) -> Iterator[Element]:
    """A bulleted list of “**Label** value” items is a way to write lines."""
    for block in blocks:
        items = block.children if block.kind == "list" and "start" not in block.options else ()
        if items and all(len(item.children) == 1 and starts_in_bold(item.children[0]) for item in items):
            yield from (item.children[0] for item in items)
        else:
            yield from split_labelled_lines(block)


def _has_statistics(blocks: Sequence[Element], start: int) -> bool:
    labels = []
    for index, block in enumerate(islice(_flatten_lines(blocks[start : start + _MAX_LABEL_DISTANCE]), 10)):
        if starts_in_bold(block) or block.options.get("style") == "definition-line":
            labels += [span.text.strip(" .:").casefold() for span in block.spans if "strong" in span.styles]
        elif block.kind not in ("rule", "image", "table") and not (index == 0 and _is_creature_type(block)):
            break
    return any(map(_ARMOUR_LABEL.fullmatch, labels)) and any(map(_HEALTH_LABEL.fullmatch, labels))


def _is_creature_type(block: Element) -> bool:
    """A line such as “Tiny beast, unaligned”, as against a sentence that describes a room."""
    text = get_plain_text(block.spans)
    is_label = is_all_in_style(block, "emphasis") or not text.endswith((".", "!", "?", ":"))
    return block.kind == "text" and len(text) <= _MAX_CREATURE_TYPE_LENGTH and is_label


def _is_section_title(block: Element) -> bool:
    return bool(_SECTION_TITLE.fullmatch(get_plain_text(block.spans).strip().casefold()))


def _find_creature_end(blocks: Sequence[Element], start: int, level: int) -> int:
    for index in range(start, len(blocks)):
        block = blocks[index]
        if block.kind == "heading":
            if block.options["level"] < level or not _is_section_title(block):
                return index
        elif block.kind not in ("text", "table", "list", "rule", "image"):
            return index
    return len(blocks)
