"""What shows when the eye faces bare rock or the open front, where a scene has no lines.

A compass along the top shows that the view is turning, and a small plan shows where the eye is.
Both fade in as the picture empties, so a full picture costs the beam nothing more.
"""

from __future__ import annotations

import math

import numpy as np

from hero_tools.solid.renderer import Strokes
from hero_tools.solid.tour import Tour

SPARSE = 8
"""A picture of fewer lines than this gets the bearings."""
TICK = math.radians(15)
REACH, PLAN_SCALE, PLAN_CENTRE = 127, 0.35, -80j


def with_bearings(strokes: Strokes, tour: Tour) -> Strokes:
    """A picture, with the compass and the plan if it needs them."""
    if len(strokes) >= SPARSE:
        return strokes
    heading = tour.camera.heading
    angles = (heading % TICK + TICK * count for count in range(-3, 3))
    lines = [(x + 112j, x + 120j) for x in (REACH * math.tan(angle) for angle in angles)]
    lines += [(PLAN_CENTRE + a * PLAN_SCALE, PLAN_CENTRE + b * PLAN_SCALE) for a, b in tour.plan()]
    intensity = 100 * (1 - len(strokes) / SPARSE) + 15
    return np.vstack([strokes, [(a.real, a.imag, b.real, b.imag, intensity) for a, b in lines]])
