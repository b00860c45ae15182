"""Parses the options of a box, which come from the API or from a pack's manifest."""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from printkit.cards.colors import parse_card_color
from printkit.cards.sizes import parse_card_size
from printkit.components.nets import DIVIDER_TAB_HEIGHT, BoxDimensions
from printkit.core.converters import convert_boolean, create_range_converter
from printkit.core.diagnostics import InputError, SourceLocation, create_input_error
from printkit.core.located import ImageReference, LocatedString
from printkit.core.units import MM, Size, parse_length
from printkit.imposition.options import parse_choice, parse_thickness

BOX_TYPES = ("tuck", "two-piece", "dividers")
MAX_CARD_COUNT = 2000
MAX_DIVIDER_COUNT = 200
_DEFAULT_CARD_THICKNESS = 0.32 * MM  # of a bought playing card
_MAX_CARD_THICKNESS = 5 * MM
_SLEEVE_ALLOWANCE = BoxDimensions(width=3 * MM, height=3.5 * MM, depth=0.3 * MM)  # for each card
_CLEARANCE = 1.5 * MM  # on each axis, for the flaps inside and so that the cards slide out
_MIN_DIMENSIONS = BoxDimensions(width=10 * MM, height=10 * MM, depth=5 * MM)  # anything smaller cannot be folded
_DIMENSIONS = re.compile(r"(.+?)\s*[x×*]\s*(.+?)\s*[x×*]\s*(.+?)\s*([a-z]{2})?")
_CARD_KEYS = ("cards", "size", "thickness", "sleeves")


class DeckMeasurements(NamedTuple):
    """The card size and count of a pack's deck."""

    card_size: Size
    card_count: int


@dataclass(frozen=True, kw_only=True)
class BoxDefinition:
    """A validated box. For dividers, the width and height of `inner_size` are those of a divider without its tab."""

    box_type: str
    inner_size: BoxDimensions
    contents: str  # a description of what it is sized for
    location: SourceLocation
    title: str
    subtitle: str
    colour: str
    art: ImageReference | None
    back_art: ImageReference | None
    labels: Sequence[str]


def parse_box_definition(
    values: Mapping[str, LocatedString],
    labels: Sequence[LocatedString],
    location: SourceLocation,
    resolve_image: Callable[[LocatedString], ImageReference],
    deck: DeckMeasurements | None = None,
) -> BoxDefinition:
    """Parse `values`, keyed as in a manifest, and divider `labels`. `deck` gives the default card size and count.

    `resolve_image` finds the art. An error that belongs to no one value is reported at `location`.
    """
    box_type = "dividers" if labels else "tuck"
    if text := values.get("type"):
        box_type = parse_choice(re.sub(r"[\s_]+", "-", text.strip()), BOX_TYPES, "a type of box", text.location)
    _validate_labels(box_type, labels, values, location)
    if "inner" in values:
        if conflict := next((values[key] for key in (*_CARD_KEYS, "deck") if key in values), None):
            message = "This has no effect, since the inner dimensions are given."
            raise create_input_error(message, conflict.location, "Remove one of the two.", code="option-conflict")
        inner_size, contents = _parse_inner_size(values["inner"], box_type), ""
    else:
        inner_size, contents = _measure_cards(values, box_type, deck, location)
    return BoxDefinition(
        box_type=box_type,
        inner_size=inner_size,
        contents=contents,
        location=location,
        title=values.get("title", ""),
        subtitle=values.get("subtitle", ""),
        colour=_parse_colour(values["colour"]) if "colour" in values else "",
        art=resolve_image(values["art"]) if "art" in values else None,
        back_art=resolve_image(values["back-art"]) if "back-art" in values else None,
        labels=labels,
    )


def _parse_colour(text: LocatedString) -> str:
    """A manifest may also name a colour of its theme, which the layout resolves."""
    if (colour := parse_card_color(text)) or text.location.file:
        return colour or text
    hint = "Use a name such as blue, or write it like “#1f4e8c”, in quotes."
    raise create_input_error(f"“{text}” is not a colour.", text.location, hint, code="invalid-value")


