"""The beam model: shapes to the commands that engine_c/pen.asm runs, and what they cost.

calibration     a console's timing, and the driver's tables
shapes, caves   the commands for sprites and letters, and for caves
meter           their cycles
pattern         the shapes of the test pattern
"""

from transpile.beam.calibration import Calibration, assembly, tables
from transpile.beam.meter import FRAME_OVERHEAD, Meter, cost
from transpile.beam.pattern import pattern_shapes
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
