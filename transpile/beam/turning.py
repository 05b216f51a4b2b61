"""Shapes that turn, to the commands of engine_c/turned.asm.

    turning:  {direction, length, light}...,  0, 0

The first step is from the origin. A direction is in 256ths of a turn, and a length is the speed
that draws the step in `TRUE_SIZE` cycles. Each step aims from where the last one really ended,
which holds at any angle. What does vary with the angle is the rounding of the driver's sines. So
the result is tried at every angle, and made again with shorter steps if it strays too far.
"""

import cmath
import math

from transpile.beam.calibration import DAC_CAP
from transpile.beam.plane import divided
from transpile.errors import SourceError

TRUE_SIZE = 32  # these three are as in hero_py.kit.pen
LARGEST = 64
TURNED_REACH = 64

_AMPLITUDE = 255
SINES = [round(_AMPLITUDE * math.sin(step * math.tau / 256)) for step in range(256)]
SINES[128] = -1  # the driver takes the second half to be negative
_HEADINGS = [complex(SINES[(step + 64) % 256], SINES[step]) / 256 for step in range(256)]
_TURNS = [cmath.rect(1, step * math.tau / 256) for step in range(256)]

_TOLERANCE = 0.98  # units
_STEP_LIMITS = (DAC_CAP - 2, 96, 72, 48, 32, 16)  # in rates

Step = tuple[int, int, bool, complex]
"""A direction, a length, whether it is lit, and the vertex that it aims at, in rates."""


def encode_turning(chains: list[list[complex]], scale: float) -> bytes:
    """The commands that draw some chains, each vertex within a unit at any angle and size."""
    rate = scale / TRUE_SIZE  # that moves one unit
    radius = max((abs(point) for chain in chains for point in chain), default=0)
    growth = min(LARGEST / TRUE_SIZE, TURNED_REACH / (radius or 1))
    # The driver rounds each rate too: by a half on each axis, which does not add up.
    allowed = _TOLERANCE * rate / growth - math.sqrt(0.5)
    for limit in _STEP_LIMITS:
        steps = _steps([[point * rate for point in chain] for chain in chains], limit)
        if _worst_miss(steps) <= allowed:
            rows = ((direction, length, 0xFF * lit) for direction, length, lit, _ in steps)
            return bytes([byte for row in rows for byte in row] + [0, 0])
    raise SourceError("this shape has too many long strokes to turn truly; make it two shapes")


def _steps(chains: list[list[complex]], limit: int) -> list[Step]:
    steps = []
    place = last = 0j
    for chain in chains:
        for index, vertex in enumerate(chain):
            parts = max(math.ceil(abs(vertex - last) / limit), index > 0)
            for target in divided(last, vertex, parts):
                length, angle = cmath.polar((target - place) * 256 / _AMPLITUDE)
                direction, length = round(angle * 256 / math.tau) % 256, min(round(length), DAC_CAP)
                # Two zeros would end the shape, and a dot has no direction to lose.
                steps.append((direction if length else 1, length, index > 0, target))
                place += length * _TURNS[direction] * _AMPLITUDE / 256
            last = vertex
    return steps


def _worst_miss(steps: list[Step]) -> float:
    worst = 0.0
    for angle, turn in enumerate(_TURNS):
        place = 0j
        for direction, length, _, target in steps:
            place += length * _HEADINGS[(direction + angle) % 256]
            worst = max(worst, abs(place - target * turn))
    return worst