def _validate_labels(
    box_type: str, labels: Sequence[LocatedString], values: Mapping[str, LocatedString], location: SourceLocation
) -> None:
    if box_type != "dividers":
        if labels:
            message, hint = f"A {box_type} box has no labels.", "Make the dividers separately."
            raise create_input_error(message, labels[0].location, hint, code="option-conflict")
        return
    if not 1 <= len(labels) <= MAX_DIVIDER_COUNT:
        message = f"Dividers need from 1 to {MAX_DIVIDER_COUNT} labels, not {len(labels):,}."
        raise create_input_error(message, location, "Give one label for each divider.", code="invalid-value")
    if ignored := next((values[key] for key in ("cards", "thickness", "back-art") if key in values), None):
        raise create_input_error("This has no effect on dividers.", ignored.location, code="option-conflict")


def _parse_inner_size(text: LocatedString, box_type: str) -> BoxDimensions:
    match = _DIMENSIONS.fullmatch(text.strip().lower())
    if not match:
        raise _create_size_error(f"“{text}” is not a width, a height and a depth.", text)
    *lengths, unit = match.groups()
    size = BoxDimensions(*(parse_length(length, text.location, "mm") for length in _append_unit(lengths, unit)))
    if any(length < minimum - 0.01 for length, minimum in zip(size, _MIN_DIMENSIONS, strict=True)):
        raise _create_size_error(f"“{text}” is smaller than the minimum of 10 × 10 × 5 mm.", text)
    if box_type != "dividers":
        return size
    if size.height < 2 * DIVIDER_TAB_HEIGHT:
        raise _create_size_error(f"“{text}” is lower than the 20 mm that a divider needs.", text)
    return size._replace(width=size.width - _CLEARANCE, height=size.height - DIVIDER_TAB_HEIGHT - _CLEARANCE)


def _append_unit(lengths: Sequence[str], unit: str | None) -> list[str]:
    return [length if length[-1].isalpha() else length + (unit or "") for length in lengths]


def _create_size_error(message: str, text: LocatedString) -> InputError:
    return create_input_error(message, text.location, "Write it like 65x90x20mm.", code="invalid-value")


def _measure_cards(
    values: Mapping[str, LocatedString], box_type: str, deck: DeckMeasurements | None, location: SourceLocation
) -> tuple[BoxDimensions, str]:
    """Return the inner size for the cards that `values` and `deck` describe, and a description of them."""
    if deck and "size" not in values:
        width, height = deck.card_size
    else:
        size_text = values.get("size", LocatedString("poker", location))
        card_size = parse_card_size(size_text, size_text.location)
        width, height = card_size.width, card_size.height
    has_sleeves = "sleeves" in values and convert_boolean(values["sleeves"], values["sleeves"].location)
    description = f"{'sleeved ' if has_sleeves else ''}cards of {width / MM:.1f} × {height / MM:.1f}"
    allowance = _SLEEVE_ALLOWANCE if has_sleeves else BoxDimensions(0, 0, 0)
    width, height = width + allowance.width, height + allowance.height
    if box_type == "dividers":
        return BoxDimensions(width, height, 0), f"{description} mm"
    count, thickness = _parse_card_count(values, deck, location), _parse_card_thickness(values)
    depth = max(count * (thickness + allowance.depth) + _CLEARANCE, _MIN_DIMENSIONS.depth)
    size = BoxDimensions(width + _CLEARANCE, height + _CLEARANCE, depth)
    if box_type == "two-piece" and depth > min(size.width, size.height):  # a tall pile stands on its long edge
        size = BoxDimensions(depth, max(size.width, size.height), min(size.width, size.height))
    return size, f"{count:,} {description} × {thickness / MM:.2g} mm"


def _parse_card_count(
    values: Mapping[str, LocatedString], deck: DeckMeasurements | None, location: SourceLocation
) -> int:
    if "cards" in values:
        return int(create_range_converter(1, MAX_CARD_COUNT, integer=True)(values["cards"], values["cards"].location))
    if deck is None:
        message, hint = "This box has no size.", "Give it “deck”, “cards” or “inner”."
        raise create_input_error(message, location, hint, code="missing-key")
    return deck.card_count


def _parse_card_thickness(values: Mapping[str, LocatedString]) -> float:
    if (text := values.get("thickness")) is None:
        return _DEFAULT_CARD_THICKNESS
    if not 0 < (thickness := parse_thickness(text, text.location)) <= _MAX_CARD_THICKNESS:
        message = f"The thickness of one card must be more than 0 and at most 5 mm, not {text}."
        raise create_input_error(message, text.location, "A playing card is 0.32mm.", code="invalid-value")
    return thickness
