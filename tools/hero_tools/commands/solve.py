"""`hero solve`: search for a rescue that a person could follow."""

from __future__ import annotations

import sys
from itertools import count
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from hero_tools import filetypes
from hero_tools.commands import options
from hero_tools.errors import UsageError
from hero_tools.terminal import say

if TYPE_CHECKING:
    from hero_tools.solver.stored import Task

OUR_HEADINGS = b"# Route: [", b"# From power-on to the ending. `hero solve"


def solve(
    levels: options.Levels = None,
    save: Annotated[
        bool, typer.Option("--save", help="Replace the missing and broken stored solutions.")
    ] = False,
    seconds: options.Seconds = 60,
    project: options.Project = None,
    preset: options.Preset = None,
    settings: options.Settings = None,
    as_json: options.Json = False,
) -> None:
    """Search for a solution, and print it as a script.

    A solution has no death, holds each control for 5 frames or more, and leaves a fifth of the
    fuel. With --save it searches under every preset, unless one is named, and then joins the
    solutions into solutions/whole-game.yaml, which plays from power-on to the ending. A broken
    solution of your own is kept beside the new one, with the ending .bak.

    \b
    Examples:
      hero solve 3 > three.yaml
      hero solve my-level.yaml --preset gentle
      hero solve 1-5 --set gravity=1.25
      hero solve --save
    """
    from hero_tools.caves.choosing import choose
    from hero_tools.selection import parse_settings
    from hero_tools.solver.attempts import solve_all
    from hero_tools.solver.stored import Task, describe

    changes = parse_settings(settings)
    if save and changes:
        raise UsageError("--save cannot go with --set: put the values in tuning.yaml first")
    folder = options.locate(project, *levels or ())
    tasks = [
        Task(each, each.project.preset_name(name), changes)
        for each in choose(folder, levels)
        for name in (each.project.presets if save and not preset else [preset])
    ]
    rows = {task.path: _row(task) for task in tasks}
    if save:
        tasks = _to_replace(tasks, project)
        say(f"{len(rows) - len(tasks)} of {len(rows)} stored solutions still work")

    scripts = []
    for result, task in zip(solve_all([t.job(seconds) for t in tasks]), tasks, strict=True):
        line = f"{task.chosen.title} ({task.preset}): {describe(result, task.chosen.level)}"
        print(line, file=sys.stderr)  # the progress bar makes way for print, but not for echo
        room, x, y = result.route[-1]
        rows[task.path] |= {
            "solved": result.solved,
            "frames": len(result.route) - 1,
            "fuel": result.fuel,
            "room": task.chosen.level.room_names[room],
            "x": x,
            "y": y,
        }
        if result.solved and save:
            _replace(task.path, task.text(result, task.path.parent))
            rows[task.path]["saved"] = str(task.path)
        elif result.solved:
            scripts.append(task.text(result, None))
            rows[task.path]["script"] = scripts[-1]

    if save:
        _join(folder, project)

    solved = all(row["solved"] for row in rows.values())
    if as_json or scripts:
        text = "---\n".join(scripts).rstrip()
        options.report({"solved": solved, "levels": list(rows.values())}, text, as_json)
    raise typer.Exit(not solved)


def _row(task: Task) -> dict[str, object]:
    level = task.chosen.level
    return {"name": level.name, "file": str(level.path), "preset": task.preset, "solved": True}


def _to_replace(tasks: list[Task], folder: Path | None) -> list[Task]:
    """The tasks whose stored solution is missing or broken. One that has only moved is kept."""
    from hero_py.content import SHIPPED, ContentError, Problem
    from hero_tools import saving
    from hero_tools.checker.solutions import judge

    verdicts = [(task, judge(*task.chosen, task.preset)) for task in tasks]
    failing = [(task, verdict) for task, verdict in verdicts if not verdict.works]
    if unreadable := [each for _, one in failing if one.unreadable for each in one.problems]:
        advice = "Nothing was saved. Correct that, or delete the file to have it solved afresh."
        raise ContentError([*unreadable, Problem(None, None, advice)])
    if any(_off_limits(task.path, folder) for task, _ in failing):
        raise UsageError(
            "--save would write into the shipped project: make your own with `hero init DIR`,"
            f" or name it with --project {SHIPPED}"
        )
    for task, verdict in failing:
        if verdict.misnumbered:
            saving.save(task.path, task.renumbered(), filetypes.SCRIPT)
    return [task for task, verdict in failing if not verdict.misnumbered]


def _join(folder: Path, named: Path | None) -> None:
    """Bring the whole game's script up to date, once every level loads and is solved."""
    from hero_py.content import ContentError, load_script
    from hero_tools.caves.choosing import open_caves
    from hero_tools.solver import whole_game

    try:
        project = open_caves(folder)
    except ContentError:
        return
    path = whole_game.path_of(project)
    text = None if _off_limits(path, named) else whole_game.text_of(project)
    if not text:
        return
    if path.is_file():
        load_script(path, rules=project.rules)  # A typing error is shown, and never written over.
        if path.read_bytes() == text.encode() or not (_ours(path) or whole_game.problems(project)):
            return
    _replace(path, text)
    say(f"{path} now plays from power-on to the ending")


def _ours(path: Path) -> bool:
    """Whether the solver wrote a script. A person's recording could not be made again."""
    return path.read_bytes().startswith(OUR_HEADINGS)


def _replace(path: Path, text: str) -> None:
    """Save a solution, after copying aside one that is there and is not the solver's."""
    from hero_tools import saving

    if path.is_file() and not _ours(path):
        names = (path.with_suffix(f".{number}.bak") for number in count(1))
        backup = next(name for name in names if not name.exists())
        saving.save(backup, path.read_bytes(), filetypes.SCRIPT)
        say(f"The old {path.name} is kept as {backup}")
    saving.save(path, text, filetypes.SCRIPT)


def _off_limits(path: Path, folder: Path | None) -> bool:
    """The shipped project is written only by one who names it, or stands in it."""
    from hero_py.content import SHIPPED

    return path.is_relative_to(SHIPPED) and (folder or Path.cwd()).resolve() != SHIPPED
