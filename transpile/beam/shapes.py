"""Shapes to beam commands, for sprites and letters; caves are in `caves`.

    sprite:  count,           anchor,                advance, paths
    letter:  count + LETTER,  anchor, lead, onward,  advance, paths
    paths:   {rates}...,  {LIFT, dark rates, {rates}...}...,  FINISH

Pairs are y, then x. The beam jumps to the anchor: the first vertex if that is whole units from the
origin, else the origin. A letter that follows one of the same count gets there by one ramp instead,
at the sum of its own lead and the other's onward rates. A sprite that starts and ends at its origin
is written as a letter too, so that a line can go on from it with no zeroing.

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

LETTER = 0x80
LIFT, FINISH = 0x80, 0x81  # in place of a Y rate

_FARTHEST = 127
_LONGEST_STROKE = 64  # units in one ramp; a longer count would make the grid too coarse
_FASTEST = DAC_CAP - 2  # a rate may round up by one, and -127 is FINISH
_ADVANCE_ERROR = 0.0125  # units; the driver lets a dozen of these add up
_COUNTS_TRIED = 15
_WIDEST_LETTER = 12  # units
_LONGEST_LETTER_COUNT = 40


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


def _pair(step: complex) -> list[int]:
    return [int(step.imag) & 0xFF, int(step.real) & 0xFF]


def _rounded(point: complex) -> complex:
    return complex(round(point.real), round(point.imag))


def _encode_uniform(chains: list[list[complex]], advance: int, calibration: Calibration) -> bytes:
    first = chains[0][0]
    anchor = first if first == _rounded(first) else 0j
    route = [(point, index > 0) for chain in chains for index, point in enumerate(chain)]
    route = _divided([(anchor, False), *route[first == anchor :]])
    longest = max(_size(end - start) for (start, _), (end, _) in pairwise(route))
    # The one ramp between two letters may span two advances.
    count = _count(max(longest, 2 * min(advance + 0.25, _WIDEST_LETTER)), advance, calibration)
    reach = calibration.reach(count)
    farthest = max(_size(anchor), _size(advance - route[-1][0])) / reach
    looped = not advance and first == route[-1][0] == 0
    letter = (advance or looped) and farthest < _FASTEST / 2 and count <= _LONGEST_LETTER_COUNT
    centre = 0 if letter else anchor  # a row of letters shares one grid
    grid = [(_rounded((point - centre) / reach), lit) for point, lit in route]

    if letter:
        lead, onward = grid[0][0], round(advance / reach) - grid[-1][0]
        commands = [count + LETTER, *_pair(anchor), *_pair(lead), *_pair(onward), advance]
    else:
        commands = [count, *_pair(anchor), advance]
    for (start, _), (end, lit) in pairwise(grid):
        commands += _pair(end - start) if lit else [LIFT, *_pair(end - start)]
    return bytes([*commands, FINISH])


def _divided(route: list[tuple[complex, bool]]) -> list[tuple[complex, bool]]:
    """The same route, with each step that is too long for one ramp cut into equal parts."""
    steps = route[:1]
    for (start, _), (end, lit) in pairwise(route):
        parts = math.ceil(_size(end - start) / _LONGEST_STROKE) or 1
        steps += [(start + (end - start) * part / parts, lit) for part in range(1, parts + 1)]
    return steps


def _count(longest: float, advance: int, calibration: Calibration) -> int:
    """The least timer count that reaches far enough, and on whose grid the advance lies."""
    needed = longest * calibration.scale / _FASTEST - calibration.tail
    least = max(QUICK_COUNT, math.ceil(needed))

    def miss(count: int) -> float:
        return max(abs(math.remainder(advance, calibration.reach(count))), _ADVANCE_ERROR)

    return min(range(least, least + _COUNTS_TRIED), key=miss)
