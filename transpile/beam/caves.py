"""Caves to beam commands: long chains of strokes, each with its own timer count.

    cave:  0, advance, {strokes, count, rate y, rate x, {count / 2, rate y, rate x}...}..., 0

A chain opens with a dark ramp, from the origin after a zeroing if ZERO is added to its number
of strokes. Each ramp aims from where the beam really is, which pays the rounding forward.

A console whose tail differs by one cycle draws each vertex off by the sum of the rates since
the last zeroing, over the scale. That sum is the *sway*. Speeds are chosen to keep it in
proportion to the beam's place, so that such a console shows the cave only a little smaller
or larger; where that fails, the beam is zeroed.
"""

import math
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from transpile.beam.calibration import DWELL_FLOOR, Calibration

ZERO = 0x80

_BANDS = (26, 33)  # the slowest lit rate: low for few zeroings, or high for quick long strokes
_ZEROING = 300  # in cycles; more than it costs, since it may leave a gap on another console
_SLOWEST = 12
_SPREAD = 1.98  # of the fastest lit rate to the slowest: brightness is within a factor of 2
_LONGEST_COUNT = 510
_TOLERANCE = 0.55  # units
_SWAY_PER_UNIT = 0.85
_MOST_SWAY = 125  # 4.4 units, between the typical console and one with no tail
_LONG_JUMP = 32  # units
_LONG_RUN = 24  # ramps


class Ramp(NamedTuple):
    """One run of the timer. The rate is x + yj."""

    timer: int
    rate: complex
    miss: float

    def rates(self) -> list[int]:
        """The two DAC values, in the driver's order."""
        return [int(self.rate.imag) & 0xFF, int(self.rate.real) & 0xFF]


def encode_cave(chains: list[list[complex]], calibration: Calibration) -> bytes:
    """The commands that follow a cave's first two bytes."""
    beams = (_trace(chains, calibration, slowest) for slowest in _BANDS)
    return bytes(min(beams, key=lambda beam: beam.price).commands) + b"\0"


def _trace(chains: list[list[complex]], calibration: Calibration, slowest: float) -> "_Beam":
    while True:
        beam = _Beam(calibration, slowest)
        for chain in chains:
            beam.move(chain[0])
            for start, end in pairwise(chain):
                beam.line(start, end)
        # The dwell floor may have held a tiny stroke below the band; then all must slow down.
        if beam.least >= slowest or slowest == _SLOWEST:
            return beam
        slowest = max(beam.least, _SLOWEST)


class _Beam:
    """Writes commands, and follows where they leave the beam."""

    def __init__(self, calibration: Calibration, slowest: float) -> None:
        self.calibration = calibration
        self.slowest, self.fastest = slowest, slowest * _SPREAD
        self.least = slowest  # of the speeds used
        self.commands = bytearray()
        self.price = 0
        self.tally = 0  # where this chain's number of strokes is
        self.place = self.sway = 0j
        self.run = _LONG_RUN

    def move(self, target: complex) -> None:
        """Open a chain."""
        if self.run < _LONG_RUN and abs(target - self.place) <= _LONG_JUMP:
            ramp = self._dark(target, _SWAY_PER_UNIT)
            if abs(self.sway + ramp.rate) <= _MOST_SWAY:
                self._open(ramp, 0)
                return
        self._zero(target, _SWAY_PER_UNIT)

    def line(self, start: complex, end: complex) -> None:
        """Draw a stroke, in halves if no one ramp is true enough."""
        ramp = self._lit(end)
        for share in (_SWAY_PER_UNIT, 0):
            if abs(self.sway + ramp.rate) <= _MOST_SWAY and self.run < _LONG_RUN:
                break
            if self.commands[self.tally] & ~ZERO == 0:
                del self.commands[self.tally :]
            self._zero(start, share)
            ramp = self._lit(end)
        if ramp.miss > _TOLERANCE and abs(end - start) > self.slowest / 2:
            middle = (start + end) / 2
            self.line(start, middle)
            self.line(middle, end)
            return
        self.least = min(self.least, abs(ramp.rate) or math.inf)
        self.commands[self.tally] += 1
        self.commands.extend([ramp.timer // 2, *ramp.rates()])
        self._follow(ramp)

    def _zero(self, target: complex, share: float) -> None:
        self.place = self.sway = 0j
        self.run = 0
        self.price += _ZEROING
        self._open(self._dark(target, share), ZERO)

    def _open(self, ramp: Ramp, flags: int) -> None:
        self.tally = len(self.commands)
        self.commands.extend([flags, ramp.timer, *ramp.rates()])
        self._follow(ramp)

    def _follow(self, ramp: Ramp) -> None:
        self.place += ramp.rate * self.calibration.reach(ramp.timer)
        self.sway += ramp.rate
        self.run += 1
        self.price += ramp.timer

    def _dark(self, target: complex, share: float) -> Ramp:
        return self._aim(target, share, _SLOWEST, _MOST_SWAY, range(DWELL_FLOOR, 256))

    def _lit(self, target: complex) -> Ramp:
        counts = range(DWELL_FLOOR, _LONGEST_COUNT + 1, 2)
        return self._aim(target, _SWAY_PER_UNIT, self.slowest, self.fastest, counts)

    def _aim(
        self, target: complex, share: float, slowest: float, fastest: float, counts: range
    ) -> Ramp:
        """A true ramp to `target`, at the speed that brings the sway nearest to `share` of it."""
        step = target - self.place
        length, scale, tail = abs(step), self.calibration.scale, self.calibration.tail
        wanted = ((target * share - self.sway) * step.conjugate()).real / (length or 1)

        def index(speed: float) -> int:
            count = length * scale / speed - tail
            return min(max(round((count - counts.start) / counts.step), 0), len(counts) - 1)

        best = Ramp(counts.start, 0j, math.inf)
        first = index(min(max(wanted, slowest), fastest))
        for position in _outwards(first, index(fastest), index(slowest)):
            count = counts[position]
            reach = (count + tail) / scale
            rate = complex(round(step.real / reach), round(step.imag / reach))
            if abs(rate) > fastest or (abs(rate) < slowest and position):
                continue
            miss = abs(rate * reach - step)
            if miss < best.miss:
                best = Ramp(count, rate, miss)
                if miss <= _TOLERANCE:
                    break
        return best


def _outwards(first: int, least: int, most: int) -> Iterator[int]:
    """The numbers from `least` to `most`, nearest to `first` first."""
    yield first
    for distance in range(1, max(first - least, most - first) + 1):
        if first + distance <= most:
            yield first + distance
        if first - distance >= least:
            yield first - distance
