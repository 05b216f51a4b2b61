"""The project and the scripts that a command's arguments name."""

from __future__ import annotations

import re
from collections.abc import Iterable
from pathlib import Path

from hero_py.content import (
    SHIPPED,
    Project,
    Script,
    load_project,
    load_rules,
    load_script,
    parse_setting,
)
from hero_py.content.loading import project_above
from hero_tools.errors import UsageError
from hero_tools.hooks import hooks_for
from hero_tools.playback import Playback

YAML = (".yaml", ".yml")
NUMBERS = re.compile(r"\d{1,9}(-\d{1,9})?(,\d{1,9}(-\d{1,9})?)*")


def parse_level(text: str | None) -> int | Path | None:
    """A LEVEL of the command line: a number, or else the path of a level file."""
    if text is None:
        return None
    return int(text) if re.fullmatch(r"-?\d{1,9}", text) else Path(text)


def parse_range(text: str | None, whole: range) -> range:
    """The numbers that `--levels` names: `3`, `1-10`, or by default the whole."""
    if not text:
        return whole
    if not (found := re.fullmatch(r"(\d{1,9})(?:-(\d{1,9}))?", text)):
        raise UsageError(f"--levels is like 1-10, not {text!r}")
    return range(int(found[1]), int(found[2] or found[1]) + 1)


def parse_settings(texts: Iterable[str] | None) -> dict[str, str]:
    """The values of `--set`, by name."""
    return dict(map(parse_setting, texts or ()))


def find_project(paths: Iterable[Path | str | None] = ()) -> Path:
    """The nearest project at or above some paths, else the current folder, else the shipped one.

    Levels' numbers among the paths are passed over.
    """
    named = [Path(path) for path in paths if path and not NUMBERS.fullmatch(str(path))]
    found = {project: path for path in reversed(named) if (project := project_above(path))}
    if len(found) > 1:
        one, other = sorted(map(str, found.values()))[:2]
        raise UsageError(f"{one} and {other} lie in different projects; choose one with --project")
    return next(iter(found), None) or project_above(Path.cwd()) or SHIPPED


def open_project(folder: Path | None = None, level: int | Path | None = None) -> Project:
    """The project in `folder`, by default the one that `find_project` gives.

    With the path of a level, it is a game of that level alone.
    """
    alone = level if isinstance(level, Path) else None
    return load_project(folder or find_project([alone]), level=alone)


def open_script(
    path: Path, folder: Path | None, preset: str | None, settings: Iterable[str] | None
) -> Playback:
    """A script's file, with the command line's options."""
    folder = folder or find_project([path])
    script = load_script(path, rules=load_rules(folder))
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
    files = files or hooks_for(project).solutions(preset, levels)
    return [load_script(file, rules=project.rules) for file in files]


def scripts_in(path: Path) -> list[Path]:
    """The scripts in a folder, or the one script that is no folder. Hidden files are not."""
    if not path.is_dir():
        return [path]
    if not (found := sorted(each for each in path.glob("[!.]*") if each.suffix.lower() in YAML)):
        raise UsageError(f"{path}: there is no script in this folder")
    return found
