"""`hero play`: the game in a window."""

from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from hero_tools.commands import options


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
    project: options.Project = None,
    preset: options.Preset = None,
    settings: options.Settings = None,
    console: options.Console = "typical",
) -> None:
    """Play the game. F1 lists the keys, among them rewind, frame step and room jumps.

    \b
    Examples:
      hero play 3 --preset gentle
      hero play my-cave.yaml --record try.yaml
      hero play --replay try.yaml --on both
    """
    from hero_py.content import Script, load_rules, load_script
    from hero_py.screen import Window
    from hero_tools.play.keeping import HighScore
    from hero_tools.play.session import Session, overridden
    from hero_tools.play.window import PlayWindow
    from hero_tools.selection import open_project, parse_level, parse_settings

    project = options.locate(project, level, replay, output=record)
    script = load_script(replay, rules=load_rules(project)) if replay else Script()
    script = overridden(script, parse_level(level), preset, parse_settings(settings))
    game = open_project(project, script.level)
    score = HighScore(game)
    sides = ["python", "rom"] if on == Sides.BOTH else [on.value]
    if "rom" in sides:
        options.warn_if_slow()
    session = Session(game, script, sides, console, 0 if replay else score.best)
    with Window(game.title, PlayWindow.help_for(game), aspect=0.96 * len(sides)) as window:
        PlayWindow(window, session).run(record, score)
    if failure := session.first_difference or session.fault:
        typer.echo(failure)
        raise typer.Exit(1)
