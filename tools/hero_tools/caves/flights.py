"""The path of a run, kept to draw its curves and to be the next run's ghost."""

from __future__ import annotations

from itertools import pairwise
from typing import NamedTuple

from hero_py.kit.widths import ONE
from hero_py.picture import Picture, Stroke
from hero_py.rules.atlas import EDGE_Y, Content
from hero_py.rules.state import State
from hero_py.rules.world import SECOND

LONGEST = 600 * SECOND
TRAIL = SECOND
LONGEST_STRIDE = 16
"""A path with a longer step than this has been broken, by a death or an exit."""


class Sample(NamedTuple):
    """The player in one frame. `height` runs on from room to room."""

    place: tuple[int, int]
    x: int
    y: int
    facing_left: bool
    height: float
    speed: float
    fuel: float


class Flights:
    """This run and the last. Each begins at its first touch of a control, so the two line up."""

    def __init__(self) -> None:
        self.run: list[Sample] = []
        self.last: list[Sample] = []

    def add(self, state: State) -> None:
        """Note a frame."""
        if len(self.run) == LONGEST:
            self.finish()
        if not (self.run or state.controls):
            return
        player, place = state.player, (state.level, state.room)
        x, y = player.x >> 8, player.y >> 8
        height = 0.0
        if self.run:
            before = self.run[-1]
            rise = y - before.y
            if place != before.place:
                rise = (rise + EDGE_Y) % (2 * EDGE_Y) - EDGE_Y
            height = before.height + rise
        speed, fuel = player.vy / ONE, player.fuel / ONE
        self.run.append(Sample(place, x, y, player.facing_left, height, speed, fuel))

    def rewind(self, frames: int) -> None:
        """Forget the latest frames."""
        del self.run[max(len(self.run) - frames, 0) :]

    def finish(self) -> None:
        """Make this run the ghost, if it ever began."""
        if self.run:
            self.last, self.run = self.run, []

    def ghost(self, content: Content, state: State) -> list[Stroke]:
        """The last run at this moment, with a second of its path each way, if it is in view."""
        now, place = max(len(self.run) - 1, 0), (state.level, state.room)
        picture = Picture()
        picture.intensity(60)
        for a, b in pairwise(self.last[max(now - TRAIL, 0) : now + TRAIL]):
            if a.place == b.place == place and abs(a.x - b.x) + abs(a.y - b.y) < LONGEST_STRIDE:
                picture.move(a.x, a.y)
                picture.line(b.x, b.y)
        if now < len(self.last) and (sample := self.last[now]).place == place:
            picture.intensity(127)
            picture.shape(
                content.sprites.standing.frames[0], sample.x, sample.y, sample.facing_left
            )
        return picture.strokes
