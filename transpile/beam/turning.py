"""Shapes that turn, to the commands of engine_c/turned.asm.

    turning:  part, {AGAIN, part}..., 0
    part:     {direction, length, light}..., 0, 0

Each part starts from the origin, with a zeroed beam. A direction is in 256ths of a turn, and a
length is the speed that draws the step in `TRUE_SIZE` cycles. Each step aims from where the last
one really ended, which holds at any angle. What does vary with the angle is the rounding of the
driver's sines. So the beam is followed at all 256 angles, and where it would stray by a unit at
any of them, a new part begins. Shorter steps stray less, so several lengths are tried.
"""

import cmath
import math
from itertools import pairwise

from transpile.beam.calibration import DAC_CAP
from transpile.beam.plane import divided, rounded
from transpile.errors import SourceError

TRUE_SIZE = 32  # these three are as in hero_py.kit.pen
LARGEST = 64
TURNED_REACH = 64

_AMPLITUDE = 255
SINES = [round(_AMPLITUDE * math.sin(step * math.tau / 256)) for step in range(256)]
SINES[128] = -1  # the driver takes the second half to be negative
_HEADINGS = [complex(SINES[(step + 64) % 256], SINES[step]) / 256 for step in range(256)]
_TURNS = [cmath.rect(1, step * math.tau / 256) for step in range(256)]

_HALF_UP = 0.001 + 0.001j  # as the driver rounds a half
_TOLERANCE = 0.98  # units
_STEP_LIMITS = range(DAC_CAP - 2, 20, -13)  # in rates
AGAIN = 1
_PART_COST = 6  # in bytes of steps that take as long to draw


def encode_turning(chains: list[list[complex]], scale: float) -> bytes:
    """The commands that draw some chains, each vertex within a unit at any angle and size."""
    rate = scale / TRUE_SIZE  # that moves one unit
    radius = max((abs(point) for chain in chains for point in chain), default=0)
    growth = min(LARGEST / TRUE_SIZE, TURNED_REACH / (radius or 1))
    allowed = _TOLERANCE * rate / growth  # the rates, and so the miss, are the same at any size
    beams = []
    for limit in _STEP_LIMITS:
        beam = _Beam(limit, allowed)
        if all(beam.draw([point * rate for point in chain]) for chain in chains):
            beams.append(beam)
            if beam.parts == 1:
                break
    if not beams:
        raise SourceError("this shape cannot be turned within a unit; try a larger --scale")
    best = min(beams, key=lambda beam: len(beam.commands) + _PART_COST * beam.parts)
    return bytes([*best.commands, 0, 0, 0])


def parts(commands: bytes) -> list[int]:
    """How many steps each part has."""
    ends = [at for at in range(0, len(commands), 3) if commands[at : at + 2] == b"\0\0"]
    return [(end - start) // 3 - 1 for start, end in pairwise([-3, *ends])]


class _Beam:
    """Writes commands, and follows where they leave the beam at each angle. Places are in rates."""

    def __init__(self, limit: int, allowed: float) -> None:
        self.limit, self.allowed = limit, allowed
        self.commands: list[int] = []
        self.parts = 1
        self._zero()

    def draw(self, chain: list[complex]) -> bool:
        """Draw a chain, if that can be done truly."""
        return all(self._reach(vertex, index > 0) for index, vertex in enumerate(chain))

    def _zero(self) -> None:
        self.target = self.place = 0j
        self.places = [_HALF_UP] * 256

    def _reach(self, vertex: complex, lit: bool) -> bool:
        for target in self._way(vertex, lit):
            start = self.target
            if not self._step(target, lit):
                self.commands += 0, 0, AGAIN
                self.parts += 1
                self._zero()
                back = all(self._step(point, False) for point in self._way(start, False))
                if not (back and self._step(target, lit)):
                    return False
        return True

    def _way(self, vertex: complex, lit: bool) -> list[complex]:
        steps = max(math.ceil(abs(vertex - self.target) / self.limit), lit)
        return divided(self.target, vertex, steps)

    def _step(self, target: complex, lit: bool) -> bool:
        length, angle = cmath.polar((target - self.place) * 256 / _AMPLITUDE)
        direction, length = round(angle * 256 / math.tau) % 256, min(round(length), DAC_CAP)
        headings = _HEADINGS[direction:] + _HEADINGS[:direction]
        places = [at + length * heading for at, heading in zip(self.places, headings, strict=True)]
        misses = (abs(rounded(at) - target * turn) for at, turn in zip(places, _TURNS, strict=True))
        if max(misses) > self.allowed:
            return False
        # Two zeros would end the part, and a dot has no direction to lose.
        self.commands += direction if length else 1, length, 0xFF * lit
        self.target, self.places = target, places
        self.place += length * _TURNS[direction] * _AMPLITUDE / 256
        return True
