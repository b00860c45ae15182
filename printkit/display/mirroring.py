"""Mirrors laid-out pages for a right-to-left document. Positions are reflected; text and images are not flipped."""

from collections.abc import Sequence

from printkit.core.geometry import Rect
from printkit.display.items import (
    AnchorItem,
    DisplayItem,
    DisplayPage,
    GroupItem,
    PathItem,
    PathSegment,
)


def mirror_page(page: DisplayPage) -> DisplayPage:
    """Return `page` mirrored, so that its columns, lists, tables and binding start on the right."""
    areas = tuple(
        Rect(page.width - area.right, area.bottom, page.width - area.left, area.top) for area in page.art_areas
    )
    return page._replace(items=[_mirror_item(item, page.width) for item in page.items], art_areas=areas)


def _mirror_item(item: DisplayItem, width: float) -> DisplayItem:
    """Map x to `width` - x."""
    if isinstance(item, GroupItem):
        return _mirror_group(item, width)
    if isinstance(item, PathItem):
        return item._replace(path=_mirror_path(item.path, width))
    if isinstance(item, AnchorItem):
        return item._replace(x=width - item.x)
    return item._replace(x=width - item.x - item.width)


def _mirror_group(group: GroupItem, width: float) -> GroupItem:
    items: Sequence[DisplayItem]
    if group.mirror_axis is None:
        items = [_mirror_item(item, 0) for item in group.items]
    else:
        items = [GroupItem(-2 * group.mirror_axis, 0, group.items)]
    matrix = None
    if group.matrix:
        a, b, c, d, e, f = group.matrix
        matrix = a, -b, -c, d, -e, f
    clip = None if group.clip is None else _mirror_path(group.clip, 0)
    return group._replace(x=width - group.x, items=items, matrix=matrix, clip=clip, mirror_axis=None)


def _mirror_path(path: Sequence[PathSegment], width: float) -> list[PathSegment]:
    return [
        (operator, tuple(value if index % 2 else width - value for index, value in enumerate(values)))
        for operator, values in path
    ]
