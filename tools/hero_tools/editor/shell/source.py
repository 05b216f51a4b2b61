"""A file as text: for what no canvas shows, and for a file that is not even YAML."""

from __future__ import annotations

from pathlib import Path

from PySide6.QtCore import QSize
from PySide6.QtGui import QTextCursor
from PySide6.QtWidgets import QDialog, QDialogButtonBox, QMessageBox, QPlainTextEdit, QWidget

from hero_py.content.editing.splicing import retyped, typed
from hero_tools.editor import theme
from hero_tools.editor.model.workspace import Workspace
from hero_tools.editor.parts import column, label

Button = QDialogButtonBox.StandardButton


class SourceDialog(QDialog):
    """What is typed becomes one edit, which undo takes back and the next save writes."""

    def __init__(
        self, parent: QWidget, workspace: Workspace, path: Path, line: int = 1, note: str = ""
    ) -> None:
        self.before = workspace.text(path) or ""
        super().__init__(parent)
        self.workspace, self.path = workspace, path
        self.editor = QPlainTextEdit(typed(self.before))
        self.editor.setFont(theme.fixed_font())
        self.editor.setLineWrapMode(QPlainTextEdit.LineWrapMode.NoWrap)
        self.editor.setTextCursor(QTextCursor(self.editor.document().findBlockByNumber(line - 1)))
        self.editor.setCenterOnScroll(True)
        buttons = QDialogButtonBox(Button.Ok | Button.Cancel)
        buttons.accepted.connect(self.accept)
        buttons.rejected.connect(self.reject)
        notes = [label(f"Line {line}: {note}", wrap=True)] if note else []
        self.setLayout(column(*notes, self.editor, buttons, margin=10))
        self.setWindowTitle(path.name)
        self.resize(QSize(900, 640).boundedTo(parent.size()))

    def accept(self) -> None:
        if self.editor.document().isModified():
            text = retyped(self.before, self.editor.toPlainText())
            self.workspace.change(f"Edit {self.path.name}", {self.path: text})
        super().accept()

    def reject(self) -> None:
        modified, yes = self.editor.document().isModified(), QMessageBox.StandardButton.Yes
        if not modified or QMessageBox.question(self, "Cancel", "Drop what you typed?") == yes:
            super().reject()
