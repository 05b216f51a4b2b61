"""Where a level's rooms lie on a grid. The maps, the editor and the 3D view all use this.

A level gives only exits, so the rooms are laid out by walking those, breadth first, from one room.
Exits need not fit a plane. Where two rooms claim one cell, the nearer has it.
"""

from __future__ import annotations

from collections.abc import Container, Sequence

from hero_py.rules.atlas import NO_EXIT, Way

STEPS = {Way.LEFT: (-1, 0), Way.RIGHT: (1, 0), Way.DOWN: (0, 1), Way.UP: (0, -1)}
Cell = tuple[int, int]
"""A column and a row. Rows count downward."""
Exits = Sequence[Sequence[int]]
"""For each room, the room that each way leads to."""


def unfold(exits: Exits, first: int, without: Container[int] = ()) -> dict[Cell, int]:
    """The room in each cell, about a first room at (0, 0).

    A room shows twice only where that puts it next to the first, whose exits are then all true.
    """
    layout = {(0, 0): first}
    pending = [(0, 0)]
    for column, row in pending:
        for way, (across, down) in STEPS.items():
            cell, to = (column + across, row + down), exits[layout[column, row]][way]
            new = to not in layout.values() or (column, row) == (0, 0)
            if to != NO_EXIT and to not in without and new and cell not in layout:
                layout[cell] = to
                pending.append(cell)
    return layout


def grid(exits: Exits, start: int) -> list[Cell]:
    """One cell for every room, from the top left. Those that found none go to the right."""
    cells: dict[int, Cell] = {}
    for first in start, *range(len(exits)):
        if first not in cells:
            group = {room: cell for cell, room in reversed(unfold(exits, first, cells).items())}
            shift = max(cells.values(), default=(0, 0))[0] + 1 - min(group.values())[0]
            cells |= {room: (column + shift, row) for room, (column, row) in group.items()}
    left, top = map(min, zip(*cells.values(), strict=True))
    return [(column - left, row - top) for _, (column, row) in sorted(cells.items())]
