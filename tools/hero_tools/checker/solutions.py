"""Stored solutions: whether each still reaches the miner, alive and with fuel to spare."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import NamedTuple

from hero_py import Game, Mode
from hero_py.content import Change, ContentError, Problem, Script, load_script
from hero_py.content.caves import CaveProject, LevelFile
from hero_py.kit.widths import ONE
from hero_py.rules.tuning import Tuning
from hero_tools.playback import Playback
from hero_tools.selection import YAML

Place = tuple[int, int, int]
"""A room's index, x and y."""


class Verdict(NamedTuple):
    """How a stored solution fares. One that is missing does not work, but has no problems."""

    works: bool = False
    problems: tuple[Problem, ...] = ()
    route: tuple[Place, ...] = ()
    """Where the player is after each frame, as far as the solution gets."""
    misnumbered: bool = False
    """Its inputs work, but the level has another place in `game.yaml` now."""
    unreadable: bool = False
    """The file is no valid script, so nothing is known of whether it would work."""

    def __str__(self) -> str:
        return "solved" if self.works else "broken" if self.problems else "unsolved"


def reserve(tuning: Tuning) -> int:
    """The fuel that a solution must leave, in 1/256: a fifth of the tank."""
    return -(-tuning.start_fuel // 5) * ONE


def script_level(project: CaveProject, level: LevelFile) -> int | Path:
    """How a solution names its level: by its number in `game.yaml`, if it has one."""
    return project.listed_number(level) or level.path


def unused_solutions(project: CaveProject) -> list[Path]:
    """The scripts in `solutions/` that are neither a listed level's nor the whole game's."""
    used = {f"{level.stem}.{preset}.yaml" for level in project.listed for preset in project.presets}
    used.add("whole-game.yaml")
    found = sorted((project.folder / "solutions").glob("[!.]*"))
    return [path for path in found if path.suffix.lower() in YAML and path.name not in used]


def place_of(game: Game) -> Place:
    """Where the player is now."""
    return game.state.room, game.state.player.x >> 8, game.state.player.y >> 8


def follow(game: Game, controls: Iterable[int]) -> tuple[Place, ...]:
    """Play until the controls end, or the player dies or rescues the miner. Gives the route."""
    route = []
    for held in controls:
        game.step(held)
        route.append(place_of(game))
        if game.state.mode not in (Mode.PLAYING, Mode.PAUSED):
            break
    return tuple(route)


def judge(
    project: CaveProject,
    number: int,
    preset: str,
    settings: Mapping[str, str] | None = None,
    texts: Mapping[Path, str] = {},
) -> Verdict:
    """Replay a level's stored solution from the level's start, under a preset."""
    level = project.level(number)
    path = project.solution(level, preset)
    if not (path in texts or path.exists() or path.is_symlink()):
        return Verdict()
    try:
        script = load_script(path, texts.get(path), project.rules)
    except ContentError as error:
        return Verdict(problems=error.problems, unreadable=True)
    playback = Playback(project, Script(script.inputs, number), preset, settings)
    game = Game(playback.content)
    route = follow(game, playback.controls(game))

    line, cause = script.lines.get("inputs"), _failure(game, level, len(route))
    named = script.level.resolve() if isinstance(script.level, Path) else script.level
    if (script.preset or project.default_preset) != preset:
        line, cause = script.lines.get("preset", 1), "it names another preset"
    elif script.room or script.state or script.settings or Change in map(type, script.inputs):
        line, cause = 1, "it has a 'room', 'state' or 'set' of its own"
    elif named not in (script_level(project, level), level.path):
        line = script.lines.get("level", 1)
        if cause is None and isinstance(named, int) and project.listed_number(level):
            cause = "the solution names another level; `hero solve --save` renumbers it"
            return Verdict(False, (Problem(path, line, cause),), route, misnumbered=True)
        cause = "it names another level"
    if cause is None:
        return Verdict(True, (), route)
    cause = f"the solution no longer works: {cause}; `hero solve --save` looks for a new one"
    return Verdict(False, (Problem(path, line, cause),), route)


def _failure(game: Game, level: LevelFile, frame: int) -> str | None:
    state = game.state
    room, x, y = place_of(game)
    where = f"on frame {frame}, in {level.room_names[room]!r} at x = {x}, y = {y}"
    if state.mode != Mode.RESCUED:
        return f"the player dies {where}" if state.mode == Mode.DYING else f"it ends {where}"
    if state.player.fuel < reserve(game.content.presets[state.preset].tuning):
        return f"it leaves {state.player.fuel >> 8} of fuel, less than a fifth of the tank"
    return None
