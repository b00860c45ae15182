"""The flat nets of boxes and dividers, as seen from the printed side. Pure geometry, with y upward."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import pairwise
from math import cos, pi, sin
from typing import Literal, NamedTuple

from printkit.core.geometry import Point, Rect
from printkit.core.units import MM, Size

DIVIDER_TAB_HEIGHT = 10 * MM
_DIVIDER_TAB_POSITION_COUNT = 3
_GLUE_TAB_LENGTH = 12 * MM
_FLAP_LENGTH = 15 * MM
_NOTCH_RADIUS = 9 * MM
_NOTCH_SEGMENT_COUNT = 16

type Edge = tuple[Point, Point]
type _Direction = Literal["left", "right", "up", "down"]
# A wall is part of the outside. A closure is a wall or flap that opens. A glue tab is fixed behind a wall.
type PanelRole = Literal["wall", "closure", "glue"]


class BoxDimensions(NamedTuple):
    """The inside of a box. For a deck, `width` and `height` follow a card, and `depth` the deck's thickness."""

    width: float
    height: float
    depth: float


class NetPanel(NamedTuple):
    """One flat region of a net. The layout's `design` is drawn in `design_box`, after `design_rotation`."""

    role: PanelRole
    outline: tuple[Point, ...]  # counterclockwise
    design: str = ""
    design_box: Rect = Rect(0, 0, 0, 0)
    design_rotation: int = 0

    @property
    def bounds(self) -> Rect:
        """The bounding box of the outline."""
        return Rect.from_union(Rect(x, y, x, y) for x, y in self.outline)

    def iter_edges(self) -> Iterator[Edge]:
        """Yield each edge with rounded, sorted endpoints, so that adjacent panels yield equal edges."""
        points = [(round(x, 3), round(y, 3)) for x, y in self.outline]
        for start, end in pairwise([*points, points[0]]):
            yield min(start, end), max(start, end)


class Net(NamedTuple):
    """One piece to cut out. The other half of a split net is glued over `lap_area`."""

    panels: tuple[NetPanel, ...]
    lap_area: Rect | None = None

    @property
    def bounds(self) -> Rect:
        """The bounding box of all the panels."""
        return Rect.from_union(panel.bounds for panel in self.panels)

    def classify_edges(self) -> dict[Edge, bool]:
        """Return each edge, and whether it is a fold. An edge that two panels share is a fold; any other is a cut."""
        counts = Counter(edge for panel in self.panels for edge in panel.iter_edges())
        return {edge: count > 1 for edge, count in counts.items()}


def create_tuck_nets(size: BoxDimensions) -> list[list[Net]]:
    """Return the alternative nets of a tuck box of the inner `size`: in one piece, and then split in two."""
    width, height, depth = size
    left_side = Rect(0, 0, depth, height)
    front = _create_adjacent_rect(left_side, "right", width)
    right_side = _create_adjacent_rect(front, "right", depth)
    back = _create_adjacent_rect(right_side, "right", width)
    lid, bottom = _create_adjacent_rect(back, "up", depth), _create_adjacent_rect(front, "down", depth)
    tuck_length, seam_length = min(_FLAP_LENGTH, height / 3), min(_GLUE_TAB_LENGTH, 0.9 * depth)
    notch_radius = min(_NOTCH_RADIUS, width / 5, 0.7 * tuck_length)  # the tuck flap covers the notch

    def create_side_panels(side: Rect, rotation: int) -> list[NetPanel]:
        dust_flap_length = min(_FLAP_LENGTH, 0.45 * width)
        return [
            _create_wall(side, "side", rotation),
            _create_flap("closure", side, "up", dust_flap_length),
            _create_flap("glue", side, "down", dust_flap_length),
        ]

    front_half = [
        _create_wall(front, "front")._replace(outline=_create_notched_outline(front, notch_radius)),
        *create_side_panels(left_side, 270),
        _create_wall(bottom, "side"),
        _create_flap("glue", bottom, "down", tuck_length),
    ]
    back_half = [
        _create_wall(back, "back"),
        *create_side_panels(right_side, 270),
        _create_wall(lid, "side", 180)._replace(role="closure"),
        _create_flap("closure", lid, "up", tuck_length),
        _create_flap("glue", back, "right", seam_length),
    ]
    second_seam = _create_flap("glue", front, "right", seam_length)
    return [[Net((*front_half, *back_half))], [Net((*front_half, second_seam)), Net(tuple(back_half))]]


