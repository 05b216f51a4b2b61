"""The level panel's tools. There is one for each kind that the rules declare."""

from __future__ import annotations

from hero_tools.editor import theme
from hero_tools.editor.drawing.toolbox import Toolbox, icon
from hero_tools.editor.drawing.tools import ImageTool, PolylineTool, SelectTool, StampTool, WallTool
from hero_tools.editor.levels.canvas import RoomCanvas
from hero_tools.editor.model.appearance import CROSS, sprite_of
from hero_tools.editor.model.figures import Figure

CAVE = [[(0, 10), (1, 3), (4, 0), (8, 3), (10, 1), (12, 10)]]
DECOR = [[(0, 9), (2, 2), (4, 9), (6.5, 0), (9, 9), (10.5, 5), (12, 9)]]
WALL = [[(0, 0), (0, 12), (7, 12), (7, 0), (0, 0), (7, 12)]]


class Palette(Toolbox):
    """The tools of a room. The hazards take the digits as their keys."""

    def __init__(self, canvas: RoomCanvas) -> None:
        super().__init__(canvas)
        self.room_canvas = canvas
        for name, key, layer, paths in ("Cave", "C", "cave", CAVE), ("Decor", "D", "decor", DECOR):
            picture = icon(paths, theme.BY_LAYER[layer])
            self.add(name, key, PolylineTool(canvas, layer), picture, apart=layer == "cave")
        self.add("Wall", "W", WallTool(canvas, {}), icon(WALL, theme.BY_LAYER["walls"]))
        magma = icon([*WALL, [(0, 12), (7, 0)]], theme.BY_LAYER["magma"])
        self.add("Magma", "A", WallTool(canvas, {"kind": "magma"}), magma)
        self._fixed = len(self.actions())
        self._basis: object = None
        self.follow()

    def follow(self) -> None:
        """Make the things' tools again, if the rules or the sprites have changed."""
        canvas = self.room_canvas
        workspace = canvas.sheet.workspace
        if self._basis == (basis := (workspace.rules, canvas.stage)):
            return
        self._basis = basis
        if isinstance(canvas.tool, StampTool | ImageTool):
            self.tools["Select"].setChecked(True)
            canvas.use(SelectTool(canvas))
        for command in self.actions()[self._fixed :]:
            self.removeAction(command)
            self.tools.pop(command.text(), None)
            command.deleteLater()
        kinds = workspace.kinds.values()
        hazards = [k for place in ("enemies", "fixtures") for k in kinds if k.place == place]
        for index, kind in enumerate(hazards):
            sample = Figure(kind.place, ((0, 0),), {"kind": kind.name}, kind)
            apart = index == 0 or kind.place != hazards[index - 1].place
            self._add_stamp(kind.name, "1234567890"[index : index + 1], sample, kind.about, apart)
        miner = workspace.kinds["miner"]
        self._add_stamp("miner", "M", Figure("miner", ((0, 0),), {}, miner), miner.about, True)
        start = Figure("start", ((0, 0),))
        self._add_stamp("start", "S", start, "A level has one, so it moves here.", False)
        self.add_image_tool()

    def _add_stamp(self, name: str, key: str, sample: Figure, about: str, apart: bool) -> None:
        sprite = sprite_of(sample, self.room_canvas.stage)
        paths = (
            sprite.frames[0].paths
            if sprite
            else [[(x0, y0), (x1, y1)] for x0, y0, x1, y1, _ in CROSS]
        )
        tool, picture = (
            StampTool(self.canvas, name, sample, about),
            icon(paths, theme.colour_of(sample)),
        )
        self.add(name.replace("_", " ").capitalize(), key, tool, picture, apart)
