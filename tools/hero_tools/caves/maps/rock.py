"""Which of a room is open cave: what lies about the places he can reach, up to the drawn lines."""

from __future__ import annotations

import re
from collections.abc import Iterable, Sequence
from itertools import groupby, pairwise

from hero_py.rules.atlas import EDGE_X, EDGE_Y
from hero_tools.caves import space
from hero_tools.caves.space import HEIGHT, WIDTH, Box, Rows

NOOK = 28
"""How far from his centre a crack too narrow for him still counts as open."""


def _unlined(cave: Iterable[Sequence[tuple[int, int]]]) -> Rows:
    rows = [(1 << WIDTH) - 1] * HEIGHT
    for polyline in cave:
        for (x0, y0), (x1, y1) in pairwise(polyline):
            steps = max(abs(x1 - x0), abs(y1 - y0), 1)
            for step in range(steps + 1):
                x, y = round(x0 + (x1 - x0) * step / steps), round(y0 + (y1 - y0) * step / steps)
                rows[y + EDGE_Y] &= ~(1 << x + EDGE_X)
    return rows


def hollow(cave: Iterable[Sequence[tuple[int, int]]], reach: Rows) -> list[Box]:
    """The open cave as boxes, given its polylines as they lie and where his centre can go."""
    unlined, rows = _unlined(cave), reach
    for _ in range(NOOK):
        rows = [
            (below | row << 1 | row | row >> 1 | above) & allowed
            for below, row, above, allowed in zip(
                [0, *rows], rows, [*rows[1:], 0], unlined, strict=False
            )
        ]
    whole = space.flood(unlined, reach)
    edges = 1 | 1 << WIDTH - 1
    leaks = any((a ^ b) & edges for a, b in zip(whole, rows, strict=True))
    if not leaks and (whole[0], whole[-1]) == (rows[0], rows[-1]):
        rows = whole

    boxes = []
    bottom = -EDGE_Y
    for row, alike in groupby(rows):
        top = bottom + len(list(alike))
        for run in re.finditer("1+", f"{row:b}"[::-1]):
            left, right = max(run.start() - 1 - EDGE_X, -EDGE_X), min(run.end() - EDGE_X, EDGE_X)
            boxes.append((left, right, max(bottom - 1, -EDGE_Y), min(top, EDGE_Y)))
        bottom = top
    return boxes
