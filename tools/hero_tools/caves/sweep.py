"""A grid of tunings: each point's derived figures, and which levels the solver finishes there."""

from __future__ import annotations

import csv
import io
import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from decimal import Decimal, InvalidOperation
from functools import partial
from itertools import product
from typing import TYPE_CHECKING

from hero_py.content import parse_setting, tuned
from hero_py.content.problems import quoted
from hero_py.rules.atlas import Content
from hero_tools.caves.aims import Aims, miss
from hero_tools.caves.choosing import Chosen
from hero_tools.caves.figures import FIGURES, measure
from hero_tools.errors import UsageError
from hero_tools.solver.attempts import Job, solve_all
from hero_tools.tune.figures import Value
from hero_tools.wording import aligned
from hero_tools.workers import run_jobs

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

MOST_POINTS = 10_000
FEW_POINTS = 30
"""So many are measured sooner than a worker starts."""
MOST_LABELS = 12
PLACES = 8
"""So many decimal places spell 1/256 exactly."""

Grid = dict[str, list[str]]
"""For each tuning value that varies, its values as they would be written."""


@dataclass
class Point:
    """One tuning of the grid."""

    settings: dict[str, str]
    figures: dict[str, Value]
    solved: dict[str, bool] = field(default_factory=dict)
    """By the level's title."""
    miss: float | None = None
    """How far its figures are from the aims, if there are aims and it can be said."""


def parse_grid(axes: Sequence[str]) -> Grid:
    """Each axis is `NAME=A,B,C` or `NAME=FIRST:LAST:STEP`, or a list that mixes the two."""
    grid: Grid = {}
    for axis in axes:
        name, equals, items = axis.partition("=")
        if not equals:
            raise UsageError(f"an axis is like thrust=2,3,4 or gravity=1:2:0.5, not {quoted(axis)}")
        texts = [text for item in items.split(",") for text in _expand(item)]
        names, values = zip(*(parse_setting(f"{name}={text}") for text in texts), strict=True)
        if names[0] in grid:
            raise UsageError(f"{names[0]} is given twice")
        grid[names[0]] = list(dict.fromkeys(values))
    if (size := math.prod(map(len, grid.values()))) > MOST_POINTS:
        raise UsageError(f"the grid has {size:,} points; the most is {MOST_POINTS:,}")
    return grid


def _expand(item: str) -> list[str]:
    if ":" not in item:
        return [item]
    try:
        first, last, step = map(_decimal, item.split(":"))
        steps = round((last - first) / step, PLACES)
        if not 0 <= steps < MOST_POINTS:
            raise InvalidOperation
        values = [round(first + step * index, PLACES) for index in range(int(steps) + 1)]
    except (ValueError, ArithmeticError):
        cause = f"FIRST:LAST:STEP, and gets there within {MOST_POINTS:,} steps"
        raise UsageError(f"a range is {cause}; {quoted(item)} is not one") from None
    return [f"{value.normalize():f}" for value in values]


def _decimal(text: str) -> Decimal:
    """A number as a tuning value may be written: 0.25 or 64/256."""
    above, slash, below = text.partition("/")
    return Decimal(above) / Decimal(below if slash else 1)


def grid_points(grid: Grid) -> list[dict[str, str]]:
    """The settings at each point. The last axis varies fastest."""
    return [dict(zip(grid, values, strict=True)) for values in product(*grid.values())]


def measure_points(content: Content, points: Sequence[dict[str, str]]) -> list[Point]:
    """The figures under each of some changes to the content's first preset."""
    base = content.presets[content.first_preset].tuning
    work = partial(measure, replace(content, levels=()))
    tunings = [tuned(base, point) for point in points]
    results = run_jobs(work, tunings, "Measuring", 1 if len(points) <= FEW_POINTS else None)
    return [Point(point, figures) for figures, point in zip(results, points, strict=True)]


