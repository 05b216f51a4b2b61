"""What a playtester can lay over the picture: boxes, collision segments and state."""

from __future__ import annotations

from collections.abc import Iterator

from hero_py import Mode
from hero_py.content.scripts import spell_controls
from hero_py.kit.widths import ONE
from hero_py.picture import Stroke
from hero_py.rules.atlas import EDGE_X, EDGE_Y, NO_EXIT, Content, Room, Way
from hero_py.rules.state import State
from hero_py.rules.weapons import BEAM_HALF_HEIGHT
from hero_py.ruleset import cave_rules
from hero_tools.caves import space

FULL = 127


def boxes(content: Content, state: State) -> Iterator[Stroke]:
    """The boxes that the rules test: the player, things, the laser, and a blast's two squares."""
    player, size = state.player, content.sprites.standing
    x, y = player.x >> 8, player.y >> 8
    yield from _box(x, y, size.half_width, size.half_height)
    for body in state.bodies[: len(_room(content, state).things)]:
        if body.bit:
            yield from _box(body.x, body.y, body.half_width, body.half_height)
    if state.laser.frames_left:
        half = state.laser.length / 2
        yield from _box(x - half if player.facing_left else x + half, y, half, BEAM_HALF_HEIGHT)
    if state.stick.fuse:
        tuning = content.presets[state.preset].tuning
        for radius in (tuning.blast_radius, tuning.blast_harm_radius):
            yield from _box(state.stick.x, state.stick.y, radius, radius)


def segments(content: Content, state: State) -> Iterator[Stroke]:
    """All that is solid: the cave's segments, standing walls, and edges with no exit."""
    room = _room(content, state)
    for left, right, bottom, top in space.segments(room.outline, room.mirrored):
        yield left, bottom, right, top, FULL
    for index, wall in enumerate(room.walls):
        if not state.broken[state.room] >> index & 1:
            yield from _sides(*space.wall_box(wall))
    for way, edge in zip(Way, _sides(-EDGE_X, EDGE_X, -EDGE_Y, EDGE_Y), strict=True):
        if room.exits[way] == NO_EXIT:
            yield (*edge[:4], FULL // 4)


def readings(state: State) -> list[tuple[str, str]]:
    """The fields that a playtester asks about, with their fractions."""
    player = state.player
    return [
        ("mode", Mode(state.mode).name.lower()),
        ("x, y", f"{player.x / ONE:.2f}, {player.y / ONE:.2f}"),
        ("vy", f"{player.vy / ONE:+.2f}"),
        ("on ground", "yes" if player.on_ground else "no"),
        ("fuel", f"{player.fuel / ONE:.2f}"),
        ("fuse", str(state.stick.fuse)),
        ("wall heat", str(state.laser.heat)),
        ("controls", spell_controls(state.controls, cave_rules(state))),
    ]


def _room(content: Content, state: State) -> Room:
    return content.levels[state.level].rooms[state.room]


def _box(x: float, y: float, half_width: float, half_height: float) -> list[Stroke]:
    return _sides(x - half_width, x + half_width, y - half_height, y + half_height)


def _sides(left: float, right: float, bottom: float, top: float) -> list[Stroke]:
    """A box's sides, in the order of `Way`."""
    uprights = [(x, bottom, x, top, FULL) for x in (left, right)]
    return [*uprights, *((left, y, right, y, FULL) for y in (bottom, top))]
