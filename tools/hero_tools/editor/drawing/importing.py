"""Bringing an SVG file onto a canvas, and writing a canvas's lines as one."""

from __future__ import annotations

from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QDialog

from hero_py.content.sprites import Box
from hero_py.kit.pen import Shape
from hero_tools import filetypes
from hero_tools.editor import dialogs, theme
from hero_tools.editor.drawing.canvas import Canvas
from hero_tools.editor.drawing.toolbox import icon
from hero_tools.editor.form import Form, Property, Range
from hero_tools.editor.model import figures as ops
from hero_tools.editor.model import svg
from hero_tools.editor.model.figures import LINES, Figures
from hero_tools.editor.model.sprite import price
from hero_tools.editor.parts import column, label, row
from hero_tools.saving import save

PREVIEW = 260
MOST_STROKES = 255
TIPS = (
    "Each curve becomes this many straight strokes",
    "The longer side, in units",
    "Keep the file's own size and origin, with one of its units as one of ours",
    "Remove the lines that are there now",
)
KINDS = "SVG drawings (*.svg)"


class ImportDialog(QDialog):
    """It shows the strokes that a drawing comes to, and their cost, as the choices change."""

    def __init__(self, canvas: Canvas, path: Path) -> None:
        self.drawing = svg.Drawing(path)
        super().__init__(canvas)
        self.canvas, self.figures = canvas, Figures()
        own, (left, right, bottom, top) = self.drawing.polylines(1), canvas.sheet.bounds
        self._most = min(right - left, top - bottom)
        # Drawing programs put the origin at the top left. A file that does not was made for us.
        centred = any(x < 0 or y > 0 for figure in own for x, y in figure.points)
        self.choices = {
            "strokes to a curve": 3,
            "size": min(canvas.usual_size, self._most),
            "as drawn": centred and ops.fits(own, canvas.sheet.bounds),
            "replace": False,
        }
        self.form, self.picture, self.cost = Form(canvas.context), label(), label(wrap=True)
        self.picture.setStyleSheet(f"background: {theme.WELL}")
        self.buttons = dialogs.answers(self, "Import")
        sides = row(self.picture, column(self.form, self.cost, None))
        sides.setSpacing(14)
        self.setLayout(column(sides, self.buttons, margin=12))
        self.setWindowTitle(f"Import {path.name}")
        self._choose("replace", False)

    def _choose(self, name: str, value: float) -> None:
        canvas, choices = self.canvas, self.choices
        choices[name] = value
        curves = self.drawing.polylines(int(choices["strokes to a curve"]))
        size = None if choices["as drawn"] else choices["size"]
        self.figures = svg.sized(curves, size, ops.middle(canvas.sheet.bounds), canvas.finest)
        lines = tuple(figure.points for figure in self.figures)
        self.picture.setPixmap(icon(lines, theme.PHOSPHOR, PREVIEW).pixmap(PREVIEW))
        strokes = sum(len(line) - 1 for line in lines)
        if strokes > MOST_STROKES:
            cost, fault = None, f"the most is {MOST_STROKES}"
        elif not ops.fits(self.figures, canvas.sheet.bounds):
            cost, fault = None, "they do not fit"
        else:
            cost, fault = price(Shape(lines, uniform=canvas.uniform)), "the beam cannot draw them"
        verdict = "{:,} cycles, {} bytes".format(*cost) if cost else fault
        self.cost.setText(f"{strokes:,} strokes: {verdict}")
        self.buttons.buttons()[0].setEnabled(bool(cost and lines))
        ranges = {"strokes to a curve": Range(1, 32), "size": Range(1, self._most)}
        self.form.fill(
            [
                Property(key, choices[key], partial(self._choose, key), ranges.get(key), tip=tip)
                for key, tip in zip(choices, TIPS, strict=True)
            ]
        )


def import_svg(canvas: Canvas) -> None:
    """Ask for a file, and add its strokes to a canvas."""
    canvas.tool.finish()
    if path := dialogs.ask_to_open(canvas, "Import SVG", canvas.sheet.workspace.folder, KINDS):
        with canvas.context.attempt():
            if dialogs.agreed(dialog := ImportDialog(canvas, path)):
                new = tuple(filter(None, map(canvas.sheet.adopt, dialog.figures)))
                gone = LINES if dialog.choices["replace"] else ()
                canvas.add(
                    "Import SVG", new, tuple(f for f in canvas.figures if f.layer not in gone)
                )
                canvas.fit()


def export_svg(canvas: Canvas) -> None:
    """Ask for a file, and write a canvas's selected lines to it, or with none selected all."""
    canvas.tool.finish()
    figures = ops.excerpt(canvas.figures, canvas.selection) or canvas.figures
    if not (lines := [figure.points for figure in figures if figure.layer in LINES]):
        canvas.context.refuse("There are no lines to export")
        return
    left, right, bottom, top = ops.box_of(point for line in lines for point in line)
    usual = canvas.sheet.workspace.folder / f"{Path(canvas.sheet.location.name).name}.svg"
    if path := dialogs.ask_to_save(canvas, "Export SVG", usual, KINDS):
        with canvas.context.attempt():
            save(
                path,
                svg.to_svg(lines, Box(left - 1, right + 1, bottom - 1, top + 1)),
                filetypes.SVG,
            )
            canvas.context.said.emit(f"Wrote {path}")
