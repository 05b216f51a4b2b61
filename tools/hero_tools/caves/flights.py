"""The tuner's runs as flights: curves of height, speed and fuel, and a ghost with its path."""

from __future__ import annotations

from itertools import pairwise
from typing import NamedTuple

from hero_py.kit import ONE
from hero_py.layout import Values
from hero_py.picture import Picture, Stroke
from hero_py.rules.atlas import EDGE_Y, Content
from hero_py.rules.state import State
from hero_py.rules.world import SECOND
from hero_py.ruleset import Ruleset
from hero_tools.caves.hooks import IN_A_ROOM
from hero_tools.tune.runs import Runs, Sample

TRAIL = SECOND
LONGEST_STRIDE = 16
"""A path with a longer step than this has been broken, by a death or an exit."""


class Pose(NamedTuple):
    """The player in one frame."""

    level_and_room: tuple[int, int]
    x: int
    y: int
    facing_left: bool


class Flights(Runs):
    """The runs of a game of caves. Height runs on from room to room."""

    def __init__(self, rules: Ruleset) -> None:
        super().__init__(rules)
        self.curves = {"height": 40, "speed": 2, "fuel": 20}

    def sample(self, values: Values, state: State) -> Sample:
        player = state.player
        pose = Pose((state.level, state.room), player.x >> 8, player.y >> 8, player.facing_left)
        height = 0.0
        if self.run:
            (height, *_), before = self.run[-1]
            rise = pose.y - before.y
            if pose.level_and_room != before.level_and_room:
                rise = (rise + EDGE_Y) % (2 * EDGE_Y) - EDGE_Y
            height += rise
        return Sample((height, player.vy / ONE, player.fuel / ONE), pose)

    def ghost(self, content: Content, state: State) -> list[Stroke]:
        """The last run at this moment, with a second of its path each way, if it is in view."""
        if state.mode not in IN_A_ROOM:
            return []
        now, here = max(len(self.run) - 1, 0), (state.level, state.room)
        picture = Picture()
        picture.intensity(60)
        for (_, a), (_, b) in pairwise(self.last[max(now - TRAIL, 0) : now + TRAIL]):
            stride = abs(a.x - b.x) + abs(a.y - b.y)
            if a.level_and_room == b.level_and_room == here and stride < LONGEST_STRIDE:
                picture.move(a.x, a.y)
                picture.line(b.x, b.y)
        if now < len(self.last) and (pose := self.last[now].pose).level_and_room == here:
            picture.intensity(127)
            picture.shape(content.sprites.standing.frames[0], pose.x, pose.y, pose.facing_left)
        return picture.strokes
