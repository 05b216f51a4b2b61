"""The project, scripts and levels that a command's arguments name."""

from __future__ import annotations

import re
from collections.abc import Iterable
from functools import cache
from pathlib import Path
from typing import NamedTuple

from hero_py.content import (
    LevelFile,
    Project,
    Script,
    is_project,
    load_project,
    load_script,
    parse_setting,
)
from hero_tools.errors import UsageError
from hero_tools.playback import Playback

YAML = (".yaml", ".yml")
NUMBERS = re.compile(r"\d{1,9}(-\d{1,9})?(,\d{1,9}(-\d{1,9})?)*")


def parse_level(text: str | None) -> int | Path | None:
    """A LEVEL of the command line: a number, or else the path of a level file."""
    if text is None:
        return None
    return int(text) if re.fullmatch(r"-?\d{1,9}", text) else Path(text)


def parse_settings(texts: Iterable[str] | None) -> dict[str, str]:
    """The values of `--set`, by name."""
    return dict(map(parse_setting, texts or ()))


def open_project(folder: Path | None = None, level: int | Path | None = None) -> Project:
    """The project in `folder`, by default the current folder's if it has one, else the shipped one.

    With the path of a level, it is a game of that level alone.
    """
    if folder is None and is_project(Path.cwd()):
        folder = Path.cwd()
    return load_project(folder, level=level if isinstance(level, Path) else None)


def open_script(
    path: Path, folder: Path | None, preset: str | None, settings: Iterable[str] | None
) -> Playback:
    """A script's file, with the command line's options."""
    script = load_script(path)
    alone = script.level if isinstance(script.level, Path) and script.level.is_file() else None
    return Playback(open_project(folder, alone), script, preset, parse_settings(settings))


def load_scripts(
    paths: Iterable[Path] | None,
    project: Project,
    preset: str | None = None,
    levels: range | None = None,
) -> list[Script]:
    """Scripts, or folders of them. By default the solutions, of all levels and presets or some."""
    files = [file for path in paths or () for file in scripts_in(path)]
    if not (files := files or solutions(project, preset, levels)):
        raise UsageError(f"{project.folder}: there is no solution; `hero solve --save` finds them")
    return [load_script(file) for file in files]


def solutions(
    project: Project, preset: str | None = None, levels: range | None = None
) -> list[Path]:
    """The stored solutions, of all levels and presets or of some."""
    numbers = levels or range(1, len(project.levels) + 1)
    names = [preset] if preset else project.presets
    paths = (project.solution(number, name) for number in numbers for name in names)
    return [path for path in paths if path.is_file()]


def scripts_in(path: Path) -> list[Path]:
    """The scripts in a folder, or the one script that is no folder. Hidden files are not."""
    if not path.is_dir():
        return [path]
    if not (found := sorted(each for each in path.glob("[!.]*") if each.suffix.lower() in YAML)):
        raise UsageError(f"{path}: there is no script in this folder")
    return found


class Chosen(NamedTuple):
    """A level, and the game that it is played in."""

    project: Project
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
    whole = cache(lambda: open_project(folder))
    chosen = []
    for text in arguments or [f"1-{len(whole().levels)}"]:
        if not NUMBERS.fullmatch(text):
            chosen.append(Chosen(open_project(folder, Path(text)), 1))
            continue
        for part in text.split(","):
            first, _, last = part.partition("-")
            if not (numbers := range(int(first), int(last or first) + 1)):
                raise UsageError(f"the levels {part} run backward")
            for end in numbers[0], numbers[-1]:
                whole().level(end)
            chosen += [Chosen(whole(), number) for number in numbers]
    return list({each.level.path: each for each in chosen}.values())
