"""The chart and phases elements: a two-by-two chart and a flow diagram."""

from collections.abc import Sequence
from typing import Any

from printkit.core.diagnostics import create_input_error
from printkit.core.geometry import Point
from printkit.core.located import get_location
from printkit.display.items import DisplayItem, GroupItem, PathItem
from printkit.display.paths import create_arrowhead, create_polyline
from printkit.layout.block_flow import layout_blocks
from printkit.layout.element_type import ElementType
from printkit.layout.elements.data_options import (
    attach_child,
    create_container,
    create_paragraph,
    get_natural_width,
    parse_list,
    parse_named_texts,
    parse_text,
)
from printkit.layout.elements.graphics import STROKE_OPTIONS, create_stroked_path
from printkit.layout.fragments import Fragment, Frame
from printkit.layout.node import LayoutNode
from printkit.layout.paragraphs import measure_text_widths
from printkit.templates.options import (
    ElementOption,
    declare_choice,
    declare_data,
    declare_text,
)

MAX_PHASES = 20
_MAX_CHART_ENTRIES = 100
_MIN_PHASE_WIDTH = 6.5  # ems
QUARTERS = declare_data("quarters")
X_LABELS = declare_data("x-labels")
Y_LABELS = declare_data("y-labels")
STEPS = declare_data("steps")
AGAIN = declare_text("again")
DIRECTION = declare_choice("direction", ("across", "down"))


def _create_arrow(node: LayoutNode, points: Sequence[Point], *, is_double_headed: bool = False) -> list[DisplayItem]:
    line = create_stroked_path(node, ())._replace(fill=None, gradient=None)
    head_size, shaft, heads = 3 + 3 * line.line_width, list(points), []
    for tip_index, tail_index in ((-1, -2), (0, 1)) if is_double_headed else ((-1, -2),):
        head = create_arrowhead(points[tip_index], points[tail_index], head_size)
        _, (notch_x, notch_y) = head[2]
        shaft[tip_index] = notch_x, notch_y  # a shaft that reached the tip would blunt it
        heads.append(PathItem(head, fill=line.stroke))
    return [line._replace(path=create_polyline(shaft)), *heads]


def _create_box(node: LayoutNode, name: str, text: str, style_prefix: str) -> LayoutNode:
    paragraphs = [create_paragraph(name, f"{style_prefix}-name"), create_paragraph(text, f"{style_prefix}-text")]
    return attach_child(node, create_container("column", paragraphs, f"{style_prefix}-box"))


def _layout_at_equal_height(boxes: Sequence[LayoutNode], width: float) -> list[Frame]:
    max_height = max(box.layout_frame(width).height for box in boxes)
    return [box.layout_frame(width, min_height=max_height) for box in boxes]


def _parse_axis_labels(node: LayoutNode, option: ElementOption[Any]) -> list[str]:
    value = node.get_option(option)
    labels: list[str] = [parse_text(label) for label in parse_list(value, "labels", _MAX_CHART_ENTRIES)]
    if len(labels) != 2:
        hint = f"Write it like “{option}: [Calm, Angry]”."
        raise create_input_error(f"A chart needs two “{option}”.", get_location(value), hint, code="invalid-value")
    return labels


def layout_chart(node: LayoutNode, width: float) -> list[Fragment]:
    """Lay out the chart `node` in `width`. Large print lists the quarters, each after its two axis labels."""
    value = node.get_option(QUARTERS)
    quarters = parse_named_texts(value, "quarters", _MAX_CHART_ENTRIES)
    if len(quarters) != 4:
        message = f"A chart has four quarters, not {len(quarters)}."
        hint = "The order is top left, top right, bottom left, bottom right."
        raise create_input_error(message, get_location(value), hint, code="invalid-value")
    x_labels, y_labels = _parse_axis_labels(node, X_LABELS), _parse_axis_labels(node, Y_LABELS)
    if not node.style.reflow:
        return [_layout_chart_grid(node, quarters, x_labels, y_labels, width)]
    prefixes = [f"{y_label}, {x_label}:" for y_label in y_labels for x_label in x_labels]
    boxes = [
        _create_box(node, f"{prefix} {name}", text, "chart")
        for prefix, (name, text) in zip(prefixes, quarters, strict=True)
    ]
    return layout_blocks(boxes, width, 0.4 * node.style.font_size)


