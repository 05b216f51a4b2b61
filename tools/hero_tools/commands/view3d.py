"""`hero view3d`: a level or a Doom map, in solid 3D."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from hero_tools.commands import options
from hero_tools.errors import UsageError
from hero_tools.terminal import say

if TYPE_CHECKING:
    from hero_tools.solid.tour import Tour

PICTURE_SIZE = 800


def view3d(
    source: Annotated[
        str,
        typer.Argument(metavar="[LEVEL|WAD]", help="A level's number or file, or a Doom WAD."),
    ] = "1",
    map_name: Annotated[
        str | None, typer.Option("--map", metavar="NAME", help="The WAD's map. Default: its first.")
    ] = None,
    png: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="Save the view from the start, and open no window."),
    ] = None,
    on: options.On = options.Side.PYTHON,
    console: options.Console = "typical",
    project: options.Project = None,
    as_json: options.Json = False,
) -> None:
    """Fly through a level, or walk a Doom map, with hidden lines removed.

    With --on rom the lines go through a smart cartridge to the emulated console. With --png or
    --json there is no window.

    \b
    Examples:
      hero view3d 3
      hero view3d my-cave.yaml --on rom
      hero view3d freedoom1.wad --map E1M2
      hero view3d freedoom2.wad --png start.png
    """
    from hero_tools.solid import renderer
    from hero_tools.solid.viewer import Viewer

    if png and png.suffix.lower() != ".png":
        raise UsageError(f"{png}: the name must end in .png")
    viewer = Viewer(_open(source, map_name, project))
    if on == options.Side.ROM:
        from hero_tools.solid.cartridge import SmartCartridge

        options.warn_if_slow()
        viewer.cartridge = SmartCartridge(console.lower())
    if not (png or as_json):
        if not renderer.COMPILED:
            say("The renderer is slow: there was no C compiler when it was installed.")
        viewer.show()
        return

    strokes = viewer.advance(0)
    if png:
        from hero_tools.images import save_png

        save_png(strokes, png, PICTURE_SIZE)
    lines = viewer.cartridge.offered if viewer.cartridge else len(strokes)
    result = {"name": viewer.tour.title, "lines": lines, "visible": viewer.visible}
    options.report(result, f"{png}: {viewer.tour.title}, {viewer.caption()}", as_json)


def _open(source: str, map_name: str | None, project: Path | None) -> Tour:
    if Path(source).suffix.lower() in (".wad", ".iwad", ".pwad"):
        from hero_tools.solid.wad import read_map
        from hero_tools.solid.walk import Walk

        return Walk(read_map(Path(source), map_name))
    if map_name is not None:
        raise UsageError(f"--map chooses a map of a .wad file, and {source} is not one")

    from hero_tools.caves.choosing import open_caves
    from hero_tools.selection import parse_level
    from hero_tools.solid.flight import Flight

    level = parse_level(source)
    return Flight(
        open_caves(options.locate(project, source), level), level if isinstance(level, int) else 1
    )
