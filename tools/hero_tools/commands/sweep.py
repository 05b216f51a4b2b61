"""`hero sweep`: tuning by grid."""

from contextlib import ExitStack
from dataclasses import asdict
from pathlib import Path
from typing import Annotated

import typer

from hero_tools import filetypes
from hero_tools.commands import options


def sweep(
    axes: Annotated[
        list[str],
        typer.Argument(metavar="NAME=VALUES...", help="A list, 2,3,4, or FIRST:LAST:STEP."),
    ],
    csv: Annotated[
        Path | None,
        typer.Option(
            metavar="FILE", callback=options.writes(filetypes.CSV), help="Write the table."
        ),
    ] = None,
    plot: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Draw heat maps, as PNG or SVG.")
    ] = None,
    levels: Annotated[
        list[str] | None,
        typer.Option("--solve", metavar="LEVELS", help="Also solve these: 1-3,7, or a file."),
    ] = None,
    seconds: options.Seconds = 10,
    project: options.Project = None,
    preset: options.Preset = None,
    settings: options.Settings = None,
    as_json: options.Json = False,
) -> None:
    """Measure the flight under each tuning of a grid.

    \b
    Examples:
      hero sweep gravity=0.5:1.5:0.25 thrust=2,3,4
      hero sweep gravity=0.5:1.5:0.25 thrust=2,3,4 --csv grid.csv --plot grid.png
      hero sweep fuel_drain=1:3:0.5 --solve 1-5 --preset gentle
    """
    from hero_tools import plots, saving
    from hero_tools.caves import sweep as grids
    from hero_tools.caves.choosing import choose, open_caves
    from hero_tools.selection import parse_settings

    grid, changes = grids.parse_grid(axes), parse_settings(settings)
    project = options.locate(project, *levels or (), output=csv or plot)
    chosen = choose(project, levels) if levels else []
    with ExitStack() as stack:
        # Opened first, so that a bad name or a missing library costs no waiting.
        figure = stack.enter_context(plots.chart(plot, (13, 9))) if plot else None
        points = grids.measure_grid(open_caves(project), preset, changes, grid)
        grids.solve_grid(points, chosen, preset, changes, seconds)
        if csv:
            saving.save(csv, grids.as_csv(points), filetypes.CSV)
        if figure:
            grids.draw_heat_maps(figure, grid, points)
    options.report({"points": list(map(asdict, points))}, grids.as_table(points), as_json, csv)
