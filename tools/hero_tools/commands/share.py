"""`hero share`: the game as one web page."""

from pathlib import Path
from typing import Annotated

import typer

from hero_tools import filetypes
from hero_tools.commands import options


def share(
    output: Annotated[
        Path,
        typer.Option(
            "-o",
            "--output",
            metavar="FILE",
            callback=options.writes(filetypes.HTML),
            help="Where to write the page.",
        ),
    ] = Path("game.html"),
    project: options.Project = None,
    preset: options.Preset = None,
    settings: options.Settings = None,
    as_json: options.Json = False,
) -> None:
    """Write the game as one web page, which keeps its players' runs for them to send back.

    \b
    Examples:
      hero share -o game.html
      hero share -o floaty.html --set gravity=0.5
      hero difficulty --recordings playtests
    """
    from hero_tools.saving import save
    from hero_tools.selection import open_project, parse_settings
    from hero_tools.share.page import page

    opened = open_project(options.locate(project, output=output))
    text = page(opened, preset, parse_settings(settings))
    save(output, text, filetypes.HTML)
    size = len(text.encode())
    said = f"{output} has {size:,} bytes. It plays in a browser, and needs no other file."
    options.report({"file": str(output), "bytes": size}, said, as_json, output)
