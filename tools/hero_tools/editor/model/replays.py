"""Runs of a level, played out by the rules in a worker and kept as pictures to scrub through."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from hero_py import Game, Mode
from hero_py.content import Script, load_script
from hero_py.content.caves import as_caves
from hero_tools.caves.difficulty import Skill, judge_levels, model_script
from hero_tools.caves.hooks import IN_A_ROOM
from hero_tools.checker.solutions import place_of
from hero_tools.editor.model.jobs import Route, Unsaved
from hero_tools.errors import UsageError
from hero_tools.playback import Playback

MODEL_RUNS = 16
MOST_FRAMES = 15_000
"""Five minutes of the level."""


class Replay(NamedTuple):
    """What happened in one level."""

    title: str
    route: Route
    pictures: list[NDArray[np.float16]]
    """The strokes of each frame of the route."""
    deaths: Route
    verdict: str = ""


def of_solution(unsaved: Unsaved, level: Path, preset: str | None, text: str | None) -> Replay:
    """A level's stored solution, or the `text` of one that has just been found."""
    project, number = unsaved.choose(level)
    path = project.solution(number, preset)
    if not (text := text or unsaved.texts.get(path)):
        raise UsageError("This level has no solution under this preset yet: F7 looks for one")
    script = Script(load_script(path, text, project.rules).inputs, number)
    return _of_script("Solution", Playback(project, script, preset), level)


def of_recording(unsaved: Unsaved, level: Path, path: Path) -> Replay:
    """The part of a recording that is played in a level."""
    project = unsaved.load()
    return _of_script(path.name, Playback(project, load_script(path, rules=project.rules)), level)


def of_models(unsaved: Unsaved, level: Path, preset: str | None, skill: Skill) -> Replay:
    """The deaths of a model player's runs of a level, and the run that had the most of them."""
    chosen = unsaved.choose(level)
    [summary] = judge_levels([chosen], [skill], MODEL_RUNS, preset)
    runs = summary.levels[0].runs
    worst = max(range(len(runs)), key=lambda index: len(runs[index].deaths))
    script = model_script(chosen, skill, preset, index=worst)
    title = f"The {skill.name} model's worst of {len(runs)} runs"
    replay = _of_script(title, Playback(chosen.project, script), level)
    deaths = [death for run in runs for death in run.deaths]
    causes = Counter(death.cause for death in deaths).most_common()
    told = ", ".join(f"{count} by {cause}" for cause, count in causes) or "none"
    verdict = f"{sum(run.rescued for run in runs)} of {len(runs)} runs reached the miner"
    return replay._replace(
        deaths=[death.place for death in deaths], verdict=f"{verdict}. Deaths: {told}"
    )


def _of_script(title: str, playback: Playback, level: Path) -> Replay:
    game, paths = (
        Game(playback.content),
        [each.path for each in as_caves(playback.project, title).levels],
    )
    index = paths.index(level) if level in paths else None
    replay = _played(title, game, playback.controls(game), index)
    if not replay.route:
        raise UsageError(f"{title} never gets to this level")
    return replay


def _played(title: str, game: Game, controls: Iterable[int], level: int | None) -> Replay:
    route, pictures, deaths = [], [], []
    for held in controls:
        alive = game.state.mode != Mode.DYING
        game.step(held)
        if game.state.level == level and game.state.mode in IN_A_ROOM:
            route.append(place_of(game))
            pictures.append(np.array(game.strokes(), np.float16))
            if alive and game.state.mode == Mode.DYING:
                deaths.append(route[-1])
        if len(route) == MOST_FRAMES:
            return Replay(f"{title}, its first {MOST_FRAMES:,} frames", route, pictures, deaths)
    return Replay(title, route, pictures, deaths)
