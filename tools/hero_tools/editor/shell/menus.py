"""The menus, with their keys."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import QPoint
from PySide6.QtGui import QAction

from hero_tools.editor import dialogs
from hero_tools.editor.drawing.canvas import Canvas
from hero_tools.editor.drawing.importing import export_svg, import_svg
from hero_tools.editor.drawing.view import View
from hero_tools.editor.parts import MenuItem, action, pop_up

if TYPE_CHECKING:
    from hero_tools.editor.shell.window import Window

Command = tuple[str, str, Callable[[], object]] | None
"""Its name, its keys and what it does. None is a separator."""
WITH_SELECTION = (
    *("Join ends", "", "Cut", "Copy", "Paste", "Duplicate", "Delete\tDel", ""),
    *(
        "Mirror left for right",
        "Mirror top for bottom",
        "Rotate left",
        "Rotate right",
        "Export SVG…",
    ),
)
WITHOUT_SELECTION = "Paste", "Select all", "", "Import SVG…", "Export SVG…", "", "Fit"
MOUSE = """\
Space-drag, middle-drag or the wheel pans. Ctrl+wheel zooms.
Ctrl turns snapping off. Shift keeps a line or a drag level or upright.
Enter ends a line, Esc cancels it, and Backspace steps back.
Double-click a line to add a point, or a neighbouring room to go there.
Arrows nudge the selection. Alt+arrows go through an exit.
The squares round a selection scale it, and the circle turns it.
The circles at the ends of a hazard's travel set how far it goes.
Right-click a line, a room on the map or a level for its commands.
Comma and full stop turn a sprite's frames.
Drag a level in the list to reorder it.

Every button's tooltip gives its key."""


def build_menus(window: Window) -> dict[str, QAction]:
    """Fill a window's menu bar. Gives the commands by name."""
    commands = {}
    for title, entries in _entries(window).items():
        menu = window.menuBar().addMenu(title)
        for entry in entries:
            if entry is None:
                menu.addSeparator()
            else:
                name, keys, run = entry
                commands[name] = action(window, name, run, keys)
                menu.addAction(commands[name])
    for canvas in window.canvases:
        canvas.menu_wanted.connect(partial(_offer, canvas, commands))
    return commands


def _offer(
    canvas: Canvas, commands: dict[str, QAction], at: QPoint, on_line: list[MenuItem]
) -> None:
    """A canvas's right-click menu: what can be done to the line there, and to the selection."""
    names = WITH_SELECTION if canvas.selection else WITHOUT_SELECTION
    pop_up(canvas, at, *on_line, None, *(commands.get(name) for name in names))


def _entries(window: Window) -> dict[str, list[Command]]:
    def on_canvas(act: Callable[[Canvas], object]) -> Callable[[], object]:
        return lambda: window.canvas and window.canvas.isEnabled() and act(window.canvas)

    def on_view(act: Callable[[View], object]) -> Callable[[], object]:
        return lambda: [act(view) for view in views if view.isVisible()]

    def in_emulator(act: Callable[[], None]) -> None:
        window.tabs.setCurrentWidget(window.emulator)
        act()

    outputs, levels, tabs = window.outputs, window.levels, window.tabs
    views: list[View] = [*window.canvases]
    files: list[Command] = []
    solid: list[Command] = []
    tests: list[Command] = [("Test game", "F5", partial(window.test, True))]
    if levels:
        views.append(levels.overview)
        files = [
            ("New level…", "Ctrl+N", levels.level_list.new.trigger),
            ("Duplicate level…", "", levels.level_list.duplicate.trigger),
            ("Add a level's file…", "", levels.level_list.ask_file),
        ]
        solid = [("3D view", "F9", lambda: outputs.view_in_3d(levels.room.level.path))]
        tests = [
            ("Test level", "F5", partial(window.test, True)),
            ("Test from the title screen", "Ctrl+F5", partial(window.test, True, whole=True)),
        ]
    return {
        "&File": [
            ("New or open project…", "Ctrl+O", window.switch_project),
            ("Save", "Ctrl+S", window.saver.save),
            None,
            *files,
            None,
            ("Import SVG…", "Ctrl+I", on_canvas(import_svg)),
            ("Export SVG…", "", on_canvas(export_svg)),
            ("Export cartridge…", "Ctrl+E", outputs.ask_cartridge),
            ("Export C sources…", "Ctrl+Shift+E", outputs.ask_sources),
            None,
            ("Quit", "Ctrl+Q", window.close),
        ],
        "&Edit": [
            ("Undo", "Ctrl+Z", window.undo),
            ("Redo", "Ctrl+Shift+Z; Ctrl+Y", window.redo),
            None,
            ("Cut", "Ctrl+X", on_canvas(Canvas.cut)),
            ("Copy", "Ctrl+C", on_canvas(Canvas.copy)),
            ("Paste", "Ctrl+V", on_canvas(Canvas.paste)),
            ("Duplicate", "Ctrl+D", on_canvas(Canvas.duplicate)),
            ("Delete\tDel", "", on_canvas(Canvas.delete)),
            ("Select all", "Ctrl+A", on_canvas(Canvas.select_all)),
            None,
            ("Mirror left for right", "X", on_canvas(Canvas.mirror)),
            ("Mirror top for bottom", "Y", on_canvas(lambda canvas: canvas.mirror(upright=True))),
            ("Rotate left", "[", on_canvas(lambda canvas: canvas.rotate(90))),
            ("Rotate right", "]", on_canvas(lambda canvas: canvas.rotate(-90))),
            ("Join ends", "J", on_canvas(Canvas.join)),
            None,
            ("Edit as text…", "Ctrl+U", window.edit_as_text),
        ],
        "&View": [
            *(
                (tabs.tabText(i), f"Ctrl+{i + 1}", partial(tabs.setCurrentIndex, i))
                for i in range(tabs.count())
            ),
            None,
            ("Zoom in", "Ctrl++; Ctrl+=", on_view(lambda view: view.magnify(1.25))),
            ("Zoom out", "Ctrl+-", on_view(lambda view: view.magnify(0.8))),
            ("Fit", "Ctrl+0", on_view(lambda view: view.fit())),
            None,
            *solid,
        ],
        "&Run": [
            *tests,
            ("Test in Python", "Shift+F5", partial(window.test, False)),
            ("Test sprite", "F6", window.test_sprite),
            None,
            ("Open cartridge…", "", partial(in_emulator, window.emulator.ask_cartridge)),
            ("Choose BIOS…", "", window.emulator.ask_bios),
        ],
        "&Help": [
            ("Mouse and keys", "F1", partial(dialogs.ask, window, "Mouse and keys", MOUSE, "OK"))
        ],
    }