def _layout_chart_grid(
    node: LayoutNode, quarters: Sequence[tuple[str, str]], x_labels: list[str], y_labels: list[str], width: float
) -> Fragment:
    column_labels = [attach_child(node, create_paragraph(label, "chart-label")) for label in x_labels]
    row_labels = [attach_child(node, create_paragraph(label, "chart-label")) for label in y_labels]
    gap, left = 0.9 * node.style.font_size, 1.1 * row_labels[0].style.line_height
    box_width = (width - left - gap) / 2
    boxes = [_create_box(node, name, text, "chart") for name, text in quarters]
    box_height = max(*(box.layout_frame(box_width).height for box in boxes), *map(get_natural_width, row_labels))
    headers = _layout_at_equal_height(column_labels, box_width)
    top = headers[0].height + 0.1 * left
    column_xs = [left + column * (box_width + gap) for column in (0, 1)]
    items: list[DisplayItem] = [header.to_group(x, 0) for header, x in zip(headers, column_xs, strict=True)]
    for row, label in enumerate(row_labels):
        y = top + row * (box_height + gap)
        items.append(GroupItem(0, y + box_height, label.layout_frame(box_height).items, matrix=(0, -1, 1, 0, 0, 0)))
        for column, x in enumerate(column_xs):
            items.append(boxes[2 * row + column].layout_frame(box_width, min_height=box_height).to_group(x, y))
    axis_x, axis_y, height = left + box_width + gap / 2, top + box_height + gap / 2, top + 2 * box_height + gap
    items += _create_arrow(node, [(left, axis_y), (width, axis_y)], is_double_headed=True)
    items += _create_arrow(node, [(axis_x, top), (axis_x, height)], is_double_headed=True)
    return Fragment(height, items, source=node.element.location)


def layout_phases(node: LayoutNode, width: float) -> list[Fragment]:
    """Lay out the phases of `node` horizontally if they fit in `width`, and otherwise vertically."""
    steps = parse_named_texts(node.get_option(STEPS), "phases", MAX_PHASES)
    if not steps:
        hint = "Write it like “phases: [Move, Shoot, Rally]”."
        raise create_input_error("The list of phases is empty.", hint=hint, code="invalid-value")
    boxes = [_create_box(node, f"{number}\u00a0{name}", text, "phase") for number, (name, text) in enumerate(steps, 1)]
    font_size = node.style.font_size
    gap = 1.15 * font_size
    box_width = (width - gap * (len(boxes) - 1)) / len(boxes)
    loop_label = attach_child(node, create_paragraph(node.get_option(AGAIN), "phase-again"))
    text_widths = [measure_text_widths(paragraph) for box in boxes for paragraph in box.create_children()]
    min_width = max(word_width for word_width, _ in text_widths) + 1.2 * font_size
    if any(text for _, text in steps):
        min_width = max(min_width, _MIN_PHASE_WIDTH * font_size)
    if node.style.reflow or node.options.get(DIRECTION, "across" if box_width >= min_width else "down") == "down":
        return _layout_phases_vertically(node, boxes, loop_label, width, gap)
    return [_layout_phases_horizontally(node, boxes, loop_label, width, gap)]


def _layout_phases_horizontally(
    node: LayoutNode, boxes: Sequence[LayoutNode], loop_label: LayoutNode, width: float, gap: float
) -> Fragment:
    box_width = (width - gap * (len(boxes) - 1)) / len(boxes)
    frames = _layout_at_equal_height(boxes, box_width)
    height = frames[0].height
    items: list[DisplayItem] = [frame.to_group(index * (box_width + gap), 0) for index, frame in enumerate(frames)]
    for index in range(1, len(frames)):
        x = index * (box_width + gap)
        items += _create_arrow(node, [(x - gap, height / 2), (x, height / 2)])
    if loop_label.element.spans:
        caption = loop_label.layout_frame(width)
        start_x, end_x, loop_y = width - box_width / 3, box_width / 3, height + gap
        items += _create_arrow(node, [(start_x, height), (start_x, loop_y), (end_x, loop_y), (end_x, height)])
        items.append(caption.to_group(0, loop_y))
        height = loop_y + caption.height
    return Fragment(height, items, source=node.element.location)


def _layout_phases_vertically(
    node: LayoutNode, boxes: Sequence[LayoutNode], loop_label: LayoutNode, width: float, gap: float
) -> list[Fragment]:
    has_loop = bool(loop_label.element.spans) and not node.style.reflow
    box_width = width - gap if has_loop else width
    fragments: list[Fragment] = []
    for box in boxes:
        if fragments:
            arrow = _create_arrow(node, [(box_width / 2, 0), (box_width / 2, gap)])
            fragments.append(Fragment(gap, arrow, keep_with_next=True))
        fragments += box.layout_fragments(box_width)
    if has_loop:
        start_y = sum(fragment.space_before + fragment.height for fragment in fragments) - gap
        loop = _create_arrow(node, [(box_width, start_y), (width, start_y), (width, gap), (box_width, gap)])
        fragments.insert(0, Fragment(0, loop))
        for fragment in fragments:
            fragment.keep_with_next = True
    return [*fragments, *loop_label.layout_fragments(box_width)]


CHART = ElementType("chart", QUARTERS, (QUARTERS, X_LABELS, Y_LABELS, *STROKE_OPTIONS), layout_fragments=layout_chart)
PHASES = ElementType("phases", STEPS, (STEPS, AGAIN, DIRECTION, *STROKE_OPTIONS), layout_fragments=layout_phases)
