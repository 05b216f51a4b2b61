"""The properties of a canvas's selection and of its reference image."""

from __future__ import annotations

from functools import partial
from pathlib import Path
from typing import Any

from PySide6.QtGui import QImageReader
from PySide6.QtWidgets import QFileDialog, QWidget

from hero_py.content.scalars import Choice, Number, Scalar
from hero_tools.editor.drawing.canvas import Canvas
from hero_tools.editor.drawing.view import load_image
from hero_tools.editor.form import Form, Property, Range
from hero_tools.editor.model import figures as ops
from hero_tools.editor.model import references
from hero_tools.editor.model.figures import LINES, Figure
from hero_tools.editor.model.references import Reference
from hero_tools.editor.parts import action, button, column, heading, label, row

NOUNS = {"cave": "Cave line", "decor": "Decor line", "frame": "Line", "walls": "Wall"}


class SelectionPane(QWidget):
    """A thing's fields and their ranges come from its declaration in the rules."""

    def __init__(self, canvas: Canvas) -> None:
        super().__init__()
        self.canvas = canvas
        self.title, self.note = heading(""), label(role="quiet", wrap=True)
        self.form = Form(canvas.context)
        self.setLayout(column(self.title, self.note, self.form))
        canvas.selected.connect(self.refresh)
        self.refresh()

    def refresh(self) -> None:
        canvas = self.canvas
        points = [canvas.figures[index].points[at] for index, at in canvas.selection]
        indexes = {index for index, _ in canvas.selection}
        title, note, fields = "Selection", "Nothing is selected.", []
        if points:
            note = f"{len(points)} points" if len(points) > 1 else "One point"
            box = ops.box_of(points)
            fields = [self._place("x", box.left, 0), self._place("y", box.bottom, 1)]
        if len(indexes) == 1:
            figure = canvas.figures[index := min(indexes)]
            title = figure.kind.name if figure.kind else NOUNS.get(figure.layer, figure.layer)
            if figure.layer == "walls":
                note, fields = "", self._wall(index, figure)
            elif figure.kind:
                note = figure.kind.about
                fields += [
                    _field(name, value, figure.kind.keys[name], partial(self._set, index, name))
                    for name, value in figure.values().items()
                ]
            elif figure.layer not in LINES:
                note = "" if figure.layer == "start" else "The rules have no such kind."
        self.title.setText(title.upper())
        self.note.setText(note)
        self.note.setVisible(bool(note))
        self.form.fill(fields)

    def _span(self, axis: int) -> Range:
        bounds = self.canvas.sheet.bounds
        return Range(bounds[2 * axis], bounds[2 * axis + 1], self.canvas.finest)

    def _place(
        self, name: str, value: float, axis: int, points: ops.Selection | None = None
    ) -> Property:
        def move(to: float) -> None:
            canvas, by = self.canvas, (0, to - value) if axis else (to - value, 0)
            moved = ops.moved(canvas.figures, points or canvas.selection, by, canvas.sheet.bounds)
            canvas.commit("Move", moved, canvas.selection, canvas.gesture(name))

        return Property(name, value, move, self._span(axis))

    def _wall(self, index: int, wall: Figure) -> list[Property]:
        sides = ("left", 0, 0), ("right", 2, 0), ("bottom", 0, 1), ("top", 2, 1)
        return [
            *(
                self._place(name, wall.points[at][axis], axis, frozenset([(index, at)]))
                for name, at, axis in sides
            ),
            Property(
                "magma", wall.magma, lambda on: self._set(index, "kind", "magma" if on else None)
            ),
        ]

    def _set(self, index: int, key: str, value: Any) -> None:
        canvas, figures = self.canvas, list(self.canvas.figures)
        keys = {**figures[index].keys, key: value}
        if value is None:
            del keys[key]
        figures[index] = figures[index]._replace(keys=keys)
        canvas.commit(f"Set {key}", tuple(figures), canvas.selection, canvas.gesture(key))


def _field(name: str, value: Any, form: Scalar[Any], change: partial[None]) -> Property:
    if isinstance(form, Number):
        numbers = form.allowed[0], form.allowed[-1], form.allowed.step
        low, high, step = (each / form.unit for each in numbers)
        return Property(name, value / form.unit, change, Range(low, high, step))
    if isinstance(form, Choice):
        chosen = next(key for key, each in form.choices.items() if each == value)
        return Property(name, chosen, change, choices={key: key for key in form.choices})
    return Property(name, value, change)


class ReferencePane(QWidget):
    """The image that lies under a room or a sprite, to trace over."""

    def __init__(self, canvas: Canvas, first_width: float) -> None:
        super().__init__()
        self.canvas, self.first_width = canvas, first_width
        self.name, self.form = label(role="quiet", wrap=True), Form(canvas.context)
        choose = action(self, "Choose…", self._choose, tip="Choose an image to trace over")
        self.remove = action(self, "Remove", lambda: self._put(None))
        buttons = row(button(choose), button(self.remove), None)
        self.setLayout(column(heading("Reference image"), self.name, self.form, buttons))
        canvas.selected.connect(self.refresh)
        self.refresh()

    def use(self, path: Path) -> None:
        """Trace over this image."""
        load_image.cache_clear()
        if load_image(path).isNull():
            self.canvas.context.refuse(f"{path}: this is not an image that can be read")
        else:
            self._put(Reference(path, width=self.first_width))

    def refresh(self) -> None:
        image = self.canvas.reference
        self.remove.setEnabled(bool(image))
        self.name.setVisible(bool(image))
        if not image:
            self.form.fill([])
            return
        self.name.setText(image.image.name + " (not found)" * load_image(image.image).isNull())

        def change(key: str, value: object) -> None:
            self._put(image._replace(**{key: value}), (key, self.canvas.sheet.location))  # type: ignore[arg-type]

        def fade(percent: int) -> None:
            change("opacity", percent / 100)

        spans = {
            "x": Range(-999, 999, 0.25),
            "y": Range(-999, 999, 0.25),
            "width": Range(1, 9999, 0.25),
        }
        keys = ["locked", "hidden"] if image.locked else [*spans, "locked", "hidden"]
        fields = [Property(k, getattr(image, k), partial(change, k), spans.get(k)) for k in keys]
        fields.insert(
            -2, Property("opacity", round(image.opacity * 100), fade, Range(0, 100, 1, True))
        )
        self.form.fill(fields)

    def _choose(self) -> None:
        kinds = " ".join(f"*.{each.toStdString()}" for each in QImageReader.supportedImageFormats())
        folder = str(self.canvas.context.workspace.folder)
        name, _ = QFileDialog.getOpenFileName(self, "Reference image", folder, f"Images ({kinds})")
        if name:
            self.use(Path(name))

    def _put(self, reference: Reference | None, gesture: object = None) -> None:
        sheet = self.canvas.sheet
        with self.canvas.context.attempt():
            references.put(sheet.workspace, sheet.location, reference, gesture)
