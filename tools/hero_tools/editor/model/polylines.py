"""Changing how polylines hang together: adding to them, cutting them and joining them."""

from __future__ import annotations

import math
from collections.abc import Sequence
from itertools import combinations

from hero_tools.editor.model.figures import LINES, Figure, Figures, Point, PointIndex, Selection
from hero_tools.errors import UsageError


def replaced(figures: Figures, index: int, *lines: Sequence[Point]) -> Figures:
    """The figures with these polylines in the place of one. A lone point is no polyline."""
    new = (figures[index]._replace(points=tuple(line)) for line in lines if len(line) > 1)
    return (*figures[:index], *new, *figures[index + 1 :])


def with_vertex(figures: Figures, after: PointIndex, point: Point) -> Figures:
    """A polyline with one more point."""
    index, at = after
    points = figures[index].points
    return replaced(figures, index, (*points[: at + 1], point, *points[at + 1 :]))


def with_line(figures: Figures, layer: str, points: Sequence[Point]) -> Figures:
    """One more polyline. If it starts where another ends it goes on from it, which is cheaper."""
    for index, figure in enumerate(figures):
        if figure.layer == layer and figure.points[0] != figure.points[-1] == points[0]:
            return replaced(figures, index, (*figure.points, *points[1:]))
    return (*figures, Figure(layer, tuple(points)))


def cut(figures: Figures, vertex: PointIndex) -> Figures:
    """A polyline as two, which both have this point. The second starts with it."""
    index, at = vertex
    points = figures[index].points
    if 0 < at < len(points) - 1:
        return replaced(figures, index, points[: at + 1], points[at:])
    if points[0] != points[-1]:
        raise UsageError("The line ends there already")
    half = len(points) // 2  # Ends that meet within one line would be dragged as one point.
    return replaced(figures, index, points[half:], points[: half + 1])


def without_segment(figures: Figures, start: PointIndex) -> Figures:
    """A polyline less one segment. That opens a loop, and parts any other line in two."""
    index, at = start
    points = figures[index].points
    before, after = points[: at + 1], points[at + 1 :]
    if points[0] == points[-1]:
        return replaced(figures, index, (*after, *before[1:]))
    return replaced(figures, index, before, after)


def joined(figures: Figures, selection: Selection) -> Figures:
    """The nearest two of the selected ends, joined. One line's own two are the last choice."""
    ends = [
        (index, at)
        for index, at in sorted(selection)
        if figures[index].layer in LINES
        and at in (0, len(figures[index].points) - 1)
        and figures[index].points[0] != figures[index].points[-1]
    ]
    pairs = [
        (a == b, math.dist(figures[a].points[a_at], figures[b].points[b_at]), a, a_at, b, b_at)
        for (a, a_at), (b, b_at) in combinations(ends, 2)
        if figures[a].layer == figures[b].layer
    ]
    if not pairs:
        raise UsageError("Select two ends to join, or the two lines that they belong to")
    looped, gap, a, a_at, b, b_at = min(pairs)
    first, second = figures[a].points, figures[b].points
    if looped:
        return replaced(figures, a, (*first, first[0]))
    onward = (second[::-1] if b_at else second)[0 if gap else 1 :]
    return replaced(replaced(figures, b), a, first + onward if a_at else onward[::-1] + first)
