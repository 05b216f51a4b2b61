"""Choosing a shared outline for a room, by its picture."""

from __future__ import annotations

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QColor
from PySide6.QtWidgets import QDialog, QLineEdit, QListWidget, QListWidgetItem, QWidget

from hero_py.content.editing.tree import written
from hero_tools.editor import dialogs, theme
from hero_tools.editor.drawing.toolbox import icon
from hero_tools.editor.model.fitting import candidates
from hero_tools.editor.model.room import Room
from hero_tools.editor.parts import column, label, row

PICTURE = 116


class OutlinePicker(QDialog):
    """Those that open just where the room's neighbours do come first, in green."""

    def __init__(self, parent: QWidget, room: Room) -> None:
        super().__init__(parent)
        self.room, self.candidates = room, candidates(room)
        self.list, search = QListWidget(), QLineEdit()
        self.list.setViewMode(QListWidget.ViewMode.IconMode)
        self.list.setMovement(QListWidget.Movement.Static)
        self.list.setResizeMode(QListWidget.ResizeMode.Adjust)
        self.list.setIconSize(QSize(PICTURE, PICTURE))
        self.list.setGridSize(QSize(PICTURE + 20, PICTURE + 30))
        for misfits, name, mirrored, cave in self.candidates:
            colour = theme.QUIET if misfits else theme.GOOD
            picture = icon(cave, colour, PICTURE, room.bounds)
            item = QListWidgetItem(picture, written(name) + " ⇄" * mirrored, self.list)
            item.setForeground(QColor(colour))
        self.list.setCurrentRow(0)
        self.list.itemDoubleClicked.connect(self.accept)
        search.setPlaceholderText("Filter by name")
        search.textChanged.connect(self._filter)
        fitting = sum(not each.misfits for each in self.candidates)
        note = f"{fitting} of {len(self.candidates)} fit this room's exits. ⇄ is mirrored to suit."
        buttons = dialogs.answers(self, "Use outline")
        self.setLayout(column(search, self.list, row(label(note, "quiet"), buttons), margin=12))
        self.setWindowTitle("Choose an outline")
        self.resize(QSize(880, 640).boundedTo(parent.window().size()))

    def apply(self) -> None:
        """Give the room the outline that is chosen."""
        if self.list.currentRow() >= 0:
            _, name, mirrored, _ = self.candidates[self.list.currentRow()]
            self.room.use_outline(name, mirrored)

    def _filter(self, text: str) -> None:
        found = self.list.findItems(text.strip(), Qt.MatchFlag.MatchContains)
        for item in map(self.list.item, range(self.list.count())):
            item.setHidden(item not in found)
        self.list.setCurrentRow(self.list.row(found[0]) if found else -1)
