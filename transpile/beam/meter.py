"""What drawing costs: a pen that counts the driver's cycles instead of drawing.

It keeps the CPU's time and the timer's, as pen.asm does, since a dark ramp runs on under the
next call. Each figure is the sum of the instructions between two events in that file, with
the caller's setting of constant arguments. The emulator tests hold them true.
"""

from transpile.beam.calibration import SHORT_LINE, Calibration
from transpile.beam.caves import ZERO
from transpile.beam.shapes import CARRY, STOP

FRAME_OVERHEAD = 800  # frame_start, frame_wait, and sound_send with nothing changed

_POLL = 7
_LONGEST_RUN = 11  # LONGEST_RUN in pen.asm


class Meter:
    """Takes the calls of pen.h, with encoded shapes, and adds up `cycles`."""

    def __init__(self, calibration: Calibration) -> None:
        self.cycles = 0
        self._unit, self._short, _ = calibration.line_counts()
        self._free = 0  # when the timer's flag comes up
        self._x = self._y = self._advance = self._run = 0
        self._level: int | None = None

    def intensity(self, level: int) -> None:
        """Set the brightness."""
        if level == self._level:
            self.cycles += 33
        else:
            self._wait(40, 38)
        self._level = level

    def shape(self, commands: bytes, x: int = 0, y: int = 0, mirrored: bool = False) -> None:
        """Draw a shape at a place."""
        self._x, self._y = x, y
        self.cycles += 75 + 3 * mirrored
        self._anchor(commands, mirrored)

    def follow(self, commands: bytes) -> None:
        """Draw a shape after the last."""
        self._x += self._advance
        self._run -= 1
        self.cycles += 79
        if self._run < 0:
            self._anchor(commands, False)
        else:
            self.cycles += 7 if commands[0] else 2 + 5
            self._draw(commands, False)

    def move(self, x: int, y: int) -> None:
        """Start a figure of lines."""
        self._x, self._y = x, y
        self._jump(43)
        self.cycles += 8

    def line(self, x: int, y: int) -> None:
        """Draw on to a place."""
        self._step(x, y, lit=True)

    def skip(self, x: int, y: int) -> None:
        """Go on to a place in the dark."""
        self._step(x, y, lit=False)

    def _wait(self, before: int, after: int) -> None:
        """Work, poll until the beam is free, and work again."""
        self.cycles += before
        self.cycles += max(0, -((self.cycles - self._free) // _POLL)) * _POLL + after

    def _ramp(self, before: int, after: int, count: int) -> None:
        self._wait(before, after)
        self._free = self.cycles + count + 2

    def _jump(self, before: int) -> None:
        self._run = _LONGEST_RUN
        if self._x or self._y:
            self._ramp(before + 6, 78, self._unit)
        else:
            self._wait(before + 6, 66)
        self.cycles += 5

    def _anchor(self, commands: bytes, mirrored: bool) -> None:
        self.cycles += 5
        if commands[0]:
            self._jump(9)
            self.cycles += 12
        self._draw(commands, mirrored)

    def _draw(self, commands: bytes, mirrored: bool) -> None:
        self._advance = commands[1]
        if commands[0]:
            self._uniform(commands, mirrored)
        else:
            self._cave(commands, mirrored)

    def _uniform(self, commands: bytes, mirrored: bool) -> None:
        count, at = commands[0], 2
        while commands[at] != STOP:
            self._ramp(17, 45, count)
            strokes = commands[at + 2]
            if strokes == CARRY:
                self.cycles += 22
                return
            for stroke in range(strokes):
                self._ramp(22 if stroke else 26, (31 if stroke else 40) + 2 * mirrored, count)
            self.cycles += 13 + 2 * mirrored if strokes else 12
            at += 3 + 2 * strokes
        self._stop(11)

    def _cave(self, commands: bytes, mirrored: bool) -> None:
        at = 2
        self.cycles += 16 + 3 * mirrored
        while head := commands[at]:
            self.cycles += 17
            if head & ZERO:
                self._wait(20, 19)
                self._jump(7)
            self._ramp(17, 45, commands[at + 1])
            at += 4
            for stroke in range(head & ~ZERO):
                after = (34 if stroke else 40) + 4 * mirrored
                self._ramp(29 if stroke else 19, after, 2 * commands[at])
                at += 3
            self.cycles += 13
        self._stop(9)

    def _stop(self, before: int) -> None:
        self._run = 0
        self._wait(before + 13, 23)

    def _step(self, x: int, y: int, lit: bool) -> None:
        self._run -= 1
        self.cycles += 55 if lit else 58
        if self._run < 0:
            self._jump(7)
        size = max(abs(x - self._x), abs(y - self._y))
        if size > 127 and lit:
            self.cycles += 70
            self.line((x + self._x) // 2, (y + self._y) // 2)
            self.cycles += 18
        self._x, self._y = x, y
        if size <= SHORT_LINE:
            self._ramp(73, 40, self._short)
        elif lit:
            self._ramp(77, 40, self._unit)
        else:
            self._jump(68)
            self.cycles += 8
            return
        if lit:
            self._wait(22, 21)
        else:
            self.cycles += 24


def cost(commands: bytes, calibration: Calibration, mirrored: bool = False) -> int:
    """The cycles that one shape takes: a cave at the centre, or a uniform shape away from it."""
    meter = Meter(calibration)
    meter.shape(commands, 1 if commands[0] else 0, 0, mirrored)
    return meter.cycles
