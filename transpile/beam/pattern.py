"""The shapes of the test pattern, engine_c/pattern.c."""

from transpile.beam.calibration import Calibration, assembly
from transpile.beam.shapes import encode

_ROOM = [
    [(-120, -100), (-120, 100), (120, 100), (120, -100), (-120, -100)],
    [(-8, 0), (8, 0)],
    [(0, -8), (0, 8)],
]
_TOOTH = [[(0, 0), (0, -12)]]
_BOX = [[(-5, -5), (-5, 5), (5, 5), (5, -5), (-5, -5)]]


def pattern_shapes(calibration: Calibration) -> str:
    """The assembly of the shapes that pattern.c imports."""
    return assembly(
        {
            "_pattern_room": encode(_ROOM, 0, calibration, uniform=False),
            "_pattern_tooth": encode(_TOOTH, 12, calibration, uniform=True),
            "_pattern_box": encode(_BOX, 0, calibration, uniform=True),
        }
    )
