"""The window of `hero emulate`: a whole tube, at a console's own speed."""

from __future__ import annotations

import pygame

from hero_py.kit import Control
from hero_py.screen import Help, View, Window, draw
from hero_py.screen.controller import Controller
from hero_py.screen.keyboard import BUTTONS
from hero_py.screen.lettering import AMBER
from hero_tools.play.emulation import Emulation
from vectrex import Vectrex

UNIT = 160
"""Rate-times-cycle units in one of the view's, which sets how thick a stroke looks."""
TUBE = (17_900 / UNIT, 23_800 / UNIT)
SECOND_KEYS = {
    pygame.K_j: Control.LEFT,
    pygame.K_l: Control.RIGHT,
    pygame.K_i: Control.UP,
    pygame.K_k: Control.DOWN,
    **dict(zip(b"7890", BUTTONS, strict=True)),
}
FIRST_HELP = [("Arrows", "stick"), ("{a} {s} {d} {f}", "buttons 1 to 4")]
HELP = Help(
    FIRST_HELP,
    [
        ("Controller 1", ""),
        *FIRST_HELP,
        ("A gamepad", "analog stick, and buttons"),
        ("Controller 2", ""),
        ("{i} {j} {k} {l}", "stick"),
        ("{7} {8} {9} {0}", "buttons 1 to 4"),
        ("A second gamepad", "analog stick, and buttons"),
    ],
)


class Ports:
    """The console's two controllers. A new gamepad joins the one that has fewer."""

    def __init__(self) -> None:
        self._controllers = Controller(), Controller(SECOND_KEYS)

    def handle(self, event: pygame.Event) -> None:
        if event.type == pygame.JOYDEVICEADDED:
            min(self._controllers, key=lambda controller: len(controller.pads)).handle(event)
            return
        for controller in self._controllers:
            if not hasattr(event, "instance_id") or event.instance_id in controller.pads:
                controller.handle(event)

    def apply(self, machine: Vectrex) -> None:
        for port, controller in enumerate(self._controllers):
            buttons = controller.read() >> 4
            machine.set_controls(*controller.stick(), buttons, port)


def watch(emulation: Emulation, title: str) -> None:
    """Play until the window closes, or the emulation has run its frames.

    Time goes by the CPU's cycles, so a cartridge that cannot hold 50 Hz slows as it really would.
    """
    machine, ports = emulation.machine, Ports()
    told = None
    with Window(title, HELP, aspect=TUBE[0] / TUBE[1]) as window:
        for due in window.frames():
            for event in window.events():
                ports.handle(event)
            for _ in range(0 if window.helping else due):
                ports.apply(machine)
                window.speaker.play(*emulation.advance())
            strokes, hardware = emulation.picture(), machine.missing_hardware
            if hardware and (hardware != told or not len(strokes)):
                window.notify(f"The cartridge looks for {hardware}, which is not emulated", AMBER)
                told = hardware
            strokes[:, :4] /= UNIT
            draw(window.surface, strokes, View(window.stage, TUBE), window.coloured)
            if emulation.finished:
                window.close()
