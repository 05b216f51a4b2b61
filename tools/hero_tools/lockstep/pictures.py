"""The lines that the beam really drew, against the strokes that the rules asked for."""

from __future__ import annotations

from array import array
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any, NamedTuple

from hero_py.loops import first_stray

if TYPE_CHECKING:
    from numpy.typing import ArrayLike

Line = Sequence[float]
"""x0, y0, x1, y1 in units, and an intensity."""

TOLERANCE = 1.0


class Mismatch(NamedTuple):
    """The first stroke, counted from 0, that the beam did not draw as it was asked."""

    stroke: int
    asked: Line | None
    drawn: Line | None


def first_mismatch(asked: bytes, drawn: ArrayLike, tolerance: float = TOLERANCE) -> Mismatch | None:
    """The beam must draw each stroke in its turn, whole or in pieces, and nothing else.

    `asked` are the strokes, packed. Each vertex may be `tolerance` units out, and intensities must
    be equal.
    """
    import numpy as np  # It is slow to load, and a comparison of states never needs it.

    lines: Any = np.asarray(drawn, np.float32)
    if not (found := first_stray(array("f", asked), lines.ravel(), tolerance)):
        return None
    stroke, line = found
    wanted = np.frombuffer(asked, np.float32).reshape(-1, 5)
    return Mismatch(
        stroke,
        wanted[stroke].tolist() if stroke < len(wanted) else None,
        lines[line].tolist() if line < len(lines) else None,
    )
