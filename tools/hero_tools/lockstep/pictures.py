"""The lines that the beam really drew, against the strokes that the rules asked for."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from math import dist, hypot
from typing import NamedTuple

Line = Sequence[float]
"""x0, y0, x1, y1 in units, and an intensity."""

TOLERANCE = 1.0


class Mismatch(NamedTuple):
    """The first stroke, counted from 0, that the beam did not draw as it was asked."""

    stroke: int
    asked: Line | None
    drawn: Line | None


def first_mismatch(
    asked: Sequence[Line], drawn: Sequence[Line], tolerance: float = TOLERANCE
) -> Mismatch | None:
    """The beam must draw each stroke in its turn, whole or in pieces, and nothing else.

    Each vertex may be `tolerance` units out. Intensities must be equal.
    """
    surely_alike = min(tolerance, 1)
    lines = iter(drawn)
    index = -1
    for index, (stroke, line) in enumerate(zip(asked, lines, strict=False)):
        if dist(line, stroke) >= surely_alike and not _traces(stroke, line, lines, tolerance):
            return Mismatch(index, stroke, line)
    if index + 1 < len(asked):
        return Mismatch(index + 1, asked[index + 1], None)
    extra = next(lines, None)
    return None if extra is None else Mismatch(len(asked), None, extra)


def _traces(stroke: Line, line: Line | None, rest: Iterator[Line], tolerance: float) -> bool:
    """Whether a line, and as many of the rest as it takes, run from end to end of a stroke."""
    x, y, end_x, end_y, intensity = stroke
    while line and line[4] == intensity and hypot(line[0] - x, line[1] - y) <= tolerance:
        x, y = line[2], line[3]
        if hypot(x - end_x, y - end_y) <= tolerance:
            return True
        line = next(rest, None) if _distance(x, y, stroke) <= tolerance else None
    return False


def _distance(x: float, y: float, stroke: Line) -> float:
    """From a point to the nearest point of a stroke."""
    x0, y0, x1, y1, _ = stroke
    dx, dy = x1 - x0, y1 - y0
    along = min(max(((x - x0) * dx + (y - y0) * dy) / (dx * dx + dy * dy or 1), 0), 1)
    return hypot(x - x0 - along * dx, y - y0 - along * dy)
