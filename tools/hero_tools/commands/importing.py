"""`hero import`: a project of the C version, as one of ours."""

import textwrap
from pathlib import Path
from typing import Annotated

import typer

from hero_tools.commands import options
from hero_tools.wording import counted

WIDTH = 100


def import_(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="The C version's JSON project.")],
    folder: Annotated[Path, typer.Argument(metavar="DIR", help="A new or empty folder.")],
    as_json: options.Json = False,
) -> None:
    """Turn a project of the C version into one of ours.

    \b
    Examples:
      hero import game-rescue.json rescue && cd rescue && hero play 1
    """
    from hero_tools.caves.importer import import_project

    done = import_project(file, folder)
    counts = f"{counted(done.levels, 'level')} and {counted(done.rooms, 'room')}"
    lines = [f"{folder} has {counts}, in {counted(done.outlines, 'outline')}. What was changed:"]
    lines += [textwrap.fill(f"- {each}", WIDTH, subsequent_indent="  ") for each in done.changes]
    lines.append("Run `hero check` there for anything that spoils a level.")
    options.report({"folder": str(folder), **done._asdict()}, "\n".join(lines), as_json)
