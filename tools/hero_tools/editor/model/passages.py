"""Digging a passage from a room's edge to its cave, so that a finished cave gains an exit.

The cave is first turned so that the edge is on the right. Two level rays then run in from the
edge, one along each side of the passage. Where they meet the same polyline, with nothing else in
the way, the part between them is removed and the two loose ends are drawn out to the edge. Every
place along the edge is tried, and the shortest passage wins.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby, pairwise
from typing import NamedTuple

from hero_py.rules.atlas import EDGE_X, EDGE_Y, Way
from hero_tools.editor.model.figures import Figure, Figures, Point, corners
from hero_tools.editor.model.polylines import replaced

TUNNEL, SHAFT = 44, 40
"""The height of a passage to the side, and the width of one up or down."""
DETOUR = 60
"""How much longer a passage may be, to keep clear of things, or to go straight on from a floor."""
CHAMBER = Figure("cave", (*corners((-100, -76), (100, 76)), (-100, -76)))
"""A plain cave, for a room that has none to dig into."""

Opening = tuple[float, float]
"""Where along an edge a passage starts and ends."""


class Passage(NamedTuple):
    cost: float
    figures: Figures
    """The room, with the passage dug."""


def passages(figures: Figures, way: Way, only: Iterable[Opening] = ()) -> dict[Opening, Passage]:
    """Each passage that can be dug to an edge: at these openings, or else anywhere along it."""
    edge, half, width = (EDGE_X, EDGE_Y, TUNNEL) if way < Way.DOWN else (EDGE_Y, EDGE_X, SHAFT)
    turned = tuple(f._replace(points=tuple(_turn(p, way) for p in f.points)) for f in figures)
    found = {}
    for low, high in only or [(at, at + width) for at in range(4 - half, half - width - 3, 2)]:
        if dug := _dig(turned, edge, low, high):
            index, lines, cost = dug
            lines = [[_turn_back(point, way) for point in line] for line in lines]
            found[low, high] = Passage(cost, replaced(figures, index, *lines))
    return found


def _turn(point: Point, way: Way) -> Point:
    across, along = point if way < Way.DOWN else point[::-1]
    return (-across if way in (Way.LEFT, Way.DOWN) else across), along


def _turn_back(point: Point, way: Way) -> Point:
    return _turn(point, way) if way < Way.DOWN else _turn(point[::-1], way)[::-1]


def _dig(
    figures: Figures, edge: int, low: float, high: float
) -> tuple[int, list[list[Point]], float] | None:
    """The polyline that a passage cuts, the lines that take its place, and the cost."""
    hits = [
        max(_crossings(figures, y, inward), default=None) for y, inward in ((low, 1), (high, -1))
    ]
    if not (hits[0] and hits[1]) or hits[0].figure != hits[1].figure:
        return None
    first, last = sorted([hits[0], hits[1]], key=lambda hit: hit.along)
    points = figures[first.figure].points
    before, between, after = (
        points[: int(first.along) + 1],
        points[int(first.along) + 1 : int(last.along) + 1],
        points[int(last.along) + 1 :],
    )
    out = [(edge, first.y), first.point], [last.point, (edge, last.y)]
    looped, removed = points[0] == points[-1], between
    if not all(low <= y <= high for _, y in between):
        removed, lines = (*before, *after), [[*out[0], *between, *out[1]]]
        if not looped or not all(low <= y <= high for _, y in removed):
            return None
    elif looped:
        lines = [[*out[1][::-1], *after, *before, *out[0][::-1]]]
    else:
        lines = [[*before, *out[0][::-1]], [*out[1][::-1], *after]]
    depth = min(x for x, _ in (first.point, last.point, *removed))
    others = [
        (f.layer, x)
        for f in figures
        for x, y in f.points
        if low < y < high and (x, y) not in removed
    ]
    if max(first.x, last.x) >= edge or any(layer == "cave" and x > depth for layer, x in others):
        return None
    crowded = any(layer not in ("cave", "decor") and x > depth - TUNNEL for layer, x in others)
    level = any(a[1] == b[1] == low for a, b in pairwise(points) if hits[0].point in (a, b))
    cost = 2 * edge - first.x - last.x + DETOUR * (crowded - level) + abs(low + high) / 100
    return first.figure, [_simplified(line) for line in lines], cost


class _Crossing(NamedTuple):
    x: float
    y: float
    figure: int
    along: float
    """How many segments along its polyline it lies."""

    @property
    def point(self) -> Point:
        return self.x, self.y


def _crossings(figures: Figures, y: float, inward: int) -> Iterator[_Crossing]:
    """Where the cave crosses one side of a passage. The ray is just within, to miss corners."""
    ray = y + inward / 1000
    for index, figure in enumerate(figures):
        for at, ((x0, y0), (x1, y1)) in enumerate(pairwise(figure.points)):
            if figure.layer == "cave" and min(y0, y1) < ray < max(y0, y1):
                share = (ray - y0) / (y1 - y0)
                yield _Crossing(round(x0 + (x1 - x0) * share), y, index, at + share)


def _simplified(line: Sequence[Point]) -> list[Point]:
    """A polyline with no point twice in a row."""
    return [point for point, _ in groupby(line)]
