"""Finds what spoils a level or a project that the loader accepts, each with its file and line.

The loader refuses only what the game could not run, so that an unfinished level still opens. The
checker asks whether it can be played. Where it can, it finds out by running the real rules, and
otherwise from the geometry in `hero_tools.caves`.

exits       doors that do not meet, and rooms that the player cannot reach
placing     the start, the miner and the hazards, against the rock
arrival     death on entering a room
cost        the cycles that a room takes to draw
solutions   stored solutions, replayed
project     the whole game's script, the demo, solutions left behind, and the cartridge's size
"""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

from hero_py.content import Problem
from hero_py.content.caves import CaveProject, LevelFile
from hero_tools.caves import space
from hero_tools.caves.doors import with_ways_back
from hero_tools.checker import arrival, exits, placing
from hero_tools.checker.cost import DRAWING_LIMIT, room_cycles
from hero_tools.checker.solutions import Verdict, judge

__all__ = ["DRAWING_LIMIT", "Report", "check_level", "room_cycles"]


@dataclass(frozen=True)
class Report:
    """What the checker found in one level."""

    level: LevelFile
    problems: list[Problem]
    cycles: list[int]
    """For each room, what its busiest frame takes to draw."""
    solutions: dict[str, Verdict]
    """By preset."""

    @property
    def solved(self) -> bool:
        """Whether it has a stored solution that works, under each preset that was checked."""
        return all(verdict.works for verdict in self.solutions.values())


def check_level(
    project: CaveProject,
    number: int,
    preset: str | None = None,
    settings: Mapping[str, str] | None = None,
    texts: Mapping[Path, str] = {},
) -> Report:
    """Check a level, counted from 1, under one preset or else under all.

    `texts` stand in for the files of solutions, as an editor's unsaved edits do.
    """
    level = project.level(number)
    presets = [project.preset_name(preset)] if preset else list(project.presets)
    contents = {name: project.content(name, settings) for name in presets}
    size = space.player_size(project.art.sprites)

    faults = list(placing.start_faults(level, size))
    if not faults:
        mended = with_ways_back(level)
        reach = space.open_space(mended.level, size)
        doors, faults = exits.survey(mended, size)
        faults += exits.unreached(level, reach)
        faults += placing.thing_faults(level, contents[presets[0]], number, reach, size)
        faults += arrival.faults(level, number, contents, doors)
    faults += exits.one_way(level)
    cycles = [
        max(room_cycles(content, number, room) for content in contents.values())
        for room in range(len(level.rooms))
    ]
    for room, cost in enumerate(cycles):
        if cost > DRAWING_LIMIT:
            cause = f"room {level.room_names[room]!r} is too slow to draw at 50 Hz"
            cause += f": {cost:,} cycles at its busiest, and the most is {DRAWING_LIMIT:,}"
            faults.append((level.room_line(room), cause))

    verdicts = {name: judge(project, number, name, settings, texts) for name in presets}
    problems = [Problem(level.path, line, cause) for line, cause in sorted(faults)]
    problems += [problem for verdict in verdicts.values() for problem in verdict.problems]
    return Report(level, problems, cycles, verdicts)
