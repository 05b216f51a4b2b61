"""One script from power-on to the ending: the default preset's solutions, joined up."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import groupby
from pathlib import Path

from hero_py import Control, Game, Mode
from hero_py.content import Problem, Run, Script, dump_script, load_script
from hero_py.content.caves import CaveProject
from hero_py.rules.world import SECOND
from hero_tools.checker.solutions import judge
from hero_tools.playback import Playback
from hero_tools.solver.moves import SHORTEST_HOLD

HEADING = "# From power-on to the ending. `hero solve --save` joins it from the solutions.\n"


def path_of(project: CaveProject) -> Path:
    """Where it is kept. No level's solution has this name, since theirs hold a preset's."""
    return project.folder / "solutions" / "whole-game.yaml"


def problems(project: CaveProject) -> list[Problem]:
    """What is wrong with the stored script, if there is one."""
    if not (path := path_of(project)).is_file():
        return []
    playback = Playback(project, load_script(path, rules=project.rules))
    game = Game(playback.content)
    for controls in playback.controls(game):
        game.step(controls)
    if game.state.mode == Mode.ENDING:
        return []
    return [Problem(path, 1, "it no longer reaches the ending; `hero solve --save` joins it again")]


def text_of(project: CaveProject) -> str | None:
    """The script, or None while any level lacks a solution that works."""
    numbers, preset = range(1, len(project.levels) + 1), project.default_preset
    if not all(judge(project, number, preset).works for number in numbers):
        return None
    game = Game(project.content())
    played = []
    for controls in _controls(project, game):
        game.step(controls)
        played.append(controls)
    runs = tuple(Run(len(list(frames)), controls) for controls, frames in groupby(played))
    return HEADING + dump_script(Script(runs, preset=preset), project.rules)


def _controls(project: CaveProject, game: Game) -> Iterator[int]:
    """Each frame's controls, chosen once the game has played the last."""
    state = game.state
    yield from [0] * SECOND + [Control.LASER] * SHORTEST_HOLD
    for number in range(1, len(project.levels) + 1):
        while state.mode == Mode.CARD:
            yield 0
        for controls in Playback(
            project, load_script(project.solution(number), rules=project.rules)
        ).controls():
            yield controls
            if state.mode == Mode.RESCUED and state.timer >= SHORTEST_HOLD:
                break
        while state.mode == Mode.RESCUED:
            yield 0
    yield from [0] * SECOND
