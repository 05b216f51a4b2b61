"""What a flight through a level and a walk through a map have in common."""

from __future__ import annotations

import math
from collections.abc import Sequence
from itertools import pairwise
from typing import Protocol

from hero_py import Control
from hero_tools.solid.renderer import Camera
from hero_tools.solid.scene import Scene

TURN = math.radians(2.4)
"""In a frame."""
EASE = 0.2
"""The share of the way to the wanted speed that is gone in a frame."""
Key = tuple[str, str]
"""Its name, and what it does."""
BUTTONS = Control.LASER, Control.DYNAMITE, Control.PAUSE, Control.QUIT


class Tour(Protocol):
    """A scene, and a camera that a controller moves through it."""

    title: str
    where: str
    """The name of the room or map that the camera is in."""
    scene: Scene
    camera: Camera
    keys: Sequence[Key]

    def step(self, controls: int) -> None:
        """Move for one frame. `controls` is made of `Control` bits."""

    def plan(self) -> list[tuple[complex, complex]]:
        """The lines of a flat map of the eye and what is near it, within 128 units of 0."""


def arrow(at: complex, towards: complex) -> list[tuple[complex, complex]]:
    """The mark of the eye on a plan: a diamond, and a line the way that it looks."""
    corners = [at + 6 * 1j**quarter for quarter in range(5)]
    return [*pairwise(corners), (at, at + 28 * towards)]


class Lever:
    """Two opposed controls as a number from -1 to 1 that takes a few frames to follow them."""

    def __init__(self, less: int, more: int) -> None:
        self._less, self._more = less, more
        self._value = 0.0

    def pull(self, controls: int) -> float:
        """Its value, a frame later."""
        wanted = bool(controls & self._more) - bool(controls & self._less)
        gap = wanted - self._value
        self._value = self._value + gap * EASE if abs(gap) > EASE / 2 else wanted
        return self._value
