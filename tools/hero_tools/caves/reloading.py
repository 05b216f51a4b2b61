"""Fitting a game of caves to its files, after they have changed."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TypeVar

from hero_py.content.caves import CaveProject, LevelFile
from hero_py.kit import Chip
from hero_py.kit.widths import ONE
from hero_py.layout import Values
from hero_py.rules.atlas import MOST_ROOMS, Content
from hero_py.rules.state import Mode, State
from hero_py.rules.world import World
from hero_py.ruleset import cave_rules
from hero_tools.caves import space

T = TypeVar("T")


def carry_over(values: Values, old: CaveProject, new: CaveProject, content: Content) -> Values:
    """A state of one project, as near as can be in another, whose `content` is given.

    The state already has the new rules' layout. Levels are matched by file, and rooms and presets
    by name. A room that has changed starts afresh, with the player hanging where he was, or at its
    way in if that place is now rock.
    """
    world = new.rules.power_on(content)
    state = world.state
    new.rules.layout.unflatten(state, values)
    was = old.levels[state.level]
    paths = [level.path for level in new.levels]
    state.level = _index(paths, was.path, min(state.level, len(paths) - 1))
    state.first_level = min(state.first_level, len(paths) - 1)
    preset = list(old.presets)[state.preset]
    state.preset = _index(list(new.presets), preset, content.first_preset)
    if new.sounds != old.sounds:
        state.sound = Chip()

    now = new.levels[state.level]
    room = was.room_names[state.room]
    state.room = _index(now.room_names, room, now.level.start_room)
    _remember(state, was, now)
    world.locate()
    gone = room not in now.room_names or now.path != was.path
    changed = gone or not _alike(world.room, was.level.rooms[was.room_index(room)])
    if changed or not _alike(_drawings(new), _drawings(old)):
        settle(world, gone)
    return new.rules.layout.flatten(state)


def _alike(one: object, other: object) -> bool:
    """Whether two pieces of content are equal, though they may be of two versions of the rules."""
    return one == other or repr(one) == repr(other)


def _drawings(project: CaveProject) -> object:
    return project.art.sprites, list(project.art.looks.values()), project.art.font


def _index(items: Sequence[T], item: T, otherwise: int) -> int:
    return items.index(item) if item in items else otherwise


def _remember(state: State, was: LevelFile, now: LevelFile) -> None:
    """Keep what is broken and gone in each room whose walls and things are as they were."""
    broken, gone = [0] * MOST_ROOMS, [0] * MOST_ROOMS
    for index, (name, room) in enumerate(zip(now.room_names, now.level.rooms, strict=True)):
        if now.path == was.path and name in was.room_names:
            before = was.room_index(name)
            broken[index] = state.broken[before] * _alike(was.level.rooms[before].walls, room.walls)
            gone[index] = state.gone[before] * _alike(was.level.rooms[before].things, room.things)
    state.broken, state.gone = broken, gone


def settle(world: World, lost: bool) -> None:
    """Restart the room, and move the player and his way in if they are no longer in the open."""
    state, room = world.state, world.room
    player, level = state.player, world.content.levels[state.level]
    size = space.player_size(world.content.sprites)
    reach = space.open_space(level, size)
    standing = [wall for bit, wall in enumerate(room.walls) if ~state.broken[state.room] >> bit & 1]
    walls = map(space.wall_box, standing)
    reach.rooms[state.room] = space.without(reach.rooms[state.room], walls, size)

    if lost or not reach.holds(state.room, player.entry_x, player.entry_y):
        player.entry_x, player.entry_y = space.entry(level, state.room, size)
    if lost or not reach.holds(state.room, player.x >> 8, player.y >> 8):
        player.x, player.y, player.vy = player.entry_x * ONE, player.entry_y * ONE, 0
    player.hanging = state.mode in (Mode.PLAYING, Mode.PAUSED)
    cave_rules(world)["rooms.restart"](world)
