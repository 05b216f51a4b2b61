"""What a model player sees of the room's hazards, and where it expects them to go.

The true future of the room comes from a second game, which runs ahead with its player hanging
unharmed. The model is never given that as it is. It misplaces the hazards and misjudges their
speed, by errors that drift from look to look, and it knows nothing of the next room's creatures.
"""

from __future__ import annotations

from random import Random
from typing import NamedTuple

from hero_py import Game
from hero_py.content.caves import kind_of
from hero_py.rules.atlas import Content
from hero_tools.caves.difficulty.runs import HARMLESS
from hero_tools.caves.difficulty.skills import Skill
from hero_tools.caves.space import Box

INTERVAL = 2
"""The frames between two moments of the forecast. Looks must be a multiple of it apart."""
LEEWAY = 8
"""In frames: how far a model allows for its own timing to be off."""
PERSISTENCE = 0.85
"""How much of each error is still there at the next look."""
IN_THE_DARK = 1.5
"""How many times as large the error of place is in a dark room."""


class Hazard(NamedTuple):
    """A box that kills."""

    left: int
    right: int
    bottom: int
    top: int
    bit: int = 0
    """Its bit in the room's memory, if the laser kills it."""


class Scene(NamedTuple):
    """The room at one moment."""

    hazards: list[Hazard]
    rafts: list[Box]
    phase: object
    """Tells moments apart that look alike, as when every snake is in its hole."""


class Sight:
    """One model player's eyes."""

    def __init__(self, content: Content, skill: Skill, chance: Random) -> None:
        self._skill, self._chance = skill, chance
        self._ahead = Game(content)
        self._forecast: list[Scene] = []
        self._last_look = 0
        self._errors = [chance.gauss(0, 1) for _ in range(3)]
        self._pace = 1.0
        self._sweeps: dict[int, set[Hazard]] = {}
        self.offset = 0, 0
        """How far from their true places the hazards seem to be."""

    def look(self, game: Game, now: int) -> None:
        """Take in the picture of a frame."""
        del self._forecast[: (now - self._last_look) // INTERVAL]
        self._last_look = now
        if self._forecast[:1] != [scene := self._scene(game)]:
            self._ahead.restore(game.snapshot())
            self._ahead.state.player.hanging = True
            self._forecast = [scene]

        fresh = (1 - PERSISTENCE**2) ** 0.5
        self._errors = [PERSISTENCE * old + self._chance.gauss(0, fresh) for old in self._errors]
        across, up, speed = self._errors
        scale = self._skill.place_error * (IN_THE_DARK if game.state.dark else 1)
        self.offset = round(across * scale), round(up * scale)
        self._pace = max(1 + speed * self._skill.speed_error, 0)
        self._sweeps.clear()

    def expect(self, frames: int) -> Scene:
        """The room as the model expects it, so many frames after its last look."""
        moment = round(frames * self._pace / INTERVAL)
        while len(self._forecast) <= moment:
            for _ in range(INTERVAL):
                self._ahead.step(0)
            self._forecast.append(self._scene(self._ahead))
        return self._forecast[moment]

    def hazards_around(self, frames: int) -> set[Hazard]:
        """Where hazards are expected a little before and a little after a moment."""
        if frames not in self._sweeps:
            moments = max(frames - LEEWAY, 0), frames + LEEWAY // 2
            self._sweeps[frames] = {it for moment in moments for it in self.expect(moment).hazards}
        return self._sweeps[frames]

    def _scene(self, game: Game) -> Scene:
        state = game.state
        room = game.content.levels[state.level].rooms[state.room]
        scene = Scene([], [], (state.room, [body.travel for body in state.bodies]))
        for bit, wall in enumerate(room.walls):
            if wall.magma and not (state.broken[state.room] >> bit) & 1:
                # Magma burns at a touch, and anything else only where it overlaps.
                box = wall.left - 1, wall.right + 1, wall.bottom - 1, wall.top + 1
                scene.hazards.append(Hazard(*box))
        for thing, body in zip(room.things, state.bodies, strict=False):
            if not body.bit or not body.half_width:
                continue
            left, right = body.x - body.half_width, body.x + body.half_width
            bottom, top = body.y - body.half_height, body.y + body.half_height
            kind = kind_of(type(thing)).name
            if kind == "raft":
                scene.rafts.append((left, right, bottom, top))
            elif kind in HARMLESS:
                continue
            elif kind != "gate":
                scene.hazards.append(Hazard(left, right, bottom, top, body.bit * thing.enemy))
            elif (gap := thing.gap(body)) < body.half_width:
                scene.hazards.append(Hazard(left, body.x - gap, bottom, top))
                scene.hazards.append(Hazard(body.x + gap, right, bottom, top))
        return scene
