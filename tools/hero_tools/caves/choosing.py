"""The levels that a command's arguments name."""

from __future__ import annotations

from collections.abc import Iterable
from functools import cache
from pathlib import Path
from typing import NamedTuple

from hero_py.content.caves import CaveProject, LevelFile, as_caves
from hero_tools.errors import UsageError
from hero_tools.selection import NUMBERS, open_project


def open_caves(folder: Path | None, level: int | Path | None = None) -> CaveProject:
    """A project, for a command that needs levels."""
    return as_caves(open_project(folder, level), "this command")


class Chosen(NamedTuple):
    """A level, and the game that it is played in."""

    project: CaveProject
    number: int

    @property
    def level(self) -> LevelFile:
        """The level itself."""
        return self.project.level(self.number)

    @property
    def title(self) -> str:
        """Its name, after its number if `game.yaml` lists it."""
        listed = self.project.listed_number(self.level)
        return f"{listed}. {self.level.name}" if listed else self.level.name


def choose(folder: Path | None, arguments: Iterable[str] | None) -> list[Chosen]:
    """Each argument is a level's file, or numbers such as `3` or `1-4,7`. None means all levels."""
    whole = cache(lambda: open_caves(folder))
    chosen = []
    for text in arguments or [f"1-{len(whole().levels)}"]:
        if not NUMBERS.fullmatch(text):
            chosen.append(Chosen(open_caves(folder, Path(text)), 1))
            continue
        for part in text.split(","):
            first, _, last = part.partition("-")
            if not (numbers := range(int(first), int(last or first) + 1)):
                raise UsageError(f"the levels {part} run backward")
            for end in numbers[0], numbers[-1]:
                whole().level(end)
            chosen += [Chosen(whole(), number) for number in numbers]
    return list({each.level.path: each for each in chosen}.values())
