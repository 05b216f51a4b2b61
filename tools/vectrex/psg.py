"""The AY-3-8912's registers and port. `synth.py` turns the registers into sound.

BDIR BC1
  0   0   idle           +---------+
  0   1   read      DA0-7|         | IO0-7: the buttons, low when pressed
  1   0   write      BDIR|  8912   |
  1   1   select      BC1+---------+
"""

from dataclasses import dataclass, field
from typing import Final, final

from cython import cclass, cfunc, inline

PSG_READ = 1
PSG_WRITE = 2
PSG_SELECT = 3
MIXER = 7
ENVELOPE_SHAPE = 13
PORT = 14
SAMPLE = 16  # not a register: it stands for the DAC's level in a list of writes


@final
@cclass
@dataclass
class Psg:
    registers: Final[bytearray] = field(default_factory=lambda: bytearray(16))
    selected: int = 0
    buttons: int = 0
    recording: bool = False
    writes: list[tuple[int, int, int]] = field(default_factory=list)  # cycle, register, value

    @cfunc
    @inline
    def output(self, command: int) -> int:
        """What the chip puts on its bus, which floats high."""
        if command != PSG_READ or self.selected > 15:
            return 0xFF
        if self.selected != PORT:
            return self.registers[self.selected]
        return (self.registers[PORT] if self.registers[MIXER] & 0x40 else 0xFF) & ~self.buttons

    @cfunc
    def listen(self, now: int, command: int, data: int) -> None:
        if command == PSG_SELECT:
            self.selected = data
        elif command == PSG_WRITE and self.selected <= 15:
            if self.selected in (1, 3, 5, 13):
                data &= 0x0F
            elif self.selected in (6, 8, 9, 10):
                data &= 0x1F
            if data != self.registers[self.selected] or self.selected == ENVELOPE_SHAPE:
                self.registers[self.selected] = data
                if self.recording and self.selected < PORT:
                    self.record(now, self.selected, data)

    @cfunc
    def record(self, now: int, register: int, value: int) -> None:
        self.writes.append((now, register, value))
