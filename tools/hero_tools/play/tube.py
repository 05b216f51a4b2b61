"""The window of `hero emulate`: a whole tube, at a console's own speed."""

from __future__ import annotations

from hero_py.screen import Help, View, Window, draw
from hero_tools.clock import FRAME_CYCLES
from vectrex import Vectrex

UNIT = 160
"""Rate-times-cycle units in one of the view's, which sets how thick a stroke looks."""
TUBE = (17_900 / UNIT, 23_800 / UNIT)
KEYS = [("Arrows", "stick"), ("A S D F", "buttons 1 to 4")]


def watch(machine: Vectrex, title: str, frames: int | None) -> None:
    """Play until the window closes, or for a number of frames.

    Time goes by the CPU's cycles, so a cartridge that cannot hold 50 Hz slows as it really would.
    """
    keys = Help(KEYS, [("Controller", ""), *KEYS, ("Gamepad", "analog stick, and A B X Y")])
    owed = 0
    with Window(title, keys, aspect=TUBE[0] / TUBE[1]) as window:
        for due in window.frames():
            window.events()
            for _ in range(0 if window.helping else due):
                owed += FRAME_CYCLES
                while machine.cycles < owed and machine.frames != frames:
                    buttons = window.controller.read() >> 4
                    machine.set_controls(*window.controller.stick(), buttons)
                    machine.run_frame()
                window.speaker.play(machine.sound)
            strokes = machine.vectors
            strokes[:, :4] /= UNIT
            draw(window.surface, strokes, View(window.stage, TUBE))
            if machine.frames == frames:
                window.close()
