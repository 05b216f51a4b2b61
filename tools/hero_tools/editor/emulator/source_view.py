"""The rules' Python, with breakpoints in its margin and a mark on the line that is next."""

from __future__ import annotations

import io
import keyword
import tokenize
from collections.abc import Collection

from PySide6.QtCore import QRect, QRectF, Qt, Signal
from PySide6.QtGui import (
    QColor,
    QMouseEvent,
    QPainter,
    QPaintEvent,
    QResizeEvent,
    QTextCharFormat,
    QTextCursor,
    QTextFormat,
)
from PySide6.QtWidgets import QPlainTextEdit, QTextEdit, QWidget

from hero_tools.editor import theme

MARGIN = 54
COLOURS = {
    tokenize.COMMENT: theme.QUIET,
    tokenize.STRING: theme.QUIET,
    tokenize.NUMBER: theme.WARNING,
}


class SourceView(QPlainTextEdit):
    """Lines count from 1."""

    margin_clicked = Signal(int)

    def __init__(self) -> None:
        super().__init__()
        self.breakpoints: Collection[int] = ()
        self.marked = 0
        self.margin = _Margin(self)
        self._text = ""
        self.setReadOnly(True)
        self.setFont(theme.fixed_font())
        self.setLineWrapMode(QPlainTextEdit.LineWrapMode.NoWrap)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)  # The keys stay the game's.
        self.setViewportMargins(MARGIN, 0, 0, 0)
        self.updateRequest.connect(lambda: self.margin.update())

    def show_text(self, text: str, breakpoints: Collection[int], marked: int) -> None:
        """Show a file, and scroll to the marked line if that is another than before."""
        moved = (text, marked) != (self._text, self.marked)
        if text != self._text:
            self.setCurrentCharFormat(QTextCharFormat())
            self.setPlainText(text)
            self._colour(text)
        self._text, self.breakpoints, self.marked = text, breakpoints, marked
        line = QTextEdit.ExtraSelection()
        line.cursor = QTextCursor(self.document().findBlockByNumber(marked - 1))
        line.format.setBackground(QColor(theme.CHOSEN))
        line.format.setProperty(QTextFormat.Property.FullWidthSelection, True)
        self.setExtraSelections([line] if marked else [])
        if marked and moved:
            self.setTextCursor(line.cursor)
            self.centerCursor()
        self.margin.update()

    def line_area(self, line: int) -> QRectF:
        block = self.document().findBlockByNumber(line - 1)
        return self.blockBoundingGeometry(block).translated(self.contentOffset())

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self.margin.setGeometry(QRect(1, 1, MARGIN, self.viewport().height()))

    def _colour(self, text: str) -> None:
        cursor, document = self.textCursor(), self.document()
        for token in tokenize.generate_tokens(io.StringIO(text).readline):
            if (
                colour := theme.ACCENT
                if keyword.iskeyword(token.string)
                else COLOURS.get(token.type)
            ):
                start, end = (
                    document.findBlockByNumber(row - 1).position() + at
                    for row, at in (token.start, token.end)
                )
                cursor.setPosition(start)
                cursor.setPosition(end, QTextCursor.MoveMode.KeepAnchor)
                look = QTextCharFormat()
                look.setForeground(QColor(colour))
                cursor.setCharFormat(look)


class _Margin(QWidget):
    def __init__(self, view: SourceView) -> None:
        super().__init__(view)
        self.view = view
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.setToolTip("Click to stop before this line")

    def paintEvent(self, event: QPaintEvent) -> None:
        view = self.view
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setFont(view.font())
            for line in range(view.firstVisibleBlock().blockNumber() + 1, view.blockCount() + 1):
                top, high = view.line_area(line).top(), view.fontMetrics().height()
                if top > self.height():
                    break
                painter.setPen(QColor(theme.TEXT if line == view.marked else theme.QUIET))
                painter.drawText(
                    QRectF(0, top, MARGIN - 6, high), Qt.AlignmentFlag.AlignRight, str(line)
                )
                if line in view.breakpoints:
                    painter.setPen(Qt.PenStyle.NoPen)
                    painter.setBrush(QColor(theme.BAD))
                    painter.drawEllipse(QRectF(6, top + high / 2 - 5, 10, 10))

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self.view.margin_clicked.emit(
            self.view.cursorForPosition(event.position().toPoint()).blockNumber() + 1
        )
