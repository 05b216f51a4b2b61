"""Finds hazards that kill the player as soon as he enters a room.

It plays the real rules. The player is sent through each door at full speed, at points all along
it, and then each way of holding the controls is tried. If all of them end in death, it is a fault.
"""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence

from hero_py import Control, Game, Mode
from hero_py.content.caves import LevelFile, kind_of
from hero_py.kit.widths import ONE
from hero_py.rules.atlas import Content, Way
from hero_tools.caves.doors import Door
from hero_tools.checker.exits import Fault

GRACE_FRAMES = 10
"""For how many frames the player must be able to live."""
SPACING = 8
"""Between the places tried. The player is wider, so nothing fits between two of them."""
ONWARD = {Way.LEFT: Control.LEFT, Way.RIGHT: Control.RIGHT, Way.DOWN: 0, Way.UP: Control.UP}
ESCAPES = [
    side | thrust | laser
    for laser in (0, Control.LASER)
    for thrust in (0, Control.UP)
    for side in (0, Control.LEFT, Control.RIGHT)
]


def faults(
    level: LevelFile, number: int, contents: Mapping[str, Content], doors: Sequence[Door]
) -> list[Fault]:
    """One fault for each thing that kills the player on arrival, whichever controls are held."""
    found: dict[int, str] = {}
    for content in contents.values():
        game = Game(content)
        for arrival in _arrivals(game, level, number, doors):
            if _doomed(game):
                line, killer = _killer(game, level)
                found.setdefault(line, f"death on entering {arrival}: no way to escape {killer}")
    return list(found.items())


def _arrivals(game: Game, level: LevelFile, number: int, doors: Sequence[Door]) -> Iterator[str]:
    """Put the game on each first frame in a room, and say which that is."""
    names, player = level.room_names, game.state.player
    game.start(number)
    game.step(0)
    yield f"{names[game.state.room]!r} at the start"
    tuning = game.content.presets[game.state.preset].tuning
    speeds = {Way.DOWN: -tuning.terminal_velocity, Way.UP: tuning.fastest_climb}
    for door in doors:
        to = level.level.rooms[door.room].exits[door.way]
        for along in (*door.span[:-1:SPACING], door.span[-1]):
            game.start(number, (door.room, *door.place(along)))
            player.x += (ONE - 1) * (door.way == Way.RIGHT)
            player.y += (ONE - 1) * (door.way == Way.UP)
            player.vy = speeds.get(door.way, 0)
            player.spin = tuning.spin_up_frames * (door.way == Way.UP)
            game.step(ONWARD[door.way])
            if game.state.room == to:
                place = f"x = {player.entry_x}, y = {player.entry_y}"
                yield f"{names[to]!r} from {names[door.room]!r} at {place}"


def _doomed(game: Game) -> bool:
    """Whether all controls lead to death. If so, the game is left at one such death."""
    state = game.state
    arrived = game.snapshot()
    for controls in ESCAPES:
        game.restore(arrived)
        for _ in range(GRACE_FRAMES):
            if state.mode == Mode.PLAYING:
                game.step(controls)
        if state.mode != Mode.DYING:
            return False
    return True


def _killer(game: Game, level: LevelFile) -> tuple[int, str]:
    """The line and the name of what the player has died of."""
    state, size = game.state, game.content.sprites.standing
    x, y = state.player.x >> 8, state.player.y >> 8
    things = level.level.rooms[state.room].things
    for index, (thing, body) in enumerate(zip(things, state.bodies, strict=False)):
        level_with = abs(body.y - y) < body.half_height + size.half_height
        if body.bit and level_with and abs(body.x - x) < body.half_width + size.half_width:
            return level.thing_line(state.room, index), f"the {kind_of(type(thing)).name}"
    return level.room_line(state.room, "walls"), "the magma"
