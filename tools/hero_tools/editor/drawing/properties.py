"""The properties of a canvas's selection and of its reference image."""

from __future__ import annotations

from functools import partial
from pathlib import Path
from typing import Any, cast

from PySide6.QtGui import QImageReader
from PySide6.QtWidgets import QWidget

from hero_py.content.scalars import Choice, Number, Scalar
from hero_py.content.sprites import Box
from hero_tools.editor import dialogs
from hero_tools.editor.drawing.canvas import Canvas
from hero_tools.editor.drawing.view import load_image
from hero_tools.editor.form import Form, Property, Range
from hero_tools.editor.model import figures as ops
from hero_tools.editor.model import references
from hero_tools.editor.model.figures import LINES, Figure
from hero_tools.editor.model.references import Reference
from hero_tools.editor.parts import action, button, column, heading, label, row
from hero_tools.errors import UsageError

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
            fields += [
                self._size(box, axis) for axis in (0, 1) if box[2 * axis] < box[2 * axis + 1]
            ]
        if len(indexes) == 1:
            figure = canvas.figures[index := min(indexes)]
            title = figure.kind.name if figure.kind else NOUNS.get(figure.layer, figure.layer)
            if figure.layer == "walls":
                note, fields = "", self._wall(index, figure)
            elif figure.layer not in LINES:
                unknown = "" if figure.layer == "start" else "The rules have no such kind."
                note = figure.kind.about if figure.kind else unknown
        fields += self._keys([(index, canvas.figures[index]) for index in sorted(indexes)])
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
            self._place(name, wall.points[at][axis], axis, frozenset([(index, at)]))
            for name, at, axis in sides
        ]

    def _size(self, box: Box, axis: int) -> Property:
        canvas, name = self.canvas, ("size x", "size y")[axis]
        size, (_, most, step, _) = box[2 * axis + 1] - box[2 * axis], self._span(axis)

        def scale(to: float) -> None:
            by = (1, to / size) if axis else (to / size, 1)
            canvas.transform("Scale", ops.scaling((box.left, box.bottom), by), canvas.gesture(name))

        return Property(name, size, scale, Range(step, max(2 * most, size), step))

    def _keys(self, chosen: list[tuple[int, Figure]]) -> list[Property]:
        """Each key that any selected figure has. A change of it reaches all that have it."""
        holders: dict[str, list[tuple[int, Property]]] = {}
        for index, figure in chosen:
            for field in _own_keys(figure):
                holders.setdefault(field.name, []).append((index, field))
        return [
            held[0][1]._replace(
                change=partial(self._set, name, held),
                mixed=len({field.value for _, field in held}) > 1,
            )
            for name, held in holders.items()
        ]

    def _set(self, name: str, holders: list[tuple[int, Property]], value: Any) -> None:
        canvas, figures = self.canvas, list(self.canvas.figures)
        for index, field in holders:
            if (span := field.span) and (
                not span.low <= value <= span.high or (value - span.low) % span.step
            ):
                noun = figures[index].keys.get("kind")
                raise UsageError(f"the {noun}'s {name} cannot be {value:g}")
            keys = {**figures[index].keys, **cast(dict[str, Any], field.change(value))}
            if field.value != value:
                figures[index] = figures[index]._replace(
                    keys={k: v for k, v in keys.items() if v is not None}
                )
        canvas.commit(f"Set {name}", tuple(figures), canvas.selection, canvas.gesture(name))


def _own_keys(figure: Figure) -> list[Property]:
    """A figure's keys beside its position. Each `change` gives the keys to write."""
    if figure.layer == "walls":
        return [Property("magma", figure.magma, lambda on: {"kind": "magma" if on else None})]
    forms = figure.kind.keys if figure.kind else {}
    return [_field(name, value, forms[name]) for name, value in figure.values().items()]


def _field(name: str, value: Any, form: Scalar[Any]) -> Property:
    def change(to: Any) -> dict[str, Any]:
        return {name: to}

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

    def __init__(self, canvas: Canvas) -> None:
        super().__init__()
        self.canvas = canvas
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
            self._put(Reference(path, width=self.canvas.usual_size))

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
        folder = self.canvas.context.workspace.folder
        if path := dialogs.ask_to_open(self, "Reference image", folder, f"Images ({kinds})"):
            self.use(path)

    def _put(self, reference: Reference | None, gesture: object = None) -> None:
        sheet = self.canvas.sheet
        with self.canvas.context.attempt():
            references.put(sheet.workspace, sheet.location, reference, gesture)
