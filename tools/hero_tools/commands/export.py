"""`hero export`: the sources, for another toolchain."""

from pathlib import Path
from typing import Annotated

import typer

from hero_tools.commands import options


def export(
    folder: Annotated[Path, typer.Argument(metavar="DIR", help="Where to write the sources.")],
    levels: Annotated[
        str | None,
        typer.Option(metavar="FIRST-LAST", help="Only these levels."),
    ] = None,
    portable: Annotated[
        bool,
        typer.Option("--portable", help="Write C alone, for any compiler and any machine."),
    ] = False,
    force: Annotated[
        bool, typer.Option("--force", help="Overwrite files that were edited since an export.")
    ] = False,
    console: options.Console = "typical",
    scale: options.Scale = None,
    tail: options.Tail = None,
    zero_offset: options.ZeroOffset = None,
    project: options.Project = None,
    preset: options.Preset = None,
    settings: options.Settings = None,
    as_json: options.Json = False,
) -> None:
    """Write all the C and assembly, with a Makefile for CMOC.

    \b
    Examples:
      hero export src && make -C src
      hero export src --levels 1-10
      hero export port --portable && cc -fwrapv port/*.c
      hero build --engine src
    """
    from hero_tools.cartridge import calibration_for
    from hero_tools.cartridge.export import sources, write_sources
    from hero_tools.hooks import hooks_for
    from hero_tools.selection import open_project, parse_range, parse_settings

    opened = open_project(options.locate(project, output=folder))
    numbers = parse_range(levels, hooks_for(opened).levels)
    changes = parse_settings(settings)
    if portable:
        from hero_tools.share.portable import portable_sources

        files = portable_sources(hooks_for(opened).excerpt(numbers).content(preset, changes))
        advice = "portable.h says how to run the game"
    else:
        calibration = calibration_for(console, scale, tail, zero_offset)
        files = sources(opened, calibration, numbers, preset, changes)
        advice = "`make` there builds hero.bin with CMOC"
    write_sources(files, folder, force)
    text = f"{len(files)} files are in {folder}: {advice}."
    options.report({"folder": str(folder), "files": sorted(files)}, text, as_json)
