"""Where a model player expects its keys to take it.

A model thinks in moves of a few frames, and weighs hundreds of them a second, which the rules are
too slow to play out. So it learns from the rules, in an empty sky, how far each move lifts or drops
it, and then slides its box that far through the room. Like a person's, this idea of the game is a
little wrong at corners and on slopes. The model finds that out from the next picture.
"""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any, NamedTuple

from hero_py import Control
from hero_py.kit import ONE
from hero_py.rules.atlas import EDGE_X, EDGE_Y, NO_EXIT, Content, Way
from hero_py.ruleset import cave_rules
from hero_tools.caves import space
from hero_tools.caves.figures import Trial

UP, LEFT, RIGHT = Control.UP.value, Control.LEFT.value, Control.RIGHT.value
SPEED_GRAIN = ONE // 8
"""Vertical speeds that are closer than this feel alike."""

Rotor = tuple[int, int, int]
"""The player's `vy`, `spin` and `hover`."""


class Pose(NamedTuple):
    """The player, as far as a model keeps track of him."""

    room: int
    x: int
    y: int
    rotor: Rotor
    on_ground: bool
    facing_left: bool


def _rotor_of(player: Any) -> Rotor:
    return round(player.vy / SPEED_GRAIN) * SPEED_GRAIN, player.spin, player.hover


def pose_of(state: Any) -> Pose:
    """The player's pose in a state of the game."""
    player = state.player
    x, y = player.x >> 8, player.y >> 8
    return Pose(state.room, x, y, _rotor_of(player), player.on_ground, player.facing_left)


class Move:
    """The stick's position on each of a few frames: one way sideways, and up on the first few."""

    def __init__(self, trial: Trial, side: int, lifting: int, frames: int) -> None:
        self.side, self.lifting, self.frames = side, lifting, frames
        self.controls = [side | (UP if frame < lifting else 0) for frame in range(frames)]
        way = {LEFT: -1, RIGHT: 1}.get(side, 0)
        self.walk = way * round(frames * trial.tuning.walk_speed / ONE)
        self.flight = way * round(frames * trial.tuning.air_speed / ONE)


class Clearance(NamedTuple):
    """Where the player's centre may be in a room, as bits: along each row, and up each column."""

    rows: Sequence[int]
    columns: Sequence[int]


def _slide(line: int, start: int, distance: int) -> int:
    """How much of a signed distance from bit `start` lies along set bits."""
    if distance > 0:
        ahead = line >> (start + 1)
        return min(distance, (~ahead & (ahead + 1)).bit_length() - 1)
    return max(distance, (~line & ((1 << start) - 1)).bit_length() - start)


class Motion:
    """The player's flight and walk in one level. All of the level's runs may share it."""

    def __init__(self, content: Content, number: int) -> None:
        self.rooms = content.levels[number - 1].rooms
        self.size = space.player_size(content.sprites)
        self._step = cave_rules(content)["player.STEP"]
        self.tuning = content.presets[content.first_preset].tuning
        self._trial = Trial(content, self.tuning)
        self._lifts: dict[tuple[Rotor, int, int], tuple[int, Rotor]] = {}
        self._clearances: dict[tuple[int, int], Clearance] = {}
        self._moves: dict[tuple[int, int, int], Move] = {}

    def move(self, side: int, lifting: int, frames: int) -> Move:
        """The move that holds a side for `frames`, and up for the first `lifting` of them."""
        key = side, max(lifting, 0), frames
        if key not in self._moves:
            self._moves[key] = Move(self._trial, *key)
        return self._moves[key]

    def clearance(self, room: int, broken: int) -> Clearance:
        """A room, less those of its walls that are not among the bits of `broken`."""
        if (room, broken) not in self._clearances:
            walls = enumerate(self.rooms[room].walls)
            standing = [space.wall_box(wall) for bit, wall in walls if not (broken >> bit) & 1]
            rows = space.without(space.free(self.rooms[room], self.size), standing, self.size)
            digits = [f"{row:0{space.WIDTH}b}"[::-1] for row in reversed(rows)]
            columns = [int("".join(column), 2) for column in zip(*digits, strict=True)]
            self._clearances[room, broken] = Clearance(rows, columns)
        return self._clearances[room, broken]

    def in_line(self, pose: Pose, distance: int, broken: Sequence[int]) -> bool:
        """Whether nothing solid lies within a signed distance to one side of a pose."""
        rows, _ = self.clearance(pose.room, broken[pose.room])
        return _slide(rows[pose.y + EDGE_Y], pose.x + EDGE_X, distance) == distance

    def after(self, pose: Pose, move: Move, broken: Sequence[int]) -> Pose:
        """The pose at the end of a move. `broken` has the bits of each room's broken walls."""
        room, x, y, rotor, on_ground, facing_left = pose
        rows, columns = self.clearance(room, broken[room])
        column, row = x + EDGE_X, y + EDGE_Y
        key = rotor, move.lifting, move.frames
        rise, rotor = self._lifts.get(key) or self._learn(*key)

        across = move.walk if on_ground and rise <= 1 else move.flight
        if across:
            facing_left = across < 0
            gone = _slide(rows[row], column, across)
            column, across = column + gone, across - gone
            if across and on_ground and rise <= 1:
                column, row, across = self._walk_up(rows, column, row, across)
        risen = _slide(columns[column], row, rise) if rise else 0
        row += risen
        if across and risen:  # what stopped him at the old height may not be there at the new
            gone = _slide(rows[row], column, across // 2)
            column += gone

        exits = self.rooms[room].exits
        if across and column == (0 if facing_left else space.WIDTH - 1):
            beyond = exits[Way.LEFT if facing_left else Way.RIGHT]
            if beyond != NO_EXIT:
                room, column = beyond, space.WIDTH - 1 - column
        elif risen != rise:
            beyond = exits[Way.DOWN if rise < 0 else Way.UP]
            if row == (0 if rise < 0 else space.HEIGHT - 1) and beyond != NO_EXIT:
                return Pose(beyond, column - EDGE_X, EDGE_Y - row, rotor, False, facing_left)
            rotor = 0, rotor[1], rotor[2]
        on_ground = rotor[0] <= 0 and row > 0 and not (columns[column] >> (row - 1)) & 1
        return Pose(room, column - EDGE_X, row - EDGE_Y, rotor, on_ground, facing_left)

    def _walk_up(self, rows: Sequence[int], column: int, row: int, across: int) -> tuple[int, ...]:
        """Go on over low steps. Gives the new column and row, and the distance that is left."""
        for higher in range(row + 1, min(row + self._step + 1, space.HEIGHT)):
            if (rows[higher] >> column) & 1 and (gone := _slide(rows[higher], column, across)):
                if gone == across:
                    return column + gone, higher, 0
                return self._walk_up(rows, column + gone, higher, across - gone)
        return column, row, across

    def _learn(self, rotor: Rotor, lifting: int, frames: int) -> tuple[int, Rotor]:
        """Try a move in the empty sky."""
        trial, player = self._trial, self._trial.player
        player.vy, player.spin, player.hover = rotor
        player.y, player.fuel = 0, trial.tank
        for frame in range(frames):
            trial.game.step(UP if frame < lifting else 0)
        lift = self._lifts[rotor, lifting, frames] = round(player.y / ONE), _rotor_of(player)
        return lift
