"""A pane of properties, made from a list of fields."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import Any, NamedTuple, cast

from PySide6.QtCore import QEvent, QObject, QSignalBlocker, Qt
from PySide6.QtWidgets import (
    QApplication,
    QCheckBox,
    QComboBox,
    QDoubleSpinBox,
    QFormLayout,
    QLineEdit,
    QSlider,
    QWidget,
)

from hero_tools.editor.context import Context
from hero_tools.editor.parts import label


class Range(NamedTuple):
    """The numbers that a field takes."""

    low: float
    high: float
    step: float = 1
    slider: bool = False


class Property(NamedTuple):
    """A number if it has a span, a choice if it has names, or else a flag or a text."""

    name: str
    value: Any
    change: Callable[[Any], object]
    span: Range | None = None
    choices: Mapping[str, Any] | None = None
    tip: str = ""
    mixed: bool = False
    """Whether it stands for several things that differ. It then shows blank."""


class _Number(QDoubleSpinBox):
    def textFromValue(self, value: float) -> str:
        return f"{value:.10g}".replace(".", self.locale().decimalPoint())


class Form(QWidget):
    """What is half typed in it outlasts any change but one of that same property."""

    def __init__(self, context: Context) -> None:
        super().__init__()
        self.context = context
        self.fields: Sequence[Property] = ()
        self.editors: dict[str, QWidget] = {}
        self._typing: Property | None = None
        """The property whose text has been typed in and not yet entered."""
        self._rows = QFormLayout(self)
        self._rows.setContentsMargins(0, 0, 0, 0)
        self._rows.setVerticalSpacing(4)
        self._rows.setFieldGrowthPolicy(QFormLayout.FieldGrowthPolicy.AllNonFixedFieldsGrow)

    def fill(self, fields: Sequence[Property]) -> None:
        """Show these fields."""
        values = {field.name: field.value for field in fields}
        if self._typing and values.get(self._typing.name) != self._typing.value:
            self._typing = None
        kinds = [[(f.name, f.span, f.choices is None) for f in fs] for fs in (self.fields, fields)]
        if kinds[0] != kinds[1]:
            self._typing = None
            while item := self._rows.takeAt(0) if self._rows.count() else None:
                if widget := item.widget():
                    widget.blockSignals(True)
                    widget.hide()
                    widget.deleteLater()
            while self._rows.rowCount():
                self._rows.removeRow(0)
            self.editors = {field.name: self._editor(field) for field in fields}
            for field, editor in zip(fields, self.editors.values(), strict=True):
                caption = label(field.name, "quiet")
                caption.setMinimumWidth(60)
                caption.setToolTip(field.tip)
                editor.setToolTip(field.tip)
                editor.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
                editor.installEventFilter(self)
                self._rows.addRow(caption, editor)
        self.fields = fields
        for field in fields:
            if not (self._typing and self._typing.name == field.name):
                _show(self.editors[field.name], field)

    def eventFilter(self, editor: QObject, event: QEvent) -> bool:
        """The wheel scrolls the pane, and changes no field that it merely passes over."""
        passing = event.type() == QEvent.Type.Wheel and editor is not QApplication.focusWidget()
        if passing:
            event.ignore()
        return passing

    def _editor(self, field: Property) -> QWidget:
        changed = partial(self._changed, field.name)
        if (span := field.span) and span.slider:
            slider = QSlider(Qt.Orientation.Horizontal)
            slider.setRange(int(span.low), int(span.high))
            slider.valueChanged.connect(changed)
            return slider
        if span:
            number = _Number()
            number.setDecimals(0 if span.step >= 1 else 4)
            number.setRange(span.low, span.high)
            number.setSingleStep(span.step)
            number.setKeyboardTracking(False)
            low, step = span.low, span.step

            def enter() -> None:
                changed(low + round((number.value() - low) / step) * step)

            number.valueChanged.connect(enter)
            number.editingFinished.connect(lambda: enter() if self._typing else None)
            _text_box(number).textEdited.connect(lambda: self._type(field.name))
            return number
        if field.choices is not None:
            combo = QComboBox()
            combo.setSizeAdjustPolicy(combo.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
            combo.textActivated.connect(changed)
            return combo
        if isinstance(field.value, bool):
            flag = QCheckBox()
            flag.toggled.connect(changed)
            return flag
        line = QLineEdit()
        line.editingFinished.connect(lambda: changed(line.text()))
        line.textEdited.connect(lambda: self._type(field.name))
        return line

    def _type(self, name: str) -> None:
        self._typing = next(field for field in self.fields if field.name == name)

    def _changed(self, name: str, value: Any) -> None:
        field = next(field for field in self.fields if field.name == name)
        value = field.choices[value] if field.choices else value
        self._typing = None
        if value != field.value or field.mixed:
            with self.context.attempt():
                field.change(value)
        self.fill(self.fields)


def _text_box(editor: QWidget) -> QLineEdit:
    return editor.findChild(QLineEdit) or cast(QLineEdit, editor)


def _show(editor: QWidget, field: Property) -> None:
    with QSignalBlocker(editor):
        if isinstance(editor, QSlider | QDoubleSpinBox):
            editor.setValue(field.value)
            if field.mixed:
                _text_box(editor).clear()
                _text_box(editor).setPlaceholderText("several")
        elif isinstance(editor, QComboBox):
            names, values = list(field.choices or {}), list((field.choices or {}).values())
            if names != [editor.itemText(at) for at in range(editor.count())]:
                editor.clear()
                editor.addItems(names)
            editor.setCurrentIndex(
                values.index(field.value) if field.value in values and not field.mixed else -1
            )
        elif isinstance(editor, QCheckBox):
            editor.setChecked(field.value)
        elif isinstance(editor, QLineEdit) and editor.text() != field.value:
            editor.setText(field.value)
