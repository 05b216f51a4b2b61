"""The sprite panel: it knows which frame shows, and keeps its parts in step."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QSize, Qt
from PySide6.QtWidgets import QLineEdit, QListWidget, QWidget

from hero_tools.editor import theme
from hero_tools.editor.context import Context
from hero_tools.editor.drawing.properties import ReferencePane, SelectionPane
from hero_tools.editor.drawing.toolbox import ICON, Paths, Toolbox, icon, switch, switches
from hero_tools.editor.drawing.tools import PolylineTool
from hero_tools.editor.model.declared import Section
from hero_tools.editor.model.sprite import LETTER, Frame, entry, names
from hero_tools.editor.model.workspace import Location, Workspace
from hero_tools.editor.parts import (
    action,
    button,
    column,
    fill_list,
    heading,
    label,
    pane,
    row,
    scrolling,
    split,
    with_menu,
)
from hero_tools.editor.sprites.canvas import Preview, SpriteCanvas
from hero_tools.editor.sprites.facts import Facts

SNAPS = {"1/16 unit": 1 / 16, "1/4 unit": 0.25, "1/2 unit": 0.5, "1 unit": 1, "2 units": 2}
UNDECLARED = (
    "This game declares no sprites. Give its class a field `sprites`, whose type is a frozen"
    " dataclass with a `Sprite` field for each, and they are drawn here."
)
PEN = [[(3, 3), (4, 7), (11, 14), (14, 11), (7, 4), (3, 3)]]


class PenTool(PolylineTool):
    """Up, it moves once without drawing, and then comes down."""

    hint = "Click each point, and Enter to end. With the pen up (U), a click starts a new chain."

    def __init__(self, canvas: SpriteCanvas, lowered: Callable[[], None]) -> None:
        super().__init__(canvas, "frame")
        self._lowered = lowered

    def release(self, pointer: object) -> None:
        if self.lifted:
            self._lowered()


class SpritePanel(QWidget):
    """The sprites, and the letters of the font after them."""

    def __init__(self, context: Context) -> None:
        super().__init__()
        self.context = context
        self.frame = Frame(context.workspace, "")
        self.canvas = canvas = SpriteCanvas(context, self.frame)
        self.list, self.frames, self.preview = QListWidget(), QListWidget(), Preview()
        self.facts, self.selection = Facts(canvas), SelectionPane(canvas)
        self.reference = ReferencePane(canvas)
        self.fault = label(wrap=True)
        self.fault.setStyleSheet(f"color: {theme.WARNING}")
        self.sample = QLineEdit(self.preview.text)
        self.sample.setToolTip("Sample text, to see the letters side by side")
        self.sample.textChanged.connect(lambda text: setattr(self.preview, "text", text))
        self._icons: dict[int, object] = {}

        self.toolbox = Toolbox(canvas)
        self.pen = PenTool(canvas, lambda: self.toolbox.tools["Pen down"].trigger())
        down, up = icon([*PEN, [(3, 3), (-3, 3)]], theme.PHOSPHOR), icon(PEN, theme.QUIET)
        for name, key, picture in ("Pen down", "P", down), ("Pen up", "U", up):
            command = self.toolbox.add(name, key, self.pen, picture, apart=key == "P")
            command.triggered.connect(partial(self._lift, key == "U"))
        self.toolbox.add_image_tool()

        self.list.setIconSize(QSize(ICON, ICON))
        self.frames.setIconSize(QSize(ICON, ICON))
        self.frames.setFlow(QListWidget.Flow.LeftToRight)
        self.frames.setFixedHeight(ICON + 26)
        self.frames.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        duplicate = partial(self._edit, Frame.duplicate, 1)
        self.add_frame = action(self, "Add", duplicate, "N", "Add a copy of this frame")
        self.remove_frame = action(self, "Remove", partial(self._edit, Frame.remove, 0))
        self.earlier = action(self, "←", partial(self._move, -1), tip="Show this frame earlier")
        self.later = action(self, "→", partial(self._move, 1), tip="Show this frame later")
        action(self, "Previous frame", partial(self._turn, -1), ",")
        action(self, "Next frame", partial(self._turn, 1), ".")
        commands = self.add_frame, self.remove_frame, self.earlier, self.later
        menu = "Add frame", "Remove frame", "Show earlier", "Show later"
        for command, text in zip(commands, menu, strict=True):
            command.setText(text)  # Its button keeps the short text.
        with_menu(self.frames, *commands)
        strip = row(label("Frames", "quiet"), self.frames, *map(button, commands))
        shown = [
            switch(canvas, "Onion skin", "onion", "O", "Show the frames before and after"),
            switch(canvas, "Box", "boxed", "K", "Show the box that it collides with"),
        ]
        sides = column(self.facts, self.selection, self.reference, margin=2)
        sides.setStretch(0, 1)
        body = split(
            (
                pane(
                    column(
                        heading("Sprites"), self.list, heading("Preview"), self.preview, self.sample
                    )
                ),
                250,
            ),
            (pane(column(switches(canvas, SNAPS, shown), canvas, self.fault, strip)), 820),
            (scrolling(sides), 250),
        )
        self.setLayout(whole := column(self.toolbox, body, margin=8))
        whole.setStretch(1, 1)
        self.setFocusProxy(canvas)

        self.list.currentRowChanged.connect(lambda at: self.open(names(context.workspace)[at]))
        self.frames.currentRowChanged.connect(lambda at: self.open(self.frame.name, at))
        for rows in self.list, self.frames:
            rows.clicked.connect(lambda: canvas.setFocus())
        context.changed.connect(self._follow)
        self._follow()

    def go(self, location: Location) -> None:
        self.open(location.name, location.frame)

    def open(self, name: str, index: int = 0) -> None:
        """Show a frame of a sprite."""
        self.canvas.tool.finish()
        self._show(name, index)

    def _follow(self) -> None:
        self._show(self.frame.name, self.frame.index)

    def _show(self, name: str, index: int) -> None:
        workspace = self.context.workspace
        every = names(workspace)
        name = name if name in every else next(iter(every), "")
        self.frame = frame = Frame(workspace, name, index)
        self.canvas.show_frame(frame)
        self.preview.sprite = frame.sprite
        titles = [n[: len(LETTER)] + n[len(LETTER) :].upper() if LETTER in n else n for n in every]
        fill_list(self.list, titles, every.index(name) if every else -1)
        for at, each in enumerate(every):
            drawing = entry(workspace, each)
            if self._icons.get(at) != (each, drawing):
                self._icons[at] = each, drawing
                self.list.item(at).setIcon(icon(Frame(workspace, each).frames[0], theme.PHOSPHOR))
        fill_list(self.frames, [f"{at + 1} " for at in range(len(frame.frames))], frame.index)
        for at, paths in enumerate(frame.frames):
            self.frames.item(at).setIcon(icon(paths, theme.PHOSPHOR))
        self.add_frame.setEnabled(bool(every) and not frame.letter)
        self.remove_frame.setEnabled(len(frame.frames) > 1)
        self.earlier.setEnabled(frame.index > 0)
        self.later.setEnabled(frame.index < len(frame.frames) - 1)
        self.fault.setText(
            "\n".join(each.cause for each in Section(workspace, "sprites").problems()[:3])
        )
        for part in self.canvas, self.facts, self.reference:
            part.setEnabled(bool(every))
        if not every:
            self.fault.setText(workspace.rules_fault or UNDECLARED)
        self.sample.setVisible(bool(frame.letter))
        self.preview.font_shapes = _glyphs(workspace) if frame.letter else {}
        self.fault.setVisible(bool(self.fault.text()))

    def _lift(self, lifted: bool) -> None:
        self.pen.lifted = lifted

    def _turn(self, by: int) -> None:
        self.open(self.frame.name, (self.frame.index + by) % len(self.frame.frames))

    def _move(self, by: int) -> None:
        self._edit(lambda frame: frame.move(frame.index + by), by)

    def _edit(self, change: Callable[[Frame], None], onward: int) -> None:
        self.canvas.tool.finish()
        with self.context.attempt():
            change(frame := self.frame)
            self.open(frame.name, frame.index + onward)


def _glyphs(workspace: Workspace) -> dict[str, Paths]:
    letters = (name for name in names(workspace) if name.startswith(LETTER))
    return {name[-1].upper(): Frame(workspace, name).frames[0] for name in letters}
