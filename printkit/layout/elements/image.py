"""The `image` element."""

import math

from printkit.core.content import Element
from printkit.core.diagnostics import Diagnostic
from printkit.core.geometry import Point
from printkit.core.units import Size
from printkit.display.items import GroupItem, ImageItem, PathItem, StructureTag
from printkit.display.paints import WHITE, replace_alpha
from printkit.display.paths import create_rectangle
from printkit.layout.element_type import ElementType, LargePrint
from printkit.layout.fragments import Frame
from printkit.layout.node import LayoutNode
from printkit.templates.options import declare_choice, declare_choices, declare_length, declare_point, declare_text
lazy from printkit.formats.image_analysis import is_dark_image
lazy from printkit.formats.images import ImageAsset, load_image

_AXES = ("across", "down")
ALT = declare_text("alt")
MIRROR = declare_choices("mirror", _AXES)
FIT = declare_choice("fit", ("contain", "cover"), default="contain")
FOCUS = declare_point("focus")
WRAP = declare_choice("wrap", ("contour", "box"), default="contour")
TEXT_PANEL = declare_length("text-panel")
BLEED = declare_choice("bleed", ("page", "spread", "opener", "top", "bottom", "left", "right"))
# Pagination replaces `bleed` with one of these internal options.
PAGE_ART_KEY = "page-art"  # the image's position outside the text area
OVERHANG_KEY = "overhang"  # how far a float extends into the margin
_MAX_HEIGHT_FRACTION = 0.85  # of a column's height, for an image with no height


def _layout_caption(node: LayoutNode, width: float) -> Frame:
    if not (spans := node.options.get("caption")):
        return Frame(width, 0, ())
    caption = node.create_child(Element("text", node.element.location, tuple(spans)), "caption")
    overhang = node.options.get(OVERHANG_KEY, 0.0)
    frame = caption.layout_frame(width - overhang)
    return frame._replace(items=[frame.to_group(overhang, 0)]) if node.options.get("float") == "left" else frame


def compute_crop_offset(box_length: float, image_length: float, focus: float) -> float:
    """Return the offset in `box_length` that best centres the point at the fraction `focus` of `image_length`."""
    return min(0.0, max(box_length - image_length, box_length / 2 - focus * image_length))


def _compute_image_offset(node: LayoutNode, box_size: Size, image_size: Size) -> Point:
    (box_width, box_height), (width, height) = box_size, image_size
    if not (focus := node.get_option(FOCUS)) or node.get_option(FIT) != "cover":
        x = node.get_horizontal_offset(box_width - width)
        return x, node.get_alignment_offset("valign", box_height - height, "middle")
    mirror = node.get_option(MIRROR)
    focus_x, focus_y = (1 - value if axis in mirror else value for value, axis in zip(focus, _AXES, strict=True))
    return compute_crop_offset(box_width, width, focus_x), compute_crop_offset(box_height, height, focus_y)


def _draw_text_panel(node: LayoutNode, image: ImageAsset, width: float, height: float) -> list[PathItem]:
    if TEXT_PANEL not in node.options or not is_dark_image(image):
        return []
    inset = node.resolve_length(TEXT_PANEL, width)
    return [PathItem(create_rectangle(inset, inset, width - 2 * inset, height - 2 * inset), replace_alpha(WHITE, 0.91))]


def layout_image(node: LayoutNode, width: float, height: float | None) -> Frame:
    """Return the image of `node`, scaled to `width` and `height`, above its caption."""
    image = load_image(node.options["path"], node.element.location)
    if BLEED in node.options and not node.style.reflow:
        message = f"“{BLEED}” is ignored, because this image is not directly in a chapter."
        hint = "Move it out of its box. On a fixed page, put it in the “backdrop”."
        node.context.diagnostics.append(
            Diagnostic(message, node.element.location, hint, "warning", code="ignored-option")
        )
    caption, is_cropped = _layout_caption(node, width), node.get_option(FIT) == "cover"
    if height is None:
        max_scale = math.inf if "width" in node.options or "float" in node.options else 1
        max_height = max(1.0, _MAX_HEIGHT_FRACTION * node.context.column_height - caption.height)
        scale = min(width / image.width, max_scale, max_height / image.height)
        box_height = image.height * scale
        if OVERHANG_KEY in node.options:  # it must reach the edge, however tall it is
            scale, is_cropped = width / image.width, True
    else:
        box_height = max(0.0, height - caption.height)
        scale = (max if is_cropped else min)(width / image.width, box_height / image.height)
    image_width, image_height = image.width * scale, image.height * scale
    x, y = _compute_image_offset(node, (width, box_height), (image_width, image_height))
    item = ImageItem(-image_width / 2, -image_height / 2, image_width, image_height, image, node.style.colour)
    scale_x, scale_y = (-1 if axis in node.get_option(MIRROR) else 1 for axis in _AXES)
    matrix = (scale_x, 0, 0, scale_y, 0, 0) if node.get_option(MIRROR) else None
    group = GroupItem(x + image_width / 2, y + image_height / 2, [item] if scale > 0 else [], matrix=matrix)
    clip = create_rectangle(0, 0, width, box_height, node.resolve_length("radius")) if is_cropped else None
    tag = StructureTag("Figure", alt) if (alt := node.get_option(ALT)) else StructureTag("Artifact")
    figure = GroupItem(
        0,
        0,
        [group, *_draw_text_panel(node, image, width, box_height)],
        clip=clip,
        tags=(tag,),
        source=node.element.location,
    )
    return Frame(width, box_height + caption.height, [figure, caption.to_group(0, box_height)])


IMAGE = ElementType(
    "image",
    "file",
    (ALT, MIRROR, FIT, FOCUS, WRAP, TEXT_PANEL, BLEED),
    layout_frame=layout_image,
    large_print=LargePrint.KEEP_SIZE,
    default_alignment="centre",
)