def create_tray_nets(size: BoxDimensions, is_lid: bool) -> list[list[Net]]:
    """Return the alternative nets of an open tray of the inner `size`: in one piece, and split along either axis.

    If `is_lid`, it has the front design and its walls are titled.
    """
    width, height, depth = size
    floor = Rect(0, 0, width, height)
    panels = [_create_wall(floor, "front" if is_lid else "back")]
    rotations: dict[_Direction, int] = {"down": 0, "right": 90, "up": 180, "left": 270}
    for direction, rotation in rotations.items():
        wall = _create_adjacent_rect(floor, direction, depth)
        panels.append(_create_wall(wall, "side" if is_lid else "", rotation))
        if direction in ("up", "down"):
            tab_length = min(_FLAP_LENGTH, depth, 0.3 * height)
            panels += [_create_flap("glue", wall, "left", tab_length), _create_flap("glue", wall, "right", tab_length)]
    net = Net(tuple(panels))
    bounds, (x, y), lap = net.bounds, floor.center, min(_GLUE_TAB_LENGTH, width / 2, height / 2) / 2
    return [
        [net],
        _split_net(net, bounds._replace(top=y + lap), bounds._replace(bottom=y - lap)),
        _split_net(net, bounds._replace(right=x + lap), bounds._replace(left=x - lap)),
    ]


def create_divider_net(size: Size, index: int) -> tuple[Net, Rect]:
    """Return a divider for cards of `size`, and its tab, whose position depends on `index`."""
    width, height = size
    tab_width = width * 0.5
    tab_left = (width - tab_width) * (index % _DIVIDER_TAB_POSITION_COUNT) / (_DIVIDER_TAB_POSITION_COUNT - 1)
    tab = Rect(tab_left, height, tab_left + tab_width, height + DIVIDER_TAB_HEIGHT)
    inset = 1.5 * MM
    tab_outline = [(tab.right, height), (tab.right - inset, tab.top), (tab.left + inset, tab.top), (tab.left, height)]
    outline = dict.fromkeys([(0, 0), (width, 0), (width, height), *tab_outline, (0, height)])
    return Net((NetPanel("wall", tuple(outline), "front", Rect(0, 0, width, height)),)), tab.expand(-inset, 0)


def _split_net(net: Net, first_area: Rect, second_area: Rect) -> list[Net]:
    """Return the parts of `net` in two overlapping areas. Only rectangular panels may cross their edges."""
    return [
        Net(tuple(_clip_panels(net.panels, first_area)), lap_area=first_area.intersect(second_area)),
        Net(tuple(_clip_panels(net.panels, second_area))),
    ]


def _clip_panels(panels: Sequence[NetPanel], area: Rect) -> Iterator[NetPanel]:
    for panel in panels:
        if not panel.bounds.intersect(area).is_empty:
            points = (
                (min(max(x, area.left), area.right), min(max(y, area.bottom), area.top)) for x, y in panel.outline
            )
            yield panel._replace(outline=tuple(points))


def list_corners(rect: Rect) -> list[Point]:
    """Return the corners of `rect`, counterclockwise from the bottom left."""
    return [(rect.left, rect.bottom), (rect.right, rect.bottom), (rect.right, rect.top), (rect.left, rect.top)]


def _create_wall(rect: Rect, design: str, rotation: int = 0) -> NetPanel:
    return NetPanel("wall", tuple(list_corners(rect)), design, rect, rotation)


def _create_adjacent_rect(rect: Rect, direction: _Direction, length: float) -> Rect:
    match direction:
        case "left":
            return rect._replace(left=rect.left - length, right=rect.left)
        case "right":
            return rect._replace(left=rect.right, right=rect.right + length)
        case "up":
            return rect._replace(bottom=rect.top, top=rect.top + length)
        case "down":
            return rect._replace(bottom=rect.bottom - length, top=rect.bottom)


def _create_flap(role: PanelRole, parent: Rect, direction: _Direction, length: float) -> NetPanel:
    """Return a flap of `length` on one edge of `parent`. It tapers, so that it clears the adjacent panels."""
    rect = _create_adjacent_rect(parent, direction, length)
    is_horizontal = direction in ("left", "right")
    taper = min(0.25 * length, 0.2 * (rect.height if is_horizontal else rect.width))
    narrowed = rect.expand(0, -taper) if is_horizontal else rect.expand(-taper, 0)
    free_corner_indexes = {"down": (0, 1), "right": (1, 2), "up": (2, 3), "left": (3, 0)}[direction]
    corners = enumerate(zip(list_corners(rect), list_corners(narrowed), strict=True))
    return NetPanel(role, tuple(inner if index in free_corner_indexes else outer for index, (outer, inner) in corners))


def _create_notched_outline(rect: Rect, radius: float) -> tuple[Point, ...]:
    """Return the outline of `rect` with a semicircular thumb notch of `radius` in its top edge."""
    *other_corners, top_left = list_corners(rect)
    center_x, _ = rect.center
    angles = (pi * index / _NOTCH_SEGMENT_COUNT for index in range(_NOTCH_SEGMENT_COUNT + 1))
    notch = ((center_x + radius * cos(angle), rect.top - radius * sin(angle)) for angle in angles)
    return *other_corners, *notch, top_left
