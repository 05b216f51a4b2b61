"""Many runs as figures: the means for each level, and the chance of getting through them all.

That chance comes from games put together out of the runs. Each game draws one run for each level in
turn, loses that run's lives and earns its points, until it has no life left.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from random import Random
from statistics import fmean

from hero_py.rules.tuning import Tuning
from hero_py.rules.world import SECOND
from hero_py.ruleset import cave_rules
from hero_tools.caves.choosing import Chosen
from hero_tools.caves.difficulty.runs import LevelRun

GAMES = 4000


@dataclass(frozen=True)
class LevelSummary:
    """The runs of one level. There is at least one."""

    level: Chosen
    runs: Sequence[LevelRun]
    survival: float
    """The share of games that get through this level and all those before it."""

    @property
    def rescues(self) -> int:
        """How many of the runs reach the miner."""
        return sum(run.rescued for run in self.runs)

    @property
    def deaths(self) -> float:
        """The mean for a run."""
        return fmean(len(run.deaths) for run in self.runs)

    @property
    def seconds(self) -> float:
        """The mean for a run."""
        return fmean(run.frames for run in self.runs) / SECOND

    @property
    def fuel(self) -> float | None:
        """The mean that is left at a rescue, if there was any."""
        return fmean(run.fuel for run in self.runs if run.rescued) if self.rescues else None

    @property
    def causes(self) -> dict[str, int]:
        """The deaths of all the runs by their cause, the commonest first."""
        return dict(Counter(it.cause for run in self.runs for it in run.deaths).most_common())

    @property
    def rooms(self) -> dict[str, int]:
        """The deaths of all the runs by their room, the commonest first."""
        names = dict(enumerate(self.level.level.room_names))
        places = (it.place for run in self.runs for it in run.deaths)
        rooms = Counter(names.get(room, "a removed room") for room, _, _ in places)
        return dict(rooms.most_common())


@dataclass(frozen=True)
class Summary:
    """How one kind of player fares in some levels."""

    player: str
    """Who played, in words that say whether it is a model."""
    levels: Sequence[LevelSummary]
    hover_band: float | None = None

    @property
    def deaths(self) -> float:
        """In all of the levels, if lives never ran out."""
        return sum(level.deaths for level in self.levels)

    @property
    def finish_chance(self) -> float:
        """The share of games that get through all of the levels."""
        return self.levels[-1].survival


def summarise(
    levels: Sequence[Chosen], runs: Sequence[Sequence[LevelRun]], tuning: Tuning
) -> list[LevelSummary]:
    """The figures of some levels, given the runs of each. The tuning says what lives there are."""
    chance, most_lives = Random(0), cave_rules(tuning)["tuning.MOST_LIVES"]
    passes = Counter(
        index for _ in range(GAMES) for index in _levels_passed(runs, tuning, most_lives, chance)
    )
    return [
        LevelSummary(level, runs[index], passes[index] / GAMES)
        for index, level in enumerate(levels)
    ]


def _levels_passed(
    runs: Sequence[Sequence[LevelRun]], tuning: Tuning, most_lives: int, chance: Random
) -> Iterator[int]:
    """One game. Most of a level's points come with the rescue, so its lives are earned there."""
    lives, score = tuning.start_lives, 0
    for index, run in enumerate(map(chance.choice, runs)):
        lives -= len(run.deaths)
        if lives <= 0 or not run.rescued:
            return
        yield index
        if tuning.life_points:
            earned = (score % tuning.life_points + run.points) // tuning.life_points
            lives = min(lives + earned, most_lives)
        score += run.points
