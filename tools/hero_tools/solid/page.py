"""A picture as a page of the smart cartridge: the ramps that draw it, and the time they take.

The lines are walked greedily. The beam goes on along any line that meets it, and when none does
it steps in the dark to the nearest end of another. Each ramp runs as fast as the DAC allows, and
aims from where the last one really ended. The beam is zeroed when the sum of the rates, which is
the error that a wrong tail would make, grows too large. smart.asm draws the result.
"""

from __future__ import annotations

import math
from collections import defaultdict
from collections.abc import Iterator, Sequence

import numpy as np

from hero_py.kit.pen import FIRST_INTENSITY
from transpile.beam.calibration import DAC_CAP
from transpile.beam.plane import divided, extent, pair, rounded
from vectrex.consoles import Console

COMMAND, JUMP, END = 0, 0x80, 0xFF
EMPTY = bytes([COMMAND, END])

_SHORTEST = 22  # a ramp's duration; the console takes as long to fetch the next
_LONGEST = 127  # units in one ramp, which then ends within half a unit on each axis
_MOST_SWAY = 500
_LONGEST_RUN = 24  # ramps

# The cycles of smart.asm, up to a first poll of the timer and from the one that sees its flag.
_RAMP, _BRIGHTNESS, _JUMP = (25, 37), (21, 32), (21, 156)
_POLL = 7


class Page:
    """The bytes that draw some lines, each x0, y0, x1, y1 and an intensity, and their cycles."""

    def __init__(self, lines: Sequence[Sequence[int]], scale: int, console: Console) -> None:
        self.data = bytearray()
        self.cycles = 0
        self._scale = scale
        self._flag_delay = console.flag_delay - round(console.tail)  # from a duration's end
        self._timer = 0  # the cycles left to the last ramp's flag
        self._place = self._sway = self._vertex = 0j
        self._run, self._intensity = _LONGEST_RUN, FIRST_INTENSITY
        for start, end, intensity in _walk(lines):
            self._line(start, end, intensity)
        self._emit([COMMAND, END], _BRIGHTNESS, 0)

    def _line(self, start: complex, end: complex, intensity: int) -> None:
        tired = self._run >= _LONGEST_RUN or abs(self._sway) > _MOST_SWAY
        if tired or extent(start - self._place) > _LONGEST:
            self._emit([COMMAND, JUMP, *pair(start)], _JUMP, self._scale - 8)
            self._place = self._sway = start
            self._run = 0
        elif start != self._vertex:
            self._ramp(start, 0)
        if intensity != self._intensity:
            self._emit([COMMAND, intensity], _BRIGHTNESS, 0)
        for point in divided(start, end, math.ceil(extent(end - start) / _LONGEST) or 1):
            self._ramp(point, 0xFF)
        self._vertex, self._intensity = end, intensity

    def _ramp(self, target: complex, light: int) -> None:
        step = (target - self._place) * self._scale
        duration = max(_SHORTEST, math.ceil(extent(step) / DAC_CAP))
        rates = rounded(step / duration)
        y_rate, x_rate = pair(rates)
        self._emit([duration, y_rate, light, x_rate], _RAMP, duration)
        self._place += rates * duration / self._scale
        self._sway += rates
        self._run += 1

    def _emit(self, data: list[int], cycles: tuple[int, int], duration: int) -> None:
        before, after = cycles
        self.data += bytes(data)
        self.cycles += before + max(0, math.ceil((self._timer - before) / _POLL)) * _POLL + after
        self._timer = duration + self._flag_delay


def _walk(lines: Sequence[Sequence[int]]) -> Iterator[tuple[complex, complex, int]]:
    """Each line once, from either end, with little travel between one and the next."""
    leaving: dict[complex, dict[int, tuple[complex, int]]] = defaultdict(dict)
    for index, (x0, y0, x1, y1, intensity) in enumerate(lines):
        leaving[complex(x0, y0)][index] = complex(x1, y1), intensity
        leaving[complex(x1, y1)][index] = complex(x0, y0), intensity
    here, spots = 0j, np.array(list(leaving))
    number = {spot: index for index, spot in enumerate(leaving)}
    while leaving:
        if here not in leaving:
            here = complex(spots[abs(spots - here).argmin()])
        index, (there, intensity) = leaving[here].popitem()
        leaving[there].pop(index, None)
        for spot in {here, there}:
            if not leaving[spot]:
                del leaving[spot]
                spots[number[spot]] = math.inf
        yield here, there, intensity
        here = there
