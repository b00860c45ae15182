"""The track element: a row of tick boxes."""

import math
from collections.abc import Mapping
from typing import Any

from printkit.core.content import Element
from printkit.core.converters import Length
from printkit.core.diagnostics import InputError, create_input_error
from printkit.core.form_binding import TRACK_MARK
from printkit.core.located import get_location
from printkit.display.items import DisplayItem
from printkit.layout.element_type import ElementType
from printkit.layout.elements.data_options import (
    attach_child,
    create_paragraph,
    layout_at_natural_width,
    parse_list,
    parse_text,
)
from printkit.layout.elements.fields import PROMPT, ROUND, TICKED
from printkit.layout.elements.graphics import STROKE_OPTIONS
from printkit.layout.elements.maps.options import CELL_SIZE
from printkit.layout.fragments import Fragment, Frame
from printkit.layout.node import LayoutNode
from printkit.templates.form_fields import BINDING_KEY, RECORD_PREFIX_KEY
from printkit.templates.options import (
    declare_boolean,
    declare_data,
    declare_integer,
    declare_text,
)
from printkit.templates.syntax import CostLimit

MAX_TRACK_BOXES = 200
MAX_DOCUMENT_TRACK_BOXES = 50_000
BOXES = declare_data("boxes")
LABEL = declare_text("label")
NUMBERED = declare_boolean("numbered")
FILLED = declare_integer("filled", 0, MAX_TRACK_BOXES, default=0)


def _parse_track_captions(options: Mapping[str, Any]) -> list[str]:
    """Return the caption of each box, which may be empty."""
    value = options.get(BOXES, "")
    if isinstance(value, (list, tuple)):
        captions: list[str] = [parse_text(caption) for caption in parse_list(value, "boxes", MAX_TRACK_BOXES)]
    else:
        count = str(value).strip()
        if not (count.isdecimal() and len(count) < 9 and int(count) <= MAX_TRACK_BOXES):
            message = f"“{count}” is not a number of boxes from 0 to {MAX_TRACK_BOXES}."
            hint = "Or give a list, with a label for each box."
            raise create_input_error(message, get_location(value), hint, code="invalid-value")
        captions = [str(index + 1) if options.get(NUMBERED) else "" for index in range(int(count))]
    if options.get(FILLED, 0) > len(captions):
        message = f"“filled” is {options['filled']}, but the track has {len(captions)} boxes."
        raise create_input_error(message, code="invalid-value")
    return captions


def layout_track(node: LayoutNode, width: float) -> list[Fragment]:
    """Lay out the label and boxes of the track `node`, in rows of equal length if they exceed `width`."""

    def layout_label(text: str, style: str) -> Frame:
        return layout_at_natural_width(attach_child(node, create_paragraph(text, style)), width)

    options, font_size = node.options, node.style.font_size
    caption_texts = _parse_track_captions(options)
    box_count, box_size = (
        len(caption_texts),
        min(width, max(1.0, node.resolve_length(CELL_SIZE, width, 1.1 * font_size))),
    )
    captions = [layout_label(text, "track-mark") for text in caption_texts]
    slot_width = max([box_size, *(caption.width + 0.15 * font_size for caption in captions)])
    gap, height = 0.25 * font_size, max(box_size, node.style.line_height)
    pitch = slot_width + gap
    label = layout_label(node.get_option(LABEL), "track-label")
    indent = label.width + 2 * gap if node.get_option(LABEL) else 0.0
    fragments = []
    if indent and indent + box_count * pitch - gap > width:
        fragments, indent = [Fragment(label.height, label.items, keep_with_next=True)], 0.0
    max_row_length = max(1, int((width - indent + gap + 0.01) / pitch))
    row_length = math.ceil(box_count / math.ceil(box_count / max_row_length)) if box_count else 1
    left = 0.0
    if options.get("align") in ("centre", "right"):
        left = node.get_alignment_offset("align", width - indent - row_length * pitch + gap)
    for start in range(0, box_count, row_length):
        items: list[DisplayItem] = [label.to_group(left, (height - label.height) / 2)] if indent else []
        row_captions = captions[start : start + row_length]
        for column, caption in enumerate(row_captions):
            centre_x = left + indent + column * pitch + slot_width / 2
            items.append(_layout_tick_box(node, start + column, box_size, height).to_group(centre_x - box_size / 2, 0))
            items.append(caption.to_group(centre_x - caption.width / 2, height))
        row_height, space_before = height + max(caption.height for caption in row_captions), gap if start else 0.0
        fragments.append(
            Fragment(row_height, items, source=node.element.location, keep_with_next=True, space_before=space_before)
        )
    if fragments:
        fragments[-1].keep_with_next = False
    return fragments


def _layout_tick_box(track: LayoutNode, index: int, box_size: float, height: float) -> Frame:
    options = {name: value for name, value in track.options.items() if name in (ROUND, *STROKE_OPTIONS)}
    options |= {TICKED: index < track.get_option(FILLED), "width": Length(box_size)}
    if binding := track.options.get(BINDING_KEY):
        options[BINDING_KEY] = binding._replace(path=f"{binding.path}{TRACK_MARK}{index + 1}")
        options[PROMPT] = f"{track.get_option(LABEL) or binding.help} {index + 1}".strip()
        options[RECORD_PREFIX_KEY] = track.options[RECORD_PREFIX_KEY]
    return attach_child(track, Element("tick", options=options)).layout_frame(box_size, height)


def _count_track_boxes(options: Mapping[str, Any]) -> int:
    try:
        return len(_parse_track_captions(options))
    except InputError:  # reported when the track is laid out
        return 0


TRACK = ElementType(
    "track",
    BOXES,
    (BOXES, LABEL, NUMBERED, FILLED, ROUND, CELL_SIZE, *STROKE_OPTIONS),
    form_value=FILLED,
    limit=CostLimit("boxes in tracks", MAX_DOCUMENT_TRACK_BOXES, _count_track_boxes),
    layout_fragments=layout_track,
)
