"""Computes the numbers that Word displays for list items and headings, which the file does not store."""

import re
from string import ascii_lowercase
from typing import NamedTuple
from xml.etree import ElementTree

from printkit.core.numerals import MAX_ROMAN_NUMERAL, format_roman_numeral

WORD_NAMESPACE = "{http://schemas.openxmlformats.org/wordprocessingml/2006/main}"

_MAX_LABEL_LENGTH = 60


class _LevelFormat(NamedTuple):
    first_number: int
    number_format: str
    template: str  # such as “%1.%2.”


def get_child_value(element: ElementTree.Element, path: str) -> str | None:
    """Return the `val` attribute of the descendant of `element` at `path`, whose steps have no namespace."""
    child = element.find("/".join(WORD_NAMESPACE + step for step in path.split("/")))
    return None if child is None else child.get(f"{WORD_NAMESPACE}val")


def _index_children(root: ElementTree.Element, tag: str, key: str) -> dict[str, ElementTree.Element]:
    return {child.get(WORD_NAMESPACE + key, ""): child for child in root.findall(WORD_NAMESPACE + tag)}


class ListNumbering:
    """Counts numbered paragraphs in document order, by the definitions in the parts `numbering` and `styles`."""

    def __init__(self, numbering: ElementTree.Element, styles: ElementTree.Element) -> None:
        self._definitions = _index_children(numbering, "abstractNum", "abstractNumId")
        self._instances = _index_children(numbering, "num", "numId")
        self._styles = _index_children(styles, "style", "styleId")
        self._counters: dict[str, dict[int, int]] = {}  # by definition, then by level
        self._started_instances: set[tuple[str, int]] = set()

    def create_label(self, paragraph: ElementTree.Element) -> str:
        """Count `paragraph`, and return its label, such as “2.” or “(b)”. It is empty unless it is numbered."""
        style = self._styles.get(get_child_value(paragraph, "pPr/pStyle") or "", paragraph)
        instance_id, level_text = (
            get_child_value(paragraph, path) or get_child_value(style, path) or "0"
            for path in ("pPr/numPr/numId", "pPr/numPr/ilvl")
        )
        if (instance := self._instances.get(instance_id)) is None:
            return ""
        definition_id, level = get_child_value(instance, "abstractNumId") or "", int(level_text)
        formats = self._read_formats(definition_id)
        if level not in formats:
            return ""
        counters = {key: count for key, count in self._counters.get(definition_id, {}).items() if key <= level}
        counters[level] = counters[level] + 1 if level in counters else formats[level].first_number
        override = _index_children(instance, "lvlOverride", "ilvl").get(level_text)
        if override is not None and (instance_id, level) not in self._started_instances:
            counters[level] = int(get_child_value(override, "startOverride") or counters[level])
        self._started_instances.add((instance_id, level))
        self._counters[definition_id] = counters
        return _format_label(formats, level, counters)

    def _read_formats(self, definition_id: str) -> dict[int, _LevelFormat]:
        definition = self._definitions.get(definition_id)
        return {
            int(level): _LevelFormat(
                int(get_child_value(element, "start") or 1),
                get_child_value(element, "numFmt") or "decimal",
                get_child_value(element, "lvlText") or "",
            )
            for level, element in ({} if definition is None else _index_children(definition, "lvl", "ilvl")).items()
            if level.isdecimal()
        }


def _format_label(formats: dict[int, _LevelFormat], level: int, counters: dict[int, int]) -> str:
    def format_counter(match: re.Match[str]) -> str:
        level_format = formats.get(index := int(match[1]) - 1, formats[level])
        return _format_number(counters.get(index, level_format.first_number), level_format.number_format)

    if formats[level].number_format in ("bullet", "none"):
        return ""
    return re.sub(r"%(\d)", format_counter, formats[level].template[:_MAX_LABEL_LENGTH]).strip()


def _format_number(number: int, number_format: str) -> str:
    if number_format.endswith("Letter") and 0 < number <= MAX_ROMAN_NUMERAL:
        repeat_count, index = divmod(number - 1, len(ascii_lowercase))
        text = ascii_lowercase[index] * (repeat_count + 1)
    elif number_format.endswith("Roman") and 0 < number <= MAX_ROMAN_NUMERAL:
        text = format_roman_numeral(number).lower()
    else:
        text = f"{number:02}" if number_format == "decimalZero" else str(number)
    return text.upper() if number_format.startswith("upper") else text
