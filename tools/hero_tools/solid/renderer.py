"""A scene and a camera to the strokes that can be seen."""

from __future__ import annotations

import math
from array import array
from importlib.util import find_spec
from typing import TYPE_CHECKING, NamedTuple

import numpy as np
from numpy.typing import NDArray

from hero_tools.solid.scene import Scene

COMPILED = find_spec("hero_tools.solid._compiled") is not None

if COMPILED and not TYPE_CHECKING:
    from hero_tools.solid._compiled import Sight
else:
    from hero_tools.solid.sight import Sight

FAINTEST = 0.25
"""The share of its intensity that a line keeps at any distance."""

Strokes = NDArray[np.float64]
"""Rows of x0, y0, x1, y1 and intensity, within 127 units of the centre."""


class Camera(NamedTuple):
    """An eye. Angles are radians: `heading` from x towards y, and `pitch` up from level."""

    x: float
    y: float
    z: float
    heading: float = 0
    pitch: float = 0

    def axes(self) -> tuple[tuple[float, float, float], ...]:
        """The ways to its right, up and ahead."""
        cos, sin = math.cos(self.heading), math.sin(self.heading)
        level, rise = math.cos(self.pitch), math.sin(self.pitch)
        return (sin, -cos, 0), (-cos * rise, -sin * rise, level), (cos * level, sin * level, rise)


def render(scene: Scene, camera: Camera) -> Strokes:
    """The visible lines, in the order of their nearest points, and fainter with distance."""
    right, up, ahead = camera.axes()
    sight = Sight()
    sight.walk(scene.root, array("d", (*camera[:3], *right, *up, *ahead)))
    rows = np.asarray(sight.strokes(), np.float64).reshape(-1, 6)
    rows = rows[rows[:, 5].argsort(kind="stable")]
    rows[:, 4] *= FAINTEST + (1 - FAINTEST) / (1 + (rows[:, 5] / scene.haze) ** 2)
    return rows[:, :5]
