"""`hero init`: a project of one's own."""

from pathlib import Path
from typing import Annotated

import typer

from hero_tools.commands import options


def init(
    folder: Annotated[Path, typer.Argument(metavar="DIR", help="A new or empty folder.")],
    as_json: options.Json = False,
) -> None:
    """Copy the shipped project, to make it your own.

    \b
    Example:
      hero init my-caves && cd my-caves && hero play 1
    """
    from hero_tools.projects import copy_shipped

    copy_shipped(folder)
    text = f"{folder} is your project now: run hero there, or give it as --project."
    options.report({"folder": str(folder)}, text, as_json)
