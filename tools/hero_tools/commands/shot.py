"""`hero shot`: a picture or a film of a script."""

from pathlib import Path
from typing import Annotated

import typer

from hero_tools import filetypes
from hero_tools.commands import options
from hero_tools.errors import UsageError

LONGEST_FILM = 3000


def shot(
    script: options.ScriptFile,
    output: Annotated[
        Path, typer.Option("--output", "-o", metavar="FILE", help="A .png, .svg or .gif.")
    ],
    frame: Annotated[
        int | None,
        typer.Option(metavar="N", min=1, help="The frame to show or end on. Default: the last."),
    ] = None,
    first: Annotated[
        int, typer.Option("--from", metavar="N", min=1, help="The frame that a GIF starts on.")
    ] = 1,
    size: Annotated[
        int | None, typer.Option(metavar="PIXELS", min=64, max=4096, help="Width and height.")
    ] = None,
    run: options.RunNumber = None,
    on: options.On = options.Side.PYTHON,
    console: options.Console = "typical",
    colour: options.Colour = False,
    project: options.Project = None,
    preset: options.Preset = None,
    settings: options.Settings = None,
    as_json: options.Json = False,
) -> None:
    """Save a frame of a script as PNG or SVG, or the script as a GIF.

    \b
    Examples:
      hero shot run.yaml -o end.png
      hero shot run.yaml -o beam.svg --on rom --frame 40
      hero shot run.yaml -o film.gif --from 100 --frame 400
    """
    from itertools import islice

    import numpy as np

    from hero_py.content import load_rules
    from hero_tools import images
    from hero_tools.selection import choose_run, open_script

    kind = output.suffix.lower()
    if kind not in (".png", ".svg", ".gif"):
        raise UsageError(f"{output}: the name must end in .png, .svg or .gif")
    if colour and kind == ".svg":
        raise UsageError("--colour is for a .png or a .gif; an SVG holds only the strokes")
    options.writes(filetypes.picture_type(output))(output)
    folder = options.locate(project, script, output=output)
    playback = open_script(choose_run(load_rules(folder), script, run), folder, preset, settings)
    last = frame or playback.script.frames
    if (latest := max(first, last)) > playback.script.frames:
        raise UsageError(f"{script}: it has {playback.script.frames} frames, so no frame {latest}")
    if first > last:
        raise UsageError(f"--from {first} comes after --frame {last}")
    if kind == ".gif" and last - first >= LONGEST_FILM:
        raise UsageError(f"a GIF holds {LONGEST_FILM} frames; choose them with --from and --frame")

    wanted = range(first, last + 1, images.GIF_STEP) if kind == ".gif" else [last]
    if on == options.Side.ROM:
        options.warn_if_slow()
    machine = playback.machine(on, console)
    pictures = []
    for number, _ in enumerate(islice(playback.states(machine), last), 1):
        if number in wanted:
            pictures.append(np.asarray(machine.strokes()))
    if kind == ".gif":
        images.save_gif(pictures, output, size or 400, colour)
    elif kind == ".svg":
        images.save_svg(pictures[0].tolist(), output, size or 800)
    else:
        images.save_png(pictures[0], output, size or 800, colour)
    shown = f"frames {first} to {last}" if kind == ".gif" else f"frame {last}"
    result = {"frame": last, "lines": len(pictures[-1])}
    options.report(result, f"{output}: {shown}", as_json, output)
