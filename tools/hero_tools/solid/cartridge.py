"""The host's end of the smart cartridge, which is in the emulator only. smart.c is the other."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path
from struct import pack

import numpy as np

from hero_tools.cartridge import calibration_for, link_program, program_code
from hero_tools.cartridge.rom_game import CONTROLLER
from hero_tools.solid.renderer import Strokes
from transpile.beam import FRAME_OVERHEAD, Calibration, Meter
from vectrex import Vectrex

READY = 0x7000
PAGES = 0x7400, 0x7800
DARK, END = 0, 255
MOST_LINES = 160
"""No frame has time for more, and with a move for each they still fit a page."""
SHADES = 0x0F
"""Intensities are rounded up by these bits, since each change takes time."""
BUDGET = 29_000 - FRAME_OVERHEAD
"""Of a frame's 30,000 cycles. The rest allows for the meter's error."""
STEP_CYCLES = 40
"""What smart.c spends on a step, beyond the pen's call."""

Spot = tuple[int, int]
Step = tuple[int, int, int]
"""An intensity, or DARK, and the place to go to."""


def route(lines: Sequence[Sequence[int]]) -> list[Step]:
    """Steps that draw some lines, in as few chains as a greedy walk finds."""
    leaving: dict[Spot, dict[int, Step]] = defaultdict(dict)
    for index, (x0, y0, x1, y1, intensity) in enumerate(lines):
        leaving[x0, y0][index] = intensity, x1, y1
        leaving[x1, y1][index] = intensity, x0, y0
    steps: list[Step] = []
    # A chain that starts where an odd number of lines meet ends at another such place.
    for only_odd in True, False:
        for start, ways in leaving.items():
            while len(ways) % 2 if only_odd else ways:
                steps.append((DARK, *start))
                here = ways
                while here:
                    index, step = here.popitem()
                    steps.append(step)
                    here = leaving[step[1:]]
                    here.pop(index, None)
    return steps


def price(steps: Sequence[Step], calibration: Calibration) -> int:
    """The cycles that the console takes to draw a page."""
    meter = Meter(calibration)
    level = DARK
    for intensity, x, y in steps:
        meter.cycles += STEP_CYCLES
        if intensity == DARK:
            meter.move(x, y)
            continue
        if intensity != level:
            meter.intensity(level := intensity)
        meter.line(x, y)
    return meter.finish()


def afford(strokes: Strokes, calibration: Calibration) -> list[Step]:
    """The steps for as many of the first strokes as there is time for."""
    lines = np.rint(strokes[:MOST_LINES]).astype(int)
    lines[:, 4] |= SHADES
    while (cycles := price(steps := route(lines.tolist()), calibration)) > BUDGET:
        lines = lines[: len(lines) * BUDGET // cycles]
    return steps


class SmartCartridge:
    """A console with the cartridge in it, switched on and showing an empty page."""

    def __init__(self, console: str = "typical", strict: bool = False) -> None:
        self.offered = 0
        """How many lines the last page holds."""
        self._calibration = calibration_for(console)
        code = program_code([Path(__file__).with_name("smart.c")], keep=["showing", "controls"])
        program = link_program(code, {}, "SOLID 3D", self._calibration)
        self.emulator = Vectrex(
            program.rom,
            console=console,
            symbols=program.symbols,
            strict=strict,
            stack_floor=program.stack_floor,
        )
        self.emulator.write(READY, bytes([0]))
        self.emulator.write(PAGES[0], bytes([END]))
        self.emulator.run_frame()

    def offer(self, strokes: Strokes) -> bool:
        """Hand over a picture, nearest lines first. False if the last has yet to be taken."""
        (ready,) = self.emulator.read(READY)
        if self.emulator.read("_showing")[0] != ready:
            return False
        steps = afford(strokes, self._calibration)
        self.offered = sum(intensity != DARK for intensity, _, _ in steps)
        page = b"".join(pack("Bbb", *step) for step in steps)
        self.emulator.write(PAGES[1 - ready], page + bytes([END]))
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
