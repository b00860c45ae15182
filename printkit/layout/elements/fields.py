"""The `field` and `tick` elements. One layout yields the filled sheet, the blank one and the fillable form."""

from printkit.core.content import get_plain_text
from printkit.core.form_binding import FieldBinding
from printkit.core.units import MM
from printkit.display.items import DisplayItem, FormFieldItem, PathItem
from printkit.display.paths import create_ellipse, create_polyline, create_rectangle
from printkit.layout.element_type import ElementType, LargePrint
from printkit.layout.elements.graphics import STROKE_OPTIONS, create_stroked_path
from printkit.layout.fragments import EPSILON, Fragment, Frame, stack_fragments
from printkit.layout.node import LayoutNode
from printkit.layout.paragraphs import LINES, create_text_node, layout_text
from printkit.templates.form_fields import BINDING_KEY, RECORD_PREFIX_KEY
from printkit.templates.options import declare_boolean, declare_text

PROMPT = declare_text("prompt")
RULED = declare_boolean("ruled", default=True)
FIELD_NAME = declare_text("field-name")
TICKED = declare_boolean("ticked")
SETS = declare_text("sets")
ROUND = declare_boolean("round")
_MIN_LINE_SPACING = 5.2 * MM  # for handwriting
_TICK_SIZE_EMS = 0.9
_IMAGE_HEIGHT = 30 * MM  # of an image's field that has no height
_SINGLE_LINE_KINDS = ("number", "choice", "yes-no")
_NO_BINDING = FieldBinding("")


def _get_binding(node: LayoutNode) -> FieldBinding:
    binding: FieldBinding = node.options.get(BINDING_KEY, _NO_BINDING)
    return binding


def _get_field_name(node: LayoutNode) -> str:
    """Return the name of the form field of `node`, or "" if it has none in this document."""
    name = node.get_option(SETS if node.kind == "tick" else FIELD_NAME) or _get_binding(node).path
    return f"{node.options.get(RECORD_PREFIX_KEY, '')}{name}" if name and node.context.fillable else ""


def _get_prompt(node: LayoutNode) -> str:
    return str(node.get_option(PROMPT) or _get_binding(node).help)


def _create_form_field(node: LayoutNode, top: float, width: float, height: float) -> FormFieldItem:
    style, theme = node.style, node.context.theme
    font = theme.load_family(theme.edition.font or "form").regular
    size, name = min(style.font_size, 0.85 * height), _get_field_name(node)
    return FormFieldItem(0, top, width, height, name, "line", _get_prompt(node), font, size, align=style.align)


def create_line_field(node: LayoutNode, x: float, y: float, width: float, height: float) -> list[DisplayItem]:
    """Return the one-line form field of `node` at (`x`, `y`), of `width` and `height`, in a fillable document."""
    field = _create_form_field(node, y, width, height)._replace(x=x)
    return [field] if field.name else []


def _is_static_text(node: LayoutNode) -> bool:
    return bool(node.element.spans) and not _get_field_name(node)


def layout_field_fragments(node: LayoutNode, width: float) -> list[Fragment]:
    """Return the text of the field `node` in `width`, or its writing area if it is blank or editable."""
    if _is_static_text(node):
        return layout_text(node, width)
    frame = layout_field_frame(node, width, None)
    if node.element.spans and frame.height > node.context.column_height:  # a form field cannot break across pages
        return layout_text(node, width)
    return [Fragment(frame.height, frame.items)]


def layout_field_frame(node: LayoutNode, width: float, height: float | None) -> Frame:
    """Return the text of `node` in `width` and `height`; or, if it is blank or editable, its writing area."""
    if _is_static_text(node):
        return stack_fragments(layout_text(node, width), width)
    if node.element.children or _get_binding(node).kind == "picture":
        return _layout_image_field(node, width, _IMAGE_HEIGHT if height is None else height)
    line_spacing = max(_MIN_LINE_SPACING, 1.15 * node.style.font_size)
    line_count = node.get_option(LINES) or (1 if _get_binding(node).kind in _SINGLE_LINE_KINDS else 0)
    prompt = no_prompt = Frame(width, 0, ())
    if _get_prompt(node) and node.get_option(LINES) != 1:
        prompt = create_text_node(node, _get_prompt(node), "prompt").layout_frame(width)
    if height is None:
        height = prompt.height + line_spacing * (line_count or 2)
    elif prompt.height + 0.7 * line_spacing > height:
        prompt = no_prompt
    rule_count = 1 if line_count == 1 else max(1, int((height - prompt.height) / line_spacing + EPSILON))
    field = _create_form_field(node, prompt.height, width, height - prompt.height)
    choices = ("yes", "no") if _get_binding(node).kind == "yes-no" else _get_binding(node).choices
    field = field._replace(kind="choice" if choices else "line" if rule_count == 1 else "lines", choices=choices)
    if node.element.spans:
        return _layout_field_value(node, field, rule_count)
    return Frame(
        width, height, [prompt.to_group(0, 0), *_draw_rules(node, field, rule_count), *filter(_is_named, [field])]
    )


