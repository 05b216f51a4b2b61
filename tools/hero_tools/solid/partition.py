"""Any faces to a scene: find the edges worth drawing, and sort all into a tree."""

from __future__ import annotations

import math
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from hero_tools.solid.scene import Face, Interval, Node, Piece, Plane, Scene, Vertex, remainder

THIN = 1e-6
"""A point this close to a plane lies in it."""
CANDIDATES = 12
CUT_COST = 4
"""A face cut in two is as bad as this many faces of imbalance."""

Wire = tuple[Vertex, Vertex, int]
"""A line that borders no face: two ends, as a `Piece` has them, and an intensity."""


class Polygon(NamedTuple):
    """A face, or a part of one, and its plane."""

    corners: Face
    plane: Plane


def build(faces: Iterable[Face], lines: Iterable[Wire] = (), haze: float = 200) -> Scene:
    """The scene of some faces, which may touch and cross, and of some lines among them."""
    polygons = [Polygon(face, plane) for face in faces if (plane := _plane(face))]
    pieces = list(_creases(polygons))
    pieces += [Piece(-number, *line) for number, line in enumerate(lines, 1)]
    return Scene(_tree(polygons, pieces), haze)


def _minus(a: Vertex, b: Vertex) -> Vertex:
    return a[0] - b[0], a[1] - b[1], a[2] - b[2]


def _dot(a: Vertex, b: Vertex) -> float:
    return a[0] * b[0] + a[1] * b[1] + a[2] * b[2]


def _cross(a: Vertex, b: Vertex) -> Vertex:
    return a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]


def _scaled(a: Vertex, factor: float) -> Vertex:
    return a[0] * factor, a[1] * factor, a[2] * factor


def _between(a: Vertex, b: Vertex, share: float) -> Vertex:
    return tuple(p + (q - p) * share for p, q in zip(a, b, strict=True))


def _sides(face: Face) -> Iterator[tuple[Vertex, Vertex]]:
    return pairwise((*face, face[0]))


def _plane(face: Face) -> Plane | None:
    """The plane from whose front the corners run anticlockwise. None if they have no area."""
    fan = (_cross(_minus(p, face[0]), _minus(q, face[0])) for p, q in _sides(face))
    normal = tuple(map(sum, zip(*fan, strict=True)))
    if (size := math.hypot(*normal)) < THIN:
        return None
    a, b, c = _scaled(normal, 1 / size)
    return a, b, c, -_dot((a, b, c), face[0])


def _creases(polygons: Sequence[Polygon]) -> Iterator[Piece]:
    """The sides of faces, but for where another face carries on in the same plane."""
    sides: dict[Vertex, list[tuple[Interval, Vertex]]] = defaultdict(list)
    rails: dict[Vertex, tuple[Vertex, Vertex]] = {}
    for corners, plane in polygons:
        for a, b in _sides(corners):
            if (length := math.dist(a, b)) > THIN:
                way = _scaled(_minus(b, a), 1 / length)
                inward = _cross(plane, way)
                if tuple(round(n, 6) for n in way) < (0, 0, 0):
                    a, b, way = b, a, _scaled(way, -1)
                foot = _minus(a, _scaled(way, _dot(a, way)))
                key = tuple(round(n, 6) for n in (*way, *foot))
                rails[key] = foot, way
                sides[key].append(((_dot(a, way), _dot(b, way)), inward))
    for number, (key, (foot, way)) in enumerate(rails.items()):
        drawn: list[Interval] = []
        for span, inward in sides[key]:
            flush = [other for other, facing in sides[key] if _dot(inward, facing) < THIN - 1]
            drawn += remainder(span, flush + drawn)
        for span in drawn:
            start, end = ((*_minus(foot, _scaled(way, -along)), 0) for along in span)
            yield Piece(number, start, end)


