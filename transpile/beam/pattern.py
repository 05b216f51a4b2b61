"""What the engine's own screens draw, and the other data that its drivers import."""

from collections.abc import Iterable, Mapping

from transpile.beam.calibration import Calibration
from transpile.beam.shapes import encode

# The square's long strokes gather any zero offset, and a tail moves its two ends alike. The
# zigzag's short strokes gather any error of the tail.
_SQUARE = [[(-48, 48), (48, 48), (48, -48), (-48, -48), (-48, 48)]]
_ZIGZAG = [[(x, 8 * (x % 16 > 0)) for x in range(-48, 49, 8)]]

_ROOM = [[(-120, -100), (-120, 100), (120, 100), (120, -100), (-120, -100)]]
_BOX = [[(-5, -5), (-5, 5), (5, 5), (5, -5), (-5, -5)]]


def tables(calibration: Calibration) -> str:
    """The assembly of the data that engine_c/calibration.asm imports."""
    return assembly(
        {
            "pen_unit": [int(calibration.scale)],
            "pen_first_settings": [int(calibration.tail), calibration.zero_offset],
            "calibration_square": encode(_SQUARE, 0, calibration, uniform=False),
            "calibration_zigzag": encode(_ZIGZAG, 0, calibration, uniform=True),
        }
    )


def pattern_shapes(calibration: Calibration) -> str:
    """The assembly of the shapes that engine_c/pattern.c imports."""
    return assembly(
        {
            "_pattern_room": encode(_ROOM, 0, calibration, uniform=False),
            "_pattern_box": encode(_BOX, 0, calibration, uniform=True),
        }
    )


def assembly(tables: Mapping[str, Iterable[int]]) -> str:
    """A module that exports these tables of bytes."""
    rows = (
        f"    export {name}\n{name} fcb {','.join(map(str, values))}\n"
        for name, values in tables.items()
    )
    return f"    section rodata\n{''.join(rows)}    endsection\n"