def _is_named(field: FormFieldItem) -> bool:
    return bool(field.name)


def _draw_rules(node: LayoutNode, field: FormFieldItem, rule_count: int) -> list[DisplayItem]:
    if not node.get_option(RULED):
        return []
    rule_ys = (field.y + field.height * number / rule_count - 0.5 for number in range(1, rule_count + 1))
    path = [segment for y in rule_ys for segment in create_polyline([(0, y), (field.width, y)])]
    return [PathItem(path, stroke=node.context.theme.resolve_colour("faint"), line_width=0.3)]


def _layout_field_value(node: LayoutNode, field: FormFieldItem, rule_count: int) -> Frame:
    """Put the value on the blank field's rules. A longer one takes their space, and then the prompt's."""
    node = node._replace(options={key: value for key, value in node.options.items() if key != LINES})
    lines, rules = layout_text(node, field.width), _draw_rules(node, field, rule_count)
    if len(lines) <= rule_count and lines[0].height <= field.height / rule_count + EPSILON:
        for line in lines:
            line.space_before = field.height / rule_count - line.height
        top = lines[0].space_before / 2 if rule_count == 1 or not rules else lines[0].space_before
    else:
        text_height, full_height = sum(line.height for line in lines), field.y + field.height
        if text_height > field.height:
            field = field._replace(y=0, height=max(text_height, full_height))
        if len(lines) > 1 and field.kind == "line":
            field = field._replace(kind="lines")
        top, rules = 0, rules if rule_count == 1 else []
    appearance = [stack_fragments(lines, field.width).to_group(0, top)]
    field = field._replace(value=_get_binding(node).text or get_plain_text(node.element.spans), appearance=appearance)
    return Frame(field.width, field.y + field.height, [*rules, field])


def _layout_image_field(node: LayoutNode, width: float, height: float) -> Frame:
    items: list[DisplayItem] = []
    if node.element.children:
        image = node.create_children()[0]
        image = image._replace(options=image.options | {"alt": _get_prompt(node) or "Image"})
        items.append(image.layout_frame(width, height).to_group(0, 0))
    elif _get_prompt(node):
        items.append(create_text_node(node, _get_prompt(node), "prompt").layout_frame(width).to_group(0, 0))
    field = _create_form_field(node, 0, width, height)._replace(kind="image")
    return Frame(width, height, [*items, *filter(_is_named, [field])])


def layout_tick(node: LayoutNode, width: float, height: float | None) -> Frame:
    """Return the tick box `node` at the left of `width`, centred in `height`."""
    size = min(width, node.resolve_length("width", width, _TICK_SIZE_EMS * node.style.font_size), height or width)
    height = max(size, node.style.line_height) if height is None else height
    top = (height - size) / 2
    create_outline = create_ellipse if node.get_option(ROUND) else create_rectangle
    items: list[DisplayItem] = [create_stroked_path(node, create_outline(0, top, size, size))]
    if _get_field_name(node):
        value = "yes" if node.get_option(TICKED) else ""
        items.append(_create_form_field(node, top, size, size)._replace(kind="tick", value=value))
    elif node.get_option(TICKED):
        points = [(0.2 * size, top + 0.5 * size), (0.42 * size, top + 0.78 * size), (0.85 * size, top + 0.15 * size)]
        items.append(PathItem(create_polyline(points), stroke=node.style.colour, line_width=size / 7, rounded=True))
    return Frame(width, height, items)


FIELD = ElementType(
    "field",
    "words",
    (LINES, PROMPT, RULED, FIELD_NAME),
    form_value="words",
    layout_fragments=layout_field_fragments,
    layout_frame=layout_field_frame,
)
TICK = ElementType(
    "tick",
    TICKED,
    (TICKED, SETS, PROMPT, ROUND, *STROKE_OPTIONS),
    form_value=TICKED,
    layout_frame=layout_tick,
    large_print=LargePrint.KEEP_SIZE,
    default_width_ems=_TICK_SIZE_EMS,
)
