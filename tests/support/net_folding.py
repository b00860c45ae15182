"""Reads the cut and fold lines of printed box nets, and folds them in three dimensions.

It shares no code with the product. Like a person, it knows only the lines on the sheets: every dashed line is folded
through a right angle with the print outside.
"""

from collections import defaultdict
from io import BytesIO
from itertools import pairwise, permutations, product
from math import atan2

import numpy as np
from pypdf import PdfReader

_TOLERANCE = 0.1  # points


def read_lines(pdf):
    """Return for each sheet a mapping from each line that its content stream strokes to whether it is dashed."""
    sheets = []
    for page in PdfReader(BytesIO(pdf)).pages:
        lines, is_dashed, start = {}, False, None
        for operands, operator in page.get_contents().operations:
            if operator == b"d":
                is_dashed = bool(operands[0])
            elif operator == b"m":
                start = tuple(map(float, operands))
            elif operator == b"l":
                lines[start, tuple(map(float, operands))] = is_dashed
        sheets.append(lines)
    return sheets


def trace_panels(lines):
    """Return the counterclockwise outline of each region that `lines` enclose."""
    neighbors = defaultdict(list)
    for start, end in lines:
        neighbors[start].append(end)
        neighbors[end].append(start)
    for (x, y), points in neighbors.items():
        points.sort(key=lambda point: atan2(point[1] - y, point[0] - x))
    unvisited = {(start, end) for start, ends in neighbors.items() for end in ends}
    panels = []
    while unvisited:
        outline, (start, end) = [], min(unvisited)
        while (start, end) in unvisited:
            unvisited.remove((start, end))
            outline.append(start)
            start, end = end, neighbors[end][neighbors[end].index(start) - 1]
        if _compute_area(outline) > 0:
            panels.append(outline)
    return panels


def fold_pieces(pdf):
    """Return each piece on the sheets of `pdf`, folded, as a list of 3-D polygons with its largest panel first."""
    pieces = []
    for lines in read_lines(pdf):
        folds = {
            edge for (start, end), is_dashed in lines.items() if is_dashed for edge in ((start, end), (end, start))
        }
        remaining = sorted(trace_panels(lines), key=_compute_area, reverse=True)
        while remaining:
            pieces.append(list(_fold_piece(remaining.pop(0), np.identity(4), remaining, folds)))
    return pieces


def _compute_area(outline):
    return sum(x0 * y1 - x1 * y0 for (x0, y0), (x1, y1) in _list_edges(outline)) / 2


def _list_edges(outline):
    return list(pairwise([*outline, outline[0]]))


def _fold_piece(panel, matrix, remaining, folds):
    yield (np.array([(x, y, 0, 1) for x, y in panel]) @ matrix.T)[:, :3]
    for start, end in folds.intersection(_list_edges(panel)):
        for child in [other for other in remaining if (end, start) in _list_edges(other)]:
            remaining.remove(child)
            yield from _fold_piece(child, matrix @ _create_quarter_turn(start, end), remaining, folds)


def _create_quarter_turn(start, end):
    """The panel to the right of the edge from `start` to `end` turns away from the printed side, which faces +z."""
    origin = np.array([*start, 0])
    axis = np.array([*end, 0]) - origin
    axis /= np.linalg.norm(axis)
    rotation = np.outer(axis, axis) + np.cross(np.identity(3), axis)
    matrix = np.identity(4)
    matrix[:3, :3], matrix[:3, 3] = rotation, origin - rotation @ origin
    return matrix


def sample_faces(size):
    """Return a grid of points on each face of the cuboid of `size`, with the face z = depth last."""
    fractions = [(index + 0.5) / 9 for index in range(9)]
    faces = []
    for axis, level in product(range(3), (0, 1)):
        faces.append(np.array([np.insert(pair, axis, level) for pair in product(fractions, fractions)]) * size)
    return faces


def count_layers(polygons, points):
    """Return how many of the axis-aligned 3-D `polygons` cover each of `points`."""
    counts = np.zeros(len(points), int)
    for polygon in polygons:
        normal_axis = np.ptp(polygon, axis=0).argmin()
        xs, ys = np.delete(points, normal_axis, axis=1).T
        is_inside = np.zeros(len(points), bool)
        for (x0, y0), (x1, y1) in _list_edges(np.delete(polygon, normal_axis, axis=1)):
            if y0 != y1:
                is_inside ^= ((y0 > ys) != (y1 > ys)) & (xs < x0 + (ys - y0) * (x1 - x0) / (y1 - y0))
        counts += is_inside & (abs(points[:, normal_axis] - polygon[0, normal_axis]) < _TOLERANCE)
    return counts


def iter_wrappings(piece, size):
    """Yield each rigid placement of `piece` in which every panel lies on the surface of the cuboid of `size`."""
    for axes, signs in product(permutations(range(3)), product((1, -1), repeat=3)):
        rotation = np.identity(3)[list(axes)] * np.array(signs)[:, None]
        if np.linalg.det(rotation) < 0:
            continue
        polygons = [polygon @ rotation.T for polygon in piece]
        low, high = np.vstack(polygons).min(axis=0), np.vstack(polygons).max(axis=0)
        slack = np.array(size) - (high - low)
        if slack.min() < -_TOLERANCE:
            continue
        for offset in product(*([0] if gap < _TOLERANCE else [0, gap] for gap in slack)):
            placed = [polygon - low + offset for polygon in polygons]
            if all(_is_on_surface(polygon, size) for polygon in placed):
                yield placed


def _is_on_surface(polygon, size):
    return any(abs(polygon[:, axis] - level).max() < _TOLERANCE for axis in range(3) for level in (0, size[axis]))


def can_enclose(pieces, size, is_open=False):
    """Return whether the folded `pieces` together cover the cuboid of `size`, but for its top if `is_open`.

    Every panel must lie flat on the cuboid, so nothing protrudes or takes room inside.
    """
    *walls, top = sample_faces(size)
    points = np.vstack([*walls, top])
    expected = np.arange(len(points)) < len(points) - (len(top) if is_open else 0)
    coverages = [[count_layers(placed, points) > 0 for placed in iter_wrappings(piece, size)] for piece in pieces]
    return any((np.any(choice, axis=0) == expected).all() for choice in product(*coverages))