def nearest_first(points: Sequence[Point], aims: Aims) -> list[Point]:
    """Note each point's miss, and rank them by it."""
    for point in points:
        point.miss = found if math.isfinite(found := miss(point.figures, aims)) else None
    return sorted(points, key=lambda point: math.inf if point.miss is None else point.miss)


def solve_grid(
    points: Sequence[Point],
    levels: Sequence[Chosen],
    preset: str | None,
    settings: Mapping[str, str],
    seconds: float,
) -> None:
    """Note at each point which of some levels the solver finishes."""
    pairs = list(product(points, levels))
    jobs = [
        Job(each.project.content(preset, {**settings, **point.settings}), each.number, seconds, ())
        for point, each in pairs
    ]
    for result, (point, each) in zip(solve_all(jobs), pairs, strict=True):
        point.solved[each.title] = result.solved


def _number(value: Value) -> str:
    return "no end" if value is None else f"{round(value, 2):g}"


def _rows(points: Sequence[Point]) -> list[list[str]]:
    first = points[0]
    names = list(dict.fromkeys(name for point in points for name in point.settings))
    misses = ["miss"] if any(point.miss is not None for point in points) else []
    return [[*names, *misses, *first.figures, *(f"level {title}" for title in first.solved)]] + [
        [
            *(point.settings.get(name, "") for name in names),
            *("no end" if point.miss is None else f"{point.miss:.1%}" for _ in misses),
            *map(_number, point.figures.values()),
            *("solved" if solved else "not found" for solved in point.solved.values()),
        ]
        for point in points
    ]


def as_table(points: Sequence[Point]) -> str:
    """Aligned columns, with the units under their names."""
    names, *rows = _rows(points)
    units = {figure.name: figure.unit for figure in FIGURES}
    return aligned([names, [units.get(name, "") for name in names], *rows])


def as_csv(points: Sequence[Point]) -> str:
    """A row for each point. A figure with no end is an empty cell."""
    text = io.StringIO()
    csv.writer(text).writerows(["" if c == "no end" else c for c in row] for row in _rows(points))
    return text.getvalue()


def draw_heat_maps(figure: Figure, grid: Grid, points: Sequence[Point]) -> None:
    """A panel for each figure: the first axis runs up it, and all the others across."""
    panels: dict[str, list[Value]] = {
        f"{each.label} ({each.unit})": [point.figures[each.name] for point in points]
        for each in FIGURES
    }
    if levels := len(points[0].solved):
        panels[f"Levels solved (of {levels})"] = [sum(point.solved.values()) for point in points]
    columns = 4 if len(panels) > 9 else 3
    for index, (title, values) in enumerate(panels.items(), 1):
        axes = figure.add_subplot(-(-len(panels) // columns), columns, index, title=title)
        _draw_panel(axes, grid, values)


def _draw_panel(axes: Axes, grid: Grid, values: Sequence[Value]) -> None:
    (up, rows), *others = grid.items()
    columns = [", ".join(texts) for texts in product(*(texts for _, texts in others))]
    cells = [values[start : start + len(columns)] for start in range(0, len(values), len(columns))]
    shades = [[math.nan if value is None else value for value in row] for row in cells]
    image = axes.imshow(shades, cmap="viridis", origin="lower", aspect="auto")
    axes.set(ylabel=up, xlabel=", ".join(name for name, _ in others))
    for axis, labels in (axes.yaxis, rows), (axes.xaxis, columns):
        every = -(-len(labels) // MOST_LABELS)
        axis.set_ticks(range(0, len(labels), every), labels[::every], fontsize=8)
    axes.tick_params("x", labelrotation=60 * (len(others) > 1))
    if max(len(rows), len(columns)) > MOST_LABELS:
        axes.figure.colorbar(image)
        return
    low, high = image.get_clim()
    for y, row in enumerate(cells):
        for x, value in enumerate(row):
            ink = "white" if value is not None and value <= low + 0.6 * (high - low) else "black"
            axes.text(x, y, _number(value), color=ink, ha="center", va="center", fontsize=8)
