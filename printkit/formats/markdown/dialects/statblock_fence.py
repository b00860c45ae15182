"""Converts the YAML of a `statblock` fence, from Obsidian's Fantasy Statblocks plug-in, to a `stat-block` directive."""

import re
from collections.abc import Iterator
from typing import Any

from printkit.core.diagnostics import InputError
from printkit.formats.markdown.source_text import CodeRange, SourceText
from printkit.formats.yaml_file import parse_yaml

_ABILITIES = ("STR", "DEX", "CON", "INT", "WIS", "CHA")
_LABELS = frozendict(ac="Armor Class", hp="Hit Points", cr="Challenge", saves="Saving Throws", skillsaves="Skills")
_LEADING_KEYS = ("ac", "hp", "speed", "stats")
_PLUGIN_KEYS = ("layout", "dice", "render", "bestiary", "columns", "columnwidth", "columnheight", "forcecolumns")
_REFERENCE_KEYS = ("monster", "creature", "extends", "note")
_IMAGE_NAME = re.compile(r"!?\[*([^\[\]|]*)")


def convert_statblock(fence: CodeRange, source: SourceText) -> str:
    """Return the Markdown for `fence`, which is in `source`."""
    try:
        value = parse_yaml(fence.content, source.file)
    except InputError:
        value = None
    if not isinstance(value, dict):
        message = "This statblock is not valid YAML, so its lines are printed as they are."
        source.warn_unsupported(fence.start, message, "Put quotation marks around values that contain : or *.")
        return "::: stat-block\n" + "\n\n".join(line.strip(" \t-:") for line in fence.content.splitlines()) + "\n:::"
    fields = {key.lower(): item for key, item in value.items() if key.lower() not in _PLUGIN_KEYS}
    for key in _REFERENCE_KEYS:
        if reference := _format_value(fields.pop(key, "")):
            message = f"“{reference}” is in the plug-in's bestiary, so only the fields written here are printed."
            source.warn_unsupported(fence.start, message, "Paste its full statistics into the block.")
            fields.setdefault("name", reference)
    name = _format_value(fields.pop("name", ""))
    return f"::: stat-block {name}\n" + "\n\n".join(_format_blocks(fields)) + "\n\n:::"


def _format_blocks(fields: dict[str, Any]) -> Iterator[str]:
    size, creature_type, subtype, alignment, image, hit_dice = (
        _format_value(fields.pop(key, "")) for key in ("size", "type", "subtype", "alignment", "image", "hit_dice")
    )
    description = " ".join(filter(None, (size, creature_type, subtype and f"({subtype})")))
    if description := ", ".join(filter(None, (description, alignment))):
        yield f"*{description}*"
    if image and (match := _IMAGE_NAME.match(image)):
        yield f"![[{match[1]}]]{{width=35% float=right}}"
    if hit_dice:
        fields["hp"] = f"{_format_value(fields.get('hp', ''))} ({hit_dice})"
    for key in [*(key for key in _LEADING_KEYS if key in fields), *(key for key in fields if key not in _LEADING_KEYS)]:
        yield from _format_field(key, fields[key])


def _format_field(key: str, value: Any) -> Iterator[str]:
    label = _LABELS.get(key) or key.replace("_", " ").title()
    if key == "stats" and isinstance(value, list) and len(value) == len(_ABILITIES):
        rows = (_ABILITIES, [":-:"] * len(_ABILITIES), map(_format_ability_score, value))
        yield "\n".join(f"| {' | '.join(row)} |" for row in rows)
    elif isinstance(value, list) and value and all(isinstance(item, dict) and "desc" in item for item in value):
        if key != "traits":
            yield f"#### {label}"
        for item in value:
            name = _format_value(item.get("name", "")).rstrip(".")
            yield (f"***{name}.*** " if name else "") + _format_value(item["desc"])
    elif text := _format_value(value, is_signed=key in ("saves", "skillsaves")):
        yield f"**{label}** {text}"


def _format_ability_score(value: Any) -> str:
    text = _format_value(value)
    return f"{text} ({(int(text) - 10) // 2:+})" if text.isdecimal() and len(text) < 4 else text


def _format_value(value: Any, *, is_signed: bool = False) -> str:
    if isinstance(value, dict):
        pairs = (
            f"{key[:1].upper()}{key[1:]} {_format_value(item, is_signed=is_signed)}" for key, item in value.items()
        )
        return ", ".join(pairs)
    if isinstance(value, list):
        return ", ".join(filter(None, (_format_value(item, is_signed=is_signed) for item in value)))
    text = " ".join(str(value).split())
    return f"+{text}" if is_signed and text.isdecimal() else text
