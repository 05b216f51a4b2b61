"""A sprite's keys, and what its frame comes to: box, offset, deltas and cost."""

from __future__ import annotations

from functools import partial

from PySide6.QtWidgets import QWidget

from hero_py.content.editing.tree import numeric
from hero_py.content.sprites import HOLD, extent
from hero_py.kit.pen import SCREEN, Shape
from hero_tools.editor.drawing.tools import PolylineTool
from hero_tools.editor.form import Form, Property, Range
from hero_tools.editor.model.sprite import Frame, price
from hero_tools.editor.parts import Table, column, heading, label
from hero_tools.editor.sprites.canvas import SpriteCanvas

FIT = "Keep the box round all the frames"


class Facts(QWidget):
    """It follows each move of a drag, and each point of a line that is still being drawn."""

    def __init__(self, canvas: SpriteCanvas) -> None:
        super().__init__()
        self.canvas = canvas
        self.form = Form(canvas.context)
        self.summary = label(wrap=True)
        self.deltas = Table(pen=5, dx=8, dy=8)
        self.deltas.setMinimumHeight(130)
        parts = heading("Sprite"), self.form, heading("This frame"), self.summary, self.deltas
        self.setLayout(column(*parts))
        canvas.selected.connect(self._show_keys)
        for signal in canvas.selected, canvas.dragged:
            signal.connect(self._show_frame)

    def _show_keys(self) -> None:
        frame = self.canvas.drawn
        self.form.fill([] if frame.letter else _fields(frame))

    def _show_frame(self) -> None:
        canvas = self.canvas
        paths = [figure.points for figure in canvas.figures]
        if isinstance(canvas.tool, PolylineTool) and canvas.tool.points:
            paths.append(tuple(canvas.tool.points))
        shape = Shape(tuple(paths), numeric(canvas.drawn.data.get("advance")) or 0)
        left, right, bottom, top = extent((shape,))
        rows: list[tuple[str, ...]] = []
        marked, x, y = [], 0.0, 0.0
        for index, path in enumerate(paths):
            for at, (to_x, to_y) in enumerate(path):
                marked += [len(rows)] * ((index, at) in canvas.selection)
                rows.append(("down" if at else "up", f"{to_x - x:+g}", f"{to_y - y:+g}"))
                x, y = to_x, to_y
        self.deltas.fill(rows, marked)
        cost, first = price(shape), paths[0][0] if paths else (0, 0)
        lines = [
            "{:,} cycles, {} bytes".format(*cost) if cost else "The beam cannot draw this",
            f"{len(rows) - len(paths)} strokes in {len(paths)} chain{'s' * (len(paths) != 1)}",
            f"Box: x {left:g} to {right:g}, y {bottom:g} to {top:g}",
            "Centre to first point: {:+g}, {:+g}".format(*first),
        ]
        self.summary.setText("\n".join(lines))


def _fields(frame: Frame) -> list[Property]:
    size = [frame.sprite.half_width, frame.sprite.half_height] if frame.sprite else [0, 0]
    own, units = "half_size" in frame.data, Range(0, SCREEN)
    resize, boxed = partial(frame.set_key, "half_size"), "Of the box that it collides with"

    def number(key: str, default: int, span: Range, tip: str) -> Property:
        value = numeric(frame.data.get(key)) or default
        return Property(key, value, partial(frame.set_key, key), span, tip=tip)

    return [
        number("hold", HOLD, Range(1, 128), "For how many of the game's frames each one shows"),
        number("advance", 0, units, "How far to the right the next shape in a row starts"),
        Property("half width", size[0], lambda to: resize([to, size[1]]), units, tip=boxed),
        Property("half height", size[1], lambda to: resize([size[0], to]), units, tip=boxed),
        Property("fit box", not own, lambda fit: resize(None if fit else size), tip=FIT),
    ]
