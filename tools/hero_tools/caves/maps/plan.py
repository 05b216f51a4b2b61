"""Where each room lies on a level's map, and each level on a sheet."""

from __future__ import annotations

import math
from collections import deque
from collections.abc import Sequence

from hero_py.rules.atlas import NO_EXIT, Level, Way
from hero_tools.caves.maps.marks import Sheet

STEPS = {Way.LEFT: (-1, 0), Way.RIGHT: (1, 0), Way.DOWN: (0, 1), Way.UP: (0, -1)}
Cell = tuple[int, int]


def grid(level: Level) -> list[Cell]:
    """Each room's column and row, from the top left, as its exits place it.

    Exits need not fit a plane: a room whose cell is taken, or to which none leads, goes to the
    right of all the others.
    """
    cells: dict[int, Cell] = {}

    def aside(row: int) -> Cell:
        return max((column for column, _ in cells.values()), default=0) + 1, row

    for first in level.start_room, *range(len(level.rooms)):
        pending = deque([(first, aside(0))])
        while pending:
            room, cell = pending.popleft()
            if room != NO_EXIT and room not in cells:
                column, row = cells[room] = aside(cell[1]) if cell in cells.values() else cell
                for way, (across, down) in STEPS.items():
                    pending.append((level.rooms[room].exits[way], (column + across, row + down)))
    left, top = map(min, zip(*cells.values(), strict=True))
    return [(column - left, row - top) for _, (column, row) in sorted(cells.items())]


def pack(sheets: Sequence[Sheet]) -> Sheet:
    """Several sheets as one, in reading order, in rows that make it somewhat wider than tall."""
    width = math.sqrt(2 * sum(sheet.width * sheet.height for sheet in sheets))
    whole = Sheet(0, 0)
    left = top = 0.0
    for sheet in sheets:
        if left and left + sheet.width > width:
            left, top = 0, whole.height
        whole.groups += [((left + x, top + y), marks) for (x, y), marks in sheet.groups]
        left += sheet.width
        whole.width, whole.height = max(whole.width, left), max(whole.height, top + sheet.height)
    return whole
