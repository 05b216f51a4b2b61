"""`hero play`: the game in a window."""

from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from hero_tools.commands import options
from hero_tools.errors import UsageError
from hero_tools.terminal import say


class Sides(StrEnum):
    """Which machines run the game."""

    PYTHON = "python"
    ROM = "rom"
    BOTH = "both"


def play(
    level: options.Level = None,
    on: Annotated[
        Sides,
        typer.Option(
            case_sensitive=False,
            help="What runs the game. Both play side by side, and stop at the first difference.",
        ),
    ] = Sides.PYTHON,
    record: options.Record = None,
    replay: Annotated[Path | None, typer.Option(metavar="FILE", help="Watch a script.")] = None,
    run: options.RunNumber = None,
    first: Annotated[
        int, typer.Option("--from", metavar="FRAME", min=0, help="Watch from this frame on.")
    ] = 0,
    project: options.Project = None,
    preset: options.Preset = None,
    settings: options.Settings = None,
    console: options.Console = "typical",
    colour: options.Colour = False,
) -> None:
    """Play the game. F1 lists the keys, among them rewind, frame step and room jumps.

    \b
    Examples:
      hero play 3 --preset gentle
      hero play my-cave.yaml --record try.yaml
      hero play --replay try.yaml --on both
      hero play --replay playtests/ann.yaml --run 2 --from 1500
    """
    from hero_py.content import Script, load_rules
    from hero_py.screen import Window
    from hero_tools.play.keeping import HighScore
    from hero_tools.play.session import Session, overridden
    from hero_tools.play.window import PlayWindow
    from hero_tools.recordings.replay import Replay
    from hero_tools.selection import (
        choose_run,
        open_project,
        parse_level,
        parse_settings,
        project_of,
    )

    if (run or first) and not replay:
        raise UsageError("--run and --from need --replay FILE")
    project = options.locate(project, level, replay, output=record)
    script = choose_run(load_rules(project), replay, run) if replay else Script()
    script = overridden(script, parse_level(level), preset, parse_settings(settings))
    game = open_project(project, script.level) if level else project_of(script, project)
    score = HighScore(game)
    sides = ["python", "rom"] if on == Sides.BOTH else [on.value]
    if "rom" in sides:
        options.warn_if_slow()
    watched = Replay(game, script, first)
    if record and replay and record.exists() and record.samefile(replay):
        watched.check_is_whole()
    for line in watched.lines:
        say(line)
    session = Session(game, watched.script, sides, console, 0 if replay else score.best)
    if watched.first:
        session.seek(watched.first)
    with Window(game.title, PlayWindow.help_for(game), aspect=0.96 * len(sides)) as window:
        window.coloured = colour
        PlayWindow(window, session, watched).run(record, score)
    if failure := session.first_difference or session.fault:
        typer.echo(failure)
        raise typer.Exit(1)
