"""Integer widths. At run time each is a plain `int`; the 6809 stores it in one or two bytes."""

from dataclasses import dataclass
from typing import Annotated

i8 = Annotated[int, range(-128, 128)]
u8 = Annotated[int, range(256)]
i16 = Annotated[int, range(-32768, 32768)]
u16 = Annotated[int, range(65536)]

ONE = 256
"""A whole unit, in a number that carries a fraction."""


class Fractional:
    """Marks a number that counts in 1/256 of a unit. `number >> 8` is its floor."""


@dataclass(frozen=True)
class Length:
    """Marks a list or tuple that always holds this many items."""

    length: int


@dataclass(frozen=True)
class AtMost:
    """Marks a tuple that never holds more than this many items."""

    max_length: int


class Memo:
    """Marks a field that only spares work. Golden traces leave it out."""


class Paged:
    """Marks a tuple in ROM of which play needs only one at a time, such as a level's rooms.

    What was reached through one is not used after another has been read. A game that says so may
    grow to twice the ROM that the 6809 can see.
    """

    paged = True
