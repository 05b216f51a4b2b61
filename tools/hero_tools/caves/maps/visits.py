"""Where players went and died, from a folder of recordings."""

from __future__ import annotations

from collections import defaultdict
from dataclasses import dataclass, field
from pathlib import Path

from hero_py import Game, Mode
from hero_py.content import load_script
from hero_py.content.caves import CaveProject, as_caves
from hero_tools.checker.solutions import Place, place_of
from hero_tools.playback import Playback
from hero_tools.selection import scripts_in


@dataclass
class Visits:
    """What happened in one level."""

    routes: list[list[Place]] = field(default_factory=list)
    """One for each recording that reached it."""
    deaths: list[Place] = field(default_factory=list)
    rescues: int = 0


def read_visits(project: CaveProject, folder: Path) -> dict[Path, Visits]:
    """Replay every script in a folder. Gives what happened, by the path of each level's file."""
    visits: dict[Path, Visits] = defaultdict(Visits)
    for path in scripts_in(folder):
        playback = Playback(project, load_script(path, rules=project.rules))
        game = Game(playback.content)
        state = game.state
        routes: dict[Path, list[Place]] = defaultdict(list)
        for controls in playback.controls(game):
            playing = state.mode == Mode.PLAYING and not state.demo.running
            game.step(controls)
            if playing:
                level, place = (
                    as_caves(playback.project, "a map").levels[state.level].path,
                    place_of(game),
                )
                if routes[level][-1:] != [place]:
                    routes[level].append(place)
                if state.mode == Mode.DYING:
                    visits[level].deaths.append(place)
                visits[level].rescues += state.mode == Mode.RESCUED
        for level, route in routes.items():
            visits[level].routes.append(route)
    return visits
