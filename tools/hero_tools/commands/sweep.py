"""`hero sweep`: tuning by grid."""

from contextlib import ExitStack
from dataclasses import asdict
from pathlib import Path
from typing import Annotated

import typer

from hero_tools import filetypes
from hero_tools.commands import options
from hero_tools.errors import UsageError

MOST_NEAREST = 10


def sweep(
    axes: Annotated[
        list[str] | None,
        typer.Argument(metavar="[NAME=VALUES]...", help="A list, 2,3,4, or FIRST:LAST:STEP."),
    ] = None,
    aims: Annotated[
        list[str] | None,
        typer.Option("--aim", metavar="NAME=VALUE", help="A figure to come near. May be repeated."),
    ] = None,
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

    With --aim it lists the tunings whose figures come nearest. With --aim and no grid, it finds
    each single tuning value that can bring them nearer.

    \b
    Examples:
      hero sweep fuel_drain=0.2:1:0.2 climb_speed=1,2,3
      hero sweep fuel_drain=0.2:1:0.2 climb_speed=1,2,3 --csv grid.csv --plot grid.png
      hero sweep fuel_drain=1:3:0.5 --solve 1-5 --preset gentle
      hero sweep --aim hover_time=15
      hero sweep fuel_drain=0.2:2:0.1 climb_speed=1:3:0.5 --aim hover_time=15 --aim climb_time=2
    """
    from hero_tools import plots, saving
    from hero_tools.caves import sweep as grids
    from hero_tools.caves.aims import parse_aims, single_changes
    from hero_tools.caves.choosing import choose, open_caves
    from hero_tools.selection import parse_settings

    grid, changes = grids.parse_grid(axes or ()), parse_settings(settings)
    wanted = parse_aims(aims or ())
    if not grid and (plot or not wanted):
        needs = "a heat map needs a grid" if plot else "give a grid or an --aim"
        raise UsageError(f"{needs}, such as thrust=2,3,4")
    project = options.locate(project, *levels or (), output=csv or plot)
    chosen = choose(project, levels) if levels else []
    with ExitStack() as stack:
        # Opened first, so that a bad name or a missing library costs no waiting.
        figure = stack.enter_context(plots.chart(plot, (13, 9))) if plot else None
        content = open_caves(project).content(preset, changes)
        # With no grid, the tuning as it stands is listed too, to compare the changes with.
        tunings = grids.grid_points(grid) if grid else [{}, *single_changes(content, wanted)]
        points = grids.measure_points(content, tunings)
        grids.solve_grid(points, chosen, preset, changes, seconds)
        if figure:
            grids.draw_heat_maps(figure, grid, points)
        if wanted:
            points = grids.nearest_first(points, wanted)
        if csv:
            saving.save(csv, grids.as_csv(points), filetypes.CSV)
    table = grids.as_table(points[:MOST_NEAREST] if wanted else points)
    options.report({"points": list(map(asdict, points))}, table, as_json, csv)
