"""The level panel's tools. There is one for each kind that the rules declare."""

from __future__ import annotations

from PySide6.QtGui import QIcon

from hero_py.content.caves import kinds_of
from hero_py.ruleset import cave_rules
from hero_tools.editor import theme
from hero_tools.editor.drawing.toolbox import Toolbox, icon
from hero_tools.editor.drawing.tools import PolylineTool, StampTool, WallTool
from hero_tools.editor.levels.canvas import RoomCanvas
from hero_tools.editor.model.appearance import appearance
from hero_tools.editor.model.figures import Figure

CAVE = [[(0, 10), (1, 3), (4, 0), (8, 3), (10, 1), (12, 10)]]
DECOR = [[(0, 9), (2, 2), (4, 9), (6.5, 0), (9, 9), (10.5, 5), (12, 9)]]
WALL = [[(0, 0), (0, 12), (7, 12), (7, 0), (0, 0), (7, 12)]]


def palette(canvas: RoomCanvas) -> Toolbox:
    """The tools of a room. The hazards take the digits as their keys."""

    def picture(sample: Figure) -> QIcon:
        if sample.kind:
            paths = canvas.art.looks[sample.kind.rule].frames[0].paths
            return icon(paths, theme.colour_of(sample))
        strokes = appearance(sample, canvas.art).strokes
        return icon([[stroke[:2], stroke[2:4]] for stroke in strokes], theme.colour_of(sample))

    def stamp(name: str, key: str, sample: Figure, about: str, apart: bool) -> None:
        tool = StampTool(canvas, name, sample, about)
        box.add(name.replace("_", " ").capitalize(), key, tool, picture(sample), apart)

    box = Toolbox(canvas)
    box.add(
        "Cave", "C", PolylineTool(canvas, "cave"), icon(CAVE, theme.BY_LAYER["cave"]), apart=True
    )
    box.add("Decor", "D", PolylineTool(canvas, "decor"), icon(DECOR, theme.BY_LAYER["decor"]))
    box.add("Wall", "W", WallTool(canvas, {}), icon(WALL, theme.BY_LAYER["walls"]))
    magma = icon([*WALL, [(0, 12), (7, 0)]], theme.BY_LAYER["magma"])
    box.add("Magma", "A", WallTool(canvas, {"kind": "magma"}), magma)
    hazards = [
        k
        for place in ("enemies", "fixtures")
        for k in kinds_of(cave_rules()).values()
        if k.place == place
    ]
    for index, kind in enumerate(hazards):
        sample = Figure(kind.place, ((0, 0),), {"kind": kind.name})
        apart = index == 0 or kind.place != hazards[index - 1].place
        stamp(kind.name, "1234567890"[index : index + 1], sample, kind.about, apart)
    stamp("miner", "M", Figure("miner", ((0, 0),)), kinds_of(cave_rules())["miner"].about, True)
    stamp("start", "S", Figure("start", ((0, 0),)), "A level has one, so it moves here.", False)
    box.add_image_tool()
    return box
