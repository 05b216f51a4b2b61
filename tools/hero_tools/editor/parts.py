"""Small widgets, and short ways to lay them out."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from typing import TypeVar

from PySide6.QtCore import QItemSelectionModel, QPoint, QRectF, QSignalBlocker, Qt
from PySide6.QtGui import QAction, QColor, QKeySequence, QPainter, QPaintEvent
from PySide6.QtWidgets import (
    QAbstractItemView,
    QBoxLayout,
    QHBoxLayout,
    QLabel,
    QLayout,
    QListWidget,
    QMenu,
    QScrollArea,
    QSizePolicy,
    QSplitter,
    QToolBar,
    QToolButton,
    QTreeWidget,
    QTreeWidgetItem,
    QVBoxLayout,
    QWidget,
)

from hero_tools.editor import theme

Part = QWidget | QLayout | None
"""None is empty space, which takes what the others leave."""
MenuItem = tuple[str, Callable[[], object]]
"""What a menu says, and what choosing that does."""
Layout = TypeVar("Layout", bound=QBoxLayout)


def row(*parts: Part, margin: int = 0) -> QHBoxLayout:
    return _filled(QHBoxLayout(), parts, margin)


def column(*parts: Part, margin: int = 0) -> QVBoxLayout:
    return _filled(QVBoxLayout(), parts, margin)


def _filled(box: Layout, parts: Iterable[Part], margin: int) -> Layout:
    box.setContentsMargins(margin, margin, margin, margin)
    box.setSpacing(5)
    for part in parts:
        if part is None:
            box.addStretch(1)
        elif isinstance(part, QLayout):
            box.addLayout(part)
        else:
            box.addWidget(part)
    return box


def pane(layout: QLayout) -> QWidget:
    """A widget that holds a layout."""
    widget = QWidget()
    widget.setLayout(layout)
    return widget


def scrolling(layout: QLayout) -> QScrollArea:
    """A pane that scrolls up and down when the window is short."""
    area = QScrollArea()
    area.setWidgetResizable(True)
    area.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
    area.setWidget(pane(layout))
    area.setMinimumWidth(200)
    return area


def split(*panes: tuple[QWidget, int], upright: bool = False) -> QSplitter:
    """Panes with their first sizes. Side by side, the large ones share a change of width."""
    splitter = QSplitter(Qt.Orientation.Vertical if upright else Qt.Orientation.Horizontal)
    splitter.setChildrenCollapsible(False)
    splitter.setHandleWidth(8)
    sizes = [size for _, size in panes]
    for widget, _ in panes:
        splitter.addWidget(widget)
    if not upright:
        for index, size in enumerate(sizes):
            splitter.setStretchFactor(index, size > max(sizes) / 2)
    splitter.setSizes(sizes)
    return splitter


def label(text: str = "", role: str = "", wrap: bool = False) -> QLabel:
    """A label whose text is never taken for markup."""
    made = QLabel(text)
    made.setTextFormat(Qt.TextFormat.PlainText)
    made.setProperty("role", role)
    made.setWordWrap(wrap)
    made.setIndent(0)
    return made


def heading(text: str) -> QLabel:
    return label(text.upper(), "heading")


def action(
    owner: QWidget,
    text: str,
    run: Callable[[], object],
    keys: str = "",
    tip: str = "",
    checked: bool | None = None,
) -> QAction:
    """A command, whose keys work while its owner shows. With `checked` it is a switch."""
    made = QAction(text, owner)
    made.setShortcuts(QKeySequence.listFromString(keys) if keys else [])
    made.setToolTip((tip or made.toolTip()) + (f" ({keys.split('; ')[0]})" if keys else ""))
    made.setIconText(text)
    made.setCheckable(checked is not None)
    made.setChecked(bool(checked))
    made.triggered.connect(lambda: run())
    owner.addAction(made)
    return made


def button(command: QAction, look: str = "framed") -> QToolButton:
    """A button for a command. It leaves the keyboard where it was."""
    made = QToolButton()
    made.setDefaultAction(command)
    made.setProperty(look, True)
    made.setFocusPolicy(Qt.FocusPolicy.NoFocus)
    return made


def pop_up(owner: QWidget, at: QPoint, *commands: QAction | MenuItem | None) -> None:
    """Show a right-click menu at a point of a widget. None is a separator."""
    menu = QMenu(owner)
    for command in commands:
        if command is None:
            menu.addSeparator()
        elif isinstance(command, QAction):
            menu.addAction(command)
        else:
            menu.addAction(command[0]).triggered.connect(lambda *_, run=command[1]: run())
    menu.aboutToHide.connect(menu.deleteLater)
    menu.popup(owner.mapToGlobal(at))


def with_menu(rows: QAbstractItemView, *commands: QAction | None) -> None:
    """Give a list a right-click menu."""
    rows.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
    rows.customContextMenuRequested.connect(lambda at: pop_up(rows.viewport(), at, *commands))


def toolbar(*parts: QAction | QWidget | None) -> QToolBar:
    """A row of commands. Those for which the window is too narrow go into a menu at its end."""
    bar = QToolBar()
    for part in parts:
        if isinstance(part, QAction):
            bar.addAction(part)
            bar.widgetForAction(part).setProperty("framed", True)
        else:
            bar.addWidget(part := part or QWidget())
            if type(part) is QWidget:
                part.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Preferred)
    return bar


def fill_list(widget: QListWidget, texts: Sequence[str], current: int = -1) -> None:
    """Make a list show these rows, with no signal and no jump of its scroll bar."""
    with QSignalBlocker(widget):
        while widget.count() > len(texts):
            widget.takeItem(len(texts))
        widget.addItems(texts[widget.count() :])
        for index, text in enumerate(texts):
            widget.item(index).setText(text)
        if widget.currentRow() != current:  # Or several selected rows would become one.
            widget.setCurrentRow(current, QItemSelectionModel.SelectionFlag.ClearAndSelect)


class Table(QTreeWidget):
    """Rows of text in a fixed font."""

    def __init__(self, **widths: int) -> None:
        """Each column's heading, and its width in letters."""
        super().__init__()
        self.setFont(theme.fixed_font())
        self.setHeaderLabels([name.replace("_", " ").strip() for name in widths])
        self.setRootIsDecorated(False)
        self.setUniformRowHeights(True)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setSelectionMode(QTreeWidget.SelectionMode.NoSelection)
        self.setMinimumSize(120, 48)
        self.header().setMinimumSectionSize(8)
        for index, width in enumerate(widths.values()):
            self.setColumnWidth(index, self.fontMetrics().horizontalAdvance("0" * width) + 10)
        self.rows: list[Sequence[str]] = []
        self._items: list[QTreeWidgetItem] = []
        self._marked: set[int] = set()

    def fill(self, rows: Sequence[Sequence[str]], marked: Iterable[int] = ()) -> None:
        """Show these rows, some of them lit. Only what has changed is touched."""
        while len(self._items) > len(rows):
            self.takeTopLevelItem(len(self._items) - 1)
            self._items.pop()
        self._items += [QTreeWidgetItem(self) for _ in rows[len(self._items) :]]
        marked = set(marked)
        for index, (item, texts) in enumerate(zip(self._items, rows, strict=True)):
            if self.rows[index : index + 1] != [texts] or index in marked ^ self._marked:
                for place, text in enumerate(texts):
                    item.setText(place, text)
                    item.setBackground(place, theme.tint(theme.CHOSEN, index in marked))
        self.rows, self._marked = list(rows), marked


