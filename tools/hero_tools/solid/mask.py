"""The one-bit mask: 256 by 256 pixels, each set once a face has covered its centre.

Pixel n runs from n to n + 1. The bits lie by columns, 32 to a word, as walls are mostly tall.
"""

from array import array
from dataclasses import dataclass, field
from typing import TypeAlias, final

from cython import cclass, cfunc, inline

Doubles: TypeAlias = "array[float]"

SIZE = 256
WORDS = 8  # in a column
FULL = 0xFFFFFFFF
FAR = 1e9
SEAL = 1e-6  # every face is grown by this much, so that rounding opens no crack between two


@cfunc
@inline
def pixel_from(place: float) -> int:
    """The first pixel whose centre lies at or past a place, from 0 to SIZE."""
    if place <= 0.5:
        return 0
    if place >= SIZE:
        return SIZE
    return SIZE - int(SIZE + 0.5 - place)


@cfunc
@inline
def word_bits(word: int, first: int, end: int) -> int:
    """The bits that a column's word has of the rows from `first` up to `end`."""
    return FULL << max(first - 32 * word, 0) & FULL >> max(32 * word + 32 - end, 0)


@final
@cclass
@dataclass
class Mask:
    """A face is given as its sides, with `border`, and then covered with `fill`."""

    words: "array[int]" = field(default_factory=lambda: array("q", [0]) * (SIZE * WORDS))
    # The face at hand: where it begins and ends in each column, and which columns it has.
    lows: Doubles = field(default_factory=lambda: array("d", [FAR]) * SIZE)
    highs: Doubles = field(default_factory=lambda: array("d", [-FAR]) * SIZE)
    left: int = SIZE
    right: int = 0

    @cfunc
    def border(self, x0: float, y0: float, x1: float, y1: float) -> None:
        """Add a side to a convex face."""
        if x0 > x1:
            x0, y0, x1, y1 = x1, y1, x0, y0
        if x1 - x0 < SEAL:
            return
        first: int = pixel_from(x0 - SEAL)
        end: int = pixel_from(x1 + SEAL)
        self.left, self.right = min(self.left, first), max(self.right, end)
        slope: float = (y1 - y0) / (x1 - x0)
        column: int
        for column in range(first, end):
            y: float = y0 + slope * (min(max(column + 0.5, x0), x1) - x0)
            self.lows[column] = min(self.lows[column], y)
            self.highs[column] = max(self.highs[column], y)

    @cfunc
    def fill(self) -> None:
        """Cover the face whose sides have been given."""
        column: int
        word: int
        for column in range(self.left, self.right):
            first: int = pixel_from(self.lows[column] - SEAL)
            end: int = pixel_from(self.highs[column] + SEAL)
            for word in range(first >> 5, end + 31 >> 5):
                self.words[column * WORDS + word] |= word_bits(word, first, end)
            self.lows[column], self.highs[column] = FAR, -FAR
        self.left, self.right = SIZE, 0

    @cfunc
    @inline
    def covers(self, x: float, y: float) -> int:
        """The bit of the pixel that holds a place, or of the nearest one."""
        column: int = min(max(int(x), 0), SIZE - 1)
        row: int = min(max(int(y), 0), SIZE - 1)
        return self.words[column * WORDS + (row >> 5)] >> (row & 31) & 1

    @cfunc
    def covers_box(self, left: float, bottom: float, right: float, top: float) -> bool:
        """Whether every pixel in a rectangle, and next to it, is set."""
        first: int = pixel_from(bottom - 1)
        end: int = pixel_from(top + 1)
        column: int
        word: int
        for column in range(pixel_from(left - 1), pixel_from(right + 1)):
            for word in range(first >> 5, end + 31 >> 5):
                if word_bits(word, first, end) & ~self.words[column * WORDS + word]:
                    return False
        return True
