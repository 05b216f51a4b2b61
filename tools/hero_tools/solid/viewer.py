"""The window of `hero view3d`, and the step that it shares with a picture taken without one."""

from __future__ import annotations

from typing import TYPE_CHECKING

from hero_py.screen import Help, View, Window, draw
from hero_py.screen.lettering import GREY
from hero_tools.solid.bearings import with_bearings
from hero_tools.solid.renderer import Strokes, render
from hero_tools.solid.tour import Tour

if TYPE_CHECKING:
    from hero_tools.solid.cartridge import SmartCartridge

GAMEPAD = [("Gamepad", ""), ("Stick, pad", "as the arrows"), ("A B X Y", "as {a} {s} {d} {f}")]


class Viewer:
    """A tour as it is shown: straight from the renderer, or by a console's beam."""

    def __init__(self, tour: Tour, cartridge: SmartCartridge | None = None) -> None:
        self.tour, self.cartridge = tour, cartridge
        self.visible = 0
        """How many lines the last picture had before any were left out."""

    def advance(self, controls: int, frames: int = 1) -> Strokes:
        """Run some frames with these controls held, and return the last picture."""
        tour, cartridge = self.tour, self.cartridge
        if not cartridge:
            for _ in range(frames):
                tour.step(controls)
            return self._look()
        cartridge.offer(self._look())
        for _ in range(frames):
            tour.step(cartridge.run_frame(controls))
        return cartridge.strokes()

    def caption(self) -> str:
        """What the last picture cost."""
        if not self.cartridge:
            return f"{self.visible} lines"
        cycles = self.cartridge.emulator.busy_cycles
        return f"{self.cartridge.offered} of {self.visible} lines, {cycles:,} cycles"

    def _look(self) -> Strokes:
        strokes = render(self.tour.scene, self.tour.camera)
        self.visible = len(strokes)
        return with_bearings(strokes, self.tour)

    def show(self) -> None:
        """Open a window, until it is closed."""
        keys = Help(self.tour.keys, [("Keys", ""), *self.tour.keys, *GAMEPAD])
        with Window(f"{self.tour.title} in 3D", keys) as window:
            for due in window.frames():
                window.events()
                controls = window.controller.read()
                strokes = self.advance(0 if window.helping else controls, due)
                draw(window.surface, strokes, View(window.stage), window.coloured)
                margin = window.lettering.line // 3
                caption = f"{self.tour.where}: {self.caption()}"
                window.lettering.write(window.surface, caption, GREY, topleft=(margin, margin))
