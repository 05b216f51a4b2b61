"""What a canvas shows, and what can be done to a selection of it. Nothing here changes a file."""

from __future__ import annotations

import cmath
import json
import math
from collections.abc import Callable, Iterable, Mapping
from itertools import groupby, pairwise
from typing import Any, NamedTuple, Protocol

from hero_py.content.caves import Kind
from hero_py.content.editing.tree import items, numeric, written
from hero_py.content.scalars import Number
from hero_py.content.sprites import Box
from hero_py.rules.hazards import Thing
from hero_tools.editor.model.workspace import Location, Workspace

Point = tuple[float, float]
PointIndex = tuple[int, int]
"""A figure's index, and that of one of its points."""
Selection = frozenset[PointIndex]
LINES = ("cave", "decor", "frame")


class Figure(NamedTuple):
    """A polyline, a wall by its four corners, or something that stands at one point."""

    layer: str
    """The key that it is written under."""
    points: tuple[Point, ...]
    keys: Mapping[str, Any] = {}
    """What its file says of it, if it is written as a mapping."""
    kind: Kind | None = None
    """Its kind, if it is a thing of one that the rules declare."""

    @property
    def magma(self) -> bool:
        """Whether it is a wall that burns."""
        return str(self.keys.get("kind")).casefold() == "magma"

    def values(self) -> dict[str, Any]:
        """A thing's own keys. One that is missing or bad has its default."""
        values = {}
        for name, form in self.kind.keys.items() if self.kind else ():
            if self.kind and name in self.kind.defaults:
                try:
                    values[name] = form.parse(str(self.keys[name]), name)
                except (KeyError, ValueError):
                    values[name] = self.kind.defaults[name]
        return values

    def thing(self) -> Thing | None:
        """The thing that it stands for, at the origin."""
        return self.kind.rule(0, 0, **self.values()) if self.kind else None


Figures = tuple[Figure, ...]


class Sheet(Protocol):
    """Something that is drawn on a canvas: a room, or a frame of a sprite."""

    workspace: Workspace
    location: Location
    bounds: Box
    figures: Figures

    def store(self, label: str, figures: Figures, gesture: object = None) -> None:
        """Write these figures in place of its own, as one edit."""

    def adopt(self, figure: Figure) -> Figure | None:
        """A figure from elsewhere as it would be here, if it can be."""


def polyline(value: Any) -> tuple[Point, ...] | None:
    """The points of a written polyline, if it is one."""
    points = []
    for pair in items(value):
        x, y = map(numeric, pair) if len(items(pair)) == 2 else (None, None)
        if x is None or y is None:
            return None
        points.append((x, y))
    return tuple(points) or None


def corners(a: Point, b: Point) -> tuple[Point, ...]:
    """A wall's points, anticlockwise from its bottom left."""
    (left, right), (bottom, top) = sorted([a[0], b[0]]), sorted([a[1], b[1]])
    return (left, bottom), (right, bottom), (right, top), (left, top)


def all_points(figures: Figures, indexes: Iterable[int]) -> Selection:
    """Every point of some figures."""
    return frozenset((i, point) for i in indexes for point in range(len(figures[i].points)))


def box_of(points: Iterable[Point]) -> Box:
    """The smallest box round some points."""
    xs, ys = zip(*points, strict=True)
    return Box(min(xs), max(xs), min(ys), max(ys))


def moved(figures: Figures, selection: Selection, by: Point, bounds: Box) -> Figures:
    """The selection, shifted as far as the bounds allow."""
    if not selection:
        return figures
    box = selected_box(figures, selection)
    dx = min(max(by[0], min(bounds.left - box.left, 0)), max(bounds.right - box.right, 0))
    dy = min(max(by[1], min(bounds.bottom - box.bottom, 0)), max(bounds.top - box.top, 0))
    result = list(figures)
    for index in {index for index, _ in selection}:
        figure = figures[index]
        xs = ys = {point for each, point in selection if each == index}
        if figure.layer == "walls":  # A corner takes both of its sides along.
            xs, ys = xs | {3 - point for point in xs}, ys | {point ^ 1 for point in ys}
        points = tuple(
            (x + dx * (point in xs), y + dy * (point in ys))
            for point, (x, y) in enumerate(figure.points)
        )
        flat = figure.layer == "walls" and any(a >= b for a, b in zip(*points[::2], strict=True))
        result[index] = figure if flat else figure._replace(points=points)
    return tuple(result)


def without(figures: Figures, selection: Selection) -> Figures:
    """The figures less the selected points. A polyline left with one point goes too."""
    result = []
    for index, figure in enumerate(figures):
        points = tuple(p for at, p in enumerate(figure.points) if (index, at) not in selection)
        if len(points) == len(figure.points) or (figure.layer in LINES and len(points) > 1):
            result.append(figure._replace(points=points))
    return tuple(result)


def transformed(
    figures: Figures, selection: Selection, move: Callable[[Point], Point], step: float
) -> Figures:
    """Each selected point, moved to a multiple of `step`. A wall stays upright, and whole."""
    result = list(figures)
    for index in {index for index, _ in selection}:
        figure = figures[index]
        moved = [
            (round(x / step) * step, round(y / step) * step) for x, y in map(move, figure.points)
        ]
        points = tuple(
            new if (index, at) in selection else old
            for at, (old, new) in enumerate(zip(figure.points, moved, strict=True))
        )
        if figure.layer == "walls":
            points = corners(*moved[::2])
        if figure.layer != "walls" or len(set(points)) == 4:
            result[index] = figure._replace(points=points)
    return tuple(result)


