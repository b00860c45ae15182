"""Applies opacity, text outlines and text shadows to laid-out content."""

from collections.abc import Callable, Sequence

from printkit.display.items import DisplayItem, GroupItem
from printkit.display.paints import BLACK, WHITE, Color, TextOutline, TextShadow
from printkit.layout.fragments import Fragment, collect_break_fragments
lazy from printkit.layout.node import LayoutNode

EFFECT_OPTIONS = frozenset(("opacity", "text-outline", "text-shadow"))


def get_contrasting_color(color: Color) -> Color:
    """Return black if `color` is light, and white if it is dark."""
    red, green, blue = color
    return BLACK if 0.3 * red + 0.59 * green + 0.11 * blue > 0.6 else WHITE


def _resolve_text_effect(node: LayoutNode, key: str) -> tuple[Color, list[float]] | None:
    if not (effect := node.options.get(key)) or not effect.lengths:
        return None
    color = node.context.theme.resolve_colour(effect.color or None) or get_contrasting_color(node.style.colour)
    return color, [length.resolve(0, node.style.font_size) for length in effect.lengths]


def create_effect_group(node: LayoutNode) -> GroupItem | None:
    """Return an empty group with the effects that the options of `node` specify, or None if there are none."""
    if EFFECT_OPTIONS.isdisjoint(node.options):
        return None
    is_large_print_text = node.style.reflow and node.kind != "image"  # it keeps its full contrast
    group = GroupItem(0, 0, (), opacity=1 if is_large_print_text else node.options.get("opacity", 1))
    if outline := _resolve_text_effect(node, "text-outline"):
        color, (width,) = outline
        group = group._replace(text_outline=TextOutline(color, width) if width > 0 else None)
    if shadow := _resolve_text_effect(node, "text-shadow"):
        color, (x_offset, y_offset, *blur) = shadow
        group = group._replace(text_shadow=TextShadow(color, x_offset, y_offset, max([0.0, *blur])))
    return group


def apply_effects(group: GroupItem, fragments: Sequence[Fragment]) -> None:
    """Wrap everything that `fragments` draw in copies of the effect `group`."""

    def wrap_items(items: Sequence[DisplayItem]) -> Sequence[DisplayItem]:
        return [group._replace(items=items)] if items else items

    fragments = [*fragments, *collect_break_fragments(fragments)]
    for fragment in fragments:
        fragment.items = wrap_items(fragment.items)
    for band in {fragment.band[0] for fragment in fragments if fragment.band}:
        band.draw = _chain_calls(band.draw, wrap_items)
    for background in {background for fragment in fragments for background in fragment.backgrounds}:
        background.draw = _chain_calls(background.draw, wrap_items)


def _chain_calls[Argument, Result](
    first: Callable[[Argument], Result], second: Callable[[Result], Result]
) -> Callable[[Argument], Result]:
    return lambda argument: second(first(argument))
