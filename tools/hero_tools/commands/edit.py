"""`hero edit`: the desktop editor."""

from importlib.util import find_spec
from pathlib import Path
from typing import Annotated

import typer

from hero_tools.commands import options
from hero_tools.errors import UsageError, missing_extra


def edit(
    folder: Annotated[
        Path | None,
        typer.Argument(metavar="[DIR]", help="A project, or a folder to make one in."),
    ] = None,
    project: options.Project = None,
) -> None:
    """Edit levels, sprites and sounds, and debug the game.

    With no DIR it opens the current folder's project, or offers to make one.

    \b
    Examples:
      hero edit
      hero edit my-caves
    """
    if find_spec("PySide6") is None:
        raise missing_extra("The editor", "editor")
    try:
        import PySide6.QtWidgets  # noqa: F401
    except ImportError as error:
        raise UsageError(f"The editor cannot load Qt: {error}") from None
    from hero_tools.editor.shell.start import run

    options.warn_if_slow()
    run(folder or project)