def _tree(polygons: list[Polygon], pieces: list[Piece]) -> Node:
    """Divide until no face is left. It does not recurse: a round cave makes a deep tree."""
    cells = [(polygons, pieces)]
    divisions: dict[int, tuple[list[Face], Plane, int]] = {}
    for index, (polygons, pieces) in enumerate(cells):
        if polygons:
            plane = _divider(polygons)
            flat, *sides = _sort_polygons(polygons, plane)
            divisions[index] = [polygon.corners for polygon in flat], plane, len(cells)
            cells += zip(sides, _sort_pieces(pieces, plane), strict=True)
    nodes: dict[int, Node] = {}
    for index, (_, pieces) in reversed(list(enumerate(cells))):
        if index in divisions:
            faces, plane, first = divisions[index]
            nodes[index] = Node(faces, (), plane, nodes.get(first), nodes.get(first + 1))
        elif pieces or not index:
            nodes[index] = Node((), pieces)
    return nodes[0]


def _divider(polygons: list[Polygon]) -> Plane:
    """Of a few faces' planes, the one that halves the faces best and cuts fewest."""
    if len(polygons) < CUT_COST:
        return polygons[0].plane
    choices = [polygon.plane for polygon in polygons[:: len(polygons) // CANDIDATES + 1]]
    planes = np.array(choices)
    heights = np.array([p for polygon in polygons for p in polygon.corners]) @ planes[:, :3].T
    heights += planes[:, 3]
    firsts = np.cumsum([0, *(len(polygon.corners) for polygon in polygons[:-1])])
    front = np.maximum.reduceat(heights, firsts) > THIN
    back = np.minimum.reduceat(heights, firsts) < -THIN
    cost = CUT_COST * (front & back).sum(axis=0) + abs(front.sum(axis=0) - back.sum(axis=0))
    return choices[int(cost.argmin())]


def _sort_polygons(polygons: list[Polygon], plane: Plane) -> tuple[list[Polygon], ...]:
    """Those in a plane, in front of it and behind it. Those that cross it are cut."""
    a, b, c, d = plane
    flat, front, back = [], [], []
    for polygon in polygons:
        heights = [a * x + b * y + c * z + d for x, y, z in polygon.corners]
        above, below = max(heights) > THIN, min(heights) < -THIN
        if polygon.plane is plane or not (above or below):
            flat.append(polygon)
        elif above and below:
            front.append(Polygon(_above(polygon.corners, heights), polygon.plane))
            back.append(Polygon(_above(polygon.corners, [-h for h in heights]), polygon.plane))
        else:
            (front if above else back).append(polygon)
    return flat, front, back


def _above(face: Face, heights: list[float]) -> Face:
    """The part of a face whose height is not negative."""
    corners = []
    for (p, q), (from_, to) in zip(_sides(face), pairwise((*heights, heights[0])), strict=True):
        if from_ >= -THIN:
            corners.append(p)
        if min(from_, to) < -THIN and max(from_, to) > THIN:
            corners.append(_between(p, q, from_ / (from_ - to)))
    return corners


def _sort_pieces(pieces: list[Piece], plane: Plane) -> tuple[list[Piece], list[Piece]]:
    """Those in front of a plane, and those behind it.

    One that lies in it goes to both, so that from either side it is met before its own faces.
    """
    a, b, c, d = plane
    front, back = [], []
    for piece in pieces:
        line, p, q, intensity = piece
        from_, to = a * p[0] + b * p[1] + c * p[2] + d, a * q[0] + b * q[1] + c * q[2] + d
        above, below = from_ > THIN or to > THIN, from_ < -THIN or to < -THIN
        if above and below:
            middle = _between(p, q, from_ / (from_ - to))
            first, second = Piece(line, p, middle, intensity), Piece(line, middle, q, intensity)
            front.append(first if from_ > 0 else second)
            back.append(second if from_ > 0 else first)
            continue
        if not below:
            front.append(piece)
        if not above:
            back.append(piece)
    return front, back