def scaling(about: Point, by: Point) -> Callable[[Point], Point]:
    """What stretches the plane by a factor along each axis."""
    x, y = about
    return lambda point: (x + (point[0] - x) * by[0], y + (point[1] - y) * by[1])


def rotation(about: Point, angle: float) -> Callable[[Point], Point]:
    """What turns the plane anticlockwise, by radians."""

    def turn(point: Point) -> Point:
        turned = complex(*about) + (complex(*point) - complex(*about)) * cmath.rect(1, angle)
        return turned.real, turned.imag

    return turn


def selected_box(figures: Figures, selection: Selection) -> Box:
    """The smallest box round a selection, which must hold a point."""
    return box_of(figures[index].points[at] for index, at in selection)


def middle(box: Box) -> Point:
    return (box.left + box.right) / 2, (box.bottom + box.top) / 2


def fits(figures: Figures, bounds: Box) -> bool:
    """Whether every point lies within some bounds."""
    left, right, bottom, top = bounds
    return all(left <= x <= right and bottom <= y <= top for f in figures for x, y in f.points)


def mirrored(figures: Figures, selection: Selection, upright: bool = False) -> Figures:
    """The selection turned about its middle, or with none everything about the origin."""
    chosen = selection or all_points(figures, range(len(figures)))
    box = box_of([figures[i].points[at] for i, at in selection] or [(0, 0)])
    result = list(figures)
    for index in {index for index, _ in chosen}:
        figure = figures[index]
        points = tuple(
            (x, y)
            if (index, at) not in chosen and figure.layer in LINES
            else (x, box.bottom + box.top - y)
            if upright
            else (box.left + box.right - x, y)
            for at, (x, y) in enumerate(figure.points)
        )
        figure = figure._replace(
            points=corners(*points[::2]) if figure.layer == "walls" else points
        )
        result[index] = figure if upright else _turned(figure)
    return tuple(result)


def _turned(figure: Figure) -> Figure:
    """A thing that heads the other way: its signed keys change sign, and its travel turns over."""
    if not figure.kind or not (before := figure.thing()):
        return figure
    signed = {
        name: -value
        for name, value in figure.values().items()
        if isinstance(form := figure.kind.keys[name], Number) and value and -value in form.allowed
    }
    figure = figure._replace(keys={**figure.keys, **signed})
    ((x, y),), after = figure.points, figure.thing() or before
    return figure._replace(points=((x - before.strays()[1] - after.strays()[0], y),))


def excerpt(figures: Figures, selection: Selection) -> Figures:
    """What a selection holds: whole things and walls, and each unbroken run of a polyline."""
    result = []
    for index, figure in enumerate(figures):
        marks = [((index, at) in selection, point) for at, point in enumerate(figure.points)]
        if figure.layer in LINES:
            runs = [[p for _, p in run] for held, run in groupby(marks, lambda m: m[0]) if held]
            result += [figure._replace(points=tuple(run)) for run in runs if len(run) > 1]
        elif any(held for held, _ in marks):
            result.append(figure)
    return tuple(result)


def to_clipboard(figures: Figures) -> str:
    """Figures as text, which another window can paste."""
    rows = [[f.layer, f.points, {written(k): v for k, v in f.keys.items()}] for f in figures]
    return json.dumps({"hero figures": rows})


def from_clipboard(text: str) -> Figures:
    """The figures in a text, which may be anything."""
    try:
        rows = json.loads(text)["hero figures"]
        return tuple(
            Figure(str(layer), points, {key.casefold(): value for key, value in keys.items()})
            for layer, line, keys in rows
            if (points := polyline(line))
        )
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
        return ()


def nearest_point(figures: Figures, to: Point, reach: float) -> PointIndex | None:
    """The point nearest to a place, if any is within reach. Of equals, the last drawn."""
    found = [
        (math.dist(point, to), -index, -at)
        for index, figure in enumerate(figures)
        for at, point in enumerate(figure.points)
    ]
    distance, index, at = min(found, default=(math.inf, 0, 0))
    return (-index, -at) if distance <= reach else None


def nearest_stroke(figures: Figures, to: Point, reach: float) -> PointIndex | None:
    """The start of the polyline's stroke that is nearest to a place, if any is within reach."""
    found = [
        (math.dist(nearest_on(a, b, to), to), index, at)
        for index, figure in enumerate(figures)
        if figure.layer in LINES
        for at, (a, b) in enumerate(pairwise(figure.points))
    ]
    distance, index, at = min(found, default=(math.inf, 0, 0))
    return (index, at) if distance <= reach else None


def nearest_on(start: Point, end: Point, to: Point) -> Point:
    """The point of a segment that is nearest to a place."""
    a, b = complex(*start), complex(*end)
    along = min(max(((complex(*to) - a) / (b - a)).real, 0), 1) if a != b else 0
    return (nearest := a + (b - a) * along).real, nearest.imag
