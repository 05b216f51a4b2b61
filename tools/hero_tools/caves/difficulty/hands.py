"""What a model player means to press, and what its fingers make of that."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable
from random import Random

from hero_tools.caves.difficulty.skills import Skill

KEYS = [1 << bit for bit in range(8)]


class Hands:
    """Each key goes down and up a little early or late, and never twice in quick succession."""

    def __init__(self, skill: Skill, chance: Random) -> None:
        self._skill, self._chance = skill, chance
        self._held = self._meant = 0
        self._changes: dict[int, int] = defaultdict(int)
        """The keys that change on each coming frame."""
        self._free_from = dict.fromkeys(KEYS, 0)

    def intend(self, controls: Iterable[int], first_frame: int, now: int) -> None:
        """Mean to hold these controls, one set to a frame."""
        for frame, meant in enumerate(controls, first_frame):
            if changed := meant ^ self._meant:
                self._meant = meant
                for key in KEYS:
                    if changed & key:
                        error = round(self._chance.gauss(0, self._skill.jitter))
                        moment = max(frame + error, self._free_from[key], now)
                        self._changes[moment] ^= key
                        self._free_from[key] = moment + self._skill.shortest_tap

    def held(self, now: int) -> int:
        """The controls of a frame. It must be asked for each frame in turn."""
        self._held ^= self._changes.pop(now, 0)
        return self._held
