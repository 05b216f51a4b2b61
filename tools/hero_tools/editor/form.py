"""A pane of properties, made from a list of fields."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import Any, NamedTuple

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


class _Number(QDoubleSpinBox):
    def textFromValue(self, value: float) -> str:
        return f"{value:.10g}".replace(".", self.locale().decimalPoint())


class Form(QWidget):
    """It keeps its widgets while the fields keep their kinds, so that typing is not cut short."""

    def __init__(self, context: Context) -> None:
        super().__init__()
        self.context = context
        self.fields: Sequence[Property] = ()
        self.editors: dict[str, QWidget] = {}
        self._rows = QFormLayout(self)
        self._rows.setContentsMargins(0, 0, 0, 0)
        self._rows.setVerticalSpacing(4)
        self._rows.setFieldGrowthPolicy(QFormLayout.FieldGrowthPolicy.AllNonFixedFieldsGrow)

    def fill(self, fields: Sequence[Property]) -> None:
        """Show these fields."""
        kinds = [
            [(f.name, f.span, list(f.choices or ())) for f in fs] for fs in (self.fields, fields)
        ]
        if kinds[0] != kinds[1]:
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
                caption.setMinimumWidth(70)
                caption.setToolTip(field.tip)
                editor.setToolTip(field.tip)
                editor.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
                editor.installEventFilter(self)
                self._rows.addRow(caption, editor)
        self.fields = fields
        for field in fields:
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
            number.valueChanged.connect(lambda to: changed(low + round((to - low) / step) * step))
            return number
        if field.choices is not None:
            combo = QComboBox()
            combo.addItems(list(field.choices))
            combo.setSizeAdjustPolicy(combo.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
            combo.textActivated.connect(changed)
            return combo
        if isinstance(field.value, bool):
            flag = QCheckBox()
            flag.toggled.connect(changed)
            return flag
        line = QLineEdit()
        line.editingFinished.connect(lambda: changed(line.text()))
        return line

    def _changed(self, name: str, value: Any) -> None:
        field = next(field for field in self.fields if field.name == name)
        value = field.choices[value] if field.choices else value
        if value != field.value:
            with self.context.attempt():
                field.change(value)
        self.fill(self.fields)


def _show(editor: QWidget, field: Property) -> None:
    with QSignalBlocker(editor):
        if isinstance(editor, QSlider | QDoubleSpinBox):
            editor.setValue(field.value)
        elif isinstance(editor, QComboBox):
            values = list((field.choices or {}).values())
            editor.setCurrentIndex(values.index(field.value) if field.value in values else -1)
        elif isinstance(editor, QCheckBox):
            editor.setChecked(field.value)
        elif isinstance(editor, QLineEdit) and editor.text() != field.value:
            editor.setText(field.value)
