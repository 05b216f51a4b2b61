"""The list of levels, and the commands that add, remove and reorder them."""

from __future__ import annotations

from functools import partial
from pathlib import Path

from PySide6.QtCore import QModelIndex, Qt, Signal
from PySide6.QtWidgets import QFileDialog, QInputDialog, QListWidget, QWidget

from hero_tools.editor.context import Context
from hero_tools.editor.model.campaign import Campaign
from hero_tools.editor.parts import action, button, column, fill_list, heading, row


class LevelList(QWidget):
    """A new level goes at the end, where no other has to change its number. Rows can be dragged."""

    chosen = Signal(object)

    def __init__(self, context: Context) -> None:
        super().__init__()
        self.context, self.campaign = context, Campaign(context.workspace)
        self.list = QListWidget()
        self.list.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.list.currentRowChanged.connect(lambda at: self.chosen.emit(self.campaign.levels[at]))
        self.list.setDragDropMode(QListWidget.DragDropMode.InternalMove)
        self.list.model().rowsMoved.connect(self._dropped, Qt.ConnectionType.QueuedConnection)
        self.new = action(self, "New…", self._ask_name, tip="Add a level at the end")
        self.remove = action(self, "Remove", self._remove, tip="Take it out; its file stays")
        self.earlier = action(self, "↑", partial(self._move, -1), tip="Play this level earlier")
        self.later = action(self, "↓", partial(self._move, 1), tip="Play this level later")
        new, remove, earlier, later = map(button, (self.new, self.remove, self.earlier, self.later))
        self.setLayout(column(heading("Levels"), self.list, row(new, remove, None, earlier, later)))

    def show_level(self, path: Path) -> None:
        levels = self.campaign.levels
        index = levels.index(path) if path in levels else -1
        names = [f"{at:02}   {self.campaign.name(each)}" for at, each in enumerate(levels, 1)]
        fill_list(self.list, names, index)
        self.remove.setEnabled(index >= 0)
        self.earlier.setEnabled(index > 0)
        self.later.setEnabled(0 <= index < len(levels) - 1)

    def add(self, name: str) -> None:
        """Add an empty level, and go to it."""
        with self.context.attempt():
            self.chosen.emit(self.campaign.add(name))

    def ask_file(self) -> None:
        """Add a level from a file that the user chooses."""
        folder = str(self.context.workspace.folder)
        name, _ = QFileDialog.getOpenFileName(self, "Add a level", folder, "Levels (*.yaml *.yml)")
        if name:
            with self.context.attempt():
                self.chosen.emit(self.campaign.enlist(Path(name)))

    def _ask_name(self) -> None:
        name, agreed = QInputDialog.getText(self, "New level", "Its name, as the game shows it:")
        if agreed:
            self.add(name.strip() or "New level")

    def _remove(self) -> None:
        with self.context.attempt():
            path = self.campaign.levels[self.list.currentRow()]
            self.campaign.remove(self.list.currentRow())
            self.context.said.emit(f"The level has left the game; its file, {path.name}, stays")

    def _move(self, by: int) -> None:
        with self.context.attempt():
            self.campaign.move(self.list.currentRow(), self.list.currentRow() + by)

    def _dropped(self, parent: QModelIndex, index: int) -> None:
        path = self.campaign.levels[index]
        with self.context.attempt():
            self.campaign.move(index, self.list.currentRow())
        self.chosen.emit(path)
