"""What drawing costs: a pen that counts the driver's cycles instead of drawing.

It keeps the CPU's time and the timer's, as pen.asm does, since a dark ramp runs on under the
next call. Each figure is the sum of the instructions between two events in that file, with
the caller's setting of constant arguments. The emulator tests hold them true.
"""

from transpile.beam.calibration import SHORT_LINE, Calibration
from transpile.beam.caves import ZERO
from transpile.beam.shapes import FINISH, LETTER, LIFT

FRAME_OVERHEAD = 800  # frame_start, frame_wait, and sound_send with nothing changed

_POLL = 8
_LONGEST_RUN = 11  # LONGEST_RUN in pen.asm


class Meter:
    """Takes the calls of pen.h, with encoded shapes, and adds up `cycles`."""

    def __init__(self, calibration: Calibration) -> None:
        self.cycles = 0
        self._unit, self._short, _ = calibration.line_counts()
        self._free = 0  # when the timer's flag comes up
        self._x = self._y = self._kind = self._run = 0
        self._astray = False  # whether a letter has left the beam away from the next origin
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
        turned = mirrored and commands[0] > 0
        self.cycles += 37 + 37 * turned
        self._place(commands, mirrored)
        self.cycles += 21 * turned

    def follow(self, commands: bytes) -> None:
        """Draw a shape after the last."""
        self.cycles += 35
        if commands[0] == self._kind:
            self.cycles += 10
            self._run -= 1
            if self._run >= 0:
                self._free = self.cycles + 43 + commands[0] - LETTER + 2
                self.cycles += 43 + 38
                self._paths(commands, 7, False)
                return
        self._place(commands, False)

    def move(self, x: int, y: int) -> None:
        """Start a figure of lines."""
        self._x, self._y, self._astray = x, y, False
        self._jump(43, x, y)

    def line(self, x: int, y: int) -> None:
        """Draw on to a place."""
        self._run -= 1
        self.cycles += 41
        if self._run < 0 or self._astray:
            self._jump(34, self._x, self._y)
            self._run, self._astray = self._run - 1, False
            self.cycles += 25
        steps = x - self._x, y - self._y
        if min(steps) < -128 or max(steps) > 127:
            self._wait(7, 57)
            self.line((x + self._x + 1) // 2, (y + self._y + 1) // 2)
            self.line(x, y)
            return
        if max(map(abs, steps)) <= SHORT_LINE:
            self._ramp(7, 94, self._short)
        else:
            self._ramp(7, 73 if abs(y - self._y) > SHORT_LINE else 82, self._unit)
        self._x, self._y = x, y
        self._blank(16)

    def _wait(self, before: int, after: int) -> None:
        """Work, poll until the beam is free, and work again."""
        self.cycles += before
        self.cycles += max(0, -((self.cycles - self._free) // _POLL)) * _POLL + after

    def _ramp(self, before: int, after: int, count: int) -> None:
        self._wait(before, after)
        self._free = self.cycles + count + 2

    def _blank(self, before: int) -> None:
        self._wait(before + 7, 17)

    def _jump(self, before: int, x: int, y: int) -> None:
        if x or y:
            self._ramp(before + 7, 83, self._unit)
        else:
            self._wait(before + 7, 67)
        self._run = _LONGEST_RUN
        self.cycles += 12

    def _place(self, commands: bytes, mirrored: bool) -> None:
        self.cycles += 14
        if not commands[0]:
            self._cave(commands, mirrored)
            return
        self._ramp(8, 80, self._unit)
        self._kind = commands[0]
        self._run, at = (_LONGEST_RUN, 7) if commands[0] & LETTER else (0, 3)
        self.cycles += (73 if self._run else 54) + 11 + 8 * (commands[at + 1] != LIFT)
        self._paths(commands, at, mirrored)

    def _paths(self, commands: bytes, at: int, mirrored: bool) -> None:
        self._x += commands[at]
        self._astray = any(commands[5:at])
        count, at, lit = commands[0] & ~LETTER, at + 1, False
        while commands[at] != FINISH:
            if commands[at] == LIFT:
                self._ramp(16 + 3 * (lit and mirrored), 47, count)
                at, lit = at + 3, False
                self.cycles += 11 + 8 * (commands[at] != LIFT)
            else:
                self._ramp(7, (32 if lit else 42) + 2 * mirrored, count)
                at, lit = at + 2, True
                self.cycles += 11
        self._blank(3)

    def _cave(self, commands: bytes, mirrored: bool) -> None:
        at = 2
        self.cycles += 49 + 3 * mirrored
        while head := commands[at]:
            self.cycles += 17
            if head & ZERO:
                self._blank(15)
                self._jump(8, self._x, self._y)
            self._ramp(19, 47, commands[at + 1])
            at += 4
            for stroke in range(head & ~ZERO):
                after = (35 if stroke else 42) + 4 * mirrored
                self._ramp(31 if stroke else 21, after, 2 * commands[at])
                at += 3
            self.cycles += 15
        self._run, self._x = 0, self._x + commands[1]
        self._blank(27)


def cost(commands: bytes, calibration: Calibration) -> int:
    """The cycles that one shape takes: a cave at the centre, or a uniform shape away from it."""
    meter = Meter(calibration)
    meter.shape(commands, 0, 64 if commands[0] else 0, False)
    return meter.cycles
