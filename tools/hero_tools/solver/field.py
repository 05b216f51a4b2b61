"""What is left to do from each cell: cheapest paths, found backward from the miner."""

from __future__ import annotations

from collections.abc import Mapping
from heapq import heappop, heappush
from typing import Any, NamedTuple

from hero_tools.solver.terrain import DOOR, Terrain

WALL_STEPS = 30
"""Breaking a wall counts as this much progress."""
MOST_OWED = 3


class Prices(NamedTuple):
    """What things are worth, in frames."""

    fuel: float
    stick: float
    tolls: Mapping[int, float]
    """For passing through a cell."""


class Breach(NamedTuple):
    """Walls that a path breaks at one place."""

    walls: int
    by_stick: bool
    cost: float
    """Of the rest of the way, from that place."""


class Outlook(NamedTuple):
    """The rest of the way: its price, its length in cells, and what it cannot do without."""

    cost: float
    steps: float
    fuel: float
    sticks: int
    breach: Breach | None
    """The first on the way."""


class Field:
    """The outlook from any cell while a set of walls is broken. It is worked out as it is asked.

    Walking backward, a path meets a wall before the place from which it was broken. Until it
    gets to such a place it owes that wall, and gives no outlook to the cells that it crosses.
    It may carry the debt out of a room only if no path has yet found a way to pay it.
    """

    def __init__(self, terrain: Terrain, prices: Prices, broken: int) -> None:
        self._terrain, self._prices, self._standing = terrain, prices, ~broken
        self._costs = [(frames + prices.fuel * fuel, fuel) for frames, fuel in terrain.strains]
        self._known: dict[int, Outlook] = {}
        self._payable = 0
        self._offers: dict[int, dict[int, float]] = {}
        self._heap: list[tuple[float, int, int, Outlook]] = []
        for goal in sorted(terrain.goals):
            self._offer(terrain.walls.get(goal, 0) & self._standing, goal, 0, 0, 0, 0, None)

    def outlook(self, cell: int) -> Outlook | None:
        """None if the terrain shows no way from there."""
        while cell not in self._known and self._heap:
            self._settle(*heappop(self._heap))
        return self._known.get(cell)

    def _offer(self, owed: int, cell: int, cost: float, *rest: Any) -> None:
        """Queue a path to a cell, unless a cheaper one is known. `rest` completes its outlook."""
        offers = self._offers.setdefault(owed, {})
        if cell not in offers or cost < offers[cell]:
            offers[cell] = cost
            heappush(self._heap, (cost, owed, cell, Outlook(cost, *rest)))

    def _settle(self, cost: float, owed: int, cell: int, outlook: Outlook) -> None:
        terrain, known, prices = self._terrain, self._known, self._prices
        if cell in known or cost > self._offers[owed][cell]:
            return
        _, steps, fuel, sticks, breach = outlook
        if not owed:
            known[cell] = outlook
        else:
            self._payable |= owed & (terrain.cuts.get(cell, 0) | terrain.blasts.get(cell, 0))
            if paid := owed & terrain.cuts.get(cell, 0):
                burnt = 0 if cell in terrain.ground else terrain.cut_frames * terrain.hover
                cut = Breach(paid, False, cost + burnt * prices.fuel)
                self._offer(owed & ~paid, cell, cut.cost, steps, fuel + burnt, sticks, cut)
            if paid := owed & terrain.blasts.get(cell, 0):
                blast = Breach(paid, True, cost + prices.stick)
                self._offer(owed & ~paid, cell, blast.cost, steps, fuel, sticks + 1, blast)

        cost += prices.tolls.get(cell, 0)
        for source, kind in terrain.into[cell]:
            if source not in known and not (kind == DOOR and owed & self._payable):
                price, burnt = self._costs[kind]
                met, further = terrain.walls.get(source, 0) & self._standing & ~owed, steps + 1
                if met:
                    if (owed | met).bit_count() > MOST_OWED:
                        continue
                    price, further = price + terrain.cut_frames, steps + WALL_STEPS
                self._offer(owed | met, source, cost + price, further, fuel + burnt, sticks, breach)
