"""Rewrites text outlines, text shadows and group opacity as simpler display items."""

import math
from collections.abc import Callable, Sequence

from printkit.display.items import DisplayItem, GlyphRun, GroupItem, ImageItem, PathItem
from printkit.display.paints import Color, TextShadow, get_alpha, replace_alpha
from printkit.render.glyph_outlines import convert_run_to_path

_BLUR_LAYERS_PER_POINT = 3
_MAX_BLUR_LAYERS = 12


def has_effects(items: Sequence[DisplayItem]) -> bool:
    """Return whether any group under `items` has an opacity, a text outline or a text shadow."""
    for item in items:
        if type(item) is GroupItem and (
            item.opacity < 1 or item.text_outline or item.text_shadow or has_effects(item.items)
        ):
            return True
    return False


def expand_effects(items: Sequence[DisplayItem], *, separate_text: bool) -> list[DisplayItem]:
    """Return `items` with outlines and shadows as paths, so that their text is extracted only once.

    With `separate_text`, text leaves its translucent group, and takes the opacity as its colour's alpha.
    """
    return [_expand_group(item, separate_text) if type(item) is GroupItem else item for item in items]


def _expand_group(group: GroupItem, separate_text: bool) -> GroupItem:
    items = expand_effects(group.items, separate_text=separate_text)
    outline, shadow, opacity = group.text_outline, group.text_shadow, group.opacity
    if outline or shadow:
        outline_width = outline.width if outline else 0
        shadows = [_create_shadow(items, shadow, outline_width)] if shadow else []
        outlines = [_create_silhouette(items, outline.color, outline_width)] if outline else []
        items = [*_select_graphics(items), *shadows, *outlines, *_select_text(items, 1)]
    if separate_text and opacity < 1:
        graphics = _select_graphics(items)
        items = [*([GroupItem(0, 0, graphics, opacity=opacity)] if graphics else []), *_select_text(items, opacity)]
        opacity = 1
    return group._replace(items=items, opacity=opacity, text_outline=None, text_shadow=None)


def _create_shadow(items: Sequence[DisplayItem], shadow: TextShadow, outline_width: float) -> GroupItem:
    """A blur is a stack of translucent silhouettes of decreasing width, so it needs no image."""
    layer_count = min(math.ceil(_BLUR_LAYERS_PER_POINT * shadow.blur) + 1, _MAX_BLUR_LAYERS)
    layers, previous_alpha = [], 0.0
    for index in range(layer_count):  # from the outermost, with the accumulated alpha rising quadratically
        alpha = get_alpha(shadow.color) * ((index + 1) / layer_count) ** 2
        color = replace_alpha(shadow.color, 1 - (1 - alpha) / (1 - previous_alpha))
        layers.append(_create_silhouette(items, color, outline_width + shadow.blur * (1 - (index + 1) / layer_count)))
        previous_alpha = alpha
    return GroupItem(shadow.x_offset, shadow.y_offset, layers)


def _create_silhouette(items: Sequence[DisplayItem], color: Color, spread: float) -> GroupItem:
    opaque_color = replace_alpha(color, 1)

    def convert_item(item: DisplayItem) -> DisplayItem | None:
        if type(item) is not GlyphRun:
            return None
        return PathItem(convert_run_to_path(item), opaque_color, opaque_color, 2 * spread, rounded=True)

    return GroupItem(0, 0, _map_leaves(items, convert_item), opacity=get_alpha(color))


def _select_graphics(items: Sequence[DisplayItem]) -> list[DisplayItem]:
    return _map_leaves(items, lambda item: item if isinstance(item, (PathItem, ImageItem)) else None)


def _select_text(items: Sequence[DisplayItem], opacity: float) -> list[DisplayItem]:
    """Return the glyph runs at `opacity`, with the links, anchors and fields."""

    def convert_item(item: DisplayItem) -> DisplayItem | None:
        if type(item) is GlyphRun:
            return item._replace(color=replace_alpha(item.color, get_alpha(item.color) * opacity))
        return None if isinstance(item, (PathItem, ImageItem)) else item

    return _map_leaves(items, convert_item, keep_empty_groups=True)


def _map_leaves(
    items: Sequence[DisplayItem], convert: Callable[[DisplayItem], DisplayItem | None], keep_empty_groups: bool = False
) -> list[DisplayItem]:
    """Return `items` with each leaf replaced by `convert(leaf)`, or removed if that is None."""
    converted: list[DisplayItem] = []
    for item in items:
        if type(item) is not GroupItem:
            if (replacement := convert(item)) is not None:
                converted.append(replacement)
        elif (children := _map_leaves(item.items, convert, keep_empty_groups)) or (keep_empty_groups and item.tags):
            converted.append(item._replace(items=children))
    return converted