class Meter(QWidget):
    """A figure against its limit. It turns amber as it nears `safe`, and red past it."""

    def __init__(self, name: str, unit: str, limit: int, safe: int) -> None:
        super().__init__()
        self.name, self.unit, self.limit, self.safe = name, unit, limit, safe
        self.value: int | None = None
        self.setFixedHeight(self.fontMetrics().height() + 12)

    def set_value(self, value: int | None) -> None:
        self.value = value
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        value, width = self.value or 0, self.width()
        figure = "?" if self.value is None else f"{value:,}"
        level = (value > 0.92 * self.safe) + (value > self.safe)
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(QColor(theme.QUIET))
            painter.drawText(self.rect(), Qt.AlignmentFlag.AlignLeft, self.name)
            painter.setPen(QColor(theme.TEXT))
            text = f"{figure} of {self.limit:,} {self.unit}"
            painter.drawText(self.rect(), Qt.AlignmentFlag.AlignRight, text)
            painter.setPen(Qt.PenStyle.NoPen)
            colour = (theme.GOOD, theme.WARNING, theme.BAD)[level]
            for shade, share in (theme.RAISED, 1), (colour, min(value / self.limit, 1)):
                painter.setBrush(QColor(shade))
                painter.drawRoundedRect(QRectF(0, self.height() - 8, width * share, 6), 3, 3)
            mark = QRectF(width * self.safe / self.limit, self.height() - 10, 1, 10)
            painter.fillRect(mark, QColor(theme.QUIET))
