"""Shapes to beam commands. Sprites and letters are encoded here; see `caves` and `turning` too.

    sprite:  anchor, duration,                 paths, advance
    letter:  anchor, duration + LETTER, lead,  paths, advance + ONWARD, onward
    paths:   {rates}..., END,  {LIFT, dark rates, {rates}..., END}...

Pairs are y, then x. The beam jumps to the anchor, which is the first vertex in whole units. A
letter that follows another needs no jump: the onward rates lead from the end of one to the next
origin, and the lead rates from there to the anchor. A sprite that ends at its origin has onward
rates too, of zero, so that a line can go on from it with no zeroing.

Every ramp has the one duration, so a console with another tail draws the shape a little larger
or smaller, but closed. Each vertex is rounded to the grid of that duration, and a rate is the
step between two of them: the rounding left by one stroke is paid in the next.
"""

import math
from collections.abc import Sequence
from itertools import pairwise

from transpile.beam.calibration import DAC_CAP, Calibration
from transpile.beam.caves import encode_cave
from transpile.beam.plane import divided, extent, pair, rounded
from transpile.beam.turning import encode_turning
from transpile.errors import SourceError

QUICK = 11  # the duration that the driver's fastest loop draws; no ramp is shorter
LETTER = ONWARD = 0x80
END = LIFT = 0xFF  # END stands in place of a Y rate, so no stroke has a Y rate of -1

_FARTHEST = 127
_LONGEST_DURATION = 50  # the driver's row of NOPs is this long
_FASTEST = DAC_CAP - 2  # a rate may round up, and pay for the last one too
_ADVANCE_ERROR = 0.045  # units; the driver lets a dozen of these add up
_LONGEST_LETTER = 24  # the duration past which a jump is the better way to the next letter

Route = list[tuple[complex, bool]]
"""Vertices, each with whether the way to it is lit."""


def encode(
    paths: Sequence[Sequence[tuple[float, float]]],
    advance: float,
    calibration: Calibration,
    uniform: bool,
    turns: bool = False,
) -> bytes:
    """The commands that draw `paths`, in their order, about an origin.

    `advance` is how far to the right the next shape of a row has its origin. A `uniform` shape
    is small and cheap; any other is a cave, whose strokes are about equally bright. A shape that
    `turns` is for `pen_turned` alone.
    """
    if advance != int(advance) or not 0 <= advance <= DAC_CAP:
        raise SourceError(f"a shape's advance must be a whole number to {DAC_CAP}, not {advance}")
    chains = [
        [complex(round(x * 16), round(y * 16)) / 16 for x, y in path]
        for path in paths
        if len(path) > 1
    ]
    if any(extent(point) > _FARTHEST for chain in chains for point in chain):
        raise SourceError(f"a shape must lie within {_FARTHEST} units of its origin")
    if turns:
        return encode_turning(chains, calibration.scale)
    if uniform and chains:
        return _encode_uniform(chains, int(advance), calibration.scale)
    return encode_cave(chains) + bytes([int(advance)])


def _encode_uniform(chains: list[list[complex]], advance: int, scale: float) -> bytes:
    anchor = rounded(chains[0][0])
    route = [(point, index > 0) for chain in chains for index, point in enumerate(chain)]
    if route[0][0] != anchor:
        route.insert(0, (anchor, False))
    route = _within_reach(route, _FASTEST * _LONGEST_DURATION / scale)
    longest = max(extent(end - start) for (start, _), (end, _) in pairwise(route))
    quickest = QUICK if route[1][1] else QUICK + 1  # the fastest loop starts with a lit stroke
    duration = max(quickest, math.ceil(longest * scale / _FASTEST))

    ends = max(extent(anchor), extent(advance - route[-1][0]))
    in_rows = 0 < advance < LIFT - ONWARD
    for slower in range(duration, max(duration, _LONGEST_LETTER) + 1) if in_rows else ():
        grid = slower / scale
        if ends / grid < _FASTEST and abs(math.remainder(advance, grid)) <= _ADVANCE_ERROR:
            # A row of letters shares one grid, on which their origins lie.
            paths, last = _paths(route, 0, grid)
            lead, onward = rounded(anchor / grid), round(advance / grid) - last
            head = [*pair(anchor), slower + LETTER, *pair(lead)]
            return bytes([*head, *paths, advance + ONWARD, *pair(onward)])

    paths, last = _paths(route, anchor, duration / scale)
    ends_at_origin = not advance and abs(anchor + last * duration / scale) <= _ADVANCE_ERROR
    ending = [ONWARD, 0, 0] if ends_at_origin else [advance]
    return bytes([*pair(anchor), duration, *paths, *ending])


def _within_reach(route: Route, reach: float) -> Route:
    """The same route, with each step that is too long for one ramp cut into equal parts."""
    steps = route[:1]
    for (start, _), (end, lit) in pairwise(route):
        parts = math.ceil(extent(end - start) / reach) or 1
        steps += [(point, lit) for point in divided(start, end, parts)]
    return steps


def _paths(route: Route, centre: complex, grid: float) -> tuple[list[int], complex]:
    """The commands of a route, and where on the grid about `centre` they leave the beam."""
    wanted = [(point - centre) / grid for point, _ in route]
    points = [rounded(point) for point in wanted]
    lit = [index for index, (_, is_lit) in enumerate(route) if is_lit]
    # To avoid a Y rate of -1, move a stroke's start if that can be done, so that a ring closes.
    backwards = [(index, index - 1) for index in reversed(lit) if route[index - 1][1]]
    for index, moved in backwards + [(index, index) for index in lit]:
        if (points[index] - points[index - 1]).imag == -1:
            points[moved] += 1j if wanted[moved].imag > points[moved].imag else -1j
        if moved == index and points[index] == points[index - 1]:
            points[index] += 1  # a stroke of no length would not show
    commands: list[int] = []
    for (start, end), (_, is_lit) in zip(pairwise(points), route[1:], strict=True):
        commands += pair(end - start) if is_lit else [END, LIFT, *pair(end - start)]
    return [*commands, END], points[-1]
