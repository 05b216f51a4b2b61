"""The host's end of the smart cartridge, which is in the emulator only. smart.c is the other."""

from __future__ import annotations

from pathlib import Path

import numpy as np

from hero_tools.cartridge import calibration_for, link_program, program_code
from hero_tools.cartridge.rom_game import CONTROLLER
from hero_tools.solid.page import EMPTY, Page
from hero_tools.solid.renderer import Strokes
from transpile.beam import FRAME_OVERHEAD
from vectrex import Console, Vectrex

PROGRAM = Path(__file__).with_name("smart.c")
READY = 0x7000
PAGES = 0x6000, 0x6800
MOST_LINES = 300
"""No more are offered. With a step to each, they would not fit in a frame's time."""
SHADES = 0x0F
"""Intensities are rounded up by these bits, since each change takes time."""
BUDGET = 29_700 - FRAME_OVERHEAD
"""Of a frame's 30,000 cycles. The rest allows for a late frame's wait for the stick."""


def afford(strokes: Strokes, scale: int, console: Console) -> tuple[Page, int]:
    """The page of as many of the first strokes as there is time for, and how many they are."""
    lines = np.rint(strokes[:MOST_LINES]).astype(int)
    lines[:, 4] |= SHADES
    while (page := Page(lines.tolist(), scale, console)).cycles > BUDGET:
        lines = lines[: len(lines) * BUDGET // page.cycles]
    return page, len(lines)


class SmartCartridge:
    """A console with the cartridge in it, switched on and showing an empty page."""

    def __init__(self, console: str = "typical", strict: bool = False) -> None:
        self.offered = 0
        """How many lines the last page holds."""
        self._calibration = calibration_for(console)
        code = program_code([PROGRAM], keep=["showing", "controls"])
        pen = {"smart.asm": PROGRAM.with_suffix(".asm").read_text("utf-8")}
        program = link_program(code, pen, "SOLID 3D", self._calibration)
        self.emulator = Vectrex(
            program.rom,
            console=console,
            symbols=program.symbols,
            strict=strict,
            stack_floor=program.stack_floor,
        )
        self.emulator.write(READY, bytes([0]))
        self.emulator.write(PAGES[0], EMPTY)
        self.emulator.run_frame()

    def offer(self, strokes: Strokes) -> bool:
        """Hand over a picture, nearest lines first. False if the last has yet to be taken."""
        (ready,) = self.emulator.read(READY)
        if self.emulator.read("_showing")[0] != ready:
            return False
        page, self.offered = afford(strokes, int(self._calibration.scale), self.emulator.console)
        self.emulator.write(PAGES[1 - ready], bytes(page.data))
        self.emulator.write(READY, bytes([1 - ready]))
        return True

    def run_frame(self, controls: int = 0) -> int:
        """Run a frame with these controls held, and return those that the console passed back."""
        self.emulator.set_controls(*CONTROLLER[controls])
        self.emulator.run_frame()
        return self.emulator.read("_controls")[0]

    def strokes(self) -> Strokes:
        """What the beam drew in the last frame."""
        return np.asarray(self.emulator.vectors / ([self._calibration.scale] * 4 + [1]))
