"""Random scripts with a purpose: they start where things happen, and do what players do."""

from __future__ import annotations

from collections.abc import Iterator
from functools import cache
from random import Random
from typing import get_args, get_type_hints

from hero_py import Control
from hero_py.content import Project, Run, Script, space
from hero_py.rules.atlas import EDGE_X, EDGE_Y, Level
from hero_py.rules.hazards import Miner
from hero_py.rules.state import DIGITS
from hero_py.rules.tuning import Tuning
from hero_py.rules.widths import ONE, Fractional
from hero_py.rules.world import ATTRACT_FRAMES, ENDING_FRAMES, SECOND

NEAR = 40
SIDES = (Control.LEFT, Control.RIGHT)
_HINTS = get_type_hints(Tuning, include_extras=True)


def random_settings(rng: Random) -> dict[str, str]:
    """An allowed change of tuning: none, a few values or all, and often at a range's very end."""
    settings = {}
    share = rng.choice((0, 0.1, 0.3, 1))
    for name, hint in _HINTS.items():
        _, allowed, *marks = get_args(hint)
        if rng.random() < share:
            value = rng.choice((allowed[0], allowed[-1], *rng.choices(allowed, k=4)))
            settings[name] = str(value / ONE if Fractional in marks else value)
    return settings


def random_script(project: Project, rng: Random, frames: int) -> Script:
    """A script of at most so many frames, in any room of any level, or from power-on."""
    if rng.random() < 0.04:
        return Script(first_frames(_browsing(rng), frames))
    number = rng.choice((len(project.levels), *rng.choices(range(1, len(project.levels) + 1), k=9)))
    source = project.level(number)
    box = project.art.sprites.standing
    room, x, y = _somewhere(source.level, (box.half_width, box.half_height), rng)
    state = {"player.x": x * ONE, "player.y": y * ONE}
    if rng.random() < 0.3:
        nines = rng.choice((0, 0.9))
        for name in "score", "high_score":
            digits = (9 if rng.random() < nines else rng.randrange(10) for _ in range(DIGITS))
            state |= {f"{name}[{place}]": digit for place, digit in enumerate(digits)}
    if rng.random() < 0.2:
        state |= {"player.lives": 1, "player.fuel": rng.randrange(60 * ONE)}
    length = min(frames, rng.choice((150, 150, 300, 600, ENDING_FRAMES + 600)))
    inputs = first_frames(_playing(rng), length)
    return Script(inputs, number, room=source.room_names[room], state=state)


def first_frames(runs: Iterator[Run], frames: int) -> tuple[Run, ...]:
    """As much of some inputs as lasts so many frames."""
    kept = []
    while frames and (run := next(runs, None)):
        kept.append(run._replace(frames=min(run.frames, frames)))
        frames -= kept[-1].frames
    return tuple(kept)


def _playing(rng: Random) -> Iterator[Run]:
    while True:
        side, other = rng.sample(SIDES, 2)
        laser = rng.choice((0, 0, Control.LASER))
        match rng.choices(range(8), weights=(8, 8, 4, 3, 1, 1, 1, 2))[0]:
            case 0:  # walk
                yield Run(rng.randint(1, 50), side | laser)
            case 1:  # fly
                heading = rng.choice((0, side, side)) | laser
                for _ in range(rng.randint(1, 5)):
                    yield Run(rng.randint(1, 14), heading | Control.UP)
                    yield Run(rng.randint(1, 8), heading)
            case 2:  # wait
                yield Run(rng.randint(1, 40), 0)
            case 3:  # blast what is in the way
                yield Run(rng.randint(1, 20), side)
                yield Run(1, rng.choice((Control.DOWN, Control.DYNAMITE)))
                yield Run(rng.randint(1, 16), other)
                yield Run(60, 0)
            case 4:  # cut it
                yield Run(rng.randint(1, 10), side)
                yield Run(110, Control.LASER)
            case 5:
                for controls in Control.PAUSE, side, Control.PAUSE:
                    yield Run(rng.randint(1, 4), controls)
            case 6:
                yield Run(rng.randint(SECOND - 5, SECOND + 20), Control.QUIT)
            case _:  # mash
                for _ in range(rng.randint(1, 10)):
                    yield Run(rng.randint(1, 3), rng.randrange(256) & ~Control.PAUSE)


def _browsing(rng: Random) -> Iterator[Run]:
    for _ in range(rng.randrange(8)):
        yield Run(rng.randint(1, 3), rng.choice((*SIDES, Control.UP, Control.DOWN)))
        yield Run(2, 0)
    if rng.random() < 0.5:
        yield Run(ATTRACT_FRAMES + rng.choice((50, 900)), 0)
        yield Run(2, Control.UP)
    yield Run(1, Control.LASER)
    yield from first_frames(_playing(rng), 400)


def _somewhere(level: Level, size: space.Size, rng: Random) -> tuple[int, int, int]:
    """A room, and a place in it that he could reach: if it can be, beside a thing or a wall."""
    miners = [n for n, room in enumerate(level.rooms) if Miner in map(type, room.things)]
    index = rng.choice(miners if miners and rng.random() < 0.1 else range(len(level.rooms)))
    room, rows = level.rooms[index], _standing_room(level, size)[index]
    sights = [(thing.x, thing.y) for thing in room.things]
    sights += [(wall.left, wall.bottom) for wall in room.walls]
    x, y = rng.choice([*sights, (0, 0)])
    for attempt in range(400):
        reach = NEAR + attempt
        at_x = rng.randint(max(x - reach, -EDGE_X), min(x + reach, EDGE_X))
        at_y = rng.randint(max(y - reach, -EDGE_Y), min(y + reach, EDGE_Y))
        if rows[at_y + EDGE_Y] >> at_x + EDGE_X & 1:
            return index, at_x, at_y
    return level.start_room, level.start_x, level.start_y


@cache
def _standing_room(level: Level, size: space.Size) -> list[space.Rows]:
    """For each room, the places that he can reach and that no wall takes."""
    return [
        space.without(rows, ((w.left, w.right, w.bottom, w.top) for w in room.walls), size)
        for room, rows in zip(level.rooms, space.open_space(level, size).rooms, strict=True)
    ]
