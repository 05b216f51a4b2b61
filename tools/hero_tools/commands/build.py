"""`hero build`: write the cartridge."""

from pathlib import Path
from typing import Annotated

import typer

from hero_tools import filetypes
from hero_tools.commands import options


def build(
    output: Annotated[
        Path,
        typer.Option(
            "--output",
            "-o",
            metavar="FILE",
            callback=options.writes(filetypes.CARTRIDGE),
            help="Its .sym goes beside it.",
        ),
    ] = Path("hero.bin"),
    engine: Annotated[
        Path | None,
        typer.Option(metavar="DIR", help="Compile this exported, hand-edited C, not the rules."),
    ] = None,
    pattern: Annotated[
        bool, typer.Option("--pattern", help="Build the calibration test pattern, not the game.")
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
    """Build the cartridge and its symbols.

    \b
    Examples:
      hero build
      hero build -o slow.bin --preset gentle --set gravity=0.25
      hero build --console vecx
      hero build --pattern --tail 5 -o pattern.bin
    """
    from hero_py.content import load_rules
    from hero_tools import cartridge
    from hero_tools.cartridge.code import edited_code
    from hero_tools.cartridge.symbols import save_cartridge
    from hero_tools.selection import open_project, parse_settings
    from transpile.asm import CARTRIDGE

    calibration = cartridge.calibration_for(console, scale, tail, zero_offset)
    if pattern:
        built = cartridge.pattern_cartridge(calibration)
    else:
        folder = options.locate(project, engine)
        with cartridge.incrementally(folder.resolve(), load_rules(folder)):
            opened = open_project(folder)
            content = opened.content(preset, parse_settings(settings))
            code = edited_code(engine, opened.rules) if engine else None
            built = cartridge.build(content, calibration, opened.title, code)
    save_cartridge(built, output)
    sizes = {
        "rom_bytes": len(built.rom),
        "state_bytes": built.state_bytes,
        "ram_bytes": built.ram_bytes,
    }
    text = (
        f"{output}: ROM {len(built.rom):,} of {len(CARTRIDGE.rom):,} bytes,"
        f" RAM {built.ram_bytes} of {len(CARTRIDGE.ram)}, of which state {built.state_bytes}"
    )
    options.report(sizes, text, as_json, output)
