"""Shapes to beam commands, for sprites and letters; caves are in `caves`.

    uniform:  count, advance, {rate y, rate x, strokes, {rate y, rate x}...}..., end

Every ramp has the one timer count, so a console with another tail draws the shape a little
larger or smaller, but closed. Each vertex is rounded to the grid of that count, and a rate is
the step between two of them: the rounding left by one stroke is paid in the next.
"""

import math
from collections.abc import Sequence
from itertools import pairwise

from transpile.beam.calibration import DAC_CAP, QUICK_COUNT, Calibration
from transpile.beam.caves import encode_cave
from transpile.errors import SourceError

STOP = 0x80  # in place of a Y rate: the end
CARRY = 0xFF  # in place of a number of strokes: the end, with the pen at the next origin

_FARTHEST = 127
_LONGEST_STROKE = 64  # units in one ramp; a longer count would make the grid too coarse
_MOST_STROKES = 127
_ADVANCE_ERROR = 0.02  # units; the driver lets a dozen of these add up
_COUNTS_TRIED = 15


def encode(
    paths: Sequence[Sequence[tuple[float, float]]],
    advance: float,
    calibration: Calibration,
    uniform: bool,
) -> bytes:
    """The commands that draw `paths`, in their order, about an origin.

    `advance` is how far to the right the next shape of a row has its origin. A `uniform` shape
    is small and cheap; any other is a cave, whose strokes are about equally bright.
    """
    if advance != int(advance) or not 0 <= advance <= DAC_CAP:
        raise SourceError(f"a shape's advance must be a whole number to {DAC_CAP}, not {advance}")
    chains = [
        [complex(round(x * 16), round(y * 16)) / 16 for x, y in path]
        for path in paths
        if len(path) > 1
    ]
    if any(_size(point) > _FARTHEST for chain in chains for point in chain):
        raise SourceError(f"a shape must lie within {_FARTHEST} units of its origin")
    if uniform and chains:
        return _encode_uniform(chains, int(advance), calibration)
    return bytes([0, int(advance)]) + encode_cave(chains, calibration)


def _size(step: complex) -> float:
    return max(abs(step.real), abs(step.imag))


def _encode_uniform(chains: list[list[complex]], advance: int, calibration: Calibration) -> bytes:
    route = [(point, index > 0) for chain in chains for index, point in enumerate(chain)]
    if advance:
        route.append((advance, False))
    route = _divided(route)
    longest = max(_size(end - start) for (start, _), (end, _) in pairwise([(0j, False), *route]))
    count = _count(longest, advance, calibration)
    reach = calibration.reach(count)

    commands = bytearray([count, advance])
    x = y = tally = 0
    for point, lit in route:
        to_x, to_y = round(point.real / reach), round(point.imag / reach)
        if not lit or commands[tally] == _MOST_STROKES:
            commands += bytes(3) if lit else bytes([to_y - y & 0xFF, to_x - x & 0xFF, 0])
            tally = len(commands) - 1
        if lit:
            commands += bytes([to_y - y & 0xFF, to_x - x & 0xFF])
            commands[tally] += 1
        x, y = to_x, to_y
    if advance:
        commands[tally] = CARRY
    else:
        commands.append(STOP)
    return bytes(commands)


def _divided(route: list[tuple[complex, bool]]) -> list[tuple[complex, bool]]:
    """The same route, with each step that is too long for one ramp cut into equal parts."""
    steps = []
    for (start, _), (end, lit) in pairwise([(0j, False), *route]):
        parts = math.ceil(_size(end - start) / _LONGEST_STROKE) or 1
        steps += [(start + (end - start) * part / parts, lit) for part in range(1, parts + 1)]
    return steps


def _count(longest: float, advance: int, calibration: Calibration) -> int:
    """The least timer count that reaches far enough, and on whose grid the advance lies."""
    needed = longest * calibration.scale / (DAC_CAP - 1) - calibration.tail
    least = max(QUICK_COUNT, math.ceil(needed))

    def miss(count: int) -> float:
        return max(abs(math.remainder(advance, calibration.reach(count))), _ADVANCE_ERROR)

    return min(range(least, least + _COUNTS_TRIED), key=miss)
