"""What a build must know of its console, and the driver's tables that follow from it."""

import math
from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from transpile.errors import SourceError

DAC_CAP = 127
DWELL_FLOOR = 8  # the shortest timer count; below it the analog side cannot be trusted
QUICK_COUNT = 15  # the driver is ready for the next ramp by then, so less would gain nothing
SHORT_LINE = 31  # SHORT in pen.asm

_LIMITS = {"scale": (96, 160), "tail": (0, 16), "zero_offset": (-16, 16)}


@dataclass(frozen=True, slots=True)
class Calibration:
    """A ramp at `rate` with timer count `n` moves `rate * (n + tail) / scale` units."""

    scale: float = 128
    """The size of the picture, in rate-times-cycles for a unit."""
    tail: float = 4.5
    """How many cycles longer than its count the beam moves."""
    zero_offset: int = 0
    """The DAC value for the zero reference at which a rate of 0 stands still."""

    def __post_init__(self) -> None:
        for name, (least, most) in _LIMITS.items():
            if not least <= (value := getattr(self, name)) <= most:
                raise SourceError(f"the beam's {name} must be {least} to {most}, not {value}")

    @classmethod
    def from_delays(
        cls,
        timer_tail: float,
        ramp_on: float,
        ramp_off: float,
        offset: float = 0,
        reference_sign: int = -1,
    ) -> "Calibration":
        """The calibration of a console whose delays and rate offset are known."""
        tail = timer_tail + ramp_off - ramp_on
        return cls(tail=tail, zero_offset=round(-offset * reference_sign))

    def reach(self, count: int) -> float:
        """The units that a rate of 1 moves with this timer count."""
        return (count + self.tail) / self.scale

    def line_counts(self) -> tuple[int, int, int]:
        """For run-time lines: the count of a long one, and the count and gain of a short one.

        A long line's rates are its own units. A short one multiplies them by the gain, and
        takes a count that makes it exactly as long, so that a chain of both leaves no debt.
        """
        exact = self.scale - self.tail
        nearest = [n for n in (math.floor(exact), math.ceil(exact)) if abs(n - exact) <= 0.5]
        return next(
            (unit, round(short), gain)
            for gain in range(DAC_CAP // SHORT_LINE, 0, -1)
            for unit in nearest
            if math.isclose(short := (unit + self.tail) / gain - self.tail, round(short))
        )


def tables(calibration: Calibration) -> str:
    """The assembly of the tables that pen.asm imports."""
    unit, short, gain = calibration.line_counts()
    return assembly(
        {
            "pen_zero_offset": [calibration.zero_offset],
            "pen_unit_count": [unit, 0],
            "pen_short_count": [short, 0],
            "pen_short_rates": [gain * units for units in range(-SHORT_LINE, SHORT_LINE + 1)],
        }
    )


def assembly(tables: Mapping[str, Iterable[int]]) -> str:
    """A module that exports these tables of bytes."""
    rows = (
        f"    export {name}\n{name} fcb {','.join(map(str, values))}\n"
        for name, values in tables.items()
    )
    return f"    section rodata\n{''.join(rows)}    endsection\n"
