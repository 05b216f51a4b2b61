"""One attempt at a level: a beam that moves toward the miner, and widens where it is held up.

States are filed in bands, by how far they have left to go. The search takes the cheapest few of
each band in turn. When it runs out of new bands it goes back, mostly to the last ones, and the
longer it is held up the further back it reaches.
"""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterator
from dataclasses import dataclass
from heapq import heappop, heappush, heapreplace
from itertools import count
from typing import NamedTuple

from hero_py import Game, Mode
from hero_py.content import Run
from hero_py.kit.widths import ONE
from hero_py.layout import Values
from hero_py.rules.atlas import MOST_WALLS
from hero_tools.checker.solutions import reserve
from hero_tools.solver.field import Field, Outlook, Prices
from hero_tools.solver.moves import WAIT_BEATS, Pilot, blast_reaches
from hero_tools.solver.terrain import Terrain, cell_at

BAND_STEPS = 3
BACKTRACK = 6
"""A band gets this many fewer turns than the one after it."""

# What makes play look sensible, in frames.
FIDGET = 3
KILL = -25
DARKNESS = 150
STICK = 10
LACKING_STICK = 2000


class Effort(NamedTuple):
    """How hard an attempt tries."""

    width: int
    """The states taken from each band before going on."""
    patience: int
    """The states taken without getting further before giving up."""
    fine: bool


@dataclass(slots=True)
class Node:
    """A state, and how it was reached."""

    values: Values
    parent: Node | None
    runs: list[Run]
    cost: float
    """The price of the moves so far, but for their fuel."""
    clock: int
    """Frames since he entered the room, which say where its things are."""
    spot: Hashable = None
    """The same for states that differ only in detail, or in their timing in the air."""

    def inputs(self) -> list[Run]:
        """All the controls from the start."""
        node: Node | None = self
        backward: list[Run] = []
        while node:
            for frames, controls in reversed(node.runs):
                same = backward and backward[-1].controls == controls
                backward.append(Run(frames + (backward.pop().frames if same else 0), controls))
            node = node.parent
        return backward[::-1]


