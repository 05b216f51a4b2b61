"""What can be wrong with a project as a whole, though each of its levels is sound."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field

from hero_py import Game, Mode
from hero_py.content import ContentError, Problem
from hero_py.content.caves import CaveProject
from hero_tools import cartridge
from hero_tools.checker.solutions import unused_solutions
from hero_tools.selection import YAML
from hero_tools.solver import whole_game
from hero_tools.wording import counted
from transpile.errors import SourceError

LONGEST_WAIT = 3_000
"""For how many frames the title screen is left alone before the demo is taken not to come."""


@dataclass
class ProjectReport:
    """The problems that were found, and in words what was and was not looked at."""

    problems: list[Problem] = field(default_factory=list)
    checked: list[str] = field(default_factory=list)
    skipped: list[str] = field(default_factory=list)


def check_project(
    project: CaveProject, preset: str | None = None, settings: Mapping[str, str] | None = None
) -> ProjectReport:
    """Check the solutions' folder, the whole game's script, the demo and the cartridge's size."""
    report = ProjectReport()
    _check_unused_solutions(project, report)
    if settings:
        report.skipped.append("the whole game, whose script is for the saved tuning")
    elif whole_game.path_of(project).is_file():
        report.checked.append("the whole game")
        try:
            report.problems += whole_game.problems(project)
        except ContentError as error:
            report.problems += error.problems
    else:
        report.skipped.append("the whole game, which has no script yet")
    if project.demo_level:
        for name in [project.preset_name(preset)] if preset else project.presets:
            _check_demo(project, name, settings, report)
    _check_build(project, preset, settings, report)
    return report


def _check_unused_solutions(project: CaveProject, report: ProjectReport) -> None:
    """A file named LEVEL.PRESET.yaml has been left behind if just one of those names is gone."""
    drafts = [path for path in project.folder.iterdir() if path.suffix.lower() in YAML]
    levels = {path.stem for path in (*project.listed, *drafts)}
    others = 0
    for path in unused_solutions(project):
        level, _, preset = path.stem.rpartition(".")
        if level and (level in levels) != (preset in project.presets):
            gone = f"preset is called {preset!r}"
            gone = gone if level in levels else f"level's file is called {level!r}"
            cause = f"no {gone} any more; rename or delete this solution"
            report.problems.append(Problem(path, None, cause))
        else:
            others += 1
    if others:
        report.skipped.append(f"{counted(others, 'script')} in solutions/ for no listed level")


def _check_demo(
    project: CaveProject, preset: str, settings: Mapping[str, str] | None, report: ProjectReport
) -> None:
    """Watch the attract mode from power-on, as a console that is left alone would play it."""
    game = Game(project.content(preset, settings))
    for _ in range(LONGEST_WAIT):
        game.step(0)
        if game.state.demo.running:
            break
    else:
        report.skipped.append(f"the demo under {preset}, which has no solution to follow")
        return
    report.checked.append(f"the demo under {preset}")
    while game.state.demo.running and game.state.mode != Mode.DYING:
        game.step(0)
    if game.state.mode == Mode.DYING:
        state, path = game.state, project.folder / "game.yaml"
        room = project.levels[state.level].room_names[state.room]
        cause = (
            f"the player dies in the demo under {preset}, in {room!r} of level {state.level + 1}"
        )
        report.problems.append(Problem(path, project.documents[path].line("demo"), cause))


def _check_build(
    project: CaveProject,
    preset: str | None,
    settings: Mapping[str, str] | None,
    report: ProjectReport,
) -> None:
    report.checked.append("the cartridge's build")
    try:
        with cartridge.incrementally(project.folder, project.rules):
            cartridge.build(project.content(preset, settings), title=project.title)
    except SourceError as error:
        cause = f"the cartridge cannot be built: {error}"
        report.problems.append(Problem(project.folder / "game.yaml", None, cause))
