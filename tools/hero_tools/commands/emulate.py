"""`hero emulate`: run any cartridge."""

import time
from pathlib import Path
from typing import Annotated

import typer

from hero_tools.commands import options
from hero_tools.errors import UsageError
from hero_tools.terminal import say


def emulate(
    cart: Annotated[
        Path | None,
        typer.Argument(metavar="[CART]", help="A cartridge image. With none, the BIOS's own game."),
    ] = None,
    bios: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="A BIOS image, which most other cartridges call."),
    ] = None,
    console: options.Console = "typical",
    headless: Annotated[
        bool, typer.Option("--headless", help="No window, and full speed.")
    ] = False,
    frames: Annotated[
        int | None, typer.Option(metavar="N", min=1, help="Stop after this many frames.")
    ] = None,
    as_json: options.Json = False,
) -> None:
    """Run any Vectrex cartridge in the emulator.

    \b
    Examples:
      hero emulate hero.bin
      hero emulate other.vec --bios bios.bin --console worn
      hero emulate --bios bios.bin
      hero emulate hero.bin --headless --frames 3000 --json
    """
    from hero_py.files import read_whole
    from hero_tools.clock import CLOCK
    from hero_tools.play.emulation import Emulation
    from vectrex import EmulationError, Vectrex

    if not (files := [file for file in (cart, bios) if file]):
        raise UsageError("give a cartridge, or --bios FILE alone to play Mine Storm")
    if headless and frames is None:
        raise UsageError("--headless needs --frames N, to know when to stop")
    options.warn_if_slow()
    try:
        image = read_whole(cart) if cart else b""
        system = read_whole(bios) if bios else None
        machine = Vectrex(image, bios=system, console=console, opcode_aliases=True)
        emulation = Emulation(machine, frames)
        began = time.perf_counter()
        if headless:
            emulation.run_unseen()
        else:
            from hero_tools.play.tube import watch

            watch(emulation, files[0].name)
    except EmulationError as error:
        raise EmulationError(f"{' with '.join(map(str, files))}: {error}", error.pc) from error

    seconds = time.perf_counter() - began
    if hardware := machine.missing_hardware:
        say(f"{files[0]} looks for {hardware}, which is not emulated.")
    result = {"frames": emulation.frames, "cycles": machine.cycles, "seconds": seconds}
    speed = machine.cycles / CLOCK / seconds
    text = f"{emulation.frames:,} frames, {machine.cycles:,} cycles in {seconds:.2f} s"
    options.report(result, f"{text}: {speed:.1f} times a console's speed", as_json)
