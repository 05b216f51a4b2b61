"""What a build knows of its console: the picture's size, and where its calibration starts."""

from dataclasses import dataclass

from transpile.errors import SourceError

DAC_CAP = 127
SCALE_STEP = 8  # the driver halves the scale three times, and each half must be whole cycles

_LIMITS = {"scale": (96, 160), "tail": (0, 8), "zero_offset": (-16, 16)}


@dataclass(frozen=True, slots=True)
class Calibration:
    """A ramp at `rate` with timer count `n` moves `rate * (n + tail) / scale` units.

    The sum `n + tail` is the ramp's *duration*. Shapes are encoded with durations, so they depend
    on the scale alone. The other two are settings that the player can change on the console.
    """

    scale: float = 128
    """The size of the picture, in rate-times-cycles for a unit. It is rounded to `SCALE_STEP`."""
    tail: float = 3
    """How many cycles longer than its count the beam moves. It is rounded to whole cycles."""
    zero_offset: int = 0
    """The DAC value for the zero reference at which a rate of 0 stands still."""

    def __post_init__(self) -> None:
        for name, (least, most) in _LIMITS.items():
            if not least <= (value := getattr(self, name)) <= most:
                raise SourceError(f"the beam's {name} must be {least} to {most}, not {value}")
        object.__setattr__(self, "scale", round(self.scale / SCALE_STEP) * SCALE_STEP)
        object.__setattr__(self, "tail", round(self.tail))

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
