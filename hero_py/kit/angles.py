"""Sine and cosine. An angle counts anticlockwise in 256ths of a turn, and wraps like a byte."""

import math
from typing import Annotated

from hero_py.kit.widths import ONE, u8

QUARTER_TURN = 64
HALF_TURN = 128

Ratio = Annotated[int, range(-ONE, ONE + 1)]
"""From -1 to 1, in 256ths: `length * sin(angle) // 256` is a rise."""

QUARTER_WAVE = tuple(
    round(ONE * math.sin(math.pi * n / HALF_TURN)) for n in range(QUARTER_TURN + 1)
)


def sin(angle: int) -> Ratio:
    """The sine of any angle."""
    within: u8 = angle & (HALF_TURN - 1)
    rising: Annotated[int, range(QUARTER_TURN + 1)] = min(within, HALF_TURN - within)
    return -QUARTER_WAVE[rising] if angle & HALF_TURN else QUARTER_WAVE[rising]


def cos(angle: int) -> Ratio:
    """The cosine of any angle."""
    return sin((angle + QUARTER_TURN) & 0xFF)
