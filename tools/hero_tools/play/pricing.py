"""What a frame costs the console: measured on a cartridge, and modelled for the Python game."""

from __future__ import annotations

from functools import lru_cache

from hero_py import Game, Machine
from hero_py.rules.pen import Shape
from transpile.beam import FRAME_OVERHEAD, Calibration, Meter, encode

CALIBRATION = Calibration()


class _Pen:
    """Hands what the rules draw to the beam model."""

    def __init__(self, meter: Meter) -> None:
        self._meter = meter
        self.intensity, self.move = meter.intensity, meter.move
        self.line = meter.line

    def shape(self, shape: Shape, x: int, y: int, mirrored: bool) -> None:
        self._meter.shape(_commands(shape), x, y, mirrored)

    def follow(self, shape: Shape) -> None:
        self._meter.follow(_commands(shape))


@lru_cache(maxsize=1024)
def _commands(shape: Shape) -> bytes:
    return encode(shape.paths, shape.advance, CALIBRATION, shape.uniform)


def cycles(machine: Machine) -> int:
    """A cartridge's busy cycles in the last frame, or for Python those of drawing and input."""
    if not isinstance(machine, Game):
        return int(machine.busy_cycles)  # type: ignore[attr-defined]
    meter = Meter(CALIBRATION)
    machine.draw(_Pen(meter))
    return meter.cycles + FRAME_OVERHEAD
