"""`hero diff`: lockstep."""

import time
from pathlib import Path
from typing import Annotated

import typer

from hero_tools.commands import options

OVERLAY = Path("hero-diff.png")


def diff(
    scripts: options.ScriptFiles = None,
    state_only: Annotated[
        bool, typer.Option("--state-only", help="Leave out the picture and the sound chip.")
    ] = False,
    cart: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="Check this cartridge; its .sym or .map is beside it."),
    ] = None,
    tolerance: Annotated[
        float, typer.Option(metavar="UNITS", min=0, help="How far the beam may miss a vertex.")
    ] = 1.0,
    console: options.Console = "typical",
    project: options.Project = None,
    preset: options.Preset = None,
    settings: options.Settings = None,
    as_json: options.Json = False,
) -> None:
    """Run Python and the cartridge in lockstep, and name the first difference.

    \b
    Examples:
      hero diff
      hero diff run.yaml --set gravity=0.5
      hero diff --cart export/hero.bin --state-only
    """
    from hero_tools.cartridge.symbols import load_cartridge
    from hero_tools.images import save_overlay
    from hero_tools.lockstep import lockstep
    from hero_tools.lockstep.compare import PICTURE
    from hero_tools.playback import open_scripts

    options.warn_if_slow()
    cartridge = cart and load_cartridge(cart)
    playbacks = open_scripts(scripts, project, preset, settings, cartridge and cartridge.levels)
    began, frames, first = time.perf_counter(), 0, None
    for playback in playbacks:
        outcome = lockstep(
            playback,
            cartridge=cartridge,
            console=console,
            state_only=state_only,
            tolerance=tolerance,
        )
        frames += outcome.frames
        if found := outcome.difference:
            text = f"{playback.script.path}: {outcome}"
            first = {"script": str(playback.script.path), "frame": outcome.frames}
            first |= {"field": found.field, "python": found.python, "rom": found.rom}
            if outcome.pictures and found.field.startswith(PICTURE):
                save_overlay(*outcome.pictures, OVERLAY)
                text += f"\n  {OVERLAY} shows Python in green and the beam in magenta"
                first["overlay"] = str(OVERLAY)
            break
    seconds = time.perf_counter() - began
    if not first:
        text = f"No difference in {frames:,} frames of {len(playbacks)} scripts ({seconds:.1f} s)."
    elif as_json:
        options.say(text)
    options.report({"frames": frames, "seconds": seconds, "first_difference": first}, text, as_json)
    raise typer.Exit(bool(first))
