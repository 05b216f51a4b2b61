"""Attempts of growing effort. The clock only stops them: a solution is the same everywhere."""

from __future__ import annotations

import time
from collections.abc import Callable, Collection, Iterator, Sequence
from itertools import chain, count, repeat
from typing import NamedTuple

from hero_py import Game
from hero_py.content import Run
from hero_py.kit.widths import ONE
from hero_py.rules.atlas import Content
from hero_tools.checker.solutions import Place, follow, reserve
from hero_tools.solver.field import Field, Prices
from hero_tools.solver.moves import SHORTEST_HOLD
from hero_tools.solver.search import Effort, Search
from hero_tools.solver.terrain import CELLS, SIDE, Terrain, cell_at
from hero_tools.workers import run_jobs

TIME_LIMIT = 60.0
FUEL_PRICES = 3, 10, 40
"""In frames for a unit of fuel. The cheapest gives the briskest play."""
STICK_PRICES = 10, 300, 5000
OFF_ROUTE = 3
"""The toll of a cell in a room that the old solution kept out of."""
SNAG_TOLL, SNAG_RADIUS = 60, 25


class Result(NamedTuple):
    """A solution, or else the run that got nearest to the miner."""

    solved: bool
    inputs: tuple[Run, ...]
    route: tuple[Place, ...]
    """His room and place at the start, and after each frame."""
    fuel: int
    """What is left at the end."""
    progress: float
    """How much of the way it covers, from 0 to 1."""


class Job(NamedTuple):
    """The arguments of one search."""

    content: Content
    level: int
    seconds: float
    rooms: Collection[int]


def solve_all(jobs: Sequence[Job]) -> Iterator[Result]:
    """Run searches on all cores, and give their results in order."""
    return run_jobs(_run, jobs, "Solving")


def _run(job: Job) -> Result:
    return solve(*job)


def solve(
    content: Content,
    level: int,
    seconds: float = TIME_LIMIT,
    rooms: Collection[int] = (),
    cancelled: Callable[[float], bool] = lambda progress: False,
) -> Result:
    """Look for a rescue in a level, counted from 1, under the content's first preset.

    It stops after `seconds` of processor time, or when `cancelled`, which is told the progress
    many times a second, says so. It first tries to keep to `rooms`, if any are given.
    """
    deadline = time.process_time() + seconds
    terrain = Terrain(content, level)
    inputs: list[Run] = []
    progress, solved = 0.0, False
    for search in _attempts(terrain, rooms):
        stopped = False
        for _ in search:
            if stopped := time.process_time() > deadline or cancelled(
                max(progress, search.progress)
            ):
                break
        if search.solved or search.progress > progress:
            inputs, progress, solved = search.best.inputs(), search.progress, search.solved
        if solved or stopped or time.process_time() > deadline:
            break

    game = Game(content)
    game.start(level)
    start = terrain.level.start_room, terrain.level.start_x, terrain.level.start_y
    route = follow(game, chain.from_iterable(repeat(run.controls, run.frames) for run in inputs))
    if solved:
        inputs[-1] = Run(max(inputs[-1].frames, SHORTEST_HOLD), inputs[-1].controls)
    return Result(solved, tuple(inputs), (start, *route), game.state.player.fuel >> 8, progress)


def _attempts(terrain: Terrain, rooms: Collection[int]) -> Iterator[Search]:
    """Each is wider and thriftier than the last. Every third avoids where the others stuck."""
    guide = {cell: OFF_ROUTE for cell in terrain.open if rooms and cell // CELLS not in rooms}
    snags: dict[int, float] = {}
    for attempt in count():
        tolls = guide if attempt < 2 else snags if attempt % 3 == 0 else {}
        prices = affordable(terrain, FUEL_PRICES[min(attempt, 2) :], dict(tolls))
        if prices is None:
            if terrain.wary:  # Then go as far as he can, to show what is in the way.
                yield from _attempts(Terrain(terrain.content, terrain.number, wary=False), rooms)
            return
        effort = Effort(round(2 * 1.8**attempt), 500 * (attempt + 1), fine=attempt not in (0, 1, 3))
        search = Search(terrain, prices, effort)
        yield search
        search.game.restore(search.best.values)
        state = search.state
        around = range(-SNAG_RADIUS, SNAG_RADIUS + 1, SIDE)
        x, y = state.player.x >> 8, state.player.y >> 8
        for cell in (cell_at(state.room, x + dx, y + dy) for dx in around for dy in around):
            snags[cell] = snags.get(cell, 0) + SNAG_TOLL


def affordable(
    terrain: Terrain, fuel_prices: tuple[int, ...], tolls: dict[int, float]
) -> Prices | None:
    """The lowest prices at which the cheapest way fits his tank and his sticks, or the highest."""
    level, tuning = terrain.level, terrain.tuning
    start = cell_at(level.start_room, level.start_x, level.start_y)
    spare = tuning.start_fuel - reserve(tuning) / ONE
    fuels, sticks = list(fuel_prices), list(STICK_PRICES)
    while True:
        prices = Prices(fuels[0], sticks[0], tolls)
        if (outlook := Field(terrain, prices, 0).outlook(start)) is None:
            return None
        if outlook.sticks > tuning.start_dynamite and sticks[1:]:
            del sticks[0]
        elif outlook.fuel > 0.8 * spare and fuels[1:]:
            del fuels[0]
        else:
            return prices
