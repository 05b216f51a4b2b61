"""The beam model: shapes to the commands that engine_c/pen.asm runs, and what they cost.

The beam moves in ramps, each a pair of rates held for a duration. An encoder chooses ramps that
land on a shape's vertices, in the order in which they were given. No encoding depends on the
console: the driver takes the console's tail off each duration as it runs.

    calibration     the scale, and a console's starting values
    shapes          `encode`, and the commands for sprites and letters
    caves, turning  the commands for caves, and for shapes that turn
    meter           their cycles
    pattern         the shapes of the calibration screen and the test pattern
"""

from transpile.beam.calibration import Calibration
from transpile.beam.meter import FRAME_OVERHEAD, Meter, cost
from transpile.beam.pattern import assembly, pattern_shapes, tables
from transpile.beam.shapes import encode

__all__ = [
    "FRAME_OVERHEAD",
    "Calibration",
    "Meter",
    "assembly",
    "cost",
    "encode",
    "pattern_shapes",
    "tables",
]
