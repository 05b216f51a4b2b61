"""The list of levels, and the commands that add, remove and reorder them."""

from __future__ import annotations

from collections.abc import Mapping
from functools import partial
from pathlib import Path

from PySide6.QtCore import QSize, Qt, Signal
from PySide6.QtGui import QColor, QIcon, QPainter, QPixmap
from PySide6.QtWidgets import QListWidget, QWidget

from hero_tools.editor import dialogs, theme
from hero_tools.editor.context import Context
from hero_tools.editor.model.campaign import Campaign
from hero_tools.editor.model.jobs import LevelCheck
from hero_tools.editor.parts import (
    action,
    column,
    fill_list,
    heading,
    toolbar,
    with_menu,
)

MARK = 8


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
        self.list.setSelectionMode(QListWidget.SelectionMode.ExtendedSelection)
        self.list.setMinimumHeight(60)
        self.list.setIconSize(QSize(MARK, MARK))
        self._marks = {
            colour: _mark(colour) for colour in (theme.BAD, theme.WARNING, "transparent")
        }
        self.new = action(self, "New…", self._ask_name, tip="Add a level at the end")
        self.duplicate = action(self, "Duplicate…", partial(self._ask_name, copying=True))
        self.remove = action(self, "Remove…", self._remove, tip="Take the selected levels out")
        self.earlier = action(self, "Play earlier", partial(self._move, -1))
        self.later = action(self, "Play later", partial(self._move, 1))
        self.earlier.setIconText("↑")
        self.later.setIconText("↓")
        with_menu(self.list, self.new, self.duplicate, self.remove, None, self.earlier, self.later)
        commands = toolbar(self.new, self.remove, None, self.earlier, self.later)
        self.setLayout(column(heading("Levels"), self.list, commands))

    def show_level(self, path: Path) -> None:
        levels = self.campaign.levels
        index = levels.index(path) if path in levels else -1
        names = [f"{at:02}   {self.campaign.name(each)}" for at, each in enumerate(levels, 1)]
        fill_list(self.list, names, index)
        self.remove.setEnabled(len(levels) > 1)
        self.duplicate.setEnabled(index >= 0)
        self.earlier.setEnabled(index > 0)
        self.later.setEnabled(0 <= index < len(levels) - 1)

    def mark(self, checks: Mapping[Path, LevelCheck]) -> None:
        """Put a red dot by each level with problems, and an amber one where a solution lacks."""
        for index, path in enumerate(self.campaign.levels[: self.list.count()]):
            check, colour, tip = checks.get(path), "transparent", ""
            if check and check.problems:
                colour, tip = theme.BAD, f"Problems: {len(check.problems)}"
            elif check and check.unsolved:
                colour, tip = theme.WARNING, f"No solution under {', '.join(check.unsolved)}"
            item = self.list.item(index)
            if item.icon().isNull() or item.toolTip() != tip:
                item.setIcon(self._marks[colour])
                item.setToolTip(tip)

    def add(self, name: str, original: Path | None = None) -> None:
        """Add a level, and go to it."""
        with self.context.attempt():
            self.chosen.emit(self.campaign.add(name, original))

    def ask_file(self) -> None:
        """Add a level from a file that the user chooses."""
        folder = self.context.workspace.folder
        if path := dialogs.ask_to_open(self, "Add a level", folder, "Levels (*.yaml *.yml)"):
            with self.context.attempt():
                self.chosen.emit(self.campaign.enlist(path))

    def _ask_name(self, copying: bool = False) -> None:
        self.context.settling.emit()
        original = self.campaign.levels[self.list.currentRow()] if copying else None
        usual = f"{self.campaign.name(original)} 2" if original else "New level"
        if name := dialogs.ask_text(self, "New level", "Its name, as the game shows it:", usual):
            self.add(name, original)

    def _remove(self) -> None:
        self.context.settling.emit()
        campaign = self.campaign
        rows = sorted(at.row() for at in self.list.selectedIndexes()) or [self.list.currentRow()]
        levels = [campaign.levels[at] for at in rows]
        what = f"{len(levels)} levels" if len(levels) > 1 else f"“{campaign.name(levels[0])}”"
        detail = "Their files and solutions can stay, or be deleted at the next save."
        if campaign.demo in levels:
            detail += f"\n\nThe demo plays “{campaign.name(campaign.demo)}”, so the game will have"
            detail += " no demo until you choose another on the right."
        choices = "Keep the files", "Delete with solutions", "Cancel"
        if (
            answer := dialogs.ask(self, f"Remove {what} from the game?", detail, *choices)
        ) != "Cancel":
            with self.context.attempt():
                campaign.remove(rows, delete=answer == choices[1])

    def _move(self, by: int) -> None:
        with self.context.attempt():
            self.campaign.move(self.list.currentRow(), self.list.currentRow() + by)

    def _dropped(self) -> None:
        """The rows have been dragged into a new order. Each still starts with its old number."""
        texts = (self.list.item(at).text() for at in range(self.list.count()))
        order = [int(text.split()[0]) - 1 for text in texts]
        path = self.campaign.levels[order[self.list.currentRow()]]
        with self.context.attempt():
            self.campaign.reorder(order, path)
        self.chosen.emit(path)


def _mark(colour: str) -> QIcon:
    pixmap = QPixmap(4 * MARK, 4 * MARK)
    pixmap.fill(Qt.GlobalColor.transparent)
    with QPainter(pixmap) as painter:
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(QColor(colour))
        painter.drawEllipse(pixmap.rect())
    made = QIcon(pixmap)
    made.addPixmap(pixmap, QIcon.Mode.Selected)
    return made
