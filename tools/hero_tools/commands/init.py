"""`hero init`: a project of one's own."""

from pathlib import Path
from typing import Annotated

import typer

from hero_tools.commands import options
from hero_tools.errors import UsageError


def init(
    folder: Annotated[Path, typer.Argument(metavar="DIR", help="A new or empty folder.")],
    empty: Annotated[
        bool, typer.Option("--empty", help="One small level, in place of H.E.R.O.'s twenty.")
    ] = False,
    rules: Annotated[
        bool, typer.Option("--rules", help="Also copy H.E.R.O.'s rules, into DIR/rules.")
    ] = False,
    example: Annotated[
        str | None, typer.Option(metavar="NAME", help="Copy an example game: lander or rocks.")
    ] = None,
    as_json: options.Json = False,
) -> None:
    """Start a project of your own: a copy of H.E.R.O., or of another game.

    \b
    Examples:
      hero init my-caves && cd my-caves && hero play 1
      hero init my-caves --empty --rules
      hero init my-game --example lander
    """
    from hero_py.content.problems import unknown
    from hero_tools.projects import create_project, examples

    if example and (empty or rules):
        raise UsageError("--example is a whole game with its own rules: give it no other option")
    if example and example.casefold() not in examples():
        raise UsageError(unknown("example", example, examples()))
    create_project(
        folder, example.casefold() if example else "empty" if empty else "shipped", rules
    )
    text = f"{folder} is your project now: run hero there, or give it as --project."
    options.report({"folder": str(folder)}, text, as_json)