class Search:
    """Iterate over it to run it: it yields after each state, so that it can be stopped."""

    def __init__(self, terrain: Terrain, prices: Prices, effort: Effort) -> None:
        self.terrain, self.prices, self.effort = terrain, prices, effort
        self.game = Game(terrain.content)
        self.game.start(terrain.number)
        self.state = self.game.state
        self.pilot = Pilot(self.game, terrain.level, terrain.tuning, effort.fine)
        self.reserve = reserve(terrain.tuning)
        self.fields: dict[int, Field] = {}
        self.bands: dict[int, list[tuple[float, int, int, Node]]] = defaultdict(list)
        self.turns: Counter[int] = Counter()
        self.visits: Counter[Hashable] = Counter()
        self.cheapest: dict[Hashable, float] = {}
        self.serials = count()
        self.staleness = 8 + 2 * prices.fuel
        """What each earlier visit to its spot adds to a state's price."""

        self.best = Node(self.game.snapshot(), None, [], 0, 0)
        """The rescue, or else the state that has least left to go."""
        self.solved = False
        outlook = self._outlook()
        self.left = self.whole = max(outlook.steps, 1) if outlook else 1
        self._file(self.best)

    @property
    def progress(self) -> float:
        """How much of the way the best state has come, from 0 to 1."""
        return 1 - self.left / self.whole

    def __iter__(self) -> Iterator[None]:
        band, held_up = max(self.bands, default=0), 0
        while self.bands and not self.solved and held_up < self.effort.patience:
            left, band = self.left, self._next_band(band)
            self._expand(self._take(band))
            held_up = held_up + 1 if self.left == left else 0
            yield

    def _next_band(self, last: int) -> int:
        turns, width = self.turns, self.effort.width
        if ahead := [band for band in self.bands if band <= last and turns[band] < width]:
            return max(ahead)
        return min(self.bands, key=lambda band: turns[band] + BACKTRACK * band)

    def _take(self, band: int) -> Node:
        heap = self.bands[band]
        while True:
            price, serial, visits, node = heap[0]
            if visits == (now := self.visits[node.spot]):
                break
            heapreplace(heap, (price + (now - visits) * self.staleness, serial, now, node))
        heappop(heap)
        if not heap:
            del self.bands[band]
        self.turns[band] += 1
        self.visits[node.spot] += 1
        return node

    def _expand(self, node: Node) -> None:
        game, state = self.game, self.state
        game.restore(node.values)
        room, dark, sticks = state.room, state.dark, state.player.dynamite
        gone = state.gone[room].bit_count()
        held = node.runs[-1].controls if node.runs else None
        for move in list(self.pilot.moves(held)):
            game.restore(node.values)
            runs = move()
            if not runs or state.mode == Mode.DYING or state.player.fuel < self.reserve:
                continue
            frames = sum(run.frames for run in runs)
            cost = node.cost + frames + FIDGET * (runs[0].controls != held)
            cost += KILL * (state.gone[room].bit_count() - gone)
            cost += STICK * (sticks - state.player.dynamite)
            cost += DARKNESS * (state.dark and not dark)
            clock = node.clock + frames if state.room == room else 0
            child = Node(game.snapshot(), node, runs, cost, clock)
            if state.mode == Mode.RESCUED:
                self.best, self.solved, self.left = child, True, 0
                return
            self._file(child)

    def _file(self, node: Node) -> None:
        """Put the game's present state in its band, unless as good a one has been seen."""
        state, player = self.state, self.state.player
        x, y, room = player.x >> 8, player.y >> 8, state.room
        story = room, state.broken[room], state.gone[room], state.stick.fuse >> 3, state.laser.heat
        grain = 1 if self.effort.fine else 2
        moving = any(body.travel for body in state.bodies if body.bit)
        time = node.clock // self.pilot.beat if moving else 0
        # A wait leads to a new spot, or all the quicker states at the old one would come first.
        waits = time // WAIT_BEATS if player.on_ground else None
        node.spot = story, x >> 3, y >> 3, player.vy > 0, waits
        key = story, x >> grain, y >> grain, player.vy >> 7 + grain, player.facing_left, time
        cost = node.cost - self.prices.fuel * player.fuel / ONE
        if self.cheapest.get((key, player.dynamite), cost + 1) <= cost:
            return
        self.cheapest[key, player.dynamite] = cost
        if (outlook := self._outlook()) is None:
            return
        cost += outlook.cost + LACKING_STICK * max(outlook.sticks - player.dynamite, 0)
        band = int(outlook.steps // BAND_STEPS)
        heappush(self.bands[band], (cost, next(self.serials), 0, node))
        if outlook.steps < self.left:
            self.best, self.left = node, outlook.steps

    def _field(self, broken: int) -> Field:
        if broken not in self.fields:
            self.fields[broken] = Field(self.terrain, self.prices, broken)
        return self.fields[broken]

    def _outlook(self) -> Outlook | None:
        """What is left from the game's state. A wall that is being broken counts in part."""
        state, player = self.state, self.state.player
        broken = int.from_bytes(bytes(state.broken), "little")
        if state.stick.fuse and (lit := self._lit_outlook(broken)):
            return lit
        cell = cell_at(state.room, player.x >> 8, player.y >> 8)
        now = self._field(broken).outlook(cell)
        cut = broken | state.laser.wall << state.room * MOST_WALLS
        if now and cut != broken and (then := self._field(cut).outlook(cell)):
            done = state.laser.heat / self.terrain.cut_frames
            cost, steps = (a + (b - a) * done for a, b in zip(now[:2], then[:2], strict=True))
            return now._replace(cost=cost, steps=steps)
        return now

    def _lit_outlook(self, broken: int) -> Outlook | None:
        """While a fuse burns, progress lies in getting clear of it and in waiting."""
        state, stick, tuning = self.state, self.state.stick, self.terrain.tuning
        walls = enumerate(self.terrain.level.rooms[state.room].walls, state.room * MOST_WALLS)
        radius = tuning.blast_radius
        doomed = sum(
            1 << bit for bit, wall in walls if blast_reaches(wall, stick.x, stick.y, radius)
        )
        x, y = state.player.x >> 8, state.player.y >> 8
        if not doomed & ~broken:
            return None
        if not (then := self._field(broken | doomed).outlook(cell_at(state.room, x, y))):
            return None
        wide, high = (half + tuning.blast_harm_radius + 4 for half in self.terrain.size)
        danger = max(min(wide - abs(x - stick.x), high - abs(y - stick.y)), 0)
        steps = then.steps + 3 + 9 * stick.fuse / tuning.fuse_frames + danger / 2
        return then._replace(cost=then.cost + stick.fuse + 2 * danger, steps=steps)
