"""Model players put to work: on levels, and on holding their height."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import groupby, islice, product
from random import Random
from statistics import mean, quantiles
from typing import NamedTuple

from hero_py import Game
from hero_py.content import Run, Script
from hero_py.content.caves import CaveProject
from hero_py.rules.atlas import Content
from hero_py.rules.world import SECOND
from hero_tools.caves.choosing import Chosen
from hero_tools.caves.difficulty.motion import Motion
from hero_tools.caves.difficulty.players import Hoverer, Rescuer
from hero_tools.caves.difficulty.route import Route
from hero_tools.caves.difficulty.runs import LevelRun, watch
from hero_tools.caves.difficulty.skills import PRACTISED, Skill
from hero_tools.caves.difficulty.summary import Summary, summarise
from hero_tools.caves.figures import Trial
from hero_tools.checker.solutions import script_level
from hero_tools.workers import run_jobs

LONGEST_RUN = 600 * SECOND
RUNS_IN_A_JOB = 16
HOVERS, SETTLING, HOVER_FRAMES = 20, 2 * SECOND, 10 * SECOND


def _with_all_lives(project: CaveProject, settings: Mapping[str, str] | None) -> dict[str, str]:
    """A run has the most lives that a player can bring to a level, and earns no more."""
    lives = project.rules["tuning.MOST_LIVES"]
    return {**(settings or {}), "start_lives": str(lives), "life_points": "0"}


class Course:
    """A level, ready for model players. What they learn of it is shared by all their runs."""

    def __init__(self, content: Content, number: int) -> None:
        self.content, self.number = content, number
        self._motion, self._route = Motion(content, number), Route(content, number)

    def play(self, skill: Skill, seed: int, index: int) -> tuple[LevelRun, list[int]]:
        """One run, and its controls. The level's name, not its number, goes into the seed."""
        game = Game(self.content)
        game.start(self.number)
        chance = Random(f"{self.content.levels[self.number - 1].name} {skill.name} {seed} {index}")
        player = Rescuer(game, self._motion, self._route, skill, chance)
        played: list[int] = []

        def controls() -> Iterator[int]:
            for held in islice(player.controls(), LONGEST_RUN):
                played.append(held)
                yield held

        return next(watch(game, controls())), played


class _Job(NamedTuple):
    content: Content
    number: int
    skills: Sequence[Skill]
    seed: int
    indexes: range


def _play(job: _Job) -> list[list[LevelRun]]:
    course = Course(job.content, job.number)
    return [[course.play(skill, job.seed, it)[0] for it in job.indexes] for skill in job.skills]


def judge_levels(
    levels: Sequence[Chosen],
    skills: Sequence[Skill] = (PRACTISED,),
    runs: int = 16,
    preset: str | None = None,
    settings: Mapping[str, str] | None = None,
    seed: int = 0,
    workers: int | None = None,
) -> list[Summary]:
    """For each skill, what comes of so many runs of each level. By default it uses all cores."""
    contents = [it.project.content(preset, _with_all_lives(it.project, settings)) for it in levels]
    shares = [range(runs)[first:][:RUNS_IN_A_JOB] for first in range(0, runs, RUNS_IN_A_JOB)]
    work = list(product(range(len(levels)), shares))
    jobs = [_Job(contents[at], levels[at].number, skills, seed, share) for at, share in work]
    played: list[list[list[LevelRun]]] = [[[] for _ in levels] for _ in skills]
    for result, (at, _) in zip(run_jobs(_play, jobs, "Model players", workers), work, strict=True):
        for by_level, share in zip(played, result, strict=True):
            by_level[at] += share

    content = levels[0].project.content(preset, settings)
    tuning = content.presets[content.first_preset].tuning
    return [
        Summary(
            f"{skill.name} model",
            summarise(levels, by_level, tuning),
            hover_band(content, skill, seed),
        )
        for skill, by_level in zip(skills, played, strict=True)
    ]


def model_script(
    level: Chosen,
    skill: Skill = PRACTISED,
    preset: str | None = None,
    settings: Mapping[str, str] | None = None,
    seed: int = 0,
    index: int = 0,
) -> Script:
    """One of the runs that `judge_levels` measures, as a script to watch."""
    project, settings = level.project, _with_all_lives(level.project, settings)
    _, played = Course(project.content(preset, settings), level.number).play(skill, seed, index)
    inputs = tuple(Run(len(list(frames)), held) for held, frames in groupby(played))
    return Script(inputs, script_level(project, level.level), project.preset_name(preset), settings)


def hover_band(content: Content, skill: Skill, seed: int = 0) -> float:
    """The height of the band in which a model stays for nine tenths of a hover of ten seconds.

    It is the mean of several hovers, in an empty sky and with a tank that never runs dry.
    """
    tuning = replace(content.presets[content.first_preset].tuning, fuel_drain=0, start_fuel=255)
    motion = Motion(Trial(content, tuning).game.content, 1)
    bands = []
    for index in range(HOVERS):
        trial = Trial(content, tuning)
        player = Hoverer(trial.game, motion, skill, Random(f"{skill.name} {seed} {index}"))
        heights = []
        for held in islice(player.controls(), SETTLING + HOVER_FRAMES):
            trial.step(held)
            heights.append(trial.y)
        low, *_, high = quantiles(heights[SETTLING:], n=20)
        bands.append(high - low)
    return mean(bands)
