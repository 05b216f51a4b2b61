"""Questions that wait for their answer."""

from __future__ import annotations

from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtWidgets import (
    QDialog,
    QDialogButtonBox,
    QFileDialog,
    QInputDialog,
    QMessageBox,
    QWidget,
)


def ask(parent: QWidget | None, text: str, detail: str, *answers: str, risky: bool = False) -> str:
    """Put a question. The last answer is that of Esc, and the first the default, unless `risky`."""
    box = QMessageBox(parent)
    box.setWindowTitle("H.E.R.O. editor")
    box.setTextFormat(Qt.TextFormat.PlainText)
    box.setText(f"{text}\n\n{detail}")
    buttons = [box.addButton(answer, QMessageBox.ButtonRole.ActionRole) for answer in answers]
    box.setDefaultButton(buttons[-1 if risky else 0])
    box.setEscapeButton(buttons[-1])
    box.exec()
    box.deleteLater()
    return box.clickedButton().text() if box.clickedButton() else answers[-1]


def ask_text(parent: QWidget, title: str, prompt: str, usual: str = "") -> str:
    """A line of text, which is empty if the user gives up."""
    text, accepted = QInputDialog.getText(parent, title, prompt, text=usual)
    return text.strip() if accepted else ""


def ask_to_open(parent: QWidget, title: str, folder: Path, kinds: str = "") -> Path | None:
    name, _ = QFileDialog.getOpenFileName(parent, title, str(folder), kinds)
    return Path(name) if name else None


def ask_to_save(parent: QWidget, title: str, usual: Path, kinds: str) -> Path | None:
    """A file to write. A name typed with no ending gets that of the usual one."""
    dialog = QFileDialog(parent, title, str(usual), kinds)
    dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
    dialog.setDefaultSuffix(usual.suffix)
    return Path(dialog.selectedFiles()[0]) if agreed(dialog) else None


def answers(dialog: QDialog, verb: str) -> QDialogButtonBox:
    """The buttons of a dialog: one that does what it offers, and Cancel."""
    # A button stays the one that Enter presses only if it is in its dialog when it is made so.
    buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Cancel, dialog)
    buttons.addButton(verb, QDialogButtonBox.ButtonRole.AcceptRole).setDefault(True)
    buttons.accepted.connect(dialog.accept)
    buttons.rejected.connect(dialog.reject)
    return buttons


def agreed(dialog: QDialog) -> bool:
    """Show a dialog, and say whether it was accepted."""
    accepted = bool(dialog.exec())
    dialog.deleteLater()
    return accepted
