"""`hero golden`: golden traces."""

from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from hero_tools.commands import options
from hero_tools.errors import UsageError

USUAL_FOLDERS = (Path("golden"), Path("tests/golden"))


class Action(StrEnum):
    CHECK = "check"
    UPDATE = "update"


def golden(
    action: Annotated[Action, typer.Argument(metavar="check|update", case_sensitive=False)],
    folder: Annotated[
        Path | None,
        typer.Argument(
            metavar="[DIR]",
            help="A folder of scripts, or one. Default: golden, tests/golden, or the solutions.",
        ),
    ] = None,
    project: options.Project = None,
    preset: options.Preset = None,
    settings: options.Settings = None,
    as_json: options.Json = False,
) -> None:
    """Record what scripts do, or check that Python and the cartridge still do it.

    \b
    Examples:
      hero golden update golden
      hero golden check golden
      hero golden check golden --set gravity=0.9
    """
    from dataclasses import asdict

    from hero_py.content import SHIPPED
    from hero_tools import golden as traces
    from hero_tools.playback import prepare
    from hero_tools.selection import load_scripts, open_project, parse_settings

    opened = open_project(options.locate(project, folder))
    usual = [*USUAL_FOLDERS, *(opened.folder / each for each in USUAL_FOLDERS)]
    folder = folder or next(filter(Path.is_dir, usual), None)
    if not folder and not project and opened.folder == SHIPPED != Path.cwd():
        raise UsageError("name a folder of scripts, or make a project with `hero init`")
    scripts = load_scripts([folder] if folder else None, opened, preset)
    playbacks = prepare(opened, scripts, preset, parse_settings(settings))
    if action is Action.UPDATE:
        for playback in playbacks:
            traces.update(playback)
        options.report({"traces": len(scripts)}, f"Traces recorded: {len(scripts)}.", as_json)
        return

    options.warn_if_slow()
    failures = {str(p.script.path): found for p in playbacks if (found := traces.check(p))}
    rows = [f"{script}: {failure}" for script, failure in failures.items()]
    rows.append(f"Traces that hold: {len(scripts) - len(failures)} of {len(scripts)}.")
    listed = [{"script": script, **asdict(failure)} for script, failure in failures.items()]
    options.report({"traces": len(scripts), "failures": listed}, "\n".join(rows), as_json)
    raise typer.Exit(1 if failures else 0)
