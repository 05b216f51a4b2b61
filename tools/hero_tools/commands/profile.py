"""`hero profile`: what the cartridge costs."""

from pathlib import Path
from typing import Annotated

import typer

from hero_tools.commands import options
from hero_tools.terminal import say, table

RANDOM_FRAMES = 4000


def profile(
    scripts: options.ScriptFiles = None,
    plot: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Plot each frame's cycles: PNG or SVG.")
    ] = None,
    top: Annotated[
        int, typer.Option(metavar="N", min=1, help="How many lines to list in each ranking.")
    ] = 10,
    console: options.Console = "typical",
    project: options.Project = None,
    preset: options.Preset = None,
    settings: options.Settings = None,
    as_json: options.Json = False,
) -> None:
    """Measure the cartridge's cycles, frame by frame, and its bytes. 30,000 cycles make 50 Hz.

    \b
    Examples:
      hero profile
      hero profile run.yaml --top 30 --plot cycles.png
    """
    from random import Random

    from hero_tools import profiling
    from hero_tools.cartridge import calibration_for, sizes
    from hero_tools.hooks import hooks_for
    from hero_tools.playback import prepare
    from hero_tools.selection import load_scripts, open_project, parse_settings

    options.warn_if_slow()
    opened = open_project(options.locate(project, *scripts or ()))
    if scripts or any(opened.folder.glob("solutions/*.yaml")):
        chosen = load_scripts(scripts, opened, preset)
    else:
        say("There is no script in solutions, so this is random play.")
        chosen = [hooks_for(opened).random_script(Random(seed), RANDOM_FRAMES) for seed in range(5)]
    playbacks = prepare(opened, chosen, preset, parse_settings(settings))
    measured = profiling.profile(playbacks, console)
    summary = measured.summary()
    frames = measured.frames or 1
    functions = {name: round(cycles / frames) for name, cycles in measured.functions.most_common()}
    rooms = dict(measured.rooms.most_common())
    first = playbacks[0]
    content = sizes.ContentSizes(first.project, first.content, calibration_for(console))
    rom, ram = sizes.rom_parts(measured.cartridge, content), sizes.ram_parts(measured.cartridge)
    if plot:
        from hero_tools.plots import plot_cycles

        plot_cycles(measured.series, plot)

    figures = [(profiling.SERIES[name], *pair.values()) for name, pair in summary.items()]
    tables = [
        table((f"{measured.frames:,} frames", "median", "worst"), figures),
        table(("Function", "mean cycles"), list(functions.items())[:top]),
        *[table(("Room", "worst frame"), list(rooms.items())[:top])] * bool(rooms),
        table(("ROM", "bytes"), [*rom.items(), ("in all", sum(rom.values()))]),
        *content.tables(top),
        table(("RAM", "bytes"), [*ram.items(), ("in all", sum(ram.values()))]),
    ]
    parts: dict[str, object] = {"functions": functions, "rooms": rooms, "rom": rom, "ram": ram}
    for kind, shares in content.shares.items():
        parts[kind] = {name: share._asdict() for name, share in shares.items()}
    options.report({"frames": measured.frames, **summary, **parts}, "\n\n".join(tables), as_json)
