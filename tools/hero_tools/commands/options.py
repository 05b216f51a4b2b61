"""The options that several commands share, and how commands speak."""

import json
from collections.abc import Callable
from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from hero_tools import filetypes
from hero_tools.errors import UsageError
from hero_tools.terminal import say


class Side(StrEnum):
    """Which machine runs the game."""

    PYTHON = "python"
    ROM = "rom"


def writes(file_type: filetypes.FileType) -> Callable[[Path | None], Path | None]:
    """The callback of an option that names an output: it refuses a wrong one before any work."""

    def checked(output: Path | None) -> Path | None:
        from hero_tools.saving import Refused, check_output

        try:
            if output:
                check_output(output, file_type)
        except Refused as error:
            raise UsageError(f"{output}: {error.strerror}") from None
        return output

    return checked


Project = Annotated[
    Path | None,
    typer.Option(
        "--project",
        metavar="DIR",
        help="The project. Default: the nearest above the files or this folder, else H.E.R.O.",
    ),
]
Preset = Annotated[str | None, typer.Option("--preset", metavar="NAME", help="The tuning preset.")]
Settings = Annotated[
    list[str] | None,
    typer.Option("--set", metavar="NAME=VALUE", help="Change a tuning value. May be repeated."),
]
Json = Annotated[bool, typer.Option("--json", help="Print the result as JSON.")]
On = Annotated[Side, typer.Option("--on", case_sensitive=False, help="What runs the game.")]
Console = Annotated[
    str,
    typer.Option(
        "--console",
        metavar="NAME",
        parser=str.lower,
        help="The timings: typical, worn, vecx or mame.",
    ),
]
Cart = Annotated[
    Path | None,
    typer.Option(metavar="FILE", help="Use this cartridge; its .sym or .map is beside it."),
]
FieldMap = Annotated[
    Path | None,
    typer.Option("--fields", metavar="MAP", help="The map of fields of a hand-written --cart."),
]
Bios = Annotated[
    Path | None, typer.Option(metavar="FILE", help="The BIOS, if a hand-written --cart needs one.")
]
Level = Annotated[
    str | None, typer.Argument(metavar="[LEVEL]", help="A level's number, or a level's file.")
]
Record = Annotated[
    Path | None,
    typer.Option(
        "--record",
        metavar="FILE",
        callback=writes(filetypes.SCRIPT),
        help="Write the run as a script.",
    ),
]
RunNumber = Annotated[
    int | None,
    typer.Option("--run", metavar="N", min=1, help="Which run, if the file holds several."),
]
Levels = Annotated[
    list[str] | None,
    typer.Argument(metavar="[LEVEL]...", help="Numbers, ranges or files. Default: all."),
]
Seconds = Annotated[
    float,
    typer.Option("--time-limit", metavar="SECONDS", min=0, help="Processor time for each search."),
]
ScriptFile = Annotated[Path, typer.Argument(metavar="SCRIPT", help="A script of controls.")]
ScriptFiles = Annotated[
    list[Path] | None,
    typer.Argument(metavar="[SCRIPT...]", help="Scripts or folders. Default: every solution."),
]
Colour = Annotated[bool, typer.Option("--colour", help="Put a colour overlay on the screen.")]
Scale = Annotated[
    float | None, typer.Option(metavar="N", help="The picture's size, 96 to 160 in steps of 8.")
]
Tail = Annotated[
    float | None,
    typer.Option(metavar="CYCLES", help="The tail that the cartridge starts with, 0 to 8."),
]
ZeroOffset = Annotated[
    int | None, typer.Option(metavar="N", help="The zero offset that it starts with, -16 to 16.")
]


def locate(project: Path | None, *paths: Path | str | None, output: Path | None = None) -> Path:
    """The folder of a command's project, given `--project` and the paths that the command names.

    It is named on standard error, unless it is the current folder.
    """
    from hero_py.content import SHIPPED
    from hero_tools.selection import find_project

    folder = project or find_project(paths, output)
    if folder.resolve() != Path.cwd():
        say(f"Project: {'the shipped H.E.R.O.' if folder == SHIPPED else folder}")
    return folder


def check_cart(cart: Path | None, fields: Path | None, bios: Path | None) -> None:
    """Refuse an option for a hand-written cartridge that would have no effect."""
    if fields and not cart:
        raise UsageError("--fields maps the variables of a cartridge; name that with --cart")
    if bios and not fields:
        raise UsageError("--bios is for a hand-written cartridge, which needs --cart and --fields")


def report(result: object, text: str, as_json: bool, output: Path | None = None) -> None:
    """Print a command's result, for a program or for a person, but never into its `output`."""
    from hero_tools.saving import is_standard_output

    taken = output is not None and is_standard_output(output)
    typer.echo(json.dumps(result) if as_json else text, err=taken)


def warn_if_slow() -> None:
    """Say why emulation will crawl, if it will."""
    from vectrex import COMPILED

    if not COMPILED:
        say("The emulator is slow: there was no C compiler when it was installed.")
