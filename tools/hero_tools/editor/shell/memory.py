"""What a window looks like when its project is opened again."""

from __future__ import annotations

import json
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, Any

from PySide6.QtWidgets import QSplitter

from hero_tools.editor.context import settings
from hero_tools.editor.model.workspace import Location

if TYPE_CHECKING:
    from hero_tools.editor.shell.window import Window


class WindowMemory:
    """The window's size and place, the panes that were dragged, and what showed in each panel."""

    def __init__(self, window: Window) -> None:
        self.window, self._key = window, f"windows/{window.saver.recovery.project}"
        self._panes: dict[str, list[int]] = {}
        # Qt reorders a widget's children as they are raised, so they are counted before any is.
        splitters = {str(at): each for at, each in enumerate(window.findChildren(QSplitter))}
        for name, each in splitters.items():
            each.splitterMoved.connect(
                lambda *_, n=name, s=each: self._panes.update({n: s.sizes()})
            )
        with suppress(TypeError, ValueError, LookupError):  # There is nothing to recall.
            window.restoreGeometry(settings().value("geometry"))
            kept = json.loads(str(settings().value(self._key)))
            self._panes = kept["panes"]
            for name, sizes in self._panes.items():
                splitters[name].setSizes(sizes)
            if window.levels:
                window.levels.go(Location(Path(kept["level"]), kept["room"]))
            window.sprites.open(kept["sprite"])
            window.tabs.setCurrentIndex(kept["tab"])

    def keep(self) -> None:
        window = self.window
        running = window.tabs.currentWidget() is window.emulator  # It would open empty.
        kept: dict[str, Any] = {"panes": self._panes, "sprite": window.sprites.frame.name}
        kept["tab"] = 0 if running else window.tabs.currentIndex()
        if window.levels:
            kept |= {"level": str(window.levels.room.level.path), "room": window.levels.room.name}
        settings().setValue("geometry", window.saveGeometry())
        settings().setValue(self._key, json.dumps(kept))
