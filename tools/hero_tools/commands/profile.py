"""`hero profile`: what the cartridge costs."""

from collections.abc import Iterable
from pathlib import Path
from typing import Annotated

import typer

from hero_tools.commands import options


def profile(
    scripts: options.ScriptFiles = None,
    plot: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Plot each frame's cycles: PNG or SVG.")
    ] = None,
    top: Annotated[
        int, typer.Option(metavar="N", min=1, help="How many functions and rooms to list.")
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
    from hero_tools import profiling
    from hero_tools.playback import prepare
    from hero_tools.selection import load_scripts, open_project, parse_settings

    options.warn_if_slow()
    opened = open_project(options.locate(project, *scripts or ()))
    chosen = load_scripts(scripts, opened, preset)
    measured = profiling.profile(prepare(opened, chosen, preset, parse_settings(settings)), console)
    summary = measured.summary()
    frames = measured.frames or 1
    functions = {name: round(cycles / frames) for name, cycles in measured.functions.most_common()}
    rooms = dict(measured.rooms.most_common())
    rom, ram = profiling.rom_parts(measured.cartridge), profiling.ram_parts(measured.cartridge)
    if plot:
        from hero_tools.plots import plot_cycles

        plot_cycles(measured.series, plot)

    figures = [(profiling.SERIES[name], *pair.values()) for name, pair in summary.items()]
    tables = [
        _table((f"{measured.frames:,} frames", "median", "worst"), figures),
        _table(("Function", "mean cycles"), list(functions.items())[:top]),
        *[_table(("Room", "worst frame"), list(rooms.items())[:top])] * bool(rooms),
        _table(("ROM", "bytes"), [*rom.items(), ("in all", sum(rom.values()))]),
        _table(("RAM", "bytes"), [*ram.items(), ("in all", sum(ram.values()))]),
    ]
    parts = {"functions": functions, "rooms": rooms, "rom": rom, "ram": ram}
    options.report({"frames": measured.frames, **summary, **parts}, "\n\n".join(tables), as_json)


def _table(heading: tuple[str, ...], rows: Iterable[tuple[object, ...]]) -> str:
    lines = [heading, *((f"  {name}", *(f"{n:,}" for n in numbers)) for name, *numbers in rows)]
    return "\n".join(f"{name:44}" + "".join(f"{n:>12}" for n in rest) for name, *rest in lines)
