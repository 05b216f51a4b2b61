"""How a room's figures and a run through it are painted, on its canvas and on the map."""

from __future__ import annotations

import math
from itertools import pairwise

from hero_py.content.caves import CaveProject
from hero_tools.editor import theme
from hero_tools.editor.drawing.painter import Painter
from hero_tools.editor.model.appearance import appearance
from hero_tools.editor.model.figures import LINES, Figure, box_of
from hero_tools.editor.model.jobs import Route

LEAP = 20
"""A step this long is a return to the room's entrance after a death, and is not drawn."""
CROSS = 5
"""Half the width of the mark of a death, in pixels."""


def paint_figure(painter: Painter, figure: Figure, stage: CaveProject, width: float = 1.5) -> None:
    colour = theme.colour_of(figure)
    painter.ink(colour, width * 4 / 3 if figure.layer == "cave" else width)
    if figure.layer in LINES:
        painter.polyline(figure.points)
    elif figure.layer == "walls":
        painter.shade(box_of(figure.points), theme.tint(colour, 0.22))
        painter.polyline([*figure.points, *figure.points[::2]])
        painter.polyline(figure.points[1::2] if figure.magma else ())
    else:
        painter.strokes(appearance(figure, stage).strokes, figure.points[0])


def paint_run(painter: Painter, room: int, route: Route, deaths: Route) -> None:
    """The part of a route that lies in one room, and a cross for each death there."""
    painter.ink(theme.ACCENT, 1.2)
    steps = (pair for pair in pairwise(route) if pair[0][0] == pair[1][0] == room)
    painter.segments((a[1:], b[1:]) for a, b in steps if a != b and math.dist(a, b) < LEAP)
    painter.dots([end[1:] for end in route[-1:] if end[0] == room], theme.ACCENT, 7)
    painter.ink(theme.tint(theme.BAD, 0.85), 2)
    arm = CROSS / painter.zoom
    for death in (death for death in deaths if death[0] == room):
        painter.segments([((-arm, -arm), (arm, arm)), ((-arm, arm), (arm, -arm))], death[1:])
