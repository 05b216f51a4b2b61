"""Choosing a project: a new one, one from before, or any other."""

from __future__ import annotations

import json
from pathlib import Path

from PySide6.QtWidgets import (
    QCheckBox,
    QComboBox,
    QDialog,
    QFileDialog,
    QLineEdit,
    QListWidget,
    QPushButton,
    QWidget,
)

from hero_py.content import SHIPPED, is_project
from hero_tools.editor import theme
from hero_tools.editor.context import settings
from hero_tools.editor.model.workspace import INSTALLED, is_installed
from hero_tools.editor.parts import column, heading, label, row
from hero_tools.errors import UsageError
from hero_tools.projects import create_project, examples

MOST_RECENT = 8
OFFER = "A project is a folder of levels, sprites and sounds, and may have rules of its own."


def recent() -> list[Path]:
    """The projects that were open before, the latest first."""
    folders = map(Path, json.loads(str(settings().value("recent", "[]"))))
    return [folder for folder in folders if is_project(folder)]


def remember(folder: Path) -> None:
    folders = list(dict.fromkeys([folder.resolve(), *recent()]))[:MOST_RECENT]
    settings().setValue("recent", json.dumps(list(map(str, folders))))


class Welcome(QDialog):
    """It offers to make a project in `suggested`."""

    def __init__(self, parent: QWidget | None = None, suggested: Path | None = None) -> None:
        super().__init__(parent)
        self.folder: Path | None = None
        refused = suggested is not None and is_installed(suggested)
        if suggested is None or refused:
            here = Path.home() if Path.cwd().is_relative_to(SHIPPED) else Path.cwd()
            suggested = here / "my-caves"
        self.path = QLineEdit(str(suggested.absolute()))
        self.template, self.rules = QComboBox(), QCheckBox("With its own copy of the rules")
        self.template.addItem("One small cave", "empty")
        self.template.addItem("A copy of H.E.R.O.", "shipped")
        for name in examples():
            self.template.addItem(f"The example “{name}”", name)
        self.template.currentIndexChanged.connect(lambda index: self.rules.setEnabled(index < 2))
        self.fault = label(INSTALLED * refused, wrap=True)
        self.fault.setStyleSheet(f"color: {theme.BAD}")
        self.make, other = QPushButton("Make project"), QPushButton("Open another…")
        browse = QPushButton("Browse…")
        self.make.setDefault(True)
        self.make.clicked.connect(self._make)
        browse.clicked.connect(self._browse)
        other.clicked.connect(self._open_other)
        self.list = QListWidget()
        self.list.addItems(list(map(str, recent())))
        self.list.itemActivated.connect(lambda item: self._open(Path(item.text())))
        self.list.itemClicked.connect(lambda item: self._open(Path(item.text())))
        title = label("H.E.R.O. editor")
        title.setStyleSheet(f"font-size: 18pt; color: {theme.PHOSPHOR}")
        new = (
            heading("New project"),
            label(OFFER, "quiet", True),
            row(label("Start from"), self.template, self.rules, None),
            row(self.path, browse, self.make),
        )
        old = heading("Open a project"), self.list, row(other, None)
        self.setLayout(column(title, *new, self.fault, *old, margin=18))
        self.list.setVisible(bool(self.list.count()))
        self.setWindowTitle("H.E.R.O. editor")
        self.setMinimumWidth(620)

    def choose(self) -> Path | None:
        """The project, unless the user gives up."""
        self.exec()
        self.deleteLater()
        return self.folder

    def _browse(self) -> None:
        if name := QFileDialog.getExistingDirectory(self, "Make the project inside"):
            self.path.setText(str(Path(name) / Path(self.path.text()).name))

    def _make(self) -> None:
        try:
            folder = Path(self.path.text().strip()).expanduser().resolve()
            if folder.is_relative_to(SHIPPED):
                raise UsageError(INSTALLED)
            rules = self.rules.isEnabled() and self.rules.isChecked()
            create_project(folder, self.template.currentData(), rules)
        except (UsageError, OSError, RuntimeError) as error:
            self.fault.setText(str(error))
        else:
            self._open(folder)

    def _open_other(self) -> None:
        if name := QFileDialog.getExistingDirectory(self, "Open a project"):
            self._open(Path(name))

    def _open(self, folder: Path) -> None:
        if is_installed(folder):
            self.fault.setText(INSTALLED)
        elif not is_project(folder):
            self.fault.setText(f"{folder} is not a project: it has no game.yaml.")
        else:
            self.folder = folder
            self.accept()
