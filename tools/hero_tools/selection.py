"""The project and the scripts that a command's arguments name."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from pathlib import Path

from hero_py.content import (
    SHIPPED,
    Project,
    Script,
    is_project,
    load_project,
    load_rules,
    load_script,
    parse_setting,
)
from hero_py.content.loading import project_above
from hero_py.content.scripts import read_runs, usable
from hero_py.ruleset import Ruleset
from hero_tools import filetypes
from hero_tools.errors import UsageError
from hero_tools.hooks import hooks_for
from hero_tools.playback import Playback
from hero_tools.terminal import say
from hero_tools.wording import counted, listed, printable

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


def find_project(paths: Iterable[Path | str | None] = (), output: Path | None = None) -> Path:
    """The nearest project at or above some paths, else the current folder, else the shipped one.

    Levels' numbers among the paths are passed over. A project that an `output` lies in comes
    before the shipped one only, so that one project's cartridge can be written into another.
    """
    named = [Path(path) for path in paths if path and not NUMBERS.fullmatch(str(path))]
    found = {project: path for path in reversed(named) if (project := project_above(path))}
    if len(found) > 1:
        one, other = sorted(map(str, found.values()))[:2]
        raise UsageError(f"{one} and {other} lie in different projects; choose one with --project")
    nearest = next(iter(found), None) or project_above(Path.cwd())
    return nearest or (project_above(output) if output else None) or SHIPPED


def past_strangers(recordings: Path | None) -> Path | None:
    """Where to look for the project of a folder of recordings.

    A stranger's `game.yaml` among them does not take the place of the project that they lie in.
    """
    if recordings and is_project(recordings) and recordings.resolve() != Path.cwd():
        return project_above(recordings.resolve().parent) or recordings
    return recordings


def open_project(folder: Path | None = None, level: int | Path | None = None) -> Project:
    """The project in `folder`, by default the one that `find_project` gives.

    With the path of a level, it is a game of that level alone.
    """
    alone = level if isinstance(level, Path) else None
    return load_project(folder or find_project([alone]), level=alone)


def project_of(script: Script, folder: Path) -> Project:
    """The game that a script plays in. Only the hooks may follow a recording out of `folder`."""
    level = script.level
    alone = isinstance(level, Path) and level.is_file()
    if script.recorded and script.leaves(folder):
        alone = False
    return hooks_for(open_project(folder, level if alone else None)).project_for(script)


def choose_run(rules: Ruleset, path: Path, number: int | None) -> Script:
    """A run of a file, counted from 1. By default it is the first."""
    runs = read_runs(rules, path)
    if number is None and len(runs) > 1:
        say(printable(f"{path} holds {len(runs)} runs. This is the first; --run chooses another."))
    if (number or 1) > len(runs):
        raise UsageError(f"{path}: there is no run {number}; it holds {counted(len(runs), 'run')}")
    return usable(runs[(number or 1) - 1])


def open_script(
    source: Path | Script, folder: Path | None, preset: str | None, settings: Iterable[str] | None
) -> Playback:
    """A script or its file, with the command line's options."""
    folder = folder or find_project([source if isinstance(source, Path) else source.path])
    script = load_script(source, rules=load_rules(folder)) if isinstance(source, Path) else source
    return Playback(project_of(script, folder), script, preset, parse_settings(settings))


def load_scripts(
    paths: Iterable[Path] | None,
    project: Project,
    preset: str | None = None,
    levels: range | None = None,
) -> list[Script]:
    """Scripts, or folders of them. By default the solutions, of all levels and presets or some."""
    files = [file for path in paths or () for file in scripts_in(path)]
    files = files or hooks_for(project).solutions(preset, levels)
    runs = [run for file in files for run in read_runs(project.rules, file)]
    return [with_frames(usable(run)) for run in runs]


def with_frames(script: Script) -> Script:
    """A script for a check, which would pass on one of no frames without looking at anything."""
    if not script.frames:
        raise script.error("inputs", "the script has no frames, so there is nothing to check")
    return script


def scripts_in(path: Path) -> list[Path]:
    """The scripts in a folder and those below it, or the one script that is no folder.

    Levels and a project's other files may lie among them. Any other YAML file counts as a script,
    so that a mistyped one is refused and not passed over.
    """
    if not path.is_dir():
        return [path]
    files = [file for file in files_in(path) if file.suffix.lower() in YAML]
    if not (found := [file for file in files if not filetypes.is_content(file)]):
        raise UsageError(f"{path}: there is no script in this folder")
    return found


def files_in(folder: Path) -> list[Path]:
    """The files in a folder and below it, but for hidden ones and those of other projects."""
    return [path for path in _walk(folder, set()) if not path.is_dir()]


def _walk(folder: Path, seen: set[Path]) -> Iterator[Path]:
    """Gives files, and the folder of each project that lies within."""
    seen.add(folder.resolve())  # A link may lead round in a circle.
    for path in sorted(folder.iterdir()):
        if path.name.startswith("."):
            continue
        if not path.is_dir() or is_project(path):
            yield path
        elif path.resolve() not in seen:
            yield from _walk(path, seen)


def passed_over(
    paths: Iterable[Path] | None,
    scripts: Iterable[Script],
    project: Project,
    preset: str | None = None,
    levels: range | None = None,
) -> list[str]:
    """In words, what was left out when `load_scripts` chose these `scripts`."""
    if paths:
        found = [each for path in paths if path.is_dir() for each in _walk(path, set())]
        return [f"{each}, which is another project" for each in found if each.is_dir()]
    skipped = []
    if unsolved := hooks_for(project).unsolved(preset, levels):
        skipped.append(f"what has no solution: {listed(unsolved)}")
    chosen = {script.path for script in scripts}
    stored = scripts_in(folder) if (folder := project.folder / "solutions").is_dir() else []
    if unused := [path.name for path in stored if path not in chosen]:
        skipped.append(f"{counted(len(unused), 'other script')} in solutions/: {listed(unused)}")
    return skipped
